#include "base/originals.h"

#include "base/i18n.h"

#include <unistd.h>

#undef g_strdup_vprintf
#undef g_string_append_printf
#undef g_string_append_vprintf
#undef g_strerror
#undef g_strsignal
#undef g_format_size

constexpr gsize MAX_PENDING_ARGUMENTS = 8;

static GMutex mutex;
static GHashTable *originals_by_address; /* of static translations; it owns nothing */
static GHashTable *originals_by_text;    /* of whole messages */

static thread_local bool has_translated;
static thread_local struct {
  EverestCount text, original;
} pending_arguments[MAX_PENDING_ARGUMENTS];
static thread_local gsize pending_count;
/* Languages choose the plural differently, so one translation has either original. */
static thread_local struct {
  const char *text, *original;
} last_plural;

static bool is_main_thread(void)
{
  return gettid() == getpid();
}

/* One word alone may as well be a label or a part of a file name. */
static void record_message(const char *text, const char *original)
{
  if (!strchr(text, ' ') || g_str_equal(text, original))
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  if (!originals_by_text)
    originals_by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert(originals_by_text, g_strdup(text), g_strdup(original));
}

/* Both strings are static. Returns `text`. */
static const char *record_translation(const char *text, const char *original)
{
  if (text == original || is_main_thread())
    return text;
  has_translated = true;
  g_mutex_lock(&mutex);
  if (!originals_by_address)
    originals_by_address = g_hash_table_new(nullptr, nullptr);
  bool is_new = !g_hash_table_contains(originals_by_address, text);
  g_hash_table_insert(originals_by_address, (gpointer)text, (gpointer)g_intern_string(original));
  g_mutex_unlock(&mutex);
  if (is_new && !strchr(text, '%'))
    record_message(text, original);
  return text;
}

/* `text` itself if it is no static translation. */
static const char *find_original(const char *text)
{
  if (text == last_plural.text)
    return last_plural.original;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  const char *original = g_hash_table_lookup(originals_by_address, text);
  return original ? original : text;
}

const char *everest_translate(const char *message)
{
  return record_translation(g_dgettext(GETTEXT_PACKAGE, message), message);
}

const char *everest_translate_plural(const char *one, const char *many, gulong count)
{
  last_plural.original = count == 1 ? one : many;
  last_plural.text = g_dngettext(GETTEXT_PACKAGE, one, many, count);
  return record_translation(last_plural.text, last_plural.original);
}

void everest_record_argument(const char *text, const char *original)
{
  auto argument = &pending_arguments[pending_count++ % MAX_PENDING_ARGUMENTS];
  g_strlcpy(argument->text.text, text, sizeof argument->text.text);
  g_strlcpy(argument->original.text, original, sizeof argument->original.text);
}

