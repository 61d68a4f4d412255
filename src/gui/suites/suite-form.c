#include "gui/suites/suite-form.h"

#include "generation/complete/complete.h"
#include "generation/complete/mealy.h"
#include "generation/files/names.h"
#include "gui/live/log-form.h"
#include "gui/live/option-form.h"
#include "gui/live/program-form.h"
#include "gui/widgets/file-field.h"

struct _EverestSuiteForm {
  GtkBox parent;
  EverestProgramForm *program;
  EverestLogForm *log_form;
  EverestSession *session;
  EverestTargetKind target;
  EverestRunner *classifier; /* finds the method that suits the model */
  bool follows_model;        /* the method is selected again for each new model */
  bool is_selecting_method;
  char *manual_method_model; /* the "model" field when the user selected the method, or NULL */
  char *confirmed_directory; /* whose suite may be replaced without a question, or NULL */
};

G_DEFINE_FINAL_TYPE(EverestSuiteForm, everest_suite_form, GTK_TYPE_BOX)

/* The chooser lists it after the methods that make a suite. */
#define ON_THE_FLY EVEREST_METHOD_COUNT

static_assert((int)EVEREST_TARGET_COMMAND == EVEREST_STORED_TARGET_COMMAND &&
              (int)EVEREST_TARGET_ADDRESS == EVEREST_STORED_TARGET_CONNECT &&
              (int)EVEREST_TARGET_PORT == EVEREST_STORED_TARGET_LISTEN &&
              (int)EVEREST_TARGET_HTTP == EVEREST_STORED_TARGET_HTTP);

#define ORDER(type, member) EVEREST_OPTION(type, EverestSuiteOrder, member)
static const EverestOptionSpec WINDOW_OPTIONS[] = {
    {"multigraph", ORDER(PATH, multigraph_path), .field = "suite.multigraph"},
    {"folder", ORDER(PATH, tests_directory), .field = "suite.folder"},
    {"whole", ORDER(FLAG, whole), .field = "suite.whole"},
    {},
};

static const EverestOptionSpec *const TABLES[] = {
    everest_generate_table, everest_run_table, everest_gate_table,
    everest_walk_table,     WINDOW_OPTIONS,
};

static const char *const OTHER_CHILDREN[] = {
    "gates",      "test-options", "check-log", "bounds", "walk",       "size",
    "generating", "test",         "saved",     "run",    "run-folder", "start-buttons",
};

static gpointer child(EverestSuiteForm *self, const char *id)
{
  return everest_form_get_child(self, id);
}

GtkWidget *everest_suite_form_get_start_buttons(EverestSuiteForm *self)
{
  return child(self, "start-buttons");
}

static guint method_of(EverestSuiteForm *self)
{
  return gtk_drop_down_get_selected(child(self, "method"));
}

EverestSuiteAction everest_suite_form_get_primary_action(EverestSuiteForm *self)
{
  if (self->target == EVEREST_TARGET_LOG)
    return EVEREST_SUITE_CHECK_LOG;
  return method_of(self) == ON_THE_FLY ? EVEREST_SUITE_TEST_ON_THE_FLY
                                       : EVEREST_SUITE_GENERATE_AND_RUN;
}

static bool targets_program(const EverestSuiteForm *self)
{
  return everest_stored_target_is_program((EverestStoredTarget)self->target);
}

