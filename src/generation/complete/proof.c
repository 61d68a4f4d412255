#include "generation/complete/proof.h"

#include "base/i18n.h"

constexpr int NEAR = 8;         /* the distance from which a test's end counts as no help */
constexpr int CANDIDATES = 600; /* unfinished states that are compared before each transition */

typedef struct {
  const EverestMealy *machine;
  const EverestProofStrategy *strategy;
  EverestEvidence *evidence;
  EverestSeparator *separator;
  const EverestPairs *pairs;
  EverestCliques *cliques;
  guint32 source; /* of the transition at hand */
  /* The nodes on the two ways, in turn. */
  EverestIds ways;
  guint32 *proven; /* by state: how many of its inputs are proven or unspecified */
  EverestBudget *budget;
} Prover;

static void clear_prover(Prover *self)
{
  everest_vec_clear(&self->ways);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prover, clear_prover)

/* Post-order, since what tells the children apart often serves the parent. */
static gboolean identify_below(Prover *self, guint32 node, GError **error)
{
  guint32 state = everest_evidence_state(self->evidence, node);
  bool is_leaf = everest_cliques_push_state(self->cliques, state);
  bool succeeded = true;
  for (guint32 input = 0; succeeded && !is_leaf && input < self->machine->inputs.len; input++)
    succeeded = !everest_mealy_has_input(self->machine, state, input) ||
                identify_below(self, everest_evidence_add(self->evidence, node, &input, 1), error);
  everest_cliques_pop_state(self->cliques, state);
  if (!succeeded || self->evidence->nodes.data[node].identified)
    return succeeded;
  everest_separator_identify(self->separator, node, self->source);
  return everest_budget_check(self->budget, error);
}

static void part_from_earlier(Prover *self, guint32 node)
{
  const EverestEvidence *evidence = self->evidence;
  for (gsize i = 0; i < self->ways.len && !everest_evidence_in_basis(evidence, node); i++) {
    guint32 earlier = self->ways.data[i];
    if (!everest_evidence_in_basis(evidence, earlier) &&
        everest_pairs_length(self->pairs, everest_evidence_state(evidence, earlier),
                             everest_evidence_state(evidence, node)))
      everest_separator_part(self->separator, earlier, node);
  }
}

static gboolean part_ways(Prover *self, guint32 u, guint32 v, GError **error)
{
  part_from_earlier(self, u);
  part_from_earlier(self, v);
  guint32 state = everest_evidence_state(self->evidence, u);
  bool is_leaf = everest_cliques_push_state(self->cliques, state);
  everest_ids_append(&self->ways, (guint32[]){u, v}, 2);
  bool succeeded = true;
  for (guint32 input = 0; succeeded && !is_leaf && input < self->machine->inputs.len; input++)
    succeeded = !everest_mealy_has_input(self->machine, state, input) ||
                part_ways(self, everest_evidence_next(self->evidence, u, input),
                          everest_evidence_next(self->evidence, v, input), error);
  self->ways.len -= 2;
  everest_cliques_pop_state(self->cliques, state);
  return succeeded && (is_leaf || everest_budget_check(self->budget, error));
}

static gboolean prove(Prover *self, guint32 state, guint32 input, GError **error)
{
  guint32 u = everest_evidence_add(self->evidence, state, &input, 1);
  guint32 v = everest_mealy_next(self->machine, state, input);
  self->source = state;
  if (!identify_below(self, u, error) || !identify_below(self, v, error) ||
      !part_ways(self, u, v, error))
    return FALSE;
  everest_evidence_prove(self->evidence, state, input);
  self->proven[state]++;
  return TRUE;
}

static gboolean is_proven(const Prover *self, guint32 state, guint32 input)
{
  return !everest_mealy_has_input(self->machine, state, input) ||
         everest_evidence_in_basis(self->evidence,
                                   everest_evidence_next(self->evidence, state, input));
}

