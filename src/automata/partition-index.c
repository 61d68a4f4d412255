#include "automata/partition-index.h"

typedef EverestPartitionIndex Index;
typedef EverestIndexGroup Group;
typedef EverestIndexSlice Slice;
typedef EverestIndexClass Class;

/* `items` is an array of structures with a `link`, and `head` holds the first id of the list. */
#define LIST_INSERT(items, head, id)                            \
  do {                                                          \
    (items)[id].link = (EverestListLink){EVEREST_NONE, (head)}; \
    if ((head) != EVEREST_NONE)                                 \
      (items)[head].link.previous = (id);                       \
    (head) = (id);                                              \
  } while (false)

#define LIST_REMOVE(items, head, id)                    \
  do {                                                  \
    EverestListLink link = (items)[id].link;            \
    if (link.next != EVEREST_NONE)                      \
      (items)[link.next].link.previous = link.previous; \
    if (link.previous != EVEREST_NONE)                  \
      (items)[link.previous].link.next = link.next;     \
    else                                                \
      (head) = link.next;                               \
  } while (false)

/* An unused index of the vector `pool`, whose items may move. */
#define ALLOCATE_ID(pool, free_ids)            \
  ((free_ids)->len ? everest_vec_pop(free_ids) \
                   : (everest_vec_reserve(pool, (pool)->len + 1), (guint32)(pool)->len++))

void everest_partition_index_clear(Index *self)
{
  void *arrays[] = {
      self->states,
      self->first_incoming,
      self->incoming,
      self->group_of,
      self->groups.data,
      self->slices.data,
      self->classes.data,
      self->blocks.data,
      self->queue.data,
      self->marks.data,
      self->crossing_edges.data,
      self->free_groups.data,
      self->free_slices.data,
      self->free_classes.data,
      self->touched_groups.data,
      self->touched_slices.data,
      self->touched_classes.data,
      self->new_bottom_states.data,
  };
  for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_free(arrays[i]);
}

static inline bool is_singleton(const Index *self, EverestStateId state)
{
  return self->blocks.data[self->block_of[state]].size == 1;
}

static inline bool is_bottom(const Index *self, EverestStateId state)
{
  return self->states[state].class != EVEREST_NONE;
}

static guint32 add_block(Index *self, guint32 size)
{
  everest_vec_push(&self->blocks, (EverestIndexBlock){size, EVEREST_NONE, EVEREST_NONE, false});
  return (guint32)self->blocks.len - 1;
}

static inline void queue_block(Index *self, guint32 block)
{
  if (!self->blocks.data[block].is_queued)
    everest_vec_push(&self->queue, block);
  self->blocks.data[block].is_queued = true;
}

static guint32 add_class(Index *self, guint32 block)
{
  guint32 class = ALLOCATE_ID(&self->classes, &self->free_classes);
  self->classes.data[class] = (Class){
      .block = block, .first_state = EVEREST_NONE, .children = {EVEREST_NONE, EVEREST_NONE}};
  LIST_INSERT(self->classes.data, self->blocks.data[block].first_class, class);
  queue_block(self, block);
  return class;
}

static inline void join_class(Index *self, EverestStateId state, guint32 class)
{
  self->states[state].class = class;
  LIST_INSERT(self->states, self->classes.data[class].first_state, state);
}

/* Schedules `slice` for update_slices(). */
static inline Slice *touch_slice(Index *self, guint32 slice)
{
  if (!self->slices.data[slice].is_touched)
    everest_vec_push(&self->touched_slices, slice);
  self->slices.data[slice].is_touched = true;
  return &self->slices.data[slice];
}

static guint32 add_slice(Index *self, guint32 block)
{
  guint32 slice = ALLOCATE_ID(&self->slices, &self->free_slices);
  self->slices.data[slice] = (Slice){.block = block,
                                     .first_group = EVEREST_NONE,
                                     .child = EVEREST_NONE,
                                     .first_mark = EVEREST_NONE};
  touch_slice(self, slice);
  return slice;
}

static inline guint32 get_child_slice(Index *self, guint32 parent, guint32 block)
{
  if (touch_slice(self, parent)->child == EVEREST_NONE) {
    guint32 child = add_slice(self, block);
    self->slices.data[parent].child = child;
  }
  return self->slices.data[parent].child;
}

