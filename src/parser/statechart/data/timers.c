#include "parser/statechart/data/timers.h"

#include "base/i18n.h"
#include "base/string-list.h"

/* Negative unless the trigger of `transition` is a time event. */
static gint64 get_duration_us(const EverestChart *chart, guint32 transition)
{
  guint32 trigger = chart->data->transitions[transition].trigger;
  return trigger == EVEREST_NONE ? -1 : chart->data->actions.data[trigger].duration_us;
}

/* An internal transition with the same timeout may be taken instead, and does not leave. */
static bool has_internal_timer(const EverestChart *chart, const EverestIds *outgoing,
                               gint64 duration_us)
{
  for (gsize i = 0; i < outgoing->len; i++)
    if (!chart->transitions.data[outgoing->data[i]].targets.len &&
        get_duration_us(chart, outgoing->data[i]) == duration_us)
      return true;
  return false;
}

static bool is_left_before(const EverestChart *chart, guint32 state, gint64 deadline_us)
{
  const EverestIds *outgoing = &chart->vertices.data[state].outgoing;
  for (gsize i = 0; i < outgoing->len; i++) {
    guint32 transition = outgoing->data[i];
    gint64 duration_us = get_duration_us(chart, transition);
    if (duration_us >= 0 && duration_us < deadline_us &&
        !chart->data->transitions[transition].condition &&
        !has_internal_timer(chart, outgoing, duration_us))
      return true;
  }
  return false;
}

/* An enclosing state was entered no later than its substate, so its timers count too. */
bool everest_chart_is_preempted(const EverestChart *chart, guint32 transition)
{
  gint64 duration_us = get_duration_us(chart, transition);
  for (guint32 state = chart->transitions.data[transition].sources.data[0];
       duration_us > 0 && state != EVEREST_CHART_ROOT; state = everest_chart_parent(chart, state))
    if (is_left_before(chart, state, duration_us))
      return true;
  return false;
}

void everest_chart_warn_of_preempted_timers(EverestChart *chart)
{
  const EverestChartData *data = chart->data;
  g_autoptr(GPtrArray) timers = everest_strings_new();
  for (guint32 i = 0; i < chart->transitions.len; i++)
    if (get_duration_us(chart, i) > 0 && everest_chart_is_preempted(chart, i))
      everest_strings_add(timers, _("%s in %s"),
                          data->actions.data[data->transitions[i].trigger].name,
                          chart->vertices.data[chart->transitions.data[i].sources.data[0]].name);
  g_autofree char *listed = everest_strings_summarise(timers, EVEREST_CHART_MOST_NOTED);
  if (timers->len)
    everest_strings_add(
        chart->notes,
        _("%s: never occurs, because a shorter time event leaves the state first: %s"), chart->path,
        listed);
}
