#include "gui/graph/pane-private.h"

#include "layout/arcs.h"
#include "layout/chart-scene.h"

G_DEFINE_FINAL_TYPE(EverestGraphPane, everest_graph_pane, ADW_TYPE_BIN)

enum {
  PROPERTY_TITLE = 1,
  PROPERTY_PLACEHOLDER,
};

constexpr int BADGE_ROOM = 30;

static void refresh_part(EverestGraphPane *self)
{
  everest_graph_pane_refresh_panel(self);
  const EverestScene *scene = self->picture->scene;
  gboolean path_only = scene && scene->about.path_only;
  gboolean partial = scene && !path_only && scene->about.shown_states < scene->about.model_states;
  /* A picture that can be read as it is keeps its corner free. */
  gboolean offer_path = scene && self->picture->highlight && !self->picture->search &&
                        !everest_scene_is_nested(scene) &&
                        self->picture->highlight->path->states.len &&
                        (path_only || partial || self->picture->scope != EVEREST_SCOPE_LEGIBLE);
  g_autofree char *count = partial ? everest_scene_count_text(scene) : NULL;
  everest_label_show(self->count, path_only ? _("Only the path") : count);
  gtk_button_set_label(self->scope_button, path_only ? _("Show Model") : _("Show Path"));
  gtk_widget_set_visible(GTK_WIDGET(self->scope_button), offer_path);
  gtk_widget_set_visible(self->part,
                         partial || offer_path || gtk_widget_get_visible(self->legend_button));
  gtk_widget_set_margin_bottom(GTK_WIDGET(self->canvas), path_only ? BADGE_ROOM : 0);
  gtk_widget_set_visible(self->overview_button,
                         partial && gtk_widget_get_visible(GTK_WIDGET(self->chooser)) &&
                             self->picture->construction == EVEREST_CONSTRUCTION_MODEL &&
                             scene->about.model_states > EVEREST_DETAIL_SCREEN.whole_states);
  gtk_widget_set_visible(self->more_button,
                         partial && scene->about.shown_states < EVEREST_MAX_SCENE_STATES);
}

static void refresh_notes(EverestGraphPane *self)
{
  const EverestScene *scene = self->picture->scene;
  g_autoptr(GPtrArray) notes = everest_strings_new();
  if (scene && self->picture->view->note)
    everest_strings_add(notes, "%s", self->picture->view->note);
  if (scene && self->is_chart_fallback)
    everest_strings_add(notes, "%s",
                        everest_picture_options_apply_to_chart(&self->picture->options)
                            ? _("The chart could not be laid out, so the unfolded model is shown.")
                            : _("These picture options apply only to the unfolded model."));
  if (scene && scene->about.filtered_arcs)
    g_ptr_array_add(notes, everest_scene_format_filter_note(scene));
  if (scene && scene->about.simplified)
    everest_strings_add(notes, _("Graphviz gave no layout, so the states stand in rows."));
  g_autofree char *note = everest_strings_join(notes, " ");
  everest_label_show(self->note, note);
}

/* Derives everything that the pane shows, but for its scene and its table. */
static void refresh(EverestGraphPane *self)
{
  const EverestPicture *picture = self->picture;
  gboolean busy = everest_runner_is_busy(self->runner);
  const char *drawing = picture->model ? _("Drawing…") : self->placeholder;
  everest_label_show(self->message, self->failure ? self->failure : drawing);
  const char *page = gtk_toggle_button_get_active(self->table_button) ? "table" : "picture";
  bool is_mealy = picture->view && picture->view->lts->mealy;
  gtk_widget_set_visible(GTK_WIDGET(self->mealy_button), is_mealy);
  if (is_mealy && gtk_toggle_button_get_active(self->mealy_button))
    page = "mealy";
  gtk_stack_set_visible_child_name(self->pages, picture->scene ? page : "message");
  gtk_widget_set_sensitive(self->tools, picture->model && !self->failure);
  gtk_widget_set_visible(self->spinner, busy);
  gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), busy);
  refresh_part(self);
  refresh_notes(self);
}

typedef struct {
  EverestPicture *picture;
  EverestPartMove move;
  guint32 at;
} Update;

static void update_free(gpointer data)
{
  g_autofree Update *update = data;
  g_clear_pointer(&update->picture, everest_picture_free);
}

static gpointer run_update(gpointer data, EverestBudget *budget, GError **error)
{
  Update *update = data;
  if (!everest_picture_update(update->picture, EVEREST_DETAIL_SCREEN, update->move, update->at,
                              budget, error))
    return NULL;
  return g_steal_pointer(&update->picture);
}

