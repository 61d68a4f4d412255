#include "gui/suites/suite-page.h"

#include "gui/explore/explore-pane.h"
#include "gui/file-watch.h"
#include "gui/suites/suite-form.h"
#include "gui/suites/suite-list.h"
#include "gui/suites/suite-pictures.h"
#include "gui/suites/suite-rows.h"
#include "gui/widgets/model-header.h"
#include "gui/widgets/verdict.h"
#include "gui/widgets/warnings.h"
#include "report/generate-report.h"

struct _EverestSuitePage {
  GtkBox parent;
  GtkDropDown *target, *target_twin; /* one on each side of the stack */
  EverestModelHeader *header;
  GtkStack *stack;
  GtkWidget *testing, *sidebar, *controls, *exploring, *explorer;
  EverestSuiteForm *form;
  EverestVerdictBanner *banner;
  EverestSuiteList *results;
  EverestSuitePictures *pictures;
  EverestWarnings *warnings;

  EverestSession *session;
  EverestRunner *runner, *measurer;
  EverestFileWatch *watch; /* of the files, other than models, that the latest action reads */
  bool is_outdated;        /* one of those files has changed */
  guint refresh_source;
  GtkWidget *saved_focus; /* the control that had the focus when `controls` was disabled, or NULL */
  EverestSuiteAction action; /* the latest */
  gboolean repeatable;       /* it starts no program and writes no file */
  gboolean started;          /* since the inputs last changed */
  gboolean ahead_of_model;   /* it began while the model was still being unfolded */
  gboolean filling;          /* the page itself is setting fields */
};

G_DEFINE_FINAL_TYPE(EverestSuitePage, everest_suite_page, GTK_TYPE_BOX)

static const char *const ACTIONS[] = {
    [EVEREST_SUITE_GENERATE] = "suite.generate",
    [EVEREST_SUITE_GENERATE_AND_RUN] = "suite.generate-and-run",
    [EVEREST_SUITE_RUN_MULTIGRAPH] = "suite.run",
    [EVEREST_SUITE_RUN_FOLDER] = "suite.run-folder",
    [EVEREST_SUITE_TEST_ON_THE_FLY] = "suite.test",
    [EVEREST_SUITE_CHECK_LOG] = "suite.check-log",
};

static gpointer fulfil(gpointer order, EverestBudget *budget, GError **error)
{
  return everest_suite_order_fulfil(order, budget, error);
}

static EverestSuiteAction primary_action(EverestSuitePage *self)
{
  return everest_suite_form_get_primary_action(self->form);
}

static bool lists_faults(EverestSuiteAction action)
{
  return action == EVEREST_SUITE_TEST_ON_THE_FLY || action == EVEREST_SUITE_CHECK_LOG;
}

static void on_measured(gpointer owner, gpointer result, const GError *error)
{
  EverestSuitePage *self = owner;
  EverestSuiteOutcome *outcome = result;
  g_autofree char *size = outcome ? everest_generate_size_sentence(outcome->generated) : NULL;
  everest_suite_form_show_size(self->form, size);
  if (!self->started && outcome)
    everest_suite_pictures_show_overview(self->pictures, outcome);
  else if (!self->started && !everest_suite_form_show_error(self->form, error))
    everest_verdict_banner_show_error(self->banner, error);
  everest_clear_later(&outcome, everest_suite_outcome_unref);
}

static void measure(EverestSuitePage *self)
{
  static const EverestWork WORK = {fulfil, on_measured, (GDestroyNotify)everest_suite_order_free,
                                   (GDestroyNotify)everest_suite_outcome_unref};
  g_autoptr(GError) error = NULL;
  EverestSuiteOrder *order = everest_suite_form_order(self->form, EVEREST_SUITE_MEASURE, &error);
  everest_suite_form_show_error(self->form, error);
  if (order)
    everest_runner_start(self->measurer, &WORK, order);
}

