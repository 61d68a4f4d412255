#include "parser/statechart/data/unfold.h"

#include "base/i18n.h"
#include "model/builder.h"

#include <math.h>

constexpr guint64 GROWTH_CHECK_INTERVAL = 1 << 16;

typedef struct {
  EverestRange range;  /* of the values so far */
  guint64 last_growth; /* the move count when `range` last widened */
} Growth;

typedef struct {
  const EverestChart *chart;
  EverestStepper *stepper;
  EverestBuilder builder;
  EverestInterner spellings;
  guint32 *plain_spellings; /* by action without arguments */
  Growth *growth;           /* by variable */
  guint64 move_count;
  EVEREST_VEC(gint64) values;
  EverestKeys indices; /* of `values` in their domains */
  GString *text;
  EverestBudget *budget;
  GError **error;
} Unfolder;

static void clear_unfolder(Unfolder *self)
{
  everest_builder_clear(&self->builder);
  everest_interner_clear(&self->spellings);
  g_free(self->plain_spellings);
  g_free(self->growth);
  everest_vec_clear(&self->values);
  everest_vec_clear(&self->indices);
  g_string_free(self->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unfolder, clear_unfolder)

static void add_plain_spellings(Unfolder *self)
{
  const EverestChartData *data = self->chart->data;
  for (gsize i = 0; i < data->actions.len; i++) {
    const EverestChartAction *action = &data->actions.data[i];
    if (action->kind == EVEREST_ACTION_LABEL && !action->arguments.len)
      self->plain_spellings[i] =
          1 + everest_interner_add_string(&self->spellings, action->name, strlen(action->name));
  }
}

/* Sets `values` to the first combination for `action`, unless there are too many. */
static bool start_values(Unfolder *self, const EverestChartAction *action)
{
  const EverestChartArgument *widest = nullptr;
  double combination_count = 1;
  self->values.len = self->indices.len = 0;
  for (gsize i = 0; action && i < action->arguments.len; i++) {
    const EverestChartArgument *argument = &action->arguments.data[i];
    guint64 count = everest_domain_count_values(&argument->domain);
    everest_vec_push(&self->indices, 0);
    everest_vec_push(&self->values, everest_domain_get_value(&argument->domain, 0));
    combination_count *= (double)count;
    if (!widest || count > everest_domain_count_values(&widest->domain))
      widest = argument;
  }
  return !widest || combination_count <= EVEREST_MAX_UNFOLDED_VALUES ||
         everest_error_set(self->error, EVEREST_ERROR_LIMIT,
                           _("%s:%u: the parameter %s of %s has too many values to unfold the "
                             "chart; narrow its range"),
                           self->chart->path, action->line, widest->name, action->name);
}

static bool advance_values(Unfolder *self, const EverestChartAction *action)
{
  for (gsize i = self->indices.len; i-- > 0;) {
    const EverestDomain *domain = &action->arguments.data[i].domain;
    guint64 *index = &self->indices.data[i];
    *index = (*index + 1) % everest_domain_count_values(domain);
    self->values.data[i] = everest_domain_get_value(domain, *index);
    if (*index)
      return true;
  }
  return false;
}

/* Returns 0 for τ, one more than an id of `spellings`, or EVEREST_NONE on an error. */
static guint32 spell_move(Unfolder *self, guint32 state, const EverestMove *move)
{
  if (!move->action)
    return 0;
  if (!move->action->arguments.len)
    return self->plain_spellings[move->action - self->chart->data->actions.data];
  g_string_truncate(self->text, 0);
  if (!everest_stepper_append_label(self->stepper, state, move, self->values.data, self->text,
                                    self->error))
    return EVEREST_NONE;
  return 1 + everest_interner_add_string(&self->spellings, self->text->str, self->text->len);
}

/* States are numbered breadth-first, so the first edge into a state is on a shortest path. */
static void add_trace_to_error(const Unfolder *self, guint32 state, guint32 last_label)
{
  if (!self->error || everest_error_is_undecided(*self->error))
    return;
  const EverestBuilder *builder = &self->builder;
  g_autofree guint32 *first_edge = everest_new_unset(builder->state_count + 1);
  for (gsize i = builder->edges.len; i-- > 0;)
    first_edge[builder->edges.data[i].target] = (guint32)i;
  g_auto(EverestIds) labels = {};
  everest_vec_push(&labels, last_label);
  for (; state; state = builder->sources.data[first_edge[state]])
    everest_vec_push(&labels, builder->edges.data[first_edge[state]].label);
  g_autoptr(GPtrArray) trace = everest_strings_new();
  while (labels.len) {
    guint32 label = everest_vec_pop(&labels);
    if (label && label <= everest_interner_count(&self->spellings))
      everest_strings_add(trace, "%s", everest_interner_string(&self->spellings, label - 1));
  }
  everest_step_error_add_trace(self->error, trace);
}

/* Estimates how many values variable `index` has taken. */
static double estimate_value_count(const Unfolder *self, gsize index)
{
  const EverestDomain *domain = &self->chart->data->variables.data[index].domain;
  EverestRange range = self->growth[index].range;
  if (domain->capacity)
    return pow((double)everest_domain_count_values(domain), (double)range.high) +
           (double)range.high;
  return (double)range.high - (double)range.low + 1;
}

static bool check_growth(const Unfolder *self)
{
  const EverestChartData *data = self->chart->data;
  const EverestChartVariable *widest = nullptr;
  double widest_count = 0;
  for (gsize i = 0; i < data->variables.len; i++) {
    const EverestDomain *domain = &data->variables.data[i].domain;
    double count = estimate_value_count(self, i);
    bool is_growing = domain->type == EVEREST_TYPE_INT &&
                      everest_domain_count_values(domain) > EVEREST_MAX_UNFOLDED_VALUES &&
                      self->growth[i].last_growth > self->move_count / 4;
    if ((is_growing || count > EVEREST_MAX_UNFOLDED_VALUES) && count > widest_count) {
      widest = &data->variables.data[i];
      widest_count = count;
    }
  }
  return !widest ||
         everest_error_set(
             self->error, EVEREST_ERROR_LIMIT,
             everest_chart_is_graphwalker(self->chart)
                 ? _("%s:%u: the variable %s takes too many values to unfold the model; bound it with a guard, or use test or generate --method cover")
                 : _("%s:%u: the variable %s takes too many values to unfold the chart; "
                     "bound it with a guard, or declare a smaller range"),
             self->chart->path, widest->line, widest->name);
}

static bool count_move(Unfolder *self)
{
  return ++self->move_count % GROWTH_CHECK_INTERVAL ||
         self->move_count < EVEREST_MAX_UNFOLDED_MOVES || check_growth(self);
}

/* Names the variable with the most values in the error of a spent budget. */
static void report_widest_variable(const Unfolder *self)
{
  const EverestChartData *data = self->chart->data;
  if (!self->error || !g_error_matches(*self->error, EVEREST_ERROR, EVEREST_ERROR_LIMIT) ||
      !data->variables.len || g_str_has_prefix((*self->error)->message, self->chart->path))
    return;
  gsize widest = 0;
  for (gsize i = 1; i < data->variables.len; i++)
    if (estimate_value_count(self, i) > estimate_value_count(self, widest))
      widest = i;
  g_prefix_error(self->error, _("%s: the variable with the most values is %s: "), self->chart->path,
                 data->variables.data[widest].name);
}

static bool add_move_edges(Unfolder *self, guint32 state, const EverestMove *move)
{
  if (!start_values(self, move->action))
    return false;
  do {
    guint32 label = spell_move(self, state, move);
    const EverestStepOutcomes *outcomes =
        label == EVEREST_NONE
            ? nullptr
            : everest_stepper_apply(self->stepper, state, move, self->values.data, self->error);
    if (!outcomes) {
      add_trace_to_error(self, state, label);
      return false;
    }
    for (gsize i = 0; i < outcomes->len; i++)
      everest_builder_add(&self->builder, state, label, outcomes->data[i].target);
    if (!count_move(self) ||
        (self->move_count % 1024 == 0 && !everest_budget_check(self->budget, self->error)))
      return false;
  } while (advance_values(self, move->action));
  return true;
}

static void record_state(Unfolder *self, guint32 state)
{
  const EverestChartData *data = self->chart->data;
  const EverestSnapshot *now = everest_stepper_get_snapshot(self->stepper, state);
  for (gsize i = 0; i < data->variables.len; i++) {
    gint64 value = now->values.data[data->variables.data[i].slot].number;
    EverestRange range = state ? self->growth[i].range : (EverestRange){G_MAXINT64, G_MININT64};
    if (value < range.low || value > range.high)
      self->growth[i] = (Growth){{MIN(value, range.low), MAX(value, range.high)}, self->move_count};
  }
  self->builder.state_count = MAX(self->builder.state_count, state + 1);
  if (now->agenda.len)
    everest_builder_mark_transient(&self->builder, state);
}

static bool explore_states(Unfolder *self)
{
  everest_budget_begin(self->budget, N_("generating states"), 0);
  for (guint32 state = 0; state < everest_stepper_count_states(self->stepper); state++) {
    if (!everest_budget_tick(self->budget, state, self->error))
      return false;
    if (self->builder.edges.len > EVEREST_MAX_STATES / 2)
      return everest_error_set(self->error, EVEREST_ERROR_LIMIT,
                               _("the model has more than %s transitions"),
                               everest_count(EVEREST_MAX_STATES / 2).text);
    record_state(self, state);
    const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
    for (gsize i = 0; i < moves->len; i++)
      if (!add_move_edges(self, state, &moves->data[i]))
        return false;
  }
  return true;
}

EverestLts *everest_chart_unfold(const EverestChart *chart, EverestStepper *stepper,
                                 const EverestLabelOptions *labels, EverestBudget *budget,
                                 GError **error)
{
  g_auto(Unfolder) self = {chart,
                           stepper,
                           .plain_spellings = g_new0(guint32, chart->data->actions.len),
                           .growth = g_new0(Growth, chart->data->variables.len),
                           .text = g_string_new(nullptr),
                           .budget = budget,
                           .error = error};
  add_plain_spellings(&self);
  if (!explore_states(&self)) {
    report_widest_variable(&self);
    return nullptr;
  }
  g_autofree EverestLabelId *spelling_ids = nullptr;
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply_interned(
      labels, chart->path, &self.spellings, &spelling_ids, budget, error);
  if (!alphabet)
    return nullptr;
  g_auto(EverestIds) label_ids = {};
  everest_vec_push(&label_ids, EVEREST_TAU);
  everest_ids_append(&label_ids, spelling_ids, everest_interner_count(&self.spellings));
  EverestLts *lts = everest_builder_finish(&self.builder, alphabet, label_ids.data, 0);
  everest_strings_extend(lts->notes, chart->notes);
  everest_stepper_add_notes(stepper, lts->notes);
  everest_stepper_warn_of_false_guards(stepper, lts->notes);
  return lts;
}
