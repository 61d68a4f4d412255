#include "execution/online/timer-goals.h"

#include "base/i18n.h"
#include "generation/symbolic/planner.h"
#include "generation/symbolic/probes.h"

/* For one goal. */
constexpr guint MAX_PLANS = 16;
constexpr guint MAX_DELAYS = 3;
constexpr guint MAX_WAITS = 4096;
constexpr guint32 MIN_PLAN_DEPTH = 1000; /* in inputs, however few steps are requested */

typedef enum {
  PHASE_IDLE,
  PHASE_APPROACH, /* to a node where the timer runs and the transition is enabled */
  PHASE_DELAY,    /* other timers expire, until the input is due */
  PHASE_CONFIRM,  /* that the input was sent, and not postponed */
  PHASE_CANCEL,   /* outside the timer's state, until the cancelled timer would have expired */
  PHASE_REENTER,  /* the timer's state, if the input has left it */
  PHASE_AWAIT,
} Phase;

typedef struct {
  Phase phase;
  guint32 timer, transition;
  guint plan_count, delay_count, wait_count;
  EverestLabelId input;
  gsize input_index; /* in the session's steps */
  gint64 expiry_time;
  bool has_tested_cancellation;
  guint32 waiting_node; /* before the latest wait of PHASE_AWAIT, or EVEREST_NONE */
} Goal;

struct EverestTimerGoals {
  const EverestTestSession *session;
  EverestSymbolicModel *model;
  EverestPlanner *planner;
  EverestKeyTable tried; /* everest_key(timer, transition) */
  Goal goal;
  EverestPlan plan; /* only inputs and time events */
  gsize plan_index;
  EverestIds probes; /* the next one is last */
  bool is_delayed;   /* the next input */
};

EverestTimerGoals *everest_timer_goals_new(const EverestTestSession *session, guint32 seed,
                                           gint64 max_wait_us, guint32 max_depth)
{
  EverestTimerGoals *self = g_new(EverestTimerGoals, 1);
  *self = (EverestTimerGoals){session, session->timers.model,
                              .planner = everest_planner_new(session->timers.model, seed)};
  self->planner->max_wait_us = max_wait_us;
  self->planner->max_depth = MAX(max_depth, MIN_PLAN_DEPTH);
  return self;
}

void everest_timer_goals_free(EverestTimerGoals *self)
{
  everest_planner_free(self->planner);
  everest_key_table_clear(&self->tried);
  everest_vec_clear(&self->plan);
  everest_vec_clear(&self->probes);
  g_free(self);
}

static const char *get_timer_text(const EverestTimerGoals *self, guint32 timer)
{
  return everest_alphabet_text(self->model->alphabet, self->model->first_timer_label + timer);
}

static void warn_of_abandoned_goal(const EverestTimerGoals *self)
{
  const EverestChart *chart = self->model->chart->chart;
  everest_test_session_add_warning(
      self->session,
      _("The effect of the transition at line %u on the timer %s was not fully tested: the tester could not complete the steps for it."),
      (guint)chart->transitions.data[self->goal.transition].line,
      get_timer_text(self, self->goal.timer));
}

void everest_timer_goals_abandon_current(EverestTimerGoals *self)
{
  if (self->goal.phase != PHASE_IDLE && !self->session->has_failed)
    warn_of_abandoned_goal(self);
  self->goal.phase = PHASE_IDLE;
  self->probes.len = 0;
  self->is_delayed = false;
}

static void enter_phase(EverestTimerGoals *self, Phase phase)
{
  self->goal.phase = phase;
  self->plan.len = self->plan_index = 0;
}

static void abandon_goal(EverestTimerGoals *self)
{
  warn_of_abandoned_goal(self);
  enter_phase(self, PHASE_IDLE);
}

