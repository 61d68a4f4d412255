#include "drawing/painter.h"

#include "drawing/nested-painter.h"
#include "layout/geometry.h"

#include <math.h>

#define THIN 1.2
#define THICK 2.8
#define SMALLEST_TEXT_SCALE 0.22
#define BADGE_RADIUS 7

typedef struct {
  EverestSheet *sheet;
  cairo_t *cr;
  const EverestScene *scene;
  const EverestPalette *palette;
  EverestBox clip;
  gboolean legible;
  gboolean dimmed; /* which elements this pass paints */
} Painter;

static EverestPen outline(EverestColour colour, double width)
{
  return (EverestPen){EVEREST_NO_COLOUR, colour, width, EVEREST_LINE_SOLID};
}

static EverestPen filled(EverestColour fill, EverestColour stroke, double width)
{
  return (EverestPen){fill, stroke, width, EVEREST_LINE_SOLID};
}

static EverestBox grown(EverestBox box, double by)
{
  return (EverestBox){box.x, box.y, box.width + 2 * by, box.height + 2 * by};
}

static gboolean in_sight(const Painter *self, EverestBox box)
{
  return self->sheet->svg || everest_box_overlap(grown(box, 2 * BADGE_RADIUS), self->clip) > 0;
}

static void trace_ellipse(cairo_t *cr, EverestBox box)
{
  cairo_save(cr);
  cairo_translate(cr, box.x, box.y);
  cairo_scale(cr, box.width / 2, box.height / 2);
  cairo_arc(cr, 0, 0, 1, 0, 2 * G_PI);
  cairo_close_path(cr);
  cairo_restore(cr);
}

static void trace_octagon(cairo_t *cr, EverestBox box)
{
  for (int corner = 0; corner < 8; corner++) {
    double angle = (corner + 0.5) * G_PI / 4;
    cairo_line_to(cr, box.x + 0.53 * box.width * cos(angle),
                  box.y + 0.53 * box.height * sin(angle));
  }
  cairo_close_path(cr);
}

static void trace_rounded_box(cairo_t *cr, EverestBox box)
{
  const double radius = 5;
  double dx = box.width / 2 - radius;
  double dy = box.height / 2 - radius;
  cairo_arc(cr, box.x + dx, box.y + dy, radius, 0, G_PI_2);
  cairo_arc(cr, box.x - dx, box.y + dy, radius, G_PI_2, G_PI);
  cairo_arc(cr, box.x - dx, box.y - dy, radius, G_PI, 3 * G_PI_2);
  cairo_arc(cr, box.x + dx, box.y - dy, radius, 3 * G_PI_2, 2 * G_PI);
  cairo_close_path(cr);
}

static void trace_line(cairo_t *cr, const EverestScene *scene, const EverestSceneEdge *edge)
{
  const EverestPoint *p = scene->points.data + edge->first_point;
  cairo_move_to(cr, p[0].x, p[0].y);
  for (guint32 i = 1; i + 2 < edge->point_count; i += 3)
    cairo_curve_to(cr, p[i].x, p[i].y, p[i + 1].x, p[i + 1].y, p[i + 2].x, p[i + 2].y);
}

static void trace_arrowhead(cairo_t *cr, EverestPoint base, EverestPoint tip)
{
  double angle = atan2(tip.y - base.y, tip.x - base.x);
  double dx = cos(angle);
  double dy = sin(angle);
  const double half_width = 3.6;
  cairo_move_to(cr, tip.x - dx, tip.y - dy);
  cairo_line_to(cr, base.x - half_width * dy, base.y + half_width * dx);
  cairo_line_to(cr, base.x + half_width * dy, base.y - half_width * dx);
  cairo_close_path(cr);
}

static void write_words(const Painter *self, const EverestWords *words, EverestColour colour)
{
  if (self->legible)
    everest_sheet_write(
        self->sheet, everest_scene_text(self->scene, words->shown),
        words->whole == words->shown ? NULL : everest_scene_text(self->scene, words->whole),
        (EverestPoint){words->box.x, words->box.y}, colour);
}

static EverestTone tone_of_light(const EverestPalette *palette, EverestLight light)
{
  if (light == EVEREST_LIGHT_OFFENDING)
    return palette->bad;
  return light == EVEREST_LIGHT_ALLOWED ? palette->good : palette->lit;
}

