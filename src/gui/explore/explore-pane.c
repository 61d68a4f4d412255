#include "gui/explore/explore-pane.h"

#include "gui/controls.h"
#include "gui/explore/findings-view.h"
#include "gui/file-watch.h"
#include "gui/widgets/field.h"
#include "gui/widgets/file-field.h"
#include "gui/widgets/verdict.h"
#include "gui/widgets/warnings.h"
#include "report/explore-report.h"

struct _EverestExplorePane {
  AdwBin parent;
  /* Owned. */
  char *source; /* the program's text as last read, or NULL */
  char *path;
  EverestFileWatch *watch;
  EverestRunner *reader, *explorer;
  gboolean explored;        /* since the options last changed */
  GHashTable *field_values; /* kept alive by the bindings */
  /* From the template. */
  EverestFileField *program;
  EverestField *defines_field;
  EverestVerdictBanner *banner;
  EverestWarnings *warnings;
  EverestFindingsView *findings;
};

G_DEFINE_FINAL_TYPE(EverestExplorePane, everest_explore_pane, ADW_TYPE_BIN)

typedef struct {
  EverestExploreRequest job;
  GPtrArray *strings; /* of the options in `job` */
} Request;

static void free_request(gpointer data)
{
  g_autofree Request *request = data;
  g_free((char *)request->job.program);
  g_free((char *)request->job.replay);
  g_free((char *)request->job.model_path);
  g_ptr_array_unref(request->strings);
}

static void update_actions(EverestExplorePane *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_action_set_enabled(widget, "explore.save-model", self->source != NULL);
  gtk_widget_action_set_enabled(widget, "explore.replay", self->source != NULL);
  gtk_widget_action_set_enabled(widget, "explore.save",
                                everest_findings_view_get_selected(self->findings) != NULL);
}

static void show_source(EverestExplorePane *self, guint line)
{
  everest_findings_view_show_source(self->findings, self->source ? self->source : "", line);
  everest_warnings_set(self->warnings, NULL);
  update_actions(self);
}

static void forget_result(EverestExplorePane *self)
{
  everest_runner_abandon(self->explorer);
  self->explored = FALSE;
  everest_field_set_error(self->defines_field, NULL);
  everest_verdict_banner_show_hint(
      self->banner, self->source
                        ? _("Explore looks for the inputs and message orders that lead to a fault.")
                        : _("Choose a message-passing program (.mpil)."));
  show_source(self, 0);
}

static gpointer explore(gpointer data, EverestBudget *budget, GError **error)
{
  return everest_explore(&((Request *)data)->job, budget, error);
}

static void show_result(gpointer owner, gpointer data, const GError *error)
{
  EverestExplorePane *self = owner;
  EverestExploreResult *result = data;
  if (!result) {
    const char *field = everest_error_get_field(error);
    if (g_strcmp0(field, "define") == 0)
      everest_field_set_error(self->defines_field, _("Not a constant of this program"));
    everest_verdict_banner_show_error(self->banner, error);
    show_source(self, g_strcmp0(field, "program") ? 0 : (guint)everest_error_get_line(error));
    return;
  }
  g_autofree char *verdict = everest_explore_sentence(result);
  g_autofree char *model = everest_explore_model_sentence(result);
  g_autofree char *sentence = g_strjoin(" ", verdict, model, NULL);
  everest_verdict_banner_show(self->banner, everest_explore_outcome(result), sentence);
  everest_warnings_set(self->warnings, result->warnings);
  everest_findings_view_show(self->findings, result);
  update_actions(self);
}

static void start(EverestExplorePane *self, const char *replay, const char *model_path)
{
  static const EverestWork work = {explore, show_result, free_request,
                                   (GDestroyNotify)everest_explore_result_free};
  const char *program = everest_file_field_get_path(self->program);
  if (!*program) {
    everest_file_field_set_error(self->program, _("Choose a program first."));
    return;
  }
  forget_result(self);
  self->explored = !replay;
  Request request = {{.program = g_strdup(program),
                      .replay = g_strdup(replay),
                      .model_path = g_strdup(model_path)},
                     everest_strings_new()};
  everest_options_load(everest_explore_table, self->field_values, &request.job, request.strings,
                       nullptr);
  everest_runner_start(self->explorer, &work, g_memdup2(&request, sizeof request));
}

static gpointer read_source(gpointer path, EverestBudget *budget, GError **error)
{
  return everest_mpil_read_text(path, budget, error);
}

static void on_source_read(gpointer owner, gpointer text, const GError *error)
{
  EverestExplorePane *self = owner;
  g_free(self->source);
  self->source = text;
  everest_file_field_set_error(self->program, error ? error->message : NULL);
  if (self->explored && text)
    start(self, NULL, NULL);
  else
    forget_result(self);
}

static void reread(gpointer data)
{
  static const EverestWork work = {read_source, on_source_read, g_free, g_free};
  EverestExplorePane *self = data;
  everest_runner_start(self->reader, &work, g_strdup(self->path));
}

