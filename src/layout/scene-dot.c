#include "layout/scene-dot.h"

#include "parser/dot/dot.h"
#include "parser/dot/records.h"

static const char *const mark_attributes[] = {
    [EVEREST_MARK_NONE] = "",
    [EVEREST_MARK_ACCEPTING] = ", shape=doublecircle",
    [EVEREST_MARK_FAULTY] = ", shape=octagon, style=filled, fillcolor=mistyrose",
    [EVEREST_MARK_PASS] = ", shape=doublecircle, style=filled, fillcolor=honeydew",
    [EVEREST_MARK_FAIL] = ", shape=octagon, style=filled, fillcolor=mistyrose",
    [EVEREST_MARK_UNEXPLORED] = ", style=dashed",
    [EVEREST_MARK_ADDED] = ", color=forestgreen, style=bold",
    [EVEREST_MARK_REMOVED] = ", color=firebrick, style=dashed",
};

static const char *const edge_mark_attributes[] = {
    [EVEREST_EDGE_MARK_NONE] = "",
    [EVEREST_EDGE_MARK_ADDED] = ", color=forestgreen, style=bold",
    [EVEREST_EDGE_MARK_REMOVED] = ", color=firebrick, style=dashed",
    [EVEREST_EDGE_MARK_CHANGED] = ", color=darkorange3, style=dotted, penwidth=2",
    [EVEREST_EDGE_MARK_FAULT] = ", color=\"firebrick:invis:firebrick\"",
};

static const char *const light_attributes[] = {
    [EVEREST_LIGHT_NONE] = "",
    [EVEREST_LIGHT_AHEAD] = ", color=royalblue",
    [EVEREST_LIGHT_TAKEN] = ", color=royalblue, penwidth=2",
    [EVEREST_LIGHT_CURRENT] = ", color=royalblue, penwidth=3",
    [EVEREST_LIGHT_ALLOWED] = ", color=forestgreen, penwidth=2",
    [EVEREST_LIGHT_OFFENDING] = ", color=firebrick, penwidth=3",
};

static const char *const kind_attributes[] = {
    [EVEREST_LABEL_INTERNAL] = ", style=dotted",
    [EVEREST_LABEL_INPUT] = ", arrowhead=empty",
    [EVEREST_LABEL_OUTPUT] = "",
    [EVEREST_LABEL_PLAIN] = "",
    [EVEREST_LABEL_QUIESCENCE] = ", style=dashed",
};

static void append_label(GString *dot, const EverestScene *scene, guint32 text)
{
  g_autofree char *quoted = everest_dot_quote(everest_scene_text(scene, text));
  g_string_append_printf(dot, "label=%s", quoted);
}

static void append_name(GString *dot, const char *before, const EverestScene *scene, guint32 index)
{
  const EverestSceneNode *node = &scene->nodes.data[index];
  g_autofree char *name = node->transient ? g_strdup_printf("·%u", node->state)
                                          : g_strdup(everest_scene_text(scene, node->words.whole));
  g_autofree char *quoted = everest_dot_quote(name);
  g_string_append_printf(dot, "%s%s", before, quoted);
}

static void append_node(GString *dot, const EverestScene *scene, guint32 index)
{
  const EverestSceneNode *node = &scene->nodes.data[index];
  append_name(dot, "  ", scene, index);
  g_string_append(dot, " [");
  append_label(dot, scene, node->words.whole);
  g_string_append_printf(dot, "%s%s];\n",
                         node->transient ? ", shape=point" : mark_attributes[node->mark],
                         light_attributes[node->words.light]);
}

static void append_edge(GString *dot, const EverestScene *scene, const EverestSceneEdge *edge)
{
  for (guint32 i = 0; i < edge->label_count; i++) {
    const EverestSceneLabel *label = &everest_scene_labels(scene, edge)[i];
    if (label->summary || label->is_continuation || !everest_scene_label_shows(label))
      continue;
    gboolean covered = label->coverage == EVEREST_COVERAGE_COVERED;
    append_name(dot, "  ", scene, edge->from);
    append_name(dot, " -> ", scene, edge->to);
    g_string_append(dot, " [");
    append_label(dot, scene, label->words.whole);
    g_string_append_printf(dot, "%s%s%s];\n", kind_attributes[label->kind],
                           edge_mark_attributes[label->mark],
                           light_attributes[covered && !label->words.light ? EVEREST_LIGHT_ALLOWED
                                                                           : label->words.light]);
  }
}

GBytes *everest_scene_to_dot(const EverestScene *scene, gboolean pairs)
{
  GString *dot = g_string_new("digraph {\n");
  if (*everest_scene_text(scene, scene->about.caption)) {
    g_string_append(dot, "  ");
    append_label(dot, scene, scene->about.caption);
    g_string_append(dot, ";\n");
  }
  if (!pairs)
    g_string_append(dot, "  " EVEREST_DOT_LABELS_ATTRIBUTE "=verbatim;\n");
  for (guint32 i = 0; i < scene->nodes.len; i++)
    if (everest_scene_find_state(scene, scene->nodes.data[i].state) == i)
      append_node(dot, scene, i);
  if (scene->about.initial != EVEREST_NONE) {
    append_name(dot, "  __start0 [label=\"\", shape=none];\n  __start0 -> ", scene,
                scene->about.initial);
    g_string_append(dot, ";\n");
  }
  for (gsize i = 0; i < scene->edges.len; i++)
    append_edge(dot, scene, &scene->edges.data[i]);
  g_string_append(dot, "}\n");
  return g_string_free_to_bytes(dot);
}
