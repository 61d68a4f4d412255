#include "gui/check/check-page.h"

#include "gui/check/explanation.h"
#include "gui/check/exporter.h"
#include "gui/check/expression-field.h"
#include "gui/check/summary-view.h"
#include "gui/check/verdict-table.h"
#include "gui/controls.h"
#include "gui/learning/confirm-bar.h"
#include "gui/widgets/model-header.h"
#include "gui/widgets/verdict.h"
#include "gui/widgets/warnings.h"
#include "report/check-report.h"

/* The items of `result_view`. */
typedef enum {
  VIEW_TEST_CASES,
  VIEW_FAULTS,
  VIEW_DIFFERENCES,
} ResultView;

struct _EverestCheckPage {
  GtkBox parent;
  EverestModelHeader *header;
  EverestExporter *exporter;
  GtkWidget *expressions, *ioco_options, *all, *check_controls;
  GtkBox *control_row;
  GtkDropDown *result_view;
  EverestSummaryView *overview;
  EverestExpressionField *desirable, *undesirable;
  GtkSpinButton *tests;
  GtkMenuButton *options;
  EverestVerdictBanner *banner;
  EverestConfirmBar *confirm_bar;
  GtkStack *results;
  EverestVerdictTable *table;
  EverestExplanation *explanation;
  EverestWarnings *warnings;

  EverestSession *session;
  EverestRunner *runner;
  gboolean is_language;
  gboolean wanted;       /* Verify was pressed for these fields, so a saved file is checked again */
  EverestCheckRun *many; /* the result in the table, or NULL */
  EverestCheckRun *one;  /* the result in the explanation, or NULL */
};

G_DEFINE_FINAL_TYPE(EverestCheckPage, everest_check_page, GTK_TYPE_BOX)

static const EverestOptionSpec *get_table(EverestCheckPage *self)
{
  return self->is_language ? everest_language_table : everest_ioco_table;
}

static EverestCheckOptions read_options(EverestCheckPage *self, GPtrArray *strings)
{
  return everest_check_run_read_options(
      self->session, self->is_language ? EVEREST_RELATION_LANGUAGE : EVEREST_RELATION_IOCO,
      strings);
}

static const char *find_obstacle(EverestCheckPage *self)
{
  if (!self->is_language && everest_session_get_labels(self->session)->type == EVEREST_MODEL_LTS)
    return _("ioco needs inputs and outputs. Set Model type to IOLTS, or use the Language-Based "
             "Conformance tab.");
  const char *obstacle = everest_session_get_obstacle(self->session, EVEREST_ROLE_MODEL);
  return obstacle ? obstacle : everest_session_get_obstacle(self->session, EVEREST_ROLE_IUT);
}

static const char *invitation(EverestCheckPage *self)
{
  if (everest_session_has_many_iuts(self->session))
    return _("Press Verify to check every implementation against the model.");
  return self->is_language
             ? _("Press Verify to look for a trace of the IUT that is in D but not in the model, "
                 "or in F and in the model too.")
             : _("Press Verify to see whether, after every trace of the model, the IUT shows only "
                 "outputs that the model allows.");
}

static void show_verdict(EverestCheckPage *self, const EverestCheckRun *run)
{
  const EverestCheckResult *result = run->result;
  g_autofree char *sentence = NULL;
  if (run->many) {
    sentence = everest_check_summary(result);
  } else {
    g_autofree char *verdict = everest_check_row_sentence(result->rows->pdata[0]);
    g_autofree char *name = g_filename_display_basename(run->paths->pdata[0]);
    sentence = self->many ? g_strdup_printf("%s: %s", name, verdict) : g_steal_pointer(&verdict);
  }
  everest_verdict_banner_show(self->banner, everest_check_reporter.outcome(result), sentence);
}

/* With the short names that the table has for the files. */
static void show_warnings(EverestCheckPage *self, const EverestCheckRun *run)
{
  const GPtrArray *warnings = run ? everest_check_reporter.warnings(run->result) : NULL;
  g_autoptr(GPtrArray) shortened = g_ptr_array_new();
  for (guint i = 0; warnings && i < warnings->len; i++)
    g_ptr_array_add(shortened,
                    (gpointer)everest_verdict_table_skip_folder(self->table, warnings->pdata[i]));
  everest_warnings_set(self->warnings, shortened);
}

