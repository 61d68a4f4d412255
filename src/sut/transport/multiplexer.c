#include "sut/transport/multiplexer.h"

#include "sut/transport/descriptor-transport.h"

#include <poll.h>

constexpr gint64 BUDGET_POLL_US = 50000;

typedef struct {
  EverestDescriptorTransport *transport;
  bool is_closed; /* and a read has reported it */
} Connection;

typedef struct {
  EverestTransport transport;
  EverestMultiplexerOptions settings;
  EverestLiveOptions client_options; /* of the connections after the first, which has the command */
  guint current;                     /* the connection of the latest line or message */
  guint open_count;
  struct pollfd *descriptors;
  Connection connections[];
} Multiplexer;

static EverestTransport *get_transport(const Multiplexer *self, guint index)
{
  return &self->connections[index].transport->transport;
}

static EverestTransport *get_first(EverestTransport *transport)
{
  return get_transport((Multiplexer *)transport, 0);
}

static void mark_open(Multiplexer *self, guint index)
{
  Connection *connection = &self->connections[index];
  self->open_count += connection->is_closed;
  connection->is_closed = false;
  connection->transport->stream->separator =
      g_str_equal(self->settings.line_end, "\r") ? '\r' : '\n';
}

static bool open_connections(EverestTransport *transport, EverestBudget *budget, GError **error)
{
  auto self = (Multiplexer *)transport;
  self->current = 0;
  for (guint i = 0; i < self->settings.connection_count; i++) {
    if (!get_transport(self, i)->open(get_transport(self, i), budget, error))
      return false;
    mark_open(self, i);
  }
  return true;
}

/* Starts at the current connection, so that the lines of one reply stay together. */
static EverestObservation read_available_line(Multiplexer *self, gint64 deadline,
                                              EverestBudget *budget, GError **error)
{
  for (guint i = 0; i < self->settings.connection_count; i++) {
    guint index = (self->current + i) % self->settings.connection_count;
    Connection *connection = &self->connections[index];
    if (connection->is_closed)
      continue;
    EverestObservation line =
        everest_line_stream_read(connection->transport->stream, deadline, budget, error);
    if (line.kind == EVEREST_OBSERVATION_QUIESCENCE)
      continue;
    self->current = index;
    connection->is_closed = line.kind == EVEREST_OBSERVATION_END_OF_STREAM;
    self->open_count -= connection->is_closed;
    return line;
  }
  return EVEREST_OBSERVATION(QUIESCENCE);
}

static void poll_connections(Multiplexer *self, gint64 timeout_us)
{
  guint count = self->settings.connection_count;
  for (guint i = 0; i < count; i++) {
    const Connection *connection = &self->connections[i];
    self->descriptors[i] = (struct pollfd){
        connection->is_closed ? -1 : connection->transport->stream->read_fd, POLLIN, 0};
  }
  EverestLineStream *first = self->connections[0].transport->stream;
  self->descriptors[count] = (struct pollfd){first->stderr_fd, POLLIN, 0};
  ppoll(self->descriptors, count + 1, &(struct timespec){0, MIN(timeout_us, BUDGET_POLL_US) * 1000},
        nullptr);
  if (self->descriptors[count].revents)
    everest_line_stream_read_stderr(first, 0);
}

static EverestObservation read_line(EverestTransport *transport, gint64 deadline,
                                    EverestBudget *budget, GError **error)
{
  auto self = (Multiplexer *)transport;
  if (self->settings.connection_count == 1 && self->open_count)
    return read_available_line(self, deadline, budget, error);
  while (everest_budget_check(budget, error)) {
    gint64 timeout_us = deadline - g_get_monotonic_time();
    EverestObservation line = read_available_line(self, 0, budget, error);
    if (line.kind != EVEREST_OBSERVATION_QUIESCENCE || timeout_us <= 0)
      return line;
    poll_connections(self, timeout_us);
  }
  return EVEREST_OBSERVATION(ERROR);
}

