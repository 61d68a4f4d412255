#include "parser/statechart/tasks.h"

#include "base/error.h"
#include "base/i18n.h"
#include "parser/statechart/data/effects.h"

typedef enum {
  LOUD_ENTRY = 1 << 0, /* entering something in it may emit a label, or lead out again */
  LOUD_EXIT = 1 << 1,
  REMEMBERS = 1 << 2,
  REMEMBERS_DEEPLY = 1 << 3,
} RegionFlags;

static void flag_outwards(const EverestChart *chart, guint8 *flags, guint32 vertex, guint8 flag)
{
  for (; vertex != EVEREST_CHART_ROOT; vertex = everest_chart_parent(chart, vertex))
    flags[chart->vertices.data[vertex].region] |= flag;
}

static void survey_vertex(const EverestChart *chart, guint8 *flags, guint32 index)
{
  const EverestVertex *vertex = &chart->vertices.data[index];
  flag_outwards(chart, flags, index,
                (vertex->entry.len ? LOUD_ENTRY : 0) | (vertex->exit.len ? LOUD_EXIT : 0));
  if (!everest_vertex_is_history(vertex))
    return;
  const EverestIds *regions = &chart->vertices.data[everest_chart_parent(chart, index)].regions;
  for (gsize i = 0; i < regions->len; i++)
    if (vertex->all_regions || regions->data[i] == vertex->region)
      flags[regions->data[i]] |=
          REMEMBERS | (vertex->kind == EVEREST_VERTEX_DEEP_HISTORY ? REMEMBERS_DEEPLY : 0);
}

static void survey_transition(const EverestChart *chart, guint8 *flags,
                              const EverestChartTransition *transition)
{
  const EverestVertex *source = &chart->vertices.data[transition->sources.data[0]];
  if (everest_vertex_is_pseudostate(source) &&
      (transition->steps.len || transition->scope != source->region ||
       (transition->guard && chart->data->variables.len)))
    flag_outwards(chart, flags, transition->sources.data[0], LOUD_ENTRY);
}

guint8 *everest_tasks_survey(const EverestChart *chart)
{
  guint8 *flags = g_new0(guint8, chart->regions.len);
  for (guint32 i = EVEREST_CHART_ROOT + 1; i < chart->vertices.len; i++)
    survey_vertex(chart, flags, i);
  for (gsize i = 0; i < chart->transitions.len; i++)
    survey_transition(chart, flags, &chart->transitions.data[i]);
  /* A region is made after the one around it. */
  for (gsize i = 0; i < chart->regions.len; i++) {
    guint32 outer = chart->vertices.data[chart->regions.data[i].owner].region;
    if (outer != EVEREST_NONE && flags[outer] & REMEMBERS_DEEPLY)
      flags[i] |= REMEMBERS | REMEMBERS_DEEPLY;
  }
  return flags;
}

static void push_task(EverestMachine *self, EverestChartTaskKind kind, guint32 subject,
                      guint32 detail)
{
  everest_vec_push(&self->now.agenda, (EverestChartTask){kind, subject, detail, 0});
}

void everest_tasks_push_group(EverestMachine *self, EverestChartTaskKind kind,
                              EverestIdSpan subjects, guint32 detail)
{
  guint32 group = subjects.len > 1;
  for (gsize i = 0; group && i < self->now.agenda.len; i++)
    group = MAX(group, self->now.agenda.data[i].group + 1);
  for (gsize i = subjects.len; i-- > 0;)
    everest_vec_push(&self->now.agenda, (EverestChartTask){kind, subjects.data[i], detail, group});
}

static void push_labels(EverestMachine *self, const EverestIds *labels)
{
  for (gsize i = labels->len; i-- > 0;)
    push_task(self,
              self->chart->data->actions.data[labels->data[i]].kind == EVEREST_ACTION_LABEL
                  ? EVEREST_TASK_EMIT
                  : EVEREST_TASK_ASSIGN,
              labels->data[i], 0);
}

static gboolean exits_source(const EverestChart *chart, guint32 transition, guint32 other)
{
  return everest_chart_child_towards(chart, chart->transitions.data[transition].scope,
                                     chart->transitions.data[other].sources.data[0]) !=
         EVEREST_NONE;
}

