#include "execution/online/timers.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/id-span.h"

/* Of the search for the expiries before one output. */
constexpr gsize MAX_EXPIRIES = 256;
constexpr guint MAX_SEARCH_STEPS = 4096;
constexpr guint MAX_POSTPONED_INPUTS = 32;

void everest_timers_start(EverestTimers *self, EverestInterval time)
{
  self->start_time = time.latest;
  if (self->model)
    everest_clocks_start(&self->clocks, self->model, time);
}

void everest_timers_record_output(EverestTimers *self, gint64 now, gint64 timeout_us)
{
  if (!self->model || !self->start_time)
    return;
  EverestClocks *clocks = &self->clocks;
  for (gsize i = 0; i < clocks->expiries.len; i++)
    if (clocks->expiries.data[i].latest != G_MAXINT64)
      clocks->expiries.data[i].latest += now - self->start_time;
  clocks->cause_time = MAX(clocks->cause_time, now - timeout_us);
  self->start_time = 0;
}

static bool fail_postponed_inputs(GError **error)
{
  return everest_error_set(error, EVEREST_ERROR_LIMIT,
                           _("no input could be sent, because a time event was always due"));
}

bool everest_timers_postpone_input(EverestTimers *self, GError **error)
{
  return ++self->postponed_count < MAX_POSTPONED_INPUTS || fail_postponed_inputs(error);
}

bool everest_timers_check_inputs(const EverestTimers *self, GError **error)
{
  return !self->postponed_count || self->has_sent_input || fail_postponed_inputs(error);
}

/* Short timers get a share of their duration, or no time would be left for inputs. */
static gint64 get_margin(const EverestTimers *self, guint32 timer)
{
  return MIN(self->max_delay_us, self->model->chart->timers.data[timer].action->duration_us / 4);
}

static EverestExpiry get_expiry(const EverestTimers *self, guint32 node, guint32 timer)
{
  EverestExpiry expiry = {self->model->first_timer_label + timer, self->clocks.expiries.data[timer],
                          0};
  EverestSymbolicEdge edge;
  bool has_output = everest_symbolic_follow(self->model, node, expiry.label, &edge, nullptr) &&
                    self->model->nodes.data[edge.target].has_output;
  expiry.deadline =
      expiry.time.latest + (has_output ? self->max_delay_us : get_margin(self, timer));
  return expiry;
}

EverestExpiry everest_timers_get_next(const EverestTimers *self, guint32 node)
{
  g_auto(EverestIds) timers = {};
  if (self->model)
    everest_clocks_list_pending(&self->clocks, self->model, node, &timers);
  return timers.len ? get_expiry(self, node, timers.data[0])
                    : (EverestExpiry){EVEREST_NONE, .deadline = G_MAXINT64};
}

bool everest_timers_are_due(const EverestTimers *self, guint32 node, gint64 now)
{
  g_auto(EverestIds) timers = {};
  if (self->model)
    everest_clocks_list_pending(&self->clocks, self->model, node, &timers);
  for (gsize i = 0; i < timers.len; i++)
    if (now + get_margin(self, timers.data[i]) >=
        self->clocks.expiries.data[timers.data[i]].earliest)
      return true;
  return false;
}

gint64 everest_timers_get_earliest(const EverestTimers *self, guint32 node, guint32 timer)
{
  g_auto(EverestIds) timers = {};
  everest_clocks_list_pending(&self->clocks, self->model, node, &timers);
  return everest_id_span_contains((EverestIdSpan){timers.data, timers.len}, timer)
             ? self->clocks.expiries.data[timer].earliest
             : G_MAXINT64;
}

/* Half a margin is left for a wait that ends late. */
gint64 everest_timers_get_lead_time(const EverestTimers *self, guint32 timer)
{
  return MAX(3 * get_margin(self, timer) / 2, EVEREST_MIN_DELAYED_TIMER_US / 2);
}

gint64 everest_timers_get_send_time(const EverestTimers *self, guint32 timer)
{
  return self->clocks.expiries.data[timer].earliest - everest_timers_get_lead_time(self, timer);
}

