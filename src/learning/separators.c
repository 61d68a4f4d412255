#include "learning/separators.h"

constexpr gsize RIVAL_COUNT = 8;

static guint32 get_block(const EverestSeparators *self, guint32 level, guint32 state)
{
  return self->blocks.data[((gsize)level * self->machine->states) + state];
}

/* The first level that separates two states, or `level_count`. */
static guint32 find_level(const EverestSeparators *self, guint32 a, guint32 b)
{
  guint32 level = 0;
  while (level < self->level_count && get_block(self, level, a) == get_block(self, level, b))
    level++;
  return level;
}

static int compare_states(const void *a, const void *b, void *data)
{
  const EverestSeparators *self = data;
  guint32 state_a = *(const guint32 *)a;
  guint32 state_b = *(const guint32 *)b;
  guint32 level = find_level(self, state_a, state_b);
  if (level == self->level_count)
    return 0;
  return get_block(self, level, state_a) < get_block(self, level, state_b) ? -1 : 1;
}

void everest_separators_init(EverestSeparators *self, const EverestMealy *machine)
{
  *self = (EverestSeparators){.machine = machine};
  gsize input_count = machine->inputs.len;
  g_autofree guint32 *signature = g_new(guint32, input_count + 1);
  for (guint32 block_count = 0; block_count < machine->states; self->level_count++) {
    g_auto(EverestInterner) signatures = {};
    guint32 level = self->level_count;
    for (guint32 state = 0; state < machine->states; state++) {
      for (guint32 input = 0; input < input_count; input++)
        signature[input] =
            level ? get_block(self, level - 1, everest_mealy_next(machine, state, input))
                  : everest_mealy_output(machine, state, input);
      signature[input_count] = level ? get_block(self, level - 1, state) : 0;
      guint32 block = everest_interner_add_ids(&signatures, signature, input_count + 1);
      everest_vec_push(&self->blocks, block);
    }
    g_assert(everest_interner_count(&signatures) > block_count);
    block_count = everest_interner_count(&signatures);
  }
  for (guint32 state = 0; state < machine->states; state++)
    everest_vec_push(&self->order, state);
  g_qsort_with_data(self->order.data, (int)machine->states, sizeof(guint32), compare_states, self);
  everest_ids_extend(&self->ranks, machine->states, 0);
  for (guint32 rank = 0; rank < machine->states; rank++)
    self->ranks.data[self->order.data[rank]] = rank;
}

void everest_separators_clear(EverestSeparators *self)
{
  everest_vec_clear(&self->blocks);
  everest_vec_clear(&self->order);
  everest_vec_clear(&self->ranks);
}

/* Its distance from `state` in `order` is log-uniform. */
static guint32 draw_rival(const EverestSeparators *self, guint32 state, GRand *random)
{
  guint32 state_count = self->machine->states;
  guint32 range = 1U << everest_draw_index(random, g_bit_storage(state_count));
  guint32 offset = 1 + everest_draw_index(random, MIN(range, state_count - 1));
  if (g_rand_boolean(random))
    offset = state_count - offset;
  return self->order.data[(self->ranks.data[state] + offset) % state_count];
}

/* The first input of a shortest word that separates `state` from `rivals[0]`. Of those, a random
 * one that separates most other rivals at once. */
static guint32 choose_input(const EverestSeparators *self, guint32 state, const guint32 *rivals,
                            gsize rival_count, GRand *random)
{
  const EverestMealy *machine = self->machine;
  guint32 level = find_level(self, state, rivals[0]);
  guint32 best_input = 0;
  guint64 best_score = 0;
  for (guint32 input = 0; input < machine->inputs.len; input++) {
    if (level ? get_block(self, level - 1, everest_mealy_next(machine, state, input)) ==
                    get_block(self, level - 1, everest_mealy_next(machine, rivals[0], input))
              : !everest_mealy_differ(machine, state, rivals[0], input))
      continue;
    guint32 separated_count = 1;
    for (gsize i = 1; i < rival_count; i++)
      separated_count += everest_mealy_differ(machine, state, rivals[i], input) != 0;
    guint64 score = everest_key(separated_count, g_rand_int(random));
    if (score > best_score) {
      best_score = score;
      best_input = input;
    }
  }
  return best_input;
}

void everest_separators_append_identifier(const EverestSeparators *self, guint32 state,
                                          GRand *random, EverestIds *word)
{
  const EverestMealy *machine = self->machine;
  guint32 rivals[RIVAL_COUNT];
  gsize rival_count = machine->states > 1 ? RIVAL_COUNT : 0;
  for (gsize i = 0; i < rival_count; i++)
    rivals[i] = draw_rival(self, state, random);
  while (rival_count) {
    guint32 input = choose_input(self, state, rivals, rival_count, random);
    everest_vec_push(word, input);
    guint32 target = everest_mealy_next(machine, state, input);
    gsize kept_count = 0;
    for (gsize i = 0; i < rival_count; i++)
      if (!everest_mealy_differ(machine, state, rivals[i], input) &&
          everest_mealy_next(machine, rivals[i], input) != target)
        rivals[kept_count++] = everest_mealy_next(machine, rivals[i], input);
    rival_count = kept_count;
    state = target;
  }
}
