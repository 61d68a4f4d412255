#include "jobs/diff.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "jobs/export.h"
#include "jobs/merged-graph.h"
#include "model/joined-outputs.h"
#include "parser/load.h"

typedef struct {
  const EverestDiffRequest *request;
  EverestBudget *budget;
  EverestLts *models[2];
  GError *errors[2];
} Loading;

static void clear_loading(Loading *self)
{
  for (int side = 0; side < 2; side++) {
    g_clear_pointer(&self->models[side], everest_lts_unref);
    g_clear_error(&self->errors[side]);
  }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loading, clear_loading)

void everest_diff_result_free(EverestDiffResult *self)
{
  g_free(self->paths[0]);
  g_free(self->paths[1]);
  g_clear_pointer(&self->difference, everest_difference_free);
  g_free(self->output);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

static void load_model(gsize side, void *data)
{
  Loading *self = data;
  g_autoptr(EverestBudget) child = everest_budget_new_child(self->budget);
  self->models[side] = everest_model_input_load(
      self->request->models[side], side ? "implementation" : "specification", self->request->labels,
      side ? child : self->budget, &self->errors[side]);
}

static bool check_output(const EverestDiffRequest *request, GError **error)
{
  const char *path = request->output;
  if (!path)
    return !request->shows_unchanged ||
           everest_error_in_field(error, "unchanged", _("--unchanged needs --out"));
  if (!everest_export_is_picture(path) && !everest_file_has_extension(path, ".dot"))
    return everest_error_at(
        error, (EverestPlace){.file = path},
        _("the merged graph is written as a picture, such as .svg, or as .dot"));
  return everest_model_check_distinct(path, request->models[0].path, error) &&
         everest_model_check_distinct(path, request->models[1].path, error);
}

static bool write_merged_graph(const EverestDiffRequest *request, EverestDiffResult *result,
                               EverestBudget *budget, GError **error)
{
  if (result->difference->mode != EVEREST_DIFF_MATCHED) {
    everest_strings_add(result->warnings,
                        _("%s was not written, because the states were not matched."),
                        request->output);
    return true;
  }
  EverestMergeOptions options = {.shows_unchanged = request->shows_unchanged};
  if (!request->shows_unchanged && !request->options.max_change_count &&
      everest_export_is_picture(request->output) &&
      result->difference->changes->len > EVEREST_MAX_LEGIBLE_CHANGES) {
    options.max_change_count = EVEREST_MAX_LEGIBLE_CHANGES;
    options.omits_groups = everest_difference_count_ungrouped(result->difference) > 0;
    everest_strings_add(result->warnings,
                        _("%s shows only the nearest changes; --changes N draws N of them."),
                        request->output);
  }
  g_autoptr(EverestMergedGraph) merged =
      everest_merged_graph_new(result->difference, options, budget, error);
  result->output = g_strdup(request->output);
  return merged && everest_export_picture(&(EverestPicture){.model = merged->view}, request->output,
                                          result->warnings, budget, error);
}

EverestDiffResult *everest_diff_run(const EverestDiffRequest *request, EverestBudget *budget,
                                    GError **error)
{
  if (!check_output(request, error))
    return nullptr;
  g_auto(Loading) loading = {.request = request, .budget = budget};
  everest_parallel_for(2, load_model, &loading);
  g_autoptr(EverestDiffResult) result = g_new0(EverestDiffResult, 1);
  result->warnings = everest_strings_new();
  for (int side = 0; side < 2; side++) {
    if (!loading.models[side]) {
      g_propagate_error(error, g_steal_pointer(&loading.errors[side]));
      return nullptr;
    }
    result->paths[side] = g_strdup(request->models[side].path);
    if (side == 0 || g_strcmp0(result->paths[0], result->paths[1]) != 0)
      everest_strings_extend(result->warnings, loading.models[side]->notes);
  }
  g_autoptr(EverestLts) first = everest_lts_split_outputs(loading.models[0], loading.models[1]);
  g_autoptr(EverestLts) second = everest_lts_split_outputs(loading.models[1], loading.models[0]);
  result->difference = everest_difference_compute(first, second, request->options, budget, error);
  if (!result->difference ||
      (request->output && !write_merged_graph(request, result, budget, error)))
    return nullptr;
  return g_steal_pointer(&result);
}
