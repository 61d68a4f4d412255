#include "parser/lotos/from-chart/processes.h"

#include "parser/lotos/from-chart/identifiers.h"

typedef struct {
  const EverestOutline *outline;
  EverestChartProcesses *result;
  /* By process: a block and the state at which it is entered, or EVEREST_NONE and a state. */
  EverestKeyTable subjects;
  EverestIdentifiers names;
  guint8 *entered;     /* by block: whether it has a process */
  guint32 *written_in; /* by state: the last sequence that passed through it */
  guint32 sequence;
  guint32 current;
} Maker;

static EverestChartProcess *current(const Maker *self)
{
  return &self->result->list.data[self->current];
}

static void append(const Maker *self, const char *text)
{
  g_string_append(current(self)->body, text);
}

/* The innermost active states. */
static char *short_name(const Maker *self, EverestStateId state)
{
  const EverestChart *chart = self->outline->chart;
  if (self->outline->states.data[state].transient)
    return everest_source_state_name(self->outline->source, state);
  const EverestIds *active = &everest_statechart_snapshot(self->outline->source, state)->active;
  GString *name = g_string_new(NULL);
  for (gsize i = 0; i < active->len; i++) {
    const EverestVertex *vertex = &chart->vertices.data[active->data[i]];
    if (vertex->regions.len)
      continue;
    if (*vertex->name == '(')
      g_string_append(name,
                      chart->vertices.data[everest_chart_parent(chart, active->data[i])].name);
    g_string_append_printf(name, "%s ", vertex->name);
  }
  return g_strchomp(g_string_free(name, FALSE));
}

/* `block` is the innermost one around the process. */
static void add_process(Maker *self, const char *name, char *remark, guint32 block)
{
  bool is_top_level =
      everest_outline_around(self->outline, block, EVEREST_BLOCK_ENABLES) == EVEREST_CHART_ROOT &&
      everest_outline_around(self->outline, block, EVEREST_BLOCK_DISABLED) == EVEREST_CHART_ROOT;
  everest_vec_push(&self->result->list,
                   (EverestChartProcess){everest_identifiers_make(&self->names, name, "State"),
                                         remark,
                                         g_string_new(NULL),
                                         {0},
                                         FALSE,
                                         is_top_level});
}

static guint32 process_for(Maker *self, guint32 block, EverestStateId state)
{
  guint32 process = everest_key_table_add(&self->subjects, everest_key(block, state));
  if (process < self->result->list.len)
    return process;
  g_autofree char *inner = short_name(self, state);
  if (block == EVEREST_NONE) {
    add_process(self, inner, everest_source_state_name(self->outline->source, state),
                self->outline->states.data[state].block);
    return process;
  }
  const char *outer = self->outline->chart->vertices.data[block].name;
  g_autofree char *name = self->entered[block] ? g_strconcat(outer, " at ", inner, NULL) : NULL;
  self->entered[block] = TRUE;
  add_process(self, name ? name : outer, NULL, everest_chart_parent(self->outline->chart, block));
  return process;
}

/* The outermost block that a step from within `from` to `state` enters, or EVEREST_NONE. */
static guint32 block_entered(const Maker *self, guint32 from, EverestStateId state)
{
  const EverestChart *chart = self->outline->chart;
  guint32 block = self->outline->states.data[state].block;
  guint32 shared = everest_chart_common_ancestor(chart, from, block), entered = EVEREST_NONE;
  for (; block != shared; block = everest_chart_parent(chart, block))
    entered = block;
  return entered;
}

/* With no operator to apply, a block's process is only a name, for the first way in. */
static gboolean needs_process(const Maker *self, guint32 block, EverestStateId state)
{
  return self->outline->blocks[block].kind != EVEREST_BLOCK_EXPANDED || !self->entered[block] ||
         everest_key_table_find(&self->subjects, everest_key(block, state)) != EVEREST_NONE;
}

static void write_call(Maker *self, guint32 from, EverestStateId state, gboolean awaited)
{
  guint32 block = block_entered(self, from, state);
  while (block != EVEREST_NONE && !needs_process(self, block, state))
    block = block_entered(self, block, state);
  guint32 callee = process_for(self, block, state);
  everest_vec_push(&self->result->calls,
                   (EverestProcessCall){self->current, callee, current(self)->body->len, awaited});
}

static void write_action(const Maker *self, EverestLabelId label)
{
  append(self, label == EVEREST_TAU ? "i" : self->result->gate_names->pdata[label]);
  append(self, "; ");
  if (label != EVEREST_TAU)
    everest_vec_push(&current(self)->gates, label);
}

