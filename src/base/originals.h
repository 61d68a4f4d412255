/* Records the English original of each message that a worker thread composes in another language,
 * so that one result can be both shown translated and exported untranslated. base/i18n.h routes
 * gettext and GLib's formatting functions through here. The main thread records nothing. */
#pragma once

#include <glib.h>

const char *everest_translate(const char *message) G_GNUC_FORMAT(1);
const char *everest_translate_plural(const char *one, const char *many, gulong count)
    G_GNUC_FORMAT(1) G_GNUC_FORMAT(2);

char *everest_format_message(const char *format, ...) G_GNUC_PRINTF(1, 2) G_GNUC_MALLOC;
char *everest_format_message_valist(const char *format, va_list arguments)
    G_GNUC_PRINTF(1, 0) G_GNUC_MALLOC;
void everest_append_message(GString *string, const char *format, ...) G_GNUC_PRINTF(2, 3);
void everest_append_message_valist(GString *string, const char *format, va_list arguments)
    G_GNUC_PRINTF(2, 0);
void everest_assign_message(GString *string, const char *format, ...) G_GNUC_PRINTF(2, 3);
GError *everest_error_new_valist(GQuark domain, int code, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);

const char *everest_describe_errno(int code);
const char *everest_describe_signal(int number);
char *everest_format_size(guint64 byte_count);

/* `text` is the translation of `original`, and an argument of this thread's next message. */
void everest_record_argument(const char *text, const char *original);

/* A copy of `report` with each recorded message replaced by its original. `escape` returns a new
 * string: a message as `report` would spell it. */
char *everest_restore_originals(const char *report, char *(*escape)(const char *message));
