#include "sut/adapter/adapter.h"

#include "base/error.h"
#include "base/i18n.h"
#include "sut/mapping/rules.h"

constexpr guint MAX_DISCARDED_OUTPUTS = 1000;

EverestObservation everest_adapter_abort(EverestAdapter *self, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(self->error,
                    g_error_new_valist(EVEREST_ERROR, EVEREST_ERROR_EXTERNAL, format, arguments));
  va_end(arguments);
  self->is_open = false;
  return EVEREST_OBSERVATION(ERROR);
}

EverestObservation everest_adapter_abort_unread_input(EverestAdapter *self)
{
  return everest_adapter_abort(
      self, _("the program has not read its input for %g s (--startup allows more)"),
      (double)self->startup_timeout_us / G_USEC_PER_SEC);
}

static bool has_peer_started(const EverestAdapter *self)
{
  return self->has_read_line || self->transport->get_input_progress(self->transport).consumed;
}

EverestObservation everest_adapter_get_peer_status(EverestAdapter *self, bool has_ended)
{
  EverestTransport *transport = self->transport;
  EverestObservation status = transport->get_peer_status(transport, has_ended);
  if (status.kind == EVEREST_OBSERVATION_QUIESCENCE)
    return status;
  self->is_open = false;
  bool has_started = has_peer_started(self);
  if (!has_started && status.kind == EVEREST_OBSERVATION_CRASH)
    return everest_adapter_abort(self, _("the program could not start: %s"), status.text);
  if (!has_started && status.kind == EVEREST_OBSERVATION_EXIT)
    return everest_adapter_abort(self, _("the program ended before it read or wrote anything"));
  self->has_exited = status.kind == EVEREST_OBSERVATION_EXIT;
  gint64 unread_bytes =
      self->has_exited ? (gint64)transport->get_input_progress(transport).unread : 0;
  for (; unread_bytes > 0 && self->line_sizes.len; self->sut.unread_input_count++)
    unread_bytes -= everest_vec_pop(&self->line_sizes);
  return status;
}

/* Whether the end of a stream is the mapping's `closed`. */
static bool is_close_an_output(const EverestAdapter *self)
{
  const EverestMapping *mapping = self->sut.mapper->mapping;
  return mapping && mapping->closed && !self->is_resetting && has_peer_started(self) &&
         self->transport->get_peer_status(self->transport, true).kind != EVEREST_OBSERVATION_CRASH;
}

EverestObservation everest_adapter_read_line(EverestAdapter *self, gint64 deadline)
{
  if (self->has_exited)
    return EVEREST_OBSERVATION(EXIT);
  EverestObservation line =
      self->transport->read(self->transport, deadline, self->budget, self->error);
  if (line.kind == EVEREST_OBSERVATION_END_OF_STREAM) {
    if (!is_close_an_output(self))
      return everest_adapter_get_peer_status(self, true);
    self->has_closed = true;
    line = EVEREST_OBSERVATION(OUTPUT);
  }
  if (line.kind == EVEREST_OBSERVATION_OUTPUT && self->wire_listener)
    everest_adapter_report_line(self);
  self->has_read_line |= line.kind == EVEREST_OBSERVATION_OUTPUT && line.text && *line.text;
  return line;
}

EverestObservation everest_adapter_abstract_line(EverestAdapter *self, const char *line)
{
  EverestMapper *mapper = self->sut.mapper;
  guint connection =
      mapper->mapping ? self->transport->get_raw_line(self->transport).connection : 0;
  return mapper->abstract_output(mapper, connection, line, self->error);
}

const char *everest_adapter_mask_secrets(EverestAdapter *self, const char *text)
{
  g_string_assign(self->text, text);
  if (self->sut.mapper->mapping)
    everest_mapping_mask_secrets(self->sut.mapper->mapping, self->text);
  return self->text->str;
}

EverestObservation everest_adapter_write_message(EverestAdapter *self,
                                                 const EverestMessage *message)
{
  EverestTransport *transport = self->transport;
  const EverestMapping *mapping = self->sut.mapper->mapping;
  gint64 deadline = everest_adapter_get_time(self) + self->startup_timeout_us;
  everest_vec_push(&self->line_sizes,
                   (guint32)(message->bytes->len + (mapping ? strlen(mapping->line_end) : 1)));
  if (self->wire_listener)
    everest_adapter_report_message(self, message);
  EverestObservation result =
      transport->write_message
          ? transport->write_message(transport, message, deadline, self->budget, self->error)
          : transport->write(transport, message->bytes->str, deadline, self->budget, self->error);
  if (result.kind == EVEREST_OBSERVATION_QUIESCENCE)
    return everest_adapter_abort_unread_input(self);
  return result.kind == EVEREST_OBSERVATION_ERROR ? result : EVEREST_OBSERVATION(NONE);
}

