#include "generation/symbolic/goals.h"

constexpr guint MAX_PATH_TRANSITIONS = 6;
constexpr guint MAX_PATHS = 64; /* from one transition */

typedef struct {
  EverestGoals *result;
  const EverestChart *chart;
  EVEREST_VEC(EverestPathStep) path;
  guint32 first_transition;
  guint path_count;
} Builder;

const EverestChartAction *everest_chart_get_event(const EverestChart *chart, guint32 transition)
{
  guint32 trigger = chart->transitions.data[transition].trigger;
  return trigger == EVEREST_NONE ? nullptr
                                 : &chart->data->actions.data[chart->data->events[trigger]];
}

bool everest_expression_is_scalar_comparison(const EverestExpression *expression)
{
  if (!everest_op_is_comparison(expression->op))
    return false;
  for (int i = 0; i < 2; i++)
    if (expression->operands[i]->is_list || everest_op_is_predicate(expression->operands[i]->op))
      return false;
  return true;
}

static void add_boundaries(Builder *self, EverestGoal goal, const EverestExpression *expression)
{
  if (!expression)
    return;
  g_autoptr(GPtrArray) comparisons = g_ptr_array_new();
  everest_expression_list_comparisons(expression, comparisons);
  goal.expression = expression;
  for (guint i = 0; i < comparisons->len; i++) {
    goal.comparison = comparisons->pdata[i];
    if (everest_expression_is_scalar_comparison(goal.comparison) &&
        goal.comparison->operands[0]->type == EVEREST_TYPE_INT &&
        goal.comparison->operands[1]->type == EVEREST_TYPE_INT &&
        !everest_expression_has_leaf(goal.comparison, EVEREST_OP_PARAMETER, -1))
      for (goal.offset = -1; goal.offset <= 1; goal.offset++)
        everest_vec_push(&self->result->goals, goal);
  }
}

static void add_action_boundaries(Builder *self, EverestGoal goal, const EverestIds *actions)
{
  goal.is_in_assignment = true;
  for (gsize i = 0; i < actions->len; i++) {
    const EverestChartAction *action = &self->chart->data->actions.data[actions->data[i]];
    if (action->kind == EVEREST_ACTION_ASSIGN)
      add_boundaries(self, goal, action->value);
    for (gsize k = 0; k < action->arguments.len; k++)
      add_boundaries(self, goal, action->arguments.data[k].value);
  }
}

static void append_assignments(Builder *self, const EverestIds *actions)
{
  for (gsize i = 0; i < actions->len; i++)
    if (self->chart->data->actions.data[actions->data[i]].kind == EVEREST_ACTION_ASSIGN)
      everest_vec_push(&self->path, (EverestPathStep){EVEREST_PATH_ASSIGNMENT, actions->data[i]});
}

/* Adds the goals of transition `index`, and of those without a trigger that follow it. */
static void add_path(Builder *self, guint32 index, guint depth)
{
  const EverestChart *chart = self->chart;
  g_assert(chart->vertices.data);
  const EverestChartTransition *transition = &chart->transitions.data[index];
  const EverestVertex *target =
      transition->targets.len ? &chart->vertices.data[transition->targets.data[0]] : nullptr;
  gsize prefix_length = self->path.len;
  everest_vec_push(&self->path, (EverestPathStep){EVEREST_PATH_CONDITION, index});
  append_assignments(self, &transition->steps);
  if (target)
    append_assignments(self, &target->entry);

  guint32 start = (guint32)self->result->steps.len;
  EverestGoal goal = {self->first_transition, index, start, start + (guint32)prefix_length,
                      .end_step = start + (guint32)self->path.len};
  for (gsize i = 0; i < self->path.len; i++)
    everest_vec_push(&self->result->steps, self->path.data[i]);
  everest_vec_push(&self->result->goals, goal);
  /* The guards of a junction are in the conditions of the transitions into it. */
  EverestVertexKind source_kind = chart->vertices.data[transition->sources.data[0]].kind;
  if (!transition->is_else && source_kind != EVEREST_VERTEX_JUNCTION)
    add_boundaries(self, goal, chart->data->transitions[index].condition);
  add_action_boundaries(self, goal, &transition->steps);

  if (target && target->kind == EVEREST_VERTEX_JUNCTION)
    self->path.len = prefix_length + 1;
  bool has_event = chart->transitions.data[self->first_transition].trigger != EVEREST_NONE;
  for (gsize i = 0; has_event && target && i < target->outgoing.len; i++)
    if (chart->transitions.data[target->outgoing.data[i]].trigger == EVEREST_NONE &&
        depth < MAX_PATH_TRANSITIONS && ++self->path_count < MAX_PATHS)
      add_path(self, target->outgoing.data[i], depth + 1);
  self->path.len = prefix_length;
}

void everest_goals_init(EverestGoals *self, const EverestChart *chart)
{
  Builder builder = {self, .chart = chart};
  for (guint32 i = 0; i < chart->transitions.len; i++) {
    everest_vec_push(&self->starts, (guint32)self->goals.len);
    builder.first_transition = i;
    builder.path_count = 0;
    add_path(&builder, i, 1);
  }
  everest_vec_push(&self->starts, (guint32)self->goals.len);
  everest_vec_clear(&builder.path);
}

void everest_goals_clear(EverestGoals *self)
{
  everest_vec_clear(&self->goals);
  everest_vec_clear(&self->steps);
  everest_vec_clear(&self->starts);
}
