#include "verification/difference.h"

#include "automata/facts.h"
#include "base/error.h"
#include "base/i18n.h"
#include "verification/comparable.h"
#include "verification/conformance.h"
#include "verification/diff/alignment.h"

constexpr guint64 MAX_LISTED_STEPS = 2000000; /* in the traces of all listed changes */
constexpr guint MAX_EXCLUSIVE_TRACES = 10;    /* of each model, where there is no matching */

static void free_change(void *data)
{
  EverestChange *change = data;
  for (int side = 0; side < 2; side++) {
    g_free(change->states[side]);
    g_free(change->targets[side]);
    g_free(change->outputs[side]);
  }
  g_free(change->input);
  g_clear_pointer(&change->trace, g_ptr_array_unref);
  g_free(change);
}

static void free_exclusive_trace(void *data)
{
  g_autofree EverestExclusiveTrace *exclusive = data;
  g_ptr_array_unref(exclusive->trace);
}

void everest_difference_free(EverestDifference *self)
{
  for (int side = 0; side < 2; side++) {
    everest_lts_unref(self->models[side]);
    g_ptr_array_unref(self->unmatched_states[side]);
  }
  g_ptr_array_unref(self->exclusive_traces);
  g_ptr_array_unref(self->changes);
  g_clear_pointer(&self->alignment, everest_alignment_free);
  g_free(self);
}

guint everest_difference_find_state_end(const EverestDifference *difference, guint index)
{
  EverestChange *const *changes = (EverestChange *const *)difference->changes->pdata;
  guint end = index + 1;
  while (end < difference->changes->len && changes[end]->nodes[0] == changes[index]->nodes[0] &&
         changes[end]->nodes[1] == changes[index]->nodes[1])
    end++;
  return end;
}

guint everest_difference_count_ungrouped(const EverestDifference *difference)
{
  guint count = 0;
  for (guint i = 0; i < difference->changes->len; i++)
    count += !((const EverestChange *)difference->changes->pdata[i])->group_size;
  return count;
}

char *everest_difference_format_node(const EverestDifference *difference, int side, guint32 node)
{
  guint32 partner = difference->alignment->matching.partners[side][node];
  const EverestDiffGraph *graphs = difference->alignment->graphs.sides;
  g_autofree char *name_a = everest_diff_graph_format_name(&graphs[0], side ? partner : node);
  g_autofree char *name_b = everest_diff_graph_format_name(&graphs[1], side ? node : partner);
  return name_a && name_b && !g_str_equal(name_a, name_b)
             ? g_strconcat(name_a, " | ", name_b, nullptr)
             : g_strdup(name_a ? name_a : name_b);
}

char *everest_difference_format_target(const EverestDifference *difference,
                                       const EverestChange *change, int side)
{
  const EverestAlignment *alignment = difference->alignment;
  guint32 node = alignment->graphs.sides[side].outgoing[change->transitions[side]].target;
  g_autofree char *name = everest_difference_format_node(difference, side, node);
  if (alignment->matching.partners[side][node] != EVEREST_NONE)
    return g_steal_pointer(&name);
  return g_strconcat(side ? "+ " : "− ", name, nullptr);
}

static GPtrArray *spell_trace(const EverestAlignment *alignment, int side, guint32 node)
{
  const EverestDiffGraphs *graphs = &alignment->graphs;
  if (alignment->paths[side].distances[node] == EVEREST_NONE)
    return nullptr;
  g_auto(EverestIds) path = {};
  g_auto(EverestIds) labels = {};
  everest_diff_paths_get_path(&alignment->paths[side], &graphs->sides[side], node, &path);
  for (gsize i = 0; i < path.len; i++) {
    const EverestDiffTransition *transition = &graphs->sides[side].outgoing[path.data[i]];
    if (transition->input != EVEREST_NONE && transition->input != EVEREST_TAU)
      everest_vec_push(&labels, transition->input);
    EverestIdSpan outputs = everest_interner_ids(&graphs->outputs, transition->output);
    everest_ids_append(&labels, outputs.data, outputs.len);
  }
  return everest_alphabet_spell(graphs->alphabet, labels.data, labels.len);
}

