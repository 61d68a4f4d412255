#include "execution/online/shrinker.h"

#include "base/i18n.h"
#include "execution/gates/fault-replay.h"
#include "execution/online/path-search.h"
#include "execution/online/race-detection.h"
#include "execution/online/replay.h"

constexpr gsize MAX_SUFFIX_INPUTS = 8; /* kept after a shortest path through the model */
constexpr gsize MAX_INPUTS_FOR_CYCLE_REMOVAL = 64;
constexpr gint64 PATH_WORK_LIMIT = 2000000;
constexpr guint MAX_ATTEMPTS = 5000;
constexpr guint MAX_REPEATS = 5;

typedef struct {
  EverestTestSession *session;
  EverestLiveFault *fault;
  EverestSteps shortest;     /* its last step is the violation */
  EverestKeys input_indices; /* in `shortest`, and then the violation's index */
  EverestSteps candidate;
  EverestLabelId violation; /* its event */
  guint32 fault_id; /* with known faults it is kept, so that no new fault shrinks to a known one */
  bool is_crash, await_quiescence;
  gint64 deadline;
  guint attempt_count, recurrence_count;
  GError *error;
} Shrinker;

static void adopt_run(Shrinker *self)
{
  const EverestTestSession *session = self->session;
  everest_counterexample_clear(&self->fault->counterexample);
  self->fault->counterexample = everest_test_session_get_counterexample(session, false);
  everest_replay_get_script(session, &self->shortest);
  self->input_indices.len = 0;
  for (gsize i = 0; i < self->shortest.len; i++)
    if (i + 1 == self->shortest.len ||
        everest_alphabet_is_input(session->oracle.alphabet, self->shortest.data[i].label))
      everest_vec_push(&self->input_indices, i);
}

static gsize count_inputs(const Shrinker *self)
{
  return self->input_indices.len - 1;
}

/* The oracle's configuration before the input with this ordinal, or before the violation. */
static guint32 get_source(const Shrinker *self, gsize input)
{
  return everest_oracle_get_configuration(
      &self->session->oracle, self->shortest.data[self->input_indices.data[input]].source);
}

static bool can_continue(const Shrinker *self)
{
  EverestSut *sut = self->session->sut;
  return !self->error && self->attempt_count < MAX_ATTEMPTS && sut->get_time(sut) < self->deadline;
}

/* Adopts the candidate if it ends in the same violation, without a race, within `max_steps`. */
static bool run_candidate(Shrinker *self, const char *title, gsize max_steps)
{
  EverestTestSession *session = self->session;
  gsize race_index = EVEREST_NO_RACE;
  self->attempt_count++;
  if (!everest_replay_script(session, &self->candidate, title, self->await_quiescence,
                             &self->error) ||
      !session->has_failed || !everest_find_race(session, &race_index, &self->error) ||
      race_index != EVEREST_NO_RACE ||
      everest_oracle_get_event(&session->oracle, session->violation) != self->violation ||
      !session->violation_text != self->is_crash ||
      everest_test_session_identify_fault(session) != self->fault_id)
    return false;
  self->recurrence_count++;
  if (session->steps.len > max_steps)
    return false;
  adopt_run(self);
  return true;
}

static void append_steps(Shrinker *self, gsize start, gsize end)
{
  for (gsize i = start; i < end; i++)
    everest_vec_push(&self->candidate, self->shortest.data[i]);
}

static bool try_with_suffix(Shrinker *self, gsize first_input)
{
  append_steps(self, self->input_indices.data[first_input], self->shortest.len);
  return self->candidate.len < self->shortest.len && can_continue(self) &&
         run_candidate(self, nullptr, self->shortest.len - 2);
}

static bool try_removing_inputs(Shrinker *self, gsize first_input, gsize end_input)
{
  self->candidate.len = 0;
  append_steps(self, 0, self->input_indices.data[first_input]);
  return try_with_suffix(self, end_input);
}

static EverestEdgeRole classify_edge(guint32, EverestEdge edge, gpointer goal)
{
  return edge.target == *(guint32 *)goal ? EVEREST_EDGE_GOAL : EVEREST_EDGE_INCLUDED;
}

/* Most faults depend only on the model's state and the last few inputs. */
static void replace_prefix(Shrinker *self)
{
  const EverestOracle *oracle = &self->session->oracle;
  for (gsize kept = 1; kept <= MIN(MAX_SUFFIX_INPUTS, count_inputs(self)) && can_continue(self);
       kept *= 2) {
    gsize input = count_inputs(self) - kept;
    guint32 goal = get_source(self, input);
    EverestPathSearch search = {oracle, classify_edge, &goal, nullptr, PATH_WORK_LIMIT};
    self->candidate.len = 0;
    if (!oracle->symbolic && goal != oracle->root &&
        !everest_path_search_run(&search, oracle->root, &self->candidate, self->session->budget,
                                 &self->error))
      return;
    if (search.work_limit >= 0 && try_with_suffix(self, input))
      return;
  }
}

