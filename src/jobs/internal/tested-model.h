/* A model that drives or plays a program: a chart that is not unfolded, or else any model. A pipe
 * is read once, whichever it turns out to be. */
#pragma once

#include "generation/symbolic/chart.h"
#include "jobs/model-input.h"

typedef struct {
  EverestModelInput input;
  const char *field; /* that errors blame */
  const EverestLabelOptions *labels;
  EverestSymbolicChart *chart; /* null unless it has data or time events, and `labels` allow it */
  bool has_unsupported_timers; /* it has time events, but `labels` rule out `chart` */
  /* private */
  char *text;      /* of a piped notation with semantics */
  EverestLts *lts; /* of any other pipe; `input` borrows it */
} EverestTestedModel;

/* Borrows its arguments. Errors of a regular file are left to the functions below. */
[[nodiscard]] bool everest_tested_model_init(EverestTestedModel *self, EverestModelInput input,
                                             const char *field, const EverestLabelOptions *labels,
                                             EverestBudget *budget, GError **error);
/* The same for `text`, which it takes. `path` selects the format. */
void everest_tested_model_init_for_text(EverestTestedModel *self, const char *path, char *text,
                                        const char *field, const EverestLabelOptions *labels,
                                        EverestBudget *budget);
void everest_tested_model_clear(EverestTestedModel *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestTestedModel, everest_tested_model_clear)

/* Fails if a program's timers would be taken for inputs. */
[[nodiscard]] bool everest_tested_model_check_timers(const EverestTestedModel *self,
                                                     GError **error);

/* As everest_model_input_load() and everest_model_open(). With `is_live`, as their variants for
 * testing. */
EverestLts *everest_tested_model_load(const EverestTestedModel *self, bool is_live,
                                      EverestBudget *budget, GError **error);
EverestSource *everest_tested_model_open(const EverestTestedModel *self, bool is_live,
                                         EverestBudget *budget, GError **error);
