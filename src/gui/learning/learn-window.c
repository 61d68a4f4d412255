#include "gui/learning/learn-window.h"

#include "gui/graph/graph-pane.h"
#include "gui/learning/learn-job.h"
#include "gui/live/option-form.h"
#include "gui/live/program-form.h"
#include "gui/widgets/chooser.h"
#include "gui/widgets/file-field.h"
#include "gui/widgets/verdict.h"
#include "gui/widgets/warnings.h"
#include "report/learn-report.h"

constexpr guint POLL_INTERVAL_MS = 150;

struct _EverestLearnWindow {
  AdwWindow parent;
  GtkWidget *form, *start, *save, *round_controls;
  EverestProgramForm *program;
  GtkExpander *limits;
  EverestVerdictBanner *banner;
  EverestGraphPane *pane;
  GtkSpinButton *round;
  GtkLabel *statistics, *counterexample;
  EverestWarnings *warnings;

  EverestSession *session;
  EverestRunner *runner;
  EverestLearnJob *job; /* while it runs */
  guint poll_source;
  EverestLearnResult *result;
  bool is_closing; /* once the job has stopped */
};

G_DEFINE_FINAL_TYPE(EverestLearnWindow, everest_learn_window, ADW_TYPE_WINDOW)

static void show_statistics(EverestLearnWindow *self, const EverestLearnStatistics *statistics)
{
  g_autofree char *text = everest_learn_format_statistics(statistics);
  gtk_label_set_text(self->statistics, text);
}

/* Highlights the path that `inputs`, which may be nullptr, take in the Mealy machine `model`. */
static void highlight_inputs(EverestLearnWindow *self, const EverestLts *model,
                             const GPtrArray *inputs)
{
  g_auto(EverestPath) path = {};
  EverestStateId state = model->initial;
  everest_vec_push(&path.states, state);
  for (guint i = 0; inputs && i < inputs->len; i++) {
    EverestEdges edges = everest_edges_with_label(
        everest_lts_edges(model, state), everest_alphabet_find(model->alphabet, inputs->pdata[i]));
    while (everest_edges_count(edges)) {
      state = edges.begin->target;
      everest_vec_push(&path.labels, edges.begin->label);
      everest_vec_push(&path.states, state);
      edges = everest_lts_is_transient(model, state) ? everest_lts_edges(model, state)
                                                     : (EverestEdges){};
    }
  }
  everest_graph_pane_set_highlight(self->pane,
                                   inputs ? &(EverestHighlight){.path = &path} : nullptr);
}

static void show_round(EverestLearnWindow *self)
{
  guint index = (guint)gtk_spin_button_get_value_as_int(self->round) - 1;
  if (!self->result || index >= self->result->rounds->len)
    return;
  const EverestLearnRound *round = self->result->rounds->pdata[index];
  bool is_last = index + 1 == self->result->rounds->len;
  g_autofree char *conflict = is_last ? everest_learn_format_conflict(self->result) : nullptr;
  g_autofree char *text = everest_learn_format_round(round);
  everest_label_show(self->counterexample, conflict ? conflict : text);
  show_statistics(self, is_last ? &self->result->statistics : &round->statistics);
  everest_graph_pane_set_model(self->pane, round->hypothesis);
  highlight_inputs(self, round->hypothesis, round->counterexample);
}

static void update_controls(EverestLearnWindow *self)
{
  gtk_widget_set_sensitive(self->form, !self->job);
  gtk_widget_set_sensitive(self->start, !self->job);
  gtk_widget_set_visible(self->save, !self->job && self->result && self->result->model);
  gtk_widget_set_visible(self->round_controls,
                         !self->job && self->result && self->result->rounds->len);
}

/* Returns true if `error` is shown beside a field. */
static bool show_field_error(EverestLearnWindow *self, const GError *error)
{
  bool is_shown = everest_program_form_show_error(self->program, error);
  is_shown |= everest_form_show_error(self, everest_learn_setup_table, nullptr, error);
  is_shown |= everest_form_show_error(self, everest_learn_table, self->limits, error);
  return is_shown;
}

