/* Turns a block of transition lines into ids. Each thread has a scanner, which starts as {0} with
 * its `prefix` set.
 *
 * Most files number their states, perhaps after a prefix ("s12"), and repeat a few labels. Such a
 * line is split without looking inside its label. Any other goes through syntax.h. */
#pragma once

#include "parser/aut/simd-scanner.h"

enum {
  /* A block must have this many readable bytes before it, and as many zeros after it. */
  EVEREST_SCANNER_MARGIN = 64,
  EVEREST_AUT_SHORTEST_LINE = sizeof "(0,a,0)\n" - 1,
};

typedef struct {
  const char *prefix;     /* of numbered states */
  EverestInterner labels; /* of every block so far */
  gboolean named;         /* states are ids in `names`, not numbers; this stays on */

  /* The last block. */
  EverestInterner names;
  EverestIds sources;
  EverestEdgeVec edges;
  guint64 lines; /* before the faulty one, if any */
  EverestSlice faulty_line;
  EverestAutFault fault;

  /* private */
  EverestInterner middles; /* what has stood between a line's two commas */
  EverestIds middle_labels;
  struct EverestShortMiddle *short_middles;
  EverestSimdScanner *simd; /* or nullptr */
} EverestAutScanner;

void everest_aut_scanner_clear(EverestAutScanner *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestAutScanner, everest_aut_scanner_clear)

/* `block` is empty or ends with a newline. FALSE at the first faulty line. */
gboolean everest_aut_scan(EverestAutScanner *self, EverestSlice block);
