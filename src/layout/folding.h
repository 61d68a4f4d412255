/* Decides which arcs of a dense picture are counted on their source state instead of drawn. */
#pragma once

#include "layout/request.h"

typedef enum : guint8 {
  EVEREST_FOLD_NONE,
  EVEREST_FOLD_LOOP,
  EVEREST_FOLD_SINK,
  EVEREST_FOLD_COMMON,   /* its input or its target is among the most frequent */
  EVEREST_FOLD_FILTERED, /* omitted by the user, and not counted on a state */
} EverestFold;

/* An arc between two nodes of a scene. */
typedef struct {
  guint32 from, to;
  guint32 edge;
  guint32 input, output; /* ids in the table's `names`; `output` may be EVEREST_NONE */
  EverestLight light;
  EverestFold fold;
  bool is_marked, is_found;
} EverestSceneArc;

typedef struct {
  EVEREST_VEC(EverestSceneArc) arcs; /* sorted by `from`, then `to` */
  EverestInterner names;
  gsize text_length; /* of all labels, in bytes */
} EverestArcTable;

void everest_arc_table_clear(EverestArcTable *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestArcTable, everest_arc_table_clear)

/* Returns the index after the last arc with the same ends as the arc at `start`. */
gsize everest_arc_table_find_edge_end(const EverestArcTable *self, gsize start);

/* Sets `fold` for the arcs of `table`, appends the explanation to `legend`, and sets the counters
 * and `about.is_foldable`, `is_dense` and `folded_arcs` of `scene`, which has its nodes. The result
 * does not depend on the highlight, the search or the focus. */
void everest_fold_arcs(EverestArcTable *table, EverestScene *scene,
                       const EverestSceneRequest *request, GPtrArray *legend);