static void show_error(EverestLearnWindow *self, const GError *error)
{
  if (show_field_error(self, error))
    everest_verdict_banner_show(self->banner, EVEREST_OUTCOME_BAD_INPUT,
                                _("Correct the marked field first."));
  else
    everest_verdict_banner_show_error(self->banner, error);
}

static void set_implementation(EverestLearnWindow *self, const char *path)
{
  everest_fields_set(everest_session_get_fields(self->session),
                     everest_role_field(EVEREST_ROLE_IUT), path);
}

static void show_result(EverestLearnWindow *self)
{
  const EverestLearnResult *result = self->result;
  g_autofree char *sentence = everest_learn_format_sentence(result);
  g_autofree char *text = result->output_path
                              ? g_strdup_printf(_("%s It is now the implementation."), sentence)
                              : g_strdup(sentence);
  if (result->error)
    everest_verdict_banner_show(self->banner, everest_learn_get_outcome(result), text);
  else
    everest_verdict_banner_show_sample(self->banner, text);
  g_autofree char *conflict = everest_learn_format_conflict(result);
  everest_label_show(self->counterexample, conflict);
  show_statistics(self, &result->statistics);
  everest_warnings_set(self->warnings, result->warnings);
  gtk_spin_button_set_range(self->round, 1, MAX(result->rounds->len, 1));
  gtk_spin_button_set_value(self->round, result->rounds->len);
  show_round(self);
  if (result->output_path)
    set_implementation(self, result->output_path);
}

static void on_learned(gpointer owner, gpointer result, const GError *error)
{
  EverestLearnWindow *self = owner;
  g_clear_handle_id(&self->poll_source, g_source_remove);
  everest_clear_later(&self->job, everest_learn_job_unref);
  self->result = result;
  update_controls(self);
  if (result)
    show_result(self);
  else
    show_error(self, error);
  if (self->is_closing)
    gtk_window_close(GTK_WINDOW(self));
  self->is_closing = false;
}

static gboolean poll_progress(gpointer data)
{
  EverestLearnWindow *self = data;
  char *warning = g_async_queue_try_pop(self->job->warnings);
  if (warning) {
    g_ptr_array_add(self->job->shown_warnings, warning);
    everest_warnings_set(self->warnings, self->job->shown_warnings);
  }
  /* A newer hypothesis would abandon the layout, and a fast learner would never be drawn. */
  bool takes_hypothesis = !everest_graph_pane_is_busy(self->pane);
  EverestLearnStatistics statistics;
  g_autoptr(EverestLts) hypothesis =
      everest_learn_job_poll(self->job, takes_hypothesis, &statistics);
  show_statistics(self, &statistics);
  if (hypothesis)
    everest_graph_pane_set_model(self->pane, hypothesis);
  return G_SOURCE_CONTINUE;
}

static void read_request(EverestLearnWindow *self, EverestLearnJob *job, GError **error)
{
  EverestLearnSetup setup = {};
  everest_program_form_read_options(self->program, &job->live, job->strings, error);
  everest_form_load_options(self, everest_learn_setup_table, self->session, &setup, job->strings,
                            error);
  everest_form_load_options(self, everest_learn_table, self->session, &job->request, job->strings,
                            error);
  job->request.inputs = setup.inputs;
  job->request.seed = 1;
  const EverestLts *model = everest_session_get_model(self->session, EVEREST_ROLE_MODEL);
  if (model && !setup.ignores_model) {
    job->reference = everest_lts_ref(model);
    job->request.reference = (EverestModelInput){model->path, model};
  }
}

static void start_learning(EverestLearnWindow *self)
{
  static const EverestWork WORK = {everest_learn_job_execute, on_learned, everest_learn_job_unref,
                                   (GDestroyNotify)everest_learn_result_free};
  g_autoptr(EverestLearnJob) job = everest_learn_job_new(self->session);
  g_autoptr(GError) error = nullptr;
  read_request(self, job, &error);
  if (error) {
    show_error(self, error);
    return;
  }
  show_field_error(self, nullptr);
  everest_clear_later(&self->result, everest_learn_result_free);
  everest_graph_pane_set_model(self->pane, nullptr);
  everest_label_show(self->counterexample, nullptr);
  everest_warnings_set(self->warnings, nullptr);
  self->job = g_steal_pointer(&job);
  update_controls(self);
  everest_runner_start(self->runner, &WORK, everest_learn_job_ref(self->job));
  self->poll_source = g_timeout_add(POLL_INTERVAL_MS, poll_progress, self);
}