/* Delta debugging, which prefers a segment that is a cycle of the oracle. */
static void remove_segments(Shrinker *self)
{
  for (gsize size = (count_inputs(self) + 1) / 2; size; size /= 2)
    for (gsize first = 0; first + size <= count_inputs(self) && can_continue(self);) {
      gsize end = first + size;
      while (end > first + size / 2 && get_source(self, end) != get_source(self, first))
        end--;
      if (!try_removing_inputs(self, first, end > first + size / 2 ? end : first + size))
        first += size;
    }
}

static void remove_cycles(Shrinker *self)
{
  if (count_inputs(self) > MAX_INPUTS_FOR_CYCLE_REMOVAL)
    return;
  for (gsize first = 0; first < count_inputs(self); first++)
    for (gsize end = count_inputs(self); end > first + 1; end--)
      if (end <= count_inputs(self) && get_source(self, end) == get_source(self, first))
        try_removing_inputs(self, first, end);
}

/* Bisects each integer argument of the input with this ordinal towards 0. */
static void simplify_arguments(Shrinker *self, gsize input)
{
  EverestSymbolicModel *model = self->session->oracle.symbolic;
  gsize index = self->input_indices.data[input];
  EverestStep step = self->shortest.data[index];
  EverestCandidate event;
  g_auto(EverestArguments) arguments = {};
  if (!everest_symbolic_parse_input(model, step.source, step.label, &event, &arguments))
    return;
  gsize length = self->shortest.len;
  for (gsize i = 0; i < arguments.len; i++) {
    const EverestDomain *domain = &event.move.action->arguments.data[i].domain;
    gint64 failing = arguments.data[i], passing = CLAMP(0, domain->range.low, domain->range.high);
    /* The neighbour comes second: if it passes, the value is at a boundary. */
    for (guint attempt = 0; domain->type == EVEREST_TYPE_INT && failing != passing &&
                            self->shortest.len == length && can_continue(self);
         attempt++) {
      gint64 value = attempt ? passing + (failing - passing) / 2 : passing;
      if (attempt == 1)
        value = failing + (failing < passing ? 1 : -1);
      if (attempt && value == passing)
        break;
      arguments.data[i] = value;
      self->candidate.len = 0;
      append_steps(self, 0, length);
      self->candidate.data[index].label =
          everest_symbolic_add_move_label(model, event.state, &event.move, arguments.data, nullptr);
      *(run_candidate(self, nullptr, length - 1) ? &failing : &passing) = value;
    }
    arguments.data[i] = failing;
  }
}

/* An unexpected output may be read only after the next input, so quiescence is awaited before the
 * last input to locate it. Only this run is logged; its repeats show an intermittent fault. */
static void confirm_shortest(Shrinker *self)
{
  self->candidate.len = 0;
  append_steps(self, 0, self->shortest.len);
  if (count_inputs(self) && !self->is_crash && !self->session->timers.model) {
    EverestStep *last = &self->candidate.data[self->input_indices.data[count_inputs(self) - 1]];
    last->awaits_quiescence |=
        !(everest_oracle_get_enabled_kinds(&self->session->oracle, last->source) &
          EVEREST_ENABLES_OUTPUT);
  }
  self->await_quiescence = true;
  guint previous_count = self->recurrence_count;
  if (run_candidate(self, _("the shortened trace"), self->shortest.len - 1))
    everest_test_session_log_violation(self->session);
  guint repeat_count = 1;
  for (; repeat_count < MAX_REPEATS && can_continue(self); repeat_count++)
    run_candidate(self, nullptr, 0);
  self->fault->repeat_count = self->error ? 0 : repeat_count;
  self->fault->recurrence_count = self->recurrence_count - previous_count;
}

bool everest_shrink_fault(EverestTestSession *session, EverestLiveFault *fault, double seconds,
                          GError **error)
{
  Shrinker self = {
      .session = session,
      .fault = fault,
      .violation = everest_oracle_get_event(&session->oracle, session->violation),
      .fault_id = everest_test_session_identify_fault(session),
      .is_crash = !session->violation_text,
      .await_quiescence = everest_replay_needs_quiescence(session),
      .deadline = session->sut->get_time(session->sut) +
                  (gint64)(MIN(seconds, G_MAXINT32) * G_USEC_PER_SEC),
  };
  guint late_ms = session->late_ms;
  adopt_run(&self);
  replace_prefix(&self);
  for (gsize length = G_MAXSIZE; self.shortest.len < length && can_continue(&self);) {
    length = self.shortest.len;
    remove_segments(&self);
    remove_cycles(&self);
  }
  for (gsize i = 0; session->oracle.symbolic && i < count_inputs(&self) && can_continue(&self); i++)
    simplify_arguments(&self, i);
  if (!self.error)
    confirm_shortest(&self);
  fault->late_ms = MAX(fault->late_ms, late_ms);
  fault->unrepeatable = !self.error && !self.recurrence_count;
  everest_vec_clear(&self.shortest);
  everest_vec_clear(&self.input_indices);
  everest_vec_clear(&self.candidate);
  if (self.error)
    g_propagate_error(error, self.error);
  return !self.error;
}
