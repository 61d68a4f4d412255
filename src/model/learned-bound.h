/* What a verdict rests on, when one of its models is a learned hypothesis. */
#pragma once

#include "model/lts.h"

/* Starts as {0}, which stands for no learned model. */
typedef struct {
  GPtrArray *inputs;           /* the texts of the learned inputs; NULL without a learned model */
  GPtrArray *unlearned_inputs; /* that the verdict needs too; NULL if there are none */
  guint32 max_states;          /* of a program to which the verdict carries over; 0: no guarantee */
} EverestLearnedBound;

/* Does nothing unless `model`, which may be NULL, is a hypothesis. `required`, which may be NULL,
 * has the inputs that the verdict needs. */
void everest_learned_bound_add(EverestLearnedBound *self, const EverestLts *model,
                               const EverestAlphabet *required);
void everest_learned_bound_clear(EverestLearnedBound *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestLearnedBound, everest_learned_bound_clear)

/* Whether a model is a hypothesis from a stopped run. */
static inline gboolean everest_learned_bound_is_missing(const EverestLearnedBound *self)
{
  return self->inputs && !self->max_states;
}

/* Whether the absence of a fault in the models says nothing about the program. */
static inline gboolean everest_learned_bound_lacks_guarantee(const EverestLearnedBound *self)
{
  return self->inputs && (!self->max_states || self->unlearned_inputs);
}
