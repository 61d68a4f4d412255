#include "jobs/merged-graph.h"

#include "base/i18n.h"
#include "model/builder.h"
#include "verification/diff/alignment.h"

/* The first edge of a transition, before the builder has sorted the edges. */
typedef struct {
  EverestStateId source;
  EverestEdge edge;
  EverestEdgeMark mark;
} FirstEdge;

typedef struct {
  EverestMergedGraph *merged;
  const EverestAlignment *alignment;
  EverestBuilder builder;
  EverestInterner changed_outputs;    /* as labels, after those of the alignment's alphabet */
  EVEREST_VEC(FirstEdge) first_edges; /* `merged->edges` holds indices in it until the end */
  guint unchanged_count;
  EverestMergeOptions options;
  guint shown_count; /* of changes */
} Merge;

static void clear_merge(Merge *self)
{
  everest_builder_clear(&self->builder);
  everest_interner_clear(&self->changed_outputs);
  everest_vec_clear(&self->first_edges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, clear_merge)

void everest_merged_graph_free(EverestMergedGraph *self)
{
  g_clear_pointer(&self->view, everest_view_unref);
  for (int side = 0; side < 2; side++) {
    g_free(self->states[side]);
    g_free(self->edges[side]);
  }
  g_free(self);
}

static EverestStateId add_state(Merge *self, int side, guint32 node)
{
  EverestStateId *const *states = self->merged->states;
  if (states[side][node] != EVEREST_NONE)
    return states[side][node];
  guint32 partner = self->alignment->matching.partners[side][node];
  g_autofree char *name = everest_difference_format_node(self->merged->difference, side, node);
  states[side][node] = everest_builder_fresh_state(&self->builder, name);
  if (partner != EVEREST_NONE)
    states[!side][partner] = states[side][node];
  return states[side][node];
}

static EverestStateId add_transient_state(Merge *self)
{
  g_autofree char *name = g_strdup_printf("·%u", self->builder.state_count);
  EverestStateId state = everest_builder_fresh_state(&self->builder, name);
  everest_builder_mark_transient(&self->builder, state);
  return state;
}

/* Returns the label "old → new" for the transition `index` of A. */
static EverestLabelId add_changed_output(Merge *self, guint32 index)
{
  const EverestDiffGraphs *graphs = &self->alignment->graphs;
  bool is_mealy = graphs->sides[0].lts->mealy && graphs->sides[1].lts->mealy;
  g_autoptr(GString) name = g_string_new(nullptr);
  for (int side = 0; side < 2; side++) {
    guint32 transition = side ? self->alignment->counterparts[0][index] : index;
    EverestIdSpan labels =
        everest_interner_ids(&graphs->outputs, graphs->sides[side].outgoing[transition].output);
    /* The new label supplies the first marker. A Mealy machine is drawn without markers. */
    for (gsize i = 0; i < labels.len; i++)
      g_string_append_printf(name, "%s%s", i ? ", " : "",
                             is_mealy || !name->len
                                 ? graphs->alphabet->labels[labels.data[i]].name
                                 : everest_alphabet_text(graphs->alphabet, labels.data[i]));
    g_string_append_printf(name, "%s%s", labels.len ? "" : "ε", side ? "" : " → ");
  }
  return graphs->alphabet->count +
         everest_interner_add_string(&self->changed_outputs, name->str, name->len);
}

/* Counterparts with one target share an edge; with two, they are a removed and an added edge. */
static EverestEdgeMark get_mark(const EverestAlignment *alignment, int side, guint32 index)
{
  guint32 counterpart = alignment->counterparts[side][index];
  guint32 index_a = side ? counterpart : index;
  if (counterpart == EVEREST_NONE || !everest_alignment_has_same_target(alignment, index_a))
    return side ? EVEREST_EDGE_MARK_ADDED : EVEREST_EDGE_MARK_REMOVED;
  return everest_alignment_has_same_output(alignment, index_a) ? EVEREST_EDGE_MARK_NONE
                                                               : EVEREST_EDGE_MARK_CHANGED;
}

static void add_transition(Merge *self, int side, guint32 index)
{
  guint32 *const *edges = self->merged->edges;
  if (index == EVEREST_NONE || edges[side][index] != EVEREST_NONE)
    return;
  const EverestDiffGraphs *graphs = &self->alignment->graphs;
  const EverestDiffTransition *transition = &graphs->sides[side].outgoing[index];
  guint32 counterpart = self->alignment->counterparts[side][index];
  EverestEdgeMark mark = get_mark(self->alignment, side, index);
  edges[side][index] = (guint32)self->first_edges.len;
  if (mark == EVEREST_EDGE_MARK_NONE || mark == EVEREST_EDGE_MARK_CHANGED)
    edges[!side][counterpart] = edges[side][index];
  self->unchanged_count += mark == EVEREST_EDGE_MARK_NONE;

  g_auto(EverestIds) labels = {};
  if (transition->input != EVEREST_NONE)
    everest_vec_push(&labels, transition->input);
  EverestIdSpan outputs = everest_interner_ids(&graphs->outputs, transition->output);
  if (mark == EVEREST_EDGE_MARK_CHANGED)
    everest_vec_push(&labels, add_changed_output(self, side ? counterpart : index));
  else
    everest_ids_append(&labels, outputs.data, outputs.len);
  EverestStateId source = add_state(self, side, transition->source);
  for (gsize i = 0; i < labels.len; i++) {
    EverestStateId target =
        i + 1 < labels.len ? add_transient_state(self) : add_state(self, side, transition->target);
    everest_builder_add(&self->builder, source, labels.data[i], target);
    if (i == 0)
      everest_vec_push(&self->first_edges,
                       (FirstEdge){source, everest_edge(labels.data[i], target), mark});
    source = target;
  }
}

static void get_path(const EverestAlignment *alignment, const EverestChange *change,
                     EverestIds *transitions)
{
  int side = change->trace_side;
  everest_diff_paths_get_path(&alignment->paths[side], &alignment->graphs.sides[side],
                              change->nodes[side], transitions);
}

static bool add_transitions(Merge *self, bool shows_unchanged, EverestBudget *budget,
                            GError **error)
{
  const GPtrArray *changes = self->merged->difference->changes;
  g_auto(EverestIds) path = {};
  const EverestMergeOptions *options = &self->options;
  guint end = options->end_index ? options->end_index : changes->len;
  for (guint i = options->first_index; i < end; i++) {
    const EverestChange *change = changes->pdata[i];
    if (options->max_change_count && self->shown_count == options->max_change_count)
      break;
    if (options->omits_groups && change->group_size)
      continue;
    self->shown_count++;
    if (!everest_budget_check(budget, error))
      return false;
    get_path(self->alignment, change, &path);
    for (gsize step = 0; step < path.len; step++)
      add_transition(self, change->trace_side, path.data[step]);
    add_transition(self, 0, change->transitions[0]);
    add_transition(self, 1, change->transitions[1]);
  }
  for (int side = 0; shows_unchanged && side < 2; side++)
    for (guint32 i = 0; i < self->alignment->graphs.sides[side].transition_count; i++) {
      if (!everest_budget_tick(budget, i, error))
        return false;
      add_transition(self, side, i);
    }
  return true;
}

/* Makes the model, and gives `first_edges` its label ids. */
static EverestLts *finish_model(Merge *self, EverestStateId initial)
{
  const EverestDiffGraphs *graphs = &self->alignment->graphs;
  const EverestAlphabet *common = graphs->alphabet;
  guint32 count = common->count + everest_interner_count(&self->changed_outputs);
  g_autofree EverestLabel *labels = g_new0(EverestLabel, count);
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, count);
  memcpy(labels, common->labels, common->count * sizeof *labels);
  for (guint32 i = common->count; i < count; i++) {
    labels[i].kind = common->type == EVEREST_MODEL_LTS ? EVEREST_LABEL_PLAIN : EVEREST_LABEL_OUTPUT;
    labels[i].name = everest_interner_string(&self->changed_outputs, i - common->count);
  }
  g_autoptr(EverestAlphabet) alphabet = everest_alphabet_new(common->type, labels, count, ids);
  for (gsize i = 0; i < self->first_edges.len; i++)
    self->first_edges.data[i].edge.label = ids[self->first_edges.data[i].edge.label];
  EverestLts *lts = everest_builder_finish(&self->builder, alphabet, ids, initial);
  lts->mealy = graphs->sides[0].lts->mealy && graphs->sides[1].lts->mealy;
  return lts;
}

