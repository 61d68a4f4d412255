#include "parser/statechart/data/components.h"

#include "parser/format.h"

EverestChart *everest_chart_reread(const EverestLts *model, EverestBudget *budget)
{
  const EverestFormat *format = model->alphabet->format;
  g_autofree char *text = model->path && format && format->build_chart
                              ? everest_file_try_load_text(model->path)
                              : nullptr;
  if (!text)
    return nullptr;
  g_autoptr(EverestInput) input =
      everest_input_new_for_text(model->path, text, strlen(text), budget);
  return everest_chart_read(format->build_chart, input, budget, nullptr);
}

void everest_chart_list_gates(const EverestChart *chart, GPtrArray *gates)
{
  for (gsize i = 0; i < chart->data->actions.len; i++) {
    const EverestChartAction *action = &chart->data->actions.data[i];
    if (action->arguments.len && !everest_strings_contain(gates, action->name + 1))
      everest_strings_add(gates, "%s", action->name + 1);
  }
}

char *everest_stepper_describe_edge(EverestStepper *stepper, guint32 source, const char *spelling,
                                    guint32 target, GError **error)
{
  EverestStepOutcome found = {.target = EVEREST_NONE};
  const EverestMoves *moves = everest_stepper_list_moves(stepper, source);
  for (const EverestMove *move = moves->data; move < moves->data + moves->len; move++) {
    gsize argument_count = move->action ? move->action->arguments.len : 0;
    g_autofree gint64 *values = g_new0(gint64, argument_count);
    bool matches = !spelling && !argument_count;
    if (spelling &&
        !everest_stepper_match_label(stepper, source, move, spelling, values, &matches, error))
      return nullptr;
    if (!matches)
      continue;
    const EverestStepOutcomes *outcomes =
        everest_stepper_apply(stepper, source, move, values, error);
    if (!outcomes)
      return nullptr;
    for (gsize i = 0; i < outcomes->len; i++)
      if (outcomes->data[i].target == target &&
          (found.target == EVEREST_NONE || !outcomes->data[i].assumptions))
        found = outcomes->data[i];
  }
  return everest_stepper_describe_environment(stepper, &found, error);
}