static char *spell_output(const EverestDiffGraphs *graphs, guint32 output)
{
  EverestIdSpan ids = everest_interner_ids(&graphs->outputs, output);
  g_autoptr(GPtrArray) texts = everest_alphabet_spell(graphs->alphabet, ids.data, ids.len);
  return ids.len ? everest_strings_join(texts, ", ") : nullptr;
}

/* Lists the changes of one merged state at a time: `nodes` are partners, or one of them is
 * EVEREST_NONE. */
typedef struct {
  EverestDifference *difference;
  guint max_change_count;
  guint64 step_count;
  guint32 nodes[2];
  GPtrArray *traces[2]; /* borrowed from the state's earlier changes */
} ChangeLister;

static void add_change(ChangeLister *self, EverestChangeKind kind, guint32 index_a, guint32 index_b)
{
  EverestDifference *difference = self->difference;
  difference->change_count++;
  difference->change_counts[kind]++;
  if (difference->changes->len >= self->max_change_count || self->step_count > MAX_LISTED_STEPS)
    return;
  const EverestAlignment *alignment = difference->alignment;
  EverestChange *change = g_new(EverestChange, 1);
  *change = (EverestChange){
      .kind = kind, .nodes = {self->nodes[0], self->nodes[1]}, .transitions = {index_a, index_b}};
  g_ptr_array_add(difference->changes, change);
  for (int side = 0; side < 2; side++) {
    const EverestDiffGraph *graph = &alignment->graphs.sides[side];
    change->states[side] = everest_diff_graph_format_name(graph, self->nodes[side]);
    if (change->transitions[side] == EVEREST_NONE)
      continue;
    const EverestDiffTransition *transition = &graph->outgoing[change->transitions[side]];
    change->targets[side] = everest_diff_graph_format_name(graph, transition->target);
    change->outputs[side] = spell_output(&alignment->graphs, transition->output);
    if (!change->input && transition->input != EVEREST_NONE)
      change->input =
          g_strdup(everest_alphabet_text(alignment->graphs.alphabet, transition->input));
  }
  int side = index_a == EVEREST_NONE;
  if (alignment->paths[side].distances[self->nodes[side]] == EVEREST_NONE &&
      self->nodes[!side] != EVEREST_NONE)
    side = !side;
  change->trace_side = side;
  change->trace = self->traces[side] ? g_ptr_array_ref(self->traces[side])
                                     : spell_trace(alignment, side, self->nodes[side]);
  self->traces[side] = change->trace;
  self->step_count += change->trace ? change->trace->len : 0;
}

static void add_state_changes(ChangeLister *self)
{
  const EverestAlignment *alignment = self->difference->alignment;
  for (int side = 0; side < 2; side++) {
    const EverestDiffGraph *graph = &alignment->graphs.sides[side];
    guint32 node = self->nodes[side];
    if (node == EVEREST_NONE)
      continue;
    if (self->nodes[!side] == EVEREST_NONE)
      g_ptr_array_add(self->difference->unmatched_states[side],
                      everest_diff_graph_format_name(graph, node));
    for (guint32 i = graph->first_outgoing[node]; i < graph->first_outgoing[node + 1]; i++) {
      guint32 counterpart = alignment->counterparts[side][i];
      if (counterpart == EVEREST_NONE) {
        add_change(self, side ? EVEREST_CHANGE_ADDED : EVEREST_CHANGE_REMOVED,
                   side ? EVEREST_NONE : i, side ? i : EVEREST_NONE);
      } else if (side == 0) {
        guint previous_count = self->difference->change_count;
        if (!everest_alignment_has_same_output(alignment, i))
          add_change(self, EVEREST_CHANGE_OUTPUT, i, counterpart);
        if (!everest_alignment_has_same_target(alignment, i))
          add_change(self, EVEREST_CHANGE_TARGET, i, counterpart);
        self->difference->unchanged_count += self->difference->change_count == previous_count;
      }
    }
  }
}

