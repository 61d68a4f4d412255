/* The graph pane's buttons: the chooser of constructions, search, the table, zoom and export. */
#include "gui/graph/pane-private.h"

#include "gui/saver.h"
#include "gui/widgets/chooser.h"
#include "jobs/export.h"

static const char *construction_name(EverestConstruction construction, const EverestLts *model)
{
  static const char *const names[] = {
      [EVEREST_CONSTRUCTION_MODEL] = N_("As written"),
      [EVEREST_CONSTRUCTION_QUIESCENCE] = N_("With δ loops"),
      [EVEREST_CONSTRUCTION_SUSPENSION] = N_("Suspension automaton"),
      [EVEREST_CONSTRUCTION_DESIRABLE] = N_("Automaton of D"),
      [EVEREST_CONSTRUCTION_UNDESIRABLE] = N_("Automaton of F"),
      [EVEREST_CONSTRUCTION_PRODUCT] = N_("Product"),
      [EVEREST_CONSTRUCTION_UNFOLDED] = N_("Unfolded"),
      [EVEREST_CONSTRUCTION_OVERVIEW] = N_("Overview"),
  };
  if (construction == EVEREST_CONSTRUCTION_SUSPENSION && model->alphabet->type == EVEREST_MODEL_LTS)
    return _("Determinised");
  return _(names[construction]);
}

void everest_graph_pane_refresh_chooser(EverestGraphPane *self)
{
  const EverestPicture *picture = self->picture;
  if (!picture->model) {
    gtk_widget_set_visible(GTK_WIDGET(self->chooser), FALSE);
    return;
  }
  const EverestLts *model = picture->model->lts;
  GMenu *menu = G_MENU(gtk_menu_button_get_menu_model(self->chooser));
  g_menu_remove_all(menu);
  for (EverestConstruction kind = 0; kind < EVEREST_CONSTRUCTION_COUNT; kind++) {
    g_autofree char *action = g_strdup_printf("graph.construction(%d)", kind);
    if (everest_construction_applies(kind, model, picture->comparison))
      g_menu_append(menu, construction_name(kind, model), action);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->chooser),
                         g_menu_model_get_n_items(G_MENU_MODEL(menu)) > 1);
  gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(self->chooser)),
                     picture->construction ? construction_name(picture->construction, model)
                                           : _("Views"));
  GAction *chosen = g_action_map_lookup_action(G_ACTION_MAP(self->actions), "construction");
  g_simple_action_set_state(G_SIMPLE_ACTION(chosen), g_variant_new_int32(picture->construction));
}

static void on_construction(GSimpleAction *, GVariant *kind, gpointer self)
{
  everest_graph_pane_set_construction(self, g_variant_get_int32(kind));
}

void everest_graph_pane_refresh_table(EverestGraphPane *self)
{
  gboolean shown = gtk_toggle_button_get_active(self->table_button);
  everest_transition_table_show(self->table, shown ? self->picture->view : NULL,
                                self->picture->search);
  everest_mealy_table_show(self->mealy_table, gtk_toggle_button_get_active(self->mealy_button)
                                                  ? self->picture->view
                                                  : nullptr);
  gtk_widget_set_visible(GTK_WIDGET(self->matches), !shown);
}

static void on_reveal(EverestGraphPane *self, guint edge)
{
  gtk_toggle_button_set_active(self->table_button, FALSE);
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
  /* The arc may be folded, and the focus unfolds it. */
  self->picture->has_focus = TRUE;
  self->picture->focus = everest_arc_source(self->picture->view, edge);
  everest_graph_pane_update(self, EVEREST_PART_REVEAL, edge);
}

static void on_grow(EverestGraphPane *self, guint state)
{
  const EverestView *view = self->picture->view;
  if (!view || !view->cluster_entries) {
    everest_graph_pane_update(self, EVEREST_PART_GROW, state);
    return;
  }
  EverestStateId entry = view->cluster_entries[state];
  everest_graph_pane_set_construction(self,
                                      everest_construction_for_states(self->picture->model->lts));
  self->picture->has_focus = TRUE;
  self->picture->focus = entry;
  everest_graph_pane_update(self, EVEREST_PART_KEEP, 0);
}

void everest_graph_pane_refresh_matches(EverestGraphPane *self, gboolean move)
{
  const EverestPicture *picture = self->picture;
  gtk_label_set_text(self->matches, "");
  if (!picture->search || !picture->scene)
    return;
  g_autoptr(GPtrArray) found = everest_scene_list_found(picture->scene, picture->search);
  if (!found->len) {
    gtk_label_set_text(self->matches, _("No match"));
    return;
  }
  self->match %= found->len;
  g_autofree char *place = g_strdup_printf(_("%u of %u"), self->match + 1, found->len);
  gtk_label_set_text(self->matches, place);
  if (move)
    everest_canvas_show(self->canvas, ((const EverestWords *)found->pdata[self->match])->box);
}

static void on_next_match(EverestGraphPane *self)
{
  self->match++;
  everest_graph_pane_refresh_matches(self, TRUE);
}