static EverestTone get_mark_tone(const EverestPalette *palette, EverestEdgeMark mark)
{
  if (mark == EVEREST_EDGE_MARK_ADDED)
    return palette->good;
  return mark == EVEREST_EDGE_MARK_CHANGED ? palette->changed : palette->bad;
}

static EverestLineStyle get_mark_line_style(EverestEdgeMark mark)
{
  if (mark == EVEREST_EDGE_MARK_REMOVED)
    return EVEREST_LINE_DASHED;
  return mark == EVEREST_EDGE_MARK_CHANGED ? EVEREST_LINE_DOTTED : EVEREST_LINE_SOLID;
}

static EverestColour colour_of_kind(const EverestPalette *palette, EverestLabelKind kind,
                                    EverestColour otherwise)
{
  if (kind == EVEREST_LABEL_INPUT)
    return palette->input;
  if (kind == EVEREST_LABEL_OUTPUT)
    return palette->output;
  return kind == EVEREST_LABEL_PLAIN ? otherwise : palette->line;
}

/* The one label that an edge's line looks like: the brightest, or what all have in common. */
static EverestSceneLabel look_of_edge(const EverestScene *scene, const EverestSceneEdge *edge)
{
  const EverestSceneLabel *labels = everest_scene_labels(scene, edge);
  EverestSceneLabel look = labels[0];
  for (guint32 i = 1; i < edge->label_count; i++) {
    if (labels[i].words.light > look.words.light)
      look = labels[i];
    else if (labels[i].words.light == look.words.light && labels[i].kind != look.kind &&
             everest_scene_label_shows(&labels[i]) && !labels[i].summary)
      look.kind = EVEREST_LABEL_PLAIN;
    look.coverage = MAX(look.coverage, labels[i].coverage);
  }
  for (guint32 i = 0; i < edge->label_count; i++)
    look.mark = MAX(look.mark, labels[i].mark);
  return look;
}

static EverestPen pen_of_edge(const EverestPalette *palette, const EverestSceneLabel *look)
{
  EverestPen pen = outline(colour_of_kind(palette, look->kind, palette->line), THIN);
  if (look->coverage == EVEREST_COVERAGE_COVERED)
    pen = outline(palette->good.strong, 2.2);
  else if (look->coverage == EVEREST_COVERAGE_MISSED)
    pen = outline(palette->faint, 0.8);
  if (look->mark)
    pen = outline(get_mark_tone(palette, look->mark).strong, THICK);
  if (look->words.light != EVEREST_LIGHT_NONE)
    pen = outline(tone_of_light(palette, look->words.light).strong,
                  look->words.light == EVEREST_LIGHT_AHEAD ? THIN : THICK);
  if (look->mark)
    pen.style = get_mark_line_style(look->mark);
  else if (look->kind == EVEREST_LABEL_INTERNAL)
    pen.style = EVEREST_LINE_DOTTED;
  else if (look->kind == EVEREST_LABEL_QUIESCENCE)
    pen.style = EVEREST_LINE_DASHED;
  return pen;
}

static gboolean line_in_sight(const Painter *self, const EverestSceneEdge *edge)
{
  EverestPoint low = edge->tip;
  EverestPoint high = edge->tip;
  for (guint32 i = 0; i < edge->point_count; i++) {
    EverestPoint point = self->scene->points.data[edge->first_point + i];
    low = (EverestPoint){MIN(low.x, point.x), MIN(low.y, point.y)};
    high = (EverestPoint){MAX(high.x, point.x), MAX(high.y, point.y)};
  }
  return in_sight(self, (EverestBox){(low.x + high.x) / 2, (low.y + high.y) / 2, high.x - low.x,
                                     high.y - low.y});
}

