#include "automata/path.h"

#include "automata/label-index.h"
#include "automata/quiescence.h"
#include "automata/search-tree.h"

/* Visits come in layers, one for each step of the trace. */
struct EverestWalker {
  EverestSource *source;
  EverestQuiescence *quiescence;
  EverestSearchTree tree;
  EverestIds states; /* by node */
  gsize layer_start;
  guint64 layer;
  guint64 *seen_in_layer;
  EverestLabelIndex target_index; /* by everest_key(state, label) */
};

void everest_path_clear(EverestPath *self)
{
  everest_vec_clear(&self->states);
  everest_vec_clear(&self->labels);
}

EverestWalker *everest_walker_new(const EverestLts *lts)
{
  EverestWalker *self = g_new0(EverestWalker, 1);
  self->source = everest_source_new_for_lts(lts);
  self->quiescence = everest_quiescence_new(self->source);
  self->seen_in_layer = g_new0(guint64, lts->state_count);
  return self;
}

void everest_walker_free(EverestWalker *self)
{
  everest_quiescence_free(self->quiescence);
  everest_source_free(self->source);
  everest_vec_clear(&self->states);
  everest_search_tree_clear(&self->tree);
  everest_label_index_clear(&self->target_index);
  g_free(self->seen_in_layer);
  g_free(self);
}

static void visit(EverestWalker *self, guint32 parent, EverestLabelId label, EverestStateId state)
{
  if (self->seen_in_layer[state] == self->layer)
    return;
  self->seen_in_layer[state] = self->layer;
  everest_vec_push(&self->states, state);
  everest_search_tree_add_node(&self->tree, parent, label);
}

static gboolean has_delta_loop(const EverestWalker *self, EverestStateId state)
{
  return (self->quiescence->flags.data[state] & EVEREST_STATE_DELTA_LOOP) != 0;
}

/* Of the many targets of `label` from `state`, those that take `next_label`. None if any takes τ.
 */
static EverestEdges select_targets(EverestWalker *self, EverestStateId state, EverestLabelId label,
                                   EverestLabelId next_label)
{
  guint64 group = everest_key(state, label);
  EverestEdges entries = everest_label_index_find_group(&self->target_index, group);
  if (!entries.begin) {
    g_auto(EverestIds) targets = {};
    EVEREST_FOR_EDGES(edge,
                      everest_edges_with_label(everest_lts_edges(self->source->lts, state), label))
      everest_vec_push(&targets, edge->target);
    entries = everest_label_index_add_group(&self->target_index, group, self->source,
                                            (EverestIdSpan){targets.data, targets.len});
  }
  return everest_edges_have_tau(entries) ? (EverestEdges){}
                                         : everest_edges_with_label(entries, next_label);
}

/* `next_label` is EVEREST_NONE unless it must be followed from the new layer. */
static void take(EverestWalker *self, guint32 from, EverestLabelId label, EverestLabelId next_label)
{
  EverestStateId state = self->states.data[from];
  EverestEdges edges = everest_lts_edges(self->source->lts, state);
  EverestEdges selected = {};
  if (next_label != EVEREST_NONE && next_label != self->source->alphabet->delta &&
      everest_edges_count(edges) >= EVEREST_MIN_INDEXED_STATES)
    selected = select_targets(self, state, label, next_label);
  EVEREST_FOR_EDGES(edge, selected.begin != selected.end ? selected
                                                         : everest_edges_with_label(edges, label))
    visit(self, from, label, edge->target);
  if (label == self->source->alphabet->delta && has_delta_loop(self, state))
    visit(self, from, label, state);
}

static gboolean close_layer(EverestWalker *self, EverestBudget *budget, GError **error)
{
  for (gsize at = self->layer_start; at < self->states.len; at++) {
    if (!everest_budget_tick(budget, at, error) ||
        !everest_quiescence_analyse(self->quiescence, self->states.data[at], budget, error))
      return FALSE;
    take(self, (guint32)at, EVEREST_TAU, EVEREST_NONE);
  }
  return TRUE;
}

