#include "parser/aut/arrange.h"

#include "base/parallel.h"

#include <stdatomic.h>

constexpr int STATES_PER_TASK = 1 << 14;
constexpr int STATES_PER_BATCH = 256;
constexpr int EDGES_PER_SCAN = 1 << 12;
constexpr int LOOK_AHEAD = 16;

gboolean everest_group_by_source(EverestEdgeVec *edges, const EverestIds *sources,
                                 guint32 state_count, EverestIds *first, EverestBudget *budget,
                                 GError **error)
{
  gsize count = edges->len;
  if (!everest_budget_admit(budget, count * sizeof(EverestEdge), error))
    return FALSE;
  /* next[s] moves from the start of the edges of s to their end, where those of s + 1 begin. */
  everest_ids_extend(first, (gsize)state_count + 1, 0);
  guint32 *next = first->data + 1;
  const guint32 *source = sources->data;
  for (gsize i = 0; i < count; i++)
    next[source[i]]++;
  for (guint32 state = 0, total = 0; state < state_count; state++) {
    guint32 degree = next[state];
    next[state] = total;
    total += degree;
  }

  g_autofree EverestEdge *grouped = everest_new(EverestEdge, count);
  for (gsize i = 0; i < count; i++) {
    if (!everest_budget_tick(budget, i, error))
      return FALSE;
    if (i + 2 * (gsize)LOOK_AHEAD < count) {
      everest_prefetch(&next[source[i + 2 * (gsize)LOOK_AHEAD]]);
      everest_prefetch(&grouped[next[source[i + LOOK_AHEAD]]]);
    }
    grouped[next[source[i]]++] = edges->data[i];
  }
  g_free(edges->data);
  *edges = (EverestEdgeVec){g_steal_pointer(&grouped), count, count};
  return TRUE;
}

typedef struct {
  EverestLts *lts;
  const EverestLabelId *ids;
  EverestBudget *budget;
  _Atomic gboolean has_repeats, stopped;
} Sorting;

/* The places that repeats leave free get the label EVEREST_NONE. */
static void sort_state(Sorting *sorting, EverestEdge *edges, guint32 degree)
{
  gsize kept = everest_edges_sort(edges, degree);
  if (kept < degree && !sorting->has_repeats)
    sorting->has_repeats = TRUE;
  for (; kept < degree; kept++)
    edges[kept].label = EVEREST_NONE;
}

/* Most states of a real model have one edge or none. They are filtered out without a branch. */
static void sort_batch(Sorting *sorting, EverestStateId start, EverestStateId end)
{
  const guint32 *first = sorting->lts->first;
  const EverestLabelId *ids = sorting->ids;
  EverestEdge *edges = sorting->lts->edges;
  for (gsize i = first[start], edge_end = first[end]; i < edge_end; i++)
    edges[i] = everest_edge(ids[edges[i].label], edges[i].target);
  EverestStateId unsorted[STATES_PER_BATCH] = {};
  gsize count = 0;
  for (EverestStateId state = start; state < end; state++) {
    unsorted[count] = state;
    count += first[state + 1] - first[state] > 1;
  }
  for (gsize i = 0; i < count; i++)
    sort_state(sorting, edges + first[unsorted[i]], first[unsorted[i] + 1] - first[unsorted[i]]);
}

static void sort_states(gsize task, gpointer data)
{
  Sorting *sorting = data;
  if (sorting->stopped || !everest_budget_check(sorting->budget, NULL)) {
    sorting->stopped = TRUE;
    return;
  }
  const EverestLts *lts = sorting->lts;
  gsize end = MIN((task + 1) * STATES_PER_TASK, lts->state_count);
  for (gsize start = task * STATES_PER_TASK; start < end; start += STATES_PER_BATCH)
    sort_batch(sorting, (guint32)start, (guint32)MIN(start + STATES_PER_BATCH, end));
}

/* Gaps are rare, so the edges between two of them move in one piece. */
static void close_gaps(EverestLts *lts)
{
  guint32 *first = lts->first;
  EverestEdge *edges = lts->edges;
  guint32 edge_count = everest_lts_edge_count(lts), gap_count = 0;
  EverestStateId state = 0;
  for (guint32 start = 0, end = 0; start <= edge_count; start = ++end, gap_count++) {
    while (end < edge_count && edges[end].label != EVEREST_NONE)
      end++;
    memmove(edges + start - gap_count, edges + start, (end - start) * sizeof *edges);
    for (; state <= lts->state_count && first[state] <= end; state++)
      first[state] -= gap_count;
  }
}

gboolean everest_relabel_and_sort(EverestLts *lts, const EverestLabelId *ids, EverestBudget *budget,
                                  GError **error)
{
  Sorting sorting = {.lts = lts, .ids = ids, .budget = budget};
  everest_parallel_for(((gsize)lts->state_count + STATES_PER_TASK - 1) / STATES_PER_TASK,
                       sort_states, &sorting);
  if (sorting.stopped) {
    /* Memory may have been freed since, so the cause is asked for with more than any allows. */
    return everest_budget_admit(budget, G_MAXUINT64, error);
  }
  if (sorting.has_repeats)
    close_gaps(lts);
  return TRUE;
}

/* NULL when every state is mentioned. */
static guint8 *find_mentioned(const EverestLts *lts)
{
  g_autofree guint8 *mentioned = everest_new(guint8, lts->state_count);
  const guint32 *first = lts->first;
  for (gsize state = 0, count = lts->state_count; state < count; state++)
    mentioned[state] = first[state] < first[state + 1];
  mentioned[lts->initial] = TRUE;
  if (!memchr(mentioned, FALSE, lts->state_count))
    return NULL;
  const guint8 *missing = mentioned;
  const EverestEdge *edges = lts->edges;
  for (gsize i = 0, count = everest_lts_edge_count(lts); i < count && missing;) {
    for (gsize end = MIN(i + EDGES_PER_SCAN, count); i < end; i++)
      mentioned[edges[i].target] = TRUE;
    missing = memchr(missing, FALSE, (gsize)(mentioned + lts->state_count - missing));
  }
  return missing ? g_steal_pointer(&mentioned) : NULL;
}

void everest_drop_unmentioned_states(EverestLts *lts)
{
  g_autofree guint8 *mentioned = find_mentioned(lts);
  if (!mentioned)
    return;
  guint32 edge_count = everest_lts_edge_count(lts);
  g_autofree EverestStateId *id_of = everest_new(EverestStateId, lts->state_count);
  EverestIds numbers = {0};
  for (guint32 number = 0; number < lts->state_count; number++) {
    id_of[number] = (EverestStateId)numbers.len;
    if (!mentioned[number])
      continue;
    lts->first[numbers.len] = lts->first[number];
    everest_vec_push(&numbers, number);
  }
  lts->first[numbers.len] = edge_count;
  lts->state_count = (guint32)numbers.len;
  lts->numbers = numbers.data;
  lts->initial = id_of[lts->initial];
  for (guint32 i = 0; i < edge_count; i++)
    lts->edges[i].target = id_of[lts->edges[i].target];
}
