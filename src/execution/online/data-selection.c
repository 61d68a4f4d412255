#include "execution/online/data-selection.h"

#include "base/i18n.h"
#include "execution/online/timer-goals.h"
#include "generation/symbolic/planner.h"

/* A goal is abandoned for a tour once its plans have collected this penalty. */
constexpr guint32 MAX_PENALTY = 256;
constexpr guint32 OTHER_EVENT_PENALTY = 32; /* an output with other values costs 1 */
constexpr guint64 MIN_RANDOM_STEPS = 50;
constexpr guint64 WORK_PER_RANDOM_STEP = 2;
/* The longest time events that the first tour, and what follows it, wait for. */
constexpr gint64 FIRST_TOUR_WAIT_US = G_TIME_SPAN_MINUTE;
constexpr gint64 LATER_WAIT_US = 2 * G_TIME_SPAN_SECOND;
constexpr guint MAX_OUTPUTS_PAST_STEP_LIMIT = 1000; /* in a row */

typedef struct {
  EverestInputSelector selector;
  const EverestTestSession *session;
  EverestPlanner *planner;
  EverestPlan plan;
  gsize plan_index;
  guint32 goal;
  EverestIds penalties; /* by goal */
  gsize recorded_count; /* of the session's steps */
  bool is_single_tour, is_touring;
  guint64 step_count, random_phase_end;
  EverestTimerGoals *timer_goals; /* tried once, after the first tour; or null */
  bool is_testing_timers;
  guint extra_output_count;
} DataSelector;

static const EverestPlanStep *get_planned_step(const DataSelector *self)
{
  return self->plan_index < self->plan.len ? &self->plan.data[self->plan_index] : nullptr;
}

static void abandon_plan(DataSelector *self, guint32 penalty)
{
  if (get_planned_step(self) && (self->penalties.data[self->goal] += penalty) >= MAX_PENALTY)
    self->planner->is_closed[self->goal] = true;
  self->plan.len = 0;
}

static void compare_with_plan(DataSelector *self, EverestStep step)
{
  const EverestSymbolicModel *model = self->planner->model;
  const EverestPlanStep *planned = get_planned_step(self);
  if (!planned ||
      (planned->label != step.label && everest_step_is_delta_loop(step, &self->session->oracle)))
    return;
  bool is_same_event = model->events.data[planned->label] == model->events.data[step.label];
  bool has_other_values =
      planned->label != step.label && everest_symbolic_get_duration(model, step.label) < 0;
  /* A time event may be taken by another timer, so a plan can end without meeting its goal. */
  if (planned->source != step.source || !is_same_event ||
      (!has_other_values && self->plan_index + 1 == self->plan.len))
    abandon_plan(self, OTHER_EVENT_PENALTY);
  else if (has_other_values)
    abandon_plan(self, 1);
  else
    self->plan_index++;
}

/* An observation may add several steps, since it shows that timers have expired. */
static void record_step(EverestInputSelector *selector, guint32, EverestLabelId label)
{
  auto self = (DataSelector *)selector;
  const EverestSteps *steps = &self->session->steps;
  self->step_count++;
  for (gsize i = self->recorded_count; self->is_touring && i < steps->len; i++) {
    everest_planner_record_step(self->planner, steps->data[i].source, steps->data[i].label);
    compare_with_plan(self, steps->data[i]);
  }
  if (label == EVEREST_NONE && self->timer_goals)
    everest_timer_goals_abandon_current(self->timer_goals);
  if (label == EVEREST_NONE)
    abandon_plan(self, self->session->has_failed ? MAX_PENALTY : OTHER_EVENT_PENALTY);
}

static bool update_plan(DataSelector *self, GError **error)
{
  EverestPlanner *planner = self->planner;
  if (!self->is_touring) {
    everest_planner_reopen(planner);
    self->penalties.len = planner->work = 0;
    everest_ids_extend(&self->penalties, planner->model->chart->goals.goals.len, 0);
    self->is_touring = true;
  }
  self->plan_index = 0;
  if (!everest_planner_find_plan(planner, self->session->node, &self->plan, &self->goal, error))
    return false;
  if (self->plan.len || self->is_single_tour)
    return true;
  self->is_touring = false;
  self->random_phase_end = self->step_count + MAX(MAX(self->step_count, MIN_RANDOM_STEPS),
                                                  planner->work / WORK_PER_RANDOM_STEP);
  if (!self->session->sut->is_instantaneous)
    planner->max_wait_us = LATER_WAIT_US;
  return true;
}

static bool select_random_label(DataSelector *self, EverestLabelId *label, GError **error)
{
  const EverestTestSession *session = self->session;
  EverestPlanner *planner = self->planner;
  if (!everest_symbolic_select_input(planner->model, session->node, planner->max_wait_us,
                                     planner->random, label, error))
    return false;
  if (*label == EVEREST_NONE && !self->step_count &&
      everest_test_session_get_enabled(session) & EVEREST_ENABLES_INPUT)
    return everest_error_set(
        error, EVEREST_ERROR_LIMIT,
        _("no input was found that the initial state accepts, and no time event of at most a minute"));
  /* A model gives an output only on request, so it is observed where none is expected too. */
  if (session->sut->is_instantaneous && !session->is_quiescent &&
      g_rand_int_range(planner->random, 0, 8) == 0)
    *label = planner->model->alphabet->delta;
  return true;
}

