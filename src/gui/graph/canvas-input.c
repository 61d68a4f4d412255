/* The canvas's gestures, keys and tooltips. */
#include "gui/graph/canvas.h"

#include "layout/geometry.h"
#include "report/scene-words.h"

#include <math.h>

constexpr int KEY_PAN = 60;
constexpr int KEY_MOVE = 16;
constexpr int CLICK_SLACK = 4; /* a drag no longer than this is a click */

typedef struct {
  EverestCanvas *canvas;
  EverestPoint pointer;
  EverestPoint dragged; /* so far */
  gboolean panning;
  EverestPoint drag_start;
  bool is_on_minimap;
  guint32 dragged_node; /* or EVEREST_NONE */
  guint32 layout_id;    /* of the scene that `dragged_node` belongs to */
  double pinched;       /* so far */
} Input;

static void grow(EverestCanvas *canvas, guint32 node)
{
  const EverestScene *scene = everest_canvas_get_scene(canvas);
  if (node != EVEREST_NONE &&
      (scene->nodes.data[node].has_more || scene->nodes.data[node].has_more_predecessors))
    g_signal_emit_by_name(canvas, "grow", scene->nodes.data[node].state);
}

static void select_node(EverestCanvas *canvas, guint32 node)
{
  const EverestScene *scene = everest_canvas_get_scene(canvas);
  everest_canvas_choose(canvas, node);
  g_signal_emit_by_name(canvas, "state-selected",
                        node == EVEREST_NONE ? EVEREST_NONE : scene->nodes.data[node].state);
}

static void on_drag_begin(Input *self, double x, double y)
{
  self->pointer = (EverestPoint){x, y};
  self->dragged = (EverestPoint){0};
  self->panning = FALSE;
  self->drag_start = self->pointer;
  self->is_on_minimap = everest_canvas_pan_to_minimap(self->canvas, self->pointer, false);
  self->dragged_node = everest_canvas_hit(self->canvas, x, y).node;
  if (self->dragged_node != EVEREST_NONE &&
      everest_scene_is_nested(everest_canvas_get_scene(self->canvas)))
    self->dragged_node = EVEREST_NONE;
  if (self->dragged_node != EVEREST_NONE)
    self->layout_id = everest_canvas_get_scene(self->canvas)->about.layout_id;
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void on_drag_update(Input *self, double dx, double dy)
{
  self->panning |= hypot(dx, dy) > CLICK_SLACK;
  if (!self->panning)
    return;
  const EverestScene *scene = everest_canvas_get_scene(self->canvas);
  if (self->is_on_minimap)
    everest_canvas_pan_to_minimap(
        self->canvas, (EverestPoint){self->drag_start.x + dx, self->drag_start.y + dy}, true);
  else if (self->dragged_node == EVEREST_NONE)
    everest_canvas_pan(self->canvas, dx - self->dragged.x, dy - self->dragged.y);
  else if (scene && scene->about.layout_id == self->layout_id &&
           self->dragged_node < scene->nodes.len)
    everest_canvas_move_node(self->canvas, self->dragged_node, dx - self->dragged.x,
                             dy - self->dragged.y);
  self->dragged = (EverestPoint){dx, dy};
}

static void on_drag_end(Input *self)
{
  if (!self->panning && !self->is_on_minimap) {
    guint32 node = everest_canvas_hit(self->canvas, self->pointer.x, self->pointer.y).node;
    select_node(self->canvas, node);
    grow(self->canvas, node);
  }
  self->panning = FALSE;
}

static void on_motion(Input *self, double x, double y)
{
  self->pointer = (EverestPoint){x, y};
  if (!self->panning)
    everest_canvas_set_hovered(self->canvas, everest_canvas_hit(self->canvas, x, y));
}

static void on_leave(Input *self)
{
  everest_canvas_set_hovered(self->canvas, (EverestHit){EVEREST_NONE, EVEREST_NONE});
}

/* A wheel zooms, and a touchpad pans unless Ctrl is held. */
static gboolean on_scroll(Input *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
  if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL)
    everest_canvas_zoom(self->canvas, pow(EVEREST_ZOOM_STEP, -dy), self->pointer);
  else if (held & GDK_CONTROL_MASK)
    everest_canvas_zoom(self->canvas, pow(EVEREST_ZOOM_STEP, -dy / KEY_PAN), self->pointer);
  else
    everest_canvas_pan(self->canvas, -dx, -dy);
  return GDK_EVENT_STOP;
}

