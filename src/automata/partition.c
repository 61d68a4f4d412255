/* Each round gives a signature to the dirty states only: those with an edge to a state that changed
 * block, and those that reach them by inert τ steps. Such a state cannot be equivalent to a clean
 * one. The largest part of a block keeps its number, so a state moves at most log n times.
 *
 * Branching signatures are inductive (Martens and Laveaux): instead of copying the signatures of
 * its inert successors, a state names their classes, and joins the last of them if that one can do
 * all the rest.
 *
 * A round can cost a pass over the model and move one state. Rounds are therefore paid from a
 * credit that only moves replenish, and when it runs out partition-splits.c completes the
 * partition. */
#include "automata/partition.h"

#include "automata/partition-splits.h"
#include "automata/quiescence.h"
#include "automata/short-sort.h"
#include "model/predecessors.h"

/* Marks in a signature, in the place of a label; they sort last. */
#define MARK_BLOCK (EVEREST_NONE - 1)
#define MARK_INERT EVEREST_NONE

constexpr int DENSE_SHARE = 32; /* from this share of the states on, scanning beats sorting */
/* From this share of the states on, a round that moves them makes every state dirty. */
constexpr gsize MASS_MOVE_SHARE = 4;
/* So many scans for dirty states cost about as much as building the lists of predecessors. */
constexpr guint MAX_SCANS = 4;
/* The credit at the start, in passes over the model, and for a move, in states of average degree.
 */
constexpr double INITIAL_CREDIT = 1.5;
constexpr gint64 MOVE_CREDIT = 16;
constexpr gint64 MAX_CREDIT = 5; /* in passes; the splits cost about as much */

typedef struct {
  gsize members; /* where its list starts, which may still name states that left */
  guint32 listed, size;
  guint32 dirty, largest_class; /* in this round */
} Block;

/* The dirty states of one block that have one signature. */
typedef struct {
  guint32 block, size, new_block;
} Class;

typedef struct {
  const EverestLts *lts;
  gboolean branching;
  EverestPredecessors by_tau, by_others; /* built when `scan_count` reaches MAX_SCANS */
  guint scan_count;
  guint32 *block_of;
  guint32 *class_of;
  guint8 *is_dirty;
  EverestIds dirty, moved, members;
  EVEREST_VEC(Block) blocks;
  EVEREST_VEC(Class) classes;
  EverestInterner signatures;
  EverestKeys signature;
  guint64 work;
  gint64 credit; /* in states and edges visited */
} Partition;

static void partition_clear(Partition *self)
{
  everest_predecessors_clear(&self->by_tau);
  everest_predecessors_clear(&self->by_others);
  g_clear_pointer(&self->block_of, g_free);
  g_clear_pointer(&self->class_of, g_free);
  g_clear_pointer(&self->is_dirty, g_free);
  everest_vec_clear(&self->dirty);
  everest_vec_clear(&self->moved);
  everest_vec_clear(&self->members);
  everest_vec_clear(&self->blocks);
  everest_vec_clear(&self->classes);
  everest_vec_clear(&self->signature);
  everest_interner_clear(&self->signatures);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partition, partition_clear)

static gboolean all_but_last_within(const EverestKeys *keys, EverestIdSpan signature)
{
  const guint64 *other = (const void *)signature.data;
  const guint64 *end = other + signature.len / 2;
  for (gsize i = 0; i + 1 < keys->len; i++) {
    while (other < end && *other < keys->data[i])
      other++;
    if (other == end || *other != keys->data[i])
      return FALSE;
  }
  return TRUE;
}

static guint32 class_for(Partition *self, EverestStateId state)
{
  EverestEdges edges = everest_lts_edges(self->lts, state);
  EverestKeys *keys = &self->signature;
  guint32 block = self->block_of[state];
  gsize degree = everest_edges_count(edges);
  everest_vec_reserve(keys, 2 * degree + 2);
  self->credit -= (gint64)degree + 1;
  /* Inert marks wait behind the other keys, so that the signature is nearly sorted. */
  guint64 *next = keys->data, *inert = keys->data + degree + 1;
  gsize inert_count = 0;
  for (; self->branching && everest_edges_have_tau(edges); edges.begin++) {
    EverestStateId target = edges.begin->target;
    guint32 target_block = target == state ? EVEREST_NONE : self->block_of[target];
    bool is_inert = (target_block == block) & self->is_dirty[target];
    inert[inert_count] = everest_key(MARK_INERT, self->class_of[target]);
    inert_count += is_inert;
    *next = everest_key(EVEREST_TAU, target_block);
    next += !is_inert;
  }
  if (inert_count == degree && degree == 1)
    return everest_key_low(*inert);
  EVEREST_FOR_EDGES(edge, edges)
    *next++ = everest_key(edge->label, self->block_of[edge->target]);
  *next++ = everest_key(MARK_BLOCK, block);
  for (gsize i = 0; i < inert_count; i++)
    *next++ = inert[i];
  keys->len = everest_sort_short_keys(keys->data, (gsize)(next - keys->data));

  guint64 last = everest_vec_last(keys);
  if (everest_key_high(last) == MARK_INERT &&
      all_but_last_within(keys, everest_interner_ids(&self->signatures, everest_key_low(last))))
    return everest_key_low(last);
  return everest_interner_add_ids(&self->signatures, (const void *)keys->data, keys->len * 2);
}

