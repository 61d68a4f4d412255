#include "parser/statechart/dispatch.h"

#include "parser/statechart/data/timers.h"

typedef EverestOffer Offer;

typedef struct {
  EverestDispatcher *dispatcher;
  guint32 state;
  const EverestChartAction *action;
  const gint64 *values;
  GError **error;
} Step;

/* Transitions that fire together if `assumptions` hold. */
typedef struct {
  guint32 assumptions;
  EverestIdSpan transitions;
} Selection;

void everest_dispatcher_clear(EverestDispatcher *self)
{
  everest_machine_clear(&self->machine);
  everest_key_table_clear(&self->consumed);
  everest_vec_clear(&self->offers);
  everest_vec_clear(&self->offers_active);
  everest_vec_clear(&self->offers_settled);
  everest_vec_clear(&self->selections);
  everest_vec_clear(&self->widened);
}

bool everest_dispatcher_start(EverestDispatcher *self, GError **error)
{
  EverestMachine *machine = &self->machine;
  g_auto(EverestIds) start = {};
  everest_snapshot_save(&machine->now, &start);
  if (!machine->records_paths && !everest_machine_run(machine, error))
    return false;
  /* With several ways to begin, the initial state is the one before the choice. */
  if (everest_interner_count(&machine->states) != 1) {
    everest_interner_clear(&machine->states);
    everest_interner_add_ids(&machine->states, start.data, start.len);
  }
  return true;
}

/* Loads the step's state, and binds the parameters of its label. */
static EverestSnapshot *load_state(const Step *step)
{
  EverestMachine *machine = &step->dispatcher->machine;
  everest_machine_load(machine, step->state);
  for (gsize i = 0; step->action && i < step->action->arguments.len; i++) {
    const EverestChartArgument *argument = &step->action->arguments.data[i];
    if (argument->value)
      continue;
    machine->now.values.data[argument->slot].number = step->values[i];
    machine->loaded_state = EVEREST_NONE;
  }
  return &machine->now;
}

static bool fire(const Step *step, Selection selection)
{
  EverestMachine *machine = &step->dispatcher->machine;
  load_state(step)->assumptions = selection.assumptions;
  everest_machine_plan(machine, selection.transitions);
  return everest_machine_run(machine, step->error);
}

static gboolean is_complete(const EverestMachine *machine, guint32 state)
{
  const EverestChart *chart = machine->chart;
  const EverestIds *regions = &chart->vertices.data[state].regions;
  if (!everest_vertices_contain(&machine->now.active, state))
    return FALSE;
  for (gsize i = 0; i < regions->len; i++)
    if (chart->vertices.data[everest_vertices_in(chart, &machine->now.active, regions->data[i])]
            .kind != EVEREST_VERTEX_FINAL)
      return FALSE;
  return TRUE;
}

static gboolean is_offered(const EverestMachine *machine, guint32 source,
                           const EverestChartTransition *transition)
{
  if (transition->trigger != EVEREST_NONE)
    return TRUE;
  for (gsize i = 0; i < transition->sources.len; i++)
    if (!is_complete(machine, transition->sources.data[i]))
      return FALSE;
  return !everest_vertices_contain(&machine->now.settled, source);
}

/* By trigger, so completion comes last; then inner states first. */
static int compare_offers(const void *first, const void *second)
{
  const Offer *a = first, *b = second;
  if (a->trigger != b->trigger)
    return a->trigger < b->trigger ? -1 : 1;
  if (a->depth != b->depth)
    return a->depth > b->depth ? -1 : 1;
  guint64 x = everest_key(a->source, a->transition), y = everest_key(b->source, b->transition);
  return (x > y) - (x < y);
}

/* Copies `current` to `cached`, and returns whether they differed. */
static bool update_cache(EverestIds *cached, const EverestIds *current)
{
  bool differs = cached->len != current->len;
  for (gsize i = 0; i < current->len && !differs; i++)
    differs = cached->data[i] != current->data[i];
  if (differs) {
    cached->len = 0;
    everest_ids_append(cached, current->data, current->len);
  }
  return differs;
}