/* The rest of a step from `state` on, as long as it has one way to go, and then a call. */
static void write_sequence(Maker *self, guint32 block, EverestStateId state)
{
  const EverestOutline *outline = self->outline;
  for (self->sequence++; outline->states.data[state].transient;) {
    const EverestOutlineState *about = &outline->states.data[state];
    if (everest_edges_count(about->edges) != 1 || self->written_in[state] == self->sequence ||
        block_entered(self, block, state) != EVEREST_NONE ||
        everest_outline_around(outline, about->block, EVEREST_BLOCK_DISABLED) != EVEREST_CHART_ROOT)
      break;
    self->written_in[state] = self->sequence;
    write_action(self, about->edges.begin->label);
    block = about->block;
    state = about->edges.begin->target;
  }
  guint32 enabling = everest_outline_around(outline, block, EVEREST_BLOCK_ENABLES);
  if (enabling != EVEREST_CHART_ROOT && outline->blocks[enabling].state == state) {
    append(self, "exit");
    current(self)->exits = TRUE;
  } else {
    write_call(self, block, state, FALSE);
  }
}

static void write_choice(Maker *self, guint32 block, const EverestEdgeVec *edges,
                         const char *between)
{
  if (!edges->len)
    append(self, "stop");
  for (gsize i = 0; i < edges->len; i++) {
    append(self, i ? between : "");
    write_action(self, edges->data[i].label);
    write_sequence(self, block, edges->data[i].target);
  }
}

static void write_state(Maker *self, EverestStateId state)
{
  guint32 block = self->outline->states.data[state].block;
  g_auto(EverestEdgeVec) edges = {0};
  everest_outline_edges(self->outline, block, state, &edges);
  write_choice(self, block, &edges, "\n    [] ");
}

static void write_block(Maker *self, guint32 block, EverestStateId entry)
{
  const EverestOutline *outline = self->outline;
  const EverestBlock *about = &outline->blocks[block];
  guint32 outside = everest_chart_parent(outline->chart, block);
  g_auto(EverestEdgeVec) edges = {0};
  write_call(self, block, entry, about->kind == EVEREST_BLOCK_ENABLES);
  if (about->kind == EVEREST_BLOCK_DISABLED) {
    everest_outline_ways_out(outline, block, about->state, &edges);
    append(self, edges.len > 1 ? "\n    [> (  " : "\n    [> ");
    write_choice(self, outside, &edges, "\n       [] ");
    append(self, edges.len > 1 ? " )" : "");
  } else if (about->kind == EVEREST_BLOCK_ENABLES) {
    append(self, "\n    >> ");
    /* The internal step of `>>` can stand for a completion that has only one outcome. */
    EverestEdges completion = outline->states.data[about->state].edges;
    write_sequence(self, outside,
                   everest_edges_count(completion) == 1 ? completion.begin->target : about->state);
  }
}

static GPtrArray *name_gates(const EverestAlphabet *alphabet)
{
  EverestIdentifiers names = {0};
  GPtrArray *gates = g_ptr_array_new_with_free_func(g_free);
  for (EverestLabelId label = 0; label < alphabet->count; label++)
    g_ptr_array_add(gates,
                    label == EVEREST_TAU || label == alphabet->delta
                        ? NULL
                        : everest_identifiers_make(&names, alphabet->labels[label].name, "gate"));
  everest_identifiers_clear(&names);
  return gates;
}

static void write_specification(Maker *self)
{
  g_autofree char *name = g_path_get_basename(self->outline->chart->path);
  name[strcspn(name, ".")] = '\0';
  g_autofree char *title = g_strconcat(name, " chart", NULL);
  everest_key_table_add(&self->subjects, everest_key(EVEREST_NONE, EVEREST_NONE));
  add_process(self, title, NULL, EVEREST_CHART_ROOT);
  write_sequence(self, EVEREST_CHART_ROOT, 0);
}

gboolean everest_chart_processes_init(EverestChartProcesses *self, const EverestOutline *outline,
                                      EverestBudget *budget, GError **error)
{
  *self = (EverestChartProcesses){.gate_names = name_gates(outline->source->alphabet)};
  g_autofree guint8 *entered = g_new0(guint8, outline->chart->vertices.len);
  g_autofree guint32 *written_in = g_new0(guint32, outline->states.len);
  Maker maker = {.outline = outline, .result = self, .entered = entered, .written_in = written_in};
  write_specification(&maker);
  while (++maker.current < self->list.len && everest_budget_check(budget, error)) {
    guint64 subject = maker.subjects.keys.data[maker.current];
    if (everest_key_high(subject) == EVEREST_NONE)
      write_state(&maker, everest_key_low(subject));
    else
      write_block(&maker, everest_key_high(subject), everest_key_low(subject));
  }
  everest_key_table_clear(&maker.subjects);
  everest_identifiers_clear(&maker.names);
  return maker.current == self->list.len;
}

void everest_chart_processes_clear(EverestChartProcesses *self)
{
  for (gsize i = 0; i < self->list.len; i++) {
    g_free(self->list.data[i].name);
    g_free(self->list.data[i].remark);
    g_string_free(self->list.data[i].body, TRUE);
    everest_vec_clear(&self->list.data[i].gates);
  }
  everest_vec_clear(&self->list);
  everest_vec_clear(&self->calls);
  g_clear_pointer(&self->gate_names, g_ptr_array_unref);
}