/* The inputs that the tests which end nearest would save over new ones. */
static gint64 saving_at(const Prover *self, guint32 state, const EverestIds *ends)
{
  const EverestEvidence *evidence = self->evidence;
  guint32 depth = everest_evidence_distance(evidence, 0, state);
  guint32 at_distance[NEAR] = {0};
  for (gsize i = 0; i < ends->len; i++) {
    guint32 distance = everest_evidence_distance(evidence, ends->data[i], state);
    if (distance < MIN(depth, NEAR))
      at_distance[distance] += evidence->nodes.data[ends->data[i]].waiting;
  }
  guint32 wanted = 2 * (guint32)self->machine->inputs.len;
  gint64 saving = 0;
  for (guint32 distance = 0; distance < MIN(depth, NEAR); distance++) {
    guint32 used = MIN(wanted, at_distance[distance]);
    saving += used * (depth - distance);
    wanted -= used;
  }
  return saving;
}

/* The source and the input of the transition to prove next, or EVEREST_NONE for both. */
static guint64 next_transition(const Prover *self)
{
  const EverestEvidence *evidence = self->evidence;
  const EverestProofStrategy *weights = self->strategy;
  gint64 inputs = (gint64)self->machine->inputs.len;
  g_auto(EverestIds) ends = {0};
  for (guint32 state = 0; state < self->machine->states; state++)
    if (evidence->nodes.data[state].waiting)
      everest_vec_push(&ends, state);
  guint64 best = G_MAXUINT64;
  gint64 best_score = G_MININT64;
  for (guint32 state = 0, compared = 0; state < self->machine->states && compared < CANDIDATES;
       state++) {
    if (self->proven[state] == inputs)
      continue;
    compared++;
    gint64 base = weights->at_hand * saving_at(self, state, &ends) +
                  weights->depth * inputs * everest_evidence_distance(evidence, 0, state);
    for (guint32 input = 0; input < inputs; input++) {
      if (is_proven(self, state, input))
        continue;
      guint32 node = everest_evidence_next(evidence, state, input);
      guint32 target = everest_mealy_next(self->machine, state, input);
      gint64 score =
          base + weights->finished * (gint64)self->proven[target] +
          (target == state ? weights->loop * inputs : 0) +
          (node == EVEREST_NONE ? 0
                                : weights->waiting * (gint64)evidence->nodes.data[node].waiting);
      if (score > best_score) {
        best_score = score;
        best = everest_key(state, input);
      }
    }
  }
  return best;
}

EverestEvidence *everest_prove_transitions(const EverestProbes *probes, EverestCliques *cliques,
                                           const EverestProofStrategy *strategy, guint64 *work,
                                           EverestBudget *budget, GError **error)
{
  const EverestMealy *machine = probes->machine;
  g_autoptr(EverestEvidence) evidence = everest_evidence_new(machine);
  g_autoptr(EverestSeparator) separator = everest_separator_new(evidence, probes, strategy->prices);
  g_autofree guint32 *proven = g_new0(guint32, machine->states);
  g_auto(Prover) self = {machine,        strategy, evidence,         separator,
                         &probes->pairs, cliques,  .proven = proven, .budget = budget};
  for (guint32 state = machine->states; state-- > 0;) {
    if (!everest_budget_check(budget, error))
      return NULL;
    everest_separator_identify(separator, state, 0);
    for (guint32 input = 0; input < machine->inputs.len; input++)
      proven[state] += is_proven(&self, state, input);
  }
  guint64 unproven_count = machine->next.len;
  for (guint32 state = 0; state < machine->states; state++)
    unproven_count -= proven[state];
  everest_budget_begin(budget, N_("proving transitions"), unproven_count);
  for (guint64 next, done = 0; (next = next_transition(&self)) != G_MAXUINT64;) {
    if (!prove(&self, everest_key_high(next), everest_key_low(next), error))
      return NULL;
    *work += MIN(machine->states, CANDIDATES) * machine->inputs.len;
    everest_budget_advance(budget, ++done);
  }
  *work += everest_separator_work(separator) + 8 * (evidence->steps.nodes.len - 1);
  return g_steal_pointer(&evidence);
}
