/* An unstable block has an uncovered slice, or several classes of bottom states. Its states that
 * can inertly reach such a slice, or any class but the first, are split from those that cannot.
 *
 * As in the algorithm of Jansen, Groote, Keiren and Wijs, both parts are searched in lockstep, and
 * the one that is complete first moves. A split thus costs the weight of the lighter part, where a
 * state weighs as much as its edges, plus that of the states that it makes bottom states. A state
 * is in the lighter part O(log n) times, and becomes a bottom state once. */
#include "automata/partition-splits.h"

#include "automata/partition-index.h"

/* A backward search along inert edges. */
typedef struct {
  EverestIds states;
  gsize expanded_count;
  guint64 cost; /* charged when a state is found, so that a hub is not expanded out of turn */
  /* The next seed: a state of a class, or a group of a slice. */
  guint32 seed_list, seed;
} Search;

/* The stamps are the number of the split in which the state was last visited. */
typedef struct {
  guint32 reaching_stamp, avoiding_stamp;
  guint32 pending_count; /* inert successors that are not yet known to avoid the splitter */
} Visit;

typedef struct {
  EverestPartitionIndex index;
  Visit *visits;
  Search reaching, avoiding;
  EverestIds avoiding_states; /* `avoiding.states` without those that have an uncovered edge */
  guint32 block, stamp;
  bool has_uncovered;
} Refiner;

static void clear_refiner(Refiner *self)
{
  everest_partition_index_clear(&self->index);
  g_free(self->visits);
  everest_vec_clear(&self->reaching.states);
  everest_vec_clear(&self->avoiding.states);
  everest_vec_clear(&self->avoiding_states);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Refiner, clear_refiner)

static inline void add_to_search(const EverestPartitionIndex *index, Search *search,
                                 EverestStateId state)
{
  const guint32 *incoming = &index->first_incoming[2 * (gsize)state];
  const guint32 *outgoing = &index->lts->first[state];
  search->cost += 1ULL + (incoming[2] - incoming[0]) + (outgoing[1] - outgoing[0]);
  everest_vec_push(&search->states, state);
}

/* The next bottom state, or EVEREST_NONE after the last class. */
static inline EverestStateId take_bottom_seed(const EverestPartitionIndex *index, Search *search)
{
  if (search->seed == EVEREST_NONE) {
    if (search->seed_list == EVEREST_NONE)
      return EVEREST_NONE;
    search->seed = index->classes.data[search->seed_list].first_state;
    search->seed_list = index->classes.data[search->seed_list].link.next;
  }
  EverestStateId state = search->seed;
  search->seed = index->states[state].link.next;
  return state;
}

/* The next state with an uncovered edge, or EVEREST_NONE after the last slice. */
static inline EverestStateId take_uncovered_seed(const EverestPartitionIndex *index, Search *search)
{
  if (search->seed == EVEREST_NONE) {
    if (search->seed_list == EVEREST_NONE)
      return EVEREST_NONE;
    search->seed = index->slices.data[search->seed_list].first_group;
    search->seed_list = index->slices.data[search->seed_list].link.next;
  }
  const EverestIndexGroup *group = &index->groups.data[search->seed];
  search->seed = group->link.next;
  return group->state;
}

static inline void visit_reaching(Refiner *self, EverestStateId state)
{
  if (self->visits[state].reaching_stamp != self->stamp)
    add_to_search(&self->index, &self->reaching, state);
  self->visits[state].reaching_stamp = self->stamp;
}

static inline void visit_avoiding(Refiner *self, EverestStateId state)
{
  Visit *visit = &self->visits[state];
  if (visit->avoiding_stamp != self->stamp)
    visit->pending_count = self->index.states[state].inert_count;
  visit->avoiding_stamp = self->stamp;
  if (!--visit->pending_count)
    add_to_search(&self->index, &self->avoiding, state);
}

static inline void visit_inert_predecessors(Refiner *self, EverestStateId state,
                                            void (*visit)(Refiner *, EverestStateId))
{
  const EverestPartitionIndex *index = &self->index;
  const guint32 *first = &index->first_incoming[2 * (gsize)state];
  for (guint32 i = first[0]; i < first[1]; i++)
    if (index->block_of[index->incoming[i].source] == self->block)
      visit(self, index->incoming[i].source);
}

