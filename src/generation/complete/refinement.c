#include "generation/complete/refinement.h"

#include "base/intern.h"

typedef struct {
  guint32 start, end; /* ranks */
} Block;

typedef struct {
  EverestRefinement *result;
  const EverestMealy *machine;
  EverestMealyPredecessors predecessors;
  guint32 round;
  guint32 *order;       /* by rank: the state */
  Block *blocks;        /* by block */
  guint32 *dirty_round; /* by state: the last round that put it in `dirty` */
  EverestIds dirty;     /* the states to examine in the next round */
  EverestIds signature;
  EverestInterner signatures;
  EverestKeys groups; /* the signature's id, and the state */
} Refiner;

static void clear_refiner(Refiner *self)
{
  everest_mealy_predecessors_clear(&self->predecessors);
  g_free(self->order);
  g_free(self->blocks);
  g_free(self->dirty_round);
  everest_vec_clear(&self->dirty);
  everest_vec_clear(&self->signature);
  everest_interner_clear(&self->signatures);
  everest_vec_clear(&self->groups);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Refiner, clear_refiner)

static guint32 intern_signature(Refiner *self, guint32 state)
{
  const guint32 *block_of = self->result->block_of;
  self->signature.len = 0;
  everest_vec_push(&self->signature, block_of[state]);
  for (guint32 input = 0; input < self->machine->inputs.len; input++) {
    guint32 target = everest_mealy_next(self->machine, state, input);
    everest_vec_push(&self->signature, self->round == 1 || target == EVEREST_NONE
                                           ? everest_mealy_output(self->machine, state, input)
                                           : block_of[target]);
  }
  return everest_interner_add_ids(&self->signatures, self->signature.data, self->signature.len);
}

static void mark_dirty(Refiner *self, guint32 state)
{
  if (self->dirty_round[state] != self->round)
    everest_vec_push(&self->dirty, state);
  self->dirty_round[state] = self->round;
}

static void add_block(Refiner *self, Block block)
{
  guint32 id = self->result->block_count++;
  self->blocks[id] = block;
  for (guint32 rank = block.start; rank < block.end; rank++) {
    guint32 state = self->order[rank];
    self->result->block_of[state] = id;
    if (self->predecessors.has_loop[state])
      mark_dirty(self, state);
    EverestIdSpan transitions = everest_mealy_get_incoming(&self->predecessors, state);
    for (gsize i = 0; i < transitions.len; i++)
      mark_dirty(self, (guint32)(transitions.data[i] / self->machine->inputs.len));
  }
}

/* Separates the `count` states of `group` from the rest of their block. */
static void split_block(Refiner *self, const guint64 *group, gsize count)
{
  guint32 *ranks = self->result->ranks;
  Block *block = &self->blocks[self->result->block_of[everest_key_low(group[0])]];
  if (count == block->end - block->start)
    return;
  guint32 boundary = block->end;
  for (gsize i = 0; i < count; i++) {
    guint32 state = everest_key_low(group[i]);
    guint32 displaced = self->order[--boundary];
    ranks[displaced] = ranks[state];
    self->order[ranks[state]] = displaced;
    ranks[state] = boundary;
    self->order[boundary] = state;
  }
  self->result->split_rounds[boundary] = self->round;
  Block rest = {block->start, boundary};
  Block moved = {boundary, block->end};
  bool is_rest_smaller = rest.end - rest.start < count;
  *block = is_rest_smaller ? moved : rest;
  add_block(self, is_rest_smaller ? rest : moved);
}

static void run_round(Refiner *self)
{
  EverestKeys *groups = &self->groups;
  groups->len = 0;
  everest_interner_reset(&self->signatures, self->dirty.len);
  for (gsize i = 0; i < self->dirty.len; i++) {
    guint32 state = self->dirty.data[i];
    everest_vec_push(groups, everest_key(intern_signature(self, state), state));
  }
  self->dirty.len = 0;
  everest_sort_keys(groups->data, groups->len);
  for (gsize start = 0, end = 0; start < groups->len; start = end) {
    while (end < groups->len &&
           everest_key_high(groups->data[end]) == everest_key_high(groups->data[start]))
      end++;
    split_block(self, groups->data + start, end - start);
  }
}

bool everest_refinement_init(EverestRefinement *self, const EverestMealy *machine,
                             EverestBudget *budget, GError **error)
{
  guint32 state_count = machine->states;
  *self = (EverestRefinement){.block_count = 1,
                              .block_of = g_new0(guint32, state_count),
                              .ranks = g_new(guint32, state_count),
                              .split_rounds = everest_new_unset(state_count)};
  g_auto(Refiner) refiner = {.result = self,
                             .machine = machine,
                             .order = g_new(guint32, state_count),
                             .blocks = g_new(Block, state_count),
                             .dirty_round = g_new0(guint32, state_count)};
  everest_mealy_predecessors_init(&refiner.predecessors, machine);
  refiner.blocks[0] = (Block){0, state_count};
  for (guint32 state = 0; state < state_count; state++) {
    self->ranks[state] = refiner.order[state] = state;
    everest_vec_push(&refiner.dirty, state);
  }
  while (refiner.dirty.len) {
    if (!everest_budget_check(budget, error))
      return false;
    refiner.round++;
    run_round(&refiner);
  }
  return true;
}

void everest_refinement_clear(EverestRefinement *self)
{
  g_free(self->block_of);
  g_free(self->ranks);
  g_free(self->split_rounds);
}