static void show_faults(EverestCheckPage *self)
{
  const EverestCheckRow *row = self->one ? self->one->result->rows->pdata[0] : nullptr;
  const EverestConformance *conformance = row ? row->conformance : nullptr;
  if (conformance && conformance->faults)
    everest_summary_view_show_faults(self->overview, self->one);
  else if (!conformance)
    everest_summary_view_show_hint(self->overview,
                                   _("If there are faults, Verify marks them all on one graph."));
  else if (conformance->conforms)
    everest_summary_view_show_hint(self->overview, _("No trace shows a fault."));
  else
    everest_summary_view_show_hint(self->overview,
                                   _("Finding all faults would take too long. Test cases has the "
                                     "shortest ones."));
}

/* Returns false if a model is missing. */
static bool show_differences(EverestCheckPage *self)
{
  const EverestLts *model = everest_session_get_model(self->session, EVEREST_ROLE_MODEL);
  const EverestLts *implementation = everest_session_get_model(self->session, EVEREST_ROLE_IUT);
  if (self->one && self->many)
    implementation = ((const EverestCheckRow *)self->one->result->rows->pdata[0])->model;
  if (model && implementation) {
    everest_summary_view_show_differences(self->overview, model, implementation);
    return true;
  }
  const char *obstacle =
      everest_session_get_obstacle(self->session, model ? EVEREST_ROLE_IUT : EVEREST_ROLE_MODEL);
  everest_summary_view_show_hint(
      self->overview, obstacle ? obstacle : _("Press Verify, and open one implementation."));
  return false;
}

static void show_result_view(EverestCheckPage *self)
{
  ResultView view = gtk_drop_down_get_selected(self->result_view);
  bool shows_table = self->many && !self->one;
  bool shows_differences = false;
  if (shows_table || view == VIEW_TEST_CASES)
    everest_summary_view_show_hint(self->overview, "");
  else if (view == VIEW_FAULTS)
    show_faults(self);
  else
    shows_differences = show_differences(self);
  gtk_widget_set_visible(self->check_controls, !shows_differences);
  gtk_widget_set_visible(GTK_WIDGET(self->result_view), !shows_table);
  gtk_widget_set_visible(self->expressions, self->is_language && !shows_differences);
  gtk_stack_set_visible_child_name(self->results, shows_table               ? "table"
                                                  : view == VIEW_TEST_CASES ? "explanation"
                                                                            : "overview");
}

/* Derives everything around the results from the two runs. */
static void update(EverestCheckPage *self)
{
  EverestCheckRun *run = self->one ? self->one : self->many;
  const char *obstacle = find_obstacle(self);
  if (run)
    show_verdict(self, run);
  else
    everest_verdict_banner_show_hint(self->banner, obstacle ? obstacle : invitation(self));
  show_warnings(self, run);
  everest_exporter_set_run(self->exporter, run);
  everest_confirm_bar_set_result(self->confirm_bar, self->one ? self->one->result : nullptr);
  gtk_widget_set_visible(self->all, self->one && self->many);
  show_result_view(self);

  GtkWidget *page = GTK_WIDGET(self);
  gtk_widget_action_set_enabled(page, "page.primary", !obstacle);
  gtk_widget_action_set_enabled(
      page, "page.simulate", everest_session_get_model(self->session, EVEREST_ROLE_MODEL) != NULL);
}

static void forget_one(EverestCheckPage *self)
{
  everest_runner_abandon(self->runner);
  g_autoptr(GPtrArray) strings = everest_strings_new();
  EverestComparison comparison = {everest_session_get_model(self->session, EVEREST_ROLE_MODEL),
                                  everest_session_get_model(self->session, EVEREST_ROLE_IUT),
                                  read_options(self, strings)};
  everest_explanation_show_models(self->explanation, &comparison);
  everest_clear_later(&self->one, everest_check_run_unref);
}

static void forget_results(EverestCheckPage *self)
{
  forget_one(self);
  everest_verdict_table_set_result(self->table, NULL);
  everest_clear_later(&self->many, everest_check_run_unref);
  update(self);
}