static void show_what_is_needed(EverestSuiteForm *self)
{
  guint method = method_of(self);
  gboolean multigraph = method == EVEREST_METHOD_MULTIGRAPH;
  EverestSuiteAction action = everest_suite_form_get_primary_action(self);
  const struct {
    const char *id;
    gboolean shown;
  } parts[] = {
      {"log_form", action == EVEREST_SUITE_CHECK_LOG},
      {"check-log", action == EVEREST_SUITE_CHECK_LOG},
      {"test-options", action != EVEREST_SUITE_CHECK_LOG},
      {"bounds", multigraph},
      {"whole", multigraph && self->target == EVEREST_TARGET_MODEL},
      {"multigraph", multigraph},
      {"walk", method == ON_THE_FLY},
      {"test", action == EVEREST_SUITE_TEST_ON_THE_FLY},
      {"out", method != ON_THE_FLY},
      {"generating", action == EVEREST_SUITE_GENERATE_AND_RUN},
      {"saved", method != ON_THE_FLY},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    everest_control_set_visible(child(self, parts[i].id), parts[i].shown);
  const EverestGenerateOptions options = {.request.method = method};
  for (const EverestOptionSpec *spec = everest_generate_table; spec->name; spec++)
    if (spec->field && spec->required_choice)
      everest_control_set_visible(everest_control_get(self, spec),
                                  !everest_option_find_conflict(spec, &options));
  g_object_set(child(self, "folder"), "title",
               multigraph ? _("Test purpose _folder") : _("Suite _folder"), NULL);
  gtk_button_set_label(child(self, "run-folder"), multigraph ? _("Run TPs") : _("Run suite"));
}

static const char *get_field(EverestSession *session, const char *name)
{
  return everest_fields_get(everest_session_get_fields(session), name);
}

bool everest_drop_down_is_user_choice(GtkDropDown *drop_down, EverestSession *session,
                                      const char *field)
{
  return gtk_drop_down_get_selected(drop_down) !=
         everest_parse_stored_number(get_field(session, field));
}

static void select_method(EverestSuiteForm *self, guint method)
{
  self->is_selecting_method = true;
  gtk_drop_down_set_selected(child(self, "method"), method);
  self->is_selecting_method = false;
}

static gpointer classify_model(gpointer model, EverestBudget *budget, GError **)
{
  g_auto(EverestMealy) machine = {};
  bool is_mealy = everest_mealy_from_partial_lts(&machine, model, budget, nullptr) &&
                  machine.states <= EVEREST_MAX_MEALY_STATES;
  guint method = is_mealy ? EVEREST_METHOD_COMPLETE : EVEREST_METHOD_COVER;
  return g_memdup2(&method, sizeof method);
}

static void on_classified(gpointer owner, gpointer result, const GError *)
{
  g_autofree guint *method = result;
  if (method)
    select_method(owner, *method);
}

static void select_suitable_method(EverestSuiteForm *self)
{
  static const EverestWork WORK = {classify_model, on_classified, (GDestroyNotify)everest_lts_unref,
                                   g_free};
  everest_runner_abandon(self->classifier);
  if (!self->follows_model)
    return;
  const EverestLts *model = everest_session_get_model(self->session, EVEREST_ROLE_MODEL);
  const GError *error = everest_session_get_error(self->session, EVEREST_ROLE_MODEL);
  if (model && model->alphabet->type == EVEREST_MODEL_IOLTS)
    everest_runner_start(self->classifier, &WORK, everest_lts_ref(model));
  else if (error && everest_error_is_undecided(error))
    select_method(self, ON_THE_FLY);
}

static void on_method_changed(EverestSuiteForm *self)
{
  if (self->is_selecting_method)
    return;
  bool is_manual =
      everest_drop_down_is_user_choice(child(self, "method"), self->session, "suite.method");
  g_free(self->manual_method_model);
  self->manual_method_model = is_manual ? g_strdup(get_field(self->session, "model")) : nullptr;
  self->follows_model = false;
  everest_runner_abandon(self->classifier);
}

void everest_suite_form_set_target(EverestSuiteForm *self, EverestTargetKind target,
                                   bool is_user_choice)
{
  if (target == self->target)
    return;
  self->target = target;
  everest_program_form_set_target(self->program, (EverestStoredTarget)target);
  show_what_is_needed(self);
  self->follows_model =
      is_user_choice && targets_program(self) &&
      g_strcmp0(self->manual_method_model, get_field(self->session, "model")) != 0;
  /* A model that is still being unfolded may be infinite. If it is not, it is classified later. */
  if (self->follows_model &&
      everest_runner_is_busy(everest_session_get_loader(self->session, EVEREST_ROLE_MODEL)))
    select_method(self, ON_THE_FLY);
  select_suitable_method(self);
}

void everest_suite_form_confirm_directory(EverestSuiteForm *self, const char *directory)
{
  g_free(self->confirmed_directory);
  self->confirmed_directory = g_strdup(directory);
}

bool everest_suite_form_needs_confirmation(EverestSuiteForm *self, const char *directory)
{
  g_autofree char *manifest = g_build_filename(directory, EVEREST_MANIFEST_FILE, nullptr);
  return g_strcmp0(directory, self->confirmed_directory) != 0 &&
         g_file_test(manifest, G_FILE_TEST_EXISTS);
}

static void on_output_directory_changed(EverestSuiteForm *self)
{
  g_autofree char *directory = nullptr;
  g_object_get(child(self, "out"), "path", &directory, nullptr);
  if (!g_str_equal(directory, get_field(self->session, "suite.out")))
    everest_suite_form_confirm_directory(self, directory);
}

static void suggest_bound(EverestSuiteForm *self)
{
  const EverestLts *model = everest_session_get_model(self->session, EVEREST_ROLE_MODEL);
  g_autofree char *states = model ? g_strdup_printf("%u", model->state_count) : NULL;
  gtk_entry_set_placeholder_text(child(self, "max-states"), states ? states : "");
}

void everest_suite_form_watch(EverestSuiteForm *self, EverestSession *session)
{
  self->session = g_object_ref(session);
  /* Before the bindings, so that these see whether the field or the widget changed first. */
  g_signal_connect_object(child(self, "method"), "notify::selected", G_CALLBACK(on_method_changed),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(child(self, "out"), "notify::path",
                          G_CALLBACK(on_output_directory_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "changed", G_CALLBACK(select_suitable_method), self,
                          G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS(TABLES); i++)
    everest_controls_bind(self, TABLES[i], session);
  everest_program_form_watch(self->program, session);
  everest_log_form_watch(self->log_form, session);
  g_signal_connect_object(session, "changed", G_CALLBACK(suggest_bound), self, G_CONNECT_SWAPPED);
  suggest_bound(self);
}

gboolean everest_suite_form_show_error(EverestSuiteForm *self, const GError *error)
{
  bool is_shown = everest_program_form_show_error(self->program, error);
  is_shown |= everest_log_form_show_error(self->log_form, error);
  for (gsize i = 0; i < G_N_ELEMENTS(TABLES); i++)
    is_shown |= everest_form_show_error(self, TABLES[i], child(self, "gates"), error);
  return is_shown;
}

void everest_suite_form_show_size(EverestSuiteForm *self, const char *sentence)
{
  everest_label_show(child(self, "size"), sentence);
}

void everest_suite_form_offer_saved(EverestSuiteForm *self, const EverestGenerateResult *saved)
{
  gboolean multigraph = saved->method == EVEREST_METHOD_MULTIGRAPH;
  g_autofree char *file = g_build_filename(saved->folder, EVEREST_MULTIGRAPH_FILE, NULL);
  g_autofree char *tests =
      g_build_filename(saved->folder, multigraph ? EVEREST_PURPOSES_FOLDER : NULL, NULL);
  if (multigraph)
    everest_file_field_set_path(child(self, "multigraph"), file);
  everest_file_field_set_path(child(self, "folder"), tests);
}

static void load_options(EverestSuiteForm *self, const EverestOptionSpec *table, void *options,
                         EverestSuiteOrder *order, GError **error)
{
  everest_form_load_options(self, table, self->session, options, order->strings, error);
}

/* A purpose, an online test and a log check unfold the model on demand, so it may be infinite. A
 * chart that is too large to unfold is covered as drawn. */
static gboolean can_do_with_path(EverestSuiteForm *self, EverestRole role)
{
  const GError *error = everest_session_get_error(self->session, role);
  return role == EVEREST_ROLE_MODEL && everest_session_get_paths(self->session, role)->len == 1 &&
         (!error || everest_error_is_undecided(error)) &&
         (method_of(self) == EVEREST_METHOD_PURPOSE || method_of(self) == ON_THE_FLY ||
          method_of(self) == EVEREST_METHOD_COVER || self->target == EVEREST_TARGET_LOG);
}

static void read_models(EverestSuiteForm *self, EverestRole role, gboolean needed,
                        EverestOrderModels *models, GError **error)
{
  const char *obstacle = everest_session_get_obstacle(self->session, role);
  const EverestLts *model = everest_session_get_model(self->session, role);
  models->paths = everest_strings_new();
  if (!needed)
    return;
  everest_form_require(!obstacle || can_do_with_path(self, role), everest_role_field(role),
                       obstacle, error);
  const GPtrArray *paths = everest_session_get_paths(self->session, role);
  /* Components that make up one implementation are not several implementations. */
  if (role == EVEREST_ROLE_IUT && model && paths->len > 1)
    everest_strings_add(models->paths, "%s", everest_session_get_name(self->session, role));
  else
    everest_strings_extend(models->paths, paths);
  models->model = model ? everest_lts_ref(model) : NULL;
}

static void read_suite(EverestSuiteForm *self, EverestSuiteOrder *order, GError **error)
{
  EverestSuiteAction action = order->action;
  const EverestGenerateRequest *request = &order->generation.request;
  bool generating = action <= EVEREST_SUITE_GENERATE_AND_RUN;
  g_autoptr(GError) ignored = nullptr;
  load_options(self, everest_generate_table, &order->generation, order,
               generating ? error : &ignored);
  if (!generating || action == EVEREST_SUITE_MEASURE)
    order->generation.output_directory = nullptr;
  if (action > EVEREST_SUITE_GENERATE && action != EVEREST_SUITE_RUN_FOLDER && !*error)
    everest_run_options_select_purposes(&order->run, request, targets_program(self), order->whole,
                                        error);
  if (action == EVEREST_SUITE_RUN_MULTIGRAPH)
    everest_form_require(order->multigraph_path, "multigraph",
                         _("Choose a multigraph, or generate and save one."), error);
  else if (action == EVEREST_SUITE_RUN_FOLDER)
    everest_form_require(order->tests_directory, "folder",
                         _("Choose a folder of tests, or generate and save some."), error);
  else if (request->method == EVEREST_METHOD_PURPOSE)
    everest_form_require(request->purpose, "purpose", _("Choose a test purpose."), error);
}

static void read_test_options(EverestSuiteForm *self, EverestSuiteOrder *order, GError **error)
{
  bool is_on_the_fly = order->action == EVEREST_SUITE_TEST_ON_THE_FLY;
  bool runs_tests = order->action >= EVEREST_SUITE_GENERATE_AND_RUN;
  bool is_live = targets_program(self);
  load_options(self, WINDOW_OPTIONS, order, order, error);
  load_options(self, everest_run_table, &order->run, order, error);
  if (is_on_the_fly) {
    everest_form_require(is_live || !everest_session_has_many_iuts(self->session), "target",
                         _("Testing on the fly takes one implementation at a time."), error);
    load_options(self, everest_walk_table, &order->walk, order, error);
    order->walk.keep_going = order->run.keep_going;
    order->walk.allow_refusals = order->run.allow_refusals;
  } else {
    read_suite(self, order, error);
  }
  read_models(self, EVEREST_ROLE_IUT, runs_tests && !is_live, &order->implementation, error);
  if (runs_tests && is_live)
    everest_program_form_read_options(self->program, &order->live, order->strings, error);
  if (runs_tests)
    load_options(self, everest_gate_table, &order->gates, order, error);
  /* For the picture and the HTML report. A multigraph that runs on a model is drawn instead. */
  order->gates.measures_coverage =
      is_on_the_fly || is_live || method_of(self) != EVEREST_METHOD_MULTIGRAPH;
}

EverestSuiteOrder *everest_suite_form_order(EverestSuiteForm *self, EverestSuiteAction action,
                                            GError **error)
{
  g_autoptr(GError) first_error = nullptr;
  g_autoptr(EverestSuiteOrder) order = g_new0(EverestSuiteOrder, 1);
  order->action = action;
  order->labels = everest_label_options_copy(everest_session_get_labels(self->session));
  order->strings = everest_strings_new();
  read_models(self, EVEREST_ROLE_MODEL, !everest_suite_action_runs_saved_tests(action),
              &order->specification, &first_error);
  if (action == EVEREST_SUITE_CHECK_LOG)
    order->log_path = everest_log_form_read_options(self->log_form, &order->log_check,
                                                    order->strings, &first_error);
  else
    read_test_options(self, order, &first_error);
  if (!first_error)
    return g_steal_pointer(&order);
  g_propagate_error(error, g_steal_pointer(&first_error));
  return nullptr;
}

static void dispose(GObject *object)
{
  EverestSuiteForm *self = EVEREST_SUITE_FORM(object);
  if (self->session)
    g_signal_handlers_disconnect_by_data(self->session, self);
  g_clear_object(&self->session);
  g_clear_pointer(&self->manual_method_model, g_free);
  g_clear_pointer(&self->confirmed_directory, g_free);
  G_OBJECT_CLASS(everest_suite_form_parent_class)->dispose(object);
}

static void everest_suite_form_class_init(EverestSuiteFormClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  g_type_ensure(EVEREST_TYPE_LOG_FORM);
  g_type_ensure(EVEREST_TYPE_PROGRAM_FORM);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("suite-form.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestSuiteForm, program, log_form);
  for (gsize i = 0; i < G_N_ELEMENTS(TABLES); i++)
    everest_controls_declare(widget, TABLES[i]);
  for (gsize i = 0; i < G_N_ELEMENTS(OTHER_CHILDREN); i++)
    gtk_widget_class_bind_template_child_full(widget, OTHER_CHILDREN[i], FALSE, 0);
  gtk_widget_class_bind_template_callback(widget, show_what_is_needed);
}

static void everest_suite_form_init(EverestSuiteForm *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->classifier = everest_runner_new(self);
  everest_file_field_set_choice(child(self, "purpose"), EVEREST_CHOOSE_MODEL);
  everest_file_field_set_choice(child(self, "out"), EVEREST_CHOOSE_FOLDER);
  everest_file_field_set_choice(child(self, "folder"), EVEREST_CHOOSE_FOLDER);
  everest_file_field_set_choice(child(self, "write-known-faults"), EVEREST_CHOOSE_SAVE);
  everest_file_field_set_placeholder(child(self, "out"), _("Not saved"));
  everest_file_field_add_suffix(child(self, "multigraph"), child(self, "run"));
  everest_file_field_add_suffix(child(self, "folder"), child(self, "run-folder"));
  show_what_is_needed(self);
}
