/* The `lines` protocol: one message a line each way, and quiescence is a timeout. */
#include "sut/adapter/adapter.h"
#include "sut/mapping/rules.h"

/* Past the deadline, so many ignored lines are still read, in case an output follows them. */
constexpr guint MIN_IGNORED_LINES = 1000;
/* A program that is still running gets this many grace times, so that a busy machine hides nothing.
 */
constexpr gint64 RUNNING_GRACE_FACTOR = 25;
constexpr gint64 FIRST_ACTIVITY_POLL_US = 20;
constexpr gint64 LAST_ACTIVITY_POLL_US = 2000;

static EverestObservation read_output(EverestAdapter *self, gint64 deadline)
{
  for (guint ignored_count = 0;; ignored_count++) {
    EverestObservation output = everest_adapter_read_line(self, deadline);
    if (output.kind != EVEREST_OBSERVATION_OUTPUT)
      return output;
    output = everest_adapter_abstract_line(self, output.text);
    self->has_read_line |= output.kind == EVEREST_OBSERVATION_OUTPUT;
    if (output.kind != EVEREST_OBSERVATION_NONE)
      return output;
    if (ignored_count > MIN_IGNORED_LINES && everest_adapter_get_time(self) >= deadline)
      return EVEREST_OBSERVATION(QUIESCENCE);
  }
}

static EverestObservation send_input(EverestAdapter *self, const EverestMessage *message)
{
  EverestObservation output = read_output(self, 0);
  return output.kind == EVEREST_OBSERVATION_QUIESCENCE
             ? everest_adapter_write_message(self, message)
             : output;
}

/* For a wait that has ended. Text without a line end is an output too, and not quiescence. */
static EverestObservation conclude_wait(EverestAdapter *self)
{
  EverestTransport *transport = self->transport;
  EverestObservation output = transport->end_partial_line && transport->end_partial_line(transport)
                                  ? read_output(self, 0)
                                  : EVEREST_OBSERVATION(QUIESCENCE);
  EverestMapper *mapper = self->sut.mapper;
  if (output.kind == EVEREST_OBSERVATION_QUIESCENCE && mapper->end_partial_output)
    output = mapper->end_partial_output(mapper, self->error);
  return output.kind == EVEREST_OBSERVATION_QUIESCENCE || output.kind == EVEREST_OBSERVATION_NONE
             ? everest_adapter_get_peer_status(self, false)
             : output;
}

/* The timeout restarts whenever the program consumes input, so that neither a slow start nor a
 * backlog is mistaken for quiescence. */
static EverestObservation observe_output(EverestAdapter *self, gint64 timeout_us)
{
  gint64 start_time = everest_adapter_get_time(self);
  gint64 final_deadline = start_time + timeout_us;
  EverestInputProgress previous = {.unread = G_MAXUINT64};
  for (;;) {
    gint64 deadline = final_deadline;
    if (previous.unread)
      deadline = MIN(deadline, everest_adapter_get_time(self) + EVEREST_INPUT_POLL_US);
    EverestObservation output = read_output(self, deadline);
    if (output.kind != EVEREST_OBSERVATION_QUIESCENCE)
      return output;

    EverestInputProgress progress = self->transport->get_input_progress(self->transport);
    gint64 now = everest_adapter_get_time(self);
    bool is_starting = progress.unread && !progress.consumed;
    if (is_starting && now - start_time > MAX(self->startup_timeout_us, timeout_us))
      return everest_adapter_abort_unread_input(self);
    if (is_starting || progress.consumed != previous.consumed)
      final_deadline = now + timeout_us;
    else if (deadline == final_deadline)
      return conclude_wait(self);
    previous = progress;
  }
}

static bool has_grace_ended(EverestTransport *transport, gint64 elapsed_us, gint64 grace_us)
{
  EverestActivity activity = transport->get_peer_activity ? transport->get_peer_activity(transport)
                                                          : EVEREST_ACTIVITY_UNKNOWN;
  return activity == EVEREST_ACTIVITY_READING ||
         elapsed_us >= grace_us * (activity == EVEREST_ACTIVITY_RUNNING ? RUNNING_GRACE_FACTOR : 1);
}

static EverestObservation collect_output(EverestAdapter *self, gint64 grace_us)
{
  gint64 start_time = 0;
  guint64 consumed = G_MAXUINT64;
  for (gint64 poll_us = FIRST_ACTIVITY_POLL_US;;
       poll_us = MIN(2 * poll_us, LAST_ACTIVITY_POLL_US)) {
    EverestInputProgress progress = self->transport->get_input_progress(self->transport);
    gint64 now = everest_adapter_get_time(self);
    start_time = progress.consumed == consumed ? start_time : now;
    consumed = progress.consumed;
    bool has_ended = progress.unread ? now - start_time > self->startup_timeout_us
                                     : has_grace_ended(self->transport, now - start_time, grace_us);
    EverestObservation output = read_output(self, has_ended ? 0 : now + poll_us);
    if (output.kind != EVEREST_OBSERVATION_QUIESCENCE)
      return output;
    if (!has_ended)
      continue;
    output = conclude_wait(self);
    return progress.unread && output.kind == EVEREST_OBSERVATION_QUIESCENCE
               ? everest_adapter_abort_unread_input(self)
               : output;
  }
}

/* The first line in reply shows that the program has read it. The test is over, so errors are
 * dropped. */
static void send_teardown(EverestAdapter *self)
{
  EverestMapper *mapper = self->sut.mapper;
  EverestTransport *transport = self->transport;
  const EverestMessage *message = mapper->mapping && mapper->mapping->teardown
                                      ? mapper->concretize_text(mapper, nullptr, nullptr)
                                      : nullptr;
  if (!message)
    return;
  gint64 deadline =
      everest_adapter_get_time(self) + everest_live_options_quiescence(self->options, nullptr);
  if (transport->write_message(transport, message, deadline, nullptr, nullptr).kind ==
      EVEREST_OBSERVATION_NONE)
    transport->read(transport, deadline, nullptr, nullptr);
}

const EverestProtocolClass everest_lines_protocol = {
    .send_input = send_input,
    .observe_output = observe_output,
    .collect_output = collect_output,
    .quit = send_teardown,
};
