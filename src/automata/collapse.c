#include "automata/collapse.h"

#include "automata/quiescence.h"
#include "automata/short-sort.h"

gboolean everest_lts_has_tau(const EverestLts *lts)
{
  for (EverestStateId state = 0; state < lts->state_count; state++)
    if (everest_edges_have_tau(everest_lts_edges(lts, state)))
      return TRUE;
  return FALSE;
}

/* The one new state that all the edges of `state` lead to by τ, or EVEREST_NONE. */
static EverestStateId only_way_on(const EverestLts *lts, EverestStateId state,
                                  const EverestStateId *state_of)
{
  EverestEdges edges = everest_lts_edges(lts, state);
  if (edges.begin == edges.end || edges.end[-1].label != EVEREST_TAU)
    return EVEREST_NONE;
  EVEREST_FOR_EDGES(edge, edges)
    if (state_of[edge->target] != state_of[edges.begin->target])
      return EVEREST_NONE;
  return state_of[edges.begin->target];
}

/* Prefetches for a loop that is at `index` of `states` and reads their edges. */
static inline void prefetch_edges(const EverestLts *lts, const EverestIds *states, gsize index)
{
  constexpr gsize DISTANCE = 8;
  if (index + 2 * DISTANCE >= states->len)
    return;
  everest_prefetch(&lts->first[states->data[index + 2 * DISTANCE]]);
  everest_prefetch(&lts->edges[lts->first[states->data[index + DISTANCE]]]);
}

/* Returns the number of new states, and leaves in `order` only the states that are not skipped. */
static guint32 number_states(const EverestLts *lts, EverestQuiescence *tau,
                             EverestCollapseFlags flags, EverestStateId *state_of)
{
  guint32 count = 0;
  gsize kept = 0;
  for (gsize i = 0; i < tau->order.len; i++) {
    prefetch_edges(lts, &tau->order, i);
    EverestStateId state = tau->order.data[i];
    if (flags & EVEREST_COLLAPSE_PREFIXES && !(tau->flags.data[state] & EVEREST_STATE_DIVERGENT)) {
      state_of[state] = only_way_on(lts, state, state_of);
      if (state_of[state] != EVEREST_NONE)
        continue;
    }
    state_of[state] = count;
    count += tau->component.data[state] == state;
    tau->order.data[kept++] = state;
  }
  tau->order.len = kept;
  return count;
}

EverestLts *everest_lts_collapse(const EverestLts *lts, EverestCollapseFlags flags,
                                 EverestStateId **state_of, EverestBudget *budget, GError **error)
{
  *state_of = NULL;
  if (!everest_lts_has_tau(lts))
    return everest_lts_ref(lts);
  g_autoptr(EverestQuiescence) tau = everest_quiescence_of(lts, budget, error);
  if (!tau)
    return NULL;
  g_autofree EverestStateId *number = everest_new(EverestStateId, lts->state_count);
  guint32 count = number_states(lts, tau, flags, number);

  g_autofree guint32 *first = everest_new0(guint32, (gsize)count + 1);
  g_autofree EverestEdge *edges = everest_new(EverestEdge, everest_lts_edge_count(lts));
  guint32 end = 0;
  for (gsize i = 0; i < tau->order.len; i++) {
    if (!everest_budget_tick(budget, i, error))
      return NULL;
    EverestStateId state = tau->order.data[i];
    prefetch_edges(lts, &tau->order, i);
    EverestStateId source = number[state];
    guint64 dropped =
        flags & EVEREST_COLLAPSE_KEEP_DIVERGENCE ? G_MAXUINT64 : everest_key(EVEREST_TAU, source);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
      edges[end] = everest_edge(edge->label, number[edge->target]);
      end += edges[end].key != dropped;
    }
    if (tau->component.data[state] == state) {
      end = first[source] +
            (guint32)everest_sort_short_keys(&edges[first[source]].key, end - first[source]);
      first[source + 1] = end;
    }
  }
  *state_of = g_steal_pointer(&number);
  return everest_lts_new(lts->alphabet, count, (*state_of)[lts->initial], g_steal_pointer(&first),
                         g_steal_pointer(&edges));
}
