#include "execution/live-fake.h"

#include "sut/model-player.h"

typedef struct {
  gint64 arrival;
  char *text;
} Line;

typedef struct {
  EverestTransport transport;
  FakeProgram *fake;
  EverestLiveOptions options;
  EverestSource *source;
  const EverestAlphabet *alphabet;
  EverestLabelId timer; /* that expires at `due_at`, if `due` is δ */
  EverestModelPlayer *player;
  GRand *random;
  GQueue inputs, outputs; /* Line */
  char *last_line;
  EverestLabelId due; /* the output that it is working on, or δ */
  gint64 due_at;
  gboolean crashed;
  bool has_exited, is_hung;
} Fake;

static void free_line(gpointer line)
{
  g_free(((Line *)line)->text);
  g_free(line);
}

static void post(const Fake *self, GQueue *wire, gint64 time, const char *text)
{
  Line line = {time + self->fake->latency, g_strdup(text)};
  g_queue_push_tail(wire, g_memdup2(&line, sizeof line));
}

static gint64 next_arrival(GQueue *wire)
{
  return wire->length ? ((Line *)g_queue_peek_head(wire))->arrival : G_MAXINT64;
}

static void plan_output(Fake *self, gint64 time)
{
  const EverestAlphabet *alphabet = self->alphabet;
  self->due = everest_model_player_select_observation(self->player);
  gboolean slow =
      g_strcmp0(everest_alphabet_text(alphabet, self->due), self->fake->slow_label) == 0;
  self->due_at = time + (slow ? self->fake->slow_time
                              : g_rand_int_range(self->random, 0, (gint32)self->fake->jitter + 1));
  if (self->due == alphabet->delta) {
    everest_model_player_apply_label(self->player, self->due, NULL, NULL);
    self->due_at = everest_model_player_get_expiry(self->player, &self->timer);
  }
}

static void start_afresh(Fake *self, gint64 time)
{
  everest_model_player_set_time(self->player, time);
  everest_model_player_reset(self->player);
  plan_output(self, time);
}

static void take_input(Fake *self, const Line *line)
{
  g_autofree char *text = g_strconcat("?", line->text, NULL);
  everest_model_player_set_time(self->player, line->arrival);
  EverestLabelId input = self->fake->chart ? everest_symbolic_add_label(self->fake->chart, text)
                                           : everest_alphabet_find(self->alphabet, text);
  if (g_strcmp0(line->text, self->options.reset) == 0) {
    self->fake->resets++;
    if (self->options.reset_reply)
      post(self, &self->outputs, line->arrival, self->options.reset_reply);
    start_afresh(self, line->arrival);
  } else if (input != EVEREST_NONE && everest_model_player_accepts_input(self->player, input)) {
    everest_model_player_apply_label(self->player, input, NULL, NULL);
    plan_output(self, line->arrival);
  } else if (self->fake->touchy) {
    post(self, &self->outputs, line->arrival, "nonsense");
  }
}

static void give_output(Fake *self)
{
  everest_model_player_set_time(self->player, self->due_at);
  if (self->due == self->alphabet->delta) {
    everest_model_player_apply_label(self->player, self->timer, nullptr, nullptr);
    plan_output(self, self->due_at);
    return;
  }
  const char *name = self->alphabet->labels[self->due].name;
  FakeProgram *fake = self->fake;
  FakeFault fault = fake->output_count++ == fake->fault_index ? fake->fault : FAULT_NONE;
  if (g_str_equal(name, "crash"))
    fault = FAULT_CRASH;
  self->crashed = fault == FAULT_CRASH || fault == FAULT_CRASH_AFTER_OUTPUT;
  self->has_exited = fault == FAULT_EXIT;
  self->is_hung = fault == FAULT_HANG;
  if (fault != FAULT_CRASH && fault != FAULT_DROPPED_OUTPUT && !self->has_exited && !self->is_hung)
    post(self, &self->outputs, self->due_at, name);
  if (fault == FAULT_UNKNOWN_EXTRA_OUTPUT || fault == FAULT_REPEATED_OUTPUT)
    post(self, &self->outputs, self->due_at + 1, fault == FAULT_REPEATED_OUTPUT ? name : "extra");
  everest_model_player_apply_label(self->player, self->due, NULL, NULL);
  plan_output(self, self->due_at + 1);
}

