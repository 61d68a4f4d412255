/* State machines in Graphviz's DOT language: IOLTS, LTS and Mealy machines. */
#pragma once

#include "parser/format.h"

EverestProbeScore everest_dot_probe(const char *prefix);

/* Fails only when the budget is spent. */
gboolean everest_dot_write(FILE *stream, const EverestLts *lts, bool, EverestBudget *budget,
                           GError **error);

/* `text` in double quotes, as a label that Graphviz shows exactly so. */
char *everest_dot_quote(const char *text);
