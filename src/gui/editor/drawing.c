/* The drawing's scene, camera and painting. */
#include "gui/editor/drawing-private.h"

#include "layout/layout.h"

#include <math.h>

constexpr double FIT_MARGIN = 30;
constexpr double MIN_INITIAL_ZOOM = 0.7;
constexpr double LAYOUT_SPREAD = 1.3; /* straight edges need more space than Graphviz's splines */
constexpr guint MAX_INCREMENTAL_STATES = 3; /* more states without a position start a layout */

G_DEFINE_FINAL_TYPE(EverestDrawing, everest_drawing, GTK_TYPE_WIDGET)

static EverestPoint get_size(EverestDrawing *self)
{
  return (EverestPoint){gtk_widget_get_width(GTK_WIDGET(self)),
                        gtk_widget_get_height(GTK_WIDGET(self))};
}

EverestPoint everest_drawing_to_scene(const EverestDrawing *self, EverestPoint point)
{
  return (EverestPoint){(point.x - self->camera.origin.x) / self->camera.zoom,
                        (point.y - self->camera.origin.y) / self->camera.zoom};
}

static EverestPoint convert_to_widget(const EverestDrawing *self, EverestPoint point)
{
  return (EverestPoint){self->camera.origin.x + point.x * self->camera.zoom,
                        self->camera.origin.y + point.y * self->camera.zoom};
}

EverestBox everest_drawing_get_box(const EverestDrawing *self, EverestElement element)
{
  if (element.state != EVEREST_NONE)
    return self->scene->nodes.data[element.state].words.box;
  gsize label = 0;
  while (self->label_transitions.data[label] != element.transition)
    label++;
  return self->scene->labels.data[label].words.box;
}

EverestPoint everest_drawing_locate(EverestDrawing *self, EverestElement element)
{
  EverestBox box = everest_drawing_get_box(self, element);
  return convert_to_widget(self, (EverestPoint){box.x, box.y});
}

EverestElement everest_drawing_pick(const EverestDrawing *self, EverestPoint point)
{
  if (!self->is_editable)
    return EVEREST_NO_ELEMENT;
  point = everest_drawing_to_scene(self, point);
  guint32 state = everest_scene_node_at(self->scene, point);
  guint32 edge = state == EVEREST_NONE
                     ? everest_scene_edge_at(self->scene, point, 6 / self->camera.zoom)
                     : EVEREST_NONE;
  if (edge == EVEREST_NONE)
    return (EverestElement){state, EVEREST_NONE};
  const EverestSceneEdge *picked = &self->scene->edges.data[edge];
  const EverestSceneLabel *labels = everest_scene_labels(self->scene, picked);
  guint32 row = 0;
  while (row + 1 < picked->label_count &&
         point.y > labels[row].words.box.y + labels[row].words.box.height / 2)
    row++;
  return (EverestElement){EVEREST_NONE, self->label_transitions.data[picked->first_label + row]};
}

static bool has_selection(const EverestDrawing *self)
{
  return self->selection.state != EVEREST_NONE || self->selection.transition != EVEREST_NONE;
}

static void announce_selection(EverestDrawing *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  bool is_state = self->selection.state != EVEREST_NONE;
  g_autofree char *description = nullptr;
  if (has_selection(self)) {
    const EverestOutline *outline = self->document->outline;
    EverestSpan span = everest_outline_get_span(outline, self->selection);
    description = g_strndup(self->document->text->str + span.start, span.end - span.start);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description ? description : "", -1);
  gtk_widget_action_set_enabled(widget, "drawing.add-state", self->is_editable);
  gtk_widget_action_set_enabled(widget, "drawing.tidy", self->is_editable);
  gtk_widget_action_set_enabled(widget, "drawing.add-transition", is_state);
  gtk_widget_action_set_enabled(widget, "drawing.add-loop", is_state);
  gtk_widget_action_set_enabled(widget, "drawing.set-initial", is_state);
  gtk_widget_action_set_enabled(widget, "drawing.rename", has_selection(self));
  gtk_widget_action_set_enabled(widget, "drawing.delete", has_selection(self));
  gtk_widget_queue_draw(widget);
}

EverestElement everest_drawing_get_selection(EverestDrawing *self)
{
  return self->selection;
}