static EverestObservation write_message(EverestTransport *transport, const EverestMessage *message,
                                        gint64 deadline, EverestBudget *budget, GError **error)
{
  auto self = (Multiplexer *)transport;
  self->current = message->connection < self->settings.connection_count ? message->connection : 0;
  const Connection *connection = &self->connections[self->current];
  bool is_writable = !connection->is_closed || self->settings.reconnects;
  if (connection->is_closed && is_writable &&
      !everest_tcp_transport_reconnect(&connection->transport->transport, budget, error))
    return EVEREST_OBSERVATION(ERROR);
  mark_open(self, self->current);
  return is_writable
             ? everest_line_stream_write_bytes(connection->transport->stream, message->bytes->str,
                                               message->bytes->len, self->settings.line_end,
                                               deadline, budget, error)
             : EVEREST_OBSERVATION(NONE);
}

static EverestRawLine get_raw_line(EverestTransport *transport)
{
  auto self = (Multiplexer *)transport;
  EverestTransport *current = get_transport(self, self->current);
  EverestRawLine line = current->get_raw_line(current);
  line.connection = self->current;
  return line;
}

static bool end_partial_line(EverestTransport *transport)
{
  auto self = (Multiplexer *)transport;
  for (guint i = 0; i < self->settings.connection_count; i++)
    if (everest_line_stream_end_partial_line(self->connections[i].transport->stream))
      return true;
  return false;
}

static bool is_idle(EverestTransport *transport)
{
  return !((Multiplexer *)transport)->open_count;
}

static EverestObservation get_peer_status(EverestTransport *transport, bool has_ended)
{
  return get_first(transport)->get_peer_status(get_first(transport), has_ended);
}

static EverestInputProgress get_input_progress(EverestTransport *transport)
{
  EverestInputProgress progress = get_first(transport)->get_input_progress(get_first(transport));
  auto self = (Multiplexer *)transport;
  if (self->connections[0].transport->stream->has_ended)
    progress.unread = 0;
  return progress;
}

static EverestActivity get_peer_activity(EverestTransport *transport)
{
  return is_idle(transport) ? EVEREST_ACTIVITY_READING
                            : get_first(transport)->get_peer_activity(get_first(transport));
}

static char *get_stderr_tail(EverestTransport *transport)
{
  return get_first(transport)->get_stderr_tail(get_first(transport));
}

static void close_connections(EverestTransport *transport)
{
  auto self = (Multiplexer *)transport;
  for (guint i = self->settings.connection_count; i-- > 0;)
    get_transport(self, i)->close(get_transport(self, i));
  g_free(self->descriptors);
  g_free(self);
}

EverestTransport *everest_multiplexer_new(const EverestLiveOptions *options, guint copy_index,
                                          EverestMultiplexerOptions settings)
{
  Multiplexer *self = g_malloc0(sizeof *self + (settings.connection_count * sizeof(Connection)));
  self->settings = settings;
  self->client_options = *options;
  self->client_options.command = nullptr;
  self->descriptors = g_new(struct pollfd, settings.connection_count + 1);
  for (guint i = 0; i < settings.connection_count; i++)
    self->connections[i] = (Connection){(EverestDescriptorTransport *)everest_transport_new(
                                            i ? &self->client_options : options, copy_index),
                                        true};
  self->transport = (EverestTransport){.open = open_connections,
                                       .read = read_line,
                                       .get_peer_status = get_peer_status,
                                       .get_input_progress = get_input_progress,
                                       .get_stderr_tail = get_stderr_tail,
                                       .get_time = get_transport(self, 0)->get_time,
                                       .close = close_connections,
                                       .get_peer_activity = get_peer_activity,
                                       .end_partial_line = end_partial_line,
                                       .write_message = write_message,
                                       .get_raw_line = get_raw_line,
                                       .is_idle = is_idle};
  return &self->transport;
}