static void move_camera(EverestGraphPane *self, bool is_new_focus)
{
  const EverestScene *scene = self->picture->scene;
  if (is_new_focus && scene->about.focus != EVEREST_NONE) {
    if (everest_canvas_get_chosen(self->canvas) != scene->about.focus)
      everest_canvas_choose(self->canvas, scene->about.focus);
    everest_canvas_show_focus(self->canvas, self->move != EVEREST_PART_GROW);
  }
  if (self->move == EVEREST_PART_FOLLOW && self->picture->highlight)
    everest_canvas_follow(self->canvas);
  if (self->move == EVEREST_PART_MORE ||
      (self->move == EVEREST_PART_FOLLOW && self->picture->view->cluster_of))
    everest_canvas_fit(self->canvas);
  if (self->move != EVEREST_PART_REVEAL)
    return;
  guint32 node = everest_scene_find_state(scene, everest_arc_source(self->picture->view, self->at));
  everest_canvas_choose(self->canvas, node);
  if (node != EVEREST_NONE)
    everest_canvas_show(self->canvas, scene->nodes.data[node].words.box);
}

static void drop_scene(EverestGraphPane *self)
{
  g_clear_pointer(&self->failure, g_free);
  everest_clear_later(&self->picture->view, everest_view_unref);
  g_clear_pointer(&self->picture->scene, everest_scene_unref);
  self->picture->has_focus = FALSE;
  everest_canvas_set_scene(self->canvas, NULL);
  everest_graph_pane_refresh_table(self);
}

static void on_updated(gpointer owner, gpointer picture, const GError *error)
{
  EverestGraphPane *self = owner;
  if (picture) {
    gboolean new_view = self->picture->view != ((EverestPicture *)picture)->view;
    bool is_new_construction =
        self->picture->construction != ((EverestPicture *)picture)->construction;
    bool is_new_focus = self->picture->details != ((EverestPicture *)picture)->details;
    everest_clear_later(&self->picture, everest_picture_free);
    self->picture = picture;
    everest_canvas_set_scene(self->canvas, self->picture->scene);
    move_camera(self, is_new_focus);
    everest_graph_pane_refresh_matches(self, self->move == EVEREST_PART_SEARCH);
    if (is_new_construction) {
      self->is_chart_fallback = self->picture->construction == EVEREST_CONSTRUCTION_UNFOLDED;
      everest_graph_pane_refresh_chooser(self);
    }
    if (new_view)
      everest_graph_pane_refresh_table(self);
  } else {
    drop_scene(self);
    self->failure = g_strdup_printf(_("No picture: %s"), error->message);
  }
  refresh(self);
}

static const EverestWork updating = {run_update, on_updated, update_free,
                                     (GDestroyNotify)everest_picture_free};

static gboolean is_on_screen(EverestGraphPane *self)
{
  return gtk_widget_get_mapped(GTK_WIDGET(self)) &&
         gtk_widget_get_height(GTK_WIDGET(self->pages)) > 0;
}

/* A pane that is hidden costs nothing, and one that is shown knows the shape to lay out for. */
void everest_graph_pane_update(EverestGraphPane *self, EverestPartMove move, guint32 at)
{
  everest_runner_abandon(self->runner);
  g_clear_pointer(&self->failure, g_free);
  if (move != EVEREST_PART_FOLLOW && move != EVEREST_PART_SEARCH && self->picture->highlight &&
      !self->keeps_scope)
    self->picture->scope = EVEREST_SCOPE_MODEL;
  self->keeps_scope = false;
  self->move = move;
  self->at = at;
  self->waiting = self->picture->model && !is_on_screen(self);
  if (self->picture->model && !self->waiting) {
    GtkWidget *room = GTK_WIDGET(self->pages);
    self->picture->room = (EverestPoint){gtk_widget_get_width(room), gtk_widget_get_height(room)};
    Update update = {everest_picture_copy(self->picture), move, at};
    everest_runner_start(self->runner, &updating, g_memdup2(&update, sizeof update));
  }
  refresh(self);
}

static gboolean update_once_on_screen(GtkWidget *widget, GdkFrameClock *, gpointer)
{
  EverestGraphPane *self = EVEREST_GRAPH_PANE(widget);
  if (!is_on_screen(self))
    return gtk_widget_get_mapped(widget);
  if (self->waiting)
    everest_graph_pane_update(self, self->move, self->at);
  return G_SOURCE_REMOVE;
}

