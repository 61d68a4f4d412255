/* Which of a specification's labels a label of a purpose stands for. */
#pragma once

#include "model/lts.h"

/* As the file has it, but without the direction that a chart gives even to ACCEPT, REFUSE, * and δ.
 */
const char *everest_purpose_spelling(const EverestLts *purpose, EverestLabelId label);

/* Whether `text` is `keyword`, such as ACCEPT, in any case, or is TESTOR's name for it. */
bool everest_purpose_is_keyword(const char *text, const char *keyword);

/* Appends those that `label` names outright: "a", "?a", "a?", "delta". A LOTOS purpose names its
 * gates in any case. */
void everest_purpose_match_literally(const EverestLts *purpose, EverestLabelId label,
                                     const EverestAlphabet *alphabet, EverestIds *matches);

/* Fills `matches` with those or, when there are none, with the inputs and outputs that `label`
 * matches in full as a basic POSIX expression, CADP's kind, or failing that as an extended one.
 * Matching nothing is an error. */
gboolean everest_purpose_match(const EverestLts *purpose, EverestLabelId label,
                               const EverestAlphabet *alphabet, EverestIds *matches,
                               GError **error);