gint64 everest_timers_get_next_send_time(const EverestTimers *self, guint32 node)
{
  g_auto(EverestIds) timers = {};
  everest_clocks_list_pending(&self->clocks, self->model, node, &timers);
  gint64 send_time = G_MAXINT64;
  for (gsize i = 0; i < timers.len; i++)
    send_time = MIN(send_time, everest_timers_get_send_time(self, timers.data[i]));
  return send_time;
}

gint64 everest_timers_get_cancelled_deadline(const EverestTimers *self, guint32 node, gint64 now)
{
  gint64 deadline = 0;
  gint64 max_expiry_time = now + 3 * self->max_delay_us + EVEREST_MIN_DELAYED_TIMER_US;
  for (guint32 i = 0; self->model && i < self->clocks.expiries.len; i++) {
    gint64 expiry_time = self->clocks.expiries.data[i].latest;
    if (expiry_time <= max_expiry_time && expiry_time + self->max_delay_us > now &&
        everest_timers_get_earliest(self, node, i) == G_MAXINT64)
      deadline = MAX(deadline, expiry_time + self->max_delay_us);
  }
  return deadline ? MIN(deadline, everest_timers_get_next(self, node).deadline) : 0;
}

typedef struct {
  EverestLabelId output;
  gint64 now, early_us;
  guint step_count;
  EverestExpiries *expiries;
} Search;

/* An error of the chart counts as allowed, so that taking the step reports it. */
static bool allows_label(const EverestTimers *self, guint32 node, EverestLabelId label,
                         guint32 *successor)
{
  EverestSymbolicEdge edge;
  bool has_succeeded = everest_symbolic_follow(self->model, node, label, &edge, nullptr);
  *successor = has_succeeded ? edge.target : EVEREST_NONE;
  return !has_succeeded || edge.target != EVEREST_NONE;
}

static bool search_expiries(const EverestTimers *self, guint32 node, Search *search)
{
  g_auto(EverestIds) timers = {};
  everest_clocks_list_pending(&self->clocks, self->model, node, &timers);
  gint64 deadline = G_MAXINT64; /* of the timers that this one would overtake */
  for (gsize i = 0; i < timers.len && search->step_count++ < MAX_SEARCH_STEPS; i++) {
    EverestExpiry expiry = get_expiry(self, node, timers.data[i]);
    guint32 successor = EVEREST_NONE, ignored = EVEREST_NONE;
    allows_label(self, node, expiry.label, &successor);
    bool allows_output =
        successor == EVEREST_NONE || allows_label(self, successor, search->output, &ignored);
    gint64 earliest = expiry.time.earliest - EVEREST_TIMER_TOLERANCE_US;
    bool is_possible = earliest <= MIN(search->now, deadline);
    deadline = MIN(deadline, expiry.deadline);
    if (allows_output && earliest > search->now && !search->early_us)
      search->early_us = expiry.time.earliest - search->now;
    if (!is_possible)
      continue;
    /* The output dates the expiry, so that the drift of a periodic timer does not accumulate. */
    if (allows_output)
      expiry.time = (EverestInterval){
          MAX(expiry.time.earliest, search->now - EVEREST_TIMER_TOLERANCE_US - self->max_delay_us),
          MAX(expiry.time.earliest, search->now)};
    everest_vec_push(search->expiries, expiry);
    EverestTimers next = {self->model, everest_clocks_copy(&self->clocks),
                          .max_delay_us = self->max_delay_us};
    everest_clocks_record_step(&next.clocks, self->model, node, expiry.label, expiry.time);
    allows_output = allows_output || (search->expiries->len < MAX_EXPIRIES &&
                                      search_expiries(&next, successor, search));
    everest_clocks_clear(&next.clocks);
    if (allows_output)
      return true;
    search->expiries->len--;
  }
  return false;
}

gint64 everest_timers_explain_output(const EverestTimers *self, guint32 node, EverestLabelId output,
                                     gint64 now, EverestExpiries *expiries)
{
  Search search = {output, now, .expiries = expiries};
  return !self->model || search_expiries(self, node, &search) ? 0 : search.early_us;
}
