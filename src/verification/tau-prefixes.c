#include "verification/tau-prefixes.h"

#include "automata/quiescence.h"

static bool is_deterministic_or_prefix(EverestEdges edges)
{
  if (everest_edges_count(edges) < 2)
    return true;
  EverestLabelId previous = EVEREST_TAU;
  EVEREST_FOR_EDGES(edge, edges) {
    if (edge->label == previous)
      return false;
    previous = edge->label;
  }
  return true;
}

static EverestStateId get_tau_target(const EverestLts *lts, EverestStateId prefix)
{
  return lts->edges[lts->first[prefix]].target;
}

/* Gives each of `prefixes` the number of the state at the end of its chain; false on a cycle. */
static bool resolve_chains(const EverestLts *lts, const EverestIds *prefixes,
                           EverestStateId *numbers)
{
  for (gsize i = prefixes->len; i-- > 0;) {
    EverestStateId state = prefixes->data[i], end = state;
    for (gsize length = 0; numbers[end] == EVEREST_NONE; end = get_tau_target(lts, end))
      if (length++ > prefixes->len)
        return false;
    for (; state != end; state = get_tau_target(lts, state))
      numbers[state] = numbers[end];
  }
  return true;
}

EverestLts *everest_lts_skip_tau_prefixes(const EverestLts *lts, EverestStateId **state_of)
{
  g_autofree EverestStateId *numbers = everest_new(EverestStateId, lts->state_count);
  g_auto(EverestIds) prefixes = {};
  guint32 count = 0;
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    EverestEdges edges = everest_lts_edges(lts, state);
    if (!is_deterministic_or_prefix(edges))
      return nullptr;
    numbers[state] = everest_edges_have_tau(edges) ? EVEREST_NONE : count++;
    if (numbers[state] == EVEREST_NONE)
      everest_vec_push(&prefixes, state);
  }
  if (!resolve_chains(lts, &prefixes, numbers))
    return nullptr;

  guint32 *first = everest_new(guint32, (gsize)count + 1);
  EverestEdge *kept = everest_new(EverestEdge, everest_lts_edge_count(lts) - prefixes.len);
  guint32 edge_count = 0;
  for (EverestStateId state = 0, number = 0; state < lts->state_count; state++) {
    EverestEdges edges = everest_lts_edges(lts, state);
    if (everest_edges_have_tau(edges))
      continue;
    first[number++] = edge_count;
    EVEREST_FOR_EDGES(edge, edges)
      kept[edge_count++] = *edge;
  }
  first[count] = edge_count;
  /* A separate loop, in which the cache misses overlap. */
  for (guint32 i = 0; i < edge_count; i++)
    kept[i].target = numbers[kept[i].target];
  *state_of = g_steal_pointer(&numbers);
  return everest_lts_new(lts->alphabet, count, (*state_of)[lts->initial], first, kept);
}
