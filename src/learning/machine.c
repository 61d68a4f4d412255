#include "learning/machine.h"

#include "automata/search-tree.h"
#include "model/builder.h"

void everest_machine_resize(EverestMealy *self, guint32 state_count, guint32 input_count)
{
  for (guint32 input = (guint32)self->inputs.len; input < input_count; input++)
    everest_vec_push(&self->inputs, input);
  gsize transition_count = (gsize)state_count * input_count;
  everest_ids_extend(&self->next, transition_count, EVEREST_NONE);
  everest_ids_extend(&self->output, transition_count, EVEREST_NONE);
  self->next.len = self->output.len = transition_count;
  self->states = state_count;
}

void everest_machine_copy_reachable(EverestMealy *self, const EverestMealy *source)
{
  guint32 input_count = (guint32)source->inputs.len;
  everest_machine_resize(self, source->states, input_count);
  g_auto(EverestKeyTable) reached = {};
  everest_key_table_add(&reached, 0);
  for (gsize i = 0; i < reached.keys.len * input_count; i++) {
    gsize transition = (reached.keys.data[i / input_count] * input_count) + (i % input_count);
    guint32 target = source->next.data[transition];
    self->next.data[i] = target == EVEREST_NONE ? target : everest_key_table_add(&reached, target);
    self->output.data[i] = source->output.data[transition];
  }
  everest_machine_resize(self, (guint32)reached.keys.len, input_count);
}

bool everest_machine_read_lts(EverestMealy *self, const EverestLts *lts, const EverestBlackBox *box,
                              EverestInterner *outputs, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestLts) model = everest_lts_skip_initial_output(lts);
  g_auto(EverestMealy) source = {};
  if (!everest_mealy_from_partial_lts(&source, model, budget, error))
    return false;
  const EverestAlphabet *alphabet = model->alphabet;
  everest_machine_resize(self, source.states, box->input_count);
  for (guint32 column = 0; column < source.inputs.len; column++) {
    const char *input_name = alphabet->labels[source.inputs.data[column]].name;
    guint32 input = 0;
    while (input < box->input_count && !g_str_equal(box->inputs[input].name, input_name))
      input++;
    for (guint32 state = 0; input < box->input_count && state < source.states; state++) {
      EverestLabelId label = everest_mealy_output(&source, state, column);
      if (label == EVEREST_NONE)
        continue;
      const char *name = label == alphabet->delta ? "" : alphabet->labels[label].name;
      gsize transition = ((gsize)state * box->input_count) + input;
      self->output.data[transition] = everest_interner_add_string(outputs, name, strlen(name));
      self->next.data[transition] = everest_mealy_next(&source, state, column);
    }
  }
  return true;
}

EverestLts *everest_machine_build_lts(const EverestMealy *self, const EverestBlackBox *box,
                                      const EverestInterner *outputs, EverestLabelId *input_labels)
{
  guint32 input_count = box->input_count;
  g_assert(input_count > 0 && self->states > 0);
  g_autofree EverestLabel *labels = g_new0(EverestLabel, input_count + outputs->ends.len);
  for (guint32 input = 0; input < input_count; input++) {
    labels[input] = box->inputs[input];
    labels[input].kind = EVEREST_LABEL_INPUT;
  }
  g_auto(EverestBuilder) builder = {};
  for (guint32 state = 0; state < self->states; state++) {
    char state_name[16];
    g_snprintf(state_name, sizeof state_name, "s%u", state);
    everest_builder_state(&builder, state_name);
  }
  g_auto(EverestKeyTable) used_outputs = {};
  for (gsize i = 0; i < self->next.len; i++) {
    guint32 source = (guint32)(i / input_count);
    guint32 input = (guint32)(i % input_count);
    guint32 target = self->next.data[i];
    if (target == EVEREST_NONE)
      continue;
    const char *output = everest_interner_string(outputs, self->output.data[i]);
    if (*output) {
      guint32 label = input_count + everest_key_table_add(&used_outputs, self->output.data[i]);
      labels[label] = (EverestLabel){.kind = EVEREST_LABEL_OUTPUT, .name = output};
      g_autofree char *name = g_strdup_printf("s%u?%s", source, labels[input].name);
      EverestStateId middle = everest_builder_fresh_state(&builder, name);
      everest_builder_mark_transient(&builder, middle);
      everest_builder_add(&builder, middle, label, target);
      target = middle;
    }
    everest_builder_add(&builder, source, input, target);
  }
  gsize label_count = input_count + used_outputs.keys.len;
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, label_count);
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, labels, label_count, ids);
  if (input_labels)
    memcpy(input_labels, ids, input_count * sizeof *ids);
  EverestLts *lts = everest_builder_finish(&builder, alphabet, ids, 0);
  lts->mealy = true;
  return lts;
}

guint32 everest_machine_run_word(const EverestMealy *self, const guint32 *word, gsize length)
{
  guint32 state = 0;
  for (gsize i = 0; i < length; i++)
    state = everest_mealy_next(self, state, word[i]);
  return state;
}

void everest_machine_visit_differences(const EverestMealy *a, const EverestMealy *b,
                                       EverestDifferenceFunc visit, void *data)
{
  g_auto(EverestKeyTable) pairs = {};
  g_auto(EverestSearchTree) search = {};
  g_auto(EverestIds) word = {};
  everest_key_table_add(&pairs, 0);
  everest_search_tree_add_node(&search, EVEREST_NONE, 0);
  for (guint32 pair = 0; pair < pairs.keys.len; pair++) {
    guint32 state_a = everest_key_high(pairs.keys.data[pair]);
    guint32 state_b = everest_key_low(pairs.keys.data[pair]);
    for (guint32 input = 0; input < a->inputs.len; input++) {
      guint32 next_a = everest_mealy_next(a, state_a, input);
      guint32 next_b = everest_mealy_next(b, state_b, input);
      if (next_a == EVEREST_NONE || next_b == EVEREST_NONE)
        continue;
      if (everest_mealy_output(a, state_a, input) != everest_mealy_output(b, state_b, input)) {
        everest_search_tree_get_trace(&search, pair, &word);
        everest_vec_push(&word, input);
        if (!visit(&word, data))
          return;
      } else if (everest_key_table_add(&pairs, everest_key(next_a, next_b)) == search.nodes.len) {
        everest_search_tree_add_node(&search, pair, input);
      }
    }
  }
}
