#include "layout/edge-labels.h"

#include "base/i18n.h"
#include "layout/arcs.h"

constexpr guint MAX_WHOLE_CHARACTERS = 10000;
constexpr guint MAX_DENSE_EDGE_ARCS = 3;
constexpr guint MAX_SUMMARY_LINES = 40;
constexpr glong MAX_ONE_LINE_CHARACTERS = 18; /* of a dense picture's "input / output" */
constexpr guint MARKED_RANK = EVEREST_LIGHT_OFFENDING + 2;

EverestWords everest_scene_add_words(EverestScene *scene, const char *text, guint max_characters)
{
  g_autofree char *whole = everest_shorten(text, MAX_WHOLE_CHARACTERS);
  g_autofree char *shown = everest_shorten(text, max_characters);
  EverestWords words = {.whole = everest_scene_add_text(scene, whole)};
  words.shown = g_str_equal(whole, shown) ? words.whole : everest_scene_add_text(scene, shown);
  return words;
}

static const EverestSceneArc *get_arc(const EverestLabelWriter *self, guint32 index)
{
  return &self->table->arcs.data[index];
}

/* An export has no tooltips and no focus that could show the rest of an edge's labels. */
static bool shortens_dense_edges(const EverestLabelWriter *self)
{
  return self->scene->about.is_dense &&
         self->request->detail.edge_labels < EVEREST_DETAIL_PRINT.edge_labels;
}

static char *format_arc(const EverestLabelWriter *self, const EverestSceneArc *source)
{
  const EverestView *view = self->request->view;
  EverestArc arc;
  everest_arc_follow(&arc, view, source->edge);
  g_autofree char *text = everest_arc_text(&arc, view);
  return g_strconcat(everest_edge_mark_get_sign(everest_arc_get_mark(&arc, view)), text, nullptr);
}

/* Appends a label that shows the whole arc, and returns it. */
static EverestSceneLabel *add_label(const EverestLabelWriter *self, const EverestSceneArc *source,
                                    bool is_complete)
{
  const EverestView *view = self->request->view;
  EverestArc arc;
  everest_arc_follow(&arc, view, source->edge);
  g_autofree char *text = format_arc(self, source);
  EverestDetail detail =
      is_complete || source->is_marked ? EVEREST_DETAIL_PRINT : self->request->detail;
  EverestSceneLabel label = {
      .words = everest_scene_add_words(self->scene, text, detail.characters),
      .kind = everest_arc_kind(&arc, view),
      .mark = everest_arc_get_mark(&arc, view),
  };
  label.words.light = source->light;
  label.words.found = source->is_found;
  if (view->covered)
    label.coverage =
        view->covered[source->edge] ? EVEREST_COVERAGE_COVERED : EVEREST_COVERAGE_MISSED;
  everest_vec_push(&self->scene->labels, label);
  return &everest_vec_last(&self->scene->labels);
}

static char *format_name(const EverestLabelWriter *self, guint32 name, bool is_complete)
{
  return everest_shorten(self->abbreviations && !is_complete
                             ? everest_abbreviations_use(self->abbreviations, name)
                             : everest_interner_string(&self->table->names, name),
                         (is_complete ? EVEREST_DETAIL_PRINT : self->request->detail).characters);
}

static void add_input_line(const EverestLabelWriter *self, const EverestSceneArc *arc,
                           bool is_complete)
{
  EverestSceneLabel *label = add_label(self, arc, is_complete);
  bool is_blank = self->request->options.inputs_only && !is_complete &&
                  label->kind == EVEREST_LABEL_OUTPUT && !arc->light && !arc->is_found;
  g_autofree char *input = format_name(self, arc->input, is_complete);
  label->words.shown = everest_scene_add_text(self->scene, is_blank ? "" : input);
  if (arc->output != EVEREST_NONE)
    label->kind = EVEREST_LABEL_INPUT;
}

/* Writes one line for each input of `arcs`, then their common output. */
static void add_group(const EverestLabelWriter *self, EverestIdSpan arcs, bool is_complete)
{
  EverestScene *scene = self->scene;
  const EverestSceneArc *first = get_arc(self, arcs.data[0]);
  for (gsize i = 0; i < arcs.len; i++)
    add_input_line(self, get_arc(self, arcs.data[i]), is_complete);
  if (first->output == EVEREST_NONE ||
      (self->request->options.inputs_only && !is_complete && first->light <= EVEREST_LIGHT_TAKEN))
    return;
  g_autofree char *name = format_name(self, first->output, is_complete);
  g_autofree char *output = g_strconcat(*name ? "/ " : "/", name, nullptr);
  EverestSceneLabel *last = &everest_vec_last(&scene->labels);
  g_autofree char *line =
      g_strjoin(" ", everest_scene_text(scene, last->words.shown), output, nullptr);
  if (arcs.len == 1 && g_utf8_strlen(line, -1) <= MAX_ONE_LINE_CHARACTERS) {
    last->words.shown = everest_scene_add_text(scene, line);
    last->kind = EVEREST_LABEL_PLAIN;
    return;
  }
  guint32 text = everest_scene_add_text(scene, output);
  everest_vec_push(
      &scene->labels,
      (EverestSceneLabel){.words = {.whole = text, .shown = text, .light = first->light},
                          .kind = EVEREST_LABEL_OUTPUT,
                          .is_continuation = true});
}

