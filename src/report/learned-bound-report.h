/* The words for a verdict that rests on a learned model, shared by every check. */
#pragma once

#include "model/learned-bound.h"
#include "report/report.h"

/* For a check that found no fault: `pass_sentence` with the bound, if there is one; or why the
 * check is inconclusive. */
char *everest_learned_bound_format_pass(const EverestLearnedBound *bound,
                                        const char *pass_sentence);
/* For a check that found a fault: `fault_sentence`, and how far it holds for the program. */
char *everest_learned_bound_format_fault(const EverestLearnedBound *bound,
                                         const char *fault_sentence);
/* "The model was learned without the input ?b.", for a `bound` with `unlearned_inputs`. */
char *everest_learned_bound_format_unlearned(const EverestLearnedBound *bound);

/* Adds "max_states", which is null for 0. */
void everest_max_states_write_json(guint32 max_states, JsonBuilder *json);
/* Adds nothing without a learned model. */
void everest_learned_bound_write_json(const EverestLearnedBound *bound, JsonBuilder *json);