static bool has_uncovered_edge(const EverestPartitionIndex *index, EverestStateId state)
{
  for (guint32 edge = index->lts->first[state]; edge < index->lts->first[state + 1]; edge++) {
    guint32 group = index->group_of[edge];
    if (group != EVEREST_NONE && index->slices.data[index->groups.data[group].slice].is_uncovered)
      return true;
  }
  return false;
}

/* Both return false when their part is complete. */
static bool advance_reaching(Refiner *self)
{
  Search *search = &self->reaching;
  if (search->expanded_count < search->states.len) {
    visit_inert_predecessors(self, search->states.data[search->expanded_count++], visit_reaching);
    return true;
  }
  EverestStateId seed = self->has_uncovered ? take_uncovered_seed(&self->index, search)
                                            : take_bottom_seed(&self->index, search);
  if (seed == EVEREST_NONE)
    return false;
  search->cost++;
  visit_reaching(self, seed);
  return true;
}

static bool advance_avoiding(Refiner *self)
{
  Search *search = &self->avoiding;
  if (search->expanded_count < search->states.len) {
    EverestStateId state = search->states.data[search->expanded_count++];
    if (self->has_uncovered && self->index.states[state].inert_count &&
        has_uncovered_edge(&self->index, state))
      return true;
    everest_vec_push(&self->avoiding_states, state);
    visit_inert_predecessors(self, state, visit_avoiding);
    return true;
  }
  EverestStateId seed = take_bottom_seed(&self->index, search);
  if (seed == EVEREST_NONE)
    return false;
  add_to_search(&self->index, search, seed);
  return true;
}

static void start_search(Search *search, guint32 seed_list, guint32 seed)
{
  search->states.len = search->expanded_count = search->cost = 0;
  search->seed_list = seed_list;
  search->seed = seed;
}

/* The states to move out of `block`, or nullptr if it is stable. */
static const EverestIds *find_lighter_part(Refiner *self, guint32 block)
{
  const EverestIndexBlock *lists = &self->index.blocks.data[block];
  if (lists->size <= 1)
    return nullptr;
  const EverestIndexClass *class = &self->index.classes.data[lists->first_class];
  self->has_uncovered = lists->first_uncovered != EVEREST_NONE;
  if (!self->has_uncovered && class->link.next == EVEREST_NONE)
    return nullptr;
  self->block = block;
  self->stamp++;
  self->avoiding_states.len = 0;
  start_search(&self->reaching, self->has_uncovered ? lists->first_uncovered : class->link.next,
               EVEREST_NONE);
  start_search(&self->avoiding, self->has_uncovered ? class->link.next : EVEREST_NONE,
               class->first_state);
  for (;;) {
    if (self->avoiding.cost <= self->reaching.cost) {
      if (!advance_avoiding(self))
        return &self->avoiding_states;
    } else if (!advance_reaching(self)) {
      return &self->reaching.states;
    }
  }
}

bool everest_partition_refine_by_splits(const EverestLts *lts, bool branching, guint32 *block_of,
                                        guint32 block_count, EverestBudget *budget, GError **error)
{
  constexpr guint64 CHECK_INTERVAL = 4096; /* in units of Search.cost */
  g_auto(Refiner) self = {};
  if (!everest_partition_index_init(&self.index, lts, branching, block_of, block_count, budget,
                                    error))
    return false;
  self.visits = everest_new0(Visit, lts->state_count);
  guint64 unchecked_cost = 0;
  while (self.index.queue.len) {
    guint32 block = everest_vec_pop(&self.index.queue);
    self.index.blocks.data[block].is_queued = false;
    const EverestIds *part = find_lighter_part(&self, block);
    if (!part)
      continue;
    everest_partition_index_split(&self.index, part);
    unchecked_cost += self.reaching.cost + self.avoiding.cost;
    if (unchecked_cost < CHECK_INTERVAL)
      continue;
    unchecked_cost = 0;
    everest_budget_advance(budget, self.index.blocks.len);
    if (!everest_budget_check(budget, error))
      return false;
  }
  return true;
}
