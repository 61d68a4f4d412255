#include "gui/learning/confirm-bar.h"

#include "gui/learning/learn-job.h"
#include "gui/widgets/verdict.h"
#include "report/confirm-report.h"

struct _EverestConfirmBar {
  GtkBox parent;
  GtkWidget *button;
  EverestVerdictBanner *banner;
  EverestSession *session;
  EverestRunner *runner;
  EverestLts *specification, *learned; /* nullptr while the bar is hidden */
};

G_DEFINE_FINAL_TYPE(EverestConfirmBar, everest_confirm_bar, GTK_TYPE_BOX)

typedef struct {
  EverestLts *specification, *learned;
  EverestLabelOptions labels;
  EverestLiveOptions live; /* borrows from `strings` */
  EverestCheckOptions options;
  GPtrArray *strings;
} Request;

static void free_request(void *data)
{
  Request *request = data;
  everest_lts_unref(request->specification);
  everest_lts_unref(request->learned);
  everest_label_options_clear(&request->labels);
  g_ptr_array_unref(request->strings);
  g_free(request);
}

static gpointer execute_request(gpointer data, EverestBudget *budget, GError **error)
{
  const Request *request = data;
  const char *path = request->specification->path;
  return everest_confirm_run(&(EverestConfirmRequest){{path ? path : "", request->specification},
                                                      {request->learned->path, request->learned},
                                                      &request->labels,
                                                      &request->live,
                                                      request->options},
                             budget, error);
}

static void on_confirmed(gpointer owner, gpointer data, const GError *error)
{
  EverestConfirmBar *self = owner;
  EverestConfirmResult *result = data;
  if (!result) {
    everest_verdict_banner_show_error(self->banner, error);
    return;
  }
  g_autofree char *sentence = everest_confirm_format_sentence(result);
  g_autofree char *warnings = everest_strings_join(result->warnings, " ");
  g_autofree char *text =
      g_strjoin(" ", sentence, result->replay && *warnings ? warnings : nullptr, nullptr);
  everest_verdict_banner_show(self->banner, everest_confirm_get_outcome(result), text);
  everest_clear_later(&result, everest_confirm_result_free);
}

static void start_confirmation(EverestConfirmBar *self)
{
  static const EverestWork WORK = {execute_request, on_confirmed, free_request,
                                   (GDestroyNotify)everest_confirm_result_free};
  Request *request = g_new(Request, 1);
  *request = (Request){everest_lts_ref(self->specification), everest_lts_ref(self->learned),
                       everest_label_options_copy(everest_session_get_labels(self->session)),
                       .options.relation = EVEREST_RELATION_IOCO, .strings = everest_strings_new()};
  everest_options_load(everest_ioco_table,
                       everest_fields_get_values(everest_session_get_fields(self->session)),
                       &request->options, request->strings, nullptr);
  everest_learn_read_program(self->session, &request->live, request->strings, nullptr);
  everest_runner_start(self->runner, &WORK, request);
}

/* The hint names what the button would start. */
static void reset_bar(EverestConfirmBar *self)
{
  everest_runner_abandon(self->runner);
  gtk_widget_set_visible(GTK_WIDGET(self), self->learned != nullptr);
  if (!self->learned)
    return;
  EverestLiveOptions live = {};
  g_autoptr(GPtrArray) strings = everest_strings_new();
  bool has_program = everest_learn_read_program(self->session, &live, strings, nullptr);
  g_autofree char *hint =
      has_program
          ? g_strdup_printf(_("The fault was found on a learned model. The program is “%s”."),
                            everest_live_options_name(&live))
          : g_strdup(_("The fault was found on a learned model. To confirm it, name the "
                       "program in Learn from a Program, on the Configuration tab."));
  everest_verdict_banner_show_hint(self->banner, hint);
  gtk_widget_set_sensitive(self->button, has_program);
}

static void on_field_changed(EverestConfirmBar *self, const char *name)
{
  if (g_str_has_prefix(name, "live.") || g_str_equal(name, "learn.target"))
    reset_bar(self);
}

void everest_confirm_bar_watch(EverestConfirmBar *self, EverestSession *session)
{
  self->session = g_object_ref(session);
  g_signal_connect_object(everest_session_get_fields(session), "changed",
                          G_CALLBACK(on_field_changed), self, G_CONNECT_SWAPPED);
}

static void clear_models(EverestConfirmBar *self)
{
  everest_clear_later(&self->specification, everest_lts_unref);
  everest_clear_later(&self->learned, everest_lts_unref);
}

void everest_confirm_bar_set_result(EverestConfirmBar *self, const EverestCheckResult *result)
{
  const EverestCheckRow *row = result ? result->rows->pdata[0] : nullptr;
  clear_models(self);
  if (row && row->model && row->model->learned.is_hypothesis && row->model->path &&
      result->relation != EVEREST_RELATION_LANGUAGE && row->conformance &&
      !row->conformance->conforms) {
    self->specification = everest_lts_ref(result->model);
    self->learned = everest_lts_ref(row->model);
  }
  reset_bar(self);
}

static void dispose(GObject *object)
{
  EverestConfirmBar *self = EVEREST_CONFIRM_BAR(object);
  clear_models(self);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(everest_confirm_bar_parent_class)->dispose(object);
}

static void everest_confirm_bar_class_init(EverestConfirmBarClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("confirm-bar.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestConfirmBar, button, banner);
  gtk_widget_class_bind_template_callback(widget, start_confirmation);
}

static void everest_confirm_bar_init(EverestConfirmBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  everest_verdict_banner_watch(self->banner, self->runner);
}
