/* What the everest-dot program answers: records, each a letter and then fields that end in a zero
 * byte. An attribute that is not set is an empty field. */
#pragma once

/* The graph attribute that, set to "verbatim", makes every edge label one label as it stands. Set
 * to "moore", it makes the nodes' labels outputs. */
#define EVEREST_DOT_LABELS_ATTRIBUTE "everest_labels"
#define EVEREST_DOT_LEARNED_ATTRIBUTE "everest_learned" /* see learned.h */

typedef enum {
  EVEREST_DOT_SYNTAX_ERROR = 'x', /* Graphviz's message */
  EVEREST_DOT_NO_GRAPH = '0',
  EVEREST_DOT_SECOND_GRAPH = '2',
  EVEREST_DOT_UNDIRECTED = 'u',
  EVEREST_DOT_GRAPH = 'g', /* EVEREST_DOT_LABELS_ATTRIBUTE, EVEREST_DOT_LEARNED_ATTRIBUTE */
  EVEREST_DOT_NODE =
      'n', /* name, label, shape, style, color, peripheries, initial; by first mention */
  EVEREST_DOT_EDGE = 'e', /* tail and head, counting nodes from 0; style; label */
} EverestDotRecord;

/* A label begins with one of these. */
enum {
  EVEREST_DOT_TEXT = '"',
  EVEREST_DOT_HTML = '<',
};