static gboolean conflicts(const EverestChart *chart, const EverestChartTask *task,
                          guint32 transition)
{
  return task->kind == EVEREST_TASK_FIRE && task->subject != transition &&
         (exits_source(chart, task->subject, transition) ||
          exits_source(chart, transition, task->subject));
}

gboolean everest_task_order_matters(const EverestMachine *self, const EverestChartTask *task)
{
  if (task->kind != EVEREST_TASK_FIRE)
    return self->region_flags[task->subject] &
           (task->kind == EVEREST_TASK_EXIT ? LOUD_EXIT : LOUD_ENTRY);
  const EverestChartTransition *transition = &self->chart->transitions.data[task->subject];
  if (transition->steps.len ||
      (transition->targets.len && self->region_flags[transition->scope] & (LOUD_ENTRY | LOUD_EXIT)))
    return TRUE;
  for (gsize i = 0; i < self->now.agenda.len; i++)
    if (conflicts(self->chart, &self->now.agenda.data[i], task->subject))
      return TRUE;
  return FALSE;
}

static gboolean needs_active(const EverestChart *chart, const EverestChartTask *task, guint32 state)
{
  if (task->kind == EVEREST_TASK_FIRE)
    return chart->transitions.data[task->subject].sources.data[0] == state;
  return (task->kind == EVEREST_TASK_ENTER || task->kind == EVEREST_TASK_RESTORE) &&
         chart->regions.data[task->subject].owner == state;
}

static void drop_tasks(EverestMachine *self,
                       gboolean (*lapses)(const EverestChart *, const EverestChartTask *, guint32),
                       guint32 cause)
{
  gsize kept = 0;
  for (gsize i = 0; i < self->now.agenda.len; i++)
    if (!lapses(self->chart, &self->now.agenda.data[i], cause))
      self->now.agenda.data[kept++] = self->now.agenda.data[i];
  self->now.agenda.len = kept;
}

static void fire(EverestMachine *self, guint32 index, guint32 junction_values)
{
  const EverestChartTransition *transition = &self->chart->transitions.data[index];
  if (self->now.via == EVEREST_NONE ||
      !everest_vertex_is_pseudostate(&self->chart->vertices.data[transition->sources.data[0]]))
    self->now.via = index;
  if (junction_values)
    self->now.junction_values = junction_values;
  if (self->records_paths)
    self->now.fired = everest_id_set_insert(&self->path_sets, self->now.fired, index);
  drop_tasks(self, conflicts, index);
  if (transition->targets.len)
    push_task(self, EVEREST_TASK_ENTER, transition->scope, index);
  push_labels(self, &transition->steps);
  /* A pseudostate may lead out of the region or to its history, and is itself never returned to. */
  if (transition->targets.len)
    push_task(
        self, EVEREST_TASK_EXIT, transition->scope,
        everest_vertex_is_pseudostate(&self->chart->vertices.data[transition->targets.data[0]]));
}

static EverestIdSpan regions_of(const EverestVertex *vertex)
{
  return (EverestIdSpan){vertex->regions.data, vertex->regions.len};
}

static void exit_region(EverestMachine *self, guint32 region, gboolean remember)
{
  guint32 state = everest_vertices_in(self->chart, &self->now.active, region);
  if (state == EVEREST_NONE)
    return;
  const EverestVertex *vertex = &self->chart->vertices.data[state];
  if (remember && self->region_flags[region] & REMEMBERS && vertex->kind == EVEREST_VERTEX_STATE)
    everest_vertices_add(&self->now.history, state);
  push_task(self, EVEREST_TASK_LEAVE, state, 0);
  push_labels(self, &vertex->exit);
  everest_tasks_push_group(self, EVEREST_TASK_EXIT, regions_of(vertex), TRUE);
}

static void leave(EverestMachine *self, guint32 state)
{
  everest_vertices_remove(&self->now.active, state);
  everest_vertices_remove(&self->now.settled, state);
  drop_tasks(self, needs_active, state);
}