static const char *find_original_argument(const char *text)
{
  for (gsize i = 0; text && i < MIN(pending_count, MAX_PENDING_ARGUMENTS); i++)
    if (g_str_equal(text, pending_arguments[i].text.text))
      return pending_arguments[i].original.text;
  return text ? find_original(text) : nullptr;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
/* `conversion` is one of printf(), such as "%3u", whose widths are all digits. */
static void append_argument(GString *text, const char *conversion, va_list *arguments)
{
  char type = conversion[strlen(conversion) - 1];
  /* NOLINTBEGIN(bugprone-branch-clone): the types of va_arg() differ */
  if (type == '%')
    g_string_append_c(text, '%');
  else if (type == 's' && strchr(conversion, '.')) /* it need not be terminated */
    g_string_append_printf(text, conversion, va_arg(*arguments, const char *));
  else if (type == 's')
    g_string_append_printf(text, conversion,
                           find_original_argument(va_arg(*arguments, const char *)));
  else if (strchr("efg", type))
    g_string_append_printf(text, conversion, va_arg(*arguments, double));
  else if (strstr(conversion, "ll"))
    g_string_append_printf(text, conversion, va_arg(*arguments, long long));
  else if (strpbrk(conversion, "lz"))
    g_string_append_printf(text, conversion, va_arg(*arguments, long));
  else
    g_string_append_printf(text, conversion, va_arg(*arguments, int));
  /* NOLINTEND(bugprone-branch-clone) */
}
#pragma GCC diagnostic pop

/* An argument that is a composed message stays translated; it has a record of its own. */
static char *format_original(const char *format, va_list *arguments)
{
  GString *text = g_string_new(nullptr);
  while (*format) {
    if (*format != '%') {
      g_string_append_c(text, *format++);
      continue;
    }
    const char *type = format + 1 + strspn(format + 1, "-+ #.*0123456789hlz");
    g_autoptr(GString) conversion = g_string_new(nullptr);
    for (; format <= type; format++)
      if (*format == '*')
        g_string_append_printf(conversion, "%d", va_arg(*arguments, int));
      else
        g_string_append_c(conversion, *format);
    append_argument(text, conversion->str, arguments);
  }
  return g_string_free(text, FALSE);
}

char *everest_format_message_valist(const char *format, va_list arguments)
{
  const char *original_format = has_translated ? find_original(format) : format;
  if (original_format == format)
    return g_strdup_vprintf(format, arguments);
  va_list copy;
  va_copy(copy, arguments);
  g_autofree char *original = format_original(original_format, &copy);
  va_end(copy);
  pending_count = 0;
  char *text = g_strdup_vprintf(format, arguments);
  record_message(text, original);
  return text;
}

char *everest_format_message(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  char *text = everest_format_message_valist(format, arguments);
  va_end(arguments);
  return text;
}

void everest_append_message_valist(GString *string, const char *format, va_list arguments)
{
  if (!has_translated) {
    g_string_append_vprintf(string, format, arguments);
    return;
  }
  g_autofree char *text = everest_format_message_valist(format, arguments);
  g_string_append(string, text);
}

void everest_append_message(GString *string, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  everest_append_message_valist(string, format, arguments);
  va_end(arguments);
}

void everest_assign_message(GString *string, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  everest_append_message_valist(g_string_truncate(string, 0), format, arguments);
  va_end(arguments);
}

GError *everest_error_new_valist(GQuark domain, int code, const char *format, va_list arguments)
{
  g_autofree char *message = everest_format_message_valist(format, arguments);
  return g_error_new_literal(domain, code, message);
}

const char *everest_describe_errno(int code)
{
  const char *text = g_strerror(code);
  g_auto(EverestUntranslated) scope = everest_untranslated();
  const char *original = strerror(code);
  return g_str_equal(text, original) ? text : record_translation(text, original);
}

const char *everest_describe_signal(int number)
{
  const char *text = g_strsignal(number);
  g_auto(EverestUntranslated) scope = everest_untranslated();
  const char *original = strsignal(number);
  return g_str_equal(text, original) ? text : record_translation(text, original);
}

char *everest_format_size(guint64 byte_count)
{
  char *text = g_format_size(byte_count);
  g_auto(EverestUntranslated) scope = everest_untranslated();
  g_autofree char *original = g_format_size(byte_count);
  everest_record_argument(text, original);
  return text;
}

typedef struct {
  char *text, *original;
} Replacement;

static void clear_replacement(gpointer data)
{
  Replacement *replacement = data;
  g_free(replacement->text);
  g_free(replacement->original);
}

static int compare_longest_first(gconstpointer a, gconstpointer b)
{
  gsize a_length = strlen(((const Replacement *)a)->text);
  gsize b_length = strlen(((const Replacement *)b)->text);
  return (a_length < b_length) - (a_length > b_length);
}

char *everest_restore_originals(const char *report, char *(*escape)(const char *message))
{
  g_autoptr(GArray) replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
  g_array_set_clear_func(replacements, clear_replacement);
  g_mutex_lock(&mutex);
  if (originals_by_text) {
    GHashTableIter records;
    gpointer text, original;
    g_hash_table_iter_init(&records, originals_by_text);
    while (g_hash_table_iter_next(&records, &text, &original))
      g_array_append_vals(replacements, &(Replacement){g_strdup(text), g_strdup(original)}, 1);
  }
  g_mutex_unlock(&mutex);

  /* A message is replaced before those that it quotes. */
  g_array_sort(replacements, compare_longest_first);
  char *restored = g_strdup(report);
  for (guint i = 0; i < replacements->len; i++) {
    const Replacement *replacement = &g_array_index(replacements, Replacement, i);
    g_autofree char *text = escape(replacement->text);
    if (!strstr(restored, text))
      continue;
    g_autofree char *original = escape(replacement->original);
    g_auto(GStrv) parts = g_strsplit(restored, text, -1);
    g_free(restored);
    restored = g_strjoinv(original, parts);
  }
  return restored;
}
