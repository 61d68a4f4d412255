#include "jobs/simulate.h"

#include "base/error.h"
#include "base/i18n.h"
#include "generation/symbolic/model.h"
#include "jobs/internal/tested-model.h"

static void begin_serving(const EverestSimulateRequest *request, const GPtrArray *notes,
                          EverestBudget *budget)
{
  for (guint i = 0; request->play.complain && notes && i < notes->len; i++)
    request->play.complain(notes->pdata[i]);
  everest_budget_begin(budget, nullptr, 0);
}

static bool ignore_cancellation(GError *cause, GError **error)
{
  bool succeeded = !cause || g_error_matches(cause, EVEREST_ERROR, EVEREST_ERROR_CANCELLED);
  if (cause)
    g_propagate_error(succeeded ? nullptr : error, cause);
  return succeeded;
}

static bool simulate_chart(const EverestSimulateRequest *request, const EverestSymbolicChart *chart,
                           EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, budget, error);
  if (!model)
    return false;
  begin_serving(request, chart->chart->notes, budget);
  GError *cause = nullptr;
  everest_serve_chart(model, request->in, request->out, &request->play, budget, &cause);
  return ignore_cancellation(cause, error);
}

gboolean everest_simulate(const EverestSimulateRequest *request, EverestBudget *budget,
                          GError **error)
{
  g_auto(EverestTestedModel) tested = {};
  if (!everest_tested_model_init(&tested, (EverestModelInput){.path = request->path}, "model",
                                 request->labels, budget, error) ||
      !everest_tested_model_check_timers(&tested, error))
    return FALSE;
  if (tested.chart)
    return simulate_chart(request, tested.chart, budget, error);
  g_autoptr(EverestSource) model = everest_tested_model_open(&tested, true, budget, error);
  if (!model)
    return FALSE;
  if (model->alphabet->type != EVEREST_MODEL_IOLTS)
    return everest_error_at(error, (EverestPlace){.file = request->path},
                            _("a program needs inputs and outputs, which an LTS does not have"));
  begin_serving(request, model->notes, budget);
  GError *cause = nullptr;
  everest_serve_model(model, request->in, request->out, &request->play, budget, &cause);
  return ignore_cancellation(cause, error);
}