static EverestObservation read_line(EverestTransport *transport, gint64 deadline, EverestBudget *,
                                    GError **)
{
  Fake *self = (Fake *)transport;
  gint64 *now = &self->fake->now;
  deadline = MAX(deadline, *now);
  while (!self->crashed && !self->has_exited && !self->is_hung &&
         MIN(self->due_at, next_arrival(&self->inputs)) <=
             MIN(deadline, next_arrival(&self->outputs))) {
    if (self->due_at < next_arrival(&self->inputs)) {
      give_output(self);
      continue;
    }
    Line *input = g_queue_pop_head(&self->inputs);
    take_input(self, input);
    free_line(input);
  }
  if ((self->crashed || self->has_exited) && !self->outputs.length)
    return EVEREST_OBSERVATION(END_OF_STREAM);
  if (next_arrival(&self->outputs) > deadline) {
    *now = deadline;
    return EVEREST_OBSERVATION(QUIESCENCE);
  }
  g_autofree Line *line = g_queue_pop_head(&self->outputs);
  *now = MAX(*now, line->arrival);
  g_free(self->last_line);
  self->last_line = line->text;
  return (EverestObservation){EVEREST_OBSERVATION_OUTPUT, line->text};
}

static EverestObservation write_line(EverestTransport *transport, const char *text, gint64,
                                     EverestBudget *, GError **)
{
  Fake *self = (Fake *)transport;
  post(self, &self->inputs, ++self->fake->now, text);
  return EVEREST_OBSERVATION(NONE);
}

static bool open_fake(EverestTransport *transport, EverestBudget *, GError **)
{
  Fake *self = (Fake *)transport;
  g_queue_clear_full(&self->inputs, free_line);
  g_queue_clear_full(&self->outputs, free_line);
  self->fake->starts++;
  self->crashed = self->has_exited = self->is_hung = false;
  start_afresh(self, self->fake->now);
  return TRUE;
}

static gint64 fake_time(EverestTransport *transport)
{
  return ((Fake *)transport)->fake->now;
}

static EverestInputProgress get_input_progress(EverestTransport *)
{
  return (EverestInputProgress){.consumed = 1};
}

static EverestObservation get_peer_status(EverestTransport *transport, bool)
{
  if (((Fake *)transport)->has_exited)
    return EVEREST_OBSERVATION(EXIT);
  return ((Fake *)transport)->crashed
             ? (EverestObservation){EVEREST_OBSERVATION_CRASH, "as planned"}
             : EVEREST_OBSERVATION(QUIESCENCE);
}

static char *get_stderr_tail(EverestTransport *)
{
  return NULL;
}

static void free_fake(EverestTransport *transport)
{
  Fake *self = (Fake *)transport;
  g_queue_clear_full(&self->inputs, free_line);
  g_queue_clear_full(&self->outputs, free_line);
  everest_model_player_free(self->player);
  g_clear_pointer(&self->source, everest_source_free);
  g_rand_free(self->random);
  g_free(self->last_line);
  g_free(self);
}

EverestTestSession *fake_program(FakeProgram *fake, const EverestLiveOptions *options)
{
  Fake *self = g_new0(Fake, 1);
  self->transport =
      (EverestTransport){open_fake,          read_line,       write_line, get_peer_status,
                         get_input_progress, get_stderr_tail, fake_time,  .close = free_fake};
  self->fake = fake;
  self->options = *options;
  self->options.command = (char *)"fake";
  self->source = fake->chart ? nullptr : everest_source_new_for_lts(fake->model);
  self->alphabet = fake->chart ? fake->chart->alphabet : self->source->alphabet;
  self->player = fake->chart
                     ? everest_model_player_new_for_chart(fake->chart, fake->seed, false)
                     : everest_model_player_new(self->source, fake->seed, false, NULL, NULL);
  self->random = g_rand_new_with_seed(fake->seed);
  g_autoptr(EverestLog) log = everest_log_new(options, NULL);
  EverestSut *sut =
      everest_sut_new(&self->options, &self->transport, everest_label_mapper_new(options));
  return everest_test_session_new(sut, &self->options, log, 0);
}

EverestWalk *fake_walk(const EverestLts *specification, FakeProgram *fake,
                       const EverestLiveOptions *options, EverestWalkOptions walk,
                       EverestCoverage *coverage)
{
  g_autoptr(EverestSource) source = everest_source_new_for_lts(specification);
  g_autoptr(EverestTestSession) session = fake_program(fake, options);
  EverestCoverage covered = {0};
  EverestWalk *result = everest_run_online_tester(source, &session, 1, walk, NULL, &covered, NULL);
  if (coverage)
    *coverage = covered;
  else
    everest_coverage_clear(&covered);
  return result;
}
