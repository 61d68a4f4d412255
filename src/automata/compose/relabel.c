#include "automata/compose/relabel.h"

#include "model/builder.h"

EverestLts *everest_lts_relabel(const EverestLts *model, const EverestLabelVec *labels)
{
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, labels->len);
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(model->alphabet->type, labels->data, labels->len, ids);
  g_auto(EverestBuilder) builder = {.state_count = model->state_count};
  for (EverestStateId state = 0; state < model->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      everest_builder_add(&builder, state, edge->label, edge->target);
  EverestLts *copy = everest_builder_finish(&builder, alphabet, ids, model->initial);
  everest_lts_copy_names(copy, model);
  return copy;
}

void everest_lts_list_labels(const EverestLts *model, EverestLabelVec *labels)
{
  for (EverestLabelId id = 0; id < model->alphabet->count; id++)
    everest_vec_push(labels, model->alphabet->labels[id]);
}

EverestLabel everest_label_make_complement(EverestLabel label, GStringChunk *strings)
{
  if (label.kind != EVEREST_LABEL_PLAIN)
    return (EverestLabel){label.kind == EVEREST_LABEL_INPUT ? EVEREST_LABEL_OUTPUT
                                                            : EVEREST_LABEL_INPUT,
                          .name = label.name};
  char *text = g_string_chunk_insert(strings, label.text);
  char *marker = strchr("?!", *text) ? text : text + strlen(text) - 1;
  if (*marker == '?' || *marker == '!')
    *marker = *marker == '?' ? '!' : '?';
  return (EverestLabel){EVEREST_LABEL_PLAIN, text, .spelling = text};
}
