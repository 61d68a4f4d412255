#include "generation/complete/complete.h"

#include "base/error.h"
#include "base/i18n.h"
#include "generation/complete/proof.h"
#include "generation/complete/schedule.h"

/* The search for a good strategy ends by work done, not by the clock, so that a specification
 * always gets the same suite. */
constexpr int MAX_WORK = 100000000;
constexpr int MAX_ATTEMPTS = 400;
constexpr int ATTEMPTS_PER_TRANSITION = 4;
constexpr guint64 MAX_LOWERED_PATHS = EVEREST_MAX_COMPLETE_WORDS / 10;
/* The search often gives the smaller suite, but its time is quadratic or cubic in the states. */
constexpr guint32 MAX_SEARCHED_STATES = 200;

static const EverestProofStrategy FIRST_STRATEGY = {
    .prices =
        {.shared_rival = 2, .own_rival = 40, .proven_end = 4, .unproven_end = 1, .further_word = 4},
    .waiting = 8,
    .at_hand = 2,
    .finished = 0,
    .depth = -3,
    .loop = 2,
};

/* Changes two of its numbers a little. */
static EverestProofStrategy varied(EverestProofStrategy strategy, GRand *random)
{
  EverestPrices *prices = &strategy.prices;
  int *numbers[] = {&prices->shared_rival, &prices->own_rival,    &prices->proven_end,
                    &prices->unproven_end, &prices->further_word, &strategy.waiting,
                    &strategy.at_hand,     &strategy.finished,    &strategy.depth,
                    &strategy.loop};
  for (guint i = 0; i < 2; i++) {
    int *number = numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))];
    int reach = 3 + ABS(*number) / 2;
    *number += g_rand_int_range(random, -reach, reach + 1);
    *number = CLAMP(*number, -100, 100);
  }
  prices->shared_rival = ABS(prices->shared_rival);
  prices->own_rival = ABS(prices->own_rival);
  prices->further_word = ABS(prices->further_word);
  return strategy;
}

/* Hill climbing: every strategy gives a complete suite, and the one with fewest inputs is kept. */
static EverestEvidence *smallest_evidence(const EverestProbes *probes, EverestCliques *cliques,
                                          EverestBudget *budget, GError **error)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(EverestEvidence) best = NULL;
  EverestProofStrategy best_strategy = FIRST_STRATEGY;
  gsize attempts = MIN(MAX_ATTEMPTS, ATTEMPTS_PER_TRANSITION * probes->machine->next.len);
  guint64 work = 0;
  for (gsize made = 0; made < attempts && (!made || work + work / made < MAX_WORK); made++) {
    EverestProofStrategy strategy = best ? varied(best_strategy, random) : best_strategy;
    g_autoptr(EverestEvidence) evidence =
        everest_prove_transitions(probes, cliques, &strategy, &work, budget, error);
    if (!evidence)
      return NULL;
    if (!best || evidence->steps.nodes.len <= best->steps.nodes.len) {
      g_clear_pointer(&best, everest_evidence_free);
      best = g_steal_pointer(&evidence);
      best_strategy = strategy;
    }
  }
  return g_steal_pointer(&best);
}

/* The tests are those of `sequences` that are no prefix of another, with their outputs. */
static EverestCompleteSuite *build_suite(const EverestMealy *machine,
                                         const EverestTraces *sequences, guint32 max_states)
{
  EverestCompleteSuite *self = g_new(EverestCompleteSuite, 1);
  *self = (EverestCompleteSuite){.minimal_states = machine->states,
                                 .max_states = max_states,
                                 .is_partial = everest_mealy_is_partial(machine),
                                 .is_bound_lowered = max_states < machine->states};
  EverestTraces *tests = &self->tests;
  gsize count;
  g_autofree EverestIdSpan *longest = everest_traces_longest(sequences, &count);
  everest_vec_reserve(&tests->labels, 2 * sequences->labels.len);
  for (gsize test = 0; test < count; test++) {
    guint32 state = 0;
    for (gsize i = 0; i < longest[test].len; i++) {
      guint32 input = longest[test].data[i];
      everest_vec_push(&tests->labels, machine->inputs.data[input]);
      everest_vec_push(&tests->labels, everest_mealy_output(machine, state, input));
      state = everest_mealy_next(machine, state, input);
    }
    everest_traces_end(tests);
  }
  return self;
}

static bool check_state_count(const EverestMealy *machine, const char *path, GError **error)
{
  return machine->states <= EVEREST_MAX_MEALY_STATES ||
         everest_error_at(error, (EverestPlace){.file = path},
                          _("the method “complete” takes machines of at most %s states, and this "
                            "one has %s when minimised; use the method “cover”"),
                          everest_count(EVEREST_MAX_MEALY_STATES).text,
                          everest_count(machine->states).text);
}

