/* An implementation model as the system under test. */
#include "sut/model-player.h"
#include "sut/sut.h"

typedef struct {
  EverestSut sut;
  EverestSource *model; /* or null, with `chart` */
  EverestSymbolicChart *chart;
  EverestSymbolicModel *symbolic;
  guint32 seed;
  EverestModelPlayer *player; /* created by the first reset, under its budget */
} ModelAdapter;

static bool reset(EverestSut *sut, bool, gint64, EverestBudget *budget, GError **error)
{
  auto self = (ModelAdapter *)sut;
  if (self->player)
    everest_model_player_reset(self->player);
  else if (self->model)
    self->player = everest_model_player_new(self->model, self->seed, true, budget, error);
  else if ((self->symbolic = everest_symbolic_model_new(self->chart, budget, error)))
    self->player = everest_model_player_new_for_chart(self->symbolic, self->seed, true);
  return self->player != nullptr;
}

static EverestObservation apply_label(ModelAdapter *self, EverestLabelId label,
                                      EverestObservation result, EverestBudget *budget,
                                      GError **error)
{
  return everest_budget_check(budget, error) &&
                 everest_model_player_apply_label(self->player, label, budget, error)
             ? result
             : EVEREST_OBSERVATION(ERROR);
}

static EverestObservation send_input(EverestSut *sut, const char *input, EverestBudget *budget,
                                     GError **error)
{
  auto self = (ModelAdapter *)sut;
  EverestLabelId label = self->model ? everest_alphabet_find(self->model->alphabet, input)
                                     : everest_symbolic_add_label(self->symbolic, input);
  if (label != EVEREST_NONE && everest_model_player_accepts_input(self->player, label))
    return apply_label(self, label, EVEREST_OBSERVATION(NONE), budget, error);
  return everest_budget_check(budget, error) ? EVEREST_OBSERVATION(REFUSAL)
                                             : EVEREST_OBSERVATION(ERROR);
}

static EverestObservation observe_output(EverestSut *sut, gint64, EverestBudget *budget,
                                         GError **error)
{
  auto self = (ModelAdapter *)sut;
  const EverestAlphabet *alphabet = self->model ? self->model->alphabet : self->symbolic->alphabet;
  EverestLabelId label = everest_model_player_select_observation(self->player);
  EverestObservation result = {label == alphabet->delta ? EVEREST_OBSERVATION_QUIESCENCE
                                                        : EVEREST_OBSERVATION_OUTPUT,
                               everest_alphabet_text(alphabet, label)};
  return apply_label(self, label, result, budget, error);
}

static char *get_diagnostics(EverestSut *, EverestObservation)
{
  return nullptr;
}

static gint64 get_time(EverestSut *)
{
  return g_get_monotonic_time();
}

static void free_adapter(EverestSut *sut)
{
  auto self = (ModelAdapter *)sut;
  g_clear_pointer(&self->player, everest_model_player_free);
  g_clear_pointer(&self->model, everest_source_free);
  g_clear_pointer(&self->symbolic, everest_symbolic_model_free);
  g_clear_pointer(&self->chart, everest_symbolic_chart_unref);
  g_free(self);
}

static EverestSut *create_adapter(EverestSource *model, EverestSymbolicChart *chart, guint32 seed)
{
  ModelAdapter *self = g_new(ModelAdapter, 1);
  *self = (ModelAdapter){
      .sut = {reset, send_input, observe_output, nullptr, get_diagnostics, get_time, free_adapter,
              .is_instantaneous = true},
      .model = model,
      .chart = chart,
      .seed = ~seed, /* not the tester's own random sequence */
  };
  return &self->sut;
}

EverestSut *everest_sut_new_for_model(const EverestLts *model, guint32 seed)
{
  return create_adapter(everest_source_new_for_lts(model), nullptr, seed);
}

EverestSut *everest_sut_new_for_chart(const EverestSymbolicChart *chart, guint32 seed)
{
  return create_adapter(nullptr, everest_symbolic_chart_ref(chart), seed);
}
