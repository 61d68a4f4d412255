/* The `torx` protocol: each request gets one response, and the peer reports quiescence. */
#include "base/i18n.h"
#include "sut/adapter/adapter.h"
#include "sut/adapter/torx-message.h"

constexpr gint64 QUIT_TIMEOUT_US = 500 * G_TIME_SPAN_MILLISECOND;
constexpr gsize MAX_QUOTED_BYTES = 200;

/* Diagnostics that a peer may write at any time. */
static bool is_message_line(const char *line)
{
  return !*line || everest_torx_has_keyword(line, "A_LOG") ||
         everest_torx_has_keyword(line, "A_DEBUG") || everest_torx_has_keyword(line, "A_STATS");
}

static EverestObservation read_response(EverestAdapter *self, gint64 deadline)
{
  for (;;) {
    EverestObservation response = everest_adapter_read_line(self, deadline);
    if (response.kind == EVEREST_OBSERVATION_EXIT) {
      self->has_exited = false;
      return (EverestObservation){EVEREST_OBSERVATION_END_OF_STREAM,
                                  _("the program closed its output")};
    }
    if (response.kind != EVEREST_OBSERVATION_OUTPUT || !is_message_line(response.text))
      return response;
    if (everest_adapter_get_time(self) > deadline + EVEREST_INPUT_POLL_US)
      return EVEREST_OBSERVATION(QUIESCENCE);
  }
}

static EverestObservation send_request(EverestAdapter *self, const char *request)
{
  if (everest_adapter_write_line(self, request).kind == EVEREST_OBSERVATION_ERROR)
    return EVEREST_OBSERVATION(ERROR);
  gint64 timeout_us =
      self->startup_timeout_us + everest_live_options_quiescence(self->options, nullptr);
  EverestObservation response = read_response(self, everest_adapter_get_time(self) + timeout_us);
  if (response.kind != EVEREST_OBSERVATION_QUIESCENCE)
    return response;
  return everest_adapter_abort(
      self, _("the adapter did not answer “%s” within %g s (--startup allows more)"), request,
      (double)timeout_us / G_USEC_PER_SEC);
}

static EverestObservation reject_response(EverestAdapter *self, const char *request,
                                          const char *response)
{
  g_autofree char *prefix =
      g_strndup(everest_adapter_mask_secrets(self, response), MAX_QUOTED_BYTES);
  g_autofree char *quoted = g_utf8_make_valid(prefix, -1);
  return everest_adapter_abort(self, _("the adapter answered “%s” with “%s”"), request, quoted);
}

/* Gives NONE for an output that the mapper ignores. */
static EverestObservation parse_output(EverestAdapter *self, const char *request,
                                       const char *response)
{
  g_autofree char *event = everest_torx_get_field(response, "event");
  g_autofree char *suspension = everest_torx_get_field(response, "suspension");
  bool is_quiescence =
      g_strcmp0(suspension, "1") == 0 || (event && g_ascii_strcasecmp(event, "delta") == 0);
  bool is_output = everest_torx_has_keyword(response, "A_OUTPUT") ||
                   everest_torx_has_keyword(response, "A_OUTPUT_OK");
  if (!is_output || !(is_quiescence || event))
    return reject_response(self, request, response);
  if (is_quiescence)
    return EVEREST_OBSERVATION(QUIESCENCE);
  return everest_adapter_abstract_line(self, event);
}

/* The peer applies the default timeout itself; for a longer one the request is repeated. */
static EverestObservation observe_output(EverestAdapter *self, gint64 timeout_us)
{
  bool is_extended = timeout_us > everest_live_options_quiescence(self->options, nullptr);
  gint64 deadline = everest_adapter_get_time(self) + timeout_us;
  for (;;) {
    bool is_last_request = !is_extended || everest_adapter_get_time(self) >= deadline;
    EverestObservation output = send_request(self, "C_OUTPUT");
    if (output.kind == EVEREST_OBSERVATION_OUTPUT)
      output = parse_output(self, "C_OUTPUT", output.text);
    if (output.kind == EVEREST_OBSERVATION_NONE) {
      if (everest_adapter_get_time(self) < deadline)
        continue;
      return EVEREST_OBSERVATION(QUIESCENCE);
    }
    if (output.kind != EVEREST_OBSERVATION_QUIESCENCE || is_last_request)
      return output;
    output = read_response(self, everest_adapter_get_time(self) + EVEREST_INPUT_POLL_US);
    if (output.kind == EVEREST_OBSERVATION_OUTPUT)
      return reject_response(self, "C_OUTPUT", output.text);
    if (output.kind != EVEREST_OBSERVATION_QUIESCENCE)
      return output;
  }
}

