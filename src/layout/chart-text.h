/* Labels in UML's notation, for the parts of a chart whose reader kept no text. */
#pragma once

#include "parser/statechart/chart.h"

/* The label as written, or else "event [guard] / a, b". */
char *everest_chart_format_transition(const EverestChart *chart,
                                      const EverestChartTransition *transition);
/* "`trigger` / a, b" for the entry or exit `actions` of a vertex. */
char *everest_chart_format_actions(const EverestChart *chart, const char *trigger,
                                   const EverestIds *actions);
