#include "support/bisimilarity.h"

#include "automata/reduce.h"
#include "model/builder.h"

bool are_branching_bisimilar(const EverestLts *a, const EverestLts *b)
{
  g_auto(EverestBuilder) both = {0};
  const EverestLts *sides[] = {a, b};
  for (guint32 side = 0, base = 1; side < 2; base += sides[side++]->state_count) {
    g_autofree EverestLabelId *label_of = everest_alphabet_map(sides[side]->alphabet, a->alphabet);
    everest_builder_add(&both, 0, EVEREST_TAU, base + sides[side]->initial);
    for (EverestStateId state = 0; state < sides[side]->state_count; state++)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(sides[side], state))
        everest_builder_add(&both, base + state,
                            label_of[edge->label] == EVEREST_NONE ? EVEREST_TAU
                                                                  : label_of[edge->label],
                            base + edge->target);
  }
  g_autoptr(EverestLts) joined = everest_builder_finish(&both, a->alphabet, NULL, 0);
  g_autofree EverestStateId *block_of = NULL;
  everest_lts_unref(everest_lts_reduce(joined, EVEREST_REDUCE_DIVERGENCE, &block_of, NULL, NULL));
  return block_of[1 + a->initial] == block_of[1 + a->state_count + b->initial];
}
