/* Translation: _(), N_(), C_() and everest_ngettext(). */
#pragma once

#include "base/originals.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#undef _
#define _(message) everest_translate(message)
#define everest_ngettext(one, many, n) everest_translate_plural(one, many, n)

/* As libintl.h does with printf(), so that no call site can omit to record a message's original. */
#define g_strdup_printf everest_format_message
#define g_strdup_vprintf everest_format_message_valist
#define g_string_append_printf everest_append_message
#define g_string_append_vprintf everest_append_message_valist
#define g_string_printf everest_assign_message
#define g_error_new_valist everest_error_new_valist
#define g_strerror everest_describe_errno
#define g_strsignal everest_describe_signal
#define g_format_size everest_format_size

/* Takes the user's locale, but for numbers. A program calls this once, first. */
void everest_i18n_init(void);

/* Machine output never changes with the locale: while a
 * `g_auto(EverestUntranslated) scope = everest_untranslated();` lives, this thread's messages are
 * the original ones. */
typedef struct {
  locale_t previous;
} EverestUntranslated;

EverestUntranslated everest_untranslated(void);
void everest_untranslated_end(const EverestUntranslated *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestUntranslated, everest_untranslated_end)

/* A number for a sentence, grouped as the language of the messages does it: "188,569". Use it as
 * `everest_count(n).text`, within one expression. */
typedef struct {
  char text[48];
} EverestCount;

EverestCount everest_count(guint64 number);
