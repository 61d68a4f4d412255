#include "drawing/tikz.h"

#include <math.h>

constexpr double POINTS_PER_PIXEL = 0.8; /* for a font of 10 points */
constexpr double MAX_PAGE_POINTS = 8000; /* TeX overflows at 16,384, also in differences */

struct EverestTikz {
  GString *text;
  EverestIds colours; /* those that are defined */
  double scale;
};

static const struct {
  gunichar character;
  const char *command;
} SYMBOLS[] = {
    {U'#', "\\char35"},
    {U'$', "\\char36"},
    {U'%', "\\char37"},
    {U'&', "\\char38"},
    {U'_', "\\textunderscore"},
    {U'{', "$\\{$"},
    {U'}', "$\\}$"},
    {U'\\', "$\\backslash$"},
    {U'<', "$<$"},
    {U'>', "$>$"},
    {U'|', "$|$"},
    {U'^', "\\^{}"},
    {U'~', "\\~{}"},
    {U'"', "\\ttfamily\\char34"},
    {U' ', "\\ "},
    /* The braces prevent ligatures. */
    {U'-', "-"},
    {U'`', "`"},
    {U'\'', "'"},
    {U'ß', "\\ss"},
    {U'æ', "\\ae"},
    {U'ø', "\\o"},
    {U'Æ', "\\AE"},
    {U'Ø', "\\O"},
    {U'–', "--"},
    {U'—', "---"},
    {U'“', "``"},
    {U'”', "''"},
    {U'‘', "`"},
    {U'’', "'"},
    {U'…', "\\dots"},
    {U'−', "$-$"},
    {U'·', "$\\cdot$"},
    {U'×', "$\\times$"},
    {U'→', "$\\rightarrow$"},
    {U'←', "$\\leftarrow$"},
    {U'≤', "$\\leq$"},
    {U'≥', "$\\geq$"},
    {U'≠', "$\\neq$"},
    {U'¬', "$\\neg$"},
    {U'∧', "$\\wedge$"},
    {U'∨', "$\\vee$"},
    {U'∅', "$\\emptyset$"},
    {U'Δ', "$\\Delta$"},
    {U'Σ', "$\\Sigma$"},
    {U'Ω', "$\\Omega$"},
};

/* From α to ω. */
static const char *const GREEK_LETTERS[] = {
    "\\alpha",  "\\beta", "\\gamma", "\\delta",    "\\varepsilon", "\\zeta", "\\eta",
    "\\theta",  "\\iota", "\\kappa", "\\lambda",   "\\mu",         "\\nu",   "\\xi",
    "o",        "\\pi",   "\\rho",   "\\varsigma", "\\sigma",      "\\tau",  "\\upsilon",
    "\\varphi", "\\chi",  "\\psi",   "\\omega",
};

/* By combining character, from U+0300; a space has no command. */
static const char ACCENTS[] = "`'^~= u.\" rHv";

static bool append_accented(GString *text, gunichar character)
{
  gunichar base, accent;
  if (!g_unichar_decompose(character, &base, &accent) || base > 'z' || !g_ascii_isalpha(base))
    return false;
  gunichar index = accent - U'\u0300';
  char command = accent == U'\u0327' ? 'c' : index < strlen(ACCENTS) ? ACCENTS[index] : ' ';
  if (command != ' ')
    g_string_append_printf(text, "\\%c{%s%c}", command, base == 'i' ? "\\" : "", (char)base);
  return command != ' ';
}

/* Returns false if `character` has no glyph, and its code point was appended instead. */
static bool append_character(GString *text, gunichar character)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SYMBOLS); i++)
    if (SYMBOLS[i].character == character) {
      g_string_append_printf(text, "{%s}", SYMBOLS[i].command);
      return true;
    }
  if (character > ' ' && character < '~') {
    g_string_append_c(text, (char)character);
  } else if (character >= U'α' && character <= U'ω') {
    g_string_append_printf(text, "{$%s$}", GREEK_LETTERS[character - U'α']);
  } else if (!append_accented(text, character)) {
    g_string_append_printf(text, "[U+%04X]", character);
    return false;
  }
  return true;
}