EverestObservation everest_adapter_write_line(EverestAdapter *self, const char *line)
{
  g_autoptr(GString) bytes = g_string_new(line);
  return everest_adapter_write_message(self, &(EverestMessage){.bytes = bytes});
}

static void quit_peer(EverestAdapter *self)
{
  if (self->is_open && self->protocol->quit)
    self->protocol->quit(self);
  self->is_open = false;
}

static bool open_peer(EverestAdapter *self)
{
  quit_peer(self);
  self->has_read_line = self->has_exited = self->has_closed = false;
  if (self->sut.mapper->begin_connection)
    self->sut.mapper->begin_connection(self->sut.mapper);
  self->is_open = self->transport->open(self->transport, self->budget, self->error);
  return self->is_open && (!self->protocol->start || self->protocol->start(self));
}

/* Returns false for an error, and for a crash, which belongs to no test that could fail. */
static bool check_reset_result(EverestAdapter *self, EverestObservation result)
{
  if (result.kind == EVEREST_OBSERVATION_CRASH)
    result = everest_adapter_abort(self, _("the program crashed while it was being reset: %s"),
                                   result.text);
  return result.kind != EVEREST_OBSERVATION_ERROR;
}

static bool is_transport_idle(const EverestAdapter *self)
{
  return self->transport->is_idle && self->transport->is_idle(self->transport);
}

/* Abandons a program that does not become quiescent. */
static bool discard_outputs(EverestAdapter *self, bool has_pending_output, gint64 timeout_us)
{
  gint64 deadline = everest_adapter_get_time(self) + self->startup_timeout_us;
  for (guint i = 0; i < MAX_DISCARDED_OUTPUTS && everest_adapter_get_time(self) <= deadline; i++) {
    EverestObservation output = has_pending_output && !is_transport_idle(self)
                                    ? self->protocol->observe_output(self, timeout_us)
                                    : everest_adapter_read_line(self, 0);
    if (output.kind != EVEREST_OBSERVATION_OUTPUT)
      return check_reset_result(self, output);
    if (!has_pending_output)
      output = everest_adapter_abstract_line(self, output.text);
    if (output.kind == EVEREST_OBSERVATION_ERROR)
      return false;
    has_pending_output = output.kind == EVEREST_OBSERVATION_OUTPUT;
  }
  if (has_pending_output)
    quit_peer(self);
  return true;
}

/* Gives NONE unless `line` is the reply, as it stands or by its label. */
static EverestObservation match_reset_reply(EverestAdapter *self, const char *line)
{
  const char *reply = self->options->reset_reply;
  if (g_str_equal(line, reply))
    return EVEREST_OBSERVATION(OUTPUT);
  EverestObservation output = self->sut.mapper->mapping ? everest_adapter_abstract_line(self, line)
                                                        : EVEREST_OBSERVATION(NONE);
  return output.kind == EVEREST_OBSERVATION_OUTPUT && !g_str_equal(output.text + 1, reply)
             ? EVEREST_OBSERVATION(NONE)
             : output;
}

/* Deleting what does not exist is a reset too. */
static bool await_reset_status(EverestAdapter *self, bool is_deletion)
{
  EverestObservation line = everest_adapter_read_line(self, 0);
  if (line.kind == EVEREST_OBSERVATION_OUTPUT && *line.text != '2' &&
      !(g_str_has_prefix(line.text, "404") && is_deletion))
    line = everest_adapter_abort(self, _("the server answered the reset with the status %.3s"),
                                 line.text);
  else if (line.kind == EVEREST_OBSERVATION_QUIESCENCE)
    line = everest_adapter_abort(self, _("the server did not answer the reset within %g s"),
                                 (double)self->startup_timeout_us / G_USEC_PER_SEC);
  return check_reset_result(self, line);
}

static bool await_reset_reply(EverestAdapter *self)
{
  const char *reply = self->options->reset_reply;
  gint64 deadline = everest_adapter_get_time(self) + self->startup_timeout_us;
  EverestObservation line;
  do {
    line = everest_adapter_read_line(self, deadline);
    EverestObservationKind match = line.kind == EVEREST_OBSERVATION_OUTPUT
                                       ? match_reset_reply(self, line.text).kind
                                       : EVEREST_OBSERVATION_NONE;
    if (match != EVEREST_OBSERVATION_NONE)
      return match == EVEREST_OBSERVATION_OUTPUT;
  } while (line.kind == EVEREST_OBSERVATION_OUTPUT && everest_adapter_get_time(self) <= deadline);
  if (line.kind != EVEREST_OBSERVATION_ERROR && self->is_open)
    line =
        everest_adapter_abort(self, _("the program did not answer the reset with “%s” within %g s"),
                              reply, (double)self->startup_timeout_us / G_USEC_PER_SEC);
  return check_reset_result(self, line);
}

