/* The file that `learn` writes. A hypothesis without a guarantee never replaces a better model. */
#pragma once

#include "jobs/learn.h"

/* How many input transitions a hypothesis without a guarantee needs to replace the file `path`,
 * which may be null; G_MAXUINT64 unless the file is absent, empty or such a hypothesis. */
guint64 everest_learn_get_replacement_threshold(const char *path, EverestBudget *budget);
bool everest_learn_may_replace(const EverestLts *model, guint64 threshold);
/* Writes `result->model` to `path` or else to a new file beside it, and sets `output_path`. */
[[nodiscard]] bool everest_learn_write_result(EverestLearnResult *result, const char *path,
                                              guint64 threshold, GError **error);
