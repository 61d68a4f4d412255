/* From a DOT graph to a model: which nodes are states, and which of them is the initial one. */
#include "base/error.h"
#include "base/i18n.h"
#include "model/builder.h"
#include "parser/dot/dot.h"
#include "parser/dot/learned.h"
#include "parser/dot/moore.h"
#include "parser/dot/steps.h"
#include "parser/dot/text.h"
#include "parser/portability.h"

typedef enum {
  NODE_HAS_TRANSITION = 1 << 0, /* at either end of a labelled edge */
  NODE_ENTERED = 1 << 1,
  NODE_HAS_SUCCESSOR = 1 << 3,
  NODE_BRANCHES = 1 << 4, /* it is the tail of several edges */
  NODE_MARKER = 1 << 2,   /* no state: it points at the initial one */
} NodeFlags;

typedef struct {
  EverestDotGraph graph;
  EverestDotSteps steps;
  guint8 *flags;         /* NodeFlags, by node */
  EverestStateId *state; /* by node */
  EverestStateId *entry; /* by node: the state that edges to it lead to */
  guint32 *outputs;      /* by node: a spelling, or EVEREST_NONE; only in a Moore machine */
  guint32 initial;       /* a node */
  EverestBuilder builder;
  EverestInterner pairs_added;
  GPtrArray *notes;
} Reader;