static gboolean classify(Partition *self, EverestBudget *budget, GError **error)
{
  gsize expected_count = MAX(self->blocks.len * 4, self->lts->alphabet->count);
  everest_interner_reset(&self->signatures, MIN(self->dirty.len, expected_count));
  self->classes.len = 0;
  for (gsize i = 0; i < self->dirty.len; i++) {
    if (!everest_budget_tick(budget, self->work++, error))
      return FALSE;
    EverestStateId state = self->dirty.data[i];
    guint32 class = self->class_of[state] = class_for(self, state);
    if (class == self->classes.len)
      everest_vec_push(&self->classes, (Class){.block = self->block_of[state]});
    self->classes.data[class].size++;
  }
  return TRUE;
}

static guint32 new_block(Partition *self, guint32 size)
{
  everest_vec_push(&self->blocks, (Block){.members = self->members.len, .size = size});
  everest_vec_reserve(&self->members, self->members.len + size);
  self->members.len += size;
  return (guint32)self->blocks.len - 1;
}

static inline void move(Partition *self, EverestStateId state, guint32 to)
{
  Block *block = &self->blocks.data[to];
  self->members.data[block->members + block->listed++] = state;
  self->blocks.data[self->block_of[state]].size--;
  self->block_of[state] = to;
  self->moved.data[self->moved.len++] = state;
}

static void move_clean_states(Partition *self, guint32 from, guint32 count)
{
  guint32 to = new_block(self, count);
  Block *block = &self->blocks.data[from];
  guint32 *members = self->members.data + block->members;
  guint32 kept = 0;
  for (guint32 i = 0; i < block->listed; i++) {
    if (self->block_of[members[i]] != from)
      continue;
    if (self->is_dirty[members[i]])
      members[kept++] = members[i];
    else
      move(self, members[i], to);
  }
  block->listed = kept;
}

static void split_blocks(Partition *self)
{
  Class *classes = self->classes.data;
  for (guint32 i = 0; i < self->classes.len; i++) {
    Block *block = &self->blocks.data[classes[i].block];
    if (!block->dirty || classes[i].size > classes[block->largest_class].size)
      block->largest_class = i;
    block->dirty += classes[i].size;
  }
  self->moved.len = 0;
  for (guint32 i = 0; i < self->classes.len; i++) {
    Block *block = &self->blocks.data[classes[i].block];
    guint32 clean = block->size - block->dirty;
    gboolean stays = block->largest_class == i && classes[i].size > clean;
    if (block->largest_class == i)
      block->dirty = 0;
    if (stays && clean)
      move_clean_states(self, classes[i].block, clean);
    classes[i].new_block = stays ? classes[i].block : new_block(self, classes[i].size);
  }
  for (gsize i = 0; i < self->dirty.len; i++) {
    EverestStateId state = self->dirty.data[i];
    const Class *class = &classes[self->class_of[state]];
    self->is_dirty[state] = FALSE;
    if (class->new_block != class->block)
      move(self, state, class->new_block);
  }
}

/* `dirty` has room for one more than all the states. */
static inline void mark_if(Partition *self, EverestStateId state, gboolean wanted)
{
  self->dirty.data[self->dirty.len] = state;
  self->dirty.len += wanted & !self->is_dirty[state];
  self->is_dirty[state] |= wanted;
}

static void mark_predecessors(Partition *self)
{
  const guint32 *block_of = self->block_of;
  const EverestLts *lts = self->lts;
  guint32 count = lts->state_count;
  if (!self->by_others.first) {
    self->by_others =
        everest_predecessors(lts->first, lts->edges, count, count, self->branching, EVEREST_NONE);
    if (self->branching)
      self->by_tau =
          everest_predecessors(lts->first, lts->edges, count, count, EVEREST_TAU, EVEREST_TAU);
  }
  self->dirty.len = 0;
  for (gsize i = 0; i < self->moved.len; i++) {
    EverestStateId state = self->moved.data[i];
    EverestIdSpan sources = everest_predecessors_of(&self->by_others, state);
    for (gsize k = 0; k < sources.len; k++)
      mark_if(self, sources.data[k], TRUE);
    if (!self->branching)
      continue;
    sources = everest_predecessors_of(&self->by_tau, state);
    for (gsize k = 0; k < sources.len; k++)
      mark_if(self, sources.data[k], block_of[sources.data[k]] != block_of[state]);
  }
  for (gsize i = 0; self->branching && i < self->dirty.len; i++) {
    EverestStateId state = self->dirty.data[i];
    EverestIdSpan sources = everest_predecessors_of(&self->by_tau, state);
    self->credit -= (gint64)sources.len / 4;
    for (gsize k = 0; k < sources.len; k++)
      mark_if(self, sources.data[k], block_of[sources.data[k]] == block_of[state]);
  }
}

