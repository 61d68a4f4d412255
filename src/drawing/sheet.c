#include "drawing/sheet.h"

#include "drawing/tikz.h"
#include "layout/geometry.h"
#include "report/text.h"

static const double dashes[][2] = {
    [EVEREST_LINE_DASHED] = {6, 4},
    [EVEREST_LINE_DOTTED] = {2, 3},
};

/* Without hinting, a text takes the same room at every zoom. */
static PangoContext *new_fonts(void)
{
  PangoContext *fonts = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(fonts, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(fonts, FALSE);

  PangoFontDescription *font = pango_font_description_from_string("DejaVu Sans, Sans");
  pango_font_description_set_absolute_size(font, EVEREST_FONT_SIZE * PANGO_SCALE);
  pango_context_set_font_description(fonts, font);
  pango_font_description_free(font);
  return fonts;
}

EverestSheet everest_sheet_for_cairo(cairo_t *cr)
{
  return (EverestSheet){
      .cr = cairo_reference(cr),
      .fonts = new_fonts(),
      .layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref),
  };
}

EverestSheet everest_sheet_for_svg(GString *svg)
{
  cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_COLOR, NULL);
  cairo_t *cr = cairo_create(surface);
  EverestSheet self = everest_sheet_for_cairo(cr);
  self.svg = svg;
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return self;
}

void everest_sheet_clear(EverestSheet *self)
{
  g_hash_table_unref(self->layouts);
  g_object_unref(self->fonts);
  cairo_destroy(self->cr);
}

void everest_set_source_colour(cairo_t *cr, EverestColour colour, double alpha)
{
  cairo_set_source_rgba(cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                        (colour & 0xff) / 255.0, alpha);
}

static void write_path(EverestSheet *self, EverestPen pen)
{
  static const char commands[] = {[CAIRO_PATH_MOVE_TO] = 'M',
                                  [CAIRO_PATH_LINE_TO] = 'L',
                                  [CAIRO_PATH_CURVE_TO] = 'C',
                                  [CAIRO_PATH_CLOSE_PATH] = 'Z'};
  GString *svg = self->svg;
  cairo_path_t *path = cairo_copy_path(self->cr);
  g_string_append(svg, "<path d=\"");
  for (int at = 0; at < path->num_data; at += path->data[at].header.length) {
    const cairo_path_data_t *step = &path->data[at];
    g_string_append_c(svg, commands[step->header.type]);
    for (int i = 1; i < step->header.length; i++)
      g_string_append_printf(svg, "%s%.1f %.1f", i > 1 ? " " : "", step[i].point.x,
                             step[i].point.y);
  }
  cairo_path_destroy(path);
  if (pen.fill == EVEREST_NO_COLOUR)
    g_string_append(svg, "\" fill=\"none\"");
  else
    g_string_append_printf(svg, "\" fill=\"#%06x\"", pen.fill);
  if (pen.stroke != EVEREST_NO_COLOUR)
    g_string_append_printf(svg, " stroke=\"#%06x\" stroke-width=\"%g\"", pen.stroke, pen.width);
  if (pen.style != EVEREST_LINE_SOLID)
    g_string_append_printf(svg, " stroke-dasharray=\"%g %g\"", dashes[pen.style][0],
                           dashes[pen.style][1]);
  g_string_append(svg, "/>\n");
}

static void paint_path(cairo_t *cr, EverestPen pen)
{
  if (pen.fill != EVEREST_NO_COLOUR) {
    everest_set_source_colour(cr, pen.fill, 1);
    cairo_fill_preserve(cr);
  }
  if (pen.stroke != EVEREST_NO_COLOUR) {
    everest_set_source_colour(cr, pen.stroke, 1);
    cairo_set_line_width(cr, pen.width);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(cr, dashes[pen.style], pen.style == EVEREST_LINE_SOLID ? 0 : 2, 0);
    cairo_stroke_preserve(cr);
  }
}

void everest_sheet_paint_path(EverestSheet *self, EverestPen pen)
{
  if (self->tikz) {
    cairo_path_t *path = cairo_copy_path(self->cr);
    everest_tikz_add_path(self->tikz, path, pen);
    cairo_path_destroy(path);
  } else if (self->svg) {
    write_path(self, pen);
  } else {
    paint_path(self->cr, pen);
  }
  cairo_new_path(self->cr);
}

static PangoLayout *layout_of(EverestSheet *self, const char *text)
{
  PangoLayout *layout = g_hash_table_lookup(self->layouts, text);
  if (layout)
    return layout;
  g_autofree char *printable = everest_text_printable(text);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  layout = pango_layout_new(self->fonts);
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_width(layout, EVEREST_WRAP_WIDTH * PANGO_SCALE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_set_text(layout, printable, -1);
  g_hash_table_insert(self->layouts, g_strdup(text), layout);
  return layout;
}

EverestPoint everest_sheet_measure(const char *text, gpointer sheet)
{
  int width = 0;
  int height = 0;
  pango_layout_get_size(layout_of(sheet, text), &width, &height);
  return (EverestPoint){pango_units_to_double(width), pango_units_to_double(height)};
}

static void write_escaped(GString *svg, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text(text, length);
  g_string_append(svg, escaped);
}

/* One element for the whole text, so that selecting and searching give it in one piece. */
static void write_text(GString *svg, PangoLayout *layout, EverestPoint top, EverestColour colour)
{
  g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(layout);
  g_string_append_printf(svg, "<text x=\"%.1f\" y=\"%.1f\" fill=\"#%06x\" xml:space=\"preserve\">",
                         top.x, top.y + pango_units_to_double(pango_layout_get_baseline(layout)),
                         colour);
  do {
    const PangoLayoutLine *line = pango_layout_iter_get_line_readonly(lines);
    if (line->start_index)
      g_string_append_printf(svg, "<tspan x=\"%.1f\" y=\"%.1f\">", top.x,
                             top.y + pango_units_to_double(pango_layout_iter_get_baseline(lines)));
    write_escaped(svg, pango_layout_get_text(layout) + line->start_index, line->length);
    if (line->start_index)
      g_string_append(svg, "</tspan>");
  } while (pango_layout_iter_next_line(lines));
  g_string_append(svg, "</text>\n");
}

void everest_sheet_write(EverestSheet *self, const char *text, const char *whole,
                         EverestPoint centre, EverestColour colour)
{
  if (!*text)
    return;
  PangoLayout *layout = layout_of(self, text);
  EverestPoint top = {centre.x, centre.y - everest_sheet_measure(text, self).y / 2};
  if (self->tikz) {
    everest_tikz_add_text(self->tikz, layout, top, colour);
    return;
  }
  if (!self->svg) {
    everest_set_source_colour(self->cr, colour, 1);
    cairo_move_to(self->cr, top.x - EVEREST_WRAP_WIDTH / 2.0, top.y);
    pango_cairo_show_layout(self->cr, layout);
    cairo_new_path(self->cr);
    return;
  }
  if (whole) {
    g_autofree char *printable = everest_text_printable(whole);
    g_string_append(self->svg, "<g><title>");
    write_escaped(self->svg, printable, -1);
    g_string_append(self->svg, "</title>");
  }
  write_text(self->svg, layout, top, colour);
  if (whole)
    g_string_append(self->svg, "</g>\n");
}
