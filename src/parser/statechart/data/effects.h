/* Executes assignments on concrete values. */
#pragma once

#include "parser/statechart/data/data.h"

/* Executes the assignment `action` on the slots `values`, which an error leaves unchanged. The
 * overflow of an `int` variable is EVEREST_ERROR_LIMIT. */
[[nodiscard]] bool everest_chart_assign(const EverestChart *chart, const EverestChartAction *action,
                                        EverestValue *values, GError **error);
/* Sets the error for `status` at the node `failed`. Returns false. */
bool everest_chart_fail_evaluation(const EverestChart *chart, EverestEvaluationStatus status,
                                   const EverestExpression *failed, GError **error);
