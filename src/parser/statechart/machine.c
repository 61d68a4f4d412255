#include "parser/statechart/machine.h"

#include "base/error.h"
#include "base/i18n.h"
#include "parser/statechart/tasks.h"

void everest_machine_init(EverestMachine *self, const EverestChart *chart, bool records_paths,
                          EverestBudget *budget)
{
  *self = (EverestMachine){.chart = chart,
                           .now.via = EVEREST_NONE,
                           .records_paths = records_paths,
                           .budget = budget,
                           .loaded_state = EVEREST_NONE,
                           .region_flags = everest_tasks_survey(chart)};
  everest_assumptions_init(&self->assumptions, chart, budget);
  everest_interner_add_ids(&self->path_sets, (guint32[]){0}, 0);
  for (gsize i = 0; i < chart->data->initial_values.len; i++)
    everest_vec_push(&self->now.values, chart->data->initial_values.data[i]);
  const EverestIds *regions = &chart->vertices.data[EVEREST_CHART_ROOT].regions;
  everest_tasks_push_group(self, EVEREST_TASK_ENTER, (EverestIdSpan){regions->data, regions->len},
                           EVEREST_NONE);
}

void everest_machine_clear(EverestMachine *self)
{
  everest_snapshot_clear(&self->now);
  everest_interner_clear(&self->states);
  everest_vec_clear(&self->outcomes);
  everest_assumptions_clear(&self->assumptions);
  everest_interner_clear(&self->path_sets);
  g_free(self->region_flags);
  everest_vec_clear(&self->postponed);
  everest_interner_clear(&self->forks);
  everest_vec_clear(&self->scratch);
}

static guint32 intern_now(EverestMachine *self, EverestInterner *table)
{
  self->scratch.len = 0;
  everest_snapshot_save(&self->now, &self->scratch);
  return everest_interner_add_ids(table, self->scratch.data, self->scratch.len);
}

/* The first variable is often a counter, whose successive values are visited close together. */
static guint32 intern_state(EverestMachine *self)
{
  if (!self->now.values.len)
    return intern_now(self, &self->states);
  self->scratch.len = 0;
  everest_snapshot_save(&self->now, &self->scratch);
  return everest_interner_add_counter_ids(&self->states, self->scratch.data, self->scratch.len,
                                          everest_snapshot_get_values_offset(&self->now));
}

void everest_machine_add_outcome(EverestMachine *self)
{
  EverestSnapshot *now = &self->now;
  const EverestChartData *data = self->chart->data;
  EverestStepOutcome outcome = {0, now->assumptions ? now->assumptions : self->forgotten,
                                now->fired, now->entered};
  now->fired = now->entered = 0;
  if (!data->branches_on_environment)
    now->assumptions = 0;
  for (gsize i = data->first_parameter_slot; i < now->values.len && !now->agenda.len; i++)
    now->values.data[i].number = 0;
  outcome.target = intern_state(self);
  everest_vec_push(&self->outcomes, outcome);
}

void everest_machine_forget(EverestMachine *self, const char *name)
{
  if (!self->now.assumptions)
    return;
  self->forgotten = self->now.assumptions;
  self->now.assumptions = everest_assumptions_forget(&self->assumptions, self->forgotten, name);
}

/* Returns the `junction_values` for a transition that is selected now. */
static guint32 freeze_values(EverestMachine *self, EverestIdSpan transitions)
{
  for (gsize i = 0; i < transitions.len; i++)
    if (everest_chart_find_junction(self->chart, transitions.data[i]) != EVEREST_NONE &&
        self->now.values.len)
      return 1 + everest_assumptions_intern_values(&self->assumptions, self->now.values.data);
  return 0;
}

void everest_machine_plan(EverestMachine *self, EverestIdSpan transitions)
{
  everest_tasks_push_group(self, EVEREST_TASK_FIRE, transitions, freeze_values(self, transitions));
}

static void postpone(EverestMachine *self)
{
  gsize start = self->postponed.len;
  everest_snapshot_save(&self->now, &self->postponed);
  guint32 length = (guint32)(self->postponed.len - start);
  everest_vec_push(&self->postponed, length);
}

static gboolean resume(EverestMachine *self)
{
  if (!self->postponed.len)
    return FALSE;
  guint32 length = everest_vec_pop(&self->postponed);
  self->postponed.len -= length;
  everest_snapshot_load(&self->now, self->postponed.data + self->postponed.len);
  return TRUE;
}

/* Choices may form a cycle, and orders may meet again. EVEREST_NONE when it was here before. */
static guint32 new_fork(EverestMachine *self)
{
  guint32 fresh = everest_interner_count(&self->forks);
  return intern_now(self, &self->forks) == fresh ? fresh : EVEREST_NONE;
}

/* UML requires that one guard of a pseudostate holds, so environment values that make all false do
 * not occur. */
