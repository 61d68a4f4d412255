#include "gui/graph/backdrop.h"

#include "gui/runner.h"

#include <math.h>

constexpr int MARGIN = 200;             /* painted beyond the widget, to pan into */
constexpr double MAX_MAGNIFICATION = 4; /* a painting that is scaled up further is only a blur */

typedef struct {
  EverestScene *scene;
  const EverestPalette *palette;
  double scale;      /* device pixels for one of the scene's */
  GdkRectangle area; /* in device pixels from the scene's origin */
  cairo_surface_t *surface;
} Painting;

struct EverestBackdrop {
  GtkWidget *widget;
  EverestRunner *runner;
  Painting *painting;
};

const EverestPalette *everest_get_current_palette(void)
{
  return adw_style_manager_get_dark(adw_style_manager_get_default()) ? &everest_dark_palette
                                                                     : &everest_light_palette;
}

static void painting_free(gpointer data)
{
  g_autofree Painting *painting = data;
  everest_scene_unref(painting->scene);
  cairo_surface_destroy(painting->surface);
}

static Painting *painting_copy(const Painting *painting)
{
  everest_scene_ref(painting->scene);
  return g_memdup2(painting, sizeof *painting);
}

static gpointer paint(gpointer request, EverestBudget *, GError **)
{
  Painting *painting = painting_copy(request);
  GdkRectangle area = painting->area;
  painting->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, area.width, area.height);
  cairo_t *cr = cairo_create(painting->surface);
  g_auto(EverestSheet) sheet = everest_sheet_for_cairo(cr);
  cairo_destroy(cr);
  everest_paint_paper(&sheet, area.width, area.height, painting->palette);
  cairo_translate(sheet.cr, -area.x, -area.y);
  cairo_scale(sheet.cr, painting->scale, painting->scale);
  everest_paint_scene(&sheet, painting->scene, painting->palette);
  return painting;
}

static void on_painted(gpointer widget, gpointer painting, const GError *)
{
  EverestBackdrop *self = g_object_get_data(widget, "everest-backdrop");
  g_clear_pointer(&self->painting, painting_free);
  self->painting = painting;
  gtk_widget_queue_draw(widget);
}

static const EverestWork painting_work = {paint, on_painted, painting_free, painting_free};

EverestBackdrop *everest_backdrop_new(GtkWidget *widget)
{
  EverestBackdrop *self = g_new0(EverestBackdrop, 1);
  self->widget = widget;
  self->runner = everest_runner_new(widget);
  g_object_set_data(G_OBJECT(widget), "everest-backdrop", self);
  return self;
}

void everest_backdrop_free(EverestBackdrop *self)
{
  everest_backdrop_forget(self);
  g_free(self);
}

void everest_backdrop_forget(EverestBackdrop *self)
{
  everest_runner_abandon(self->runner);
  g_clear_pointer(&self->painting, painting_free);
}

/* The part of the scene in the widget and `margin` around it. FALSE when there is none. */
static gboolean find_area(const EverestBackdrop *self, const EverestScene *scene,
                          EverestCamera camera, int margin, GdkRectangle *area)
{
  int factor = gtk_widget_get_scale_factor(self->widget);
  GdkRectangle whole = {0, 0, (int)ceil(scene->about.width * camera.zoom * factor),
                        (int)ceil(scene->about.height * camera.zoom * factor)};
  GdkRectangle seen = {((int)-round(camera.origin.x) - margin) * factor,
                       ((int)-round(camera.origin.y) - margin) * factor,
                       (gtk_widget_get_width(self->widget) + 2 * margin) * factor,
                       (gtk_widget_get_height(self->widget) + 2 * margin) * factor};
  return gdk_rectangle_intersect(&whole, &seen, area);
}

static gboolean serves(const Painting *painting, const Painting *wanted)
{
  if (!painting || painting->scene != wanted->scene || painting->palette != wanted->palette ||
      painting->scale != wanted->scale)
    return FALSE;
  GdkRectangle both;
  gdk_rectangle_union(&painting->area, &wanted->area, &both);
  return gdk_rectangle_equal(&both, &painting->area);
}

static void copy_pixels(const Painting *painting, cairo_t *cr, const EverestScene *scene,
                        EverestCamera camera)
{
  /* The painting may be of an earlier scene with the same layout. */
  camera.origin.x += (scene->about.origin.x - painting->scene->about.origin.x) * camera.zoom;
  camera.origin.y += (scene->about.origin.y - painting->scene->about.origin.y) * camera.zoom;
  cairo_save(cr);
  cairo_translate(cr, round(camera.origin.x), round(camera.origin.y));
  cairo_scale(cr, camera.zoom / painting->scale, camera.zoom / painting->scale);
  cairo_set_source_surface(cr, painting->surface, painting->area.x, painting->area.y);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_FAST);
  cairo_paint(cr);
  cairo_restore(cr);
}

void everest_backdrop_draw(EverestBackdrop *self, cairo_t *cr, const EverestScene *scene,
                           const EverestPalette *palette, EverestCamera camera)
{
  if (self->painting && camera.zoom <= MAX_MAGNIFICATION * self->painting->scale)
    copy_pixels(self->painting, cr, scene, camera);
  /* A painting under way is left to finish, or none would during a long drag. */
  Painting wanted = {.scene = (EverestScene *)scene,
                     .palette = palette,
                     .scale = camera.zoom * gtk_widget_get_scale_factor(self->widget)};
  if (everest_runner_is_busy(self->runner) ||
      !find_area(self, scene, camera, MARGIN / 2, &wanted.area) || serves(self->painting, &wanted))
    return;
  find_area(self, scene, camera, MARGIN, &wanted.area);
  everest_runner_start(self->runner, &painting_work, painting_copy(&wanted));
}
