#include "gui/graph/details-panel.h"

#include "gui/graph/backdrop.h"
#include "report/text.h"

constexpr gsize MAX_LINE_BYTES = 28;
constexpr gsize MAX_LEGEND_LINES = 100;

struct _EverestDetailsPanel {
  AdwBin parent;
  GtkListBox *list;
  GtkAdjustment *scroll;
  EverestStateDetails *details; /* nullptr while the legend is shown */
  char *legend;
};

G_DEFINE_FINAL_TYPE(EverestDetailsPanel, everest_details_panel, ADW_TYPE_BIN)

static GtkWidget *create_label(const char *text, const char *css_class)
{
  g_autofree char *printable = everest_text_printable(text);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", printable, "xalign", 0.0, "yalign", 0.0,
                                  "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, nullptr);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  gtk_label_set_attributes(GTK_LABEL(label), attributes);
  if (css_class)
    gtk_widget_add_css_class(label, css_class);
  return label;
}

static void append_text(EverestDetailsPanel *self, const char *text, const char *css_class)
{
  gtk_list_box_append(self->list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child",
                                               create_label(text, css_class), nullptr));
}

static void add_colour(GtkLabel *label, EverestColour colour, guint start, guint end)
{
  PangoAttribute *attribute = pango_attr_foreground_new(
      (colour >> 16) * 0x101, (colour >> 8 & 0xff) * 0x101, (colour & 0xff) * 0x101);
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert(gtk_label_get_attributes(label), attribute);
}

/* `arrow` precedes the name of the row's state; nullptr omits the name. */
static void append_row(EverestDetailsPanel *self, const EverestDetailRow *row, const char *arrow)
{
  const EverestPalette *palette = everest_get_current_palette();
  g_autofree char *inputs = everest_text_printable(row->inputs);
  const char *output = row->output;
  bool fits_one_line = strlen(inputs) + strlen(output) <= MAX_LINE_BYTES || !*output;
  g_autofree char *text = g_strjoin(" ", inputs, fits_one_line ? output : nullptr, nullptr);
  GtkWidget *label = create_label(text, nullptr);
  if (*output) {
    add_colour(GTK_LABEL(label), palette->input, 0, (guint)strlen(inputs));
    add_colour(GTK_LABEL(label), palette->output, (guint)strlen(inputs), G_MAXUINT);
  }
  gtk_widget_set_hexpand(label, TRUE);
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, nullptr);
  gtk_grid_attach(grid, label, 0, 0, 1, 1);
  if (!fits_one_line) {
    /* A no-break space keeps the slash on the output's first line. */
    g_autofree char *line =
        g_strconcat("/\u00a0", output + MIN(strlen(output), strlen("/ ")), nullptr);
    GtkWidget *output_label = create_label(line, nullptr);
    add_colour(GTK_LABEL(output_label), palette->output, 0, G_MAXUINT);
    gtk_grid_attach(grid, output_label, 0, 1, 2, 1);
  }
  if (arrow) {
    g_autofree char *name = g_strjoin(" ", arrow, row->state_name, nullptr);
    GtkWidget *state = create_label(name, "heading");
    g_object_set(state, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 5,
                 "max-width-chars", 12, nullptr);
    everest_set_tooltip(state, gtk_label_get_text(GTK_LABEL(state)));
    gtk_grid_attach(grid, state, 1, 0, 1, 1);
  }
  GtkWidget *item =
      g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", arrow != nullptr, nullptr);
  g_object_set_data(G_OBJECT(item), "state", GUINT_TO_POINTER(row->state));
  gtk_list_box_append(self->list, item);
}

static void append_omitted_count(EverestDetailsPanel *self, guint32 count, bool is_path)
{
  g_autofree char *text =
      g_strdup_printf(is_path ? everest_ngettext("%s earlier step", "%s earlier steps", count)
                              : everest_ngettext("and %s more", "and %s more", count),
                      everest_count(count).text);
  if (count)
    append_text(self, text, "dim-label");
}

