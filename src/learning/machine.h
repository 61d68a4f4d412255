/* Mealy machines as the learner holds them: an input is an index into the black box's inputs, and
 * an output is the id of its name in an interner, in which "" is silence. */
#pragma once

#include "generation/complete/mealy.h"
#include "learning/black-box.h"

/* Makes it a machine of `state_count` states, and unsets the transitions that it gains. */
void everest_machine_resize(EverestMealy *self, guint32 state_count, guint32 input_count);
/* Replaces `self` with the reachable part of `source`, numbered breadth first. */
void everest_machine_copy_reachable(EverestMealy *self, const EverestMealy *source);

/* Reads `lts` over the inputs of `box`. Inputs that `lts` lacks are left unspecified. */
[[nodiscard]] bool everest_machine_read_lts(EverestMealy *self, const EverestLts *lts,
                                            const EverestBlackBox *box, EverestInterner *outputs,
                                            EverestBudget *budget, GError **error);
/* `input_labels`, unless null, receives the label of each input. */
EverestLts *everest_machine_build_lts(const EverestMealy *self, const EverestBlackBox *box,
                                      const EverestInterner *outputs, EverestLabelId *input_labels);

/* The state after `length` inputs of `word`, in a complete machine. */
guint32 everest_machine_run_word(const EverestMealy *self, const guint32 *word, gsize length);

/* Return false to end the search. */
typedef bool (*EverestDifferenceFunc)(const EverestIds *word, void *data);
/* Reports, shortest first, a word for each pair of states and input on which the machines differ.
 */
void everest_machine_visit_differences(const EverestMealy *a, const EverestMealy *b,
                                       EverestDifferenceFunc visit, void *data);
