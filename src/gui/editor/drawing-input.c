/* The drawing's gestures and keys. */
#include "gui/editor/drawing-private.h"
#include "gui/graph/canvas.h"

#include <math.h>

constexpr double DRAG_THRESHOLD = 5;
constexpr double KEY_MOVE_STEP = 20;
constexpr double MIN_ZOOM = 0.05;
constexpr double MAX_ZOOM = 4;

static void zoom_at(EverestDrawing *self, double factor, EverestPoint centre)
{
  EverestPoint fixed = everest_drawing_to_scene(self, centre);
  double zoom = CLAMP(self->camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  self->camera = (EverestCamera){{centre.x - fixed.x * zoom, centre.y - fixed.y * zoom}, zoom};
}

static void queue_camera_update(EverestDrawing *self)
{
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static bool is_on_prompt(EverestDrawing *self, double x, double y)
{
  return gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET(self);
}

static void on_drag_begin(EverestDrawing *self, double x, double y, GtkGesture *gesture)
{
  self->is_pressed = self->is_dragging = self->has_left_source = false;
  if (is_on_prompt(self, x, y) || !everest_drawing_commit_prompt(self)) {
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->pointer = self->drag_start = (EverestPoint){x, y};
  self->drag_origin = self->camera.origin;
  EverestElement element = everest_drawing_pick(self, self->pointer);
  if (self->link_source != EVEREST_NONE && element.state != EVEREST_NONE) {
    self->link_target = element.state;
    everest_drawing_finish_link(self);
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  everest_drawing_cancel_input(self);
  everest_drawing_select(self, element);
  self->is_pressed = true;
}

/* A drag from a state that ends on a state adds a transition, and any other moves the state. */
static void on_drag_update(EverestDrawing *self, double dx, double dy)
{
  self->is_dragging |= self->is_pressed && hypot(dx, dy) > DRAG_THRESHOLD;
  if (!self->is_dragging)
    return;
  self->pointer = (EverestPoint){self->drag_start.x + dx, self->drag_start.y + dy};
  self->link_source = self->selection.state;
  if (self->link_source == EVEREST_NONE) {
    self->camera.origin = (EverestPoint){self->drag_origin.x + dx, self->drag_origin.y + dy};
  } else {
    guint32 state =
        everest_scene_node_at(self->scene, everest_drawing_to_scene(self, self->pointer));
    self->has_left_source |= state != self->link_source;
    self->link_target = self->has_left_source ? state : EVEREST_NONE;
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* GtkGestureClick misses a double click that closely follows a click elsewhere. */
static void handle_click(EverestDrawing *self, guint32 time)
{
  int max_interval = 0;
  g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-double-click-time", &max_interval,
               nullptr);
  EverestPoint point = self->drag_start;
  bool is_double =
      self->click_time && time - self->click_time <= (guint32)max_interval &&
      hypot(point.x - self->click_point.x, point.y - self->click_point.y) <= DRAG_THRESHOLD;
  self->click_time = is_double ? 0 : time;
  self->click_point = point;
  if (!is_double || !self->is_editable)
    return;
  if (self->selection.state == EVEREST_NONE && self->selection.transition == EVEREST_NONE)
    everest_drawing_add_state(self, everest_drawing_to_scene(self, point));
  else
    gtk_widget_activate_action(GTK_WIDGET(self), "drawing.rename", nullptr);
}

static void on_drag_end(EverestDrawing *self, double dx, double dy, GtkEventController *gesture)
{
  if (!self->is_pressed)
    return;
  self->is_pressed = false;
  if (!self->is_dragging) {
    handle_click(self, gtk_event_controller_get_current_event_time(gesture));
    return;
  }
  self->click_time = 0;
  guint32 source = self->link_source;
  if (source == EVEREST_NONE)
    return;
  if (self->link_target != EVEREST_NONE) {
    everest_drawing_finish_link(self);
    return;
  }
  everest_drawing_cancel_input(self);
  everest_drawing_move_state(self, source,
                             (EverestPoint){self->positions[source].x + dx / self->camera.zoom,
                                            self->positions[source].y + dy / self->camera.zoom});
}

static void show_menu(EverestDrawing *self, EverestPoint point)
{
  gtk_popover_set_pointing_to(self->menu, &(GdkRectangle){(int)point.x, (int)point.y, 1, 1});
  gtk_popover_popup(self->menu);
}

static void on_secondary_click(EverestDrawing *self, int, double x, double y)
{
  if (is_on_prompt(self, x, y) || !everest_drawing_commit_prompt(self))
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->pointer = (EverestPoint){x, y};
  everest_drawing_select(self, everest_drawing_pick(self, self->pointer));
  show_menu(self, self->pointer);
}

static void on_motion(EverestDrawing *self, double x, double y)
{
  if (!gtk_widget_get_visible(GTK_WIDGET(self->menu)))
    self->pointer = (EverestPoint){x, y};
}

static gboolean on_scroll(EverestDrawing *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
  if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL)
    zoom_at(self, pow(EVEREST_ZOOM_STEP, -dy), self->pointer);
  else
    self->camera.origin = (EverestPoint){self->camera.origin.x - dx, self->camera.origin.y - dy};
  queue_camera_update(self);
  return GDK_EVENT_STOP;
}

/* The selected state, the source of the selected transition, or the initial state. */
static guint32 get_current_state(const EverestDrawing *self)
{
  const EverestOutline *outline = self->document->outline;
  if (self->selection.transition != EVEREST_NONE)
    return outline->transitions.data[self->selection.transition].source;
  return self->selection.state != EVEREST_NONE ? self->selection.state : outline->initial;
}

static void handle_arrow(EverestDrawing *self, EverestPoint direction, bool should_move)
{
  guint32 state = get_current_state(self);
  bool is_selected = self->selection.state != EVEREST_NONE;
  if (should_move && is_selected) {
    EverestPoint position = self->positions[state];
    everest_drawing_move_state(self, state,
                               (EverestPoint){position.x + direction.x * KEY_MOVE_STEP,
                                              position.y + direction.y * KEY_MOVE_STEP});
    return;
  }
  guint32 next = is_selected ? everest_scene_node_towards(self->scene, state, direction) : state;
  if (next == EVEREST_NONE)
    return;
  if (self->link_source != EVEREST_NONE)
    self->link_target = next;
  everest_drawing_select(self, (EverestElement){next, EVEREST_NONE});
}

static void select_next_transition(EverestDrawing *self)
{
  const EverestOutline *outline = self->document->outline;
  guint32 state = get_current_state(self);
  guint32 first = self->selection.transition == EVEREST_NONE ? 0 : self->selection.transition + 1;
  for (guint32 i = 0; i < outline->transitions.len; i++) {
    guint32 transition = (first + i) % outline->transitions.len;
    if (outline->transitions.data[transition].source == state) {
      everest_drawing_select(self, (EverestElement){EVEREST_NONE, transition});
      return;
    }
  }
}

static bool activate_key_action(EverestDrawing *self, guint key)
{
  static const struct {
    guint key;
    const char *action;
  } BINDINGS[] = {
      {GDK_KEY_n, "drawing.add-state"},   {GDK_KEY_t, "drawing.add-transition"},
      {GDK_KEY_F2, "drawing.rename"},     {GDK_KEY_Return, "drawing.rename"},
      {GDK_KEY_Delete, "drawing.delete"}, {GDK_KEY_BackSpace, "drawing.delete"},
      {GDK_KEY_i, "drawing.set-initial"}, {GDK_KEY_l, "drawing.tidy"},
      {GDK_KEY_0, "drawing.fit"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(BINDINGS); i++)
    if (BINDINGS[i].key == key)
      return gtk_widget_activate_action(GTK_WIDGET(self), BINDINGS[i].action, nullptr);
  return false;
}

static gboolean on_key(EverestDrawing *self, guint key, guint, GdkModifierType modifiers)
{
  static const EverestPoint DIRECTIONS[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
  GtkWidget *widget = GTK_WIDGET(self);
  if (key == GDK_KEY_Escape && !gtk_widget_get_visible(GTK_WIDGET(self->menu))) {
    everest_drawing_cancel_input(self);
    return GDK_EVENT_STOP;
  }
  if (!gtk_widget_is_focus(widget) || !self->is_editable ||
      modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;
  key = key == GDK_KEY_KP_Enter ? GDK_KEY_Return : gdk_keyval_to_lower(key);
  bool has_shift = modifiers & GDK_SHIFT_MASK;
  bool has_states = self->scene->nodes.len > 0;
  EverestPoint centre = {gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0};
  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down && has_states)
    handle_arrow(self, DIRECTIONS[key - GDK_KEY_Left], has_shift);
  else if (key == GDK_KEY_Return && self->link_target != EVEREST_NONE)
    everest_drawing_finish_link(self);
  else if (key == GDK_KEY_e)
    select_next_transition(self);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    zoom_at(self, key == GDK_KEY_minus ? 1 / EVEREST_ZOOM_STEP : EVEREST_ZOOM_STEP, centre);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && has_shift))
    show_menu(self, centre);
  else
    return activate_key_action(self, key);
  queue_camera_update(self);
  return GDK_EVENT_STOP;
}

static gpointer add_controller(EverestDrawing *self, gpointer controller, const char *signal,
                               GCallback callback)
{
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  g_signal_connect_swapped(controller, signal, callback, self);
  return controller;
}

void everest_drawing_add_controllers(EverestDrawing *self)
{
  gpointer drag =
      add_controller(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  gtk_gesture_single_set_button(
      add_controller(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_secondary_click)),
      GDK_BUTTON_SECONDARY);
  add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
  add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                 "scroll", G_CALLBACK(on_scroll));
  add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
  g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(everest_drawing_commit_prompt),
                           self);
}