static void paint_edge(const Painter *self, const EverestSceneEdge *edge,
                       const EverestSceneLabel *look)
{
  EverestPen pen = pen_of_edge(self->palette, look);
  if (edge->focus_role == EVEREST_FOCUS_OUTGOING && !look->coverage) {
    pen.width = MAX(pen.width, 2.2);
    pen.stroke = pen.stroke == self->palette->line ? self->palette->ink : pen.stroke;
  }
  if (look->words.light == EVEREST_LIGHT_AHEAD) {
    trace_line(self->cr, self->scene, edge);
    everest_sheet_paint_path(self->sheet, outline(self->palette->lit.weak, 7));
  }
  if (look->mark == EVEREST_EDGE_MARK_FAULT) { /* a double line */
    trace_line(self->cr, self->scene, edge);
    everest_sheet_paint_path(self->sheet, outline(pen.stroke, 4.6));
  }
  trace_line(self->cr, self->scene, edge);
  everest_sheet_paint_path(self->sheet, look->mark == EVEREST_EDGE_MARK_FAULT
                                            ? outline(self->palette->paper, 1.4)
                                            : pen);
  trace_arrowhead(self->cr, self->scene->points.data[edge->first_point + edge->point_count - 1],
                  edge->tip);
  EverestColour fill = look->kind == EVEREST_LABEL_INPUT ? self->palette->paper : pen.stroke;
  everest_sheet_paint_path(self->sheet, filled(fill, pen.stroke, MIN(pen.width, 2)));
}

static void paint_edges(const Painter *self, gboolean lit)
{
  for (gsize i = 0; i < self->scene->edges.len; i++) {
    const EverestSceneEdge *edge = &self->scene->edges.data[i];
    EverestSceneLabel look = look_of_edge(self->scene, edge);
    if ((look.words.light != EVEREST_LIGHT_NONE || look.mark) == lit &&
        look.words.dimmed == self->dimmed && everest_scene_label_shows(&look) &&
        line_in_sight(self, edge))
      paint_edge(self, edge, &look);
  }
}

/* Lights differ in more than colour: a tint for the path, a frame for what is allowed, and a solid
 * block for what offends. */
static void paint_label(const Painter *self, const EverestSceneLabel *label)
{
  const EverestPalette *palette = self->palette;
  const EverestWords *words = &label->words;
  EverestTone tone = tone_of_light(palette, words->light);
  EverestColour ink = colour_of_kind(palette, label->kind, palette->ink);
  EverestPen pen = filled(EVEREST_NO_COLOUR, EVEREST_NO_COLOUR, THIN);
  if (label->summary || label->coverage == EVEREST_COVERAGE_MISSED)
    ink = palette->faint;
  if (label->coverage == EVEREST_COVERAGE_COVERED)
    pen.fill = palette->good.weak;
  if (label->mark) {
    ink = get_mark_tone(palette, label->mark).strong;
    pen.fill = get_mark_tone(palette, label->mark).weak;
  }
  if (words->light >= EVEREST_LIGHT_TAKEN) {
    ink = words->light == EVEREST_LIGHT_OFFENDING ? palette->paper : palette->ink;
    pen.fill = words->light == EVEREST_LIGHT_OFFENDING ? tone.strong : tone.weak;
    pen.stroke = words->light == EVEREST_LIGHT_TAKEN ? EVEREST_NO_COLOUR : tone.strong;
  }
  if (words->found) {
    ink = palette->ink;
    pen = filled(palette->found.weak, palette->found.strong, THIN);
  }
  if (!words->box.width)
    return;
  if (pen.fill != EVEREST_NO_COLOUR) {
    trace_rounded_box(self->cr, grown(words->box, -0.5));
    everest_sheet_paint_path(self->sheet, pen);
  } else if (self->legible) {
    /* Keeps lines that cross from running through the text. */
    EverestBox box = words->box;
    cairo_rectangle(self->cr, box.x - box.width / 2 + 3, box.y - box.height / 2 + 2, box.width - 6,
                    box.height - 4);
    everest_sheet_paint_path(self->sheet, filled(palette->paper, EVEREST_NO_COLOUR, 0));
  }
  write_words(self, words, ink);
}

/* An opaque background keeps the dimmed layer out of a focused edge's labels. */
static void paint_label_frame(const Painter *self, const EverestSceneEdge *edge)
{
  EverestBox block = everest_scene_label_block(self->scene, edge);
  if (!block.width || !everest_scene_label_shows(everest_scene_labels(self->scene, edge)))
    return;
  trace_rounded_box(self->cr, block);
  everest_sheet_paint_path(
      self->sheet,
      filled(self->palette->paper,
             edge->focus_role == EVEREST_FOCUS_OUTGOING ? self->palette->line : EVEREST_NO_COLOUR,
             0.8));
}