static void map(GtkWidget *widget)
{
  GTK_WIDGET_CLASS(everest_graph_pane_parent_class)->map(widget);
  gtk_widget_add_tick_callback(widget, update_once_on_screen, NULL, NULL);
}

void everest_graph_pane_set_construction(EverestGraphPane *self, EverestConstruction construction)
{
  EverestPicture *picture = self->picture;
  if (picture->model &&
      !everest_construction_applies(construction, picture->model->lts, picture->comparison))
    construction = EVEREST_CONSTRUCTION_MODEL;
  picture->construction = construction;
  self->is_chart_fallback = false;
  drop_scene(self);
  everest_graph_pane_refresh_chooser(self);
  everest_graph_pane_update(self, EVEREST_PART_FOLLOW, 0);
}

void everest_graph_pane_set_view(EverestGraphPane *self, const EverestView *view)
{
  EverestPicture *picture = self->picture;
  if (self->large)
    everest_graph_pane_set_view(self->large, view);
  if (view == picture->model)
    return;
  everest_clear_later(&picture->model, everest_view_unref);
  everest_clear_later(&picture->highlight, everest_highlight_unref);
  picture->scope = EVEREST_SCOPE_LEGIBLE;
  picture->model = view ? everest_view_ref(view) : NULL;
  everest_graph_pane_set_construction(self, picture->construction);
}

void everest_graph_pane_set_model(EverestGraphPane *self, const EverestLts *lts)
{
  const EverestView *shown = self->picture->model;
  if (shown && shown->lts == lts && !shown->marks && !shown->levels && !shown->covered &&
      !shown->edge_marks && !shown->note)
    return;
  g_autoptr(EverestView) view = lts ? everest_view_new(lts) : NULL;
  everest_graph_pane_set_view(self, view);
}

void everest_graph_pane_set_highlight(EverestGraphPane *self, const EverestHighlight *highlight)
{
  if (self->large)
    everest_graph_pane_set_highlight(self->large, highlight);
  if (!highlight && !self->picture->highlight)
    return;
  everest_clear_later(&self->picture->highlight, everest_highlight_unref);
  self->picture->has_focus = FALSE;
  self->picture->highlight = highlight ? everest_highlight_copy(highlight) : NULL;
  everest_graph_pane_update(self, EVEREST_PART_FOLLOW, 0);
}

void everest_graph_pane_offer_constructions(EverestGraphPane *self,
                                            const EverestComparison *comparison)
{
  EverestPicture *picture = self->picture;
  if (self->large)
    everest_graph_pane_offer_constructions(self->large, comparison);
  if (comparison && picture->comparison &&
      everest_comparison_equal(comparison, picture->comparison))
    return;
  everest_clear_later(&picture->comparison, everest_comparison_unref);
  picture->comparison = comparison ? everest_comparison_copy(comparison) : NULL;
  if (picture->construction > EVEREST_CONSTRUCTION_SUSPENSION ||
      (!comparison && picture->construction)) {
    everest_graph_pane_set_construction(self, picture->construction);
    return;
  }
  everest_graph_pane_refresh_chooser(self);
  /* An update under way would bring the old comparison back. */
  if (everest_runner_is_busy(self->runner))
    everest_graph_pane_update(self, self->move, self->at);
}

void everest_graph_pane_set_title(EverestGraphPane *self, const char *title)
{
  g_autofree char *valid = g_utf8_make_valid(title ? title : "", -1);
  gtk_label_set_text(self->title, valid);
  everest_set_tooltip(self->title, valid);
  everest_set_accessible_name(self->canvas, valid);
  if (self->large)
    everest_graph_pane_set_title(self->large, title);
}

void everest_graph_pane_set_placeholder(EverestGraphPane *self, const char *text)
{
  g_free(self->placeholder);
  self->placeholder = g_strdup(text);
  refresh(self);
  if (self->large)
    everest_graph_pane_set_placeholder(self->large, text);
}

static void forget_large(EverestGraphPane *self)
{
  self->large = NULL;
}

