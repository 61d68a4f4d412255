/* From the text of a Mermaid state diagram to statements, in the order of the file. */
#pragma once

#include "base/error.h"
#include "parser/statechart/statements.h"

/* The comment under which each label is a label of a transition system; see flat.h. */
#define EVEREST_MERMAID_VERBATIM "@labels verbatim"

typedef struct {
  const char *text;
  EverestPlace start; /* of `text` in its file */
} EverestMermaidSource;

typedef struct {
  GStringChunk *strings; /* receives names and labels, the latter still with their markup */
  GPtrArray *notes;
  EverestChart *chart; /* receives declarations; nullptr for a verbatim diagram */
  EverestStatements *statements;
} EverestMermaidOutput;

bool everest_mermaid_parse(EverestMermaidSource source, EverestMermaidOutput output,
                           EverestBudget *budget, GError **error);

/* The keyword that names the diagram's type, after front matter, directives and comments. */
const char *everest_mermaid_find_header(const char *text);
bool everest_mermaid_is_state_diagram(const char *text);
/* Whether a line of `text` is the comment EVEREST_MERMAID_VERBATIM. */
bool everest_mermaid_is_verbatim(const char *text);
