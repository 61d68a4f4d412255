/* The black box of `learn`: the copies of a program or a model, behind their drivers and the cache.
 */
#pragma once

#include "jobs/learn.h"
#include "learning/black-box.h"
#include "learning/sut-cached.h"

typedef struct {
  EverestBlackBox box;
  GPtrArray *input_texts;
  EverestLts *model; /* null for a program */
  /* Set for a complete Mealy machine, which needs no driver; the members below are then unused. */
  EverestModelBox *model_box;
  EverestDriverGroup group;
  EverestCache *cache;
  /* private */
  EverestLiveOptions options;
  EverestAlphabet *alphabet;
  GArray *inputs; /* EverestLabel */
  GPtrArray *suts, *copies;
} EverestLearnTarget;

/* Fills `self`, which starts as {} and must not move. `reference` may be null. Starts nothing. */
[[nodiscard]] bool everest_learn_target_init(EverestLearnTarget *self,
                                             const EverestLearnRequest *request,
                                             const EverestLts *reference, GPtrArray *warnings,
                                             EverestBudget *budget, GError **error);
void everest_learn_target_clear(EverestLearnTarget *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestLearnTarget, everest_learn_target_clear)
