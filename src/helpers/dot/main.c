/* Parses DOT on standard input with libcgraph, and writes the records of parser/dot/records.h. */
#include "parser/dot/records.h"

#include <cgraph.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Agrec_t header;
  unsigned index;
} NodeIndex;

static char INDEX_RECORD[] = "everest";

static void put_field(const char *text)
{
  fputs_unlocked(text, stdout);
  putchar_unlocked('\0');
}

static Agsym_t *attribute(Agraph_t *graph, int kind, const char *name)
{
  return agattr(graph, kind, (char *)name, NULL);
}

static const char *value_of(void *object, Agsym_t *symbol)
{
  return symbol ? agxget(object, symbol) : "";
}

static void put_label(const char *text)
{
  putchar_unlocked(*text && aghtmlstr((char *)text) ? EVEREST_DOT_HTML : EVEREST_DOT_TEXT);
  put_field(text);
}

static void put_nodes(Agraph_t *graph)
{
  Agsym_t *label = attribute(graph, AGNODE, "label");
  Agsym_t *symbols[] = {
      attribute(graph, AGNODE, "shape"),   attribute(graph, AGNODE, "style"),
      attribute(graph, AGNODE, "color"),   attribute(graph, AGNODE, "peripheries"),
      attribute(graph, AGNODE, "initial"),
  };
  unsigned count = 0;
  for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
    ((NodeIndex *)agbindrec(node, INDEX_RECORD, sizeof(NodeIndex), 1))->index = count++;
    putchar_unlocked(EVEREST_DOT_NODE);
    put_field(agnameof(node));
    put_label(value_of(node, label));
    for (size_t i = 0; i < sizeof symbols / sizeof(Agsym_t *); i++)
      put_field(value_of(node, symbols[i]));
  }
}

static unsigned index_of(Agnode_t *node)
{
  return ((const NodeIndex *)AGDATA(node))->index;
}

static void put_edges(Agraph_t *graph)
{
  Agsym_t *style = attribute(graph, AGEDGE, "style");
  Agsym_t *label = attribute(graph, AGEDGE, "label");
  Agsym_t *outside_label = attribute(graph, AGEDGE, "xlabel");
  for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node))
    for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge)) {
      printf("%c%u%c%u%c", EVEREST_DOT_EDGE, index_of(node), '\0', index_of(aghead(edge)), '\0');
      put_field(value_of(edge, style));
      put_label(value_of(edge, *value_of(edge, label) ? label : outside_label));
    }
}

/* Graphviz gives a message in pieces. A warning counts too: it means that a token was split by
 * guesswork. */
static char complaint[1024];

static int keep_complaint(char *piece)
{
  strncat(complaint, piece, sizeof complaint - strlen(complaint) - 1);
  return 0;
}

static void put_answer(void)
{
  Agraph_t *graph = agread(stdin, NULL);
  const Agraph_t *second = graph && !*complaint ? agread(stdin, NULL) : NULL;
  if (*complaint) {
    putchar_unlocked(EVEREST_DOT_SYNTAX_ERROR);
    put_field(complaint);
  } else if (!graph) {
    putchar_unlocked(EVEREST_DOT_NO_GRAPH);
  } else if (second) {
    putchar_unlocked(EVEREST_DOT_SECOND_GRAPH);
  } else if (!agisdirected(graph)) {
    putchar_unlocked(EVEREST_DOT_UNDIRECTED);
  } else {
    putchar_unlocked(EVEREST_DOT_GRAPH);
    put_field(value_of(graph, attribute(graph, AGRAPH, EVEREST_DOT_LABELS_ATTRIBUTE)));
    put_field(value_of(graph, attribute(graph, AGRAPH, EVEREST_DOT_LEARNED_ATTRIBUTE)));
    put_nodes(graph);
    put_edges(graph);
  }
}

int main(void)
{
  static char buffer[1 << 16];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  agseterrf(keep_complaint);
  put_answer();
  /* The parent is still writing when an error comes early. */
  while (getchar_unlocked() != EOF)
    continue;
  /* Freeing the graph would take as long as reading it. */
  _Exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