/* A block of one state cannot split. */
static inline bool can_split(const Partition *self, EverestStateId state)
{
  return self->blocks.data[self->block_of[state]].size > 1;
}

/* Ascending, so that inert successors come first. */
static void order_dirty_states(Partition *self)
{
  EverestIds *dirty = &self->dirty;
  if (dirty->len < self->lts->state_count / DENSE_SHARE) {
    everest_sort_ids(dirty->data, dirty->len);
  } else {
    dirty->len = 0;
    for (EverestStateId state = 0; state < self->lts->state_count; state++) {
      dirty->data[dirty->len] = state;
      dirty->len += self->is_dirty[state];
    }
  }
  gsize kept = 0;
  for (gsize i = 0; i < dirty->len; i++) {
    EverestStateId state = dirty->data[kept] = dirty->data[i];
    self->is_dirty[state] = can_split(self, state);
    kept += self->is_dirty[state];
  }
  dirty->len = kept;
}

static inline bool is_affected(const Partition *self, EverestStateId state, guint32 first_new_block)
{
  bool is_dirty = false;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->lts, state)) {
    guint32 block = self->block_of[edge->target];
    bool is_inert =
        self->branching & (edge->label == EVEREST_TAU) & (block == self->block_of[state]);
    is_dirty |=
        (is_inert & self->is_dirty[edge->target]) | (!is_inert & (block >= first_new_block));
  }
  return is_dirty;
}

/* Lists the dirty states after a round whose moves went to the blocks from `first_new_block` on. */
static void find_dirty_states(Partition *self, guint32 first_new_block)
{
  guint32 count = self->lts->state_count;
  bool is_mass_move = self->moved.len > count / MASS_MOVE_SHARE;
  self->dirty.len = 0;
  if (!self->moved.len)
    return;
  if (!is_mass_move && self->scan_count == MAX_SCANS) {
    mark_predecessors(self);
    order_dirty_states(self);
    return;
  }
  self->scan_count += !is_mass_move;
  for (EverestStateId state = 0; state < count; state++)
    mark_if(self, state,
            can_split(self, state) && (is_mass_move || is_affected(self, state, first_new_block)));
}

static guint32 *compute_partition(const EverestLts *lts, bool branching, guint32 max_rounds,
                                  bool is_guarded, EverestBudget *budget, GError **error)
{
  guint32 count = lts->state_count;
  if (!everest_budget_admit(budget, (guint64)count * 32 + everest_lts_edge_count(lts) * 4ULL,
                            error))
    return NULL;
  g_auto(Partition) self = {
      .lts = lts,
      .branching = branching,
      .block_of = everest_new0(guint32, count),
      .class_of = everest_new0(guint32, count),
      .is_dirty = everest_new0(guint8, count),
  };
  everest_vec_reserve(&self.dirty, (gsize)count + 1);
  everest_vec_reserve(&self.moved, count);
  new_block(&self, count);
  self.blocks.data[0].listed = count;
  for (EverestStateId state = 0; state < count; state++) {
    self.members.data[state] = state;
    mark_if(&self, state, TRUE);
  }

  gint64 model_size = (gint64)count + everest_lts_edge_count(lts);
  gint64 state_cost = model_size / MAX(count, 1);
  self.credit = (gint64)(INITIAL_CREDIT * (double)model_size);
  for (guint32 round = 0; self.dirty.len && round < max_rounds; round++) {
    if (is_guarded && self.credit < (gint64)self.dirty.len * state_cost)
      break;
    if (!classify(&self, budget, error))
      return NULL;
    guint32 first_new_block = (guint32)self.blocks.len;
    split_blocks(&self);
    self.credit += (gint64)self.moved.len * MOVE_CREDIT * state_cost;
    self.credit = MIN(self.credit, MAX_CREDIT * model_size);
    find_dirty_states(&self, first_new_block);
  }
  bool is_stable = !self.dirty.len;
  guint32 block_count = (guint32)self.blocks.len;
  g_autofree guint32 *block_of = g_steal_pointer(&self.block_of);
  partition_clear(&self);
  if (!is_stable &&
      !everest_partition_refine_by_splits(lts, branching, block_of, block_count, budget, error))
    return nullptr;
  return g_steal_pointer(&block_of);
}

guint32 *everest_partition(const EverestLts *lts, gboolean branching, EverestBudget *budget,
                           GError **error)
{
  return compute_partition(lts, branching, G_MAXUINT32, true, budget, error);
}

guint32 *everest_partition_with_rounds(const EverestLts *lts, bool branching, guint32 round_count,
                                       EverestBudget *budget, GError **error)
{
  return compute_partition(lts, branching, round_count, false, budget, error);
}
