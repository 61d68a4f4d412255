#include "gui/sequence/sequence-paint.h"

#include <math.h>

constexpr int PADDING = 6;
constexpr int ARROW_HEAD = 9;
constexpr int DOT_RADIUS = 3;
constexpr int FAR_OUTSIDE = 1000000; /* cairo's coordinates end soon after */

static const double DASHES[] = {4, 4};

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  const EverestSequenceRows *rows;
  const EverestSequenceView *view;
  GdkRGBA ink, paper, accent, alarm;
  guint first, end; /* the rows in view */
} Painter;

typedef struct {
  double x, y;
} Point;

static void use_colour(const Painter *self, GdkRGBA colour, float opacity)
{
  colour.alpha *= opacity;
  gdk_cairo_set_source_rgba(self->cr, &colour);
}

static GdkRGBA ink_of(const Painter *self, gboolean is_fault)
{
  return is_fault ? self->alarm : self->ink;
}

static double lifeline_x(const Painter *self, guint lifeline)
{
  return floor(self->view->gutter + (lifeline + 0.5) * self->view->column - self->view->left) + 0.5;
}

/* At a fraction of the row's height. */
static double row_y(const Painter *self, guint row, double fraction)
{
  double y = everest_sequence_view_head(self->view) + (row + fraction) * self->view->row_height -
             self->view->top;
  return floor(CLAMP(y, -FAR_OUTSIDE, FAR_OUTSIDE));
}

static double arrow_y(const Painter *self, guint row)
{
  return row_y(self, row, 0.8) + 0.5;
}

static PangoRectangle lay_out(const Painter *self, const char *text, double room)
{
  PangoRectangle size;
  pango_layout_set_width(self->layout, (int)MAX(room, 1) * PANGO_SCALE);
  pango_layout_set_text(self->layout, text, -1);
  pango_layout_get_pixel_extents(self->layout, NULL, &size);
  return size;
}

static void draw_text(const Painter *self, const char *text, Point centre, double room,
                      gboolean boxed, GdkRGBA colour)
{
  PangoRectangle size = lay_out(self, text, room - 2 * PADDING);
  double x = floor(centre.x - size.width / 2.0);
  double y = floor(centre.y - size.height / 2.0);
  if (boxed) {
    cairo_rectangle(self->cr, x - PADDING + 0.5, y - 2.5, size.width + 2 * PADDING,
                    size.height + 5);
    use_colour(self, self->paper, 1);
    cairo_fill_preserve(self->cr);
    use_colour(self, colour, 0.08F);
    cairo_fill_preserve(self->cr);
    use_colour(self, colour, 0.5F);
    cairo_stroke(self->cr);
  }
  use_colour(self, colour, 1);
  cairo_move_to(self->cr, x - size.x, y);
  pango_cairo_show_layout(self->cr, self->layout);
  cairo_new_path(self->cr);
}

static void draw_line(const Painter *self, Point from, Point to, gboolean dashed)
{
  cairo_set_dash(self->cr, DASHES, dashed ? G_N_ELEMENTS(DASHES) : 0, 0);
  cairo_move_to(self->cr, from.x, from.y);
  cairo_line_to(self->cr, to.x, to.y);
  cairo_stroke(self->cr);
  cairo_set_dash(self->cr, NULL, 0, 0);
}

static void draw_head(const Painter *self, Point from, Point to)
{
  cairo_save(self->cr);
  cairo_translate(self->cr, to.x, to.y);
  cairo_rotate(self->cr, atan2(to.y - from.y, to.x - from.x));
  cairo_move_to(self->cr, 0, 0);
  cairo_line_to(self->cr, -ARROW_HEAD, ARROW_HEAD * 0.45);
  cairo_line_to(self->cr, -ARROW_HEAD, -ARROW_HEAD * 0.45);
  cairo_fill(self->cr);
  cairo_restore(self->cr);
}

static void draw_dot(const Painter *self, Point at, gboolean filled)
{
  cairo_arc(self->cr, at.x, at.y, DOT_RADIUS, 0, 2 * G_PI);
  (filled ? cairo_fill : cairo_stroke)(self->cr);
}

