#include "generation/symbolic/error-trace.h"

#include "automata/search-tree.h"
#include "base/error.h"
#include "generation/symbolic/inputs.h"

/* For each of the two searches. */
constexpr guint MAX_EDGES = 100000;
constexpr guint MAX_OUTPUTS = 1000; /* between two inputs */
constexpr gsize MAX_REUSED_INPUTS = 16;

typedef struct {
  EverestSymbolicModel *model;
  GRand *random;
  EverestIds shortest; /* its last label has the error */
  guint edge_count;
  bool is_stopped; /* by a limit or a cancellation */
} Search;

static bool can_continue(const Search *self)
{
  return !self->is_stopped && self->edge_count < MAX_EDGES;
}

/* Returns whether `label` has a run-time error in `node`, which becomes its target. */
static bool follow_edge_to_error(Search *self, guint32 *node, EverestLabelId label)
{
  g_autoptr(GError) error = nullptr;
  EverestSymbolicEdge edge;
  self->edge_count++;
  bool succeeded = everest_symbolic_try_follow(self->model, *node, label, &edge, &error);
  *node = succeeded ? edge.target : EVEREST_NONE;
  self->is_stopped |= error && !g_error_matches(error, EVEREST_ERROR, EVEREST_ERROR_INPUT);
  return !succeeded && !self->is_stopped;
}

static void adopt_trace(Search *self, const EverestIds *trace)
{
  self->shortest.len = 0;
  everest_ids_append(&self->shortest, trace->data, trace->len);
}

/* Appends `label` to `trace` and advances `node`, unless it is not allowed there. */
static bool extend_to_error(Search *self, guint32 *node, EverestLabelId label, EverestIds *trace)
{
  guint32 target = *node;
  bool is_error = follow_edge_to_error(self, &target, label);
  if (is_error || target != EVEREST_NONE)
    everest_vec_push(trace, label);
  *node = target == EVEREST_NONE ? *node : target;
  return is_error;
}

/* Outputs that the removal has changed are replaced by those that the model then gives. */
static bool try_removing_labels(Search *self, gsize start, gsize end)
{
  EverestSymbolicModel *model = self->model;
  g_auto(EverestIds) trace = {};
  g_auto(EverestIds) outputs = {};
  guint32 node = EVEREST_SYMBOLIC_ROOT;
  bool is_error = false;
  for (gsize i = start ? 0 : end; i <= self->shortest.len && !is_error;
       i = i + 1 == start ? end : i + 1) {
    bool is_end = i == self->shortest.len;
    bool needs_response =
        is_end || everest_alphabet_is_input(model->alphabet, self->shortest.data[i]);
    for (guint k = 0;
         needs_response && !is_error && k < MAX_OUTPUTS && !model->nodes.data[node].is_quiescent;
         k++) {
      everest_symbolic_list_observations(model, node, self->random, &outputs);
      is_error = extend_to_error(self, &node, outputs.data[0], &trace);
    }
    is_error =
        is_error || (!is_end && extend_to_error(self, &node, self->shortest.data[i], &trace));
  }
  if (!is_error || trace.len >= self->shortest.len)
    return false;
  adopt_trace(self, &trace);
  return true;
}

static void remove_segments(Search *self)
{
  for (gsize size = self->shortest.len / 2; size; size /= 2)
    for (gsize start = 0; start + size < self->shortest.len && can_continue(self);)
      if (!try_removing_labels(self, start, start + size))
        start += size;
}

/* The observations of `node`, its inputs with extreme and sampled values, and `reused_inputs`. */
static void list_labels(Search *self, guint32 node, const EverestKeys *reused_inputs,
                        EverestIds *labels)
{
  g_auto(EverestCandidates) candidates = {};
  g_auto(EverestArguments) arguments = {};
  everest_symbolic_list_observations(self->model, node, self->random, labels);
  everest_symbolic_list_candidates(self->model, node, &candidates);
  for (const EverestCandidate *at = candidates.data; at < candidates.data + candidates.len; at++) {
    for (EverestSampleKind kind = EVEREST_SAMPLE_LOW; kind <= EVEREST_SAMPLE_HIGH; kind++) {
      everest_symbolic_sample_arguments(self->model, at->state, at->move.action, kind, self->random,
                                        &arguments);
      everest_vec_push(labels, everest_symbolic_add_move_label(self->model, at->state, &at->move,
                                                               arguments.data, nullptr));
    }
    everest_vec_push(labels, everest_symbolic_sample_input(self->model, at, self->random));
  }
  for (gsize i = 0; candidates.len && i < reused_inputs->len; i++)
    everest_vec_push(labels, (EverestLabelId)reused_inputs->data[i]);
  labels->len = everest_sort_ids(labels->data, labels->len);
}

static void search_breadth_first(Search *self)
{
  g_auto(EverestKeyTable) reused_inputs = {};
  for (gsize i = self->shortest.len; i-- > 0 && reused_inputs.keys.len < MAX_REUSED_INPUTS;)
    if (everest_alphabet_is_input(self->model->alphabet, self->shortest.data[i]))
      everest_key_table_add(&reused_inputs, self->shortest.data[i]);
  g_auto(EverestKeyTable) nodes = {}; /* parallel to `tree` and `depths` */
  g_auto(EverestSearchTree) tree = {};
  g_auto(EverestIds) depths = {};
  g_auto(EverestIds) labels = {};
  everest_key_table_add(&nodes, EVEREST_SYMBOLIC_ROOT);
  everest_search_tree_add_node(&tree, EVEREST_NONE, EVEREST_NONE);
  everest_vec_push(&depths, 0);
  for (guint32 i = 0;
       i < depths.len && depths.data[i] + 1 < self->shortest.len && can_continue(self); i++) {
    guint32 child_depth = depths.data[i] + 1;
    list_labels(self, (guint32)nodes.keys.data[i], &reused_inputs.keys, &labels);
    for (gsize k = 0; k < labels.len; k++) {
      guint32 node = (guint32)nodes.keys.data[i];
      if (follow_edge_to_error(self, &node, labels.data[k])) {
        everest_search_tree_get_trace(&tree, i, &self->shortest);
        everest_vec_push(&self->shortest, labels.data[k]);
        return;
      }
      if (node != EVEREST_NONE && everest_key_table_add(&nodes, node) == depths.len) {
        everest_search_tree_add_node(&tree, i, labels.data[k]);
        everest_vec_push(&depths, child_depth);
      }
    }
  }
}

void everest_symbolic_shorten_error(EverestSymbolicModel *self, GError **error)
{
  if (!error || !g_error_matches(*error, EVEREST_ERROR, EVEREST_ERROR_INPUT) ||
      !self->error_trace.len)
    return;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Search search = {self, .random = random};
  adopt_trace(&search, &self->error_trace);
  remove_segments(&search);
  search.edge_count = 0;
  search_breadth_first(&search);

  g_autoptr(GError) shortened = nullptr;
  EverestSymbolicEdge edge = {.target = EVEREST_SYMBOLIC_ROOT};
  for (gsize i = 0; i < search.shortest.len && !shortened; i++)
    (void)!everest_symbolic_try_follow(self, edge.target, search.shortest.data[i], &edge,
                                       &shortened);
  if (g_error_matches(shortened, EVEREST_ERROR, EVEREST_ERROR_INPUT)) {
    g_autoptr(GPtrArray) trace =
        everest_alphabet_spell(self->alphabet, search.shortest.data, search.shortest.len);
    g_clear_error(error);
    *error = g_steal_pointer(&shortened);
    everest_step_error_add_trace(error, trace);
  }
  everest_vec_clear(&search.shortest);
}
