#include "execution/gates/fault-locator.h"

#include "execution/online/path-search.h"

constexpr gint64 PATH_WORK_LIMIT = 2000000;

typedef struct {
  EverestFaultLocator *locator;
  EverestLabelId input; /* the last, or EVEREST_NONE */
  guint32 source;       /* the oracle's node before it */
  guint32 node;         /* at the end; EVEREST_NONE if the specification lacks the trace */
} Location;

bool everest_fault_locator_init(EverestFaultLocator *self, EverestSource *source,
                                const EverestSymbolicChart *chart, EverestBudget *budget,
                                GError **error)
{
  self->budget = budget;
  if (chart) {
    EverestSymbolicModel *model = everest_symbolic_model_new(chart, budget, error);
    if (model)
      self->oracle = everest_oracle_init_for_chart(model);
    return model != nullptr;
  }
  if (!source)
    return true;
  self->own_source = source->lts ? everest_source_new_for_lts(source->lts) : nullptr;
  self->source = self->own_source ? self->own_source : source;
  EverestSuspension *suspension = everest_suspension_new_for_source(self->source, budget, error);
  return suspension && everest_oracle_init_for_suspension(&self->oracle, suspension,
                                                          source->alphabet, budget, error);
}

void everest_fault_locator_clear(EverestFaultLocator *self)
{
  g_clear_pointer(&self->oracle.symbolic, everest_symbolic_model_free);
  g_clear_pointer(&self->oracle.suspension, everest_suspension_free);
  g_clear_pointer(&self->own_source, everest_source_free);
  everest_interner_clear(&self->state_sets);
}

void everest_fault_locator_set_budget(EverestFaultLocator *self, EverestBudget *budget)
{
  self->budget = budget;
  if (self->oracle.symbolic)
    everest_symbolic_model_set_budget(self->oracle.symbolic, budget);
}

static Location follow_trace(EverestFaultLocator *self, const GPtrArray *trace, GError **error)
{
  const EverestOracle *oracle = &self->oracle;
  Location location = {self, EVEREST_NONE, .node = oracle->alphabet ? oracle->root : EVEREST_NONE};
  for (guint i = 0; i < trace->len && location.node != EVEREST_NONE; i++) {
    EverestLabelId label = everest_oracle_find_label(oracle, trace->pdata[i]);
    guint32 node = location.node;
    if (label == EVEREST_NONE ||
        !everest_oracle_follow_edge(oracle, node, label, &location.node, self->budget, error)) {
      location.node = EVEREST_NONE;
    } else if (everest_alphabet_is_input(oracle->alphabet, label)) {
      location.input = label;
      location.source = node;
    }
  }
  return location;
}

/* The outputs that are due, as they are drawn, tell the guarded transitions of one event apart. */
static void list_chart_states(EverestSymbolicModel *model, guint32 node, EverestIds *ids)
{
  for (gsize i = 0; i < everest_symbolic_count_states(model, node); i++) {
    const EverestMoves *moves =
        everest_stepper_list_moves(model->stepper, everest_symbolic_get_state(model, node, i));
    if (moves->len && moves->data[0].kind == EVEREST_MOVE_OUTPUT)
      everest_vec_push(ids,
                       (guint32)(moves->data[0].action - model->chart->chart->data->actions.data));
  }
  ids->len = everest_sort_ids(ids->data, ids->len);
  everest_vec_push(ids, model->nodes.data[node].configuration);
}

/* Interns the states of `node` that take `input`. For EVEREST_NONE, it interns those that do not
 * only take τ, so that an observed δ makes no difference. */
static guint32 intern_states(EverestFaultLocator *self, guint32 node, EverestLabelId input)
{
  g_auto(EverestIds) ids = {};
  everest_vec_reserve(&ids, 1);
  EverestIdSpan states = {};
  if (self->oracle.symbolic)
    list_chart_states(self->oracle.symbolic, node, &ids);
  else
    states = everest_suspension_members(self->oracle.suspension, node);
  for (gsize i = 0; i < states.len; i++) {
    EverestEdges edges = {};
    everest_source_edges(self->source, states.data[i], &edges, nullptr, nullptr);
    if (input != EVEREST_NONE ? everest_edges_follow(edges, input) != EVEREST_NONE
                              : edges.begin == edges.end || edges.end[-1].label != EVEREST_TAU)
      everest_vec_push(&ids, states.data[i]);
  }
  return everest_interner_add_ids(&self->state_sets, ids.data, ids.len);
}

