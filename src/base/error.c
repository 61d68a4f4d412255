#include "base/error.h"

#include "base/i18n.h"

typedef struct {
  guint64 line;
  guint column;
  const char *field;
  /* In bytes from the end of the message, so that a prefix leaves them true. */
  gsize after_place, advice;
} EverestErrorPrivate;

static void everest_error_private_init(EverestErrorPrivate *details)
{
  *details = (EverestErrorPrivate){0};
}

static void everest_error_private_copy(const EverestErrorPrivate *from, EverestErrorPrivate *to)
{
  *to = *from;
}

static void everest_error_private_clear(EverestErrorPrivate *)
{
}

G_DEFINE_EXTENDED_ERROR(EverestError, everest_error)

static EverestErrorPrivate details_of(const GError *error)
{
  return error->domain == EVEREST_ERROR ? *everest_error_get_private(error)
                                        : (EverestErrorPrivate){0};
}

gboolean everest_error_at(GError **error, EverestPlace place, const char *format, ...)
{
  g_autoptr(GString) message = g_string_new(NULL);
  if (place.file)
    g_string_append_printf(message, "%s:", place.file);
  if (place.line)
    g_string_append_printf(message, "%" G_GUINT64_FORMAT ":", place.line);
  if (place.column)
    g_string_append_printf(message, "%u:", place.column);
  if (message->len)
    g_string_append_c(message, ' ');
  gsize place_length = message->len;

  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(message, format, arguments);
  va_end(arguments);

  GError *made = g_error_new_literal(EVEREST_ERROR, EVEREST_ERROR_INPUT, message->str);
  *everest_error_get_private(made) = (EverestErrorPrivate){
      .line = place.line, .column = place.column, .after_place = message->len - place_length};
  g_propagate_error(error, made);
  return FALSE;
}

gboolean everest_error_set(GError **error, EverestErrorCode code, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(EVEREST_ERROR, code, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean everest_error_in_field(GError **error, const char *field, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error,
                    g_error_new_valist(EVEREST_ERROR, EVEREST_ERROR_INPUT, format, arguments));
  va_end(arguments);
  return everest_error_blame(error, field);
}

void everest_error_advise(GError **error, const char *advice)
{
  if (!error)
    return;
  g_autofree char *cause = (*error)->message;
  (*error)->message = g_strconcat(cause, "; ", advice, NULL);
  EverestErrorPrivate *details = everest_error_get_private(*error);
  details->advice = strlen((*error)->message) - strlen(cause);
  if (details->after_place)
    details->after_place += details->advice;
}

char *everest_error_without_advice(const GError *error)
{
  return g_strndup(error->message, strlen(error->message) - details_of(error).advice);
}

const char *everest_error_without_place(const GError *error)
{
  gsize length = details_of(error).after_place;
  return length ? error->message + strlen(error->message) - length : error->message;
}

guint64 everest_error_get_line(const GError *error)
{
  return details_of(error).line;
}

guint everest_error_get_column(const GError *error)
{
  return details_of(error).column;
}

gboolean everest_error_blame(GError **error, const char *field)
{
  if (error && *error && (*error)->domain == EVEREST_ERROR && !details_of(*error).field)
    everest_error_get_private(*error)->field = field;
  return FALSE;
}

const char *everest_error_get_field(const GError *error)
{
  return details_of(error).field;
}

gboolean everest_error_is_undecided(const GError *error)
{
  return error->domain == EVEREST_ERROR && error->code != EVEREST_ERROR_INPUT &&
         error->code != EVEREST_ERROR_FILE;
}
