/* Groups triggers into events, and derives the condition under which each transition may fire. */
#include "base/i18n.h"
#include "parser/statechart/data/compiler.h"

constexpr guint32 MAX_JUNCTION_PATHS = 1000;

/* `node` borrows its operands. */
static const EverestExpression *share_node(EverestChartData *data, EverestExpression node)
{
  EverestExpression *copy = g_memdup2(&node, sizeof node);
  g_ptr_array_add(data->shared_nodes, copy);
  return copy;
}

/* Returns the predicate `a` `op` `b`, or the operand that is not nullptr. */
static const EverestExpression *combine(EverestChartData *data, EverestOp op,
                                        const EverestExpression *a, const EverestExpression *b)
{
  if (!a || !b)
    return a ? a : b;
  return share_node(
      data, (EverestExpression){op, EVEREST_TYPE_BOOL, .location = b->location,
                                .operands = {(EverestExpression *)a, (EverestExpression *)b}});
}

static const EverestExpression *compare_slot(EverestChartData *data,
                                             const EverestChartArgument *parameter, EverestOp op,
                                             gint64 value)
{
  EverestType type = parameter->domain.type;
  return combine(
      data, op,
      share_node(data, (EverestExpression){EVEREST_OP_VARIABLE, type, .number = parameter->slot}),
      share_node(data, (EverestExpression){.type = type, .number = value}));
}

/* Returns the condition that `parameter` is in its domain; nullptr if all of `enclosing` is. */
static const EverestExpression *restrict_parameter(EverestChartData *data,
                                                   const EverestChartArgument *parameter,
                                                   const EverestDomain *enclosing)
{
  const EverestDomain *domain = &parameter->domain;
  if (everest_domain_count_values(domain) == everest_domain_count_values(enclosing))
    return nullptr;
  if (!domain->symbols.len)
    return combine(data, EVEREST_OP_AND,
                   compare_slot(data, parameter, EVEREST_OP_GE, domain->range.low),
                   compare_slot(data, parameter, EVEREST_OP_LE, domain->range.high));
  const EverestExpression *result = nullptr;
  for (gsize i = 0; i < domain->symbols.len; i++)
    result = combine(data, EVEREST_OP_OR, result,
                     compare_slot(data, parameter, EVEREST_OP_EQ, domain->symbols.data[i]));
  return result;
}

/* Triggers with one name and the same parameter types are one event, under the first one's label.
 */
static void group_events(EverestChart *chart, EverestChartData *data)
{
  g_auto(EverestInterner) signatures = {};
  g_auto(EverestIds) events = {};
  everest_vec_reserve(&events, 1);
  data->events = everest_new_unset(everest_interner_count(&chart->labels));
  for (gsize i = 0; i < chart->transitions.len; i++) {
    if (data->transitions[i].trigger == EVEREST_NONE)
      continue;
    EverestChartAction trigger = data->actions.data[data->transitions[i].trigger];
    g_autoptr(GString) signature = g_string_new(trigger.name);
    for (gsize k = 0; k < trigger.arguments.len; k++)
      g_string_append_printf(signature, "\n%d", trigger.arguments.data[k].domain.type);
    guint32 index = everest_add_name(&signatures, signature->str);
    if (index == events.len) {
      data->events[trigger.label] = (guint32)data->actions.len;
      everest_vec_push(&events, data->events[trigger.label]);
      everest_vec_push(&data->actions, trigger);
      everest_vec_last(&data->actions).arguments = (typeof(trigger.arguments)){};
    }
    EverestChartAction *event = &data->actions.data[events.data[index]];
    for (gsize k = 0; k < trigger.arguments.len; k++) {
      EverestChartArgument parameter = trigger.arguments.data[k];
      if (k < event->arguments.len) {
        everest_domain_merge(&event->arguments.data[k].domain, &parameter.domain);
        continue;
      }
      parameter.domain = everest_domain_copy(&parameter.domain);
      everest_vec_push(&event->arguments, parameter);
    }
    chart->transitions.data[i].trigger = event->label;
  }
}

static const EverestExpression *build_local_condition(const EverestChart *chart,
                                                      EverestChartData *data, gsize index)
{
  const EverestTransitionData *transition = &data->transitions[index];
  const EverestExpression *ranges = nullptr;
  if (transition->trigger != EVEREST_NONE) {
    const EverestChartAction *trigger = &data->actions.data[transition->trigger];
    const EverestChartAction *event =
        &data->actions.data[data->events[chart->transitions.data[index].trigger]];
    for (gsize i = 0; i < trigger->arguments.len; i++)
      ranges = combine(
          data, EVEREST_OP_AND, ranges,
          restrict_parameter(data, &trigger->arguments.data[i], &event->arguments.data[i].domain));
  }
  return combine(data, EVEREST_OP_AND, ranges, transition->guard);
}