/* Returns false if the goals of `timer` are skipped. Warns unless they are fully tested. */
static bool check_timer_duration(const EverestTimerGoals *self, guint32 timer)
{
  const EverestTestSession *session = self->session;
  gint64 duration_us = self->model->chart->timers.data[timer].action->duration_us;
  const char *text = get_timer_text(self, timer);
  if (duration_us > self->planner->max_wait_us) {
    everest_test_session_add_warning(
        session,
        _("The timer %s was not tested, because it is longer than a minute. A generated suite waits for it."),
        text);
    return false;
  }
  if (duration_us < EVEREST_MIN_DELAYED_TIMER_US) {
    everest_test_session_add_warning(
        session,
        _("Restarts and cancellations of the timer %s were not tested, because it is shorter than 200 ms."),
        text);
    return false;
  }
  if (duration_us - everest_timers_get_lead_time(&session->timers, timer) <=
      session->timers.max_delay_us)
    everest_test_session_add_warning(
        session,
        _("The timer %s is too short for the quiescence time, so a wrong restart is not detected. Lower --quiescence."),
        text);
  return true;
}

/* By the structure of the chart alone, so that states that no run has reached yet count. */
static bool can_be_active_together(const EverestChart *chart, guint32 a, guint32 b)
{
  guint32 ancestor = everest_chart_common_ancestor(chart, a, b);
  const EverestIds *regions = &chart->vertices.data[ancestor].regions;
  for (gsize i = 0; ancestor != a && ancestor != b && i < regions->len; i++)
    if (everest_chart_child_towards(chart, regions->data[i], a) != EVEREST_NONE &&
        everest_chart_child_towards(chart, regions->data[i], b) != EVEREST_NONE)
      return false;
  return true;
}

static bool start_next_goal(EverestTimerGoals *self)
{
  const EverestChart *chart = self->model->chart->chart;
  for (guint32 i = 0; i < self->model->chart->timers.len; i++) {
    const EverestMove *timer = &self->model->chart->timers.data[i];
    if (!check_timer_duration(self, i))
      continue;
    for (guint32 k = 0; k < chart->transitions.len; k++) {
      const EverestChartAction *event = everest_chart_get_event(chart, k);
      if (!event || event->duration_us >= 0 ||
          everest_key_table_find(&self->tried, everest_key(i, k)) != EVEREST_NONE ||
          !can_be_active_together(chart, timer->source, chart->transitions.data[k].sources.data[0]))
        continue;
      everest_key_table_add(&self->tried, everest_key(i, k));
      self->goal = (Goal){.timer = i, .transition = k, .waiting_node = EVEREST_NONE};
      enter_phase(self, PHASE_APPROACH);
      return true;
    }
  }
  return false;
}

/* G_MAXINT64 unless the goal's timer is pending. */
static gint64 get_expiry_time(const EverestTimerGoals *self)
{
  return everest_timers_get_earliest(&self->session->timers, self->session->node, self->goal.timer);
}

static EverestLabelId get_timer_label(const EverestTimerGoals *self)
{
  return self->model->first_timer_label + self->goal.timer;
}

/* The node after the goal's timer expires in `node`, or EVEREST_NONE if that has an output. */
static guint32 follow_silent_expiry(const EverestTimerGoals *self, guint32 node)
{
  guint32 target =
      everest_oracle_get_successor(&self->session->oracle, node, get_timer_label(self));
  return target == EVEREST_NONE || self->model->nodes.data[target].has_output ? EVEREST_NONE
                                                                              : target;
}

static bool is_on_plan(const EverestTimerGoals *self)
{
  return self->plan_index < self->plan.len &&
         self->plan.data[self->plan_index].source == self->session->node;
}

/* Plans to the planner's open goals, and ends the goal if it cannot. Sets `needs_reset` if the plan
 * starts at the root. */
