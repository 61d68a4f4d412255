/* Two matched models as one graph, with what is added, removed and changed marked on it. */
#pragma once

#include "layout/highlight.h"
#include "layout/view.h"
#include "verification/difference.h"

typedef struct {
  EverestView *view;
  /* private */
  const EverestDifference *difference;
  EverestStateId *states[2]; /* the view's, by side and node; EVEREST_NONE if it is left out */
  guint32 *edges[2];         /* the view's first edge, by side and transition; or EVEREST_NONE */
} EverestMergedGraph;

/* Which of `difference->changes` to show, each with its shortest path. All zero: all of them. */
typedef struct {
  guint first_index, end_index; /* `end_index` is exclusive; 0 for the end of the list */
  guint max_change_count;       /* 0 for no limit */
  gboolean omits_groups;        /* skips the changes that have a `group_size` */
  gboolean shows_unchanged;     /* adds every other transition of both models */
} EverestMergeOptions;

/* Borrows `difference`, whose mode must be EVEREST_DIFF_MATCHED. */
EverestMergedGraph *everest_merged_graph_new(const EverestDifference *difference,
                                             EverestMergeOptions options, EverestBudget *budget,
                                             GError **error);
void everest_merged_graph_free(EverestMergedGraph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestMergedGraph, everest_merged_graph_free)

/* Returns a new highlight of the shortest path to the listed `change`. */
EverestHighlight *everest_merged_graph_highlight_change(const EverestMergedGraph *self,
                                                        const EverestChange *change,
                                                        gboolean includes_transition);
