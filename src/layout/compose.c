#include "layout/compose.h"

#include "automata/quiescence.h"
#include "base/i18n.h"
#include "layout/edge-labels.h"
#include "layout/selection.h"

constexpr gsize MAX_REVEALED_MATCHES = 24;   /* more search results stay folded */
constexpr gsize MAX_REVEALED_INCOMING = 6;   /* more arcs into the focus stay folded */
constexpr gsize MAX_SPARSE_LABEL_COUNT = 16; /* so few labels need little abbreviation */
constexpr EverestAbbreviationLimits SPARSE_LIMITS = {63, 12, 60};

typedef struct {
  const EverestSceneRequest *request;
  const EverestView *view;
  const EverestLights *lights;
  EverestQuiescence *quiescence; /* NULL when no δ loop can be lit */
  GStrv omitted_labels;
  EverestScene *scene;
  guint32 *node_of; /* by state */
  EverestArcTable *table;
  bool reveals_matches, reveals_incoming;
} Composer;

static bool matches_search(const Composer *self, const char *text)
{
  return self->request->search && everest_search_matches(text, self->request->search);
}

static void add_node(Composer *self, EverestStateId state)
{
  const EverestView *view = self->view;
  gboolean transient = everest_lts_is_transient(view->lts, state);
  g_autofree char *name = transient ? g_strdup("") : everest_lts_state_name(view->lts, state);
  EverestMark mark = view->marks ? view->marks[state] : EVEREST_MARK_NONE;
  EverestEdgeMark change = transient ? EVEREST_EDGE_MARK_NONE : everest_mark_to_edge_mark(mark);
  g_autofree char *text = g_strconcat(everest_edge_mark_get_sign(change), name, nullptr);
  EverestSceneNode node = {
      .words = everest_scene_add_words(self->scene, text, self->request->detail.characters),
      .state = state,
      .level = view->levels ? view->levels[state] : EVEREST_NONE,
      .mark = mark,
      .transient = transient,
  };
  node.words.light = self->lights->states[state];
  node.words.found = matches_search(self, text);
  self->node_of[state] = (guint32)self->scene->nodes.len;
  self->scene->about.shown_states += !transient;
  everest_vec_push(&self->scene->nodes, node);
}

static bool is_omitted(const Composer *self, const char *text)
{
  for (char **part = self->omitted_labels; *part; part++)
    if (**part && everest_search_matches(text, *part))
      return true;
  return false;
}

static void add_table_arc(Composer *self, guint32 from, guint32 edge)
{
  EverestArcTable *table = self->table;
  EverestArc arc;
  everest_arc_follow(&arc, self->view, edge);
  g_autofree char *text = everest_arc_text(&arc, self->view);
  EverestSceneArc added = {
      .from = from,
      .to = self->node_of[arc.target],
      .edge = edge,
      .light = everest_lights_of_arc(self->lights, self->view, &arc),
      .is_marked = everest_arc_get_mark(&arc, self->view),
      .is_found = matches_search(self, text),
  };
  if (!added.is_marked && is_omitted(self, text)) {
    added.fold = EVEREST_FOLD_FILTERED;
    self->scene->about.filtered_arcs += !added.light;
  }
  table->text_length += strlen(text);
  const char *output = everest_arc_split_text(&arc, self->view, text);
  added.input = everest_interner_add_string(&table->names, text, strlen(text));
  added.output = EVEREST_NONE;
  if (*output) {
    output += output[1] ? strlen("/ ") : strlen("/");
    added.output = everest_interner_add_string(&table->names, output, strlen(output));
  }
  everest_vec_push(&table->arcs, added);
}