static bool list_changes(EverestDifference *self, guint max_change_count, EverestBudget *budget,
                         GError **error)
{
  const EverestAlignment *alignment = self->alignment;
  guint32 *const *partners = alignment->matching.partners;
  guint32 count_a = alignment->graphs.sides[0].node_count;
  /* The distance, and a node of A or, from `count_a` on, an unmatched node of B. */
  g_auto(EverestKeys) order = {};
  for (int side = 0; side < 2; side++) {
    self->transition_counts[side] = alignment->graphs.sides[side].transition_count;
    for (guint32 node = 0; node < alignment->graphs.sides[side].node_count; node++) {
      guint32 partner = partners[side][node];
      guint32 distance = alignment->paths[side].distances[node];
      if (distance == EVEREST_NONE && partner != EVEREST_NONE)
        distance = alignment->paths[!side].distances[partner];
      if (side == 0 || partner == EVEREST_NONE)
        everest_vec_push(&order, everest_key(distance, side ? count_a + node : node));
    }
  }
  everest_sort_keys(order.data, order.len);
  ChangeLister lister = {.difference = self, .max_change_count = max_change_count};
  for (gsize i = 0; i < order.len; i++) {
    if (!everest_budget_check(budget, error))
      return false;
    guint32 node = everest_key_low(order.data[i]);
    lister.nodes[0] = node < count_a ? node : EVEREST_NONE;
    lister.nodes[1] = node < count_a ? partners[0][node] : node - count_a;
    lister.traces[0] = lister.traces[1] = nullptr;
    add_state_changes(&lister);
  }
  return true;
}

/* Sets `group_size` and `starts_group` in the listed changes. */
static void group_exclusive_inputs(EverestDifference *self)
{
  const EverestDiffGraphs *graphs = &self->alignment->graphs;
  g_autofree guint *counts_a = g_new0(guint, graphs->alphabet->count);
  g_autofree guint *counts_b = g_new0(guint, graphs->alphabet->count);
  g_autofree bool *is_listed = g_new0(bool, graphs->alphabet->count);
  guint *counts[] = {counts_a, counts_b};
  for (int side = 0; side < 2; side++)
    for (guint32 i = 0; i < graphs->sides[side].transition_count; i++)
      if (graphs->sides[side].outgoing[i].input != EVEREST_NONE)
        counts[side][graphs->sides[side].outgoing[i].input]++;
  for (guint i = 0; i < self->changes->len; i++) {
    EverestChange *change = self->changes->pdata[i];
    int side = change->kind == EVEREST_CHANGE_ADDED;
    EverestLabelId input = graphs->sides[side].outgoing[change->transitions[side]].input;
    if (input == EVEREST_NONE || graphs->alphabet->labels[input].kind != EVEREST_LABEL_INPUT ||
        counts[!side][input] || counts[side][input] < 2)
      continue;
    change->group_size = counts[side][input];
    change->starts_group = !is_listed[input];
    is_listed[input] = true;
  }
}

static int compare_trace_lengths(const void *first, const void *second)
{
  guint length_a = (*(EverestExclusiveTrace *const *)first)->trace->len;
  guint length_b = (*(EverestExclusiveTrace *const *)second)->trace->len;
  return (length_a > length_b) - (length_a < length_b);
}

