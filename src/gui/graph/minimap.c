#include "gui/graph/minimap.h"

#include "drawing/sheet.h"
#include "layout/geometry.h"

#include <math.h>

constexpr double MAX_WIDTH = 150;
constexpr double MAX_HEIGHT = 110;
constexpr double MAX_VIEWPORT_FRACTION = 0.24;
constexpr double MIN_VIEWPORT_HEIGHT = 200;
constexpr double MARGIN = 6;
constexpr double MIN_OVERFLOW = 1.05;
constexpr gsize MAX_DRAWN_EDGES = 300;

void everest_minimap_clear(EverestMinimap *self)
{
  g_clear_pointer(&self->surface, cairo_surface_destroy);
}

bool everest_minimap_get_area(const EverestScene *scene, EverestCamera camera,
                              EverestPoint viewport, graphene_rect_t *area)
{
  double width = scene->about.width;
  double height = scene->about.height;
  if (viewport.y < MIN_VIEWPORT_HEIGHT ||
      fmax(width / viewport.x, height / viewport.y) * camera.zoom < MIN_OVERFLOW)
    return false;
  double scale = fmin(fmin(MAX_WIDTH, viewport.x * MAX_VIEWPORT_FRACTION) / width,
                      fmin(MAX_HEIGHT, viewport.y * MAX_VIEWPORT_FRACTION) / height);
  *area = GRAPHENE_RECT_INIT(floor(viewport.x - MARGIN - width * scale), MARGIN,
                             ceil(width * scale), ceil(height * scale));
  return true;
}

bool everest_minimap_hides_focus(const EverestScene *scene, EverestCamera camera,
                                 const graphene_rect_t *area)
{
  EverestBox box = {(area->origin.x + area->size.width / 2 - camera.origin.x) / camera.zoom,
                    (area->origin.y + area->size.height / 2 - camera.origin.y) / camera.zoom,
                    area->size.width / camera.zoom, area->size.height / camera.zoom};
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    if (edge->focus_role == EVEREST_FOCUS_OUTGOING &&
        everest_box_overlap(box, everest_scene_label_block(scene, edge)) > 0)
      return true;
  }
  return false;
}

static void paint_thumbnail(const EverestMinimap *self, const EverestScene *scene,
                            EverestPoint scale)
{
  const EverestPalette *palette = self->palette;
  cairo_t *cr = cairo_create(self->surface);
  everest_set_source_colour(cr, palette->node, 1);
  cairo_paint(cr);
  everest_set_source_colour(cr, palette->faint, 0.6);
  cairo_set_line_width(cr, 0.6);
  for (gsize i = 0; scene->edges.len <= MAX_DRAWN_EDGES && i < scene->edges.len; i++) {
    EverestBox from = scene->nodes.data[scene->edges.data[i].from].words.box;
    EverestBox to = scene->nodes.data[scene->edges.data[i].to].words.box;
    cairo_move_to(cr, from.x * scale.x, from.y * scale.y);
    cairo_line_to(cr, to.x * scale.x, to.y * scale.y);
    cairo_stroke(cr);
  }
  for (gsize i = 0; i < scene->nodes.len; i++) {
    const EverestWords *words = &scene->nodes.data[i].words;
    bool is_found = words->found || i == scene->about.focus;
    double side = is_found || words->light ? 5 : 3;
    EverestColour colour = words->light ? palette->lit.strong : palette->line;
    everest_set_source_colour(cr, is_found ? palette->found.strong : colour, 1);
    cairo_rectangle(cr, round(words->box.x * scale.x - side / 2),
                    round(words->box.y * scale.y - side / 2), side, side);
    cairo_fill(cr);
  }
  cairo_destroy(cr);
}

void everest_minimap_draw(EverestMinimap *self, cairo_t *cr, const EverestScene *scene,
                          EverestCamera camera, GtkWidget *canvas)
{
  EverestPoint viewport = {gtk_widget_get_width(canvas), gtk_widget_get_height(canvas)};
  graphene_rect_t area;
  if (!everest_minimap_get_area(scene, camera, viewport, &area) ||
      everest_minimap_hides_focus(scene, camera, &area))
    return;
  const EverestPalette *palette = everest_get_current_palette();
  EverestPoint scale = {area.size.width / scene->about.width,
                        area.size.height / scene->about.height};
  int factor = gtk_widget_get_scale_factor(canvas);
  int width = (int)area.size.width * factor;
  if (!self->surface || self->palette != palette ||
      cairo_image_surface_get_width(self->surface) != width) {
    everest_minimap_clear(self);
    self->surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, (int)area.size.height * factor);
    cairo_surface_set_device_scale(self->surface, factor, factor);
    self->palette = palette;
    paint_thumbnail(self, scene, scale);
  }
  cairo_save(cr);
  cairo_translate(cr, area.origin.x, area.origin.y);
  cairo_rectangle(cr, 0, 0, area.size.width, area.size.height);
  cairo_clip_preserve(cr);
  cairo_set_source_surface(cr, self->surface, 0, 0);
  cairo_fill_preserve(cr);
  everest_set_source_colour(cr, palette->faint, 0.7);
  cairo_stroke(cr);
  scale = (EverestPoint){scale.x / camera.zoom, scale.y / camera.zoom};
  cairo_rectangle(cr, -camera.origin.x * scale.x, -camera.origin.y * scale.y, viewport.x * scale.x,
                  viewport.y * scale.y);
  everest_set_source_colour(cr, palette->lit.strong, 0.12);
  cairo_fill_preserve(cr);
  everest_set_source_colour(cr, palette->lit.strong, 1);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
  cairo_restore(cr);
}