/* Fills `keys` with the target node and the edge of each arc from the node `from`, sorted. */
static void collect_arcs(Composer *self, guint32 from, EverestKeys *keys)
{
  EverestSceneNode *node = &self->scene->nodes.data[from];
  const guint32 *first = self->view->lts->first;
  keys->len = 0;
  for (guint32 edge = first[node->state]; edge < first[node->state + 1]; edge++) {
    EverestArc arc;
    everest_arc_follow(&arc, self->view, edge);
    if (self->request->path_only && !everest_lights_of_arc(self->lights, self->view, &arc))
      continue;
    if (self->node_of[arc.target] == EVEREST_NONE)
      node->has_more = !self->request->path_only;
    else
      everest_vec_push(keys, everest_key(self->node_of[arc.target], edge));
  }
  if (keys->len)
    everest_sort_keys(keys->data, keys->len);
}

/* Returns false with no error when the states have too many edges among them. */
static bool fill_arc_table(Composer *self, EverestBudget *budget, GError **error)
{
  g_auto(EverestKeys) keys = {};
  gsize edge_count = 0;
  for (guint32 node = 0; node < self->scene->nodes.len; node++) {
    collect_arcs(self, node, &keys);
    for (gsize i = 0; i < keys.len; i++) {
      edge_count += !i || everest_key_high(keys.data[i]) != everest_key_high(keys.data[i - 1]);
      if (edge_count > EVEREST_MAX_SCENE_EDGES || !everest_budget_tick(budget, i, error))
        return false;
      add_table_arc(self, node, everest_key_low(keys.data[i]));
    }
  }
  return true;
}

static void flag_hidden_predecessors(Composer *self)
{
  const EverestLts *lts = self->view->lts;
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (self->node_of[state] != EVEREST_NONE || everest_view_folds(self->view, state))
      continue;
    for (guint32 edge = lts->first[state]; edge < lts->first[state + 1]; edge++) {
      guint32 node = self->node_of[everest_arc_get_target(self->view, edge)];
      if (node != EVEREST_NONE)
        self->scene->nodes.data[node].has_more_predecessors = TRUE;
    }
  }
}

static EverestFocusRole get_focus_role(const Composer *self, guint32 from, guint32 to)
{
  guint32 focus = self->scene->about.focus;
  if (from == focus)
    return EVEREST_FOCUS_OUTGOING;
  return to == focus ? EVEREST_FOCUS_INCOMING : EVEREST_FOCUS_NONE;
}

static bool is_complete_edge(const Composer *self, EverestFocusRole role)
{
  return role == EVEREST_FOCUS_OUTGOING || (role && self->reveals_incoming);
}

static bool is_drawn(const Composer *self, const EverestSceneArc *arc)
{
  if (!arc->fold || arc->light)
    return true;
  return arc->fold != EVEREST_FOLD_FILTERED &&
         ((arc->is_found && self->reveals_matches) ||
          is_complete_edge(self, get_focus_role(self, arc->from, arc->to)));
}

/* An edge that only the focus unfolds may end outside the viewport, so it names its other end. */
static void add_endpoint_label(Composer *self, const EverestSceneEdge *edge, const EverestIds *arcs)
{
  EverestScene *scene = self->scene;
  bool is_unfolded =
      edge->from != edge->to && arcs->len && is_complete_edge(self, edge->focus_role);
  for (gsize i = 0; is_unfolded && i < arcs->len; i++)
    is_unfolded = self->table->arcs.data[arcs->data[i]].fold;
  if (!is_unfolded)
    return;
  bool is_outgoing = edge->focus_role == EVEREST_FOCUS_OUTGOING;
  const EverestSceneNode *other = &scene->nodes.data[is_outgoing ? edge->to : edge->from];
  g_autofree char *text = g_strconcat(is_outgoing ? "→ " : "← ",
                                      everest_scene_text(scene, other->words.shown), nullptr);
  EverestSceneLabel label = {.words = everest_scene_add_words(scene, text, G_MAXUINT),
                             .kind = EVEREST_LABEL_PLAIN,
                             .is_continuation = TRUE};
  everest_vec_push(&scene->labels, label);
}

