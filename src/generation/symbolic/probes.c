#include "generation/symbolic/probes.h"

constexpr guint MAX_INPUTS = 4;
constexpr guint MAX_OUTPUTS = 32; /* after one input */
constexpr guint MAX_TRIALS = 20000;

typedef struct {
  EverestSymbolicModel *model;
  GRand *random;
  EverestIds *inputs;
  guint trial_count;
} Search;

/* A label with a run-time error counts as unspecified. */
static guint32 follow_label(const Search *self, guint32 node, EverestLabelId label)
{
  EverestSymbolicEdge edge;
  return everest_symbolic_follow(self->model, node, label, &edge, nullptr) ? edge.target
                                                                           : EVEREST_NONE;
}

/* Follows a response of `node` in both, until one of them is EVEREST_NONE. */
static void follow_response(const Search *self, guint32 *node, guint32 *other_node)
{
  g_auto(EverestIds) labels = {};
  for (guint i = 0; i < MAX_OUTPUTS && *node != EVEREST_NONE && *other_node != EVEREST_NONE; i++) {
    if (!self->model->nodes.data[*node].has_output &&
        !self->model->nodes.data[*other_node].has_output)
      return;
    everest_symbolic_list_observations(self->model, *node, self->random, &labels);
    *other_node = follow_label(self, *other_node, everest_vec_last(&labels));
    *node = follow_label(self, *node, everest_vec_last(&labels));
  }
}

static bool search_inputs(Search *self, guint32 node, guint32 other_node, guint depth)
{
  g_auto(EverestCandidates) candidates = {};
  everest_symbolic_list_candidates(self->model, node, &candidates);
  for (gsize i = 0; i < candidates.len && self->trial_count++ < MAX_TRIALS; i++) {
    if (candidates.data[i].move.kind == EVEREST_MOVE_TIME)
      continue;
    EverestLabelId input =
        everest_symbolic_sample_input(self->model, &candidates.data[i], self->random);
    guint32 next = follow_label(self, node, input);
    guint32 other_next = follow_label(self, other_node, input);
    other_next = other_next == EVEREST_NONE ? other_node : other_next;
    follow_response(self, &next, &other_next);
    if (next == EVEREST_NONE || next == other_next)
      continue;
    if (other_next == EVEREST_NONE ||
        (depth > 1 && search_inputs(self, next, other_next, depth - 1))) {
      everest_vec_push(self->inputs, input);
      return true;
    }
  }
  return false;
}

void everest_symbolic_find_probes(EverestSymbolicModel *self, guint32 node, guint32 other_node,
                                  GRand *random, EverestIds *inputs)
{
  Search search = {self, random, inputs, 0};
  inputs->len = 0;
  for (guint depth = 1; other_node != EVEREST_NONE && depth <= MAX_INPUTS && !inputs->len; depth++)
    search_inputs(&search, node, other_node, depth);
}
