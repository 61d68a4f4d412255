#include "parser/dot/steps.h"

#include "base/i18n.h"
#include "parser/dot/records.h"
#include "parser/dot/text.h"

/* The text of one transition, with its entities still unresolved. */
typedef struct {
  guint32 label; /* of the graph */
  char *text;
  char *output; /* where markup has set it apart from the input */
} Item;

typedef enum {
  SPLIT_NEVER,
  SPLIT_AT_SLASH,
  SPLIT_AT_SPACED_SLASH, /* "GET /index / 200" */
} Splitting;

void everest_dot_steps_clear(EverestDotSteps *self)
{
  everest_interner_clear(&self->spellings);
  g_clear_pointer(&self->file_spellings, g_ptr_array_unref);
  everest_vec_clear(&self->steps);
  everest_vec_clear(&self->first);
}

static void item_clear(gpointer data)
{
  g_free(((Item *)data)->text);
  g_free(((Item *)data)->output);
}

static void add_item(GArray *items, guint32 label, const char *text, const char *output)
{
  Item item = {label, g_strdup(text), g_strdup(output)};
  g_array_append_val(items, item);
}

/* The pieces between any of `separators`, trimmed, without the empty ones. */
static GStrv pieces_of(const char *text, const char *separators)
{
  GStrv pieces = g_strsplit_set(text, separators, 0);
  gsize kept = 0;
  for (GStrv piece = pieces; *piece; piece++) {
    if (*g_strstrip(*piece))
      pieces[kept++] = *piece;
    else
      g_free(*piece);
  }
  pieces[kept] = NULL;
  return pieces;
}

/* The first slash outside brackets or, where they do not close, the first of all. */
static const char *find_slash(const char *text, Splitting splitting)
{
  const char *first = NULL;
  gsize depth = 0;
  for (const char *at = text; *at && splitting != SPLIT_NEVER; at++) {
    if (strchr("([{", *at))
      depth++;
    else if (depth && strchr(")]}", *at))
      depth--;
    if (*at != '/' || (splitting == SPLIT_AT_SPACED_SLASH &&
                       (at == text || at[-1] != ' ' || (at[1] && at[1] != ' '))))
      continue;
    if (!depth)
      return at;
    first = first ? first : at;
  }
  return depth ? first : NULL;
}

/* Whether each line is a transition of its own, rather than part of one wrapped label. */
static gboolean stand_alone(GStrv lines)
{
  for (GStrv line = lines; *line; line++) {
    const char *slash = find_slash(*line, SPLIT_AT_SLASH);
    if (!everest_label_explains_itself(*line) && (!slash || slash == *line || !slash[1]))
      return FALSE;
  }
  return TRUE;
}

static void add_lines(GArray *items, guint32 label, GStrv lines)
{
  g_autofree char *joined = stand_alone(lines) ? NULL : g_strjoinv(" ", lines);
  if (joined)
    add_item(items, label, joined, NULL);
  for (GStrv line = lines; !joined && *line; line++)
    add_item(items, label, *line, NULL);
}

static void add_inputs(GArray *items, guint32 label, const char *inputs, GStrv output_pieces)
{
  g_auto(GStrv) each = pieces_of(inputs, "|\n");
  g_autofree char *output = g_strjoinv(" ", output_pieces);
  for (GStrv input = each; *input; input++)
    add_item(items, label, *input, g_strdelimit(output, "\n", ' '));
}

/* A table's row `in`, `/`, `out`; or `in1 | in2<br/>out`; or lines as in a plain label. */
static void add_markup_row(GArray *items, guint32 label, const char *row)
{
  g_auto(GStrv) cells = pieces_of(row, EVEREST_DOT_CELL_END);
  if (cells[0] && cells[1] && g_str_equal(cells[1], "/")) {
    add_inputs(items, label, cells[0], cells + 2);
    return;
  }
  g_autofree char *text = g_strjoinv(" ", cells);
  g_auto(GStrv) lines = pieces_of(text, "\n");
  if (lines[0] && strchr(text, '\n') && !find_slash(lines[0], SPLIT_AT_SLASH) &&
      !(lines[1] && *lines[1] == '/') && !stand_alone(lines))
    add_inputs(items, label, lines[0], lines + 1);
  else
    add_lines(items, label, lines);
}

