#include "automata/facts.h"

#include "automata/quiescence.h"
#include "base/i18n.h"

static void record(EverestFinding *finding, EverestStateId state, EverestLabelId label)
{
  if (!finding->count++)
    *finding = (EverestFinding){1, state, label};
}

/* For each state, the first input that its τ-cycle lacks, or EVEREST_NONE. */
static EverestLabelId *find_missing_inputs(const EverestLts *lts, const EverestQuiescence *tau)
{
  g_auto(EverestIds) inputs = {0};
  for (EverestLabelId id = 0; id < lts->alphabet->count; id++)
    if (everest_alphabet_is_input(lts->alphabet, id))
      everest_vec_push(&inputs, id);
  EverestLabelId *missing = everest_new_unset(lts->state_count);
  g_autofree guint32 *offered_by = everest_new_unset(lts->alphabet->count);
  const guint32 *order = tau->order.data;
  for (gsize start = 0, end = 0; inputs.len && start < tau->order.len;) {
    guint32 component = tau->component.data[order[start]];
    for (; end < tau->order.len && tau->component.data[order[end]] == component; end++)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, order[end]))
        offered_by[edge->label] = component;
    gsize input = 0;
    while (input < inputs.len && offered_by[inputs.data[input]] == component)
      input++;
    for (; start < end; start++)
      missing[order[start]] = input < inputs.len ? inputs.data[input] : EVEREST_NONE;
  }
  return missing;
}

static void examine_edges(const EverestLts *lts, EverestStateId state, EverestFacts *facts)
{
  EverestLabelId previous = EVEREST_TAU;
  EverestLabelId choice = EVEREST_NONE;
  gboolean stuck = TRUE;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
    if (edge->label == previous)
      choice = MIN(choice, edge->label);
    previous = edge->label;
    stuck &= edge->label == lts->alphabet->delta && edge->target == state;
  }
  if (choice != EVEREST_NONE)
    record(&facts->nondeterministic, state, choice);
  if (stuck)
    record(&facts->deadlocks, state, EVEREST_NONE);
  if (previous == lts->alphabet->delta)
    record(&facts->quiescent, state, EVEREST_NONE);
}

EverestModelSize everest_size_of(const EverestLts *lts)
{
  guint32 middles =
      lts->mealy || lts->is_moore ? lts->state_count - everest_lts_count_own_states(lts) : 0;
  return (EverestModelSize){lts->state_count - middles, everest_lts_edge_count(lts) - middles};
}

gboolean everest_facts_of(const EverestLts *lts, EverestFacts *facts, EverestBudget *budget,
                          GError **error)
{
  g_autoptr(EverestQuiescence) tau = everest_quiescence_of(lts, budget, error);
  if (!tau)
    return FALSE;
  *facts = (EverestFacts){.size = everest_size_of(lts),
                          .unreachable = everest_lts_count_own_states(lts)};
  g_autofree EverestLabelId *missing = find_missing_inputs(lts, tau);
  g_autofree guint8 *seen = everest_new0(guint8, lts->state_count);
  g_auto(EverestIds) queue = {0};
  everest_vec_push(&queue, lts->initial);
  seen[lts->initial] = TRUE;

  everest_budget_begin(budget, N_("examining states"), lts->state_count);
  for (gsize head = 0; head < queue.len; head++) {
    if (!everest_budget_tick(budget, head, error))
      return FALSE;
    EverestStateId state = queue.data[head];
    guint8 flags = tau->flags.data[state];
    gboolean own = !everest_lts_is_transient(lts, state);
    facts->unreachable -= (guint32)own;
    examine_edges(lts, state, facts);
    if (flags & EVEREST_STATE_DIVERGENT)
      record(&facts->divergent, state, EVEREST_TAU);
    if (own && (flags & EVEREST_STATE_STABLE) && missing[state] != EVEREST_NONE)
      record(&facts->refusing, state, missing[state]);
    if (flags & EVEREST_STATE_DELTA_LOOP)
      record(&facts->quiescent, state, EVEREST_NONE);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
      if (!seen[edge->target]) {
        seen[edge->target] = TRUE;
        everest_vec_push(&queue, edge->target);
      }
  }
  return TRUE;
}
