/* Transition systems as Mermaid diagrams. A chart cannot express all of them: its internal steps
 * have priority, it has no δ, and its labels are parsed. So under EVEREST_MERMAID_VERBATIM an arrow
 * has labels as in .aut, and " / " separates consecutive ones. */
#pragma once

#include "model/label-options.h"
#include "parser/mermaid/syntax.h"

#include <stdio.h>

#define EVEREST_MERMAID_STEP_SEPARATOR " / "

EverestLts *everest_mermaid_read_flat(EverestMermaidSource source,
                                      const EverestLabelOptions *labels, EverestBudget *budget,
                                      GError **error);

gboolean everest_mermaid_write(FILE *stream, const EverestLts *lts, bool cadp,
                               EverestBudget *budget, GError **error);
void everest_mermaid_check_portability(const EverestLts *lts, const char *path,
                                       GPtrArray *warnings);
