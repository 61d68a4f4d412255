#include "jobs/internal/learn-output.h"

#include "base/i18n.h"

#include <glib/gstdio.h>

static guint64 count_input_transitions(const EverestLts *model)
{
  guint64 count = 0;
  for (guint32 i = 0; i < everest_lts_edge_count(model); i++)
    count += everest_alphabet_is_input(model->alphabet, model->edges[i].label);
  return count;
}

guint64 everest_learn_get_replacement_threshold(const char *path, EverestBudget *budget)
{
  GStatBuf status;
  if (!path || g_stat(path, &status) || !status.st_size)
    return 0;
  g_autoptr(EverestLts) model = everest_model_input_load((EverestModelInput){.path = path}, "out",
                                                         &(EverestLabelOptions){}, budget, nullptr);
  return model && model->learned.is_hypothesis && !model->learned.max_states
             ? count_input_transitions(model)
             : G_MAXUINT64;
}

bool everest_learn_may_replace(const EverestLts *model, guint64 threshold)
{
  return model->learned.max_states || count_input_transitions(model) >= threshold;
}

/* `path` ends in ".dot". */
static char *find_unused_sibling(const char *path)
{
  int stem_length = (int)(strrchr(path, '.') - path);
  for (guint number = 1;; number++) {
    g_autofree char *sibling = g_strdup_printf("%.*s.stopped-%u.dot", stem_length, path, number);
    GStatBuf status;
    if (g_lstat(sibling, &status))
      return g_steal_pointer(&sibling);
  }
}

bool everest_learn_write_result(EverestLearnResult *result, const char *path, guint64 threshold,
                                GError **error)
{
  if (everest_learn_may_replace(result->model, threshold)) {
    result->output_path = g_strdup(path);
  } else {
    result->output_path = find_unused_sibling(path);
    everest_strings_add(result->warnings,
                        _("%s is unchanged, because it holds more than this stopped run learned."),
                        path);
  }
  /* Without the budget, which may be spent. */
  return everest_learn_save_model(result->model, result->output_path, result->warnings, nullptr,
                                  error);
}
