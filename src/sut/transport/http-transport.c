#include "sut/transport/http-transport.h"

#include "base/error.h"
#include "base/helper.h"
#include "base/i18n.h"
#include "sut/transport/descriptor-transport.h"
#include "sut/transport/http-module.h"
#include "sut/transport/socket.h"

#include <sys/socket.h>

constexpr gint64 POLL_INTERVAL_US = 20 * G_TIME_SPAN_MILLISECOND;
constexpr GUriFlags URI_FLAGS =
    G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE;

typedef struct {
  EverestTransport transport;
  const EverestHttpModule *module;
  char *base_url; /* without a last slash */
  /* Runs the command, if there is one, and waits until it listens. */
  EverestLiveOptions server_options;
  EverestDescriptorTransport *server;
  GPtrArray *clients;
  guint connection;         /* of the latest request */
  bool is_pending;          /* its response has not been read */
  gint64 response_deadline; /* until which a read waits for it in any case */
  const GString *response;
  char *line;
} HttpTransport;

static GUri *parse_url(const char *url)
{
  g_autofree char *stripped = g_strstrip(g_strdup(url));
  return g_uri_parse(stripped, URI_FLAGS, nullptr);
}

bool everest_http_check_url(const char *url, GError **error)
{
  /* The messages do not quote `url`, which may hold a password or a token. */
  g_autoptr(GUri) uri = parse_url(url);
  if (!uri || everest_string_is_blank(g_uri_get_host(uri)) || !g_uri_get_port(uri) ||
      !g_strv_contains((const char *const[]){"http", "https", nullptr}, g_uri_get_scheme(uri)))
    return everest_error_in_field(error, "http",
                                  _("--http needs an address such as http://localhost:8080"));
  return (!g_uri_get_userinfo(uri) && !g_uri_get_query(uri) && !g_uri_get_fragment(uri)) ||
         everest_error_in_field(
             error, "http",
             _("--http takes no user, password, query or fragment; put them in the mapping"));
}

static void clear_cookies(EverestTransport *transport)
{
  auto self = (HttpTransport *)transport;
  for (guint i = 0; i < self->clients->len; i++)
    self->module->clear_cookies(self->clients->pdata[i]);
}

static void renew_clients(HttpTransport *self, guint count)
{
  g_ptr_array_set_size(self->clients, 0);
  while (self->clients->len < count)
    g_ptr_array_add(self->clients, self->module->new_client());
  self->is_pending = false;
}

static bool open_server(EverestTransport *transport, EverestBudget *budget, GError **error)
{
  auto self = (HttpTransport *)transport;
  if (self->server->process || self->is_pending)
    renew_clients(self, self->clients->len);
  if (!self->server->process)
    return true;
  if (!self->server->transport.open(&self->server->transport, budget, error))
    return false;
  shutdown(self->server->stream->read_fd, SHUT_RDWR);
  return true;
}

static EverestObservation write_request(EverestTransport *transport, const EverestMessage *message,
                                        gint64 deadline, EverestBudget *, GError **error)
{
  auto self = (HttpTransport *)transport;
  const char *text = message->bytes->str, *end = text + message->bytes->len;
  g_autofree char *method = g_strndup(text, strcspn(text, " "));
  const char *path = text + strlen(method) + strspn(text + strlen(method), " ");
  const char *body = path + strcspn(path, " ");
  /* `path` starts with a slash, so it cannot change the origin. */
  g_autofree char *url = g_strdup_printf("%s%.*s", self->base_url, (int)(body - path), path);
  g_autoptr(GUri) uri = parse_url(url);
  if (!uri) {
    everest_error_set(error, EVEREST_ERROR_INPUT, _("the path of a %s request is malformed"),
                      method);
    return EVEREST_OBSERVATION(ERROR);
  }
  body += body < end;
  self->connection = message->connection;
  self->module->start_request(
      self->clients->pdata[self->connection],
      &(EverestHttpRequest){method, uri, message->headers, body, (gsize)(end - body)});
  self->is_pending = true;
  self->response_deadline = deadline;
  return EVEREST_OBSERVATION(NONE);
}

static EverestObservation get_peer_status(EverestTransport *transport, bool has_ended)
{
  EverestTransport *server = &((HttpTransport *)transport)->server->transport;
  return server->get_peer_status(server, has_ended);
}

static EverestObservation explain_failure(HttpTransport *self, const GError *cause, GError **error)
{
  /* GnuTLS ends its messages with a full stop, as reports do. */
  const char *message = everest_socket_describe_error(cause);
  g_autofree char *description =
      g_strndup(message, strlen(message) - g_str_has_suffix(message, "."));
  if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE))
    everest_error_set(error, EVEREST_ERROR_LIMIT, _("the body of a response exceeds 16 MiB"));
  else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT) ||
           g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED) ||
           get_peer_status(&self->transport, true).kind == EVEREST_OBSERVATION_CRASH)
    return EVEREST_OBSERVATION(END_OF_STREAM);
  else
    everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("the request to %s failed: %s"),
                      self->base_url, description);
  return EVEREST_OBSERVATION(ERROR);
}