static void on_search_changed(EverestGraphPane *self)
{
  const char *text = gtk_editable_get_text(self->search_entry);
  g_free(self->picture->search);
  self->picture->search = *text ? g_strdup(text) : NULL;
  self->match = 0;
  self->picture->has_focus = FALSE;
  everest_graph_pane_refresh_table(self);
  everest_graph_pane_update(self, EVEREST_PART_SEARCH, 0);
}

static void on_search_toggled(EverestGraphPane *self)
{
  gboolean searching = gtk_toggle_button_get_active(self->search_button);
  gtk_widget_set_visible(self->search_bar, searching);
  if (!searching)
    gtk_editable_set_text(self->search_entry, "");
  gtk_widget_grab_focus(searching ? GTK_WIDGET(self->search_entry) : GTK_WIDGET(self->canvas));
}

static void on_stop_search(EverestGraphPane *self)
{
  gtk_toggle_button_set_active(self->search_button, FALSE);
}

/* The picture's own caption says what it leaves out, so the warnings are not repeated. */
static gboolean write_picture(gconstpointer picture, const char *, const char *path,
                              EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  return everest_export_picture(picture, path, warnings, budget, error);
}

void everest_graph_pane_export(EverestGraphPane *self, const char *path)
{
  static const EverestSaver saver = {write_picture, (GDestroyNotify)everest_picture_free};
  if (self->picture->model)
    everest_saver_start(&saver, self->exporter, everest_picture_copy(self->picture), NULL, path);
}

static void on_export_chosen(gpointer self, const GPtrArray *paths)
{
  everest_graph_pane_export(self, paths->pdata[0]);
}

static void on_export(GSimpleAction *, GVariant *extension, gpointer data)
{
  EverestGraphPane *self = data;
  /* Never the model's own name: a picture in DOT would replace it. */
  g_autofree char *name =
      g_strconcat(C_("file name", "picture"), ".", g_variant_get_string(extension, NULL), NULL);
  everest_choose(self, EVEREST_CHOOSE_SAVE, _("Export Picture"), name, on_export_chosen);
}

static void switch_scope(EverestGraphPane *self)
{
  const EverestScene *scene = self->picture->scene;
  self->picture->has_focus = FALSE;
  everest_canvas_choose(self->canvas, EVEREST_NONE);
  self->picture->scope = scene && scene->about.path_only ? EVEREST_SCOPE_MODEL : EVEREST_SCOPE_PATH;
  everest_graph_pane_update(self, EVEREST_PART_FOLLOW, 0);
}

static void on_command(GSimpleAction *action, GVariant *, gpointer data)
{
  EverestGraphPane *self = data;
  const char *name = g_action_get_name(G_ACTION(action));
  if (g_str_equal(name, "zoom-in"))
    everest_canvas_zoom_centre(self->canvas, EVEREST_ZOOM_STEP);
  else if (g_str_equal(name, "zoom-out"))
    everest_canvas_zoom_centre(self->canvas, 1 / EVEREST_ZOOM_STEP);
  else if (g_str_equal(name, "fit"))
    everest_canvas_fit(self->canvas);
  else if (g_str_equal(name, "more"))
    everest_graph_pane_update(self, EVEREST_PART_MORE, 0);
  else if (g_str_equal(name, "scope"))
    switch_scope(self);
  else if (g_str_equal(name, "large"))
    everest_graph_pane_open_large(self);
  else if (gtk_toggle_button_get_active(self->search_button))
    gtk_widget_grab_focus(GTK_WIDGET(self->search_entry));
  else
    gtk_toggle_button_set_active(self->search_button, TRUE);
}

void everest_graph_pane_init_tools(EverestGraphPane *self)
{
  static const GActionEntry entries[] = {
      {.name = "construction",
       .parameter_type = "i",
       .state = "0",
       .change_state = on_construction},
      {.name = "export", .activate = on_export, .parameter_type = "s"},
      {.name = "zoom-in", .activate = on_command},
      {.name = "zoom-out", .activate = on_command},
      {.name = "fit", .activate = on_command},
      {.name = "more", .activate = on_command},
      {.name = "scope", .activate = on_command},
      {.name = "large", .activate = on_command},
      {.name = "search", .activate = on_command},
  };
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                  self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "graph", G_ACTION_GROUP(self->actions));
  g_autoptr(GMenu) constructions = g_menu_new();
  gtk_menu_button_set_menu_model(self->chooser, G_MENU_MODEL(constructions));

  g_signal_connect_swapped(self->canvas, "grow", G_CALLBACK(on_grow), self);
  g_signal_connect_swapped(self->table, "reveal", G_CALLBACK(on_reveal), self);
  g_signal_connect_swapped(self->table_button, "toggled",
                           G_CALLBACK(everest_graph_pane_refresh_table), self);
  g_signal_connect_swapped(self->search_button, "toggled", G_CALLBACK(on_search_toggled), self);
  g_signal_connect_swapped(self->search_entry, "search-changed", G_CALLBACK(on_search_changed),
                           self);
  g_signal_connect_swapped(self->search_entry, "activate", G_CALLBACK(on_next_match), self);
  g_signal_connect_swapped(self->search_entry, "stop-search", G_CALLBACK(on_stop_search), self);
}