static void reader_clear(Reader *self)
{
  everest_dot_graph_clear(&self->graph);
  everest_dot_steps_clear(&self->steps);
  everest_builder_clear(&self->builder);
  everest_interner_clear(&self->pairs_added);
  g_ptr_array_unref(self->notes);
  g_free(self->flags);
  g_free(self->state);
  g_free(self->entry);
  g_free(self->outputs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static gboolean has_no_outline(const EverestDotNode *node)
{
  static const char *const SHAPES[] = {"none", "point", "plaintext", "plain", NULL};
  return g_strv_contains(SHAPES, node->shape) || strstr(node->style, "invis") || !*node->name;
}

/* Whether `edge` can only be there to point at the initial state. */
static bool is_start_edge(const Reader *self, const EverestDotEdge *edge)
{
  const EverestDotGraph *graph = &self->graph;
  if (self->flags[edge->tail] & (NODE_ENTERED | NODE_BRANCHES) || edge->invisible)
    return false;
  if (edge->label == EVEREST_NONE)
    return self->flags[edge->head] & NODE_HAS_TRANSITION;
  const char *label = everest_interner_string(&graph->labels, edge->label) + 1;
  return has_no_outline(&graph->nodes.data[edge->tail]) && !g_ascii_strcasecmp(label, "start");
}

static void find_markers(Reader *self)
{
  const EverestDotGraph *graph = &self->graph;
  self->flags = everest_new0(guint8, graph->nodes.len);
  for (gsize i = 0; i < graph->edges.len; i++) {
    const EverestDotEdge *edge = &graph->edges.data[i];
    guint8 labelled = edge->label == EVEREST_NONE ? 0 : NODE_HAS_TRANSITION;
    self->flags[edge->tail] |=
        labelled |
        (self->flags[edge->tail] & NODE_HAS_SUCCESSOR ? NODE_BRANCHES : NODE_HAS_SUCCESSOR);
    self->flags[edge->head] |= labelled | NODE_ENTERED;
  }
  bool has_marker = false;
  for (gsize i = 0; i < graph->nodes.len; i++) {
    const EverestDotNode *node = &graph->nodes.data[i];
    if (self->flags[i] & NODE_ENTERED ||
        (!g_str_has_prefix(node->name, "__start") &&
         (self->flags[i] & NODE_HAS_TRANSITION || !has_no_outline(node))))
      continue;
    self->flags[i] |= NODE_MARKER;
    has_marker |= (self->flags[i] & NODE_HAS_SUCCESSOR) != 0;
  }
  for (gsize i = 0; i < graph->edges.len && !has_marker; i++)
    if (is_start_edge(self, &graph->edges.data[i]))
      self->flags[graph->edges.data[i].tail] |= NODE_MARKER;
}

/* Leaves only the edges that are transitions, and only their labels. */
static gboolean take_start_edges(Reader *self, GError **error)
{
  EverestDotGraph *graph = &self->graph;
  g_auto(EverestInterner) labels = graph->labels;
  graph->labels = (EverestInterner){0};
  gsize kept = 0;
  for (gsize i = 0; i < graph->edges.len; i++) {
    EverestDotEdge edge = graph->edges.data[i];
    gboolean starts = self->flags[edge.tail] & NODE_MARKER;
    if (starts && self->initial != EVEREST_NONE && self->initial != edge.head)
      return everest_error_at(error, (EverestPlace){.file = graph->path},
                              _("there are two start markers, pointing at “%s” and at “%s”; a "
                                "model has one initial state"),
                              graph->nodes.data[self->initial].name,
                              graph->nodes.data[edge.head].name);
    if (starts) {
      self->initial = edge.head;
    } else if (edge.label != EVEREST_NONE) {
      const char *label = everest_interner_string(&labels, edge.label);
      edge.label = everest_interner_add_string(&graph->labels, label, strlen(label));
      graph->edges.data[kept++] = edge;
    } else if (!edge.invisible) {
      return everest_dot_refuse_edge(
          graph, &edge,
          everest_interner_count(&labels)
              ? _("it has no label; give it one, or “tau” for an internal step")
              : _("it has no label, nor has any other, so this graph is no state machine"),
          error);
    }
  }
  graph->edges.len = kept;
  return TRUE;
}

static gboolean is_red(const EverestDotNode *node)
{
  return g_ascii_strcasecmp(node->color, "red") == 0;
}

static gboolean is_ringed(const EverestDotNode *node)
{
  return g_str_equal(node->peripheries, "2");
}

static gboolean is_accepting(const EverestDotNode *node)
{
  return g_str_equal(node->shape, "doublecircle");
}

static gboolean is_declared_initial(const EverestDotNode *node)
{
  return g_ascii_strcasecmp(node->initial, "true") == 0;
}

static EverestNodeOutputKind classify_node(const EverestDotNode *node)
{
  g_autofree char *output = nullptr;
  return *node->label ? everest_dot_node_parse_output(node, &output) : EVEREST_NODE_OUTPUT_NONE;
}

static gboolean has_output(const EverestDotNode *node)
{
  return classify_node(node) == EVEREST_NODE_OUTPUT_CERTAIN;
}

static gboolean may_have_output(const EverestDotNode *node)
{
  return classify_node(node) != EVEREST_NODE_OUTPUT_NONE;
}

static gboolean is_any(const EverestDotNode *)
{
  return TRUE;
}

/* How many states pass the test. `first`, unless NULL, receives the first of them. */
static guint32 count_states(const Reader *self, gboolean (*test)(const EverestDotNode *node),
                            guint32 *first)
{
  guint32 count = 0;
  for (guint32 i = 0; i < self->graph.nodes.len; i++)
    if (!(self->flags[i] & NODE_MARKER) && test(&self->graph.nodes.data[i]) && !count++ && first)
      *first = i;
  return count;
}

static gboolean choose_initial(Reader *self, GError **error)
{
  if (self->initial != EVEREST_NONE ||
      count_states(self, is_declared_initial, &self->initial) == 1 ||
      count_states(self, is_red, &self->initial) == 1 ||
      count_states(self, is_ringed, &self->initial) == 1)
    return TRUE;
  if (!count_states(self, is_any, &self->initial))
    return everest_error_at(error, (EverestPlace){.file = self->graph.path},
                            _("the graph has no states, so it is no state machine"));
  everest_strings_add(self->notes,
                      _("%s: no initial state is marked, so the first node, “%s”, was taken; an "
                        "edge from __start0 marks one."),
                      self->graph.path, self->graph.nodes.data[self->initial].name);
  return TRUE;
}

/* Whether some edge has an output, by its marker or by `options`. */
static bool has_edge_output(const Reader *self, const EverestLabelOptions *options,
                            EverestBudget *budget)
{
  guint32 count = everest_interner_count(&self->steps.spellings);
  g_autofree const char **spellings = everest_new(const char *, count);
  for (guint32 id = 0; id < count; id++)
    spellings[id] = everest_interner_string(&self->steps.spellings, id);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  EverestLabelOptions directed = *options;
  directed.type = EVEREST_MODEL_IOLTS;
  g_autofree EverestLabel *labels =
      everest_label_options_classify(&directed, spellings, count, strings, budget, nullptr);
  for (guint32 id = 0; labels && id < count; id++)
    if (labels[id].kind == EVEREST_LABEL_OUTPUT)
      return true;
  return false;
}

static void read_moore_outputs(Reader *self)
{
  everest_dot_steps_mark_inputs(&self->steps);
  self->outputs = everest_new_unset(self->graph.nodes.len);
  for (gsize i = 0; i < self->graph.nodes.len; i++) {
    g_autofree char *output = nullptr;
    everest_dot_node_parse_output(&self->graph.nodes.data[i], &output);
    if (!(self->flags[i] & NODE_MARKER))
      self->outputs[i] = everest_dot_steps_add_output(&self->steps, output);
  }
}

/* Whether the nodes' labels say more than their names: they are shared, or are not numbered. */
static bool has_descriptive_labels(const Reader *self)
{
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  for (gsize i = 0; i < self->graph.nodes.len; i++) {
    const EverestDotNode *node = &self->graph.nodes.data[i];
    if (!(self->flags[i] & NODE_MARKER) && *node->label && !g_str_equal(node->label, "\\N") &&
        !g_str_equal(node->label, node->name) &&
        (!g_hash_table_add(labels, (gpointer)node->label) ||
         !g_ascii_isdigit(node->label[strlen(node->label) - 1])))
      return true;
  }
  return false;
}

/* Reads the states' outputs if the graph is a Moore machine. If it only may be one, it is refused,
 * except by commands that take either type of model: those give no verdict on its outputs. */
static bool read_state_labels(Reader *self, const EverestLabelOptions *options,
                              EverestBudget *budget, GError **error)
{
  const EverestDotGraph *graph = &self->graph;
  if (graph->verbatim || self->steps.mealy)
    return true;
  guint32 state_count = count_states(self, is_any, nullptr);
  guint32 accepting_count = count_states(self, is_accepting, nullptr);
  bool has_acceptance = accepting_count > 0 && accepting_count < state_count;
  bool is_certain = count_states(self, has_output, nullptr) > 0;
  bool is_uniform = count_states(self, may_have_output, nullptr) == state_count;
  bool has_only_node_outputs = options->type == EVEREST_MODEL_IOLTS && !options->type_from_labels &&
                               has_descriptive_labels(self) &&
                               !has_edge_output(self, options, budget);
  if (!is_certain && !is_uniform && !has_acceptance && !graph->is_declared_moore &&
      !has_only_node_outputs)
    return true;
  /* A lone list of inputs makes outputs of the rest, which is no evidence against a Moore machine.
   */
  EverestLabelOptions explicit_outputs = {.outputs = options->outputs};
  if ((graph->is_declared_moore || (is_certain && is_uniform)) &&
      !has_edge_output(self, &explicit_outputs, budget)) {
    read_moore_outputs(self);
    return true;
  }
  bool has_outputs = is_certain || is_uniform || has_only_node_outputs || graph->is_declared_moore;
  /* A complete automaton has every trace, so its accepting states are all that it says. */
  bool is_complete =
      graph->edges.len == (gsize)state_count * everest_interner_count(&self->steps.spellings);
  if (!options->type_from_labels && (has_outputs || is_complete) &&
      !has_edge_output(self, options, budget))
    return everest_error_at(
        error, (EverestPlace){.file = graph->path},
        _("the states may have outputs or be accepting, and a check of the edges would ignore "
          "that; label each state “name / output”, or add “everest_labels=verbatim” to the graph "
          "to read only its edges"));
  everest_strings_add(
      self->notes,
      has_outputs ? _("%s: the states seem to carry outputs, as in a Moore machine; only the "
                      "edges were read.")
                  : _("%s: some states are drawn as accepting, which means nothing in a "
                      "transition system; only the edges were read."),
      graph->path);
  return true;
}

static void add_states(Reader *self)
{
  self->state = everest_new_unset(self->graph.nodes.len);
  for (gsize i = 0; i < self->graph.nodes.len; i++) {
    if (self->flags[i] & NODE_MARKER)
      continue;
    g_autofree char *unescaped = everest_dot_unescape(self->graph.nodes.data[i].name);
    g_autofree char *name = everest_dot_resolve_entities(unescaped);
    self->state[i] = everest_builder_fresh_state(&self->builder, name);
  }
}

/* A state of a Moore machine is entered through its output. */
static void add_entries(Reader *self, const EverestAlphabet *alphabet, const EverestLabelId *ids)
{
  self->entry = g_memdup2(self->state, self->graph.nodes.len * sizeof *self->state);
  for (gsize i = 0; self->outputs && i < self->graph.nodes.len; i++) {
    EverestLabelId output = self->outputs[i] == EVEREST_NONE ? EVEREST_TAU : ids[self->outputs[i]];
    if (output == EVEREST_TAU)
      continue;
    g_autofree char *name =
        g_strconcat(everest_interner_string(&self->builder.names, self->state[i]),
                    everest_alphabet_text(alphabet, output), nullptr);
    self->entry[i] = everest_builder_fresh_state(&self->builder, name);
    everest_builder_mark_transient(&self->builder, self->entry[i]);
    everest_builder_add(&self->builder, self->entry[i], output, self->state[i]);
  }
}

static void restore_file_spellings(const EverestDotSteps *steps, EverestAlphabet *alphabet,
                                   const EverestLabelId *ids)
{
  for (guint32 i = 0; i < steps->file_spellings->len; i++) {
    const char *spelling = steps->file_spellings->pdata[i];
    if (alphabet->type == EVEREST_MODEL_IOLTS && ids[i] != EVEREST_TAU &&
        !g_str_equal(spelling, everest_interner_string(&steps->spellings, i)))
      everest_alphabet_set_spelling(alphabet, ids[i], spelling);
  }
}

static void add_pair(Reader *self, EverestStateId source, const EverestLabel *input,
                     const EverestLabelId labels[2], EverestStateId target)
{
  guint32 known = everest_interner_count(&self->pairs_added);
  const guint32 pair[] = {source, labels[0], labels[1], target};
  if (everest_interner_add_ids(&self->pairs_added, pair, G_N_ELEMENTS(pair)) != known)
    return;
  g_autofree char *name =
      g_strconcat(everest_interner_string(&self->builder.names, source), input->text, NULL);
  EverestStateId middle = everest_builder_fresh_state(&self->builder, name);
  everest_builder_mark_transient(&self->builder, middle);
  everest_builder_add(&self->builder, source, labels[0], middle);
  everest_builder_add(&self->builder, middle, labels[1], target);
}

static void add_edge(Reader *self, const EverestDotEdge *edge, const EverestAlphabet *alphabet,
                     const EverestLabelId *ids)
{
  EverestStateId source = self->state[edge->tail];
  EverestStateId target = self->entry[edge->head];
  const guint32 *first = self->steps.first.data;
  for (guint32 i = first[edge->label]; i < first[edge->label + 1]; i++) {
    EverestDotStep step = self->steps.steps.data[i];
    const EverestLabelId labels[] = {ids[step.label],
                                     step.output == EVEREST_NONE ? EVEREST_TAU : ids[step.output]};
    if (labels[1] == EVEREST_TAU)
      everest_builder_add(&self->builder, source, labels[0], target);
    else
      add_pair(self, source, &alphabet->labels[labels[0]], labels, target);
  }
}

/* The options may have hidden an input, or turned a label round. */
static gboolean still_pairs(const EverestDotSteps *steps, const EverestAlphabet *alphabet,
                            const EverestLabelId *ids)
{
  for (guint32 i = 0; i < everest_interner_count(&steps->spellings); i++) {
    const char *spelling = everest_interner_string(&steps->spellings, i);
    if (*spelling != *everest_alphabet_text(alphabet, ids[i]) &&
        (*spelling == '?' || ids[i] != EVEREST_TAU))
      return FALSE;
  }
  return TRUE;
}

static EverestLts *read_dot(EverestInput *input, const EverestLabelOptions *labels,
                            EverestBudget *budget, GError **error)
{
  g_auto(Reader) self = {.initial = EVEREST_NONE, .notes = everest_strings_new()};
  if (!everest_dot_graph_read(&self.graph, input, budget, error))
    return NULL;
  find_markers(&self);
  if (!take_start_edges(&self, error) || !choose_initial(&self, error) ||
      !everest_dot_steps_read(&self.steps, &self.graph, labels, error) ||
      !read_state_labels(&self, labels, budget, error))
    return NULL;
  g_autofree EverestLabelId *ids = NULL;
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply_interned(
      labels, self.graph.path, &self.steps.spellings, &ids, budget, error);
  if (!alphabet)
    return NULL;

  restore_file_spellings(&self.steps, alphabet, ids);
  add_states(&self);
  add_entries(&self, alphabet, ids);
  for (gsize i = 0; i < self.graph.edges.len; i++) {
    if (!everest_budget_tick(budget, i, error))
      return NULL;
    add_edge(&self, &self.graph.edges.data[i], alphabet, ids);
  }
  g_autoptr(EverestLts) lts =
      everest_builder_finish(&self.builder, alphabet, NULL, self.entry[self.initial]);
  lts->mealy = self.steps.mealy && still_pairs(&self.steps, alphabet, ids);
  lts->is_moore = self.outputs && still_pairs(&self.steps, alphabet, ids);
  lts->path = g_strdup(self.graph.path);
  everest_strings_extend(lts->notes, self.notes);
  return everest_dot_apply_learned(lts, self.graph.learned);
}

const EverestFormat everest_dot_format = {"DOT",
                                          {".dot", ".gv"},
                                          everest_dot_probe,
                                          .read = read_dot,
                                          .write = everest_dot_write,
                                          .check_portability = everest_dot_check_portability};