static EverestObservation read_response(EverestTransport *transport, gint64 deadline,
                                        EverestBudget *budget, GError **error)
{
  auto self = (HttpTransport *)transport;
  self->response = nullptr;
  deadline = self->is_pending ? MAX(deadline, self->response_deadline) : deadline;
  for (gint64 now; (now = g_get_monotonic_time()) < deadline;) {
    if (!everest_budget_check(budget, error))
      return EVEREST_OBSERVATION(ERROR);
    if (!self->is_pending || self->server->process)
      everest_line_stream_read_stderr(self->server->stream, self->is_pending ? 0 : deadline);
    if (!self->is_pending)
      continue;
    g_autoptr(GError) cause = nullptr;
    self->response = self->module->await_response(self->clients->pdata[self->connection],
                                                  MIN(deadline, now + POLL_INTERVAL_US), &cause);
    self->is_pending = !self->response && !cause;
    if (cause)
      return explain_failure(self, cause, error);
    if (self->response) {
      g_free(self->line);
      self->line = g_utf8_make_valid(self->response->str, (gssize)self->response->len);
      return (EverestObservation){EVEREST_OBSERVATION_OUTPUT,
                                  g_strchomp(g_strdelimit(self->line, "\r\n", ' '))};
    }
  }
  return EVEREST_OBSERVATION(QUIESCENCE);
}

static EverestRawLine get_raw_line(EverestTransport *transport)
{
  auto self = (HttpTransport *)transport;
  return (EverestRawLine){self->response ? self->response->str : "",
                          self->response ? self->response->len : 0, self->connection};
}

static bool is_idle(EverestTransport *transport)
{
  return !((HttpTransport *)transport)->is_pending;
}

/* Only a command can still do something after its response: crash. */
static EverestActivity get_peer_activity(EverestTransport *transport)
{
  EverestDescriptorTransport *server = ((HttpTransport *)transport)->server;
  return server->process ? server->transport.get_peer_activity(&server->transport)
                         : EVEREST_ACTIVITY_READING;
}

static EverestInputProgress get_input_progress(EverestTransport *)
{
  return (EverestInputProgress){.consumed = 1};
}

static char *get_stderr_tail(EverestTransport *transport)
{
  return everest_line_stream_get_stderr_tail(((HttpTransport *)transport)->server->stream);
}

static void close_transport(EverestTransport *transport)
{
  auto self = (HttpTransport *)transport;
  g_ptr_array_unref(self->clients);
  self->server->transport.close(&self->server->transport);
  g_free(self->server_options.connect);
  g_free(self->base_url);
  g_free(self->line);
  g_free(self);
}

static char *format_peer(GUri *uri)
{
  int default_port = g_str_equal(g_uri_get_scheme(uri), "https") ? 443 : 80;
  const char *host = g_uri_get_host(uri);
  return g_strdup_printf(strchr(host, ':') ? "[%s]:%d" : "%s:%d", host,
                         g_uri_get_port(uri) > 0 ? g_uri_get_port(uri) : default_port);
}

EverestTransport *everest_http_transport_new(const EverestLiveOptions *options, guint copy_index,
                                             guint connection_count, GError **error)
{
  const char *cause = nullptr;
  const EverestHttpModule *module = everest_helper_load_module("http", &cause);
  if (!module) {
    everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("libsoup could not be loaded (%s)"), cause);
    return nullptr;
  }
  g_autoptr(GUri) uri = parse_url(options->http);
  HttpTransport *self = g_new(HttpTransport, 1);
  *self = (HttpTransport){
      .transport = {.open = open_server,
                    .read = read_response,
                    .get_peer_status = get_peer_status,
                    .get_input_progress = get_input_progress,
                    .get_stderr_tail = get_stderr_tail,
                    .close = close_transport,
                    .get_peer_activity = get_peer_activity,
                    .write_message = write_request,
                    .get_raw_line = get_raw_line,
                    .is_idle = is_idle,
                    .begin_test = clear_cookies},
      .module = module,
      .base_url = g_uri_to_string(uri),
      .server_options = *options,
      .clients = g_ptr_array_new_with_free_func((GDestroyNotify)module->free_client),
  };
  if (g_str_has_suffix(self->base_url, "/"))
    self->base_url[strlen(self->base_url) - 1] = '\0';
  self->server_options.connect = format_peer(uri);
  self->server =
      (EverestDescriptorTransport *)everest_tcp_transport_new(&self->server_options, copy_index);
  self->transport.get_time = self->server->transport.get_time;
  renew_clients(self, connection_count);
  return &self->transport;
}