static bool update_plan(EverestTimerGoals *self, bool *needs_reset, GError **error)
{
  g_auto(EverestPlan) steps = {};
  if (self->goal.plan_count++ < MAX_PLANS &&
      !everest_planner_find_plan(self->planner, self->session->node, &steps, &(guint32){}, error))
    return false;
  *needs_reset = steps.len && steps.data[0].source != self->session->node;
  self->plan.len = self->plan_index = 0;
  for (gsize i = 0; i < steps.len; i++)
    if (everest_alphabet_is_input(self->model->alphabet, steps.data[i].label))
      everest_vec_push(&self->plan, steps.data[i]);
  /* A state that cannot be entered again has no restart to test. */
  if (!self->plan.len && self->goal.phase == PHASE_REENTER && self->goal.plan_count <= MAX_PLANS)
    enter_phase(self, PHASE_IDLE);
  else if (!self->plan.len)
    abandon_goal(self);
  return true;
}

static bool approach_transition(EverestTimerGoals *self, EverestLabelId *label, GError **error)
{
  if (!is_on_plan(self)) {
    bool needs_reset = false;
    everest_planner_close_all(self->planner);
    everest_planner_open_transition(self->planner, self->goal.transition);
    self->planner->required_timer = self->goal.timer;
    bool succeeded = update_plan(self, &needs_reset, error);
    *label = needs_reset ? EVEREST_NONE : EVEREST_TAU;
    return succeeded;
  }
  EverestLabelId input = self->plan.data[self->plan_index++].label;
  if (self->plan_index < self->plan.len) {
    *label = input;
    return true;
  }
  self->goal.input = input;
  self->goal.expiry_time = get_expiry_time(self);
  if (self->goal.expiry_time == G_MAXINT64)
    abandon_goal(self);
  else
    enter_phase(self, PHASE_DELAY);
  return true;
}

/* A retry does not wait for other timers, since they may be what disabled the input. */
static EverestLabelId delay_input(EverestTimerGoals *self)
{
  const EverestTestSession *session = self->session;
  Goal *goal = &self->goal;
  goal->input_index = session->steps.len;
  if (get_expiry_time(self) != goal->expiry_time ||
      !everest_test_session_allows(session, goal->input)) {
    enter_phase(self, PHASE_CONFIRM);
    return EVEREST_TAU;
  }
  EverestExpiry next = everest_timers_get_next(&session->timers, session->node);
  if (!goal->delay_count && goal->wait_count++ < MAX_WAITS &&
      next.deadline < everest_timers_get_send_time(&session->timers, goal->timer))
    return next.label;
  enter_phase(self, PHASE_CONFIRM);
  self->is_delayed = true;
  return goal->input;
}

static void confirm_input(EverestTimerGoals *self)
{
  const EverestSteps *steps = &self->session->steps;
  Goal *goal = &self->goal;
  goal->wait_count = 0;
  if (goal->input_index < steps->len && steps->data[goal->input_index].is_delayed)
    enter_phase(self, goal->has_tested_cancellation || get_expiry_time(self) != G_MAXINT64
                          ? PHASE_REENTER
                          : PHASE_CANCEL);
  else if (++goal->delay_count < MAX_DELAYS)
    enter_phase(self, PHASE_APPROACH);
  else
    abandon_goal(self);
}

/* Afterwards the goal starts again, for a try that enters the state before the old deadline. */
static EverestLabelId await_cancelled_timer(EverestTimerGoals *self)
{
  const EverestTestSession *session = self->session;
  Goal *goal = &self->goal;
  gint64 deadline = goal->expiry_time + session->timers.max_delay_us;
  if (session->sut->get_time(session->sut) < deadline && goal->wait_count++ < MAX_WAITS) {
    EverestExpiry next = everest_timers_get_next(&session->timers, session->node);
    return next.deadline <= deadline ? next.label : self->model->alphabet->delta;
  }
  guint32 source = session->steps.data[goal->input_index].source;
  everest_symbolic_find_probes(self->model, session->node, follow_silent_expiry(self, source),
                               self->planner->random, &self->probes);
  *goal = (Goal){.timer = goal->timer,
                 .transition = goal->transition,
                 .waiting_node = EVEREST_NONE,
                 .has_tested_cancellation = true};
  enter_phase(self, PHASE_APPROACH);
  return EVEREST_TAU;
}

