/* Runs the passes that compile a chart's data. */
#include "base/i18n.h"
#include "parser/statechart/data/compiler.h"
#include "parser/statechart/data/timers.h"

static guint32 add_action(EverestChartCompiler *self, guint32 label, guint32 transition,
                          guint32 first_sibling)
{
  EverestChart *chart = self->chart;
  const char *spelling = everest_interner_string(&chart->labels, label);
  bool is_assignment = *spelling == EVEREST_ASSIGNMENT_MARKER;
  EverestChartAction action = {
      is_assignment ? EVEREST_ACTION_ASSIGN : EVEREST_ACTION_LABEL,
      label,
      (guint32)(transition == EVEREST_NONE || is_assignment
                    ? chart->label_lines.data[label]
                    : chart->transitions.data[transition].line),
      transition,
      first_sibling,
      is_assignment ? strchr(spelling, ' ') + 1 : spelling,
      .duration_us = -1,
  };
  everest_vec_push(&self->data->actions, action);
  return (guint32)self->data->actions.len - 1;
}

static void replace_labels(EverestChartCompiler *self, EverestIds *labels, guint32 transition)
{
  guint32 first = (guint32)self->data->actions.len;
  for (gsize i = 0; i < labels->len; i++)
    labels->data[i] = add_action(self, labels->data[i], transition, first);
}

static void add_actions(EverestChartCompiler *self)
{
  EverestChart *chart = self->chart;
  for (guint32 i = 0; i < chart->transitions.len; i++) {
    EverestChartTransition *transition = &chart->transitions.data[i];
    self->data->transitions[i].trigger =
        transition->trigger == EVEREST_NONE
            ? EVEREST_NONE
            : add_action(self, transition->trigger, i, (guint32)self->data->actions.len);
    replace_labels(self, &transition->steps, i);
    for (gsize k = 0; k < transition->targets.len; k++)
      if (everest_vertex_is_pseudostate(&chart->vertices.data[transition->targets.data[k]]))
        everest_vec_push(&self->incoming[transition->targets.data[k]], i);
  }
  for (gsize i = 0; i < chart->vertices.len; i++) {
    replace_labels(self, &chart->vertices.data[i].entry, EVEREST_NONE);
    replace_labels(self, &chart->vertices.data[i].exit, EVEREST_NONE);
  }
}

static GPtrArray *index_lines(const char *source)
{
  GPtrArray *lines = g_ptr_array_new();
  while (*source) {
    g_ptr_array_add(lines, (gpointer)source);
    source += strcspn(source, "\r\n");
    source += *source == '\r';
    source += *source == '\n';
  }
  return lines;
}

bool everest_compiler_add_script_to_error(const EverestChartCompiler *self, guint32 transition,
                                          const char *script, bool is_guard)
{
  const EverestChart *chart = self->chart;
  if (!everest_chart_is_graphwalker(chart) || !self->error)
    return false;
  g_autoptr(GError) cause = g_steal_pointer(self->error);
  EverestPlace location = {chart->path, everest_error_get_line(cause), 0};
  g_autofree char *message =
      g_strdup_printf("“%s”: %s", script, everest_error_without_place(cause));
  guint32 edge = transition == EVEREST_NONE ? EVEREST_NONE : chart->routes.data[transition].edge;
  if (edge == EVEREST_NONE)
    return everest_error_at(self->error, location, "%s", message);
  return everest_error_at(
      self->error, location, is_guard ? _("in the guard of %s: %s") : _("in an action of %s: %s"),
      everest_chart_element_get_display_name(chart->elements.data[edge]), message);
}

static void clear_compiler(EverestChartCompiler *self)
{
  for (gsize i = 0; i < self->chart->vertices.len; i++)
    everest_vec_clear(&self->incoming[i]);
  g_free(self->incoming);
  g_free(self->visited_by);
  g_ptr_array_unref(self->lines);
  g_ptr_array_unref(self->literal_labels);
  everest_interner_clear(&self->variable_names);
  everest_interner_clear(&self->constant_names);
  everest_interner_clear(&self->parameter_names);
  everest_vec_clear(&self->constants);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestChartCompiler, clear_compiler)

bool everest_chart_compile(EverestChart *chart, const char *source, EverestBudget *budget,
                           GError **error)
{
  EverestChartData *data = chart->data = g_new0(EverestChartData, 1);
  data->transition_count = chart->transitions.len;
  data->transitions = g_new0(EverestTransitionData, chart->transitions.len);
  data->shared_nodes = g_ptr_array_new_with_free_func(g_free);
  /* Symbol 0 is the initial value of an undeclared variable that holds strings. */
  everest_add_name(&data->symbols, "");
  g_auto(EverestChartCompiler) self = {chart,
                                       data,
                                       index_lines(source),
                                       .literal_labels = everest_strings_new(),
                                       .incoming = g_new0(EverestIds, chart->vertices.len),
                                       .visited_by = g_new0(guint32, chart->vertices.len),
                                       .budget = budget,
                                       .error = error};
  add_actions(&self);
  if (!everest_compiler_read_declarations(&self) || !everest_compiler_read_signatures(&self) ||
      !everest_compiler_compile_actions(&self) || !everest_compiler_compile_guards(&self))
    return false;
  data->is_plain = !data->variables.len;
  for (gsize i = 0; i < data->actions.len; i++)
    data->is_plain &= !data->actions.data[i].arguments.len;
  g_autofree char *listed =
      everest_strings_summarise(self.literal_labels, EVEREST_CHART_MOST_NOTED);
  if (self.literal_labels->len)
    everest_strings_add(chart->notes,
                        _("%s: kept as written, because a name or a type in the parentheses is "
                          "unknown: %s"),
                        chart->path, listed);
  if (!everest_compiler_build_conditions(&self))
    return false;
  everest_chart_warn_of_preempted_timers(chart);
  return true;
}

void everest_chart_data_free(EverestChartData *self)
{
  for (gsize i = 0; i < self->actions.len; i++) {
    EverestChartAction *action = &self->actions.data[i];
    for (gsize k = 0; k < action->arguments.len; k++) {
      everest_expression_free(action->arguments.data[k].value);
      everest_domain_clear(&action->arguments.data[k].domain);
    }
    everest_vec_clear(&action->arguments);
    everest_expression_free(action->value);
  }
  for (gsize i = 0; i < self->variables.len; i++)
    everest_domain_clear(&self->variables.data[i].domain);
  for (gsize i = 0; i < self->environment_domains.len; i++)
    everest_domain_clear(&self->environment_domains.data[i]);
  for (gsize i = 0; i < self->transition_count; i++)
    everest_expression_free(self->transitions[i].guard);
  everest_vec_clear(&self->actions);
  everest_vec_clear(&self->variables);
  everest_vec_clear(&self->environment_domains);
  everest_vec_clear(&self->initial_values);
  everest_interner_clear(&self->symbols);
  everest_interner_clear(&self->environment_names);
  g_ptr_array_unref(self->shared_nodes);
  g_free(self->transitions);
  g_free(self->events);
  g_free(self);
}
