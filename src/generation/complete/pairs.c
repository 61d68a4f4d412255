#include "generation/complete/pairs.h"

static void set_length(EverestPairs *self, guint32 a, guint32 b, guint32 length, EverestIds *queue)
{
  gsize states = self->machine->states;
  if (a == b || self->length[a * states + b])
    return;
  self->length[a * states + b] = self->length[b * states + a] = (guint16)length;
  everest_vec_push(queue, (guint32)(a * states + b));
}

/* The states that an input leads from to a state, as a list through `next`. */
typedef struct {
  guint32 *first, *next;
} Sources;

static void lengthen(EverestPairs *self, Sources sources, guint32 pair, EverestIds *queue)
{
  gsize inputs = self->machine->inputs.len;
  const guint32 *into_a = sources.first + pair / self->machine->states * inputs;
  const guint32 *into_b = sources.first + pair % self->machine->states * inputs;
  for (gsize input = 0; input < inputs; input++)
    for (guint32 a = into_a[input]; a != EVEREST_NONE; a = sources.next[a * inputs + input])
      for (guint32 b = into_b[input]; b != EVEREST_NONE; b = sources.next[b * inputs + input])
        set_length(self, a, b, self->length[pair] + 1U, queue);
}

static bool differ_on_one_input(const EverestMealy *machine, guint32 a, guint32 b)
{
  for (guint32 input = 0; input < machine->inputs.len; input++)
    if (everest_mealy_differ(machine, a, b, input))
      return true;
  return false;
}

gboolean everest_pairs_init(EverestPairs *self, const EverestMealy *machine, EverestBudget *budget,
                            GError **error)
{
  gsize inputs = machine->inputs.len;
  *self = (EverestPairs){machine, everest_new0(guint16, (gsize)machine->states * machine->states)};
  g_autofree guint32 *first = everest_new_unset(machine->next.len);
  g_autofree guint32 *next = everest_new(guint32, machine->next.len);
  g_auto(EverestIds) queue = {0};
  for (guint32 a = 0; a < machine->states; a++) {
    if (!everest_budget_check(budget, error))
      return FALSE;
    for (guint32 input = 0; input < inputs; input++) {
      if (!everest_mealy_has_input(machine, a, input))
        continue;
      guint32 *head = &first[everest_mealy_next(machine, a, input) * inputs + input];
      next[a * inputs + input] = *head;
      *head = a;
    }
    for (guint32 b = 0; b < a; b++)
      if (differ_on_one_input(machine, a, b))
        set_length(self, a, b, 1, &queue);
  }
  for (gsize i = 0; i < queue.len; i++) {
    if (!everest_budget_tick(budget, i, error))
      return FALSE;
    lengthen(self, (Sources){first, next}, queue.data[i], &queue);
  }
  return TRUE;
}

void everest_pairs_append_word(const EverestPairs *self, guint32 a, guint32 b, EverestIds *word)
{
  const EverestMealy *machine = self->machine;
  for (guint32 left = everest_pairs_length(self, a, b); left > 0; left--) {
    guint32 input = 0;
    while (left == 1 ? !everest_mealy_differ(machine, a, b, input)
                     : !everest_mealy_has_input(machine, a, input) ||
                           everest_pairs_length(
                               self, everest_mealy_next(machine, a, input),
                               everest_mealy_advance_rival(machine, a, b, input)) != left - 1)
      input++;
    everest_vec_push(word, input);
    a = everest_mealy_next(machine, a, input);
    b = everest_mealy_next(machine, b, input);
  }
}
