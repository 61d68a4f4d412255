#include "options/project-run.h"

#include "base/string-list.h"
#include "generation/files/names.h"
#include "options/suite-rules.h"
#include "report/check-log-report.h"
#include "report/check-report.h"
#include "report/compose-report.h"
#include "report/explore-report.h"
#include "report/generate-report.h"
#include "report/live-test-report.h"
#include "report/run-report.h"

constexpr int MAX_LISTED_TESTS = 1000000;

/* The models of one role. Components are composed into a single input. */
typedef struct {
  GPtrArray *paths;
  EverestComposeResult *composed;
  EverestModelInput *inputs;
  gsize input_count;
  const char *const *buffers;
} Models;

typedef struct {
  GHashTable *fields;
  GPtrArray *strings; /* what the options borrow */
  EverestSetupOptions setup;
  EverestLabelOptions labels;
  Models specification, implementation;
  bool allow_commands;
  EverestBudget *budget;
  EverestProjectResult *result;
} Run;

static void clear_models(Models *self)
{
  g_clear_pointer(&self->paths, g_ptr_array_unref);
  g_clear_pointer(&self->composed, everest_compose_result_free);
  g_free(self->inputs);
}

static void clear_run(Run *self)
{
  clear_models(&self->specification);
  clear_models(&self->implementation);
  g_hash_table_unref(self->fields);
  g_ptr_array_unref(self->strings);
  g_clear_pointer(&self->result, everest_project_result_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static void free_check(void *data)
{
  g_autofree EverestProjectCheck *check = data;
  check->free_result(check->result);
}

void everest_project_result_free(EverestProjectResult *self)
{
  g_free(self->path);
  g_ptr_array_unref(self->checks);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

/* Takes `check.result`, or else `*error`. */
static void add_check(Run *self, EverestProjectCheck check, GError **error)
{
  if (!check.result)
    check = (EverestProjectCheck){check.name, &everest_error_reporter, g_steal_pointer(error),
                                  (GDestroyNotify)g_error_free};
  g_ptr_array_add(self->result->checks, g_memdup2(&check, sizeof check));
  const GPtrArray *warnings = check.reporter->warnings(check.result);
  for (guint i = 0; warnings && i < warnings->len; i++)
    if (!everest_strings_contain(self->result->warnings, warnings->pdata[i]))
      g_ptr_array_add(self->result->warnings, g_strdup(warnings->pdata[i]));
}

static bool load_options(Run *self, const EverestOptionSpec *table, void *options, GError **error)
{
  return everest_options_load(table, self->fields, options, self->strings, error);
}

static bool has_key(const Run *self, const char *key)
{
  return g_hash_table_contains(self->fields, key);
}

static bool has_any_key(const Run *self, const EverestOptionSpec *table)
{
  for (; table->name; table++)
    if (table->field && !everest_stored_field_is_model_setup(table->field) &&
        has_key(self, table->field))
      return true;
  return false;
}

static bool report_missing_key(const char *key, GError **error)
{
  return everest_error_set(error, EVEREST_ERROR_INPUT, _("this check needs the key “%s”"), key);
}

static bool require_key(const Run *self, const char *key, GError **error)
{
  return has_key(self, key) || report_missing_key(key, error);
}

static GPtrArray *list_paths(const char *key, const char *text)
{
  GPtrArray *paths = everest_stored_field_split_paths(key, text ? text : "", nullptr);
  g_autofree char *directory = g_get_current_dir();
  g_autofree char *prefix = g_strconcat(directory, "/", nullptr);
  for (guint i = 0; i < paths->len; i++) {
    char *path = paths->pdata[i];
    if (g_str_has_prefix(path, prefix))
      memmove(path, path + strlen(prefix), strlen(path) - strlen(prefix) + 1);
  }
  return paths;
}

static Models list_models(const char *key, const char *text, const char *const *buffers)
{
  GPtrArray *paths = list_paths(key, text);
  return (Models){paths, .inputs = everest_model_inputs_new((char **)paths->pdata, paths->len),
                  .input_count = paths->len, .buffers = buffers};
}

static EverestComposeResult *compose_models(Run *self, const Models *models, GError **error)
{
  const EverestComposeRequest request = {models->inputs, models->input_count,
                                         .labels = &self->labels, .buffers = models->buffers};
  return everest_compose(&request, self->budget, error);
}

static bool merge_components(Run *self, Models *models, GError **error)
{
  if (models->input_count < 2)
    return true;
  models->composed = compose_models(self, models, error);
  if (!models->composed)
    return false;
  everest_compose_warn_of_deadlocks(models->composed, self->result->warnings);
  everest_strings_extend(self->result->warnings, models->composed->warnings);
  const EverestLts *model = models->composed->composition->model;
  models->inputs[0] = (EverestModelInput){model->path, model};
  models->input_count = 1;
  return true;
}

static bool prepare_specification(Run *self, GError **error)
{
  return require_key(self, "model", error) && merge_components(self, &self->specification, error);
}

static bool prepare_implementation(Run *self, GError **error)
{
  return require_key(self, "implementation", error) &&
         (!self->setup.compose || merge_components(self, &self->implementation, error));
}

static void check_conformance(Run *self, const char *name, const EverestOptionSpec *table,
                              EverestRelation relation)
{
  g_autoptr(GError) error = nullptr;
  EverestProjectCheck check = {name, &everest_check_reporter,
                               .free_result = (GDestroyNotify)everest_check_result_free};
  EverestCheckRequest request = {.labels = &self->labels, .options.relation = relation};
  if (load_options(self, table, &request.options, &error) && prepare_specification(self, &error) &&
      prepare_implementation(self, &error)) {
    request.specification = self->specification.inputs[0];
    request.implementations = self->implementation.inputs;
    request.implementation_count = self->implementation.input_count;
    check.result = everest_check(&request, self->budget, &error);
  }
  add_check(self, check, &error);
}

static bool targets_program(const Run *self)
{
  return everest_stored_target_is_program(self->setup.target);
}

/* Fills `live`, or prepares the implementation if the target is a model. */
static bool prepare_target(Run *self, EverestLiveOptions *live, GError **error)
{
  if (!targets_program(self))
    return prepare_implementation(self, error);
  if (!load_options(self, everest_live_table, live, error))
    return false;
  const char *missing_key =
      everest_live_options_restrict(live, self->setup.target, self->setup.start_command).key;
  if (missing_key)
    return report_missing_key(missing_key, error);
  return self->allow_commands ||
         everest_error_set(error, EVEREST_ERROR_CANCELLED,
                           _("skipped, because only --allow-commands lets a project start or "
                             "contact “%s”"),
                           live->command ? live->command : everest_live_options_name(live));
}

static bool generate_suite(Run *self, EverestGenerateRequest request,
                           EverestGenerateResult **generated, GError **error)
{
  if (!require_key(self, "model", error) ||
      (request.method == EVEREST_METHOD_PURPOSE && !require_key(self, "suite.purpose", error)))
    return false;
  /* The job composes components itself, because coverage counts their interactions. */
  const GPtrArray *paths = self->specification.paths;
  g_autofree EverestModelInput *inputs =
      everest_model_inputs_new((char **)paths->pdata, paths->len);
  request.specifications = inputs;
  request.specification_count = paths->len;
  request.labels = &self->labels;
  request.listed = 0;
  request.purposes = 0;
  *generated = everest_generate(&request, self->budget, error);
  if (!*generated)
    return false;
  everest_generate_warn_of_deadlocks(*generated);
  everest_strings_extend(self->result->warnings, (*generated)->warnings);
  return true;
}

/* Runs the suite at `suite_path`, or a generated one for nullptr. */
static EverestRunResult *run_suite(Run *self, const char *suite_path, bool is_directory,
                                   GError **error)
{
  EverestGenerateOptions generation = {};
  EverestLiveOptions live = {};
  EverestRunRequest request = {suite_path, .labels = &self->labels};
  g_autoptr(EverestGenerateResult) generated = nullptr;
  if (!load_options(self, everest_generate_table, &generation, error) ||
      !load_options(self, everest_run_table, &request.options, error) ||
      !load_options(self, everest_gate_table, &request.gates, error) ||
      !prepare_target(self, &live, error) ||
      (!suite_path && !generate_suite(self, generation.request, &generated, error)))
    return nullptr;
  if (!is_directory &&
      !everest_run_options_select_purposes(&request.options, &generation.request,
                                           targets_program(self), self->setup.whole, error)) {
    g_prefix_error(error, "suite.tests: ");
    return nullptr;
  }
  request.suite = generated ? generated->suite : nullptr;
  request.live = targets_program(self) ? &live : nullptr;
  request.implementations = self->implementation.inputs;
  request.implementation_count = request.live ? 0 : self->implementation.input_count;
  request.options.listed = MAX_LISTED_TESTS;
  return everest_run(&request, self->budget, error);
}

static void check_suite(Run *self, const char *suite_path, bool is_directory)
{
  g_autoptr(GError) error = nullptr;
  EverestRunResult *result = run_suite(self, suite_path, is_directory, &error);
  add_check(self,
            (EverestProjectCheck){"suite", &everest_run_reporter, result,
                                  (GDestroyNotify)everest_run_result_free},
            &error);
}

static EverestLiveTestResult *test_on_the_fly(Run *self, GError **error)
{
  EverestLiveOptions live = {};
  EverestRunOptions run_options = {};
  EverestLiveTestRequest request = {.labels = &self->labels, .live = &live};
  if (!load_options(self, everest_walk_table, &request.walk, error) ||
      !load_options(self, everest_run_table, &run_options, error) ||
      !load_options(self, everest_gate_table, &request.gates, error) ||
      !prepare_target(self, &live, error) || !prepare_specification(self, error))
    return nullptr;
  if (!targets_program(self) && self->implementation.input_count > 1) {
    everest_error_set(error, EVEREST_ERROR_INPUT, "%s",
                      _("Testing on the fly takes one implementation at a time."));
    return nullptr;
  }
  request.walk.keep_going = run_options.keep_going;
  request.walk.allow_refusals = run_options.allow_refusals;
  request.specification = self->specification.inputs[0];
  if (!targets_program(self))
    request.implementation = self->implementation.inputs[0];
  return everest_live_test(&request, self->budget, error);
}

static EverestExploreResult *explore_program(Run *self, GError **error)
{
  EverestExploreRequest request = {};
  if (!require_key(self, "explore.program", error) ||
      !load_options(self, everest_explore_table, &request, error))
    return nullptr;
  g_autoptr(GPtrArray) paths = list_paths("explore.program", self->setup.program);
  request.program = paths->pdata[0];
  return everest_explore(&request, self->budget, error);
}

static EverestCheckLogResult *check_log(Run *self, GError **error)
{
  EverestCheckLogRequest request = {.labels = &self->labels};
  if (!require_key(self, "log.file", error) ||
      !load_options(self, everest_check_log_table, &request, error) ||
      !prepare_specification(self, error))
    return nullptr;
  g_autoptr(GPtrArray) paths = list_paths("log.file", self->setup.log_path);
  /* Its relative path would stand for standard input. */
  bool is_named_dash = g_str_equal(paths->pdata[0], "-");
  const char *const logs[] = {is_named_dash ? self->setup.log_path : paths->pdata[0], nullptr};
  request.specification = self->specification.inputs[0];
  request.logs = logs;
  return everest_check_log(&request, self->budget, error);
}

static void run_test_checks(Run *self)
{
  const EverestSetupOptions *setup = &self->setup;
  const char *method = g_hash_table_lookup(self->fields, "suite.method");
  g_autoptr(GError) error = nullptr;
  if (setup->target == EVEREST_STORED_TARGET_EXPLORE) {
    add_check(self,
              (EverestProjectCheck){"explore", &everest_explore_reporter,
                                    explore_program(self, &error),
                                    (GDestroyNotify)everest_explore_result_free},
              &error);
  } else if (setup->target == EVEREST_STORED_TARGET_LOG) {
    add_check(self,
              (EverestProjectCheck){"check-log", &everest_check_log_reporter,
                                    check_log(self, &error),
                                    (GDestroyNotify)everest_check_log_result_free},
              &error);
  } else if (method && everest_parse_stored_number(method) == EVEREST_METHOD_COUNT) {
    add_check(self,
              (EverestProjectCheck){"test", &everest_live_test_reporter,
                                    test_on_the_fly(self, &error),
                                    (GDestroyNotify)everest_live_test_result_free},
              &error);
  } else if (setup->multigraph || setup->suite_directory) {
    if (setup->multigraph)
      check_suite(self, setup->multigraph, false);
    if (setup->suite_directory) {
      g_autofree char *purposes =
          g_build_filename(setup->suite_directory, EVEREST_PURPOSES_FOLDER, nullptr);
      check_suite(self,
                  g_file_test(purposes, G_FILE_TEST_IS_DIR) ? purposes : setup->suite_directory,
                  true);
    }
  } else if (targets_program(self) || setup->whole || has_any_key(self, everest_generate_table) ||
             has_any_key(self, everest_run_table) || has_any_key(self, everest_gate_table)) {
    check_suite(self, nullptr, false);
  }
}

static void run_checks(Run *self)
{
  bool has_pair = self->setup.model && self->setup.implementation;
  bool is_directed = self->labels.type == EVEREST_MODEL_IOLTS;
  if ((has_pair && is_directed) || has_any_key(self, everest_ioco_table))
    check_conformance(self, "ioco", everest_ioco_table, EVEREST_RELATION_IOCO);
  if ((has_pair && !is_directed) || has_any_key(self, everest_language_table))
    check_conformance(self, "language", everest_language_table, EVEREST_RELATION_LANGUAGE);
  run_test_checks(self);
  if (self->result->checks->len || self->specification.input_count < 2)
    return;
  g_autoptr(GError) error = nullptr;
  add_check(self,
            (EverestProjectCheck){"compose", &everest_compose_reporter,
                                  compose_models(self, &self->specification, &error),
                                  (GDestroyNotify)everest_compose_result_free},
            &error);
}

static gboolean drop_output(void *key, void *, void *warnings)
{
  bool is_output = everest_stored_field_is_output(key);
  if (is_output)
    everest_strings_add(warnings, _("“%s” is ignored: a project's checks write no file"),
                        (char *)key);
  return is_output;
}

static bool load_setup(Run *self, GError **error)
{
  g_hash_table_foreach_remove(self->fields, drop_output, self->result->warnings);
  if (!load_options(self, everest_setup_table, &self->setup, error) ||
      !load_options(self, everest_label_table, &self->labels, error))
    return false;
  everest_stored_labels_restrict(&self->labels, self->setup.manual_labels);
  self->specification = list_models("model", self->setup.model, self->setup.model_buffers);
  self->implementation =
      list_models("implementation", self->setup.implementation, self->setup.implementation_buffers);
  return true;
}

EverestProjectResult *everest_project_run(const EverestProject *project, bool allow_commands,
                                          EverestBudget *budget, GError **error)
{
  const EverestPlace location = {.file = project->path};
  if (project->problems->len) {
    g_autofree char *problems = everest_strings_join(project->problems, "\n  ");
    everest_error_at(error, location, "%s", problems);
    return nullptr;
  }
  g_auto(Run) self = {everest_stored_fields_copy(project->fields), everest_strings_new(),
                      .allow_commands = allow_commands, .budget = budget,
                      .result = g_new(EverestProjectResult, 1)};
  *self.result = (EverestProjectResult){
      g_strdup(project->path), g_ptr_array_new_with_free_func(free_check), everest_strings_new()};
  if (!load_setup(&self, error))
    return nullptr;
  run_checks(&self);
  if (self.result->checks->len)
    return g_steal_pointer(&self.result);
  everest_error_at(error, location,
                   _("this project has nothing to check; give it “model” and “implementation”"));
  return nullptr;
}
