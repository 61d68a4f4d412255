#include "sut/options.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "parser/load.h"
#include "sut/transport/http-transport.h"
#include "sut/transport/socket.h"

EverestLiveOptions everest_live_options_copy(const EverestLiveOptions *self)
{
  EverestLiveOptions copy = *self;
  copy.command = g_strdup(self->command);
  copy.connect = g_strdup(self->connect);
  copy.listen = g_strdup(self->listen);
  copy.quiescence_after = g_strdupv(self->quiescence_after);
  copy.reset = g_strdup(self->reset);
  copy.reset_reply = g_strdup(self->reset_reply);
  copy.log = g_strdup(self->log);
  copy.hidden = g_strdup(self->hidden);
  copy.map = g_strdup(self->map);
  copy.http = g_strdup(self->http);
  return copy;
}

EverestLiveOptions everest_live_options_hiding(const EverestLiveOptions *self,
                                               const EverestLabelOptions *labels)
{
  EverestLiveOptions copy = everest_live_options_copy(self);
  g_free(copy.hidden);
  copy.hidden = g_strjoin(",", labels->internal ? labels->internal : "", labels->silent, NULL);
  return copy;
}

void everest_live_options_clear(EverestLiveOptions *self)
{
  g_free(self->command);
  g_free(self->connect);
  g_free(self->listen);
  g_strfreev(self->quiescence_after);
  g_free(self->reset);
  g_free(self->reset_reply);
  g_free(self->log);
  g_free(self->hidden);
  g_free(self->map);
  g_free(self->http);
  *self = (EverestLiveOptions){0};
}

const char *everest_live_options_name(const EverestLiveOptions *self)
{
  if (self->command)
    return self->command;
  if (self->http)
    return self->http;
  return self->connect ? self->connect : self->listen;
}

/* The label of LABEL=MS; NULL when the entry has another form. */
static char *split_wait(const char *entry, guint64 *milliseconds)
{
  const char *equals = strrchr(entry, '=');
  if (!equals)
    return NULL;
  g_autofree char *time = g_strstrip(g_strdup(equals + 1));
  if (!g_ascii_string_to_unsigned(time, 10, 1, EVEREST_MAX_WAIT_MS, milliseconds, NULL))
    return NULL;
  return g_strstrip(g_strndup(entry, (gsize)(equals - entry)));
}

static gboolean names_label(const char *name, const EverestLabel *label)
{
  return (label->kind == EVEREST_LABEL_INPUT || label->kind == EVEREST_LABEL_OUTPUT) &&
         (g_str_equal(name, label->text) || g_str_equal(name, label->name) ||
          g_str_equal(name, label->spelling));
}

/* Whether one of `entries` gives `label` another time than `milliseconds`. */
static bool has_other_timeout(GStrv entries, const EverestLabel *label, guint64 milliseconds)
{
  for (; *entries; entries++) {
    guint64 other = 0;
    g_autofree char *name = split_wait(*entries, &other);
    if (name && other != milliseconds && names_label(name, label))
      return true;
  }
  return false;
}

/* Checks the first of `entries`. */
static gboolean check_wait(GStrv entries, const EverestAlphabet *alphabet, GError **error)
{
  const char *entry = *entries;
  guint64 milliseconds = 0;
  g_autofree char *name = split_wait(entry, &milliseconds);
  if (!name)
    return everest_error_set(
        error, EVEREST_ERROR_INPUT,
        _("--quiescence-after: write “%s” as a label and milliseconds, such as boot=5000"), entry);
  for (EverestLabelId id = 0; id < alphabet->count; id++)
    if (names_label(name, &alphabet->labels[id]))
      return !has_other_timeout(entries, &alphabet->labels[id], milliseconds) ||
             everest_error_set(error, EVEREST_ERROR_INPUT,
                               _("--quiescence-after: “%s” has two different timeouts; keep one"),
                               name);
  g_autoptr(GPtrArray) labels = everest_alphabet_list(alphabet, EVEREST_LABEL_INPUT);
  g_ptr_array_extend_and_steal(labels, everest_alphabet_list(alphabet, EVEREST_LABEL_OUTPUT));
  g_autofree char *known = everest_strings_summarise(labels, 12);
  return everest_error_set(error, EVEREST_ERROR_INPUT,
                           _("--quiescence-after: there is no label “%s”; the labels are %s"), name,
                           known);
}

