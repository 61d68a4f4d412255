/* Lines over a TCP connection, as its client or its server. */
#include "base/error.h"
#include "base/i18n.h"
#include "sut/transport/descriptor-transport.h"
#include "sut/transport/socket.h"

constexpr gint64 RETRY_INTERVAL_US = 2000;
constexpr gint64 EXIT_TIMEOUT_US = 200 * G_TIME_SPAN_MILLISECOND;
/* The default for a client that the user starts. */
constexpr gint64 LISTEN_TIMEOUT_US = G_TIME_SPAN_MINUTE;

typedef struct {
  EverestDescriptorTransport base;
  const EverestLiveOptions *options;
  GSocket *listener;
  GSocketConnection *connection;
  bool has_connected;
} TcpTransport;

/* A server that has just started, or has just lost a connection, may not be listening yet. */
static bool await_connection(TcpTransport *self, EverestBudget *budget, GError **error)
{
  const EverestLiveOptions *options = self->options;
  gint64 timeout_us = self->listener && !options->command && !options->startup_ms
                          ? LISTEN_TIMEOUT_US
                          : everest_live_options_startup(options);
  bool retries = self->listener || options->command || self->has_connected;
  gint64 deadline = g_get_monotonic_time() + (retries ? timeout_us : 0);
  for (;;) {
    g_autoptr(GError) cause = nullptr;
    self->connection = self->listener
                           ? everest_socket_accept(self->listener)
                           : everest_socket_connect(options->connect, timeout_us, budget, &cause);
    if (self->connection)
      return true;
    if (!everest_budget_check(budget, error))
      return false;
    EverestObservation status = everest_descriptor_transport_await_exit(&self->base, 0);
    if (status.kind == EVEREST_OBSERVATION_CRASH)
      return everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("the program could not start: %s"),
                               status.text);
    gint64 now = g_get_monotonic_time();
    if (now >= deadline && cause)
      return everest_error_set(error, EVEREST_ERROR_EXTERNAL, "%s", cause->message);
    if (now >= deadline)
      return everest_error_set(error, EVEREST_ERROR_EXTERNAL,
                               _("nothing connected to %s within %g s"), options->listen,
                               (double)timeout_us / G_USEC_PER_SEC);
    everest_line_stream_read_stderr(self->base.stream, now + RETRY_INTERVAL_US);
  }
}

bool everest_tcp_transport_reconnect(EverestTransport *transport, EverestBudget *budget,
                                     GError **error)
{
  auto self = (TcpTransport *)transport;
  EverestLineStream *stream = self->base.stream;
  stream->read_fd = stream->write_fd = -1;
  g_clear_object(&self->connection);
  if (!await_connection(self, budget, error))
    return false;
  self->has_connected = stream->is_socket = true;
  stream->has_ended = false;
  stream->read_fd = stream->write_fd =
      g_socket_get_fd(g_socket_connection_get_socket(self->connection));
  return true;
}

static bool open_connection(EverestTransport *transport, EverestBudget *budget, GError **error)
{
  auto self = (TcpTransport *)transport;
  EverestProcess *process = self->base.process;
  g_clear_object(&self->connection);
  everest_descriptor_transport_reset(&self->base);
  if (self->options->listen && !self->listener) {
    guint16 port = 0;
    self->listener = everest_socket_listen(self->options->listen, &port, error);
    if (!self->listener)
      return false;
    if (process)
      everest_process_set_variable(process, "EVEREST_PORT", port);
  }
  return (!process || everest_process_start(process, self->base.stream, false, error)) &&
         everest_tcp_transport_reconnect(transport, budget, error);
}

static EverestObservation get_peer_status(EverestTransport *transport, bool has_ended)
{
  EverestObservation status = everest_descriptor_transport_await_exit(
      &((TcpTransport *)transport)->base, has_ended ? EXIT_TIMEOUT_US : 0);
  if (status.kind == EVEREST_OBSERVATION_CRASH)
    return status;
  return has_ended
             ? (EverestObservation){EVEREST_OBSERVATION_END_OF_STREAM, _("the connection was lost")}
             : EVEREST_OBSERVATION(QUIESCENCE);
}

/* The connection itself counts as one byte: it shows that the program has started. */
static EverestInputProgress get_input_progress(EverestTransport *transport)
{
  return (EverestInputProgress){.consumed =
                                    ((TcpTransport *)transport)->base.stream->bytes_sent + 1};
}

static void close_transport(EverestTransport *transport)
{
  auto self = (TcpTransport *)transport;
  g_clear_object(&self->connection);
  g_clear_object(&self->listener);
  everest_descriptor_transport_close(transport);
}

EverestTransport *everest_tcp_transport_new(const EverestLiveOptions *options, guint copy_index)
{
  TcpTransport *self = g_new0(TcpTransport, 1);
  everest_descriptor_transport_init(&self->base, options, copy_index);
  self->options = options;
  EverestTransport *transport = &self->base.transport;
  transport->open = open_connection;
  transport->get_peer_status = get_peer_status;
  transport->get_input_progress = get_input_progress;
  transport->close = close_transport;
  return transport;
}
