/* Purposes that name hidden actions. As in TGV, the purpose then follows the specification before
 * hiding, and the suspension automaton is that of their product. */
#pragma once

#include "generation/purpose/aim.h"
#include "model/source.h"

/* `alphabet`, and its hidden actions as plain labels; nullptr if it has none but τ. */
EverestAlphabet *everest_alphabet_reveal_hidden(const EverestAlphabet *alphabet);

/* The product, which has the alphabet and the suspension traces of `specification`. It reads the
 * specification's file again. Borrows `aim`, which is over the revealed alphabet, and
 * `purpose_states`, which receives the purpose's state for each state of the product. */
EverestSource *everest_hidden_product_new(const EverestSource *specification, EverestAim *aim,
                                          EverestIds *purpose_states, EverestBudget *budget,
                                          GError **error);
