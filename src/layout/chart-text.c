#include "layout/chart-text.h"

#include "parser/statechart/data/data.h"

/* Without its marker; see everest_chart_add_label(). */
static const char *get_label_text(const EverestChart *chart, guint32 label)
{
  const char *text = everest_interner_string(&chart->labels, label);
  return *text == EVEREST_ASSIGNMENT_MARKER ? strchr(text, ' ') + 1 : text + 1;
}

char *everest_chart_format_actions(const EverestChart *chart, const char *trigger,
                                   const EverestIds *actions)
{
  GString *text = g_string_new(trigger);
  for (gsize i = 0; i < actions->len; i++)
    g_string_append_printf(
        text, "%s%s", i ? ", " : " / ",
        get_label_text(chart, chart->data->actions.data[actions->data[i]].label));
  return g_strstrip(g_string_free(text, FALSE));
}

char *everest_chart_format_transition(const EverestChart *chart,
                                      const EverestChartTransition *transition)
{
  if (transition->text)
    return g_strdup(transition->text);
  g_autoptr(GString) trigger = g_string_new(
      transition->trigger == EVEREST_NONE ? "" : get_label_text(chart, transition->trigger));
  if (transition->is_else || transition->guard_text)
    g_string_append_printf(trigger, " [%s]", transition->is_else ? "else" : transition->guard_text);
  return everest_chart_format_actions(chart, trigger->str, &transition->steps);
}
