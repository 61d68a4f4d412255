/* A scenario as JSON, and running one again. */
#pragma once

#include "base/budget.h"
#include "concolic/findings.h"

#include <json-glib/json-glib.h>

/* Adds a scenario's members to an open object. */
void everest_scenario_add_json(const EverestScenario *self, JsonBuilder *json);
/* The text of a file that holds just that object. */
char *everest_scenario_to_json(const EverestScenario *self);

typedef struct {
  char *process;
  char *sender;   /* NULL for a start */
  gint64 message; /* its number among the sender's */
} EverestRecordedStep;

/* What a replay takes from such a file. */
typedef struct {
  char *path;
  EverestDelivery delivery;
  GPtrArray *defines;
  EVEREST_VEC(gint64) inputs;
  EVEREST_VEC(EverestRecordedStep) schedule;
} EverestRecording;

/* Of a whole report, which has "faults", it takes the first fault. */
EverestRecording *everest_recording_parse(const char *path, const char *text, GError **error);
void everest_recording_free(EverestRecording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestRecording, everest_recording_free)

/* Runs the recorded steps on plain numbers, without Z3; `replayed` receives what happened. A
 * step that the program cannot take is an input error. */
EverestMpilFindings *everest_recording_replay(const EverestRecording *self,
                                              const EverestMpil *program, guint64 max_steps,
                                              EverestScenario **replayed, EverestBudget *budget,
                                              GError **error);