/* Checks trace inclusion in both directions. */
static bool find_exclusive_traces(EverestDifference *self, EverestBudget *budget, GError **error)
{
  bool lists_many = self->mode != EVEREST_DIFF_MATCHED;
  const EverestCheckOptions options = {.relation = EVEREST_RELATION_LANGUAGE,
                                       .tests = 1,
                                       .distinct = lists_many,
                                       .groups_faults = lists_many};
  for (int side = 0; side < 2; side++) {
    g_autoptr(EverestSpecification) other = everest_specification_new(self->models[!side]);
    g_autoptr(EverestConformance) inclusion =
        everest_conformance_check(other, self->models[side], &options, budget, error);
    if (!inclusion)
      return false;
    const GPtrArray *tests = inclusion->faults ? inclusion->faults->tests : inclusion->tests;
    for (guint i = 0; i < MIN(tests->len, MAX_EXCLUSIVE_TRACES); i++) {
      EverestExclusiveTrace *exclusive = g_new(EverestExclusiveTrace, 1);
      *exclusive = (EverestExclusiveTrace){
          side, g_ptr_array_ref(((const EverestTestCase *)tests->pdata[i])->trace)};
      g_ptr_array_add(self->exclusive_traces, exclusive);
    }
  }
  g_ptr_array_sort(self->exclusive_traces, compare_trace_lengths);
  return true;
}

/* Returns true if both alphabets have visible labels other than δ, but none in common. */
static bool are_disjoint(const EverestAlphabet *a, const EverestAlphabet *b)
{
  guint32 end_a = MIN(a->count, a->delta), end_b = MIN(b->count, b->delta);
  for (EverestLabelId label = EVEREST_TAU + 1; label < end_a; label++)
    if (everest_alphabet_find(b, everest_alphabet_text(a, label)) != EVEREST_NONE)
      return false;
  return end_a > EVEREST_TAU + 1 && end_b > EVEREST_TAU + 1;
}

static bool check_comparable(const EverestAlphabet *a, const EverestAlphabet *b, GError **error)
{
  g_autoptr(GPtrArray) ignored_warnings = everest_strings_new();
  if (a->type == b->type)
    return everest_alphabets_comparable(a, b, ignored_warnings, error);
  return everest_error_in_field(
      error, "inputs",
      _("only one of the models has inputs and outputs; list the input and output labels, or compare both models as plain LTSs"));
}

EverestDifference *everest_difference_compute(const EverestLts *a, const EverestLts *b,
                                              EverestDiffOptions options, EverestBudget *budget,
                                              GError **error)
{
  if (!check_comparable(a->alphabet, b->alphabet, error))
    return nullptr;
  g_autoptr(EverestDifference) self = g_new(EverestDifference, 1);
  *self = (EverestDifference){
      .models = {everest_lts_ref(a), everest_lts_ref(b)},
      .exclusive_traces = g_ptr_array_new_with_free_func(free_exclusive_trace),
      .changes = g_ptr_array_new_with_free_func(free_change),
      .unmatched_states = {everest_strings_new(), everest_strings_new()},
  };
  bool has_default_count = !options.max_change_count;
  if (has_default_count)
    options.max_change_count = EVEREST_DEFAULT_LISTED_CHANGES;
  if (!options.max_transition_count)
    options.max_transition_count = EVEREST_MAX_MATCHED_TRANSITIONS;

  if (are_disjoint(a->alphabet, b->alphabet)) {
    self->mode = EVEREST_DIFF_DISJOINT;
  } else if (MAX(everest_size_of(a).transitions, everest_size_of(b).transitions) >
             options.max_transition_count) {
    self->mode = EVEREST_DIFF_TOO_LARGE;
  } else {
    self->alignment = everest_alignment_new((const EverestLts *[]){a, b}, budget, error);
    if (!self->alignment || !list_changes(self, options.max_change_count, budget, error))
      return nullptr;
    group_exclusive_inputs(self);
  }
  /* A matching without changes is an isomorphism, which proves equivalence without a search. */
  bool is_isomorphic = self->alignment && !self->change_count;
  if (!is_isomorphic && !find_exclusive_traces(self, budget, error))
    return nullptr;
  self->is_equivalent = self->exclusive_traces->len == 0;
  /* Thousands of changes that do not affect the behaviour are only counted. */
  if (self->is_equivalent && has_default_count && self->changes->len < self->change_count)
    g_ptr_array_set_size(self->changes, (int)MIN(self->changes->len, EVEREST_MAX_LEGIBLE_CHANGES));
  return g_steal_pointer(&self);
}
