#include "base/i18n.h"
#include "concolic/recording.h"
#include "concolic/system.h"

/* Whether the system can take the step now. */
static gboolean locate(const EverestSystem *system, const EverestRecordedStep *step,
                       guint32 process, guint32 *message)
{
  *message = EVEREST_NONE;
  if (process == EVEREST_NONE || system->processes[process].status !=
                                     (step->sender ? EVEREST_PROCESS_WAITING : EVEREST_PROCESS_NEW))
    return FALSE;
  if (!step->sender)
    return TRUE;
  guint32 sender = everest_mpil_find_process(system->program, step->sender);
  *message = process;
  do
    *message = everest_system_message_after(system, process, *message);
  while (*message != EVEREST_NONE && (system->messages.data[*message].sender != sender ||
                                      system->messages.data[*message].number != step->message));
  return *message != EVEREST_NONE;
}

static gboolean refuse_step(const EverestRecording *self, gsize index, GError **error)
{
  const EverestRecordedStep *step = &self->schedule.data[index];
  EverestPlace place = {.file = self->path};
  if (!step->sender)
    return everest_error_at(error, place,
                            _("step %s does not fit this program: there is no process %s to start"),
                            everest_count(index + 1).text, step->process);
  return everest_error_at(
      error, place, _("step %s does not fit this program: %s cannot take message %s of %s there"),
      everest_count(index + 1).text, step->process, everest_count((guint64)step->message).text,
      step->sender);
}

static gboolean follow(const EverestRecording *self, EverestSystem *system,
                       EverestMpilFindings *findings, GError **error)
{
  for (gsize i = 0; i < self->schedule.len; i++) {
    guint32 process = everest_mpil_find_process(system->program, self->schedule.data[i].process);
    guint32 message;
    if (!locate(system, &self->schedule.data[i], process, &message)) {
      if (findings->faults->len || system->census[EVEREST_PROCESS_CUT])
        break;
      return refuse_step(self, i, error);
    }
    if (!everest_mpil_findings_step(findings, system, process, message, error))
      return FALSE;
    if (system->census[EVEREST_PROCESS_DROPPED])
      break;
  }
  everest_mpil_findings_end(findings, system);
  /* A fault's recording stops short of the end by design. */
  findings->executions += findings->abandoned;
  findings->abandoned = 0;
  g_ptr_array_set_size(findings->tests, 0);
  return TRUE;
}

EverestMpilFindings *everest_recording_replay(const EverestRecording *self,
                                              const EverestMpil *program, guint64 max_steps,
                                              EverestScenario **replayed, EverestBudget *budget,
                                              GError **error)
{
  if (!everest_system_admit(program, budget, error))
    return NULL;
  g_autoptr(EverestMpilFindings) findings = everest_mpil_findings_new();
  g_autoptr(EverestSolver) solver = everest_solver_new(0, budget);
  g_auto(EverestSystem) system;
  everest_system_init(&system, program, self->delivery, max_steps, solver, budget);
  system.condition.fixed = true;
  for (gsize i = 0; i < self->inputs.len; i++)
    everest_vec_push(&system.condition.inputs, self->inputs.data[i]);
  GError *failure = NULL;
  follow(self, &system, findings, &failure);
  if (!everest_mpil_findings_finish(findings, &system, failure, error))
    return NULL;
  *replayed = everest_scenario_new(&system);
  return g_steal_pointer(&findings);
}