EverestTikz *everest_tikz_new(EverestPoint size)
{
  EverestTikz *self = g_new0(EverestTikz, 1);
  self->scale = fmin(1, MAX_PAGE_POINTS / (POINTS_PER_PIXEL * fmax(size.x, size.y)));
  double unit = POINTS_PER_PIXEL * self->scale;
  self->text = g_string_new(nullptr);
  g_string_printf(self->text,
                  "\\documentclass{article}\n"
                  "\\usepackage[paperwidth=%.0fpt, paperheight=%.0fpt, margin=2pt]{geometry}\n"
                  "\\usepackage{tikz}\n\\pagestyle{empty}\n\\begin{document}\n\\noindent\n"
                  "\\begin{tikzpicture}[x=%.5fpt, y=-%.5fpt, line join=round,\n"
                  "  every node/.style={anchor=base, inner sep=0pt, scale=%.5f,\n"
                  "    font=\\sffamily\\fontsize{10}{12}\\selectfont}]\n"
                  "\\useasboundingbox (0,0) rectangle (%.1f,%.1f);\n",
                  size.x * unit + 8, size.y * unit + 8, POINTS_PER_PIXEL, POINTS_PER_PIXEL,
                  self->scale, size.x * self->scale, size.y * self->scale);
  return self;
}

GBytes *everest_tikz_free_to_bytes(EverestTikz *self)
{
  GString *text = g_string_append(self->text, "\\end{tikzpicture}\n\\end{document}\n");
  everest_vec_clear(&self->colours);
  g_free(self);
  return g_string_free_to_bytes(text);
}

static void define_colour(EverestTikz *self, EverestColour colour)
{
  for (gsize i = 0; i < self->colours.len; i++)
    if (self->colours.data[i] == colour)
      return;
  everest_vec_push(&self->colours, colour);
  if (colour != EVEREST_NO_COLOUR)
    g_string_append_printf(self->text, "\\definecolor{c%06X}{HTML}{%06X}\n", colour, colour);
}

static void append_point(EverestTikz *self, const char *prefix, double x, double y)
{
  g_string_append_printf(self->text, "%s(%.2f,%.2f)", prefix, x * self->scale, y * self->scale);
}

void everest_tikz_add_path(EverestTikz *self, const cairo_path_t *path, EverestPen pen)
{
  static const char *const STYLES[] = {[EVEREST_LINE_SOLID] = "",
                                       [EVEREST_LINE_DASHED] = ", dashed",
                                       [EVEREST_LINE_DOTTED] = ", dotted"};
  static const char *const OPERATORS[][3] = {
      [CAIRO_PATH_MOVE_TO] = {" "},
      [CAIRO_PATH_LINE_TO] = {" -- "},
      [CAIRO_PATH_CURVE_TO] = {"\n  .. controls ", " and ", " .. "},
  };
  define_colour(self, pen.fill);
  define_colour(self, pen.stroke);
  g_string_append_printf(self->text, "\\path[line width=%.2fpt%s",
                         pen.width * POINTS_PER_PIXEL * self->scale, STYLES[pen.style]);
  if (pen.fill != EVEREST_NO_COLOUR)
    g_string_append_printf(self->text, ", fill=c%06X", pen.fill);
  if (pen.stroke != EVEREST_NO_COLOUR)
    g_string_append_printf(self->text, ", draw=c%06X", pen.stroke);
  g_string_append_c(self->text, ']');
  for (int index = 0; index < path->num_data; index += path->data[index].header.length) {
    const cairo_path_data_t *segment = &path->data[index];
    if (segment->header.type == CAIRO_PATH_CLOSE_PATH)
      g_string_append(self->text, " -- cycle");
    else
      for (int i = 1; i < segment->header.length; i++)
        append_point(self, OPERATORS[segment->header.type][i - 1], segment[i].point.x,
                     segment[i].point.y);
  }
  g_string_append(self->text, ";\n");
}

static void append_line(EverestTikz *self, PangoLayoutLine *line)
{
  const char *start = pango_layout_get_text(line->layout) + line->start_index;
  g_autoptr(GString) escaped = g_string_new(nullptr);
  bool has_all_glyphs = true;
  for (const char *c = start; c < start + line->length; c = g_utf8_next_char(c))
    has_all_glyphs &= append_character(escaped, g_utf8_get_char(c));
  PangoRectangle extents;
  pango_layout_line_get_pixel_extents(line, nullptr, &extents);
  /* Code points are wider than the characters that the layout measured. */
  if (has_all_glyphs)
    g_string_append_printf(self->text, " {%s};\n", escaped->str);
  else
    g_string_append_printf(self->text, " {\\resizebox{%.1fpt}{\\height}{%s}};\n",
                           MAX(extents.width, 1) * POINTS_PER_PIXEL, escaped->str);
}

void everest_tikz_add_text(EverestTikz *self, PangoLayout *layout, EverestPoint top,
                           EverestColour colour)
{
  define_colour(self, colour);
  g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(layout);
  do {
    g_string_append_printf(self->text, "\\node[text=c%06X]", colour);
    append_point(self, " at ", top.x,
                 top.y + pango_units_to_double(pango_layout_iter_get_baseline(lines)));
    append_line(self, pango_layout_iter_get_line_readonly(lines));
  } while (pango_layout_iter_next_line(lines));
}