static void mark_side(const Merge *self, int side)
{
  EverestMergedGraph *merged = self->merged;
  const EverestLts *lts = merged->view->lts;
  const EverestDiffGraph *graph = &self->alignment->graphs.sides[side];
  for (guint32 node = 0; node < graph->node_count; node++)
    if (self->alignment->matching.partners[side][node] == EVEREST_NONE)
      everest_view_mark(merged->view, merged->states[side][node],
                        side ? EVEREST_MARK_ADDED : EVEREST_MARK_REMOVED);
  for (guint32 i = 0; i < graph->transition_count; i++) {
    if (merged->edges[side][i] == EVEREST_NONE)
      continue;
    const FirstEdge *first = &self->first_edges.data[merged->edges[side][i]];
    const EverestEdge *edge =
        everest_edges_with_label(everest_lts_edges(lts, first->source), first->edge.label).begin;
    while (edge->target != first->edge.target)
      edge++;
    merged->edges[side][i] = (guint32)(edge - lts->edges);
    if (first->mark != EVEREST_EDGE_MARK_NONE)
      everest_view_mark_edge(merged->view, merged->edges[side][i], first->mark);
  }
}

static char *format_note(const EverestDifference *difference, guint folded_count)
{
  GString *note = g_string_new(nullptr);
  if (difference->change_count)
    g_string_printf(note, _("%sonly in A, %sonly in B, %sanother output."),
                    everest_edge_mark_get_sign(EVEREST_EDGE_MARK_REMOVED),
                    everest_edge_mark_get_sign(EVEREST_EDGE_MARK_ADDED),
                    everest_edge_mark_get_sign(EVEREST_EDGE_MARK_CHANGED));
  if (folded_count) {
    g_string_append(note, note->len ? " " : "");
    g_string_append_printf(note,
                           everest_ngettext("%s unchanged transition is hidden.",
                                            "%s unchanged transitions are hidden.", folded_count),
                           everest_count(folded_count).text);
  }
  return g_string_free(note, note->len == 0);
}

