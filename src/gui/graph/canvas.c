#include "gui/graph/canvas.h"

#include "gui/graph/minimap.h"
#include "layout/geometry.h"
#include "report/scene-words.h"

#include <math.h>

#define MOST_ZOOM 5.0
#define MOST_FITTING_ZOOM 1.8
#define READABLE_ZOOM 0.8
#define MIN_LEGIBLE_ZOOM 0.7 /* a scene that would be smaller starts on its focus instead */
#define EDGE_ROOM 40         /* so much of the scene always stays in sight */
#define HIT_TOLERANCE 5

#define NO_HIT ((EverestHit){EVEREST_NONE, EVEREST_NONE})

typedef enum {
  FRAMING_AUTOMATIC,
  FRAMING_FIT,
  FRAMING_MANUAL,
  FRAMING_FOCUS,      /* manual, but the focused state and its labels stay visible */
  FRAMING_FOCUS_NODE, /* the same for the state alone, at an unchanged zoom */
} Framing;

struct _EverestCanvas {
  GtkWidget parent;
  EverestScene *scene;
  EverestBackdrop *backdrop;
  EverestMinimap minimap;
  EverestCamera camera;
  Framing framing;
  EverestHit hovered;
  guint32 chosen;
};

G_DEFINE_FINAL_TYPE(EverestCanvas, everest_canvas, GTK_TYPE_WIDGET)

static EverestPoint room_of(EverestCanvas *self)
{
  return (EverestPoint){MAX(1, gtk_widget_get_width(GTK_WIDGET(self))),
                        MAX(1, gtk_widget_get_height(GTK_WIDGET(self)))};
}

static double fitting_zoom(EverestCanvas *self)
{
  EverestPoint room = room_of(self);
  return fmin(MOST_FITTING_ZOOM,
              fmin(room.x / self->scene->about.width, room.y / self->scene->about.height));
}

/* The origin along one axis that centres `at`, without leaving room unused at either end. */
static double centred(double at, double extent, double room)
{
  return extent <= room ? (room - extent) / 2 : CLAMP(room / 2 - at, room - extent, 0);
}