static void on_pinch_begin(Input *self)
{
  self->pinched = 1;
}

static void on_pinch(Input *self, double scale, GtkGesture *gesture)
{
  EverestPoint centre = self->pointer;
  gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y);
  everest_canvas_zoom(self->canvas, scale / self->pinched, centre);
  self->pinched = scale;
}

static void go_to(EverestCanvas *canvas, guint32 node)
{
  if (node == EVEREST_NONE)
    return;
  select_node(canvas, node);
  everest_canvas_show(canvas, everest_canvas_get_scene(canvas)->nodes.data[node].words.box);
}

static void on_arrow(EverestCanvas *canvas, EverestPoint direction, GdkModifierType held)
{
  const EverestScene *scene = everest_canvas_get_scene(canvas);
  guint32 chosen = everest_canvas_get_chosen(canvas);
  if (held & GDK_SHIFT_MASK)
    everest_canvas_pan(canvas, -direction.x * KEY_PAN, -direction.y * KEY_PAN);
  else if (held & GDK_CONTROL_MASK && chosen != EVEREST_NONE)
    everest_canvas_move_node(canvas, chosen, direction.x * KEY_MOVE, direction.y * KEY_MOVE);
  else if (chosen == EVEREST_NONE)
    go_to(canvas, everest_scene_current_node(scene));
  else
    go_to(canvas, everest_scene_node_towards(scene, chosen, direction));
}

static gboolean on_key(Input *self, guint key, guint, GdkModifierType held)
{
  static const EverestPoint directions[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
  EverestCanvas *canvas = self->canvas;
  const EverestScene *scene = everest_canvas_get_scene(canvas);
  bool is_arrow = key >= GDK_KEY_Left && key <= GDK_KEY_Down;
  if (!scene || held & GDK_ALT_MASK || (held & GDK_CONTROL_MASK && !is_arrow))
    return GDK_EVENT_PROPAGATE;
  if (is_arrow)
    on_arrow(canvas, directions[key - GDK_KEY_Left], held);
  else if (key == GDK_KEY_Escape && scene->about.focus != EVEREST_NONE)
    select_node(canvas, EVEREST_NONE);
  else if (key == GDK_KEY_Home)
    go_to(canvas, everest_scene_current_node(scene));
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    grow(canvas, everest_canvas_get_chosen(canvas));
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    everest_canvas_zoom_centre(canvas, EVEREST_ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    everest_canvas_zoom_centre(canvas, 1 / EVEREST_ZOOM_STEP);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    everest_canvas_fit(canvas);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean on_tooltip(EverestCanvas *canvas, int x, int y, gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
  const EverestScene *scene = everest_canvas_get_scene(canvas);
  EverestHit hit = by_keyboard ? (EverestHit){everest_canvas_get_chosen(canvas), EVEREST_NONE}
                               : everest_canvas_hit(canvas, x, y);
  if (hit.node == EVEREST_NONE && hit.edge == EVEREST_NONE)
    return FALSE;
  g_autofree char *words = hit.node != EVEREST_NONE ? everest_scene_node_words(scene, hit.node)
                                                    : everest_scene_edge_words(scene, hit.edge);
  gtk_tooltip_set_text(tooltip, words);
  return TRUE;
}

static gpointer attach(const Input *self, gpointer controller)
{
  gtk_widget_add_controller(GTK_WIDGET(self->canvas), controller);
  return controller;
}

void everest_canvas_add_input(EverestCanvas *self)
{
  Input *input = g_new0(Input, 1);
  input->canvas = self;
  g_object_set_data_full(G_OBJECT(self), "everest-input", input, g_free);
  g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
  g_object_connect(attach(input, gtk_gesture_drag_new()), "swapped-signal::drag-begin",
                   on_drag_begin, input, "swapped-signal::drag-update", on_drag_update, input,
                   "swapped-signal::drag-end", on_drag_end, input, NULL);
  g_object_connect(attach(input, gtk_event_controller_motion_new()), "swapped-signal::motion",
                   on_motion, input, "swapped-signal::leave", on_leave, input, NULL);
  g_object_connect(attach(input, gtk_gesture_zoom_new()), "swapped-signal::begin", on_pinch_begin,
                   input, "swapped-signal::scale-changed", on_pinch, input, NULL);
  g_signal_connect_swapped(
      attach(input, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
      "scroll", G_CALLBACK(on_scroll), input);
  g_signal_connect_swapped(attach(input, gtk_event_controller_key_new()), "key-pressed",
                           G_CALLBACK(on_key), input);
}
