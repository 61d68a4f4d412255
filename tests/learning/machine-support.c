#include "learning/machine-support.h"

#include "learning/machine.h"

bool are_machines_equivalent(const EverestLts *a, const EverestLts *b)
{
  g_auto(EverestMealy) left = {};
  g_auto(EverestMealy) right = {};
  if (!everest_mealy_from_lts(&left, a, nullptr, nullptr) ||
      !everest_mealy_from_lts(&right, b, nullptr, nullptr) || left.inputs.len != right.inputs.len)
    return false;
  g_autofree EverestLabelId *label_in_b = everest_alphabet_map(a->alphabet, b->alphabet);
  g_auto(EverestKeyTable) pairs = {};
  everest_key_table_add(&pairs, 0);
  for (gsize i = 0; i < pairs.keys.len; i++)
    for (guint32 input = 0; input < left.inputs.len; input++) {
      guint32 left_state = everest_key_high(pairs.keys.data[i]);
      guint32 right_state = everest_key_low(pairs.keys.data[i]);
      if (label_in_b[left.inputs.data[input]] != right.inputs.data[input] ||
          label_in_b[everest_mealy_output(&left, left_state, input)] !=
              everest_mealy_output(&right, right_state, input))
        return false;
      everest_key_table_add(&pairs, everest_key(everest_mealy_next(&left, left_state, input),
                                                everest_mealy_next(&right, right_state, input)));
    }
  return true;
}

guint32 count_minimal_states(const EverestLts *model)
{
  g_auto(EverestMealy) machine = {};
  if (!everest_mealy_from_lts(&machine, model, nullptr, nullptr) ||
      !everest_mealy_minimise(&machine, nullptr, nullptr))
    g_error("`model` is not a complete Mealy machine");
  return machine.states;
}

EverestLts *change_random_transitions(GRand *random, const EverestLts *model, guint change_count)
{
  g_autoptr(EverestModelBox) box = everest_model_box_new(model, 1, nullptr, nullptr);
  g_auto(EverestInterner) outputs = {};
  g_auto(EverestMealy) machine = {};
  if (!box || !everest_machine_read_lts(&machine, model, box, &outputs, nullptr, nullptr))
    g_error("`model` is not a complete Mealy machine");
  for (guint i = 0; i < change_count; i++) {
    gint32 transition = g_rand_int_range(random, 0, (gint32)machine.next.len);
    if (g_rand_boolean(random))
      machine.next.data[transition] = (guint32)g_rand_int_range(random, 0, (gint32)machine.states);
    else
      machine.output.data[transition] =
          (guint32)g_rand_int_range(random, 0, (gint32)everest_interner_count(&outputs));
  }
  return everest_machine_build_lts(&machine, box, &outputs, nullptr);
}