/* Appends the edge of `arcs`, which are indices in the table, and of an implied δ loop. */
static void add_edge(Composer *self, const EverestLabelWriter *writer, EverestSceneEdge edge,
                     const EverestIds *arcs, bool has_implied_loop)
{
  EverestScene *scene = self->scene;
  edge.first_label = (guint32)scene->labels.len;
  edge.focus_role = get_focus_role(self, edge.from, edge.to);
  everest_write_edge_labels(writer, (EverestIdSpan){arcs->data, arcs->len},
                            is_complete_edge(self, edge.focus_role));
  add_endpoint_label(self, &edge, arcs);
  if (has_implied_loop) {
    EverestSceneLabel label = {.words = everest_scene_add_words(scene, EVEREST_DELTA_TEXT, 1),
                               .kind = EVEREST_LABEL_QUIESCENCE,
                               .implied = TRUE};
    label.words.light = self->lights->silences[scene->nodes.data[edge.from].state];
    everest_vec_push(&scene->labels, label);
  }
  edge.label_count = (guint32)scene->labels.len - edge.first_label;
  if (edge.label_count)
    everest_vec_push(&scene->edges, edge);
}

/* Adds one edge for each mark among `arcs`, since an edge has only one line style. */
static void add_edges_by_mark(Composer *self, const EverestLabelWriter *writer,
                              EverestSceneEdge edge, const EverestIds *arcs, bool has_implied_loop)
{
  g_auto(EverestIds) group = {};
  for (EverestEdgeMark mark = EVEREST_EDGE_MARK_NONE; mark <= EVEREST_EDGE_MARK_FAULT; mark++) {
    group.len = 0;
    for (gsize i = 0; i < arcs->len; i++) {
      EverestArc arc;
      everest_arc_follow(&arc, self->view, self->table->arcs.data[arcs->data[i]].edge);
      if (everest_arc_get_mark(&arc, self->view) == mark)
        everest_vec_push(&group, arcs->data[i]);
    }
    add_edge(self, writer, edge, &group, has_implied_loop && mark == EVEREST_EDGE_MARK_NONE);
    if (group.len == arcs->len)
      break;
  }
}

/* Adds the edges from the node `from`, whose arcs start at `*next` in the table. */
static bool add_edges(Composer *self, const EverestLabelWriter *writer, guint32 from, gsize *next,
                      EverestBudget *budget, GError **error)
{
  const EverestArcTable *table = self->table;
  EverestStateId state = self->scene->nodes.data[from].state;
  if (!everest_budget_check(budget, error) ||
      (self->quiescence && !everest_quiescence_analyse(self->quiescence, state, budget, error)))
    return false;
  /* A dense scene reserves no space for δ loops that are not highlighted. */
  bool needs_loop = self->quiescence &&
                    self->quiescence->flags.data[state] & EVEREST_STATE_DELTA_LOOP &&
                    (!self->scene->about.is_dense || self->lights->silences[state]);
  g_auto(EverestIds) arcs = {};
  while (*next < table->arcs.len && table->arcs.data[*next].from == from) {
    guint32 to = table->arcs.data[*next].to;
    if (needs_loop && to > from)
      add_edge(self, writer, (EverestSceneEdge){.from = from, .to = from}, &arcs, true);
    for (gsize end = everest_arc_table_find_edge_end(table, *next); *next < end; ++*next)
      if (is_drawn(self, &table->arcs.data[*next]))
        everest_vec_push(&arcs, (guint32)*next);
    add_edges_by_mark(self, writer, (EverestSceneEdge){.from = from, .to = to}, &arcs,
                      needs_loop && to == from);
    needs_loop &= to < from;
    arcs.len = 0;
  }
  if (needs_loop)
    add_edge(self, writer, (EverestSceneEdge){.from = from, .to = from}, &arcs, true);
  return true;
}