static void add_label(GArray *items, const EverestDotGraph *graph, guint32 label)
{
  const char *raw = everest_interner_string(&graph->labels, label);
  gboolean markup = *raw == EVEREST_DOT_HTML;
  g_autofree char *text =
      markup ? everest_dot_strip_markup(raw + 1) : everest_dot_unescape(raw + 1);
  if (graph->verbatim && !markup) {
    add_item(items, label, text, NULL);
    return;
  }
  g_auto(GStrv) pieces = pieces_of(text, markup ? EVEREST_DOT_ROW_END : "\n");
  if (!markup)
    add_lines(items, label, pieces);
  for (GStrv row = pieces; markup && *row; row++)
    add_markup_row(items, label, *row);
}

/* "?a / !x" */
static gboolean has_leading_markers(const char *text, const char *slash)
{
  return *text == '?' && slash[1 + strspn(slash + 1, " ")] == '!';
}

/* "a? / x!" */
static gboolean has_trailing_markers(const char *text, const char *slash)
{
  while (slash > text && slash[-1] == ' ')
    slash--;
  return slash > text && slash[-1] == '?' && g_str_has_suffix(text, "!");
}

/* With one marker, it is rather a label that holds a slash: "?GET /index". */
static gboolean must_be_pair(const char *text, const char *slash)
{
  return !everest_label_explains_itself(text) || has_leading_markers(text, slash) ||
         has_trailing_markers(text, slash) ||
         (!strchr("?!", *text) && find_slash(text, SPLIT_AT_SPACED_SLASH));
}

static gboolean refuse_label(const EverestDotGraph *graph, guint32 label, const char *cause,
                             GError **error)
{
  const EverestDotEdge *edge = graph->edges.data;
  while (edge->label != label)
    edge++;
  return everest_dot_refuse_edge(graph, edge, cause, error);
}

/* A slash makes a pair only in a file of pairs. */
static gboolean choose_splitting(const GArray *items, const EverestDotGraph *graph,
                                 const EverestLabelOptions *options, Splitting *splitting,
                                 GError **error)
{
  gboolean has_pair = FALSE;
  gboolean all_spaced = TRUE;
  const Item *odd = NULL;
  for (guint i = 0; i < items->len && !graph->verbatim; i++) {
    const Item *item = &g_array_index(items, Item, i);
    const char *slash = item->output ? NULL : find_slash(item->text, SPLIT_AT_SLASH);
    has_pair |= item->output || (slash && must_be_pair(item->text, slash));
    all_spaced &= !slash || find_slash(item->text, SPLIT_AT_SPACED_SLASH);
    if (!odd && !item->output && !slash && !everest_label_explains_itself(item->text))
      odd = item;
  }
  *splitting = all_spaced ? SPLIT_AT_SPACED_SLASH : SPLIT_AT_SLASH;
  if (!has_pair || odd)
    *splitting = SPLIT_NEVER;
  if (!has_pair || !odd || options->type == EVEREST_MODEL_LTS ||
      everest_label_options_give_directions(options))
    return TRUE;
  g_autofree char *cause =
      g_strdup_printf(_("“%s” has no output, while other edges are “input / output” pairs; write "
                        "it so too, or read the model as an LTS (--lts)"),
                      odd->text);
  return refuse_label(graph, odd->label, cause, error);
}

/* Adds the label `marker` + `name`, which the file spells as `text`. */
static guint32 add_spelling(EverestDotSteps *self, const char *marker, const char *name,
                            const char *text)
{
  g_autofree char *spelling = g_strconcat(marker, name, nullptr);
  guint32 id = everest_interner_add_string(&self->spellings, spelling, strlen(spelling));
  if (id == self->file_spellings->len)
    g_ptr_array_add(self->file_spellings, g_strdup(text));
  return id;
}