/* The reset is an input of the mapping, or else a line as it stands. */
static const EverestMessage *concretize_reset(EverestAdapter *self)
{
  EverestMapper *mapper = self->sut.mapper;
  g_autofree char *input = g_strconcat("?", self->options->reset, nullptr);
  const EverestMessage *message =
      mapper->mapping ? mapper->concretize_input(mapper, input, nullptr) : nullptr;
  return message ? message : mapper->concretize_text(mapper, self->options->reset, self->error);
}

/* Afterwards the adapter is not open if the program has ended, or never became quiescent. */
static bool send_reset(EverestAdapter *self, bool has_pending_output, gint64 timeout_us)
{
  const EverestLiveOptions *options = self->options;
  if (!options->reset_reply && !discard_outputs(self, has_pending_output, timeout_us))
    return false;
  if (!self->is_open)
    return true;
  const EverestMessage *message = concretize_reset(self);
  if (!message || everest_adapter_write_message(self, message).kind == EVEREST_OBSERVATION_ERROR)
    return false;
  if (options->reset_reply)
    return await_reset_reply(self);
  return !options->http ||
         await_reset_status(self, g_str_has_prefix(message->bytes->str, "DELETE "));
}

static bool reset_or_restart(EverestAdapter *self, bool has_pending_output, gint64 timeout_us)
{
  const EverestLiveOptions *options = self->options;
  if (self->has_closed)
    quit_peer(self);
  if (options->reset && self->is_open && !send_reset(self, has_pending_output, timeout_us))
    return false;
  if (options->reset && self->is_open)
    return true;
  self->sut.is_starting = true;
  if (!open_peer(self))
    return false;
  if (!options->reset || (options->command && !options->http))
    return true;
  /* A program that the user started may be in any state. */
  return send_reset(self, true, everest_live_options_quiescence(options, nullptr)) &&
         (self->is_open ||
          everest_error_set(self->error, EVEREST_ERROR_EXTERNAL,
                            _("the program hung up or kept talking before it could be reset")));
}

static EverestAdapter *begin_operation(EverestSut *sut, EverestBudget *budget, GError **error)
{
  auto self = (EverestAdapter *)sut;
  self->budget = budget;
  self->error = error;
  sut->is_starting = false;
  return self;
}

/* May return null. */
static char *get_stderr_tail(EverestAdapter *self)
{
  g_autofree char *tail = self->transport->get_stderr_tail(self->transport);
  if (!tail || !self->sut.mapper->mapping)
    return g_steal_pointer(&tail);
  g_autoptr(GString) masked = g_string_new(tail);
  everest_mapping_mask_excerpt(self->sut.mapper->mapping, masked);
  return g_utf8_make_valid(masked->str, -1);
}

static const char *append_stderr_tail(EverestAdapter *self, const char *message)
{
  g_autofree char *tail = get_stderr_tail(self);
  g_string_printf(self->text, tail ? _("%s; its last standard error: “%s”") : "%s", message, tail);
  return self->text->str;
}

static EverestObservation end_operation(EverestAdapter *self, EverestObservation result)
{
  self->has_given_output |= result.kind == EVEREST_OBSERVATION_OUTPUT;
  if (result.kind == EVEREST_OBSERVATION_OUTPUT && self->unanswered_count) {
    self->unanswered_count--;
    self->has_answered = true;
  }
  self->sut.is_idle = is_transport_idle(self) ||
                      (self->options->synchronous && self->has_answered && !self->unanswered_count);
  if (result.kind == EVEREST_OBSERVATION_END_OF_STREAM)
    result.text = append_stderr_tail(self, result.text);
  if (result.kind == EVEREST_OBSERVATION_ERROR && self->error &&
      g_error_matches(*self->error, EVEREST_ERROR, EVEREST_ERROR_EXTERNAL)) {
    g_autoptr(GError) cause = g_steal_pointer(self->error);
    g_set_error_literal(self->error, cause->domain, cause->code,
                        append_stderr_tail(self, cause->message));
  }
  return result;
}

static bool reset(EverestSut *sut, bool has_pending_output, gint64 timeout_us,
                  EverestBudget *budget, GError **error)
{
  EverestAdapter *self = begin_operation(sut, budget, error);
  self->is_resetting = true;
  bool succeeded = reset_or_restart(self, has_pending_output, timeout_us);
  self->is_resetting = self->has_answered = false;
  self->line_sizes.len = sut->unread_input_count = self->unanswered_count = 0;
  end_operation(self, succeeded ? EVEREST_OBSERVATION(NONE) : EVEREST_OBSERVATION(ERROR));
  if (self->transport->begin_test)
    self->transport->begin_test(self->transport);
  return succeeded;
}

