/* The syntax of a DOT file: its nodes and edges as Graphviz reads them, in a child process. */
#pragma once

#include "base/input.h"
#include "base/intern.h"

typedef struct {
  const char *name, *label, *shape, *style, *color, *peripheries, *initial;
  bool has_html_label;
} EverestDotNode;

typedef struct {
  guint32 tail, head;
  guint32 label; /* in `labels`; EVEREST_NONE for an edge without one */
  gboolean invisible;
} EverestDotEdge;

typedef struct {
  const char *path;
  gboolean verbatim; /* each edge label is one label, as it stands */
  bool is_declared_moore;
  const char *learned; /* the attribute's value */
  EVEREST_VEC(EverestDotNode) nodes;
  EVEREST_VEC(EverestDotEdge) edges;
  EverestInterner labels; /* each after EVEREST_DOT_TEXT or EVEREST_DOT_HTML */
  GBytes *records;        /* holds the nodes' strings */
} EverestDotGraph;

/* Fills a graph that starts as {0}. Refuses all but one directed graph. */
gboolean everest_dot_graph_read(EverestDotGraph *self, EverestInput *input, EverestBudget *budget,
                                GError **error);
void everest_dot_graph_clear(EverestDotGraph *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestDotGraph, everest_dot_graph_clear)

/* Sets an error about an edge, since Graphviz keeps no line numbers. Returns FALSE. */
gboolean everest_dot_refuse_edge(const EverestDotGraph *self, const EverestDotEdge *edge,
                                 const char *cause, GError **error);
