#include "generation/symbolic/chart.h"

#include "base/file.h"
#include "base/i18n.h"
#include "parser/statechart/data/unfold.h"

#include <math.h>

bool everest_action_has_parameters(const EverestChartAction *action)
{
  for (gsize i = 0; i < action->arguments.len; i++)
    if (!action->arguments.data[i].value)
      return true;
  return false;
}

static bool has_large_domain(const EverestChartData *data)
{
  for (gsize i = 0; i < data->actions.len; i++) {
    const EverestChartAction *action = &data->actions.data[i];
    double combination_count = 1;
    for (gsize k = 0; k < action->arguments.len; k++)
      if (!action->arguments.data[k].value)
        combination_count *= (double)everest_domain_count_values(&action->arguments.data[k].domain);
    if (combination_count > EVEREST_MAX_UNFOLDED_VALUES)
      return true;
  }
  /* A variable of type `int` says nothing: its guards may bound it. */
  for (gsize i = 0; i < data->variables.len; i++) {
    const EverestChartVariable *variable = &data->variables.data[i];
    guint64 count = everest_domain_count_values(&variable->domain);
    if (variable->is_declared && count != G_MAXUINT64 &&
        pow((double)count, MAX(variable->domain.capacity, 1)) > EVEREST_MAX_UNFOLDED_VALUES)
      return true;
  }
  return false;
}

static void list_timers(EverestSymbolicChart *self)
{
  const EverestChart *chart = self->chart;
  g_auto(EverestKeyTable) known = {};
  for (gsize i = 0; i < chart->transitions.len; i++) {
    const EverestChartTransition *transition = &chart->transitions.data[i];
    const EverestChartAction *event = everest_chart_get_event(chart, (guint32)i);
    for (gsize k = 0; event && event->duration_us >= 0 && k < transition->sources.len; k++) {
      guint32 source = transition->sources.data[k];
      if (everest_key_table_add(&known, everest_key(source, event->label)) == self->timers.len)
        everest_vec_push(&self->timers, (EverestMove){EVEREST_MOVE_TIME, source, event});
    }
  }
}

bool everest_symbolic_chart_hides(const EverestSymbolicChart *self, const char *label)
{
  return everest_label_list_match(self->hidden, label, label + 1) != EVEREST_MATCH_NONE;
}

EverestLabelKind everest_chart_get_label_kind(const EverestChartAction *action,
                                              const EverestLabelOptions *labels,
                                              EverestBudget *budget)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(64);
  g_autofree EverestLabel *label = everest_label_options_classify(
      labels, (const char *[]){action->name}, 1, strings, budget, nullptr);
  return label ? label->kind : EVEREST_LABEL_PLAIN;
}

static bool keeps_direction(const EverestChartAction *action, const EverestLabelOptions *labels,
                            EverestBudget *budget)
{
  EverestLabelKind marked_kind = *action->name == '!' ? EVEREST_LABEL_OUTPUT : EVEREST_LABEL_INPUT;
  return !everest_label_options_give_directions(labels) ||
         everest_chart_get_label_kind(action, labels, budget) == marked_kind;
}

static bool apply_label_options(EverestSymbolicChart *self, const EverestLabelOptions *labels,
                                EverestBudget *budget, GError **error)
{
  g_autofree char *hidden = g_strjoin(",", labels->internal ? labels->internal : "",
                                      labels->silent ? labels->silent : "", nullptr);
  self->hidden = everest_label_list_parse(hidden, false, "internal", error);
  if (!self->hidden)
    return false;
  bool is_supported = labels->type == EVEREST_MODEL_IOLTS;
  const EverestChartData *data = self->chart->data;
  for (gsize i = 0; i < data->actions.len; i++) {
    const EverestChartAction *action = &data->actions.data[i];
    if (action->kind != EVEREST_ACTION_LABEL)
      continue;
    is_supported &= everest_symbolic_chart_hides(self, action->name)
                        ? *action->name == '!' && !everest_action_has_parameters(action)
                        : keeps_direction(action, labels, budget);
  }
  return is_supported ||
         everest_error_at(error, (EverestPlace){.file = self->chart->path},
                          _("label options can only hide this chart's outputs without parameters"));
}