static gboolean is_ready_for(EverestSuitePage *self, EverestSuiteAction action, GError **error)
{
  g_autoptr(EverestSuiteOrder) order = everest_suite_form_order(self->form, action, error);
  return order != NULL;
}

/* Saved tests run without a model. What else is missing, a button says when it is pressed. */
static void update_actions(EverestSuitePage *self)
{
  gboolean has_model = everest_session_get_paths(self->session, EVEREST_ROLE_MODEL)->len > 0;
  for (EverestSuiteAction action = EVEREST_SUITE_GENERATE; action < G_N_ELEMENTS(ACTIONS);
       action++) {
    bool is_saved = everest_suite_action_runs_saved_tests(action);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), ACTIONS[action],
                                  (has_model || is_saved) && !everest_runner_is_busy(self->runner));
  }
}

static void show_next_step(EverestSuitePage *self)
{
  g_autoptr(GError) error = NULL;
  EverestSuiteAction action = primary_action(self);
  const char *hint =
      _("Press Generate to see the tests, or Test Generation + Run to try them too.");
  if (action == EVEREST_SUITE_TEST_ON_THE_FLY)
    hint = _("Press Start testing to let the model drive the implementation.");
  else if (action == EVEREST_SUITE_CHECK_LOG)
    hint = _("Press Check log to judge the log by the model.");
  if (!is_ready_for(self, action, &error))
    hint = !lists_faults(action) && (is_ready_for(self, EVEREST_SUITE_RUN_FOLDER, NULL) ||
                                     is_ready_for(self, EVEREST_SUITE_RUN_MULTIGRAPH, NULL))
               ? _("To run saved tests, press the button beside their name.")
               : error->message;
  everest_verdict_banner_show_hint(self->banner, hint);
}

/* Reading the form takes in what is being typed, so it waits until a change has been handled. */
static gboolean refresh(gpointer data)
{
  EverestSuitePage *self = data;
  if (gtk_widget_get_mapped(self->testing) && !self->started) {
    self->filling = TRUE;
    update_actions(self);
    show_next_step(self);
    bool has_no_suite = lists_faults(primary_action(self));
    everest_suite_list_expect_faults(self->results, has_no_suite);
    if (has_no_suite)
      everest_suite_pictures_show_model(
          self->pictures, everest_session_get_model(self->session, EVEREST_ROLE_MODEL));
    else
      measure(self);
    self->filling = FALSE;
  }
  self->refresh_source = 0;
  return G_SOURCE_REMOVE;
}

