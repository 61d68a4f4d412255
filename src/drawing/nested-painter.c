#include "drawing/nested-painter.h"

#include "layout/geometry.h"

#include <math.h>

constexpr double CORNER_RADIUS = 9;
constexpr double BADGE_SIZE = 19;

/* Rounds the upper corners by `top_radius`, and the lower ones by `bottom_radius`. */
static void trace_box(cairo_t *cr, EverestBox box, double top_radius, double bottom_radius)
{
  cairo_new_sub_path(cr);
  for (int corner = 0; corner < 4; corner++) {
    double radius = corner < 2 ? bottom_radius : top_radius;
    double dx = box.width / 2 - radius, dy = box.height / 2 - radius;
    cairo_arc(cr, box.x + (corner == 0 || corner == 3 ? dx : -dx), box.y + (corner < 2 ? dy : -dy),
              radius, corner * G_PI_2, (corner + 1) * G_PI_2);
  }
  cairo_close_path(cr);
}

static double get_corner_radius(const EverestSceneNode *node)
{
  if (node->shape == EVEREST_SHAPE_COMPONENT || node->shape == EVEREST_SHAPE_BAR)
    return 1;
  return node->shape == EVEREST_SHAPE_STATE ? CORNER_RADIUS : node->frame.width / 2;
}

void everest_trace_nested_node(cairo_t *cr, const EverestSceneNode *node, double margin)
{
  EverestBox box = node->frame;
  box.width += 2 * margin;
  box.height += 2 * margin;
  if (node->shape != EVEREST_SHAPE_CHOICE) {
    trace_box(cr, box, get_corner_radius(node) + margin, get_corner_radius(node) + margin);
    return;
  }
  for (int corner = 0; corner < 4; corner++)
    cairo_line_to(cr, box.x + box.width / 2 * cos(corner * G_PI_2),
                  box.y + box.height / 2 * sin(corner * G_PI_2));
  cairo_close_path(cr);
}

static void paint_outline(EverestSheet *sheet, const EverestSceneNode *node, double margin,
                          EverestColour fill, EverestColour stroke)
{
  everest_trace_nested_node(sheet->cr, node, margin);
  double width = node->words.light >= EVEREST_LIGHT_TAKEN ? 2.2 : 1.4;
  everest_sheet_paint_path(sheet, (EverestPen){fill, stroke, width, EVEREST_LINE_SOLID});
}

static void write_text(EverestSheet *sheet, const char *text, EverestBox box, EverestColour colour)
{
  everest_sheet_write(sheet, text, nullptr, (EverestPoint){box.x, box.y}, colour);
}

static void paint_state(EverestSheet *sheet, const EverestScene *scene,
                        const EverestSceneNode *node, EverestTone tone, EverestColour text_colour)
{
  double radius = get_corner_radius(node);
  bool has_body = node->words.box.height < node->frame.height;
  trace_box(sheet->cr, node->words.box, radius, has_body ? 0 : radius);
  everest_sheet_paint_path(
      sheet,
      (EverestPen){tone.weak, has_body ? tone.strong : EVEREST_NO_COLOUR, 0.8, EVEREST_LINE_SOLID});
  paint_outline(sheet, node, 0, EVEREST_NO_COLOUR, tone.strong);
  write_text(sheet, everest_scene_text(scene, node->words.shown), node->words.box, text_colour);
}

/* δ, with the frame of an allowed label or the solid block of an offending one. */
static void paint_quiescence(EverestSheet *sheet, const EverestSceneNode *node,
                             const EverestPalette *palette)
{
  bool is_offending = node->quiescence == EVEREST_LIGHT_OFFENDING;
  EverestTone tone = is_offending ? palette->bad : palette->good;
  EverestBox badge = {node->frame.x + node->frame.width / 2, node->frame.y - node->frame.height / 2,
                      BADGE_SIZE, BADGE_SIZE};
  trace_box(sheet->cr, badge, 5, 5);
  everest_sheet_paint_path(sheet, (EverestPen){is_offending ? tone.strong : tone.weak, tone.strong,
                                               1.2, EVEREST_LINE_SOLID});
  write_text(sheet, EVEREST_DELTA_TEXT, badge, is_offending ? palette->paper : palette->ink);
}

static void paint_node(EverestSheet *sheet, const EverestScene *scene, const EverestSceneNode *node,
                       const EverestPalette *palette)
{
  EverestLight light = node->words.light;
  EverestTone tone = {light ? palette->lit.strong : palette->line,
                      light >= EVEREST_LIGHT_TAKEN ? palette->lit.weak : palette->node};
  EverestColour text_colour = light == EVEREST_LIGHT_CURRENT ? palette->paper : palette->ink;
  if (light == EVEREST_LIGHT_CURRENT)
    tone.weak = tone.strong;
  if (node->words.found)
    paint_outline(sheet, node, 5, palette->found.weak, palette->found.strong);
  switch (node->shape) {
  case EVEREST_SHAPE_STATE:
  case EVEREST_SHAPE_COMPONENT:
    paint_state(sheet, scene, node, tone, text_colour);
    break;
  case EVEREST_SHAPE_FINAL:
    paint_outline(sheet, node, 0, palette->paper, tone.strong);
    paint_outline(sheet, node, -4, tone.strong, EVEREST_NO_COLOUR);
    break;
  case EVEREST_SHAPE_INITIAL:
  case EVEREST_SHAPE_JUNCTION:
  case EVEREST_SHAPE_BAR:
    paint_outline(sheet, node, 0, tone.strong, EVEREST_NO_COLOUR);
    break;
  default:
    paint_outline(sheet, node, 0, tone.weak, tone.strong);
  }
  if (node->shape == EVEREST_SHAPE_HISTORY || node->shape == EVEREST_SHAPE_DEEP_HISTORY)
    write_text(sheet, node->shape == EVEREST_SHAPE_HISTORY ? "H" : "H*", node->frame, text_colour);
  if (node->quiescence)
    paint_quiescence(sheet, node, palette);
}

void everest_paint_nested_nodes(EverestSheet *sheet, const EverestScene *scene,
                                const EverestPalette *palette)
{
  for (gsize i = 0; i < scene->nodes.len; i++)
    paint_node(sheet, scene, &scene->nodes.data[i], palette);
  for (gsize i = 0; i < scene->regions.len; i++) {
    const EverestPoint *ends = scene->regions.data[i].separator;
    if (ends[0].x == ends[1].x && ends[0].y == ends[1].y)
      continue;
    cairo_move_to(sheet->cr, ends[0].x, ends[0].y);
    cairo_line_to(sheet->cr, ends[1].x, ends[1].y);
    everest_sheet_paint_path(
        sheet, (EverestPen){EVEREST_NO_COLOUR, palette->line, 1, EVEREST_LINE_DASHED});
  }
}