/* Half a column from the lifeline `at`, on the side of `other`. */
static double beside(const Painter *self, guint at, guint other)
{
  return lifeline_x(self, at) + self->view->column * (other < at ? -0.5 : 0.5);
}

static void draw_arrow(const Painter *self, guint index)
{
  const EverestSequenceRow *row = &self->rows->rows.data[index];
  gboolean under_way = row->kind == EVEREST_ROW_SEND && row->partner == EVEREST_NONE;
  guint arrival = row->partner == EVEREST_NONE ? index : row->partner;
  gboolean chosen = self->view->selected == index || self->view->selected == arrival;
  gboolean is_fault = row->is_fault || self->rows->rows.data[arrival].is_fault;
  Point from = {lifeline_x(self, row->from), arrow_y(self, index)};
  Point to = {lifeline_x(self, row->to), arrow_y(self, arrival)};
  use_colour(self, chosen && !is_fault ? self->accent : ink_of(self, is_fault), 1);
  cairo_set_line_width(self->cr, chosen || is_fault ? 2 : 1);
  if (row->kind == EVEREST_ROW_SEND)
    draw_dot(self, from, TRUE);
  if (row->from == row->to && !under_way) {
    Point turn = {from.x + 2 * ARROW_HEAD, (from.y + to.y) / 2};
    draw_line(self, from, turn, FALSE);
    from = turn;
  } else if (under_way) {
    to.x = (to.x + 3 * beside(self, row->to, row->from)) / 4;
    draw_dot(self, (Point){to.x + (to.x > from.x ? DOT_RADIUS : -DOT_RADIUS), to.y}, FALSE);
  }
  draw_line(self, from, to, under_way);
  draw_head(self, from, to);
  cairo_set_line_width(self->cr, 1);
}

static void draw_arrows(const Painter *self)
{
  const EverestSequenceRows *rows = self->rows;
  for (gsize i = 0; i < rows->sends.len && rows->sends.data[i] < self->first; i++) {
    guint32 arrival = rows->rows.data[rows->sends.data[i]].partner;
    if (arrival != EVEREST_NONE && arrival >= self->first)
      draw_arrow(self, rows->sends.data[i]);
  }
  for (guint i = self->first; i < self->end; i++)
    if (rows->rows.data[i].kind == EVEREST_ROW_MESSAGE ||
        rows->rows.data[i].kind == EVEREST_ROW_SEND)
      draw_arrow(self, i);
}

/* Beside the lifeline, where a slanting arrow leaves room: above its tail, or beyond its head. */
static void draw_at_end(const Painter *self, guint index, const char *text, GdkRGBA colour)
{
  const EverestSequenceRow *row = &self->rows->rows.data[index];
  gboolean is_tail = row->kind == EVEREST_ROW_SEND;
  gboolean leftwards = row->to < row->from || (row->to == row->from && !is_tail);
  guint lifeline = is_tail ? row->from : row->to;
  gboolean at_edge = lifeline == (leftwards ? 0 : self->rows->lifelines.len - 1);
  double room = self->view->column / (at_edge ? 2.0 : 1.0);
  double offset = lay_out(self, text, room - 2 * PADDING).width / 2.0 + PADDING;
  Point centre = {lifeline_x(self, lifeline) + (leftwards ? -offset : offset),
                  row_y(self, index, is_tail ? 0.42 : 0.7)};
  draw_text(self, text, centre, room, FALSE, colour);
}