static void schedule_refresh(EverestSuitePage *self)
{
  if (!self->refresh_source)
    self->refresh_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static void clear_results(EverestSuitePage *self)
{
  g_clear_pointer(&self->watch, everest_file_watch_free);
  self->is_outdated = false;
  everest_suite_list_set_outcome(self->results, NULL);
  everest_suite_pictures_clear(self->pictures);
  everest_warnings_set(self->warnings, NULL);
  everest_suite_form_show_error(self->form, NULL);
}

static void on_inputs_changed(EverestSuitePage *self)
{
  everest_runner_abandon(self->runner);
  everest_runner_abandon(self->measurer);
  everest_suite_form_show_size(self->form, NULL);
  clear_results(self);
  self->started = self->ahead_of_model = FALSE;
  schedule_refresh(self);
}

/* That the model has turned out too large to unfold changes nothing for work that did without. */
static void on_models_changed(EverestSuitePage *self)
{
  const GError *error = everest_session_get_error(self->session, EVEREST_ROLE_MODEL);
  if (self->ahead_of_model && error && everest_error_is_undecided(error))
    self->ahead_of_model = FALSE;
  else
    on_inputs_changed(self);
}

static void on_field_changed(EverestSuitePage *self, const char *name, EverestFields *fields)
{
  if (g_str_equal(name, "explore.program") && *everest_fields_get(fields, name))
    gtk_drop_down_set_selected(self->target, EVEREST_TARGET_EXPLORED);
  if (self->filling || !(g_str_has_prefix(name, "suite.") || g_str_has_prefix(name, "live.") ||
                         g_str_has_prefix(name, "log.")))
    return;
  self->repeatable = FALSE;
  on_inputs_changed(self);
}

/* A job blames the suite, which came from the field beside the button. */
static void show_failure(EverestSuitePage *self, const GError *error)
{
  g_autoptr(GError) placed = NULL;
  if (g_strcmp0(everest_error_get_field(error), "suite") == 0) {
    everest_error_set(&placed, error->code, "%s", error->message);
    everest_error_blame(&placed,
                        self->action == EVEREST_SUITE_RUN_FOLDER ? "folder" : "multigraph");
  }
  everest_suite_form_show_error(self->form, placed ? placed : error);
  everest_verdict_banner_show_error(self->banner, error);
}

static void show_generated(EverestSuitePage *self, const EverestGenerateResult *generated)
{
  g_autofree char *size = everest_generate_size_sentence(generated);
  everest_suite_form_show_size(self->form, size);
  self->filling = TRUE;
  if (generated->folder) {
    everest_suite_form_confirm_directory(self->form, generated->folder);
    everest_suite_form_offer_saved(self->form, generated);
  }
  self->filling = FALSE;
}

static void show_verdict(EverestSuitePage *self, const EverestSuiteOutcome *outcome)
{
  gconstpointer reported = nullptr;
  const EverestReporter *reporter = everest_suite_outcome_reporter(outcome, &reported);
  g_autofree char *sentence = everest_suite_outcome_sentence(outcome);
  if (self->is_outdated) {
    g_autofree char *hint =
        g_strdup_printf(_("Outdated, because a file has changed. %s"), sentence);
    everest_verdict_banner_show_hint(self->banner, hint);
  } else if (self->action == EVEREST_SUITE_GENERATE) {
    everest_verdict_banner_show_hint(self->banner, sentence);
  } else if (everest_suite_outcome_is_sample(outcome)) {
    everest_verdict_banner_show_sample(self->banner, sentence);
  } else {
    everest_verdict_banner_show(self->banner, reporter->outcome(reported), sentence);
  }
}

/* The results stay on screen, because a server may append to its log at any time. */
static void on_file_changed(gpointer data)
{
  EverestSuitePage *self = data;
  const EverestSuiteOutcome *outcome = everest_suite_list_get_outcome(self->results);
  self->is_outdated = true;
  if (outcome)
    show_verdict(self, outcome);
}

static void on_done(gpointer owner, gpointer result, const GError *error)
{
  EverestSuitePage *self = owner;
  g_autoptr(EverestSuiteOutcome) outcome = result;
  if (!outcome) {
    show_failure(self, error);
    return;
  }
  if (outcome->generated)
    show_generated(self, outcome->generated);
  show_verdict(self, outcome);
  everest_warnings_set(self->warnings, outcome->warnings);
  everest_suite_pictures_show_overview(self->pictures, outcome);
  everest_suite_list_set_outcome(self->results, outcome);
}

/* An entry that is disabled while it has the focus gets no focus-out event, and GTK warns. */
static void set_controls_enabled(EverestSuitePage *self, bool enabled)
{
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  GtkWidget *focus = root ? gtk_root_get_focus(root) : nullptr;
  if (!enabled && focus && gtk_widget_is_ancestor(focus, self->controls)) {
    g_set_weak_pointer(&self->saved_focus, focus);
    gtk_root_set_focus(root, nullptr);
  }
  gtk_widget_set_sensitive(self->controls, enabled);
  if (!enabled)
    return;
  if (root && !focus && self->saved_focus && gtk_widget_get_mapped(self->saved_focus))
    gtk_root_set_focus(root, self->saved_focus);
  g_clear_weak_pointer(&self->saved_focus);
}

static void start(EverestSuitePage *self, EverestSuiteAction action);

static void on_replace_confirmed(EverestSuitePage *self, const char *, GObject *dialog)
{
  everest_suite_form_confirm_directory(self->form, g_object_get_data(dialog, "directory"));
  start(self, GPOINTER_TO_UINT(g_object_get_data(dialog, "action")));
}

static void ask_to_replace_suite(EverestSuitePage *self, EverestSuiteAction action,
                                 const char *directory)
{
  g_autofree char *name = g_filename_display_name(directory);
  g_autofree char *body = g_strdup_printf(
      _("The folder “%s” already holds a suite. To keep it, change or clear “Save to folder”."),
      name);
  GtkWindow *parent = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, _("Replace the Saved Suite?"), body));
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "replace", _("_Replace"),
                                   nullptr);
  adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(dialog, "cancel");
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_object_set_data_full(G_OBJECT(dialog), "directory", g_strdup(directory), g_free);
  g_object_set_data(G_OBJECT(dialog), "action", GUINT_TO_POINTER(action));
  g_signal_connect_object(dialog, "response::replace", G_CALLBACK(on_replace_confirmed), self,
                          G_CONNECT_SWAPPED);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void start(EverestSuitePage *self, EverestSuiteAction action)
{
  static const EverestWork WORK = {fulfil, on_done, (GDestroyNotify)everest_suite_order_free,
                                   (GDestroyNotify)everest_suite_outcome_unref};
  g_autoptr(GError) error = NULL;
  EverestSuiteOrder *order = everest_suite_form_order(self->form, action, &error);
  const char *directory = order ? order->generation.output_directory : nullptr;
  if (directory && everest_suite_form_needs_confirmation(self->form, directory)) {
    ask_to_replace_suite(self, action, directory);
    everest_suite_order_free(order);
    return;
  }
  clear_results(self);
  everest_suite_list_expect_faults(self->results, lists_faults(action));
  self->action = action;
  self->started = TRUE;
  self->ahead_of_model =
      order &&
      everest_runner_is_busy(everest_session_get_loader(self->session, EVEREST_ROLE_MODEL));
  gboolean live = order && everest_live_options_name(&order->live);
  self->repeatable = order && !live && !order->generation.output_directory &&
                     !order->gates.known_faults_output_path;
  if (!order) {
    show_failure(self, error);
    return;
  }
  if (live || action == EVEREST_SUITE_TEST_ON_THE_FLY) {
    order->feed =
        everest_suite_pictures_start_chart(self->pictures, live ? _("Program") : _("IUT"));
    order->live.listener = everest_live_feed_listen;
    order->live.listener_data = order->feed;
  }
  g_autoptr(GPtrArray) paths = everest_suite_request_list_auxiliary_files(order);
  self->watch = everest_file_watch_new(paths, on_file_changed, self);
  everest_runner_start(self->runner, &WORK, order);
  /* A stray click on a field would throw away what may be hours of testing. */
  set_controls_enabled(self, !live);
}

