/* Syntax and syntax errors that the textual notations for state diagrams have in common. */
#pragma once

#include "base/error.h"
#include "parser/statechart/chart.h"

/* The kind that `stereotype`, such as "<<choice>>", declares; EVEREST_VERTEX_STATE if none. */
EverestVertexKind everest_chart_find_stereotype(const char *stereotype);

/* Each sets a syntax error at `location`, and returns false. */
bool everest_chart_refuse_line(const char *line, EverestPlace location, GError **error);
bool everest_chart_refuse_unclosed(const char *closer, EverestPlace location, GError **error);
bool everest_chart_refuse_unopened(EverestPlace location, GError **error);
/* For a state deeper than EVEREST_CHART_MAX_NESTING. */
bool everest_chart_refuse_nesting(EverestPlace location, GError **error);
