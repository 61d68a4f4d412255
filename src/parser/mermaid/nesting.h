/* Mermaid draws a state in the last composite state that mentions it, wherever it is declared. */
#pragma once

#include "parser/statechart/statements.h"

/* Reorders `statements` so that each state is declared once, in the block that it is drawn in. Adds
 * a note to `chart` about the states that several blocks mention. */
bool everest_mermaid_nest_states(EverestChart *chart, EverestStatements *statements,
                                 GError **error);