const EverestOffers *everest_dispatcher_list_offers(EverestDispatcher *self)
{
  const EverestMachine *machine = &self->machine;
  EverestOffers *offers = &self->offers;
  bool is_stale = update_cache(&self->offers_active, &machine->now.active);
  if (!update_cache(&self->offers_settled, &machine->now.settled) && !is_stale)
    return offers;
  offers->len = 0;
  everest_vec_reserve(offers, 1);
  gsize completion_count = 0;
  for (gsize i = 0; i < machine->now.active.len; i++) {
    guint32 source = machine->now.active.data[i];
    const EverestVertex *vertex = &machine->chart->vertices.data[source];
    for (gsize k = 0; k < vertex->outgoing.len; k++) {
      guint32 index = vertex->outgoing.data[k];
      const EverestChartTransition *transition = &machine->chart->transitions.data[index];
      if (!is_offered(machine, source, transition) ||
          everest_chart_is_preempted(machine->chart, index))
        continue;
      everest_vec_push(offers, (Offer){transition->trigger, vertex->depth, source, index});
      completion_count += transition->trigger == EVEREST_NONE;
    }
  }
  qsort(offers->data, offers->len, sizeof(Offer), compare_offers);
  if (completion_count) {
    memmove(offers->data, offers->data + offers->len - completion_count,
            completion_count * sizeof(Offer));
    offers->len = completion_count;
  }
  return offers;
}

/* Returns the end of the offers of one state for one trigger. */
static const Offer *find_end_of_rivals(const EverestDispatcher *self, const Offer *begin)
{
  const Offer *end = begin;
  while (end < self->offers.data + self->offers.len &&
         everest_offer_matches(end, begin->trigger, begin->source))
    end++;
  return end;
}

/* See everest_assumptions_add(). The machine's `now` has the step's values. */
static bool assume(const Step *step, guint32 *assumptions, const Offer *offer, bool holds)
{
  EverestMachine *machine = &step->dispatcher->machine;
  return everest_assumptions_add(&machine->assumptions, assumptions, offer->transition, holds,
                                 machine->now.values.data, step->error);
}

static bool assume_all_false(const Step *step, guint32 *assumptions, const Offer *begin,
                             const Offer *end)
{
  for (const Offer *offer = begin; offer < end && *assumptions != EVEREST_NONE; offer++)
    if (!assume(step, assumptions, offer, false))
      return false;
  return true;
}

static bool fire_if_enabled(const Step *step, const Offer *offer)
{
  Selection selection = {.transitions = {&offer->transition, 1}};
  return assume(step, &selection.assumptions, offer, true) &&
         (selection.assumptions == EVEREST_NONE || fire(step, selection));
}

/* The machine picks a way by τ, so that whoever receives its actions has no say in it. */
static bool complete(const Step *step)
{
  EverestDispatcher *self = step->dispatcher;
  for (const Offer *offer = self->offers.data; offer < self->offers.data + self->offers.len;) {
    const Offer *end = find_end_of_rivals(self, offer);
    EverestSnapshot *now = load_state(step);
    guint32 assumptions = 0;
    if (!assume_all_false(step, &assumptions, offer, end))
      return false;
    if (assumptions != EVEREST_NONE) {
      everest_vertices_add(&now->settled, offer->source);
      now->assumptions = assumptions;
      if (!everest_machine_run(&self->machine, step->error))
        return false;
    }
    for (; offer < end; offer++) {
      load_state(step);
      if (!fire_if_enabled(step, offer))
        return false;
    }
  }
  return true;
}

static gboolean taken_inside(const EverestChart *chart, EverestIdSpan selection, guint32 state)
{
  for (gsize i = 0; i < selection.len; i++)
    if (everest_chart_common_ancestor(
            chart, state, chart->transitions.data[selection.data[i]].sources.data[0]) == state)
      return TRUE;
  return FALSE;
}

/* Selections lie end to end, each after its length and its assumptions. */
static void add_selection(EverestIds *selections, Selection selection, const Offer *also)
{
  if (selection.assumptions == EVEREST_NONE)
    return;
  everest_vec_push(selections, (guint32)selection.transitions.len + (also != nullptr));
  everest_vec_push(selections, selection.assumptions);
  for (gsize i = 0; i < selection.transitions.len; i++)
    everest_vec_push(selections, selection.transitions.data[i]);
  if (also)
    everest_vec_push(selections, also->transition);
}