/* Returns the condition that no guard of the same source and event holds. */
static const EverestExpression *build_else(const EverestChart *chart, EverestChartData *data,
                                           const EverestChartTransition *transition)
{
  const EverestIds *outgoing = &chart->vertices.data[transition->sources.data[0]].outgoing;
  const EverestExpression *any = nullptr;
  for (gsize i = 0; i < outgoing->len; i++) {
    const EverestChartTransition *sibling = &chart->transitions.data[outgoing->data[i]];
    if (sibling->trigger == transition->trigger && sibling->guard_text)
      any = combine(data, EVEREST_OP_OR, any, data->transitions[outgoing->data[i]].condition);
  }
  return any ? combine(data, EVEREST_OP_EQ, share_node(data, (EverestExpression){}), any) : nullptr;
}

typedef struct {
  EverestChartCompiler *compiler;
  guint8 *is_on_path; /* by vertex */
  guint32 path_count;
} JunctionSearch;

/* Returns the condition of transition `index` and of some path through the junctions after it. */
static const EverestExpression *build_path_condition(JunctionSearch *self, guint32 index)
{
  const EverestChart *chart = self->compiler->chart;
  EverestChartData *data = self->compiler->data;
  const EverestExpression *own = data->transitions[index].condition, *any = nullptr;
  guint32 target = everest_chart_find_junction(chart, index);
  if (target == EVEREST_NONE || self->is_on_path[target])
    return own;
  const EverestIds *outgoing = &chart->vertices.data[target].outgoing;
  self->is_on_path[target] = true;
  for (gsize i = 0; i < outgoing->len && ++self->path_count <= MAX_JUNCTION_PATHS; i++) {
    const EverestExpression *branch = build_path_condition(self, outgoing->data[i]);
    any = branch ? combine(data, EVEREST_OP_OR, any, branch) : nullptr;
    if (!branch)
      break;
  }
  self->is_on_path[target] = false;
  return combine(data, EVEREST_OP_AND, own, any);
}

static bool add_junction_conditions(EverestChartCompiler *self)
{
  const EverestChart *chart = self->chart;
  g_autofree guint8 *is_on_path = g_new0(guint8, chart->vertices.len);
  g_autoptr(GPtrArray) conditions = g_ptr_array_new();
  for (guint32 i = 0; i < chart->transitions.len; i++) {
    JunctionSearch search = {self, .is_on_path = is_on_path};
    g_ptr_array_add(conditions, (gpointer)build_path_condition(&search, i));
    if (search.path_count > MAX_JUNCTION_PATHS)
      return everest_error_at(self->error,
                              (EverestPlace){chart->path, chart->transitions.data[i].line, 0},
                              _("more than %u branches of junctions follow this transition; make "
                                "some of the junctions choices"),
                              MAX_JUNCTION_PATHS);
    if (!everest_budget_tick(self->budget, i, self->error))
      return false;
  }
  for (guint i = 0; i < conditions->len; i++)
    self->data->transitions[i].condition = conditions->pdata[i];
  return true;
}

bool everest_compiler_build_conditions(EverestChartCompiler *self)
{
  EverestChart *chart = self->chart;
  EverestChartData *data = self->data;
  group_events(chart, data);
  for (gsize i = 0; i < chart->transitions.len; i++)
    data->transitions[i].condition = build_local_condition(chart, data, i);
  for (gsize i = 0; i < chart->transitions.len; i++)
    if (chart->transitions.data[i].is_else)
      data->transitions[i].condition =
          combine(data, EVEREST_OP_AND, data->transitions[i].condition,
                  build_else(chart, data, &chart->transitions.data[i]));
  if (!add_junction_conditions(self))
    return false;
  for (gsize i = 0; i < chart->transitions.len; i++) {
    EverestTransitionData *transition = &data->transitions[i];
    if (!transition->condition)
      continue;
    data->is_plain = false;
    transition->reads_environment =
        everest_expression_has_leaf(transition->condition, EVEREST_OP_PARAMETER, -1);
    data->branches_on_environment |=
        transition->reads_environment &&
        everest_vertex_is_pseudostate(
            &chart->vertices.data[chart->transitions.data[i].sources.data[0]]);
  }
  return true;
}