static void forget_program(EverestExplorePane *self)
{
  g_clear_pointer(&self->source, g_free);
  g_clear_pointer(&self->path, g_free);
  g_clear_pointer(&self->watch, everest_file_watch_free);
}

static void on_program_chosen(EverestExplorePane *self)
{
  forget_program(self);
  g_object_get(self->program, "path", &self->path, NULL);
  everest_runner_abandon(self->reader);
  everest_file_field_set_error(self->program, NULL);
  forget_result(self);
  if (!self->path || !*self->path)
    return;
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  g_ptr_array_add(paths, self->path);
  self->watch = everest_file_watch_new(paths, reread, self);
  reread(self);
}

static void on_option_changed(EverestExplorePane *self, const char *name)
{
  if (g_str_has_prefix(name, "explore.") && self->findings)
    forget_result(self);
}

static void save_selected(gpointer owner, const GPtrArray *paths)
{
  EverestExplorePane *self = owner;
  const EverestScenario *scenario = everest_findings_view_get_selected(self->findings);
  g_autoptr(GError) error = NULL;
  if (!scenario)
    everest_tell_not_saved(owner, _("The program has changed."));
  else if (everest_explore_save(scenario, paths->pdata[0], &error))
    everest_toast(owner, _("Saved. Replay runs it again."));
  else
    everest_tell_not_saved(owner, error->message);
}

static void replay_file(gpointer self, const GPtrArray *paths)
{
  start(self, paths->pdata[0], NULL);
}

static void save_model(gpointer self, const GPtrArray *paths)
{
  start(self, NULL, paths->pdata[0]);
}

static void on_action(GtkWidget *widget, const char *name, GVariant *)
{
  EverestExplorePane *self = EVEREST_EXPLORE_PANE(widget);
  const EverestScenario *selected = everest_findings_view_get_selected(self->findings);
  if (g_str_equal(name, "page.primary"))
    start(self, NULL, NULL);
  else if (g_str_equal(name, "explore.replay"))
    everest_choose(self, EVEREST_CHOOSE_FILE, _("Replay a Fault or a Test"), NULL, replay_file);
  else if (g_str_equal(name, "explore.save-model"))
    everest_choose(self, EVEREST_CHOOSE_SAVE, _("Save the Behaviour as a Model"), "behaviour.aut",
                   save_model);
  else
    everest_choose(self, EVEREST_CHOOSE_SAVE, _("Save for Replaying"),
                   selected->fault ? "fault.json" : "test.json", save_selected);
}

static void on_defines_activated(GtkWidget *self)
{
  gtk_widget_activate_action(self, "page.primary", NULL);
}

GtkWidget *everest_explore_pane_new(EverestSession *session)
{
  EverestExplorePane *self = g_object_new(EVEREST_TYPE_EXPLORE_PANE, NULL);
  everest_session_bind(session, "explore.program", self->program, "path");
  EverestFields *fields = everest_session_get_fields(session);
  self->field_values = everest_fields_get_values(fields);
  everest_controls_bind(self, everest_explore_table, session);
  g_signal_connect_object(fields, "changed", G_CALLBACK(on_option_changed), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
  EverestExplorePane *self = EVEREST_EXPLORE_PANE(object);
  forget_program(self);
  if (self->program)
    g_signal_handlers_disconnect_by_data(self->program, self);
  gtk_widget_dispose_template(GTK_WIDGET(self), EVEREST_TYPE_EXPLORE_PANE);
  G_OBJECT_CLASS(everest_explore_pane_parent_class)->dispose(object);
}

static void everest_explore_pane_class_init(EverestExplorePaneClass *class)
{
  static const char *const ACTIONS[] = {"page.primary", "explore.replay", "explore.save",
                                        "explore.save-model"};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  g_type_ensure(EVEREST_TYPE_FINDINGS_VIEW);
  for (gsize i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
    gtk_widget_class_install_action(widget_class, ACTIONS[i], NULL, on_action);
  gtk_widget_class_set_template_from_resource(widget_class, EVEREST_UI("explore-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, EverestExplorePane, program);
  everest_controls_declare(widget_class, everest_explore_table);
  gtk_widget_class_bind_template_child(widget_class, EverestExplorePane, defines_field);
  gtk_widget_class_bind_template_callback(widget_class, on_defines_activated);
  EVEREST_BIND_CHILDREN(widget_class, EverestExplorePane, banner, warnings, findings);
}

static void everest_explore_pane_init(EverestExplorePane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->reader = everest_runner_new(self);
  self->explorer = everest_runner_new(self);
  everest_verdict_banner_watch(self->banner, self->explorer);
  everest_file_field_accept_drops(self->program, GTK_WIDGET(self));
  g_signal_connect_swapped(self->program, "notify::path", G_CALLBACK(on_program_chosen), self);
  forget_result(self);
}
