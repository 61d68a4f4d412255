#include "parser/statechart/data/effects.h"

#include "base/i18n.h"

bool everest_chart_fail_evaluation(const EverestChart *chart, EverestEvaluationStatus status,
                                   const EverestExpression *failed, GError **error)
{
  return everest_error_at(
      error, (EverestPlace){chart->path, failed->location.line, failed->location.column}, "%s",
      everest_evaluation_describe(status));
}

static void append_value(GString *text, const EverestChartData *data, const EverestDomain *domain,
                         EverestValue value, const EverestValue *items)
{
  if (domain->capacity)
    everest_list_append(text, domain->type, items, (gsize)value.number, &data->symbols);
  else
    everest_value_append(text, domain->type, value.number, &data->symbols);
}

void everest_chart_data_append_variables(const EverestChartData *self, const EverestValue *values,
                                         GString *text)
{
  gsize start = text->len;
  for (gsize i = 0; i < self->variables.len; i++) {
    const EverestChartVariable *variable = &self->variables.data[i];
    if (variable->is_environment)
      continue;
    if (text->len > start) {
      g_string_append_c(text, ',');
      g_string_append_c(text, ' ');
    }
    for (const char *c = variable->name; *c; c++)
      g_string_append_c(text, *c);
    g_string_append_c(text, '=');
    append_value(text, self, &variable->domain, values[variable->slot],
                 values + variable->slot + 1);
  }
}

static bool fail_assignment(const EverestChart *chart, const EverestChartAction *action,
                            const EverestEvaluator *evaluator, EverestValue value,
                            const EverestValue *items, GError **error)
{
  const EverestChartVariable *variable = &chart->data->variables.data[action->variable];
  if (evaluator->status == EVEREST_EVALUATION_OVERFLOW &&
      everest_domain_count_values(&variable->domain) == G_MAXUINT64)
    return everest_error_set(
        error, EVEREST_ERROR_LIMIT,
        _("%s:%u: the variable %s grows beyond 64 bits; bound it with a guard"), chart->path,
        action->line, variable->name);
  if (evaluator->status)
    return everest_chart_fail_evaluation(chart, evaluator->status, evaluator->failed, error);
  g_autoptr(GString) text = g_string_new(nullptr);
  append_value(text, chart->data, &variable->domain, value, items);
  g_autofree char *type = everest_domain_format(&variable->domain, &chart->data->symbols);
  return everest_error_at(error, (EverestPlace){chart->path, action->line, action->column},
                          _("%s is assigned %s, which is outside %s"), variable->name, text->str,
                          type);
}

static bool assign_list(const EverestChart *chart, const EverestChartAction *action,
                        EverestValue *values, GError **error)
{
  const EverestChartVariable *variable = &chart->data->variables.data[action->variable];
  EverestEvaluator evaluator = {.variables = values};
  g_auto(EverestValues) items = {};
  EverestValue length = everest_expression_evaluate_list(action->value, &evaluator, &items);
  bool fits = !evaluator.status && items.len <= variable->domain.capacity;
  for (gsize i = 0; i < items.len; i++)
    fits &= everest_domain_contains(&variable->domain, items.data[i].number);
  if (!fits)
    return fail_assignment(chart, action, &evaluator, length, items.data, error);
  values[variable->slot] = length;
  for (gsize i = 0; i < variable->domain.capacity; i++)
    values[variable->slot + 1 + i] = i < items.len ? items.data[i] : everest_make_value(0);
  return true;
}

bool everest_chart_assign(const EverestChart *chart, const EverestChartAction *action,
                          EverestValue *values, GError **error)
{
  const EverestChartVariable *variable = &chart->data->variables.data[action->variable];
  if (variable->domain.capacity)
    return assign_list(chart, action, values, error);
  EverestEvaluator evaluator = {.variables = values};
  EverestValue value = everest_expression_evaluate(action->value, &evaluator);
  if (evaluator.status || !everest_domain_contains(&variable->domain, value.number))
    return fail_assignment(chart, action, &evaluator, value, nullptr, error);
  values[variable->slot] = value;
  return true;
}