/* FALSE when the label cannot be followed, which leaves the last layer as it was. */
static gboolean next_layer(EverestWalker *self, EverestLabelId label, EverestLabelId next_label)
{
  gsize end = self->states.len;
  self->layer++;
  for (gsize at = self->layer_start; at < end; at++)
    take(self, (guint32)at, label, next_label);
  if (self->states.len == end)
    return FALSE;
  self->layer_start = end;
  return TRUE;
}

gboolean everest_walker_follow(EverestWalker *self, const GPtrArray *trace, guint length,
                               guint *followed, EverestBudget *budget, GError **error)
{
  everest_search_tree_reset(&self->tree);
  self->states.len = self->layer_start = 0;
  self->layer++;
  visit(self, EVEREST_NONE, EVEREST_TAU, self->source->initial);
  const EverestAlphabet *alphabet = self->source->alphabet;
  EverestLabelId next_label =
      length ? everest_alphabet_find(alphabet, trace->pdata[0]) : EVEREST_NONE;
  guint step = 0;
  for (;; step++) {
    if (!close_layer(self, budget, error))
      return FALSE;
    EverestLabelId label = next_label;
    next_label =
        step + 1 < length ? everest_alphabet_find(alphabet, trace->pdata[step + 1]) : EVEREST_NONE;
    if (step == length || !next_layer(self, label, next_label))
      break;
  }
  if (followed)
    *followed = step;
  return TRUE;
}

EverestIdSpan everest_walker_states(const EverestWalker *self)
{
  return (EverestIdSpan){self->states.data + self->layer_start,
                         self->states.len - self->layer_start};
}

gsize everest_walker_count_visits(const EverestWalker *self)
{
  return self->states.len;
}

gboolean everest_walker_enables(const EverestWalker *self, EverestStateId state,
                                EverestLabelId label)
{
  return (label == self->source->alphabet->delta && has_delta_loop(self, state)) ||
         everest_edges_follow(everest_lts_edges(self->source->lts, state), label) != EVEREST_NONE;
}

void everest_walker_labels(const EverestWalker *self, EverestIds *labels)
{
  labels->len = 0;
  for (gsize at = self->layer_start; at < self->states.len; at++) {
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->source->lts, self->states.data[at]))
      if (edge->label != EVEREST_TAU)
        everest_vec_push(labels, edge->label);
    if (has_delta_loop(self, self->states.data[at]))
      everest_vec_push(labels, self->source->alphabet->delta);
  }
  labels->len = everest_sort_ids(labels->data, labels->len);
}

void everest_walker_path(const EverestWalker *self, gsize index, EverestPath *path)
{
  guint32 node = (guint32)(self->layer_start + index);
  everest_search_tree_get_trace(&self->tree, node, &path->labels);
  everest_search_tree_get_path(&self->tree, node, &path->states);
  for (gsize i = 0; i < path->states.len; i++)
    path->states.data[i] = self->states.data[path->states.data[i]];
}

gboolean everest_path_find(const EverestLts *lts, const GPtrArray *trace, EverestPathGoal goal,
                           EverestPath *path, guint *followed, EverestBudget *budget,
                           GError **error)
{
  g_autoptr(EverestWalker) walker = everest_walker_new(lts);
  if (!everest_walker_follow(walker, trace, trace->len, followed, budget, error))
    return FALSE;
  EverestLabelId label =
      goal.enabling ? everest_alphabet_find(lts->alphabet, goal.enabling) : EVEREST_NONE;
  EverestIdSpan states = everest_walker_states(walker);
  gsize end = 0;
  for (gsize i = states.len; i-- > 0;)
    if ((goal.state == EVEREST_NONE || goal.state == states.data[i]) &&
        (!goal.enabling || everest_walker_enables(walker, states.data[i], label)))
      end = i;
  everest_walker_path(walker, end, path);
  return TRUE;
}
