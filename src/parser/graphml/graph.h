/* The nodes and edges of a GraphML file, with their labels. */
#pragma once

#include "base/budget.h"
#include "base/error.h"
#include "base/vec.h"

typedef struct {
  const char *id;    /* an edge may have none */
  const char *label; /* or nullptr */
  const char *source, *target;
  guint32 line;
  guint8 label_priority; /* private */
  bool is_initial;
  bool is_decoration; /* a group or a note */
  bool is_undirected;
} EverestGraphmlElement;

EVEREST_DEFINE_VEC(EverestGraphmlElements, EverestGraphmlElement);

typedef struct {
  EverestGraphmlElements nodes, edges;
} EverestGraphml;

/* Keeps the texts in `strings`. Only XML's predefined entities and character references expand. */
[[nodiscard]] bool everest_graphml_parse(EverestGraphml *self, const char *path, const char *text,
                                         GStringChunk *strings, EverestBudget *budget,
                                         GError **error);
void everest_graphml_clear(EverestGraphml *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestGraphml, everest_graphml_clear)