static bool have_same_group(const EverestSceneArc *a, const EverestSceneArc *b)
{
  return a->output == b->output && a->light == b->light && !b->is_marked;
}

static void add_grouped_labels(const EverestLabelWriter *self, EverestIds *arcs, bool is_complete)
{
  g_auto(EverestIds) group = {};
  for (gsize i = 0; i < arcs->len; i++) {
    if (arcs->data[i] == EVEREST_NONE)
      continue;
    const EverestSceneArc *first = get_arc(self, arcs->data[i]);
    if (first->is_marked) {
      add_label(self, first, true);
      continue;
    }
    group.len = 0;
    for (gsize j = i; j < arcs->len; j++)
      if (arcs->data[j] != EVEREST_NONE && have_same_group(first, get_arc(self, arcs->data[j]))) {
        everest_vec_push(&group, arcs->data[j]);
        arcs->data[j] = EVEREST_NONE;
      }
    add_group(self, (EverestIdSpan){group.data, group.len}, is_complete);
  }
}

static void add_summary(const EverestLabelWriter *self, const EverestIds *omitted)
{
  EverestScene *scene = self->scene;
  g_autofree char *text =
      g_strdup_printf(everest_ngettext("and %s more", "and %s more", omitted->len),
                      everest_count(omitted->len).text);
  g_autoptr(GPtrArray) lines = everest_strings_new();
  for (gsize i = 0; i < MIN(omitted->len, MAX_SUMMARY_LINES); i++)
    g_ptr_array_add(lines, format_arc(self, get_arc(self, omitted->data[i])));
  if (omitted->len > MAX_SUMMARY_LINES)
    everest_strings_add(lines, "…");
  g_autofree char *whole = everest_strings_join(lines, "\n");
  EverestSceneLabel label = {.kind = EVEREST_LABEL_PLAIN, .summary = TRUE};
  label.words.shown = everest_scene_add_text(scene, text);
  label.words.whole = everest_scene_add_text(scene, whole);
  for (gsize i = 0; i < omitted->len; i++) {
    const EverestSceneArc *arc = get_arc(self, omitted->data[i]);
    label.words.found |= arc->is_found;
    if (arc->fold)
      continue; /* counted already */
    if (shortens_dense_edges(self))
      scene->about.folded_arcs++;
    else
      scene->about.hidden_labels++;
  }
  everest_vec_push(&scene->labels, label);
}

/* Marked arcs come first on a crowded edge, then highlighted ones, then search results. */
static guint get_rank(const EverestSceneArc *arc)
{
  if (arc->is_marked)
    return MARKED_RANK;
  return arc->light ? arc->light + 1 : arc->is_found;
}

static void partition_arcs(const EverestLabelWriter *self, EverestIdSpan arcs, bool is_complete,
                           EverestIds *kept, EverestIds *omitted)
{
  gsize quotas[MARKED_RANK + 1] = {};
  for (gsize i = 0; i < arcs.len; i++)
    quotas[get_rank(get_arc(self, arcs.data[i]))]++;
  gsize capacity = (is_complete ? EVEREST_DETAIL_PRINT : self->request->detail).edge_labels;
  if (shortens_dense_edges(self) && !is_complete)
    capacity = CLAMP(arcs.len - quotas[0] + 1, MAX_DENSE_EDGE_ARCS, capacity);
  /* The summary takes one line. */
  gsize remaining = arcs.len <= capacity ? capacity : MAX(capacity - 1, quotas[MARKED_RANK]);
  for (gsize rank = G_N_ELEMENTS(quotas); rank-- > 0; remaining -= quotas[rank])
    quotas[rank] = MIN(quotas[rank], remaining);
  for (gsize i = 0; i < arcs.len; i++) {
    gsize *quota = &quotas[get_rank(get_arc(self, arcs.data[i]))];
    EverestIds *destination = *quota ? kept : omitted;
    *quota -= *quota > 0;
    everest_vec_push(destination, arcs.data[i]);
  }
}

void everest_write_edge_labels(const EverestLabelWriter *self, EverestIdSpan arcs, bool is_complete)
{
  g_auto(EverestIds) kept = {};
  g_auto(EverestIds) omitted = {};
  partition_arcs(self, arcs, is_complete, &kept, &omitted);
  if (self->scene->about.is_dense || (self->request->options.inputs_only && !is_complete))
    add_grouped_labels(self, &kept, is_complete);
  else
    for (gsize i = 0; i < kept.len; i++)
      add_label(self, get_arc(self, kept.data[i]), is_complete);
  if (omitted.len)
    add_summary(self, &omitted);
}
