#include "generation/symbolic/clocks.h"

#include "base/id-span.h"

constexpr gint64 MAX_DURATION_US = G_MAXINT64 / 4; /* so that sums do not overflow */

void everest_clocks_clear(EverestClocks *self)
{
  everest_vec_clear(&self->expiries);
}

EverestClocks everest_clocks_copy(const EverestClocks *self)
{
  EverestClocks copy = {.cause_time = self->cause_time};
  for (gsize i = 0; i < self->expiries.len; i++)
    everest_vec_push(&copy.expiries, self->expiries.data[i]);
  return copy;
}

static void record_entries(EverestClocks *self, const EverestSymbolicModel *model,
                           EverestSymbolicEdge edge, gint64 latest)
{
  for (gsize i = 0; i < self->expiries.len; i++) {
    const EverestMove *timer = &model->chart->timers.data[i];
    EverestInterval *expiry = &self->expiries.data[i];
    if (!everest_id_span_contains(everest_symbolic_get_set(model, edge.possibly_entered),
                                  timer->source))
      continue;
    gint64 duration = MIN(timer->action->duration_us, MAX_DURATION_US);
    gint64 earliest = self->cause_time + duration;
    if (!everest_id_span_contains(everest_symbolic_get_set(model, edge.entered), timer->source))
      earliest = MIN(earliest, expiry->earliest);
    *expiry = (EverestInterval){earliest, latest + duration};
  }
}

void everest_clocks_start(EverestClocks *self, EverestSymbolicModel *model, EverestInterval time)
{
  self->expiries.len = 0;
  self->cause_time = time.earliest;
  for (gsize i = 0; i < model->chart->timers.len; i++)
    everest_vec_push(&self->expiries, (EverestInterval){G_MAXINT64, G_MAXINT64});
  record_entries(self, model, model->initial_edge, time.latest);
}

void everest_clocks_record_step(EverestClocks *self, EverestSymbolicModel *model, guint32 node,
                                EverestLabelId label, EverestInterval time)
{
  EverestSymbolicEdge edge;
  if (!self->expiries.len || !everest_symbolic_follow(model, node, label, &edge, nullptr))
    return;
  if (everest_alphabet_is_input(model->alphabet, label))
    self->cause_time = time.earliest;
  if (label - model->first_timer_label < self->expiries.len)
    self->expiries.data[label - model->first_timer_label] =
        (EverestInterval){G_MAXINT64, G_MAXINT64};
  record_entries(self, model, edge, time.latest);
}

static int compare_expiries(gconstpointer first, gconstpointer second, gpointer data)
{
  const EverestClocks *self = data;
  gint64 a = self->expiries.data[*(const guint32 *)first].latest;
  gint64 b = self->expiries.data[*(const guint32 *)second].latest;
  return (a > b) - (a < b);
}

void everest_clocks_list_pending(const EverestClocks *self, EverestSymbolicModel *model,
                                 guint32 node, EverestIds *timers)
{
  timers->len = 0;
  if (self->expiries.len)
    everest_symbolic_list_timers(model, node, timers);
  if (timers->len > 1)
    g_qsort_with_data(timers->data, (int)timers->len, sizeof *timers->data, compare_expiries,
                      (gpointer)self);
  while (timers->len && self->expiries.data[everest_vec_last(timers)].latest == G_MAXINT64)
    timers->len--;
}