/* Sets `label` to τ if no timer goal is due. */
static bool select_timer_label(DataSelector *self, EverestLabelId *label, GError **error)
{
  EverestInputSelector *selector = &self->selector;
  *label = EVEREST_TAU;
  if (!self->timer_goals || !(self->is_testing_timers || selector->is_past_step_limit))
    return true;
  self->plan.len = 0;
  if (!everest_timer_goals_select(self->timer_goals, label, &selector->is_input_delayed, error))
    return false;
  selector->has_required_goals = *label != EVEREST_TAU;
  if (!selector->has_required_goals)
    g_clear_pointer(&self->timer_goals, everest_timer_goals_free);
  return true;
}

static bool select_label(EverestInputSelector *selector, EverestLabelId *label, GError **error)
{
  auto self = (DataSelector *)selector;
  const EverestTestSession *session = self->session;
  self->recorded_count = session->steps.len;
  selector->is_input_delayed = false;
  /* A chart takes no input in the middle of a step, so outputs are never raced. */
  if (everest_test_session_expects_output(session)) {
    self->extra_output_count += selector->is_past_step_limit;
    *label = self->extra_output_count > MAX_OUTPUTS_PAST_STEP_LIMIT
                 ? EVEREST_TAU
                 : session->oracle.alphabet->delta;
    return true;
  }
  self->extra_output_count = 0;
  if (!select_timer_label(self, label, error))
    return false;
  if (*label != EVEREST_TAU || selector->is_past_step_limit)
    return true;
  const EverestPlanStep *step = get_planned_step(self);
  if (step && step->source != session->node)
    abandon_plan(self, OTHER_EVENT_PENALTY);
  if (!get_planned_step(self) && self->step_count >= self->random_phase_end &&
      !update_plan(self, error))
    return false;
  step = get_planned_step(self);
  if (!step && self->timer_goals) {
    self->is_testing_timers = true;
    return select_label(selector, label, error);
  }
  if (step)
    *label = step->source == session->node ? step->label : EVEREST_NONE;
  else if (self->is_single_tour)
    *label = EVEREST_TAU;
  else
    return select_random_label(self, label, error);
  return true;
}

static void exclude_input(EverestInputSelector *selector, guint32 node, EverestLabelId input)
{
  auto self = (DataSelector *)selector;
  everest_key_table_add(
      &self->planner->excluded,
      everest_key(everest_oracle_get_configuration(&self->session->oracle, node), input));
  abandon_plan(self, OTHER_EVENT_PENALTY);
}

static void reset_timer_goals(DataSelector *self)
{
  EverestPlanner *planner = self->planner;
  g_clear_pointer(&self->timer_goals, everest_timer_goals_free);
  self->selector.has_required_goals = self->session->timers.model != nullptr;
  if (self->selector.has_required_goals)
    self->timer_goals = everest_timer_goals_new(self->session, g_rand_int(planner->random),
                                                planner->max_wait_us, planner->max_depth);
}

static void limit_to_tour(EverestInputSelector *selector, const EverestKeyTable *goals,
                          const EverestKeyTable *covered)
{
  auto self = (DataSelector *)selector;
  const EverestGoals *all = &self->planner->model->chart->goals;
  self->is_single_tour = true;
  self->planner->max_wait_us = G_MAXINT64;
  reset_timer_goals(self);
  /* Boundaries stay open on covered transitions, since other values covered those. */
  for (gsize i = 0; i < all->goals.len; i++) {
    const EverestGoal *goal = &all->goals.data[i];
    self->planner->is_closed[i] |=
        (goals && everest_key_table_find(goals, goal->first_transition) == EVEREST_NONE) ||
        (!goal->comparison && everest_key_table_find(covered, goal->transition) != EVEREST_NONE);
  }
}

static void free_selector(EverestInputSelector *selector)
{
  auto self = (DataSelector *)selector;
  g_clear_pointer(&self->timer_goals, everest_timer_goals_free);
  everest_planner_free(self->planner);
  everest_vec_clear(&self->plan);
  everest_vec_clear(&self->penalties);
  g_free(self);
}

EverestInputSelector *everest_data_selector_new(const EverestTestSession *session, guint32 seed,
                                                guint64 max_steps)
{
  DataSelector *self = g_new(DataSelector, 1);
  *self = (DataSelector){{limit_to_tour, select_label, record_step, exclude_input, exclude_input,
                          .free = free_selector},
                         session,
                         everest_planner_new(session->oracle.symbolic, seed),
                         .is_touring = true};
  self->planner->max_depth = (guint32)MIN(max_steps, EVEREST_MAX_PLAN_INPUTS);
  if (!session->sut->is_instantaneous)
    self->planner->max_wait_us = FIRST_TOUR_WAIT_US;
  everest_ids_extend(&self->penalties, self->planner->model->chart->goals.goals.len, 0);
  reset_timer_goals(self);
  return &self->selector;
}