static void on_action(GtkWidget *widget, const char *name, GVariant *)
{
  for (EverestSuiteAction action = EVEREST_SUITE_GENERATE; action < G_N_ELEMENTS(ACTIONS); action++)
    if (g_str_equal(name, ACTIONS[action]))
      start(EVEREST_SUITE_PAGE(widget), action);
}

static void on_primary(GtkWidget *widget, const char *name, GVariant *)
{
  EverestSuitePage *self = EVEREST_SUITE_PAGE(widget);
  if (gtk_stack_get_visible_child(self->stack) == self->exploring)
    gtk_widget_activate_action(self->explorer, name, NULL);
  else if (!everest_runner_is_busy(self->runner))
    start(self, primary_action(self));
}

static void on_export(GtkWidget *widget, const char *, GVariant *format)
{
  EverestSuitePage *self = EVEREST_SUITE_PAGE(widget);
  if (gtk_widget_get_mapped(self->testing) &&
      g_str_equal(g_variant_get_string(format, nullptr), "html"))
    gtk_widget_activate_action(GTK_WIDGET(self->results), "export.html", nullptr);
}

static void on_reloaded(EverestSuitePage *self)
{
  if (self->repeatable)
    start(self, self->action);
}

static void on_busy_changed(EverestSuitePage *self)
{
  if (!everest_runner_is_busy(self->runner))
    set_controls_enabled(self, true);
  update_actions(self);
}