void everest_drawing_set_selection(EverestDrawing *self, EverestElement element)
{
  self->selection = self->is_editable ? element : EVEREST_NO_ELEMENT;
  announce_selection(self);
  if (!has_selection(self) || self->needs_framing)
    return;
  EverestPoint point = everest_drawing_locate(self, element);
  EverestPoint size = get_size(self);
  if (point.x < 0 || point.x > size.x)
    self->camera.origin.x += size.x / 2 - point.x;
  if (point.y < 0 || point.y > size.y)
    self->camera.origin.y += size.y / 2 - point.y;
}

void everest_drawing_select(EverestDrawing *self, EverestElement element)
{
  everest_drawing_set_selection(self, element);
  g_signal_emit_by_name(self, "selected");
}

void everest_drawing_fit(EverestDrawing *self, double min_zoom)
{
  if (!self->scene || !self->scene->nodes.len)
    return;
  EverestBox bounds = everest_scene_get_bounds(self->scene);
  EverestPoint size = get_size(self);
  double zoom = fmin(
      1, fmin(size.x / (bounds.width + 2 * FIT_MARGIN), size.y / (bounds.height + 2 * FIT_MARGIN)));
  if (zoom < min_zoom) {
    zoom = min_zoom;
    bounds = self->scene->nodes.data[self->scene->about.initial].words.box;
  }
  self->camera =
      (EverestCamera){{size.x / 2 - bounds.x * zoom, size.y / 2 - bounds.y * zoom}, zoom};
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Keeps the scene's origin in the corner if everything is then visible. */
static void frame_scene(EverestDrawing *self)
{
  self->needs_framing = false;
  self->camera = (EverestCamera){.zoom = 1};
  EverestPoint size = get_size(self);
  EverestBox bounds = everest_scene_get_bounds(self->scene);
  if (fabs(2 * bounds.x - size.x) + bounds.width > size.x ||
      fabs(2 * bounds.y - size.y) + bounds.height > size.y)
    everest_drawing_fit(self, MIN_INITIAL_ZOOM);
}

static EverestScene *build_scene(EverestDrawing *self)
{
  return everest_outline_build_scene(self->document->outline, self->positions, self->labels,
                                     everest_sheet_measure, &self->measuring_sheet,
                                     &self->label_transitions);
}

static void cache_position(EverestDrawing *self, const char *name, EverestPoint position)
{
  g_hash_table_insert(self->computed_positions, g_strdup(name),
                      g_memdup2(&position, sizeof position));
}

/* Returns true if the positions are only provisional, and a layout should replace them. */
static bool update_positions(EverestDrawing *self)
{
  const EverestOutline *outline = self->document->outline;
  self->positions = g_renew(EverestPoint, self->positions, outline->states.len + 1);
  guint missing_count = 0;
  for (guint32 state = 0; state < outline->states.len; state++) {
    const EverestPoint *position =
        everest_outline_has_position(outline, state)
            ? &outline->states.data[state].position
            : g_hash_table_lookup(self->computed_positions,
                                  everest_outline_get_name(outline, state));
    self->positions[state] = position ? *position : (EverestPoint){NAN, NAN};
    missing_count += !position;
  }
  everest_outline_complete_positions(outline, self->positions);
  guint stored_count = 0;
  for (guint32 state = 0; state < outline->states.len; state++)
    if (everest_outline_has_position(outline, state))
      stored_count++;
    else
      cache_position(self, everest_outline_get_name(outline, state), self->positions[state]);
  return !stored_count && (missing_count > MAX_INCREMENTAL_STATES ||
                           (missing_count > 1 && missing_count == outline->states.len));
}

void everest_drawing_update(EverestDrawing *self)
{
  const EverestOutline *outline = self->document ? self->document->outline : nullptr;
  everest_drawing_cancel_input(self);
  self->selection = EVEREST_NO_ELEMENT;
  self->is_editable = outline && !outline->problem &&
                      outline->states.len <= EVEREST_MAX_DRAWN_STATES &&
                      outline->transitions.len <= EVEREST_MAX_DRAWN_TRANSITIONS;
  if (self->is_editable) {
    bool needs_layout = update_positions(self);
    g_clear_pointer(&self->scene, everest_scene_unref);
    self->scene = build_scene(self);
    if (needs_layout)
      everest_drawing_start_layout(self, false);
  }
  announce_selection(self);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

bool everest_drawing_is_editable(EverestDrawing *self)
{
  return self->is_editable;
}

static gpointer compute_layout(gpointer scene, EverestBudget *budget, GError **error)
{
  const EverestSceneRequest request = {.detail = EVEREST_DETAIL_SCREEN};
  return everest_scene_lay_out(scene, &request, budget, error);
}

static EverestPoint get_layout_position(const EverestScene *layout, gsize node)
{
  EverestBox box = layout->nodes.data[node].words.box;
  return (EverestPoint){FIT_MARGIN + box.x * LAYOUT_SPREAD, FIT_MARGIN + box.y * LAYOUT_SPREAD};
}

/* States are matched by name, since the text may have changed meanwhile. */
static void apply_layout(EverestDrawing *self, EverestScene *result, bool should_store)
{
  g_autoptr(EverestScene) layout = result;
  if (!layout || !self->is_editable || self->is_pressed || gtk_widget_get_visible(self->prompt))
    return;
  for (gsize node = 0; node < layout->nodes.len; node++) {
    const char *name = everest_scene_text(layout, layout->nodes.data[node].words.whole);
    guint32 state = everest_outline_find_state(self->document->outline, name);
    if (!should_store)
      cache_position(self, name, get_layout_position(layout, node));
    else if (state != EVEREST_NONE)
      self->positions[state] = get_layout_position(layout, node);
  }
  if (should_store)
    everest_drawing_apply(self, (EverestEdit){.kind = EVEREST_EDIT_MOVE});
  self->needs_framing = true;
  everest_drawing_update(self);
}

static void on_initial_layout(gpointer self, gpointer layout, const GError *)
{
  apply_layout(self, layout, false);
}

static void on_tidy_layout(gpointer self, gpointer layout, const GError *)
{
  apply_layout(self, layout, true);
}

void everest_drawing_start_layout(EverestDrawing *self, bool should_store)
{
  static const EverestWork works[] = {
      {compute_layout, on_initial_layout, (GDestroyNotify)everest_scene_unref,
       (GDestroyNotify)everest_scene_unref},
      {compute_layout, on_tidy_layout, (GDestroyNotify)everest_scene_unref,
       (GDestroyNotify)everest_scene_unref},
  };
  if (self->scene->nodes.len)
    everest_runner_start(self->layout_runner, &works[should_store], build_scene(self));
}

void everest_drawing_set_document(EverestDrawing *self, EverestDocument *document,
                                  const EverestLabelOptions *labels)
{
  everest_runner_abandon(self->layout_runner);
  g_set_object(&self->document, document);
  g_clear_pointer(&self->scene, everest_scene_unref);
  g_clear_pointer(&self->computed_positions, g_hash_table_unref);
  /* The document keeps them, so that its picture is the same when it is shown again. */
  if (document && !g_object_get_data(G_OBJECT(document), "everest-positions"))
    g_object_set_data_full(G_OBJECT(document), "everest-positions",
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           (GDestroyNotify)g_hash_table_unref);
  if (document)
    self->computed_positions =
        g_hash_table_ref(g_object_get_data(G_OBJECT(document), "everest-positions"));
  self->labels = labels;
  self->needs_framing = true;
  everest_drawing_update(self);
}

/* An arrow to the target state; elsewhere a dashed outline where the state would move. */
static void paint_link(EverestDrawing *self, EverestSheet *sheet, const EverestPalette *palette)
{
  cairo_t *cr = sheet->cr;
  EverestPen pen = {EVEREST_NO_COLOUR, palette->lit.strong, 2, EVEREST_LINE_SOLID};
  EverestBox from = self->scene->nodes.data[self->link_source].words.box;
  EverestPoint end = everest_drawing_to_scene(self, self->pointer);
  if (self->link_target == self->link_source) {
    cairo_arc(cr, from.x, from.y - from.height * 0.8, from.height * 0.4, 0.7 * G_PI, 2.3 * G_PI);
    everest_sheet_paint_path(sheet, pen);
    return;
  }
  if (self->link_target == EVEREST_NONE) {
    pen.style = EVEREST_LINE_DASHED;
    cairo_arc(cr, end.x, end.y, from.height / 2, 0, 2 * G_PI);
    cairo_new_sub_path(cr);
  } else {
    EverestBox to = self->scene->nodes.data[self->link_target].words.box;
    end = everest_ellipse_border(to, (EverestPoint){from.x, from.y}, 0);
    double angle = atan2(from.y - end.y, from.x - end.x);
    cairo_move_to(cr, end.x + 12 * cos(angle - 0.4), end.y + 12 * sin(angle - 0.4));
    cairo_line_to(cr, end.x, end.y);
    cairo_line_to(cr, end.x + 12 * cos(angle + 0.4), end.y + 12 * sin(angle + 0.4));
  }
  EverestPoint start = everest_ellipse_border(from, end, 0);
  cairo_move_to(cr, start.x, start.y);
  cairo_line_to(cr, end.x, end.y);
  everest_sheet_paint_path(sheet, pen);
}

static void paint_scene(EverestDrawing *self, cairo_t *cr)
{
  const EverestPalette *palette = everest_get_current_palette();
  g_auto(EverestSheet) sheet = everest_sheet_for_cairo(cr);
  cairo_translate(cr, round(self->camera.origin.x), round(self->camera.origin.y));
  cairo_scale(cr, self->camera.zoom, self->camera.zoom);
  for (gsize i = 0; i < self->scene->labels.len; i++)
    self->scene->labels.data[i].words.found =
        self->label_transitions.data[i] == self->selection.transition;
  everest_paint_scene(&sheet, self->scene, palette);
  if (self->selection.state != EVEREST_NONE)
    everest_paint_node_ring(&sheet, self->scene, self->selection.state, palette);
  if (self->link_source != EVEREST_NONE)
    paint_link(self, &sheet, palette);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  if (self->scene) {
    EverestPoint size = get_size(self);
    gtk_snapshot_push_opacity(snapshot, self->is_editable ? 1 : 0.45);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, size.x, size.y));
    paint_scene(self, cr);
    cairo_destroy(cr);
    gtk_snapshot_pop(snapshot);
  }
  gtk_widget_snapshot_child(widget, self->prompt, snapshot);
}