/* `slice` must be touched. */
static inline void link_group(Index *self, guint32 group, guint32 slice)
{
  self->groups.data[group].slice = slice;
  self->slices.data[slice].bottom_count += is_bottom(self, self->groups.data[group].state);
  LIST_INSERT(self->groups.data, self->slices.data[slice].first_group, group);
}

static inline void unlink_group(Index *self, guint32 group)
{
  Slice *slice = touch_slice(self, self->groups.data[group].slice);
  slice->bottom_count -= is_bottom(self, self->groups.data[group].state);
  LIST_REMOVE(self->groups.data, slice->first_group, group);
  self->groups.data[group].slice = EVEREST_NONE;
}

static guint32 add_group(Index *self, EverestStateId state, guint32 slice)
{
  guint32 group = ALLOCATE_ID(&self->groups, &self->free_groups);
  self->groups.data[group] = (Group){.state = state, .child = EVEREST_NONE};
  link_group(self, group, slice);
  return group;
}

static inline void assign_edge(Index *self, guint32 edge, guint32 group)
{
  self->group_of[edge] = group;
  self->groups.data[group].edge_count++;
}

static inline void mark_group(Index *self, guint32 group, bool is_in_parent)
{
  EverestStateId state = self->groups.data[group].state;
  if (!is_bottom(self, state))
    return;
  Slice *slice = touch_slice(self, self->groups.data[group].slice);
  everest_vec_push(&self->marks, (EverestIndexMark){state, slice->first_mark, is_in_parent});
  slice->first_mark = (guint32)self->marks.len - 1;
}

/* Separates the states in the list of marks from the rest of their classes. */
static void refine_classes(Index *self, guint32 first_mark)
{
  for (guint32 i = first_mark; i != EVEREST_NONE; i = self->marks.data[i].next) {
    EverestIndexMark mark = self->marks.data[i];
    guint32 parent = self->states[mark.state].class;
    Class *class = &self->classes.data[parent];
    guint32 child = class->children[mark.is_in_parent];
    if (child == EVEREST_NONE) {
      if (class->first_state == mark.state && self->states[mark.state].link.next == EVEREST_NONE)
        continue;
      if (class->children[!mark.is_in_parent] == EVEREST_NONE)
        everest_vec_push(&self->touched_classes, parent);
      child = add_class(self, class->block);
      self->classes.data[parent].children[mark.is_in_parent] = child;
    }
    LIST_REMOVE(self->states, self->classes.data[parent].first_state, mark.state);
    join_class(self, mark.state, child);
  }
  while (self->touched_classes.len) {
    guint32 parent = everest_vec_pop(&self->touched_classes);
    Class *class = &self->classes.data[parent];
    class->children[0] = class->children[1] = EVEREST_NONE;
    if (class->first_state == EVEREST_NONE) {
      LIST_REMOVE(self->classes.data, self->blocks.data[class->block].first_class, parent);
      everest_vec_push(&self->free_classes, parent);
    }
  }
}

/* Applies the marks of the touched slices, lists the uncovered ones and frees the empty ones. */
static void update_slices(Index *self)
{
  while (self->touched_slices.len) {
    guint32 id = everest_vec_pop(&self->touched_slices);
    Slice *slice = &self->slices.data[id];
    if (slice->first_mark != EVEREST_NONE)
      refine_classes(self, slice->first_mark);
    bool is_uncovered = slice->first_group != EVEREST_NONE && !slice->bottom_count;
    if (is_uncovered && !slice->is_uncovered) {
      LIST_INSERT(self->slices.data, self->blocks.data[slice->block].first_uncovered, id);
      queue_block(self, slice->block);
    } else if (!is_uncovered && slice->is_uncovered) {
      LIST_REMOVE(self->slices.data, self->blocks.data[slice->block].first_uncovered, id);
    }
    slice->is_uncovered = is_uncovered;
    slice->is_touched = false;
    slice->child = slice->first_mark = EVEREST_NONE;
    if (slice->first_group == EVEREST_NONE)
      everest_vec_push(&self->free_slices, id);
  }
  self->marks.len = 0;
}

/* Adds `state`, which has no inert edge left, to `class`; update_slices() then refines that. */
static void add_bottom_state(Index *self, EverestStateId state, guint32 class)
{
  join_class(self, state, class);
  for (guint32 edge = self->lts->first[state]; edge < self->lts->first[state + 1]; edge++) {
    guint32 group = self->group_of[edge];
    Slice *slice = &self->slices.data[self->groups.data[group].slice];
    if (slice->first_mark != EVEREST_NONE && self->marks.data[slice->first_mark].state == state)
      continue;
    slice->bottom_count++;
    mark_group(self, group, false);
  }
}

