/* Checks one log against a specification, as a stream. */
#pragma once

#include "base/input.h"
#include "execution/log-check/log-result.h"
#include "generation/symbolic/chart.h"
#include "sut/mapping/mapping.h"
#include "sut/mapping/pattern.h"

/* Everything is borrowed. */
typedef struct {
  EverestSource *source; /* null for a chart that is not unfolded */
  const EverestSymbolicChart *chart;
  const EverestLabelOptions *labels;
  const EverestMapping *mapping; /* null for lines that are labels */
  const EverestPattern *session; /* null for one session */
} EverestLogCheckOptions;

/* Compiles the expression whose first group names a line's session. Errors blame "session". */
EverestPattern *everest_compile_session_regex(const char *pattern, GError **error);

/* Fills `result`. After a failure, it has what was found before. Appends to `warnings`. */
[[nodiscard]] bool everest_check_log_input(const EverestLogCheckOptions *options,
                                           EverestInput *input, EverestLogResult *result,
                                           GPtrArray *warnings, EverestBudget *budget,
                                           GError **error);