static void on_target_changed(EverestSuitePage *self, GParamSpec *, GtkDropDown *drop_down)
{
  EverestTargetKind target = gtk_drop_down_get_selected(drop_down);
  gboolean exploring = target == EVEREST_TARGET_EXPLORED;
  gtk_stack_set_visible_child(self->stack, exploring ? self->exploring : self->testing);
  everest_suite_form_set_target(
      self->form, target,
      everest_drop_down_is_user_choice(drop_down, self->session, "suite.target"));
}

static void on_test_chosen(EverestSuitePage *self)
{
  everest_suite_pictures_show_row(self->pictures, everest_suite_list_get_outcome(self->results),
                                  everest_suite_list_get_chosen(self->results));
}

static void dispose(GObject *object)
{
  EverestSuitePage *self = EVEREST_SUITE_PAGE(object);
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  g_clear_weak_pointer(&self->saved_focus);
  g_clear_pointer(&self->watch, everest_file_watch_free);
  if (self->session) {
    g_signal_handlers_disconnect_by_data(everest_session_get_fields(self->session), self);
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_signal_handlers_disconnect_by_data(self->runner, self);
  }
  g_clear_object(&self->session);
  G_OBJECT_CLASS(everest_suite_page_parent_class)->dispose(object);
}

static void everest_suite_page_class_init(EverestSuitePageClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  g_type_ensure(EVEREST_TYPE_SUITE_FORM);
  g_type_ensure(EVEREST_TYPE_SUITE_LIST);
  g_type_ensure(EVEREST_TYPE_SUITE_PICTURES);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("suite-page.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestSuitePage, target, header, stack, testing, sidebar, controls,
                        exploring, target_twin, form, banner, results, pictures, warnings);
  gtk_widget_class_bind_template_callback(widget, on_target_changed);
  gtk_widget_class_bind_template_callback(widget, on_test_chosen);
  gtk_widget_class_bind_template_callback(widget, schedule_refresh);
  for (EverestSuiteAction action = EVEREST_SUITE_GENERATE; action < G_N_ELEMENTS(ACTIONS); action++)
    gtk_widget_class_install_action(widget, ACTIONS[action], NULL, on_action);
  gtk_widget_class_install_action(widget, "page.primary", NULL, on_primary);
  gtk_widget_class_install_action(widget, "page.export", "s", on_export);
}

static void everest_suite_page_init(EverestSuitePage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_box_append(GTK_BOX(self->sidebar), everest_suite_form_get_start_buttons(self->form));
  self->runner = everest_runner_new(self);
  self->measurer = everest_runner_new(self);
  everest_verdict_banner_watch(self->banner, self->runner);
  everest_verdict_banner_set_cancel_label(self->banner, _("_Stop"));
  g_signal_connect_swapped(self->runner, "notify::busy", G_CALLBACK(on_busy_changed), self);
}

GtkWidget *everest_suite_page_new(EverestSession *session)
{
  EverestSuitePage *self = g_object_new(EVEREST_TYPE_SUITE_PAGE, NULL);
  self->session = g_object_ref(session);
  self->explorer = everest_explore_pane_new(session);
  gtk_widget_set_vexpand(self->explorer, TRUE);
  gtk_box_append(GTK_BOX(self->exploring), self->explorer);
  everest_model_header_watch(self->header, session);
  everest_suite_form_watch(self->form, session);
  everest_session_bind(session, "suite.target", self->target, "selected");
  everest_session_bind(session, "suite.target", self->target_twin, "selected");
  g_signal_connect_swapped(session, "changed", G_CALLBACK(on_models_changed), self);
  g_signal_connect_swapped(session, "reloaded", G_CALLBACK(on_reloaded), self);
  g_signal_connect_swapped(everest_session_get_fields(session), "changed",
                           G_CALLBACK(on_field_changed), self);
  return GTK_WIDGET(self);
}