static void show_failure(EverestCheckPage *self, const GError *error)
{
  const char *field = everest_error_get_field(error);
  gboolean desirable = g_strcmp0(field, "desirable") == 0;
  if (!desirable && g_strcmp0(field, "undesirable") != 0) {
    everest_verdict_banner_show_error(self->banner, error);
    return;
  }
  everest_expression_field_set_error(desirable ? self->desirable : self->undesirable, error);
  everest_verdict_banner_show(self->banner, EVEREST_OUTCOME_BAD_INPUT,
                              desirable ? _("Correct the desirable behavior first.")
                                        : _("Correct the undesirable behavior first."));
}

static gboolean is_typing(EverestCheckPage *self)
{
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  return focus && GTK_IS_EDITABLE(focus) && gtk_widget_get_mapped(focus);
}

static void on_checked(gpointer owner, gpointer result, const GError *error)
{
  EverestCheckPage *self = owner;
  EverestCheckRun *run = result;
  if (!run) {
    show_failure(self, error);
    return;
  }
  if (run->many) {
    self->many = run;
    everest_verdict_table_set_result(self->table, run->result);
  } else {
    self->one = run;
    everest_explanation_show_run(self->explanation, run);
  }
  update(self);
  if (gtk_widget_get_mapped(owner) &&
      gtk_drop_down_get_selected(self->result_view) == VIEW_TEST_CASES && !is_typing(self))
    everest_explanation_focus_cases(self->explanation);
}

static void start(EverestCheckPage *self, EverestCheckRun *run)
{
  static const EverestWork work = {everest_check_run_work, on_checked, everest_check_run_unref,
                                   everest_check_run_unref};
  everest_runner_start(self->runner, &work, run);
}

static void check_again(EverestCheckPage *self)
{
  forget_results(self);
  g_autoptr(GPtrArray) strings = everest_strings_new();
  EverestCheckOptions options = read_options(self, strings);
  if (self->wanted && !find_obstacle(self))
    start(self, everest_check_run_new(self->session, &options, strings));
}

static void verify(EverestCheckPage *self)
{
  if (!gtk_widget_get_visible(self->check_controls))
    gtk_drop_down_set_selected(self->result_view, VIEW_TEST_CASES);
  gtk_spin_button_update(self->tests);
  /* Replaces a stored value that is out of range with the one on screen. */
  g_object_notify(G_OBJECT(self->tests), "value");
  self->wanted = TRUE;
  check_again(self);
}

static void on_row_opened(EverestCheckPage *self, guint row)
{
  start(self, everest_check_run_new_for_row(self->many, row));
}

static void on_back(EverestCheckPage *self)
{
  forget_one(self);
  update(self);
  gtk_widget_child_focus(GTK_WIDGET(self->table), GTK_DIR_TAB_FORWARD);
}

static void offer_labels(EverestCheckPage *self)
{
  const EverestLts *model = everest_session_get_model(self->session, EVEREST_ROLE_MODEL);
  const EverestLts *iut = everest_session_get_model(self->session, EVEREST_ROLE_IUT);
  g_autoptr(EverestAlphabet) alphabet =
      model ? everest_alphabet_union(model->alphabet, (iut ? iut : model)->alphabet) : NULL;
  everest_expression_field_set_alphabet(self->desirable, alphabet);
  everest_expression_field_set_alphabet(self->undesirable, alphabet);
}

static void on_session_changed(EverestCheckPage *self)
{
  if (self->is_language)
    offer_labels(self);
  check_again(self);
}

/* The options are out of sight in their menu, so its button counts those that are on. */
static void count_options(EverestCheckPage *self)
{
  guint on = 0;
  for (const EverestOptionSpec *spec = get_table(self); spec->name; spec++)
    on += spec->type == EVEREST_OPTION_FLAG && spec->field &&
          everest_fields_is_on(everest_session_get_fields(self->session), spec->field);
  g_autofree char *counted = g_strdup_printf(_("O_ptions (%u)"), on);
  gtk_menu_button_set_label(self->options, on ? counted : _("O_ptions"));
}

static void on_field_changed(EverestCheckPage *self, const char *name)
{
  const char *prefix = self->is_language ? "language." : "ioco.";
  if (!everest_field_shapes_models(name) && !g_str_has_prefix(name, prefix))
    return;
  self->wanted = FALSE;
  forget_results(self);
  count_options(self);
}

