/* GraphML with labelled edges, as a transition system. */
#include "base/i18n.h"
#include "base/string-list.h"
#include "model/builder.h"
#include "parser/format.h"
#include "parser/graphml/graph.h"

typedef struct {
  const char *path;
  EverestGraphml graph;
  EverestInterner ids; /* parallel to the nodes */
  EverestIds states;   /* by node */
  EverestInterner labels;
  EverestBuilder builder;
  EverestStateId initial;
} Reader;

static void clear_reader(Reader *self)
{
  everest_graphml_clear(&self->graph);
  everest_interner_clear(&self->ids);
  everest_vec_clear(&self->states);
  everest_interner_clear(&self->labels);
  everest_builder_clear(&self->builder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

static bool add_state(Reader *self, const EverestGraphmlElement *node, GError **error)
{
  EverestPlace location = {self->path, node->line, 0};
  if (everest_interner_add_string(&self->ids, node->id, strlen(node->id)) != self->states.len)
    return everest_error_at(error, location, _("the id “%s” is used twice"), node->id);
  g_autofree char *name = g_strdelimit(g_strdup(node->label ? node->label : node->id), "\r\n", ' ');
  everest_vec_push(&self->states, node->is_decoration
                                      ? EVEREST_NONE
                                      : everest_builder_fresh_state(&self->builder, name));
  if (!node->is_initial)
    return true;
  if (node->is_decoration)
    return everest_error_at(error, location,
                            _("the group “%s” cannot be initial; mark a node in it"), node->id);
  if (self->initial != EVEREST_NONE)
    return everest_error_at(error, location, _("“%s” is a second initial node"), node->id);
  self->initial = everest_vec_last(&self->states);
  return true;
}

static bool add_transition(Reader *self, const EverestGraphmlElement *edge, GError **error)
{
  EverestPlace location = {self->path, edge->line, 0};
  const char *ids[] = {edge->source, edge->target};
  EverestStateId states[2];
  for (gsize i = 0; i < 2; i++) {
    guint32 node = everest_interner_find_string(&self->ids, ids[i], strlen(ids[i]));
    if (node == EVEREST_NONE || (states[i] = self->states.data[node]) == EVEREST_NONE)
      return everest_error_at(error, location, _("this edge refers to the unknown vertex “%s”"),
                              ids[i]);
  }
  if (edge->is_undirected)
    return everest_error_at(error, location, _("the edge from %s to %s is undirected"), ids[0],
                            ids[1]);
  if (!edge->label || strpbrk(edge->label, "\r\n"))
    return everest_error_at(
        error, location, _("the edge from %s to %s needs a “label” of one line"), ids[0], ids[1]);
  everest_builder_add(&self->builder, states[0],
                      everest_interner_add_string(&self->labels, edge->label, strlen(edge->label)),
                      states[1]);
  return true;
}

static EverestLts *read_graphml(EverestInput *input, const EverestLabelOptions *options,
                                EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_input_read_text(input, error);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 16);
  g_auto(Reader) self = {everest_input_path(input), .initial = EVEREST_NONE};
  if (!text || !everest_graphml_parse(&self.graph, self.path, text, strings, budget, error))
    return nullptr;
  for (gsize i = 0; i < self.graph.nodes.len; i++)
    if (!everest_budget_tick(budget, i, error) ||
        !add_state(&self, &self.graph.nodes.data[i], error))
      return nullptr;
  for (gsize i = 0; i < self.graph.edges.len; i++)
    if (!everest_budget_tick(budget, i, error) ||
        !add_transition(&self, &self.graph.edges.data[i], error))
      return nullptr;
  if (!self.builder.state_count) {
    everest_error_at(error, (EverestPlace){self.path, 1, 0}, _("the graph has no nodes"));
    return nullptr;
  }
  g_autofree EverestLabelId *label_ids = nullptr;
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply_interned(
      options, self.path, &self.labels, &label_ids, budget, error);
  if (!alphabet)
    return nullptr;
  bool has_initial = self.initial != EVEREST_NONE;
  EverestLts *lts =
      everest_builder_finish(&self.builder, alphabet, label_ids, has_initial ? self.initial : 0);
  g_autofree char *name = everest_lts_state_name(lts, lts->initial);
  if (!has_initial)
    everest_strings_add(
        lts->notes,
        _("%s: no node has the data “initial”, so the first node, %s, is the initial state"),
        self.path, name);
  return lts;
}

/* GraphWalker reads only yEd's labels, and its names have no markers. */
static EverestProbeScore probe_graphml(const char *prefix)
{
  return !strstr(prefix, "yworks.com") ||
                 g_regex_match_simple("EdgeLabel[^>]*>[?!]", prefix, G_REGEX_RAW, 0)
             ? EVEREST_PROBE_STRONG
             : EVEREST_PROBE_NONE;
}

const EverestFormat everest_graphml_format = {
    "GraphML", {".graphml"}, probe_graphml, .read = read_graphml};
