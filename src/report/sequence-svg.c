#include "report/sequence-svg.h"

#include "base/i18n.h"
#include "report/sequence-rows.h"

constexpr guint MAX_STEPS = 60;
constexpr glong MAX_CAPTION_LENGTH = 44; /* a row's tooltip has its whole text */
constexpr int CHARACTER_WIDTH = 8;       /* of the monospace font */
constexpr int ROW_HEIGHT = 32;
constexpr int HEAD_HEIGHT = 44;
constexpr int ARROW_HEAD = 9;
constexpr int WIDTH = 640;
constexpr int LIFELINE_X[] = {110, 490};

static const char TEXT_COLOR[] = "#241f31", FAULT_COLOR[] = "#c01c28";

static void append_markup(GString *svg, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void append_markup(GString *svg, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(svg, markup);
}

static void append_caption(GString *svg, const char *text, int x, int y, bool is_boxed,
                           const char *colour)
{
  glong length = MIN(g_utf8_strlen(text, -1), MAX_CAPTION_LENGTH);
  g_autofree char *start = g_utf8_substring(text, 0, length);
  int width = ((int)length + 2) * CHARACTER_WIDTH;
  if (is_boxed)
    append_markup(svg,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"22\" rx=\"3\" fill=\"#f6f5f4\" "
                  "stroke=\"%s\"/>",
                  x - width / 2, y - 15, width, colour);
  append_markup(svg, "<text x=\"%d\" y=\"%d\" fill=\"%s\">%s%s</text>", x, y, colour, start,
                text[strlen(start)] ? "…" : "");
}

static void append_arrow(GString *svg, const EverestSequenceRow *row, int y, const char *colour)
{
  int tail = LIFELINE_X[row->from], tip = LIFELINE_X[row->to];
  int back = tip > tail ? -ARROW_HEAD : ARROW_HEAD;
  append_markup(svg,
                "<path d=\"M%d %dH%d\" stroke=\"%s\" stroke-width=\"%d\"/>"
                "<path d=\"M%d %dl%d -4v8z\" fill=\"%s\"/>",
                tail, y, tip + back, colour, row->is_fault ? 2 : 1, tip, y, back, colour);
}

static void append_row(GString *svg, const EverestSequenceRows *rows, guint index, guint number)
{
  const EverestSequenceRow *row = &rows->rows.data[index];
  const char *colour = row->is_fault ? FAULT_COLOR : TEXT_COLOR;
  int top = HEAD_HEIGHT + (int)index * ROW_HEIGHT;
  g_autofree char *description = everest_sequence_rows_describe(rows, index);
  append_markup(svg, "<g><title>%s</title>", description);
  if (row->is_fault)
    append_markup(svg, "<rect y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" opacity=\".12\"/>",
                  top, WIDTH, ROW_HEIGHT, FAULT_COLOR);
  g_autofree char *number_text = row->is_fault ? g_strdup("✗") : g_strdup_printf("%u", number);
  if (row->kind != EVEREST_ROW_DIVIDER)
    append_caption(svg, number_text, 30, top + 21, false, colour);
  bool is_message = row->kind == EVEREST_ROW_MESSAGE;
  if (is_message)
    append_arrow(svg, row, top + 24, colour);
  append_caption(svg, everest_sequence_rows_text(rows, row->text),
                 row->kind == EVEREST_ROW_NOTE ? LIFELINE_X[row->to]
                                               : (LIFELINE_X[0] + LIFELINE_X[1]) / 2,
                 top + (is_message ? 18 : 20), !is_message, colour);
  g_string_append(svg, "</g>\n");
}

/* `label` is null for a crash. */
static void add_step(EverestSequenceRows *rows, const char *label, bool is_fault)
{
  EverestLiveEventKind kind = !label                                   ? EVEREST_LIVE_CRASH
                              : g_str_equal(label, EVEREST_DELTA_TEXT) ? EVEREST_LIVE_SILENCE
                              : *label == '?'                          ? EVEREST_LIVE_INPUT
                                                                       : EVEREST_LIVE_OUTPUT;
  everest_sequence_rows_add_event(rows, &(EverestLiveEvent){kind, .text = label})->is_fault =
      is_fault;
}

char *everest_fault_format_svg(const EverestCounterexample *fault, const char *tested)
{
  EverestSequenceRows rows = {};
  const char *const lifelines[] = {_("Tester"), tested};
  for (gsize i = 0; i < G_N_ELEMENTS(lifelines); i++)
    everest_vec_push(&rows.lifelines, everest_sequence_rows_keep_text(&rows, lifelines[i]));
  guint omitted_count = fault->trace->len - MIN(fault->trace->len, MAX_STEPS);
  if (omitted_count)
    everest_sequence_rows_add_event(&rows, &(EverestLiveEvent){EVEREST_LIVE_START, .text = "…"});
  for (guint i = omitted_count; i < fault->trace->len; i++)
    add_step(&rows, fault->trace->pdata[i], false);
  if (fault->observed->len)
    add_step(&rows, fault->observed->pdata[0], true);
  else if (fault->allowed->len)
    add_step(&rows, nullptr, true);

  GString *svg = g_string_new(nullptr);
  int height = HEAD_HEIGHT + (int)rows.rows.len * ROW_HEIGHT + 8;
  append_markup(svg,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" font-family=\"monospace\" font-size=\"13\" "
                "text-anchor=\"middle\">\n",
                WIDTH, height, WIDTH, height);
  for (gsize i = 0; i < G_N_ELEMENTS(lifelines); i++) {
    append_markup(svg, "<path d=\"M%d 20V%d\" stroke=\"#9a9996\"/>", LIFELINE_X[i], height);
    append_caption(svg, lifelines[i], LIFELINE_X[i], 24, true, TEXT_COLOR);
  }
  for (guint i = 0; i < rows.rows.len; i++)
    append_row(svg, &rows, i, omitted_count ? omitted_count + i : i + 1);
  everest_sequence_rows_clear(&rows);
  return g_string_free(g_string_append(svg, "</svg>\n"), false);
}