static void move_outgoing_edges(Index *self, EverestStateId state, guint32 old_block)
{
  guint32 block = self->block_of[state];
  bool is_maintained = !is_singleton(self, state);
  for (guint32 edge = self->lts->first[state]; edge < self->lts->first[state + 1]; edge++) {
    guint32 group = self->group_of[edge];
    if (group == EVEREST_NONE) {
      if (is_maintained && self->block_of[self->lts->edges[edge].target] == old_block)
        everest_vec_push(&self->crossing_edges, (EverestIncomingEdge){state, edge});
      continue;
    }
    guint32 slice = self->groups.data[group].slice;
    if (slice == EVEREST_NONE || self->slices.data[slice].block == block)
      continue;
    unlink_group(self, group);
    if (is_maintained)
      link_group(self, group, get_child_slice(self, slice, block));
  }
}

static void move_incoming_edges(Index *self, EverestStateId state)
{
  const guint32 *first = &self->first_incoming[2 * (gsize)state];
  for (guint32 i = first[0]; i < first[2]; i++) {
    EverestIncomingEdge incoming = self->incoming[i];
    if (is_singleton(self, incoming.source))
      continue;
    guint32 parent = self->group_of[incoming.edge];
    guint32 block = self->block_of[incoming.source];
    if (parent == EVEREST_NONE) {
      if (block != self->block_of[state])
        everest_vec_push(&self->crossing_edges, incoming);
      continue;
    }
    guint32 child = self->groups.data[parent].child;
    if (child == EVEREST_NONE) {
      guint32 slice = get_child_slice(self, self->groups.data[parent].slice, block);
      if (self->groups.data[parent].edge_count == 1) {
        unlink_group(self, parent);
        link_group(self, parent, slice);
        mark_group(self, parent, false);
        continue;
      }
      child = add_group(self, incoming.source, slice);
      self->groups.data[parent].child = child;
      everest_vec_push(&self->touched_groups, parent);
    }
    self->groups.data[parent].edge_count--;
    assign_edge(self, incoming.edge, child);
  }
}

static void update_groups(Index *self)
{
  while (self->touched_groups.len) {
    guint32 id = everest_vec_pop(&self->touched_groups);
    Group *group = &self->groups.data[id];
    mark_group(self, group->child, group->edge_count > 0);
    group->child = EVEREST_NONE;
    if (!group->edge_count) {
      unlink_group(self, id);
      everest_vec_push(&self->free_groups, id);
    }
  }
}

/* The edges that a split has made non-inert are one new slice. No earlier bottom state has an edge
 * in it, so the new bottom states join no existing class. */
static void add_crossing_slice(Index *self)
{
  guint32 block = self->block_of[self->crossing_edges.data[0].source];
  guint32 slice = add_slice(self, block);
  while (self->crossing_edges.len) {
    EverestIncomingEdge crossing = everest_vec_pop(&self->crossing_edges);
    EverestIndexState *state = &self->states[crossing.source];
    if (state->tau_group == EVEREST_NONE || self->groups.data[state->tau_group].slice != slice ||
        self->groups.data[state->tau_group].state != crossing.source)
      state->tau_group = add_group(self, crossing.source, slice);
    assign_edge(self, crossing.edge, state->tau_group);
    if (!--state->inert_count)
      everest_vec_push(&self->new_bottom_states, crossing.source);
  }
  guint32 class = self->new_bottom_states.len ? add_class(self, block) : EVEREST_NONE;
  while (self->new_bottom_states.len)
    add_bottom_state(self, everest_vec_pop(&self->new_bottom_states), class);
  update_slices(self);
}