/* Sets what the search and the focus unfold. Returns the number of arcs that are not folded. */
static gsize choose_revealed_arcs(Composer *self)
{
  gsize unfolded_count = 0;
  gsize match_count = 0;
  gsize incoming_count = 0;
  for (gsize i = 0; i < self->table->arcs.len; i++) {
    const EverestSceneArc *arc = &self->table->arcs.data[i];
    unfolded_count += !arc->fold;
    match_count += arc->fold && arc->is_found;
    incoming_count += get_focus_role(self, arc->from, arc->to) == EVEREST_FOCUS_INCOMING;
  }
  self->reveals_matches = match_count <= MAX_REVEALED_MATCHES;
  self->reveals_incoming = incoming_count <= MAX_REVEALED_INCOMING;
  for (gsize i = 0; i < self->scene->nodes.len; i++) {
    EverestSceneNode *node = &self->scene->nodes.data[i];
    node->words.found |= node->has_folded_match && !self->reveals_matches;
  }
  return unfolded_count;
}

static void dim_unfocused(EverestScene *scene)
{
  for (gsize i = 0; i < scene->nodes.len; i++)
    scene->nodes.data[i].words.dimmed =
        i != scene->about.focus && !scene->nodes.data[i].words.light;
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    EverestSceneLabel *labels = everest_scene_labels(scene, edge);
    bool is_dimmed = !edge->focus_role;
    for (guint32 j = 0; j < edge->label_count; j++)
      is_dimmed &= !labels[j].words.light;
    for (guint32 j = 0; j < edge->label_count; j++)
      labels[j].words.dimmed = is_dimmed;
    scene->nodes.data[edge->from].words.dimmed &= is_dimmed;
    scene->nodes.data[edge->to].words.dimmed &= is_dimmed;
  }
}

static void add_legend(EverestScene *scene, const GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++) {
    EverestWords words =
        everest_scene_add_words(scene, lines->pdata[i], EVEREST_DETAIL_PRINT.characters);
    everest_vec_push(&scene->legend, words);
  }
}

/* FALSE with no error when the states have too many edges among them. */
static gboolean fill(Composer *self, EverestIdSpan states, EverestBudget *budget, GError **error)
{
  const EverestSceneRequest *request = self->request;
  EverestScene *scene = self->scene;
  for (gsize i = 0; i < states.len; i++)
    add_node(self, states.data[i]);
  scene->about.initial = self->node_of[self->view->lts->initial];
  scene->about.focus = request->focus ? self->node_of[*request->focus] : EVEREST_NONE;
  if (!fill_arc_table(self, budget, error))
    return FALSE;
  if (!request->path_only)
    flag_hidden_predecessors(self);
  g_autoptr(GPtrArray) legend = everest_strings_new();
  everest_fold_arcs(self->table, scene, request, legend);
  bool is_sparse = choose_revealed_arcs(self) <= MAX_SPARSE_LABEL_COUNT;
  g_autoptr(EverestAbbreviations) abbreviations =
      scene->about.is_dense
          ? everest_abbreviations_new(&self->table->names,
                                      is_sparse ? SPARSE_LIMITS : EVEREST_CROWDED_LIMITS)
          : nullptr;
  EverestLabelWriter writer = {scene, request, self->table, abbreviations};
  gsize next = 0;
  for (guint32 node = 0; node < states.len; node++)
    if (!add_edges(self, &writer, node, &next, budget, error) ||
        scene->edges.len > EVEREST_MAX_SCENE_EDGES)
      return FALSE;
  add_legend(scene, legend);
  if (abbreviations) {
    g_autoptr(GPtrArray) lines = everest_abbreviations_list_legend(abbreviations);
    add_legend(scene, lines);
  }
  return TRUE;
}

