/* What the learner queries: a deterministic system that answers each input with one output. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

typedef struct {
  const EverestLabel *inputs; /* `name` and `spelling` are used; names are distinct */
  guint32 input_count;        /* at least 1 */
  /* Independent instances. Each is used by one thread at a time, not always the same one. */
  void *const *copies;
  guint copy_count; /* at least 1 */

  bool (*reset)(void *copy, EverestBudget *budget, GError **error);
  /* Returns the name of the output, without a marker, or "" for silence; borrowed until the next
   * call on `copy`. Null with an error. `input` indexes `inputs`. */
  const char *(*step)(void *copy, guint32 input, EverestBudget *budget, GError **error);
} EverestBlackBox;

/* A black box that simulates `model`, which must be a complete deterministic Mealy machine. */
EverestBlackBox *everest_model_box_new(const EverestLts *model, guint copy_count,
                                       EverestBudget *budget, GError **error);
void everest_model_box_free(EverestBlackBox *self);
typedef EverestBlackBox EverestModelBox;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestModelBox, everest_model_box_free)