static void draw_caption(const Painter *self, guint index)
{
  const EverestSequenceView *view = self->view;
  const EverestSequenceRow *row = &self->rows->rows.data[index];
  const char *text = everest_sequence_rows_text(self->rows, row->text);
  GdkRGBA colour = ink_of(self, row->is_fault);
  double middle = row_y(self, index, 0.5) + 0.5;
  if (row->kind == EVEREST_ROW_DIVIDER) {
    use_colour(self, colour, 0.4F);
    draw_line(self, (Point){view->gutter, middle}, (Point){view->width, middle}, FALSE);
    draw_text(self, text, (Point){(view->gutter + view->width) / 2.0, middle},
              view->width - view->gutter, TRUE, colour);
  } else if (row->kind == EVEREST_ROW_NOTE) {
    draw_text(self, text, (Point){lifeline_x(self, row->to), middle}, view->column - PADDING, TRUE,
              colour);
  } else if (row->kind == EVEREST_ROW_MESSAGE) {
    draw_text(self, text, (Point){beside(self, row->from, row->to), row_y(self, index, 0.42)},
              view->column, FALSE, colour);
  } else {
    draw_at_end(self, index, text, colour);
  }
}

static void draw_band(const Painter *self, guint index, GdkRGBA colour, float opacity)
{
  use_colour(self, colour, opacity);
  cairo_rectangle(self->cr, 0, row_y(self, index, 0), self->view->width, self->view->row_height);
  cairo_fill(self->cr);
}

static void draw_gutter(const Painter *self)
{
  use_colour(self, self->paper, 1);
  cairo_rectangle(self->cr, 0, 0, self->view->gutter, self->view->height);
  cairo_fill(self->cr);
  for (guint i = self->first; i < self->end; i++) {
    gboolean is_fault = self->rows->rows.data[i].is_fault;
    g_autofree char *number = g_strdup_printf("%u", i + 1);
    GdkRGBA colour = ink_of(self, is_fault);
    colour.alpha *= is_fault ? 1 : 0.6F;
    draw_text(self, is_fault ? "✗" : number, (Point){self->view->gutter / 2.0, row_y(self, i, 0.5)},
              2 * self->view->gutter, FALSE, colour);
    if (is_fault)
      draw_band(self, i, self->alarm, 0.12F);
    if (i == self->view->selected)
      draw_band(self, i, self->accent, 0.15F);
  }
}

static void draw_heads(const Painter *self)
{
  int height = everest_sequence_view_head(self->view);
  use_colour(self, self->paper, 1);
  cairo_rectangle(self->cr, 0, 0, self->view->width, height);
  cairo_fill(self->cr);
  use_colour(self, self->ink, 0.15F);
  draw_line(self, (Point){0, height - 0.5}, (Point){self->view->width, height - 0.5}, FALSE);
  g_autoptr(PangoAttrList) bold = pango_attr_list_new();
  pango_attr_list_insert(bold, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes(self->layout, bold);
  for (guint i = 0; i < self->rows->lifelines.len; i++)
    draw_text(self, everest_sequence_rows_text(self->rows, self->rows->lifelines.data[i]),
              (Point){lifeline_x(self, i), height / 2.0}, self->view->column - PADDING, TRUE,
              self->ink);
}

void everest_sequence_paint(GtkWidget *widget, cairo_t *cr, const EverestSequenceRows *rows,
                            const EverestSequenceView *view)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  Painter self = {.cr = cr, .layout = layout, .rows = rows, .view = view};
  self.first = (guint)(view->top / view->row_height);
  self.end = (guint)MIN(rows->rows.len, self.first + (guint)(view->height / view->row_height) + 1);
  GtkStyleContext *style = gtk_widget_get_style_context(widget);
  gtk_style_context_lookup_color(style, "view_fg_color", &self.ink);
  gtk_style_context_lookup_color(style, "view_bg_color", &self.paper);
  gtk_style_context_lookup_color(style, "accent_color", &self.accent);
  gtk_style_context_lookup_color(style, "error_color", &self.alarm);

  cairo_set_line_width(cr, 1);
  use_colour(&self, self.paper, 1);
  cairo_paint(cr);
  use_colour(&self, self.ink, 0.35F);
  for (guint i = 0; i < rows->lifelines.len; i++)
    draw_line(&self, (Point){lifeline_x(&self, i), 0}, (Point){lifeline_x(&self, i), view->height},
              FALSE);
  draw_arrows(&self);
  for (guint i = self.first; i < self.end; i++)
    draw_caption(&self, i);
  draw_gutter(&self);
  if (rows->lifelines.len)
    draw_heads(&self);
}