/* The largest bound from `low` to `high` whose paths fit `max_path_count`; otherwise `low`. */
static guint32 find_largest_bound(EverestCliques *cliques, guint32 low, guint32 high,
                                  guint64 max_path_count)
{
  while (low < high) {
    cliques->max_states = high - (high - low) / 2;
    if (everest_cliques_fit_limit(cliques, max_path_count))
      low = cliques->max_states;
    else
      high = cliques->max_states - 1;
  }
  return low;
}

static bool choose_bound(EverestCliques *cliques, guint32 state_count, guint extra_states,
                         GError **error)
{
  cliques->max_states = state_count;
  if (cliques->largest_size < state_count &&
      !everest_cliques_fit_limit(cliques, EVEREST_MAX_COMPLETE_WORDS)) {
    cliques->max_states = find_largest_bound(cliques, 1, state_count - 1, MAX_LOWERED_PATHS);
    return true;
  }
  guint32 bound = find_largest_bound(cliques, state_count,
                                     state_count + MIN(extra_states, EVEREST_MAX_EXTRA_STATES),
                                     EVEREST_MAX_COMPLETE_WORDS);
  cliques->max_states = bound;
  return bound - state_count == extra_states ||
         everest_error_in_field(
             error, "extra-states",
             _("the suite would be too large, since each extra state multiplies it by the "
               "number of inputs; for this specification the most extra states is %u"),
             bound - state_count);
}

static EverestCompleteSuite *search_suite(const EverestMealy *machine, guint extra_states,
                                          EverestBudget *budget, GError **error)
{
  g_autoptr(EverestProbes) probes = everest_probes_new(machine, budget, error);
  g_auto(EverestCliques) cliques = {};
  if (!probes || !everest_cliques_init(&cliques, &probes->pairs, budget, error) ||
      !choose_bound(&cliques, machine->states, extra_states, error) ||
      !everest_probes_fill_stock(probes, budget, error))
    return nullptr;
  g_autoptr(EverestEvidence) evidence = smallest_evidence(probes, &cliques, budget, error);
  if (!evidence)
    return nullptr;
  g_auto(EverestTraces) sequences = {};
  g_auto(EverestIds) inputs = {};
  for (gsize test = 0; test < evidence->tests.len; test++) {
    everest_search_tree_get_trace(&evidence->steps, evidence->tests.data[test].last, &inputs);
    everest_ids_append(&sequences.labels, inputs.data, inputs.len);
    everest_traces_end(&sequences);
  }
  return build_suite(machine, &sequences, cliques.max_states);
}

static EverestCompleteSuite *schedule_suite(const EverestMealy *machine, guint extra_states,
                                            EverestBudget *budget, GError **error)
{
  g_auto(EverestCliques) cliques = {};
  everest_cliques_init_single(&cliques, machine);
  g_auto(EverestTraces) sequences = {};
  if (!choose_bound(&cliques, machine->states, extra_states, error) ||
      !everest_schedule_tests(machine, extra_states, &sequences, budget, error))
    return nullptr;
  return build_suite(machine, &sequences, cliques.max_states);
}

static EverestCompleteSuite *generate_suite(const EverestMealy *machine, guint extra_states,
                                            EverestCompleteAlgorithm algorithm,
                                            EverestBudget *budget, GError **error)
{
  if (algorithm == EVEREST_COMPLETE_SEARCH || everest_mealy_is_partial(machine))
    return search_suite(machine, extra_states, budget, error);
  g_autoptr(EverestCompleteSuite) scheduled = schedule_suite(machine, extra_states, budget, error);
  if (!scheduled || algorithm == EVEREST_COMPLETE_SCHEDULE || machine->states > MAX_SEARCHED_STATES)
    return g_steal_pointer(&scheduled);
  g_autoptr(EverestCompleteSuite) searched = search_suite(machine, extra_states, budget, error);
  return searched && scheduled->tests.labels.len < searched->tests.labels.len
             ? g_steal_pointer(&scheduled)
             : g_steal_pointer(&searched);
}

EverestCompleteSuite *everest_complete_suite_full(const EverestLts *specification,
                                                  guint extra_states,
                                                  EverestCompleteAlgorithm algorithm,
                                                  EverestBudget *budget, GError **error)
{
  g_auto(EverestMealy) machine = {0};
  if (!everest_mealy_from_partial_lts(&machine, specification, budget, error))
    return NULL;
  guint32 states = machine.states;
  if (!everest_mealy_minimise(&machine, budget, error) ||
      !check_state_count(&machine, specification->path, error))
    return NULL;
  EverestCompleteSuite *self = generate_suite(&machine, extra_states, algorithm, budget, error);
  if (self)
    self->states = states;
  return self;
}

EverestCompleteSuite *everest_complete_suite(const EverestLts *specification, guint extra_states,
                                             EverestBudget *budget, GError **error)
{
  return everest_complete_suite_full(specification, extra_states, EVEREST_COMPLETE_AUTOMATIC,
                                     budget, error);
}

void everest_complete_suite_free(EverestCompleteSuite *self)
{
  everest_traces_clear(&self->tests);
  g_free(self);
}