/* Returns the selection at `*offset`, and advances `*offset`. */
static Selection read_selection(const EverestIds *selections, gsize *offset)
{
  const guint32 *ids = selections->data + *offset;
  *offset += 2 + ids[0];
  return (Selection){ids[1], {ids + 2, ids[0]}};
}

/* Lets the state of the offers from `begin` to `end` answer the event. */
static bool widen_selections(const Step *step, const Offer *begin, const Offer *end)
{
  EverestDispatcher *self = step->dispatcher;
  self->widened.len = 0;
  for (gsize offset = 0, count = 1; offset < self->selections.len; count++) {
    if (!everest_budget_tick(self->machine.budget, count, step->error))
      return false;
    Selection selection = read_selection(&self->selections, &offset);
    bool is_taken = taken_inside(self->machine.chart, selection.transitions, begin->source);
    bool is_certain = false;
    for (const Offer *offer = begin; offer < end && !is_taken; offer++) {
      Selection wider = selection;
      if (!assume(step, &wider.assumptions, offer, true))
        return false;
      add_selection(&self->widened, wider, offer);
      is_certain |= wider.assumptions == selection.assumptions;
    }
    if (!is_taken && !is_certain && !assume_all_false(step, &selection.assumptions, begin, end))
      return false;
    if (!is_certain)
      add_selection(&self->widened, selection, nullptr);
  }
  EverestIds narrower = self->selections;
  self->selections = self->widened;
  self->widened = narrower;
  return true;
}

/* Returns the first offer whose trigger is not less than `trigger`. */
static const Offer *find_first_offer(const EverestOffers *offers, guint32 trigger)
{
  gsize low = 0, high = offers->len;
  while (low < high) {
    gsize middle = (low + high) / 2;
    if (offers->data[middle].trigger < trigger)
      low = middle + 1;
    else
      high = middle;
  }
  return offers->data + low;
}

/* Whether `offer` alone has `trigger`, and the variables decide its guard. */
static bool is_sole_offer(const EverestDispatcher *self, const Offer *offer, guint32 trigger)
{
  const Offer *end = self->offers.data + self->offers.len;
  return offer < end && offer->trigger == trigger &&
         (offer + 1 == end || offer[1].trigger != trigger) &&
         !self->machine.chart->data->transitions[offer->transition].reads_environment;
}

/* If no transition fires, the event is consumed where that depends on the environment, and is
 * unspecified where it does not. In GraphWalker, an edge whose guard is false is disabled. */
static bool dispatch_event(const Step *step, guint32 source)
{
  EverestDispatcher *self = step->dispatcher;
  guint32 trigger = step->action->label;
  const Offer *first = find_first_offer(&self->offers, trigger);
  if (is_sole_offer(self, first, trigger) && everest_offer_matches(first, trigger, source))
    return fire_if_enabled(step, first);
  self->selections.len = 0;
  add_selection(&self->selections, (Selection){}, nullptr);
  for (const Offer *offer = first, *end;
       offer < self->offers.data + self->offers.len && offer->trigger == trigger; offer = end) {
    end = find_end_of_rivals(self, offer);
    if (everest_offer_matches(offer, trigger, source) && !widen_selections(step, offer, end))
      return false;
  }
  for (gsize offset = 0; offset < self->selections.len;) {
    Selection selection = read_selection(&self->selections, &offset);
    if (!selection.transitions.len &&
        (!selection.assumptions || everest_chart_is_graphwalker(self->machine.chart)))
      continue;
    if (!selection.transitions.len)
      everest_key_table_add(&self->consumed, everest_key(first->source, trigger));
    if (!fire(step, selection))
      return false;
  }
  return true;
}

bool everest_dispatcher_apply(EverestDispatcher *self, guint32 state,
                              const EverestChartAction *action, const gint64 *values,
                              guint32 source, GError **error)
{
  Step step = {self, state, action, values, error};
  self->machine.outcomes.len = 0;
  EverestSnapshot *now = load_state(&step);
  if (now->agenda.len) {
    now->agenda.len -= everest_vec_last(&now->agenda).kind == EVEREST_TASK_EMIT;
    return everest_machine_run(&self->machine, error);
  }
  everest_dispatcher_list_offers(self);
  return action ? dispatch_event(&step, source) : complete(&step);
}