EverestMergedGraph *everest_merged_graph_new(const EverestDifference *difference,
                                             EverestMergeOptions options, EverestBudget *budget,
                                             GError **error)
{
  const EverestDiffGraph *graphs = difference->alignment->graphs.sides;
  g_autoptr(EverestMergedGraph) self = g_new0(EverestMergedGraph, 1);
  self->difference = difference;
  for (int side = 0; side < 2; side++) {
    self->states[side] = everest_new_unset(graphs[side].node_count);
    self->edges[side] = everest_new_unset(graphs[side].transition_count + 1);
  }
  g_auto(Merge) merge = {.merged = self, .alignment = difference->alignment, .options = options};
  EverestStateId initial = add_state(&merge, 0, graphs[0].initial);
  /* Without a change, nothing but the initial state would remain. */
  if (!add_transitions(&merge, options.shows_unchanged || !difference->change_count, budget, error))
    return nullptr;
  g_autoptr(EverestLts) lts = finish_model(&merge, initial);
  self->view = everest_view_new(lts);
  mark_side(&merge, 0);
  mark_side(&merge, 1);
  self->view->note = format_note(difference, difference->unchanged_count - merge.unchanged_count);
  if (!options.shows_unchanged && merge.shown_count < difference->change_count) {
    g_autofree char *note = self->view->note;
    self->view->note = g_strdup_printf(_("%s Changes shown: %s of %s."), note,
                                       everest_count(merge.shown_count).text,
                                       everest_count(difference->change_count).text);
  }
  return g_steal_pointer(&self);
}

EverestHighlight *everest_merged_graph_highlight_change(const EverestMergedGraph *self,
                                                        const EverestChange *change,
                                                        gboolean includes_transition)
{
  const EverestLts *lts = self->view->lts;
  int side = change->trace_side;
  g_auto(EverestIds) edges = {};
  get_path(self->difference->alignment, change, &edges);
  for (gsize i = 0; i < edges.len; i++)
    edges.data[i] = self->edges[side][edges.data[i]];
  int last_side = change->transitions[1] != EVEREST_NONE;
  if (includes_transition)
    everest_vec_push(&edges, self->edges[last_side][change->transitions[last_side]]);

  EverestStateId source = self->states[side][change->nodes[side]];
  g_auto(EverestPath) path = {};
  everest_vec_push(&path.states, change->trace ? lts->initial : source);
  for (gsize i = 0; i < edges.len; i++)
    for (const EverestEdge *edge = &lts->edges[edges.data[i]];;
         edge = everest_lts_edges(lts, edge->target).begin) {
      everest_vec_push(&path.labels, edge->label);
      everest_vec_push(&path.states, edge->target);
      if (!everest_lts_is_transient(lts, edge->target))
        break;
    }
  return everest_highlight_copy(&(EverestHighlight){.path = &path, .current = {&source, 1}});
}
