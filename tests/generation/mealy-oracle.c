#include "generation/mealy-oracle.h"

#include "model/builder.h"

static guint32 below(GRand *random, gsize bound)
{
  return (guint32)g_rand_int_range(random, 0, (gint32)bound);
}

EverestLts *random_mealy_model(GRand *random, guint states, guint inputs, guint outputs,
                               gboolean sparse)
{
  g_autoptr(GPtrArray) names = everest_strings_new();
  g_autofree EverestLabel *labels = g_new0(EverestLabel, inputs + outputs);
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, inputs + outputs);
  for (guint i = 0; i < inputs + outputs; i++) {
    everest_strings_add(names, "%c%u", i < inputs ? 'i' : 'o', i);
    labels[i].kind = i < inputs ? EVEREST_LABEL_INPUT : EVEREST_LABEL_OUTPUT;
    labels[i].name = names->pdata[i];
  }
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, labels, inputs + outputs, ids);
  g_auto(EverestBuilder) builder = {0};
  for (guint i = 0; i < states * inputs; i++) {
    gboolean loops = sparse && below(random, 3) == 0;
    guint output = sparse && below(random, 3) ? 0 : below(random, outputs);
    everest_builder_add(&builder, i / inputs, i % inputs, states + i);
    everest_builder_add(&builder, states + i, inputs + output,
                        loops ? i / inputs : below(random, states));
  }
  return everest_builder_finish(&builder, alphabet, ids, 0);
}

EverestLts *remove_random_inputs(GRand *random, const EverestLts *model, guint percent)
{
  g_auto(EverestBuilder) builder = {.state_count = model->state_count};
  for (EverestStateId state = 0; state < model->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      if (edge == model->edges || !everest_alphabet_is_input(model->alphabet, edge->label) ||
          below(random, 100) >= percent)
        everest_builder_add(&builder, state, edge->label, edge->target);
  return everest_builder_finish(&builder, model->alphabet, nullptr, model->initial);
}

/* On a specified input. A transition that is still EVEREST_NONE could be anything, so it differs.
 */
static gboolean differs(const EverestMealy *specification, const EverestMealy *machine)
{
  g_auto(EverestKeyTable) pairs = {0};
  everest_key_table_add(&pairs, 0);
  for (gsize i = 0; i < pairs.keys.len; i++)
    for (guint32 input = 0; input < machine->inputs.len; input++) {
      guint32 a = everest_key_high(pairs.keys.data[i]);
      guint32 b = everest_key_low(pairs.keys.data[i]);
      if (!everest_mealy_has_input(specification, a, input))
        continue;
      if (everest_mealy_next(machine, b, input) == EVEREST_NONE ||
          everest_mealy_output(specification, a, input) != everest_mealy_output(machine, b, input))
        return TRUE;
      everest_key_table_add(&pairs, everest_key(everest_mealy_next(specification, a, input),
                                                everest_mealy_next(machine, b, input)));
    }
  return FALSE;
}

static gsize transition_of(const EverestMealy *machine, guint32 state, EverestLabelId label)
{
  gsize input = 0;
  while (machine->inputs.data[input] != label)
    input++;
  return state * machine->inputs.len + input;
}

/* FALSE if a test fails. `open` receives the earliest step at which a test meets a transition that
 * is still EVEREST_NONE: that transition and the output that it must have. */
static gboolean passes(const EverestMealy *machine, const EverestTraces *tests, guint64 *open)
{
  gsize earliest = G_MAXSIZE;
  *open = G_MAXUINT64;
  for (gsize i = 0; i < everest_traces_count(tests); i++) {
    EverestIdSpan test = everest_traces_get(tests, i);
    guint32 state = 0;
    for (gsize step = 0; step < test.len && state != EVEREST_NONE; step += 2) {
      gsize transition = transition_of(machine, state, test.data[step]);
      state = machine->next.data[transition];
      if (state != EVEREST_NONE && machine->output.data[transition] != test.data[step + 1])
        return FALSE;
      if (state == EVEREST_NONE && step < earliest) {
        earliest = step;
        *open = everest_key((guint32)transition, test.data[step + 1]);
      }
    }
  }
  return TRUE;
}

/* Fills in one transition after another. States from `used` on are all alike, so one is tried. */
static gboolean search(const EverestMealy *specification, const EverestTraces *tests,
                       EverestMealy *machine, guint32 used)
{
  guint64 open;
  if (!passes(machine, tests, &open))
    return FALSE;
  if (open == G_MAXUINT64)
    return differs(specification, machine);
  guint32 *next = &machine->next.data[everest_key_high(open)];
  machine->output.data[everest_key_high(open)] = everest_key_low(open);
  for (*next = 0; *next <= used && *next < machine->states; ++*next)
    if (search(specification, tests, machine, MAX(used, *next + 1)))
      return TRUE;
  *next = EVEREST_NONE;
  return FALSE;
}

static EverestMealy blank_machine(const EverestMealy *like, guint32 states)
{
  EverestMealy machine = {.states = states};
  everest_ids_append(&machine.inputs, like->inputs.data, like->inputs.len);
  everest_ids_extend(&machine.next, states * like->inputs.len, EVEREST_NONE);
  everest_ids_extend(&machine.output, states * like->inputs.len, EVEREST_NONE);
  return machine;
}

gboolean some_faulty_machine_passes(const EverestMealy *specification, const EverestTraces *tests,
                                    guint states)
{
  g_auto(EverestMealy) machine = blank_machine(specification, states);
  return search(specification, tests, &machine, 1);
}

static void mutate(const EverestMealy *specification, EverestMealy *mutant, GRand *random)
{
  gsize inputs = specification->inputs.len;
  guint32 *next = mutant->next.data;
  guint32 *output = mutant->output.data;
  memcpy(next, specification->next.data, specification->next.len * sizeof(guint32));
  memcpy(output, specification->output.data, specification->next.len * sizeof(guint32));
  for (gsize i = 0; i < specification->next.len; i++)
    if (next[i] == EVEREST_NONE) {
      next[i] = below(random, specification->states);
      output[i] = output[below(random, i)];
    }
  guint32 last = below(random, specification->states);
  for (guint32 copy = specification->states; copy < mutant->states; last = copy++) {
    gsize entry = last * inputs + below(random, inputs);
    memcpy(next + copy * inputs, next + next[entry] * inputs, inputs * sizeof(guint32));
    memcpy(output + copy * inputs, output + next[entry] * inputs, inputs * sizeof(guint32));
    next[entry] = copy;
  }
  for (guint changes = 1 + below(random, 2); changes > 0; changes--) {
    gsize victim = last * inputs + below(random, inputs);
    if (below(random, 8))
      next[victim] = below(random, mutant->states);
    else
      output[victim] = output[below(random, mutant->output.len)];
    last = below(random, mutant->states);
  }
}

MutantCount try_mealy_mutants(const EverestMealy *specification, const EverestTraces *tests,
                              guint extra_states, guint mutants, GRand *random)
{
  g_auto(EverestMealy) mutant = blank_machine(specification, specification->states + extra_states);
  MutantCount count = {0};
  for (guint i = 0; i < mutants; i++) {
    mutate(specification, &mutant, random);
    guint64 open;
    if (differs(specification, &mutant)) {
      count.faulty++;
      count.survived += passes(&mutant, tests, &open);
    }
  }
  return count;
}