static void open_timer_transitions(EverestTimerGoals *self)
{
  const EverestChart *chart = self->model->chart->chart;
  const EverestMove *timer = &self->model->chart->timers.data[self->goal.timer];
  const EverestIds *outgoing = &chart->vertices.data[timer->source].outgoing;
  everest_planner_close_all(self->planner);
  self->planner->required_timer = EVEREST_NONE;
  for (gsize i = 0; i < outgoing->len; i++)
    if (everest_chart_get_event(chart, outgoing->data[i]) == timer->action)
      everest_planner_open_transition(self->planner, outgoing->data[i]);
}

static bool reenter_state(EverestTimerGoals *self, EverestLabelId *label, GError **error)
{
  guint32 node = self->session->node;
  if (get_expiry_time(self) != G_MAXINT64) {
    /* A restarted timer must not expire when the first one would have. */
    if (get_expiry_time(self) != self->goal.expiry_time)
      everest_symbolic_find_probes(self->model, node, follow_silent_expiry(self, node),
                                   self->planner->random, &self->probes);
    self->is_delayed = self->probes.len > 0;
    enter_phase(self, PHASE_AWAIT);
    return true;
  }
  if (is_on_plan(self)) {
    *label = self->plan.data[self->plan_index++].label;
    return true;
  }
  bool needs_reset = false;
  open_timer_transitions(self);
  bool succeeded = update_plan(self, &needs_reset, error);
  if (needs_reset)
    enter_phase(self, PHASE_IDLE);
  return succeeded;
}

static EverestLabelId await_timer(EverestTimerGoals *self)
{
  Goal *goal = &self->goal;
  if (goal->waiting_node == EVEREST_NONE)
    goal->expiry_time = get_expiry_time(self);
  if (goal->expiry_time != G_MAXINT64 && get_expiry_time(self) == goal->expiry_time &&
      goal->wait_count++ < MAX_WAITS) {
    goal->waiting_node = self->session->node;
    return get_timer_label(self);
  }
  if (goal->waiting_node != EVEREST_NONE &&
      follow_silent_expiry(self, goal->waiting_node) != EVEREST_NONE)
    everest_symbolic_find_probes(self->model, self->session->node, goal->waiting_node,
                                 self->planner->random, &self->probes);
  enter_phase(self, PHASE_IDLE);
  return EVEREST_TAU;
}

static EverestLabelId take_probe(EverestTimerGoals *self)
{
  EverestLabelId probe = everest_vec_pop(&self->probes);
  if (everest_test_session_allows(self->session, probe))
    return probe;
  self->probes.len = 0;
  return EVEREST_TAU;
}

/* Leaves `label` as τ if it only changes the phase or the plan. */
static bool advance_goal(EverestTimerGoals *self, EverestLabelId *label, GError **error)
{
  switch (self->goal.phase) {
  case PHASE_APPROACH:
    return approach_transition(self, label, error);
  case PHASE_DELAY:
    *label = delay_input(self);
    return true;
  case PHASE_CONFIRM:
    confirm_input(self);
    return true;
  case PHASE_CANCEL:
    *label = await_cancelled_timer(self);
    return true;
  case PHASE_REENTER:
    return reenter_state(self, label, error);
  default:
    *label = await_timer(self);
    return true;
  }
}

bool everest_timer_goals_select(EverestTimerGoals *self, EverestLabelId *label, bool *is_delayed,
                                GError **error)
{
  self->is_delayed = false;
  for (*label = EVEREST_TAU; *label == EVEREST_TAU;) {
    if (self->probes.len)
      *label = take_probe(self);
    else if (self->goal.phase == PHASE_IDLE && !start_next_goal(self))
      return true;
    else if (!advance_goal(self, label, error))
      return false;
  }
  *is_delayed = self->is_delayed;
  return true;
}
