#include "gui/configuration/model-card.h"

#include "base/error.h"
#include "gui/editor/editor.h"
#include "gui/trail/chart-jobs.h"
#include "gui/widgets/progress.h"
#include "report/info-report.h"

struct _EverestModelCard {
  GtkBox parent;
  EverestGraphPane *pane;
  EverestProgressView *progress;
  GtkWidget *facts_row, *facts_button, *remedies, *edit;
  GtkMenuButton *new_menu;
  EverestSession *session; /* outlives the card */
  GtkLabel *summary;
  GtkPopover *facts;
  EverestRunner *runner;
  EverestRole role;
  EverestLts *model;
  EverestRunner *chart_reader; /* for a chart that is too large to unfold */
  bool has_chart;              /* that reader was started for the current load */
};

G_DEFINE_FINAL_TYPE(EverestModelCard, everest_model_card, GTK_TYPE_BOX)

static gpointer find_facts(gpointer model, EverestBudget *budget, GError **error)
{
  return everest_info_run((EverestModelInput){.model = model}, &(EverestLabelOptions){0}, budget,
                          error);
}

static GtkWidget *facts_table(const EverestInfo *info)
{
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(grid), "page");
  g_autoptr(GPtrArray) rows = everest_info_rows(info);
  for (guint i = 0; i < rows->len; i++) {
    const EverestInfoRow *row = rows->pdata[i];
    GtkWidget *name =
        g_object_new(GTK_TYPE_LABEL, "label", row->name, "xalign", 1.0, "yalign", 0.0, NULL);
    gtk_widget_add_css_class(name, "dim-label");
    GtkLabel *value = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "lines", 3,
                                   "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 45, NULL);
    everest_label_show(value, row->value);
    gtk_grid_attach(grid, name, 0, (int)i, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(value), 1, (int)i, 1, 1);
  }
  return GTK_WIDGET(grid);
}

static void show_facts(gpointer owner, gpointer info, const GError *error)
{
  EverestModelCard *self = owner;
  g_autofree char *summary = info ? everest_info_summary(info) : g_strdup(error->message);
  gtk_label_set_text(self->summary, summary);
  if (info)
    gtk_popover_set_child(self->facts, facts_table(info));
  gtk_widget_set_sensitive(self->facts_button, info != NULL);
  everest_free_later(info, (GDestroyNotify)everest_info_free);
}

static gpointer read_chart(gpointer path, EverestBudget *budget, GError **error)
{
  guint32 state_count, transition_count;
  EverestView *view = everest_load_chart_view(path, &state_count, &transition_count, budget);
  if (!view)
    everest_error_set(error, EVEREST_ERROR_LIMIT, _("This chart has too many states to unfold."));
  return view;
}

static void show_chart(gpointer owner, gpointer result, const GError *)
{
  g_autoptr(EverestView) view = result;
  EverestGraphPane *pane = EVEREST_MODEL_CARD(owner)->pane;
  everest_graph_pane_set_view(pane, view);
  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.construction", "i",
                             EVEREST_CONSTRUCTION_MODEL);
}

static void update_chart(EverestModelCard *self, EverestSession *session)
{
  static const EverestWork WORK = {read_chart, show_chart, g_free,
                                   (GDestroyNotify)everest_view_unref};
  bool had_chart = self->has_chart;
  self->has_chart = self->role == EVEREST_ROLE_MODEL && everest_session_needs_slices(session);
  if (had_chart && self->has_chart)
    return;
  everest_runner_abandon(self->chart_reader);
  if (self->has_chart)
    everest_runner_start(self->chart_reader, &WORK,
                         g_strdup(everest_session_get_paths(session, self->role)->pdata[0]));
  else if (!self->model)
    everest_graph_pane_set_view(self->pane, nullptr);
}

static gboolean wants_directions(const GError *error)
{
  return error && g_strcmp0(everest_error_get_field(error), "labels") == 0;
}

static const char *placeholder(EverestSession *session, EverestRole role)
{
  if (wants_directions(everest_session_get_error(session, role)))
    return _(
        "For ioco, say which labels are inputs and which are outputs. For language-based conformance, a plain LTS will do.");
  if (role == EVEREST_ROLE_MODEL && everest_session_needs_slices(session))
    return _("This chart is not unfolded. The simulator (Ctrl+M) can still run it.");
  if (everest_session_get_error(session, role))
    return _("This could not be read. The reason is given above.");
  if (role == EVEREST_ROLE_IUT && everest_session_has_many_iuts(session))
    return _("Each of these implementations is checked against the model. Verify gives a table of "
             "their verdicts.");
  if (everest_session_get_name(session, role))
    return _("Reading…");
  return role == EVEREST_ROLE_MODEL
             ? _("Choose or drop the specification: one file, or the components to compose.")
             : _("Choose or drop the implementation under test: one file, several, or a folder.");
}

static void update(EverestModelCard *self, EverestSession *session)
{
  static const EverestWork work = {find_facts, show_facts, (GDestroyNotify)everest_lts_unref,
                                   (GDestroyNotify)everest_info_free};
  const char *name = everest_session_get_name(session, self->role);
  const char *role = self->role == EVEREST_ROLE_MODEL ? _("Model") : _("Implementation");
  everest_graph_pane_set_title(self->pane, name ? name : role);
  everest_graph_pane_set_placeholder(self->pane, placeholder(session, self->role));

  const EverestLts *model = everest_session_get_model(session, self->role);
  gboolean undirected = wants_directions(everest_session_get_error(session, self->role));
  gtk_widget_set_visible(self->edit, name != nullptr);
  gtk_widget_set_visible(self->remedies, undirected);
  gtk_widget_set_visible(self->facts_row, !gtk_widget_get_visible(GTK_WIDGET(self->progress)));
  update_chart(self, session);
  if (model == self->model)
    return;
  everest_graph_pane_set_model(self->pane, model);
  everest_graph_pane_offer_constructions(self->pane, model ? &(EverestComparison){0} : NULL);
  everest_clear_later(&self->model, everest_lts_unref);
  everest_runner_abandon(self->runner);
  gtk_label_set_text(self->summary, "");
  gtk_widget_set_sensitive(self->facts_button, FALSE);
  if (model) {
    self->model = everest_lts_ref(model);
    everest_runner_start(self->runner, &work, everest_lts_ref(model));
  }
}

static void create_new_menu(GtkMenuButton *button, gpointer data)
{
  EverestModelCard *self = data;
  g_autoptr(GMenu) menu = g_menu_new();
  everest_editor_fill_new_menu(menu, "page.new", self->session, self->role);
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void everest_model_card_watch(EverestModelCard *self, EverestSession *session, EverestRole role)
{
  self->role = role;
  self->session = session;
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->edit), "u", role);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->edit), "page.edit");
  gtk_menu_button_set_create_popup_func(self->new_menu, create_new_menu, self, nullptr);
  everest_progress_view_watch(self->progress, everest_session_get_loader(session, role));
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self, session);
}

EverestGraphPane *everest_model_card_get_pane(EverestModelCard *self)
{
  return self->pane;
}

static void finalize(GObject *object)
{
  everest_clear_later(&EVEREST_MODEL_CARD(object)->model, everest_lts_unref);
  G_OBJECT_CLASS(everest_model_card_parent_class)->finalize(object);
}

static void everest_model_card_class_init(EverestModelCardClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_GRAPH_PANE);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("model-card.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestModelCard, pane, remedies, progress, facts_row, facts_button,
                        summary, facts, edit, new_menu);
}

static void everest_model_card_init(EverestModelCard *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  self->chart_reader = everest_runner_new(self);
}
