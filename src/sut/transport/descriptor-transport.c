#include "sut/transport/descriptor-transport.h"

#include "base/i18n.h"

constexpr gint64 EXIT_TIMEOUT_US = G_TIME_SPAN_SECOND;

void everest_descriptor_transport_reset(EverestDescriptorTransport *self)
{
  if (self->process)
    everest_process_stop(self->process, self->stream);
  everest_line_stream_free(self->stream);
  self->stream = everest_line_stream_new(-1, -1);
}

void everest_descriptor_transport_close(EverestTransport *transport)
{
  auto self = (EverestDescriptorTransport *)transport;
  everest_descriptor_transport_reset(self);
  everest_line_stream_free(self->stream);
  g_clear_pointer(&self->process, everest_process_free);
  g_free(self->crash_text);
  g_free(self);
}

EverestObservation everest_descriptor_transport_await_exit(EverestDescriptorTransport *self,
                                                           gint64 timeout_us)
{
  g_clear_pointer(&self->crash_text, g_free);
  if (!self->process ||
      !everest_process_ended(self->process, self->stream, g_get_monotonic_time() + timeout_us,
                             &self->crash_text))
    return EVEREST_OBSERVATION(QUIESCENCE);
  return (EverestObservation){
      self->crash_text ? EVEREST_OBSERVATION_CRASH : EVEREST_OBSERVATION_EXIT, self->crash_text};
}

static bool start_process(EverestTransport *transport, EverestBudget *, GError **error)
{
  auto self = (EverestDescriptorTransport *)transport;
  everest_descriptor_transport_reset(self);
  return everest_process_start(self->process, self->stream, true, error);
}

static EverestLineStream *get_stream(EverestTransport *transport)
{
  return ((EverestDescriptorTransport *)transport)->stream;
}

static EverestObservation read_line(EverestTransport *self, gint64 deadline, EverestBudget *budget,
                                    GError **error)
{
  return everest_line_stream_read(get_stream(self), deadline, budget, error);
}

static EverestObservation write_line(EverestTransport *self, const char *line, gint64 deadline,
                                     EverestBudget *budget, GError **error)
{
  return everest_line_stream_write(get_stream(self), line, deadline, budget, error);
}

static EverestObservation get_peer_status(EverestTransport *transport, bool has_ended)
{
  EverestObservation status = everest_descriptor_transport_await_exit(
      (EverestDescriptorTransport *)transport, has_ended ? EXIT_TIMEOUT_US : 0);
  if (has_ended && status.kind == EVEREST_OBSERVATION_QUIESCENCE)
    return (EverestObservation){EVEREST_OBSERVATION_END_OF_STREAM,
                                _("the program closed its output")};
  /* A child of the command may still hold the pipes. */
  return !has_ended && status.kind == EVEREST_OBSERVATION_EXIT ? EVEREST_OBSERVATION(QUIESCENCE)
                                                               : status;
}

static EverestInputProgress get_input_progress(EverestTransport *transport)
{
  auto self = (EverestDescriptorTransport *)transport;
  guint64 unread = everest_process_unread(self->process);
  return (EverestInputProgress){self->stream->bytes_sent - unread, unread};
}

static EverestActivity get_peer_activity(EverestTransport *transport)
{
  auto self = (EverestDescriptorTransport *)transport;
  EverestActivity activity =
      self->process ? everest_get_process_activity(everest_process_get_pid(self->process))
                    : EVEREST_ACTIVITY_UNKNOWN;
  /* The standard input of a server is not the stream. */
  return activity == EVEREST_ACTIVITY_READING && self->stream->is_socket ? EVEREST_ACTIVITY_UNKNOWN
                                                                         : activity;
}

static bool end_partial_line(EverestTransport *self)
{
  return everest_line_stream_end_partial_line(get_stream(self));
}

static EverestRawLine get_raw_line(EverestTransport *self)
{
  const EverestLineStream *stream = get_stream(self);
  return (EverestRawLine){stream->received->str + stream->consumed - stream->raw_length,
                          stream->raw_length, 0};
}

static char *get_stderr_tail(EverestTransport *self)
{
  return everest_line_stream_get_stderr_tail(get_stream(self));
}

static gint64 get_time(EverestTransport *)
{
  return g_get_monotonic_time();
}

void everest_descriptor_transport_init(EverestDescriptorTransport *self,
                                       const EverestLiveOptions *options, guint copy_index)
{
  *self = (EverestDescriptorTransport){
      .transport = {start_process, read_line, write_line, get_peer_status, get_input_progress,
                    get_stderr_tail, get_time, everest_descriptor_transport_close,
                    get_peer_activity, end_partial_line, .get_raw_line = get_raw_line},
      .stream = everest_line_stream_new(-1, -1),
  };
  if (!options->command)
    return;
  self->process = everest_process_new(options->command);
  everest_process_set_variable(self->process, "EVEREST_JOB", copy_index + 1);
  if (options->protocol == EVEREST_PROTOCOL_TORX) {
    gint64 timeout_us = everest_live_options_quiescence(options, nullptr);
    everest_process_set_variable(self->process, "TORXTIMEOUT",
                                 timeout_us / G_TIME_SPAN_MILLISECOND);
    everest_process_set_text_variable(self->process, "TORXTIMEUNIT", "milliseconds");
  }
}

EverestTransport *everest_transport_new(const EverestLiveOptions *options, guint copy_index)
{
  if (options->connect || options->listen)
    return everest_tcp_transport_new(options, copy_index);
  EverestDescriptorTransport *self = g_new(EverestDescriptorTransport, 1);
  everest_descriptor_transport_init(self, options, copy_index);
  return &self->transport;
}