static void look_at(EverestCanvas *self, EverestBox box, double zoom)
{
  EverestPoint room = room_of(self);
  self->camera = (EverestCamera){{centred(box.x * zoom, self->scene->about.width * zoom, room.x),
                                  centred(box.y * zoom, self->scene->about.height * zoom, room.y)},
                                 zoom};
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean in_sight(EverestCanvas *self, EverestBox box)
{
  EverestPoint room = room_of(self);
  EverestCamera camera = self->camera;
  return fabs(camera.origin.x + box.x * camera.zoom - room.x / 2) <=
             (room.x - box.width * camera.zoom) / 2 &&
         fabs(camera.origin.y + box.y * camera.zoom - room.y / 2) <=
             (room.y - box.height * camera.zoom) / 2;
}

/* The smallest shift along one axis that brings a span of `extent` around `at` into `viewport`. */
static double compute_shift(double at, double extent, double viewport)
{
  if (extent >= viewport)
    return viewport / 2 - at;
  return CLAMP(at, extent / 2, viewport - extent / 2) - at;
}

static void pan_into_view(EverestCanvas *self, EverestBox box)
{
  EverestPoint viewport = room_of(self);
  EverestCamera *camera = &self->camera;
  camera->origin.x +=
      compute_shift(camera->origin.x + box.x * camera->zoom, box.width * camera->zoom, viewport.x);
  camera->origin.y +=
      compute_shift(camera->origin.y + box.y * camera->zoom, box.height * camera->zoom, viewport.y);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void frame_focus(EverestCanvas *self)
{
  if (self->scene->about.focus == EVEREST_NONE)
    return;
  EverestBox box = everest_scene_focus(self->scene);
  EverestPoint viewport = room_of(self);
  double box_zoom = fmin(viewport.x / box.width, viewport.y / box.height);
  if (self->framing == FRAMING_FOCUS &&
      (self->camera.zoom < MIN_LEGIBLE_ZOOM || self->camera.zoom > box_zoom))
    look_at(self, box, CLAMP(box_zoom, MIN_LEGIBLE_ZOOM, READABLE_ZOOM));
  else if (self->framing == FRAMING_FOCUS)
    pan_into_view(self, box);
  pan_into_view(self, self->scene->nodes.data[self->scene->about.focus].words.box);
}

static void frame(EverestCanvas *self)
{
  if (!self->scene)
    return;
  if (self->framing > FRAMING_MANUAL)
    frame_focus(self);
  if (self->framing >= FRAMING_MANUAL)
    return;
  double zoom = fitting_zoom(self);
  if (self->framing == FRAMING_AUTOMATIC && zoom < MIN_LEGIBLE_ZOOM)
    zoom = READABLE_ZOOM;
  look_at(self, everest_scene_focus(self->scene), zoom);
}

void everest_canvas_show_focus(EverestCanvas *self, bool may_zoom)
{
  if (self->framing < FRAMING_MANUAL && fitting_zoom(self) >= MIN_LEGIBLE_ZOOM)
    self->framing = FRAMING_AUTOMATIC;
  else
    self->framing = may_zoom ? FRAMING_FOCUS : FRAMING_FOCUS_NODE;
  frame(self);
}

void everest_canvas_move_node(EverestCanvas *self, guint32 node, double dx, double dy)
{
  self->framing = FRAMING_MANUAL;
  g_signal_emit_by_name(self, "node-moved", node, dx / self->camera.zoom, dy / self->camera.zoom);
}

bool everest_canvas_pan_to_minimap(EverestCanvas *self, EverestPoint point, bool is_dragging)
{
  graphene_rect_t area;
  if (!self->scene || !everest_minimap_get_area(self->scene, self->camera, room_of(self), &area) ||
      !(is_dragging || graphene_rect_contains_point(&area, &GRAPHENE_POINT_INIT(point.x, point.y))))
    return false;
  if (!is_dragging && everest_minimap_hides_focus(self->scene, self->camera, &area))
    return false;
  self->framing = FRAMING_MANUAL;
  look_at(
      self,
      (EverestBox){.x = (point.x - area.origin.x) / area.size.width * self->scene->about.width,
                   .y = (point.y - area.origin.y) / area.size.height * self->scene->about.height},
      self->camera.zoom);
  return true;
}

void everest_canvas_show(EverestCanvas *self, EverestBox box)
{
  if (self->camera.zoom >= MIN_LEGIBLE_ZOOM && in_sight(self, box))
    return;
  self->framing = FRAMING_MANUAL;
  look_at(self, box, MAX(self->camera.zoom, READABLE_ZOOM));
}

void everest_canvas_follow(EverestCanvas *self)
{
  EverestBox focus = everest_scene_focus(self->scene);
  if (!in_sight(self, focus))
    look_at(self, focus, self->camera.zoom);
}

void everest_canvas_fit(EverestCanvas *self)
{
  self->framing = FRAMING_FIT;
  frame(self);
}

void everest_canvas_pan(EverestCanvas *self, double dx, double dy)
{
  if (!self->scene)
    return;
  EverestPoint room = room_of(self);
  EverestCamera *camera = &self->camera;
  camera->origin.x = CLAMP(camera->origin.x + dx,
                           EDGE_ROOM - self->scene->about.width * camera->zoom, room.x - EDGE_ROOM);
  camera->origin.y =
      CLAMP(camera->origin.y + dy, EDGE_ROOM - self->scene->about.height * camera->zoom,
            room.y - EDGE_ROOM);
  self->framing = FRAMING_MANUAL;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void everest_canvas_zoom(EverestCanvas *self, double factor, EverestPoint about)
{
  if (!self->scene)
    return;
  EverestCamera *camera = &self->camera;
  double zoom = CLAMP(camera->zoom * factor, fitting_zoom(self) / 2, MOST_ZOOM);
  double shift = 1 - zoom / camera->zoom;
  camera->zoom = zoom;
  everest_canvas_pan(self, (about.x - camera->origin.x) * shift,
                     (about.y - camera->origin.y) * shift);
}

void everest_canvas_zoom_centre(EverestCanvas *self, double factor)
{
  EverestPoint room = room_of(self);
  everest_canvas_zoom(self, factor, (EverestPoint){room.x / 2, room.y / 2});
}

static gboolean same_layout(const EverestScene *a, const EverestScene *b)
{
  return a && b && a->about.layout_id && a->about.layout_id == b->about.layout_id;
}

static void reframe(EverestCanvas *self, const EverestScene *old, guint32 old_chosen)
{
  if (self->chosen == EVEREST_NONE || self->framing == FRAMING_FIT) {
    if (!old || self->framing >= FRAMING_MANUAL)
      self->framing = FRAMING_AUTOMATIC;
    frame(self);
    return;
  }
  EverestBox before = old->nodes.data[old_chosen].words.box;
  EverestBox after = self->scene->nodes.data[self->chosen].words.box;
  everest_canvas_pan(self, (before.x - after.x) * self->camera.zoom,
                     (before.y - after.y) * self->camera.zoom);
}

void everest_canvas_set_scene(EverestCanvas *self, const EverestScene *scene)
{
  g_autoptr(EverestScene) old = self->scene;
  guint32 old_chosen = self->chosen;
  self->scene = scene ? everest_scene_ref(scene) : NULL;
  self->hovered = NO_HIT;
  self->chosen = scene && old_chosen != EVEREST_NONE
                     ? everest_scene_find_state(scene, old->nodes.data[old_chosen].state)
                     : EVEREST_NONE;
  if (!same_layout(old, scene)) {
    everest_backdrop_forget(self->backdrop);
    reframe(self, old, old_chosen);
  } else {
    self->camera.origin.x -= (scene->about.origin.x - old->about.origin.x) * self->camera.zoom;
    self->camera.origin.y -= (scene->about.origin.y - old->about.origin.y) * self->camera.zoom;
    if (scene->about.focus == EVEREST_NONE && self->framing < FRAMING_MANUAL)
      frame(self);
  }
  everest_minimap_clear(&self->minimap);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

const EverestScene *everest_canvas_get_scene(EverestCanvas *self)
{
  return self->scene;
}

EverestCamera everest_canvas_get_camera(EverestCanvas *self)
{
  return self->camera;
}

void everest_canvas_choose(EverestCanvas *self, guint32 node)
{
  self->chosen = node;
  g_autofree char *words =
      node == EVEREST_NONE ? g_strdup("") : everest_scene_node_words(self->scene, node);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words,
                                 -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit_by_name(self, "chosen");
}

guint32 everest_canvas_get_chosen(EverestCanvas *self)
{
  return self->chosen;
}

EverestHit everest_canvas_hit(EverestCanvas *self, double x, double y)
{
  EverestHit hit = NO_HIT;
  if (!self->scene)
    return hit;
  EverestCamera camera = self->camera;
  EverestPoint point = {(x - camera.origin.x) / camera.zoom, (y - camera.origin.y) / camera.zoom};
  hit.node = everest_scene_node_at(self->scene, point);
  if (hit.node == EVEREST_NONE)
    hit.edge = everest_scene_edge_at(self->scene, point, HIT_TOLERANCE / camera.zoom);
  return hit;
}

void everest_canvas_set_hovered(EverestCanvas *self, EverestHit hit)
{
  if (hit.node == self->hovered.node && hit.edge == self->hovered.edge)
    return;
  self->hovered = hit;
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), hit.node != EVEREST_NONE ? "pointer" : NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void paint_pointers(EverestCanvas *self, cairo_t *cr, const EverestPalette *palette)
{
  g_auto(EverestSheet) sheet = everest_sheet_for_cairo(cr);
  cairo_translate(cr, round(self->camera.origin.x), round(self->camera.origin.y));
  cairo_scale(cr, self->camera.zoom, self->camera.zoom);
  if (self->hovered.edge != EVEREST_NONE)
    everest_paint_edge_trace(&sheet, self->scene, self->hovered.edge, palette);
  if (self->hovered.node != EVEREST_NONE)
    everest_paint_node_ring(&sheet, self->scene, self->hovered.node, palette);
  if (self->chosen != EVEREST_NONE)
    everest_paint_node_ring(&sheet, self->scene, self->chosen, palette);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  EverestCanvas *self = EVEREST_CANVAS(widget);
  if (!self->scene)
    return;
  const EverestPalette *palette = everest_get_current_palette();
  EverestPoint room = room_of(self);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, room.x, room.y));
  everest_backdrop_draw(self->backdrop, cr, self->scene, palette, self->camera);
  cairo_save(cr);
  paint_pointers(self, cr, palette);
  cairo_restore(cr);
  everest_minimap_draw(&self->minimap, cr, self->scene, self->camera, widget);
  cairo_destroy(cr);
}

static void size_allocate(GtkWidget *widget, int, int, int)
{
  frame(EVEREST_CANVAS(widget));
  g_signal_emit_by_name(widget, "resized");
}

static void dispose(GObject *object)
{
  EverestCanvas *self = EVEREST_CANVAS(object);
  g_clear_pointer(&self->backdrop, everest_backdrop_free);
  g_clear_pointer(&self->scene, everest_scene_unref);
  everest_minimap_clear(&self->minimap);
  G_OBJECT_CLASS(everest_canvas_parent_class)->dispose(object);
}

static void everest_canvas_class_init(EverestCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  widget_class->snapshot = snapshot;
  widget_class->size_allocate = size_allocate;
  gtk_widget_class_set_css_name(widget_class, "graphcanvas");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  everest_signal_new(class, "chosen");
  everest_signal_new(class, "resized");
  g_signal_new("state-selected", EVEREST_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new("node-moved", EVEREST_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("grow", EVEREST_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_UINT);
}

static void everest_canvas_init(EverestCanvas *self)
{
  self->backdrop = everest_backdrop_new(GTK_WIDGET(self));
  self->camera.zoom = 1;
  self->hovered = NO_HIT;
  self->chosen = EVEREST_NONE;
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  everest_canvas_add_input(self);
}