static void append_section(EverestDetailsPanel *self, const EverestDetailSection *section,
                           const char *title, const char *arrow)
{
  bool is_path = section == &self->details->path;
  g_autofree char *heading =
      g_strdup_printf("%s (%s)", title, everest_count(section->arc_count).text);
  append_text(self, heading, "graph-section");
  if (is_path)
    append_omitted_count(self, section->omitted_count, is_path);
  for (gsize i = 0; i < section->rows.len; i++)
    append_row(self, &section->rows.data[i], arrow);
  if (!is_path)
    append_omitted_count(self, section->omitted_count, is_path);
}

static void clear_content(EverestDetailsPanel *self)
{
  g_clear_pointer(&self->details, everest_state_details_unref);
  g_clear_pointer(&self->legend, g_free);
}

static void rebuild_rows(EverestDetailsPanel *self)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  gtk_adjustment_set_value(self->scroll, 0);
  const EverestStateDetails *details = self->details;
  if (self->legend) {
    append_text(self, _("Legend"), "graph-title");
    append_text(self, _("Choose a state to see all of its transitions."), "dim-label");
    append_text(self, self->legend, "graph-legend");
  }
  if (!details)
    return;
  g_autofree char *title = g_strdup_printf(_("State %s"), details->name);
  append_text(self, title, "graph-title");
  append_section(self, &details->outgoing, _("Outgoing"), "→");
  if (details->loops.arc_count)
    append_section(self, &details->loops, _("Self-loops"), nullptr);
  if (details->path.arc_count)
    append_section(self, &details->path, _("Shortest path from the initial state"), "→");
  else
    append_text(self,
                details->is_reachable ? _("Initial state")
                                      : _("Not reachable from the initial state"),
                "graph-section");
  append_section(self, &details->incoming, _("Incoming"), "←");
}

void everest_details_panel_show_state(EverestDetailsPanel *self, const EverestStateDetails *details)
{
  if (details == self->details)
    return;
  clear_content(self);
  self->details = everest_state_details_ref(details);
  rebuild_rows(self);
}

void everest_details_panel_show_legend(EverestDetailsPanel *self, const EverestScene *scene)
{
  g_autoptr(GPtrArray) lines = everest_strings_new();
  for (gsize i = 0; i < MIN(scene->legend.len, MAX_LEGEND_LINES); i++)
    everest_strings_add(lines, "%s", everest_scene_text(scene, scene->legend.data[i].shown));
  if (scene->legend.len > MAX_LEGEND_LINES)
    everest_strings_add(lines, "…");
  g_autofree char *legend = everest_strings_join(lines, "\n");
  if (g_strcmp0(legend, self->legend) == 0)
    return;
  clear_content(self);
  self->legend = g_steal_pointer(&legend);
  rebuild_rows(self);
}

static void on_row_activated(EverestDetailsPanel *self, GObject *row)
{
  g_signal_emit_by_name(self, "state-activated", GPOINTER_TO_UINT(g_object_get_data(row, "state")));
}

static void finalize(GObject *object)
{
  clear_content(EVEREST_DETAILS_PANEL(object));
  G_OBJECT_CLASS(everest_details_panel_parent_class)->finalize(object);
}

static void everest_details_panel_class_init(EverestDetailsPanelClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("state-activated", EVEREST_TYPE_DETAILS_PANEL, G_SIGNAL_RUN_LAST, 0, nullptr,
               nullptr, nullptr, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void everest_details_panel_init(EverestDetailsPanel *self)
{
  self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, nullptr);
  GtkScrolledWindow *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                           GTK_POLICY_NEVER, "child", self->list, nullptr);
  self->scroll = gtk_scrolled_window_get_vadjustment(window);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(window));
  gtk_widget_add_css_class(GTK_WIDGET(self), "graph-details");
  everest_set_accessible_name(self->list, _("State details and legend"));
  g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_row_activated), self);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(rebuild_rows),
                          self, G_CONNECT_SWAPPED);
}