/* Where the halves of a pair have markers of their own. */
typedef enum {
  MARKERS_NONE,
  MARKERS_LEADING,
  MARKERS_TRAILING,
} MarkerPosition;

/* EVEREST_NONE for the empty half of a pair, and for an output that means silence. */
static guint32 spell(EverestDotSteps *self, const char *marker, const char *text,
                     MarkerPosition position)
{
  g_autofree char *plain = g_strdelimit(everest_dot_resolve_entities(text), "\n", ' ');
  g_autofree char *name =
      g_strndup(plain + (position == MARKERS_LEADING), strlen(plain) - (position != MARKERS_NONE));
  if (position != MARKERS_NONE)
    g_strstrip(name);
  if (!*name || (*marker == '!' && everest_label_is_silence(text)))
    return EVEREST_NONE;
  return add_spelling(self, marker, name, plain);
}

guint32 everest_dot_steps_add_output(EverestDotSteps *self, const char *text)
{
  return spell(self, "!", text, *text == '!' ? MARKERS_LEADING : MARKERS_NONE);
}

void everest_dot_steps_mark_inputs(EverestDotSteps *self)
{
  g_auto(EverestInterner) spellings = self->spellings;
  g_autoptr(GPtrArray) file_spellings = self->file_spellings;
  self->spellings = (EverestInterner){};
  self->file_spellings = everest_strings_new();
  for (gsize i = 0; i < self->steps.len; i++) {
    guint32 *label = &self->steps.data[i].label;
    const char *spelling = everest_interner_string(&spellings, *label);
    *label = add_spelling(self, everest_label_explains_itself(spelling) ? "" : "?", spelling,
                          file_spellings->pdata[*label]);
  }
}

static MarkerPosition split_item(Item *item, Splitting splitting)
{
  const char *slash = item->output ? NULL : find_slash(item->text, splitting);
  if (!slash)
    return MARKERS_NONE;
  MarkerPosition position =
      has_trailing_markers(item->text, slash) ? MARKERS_TRAILING : MARKERS_NONE;
  if (has_leading_markers(item->text, slash))
    position = MARKERS_LEADING;
  item->output = g_strstrip(g_strdup(slash + 1));
  item->text[slash - item->text] = '\0';
  g_strstrip(item->text);
  return position;
}

static void add_step(EverestDotSteps *self, const Item *item, MarkerPosition position)
{
  EverestDotStep step = {spell(self, item->output ? "?" : "", item->text, position), EVEREST_NONE};
  if (item->output)
    step.output = spell(self, "!", item->output, position);
  self->mealy &= item->output && step.label != EVEREST_NONE;
  if (step.label == EVEREST_NONE)
    step = (EverestDotStep){step.output, EVEREST_NONE};
  if (step.label != EVEREST_NONE)
    everest_vec_push(&self->steps, step);
}

gboolean everest_dot_steps_read(EverestDotSteps *self, const EverestDotGraph *graph,
                                const EverestLabelOptions *options, GError **error)
{
  g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
  g_array_set_clear_func(items, item_clear);
  guint32 label_count = everest_interner_count(&graph->labels);
  for (guint32 label = 0; label < label_count; label++)
    add_label(items, graph, label);
  Splitting splitting = SPLIT_NEVER;
  if (!choose_splitting(items, graph, options, &splitting, error))
    return FALSE;

  self->file_spellings = everest_strings_new();
  self->mealy = items->len > 0;
  for (guint i = 0; i < items->len; i++) {
    Item *item = &g_array_index(items, Item, i);
    everest_ids_extend(&self->first, (gsize)item->label + 1, (guint32)self->steps.len);
    add_step(self, item, split_item(item, splitting));
  }
  everest_ids_extend(&self->first, (gsize)label_count + 1, (guint32)self->steps.len);
  for (guint32 label = 0; label < label_count; label++)
    if (self->first.data[label] == self->first.data[label + 1])
      return refuse_label(graph, label, _("its label names no input and no output"), error);
  return TRUE;
}
