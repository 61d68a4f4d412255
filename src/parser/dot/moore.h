/* Outputs in the labels of a DOT graph's nodes. */
#pragma once

#include "parser/dot/graph.h"

typedef enum {
  EVEREST_NODE_OUTPUT_NONE,
  EVEREST_NODE_OUTPUT_POSSIBLE, /* the label has two parts */
  EVEREST_NODE_OUTPUT_CERTAIN,  /* as AALpy ("s0|out") and LearnLib ("0 / out") write it */
} EverestNodeOutputKind;

/* `output` receives the label's second part or, if there is none, all of it. Its entities are
 * unresolved. */
EverestNodeOutputKind everest_dot_node_parse_output(const EverestDotNode *node, char **output);
