#include "generation/symbolic/cover.h"

#include "base/i18n.h"
#include "generation/symbolic/constraints.h"
#include "generation/symbolic/error-trace.h"
#include "generation/symbolic/planner.h"
#include "model/builder.h"

constexpr guint MAX_FINAL_OUTPUTS = 32;
constexpr double PROOF_SECONDS = 2;

static void add_fired(EverestKeyTable *transitions, const EverestSymbolicModel *model,
                      EverestSymbolicEdge edge)
{
  EverestIdSpan fired = everest_symbolic_get_set(model, edge.fired);
  for (gsize i = 0; i < fired.len; i++)
    everest_key_table_add(transitions, fired.data[i]);
}

guint32 everest_symbolic_cover_step(EverestSymbolicModel *model, guint32 node, EverestLabelId label,
                                    EverestKeyTable *transitions)
{
  EverestSymbolicEdge edge;
  if (!everest_symbolic_follow(model, node, label, &edge, nullptr))
    return EVEREST_NONE;
  if (node == EVEREST_SYMBOLIC_ROOT)
    add_fired(transitions, model, model->initial_edge);
  add_fired(transitions, model, edge);
  return edge.target;
}

/* The part of a model along some traces. */
typedef struct {
  EverestSymbolicModel *model;
  EverestKeyTable nodes, labels; /* they number the builder's */
  EverestBuilder builder;
  GRand *random;
} SubmodelBuilder;

static bool add_edge(SubmodelBuilder *self, guint32 node, EverestLabelId label, guint32 *target,
                     GError **error)
{
  EverestSymbolicEdge edge;
  if (!everest_symbolic_follow(self->model, node, label, &edge, error))
    return false;
  *target = edge.target;
  if (edge.target != EVEREST_NONE && (label != self->model->alphabet->delta || *target != node))
    everest_builder_add(&self->builder, everest_key_table_find(&self->nodes, node),
                        everest_key_table_add(&self->labels, label),
                        everest_key_table_add(&self->nodes, edge.target));
  return true;
}

/* The other observations are added too, since reports list them as allowed. */
static bool add_trace(SubmodelBuilder *self, EverestIdSpan trace, GError **error)
{
  EverestSymbolicModel *model = self->model;
  g_auto(EverestIds) others = {};
  guint32 node = EVEREST_SYMBOLIC_ROOT;
  for (gsize i = 0; i <= trace.len; i++) {
    everest_symbolic_list_observations(model, node, self->random, &others);
    for (gsize k = 0; k < others.len; k++)
      if ((i == trace.len || others.len > 1) &&
          !add_edge(self, node, others.data[k], &(guint32){}, error))
        return false;
    if (i < trace.len && !add_edge(self, node, trace.data[i], &node, error))
      return false;
    if (node == EVEREST_NONE)
      return everest_error_set(
          error, EVEREST_ERROR_INPUT,
          _("the specification does not allow %s at step %s; generate the suite again"),
          everest_alphabet_text(model->alphabet, trace.data[i]), everest_count(i + 1).text);
  }
  return true;
}

static EverestSuite *finish_suite(SubmodelBuilder *self, const EverestTraces *traces,
                                  EverestBudget *budget, GError **error)
{
  gsize count = self->labels.keys.len;
  g_autofree EverestLabel *labels = g_new(EverestLabel, count + 1);
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, count + 1);
  for (gsize i = 0; i < count; i++)
    labels[i] = self->model->alphabet->labels[self->labels.keys.data[i]];
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, labels, count, ids);
  g_autoptr(EverestLts) part = everest_builder_finish(&self->builder, alphabet, ids, 0);
  g_auto(EverestTraces) mapped = {};
  for (gsize i = 0; i < everest_traces_count(traces); i++) {
    EverestIdSpan trace = everest_traces_get(traces, i);
    for (gsize k = 0; k < trace.len; k++)
      everest_vec_push(&mapped.labels,
                       everest_alphabet_find(
                           alphabet, everest_alphabet_text(self->model->alphabet, trace.data[k])));
    everest_traces_end(&mapped);
  }
  EverestSuite *suite = everest_suite_new_traces(part, &mapped, nullptr, nullptr, budget, error);
  if (suite)
    suite->chart = everest_symbolic_chart_ref(self->model->chart);
  return suite;
}

EverestSuite *everest_suite_new_for_chart(EverestSymbolicModel *model, const EverestTraces *traces,
                                          gsize *rejected_index, EverestBudget *budget,
                                          GError **error)
{
  SubmodelBuilder self = {model, .random = g_rand_new_with_seed(1)};
  everest_key_table_add(&self.nodes, EVEREST_SYMBOLIC_ROOT);
  *rejected_index = 0;
  while (*rejected_index < everest_traces_count(traces) &&
         add_trace(&self, everest_traces_get(traces, *rejected_index), error))
    ++*rejected_index;
  EverestSuite *suite = *rejected_index == everest_traces_count(traces)
                            ? finish_suite(&self, traces, budget, error)
                            : nullptr;
  everest_key_table_clear(&self.nodes);
  everest_key_table_clear(&self.labels);
  everest_builder_clear(&self.builder);
  g_rand_free(self.random);
  return suite;
}