gboolean everest_live_options_check_labels(const EverestLiveOptions *self,
                                           const EverestAlphabet *alphabet, GError **error)
{
  if (alphabet->type != EVEREST_MODEL_IOLTS)
    return everest_error_in_field(
        error, "specification",
        _("testing a program needs inputs and outputs, which an LTS does not have"));
  const char *separators = self->protocol == EVEREST_PROTOCOL_TORX ? "\n\t" : "\n";
  for (EverestLabelId id = 0; id < alphabet->count; id++)
    if (strpbrk(alphabet->labels[id].text, separators))
      return everest_error_set(
          error, EVEREST_ERROR_INPUT,
          _("the label “%s” holds a line break or tab that the protocol cannot carry; rename it"),
          alphabet->labels[id].text);
  for (GStrv entry = self->quiescence_after; entry && *entry; entry++)
    if (!check_wait(entry, alphabet, error))
      return everest_error_blame(error, "quiescence-after");
  return TRUE;
}

static gboolean check_program(const EverestLiveOptions *self, GError **error)
{
  if (!everest_live_options_name(self))
    return everest_error_in_field(
        error, "command", _("name the program with --command, --connect, --listen or --http"));
  if (self->command && everest_string_is_blank(self->command))
    return everest_error_in_field(error, "command",
                                  _("the command is empty; type one that starts the program"));
  if (self->connect && self->listen)
    return everest_error_in_field(error, "listen", _("give --connect or --listen, not both"));
  if (self->http && (self->connect || self->listen))
    return everest_error_in_field(error, "http", _("give --http without --connect and --listen"));
  if ((self->http || self->synchronous) && self->protocol == EVEREST_PROTOCOL_TORX)
    return everest_error_in_field(error, "protocol",
                                  _("--http and --synchronous need --protocol lines"));
  if (self->http && !everest_http_check_url(self->http, error))
    return FALSE;
  if (self->connect && !everest_socket_check_peer(self->connect, error))
    return everest_error_blame(error, "connect");
  if ((self->connect || self->http) && self->command && self->jobs > 1)
    return everest_error_in_field(
        error, "jobs",
        _("--jobs cannot start several servers on one port; leave out --command or --jobs"));
  if (!self->listen)
    return TRUE;

  g_autoptr(GInetSocketAddress) address = everest_socket_parse_local(self->listen, error);
  if (!address)
    return everest_error_blame(error, "listen");
  gboolean any_port = g_inet_socket_address_get_port(address) == 0;
  if (any_port && !self->command)
    return everest_error_in_field(
        error, "listen", _("--listen 0 needs a --command, which finds the port in EVEREST_PORT"));
  if (!any_port && self->jobs > 1)
    return everest_error_in_field(error, "jobs",
                                  _("--jobs needs a port for each copy; use --listen 0"));
  return TRUE;
}

gboolean everest_live_options_check(const EverestLiveOptions *self, const EverestAlphabet *alphabet,
                                    GError **error)
{
  if (self->reset_reply && !self->reset)
    return everest_error_in_field(error, "reset", _("--reset-reply needs --reset"));
  return check_program(self, error) &&
         (!alphabet || everest_live_options_check_labels(self, alphabet, error));
}

gboolean everest_live_options_check_log(const EverestLiveOptions *self, const char *input,
                                        GError **error)
{
  return (everest_model_check_distinct(self->log, input, error) &&
          everest_file_check_distinct(self->log, self->map, error) &&
          everest_file_check_not_in_command(self->log, self->command, error)) ||
         everest_error_blame(error, "log");
}

gint64 everest_live_options_quiescence(const EverestLiveOptions *self, const EverestLabel *label)
{
  gint64 chosen = self->quiescence_ms > 0 ? self->quiescence_ms : EVEREST_DEFAULT_QUIESCENCE_MS;
  for (GStrv entry = self->quiescence_after; label && entry && *entry; entry++) {
    guint64 milliseconds = 0;
    g_autofree char *name = split_wait(*entry, &milliseconds);
    if (name && names_label(name, label))
      chosen = (gint64)milliseconds;
  }
  return chosen * G_TIME_SPAN_MILLISECOND;
}

gint64 everest_live_options_startup(const EverestLiveOptions *self)
{
  return (self->startup_ms > 0 ? self->startup_ms : EVEREST_DEFAULT_STARTUP_MS) *
         G_TIME_SPAN_MILLISECOND;
}

gint64 everest_live_options_get_grace(const EverestLiveOptions *self)
{
  return (self->grace_ms > 0 ? self->grace_ms : EVEREST_DEFAULT_GRACE_MS) * G_TIME_SPAN_MILLISECOND;
}