/* Nearly every node of a multigraph leads to `fail`, and that many long edges hide the levels. */
static void split_into_stubs(EverestScene *scene)
{
  for (gsize i = 0; i < scene->edges.len; i++) {
    EverestSceneEdge *edge = &scene->edges.data[i];
    EverestSceneNode stub = scene->nodes.data[edge->to];
    if (stub.mark != EVEREST_MARK_FAIL || stub.level != EVEREST_NONE ||
        scene->nodes.data[edge->from].level == EVEREST_NONE)
      continue;
    if (stub.stub) {
      edge->to = (guint32)scene->nodes.len;
      everest_vec_push(&scene->nodes, stub);
    }
    EverestSceneNode *node = &scene->nodes.data[edge->to];
    node->stub = TRUE;
    node->words.light = EVEREST_LIGHT_NONE;
    for (guint32 label = 0; label < edge->label_count; label++)
      node->words.light =
          MAX(node->words.light,
              MIN(everest_scene_labels(scene, edge)[label].words.light, EVEREST_LIGHT_TAKEN));
  }
}

static void add_caption(EverestScene *scene, const EverestView *view)
{
  g_autoptr(GPtrArray) sentences = everest_strings_new();
  g_autofree char *count = everest_scene_count_text(scene);
  guint32 hidden = scene->about.hidden_labels;
  if (scene->about.path_only)
    everest_strings_add(sentences, _("The picture shows only the path."));
  else if (scene->about.shown_states < scene->about.model_states)
    everest_strings_add(sentences, _("The picture shows %s."), count);
  if (hidden)
    everest_strings_add(sentences,
                        everest_ngettext("%s label of parallel transitions is left out.",
                                         "%s labels of parallel transitions are left out.", hidden),
                        everest_count(hidden).text);
  if (scene->about.filtered_arcs)
    g_ptr_array_add(sentences, everest_scene_format_filter_note(scene));
  if (view->note)
    everest_strings_add(sentences, "%s", view->note);
  g_autofree char *caption = everest_strings_join(sentences, " ");
  scene->about.caption = everest_scene_add_text(scene, caption);
}

static EverestScene *compose_part(Composer self, EverestIdSpan states, EverestBudget *budget,
                                  GError **error)
{
  g_autoptr(EverestScene) scene = everest_scene_new();
  g_autofree guint32 *node_of = everest_new_unset(self.view->lts->state_count);
  self.scene = scene;
  self.node_of = node_of;
  g_auto(EverestArcTable) table = {};
  self.table = &table;
  if (!fill(&self, states, budget, error))
    return NULL;
  split_into_stubs(scene);
  if (scene->about.focus != EVEREST_NONE)
    dim_unfocused(scene);
  scene->about.model_states = everest_lts_count_own_states(self.view->lts);
  scene->about.path_only = self.request->path_only;
  add_caption(scene, self.view);
  return g_steal_pointer(&scene);
}

EverestScene *everest_scene_compose(const EverestSceneRequest *request, EverestBudget *budget,
                                    GError **error)
{
  const EverestView *view = request->view;
  g_auto(EverestLights) lights = everest_lights_new(view->lts, request->highlight);
  g_auto(EverestIds) states = {0};
  if (!everest_select_states(request, &lights, &states, budget, error))
    return NULL;

  /* Every δ loop has its room from the start, so that stepping along a path moves nothing. */
  g_autoptr(EverestSource) source = everest_source_new_for_lts(view->lts);
  g_autoptr(EverestQuiescence) quiescence =
      request->highlight && !view->marks ? everest_quiescence_new(source) : NULL;
  const char *filter = request->options.omitted_labels;
  g_auto(GStrv) omitted_labels = g_strsplit(filter ? filter : "", ";", -1);
  for (char **part = omitted_labels; *part; part++)
    g_strstrip(*part);
  Composer composer = {.request = request,
                       .view = view,
                       .lights = &lights,
                       .quiescence = quiescence,
                       .omitted_labels = omitted_labels};
  g_autoptr(GError) failure = NULL;
  for (gsize count = states.len; !failure; count = count * 4 / 5) {
    EverestScene *scene =
        compose_part(composer, (EverestIdSpan){states.data, count}, budget, &failure);
    if (scene)
      return scene;
  }
  g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}