typedef struct {
  EverestLts *model;
  char *path;
} SaveRequest;

static void free_save_request(void *data)
{
  SaveRequest *request = data;
  everest_lts_unref(request->model);
  g_free(request->path);
  g_free(request);
}

static gpointer write_model(gpointer data, EverestBudget *budget, GError **error)
{
  const SaveRequest *request = data;
  return everest_learn_save_model(request->model, request->path, nullptr, budget, error)
             ? g_strdup(request->path)
             : nullptr;
}

static void on_saved(gpointer owner, gpointer result, const GError *error)
{
  g_autofree char *path = result;
  if (path)
    set_implementation(owner, path);
  else
    everest_tell_not_saved(owner, error->message);
}

static void save_model(gpointer owner, const GPtrArray *paths)
{
  static const EverestWork WORK = {write_model, on_saved, free_save_request, g_free};
  EverestLearnWindow *self = owner;
  if (!self->result || !self->result->model)
    return;
  SaveRequest request = {everest_lts_ref(self->result->model), g_strdup(paths->pdata[0])};
  everest_runner_start(self->runner, &WORK, g_memdup2(&request, sizeof request));
}

static void choose_output(EverestLearnWindow *self)
{
  everest_choose(self, EVEREST_CHOOSE_SAVE, _("Save the Learned Model"), "learned.dot", save_model);
}

static void update_target(EverestLearnWindow *self)
{
  everest_program_form_set_target(self->program, everest_learn_get_target(self->session));
}

static gboolean close_request(GtkWindow *window)
{
  EverestLearnWindow *self = EVEREST_LEARN_WINDOW(window);
  self->is_closing = self->job != nullptr;
  if (!self->is_closing)
    return GTK_WINDOW_CLASS(everest_learn_window_parent_class)->close_request(window);
  everest_runner_cancel(self->runner);
  return true;
}

static void dispose(GObject *object)
{
  EverestLearnWindow *self = EVEREST_LEARN_WINDOW(object);
  g_clear_handle_id(&self->poll_source, g_source_remove);
  everest_clear_later(&self->job, everest_learn_job_unref);
  everest_clear_later(&self->result, everest_learn_result_free);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(everest_learn_window_parent_class)->dispose(object);
}

static void everest_learn_window_class_init(EverestLearnWindowClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  g_type_ensure(EVEREST_TYPE_GRAPH_PANE);
  g_type_ensure(EVEREST_TYPE_PROGRAM_FORM);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("learn-window.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestLearnWindow, form, start, save, round_controls, program,
                        limits, banner, pane, round, statistics, counterexample, warnings);
  everest_controls_declare(widget, everest_learn_setup_table);
  everest_controls_declare(widget, everest_learn_table);
  gtk_widget_class_bind_template_callback(widget, start_learning);
  gtk_widget_class_bind_template_callback(widget, choose_output);
  gtk_widget_class_bind_template_callback(widget, show_round);
}

static void everest_learn_window_init(EverestLearnWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  everest_verdict_banner_watch(self->banner, self->runner);
  everest_verdict_banner_set_cancel_label(self->banner, _("_Stop"));
  everest_verdict_banner_show_hint(self->banner,
                                   _("Nothing is started or contacted until you press Learn."));
  everest_file_field_set_choice(everest_form_get_child(self, "cache"), EVEREST_CHOOSE_SAVE);
  update_controls(self);
}

GtkWindow *everest_learn_window_new(EverestSession *session)
{
  EverestLearnWindow *self = g_object_new(EVEREST_TYPE_LEARN_WINDOW, nullptr);
  self->session = g_object_ref(session);
  everest_program_form_watch(self->program, session);
  everest_controls_bind(self, everest_learn_setup_table, session);
  everest_controls_bind(self, everest_learn_table, session);
  g_signal_connect_object(everest_session_get_fields(session), "changed::learn.target",
                          G_CALLBACK(update_target), self, G_CONNECT_SWAPPED);
  update_target(self);
  return GTK_WINDOW(self);
}
