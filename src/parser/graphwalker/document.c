/* Translates GraphWalker's models into one flat chart. A vertex is a state whose entry is an
 * output, and an edge is a transition whose trigger is an input. */
#include "parser/graphwalker/document.h"

#include "base/i18n.h"
#include "base/string-list.h"
#include "parser/graphwalker/script.h"

typedef struct {
  EverestGraphwalkerDocument *document;
  EverestChart *chart;
  GPtrArray *prefixes;        /* by model: of its variables */
  EverestInterner vertex_ids; /* parallel to the vertices, qualified by the model */
  EverestInterner state_names;
  EverestIds
      arrivals; /* by vertex: the state that its edges enter; EVEREST_NONE if it is blocked */
  EverestIds departures;  /* by vertex: the state that its edges leave */
  guint32 missing_source; /* the unreachable state that edges without a source leave */
  GString *scratch;
  GError **error;
} Builder;

static void clear_builder(Builder *self)
{
  g_ptr_array_unref(self->prefixes);
  everest_interner_clear(&self->vertex_ids);
  everest_interner_clear(&self->state_names);
  everest_vec_clear(&self->arrivals);
  everest_vec_clear(&self->departures);
  g_string_free(self->scratch, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builder, clear_builder)

const char *everest_graphwalker_store_text(EverestGraphwalkerDocument *self, const char *text,
                                           gsize length)
{
  for (; length && g_ascii_isspace(*text); length--)
    text++;
  while (length && g_ascii_isspace(text[length - 1]))
    length--;
  return length ? g_string_chunk_insert_len(self->chart->strings, text, (gssize)length) : nullptr;
}

static const char *get_display_name(const EverestGraphwalkerElement *element)
{
  return everest_chart_element_get_display_name(
      (EverestChartElement){.id = element->id, .name = element->name});
}

static EverestPlace get_location(const Builder *self, const EverestGraphwalkerElement *element)
{
  return (EverestPlace){self->document->models.data[element->model].path, element->line, 0};
}

/* In the chart's own file. */
static guint32 get_line(const Builder *self, const EverestGraphwalkerElement *element)
{
  guint32 include_line = self->document->models.data[element->model].include_line;
  return include_line ? include_line : element->line;
}

static guint32 add_label(Builder *self, const EverestGraphwalkerElement *element, char marker,
                         const char *text)
{
  g_string_append(g_string_append_c(g_string_truncate(self->scratch, 0), marker), text);
  return everest_chart_add_label(self->chart, g_strdelimit(self->scratch->str, "\r\n\t", ' '),
                                 get_line(self, element));
}

static bool translate_script(const Builder *self, const EverestGraphwalkerElement *element,
                             const char *script, bool is_guard, GPtrArray *statements)
{
  g_autoptr(GError) cause = nullptr;
  return everest_graphwalker_translate_script(script, self->prefixes->pdata[element->model],
                                              is_guard, statements, &cause) ||
         everest_error_at(self->error, get_location(self, element),
                          is_guard ? _("in the guard of %s: %s") : _("in an action of %s: %s"),
                          get_display_name(element), everest_error_without_place(cause));
}

static bool add_actions(Builder *self, const EverestGraphwalkerElement *element, EverestIds *labels)
{
  for (guint32 i = 0; i < element->actions.count; i++) {
    g_autoptr(GPtrArray) statements = everest_strings_new();
    if (!translate_script(self, element, self->document->items.data[element->actions.first + i],
                          false, statements))
      return false;
    for (guint k = 0; k < statements->len; k++)
      everest_vec_push(labels,
                       add_label(self, element, EVEREST_ASSIGNMENT_MARKER, statements->pdata[k]));
  }
  return true;
}

/* A `name` that is taken gets the state's index. */
static guint32 add_state(Builder *self, const char *name, guint64 line)
{
  guint32 state = (guint32)self->chart->vertices.len;
  GString *unique = g_string_assign(self->scratch, name);
  g_strdelimit(unique->str, "\r\n\t", ' ');
  while (everest_interner_add_string(&self->state_names, unique->str, unique->len) != state - 1)
    g_string_append_printf(unique, "#%u", state);
  everest_vec_push(&self->chart->vertices,
                   (EverestVertex){.name = g_string_chunk_insert(self->chart->strings, unique->str),
                                   .line = line,
                                   .depth = 1});
  return state;
}

static EverestChartTransition *add_transition(Builder *self, guint32 source, guint32 target,
                                              guint64 line, EverestChartRoute route)
{
  EverestChartTransition transition = {
      .trigger = EVEREST_NONE, .scope = EVEREST_NONE, .line = line};
  everest_vec_push(&transition.sources, source);
  everest_vec_push(&transition.targets, target);
  everest_vec_push(&self->chart->transitions, transition);
  route.next_jump = EVEREST_NONE;
  everest_vec_push(&self->chart->routes, route);
  return &everest_vec_last(&self->chart->transitions);
}

static const EverestChartRoute NO_ROUTE = {EVEREST_NONE, EVEREST_NONE, EVEREST_NONE, EVEREST_NONE};

static const GString *format_vertex_key(const Builder *self, guint32 model, const char *id)
{
  GString *key = g_string_assign(self->scratch, id);
  g_string_append_c(key, '\xff');
  for (; model; model /= 10)
    g_string_append_c(key, (char)('0' + model % 10));
  return key;
}

static guint32 find_vertex(const Builder *self, guint32 model, const char *id)
{
  const GString *key = format_vertex_key(self, model, id ? id : "");
  return everest_interner_find_string(&self->vertex_ids, key->str, key->len);
}

static bool add_vertex(Builder *self, guint32 index)
{
  const EverestGraphwalkerElement *vertex = &self->document->vertices.data[index];
  if (!vertex->id)
    return everest_error_at(self->error, get_location(self, vertex),
                            _("this element lacks the attribute “%s”"), "id");
  const GString *key = format_vertex_key(self, vertex->model, vertex->id);
  if (everest_interner_add_string(&self->vertex_ids, key->str, key->len) != index)
    return everest_error_at(self->error, get_location(self, vertex), _("the id “%s” is used twice"),
                            vertex->id);
  g_autofree char *name =
      g_strconcat(self->prefixes->pdata[vertex->model], get_display_name(vertex), nullptr);
  guint32 state = vertex->is_blocked ? EVEREST_NONE : add_state(self, name, get_line(self, vertex));
  everest_vec_push(&self->arrivals, state);
  everest_vec_push(&self->departures, state);
  if (vertex->is_blocked)
    return true;
  EverestIds *entry = &self->chart->vertices.data[state].entry;
  if (!add_actions(self, vertex, entry))
    return false;
  if (vertex->name)
    everest_vec_push(entry, add_label(self, vertex, '!', vertex->name));
  return true;
}

typedef struct {
  guint32 first_model;
  guint32 state;      /* EVEREST_NONE unless two models share it */
  guint32 first_jump; /* a transition; see EverestChartRoute */
} SharedState;

typedef struct {
  guint32 vertex, shared_state;
  guint32 transition; /* into the shared state */
} SharedVertex;

EVEREST_DEFINE_VEC(SharedStates, SharedState);
EVEREST_DEFINE_VEC(SharedVertices, SharedVertex);

/* The edges of a shared vertex leave `shared_state`. If it has actions, a jump to it is a step that
 * runs them. */
static bool connect_shared_vertex(Builder *self, SharedVertex *member, guint32 shared_state)
{
  const EverestGraphwalkerElement *vertex = &self->document->vertices.data[member->vertex];
  guint32 line = get_line(self, vertex), arrival = self->arrivals.data[member->vertex];
  guint32 departure = self->departures.data[member->vertex] =
      vertex->actions.count ? add_state(self, self->chart->vertices.data[arrival].name, line)
                            : shared_state;
  member->transition = (guint32)self->chart->transitions.len + (departure != shared_state);
  add_transition(self, arrival, departure, line, NO_ROUTE);
  if (departure == shared_state)
    return true;
  add_transition(self, departure, shared_state, line, NO_ROUTE);
  EverestChartRoute route = {EVEREST_NONE, EVEREST_NONE, .target = member->vertex};
  return add_actions(self, vertex,
                     &add_transition(self, shared_state, departure, line, route)->steps);
}

/* GraphWalker also jumps to named shared vertices without edges. */
static void link_jumps(Builder *self, const SharedVertices *members, SharedState *states)
{
  const EverestGraphwalkerDocument *document = self->document;
  g_auto(EverestKeyTable) endpoints = {};
  for (gsize i = 0; members->len && i < document->edges.len; i++) {
    const EverestGraphwalkerElement *edge = &document->edges.data[i];
    if (edge->is_blocked)
      continue;
    everest_key_table_add(&endpoints, find_vertex(self, edge->model, edge->source));
    everest_key_table_add(&endpoints, find_vertex(self, edge->model, edge->target));
  }
  EverestChartRoute *routes = self->chart->routes.data;
  for (gsize i = 0; i < members->len; i++) {
    SharedVertex member = members->data[i];
    const EverestGraphwalkerElement *vertex = &document->vertices.data[member.vertex];
    if (member.transition == EVEREST_NONE || !vertex->name || vertex->actions.count ||
        everest_key_table_find(&endpoints, member.vertex) != EVEREST_NONE)
      continue;
    guint32 *first = &states[member.shared_state].first_jump;
    *first = MIN(*first, member.transition);
    routes[member.transition].source = member.vertex;
    routes[member.transition].next_jump = routes[*first].next_jump;
    routes[*first].next_jump = member.transition;
  }
  for (gsize i = 0; i < members->len; i++) {
    SharedVertex member = members->data[i];
    if (member.transition != EVEREST_NONE && routes[member.transition].source == EVEREST_NONE)
      routes[member.transition].next_jump = states[member.shared_state].first_jump;
  }
}

static void warn_about_unmatched_states(Builder *self, const SharedStates *states,
                                        const EverestInterner *names)
{
  g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
  for (guint32 i = 0; i < states->len; i++)
    if (states->data[i].state == EVEREST_NONE)
      g_ptr_array_add(unmatched, (gpointer)everest_interner_string(names, i));
  g_autofree char *listed = everest_strings_summarise(unmatched, EVEREST_CHART_MOST_NOTED);
  if (unmatched->len && self->document->models.len > 1)
    everest_strings_add(self->chart->notes, _("%s: no other model shares %s"), self->chart->path,
                        listed);
  else if (unmatched->len)
    everest_strings_add(
        self->chart->notes,
        _("%s: no other model shares %s; to join files, list them in a JSON file: %s"),
        self->chart->path, listed, "{\"models\": [{\"file\": …}, …]}");
}

static bool join_shared_states(Builder *self)
{
  const EverestGraphwalkerElements *vertices = &self->document->vertices;
  g_auto(EverestInterner) names = {};
  g_auto(SharedStates) states = {};
  g_auto(SharedVertices) members = {};
  for (guint32 i = 0; i < vertices->len; i++) {
    const EverestGraphwalkerElement *vertex = &vertices->data[i];
    if (!vertex->shared_state || vertex->is_blocked)
      continue;
    guint32 index =
        everest_interner_add_string(&names, vertex->shared_state, strlen(vertex->shared_state));
    if (index == states.len)
      everest_vec_push(&states, (SharedState){vertex->model, EVEREST_NONE, EVEREST_NONE});
    g_assert(index < states.len);
    if (states.data[index].first_model != vertex->model && states.data[index].state == EVEREST_NONE)
      states.data[index].state = add_state(self, vertex->shared_state, get_line(self, vertex));
    everest_vec_push(&members, (SharedVertex){i, index, EVEREST_NONE});
  }
  for (gsize i = 0; i < members.len; i++) {
    guint32 state = states.data[members.data[i].shared_state].state;
    if (state != EVEREST_NONE && !connect_shared_vertex(self, &members.data[i], state))
      return false;
  }
  link_jumps(self, &members, states.data);
  warn_about_unmatched_states(self, &states, &names);
  return true;
}

/* With a `start` state, adds the edge as the first step, whose guard GraphWalker does not evaluate.
 */
static bool add_edge(Builder *self, guint32 index, guint32 start)
{
  const EverestGraphwalkerElement *edge = &self->document->edges.data[index];
  EverestChartRoute route = {find_vertex(self, edge->model, edge->source),
                             (guint32)self->document->vertices.len + index,
                             .target = find_vertex(self, edge->model, edge->target)};
  bool is_start = start != EVEREST_NONE;
  if (edge->is_blocked)
    return true;
  if (!edge->target)
    return everest_error_at(self->error, get_location(self, edge),
                            _("this element lacks the attribute “%s”"), "targetVertexId");
  /* Converted files give a start edge the source "Start", which is no vertex. */
  bool needs_source = edge->source && !everest_graphwalker_is_start_edge(self->document, edge);
  if (route.target == EVEREST_NONE || (needs_source && route.source == EVEREST_NONE))
    return everest_error_at(
        self->error, get_location(self, edge), _("the edge %s refers to the unknown vertex “%s”"),
        get_display_name(edge), route.target == EVEREST_NONE ? edge->target : edge->source);
  guint32 source =
      is_start || route.source == EVEREST_NONE ? start : self->departures.data[route.source];
  if (!edge->source && !everest_graphwalker_is_start_edge(self->document, edge)) {
    if (self->missing_source == EVEREST_NONE)
      self->missing_source = add_state(self, "(no source)", get_line(self, edge));
    source = self->missing_source;
  }
  if (source == EVEREST_NONE || self->arrivals.data[route.target] == EVEREST_NONE)
    return true;
  if (is_start)
    route.source = EVEREST_NONE;
  EverestChartTransition *transition =
      add_transition(self, source, self->arrivals.data[route.target], get_line(self, edge), route);
  if (edge->name)
    transition->trigger = add_label(self, edge, '?', edge->name);
  if (edge->guard && !is_start) {
    g_autoptr(GPtrArray) guards = everest_strings_new();
    if (!translate_script(self, edge, edge->guard, true, guards))
      return false;
    everest_chart_set_guard(self->chart, transition, guards->len ? guards->pdata[0] : nullptr);
  }
  return add_actions(self, edge, &transition->steps);
}

/* The first model with a start element starts the run, after the actions of all models. */
static bool add_start(Builder *self)
{
  const EverestGraphwalkerDocument *document = self->document;
  guint32 edge = EVEREST_NONE, vertex = EVEREST_NONE;
  for (guint32 i = 0; i < document->edges.len && edge == EVEREST_NONE; i++)
    if (everest_graphwalker_is_start_edge(self->document, &document->edges.data[i]))
      edge = i;
  guint32 model_count =
      edge == EVEREST_NONE ? (guint32)document->models.len : document->edges.data[edge].model + 1;
  for (guint32 i = 0; i < model_count && vertex == EVEREST_NONE; i++)
    vertex = find_vertex(self, i, document->models.data[i].start);
  if (vertex == EVEREST_NONE && edge == EVEREST_NONE)
    return everest_error_at(
        self->error, get_location(self, &document->models.data[0]),
        _("there is no start element: no “startElementId” names a vertex or an edge, and no edge leaves a Start vertex"));
  const EverestGraphwalkerElement *element =
      vertex == EVEREST_NONE ? &document->edges.data[edge] : &document->vertices.data[vertex];
  if (vertex != EVEREST_NONE && edge != EVEREST_NONE &&
      document->edges.data[edge].model == element->model)
    return everest_error_at(self->error, get_location(self, element),
                            _("the id “%s” is used twice"), element->id);
  for (guint32 i = 0; i < element->model; i++)
    /* Studio may give every model the same start id. */
    if (document->models.data[i].start && !g_str_equal(document->models.data[i].start, element->id))
      everest_strings_add(self->chart->notes,
                          _("%s: the start element “%s” does not exist, so the run starts at %s%s"),
                          self->chart->path, document->models.data[i].start,
                          (const char *)self->prefixes->pdata[element->model],
                          get_display_name(element));
  guint32 line = get_line(self, element);
  guint32 first =
      vertex == EVEREST_NONE ? add_state(self, "Start", line) : self->arrivals.data[vertex];
  gsize transition_count = self->chart->transitions.len;
  if (vertex == EVEREST_NONE && !add_edge(self, edge, first))
    return false;
  if (first == EVEREST_NONE ||
      (vertex == EVEREST_NONE && self->chart->transitions.len == transition_count))
    return everest_error_at(self->error, get_location(self, element),
                            _("the start element %s is blocked"), get_display_name(element));
  guint32 initial = add_state(self, "(start)", line);
  self->chart->vertices.data[initial].kind = EVEREST_VERTEX_INITIAL;
  EverestChartTransition *transition =
      add_transition(self, initial, first, line,
                     (EverestChartRoute){EVEREST_NONE, EVEREST_NONE, .target = vertex});
  for (gsize i = 0; i < document->models.len; i++)
    if (!add_actions(self, &document->models.data[i], &transition->steps))
      return false;
  return true;
}

/* In a chart, a transition without a trigger preempts all inputs. Where a state has both kinds,
 * the inputs move to a state of their own, and waiting there is one of the internal choices. */
static void split_mixed_states(Builder *self)
{
  EverestChart *chart = self->chart;
  gsize transition_count = chart->transitions.len;
  g_autofree bool *has_completion = g_new0(bool, chart->vertices.len);
  g_autofree guint32 *waiting_states = everest_new_unset(chart->vertices.len);
  for (gsize i = 0; i < transition_count; i++)
    has_completion[chart->transitions.data[i].sources.data[0]] |=
        chart->transitions.data[i].trigger == EVEREST_NONE;
  for (gsize i = 0; i < transition_count; i++) {
    guint32 source = chart->transitions.data[i].sources.data[0];
    if (chart->transitions.data[i].trigger == EVEREST_NONE || !has_completion[source])
      continue;
    if (waiting_states[source] == EVEREST_NONE) {
      EverestVertex state = chart->vertices.data[source];
      g_autofree char *name = g_strndup(state.name, strcspn(state.name, "#"));
      waiting_states[source] = add_state(self, name, state.line);
      add_transition(self, source, waiting_states[source], state.line, NO_ROUTE);
    }
    chart->transitions.data[i].sources.data[0] = waiting_states[source];
  }
}

static void add_requirements(Builder *self, const EverestGraphwalkerElement *owner, guint32 element,
                             guint32 model)
{
  for (guint32 i = 0; i < owner->requirements.count; i++)
    everest_vec_push(
        &self->chart->requirements,
        (EverestChartRequirement){self->document->items.data[owner->requirements.first + i],
                                  element, model});
}

/* Records the files' elements and requirements. */
static void add_elements(Builder *self)
{
  const EverestGraphwalkerDocument *document = self->document;
  gsize vertex_count = document->vertices.len;
  for (guint32 i = 0; i < vertex_count + document->edges.len; i++) {
    const EverestGraphwalkerElement *element =
        i < vertex_count ? &document->vertices.data[i] : &document->edges.data[i - vertex_count];
    everest_vec_push(&self->chart->elements,
                     (EverestChartElement){document->models.data[element->model].name, element->id,
                                           element->name, element->model});
    if (!element->is_blocked)
      add_requirements(self, element, i, EVEREST_NONE);
  }
  for (guint32 i = 0; i < document->models.len; i++)
    add_requirements(self, &document->models.data[i], EVEREST_NONE, i);
}

static void assign_prefixes(Builder *self)
{
  EverestGraphwalkerElements *models = &self->document->models;
  g_auto(EverestInterner) known = {};
  everest_interner_add_string(&known, "global", strlen("global"));
  for (guint32 i = 0; i < models->len; i++) {
    const char *name = models->data[i].name ? models->data[i].name : "model";
    models->data[i].model = i;
    GString *prefix =
        g_string_append(g_string_assign(self->scratch, g_ascii_isalpha(*name) ? "" : "_"), name);
    g_strcanon(prefix->str, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    while (everest_interner_add_string(&known, prefix->str, prefix->len) != i + 1)
      g_string_append_printf(prefix, "_%u", i + 1);
    g_ptr_array_add(self->prefixes,
                    models->len > 1 ? g_strconcat(prefix->str, ".", nullptr) : g_strdup(""));
  }
}

bool everest_graphwalker_build_chart(EverestGraphwalkerDocument *document, GError **error)
{
  EverestChart *chart = document->chart;
  g_auto(Builder) self = {document,
                          chart,
                          everest_strings_new(),
                          .missing_source = EVEREST_NONE,
                          .scratch = g_string_new(nullptr),
                          .error = error};
  everest_vec_push(&chart->vertices.data[EVEREST_CHART_ROOT].regions, 0);
  everest_vec_push(&chart->regions, (EverestRegion){EVEREST_CHART_ROOT, EVEREST_NONE});
  assign_prefixes(&self);
  for (guint32 i = 0; i < document->vertices.len; i++)
    if (!everest_budget_tick(document->budget, i, error) || !add_vertex(&self, i))
      return false;
  if (!join_shared_states(&self))
    return false;
  for (guint32 i = 0; i < document->edges.len; i++)
    if (!everest_budget_tick(document->budget, i, error) || !add_edge(&self, i, EVEREST_NONE))
      return false;
  if (!add_start(&self))
    return false;
  add_elements(&self);
  everest_graphwalker_warn_about_unreachable_edges(document, self.prefixes);
  split_mixed_states(&self);
  return true;
}