static char *format_trace_key(const GPtrArray *trace, const char *observed)
{
  GString *key = g_string_new(nullptr);
  for (guint i = 0; i < trace->len; i++)
    if (!g_str_equal(trace->pdata[i], EVEREST_DELTA_TEXT))
      g_string_append_c(g_string_append(key, trace->pdata[i]), '\n');
  return g_string_free(g_string_append(key, observed), false);
}

char *everest_fault_locator_get_key(EverestFaultLocator *self, const GPtrArray *trace,
                                    const char *observed, GString *values, bool *is_obsolete,
                                    GError **error)
{
  const EverestOracle *oracle = &self->oracle;
  g_autofree char *text = g_utf8_make_valid(observed ? observed : "", -1);
  Location location = follow_trace(self, trace, error);
  *is_obsolete = oracle->alphabet != nullptr;
  if (location.node == EVEREST_NONE)
    return format_trace_key(trace, text);
  EverestLabelId label = observed ? everest_oracle_find_label(oracle, text) : EVEREST_NONE;
  *is_obsolete = everest_oracle_get_successor(oracle, location.node, label) != EVEREST_NONE;
  guint32 source_states = location.input == EVEREST_NONE
                              ? EVEREST_NONE
                              : intern_states(self, location.source, location.input);
  guint32 states = intern_states(self, location.node, EVEREST_NONE);
  if (oracle->symbolic) {
    g_autoptr(GPtrArray) allowed = everest_oracle_list_allowed(oracle, location.node);
    g_autofree char *outputs = everest_strings_join(allowed, " ");
    g_string_append_printf(values, "\n%u\n%s\n%s", location.input, outputs, text);
  }
  EverestLabelId event = everest_oracle_get_event(oracle, label);
  return g_strdup_printf(
      "%u %u %u %s", source_states, everest_oracle_get_event(oracle, location.input), states,
      event == EVEREST_NONE ? text : everest_alphabet_text(oracle->alphabet, event));
}

static bool have_equal_states(const Location *goal, guint32 node, guint32 other_node,
                              EverestLabelId input)
{
  return intern_states(goal->locator, node, input) ==
         intern_states(goal->locator, other_node, input);
}

static EverestEdgeRole classify_prefix_edge(guint32 source, EverestEdge edge, gpointer data)
{
  const Location *goal = data;
  return edge.label == goal->input && have_equal_states(goal, source, goal->source, goal->input)
             ? EVEREST_EDGE_GOAL
             : EVEREST_EDGE_INCLUDED;
}

static EverestEdgeRole classify_suffix_edge(guint32, EverestEdge edge, gpointer data)
{
  const Location *goal = data;
  if (everest_alphabet_is_input(goal->locator->oracle.alphabet, edge.label))
    return EVEREST_EDGE_EXCLUDED;
  return have_equal_states(goal, edge.target, goal->node, EVEREST_NONE) ? EVEREST_EDGE_GOAL
                                                                        : EVEREST_EDGE_INCLUDED;
}

/* Appends the labels of a path from `*node`, and moves that to its end. */
static bool append_path(EverestPathSearch *search, guint32 *node, GPtrArray *trace)
{
  g_auto(EverestSteps) path = {};
  if (!everest_path_search_run(search, *node, &path, nullptr, nullptr) || !path.len)
    return false;
  for (gsize i = 0; i < path.len; i++)
    g_ptr_array_add(trace,
                    g_strdup(everest_alphabet_text(search->oracle->alphabet, path.data[i].label)));
  EverestStep last = everest_vec_last(&path);
  return everest_oracle_follow_edge(search->oracle, last.source, last.label, node, nullptr,
                                    nullptr);
}

GPtrArray *everest_fault_locator_find_trace(EverestFaultLocator *self, const GPtrArray *trace)
{
  Location goal = follow_trace(self, trace, nullptr);
  if (goal.node == EVEREST_NONE || self->oracle.symbolic)
    return nullptr;
  g_autoptr(GPtrArray) shortest = everest_strings_new();
  guint32 node = self->oracle.root;
  EverestPathSearch search = {&self->oracle, classify_prefix_edge, &goal, nullptr, PATH_WORK_LIMIT};
  if (goal.input != EVEREST_NONE && !append_path(&search, &node, shortest))
    return nullptr;
  search.classify_edge = classify_suffix_edge;
  return have_equal_states(&goal, node, goal.node, EVEREST_NONE) ||
                 append_path(&search, &node, shortest)
             ? g_steal_pointer(&shortest)
             : nullptr;
}
