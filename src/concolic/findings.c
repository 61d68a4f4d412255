#include "concolic/findings.h"

#include "base/i18n.h"
#include "concolic/system.h"

EverestMpilFindings *everest_mpil_findings_new(void)
{
  EverestMpilFindings *self = g_new0(EverestMpilFindings, 1);
  self->faults = g_ptr_array_new_with_free_func((GDestroyNotify)everest_scenario_free);
  self->tests = g_ptr_array_new_with_free_func((GDestroyNotify)everest_scenario_free);
  return self;
}

void everest_mpil_findings_free(EverestMpilFindings *self)
{
  g_clear_error(&self->stopped);
  g_ptr_array_unref(self->faults);
  g_ptr_array_unref(self->tests);
  everest_vec_clear(&self->coverage.lines);
  everest_interner_clear(&self->fault_keys);
  everest_vec_clear(&self->scratch);
  g_free(self);
}

static gboolean is_new_fault(EverestMpilFindings *self, const guint32 *key, gsize length)
{
  if (everest_interner_find_ids(&self->fault_keys, key, length) != EVEREST_NONE)
    return FALSE;
  self->more_faults = self->faults->len == EVEREST_MPIL_MAX_FAULTS;
  if (!self->more_faults)
    everest_interner_add_ids(&self->fault_keys, key, length);
  return !self->more_faults;
}

gboolean everest_mpil_findings_step(EverestMpilFindings *self, EverestSystem *system,
                                    guint32 process, guint32 message, GError **error)
{
  if (!everest_system_step(system, process, message, error))
    return FALSE;
  const EverestMpil *program = system->program;
  const EverestMacroStep *step = &everest_vec_last(&system->steps);
  if (step->fault == EVEREST_MPIL_FAULT_UNSET)
    return everest_error_at(
        error, everest_mpil_place(program, step->fault_place),
        _("“%s” is read before it is set, in process %s; give it a value first"),
        (const char *)everest_mpil_family_of(program, process)
            ->variables->pdata[step->unset_variable],
        everest_mpil_process_name(program, process));
  const guint32 key[] = {EVEREST_NONE, step->fault, step->fault_place.line,
                         step->fault_place.column};
  if (step->fault && is_new_fault(self, key, G_N_ELEMENTS(key)))
    g_ptr_array_add(self->faults, everest_scenario_new_fault(system));
  return TRUE;
}

/* Deadlocks differ by the set of statements at which processes are stuck. */
static void note_deadlock(EverestMpilFindings *self, const EverestSystem *system)
{
  EverestIds *key = &self->scratch;
  key->len = 0;
  for (guint32 i = 0; i < system->program->processes.len; i++)
    if (everest_system_needs_message(system, i))
      everest_vec_push(key, system->processes[i].next);
  if (is_new_fault(self, key->data, everest_sort_ids(key->data, key->len)))
    g_ptr_array_add(self->faults, everest_scenario_new_deadlock(system));
}

static void note_cut(EverestMpilFindings *self, const EverestSystem *system)
{
  if (self->cut++)
    return;
  while (system->processes[self->cut_process].status != EVEREST_PROCESS_CUT)
    self->cut_process++;
  self->cut_line = system->program->code.data[system->processes[self->cut_process].next].place.line;
}

static void note_test(EverestMpilFindings *self, EverestSystem *system)
{
  EverestIds lines = {0};
  everest_mpil_goals_claim(&system->goals, system->program, &lines);
  if (!lines.len)
    return;
  EverestScenario *test = everest_scenario_new(system);
  test->new_lines = lines;
  g_ptr_array_add(self->tests, test);
}

gboolean everest_mpil_findings_end(EverestMpilFindings *self, EverestSystem *system)
{
  if (system->census[EVEREST_PROCESS_CUT]) {
    note_cut(self, system);
  } else if (system->census[EVEREST_PROCESS_DROPPED]) {
    self->dropped++;
  } else if (everest_system_can_move(system)) {
    self->abandoned++;
  } else {
    self->executions++;
    if (everest_system_is_deadlocked(system))
      note_deadlock(self, system);
    note_test(self, system);
    return TRUE;
  }
  return FALSE;
}

void everest_mpil_findings_end_early(EverestMpilFindings *self, EverestSystem *system)
{
  self->executions++;
  if (!system->census[EVEREST_PROCESS_CUT] && !system->census[EVEREST_PROCESS_DROPPED])
    note_test(self, system);
}

gboolean everest_mpil_findings_finish(EverestMpilFindings *self, const EverestSystem *system,
                                      GError *failure, GError **error)
{
  if (failure && !everest_error_is_undecided(failure)) {
    g_propagate_error(error, failure);
    return FALSE;
  }
  self->stopped = failure;
  self->queries = system->condition.queries;
  self->unsolved = system->condition.unsolved;
  self->unsolved_line = system->condition.unsolved_line;
  self->coverage = everest_mpil_goals_summarise(&system->goals, system->program);
  return TRUE;
}