typedef struct {
  EverestPlanner *planner;
  EverestTraces *traces;
  EverestKeyTable *covered;
  guint32 node;
  bool ends_in_expiry;
} Tour;

static bool take_step(Tour *self, EverestLabelId label, GError **error)
{
  EverestSymbolicModel *model = self->planner->model;
  if (!everest_symbolic_follow(model, self->node, label, &(EverestSymbolicEdge){}, error))
    return false;
  everest_planner_record_step(self->planner, self->node, label);
  everest_vec_push(&self->traces->labels, label);
  self->ends_in_expiry = everest_symbolic_get_duration(model, label) >= 0;
  self->node = everest_symbolic_cover_step(model, self->node, label, self->covered);
  return true;
}

static bool end_test(Tour *self, GError **error)
{
  EverestSymbolicModel *model = self->planner->model;
  g_auto(EverestIds) labels = {};
  /* Only a further input shows that a time event without an output has occurred. */
  EverestLabelId input = EVEREST_NONE;
  if (self->ends_in_expiry && !model->nodes.data[self->node].has_output &&
      (!everest_symbolic_select_input(model, self->node, 0, self->planner->random, &input, error) ||
       (input != EVEREST_NONE && !take_step(self, input, error))))
    return false;
  for (guint i = 0; i < MAX_FINAL_OUTPUTS && model->nodes.data[self->node].has_output; i++) {
    everest_symbolic_list_observations(model, self->node, self->planner->random, &labels);
    if (!take_step(self, labels.data[0], error))
      return false;
  }
  self->ends_in_expiry = false;
  everest_traces_end(self->traces);
  self->node = EVEREST_SYMBOLIC_ROOT;
  return true;
}

/* Ends, since each plan closes a goal. */
static bool tour_goals(Tour *self, GError **error)
{
  g_auto(EverestPlan) plan = {};
  guint32 goal = EVEREST_NONE;
  while (everest_planner_find_plan(self->planner, self->node, &plan, &goal, error)) {
    if (!plan.len)
      return end_test(self, error);
    if (plan.data[0].source != self->node && !end_test(self, error))
      return false;
    for (gsize i = 0; i < plan.len; i++)
      if (!take_step(self, plan.data[i].label, error))
        return false;
    self->planner->is_closed[goal] = true;
  }
  return false;
}

EverestSuite *everest_cover_chart(const EverestSymbolicChart *chart, guint64 *covered_count,
                                  guint64 *unreachable_count, GPtrArray *warnings,
                                  EverestBudget *budget, GError **error)
{
  everest_budget_begin(budget, N_("covering the remaining transitions"), 0);
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, budget, error);
  if (!model)
    return nullptr;
  g_autoptr(EverestPlanner) planner = everest_planner_new(model, 1);
  planner->max_depth = EVEREST_MAX_PLAN_INPUTS;
  /* GraphWalker's edge coverage has no boundary values. */
  for (gsize i = 0; everest_chart_is_graphwalker(chart->chart) && i < chart->goals.goals.len; i++)
    planner->is_closed[i] |= chart->goals.goals.data[i].comparison != nullptr;
  g_auto(EverestTraces) traces = {};
  g_auto(EverestKeyTable) covered = {};
  add_fired(&covered, model, model->initial_edge);
  if (!tour_goals(&(Tour){planner, &traces, &covered, .node = EVEREST_SYMBOLIC_ROOT}, error)) {
    everest_symbolic_shorten_error(model, error);
    return nullptr;
  }
  everest_strings_extend(warnings, chart->chart->notes);
  everest_stepper_add_notes(model->stepper, warnings);
  g_autoptr(EverestSolver) solver = everest_solver_new(PROOF_SECONDS, budget);
  for (guint32 i = 0; i < chart->chart->transitions.len; i++) {
    bool is_covered = everest_key_table_find(&covered, i) != EVEREST_NONE;
    if (!everest_symbolic_chart_is_coverage_target(chart, i))
      continue;
    *covered_count += is_covered;
    if (is_covered)
      continue;
    EverestSatResult result = EVEREST_UNKNOWN;
    if (!everest_condition_solve(chart->chart, i, nullptr, nullptr, solver, &result, nullptr) &&
        !everest_budget_check(budget, error))
      return nullptr;
    *unreachable_count += result == EVEREST_UNSAT;
    g_autofree char *transition = everest_symbolic_chart_describe_transition(chart, i);
    everest_strings_add(warnings,
                        result == EVEREST_UNSAT
                            ? _("Not covered, since no values satisfy its guard: %s")
                            : _("Not covered, since the search found no trace that enables it: %s"),
                        transition);
  }
  return everest_suite_new_for_chart(model, &traces, &(gsize){}, budget, error);
}
