#include "layout/text-graph.h"

EverestLts *everest_builder_finish_with_texts(EverestBuilder *builder, const GPtrArray *texts,
                                              EverestStateId initial)
{
  g_autofree EverestLabel *labels = g_new(EverestLabel, texts->len + 1);
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, texts->len + 1);
  for (guint i = 0; i < texts->len; i++) {
    const char *text = texts->pdata[i];
    labels[i] = (EverestLabel){*text ? EVEREST_LABEL_PLAIN : EVEREST_LABEL_INTERNAL, text,
                               .spelling = text};
  }
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_LTS, labels, texts->len, ids);
  return everest_builder_finish(builder, alphabet, ids, initial);
}
