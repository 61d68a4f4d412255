#include "verification/input-loops.h"

#include "automata/quiescence.h"
#include "base/i18n.h"
#include "model/builder.h"

constexpr guint64 MIN_LOOPS_PER_ELEMENT = 16; /* state or transition of either model */
constexpr guint64 LOOPS_PER_STEP = 4;         /* that take as long as one step of the search */

/* Over-approximates the pairs of states that one suspension trace reaches in both models. */
typedef struct {
  const EverestLts *specification, *implementation;
  EverestLabelId *implementation_labels; /* by the specification's label */
  EverestKeyTable pairs;
  EverestKeyTable loops; /* an implementation state and an input of the specification */
  guint64 work, max_work;
} LoopSearch;

static void clear_loop_search(LoopSearch *self)
{
  g_free(self->implementation_labels);
  everest_key_table_clear(&self->pairs);
  everest_key_table_clear(&self->loops);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoopSearch, clear_loop_search)

static void add_pair(LoopSearch *self, EverestStateId state, EverestStateId specified)
{
  everest_key_table_add(&self->pairs, everest_key(state, specified));
}

static bool add_successors(LoopSearch *self, EverestEdges edges, EverestStateId specified,
                           EverestBudget *budget, GError **error)
{
  EVEREST_FOR_EDGES(edge, edges) {
    if (!everest_budget_tick(budget, self->work++, error))
      return false;
    add_pair(self, edge->target, specified);
  }
  return true;
}

/* δ may be an implied loop on either side, so each side takes it alone, like τ. */
static bool expand_pair(LoopSearch *self, guint64 pair, EverestBudget *budget, GError **error)
{
  EverestStateId state = everest_key_high(pair), specified = everest_key_low(pair);
  EverestEdges edges = everest_lts_edges(self->implementation, state);
  const EverestAlphabet *alphabet = self->specification->alphabet;
  EverestLabelId delta = self->implementation->alphabet->delta;
  if (!add_successors(self, everest_edges_with_label(edges, EVEREST_TAU), specified, budget,
                      error) ||
      !add_successors(self, everest_edges_with_label(edges, delta), specified, budget, error))
    return false;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->specification, specified)) {
    if (!everest_budget_tick(budget, self->work++, error))
      return false;
    if (self->work > self->max_work)
      break;
    if (edge->label == EVEREST_TAU || edge->label == alphabet->delta) {
      add_pair(self, state, edge->target);
      continue;
    }
    EverestEdges matches =
        everest_edges_with_label(edges, self->implementation_labels[edge->label]);
    if (!add_successors(self, matches, edge->target, budget, error))
      return false;
    if (!everest_edges_count(matches) && everest_alphabet_is_input(alphabet, edge->label)) {
      everest_key_table_add(&self->loops, everest_key(state, edge->label));
      add_pair(self, state, edge->target);
    }
  }
  return true;
}

static guint64 count_elements(const EverestLts *lts)
{
  return (guint64)lts->state_count + everest_lts_edge_count(lts);
}

EverestLts *everest_add_reachable_input_loops(const EverestLts *specification,
                                              const EverestLts *implementation, bool always_omits,
                                              EverestBudget *budget, GError **error)
{
  everest_budget_begin(budget, N_("adding input loops"), 0);
  const EverestAlphabet *alphabet = specification->alphabet;
  g_autoptr(EverestAlphabet) both = everest_alphabet_union(implementation->alphabet, alphabet);
  guint64 loop_count = 0;
  for (EverestLabelId label = 0; label < both->count; label++)
    loop_count += everest_alphabet_is_input(both, label) ? implementation->state_count : 0;
  if (!always_omits && loop_count < MIN_LOOPS_PER_ELEMENT * (count_elements(specification) +
                                                             count_elements(implementation)))
    return everest_lts_input_enabled(implementation, alphabet, budget, error);

  g_auto(LoopSearch) self = {
      specification, implementation, everest_alphabet_map(alphabet, implementation->alphabet),
      .max_work = always_omits ? G_MAXINT32 : MIN(loop_count / LOOPS_PER_STEP, G_MAXINT32)};
  add_pair(&self, implementation->initial, specification->initial);
  for (gsize i = 0; i < self.pairs.keys.len && self.work <= self.max_work; i++)
    if (!expand_pair(&self, self.pairs.keys.data[i], budget, error))
      return nullptr;
  everest_key_table_clear(&self.pairs);
  if (self.work > self.max_work) {
    everest_key_table_clear(&self.loops);
    return everest_lts_input_enabled(implementation, alphabet, budget, error);
  }

  g_auto(EverestBuilder) builder = {.state_count = implementation->state_count};
  for (gsize i = 0; i < self.loops.keys.len; i++) {
    guint64 loop = self.loops.keys.data[i];
    everest_builder_add(&builder, everest_key_high(loop), everest_key_low(loop),
                        everest_key_high(loop));
  }
  g_autofree EverestLabelId *label_ids = everest_alphabet_map(alphabet, both);
  g_autoptr(EverestLts) loops = everest_builder_finish(&builder, both, label_ids, 0);
  return everest_lts_add_input_loops(implementation, loops, budget, error);
}
