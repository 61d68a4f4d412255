#include "drawing/formats.h"

#include "drawing/painter.h"
#include "drawing/tikz.h"
#include "layout/geometry.h"

#include <cairo-pdf.h>
#include <math.h>

#define PNG_SCALE 2.0
#define POINTS_PER_PIXEL 0.75
#define CAPTION_MARGIN 10

static EverestPoint page_size(const EverestScene *scene)
{
  const char *caption = everest_scene_text(scene, scene->about.caption);
  g_auto(EverestSheet) sheet = everest_sheet_for_svg(NULL);
  EverestPoint text = everest_sheet_measure(caption, &sheet);
  if (!*caption)
    return (EverestPoint){ceil(scene->about.width), ceil(scene->about.height)};
  return (EverestPoint){ceil(MAX(scene->about.width, text.x + 2 * CAPTION_MARGIN)),
                        ceil(scene->about.height + text.y + CAPTION_MARGIN)};
}

static void paint_page(EverestSheet *sheet, const EverestScene *scene, EverestPoint size)
{
  const EverestPalette *palette = &everest_light_palette;
  everest_paint_paper(sheet, size.x, size.y, palette);
  everest_paint_scene(sheet, scene, palette);
  EverestPoint centre = {size.x / 2, (scene->about.height + size.y - CAPTION_MARGIN) / 2};
  everest_sheet_write(sheet, everest_scene_text(scene, scene->about.caption), NULL, centre,
                      palette->ink);
}

static GBytes *draw_svg(const EverestScene *scene, EverestPoint size)
{
  GString *svg = g_string_new(NULL);
  g_string_printf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\" font-family=\"DejaVu Sans, Verdana, sans-serif\" "
                  "font-size=\"%d\" text-anchor=\"middle\" stroke-linejoin=\"round\">\n",
                  size.x, size.y, size.x, size.y, EVEREST_FONT_SIZE);
  g_auto(EverestSheet) sheet = everest_sheet_for_svg(svg);
  paint_page(&sheet, scene, size);
  g_string_append(svg, "</svg>\n");
  return g_string_free_to_bytes(svg);
}

static GBytes *draw_tikz(const EverestScene *scene, EverestPoint size)
{
  cairo_surface_t *surface = cairo_recording_surface_create(
      CAIRO_CONTENT_COLOR, &(cairo_rectangle_t){0, 0, size.x, size.y});
  cairo_t *cr = cairo_create(surface);
  g_auto(EverestSheet) sheet = everest_sheet_for_cairo(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  sheet.tikz = everest_tikz_new(size);
  paint_page(&sheet, scene, size);
  return everest_tikz_free_to_bytes(sheet.tikz);
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length)
{
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean paint_surface(cairo_surface_t *surface, const EverestScene *scene,
                              EverestPoint size, double scale)
{
  cairo_t *cr = cairo_create(surface);
  g_auto(EverestSheet) sheet = everest_sheet_for_cairo(cr);
  cairo_destroy(cr);
  cairo_scale(sheet.cr, scale, scale);
  paint_page(&sheet, scene, size);
  return cairo_status(sheet.cr) == CAIRO_STATUS_SUCCESS;
}

static gboolean draw_png(const EverestScene *scene, EverestPoint size, GByteArray *bytes)
{
  double scale = fmin(PNG_SCALE, fmin(EVEREST_MAX_PNG_SIDE / MAX(size.x, size.y),
                                      sqrt(EVEREST_MAX_PNG_PIXELS / (size.x * size.y))));
  cairo_surface_t *surface = cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, MAX(1, (int)(size.x * scale)), MAX(1, (int)(size.y * scale)));
  gboolean drawn =
      paint_surface(surface, scene, size, scale) &&
      cairo_surface_write_to_png_stream(surface, append, bytes) == CAIRO_STATUS_SUCCESS;
  cairo_surface_destroy(surface);
  return drawn;
}

static gboolean draw_pdf(const EverestScene *scene, EverestPoint size, GByteArray *bytes)
{
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
      append, bytes, size.x * POINTS_PER_PIXEL, size.y * POINTS_PER_PIXEL);
  gboolean painted = paint_surface(surface, scene, size, POINTS_PER_PIXEL);
  cairo_surface_finish(surface);
  gboolean drawn = painted && cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS;
  cairo_surface_destroy(surface);
  return drawn;
}

GBytes *everest_draw_file(const EverestScene *scene, const char *format)
{
  EverestPoint size = page_size(scene);
  if (g_str_equal(format, "svg"))
    return draw_svg(scene, size);
  if (g_str_equal(format, "tex"))
    return draw_tikz(scene, size);
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  if (!(g_str_equal(format, "png") ? draw_png : draw_pdf)(scene, size, bytes))
    return NULL;
  return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}
