/* Gathers scanned blocks, in the file's order, into the arrays that become the model. While the
 * sources ascend, as in most large files, nothing is held that the model will not keep. */
#pragma once

#include "base/budget.h"
#include "model/label-options.h"
#include "parser/aut/scanner.h"

typedef struct {
  char *prefix;   /* of numbered states */
  gboolean named; /* states are ids in `names`, not numbers */
  EverestInterner names;
  EverestInterner labels;
  EverestStateId initial;
  EverestStateId highest;
  EverestEdgeVec edges;
  gboolean unordered;
  EverestIds first;       /* while in order: where the edges of each source so far begin */
  EverestIds sources;     /* once unordered: the source of each edge */
  bool has_ltsmin_header; /* see escapes.h */
} EverestAutCollector;

/* Reserves addresses, not memory, for `expected` transitions. */
void everest_aut_collector_init(EverestAutCollector *self, EverestSlice initial, gsize expected);
void everest_aut_collector_clear(EverestAutCollector *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestAutCollector, everest_aut_collector_clear)

/* Adds the scanner's last block, and may alter it. `label_ids` belongs with that scanner and
 * starts empty. */
gboolean everest_aut_collect(EverestAutCollector *self, EverestAutScanner *scanner,
                             EverestIds *label_ids, EverestBudget *budget, GError **error);

/* The model of the states that were mentioned. Afterwards, only clear `self`. */
EverestLts *everest_aut_collector_finish(EverestAutCollector *self, const char *path,
                                         const EverestLabelOptions *labels, EverestBudget *budget,
                                         GError **error);
