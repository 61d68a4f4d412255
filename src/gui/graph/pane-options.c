/* The graph pane's focus, side panel, dragged states and picture options. */
#include "gui/graph/pane-private.h"

constexpr int PANEL_WIDTH = 300;
constexpr int MIN_SIDE_BY_SIDE_WIDTH = 620; /* a narrower pane has its panel below the picture */
constexpr int MIN_LEGEND_WIDTH = 760;       /* a narrower pane shows the legend only on request */
constexpr int MAX_PANEL_HEIGHT = 220;
constexpr int ZOOM_BUTTONS_WIDTH = 42;

static GSimpleAction *find_action(EverestGraphPane *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

void everest_graph_pane_refresh_panel(EverestGraphPane *self)
{
  const EverestPicture *picture = self->picture;
  const EverestScene *scene = picture->scene;
  int width = gtk_widget_get_width(GTK_WIDGET(self->pages));
  int height = gtk_widget_get_height(GTK_WIDGET(self->pages));
  self->panel_layout_width = width;
  self->panel_layout_height = height;
  bool has_details = scene && picture->details;
  bool has_legend = scene && scene->legend.len && !has_details;
  bool shows_legend = has_legend && (self->is_legend_toggled != (width >= MIN_LEGEND_WIDTH));
  if (has_details)
    everest_details_panel_show_state(self->details_panel, picture->details);
  else if (shows_legend)
    everest_details_panel_show_legend(self->details_panel, scene);
  bool is_beside = width >= MIN_SIDE_BY_SIDE_WIDTH || width > 2 * height;
  gtk_orientable_set_orientation(self->picture_box,
                                 is_beside ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_size_request(GTK_WIDGET(self->details_panel),
                              is_beside ? MIN(PANEL_WIDTH, width * 2 / 5) : -1,
                              is_beside ? -1 : MIN(MAX_PANEL_HEIGHT, height * 2 / 5));
  gtk_widget_set_visible(GTK_WIDGET(self->details_panel), has_details || shows_legend);
  /* The zoom buttons must not cover the labels of the focus. */
  gtk_widget_set_margin_end(GTK_WIDGET(self->canvas), has_details ? ZOOM_BUTTONS_WIDTH : 0);
  gtk_widget_set_visible(self->legend_button, has_legend);
  g_simple_action_set_state(find_action(self, "legend"), g_variant_new_boolean(shows_legend));
  g_simple_action_set_state(find_action(self, "fold"),
                            g_variant_new_boolean(scene && scene->about.is_foldable &&
                                                  picture->options.folding != EVEREST_FOLDING_OFF));
}

static gboolean rearrange_panel(GtkWidget *widget, GdkFrameClock *, gpointer)
{
  EverestGraphPane *self = EVEREST_GRAPH_PANE(widget);
  if (self->panel_layout_width != gtk_widget_get_width(GTK_WIDGET(self->pages)) ||
      self->panel_layout_height != gtk_widget_get_height(GTK_WIDGET(self->pages)))
    everest_graph_pane_refresh_panel(self);
  return G_SOURCE_REMOVE;
}

/* Size requests must not change during an allocation, so the panel follows in the next frame. */
static void on_canvas_resized(EverestGraphPane *self)
{
  gtk_widget_add_tick_callback(GTK_WIDGET(self), rearrange_panel, nullptr, nullptr);
}

static void set_focus(EverestGraphPane *self, EverestStateId state)
{
  self->picture->has_focus = state != EVEREST_NONE;
  self->picture->focus = state;
}

void everest_graph_pane_focus_state(EverestGraphPane *self, EverestStateId state)
{
  const EverestPicture *picture = self->picture;
  if (!picture->scene || state == (picture->has_focus ? picture->focus : EVEREST_NONE))
    return;
  set_focus(self, state);
  /* The update keeps the scope, unless the state lies outside the path that is shown. */
  bool is_shown =
      state == EVEREST_NONE || everest_scene_find_state(picture->scene, state) != EVEREST_NONE;
  self->keeps_scope = is_shown;
  everest_graph_pane_update(self, EVEREST_PART_KEEP, 0);
}

static void on_state_activated(EverestGraphPane *self, guint state)
{
  gtk_toggle_button_set_active(self->mealy_button, FALSE);
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
  everest_graph_pane_focus_state(self, state);
}

static void on_node_moved(EverestGraphPane *self, guint node, double dx, double dy)
{
  everest_picture_move_node(self->picture, node, (EverestPoint){dx, dy});
  everest_canvas_set_scene(self->canvas, self->picture->scene);
  /* An update in progress would restore the old position. */
  if (everest_runner_is_busy(self->runner)) {
    self->keeps_scope = true;
    everest_graph_pane_update(self, self->move, self->at);
  }
}

static void apply_options(EverestGraphPane *self, const EverestPictureOptions *options)
{
  everest_picture_set_options(self->picture, options);
  self->keeps_scope = true;
  everest_graph_pane_update(self, EVEREST_PART_KEEP, 0);
}

static void on_option_changed(GSimpleAction *action, GVariant *value, gpointer data)
{
  EverestGraphPane *self = data;
  EverestPictureOptions options = self->picture->options;
  const EverestScene *scene = self->picture->scene;
  const char *name = g_action_get_name(G_ACTION(action));
  if (g_str_equal(name, "layout"))
    options.layout = g_variant_get_int32(value);
  else if (g_str_equal(name, "direction"))
    options.direction = g_variant_get_int32(value);
  else if (g_str_equal(name, "inputs-only"))
    options.inputs_only = g_variant_get_boolean(value);
  else if (!g_variant_get_boolean(value))
    options.folding = EVEREST_FOLDING_OFF;
  else
    options.folding = scene && scene->about.is_foldable ? EVEREST_FOLDING_AUTO : EVEREST_FOLDING_ON;
  g_simple_action_set_state(action, value);
  g_simple_action_set_enabled(find_action(self, "direction"),
                              options.layout <= EVEREST_LAYOUT_LAYERS);
  apply_options(self, &options);
}

static void on_reset_layout(GSimpleAction *, GVariant *, gpointer self)
{
  EverestPictureOptions options = EVEREST_GRAPH_PANE(self)->picture->options;
  apply_options(self, &options);
}

static void on_filter_changed(EverestGraphPane *self)
{
  EverestPictureOptions options = self->picture->options;
  options.omitted_labels = gtk_editable_get_text(self->filter_entry);
  apply_options(self, &options);
}

static void on_filter_toggled(GSimpleAction *action, GVariant *value, gpointer data)
{
  EverestGraphPane *self = data;
  bool is_open = g_variant_get_boolean(value);
  g_simple_action_set_state(action, value);
  gtk_widget_set_visible(self->filter_bar, is_open);
  if (!is_open)
    gtk_editable_set_text(self->filter_entry, "");
  gtk_widget_grab_focus(is_open ? GTK_WIDGET(self->filter_entry) : GTK_WIDGET(self->canvas));
}

static void on_filter_stopped(EverestGraphPane *self)
{
  g_action_change_state(G_ACTION(find_action(self, "filter")), g_variant_new_boolean(FALSE));
}

static void on_legend_toggled(GSimpleAction *, GVariant *, gpointer data)
{
  EverestGraphPane *self = data;
  self->is_legend_toggled = !self->is_legend_toggled;
  everest_graph_pane_refresh_panel(self);
}

static void on_table_toggled(EverestGraphPane *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active(button))
    gtk_toggle_button_set_active(
        button == self->mealy_button ? self->table_button : self->mealy_button, FALSE);
  if (button == self->mealy_button)
    everest_graph_pane_refresh_table(self);
}

void everest_graph_pane_init_options(EverestGraphPane *self)
{
  static const GActionEntry ENTRIES[] = {
      {.name = "fold", .state = "false", .change_state = on_option_changed},
      {.name = "inputs-only", .state = "false", .change_state = on_option_changed},
      {.name = "layout", .parameter_type = "i", .state = "0", .change_state = on_option_changed},
      {.name = "direction", .parameter_type = "i", .state = "0", .change_state = on_option_changed},
      {.name = "filter", .state = "false", .change_state = on_filter_toggled},
      {.name = "legend", .state = "false", .change_state = on_legend_toggled},
      {.name = "reset-layout", .activate = on_reset_layout},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), ENTRIES, G_N_ELEMENTS(ENTRIES),
                                  self);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->overview_button), "i",
                                   EVEREST_CONSTRUCTION_OVERVIEW);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->overview_button), "graph.construction");
  g_object_connect(self->canvas, "swapped-signal::state-selected", everest_graph_pane_focus_state,
                   self, "swapped-signal::node-moved", on_node_moved, self,
                   "swapped-signal::resized", on_canvas_resized, self, nullptr);
  g_object_connect(self->filter_entry, "swapped-signal::search-changed", on_filter_changed, self,
                   "swapped-signal::stop-search", on_filter_stopped, self, nullptr);
  g_signal_connect_swapped(self->details_panel, "state-activated", G_CALLBACK(on_state_activated),
                           self);
  g_signal_connect_swapped(self->mealy_table, "state-activated", G_CALLBACK(on_state_activated),
                           self);
  g_signal_connect_swapped(self->table_button, "toggled", G_CALLBACK(on_table_toggled), self);
  g_signal_connect_swapped(self->mealy_button, "toggled", G_CALLBACK(on_table_toggled), self);
}
