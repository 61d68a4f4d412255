#include "execution/online/coverage.h"

#include "automata/suspension.h"
#include "generation/symbolic/model.h"
#include "parser/statechart/requirements.h"

/* How far a model that is unfolded on demand is followed, only to count its transitions. */
constexpr int MOST_STATES_UNFOLDED = 200000;
constexpr int UNFOLDING_SECONDS = 2;

void everest_coverage_clear(EverestCoverage *self)
{
  everest_key_table_clear(&self->taken);
  g_clear_pointer(&self->uncovered, g_ptr_array_unref);
  g_clear_pointer(&self->covered_requirements, g_ptr_array_unref);
  g_clear_pointer(&self->uncovered_requirements, g_ptr_array_unref);
}

/* `input` is the first half of a Mealy edge, or NULL. */
static void count_transition(EverestCoverage *self, const EverestSource *source,
                             EverestStateId state, const EverestEdge *input, EverestEdge edge)
{
  self->total++;
  if (everest_coverage_has(self, input ? input->target : state, edge.label)) {
    self->covered++;
  } else if (self->uncovered->len < EVEREST_UNCOVERED_LISTED) {
    g_autofree char *from = everest_source_state_name(source, state);
    g_autofree char *to = everest_source_state_name(source, edge.target);
    everest_strings_add(self->uncovered, "%s → %s: %s%s%s", from, to,
                        input ? everest_alphabet_text(source->alphabet, input->label) : "",
                        input ? " " : "", everest_alphabet_text(source->alphabet, edge.label));
  }
}

static void count_edge(EverestCoverage *self, const EverestSource *source, EverestStateId state,
                       EverestEdge edge)
{
  const EverestLts *mealy = source->lts && source->lts->mealy ? source->lts : NULL;
  if (edge.label == EVEREST_TAU || edge.label == source->alphabet->delta ||
      (mealy && everest_lts_is_transient(mealy, state)))
    return;
  if (!mealy || !everest_lts_is_transient(mealy, edge.target)) {
    count_transition(self, source, state, NULL, edge);
    return;
  }
  EVEREST_FOR_EDGES(output, everest_lts_edges(mealy, edge.target))
    count_transition(self, source, state, &edge, *output);
}

void everest_coverage_count(EverestCoverage *self, EverestSource *source)
{
  /* Not the job's budget, which may be spent: an interrupted run has its coverage too. */
  g_autoptr(EverestBudget) budget =
      everest_budget_new((EverestLimits){.seconds = UNFOLDING_SECONDS}, NULL);
  g_auto(EverestKeyTable) reached = {0};
  self->uncovered = everest_strings_new();
  everest_key_table_add(&reached, source->initial);
  for (gsize i = 0; i < self->taken.keys.len; i++)
    everest_key_table_add(&reached, everest_key_high(self->taken.keys.data[i]));
  gsize visited = reached.keys.len;

  for (gsize next = 0; next < reached.keys.len; next++) {
    EverestStateId state = (EverestStateId)reached.keys.data[next];
    EverestEdges edges;
    gboolean too_far = !source->lts && next >= visited &&
                       (next > MOST_STATES_UNFOLDED || !everest_budget_check(budget, NULL));
    self->open_ended = too_far || !everest_source_edges(source, state, &edges, budget, NULL);
    if (self->open_ended)
      return;
    EVEREST_FOR_EDGES(edge, edges) {
      count_edge(self, source, state, *edge);
      everest_key_table_add(&reached, edge->target);
    }
  }
}

static void add_states(EverestCoverage *self, EverestIdSpan states, EverestLabelId label)
{
  for (gsize i = 0; i < states.len; i++)
    everest_key_table_add(&self->taken, everest_key(states.data[i], label));
}

gboolean everest_coverage_add_trace(EverestCoverage *self, EverestSuspension *suspension,
                                    const EverestAlphabet *alphabet, const GPtrArray *trace,
                                    EverestBudget *budget, GError **error)
{
  EverestSetId set = 0;
  g_auto(EverestKeyTable) visited_sets = {};
  for (guint i = 0; i < trace->len && set != EVEREST_NONE; i++) {
    EverestLabelId label = everest_alphabet_find(alphabet, trace->pdata[i]);
    EverestEdges edges;
    if (!everest_suspension_edges(suspension, set, &edges, budget, error))
      return FALSE;
    gsize visited_count = visited_sets.keys.len;
    if (everest_key_table_add(&visited_sets, set) == visited_count)
      add_states(self, everest_suspension_members(suspension, set), EVEREST_TAU);
    add_states(self, everest_suspension_get_sources(suspension, set, label), label);
    set = everest_edges_follow(edges, label);
  }
  return everest_budget_check(budget, error);
}

void everest_coverage_count_chart(EverestCoverage *self, const EverestSymbolicChart *chart)
{
  self->uncovered = everest_strings_new();
  everest_chart_list_requirements(chart->chart, &self->taken, &self->covered_requirements,
                                  &self->uncovered_requirements);
  for (guint32 i = 0; i < chart->chart->transitions.len; i++) {
    if (!everest_symbolic_chart_is_coverage_target(chart, i))
      continue;
    self->total++;
    if (everest_key_table_find(&self->taken, i) != EVEREST_NONE)
      self->covered++;
    else if (self->uncovered->len < EVEREST_UNCOVERED_LISTED)
      g_ptr_array_add(self->uncovered, everest_symbolic_chart_describe_transition(chart, i));
  }
}
