#include "verification/witness.h"

#include "base/error.h"
#include "base/i18n.h"

typedef struct {
  EverestWitnessModels models;
  EverestWalker *specification, *implementation;
  EverestBudget *budget;
  GError **error;
  /* Faults with the same trace are adjacent, and share what was computed for the first. */
  const EverestTestCase *previous; /* nullptr if its trace differs */
  GHashTable *allowed;             /* a set that borrows the strings of the test case */
  EverestIds *implementation_labels;
} Replay;

static gboolean does_not_replay(const Replay *self)
{
  return everest_error_set(
      self->error, EVEREST_ERROR_EXTERNAL,
      _("a test case does not replay on the models; this is a bug in Everest"));
}

static gboolean is_state(const Replay *self, EverestStateId own, EverestStateId searched)
{
  const EverestStateId *state_of = self->models.collapsed->state_of;
  return searched == (state_of ? state_of[own] : own);
}

static gboolean replay_specification(Replay *self, EverestTestCase *test)
{
  const EverestLts *lts = self->models.specification;
  if (self->previous) {
    test->agreed = self->previous->agreed;
    test->allowed = g_ptr_array_ref(self->previous->allowed);
    everest_walker_path(self->specification, 0, &test->specification_path);
    return TRUE;
  }
  test->allowed = everest_strings_new();
  if (!everest_walker_follow(self->specification, test->trace, test->trace->len, &test->agreed,
                             self->budget, self->error))
    return FALSE;
  everest_walker_path(self->specification, 0, &test->specification_path);
  g_auto(EverestIds) labels = {0};
  everest_walker_labels(self->specification, &labels);
  for (gsize i = 0; i < labels.len; i++)
    if (self->models.relation == EVEREST_RELATION_LANGUAGE ||
        everest_alphabet_is_observation(lts->alphabet, labels.data[i]))
      g_ptr_array_add(test->allowed,
                      g_strdup(everest_alphabet_text(lts->alphabet, labels.data[i])));
  return TRUE;
}

static gboolean follow_implementation(Replay *self, const EverestTestCase *test, guint length)
{
  guint followed = 0;
  return everest_walker_follow(self->implementation, test->trace, length, &followed, self->budget,
                               self->error) &&
         (followed == length || does_not_replay(self));
}

static gboolean replay_output(Replay *self, const EverestFault *fault, EverestTestCase *test)
{
  const EverestAlphabet *alphabet = self->models.implementation->alphabet;
  test->kind = EVEREST_FAULT_OUTPUT;
  if (!self->previous) {
    if (!follow_implementation(self, test, test->trace->len))
      return FALSE;
    everest_walker_labels(self->implementation, self->implementation_labels);
    g_hash_table_remove_all(self->allowed);
    for (guint i = 0; i < test->allowed->len; i++)
      g_hash_table_add(self->allowed, test->allowed->pdata[i]);
  }
  EverestIds labels = *self->implementation_labels;
  EverestLabelId shown = EVEREST_NONE;
  for (gsize i = 0; i < labels.len; i++) {
    const char *text = everest_alphabet_text(alphabet, labels.data[i]);
    if (!everest_alphabet_is_observation(alphabet, labels.data[i]) ||
        (fault->source != EVEREST_NONE && labels.data[i] != fault->edge.label) ||
        g_hash_table_contains(self->allowed, text))
      continue;
    g_ptr_array_add(test->observed, g_strdup(text));
    shown = MIN(shown, labels.data[i]);
  }
  EverestIdSpan states = everest_walker_states(self->implementation);
  for (gsize i = 0; i < states.len && test->agreed == test->trace->len; i++) {
    if ((fault->source == EVEREST_NONE || is_state(self, states.data[i], fault->source)) &&
        everest_walker_enables(self->implementation, states.data[i], shown)) {
      everest_walker_path(self->implementation, i, &test->implementation_path);
      return TRUE;
    }
  }
  return does_not_replay(self);
}

/* Where `state` goes by the fault's own transition, or EVEREST_NONE. */
static EverestStateId offending_target(const Replay *self, EverestStateId state,
                                       const EverestFault *fault)
{
  if (!is_state(self, state, fault->source) ||
      !everest_walker_enables(self->implementation, state, fault->edge.label))
    return EVEREST_NONE;
  EverestEdges edges = everest_edges_with_label(
      everest_lts_edges(self->models.implementation, state), fault->edge.label);
  EVEREST_FOR_EDGES(edge, edges)
    if (is_state(self, edge->target, fault->edge.target))
      return edge->target;
  return edges.begin == edges.end ? state : EVEREST_NONE; /* an implied δ loop */
}

static gboolean replay_word(Replay *self, const EverestFault *fault, EverestTestCase *test)
{
  EverestPath *path = &test->implementation_path;
  gboolean lacking = test->agreed < test->trace->len;
  test->kind = lacking ? EVEREST_FAULT_DESIRABLE : EVEREST_FAULT_UNDESIRABLE;
  if (lacking)
    g_ptr_array_add(test->observed, g_strdup(test->trace->pdata[test->agreed]));
  if (!follow_implementation(self, test, test->trace->len - (fault->source != EVEREST_NONE)))
    return FALSE;
  if (fault->source == EVEREST_NONE) {
    everest_walker_path(self->implementation, 0, path);
    return TRUE;
  }
  EverestIdSpan states = everest_walker_states(self->implementation);
  for (gsize i = 0; i < states.len; i++) {
    EverestStateId target = offending_target(self, states.data[i], fault);
    if (target == EVEREST_NONE)
      continue;
    everest_walker_path(self->implementation, i, path);
    everest_vec_push(&path->labels, fault->edge.label);
    everest_vec_push(&path->states, target);
    return TRUE;
  }
  return does_not_replay(self);
}

static GPtrArray *names_along(const EverestLts *lts, const EverestPath *path)
{
  return everest_lts_name_path(lts, path->states.data, path->states.len);
}

static bool have_same_trace(const EverestFault *a, const EverestFault *b)
{
  return a->trace.len == b->trace.len &&
         (!a->trace.len || !memcmp(a->trace.data, b->trace.data, a->trace.len * sizeof(guint32)));
}

GPtrArray *everest_witnesses(const EverestWitnessModels *models, const EverestFindings *findings,
                             EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(everest_counterexample_free);
  if (!findings->faults.len)
    return g_steal_pointer(&tests);
  g_autoptr(EverestWalker) specification = everest_walker_new(models->specification);
  g_autoptr(EverestWalker) implementation = everest_walker_new(models->implementation);
  g_autoptr(GHashTable) allowed = g_hash_table_new(g_str_hash, g_str_equal);
  g_auto(EverestIds) labels = {};
  Replay self = {*models, specification, implementation, budget, error, nullptr, allowed, &labels};

  for (gsize i = 0; i < findings->faults.len; i++) {
    const EverestFault *fault = &findings->faults.data[i];
    EverestTestCase *test = g_new0(EverestTestCase, 1);
    g_ptr_array_add(tests, test);
    test->trace = everest_alphabet_spell(models->implementation->alphabet, fault->trace.data,
                                         fault->trace.len);
    test->observed = everest_strings_new();
    self.previous = i && have_same_trace(fault, fault - 1) ? tests->pdata[i - 1] : nullptr;
    if (!replay_specification(&self, test) ||
        !(models->relation == EVEREST_RELATION_LANGUAGE ? replay_word : replay_output)(&self, fault,
                                                                                       test))
      return NULL;
    test->specification_states = names_along(models->specification, &test->specification_path);
    test->implementation_states = names_along(models->implementation, &test->implementation_path);
  }
  return g_steal_pointer(&tests);
}
