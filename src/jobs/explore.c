#include "jobs/explore.h"

#include "base/file.h"
#include "base/i18n.h"
#include "base/input.h"
#include "concolic/behaviour.h"
#include "concolic/recording.h"
#include "parser/aut/aut.h"

#include <errno.h>
#include <stdio.h>

void everest_explore_result_free(EverestExploreResult *self)
{
  g_clear_pointer(&self->replayed, everest_scenario_free);
  g_clear_pointer(&self->findings, everest_mpil_findings_free);
  g_clear_pointer(&self->program, everest_mpil_free);
  g_clear_error(&self->model_error);
  g_free(self->model_path);
  g_free(self->save_folder);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

EverestOutcome everest_explore_outcome(const EverestExploreResult *self)
{
  const EverestMpilFindings *findings = self->findings;
  if (findings->faults->len)
    return EVEREST_OUTCOME_FAULT;
  return findings->executions && (findings->exhaustive || self->replayed) && !self->model_error
             ? EVEREST_OUTCOME_OK
             : EVEREST_OUTCOME_UNDECIDED;
}

gboolean everest_explore_save(const EverestScenario *scenario, const char *path, GError **error)
{
  if (!everest_file_check_distinct(path, scenario->program->path, error))
    return FALSE;
  g_autofree char *text = everest_scenario_to_json(scenario);
  return everest_file_write_text(path, text, error);
}

static gboolean save_numbered(const GPtrArray *scenarios, const char *folder, const char *stem,
                              GError **error)
{
  for (guint i = 0; i < scenarios->len; i++) {
    g_autofree char *name = g_strdup_printf("%s_%04u.json", stem, i + 1);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!everest_explore_save(scenarios->pdata[i], path, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean save_all(const EverestMpilFindings *findings, const char *folder, GError **error)
{
  gboolean existed = g_file_test(folder, G_FILE_TEST_EXISTS);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return everest_file_cannot_write(folder, errno, error);
  gboolean saved = save_numbered(findings->faults, folder, "fault", error) &&
                   save_numbered(findings->tests, folder, "test", error);
  if (!saved && !existed)
    remove(folder); /* only if it is empty */
  return saved;
}

static gboolean check_outputs(const EverestExploreRequest *request, GError **error)
{
  if (request->replay && (request->model_path || request->save_folder))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("a replay writes nothing; leave out --out and --save"));
  if (request->model_path && (!everest_file_has_extension(request->model_path, ".aut") ||
                              everest_file_same(request->model_path, request->program)))
    return everest_error_at(error, (EverestPlace){.file = request->model_path},
                            _("the model needs a file of its own whose name ends in .aut"));
  if (!request->save_folder || !g_file_test(request->save_folder, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autoptr(GDir) folder = g_dir_open(request->save_folder, 0, NULL);
  return (folder && !g_dir_read_name(folder)) ||
         everest_error_at(error, (EverestPlace){.file = request->save_folder},
                          _("this is not an empty folder; name a new one"));
}

/* `earlier` may be NULL; the request's own defines override it. */
static gboolean load_program(EverestExploreResult *self, const EverestExploreRequest *request,
                             const GPtrArray *earlier, EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) defines = everest_strings_new();
  everest_strings_extend(defines, earlier);
  for (const char *const *list = request->defines; list && *list; list++) {
    g_auto(GStrv) items = g_strsplit(*list, ",", -1);
    for (char **item = items; *item; item++)
      if (*g_strstrip(*item))
        everest_strings_add(defines, "%s", *item);
  }
  self->program = everest_mpil_load(request->program, defines, budget, error);
  if (!self->program && error && !everest_error_get_field(*error))
    everest_error_blame(error, "program");
  return self->program != NULL;
}

static gboolean replay(EverestExploreResult *self, const EverestExploreRequest *request,
                       EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_file_load_text(request->replay, budget, error);
  g_autoptr(EverestRecording) recording =
      text ? everest_recording_parse(request->replay, text, error) : NULL;
  if (!recording || !load_program(self, request, recording->defines, budget, error))
    return FALSE;
  self->options.delivery = recording->delivery;
  self->findings = everest_recording_replay(recording, self->program, self->options.max_steps,
                                            &self->replayed, budget, error);
  return self->findings != NULL;
}

static gboolean write_aut(FILE *stream, gconstpointer model, GError **error)
{
  return everest_aut_write(stream, model, EVEREST_AUT_NUMBERED, NULL, error);
}

static gboolean write_model(EverestExploreResult *self, EverestSolver *solver,
                            EverestBudget *budget, GError **error)
{
  g_autoptr(EverestLts) model = NULL;
  if (!self->findings->exhaustive)
    everest_error_set(&self->model_error, EVEREST_ERROR_LIMIT, _("the search was not exhaustive"));
  else if (!self->findings->executions)
    everest_error_set(&self->model_error, EVEREST_ERROR_LIMIT, _("no execution was complete"));
  else
    model = everest_mpil_build_behaviour(self->program, self->options.delivery,
                                         EVEREST_INTERLEAVING_REDUCED, solver, budget,
                                         &self->model_error);
  if (model) {
    self->model_states = model->state_count;
    self->model_transitions = everest_lts_edge_count(model);
    return everest_file_write(self->model_path, write_aut, model, error);
  }
  if (everest_error_is_undecided(self->model_error))
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&self->model_error));
  return FALSE;
}

static gboolean search(EverestExploreResult *self, const EverestExploreRequest *request,
                       EverestBudget *budget, GError **error)
{
  if (!load_program(self, request, NULL, budget, error))
    return FALSE;
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, budget);
  self->findings = everest_mpil_search(self->program, &self->options, solver, budget, error);
  if (!self->findings)
    return everest_error_blame(error, "program");
  if (self->findings->more_faults)
    everest_strings_add(self->warnings, _("Only the first %s different faults are listed."),
                        everest_count(EVEREST_MPIL_MAX_FAULTS).text);
  return (!self->model_path || write_model(self, solver, budget, error)) &&
         (!self->save_folder || save_all(self->findings, self->save_folder, error));
}

EverestExploreResult *everest_explore(const EverestExploreRequest *request, EverestBudget *budget,
                                      GError **error)
{
  if (!check_outputs(request, error))
    return NULL;
  g_autoptr(EverestExploreResult) self = g_new0(EverestExploreResult, 1);
  self->warnings = everest_strings_new();
  self->model_path = g_strdup(request->model_path);
  self->save_folder = g_strdup(request->save_folder);
  self->options = request->options;
  self->options.keep_going |= request->model_path != NULL;
  if (!self->options.max_steps)
    self->options.max_steps = EVEREST_MPIL_DEFAULT_STEPS;
  gboolean ok =
      request->replay ? replay(self, request, budget, error) : search(self, request, budget, error);
  return ok ? g_steal_pointer(&self) : NULL;
}