static void create_large(EverestGraphPane *self)
{
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(EVEREST_UI("graph-window.ui"));
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
  EverestGraphPane *large = EVEREST_GRAPH_PANE(gtk_builder_get_object(builder, "pane"));
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  if (GTK_IS_WINDOW(root))
    gtk_window_set_transient_for(window, GTK_WINDOW(root));
  g_object_bind_property(large->title, "label", window, "title", G_BINDING_DEFAULT);
  g_signal_connect_object(window, "unrealize", G_CALLBACK(forget_large), self, G_CONNECT_SWAPPED);
  g_signal_connect(large->canvas, "map", G_CALLBACK(gtk_widget_grab_focus), nullptr);
  gtk_widget_hide(large->large_button);
  gtk_widget_hide(GTK_WIDGET(large->title));

  everest_picture_free(large->picture);
  large->picture = everest_picture_copy(self->picture);
  g_clear_pointer(&large->picture->search, g_free);
  everest_picture_set_options(large->picture, &(EverestPictureOptions){});
  large->picture->scope = EVEREST_SCOPE_MODEL;
  everest_graph_pane_set_title(large, gtk_label_get_text(self->title));
  everest_graph_pane_set_placeholder(large, self->placeholder);
  everest_graph_pane_set_construction(large, self->picture->construction);
  self->large = large;
}

static GtkWindow *window_of(EverestGraphPane *pane)
{
  return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(pane)));
}

void everest_graph_pane_open_large(EverestGraphPane *self)
{
  if (!self->large)
    create_large(self);
  gtk_window_present(window_of(self->large));
}

EverestCanvas *everest_graph_pane_get_canvas(EverestGraphPane *self)
{
  return self->canvas;
}

gboolean everest_graph_pane_is_busy(EverestGraphPane *self)
{
  return everest_runner_is_busy(self->runner) ||
         (self->waiting && gtk_widget_get_mapped(GTK_WIDGET(self)));
}

GtkWidget *everest_graph_pane_new(void)
{
  return g_object_new(EVEREST_TYPE_GRAPH_PANE, NULL);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *)
{
  if (id == PROPERTY_TITLE)
    everest_graph_pane_set_title(EVEREST_GRAPH_PANE(object), g_value_get_string(value));
  else
    everest_graph_pane_set_placeholder(EVEREST_GRAPH_PANE(object), g_value_get_string(value));
}

static void dispose(GObject *object)
{
  EverestGraphPane *self = EVEREST_GRAPH_PANE(object);
  if (self->large)
    gtk_window_destroy(window_of(g_steal_pointer(&self->large)));
  gtk_widget_dispose_template(GTK_WIDGET(self), EVEREST_TYPE_GRAPH_PANE);
  G_OBJECT_CLASS(everest_graph_pane_parent_class)->dispose(object);
  everest_clear_later(&self->picture, everest_picture_free);
  g_clear_object(&self->actions);
  g_clear_pointer(&self->placeholder, g_free);
  g_clear_pointer(&self->failure, g_free);
}

static void everest_graph_pane_class_init(EverestGraphPaneClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  widget_class->map = map;
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  g_object_class_install_property(object_class, PROPERTY_TITLE,
                                  g_param_spec_string("title", NULL, NULL, NULL, flags));
  g_object_class_install_property(object_class, PROPERTY_PLACEHOLDER,
                                  g_param_spec_string("placeholder", NULL, NULL, NULL, flags));

  g_type_ensure(EVEREST_TYPE_CANVAS);
  g_type_ensure(EVEREST_TYPE_DETAILS_PANEL);
  g_type_ensure(EVEREST_TYPE_MEALY_TABLE);
  g_type_ensure(EVEREST_TYPE_TRANSITION_TABLE);
  gtk_widget_class_set_template_from_resource(widget_class, EVEREST_UI("graph-pane.ui"));
  EVEREST_BIND_CHILDREN(widget_class, EverestGraphPane, title, message, count, note, matches,
                        chooser, tools, large_button, spinner, part, more_button, overview_button,
                        scope_button, legend_button, search_bar, search_button, table_button,
                        search_entry, pages, canvas, table);
  EVEREST_BIND_CHILDREN(widget_class, EverestGraphPane, filter_bar, filter_entry, picture_box,
                        mealy_button, mealy_table, details_panel);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "graph.search",
                                      NULL);
}

static void everest_graph_pane_init(EverestGraphPane *self)
{
  self->picture = g_new0(EverestPicture, 1);
  self->runner = everest_runner_new(self);
  self->exporter = everest_runner_new(self);
  gtk_widget_init_template(GTK_WIDGET(self));
  everest_graph_pane_init_tools(self);
  everest_graph_pane_init_options(self);
  g_signal_connect_swapped(self->mealy_button, "toggled", G_CALLBACK(refresh), self);
  g_signal_connect_swapped(self->table_button, "toggled", G_CALLBACK(refresh), self);
  refresh(self);
}