static void on_action(GtkWidget *widget, const char *action, GVariant *target)
{
  EverestCheckPage *self = EVEREST_CHECK_PAGE(widget);
  if (g_str_equal(action, "page.primary"))
    verify(self);
  else if (g_str_equal(action, "page.export"))
    everest_exporter_export(self->exporter, g_variant_get_string(target, NULL));
  else
    everest_present_beside(everest_explanation_simulate(self->explanation, self->session), widget);
}

static void on_enter(EverestCheckPage *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "page.primary", NULL);
}

static void set_up_expression(EverestCheckPage *self, EverestExpressionField *field,
                              const char *title, const char *placeholder)
{
  GtkEditable *entry = everest_expression_field_get_entry(field);
  everest_expression_field_describe(field, title, placeholder);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_enter), self);
}

static void set_up_fields(EverestCheckPage *self)
{
  everest_controls_bind(self, get_table(self), self->session);
  gtk_widget_set_visible(self->ioco_options, !self->is_language);
  if (self->is_language) {
    set_up_expression(self, self->desirable, _("_Desirable behavior (D)"),
                      _("A regular expression over labels, such as (a|b)*c"));
    set_up_expression(self, self->undesirable, _("_Undesirable behavior (F)"),
                      _("With both blank, every trace of the IUT must be the model’s"));
  }
  count_options(self);
}

GtkWidget *everest_check_page_new(EverestSession *session, EverestRelation relation)
{
  EverestCheckPage *self = g_object_new(EVEREST_TYPE_CHECK_PAGE, NULL);
  self->session = g_object_ref(session);
  self->is_language = relation == EVEREST_RELATION_LANGUAGE;
  everest_model_header_watch(self->header, session);
  everest_confirm_bar_watch(self->confirm_bar, session);
  set_up_fields(self);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(everest_session_get_fields(session), "changed",
                          G_CALLBACK(on_field_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped(self->result_view, "notify::selected", G_CALLBACK(show_result_view),
                           self);
  on_session_changed(self);
  return GTK_WIDGET(self);
}

EverestGraphPane *everest_check_page_get_pane(EverestCheckPage *self, EverestRole role)
{
  if (self->many && !self->one)
    return NULL;
  return everest_explanation_get_pane(self->explanation, role == EVEREST_ROLE_MODEL
                                                             ? EVEREST_SIDE_SPECIFICATION
                                                             : EVEREST_SIDE_IMPLEMENTATION);
}

static void finalize(GObject *object)
{
  EverestCheckPage *self = EVEREST_CHECK_PAGE(object);
  everest_clear_later(&self->one, everest_check_run_unref);
  everest_clear_later(&self->many, everest_check_run_unref);
  g_object_unref(self->session);
  G_OBJECT_CLASS(everest_check_page_parent_class)->finalize(object);
}

static void everest_check_page_class_init(EverestCheckPageClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_CONFIRM_BAR);
  g_type_ensure(EVEREST_TYPE_EXPLANATION);
  g_type_ensure(EVEREST_TYPE_EXPORTER);
  g_type_ensure(EVEREST_TYPE_EXPRESSION_FIELD);
  g_type_ensure(EVEREST_TYPE_SUMMARY_VIEW);
  g_type_ensure(EVEREST_TYPE_VERDICT_TABLE);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("check-page.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestCheckPage, header, exporter, expressions, all, desirable,
                        undesirable, tests, options, ioco_options, banner, results, table,
                        explanation, warnings, control_row, check_controls, result_view, overview,
                        confirm_bar);
  everest_controls_declare(widget, everest_ioco_table);
  everest_controls_declare(widget, everest_language_table);
  gtk_widget_class_bind_template_callback(widget, on_row_opened);
  gtk_widget_class_bind_template_callback(widget, on_back);
  gtk_widget_class_install_action(widget, "page.primary", NULL, on_action);
  gtk_widget_class_install_action(widget, "page.simulate", NULL, on_action);
  gtk_widget_class_install_action(widget, "page.export", "s", on_action);
}

static void everest_check_page_init(EverestCheckPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_box_prepend(self->control_row, everest_summary_view_get_controls(self->overview));
  self->runner = everest_runner_new(self);
  everest_verdict_banner_watch(self->banner, self->runner);
}