/* `message` is null after an error. */
static EverestObservation send_message(EverestAdapter *self, const EverestMessage *message)
{
  EverestObservation result =
      message ? self->protocol->send_input(self, message) : EVEREST_OBSERVATION(ERROR);
  self->unanswered_count += result.kind == EVEREST_OBSERVATION_NONE;
  return end_operation(self, result);
}

static EverestObservation send_input(EverestSut *sut, const char *input, EverestBudget *budget,
                                     GError **error)
{
  return send_message(begin_operation(sut, budget, error),
                      sut->mapper->concretize_input(sut->mapper, input, error));
}

EverestObservation everest_sut_send_text(EverestSut *self, const char *text, EverestBudget *budget,
                                         GError **error)
{
  return send_message(begin_operation(self, budget, error),
                      self->mapper->concretize_text(self->mapper, text, error));
}

void everest_sut_set_wire_listener(EverestSut *self, EverestWireListener listener, void *data)
{
  ((EverestAdapter *)self)->wire_listener = listener;
  ((EverestAdapter *)self)->wire_listener_data = data;
}

static EverestObservation observe_output(EverestSut *sut, gint64 timeout_us, EverestBudget *budget,
                                         GError **error)
{
  EverestAdapter *self = begin_operation(sut, budget, error);
  self->last_timeout_us = timeout_us;
  return end_operation(self, self->protocol->observe_output(self, timeout_us));
}

static EverestObservation collect_output(EverestSut *sut, gint64 grace_us, EverestBudget *budget,
                                         GError **error)
{
  EverestAdapter *self = begin_operation(sut, budget, error);
  return end_operation(self, self->protocol->collect_output(self, grace_us));
}

static char *get_diagnostics(EverestSut *sut, EverestObservation observation)
{
  auto self = (EverestAdapter *)sut;
  g_autoptr(GPtrArray) messages = everest_strings_new();
  if (observation.kind == EVEREST_OBSERVATION_CRASH)
    everest_strings_add(messages, _("The program crashed: %s."), observation.text);
  else if (self->has_exited)
    everest_strings_add(messages, _("The program had ended, with exit status 0."));
  else if (self->options->http && !is_transport_idle(self))
    everest_strings_add(
        messages, _("No complete response came within %s ms."),
        everest_count((guint64)MAX(self->startup_timeout_us, self->last_timeout_us) /
                      G_TIME_SPAN_MILLISECOND)
            .text);
  else if (!self->protocol->reports_quiescence && observation.kind != EVEREST_OBSERVATION_NONE)
    everest_strings_add(
        messages,
        self->has_given_output
            ? _("No output came within %s ms.")
            : _("No output came within %s ms, nor any before: check that the program flushes each line, or allow a longer quiescence time."),
        everest_count((guint64)self->last_timeout_us / G_TIME_SPAN_MILLISECOND).text);
  g_autofree char *tail = get_stderr_tail(self);
  if (tail)
    everest_strings_add(messages, _("Its last standard error: “%s”"), tail);
  return messages->len ? everest_strings_join(messages, " ") : nullptr;
}

static gint64 get_time(EverestSut *sut)
{
  return everest_adapter_get_time((EverestAdapter *)sut);
}

static void free_adapter(EverestSut *sut)
{
  auto self = (EverestAdapter *)sut;
  quit_peer(self);
  self->transport->close(self->transport);
  self->sut.mapper->free(self->sut.mapper);
  everest_vec_clear(&self->line_sizes);
  g_string_free(self->text, true);
  g_free(self);
}

EverestSut *everest_sut_new(const EverestLiveOptions *options, EverestTransport *transport,
                            EverestMapper *mapper)
{
  static const EverestProtocolClass *const PROTOCOLS[] = {
      [EVEREST_PROTOCOL_LINES] = &everest_lines_protocol,
      [EVEREST_PROTOCOL_TORX] = &everest_torx_protocol,
  };
  EverestAdapter *self = g_new(EverestAdapter, 1);
  *self = (EverestAdapter){
      .sut = {reset, send_input, observe_output, collect_output, get_diagnostics, get_time,
              free_adapter, .mapper = mapper},
      .protocol = PROTOCOLS[options->protocol],
      .options = options,
      .transport = transport,
      .startup_timeout_us = everest_live_options_startup(options),
      .text = g_string_new(nullptr),
  };
  return &self->sut;
}
