#include "model/learned-bound.h"

#include "base/string-list.h"

void everest_learned_bound_add(EverestLearnedBound *self, const EverestLts *model,
                               const EverestAlphabet *required)
{
  if (!model || !model->learned.is_hypothesis)
    return;
  guint32 max_states = model->learned.max_states;
  self->max_states = self->inputs ? MIN(self->max_states, max_states) : max_states;
  if (!self->inputs)
    self->inputs = everest_alphabet_list(model->alphabet, EVEREST_LABEL_INPUT);
  for (guint i = self->inputs->len; i-- > 0;)
    if (everest_alphabet_find(model->alphabet, self->inputs->pdata[i]) == EVEREST_NONE)
      g_ptr_array_remove_index(self->inputs, i);
  for (EverestLabelId id = 0; required && id < required->count; id++) {
    const char *text = required->labels[id].text;
    if (!everest_alphabet_is_input(required, id) ||
        everest_alphabet_find(model->alphabet, text) != EVEREST_NONE)
      continue;
    if (!self->unlearned_inputs)
      self->unlearned_inputs = everest_strings_new();
    g_ptr_array_add(self->unlearned_inputs, g_strdup(text));
  }
}

void everest_learned_bound_clear(EverestLearnedBound *self)
{
  g_clear_pointer(&self->inputs, g_ptr_array_unref);
  g_clear_pointer(&self->unlearned_inputs, g_ptr_array_unref);
}
