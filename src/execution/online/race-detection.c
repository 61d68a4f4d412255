#include "execution/online/race-detection.h"

#include "base/i18n.h"

constexpr guint MAX_OUTPUTS_AFTER_RACE = 32;
/* Past this, a race is assumed, which a repeat then confirms or refutes. */
constexpr guint64 MAX_COMPARISONS = 50000000;

/* A state that the program may be in. The order that the tester observed has no race. */
typedef struct {
  guint32 node;
  gsize inputs_read;
  gsize race_index;
} Candidate;

EVEREST_DEFINE_VEC(Candidates, Candidate);

typedef struct {
  EverestTestSession *session;
  EverestKeys input_indices; /* of the inputs sent so far */
  Candidates current, next;
  gsize race_index; /* of a candidate after which anything is allowed */
  guint64 comparison_count;
} Search;

static void add_candidate(Search *self, Candidate candidate)
{
  self->comparison_count += self->next.len + 1;
  if (everest_oracle_is_terminal(candidate.node) || self->comparison_count > MAX_COMPARISONS)
    self->race_index = MIN(self->race_index, candidate.race_index);
  for (gsize i = 0; i < self->next.len; i++) {
    Candidate *known = &self->next.data[i];
    if (known->node == candidate.node && known->inputs_read == candidate.inputs_read) {
      known->race_index = MAX(known->race_index, candidate.race_index);
      return;
    }
  }
  everest_vec_push(&self->next, candidate);
}

static bool follow_edge(const Search *self, guint32 *node, EverestLabelId label, GError **error)
{
  return everest_oracle_follow_edge(&self->session->oracle, *node, label, node,
                                    self->session->budget, error);
}

/* The program reads some of the inputs in transit, and then gives `observation`. Before δ, and for
 * τ, which stands for no observation, it reads them all. */
static bool expand_candidate(Search *self, Candidate candidate, EverestLabelId observation,
                             GError **error)
{
  bool is_output =
      observation != EVEREST_TAU && observation != self->session->oracle.alphabet->delta;
  for (;; candidate.inputs_read++) {
    bool has_read_all = candidate.inputs_read == self->input_indices.len;
    gsize input_index =
        has_read_all ? EVEREST_NO_RACE : self->input_indices.data[candidate.inputs_read];
    if (has_read_all || is_output) {
      Candidate successor = candidate;
      successor.race_index = MIN(candidate.race_index, input_index);
      if (observation != EVEREST_TAU && !follow_edge(self, &successor.node, observation, error))
        return false;
      if (successor.node != EVEREST_NONE)
        add_candidate(self, successor);
    }
    if (has_read_all)
      return true;

    if (!follow_edge(self, &candidate.node, self->session->steps.data[input_index].label, error))
      return false;
    if (candidate.node == EVEREST_NONE || everest_oracle_is_terminal(candidate.node)) {
      self->race_index = MIN(self->race_index, candidate.race_index);
      return true;
    }
    self->comparison_count++;
  }
}

static bool expand_candidates(Search *self, EverestLabelId observation, GError **error)
{
  self->next.len = 0;
  for (gsize i = 0; i < self->current.len && self->race_index == EVEREST_NO_RACE; i++)
    if (!expand_candidate(self, self->current.data[i], observation, error))
      return false;
  Candidates previous = self->current;
  self->current = self->next;
  self->next = previous;
  return everest_budget_check(self->session->budget, error);
}

static bool search_orders(Search *self, GError **error)
{
  const EverestTestSession *session = self->session;
  everest_vec_push(&self->current, (Candidate){session->oracle.root, 0, EVEREST_NO_RACE});
  for (gsize i = 0; i < session->steps.len && self->race_index == EVEREST_NO_RACE; i++) {
    EverestStep step = session->steps.data[i];
    bool is_input = everest_alphabet_is_input(session->oracle.alphabet, step.label);
    if (is_input)
      everest_vec_push(&self->input_indices, i);
    if ((!is_input || step.awaits_quiescence) &&
        !expand_candidates(self, is_input ? EVEREST_TAU : step.label, error))
      return false;
  }
  return expand_candidates(self, session->violation, error);
}

static gsize get_race_index(const Search *self)
{
  return self->race_index == EVEREST_NO_RACE && self->current.len
             ? everest_vec_last(&self->current).race_index
             : self->race_index;
}

/* Any of the inputs from the raced one on may still get its response. */
static gint64 get_response_timeout(const EverestTestSession *session, gsize race_index)
{
  gint64 timeout_us = 0;
  for (gsize i = race_index; i < session->steps.len; i++)
    timeout_us = MAX(timeout_us,
                     everest_test_session_get_label_timeout(session, session->steps.data[i].label));
  return timeout_us;
}

static void prepend_diagnostics(EverestTestSession *session, const char *format,
                                const GPtrArray *outputs)
{
  g_autofree char *list = everest_strings_summarise(outputs, 8);
  g_autofree char *sentence = g_strdup_printf(format, list);
  g_autofree char *rest = session->diagnostics;
  session->diagnostics = g_strjoin(" ", sentence, rest, nullptr);
}

static bool read_race_to_end(Search *self, gsize *race_index, GError **error)
{
  EverestTestSession *session = self->session;
  gint64 timeout_us = get_response_timeout(session, *race_index);
  g_autoptr(GPtrArray) outputs = everest_strings_new();
  g_ptr_array_add(outputs, g_strdup(session->violation_text));
  EverestObservation observation = EVEREST_OBSERVATION(OUTPUT);
  if (session->violation == session->oracle.alphabet->delta)
    return true;
  while (observation.kind == EVEREST_OBSERVATION_OUTPUT && outputs->len <= MAX_OUTPUTS_AFTER_RACE) {
    EverestLabelId label = EVEREST_NONE;
    observation = everest_test_session_observe_after_violation(session, timeout_us, &label, error);
    if (observation.kind == EVEREST_OBSERVATION_CRASH) {
      *race_index = EVEREST_NO_RACE;
      prepend_diagnostics(session, _("It first answered %s."), outputs);
      return true;
    }
    if (observation.kind != EVEREST_OBSERVATION_OUTPUT &&
        observation.kind != EVEREST_OBSERVATION_QUIESCENCE)
      return observation.kind != EVEREST_OBSERVATION_ERROR;
    g_ptr_array_add(outputs, g_strdup(observation.text));
    if (!expand_candidates(self, label, error))
      return false;
  }
  *race_index = get_race_index(self);
  if (*race_index == EVEREST_NO_RACE)
    prepend_diagnostics(session, _("It answered %s, which no order of inputs and outputs allows."),
                        outputs);
  return true;
}

bool everest_find_race(EverestTestSession *session, gsize *race_index, GError **error)
{
  Search search = {.session = session, .race_index = EVEREST_NO_RACE};
  bool succeeded =
      !session->may_have_raced || !session->violation_text || search_orders(&search, error);
  *race_index = get_race_index(&search);
  if (succeeded && *race_index != EVEREST_NO_RACE)
    succeeded = read_race_to_end(&search, race_index, error);
  everest_vec_clear(&search.input_indices);
  everest_vec_clear(&search.current);
  everest_vec_clear(&search.next);
  return succeeded;
}