void everest_partition_index_split(Index *self, const EverestIds *states)
{
  guint32 old_block = self->block_of[states->data[0]];
  guint32 block = add_block(self, (guint32)states->len);
  self->blocks.data[old_block].size -= (guint32)states->len;
  for (gsize i = 0; i < states->len; i++) {
    self->block_of[states->data[i]] = block;
    guint32 class = self->states[states->data[i]].class;
    if (class == EVEREST_NONE || self->classes.data[class].block == block)
      continue;
    LIST_REMOVE(self->classes.data, self->blocks.data[old_block].first_class, class);
    LIST_INSERT(self->classes.data, self->blocks.data[block].first_class, class);
    self->classes.data[class].block = block;
  }
  queue_block(self, old_block);
  if (states->len > 1)
    queue_block(self, block);

  for (gsize i = 0; i < states->len; i++)
    move_outgoing_edges(self, states->data[i], old_block);
  update_slices(self);
  for (gsize i = 0; i < states->len; i++)
    move_incoming_edges(self, states->data[i]);
  update_groups(self);
  update_slices(self);
  if (self->crossing_edges.len)
    add_crossing_slice(self);
}

static void add_state(Index *self, EverestStateId state, bool branching, EverestInterner *slice_ids)
{
  guint32 block = self->block_of[state];
  for (guint32 edge = self->lts->first[state]; edge < self->lts->first[state + 1]; edge++) {
    EverestEdge step = self->lts->edges[edge];
    guint32 key[] = {block, step.label, self->block_of[step.target]};
    bool is_inert =
        branching && step.label == EVEREST_TAU && key[2] == block && step.target != state;
    self->first_incoming[2 * (gsize)step.target + !is_inert + 2]++;
    if (is_inert) {
      self->group_of[edge] = EVEREST_NONE;
      self->states[state].inert_count++;
      continue;
    }
    guint32 slice = everest_interner_add_ids(slice_ids, key, G_N_ELEMENTS(key));
    if (slice == self->slices.len)
      add_slice(self, block);
    guint32 group = self->slices.data[slice].first_group;
    if (group == EVEREST_NONE || self->groups.data[group].state != state)
      group = add_group(self, state, slice);
    assign_edge(self, edge, group);
  }
  if (self->states[state].inert_count)
    return;
  guint32 class = self->blocks.data[block].first_class;
  add_bottom_state(self, state, class == EVEREST_NONE ? add_class(self, block) : class);
}

/* Expects the length of each list two entries after its index in `first_incoming`. */
static void fill_incoming_edges(Index *self)
{
  const EverestLts *lts = self->lts;
  gsize list_count = 2 * (gsize)lts->state_count;
  for (gsize i = 0; i < list_count; i++)
    self->first_incoming[i + 2] += self->first_incoming[i + 1];
  self->incoming = everest_new(EverestIncomingEdge, self->first_incoming[list_count + 1]);
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (is_singleton(self, state))
      continue;
    for (guint32 edge = lts->first[state]; edge < lts->first[state + 1]; edge++) {
      gsize list = 2 * (gsize)lts->edges[edge].target + (self->group_of[edge] != EVEREST_NONE);
      self->incoming[self->first_incoming[list + 1]++] = (EverestIncomingEdge){state, edge};
    }
  }
}

bool everest_partition_index_init(Index *self, const EverestLts *lts, bool branching,
                                  guint32 *block_of, guint32 block_count, EverestBudget *budget,
                                  GError **error)
{
  guint32 state_count = lts->state_count, edge_count = everest_lts_edge_count(lts);
  *self = (Index){.lts = lts, .block_of = block_of};
  if (!everest_budget_admit(budget, state_count * 40ULL + edge_count * 12ULL, error))
    return false;
  self->states = everest_new(EverestIndexState, state_count);
  self->first_incoming = everest_new0(guint32, 2 * (gsize)state_count + 2);
  self->group_of = everest_new(guint32, edge_count);
  /* Reserved pages cost nothing until they are used, and growth would copy them. */
  everest_vec_reserve(&self->groups, edge_count);
  everest_vec_reserve(&self->slices, state_count);
  everest_vec_reserve(&self->classes, state_count);
  everest_vec_reserve(&self->blocks, state_count);
  everest_vec_reserve(&self->marks, state_count);
  for (guint32 block = 0; block < block_count; block++)
    add_block(self, 0);
  for (EverestStateId state = 0; state < state_count; state++)
    self->blocks.data[block_of[state]].size++;

  g_auto(EverestInterner) slice_ids = {};
  for (EverestStateId state = 0; state < state_count; state++) {
    if (!everest_budget_tick(budget, state, error))
      return false;
    self->states[state] = (EverestIndexState){.class = EVEREST_NONE, .tau_group = EVEREST_NONE};
    if (!is_singleton(self, state))
      add_state(self, state, branching, &slice_ids);
  }
  update_slices(self);
  fill_incoming_edges(self);
  return true;
}
