#include "jobs/internal/learn-target.h"

#include "jobs/internal/learn-inputs.h"

static bool reset_copy(void *copy, EverestBudget *budget, GError **error)
{
  everest_cached_sut_reset(copy);
  return everest_budget_check(budget, error);
}

static const char *step_copy(void *copy, guint32 input, EverestBudget *budget, GError **error)
{
  return everest_cached_sut_step(copy, input, budget, error);
}

static void free_copy(void *copy)
{
  everest_sut_driver_free(((EverestCachedSut *)copy)->driver);
  g_free(copy);
}

void everest_learn_target_clear(EverestLearnTarget *self)
{
  g_clear_pointer(&self->copies, g_ptr_array_unref);
  g_clear_pointer(&self->suts, g_ptr_array_unref);
  g_clear_pointer(&self->model_box, everest_model_box_free);
  g_clear_pointer(&self->cache, everest_cache_free);
  g_clear_pointer(&self->group.log, everest_log_unref);
  everest_driver_group_clear(&self->group);
  g_clear_pointer(&self->inputs, g_array_unref);
  g_clear_pointer(&self->input_texts, g_ptr_array_unref);
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  g_clear_pointer(&self->model, everest_lts_unref);
  everest_live_options_clear(&self->options);
}

/* The mapper gets no outputs, since it would merge the spellings of each. */
static void set_labels(EverestLearnTarget *self, const EverestAlphabet *inputs)
{
  self->alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, inputs->labels, inputs->count, nullptr);
  self->input_texts = everest_alphabet_list(self->alphabet, EVEREST_LABEL_INPUT);
  self->inputs = g_array_new(false, false, sizeof(EverestLabel));
  for (EverestLabelId id = 0; id < self->alphabet->count; id++)
    if (everest_alphabet_is_input(self->alphabet, id))
      g_array_append_val(self->inputs, self->alphabet->labels[id]);
}

static bool create_suts(EverestLearnTarget *self, guint32 seed, GError **error)
{
  if (self->model) {
    self->suts = g_ptr_array_new_with_free_func((GDestroyNotify)everest_sut_free);
    g_ptr_array_add(self->suts, everest_sut_new_for_model(self->model, seed));
    return true;
  }
  self->suts = everest_suts_new(&self->options, self->alphabet, error);
  for (guint i = 0; self->suts && i < self->suts->len; i++) {
    EverestMapper *mapper = ((EverestSut *)self->suts->pdata[i])->mapper;
    mapper->keeps_long_outputs = true;
    mapper->set_alphabet(mapper, self->alphabet);
  }
  return self->suts != nullptr;
}

static bool open_cache(EverestLearnTarget *self, const EverestLearnRequest *request,
                       EverestBudget *budget, GError **error)
{
  g_autofree char *fingerprint =
      everest_cache_compute_fingerprint(&self->options, request->implementation.path);
  self->cache = everest_cache_open(
      (EverestCacheOptions){request->cache_path, fingerprint, self->input_texts}, budget, error);
  return self->cache != nullptr;
}

bool everest_learn_target_init(EverestLearnTarget *self, const EverestLearnRequest *request,
                               const EverestLts *reference, GPtrArray *warnings,
                               EverestBudget *budget, GError **error)
{
  self->options = everest_live_options_hiding(request->live, request->labels);
  if (request->implementation.path) {
    self->model =
        everest_learn_load_model(request, request->implementation, "implementation", budget, error);
    if (!self->model)
      return false;
    everest_strings_extend(warnings, self->model->notes);
  }
  g_autoptr(EverestAlphabet) inputs = everest_learn_select_inputs(
      request, self->model ? self->model : reference, warnings, budget, error);
  if (!inputs)
    return false;
  set_labels(self, inputs);
  if (self->model && self->model->mealy && !request->cache_path && !request->inputs)
    self->model_box = everest_model_box_new(self->model, 1, budget, nullptr);
  if (self->model_box) {
    self->box = *self->model_box;
    return true;
  }
  if (!create_suts(self, request->seed, error) ||
      (request->cache_path && !open_cache(self, request, budget, error)) ||
      !(self->group.log = everest_log_new(&self->options, error)))
    return false;
  self->group.options = &self->options;
  self->group.inputs = (void *)self->inputs->data;
  self->group.max_cost = request->max_cost;
  self->group.on_warning = request->warning_listener;
  self->group.data = request->listener_data;
  self->copies = g_ptr_array_new_with_free_func(free_copy);
  for (guint i = 0; i < self->suts->len; i++) {
    EverestCachedSut copy = {everest_sut_driver_new(self->suts->pdata[i], i, &self->group),
                             self->group.inputs, .cache = self->cache};
    g_ptr_array_add(self->copies, g_memdup2(&copy, sizeof copy));
  }
  self->box = (EverestBlackBox){self->group.inputs, self->inputs->len, self->copies->pdata,
                                self->copies->len,  reset_copy,        step_copy};
  return true;
}