static bool postpone_branches(EverestMachine *self, guint32 pseudostate, GError **error)
{
  EverestSnapshot *now = &self->now;
  const EverestVertex *vertex = &self->chart->vertices.data[pseudostate];
  if (now->assumptions) {
    /* The answer to "yes" or "no" is new on each visit. */
    g_autofree char *question = g_strconcat(vertex->name, "?", nullptr);
    everest_machine_forget(self, question);
  }
  if (new_fork(self) == EVEREST_NONE)
    return true;
  g_auto(EverestValues) frozen = {};
  guint32 inherited = vertex->kind == EVEREST_VERTEX_JUNCTION ? now->junction_values : 0;
  if (inherited)
    everest_assumptions_load_values(&self->assumptions, inherited - 1, &frozen);
  now->junction_values = 0;
  guint32 assumptions = now->assumptions;
  gsize postponed_before = self->postponed.len;
  for (gsize i = vertex->outgoing.len; i-- > 0;) {
    const guint32 *branch = &vertex->outgoing.data[i];
    now->assumptions = assumptions;
    if (!everest_assumptions_add(&self->assumptions, &now->assumptions, *branch, true,
                                 inherited ? frozen.data : now->values.data, error))
      return false;
    guint32 values = freeze_values(self, (EverestIdSpan){branch, 1});
    everest_vec_last(&now->agenda) =
        (EverestChartTask){EVEREST_TASK_FIRE, *branch, values && inherited ? inherited : values, 0};
    if (now->assumptions != EVEREST_NONE)
      postpone(self);
  }
  return self->postponed.len > postponed_before ||
         everest_error_at(error, (EverestPlace){self->chart->path, vertex->line, 1},
                          _("no guard on the branches of %s holds; add one with [else]"),
                          vertex->name);
}

/* Takes a task out of its group, and makes it the next. */
static void hoist(EverestMachine *self, gsize index)
{
  EverestChartTask *tasks = self->now.agenda.data;
  EverestChartTask task = tasks[index];
  task.group = 0;
  memmove(tasks + index, tasks + index + 1, (self->now.agenda.len - index - 1) * sizeof task);
  everest_vec_last(&self->now.agenda) = task;
}

/* TRUE when one order serves for all; otherwise each is postponed. */
static gboolean order_group(EverestMachine *self)
{
  gsize end = self->now.agenda.len, begin = end;
  guint32 group = everest_vec_last(&self->now.agenda).group;
  while (begin > 0 && self->now.agenda.data[begin - 1].group == group)
    if (!everest_task_order_matters(self, &self->now.agenda.data[--begin])) {
      hoist(self, begin);
      return TRUE;
    }
  guint32 fork = new_fork(self);
  for (gsize i = begin; i < end && fork != EVEREST_NONE; i++) {
    everest_snapshot_load(&self->now, everest_interner_ids(&self->forks, fork).data);
    hoist(self, i);
    postpone(self);
  }
  return FALSE;
}

/* Goes on until there is an outcome, or several ways on. */
static gboolean advance(EverestMachine *self, guint32 *last_choice, GError **error)
{
  while (everest_budget_tick(self->budget, ++self->steps, error)) {
    if (!self->now.agenda.len || everest_vec_last(&self->now.agenda).kind == EVEREST_TASK_EMIT) {
      everest_machine_add_outcome(self);
      return TRUE;
    }
    if (everest_vec_last(&self->now.agenda).group && !order_group(self))
      return TRUE;
    if (everest_vec_last(&self->now.agenda).kind == EVEREST_TASK_CHOOSE) {
      *last_choice = everest_vec_last(&self->now.agenda).subject;
      return postpone_branches(self, *last_choice, error);
    }
    if (!everest_task_perform(self, everest_vec_pop(&self->now.agenda), error))
      return FALSE;
  }
  return FALSE;
}

static bool fail_unbounded_step(const EverestMachine *self, GError **error)
{
  g_autoptr(GString) values = g_string_new(nullptr);
  everest_chart_data_append_variables(self->chart->data, self->now.values.data, values);
  return everest_error_set(error, EVEREST_ERROR_LIMIT,
                           _("%s: one step passes more than %s choices, and has reached {%s}; "
                             "bound the loop with a guard"),
                           self->chart->path, everest_count(EVEREST_MAX_STEP_FORKS).text,
                           values->str);
}

gboolean everest_machine_run(EverestMachine *self, GError **error)
{
  gsize before = self->outcomes.len;
  guint32 last_choice = EVEREST_CHART_ROOT;
  self->loaded_state = EVEREST_NONE;
  self->postponed.len = self->forgotten = 0;
  if (everest_interner_count(&self->forks))
    everest_interner_clear(&self->forks);
  do {
    if (!advance(self, &last_choice, error))
      return FALSE;
    if (everest_interner_count(&self->forks) > EVEREST_MAX_STEP_FORKS && self->now.values.len)
      return fail_unbounded_step(self, error);
  } while (resume(self));
  const EverestVertex *choice = &self->chart->vertices.data[last_choice];
  return self->outcomes.len > before ||
         everest_error_at(
             error, (EverestPlace){self->chart->path, choice->line, 0},
             _("the transitions from %s go round and never reach a state; add a way out"),
             choice->name);
}