/* Its regions get tasks of the given kind and detail. */
static void activate(EverestMachine *self, guint32 state, EverestChartTaskKind kind, guint32 detail)
{
  const EverestVertex *vertex = &self->chart->vertices.data[state];
  everest_vertices_add(&self->now.active, state);
  if (everest_vertex_is_pseudostate(vertex)) {
    push_task(self, EVEREST_TASK_CHOOSE, state, 0);
    return;
  }
  if (self->records_paths)
    self->now.entered = everest_id_set_insert(&self->path_sets, self->now.entered, state);
  EverestIds *history = &self->now.history;
  everest_vertices_remove(history, everest_vertices_in(self->chart, history, vertex->region));
  everest_tasks_push_group(self, kind, regions_of(vertex), detail);
  push_labels(self, &vertex->entry);
}

static gboolean enter_initial(EverestMachine *self, guint32 region, GError **error)
{
  const EverestChart *chart = self->chart;
  guint32 initial = chart->regions.data[region].initial;
  const EverestVertex *owner = &chart->vertices.data[chart->regions.data[region].owner];
  if (initial == EVEREST_NONE)
    return everest_error_at(error, (EverestPlace){chart->path, owner->line, 0},
                            _("%s is entered, but has no initial state; add “[*] --> State” to "
                              "each of its regions"),
                            owner->name);
  activate(self, initial, EVEREST_TASK_ENTER, EVEREST_NONE);
  return TRUE;
}

/* FALSE when there is nothing to return to. */
static gboolean restore(EverestMachine *self, guint32 region, gboolean deeply)
{
  guint32 state = everest_vertices_in(self->chart, &self->now.history, region);
  if (state != EVEREST_NONE)
    activate(self, state, deeply ? EVEREST_TASK_RESTORE : EVEREST_TASK_ENTER,
             deeply ? TRUE : EVEREST_NONE);
  return state != EVEREST_NONE;
}

/* The vertex that decides how a transition enters a region, or EVEREST_NONE. */
static guint32 way_in(const EverestChart *chart, guint32 region, guint32 transition)
{
  const EverestIds *targets = &chart->transitions.data[transition].targets;
  for (gsize i = 0; i < targets->len; i++) {
    guint32 target = targets->data[i];
    guint32 child = everest_chart_child_towards(chart, region, target);
    if (child != EVEREST_NONE)
      return child;
    if (chart->vertices.data[target].all_regions &&
        everest_chart_parent(chart, target) == chart->regions.data[region].owner)
      return target;
  }
  return EVEREST_NONE;
}

static gboolean enter(EverestMachine *self, guint32 region, guint32 transition, GError **error)
{
  guint32 next = transition == EVEREST_NONE ? transition : way_in(self->chart, region, transition);
  if (next == EVEREST_NONE)
    return enter_initial(self, region, error);
  const EverestVertex *vertex = &self->chart->vertices.data[next];
  if (everest_vertex_is_history(vertex)) {
    if (restore(self, region, vertex->kind == EVEREST_VERTEX_DEEP_HISTORY))
      return TRUE;
    if (!vertex->outgoing.len || vertex->region != region)
      return enter_initial(self, region, error);
  }
  activate(self, next, EVEREST_TASK_ENTER, transition);
  return TRUE;
}

static bool assign(EverestMachine *self, const EverestChartAction *action, GError **error)
{
  if (action->kind == EVEREST_ACTION_ASSIGN)
    return everest_chart_assign(self->chart, action, self->now.values.data, error);
  everest_machine_forget(self, self->chart->data->variables.data[action->variable].name);
  return true;
}

gboolean everest_task_perform(EverestMachine *self, EverestChartTask task, GError **error)
{
  switch (task.kind) {
  case EVEREST_TASK_ASSIGN:
    return assign(self, &self->chart->data->actions.data[task.subject], error);
  case EVEREST_TASK_FIRE:
    fire(self, task.subject, task.detail);
    return TRUE;
  case EVEREST_TASK_EXIT:
    exit_region(self, task.subject, (gboolean)task.detail);
    return TRUE;
  case EVEREST_TASK_LEAVE:
    leave(self, task.subject);
    return TRUE;
  case EVEREST_TASK_ENTER:
    return enter(self, task.subject, task.detail, error);
  default:
    return restore(self, task.subject, (gboolean)task.detail) ||
           enter_initial(self, task.subject, error);
  }
}
