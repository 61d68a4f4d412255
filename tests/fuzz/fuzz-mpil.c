/* Reads a program and, with every input 0, runs one execution of it. */
#include "concolic/scenario.h"
#include "concolic/system.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void run_once(const EverestMpil *program, EverestDelivery delivery)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(0, nullptr);
  g_auto(EverestSystem) system;
  everest_system_init(&system, program, delivery, 100, solver, NULL);
  system.condition.fixed = true;
  guint32 count = (guint32)program->processes.len;
  for (guint32 process = 0; process < count; process++)
    everest_system_step(&system, process, EVEREST_NONE, NULL);
  for (guint32 turn = 0; count && turn < 100; turn++) {
    guint32 process = turn % count;
    guint32 message = everest_system_message_after(&system, process, process);
    if (system.processes[process].status == EVEREST_PROCESS_WAITING && message != EVEREST_NONE)
      everest_system_step(&system, process, message, NULL);
  }
  everest_scenario_free(everest_system_is_deadlocked(&system)
                            ? everest_scenario_new_deadlock(&system)
                            : everest_scenario_new(&system));
  for (gboolean again; system.steps.len;)
    everest_system_undo(&system, &again, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestMpil) program = everest_mpil_parse("fuzz.mpil", text, NULL, &error);
  g_assert(program ? !error : everest_error_get_line(error) > 0);
  if (program)
    run_once(program, size % 2);
  return 0;
}
