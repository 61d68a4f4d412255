#include "learning/sut-models.h"

#include "model/builder.h"
#include "model/joined-outputs.h"

constexpr guint MAX_REPLY_STEPS = 1000;

/* Follows outputs and internal steps to a quiescent state, or gives EVEREST_NONE. */
static EverestStateId follow_reply(const EverestLts *model, EverestStateId state, GString *output)
{
  g_string_truncate(output, 0);
  for (guint count = 0; count < MAX_REPLY_STEPS; count++) {
    const EverestEdge *next = nullptr;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      if (edge->label == EVEREST_TAU ||
          model->alphabet->labels[edge->label].kind == EVEREST_LABEL_OUTPUT)
        next = edge;
    if (!next)
      return state;
    if (next->label != EVEREST_TAU)
      everest_joined_output_append(output, model->alphabet->labels[next->label].name);
    state = next->target;
  }
  return EVEREST_NONE;
}

/* The builder's labels are those of `model`, and then `outputs`. */
static EverestLts *finish_mealy(EverestBuilder *builder, const EverestAlphabet *original,
                                const EverestInterner *outputs, EverestStateId initial)
{
  guint32 count = original->count + everest_interner_count(outputs);
  g_autofree EverestLabel *labels = g_new(EverestLabel, count);
  for (guint32 i = 0; i < count; i++)
    labels[i] = i < original->count
                    ? original->labels[i]
                    : (EverestLabel){.kind = EVEREST_LABEL_OUTPUT,
                                     .name = everest_interner_string(outputs, i - original->count)};
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, count);
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, labels, count, ids);
  EverestLts *mealy = everest_builder_finish(builder, alphabet, ids, initial);
  mealy->mealy = true;
  return mealy;
}

EverestLts *everest_reference_to_mealy(const EverestLts *model, EverestBudget *budget,
                                       GError **error)
{
  g_auto(EverestBuilder) builder = {};
  g_auto(EverestInterner) outputs = {};
  g_autoptr(GString) output = g_string_new(nullptr);
  /* Numbers the states in order of arrival. The key of a transient one has EVEREST_NONE. */
  g_auto(EverestKeyTable) states = {};
  EverestStateId initial = follow_reply(model, model->initial, output);
  everest_key_table_add(&states, initial == EVEREST_NONE ? model->initial : initial);
  for (guint32 source = 0; source < states.keys.len; source++) {
    if (!everest_budget_tick(budget, source, error))
      return nullptr;
    if (states.keys.data[source] >= EVEREST_NONE)
      continue;
    EverestLabelId previous = EVEREST_NONE;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, (EverestStateId)states.keys.data[source])) {
      EverestStateId reached =
          edge->label != previous && everest_alphabet_is_input(model->alphabet, edge->label)
              ? follow_reply(model, edge->target, output)
              : EVEREST_NONE;
      if (reached == EVEREST_NONE)
        continue;
      previous = edge->label;
      EverestStateId target = everest_key_table_add(&states, reached), middle = target;
      if (output->len) {
        middle =
            everest_key_table_add(&states, everest_key(EVEREST_NONE, (guint32)states.keys.len));
        everest_builder_mark_transient(&builder, middle);
        everest_builder_add(&builder, middle,
                            model->alphabet->count +
                                everest_interner_add_string(&outputs, output->str, output->len),
                            target);
      }
      everest_builder_add(&builder, source, edge->label, middle);
    }
  }
  return finish_mealy(&builder, model->alphabet, &outputs, 0);
}

EverestLts *everest_hypothesis_to_model(const EverestLts *hypothesis, const char *greeting,
                                        guint32 max_states)
{
  const EverestAlphabet *original = hypothesis->alphabet;
  g_autofree EverestLabel *labels = g_memdup2(original->labels, original->count * sizeof *labels);
  bool has_joined_outputs = false;
  for (EverestLabelId id = 0; greeting && id < original->count; id++)
    has_joined_outputs |= labels[id].kind == EVEREST_LABEL_OUTPUT &&
                          strstr(labels[id].name, EVEREST_OUTPUT_SEPARATOR);
  /* Without a separator in the file, ampersands need no escape. */
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  for (EverestLabelId id = 0; greeting && !has_joined_outputs && id < original->count; id++)
    if (labels[id].kind == EVEREST_LABEL_OUTPUT) {
      g_auto(GStrv) names = everest_joined_output_split(labels[id].name);
      labels[id] = (EverestLabel){.kind = EVEREST_LABEL_OUTPUT,
                                  .name = g_string_chunk_insert(strings, names[0])};
    }
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, original->count);
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, labels, original->count, ids);
  g_auto(EverestBuilder) builder = {.state_count = hypothesis->state_count};
  for (EverestStateId state = 0; state < hypothesis->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(hypothesis, state))
      everest_builder_add(&builder, state, edge->label, edge->target);
  EverestLts *model = everest_builder_finish(&builder, alphabet, ids, hypothesis->initial);
  everest_lts_copy_names(model, hypothesis);
  model->learned = (EverestLearnedInfo){true, max_states, has_joined_outputs,
                                        greeting && *greeting ? g_strdup(greeting) : nullptr};
  return model;
}