EverestSymbolicChart *everest_symbolic_chart_parse(const char *path, const char *text,
                                                   const EverestFormat *format,
                                                   const EverestLabelOptions *labels,
                                                   EverestBudget *budget, GError **error)
{
  g_autoptr(EverestInput) input = everest_input_new_for_text(path, text, strlen(text), budget);
  g_autoptr(EverestSymbolicChart) self = g_atomic_rc_box_new0(EverestSymbolicChart);
  self->chart = everest_chart_read(format->build_chart, input, budget, error);
  if (!self->chart || !apply_label_options(self, labels, budget, error))
    return nullptr;
  self->text = g_strdup(self->chart->standalone_text ? self->chart->standalone_text : text);
  self->format = format;
  self->is_large = has_large_domain(self->chart->data);
  list_timers(self);
  everest_goals_init(&self->goals, self->chart);
  return g_steal_pointer(&self);
}

static bool has_data(const EverestSymbolicChart *self)
{
  const EverestChartData *data = self->chart->data;
  bool has_values = false;
  for (gsize i = 0; i < data->variables.len; i++)
    has_values |= !data->variables.data[i].is_environment;
  for (gsize i = 0; i < data->actions.len; i++)
    has_values |= data->actions.data[i].arguments.len > 0;
  /* GraphWalker's edge coverage and requirements refer to the edges as drawn. */
  return has_values || self->timers.len || everest_chart_is_graphwalker(self->chart);
}

EverestSymbolicChart *everest_symbolic_chart_try_open(const char *path,
                                                      const EverestLabelOptions *labels,
                                                      EverestBudget *budget)
{
  /* A pipe could not be read a second time. */
  g_autoptr(EverestInput) input = path && everest_file_test(path, G_FILE_TEST_IS_REGULAR)
                                      ? everest_input_open(path, budget, nullptr)
                                      : nullptr;
  return input ? everest_symbolic_chart_try_read(input, labels, budget) : nullptr;
}

EverestSymbolicChart *everest_symbolic_chart_try_read(EverestInput *input,
                                                      const EverestLabelOptions *labels,
                                                      EverestBudget *budget)
{
  const char *path = everest_input_path(input);
  const EverestFormat *format = everest_format_detect(input, nullptr);
  if (!format || !format->build_chart)
    return nullptr;
  g_autofree char *text = everest_input_read_text(input, nullptr);
  g_autoptr(EverestSymbolicChart) self =
      text ? everest_symbolic_chart_parse(path, text, format, labels, budget, nullptr) : nullptr;
  return self && has_data(self) ? g_steal_pointer(&self) : nullptr;
}

EverestSymbolicChart *everest_symbolic_chart_ref(const EverestSymbolicChart *self)
{
  return g_atomic_rc_box_acquire((EverestSymbolicChart *)self);
}

static void clear_chart(gpointer data)
{
  EverestSymbolicChart *self = data;
  everest_goals_clear(&self->goals);
  everest_vec_clear(&self->timers);
  g_clear_pointer(&self->hidden, everest_label_list_free);
  g_clear_pointer(&self->chart, everest_chart_free);
  g_free(self->text);
}

void everest_symbolic_chart_unref(EverestSymbolicChart *self)
{
  g_atomic_rc_box_release_full(self, clear_chart);
}

bool everest_symbolic_chart_is_coverage_target(const EverestSymbolicChart *self, guint32 transition)
{
  const EverestChart *chart = self->chart;
  if (everest_chart_is_graphwalker(chart))
    return chart->routes.data[transition].edge != EVEREST_NONE;
  return chart->vertices.data[chart->transitions.data[transition].sources.data[0]].kind !=
         EVEREST_VERTEX_INITIAL;
}

char *everest_symbolic_chart_describe_transition(const EverestSymbolicChart *self,
                                                 guint32 transition)
{
  const EverestChart *chart = self->chart;
  const EverestChartTransition *drawn = &chart->transitions.data[transition];
  const EverestChartAction *event = everest_chart_get_event(chart, transition);
  const char *guard = drawn->is_else ? "else" : drawn->guard_text;
  g_autoptr(GString) text = g_string_new(chart->vertices.data[drawn->sources.data[0]].name);
  if (drawn->targets.len)
    g_string_append_printf(text, " → %s", chart->vertices.data[drawn->targets.data[0]].name);
  if (event)
    g_string_append_printf(text, ": %s", event->name);
  if (guard)
    g_string_append_printf(text, " [%s]", guard);
  g_autofree char *name = g_path_get_basename(chart->path);
  return g_strdup_printf("%s (%s:%" G_GUINT64_FORMAT ")", text->str, name, drawn->line);
}
