#include "jobs/check.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "jobs/internal/batch.h"
#include "model/joined-outputs.h"

typedef struct {
  const EverestCheckRequest *request;
  EverestBudget *budget;
  EverestCheckResult *result;
  EverestBatch *batch;
  GError *specification_error;
  EverestSpecification *specification;
} Check;

static void row_free(gpointer data)
{
  EverestCheckRow *row = data;
  g_free(row->implementation);
  everest_learned_bound_clear(&row->learned);
  g_clear_pointer(&row->model, everest_lts_unref);
  g_clear_pointer(&row->conformance, everest_conformance_free);
  g_clear_error(&row->error);
  g_free(row);
}

void everest_check_result_free(EverestCheckResult *self)
{
  g_free(self->specification);
  g_free(self->desirable);
  g_free(self->undesirable);
  g_clear_pointer(&self->model, everest_lts_unref);
  g_ptr_array_unref(self->rows);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

EverestVerdict everest_check_row_get_verdict(const EverestCheckRow *row)
{
  const EverestConformance *conformance = row->conformance;
  EverestRunFacts facts = {.fail_count = conformance && !conformance->conforms,
                           .is_interrupted = !conformance,
                           .has_refusal = conformance && conformance->if_ignored,
                           .lacks_guarantee = everest_learned_bound_lacks_guarantee(&row->learned),
                           .is_prediction = everest_learned_bound_is_missing(&row->learned)};
  return everest_judge_run(facts).verdict;
}

EverestOutcome everest_check_row_outcome(const EverestCheckRow *row)
{
  return row->error ? everest_outcome_of_error(row->error)
                    : everest_verdict_outcome(everest_check_row_get_verdict(row));
}

static void load_row(const Check *self, gsize index, EverestBudget *budget)
{
  EverestBatchEntry *entry = &self->batch->entries.data[index];
  EverestCheckRow *row = self->result->rows->pdata[index];
  if (!row->model && !entry->error)
    row->model =
        everest_model_input_load((EverestModelInput){entry->path, entry->model}, "implementation",
                                 self->request->labels, budget, &entry->error);
}

/* The specification and the first implementation are read side by side. */
static void load_first(gsize index, gpointer data)
{
  Check *self = data;
  g_autoptr(EverestBudget) child = everest_budget_new_child(self->budget);
  if (index == 0)
    self->result->model =
        everest_model_input_load(self->request->specification, "specification",
                                 self->request->labels, self->budget, &self->specification_error);
  else
    load_row(self, 0, child);
}

static void check_model(const Check *self, EverestBatchEntry *entry, EverestCheckRow *row,
                        EverestBudget *budget)
{
  if (g_strcmp0(entry->path, self->result->specification) != 0)
    everest_strings_extend(entry->warnings, row->model->notes);
  row->mealy = row->model->mealy && self->result->model->mealy;
  everest_learned_bound_add(&row->learned, row->model, self->result->model->alphabet);
  everest_learned_bound_add(&row->learned, self->result->model, nullptr);
  g_autoptr(EverestLts) unsplit = row->model;
  row->model = everest_lts_split_outputs(unsplit, self->result->model);
  g_autoptr(EverestLts) split = everest_lts_split_outputs(self->result->model, unsplit);
  g_autoptr(EverestSpecification) split_specification =
      split == self->result->model ? nullptr : everest_specification_new(split);
  EverestCheckOptions options = self->request->options;
  options.groups_faults |= options.tests > 1;
  row->conformance =
      everest_conformance_check(split_specification ? split_specification : self->specification,
                                row->model, &options, budget, &entry->error);
  if (row->conformance)
    everest_strings_extend(entry->warnings, row->conformance->warnings);
  if (self->result->rows->len > 1) {
    g_clear_pointer(&row->model, everest_lts_unref);
  } else {
    everest_lts_unref(self->result->model);
    self->result->model = g_steal_pointer(&split);
  }
}

static void check_row(gsize index, EverestBudget *budget, gpointer data)
{
  const Check *self = data;
  EverestBatchEntry *entry = &self->batch->entries.data[index];
  EverestCheckRow *row = self->result->rows->pdata[index];
  if (self->specification) {
    load_row(self, index, budget);
    if (row->model)
      check_model(self, entry, row, budget);
  } else {
    g_clear_error(&entry->error);
    entry->error = g_error_copy(self->specification_error);
  }
  row->implementation = g_strdup(entry->path);
  row->error = entry->error ? g_error_copy(entry->error) : nullptr;
}

EverestCheckResult *everest_check(const EverestCheckRequest *request, EverestBudget *budget,
                                  GError **error)
{
  g_return_val_if_fail(request->implementation_count > 0, NULL);
  g_autoptr(EverestCheckResult) result = g_new0(EverestCheckResult, 1);
  result->specification = g_strdup(request->specification.path);
  result->relation = request->options.relation;
  result->input_enable = request->options.input_enable;
  result->desirable = g_strdup(request->options.desirable);
  result->undesirable = g_strdup(request->options.undesirable);
  result->rows = g_ptr_array_new_with_free_func(row_free);
  result->warnings = everest_strings_new();
  g_auto(EverestBatch) batch =
      everest_batch_expand(request->implementations, request->implementation_count);
  for (gsize i = 0; i < batch.entries.len; i++)
    g_ptr_array_add(result->rows, g_new0(EverestCheckRow, 1));

  Check self = {.request = request, .budget = budget, .result = result, .batch = &batch};
  everest_parallel_for(2, load_first, &self);
  g_autoptr(GError) specification_error = self.specification_error;
  g_autoptr(EverestSpecification) specification =
      result->model ? everest_specification_new(result->model) : NULL;
  self.specification = specification;
  everest_parallel_for_stage(result->rows->len, check_row, &self, budget,
                             N_("checking implementations"));
  if (result->model)
    everest_strings_extend(result->warnings, result->model->notes);
  return everest_batch_finish(&batch, result->warnings, error) ? g_steal_pointer(&result) : nullptr;
}
