#include "learning/tree.h"

constexpr guint32 MAX_UNINDEXED_CHILDREN = 4;
constexpr gsize MAX_CONFLICTS = 10000;

void everest_tree_init(EverestTree *self, guint32 input_count)
{
  *self = (EverestTree){.input_count = input_count};
  everest_vec_push(&self->nodes, (EverestTreeNode){EVEREST_NONE, EVEREST_NONE, EVEREST_NONE,
                                                   EVEREST_NONE, EVEREST_NONE, EVEREST_NONE});
}

void everest_tree_clear(EverestTree *self)
{
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->rows);
  everest_vec_clear(&self->pair_queue);
}

static void index_children(EverestTree *self, guint32 node)
{
  guint32 child_count = 0;
  EVEREST_FOR_CHILDREN(child, self, node)
    child_count++;
  if (child_count <= MAX_UNINDEXED_CHILDREN)
    return;
  gsize start = self->rows.len;
  self->nodes.data[node].row = (guint32)(start / self->input_count);
  everest_ids_extend(&self->rows, start + self->input_count, EVEREST_NONE);
  EVEREST_FOR_CHILDREN(child, self, node)
    self->rows.data[start + self->nodes.data[child].input] = child;
}

guint32 everest_tree_add_child(EverestTree *self, guint32 node, guint32 input, guint32 output)
{
  guint32 child = (guint32)self->nodes.len;
  EverestTreeNode parent = self->nodes.data[node];
  everest_vec_push(&self->nodes, (EverestTreeNode){node, input, output, EVEREST_NONE,
                                                   parent.first_child, EVEREST_NONE});
  self->nodes.data[node].first_child = child;
  if (parent.row == EVEREST_NONE)
    index_children(self, node);
  else
    self->rows.data[(gsize)parent.row * self->input_count + input] = child;
  return child;
}

bool everest_tree_append_path(const EverestTree *self, guint32 ancestor, guint32 node,
                              EverestIds *word)
{
  gsize length = 0;
  guint32 current = node;
  for (; current > ancestor; current = self->nodes.data[current].parent)
    length++;
  if (current != ancestor)
    return false;
  everest_ids_extend(word, word->len + length, 0);
  for (gsize i = word->len; node != ancestor; node = self->nodes.data[node].parent)
    word->data[--i] = self->nodes.data[node].input;
  return true;
}

bool everest_tree_are_apart(EverestTree *self, guint32 a, guint32 b, EverestIds *witness)
{
  EverestKeys *queue = &self->pair_queue;
  queue->len = 0;
  everest_vec_push(queue, everest_key(a, b));
  for (gsize i = 0; i < queue->len; i++) {
    guint64 pair = queue->data[i];
    EVEREST_FOR_CHILDREN(child, self, everest_key_high(pair)) {
      guint32 other =
          everest_tree_find_child(self, everest_key_low(pair), self->nodes.data[child].input);
      if (other == EVEREST_NONE)
        continue;
      if (everest_tree_get_output(self, child) != everest_tree_get_output(self, other))
        return !witness || everest_tree_append_path(self, a, child, witness);
      everest_vec_push(queue, everest_key(child, other));
    }
  }
  return false;
}

gsize everest_tree_find_conflict(const EverestTree *self, const EverestMealy *machine,
                                 const EverestIds *word)
{
  guint32 node = 0;
  guint32 state = 0;
  for (gsize i = 0; i < word->len; i++) {
    node = everest_tree_find_child(self, node, word->data[i]);
    if (everest_tree_get_output(self, node) != everest_mealy_output(machine, state, word->data[i]))
      return i + 1;
    state = everest_mealy_next(machine, state, word->data[i]);
  }
  return 0;
}

static guint32 get_depth(const EverestTree *self, guint32 node)
{
  guint32 depth = 0;
  for (; node; node = self->nodes.data[node].parent)
    depth++;
  return depth;
}

gsize everest_tree_match_machine(const EverestTree *self, const EverestMealy *machine,
                                 guint32 *visit_counts, EverestKeys *conflicts)
{
  if (conflicts)
    conflicts->len = 0;
  gsize explained_count = 0;
  g_autofree guint32 *states = everest_new(guint32, self->nodes.len);
  states[0] = 0;
  for (guint32 index = 1; index < self->nodes.len; index++) {
    const EverestTreeNode *node = &self->nodes.data[index];
    states[index] = EVEREST_NONE;
    if (states[node->parent] == EVEREST_NONE)
      continue;
    gsize transition = ((gsize)states[node->parent] * self->input_count) + node->input;
    if (machine->output.data[transition] == node->output) {
      states[index] = machine->next.data[transition];
      explained_count++;
      if (visit_counts)
        visit_counts[transition]++;
    } else if (conflicts && conflicts->len < MAX_CONFLICTS) {
      everest_vec_push(conflicts, everest_key(get_depth(self, index), index));
    }
  }
  if (conflicts && conflicts->len)
    everest_sort_keys(conflicts->data, conflicts->len);
  return explained_count;
}