static void size_allocate(GtkWidget *widget, int width, int height, int)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  if (self->needs_framing && self->scene && self->scene->nodes.len)
    frame_scene(self);
  gtk_popover_present(self->menu);
  if (!gtk_widget_get_visible(self->prompt))
    return;
  GtkRequisition size;
  gtk_widget_get_preferred_size(self->prompt, nullptr, &size);
  EverestPoint centre = convert_to_widget(self, self->prompt_position);
  GtkAllocation area = {(int)fmax(0, fmin(centre.x - size.width / 2.0, width - size.width)),
                        (int)fmax(0, fmin(centre.y + FIT_MARGIN / 2, height - size.height)),
                        size.width, size.height};
  gtk_widget_size_allocate(self->prompt, &area, -1);
}

static void dispose(GObject *object)
{
  EverestDrawing *self = EVEREST_DRAWING(object);
  gtk_widget_dispose_template(GTK_WIDGET(self), EVEREST_TYPE_DRAWING);
  g_clear_object(&self->document);
  g_clear_pointer(&self->scene, everest_scene_unref);
  g_clear_pointer(&self->positions, g_free);
  g_clear_pointer(&self->computed_positions, g_hash_table_unref);
  everest_vec_clear(&self->label_transitions);
  G_OBJECT_CLASS(everest_drawing_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
  everest_sheet_clear(&EVEREST_DRAWING(object)->measuring_sheet);
  G_OBJECT_CLASS(everest_drawing_parent_class)->finalize(object);
}

static void everest_drawing_class_init(EverestDrawingClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  G_OBJECT_CLASS(class)->finalize = finalize;
  widget->snapshot = snapshot;
  widget->size_allocate = size_allocate;
  gtk_widget_class_set_css_name(widget, "graphcanvas");
  gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("drawing.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestDrawing, prompt, directions, entry, prompt_error, menu);
  everest_drawing_install_actions(widget);
  everest_signal_new(class, "selected");
}

static void everest_drawing_init(EverestDrawing *self)
{
  self->measuring_sheet = everest_sheet_for_svg(nullptr);
  self->camera.zoom = 1;
  self->selection = EVEREST_NO_ELEMENT;
  self->link_source = self->link_target = EVEREST_NONE;
  self->layout_runner = everest_runner_new(self);
  gtk_widget_init_template(GTK_WIDGET(self));
  everest_drawing_add_controllers(self);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