static gboolean is_bad(const EverestSceneNode *node)
{
  return node->mark == EVEREST_MARK_FAULTY || node->mark == EVEREST_MARK_FAIL;
}

static EverestPen pen_of_node(const EverestPalette *palette, const EverestSceneNode *node)
{
  EverestLight light = node->words.light;
  EverestTone tone = {palette->line, palette->node};
  EverestEdgeMark change = everest_mark_to_edge_mark(node->mark);
  if (is_bad(node))
    tone = palette->bad;
  else if (change)
    tone = get_mark_tone(palette, change);
  else if (node->mark == EVEREST_MARK_PASS)
    tone = palette->good;
  else if (light >= EVEREST_LIGHT_TAKEN)
    tone = palette->lit;
  else if (light == EVEREST_LIGHT_AHEAD)
    tone.strong = palette->lit.strong;
  EverestPen pen = filled(light == EVEREST_LIGHT_CURRENT ? tone.strong : tone.weak, tone.strong,
                          light >= EVEREST_LIGHT_TAKEN || change ? 2.2 : 1.4);
  if (node->mark == EVEREST_MARK_UNEXPLORED || node->mark == EVEREST_MARK_REMOVED)
    pen.style = EVEREST_LINE_DASHED;
  return pen;
}

/* `side` is 1 for the lower right, and -1 for the upper left. */
static void paint_plus(const Painter *self, EverestBox node, double side)
{
  EverestPoint at = everest_ellipse_border(
      node, (EverestPoint){node.x + side * node.width, node.y + side * node.height}, 1);
  trace_ellipse(self->cr, grown((EverestBox){at.x, at.y, 0, 0}, BADGE_RADIUS));
  everest_sheet_paint_path(self->sheet, filled(self->palette->line, self->palette->paper, 1));
  cairo_move_to(self->cr, at.x - 3.5, at.y);
  cairo_rel_line_to(self->cr, 7, 0);
  cairo_move_to(self->cr, at.x, at.y - 3.5);
  cairo_rel_line_to(self->cr, 0, 7);
  everest_sheet_paint_path(self->sheet, outline(self->palette->paper, 1.6));
}

/* Writes the name, and under it the counter of folded arcs. */
static void paint_node_text(const Painter *self, const EverestSceneNode *node)
{
  const EverestPalette *palette = self->palette;
  gboolean current = node->words.light == EVEREST_LIGHT_CURRENT;
  EverestWords name = node->words;
  if (node->counter && self->legible) {
    double name_height =
        everest_sheet_measure(everest_scene_text(self->scene, name.shown), self->sheet).y;
    EverestWords counter = {.whole = node->counter, .shown = node->counter, .box = name.box};
    name.box.y -= EVEREST_FONT_SIZE * 0.65;
    counter.box.y += name_height / 2 - 1;
    EverestColour colour =
        node->folded_coverage == EVEREST_COVERAGE_COVERED ? palette->good.strong : palette->faint;
    write_words(self, &counter, current ? palette->paper : colour);
  }
  write_words(self, &name, current ? palette->paper : palette->ink);
}

static void paint_node(const Painter *self, const EverestSceneNode *node)
{
  const EverestPalette *palette = self->palette;
  EverestBox box = node->words.box;
  EverestPen pen = pen_of_node(palette, node);
  gboolean current = node->words.light == EVEREST_LIGHT_CURRENT;
  if (node->words.found) {
    trace_ellipse(self->cr, grown(box, 6));
    everest_sheet_paint_path(self->sheet, filled(palette->found.weak, palette->found.strong, THIN));
  }
  (is_bad(node) ? trace_octagon : trace_ellipse)(self->cr, box);
  everest_sheet_paint_path(self->sheet, pen);
  if (node->mark == EVEREST_MARK_ACCEPTING || node->mark == EVEREST_MARK_PASS) {
    trace_ellipse(self->cr, grown(box, -3.5));
    everest_sheet_paint_path(self->sheet, outline(current ? palette->paper : pen.stroke, THIN));
  }
  paint_node_text(self, node);
  if (node->has_more)
    paint_plus(self, box, 1);
  if (node->has_more_predecessors)
    paint_plus(self, box, -1);
}