/* Only a request shows an output that waits in the peer. */
static EverestObservation collect_output(EverestAdapter *self, gint64 grace_us)
{
  return grace_us && self->is_open ? observe_output(self, grace_us)
                                   : EVEREST_OBSERVATION(QUIESCENCE);
}

/* The peer may have applied another input than `message`. */
static EverestObservation parse_applied_input(EverestAdapter *self, const char *message,
                                              const char *response)
{
  EverestMapper *mapper = self->sut.mapper;
  g_autofree char *event = everest_torx_get_field(response, "event");
  if (!event || g_str_equal(event, message))
    return EVEREST_OBSERVATION(NONE);
  const char *applied = mapper->abstract_input(mapper, event);
  const EverestMessage *applied_message =
      applied ? mapper->concretize_input(mapper, applied, nullptr) : nullptr;
  if (applied_message && g_str_equal(applied_message->bytes->str, message))
    return EVEREST_OBSERVATION(NONE);
  everest_adapter_mask_secrets(self, event);
  g_string_prepend_c(self->text, '?');
  return (EverestObservation){EVEREST_OBSERVATION_REFUSAL, applied ? applied : self->text->str};
}

/* A peer that responds with an output has not applied the input. */
static EverestObservation send_input(EverestAdapter *self, const EverestMessage *input)
{
  if (strcspn(input->bytes->str, "\t\n") != input->bytes->len)
    return everest_adapter_abort(self, _("a TorX event cannot have a tab, a line break or NUL"));
  g_autofree char *message = g_strdup(input->bytes->str);
  g_autofree char *request = g_strconcat("C_INPUT event=", message, nullptr);
  gint64 deadline = everest_adapter_get_time(self) + self->startup_timeout_us;
  do {
    EverestObservation response = send_request(self, request);
    if (response.kind != EVEREST_OBSERVATION_OUTPUT)
      return response;
    if (everest_torx_has_keyword(response.text, "A_INPUT") ||
        everest_torx_has_keyword(response.text, "A_INPUT_OK"))
      return parse_applied_input(self, message, response.text);
    if (everest_torx_has_keyword(response.text, "A_INPUT_ERROR"))
      return EVEREST_OBSERVATION(REFUSAL);
    EverestObservation output = parse_output(self, request, response.text);
    if (output.kind == EVEREST_OBSERVATION_QUIESCENCE)
      return reject_response(self, request, response.text);
    if (output.kind != EVEREST_OBSERVATION_NONE)
      return output;
  } while (everest_adapter_get_time(self) < deadline);
  return everest_adapter_abort_unread_input(self);
}

static bool perform_handshake(EverestAdapter *self)
{
  EverestObservation response = send_request(self, "C_IOKIND");
  if (response.kind == EVEREST_OBSERVATION_OUTPUT) {
    if (everest_torx_has_keyword(response.text, "A_IOKIND"))
      return true;
    reject_response(self, "C_IOKIND", response.text);
  } else if (response.kind != EVEREST_OBSERVATION_ERROR) {
    everest_adapter_abort(
        self,
        response.kind == EVEREST_OBSERVATION_CRASH ? _("the program could not start: %s") : "%s",
        response.text);
  }
  return false;
}

static void send_quit(EverestAdapter *self)
{
  EverestTransport *transport = self->transport;
  gint64 deadline = everest_adapter_get_time(self) + QUIT_TIMEOUT_US;
  if (transport->write(transport, "C_QUIT", deadline, nullptr, nullptr).kind ==
      EVEREST_OBSERVATION_NONE)
    transport->read(transport, deadline, nullptr, nullptr);
}

const EverestProtocolClass everest_torx_protocol = {
    .send_input = send_input,
    .observe_output = observe_output,
    .collect_output = collect_output,
    .start = perform_handshake,
    .quit = send_quit,
    .reports_quiescence = true,
};