static void paint_entry(const Painter *self)
{
  EverestBox box = self->scene->nodes.data[self->scene->about.initial].words.box;
  EverestPoint tail = self->scene->about.entry;
  EverestPoint base = everest_ellipse_border(box, tail, EVEREST_ARROW_LENGTH);
  EverestPen pen = filled(self->palette->ink, self->palette->ink, THIN);
  trace_ellipse(self->cr, (EverestBox){tail.x, tail.y, 5, 5});
  cairo_move_to(self->cr, tail.x, tail.y);
  cairo_line_to(self->cr, base.x, base.y);
  trace_arrowhead(self->cr, base, everest_ellipse_border(box, tail, 0));
  everest_sheet_paint_path(self->sheet, pen);
}

static void paint_layer(const Painter *self)
{
  const EverestScene *scene = self->scene;
  paint_edges(self, FALSE);
  paint_edges(self, TRUE);
  if (scene->about.initial != EVEREST_NONE &&
      scene->nodes.data[scene->about.initial].words.dimmed == self->dimmed)
    paint_entry(self);
  for (gsize i = 0; i < scene->edges.len; i++)
    if (scene->edges.data[i].focus_role && !self->dimmed)
      paint_label_frame(self, &scene->edges.data[i]);
  for (gsize i = 0; i < scene->labels.len; i++) {
    const EverestSceneLabel *label = &scene->labels.data[i];
    if (everest_scene_label_shows(label) && label->words.dimmed == self->dimmed &&
        in_sight(self, label->words.box))
      paint_label(self, label);
  }
  for (gsize i = 0; i < scene->nodes.len; i++) {
    const EverestSceneNode *node = &scene->nodes.data[i];
    if (!node->shape && node->words.dimmed == self->dimmed && in_sight(self, node->words.box))
      paint_node(self, node);
  }
}

void everest_paint_paper(EverestSheet *sheet, double width, double height,
                         const EverestPalette *palette)
{
  cairo_rectangle(sheet->cr, 0, 0, width, height);
  everest_sheet_paint_path(sheet, filled(palette->paper, EVEREST_NO_COLOUR, 0));
}

void everest_paint_scene(EverestSheet *sheet, const EverestScene *scene,
                         const EverestPalette *palette)
{
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
  cairo_matrix_t matrix;
  cairo_clip_extents(sheet->cr, &left, &top, &right, &bottom);
  cairo_get_matrix(sheet->cr, &matrix);
  Painter self = {
      .sheet = sheet,
      .cr = sheet->cr,
      .scene = scene,
      .palette = palette,
      .clip = {(left + right) / 2, (top + bottom) / 2, right - left, bottom - top},
      .legible = matrix.xx >= SMALLEST_TEXT_SCALE,
  };
  if (everest_scene_is_nested(scene))
    everest_paint_nested_nodes(sheet, scene, palette);
  if (scene->about.focus != EVEREST_NONE) {
    EverestPalette dimmed_palette = everest_palette_dim(palette);
    Painter background = self;
    background.palette = &dimmed_palette;
    background.dimmed = TRUE;
    paint_layer(&background);
  }
  paint_layer(&self);
  if (scene->about.focus != EVEREST_NONE)
    everest_paint_node_ring(sheet, scene, scene->about.focus, palette);
  for (gsize i = 0; scene->about.shows_legend && i < scene->legend.len; i++)
    write_words(&self, &scene->legend.data[i], palette->line);
}

void everest_paint_node_ring(EverestSheet *sheet, const EverestScene *scene, guint32 node,
                             const EverestPalette *palette)
{
  if (everest_scene_is_nested(scene))
    everest_trace_nested_node(sheet->cr, &scene->nodes.data[node], 4);
  else
    trace_ellipse(sheet->cr, grown(scene->nodes.data[node].words.box, 4));
  everest_sheet_paint_path(sheet, outline(palette->found.strong, 2));
}

void everest_paint_edge_trace(EverestSheet *sheet, const EverestScene *scene, guint32 edge,
                              const EverestPalette *palette)
{
  const EverestSceneEdge *traced = &scene->edges.data[edge];
  trace_line(sheet->cr, scene, traced);
  cairo_line_to(sheet->cr, traced->tip.x, traced->tip.y);
  cairo_new_sub_path(sheet->cr);
  trace_rounded_box(sheet->cr, everest_scene_label_block(scene, traced));
  everest_sheet_paint_path(sheet, outline(palette->found.strong, 2));
}
