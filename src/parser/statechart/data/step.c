#include "parser/statechart/data/step.h"

#include "base/i18n.h"
#include "base/string-list.h"
#include "model/alphabet.h"
#include "parser/statechart/data/call.h"
#include "parser/statechart/data/effects.h"
#include "parser/statechart/dispatch.h"

constexpr guint MAX_TRACE_LABELS = 40;

struct EverestStepper {
  EverestDispatcher dispatcher;
  const EverestChart *chart;
  EverestMoves moves;
};

void everest_stepper_free(EverestStepper *self)
{
  everest_dispatcher_clear(&self->dispatcher);
  everest_vec_clear(&self->moves);
  g_free(self);
}

EverestInterner everest_stepper_free_to_snapshots(EverestStepper *self)
{
  EverestInterner *states = &self->dispatcher.machine.states;
  EverestInterner snapshots = {states->bytes, .ends = states->ends};
  states->bytes.data = nullptr;
  states->ends.data = nullptr;
  everest_stepper_free(self);
  return snapshots;
}

/* Appends `detail` to the message; the error's location stays valid. */
static void extend_error(GError **error, const char *detail)
{
  GError *cause = g_steal_pointer(error);
  const char *message = everest_error_without_place(cause);
  g_autofree char *location = g_strndup(cause->message, (gsize)(message - cause->message));
  char suffix[48];
  EverestPlace start = {location, everest_error_get_line(cause), everest_error_get_column(cause)};
  int length = g_snprintf(suffix, sizeof suffix,
                          start.column ? ":%u:%u: " : ":%u: ", (guint)start.line, start.column);
  if (g_str_has_suffix(location, suffix))
    location[strlen(location) - (gsize)length] = '\0';
  everest_error_at(error, start, "%s%s", message, detail);
  g_error_free(cause);
}

static bool is_model_error(GError *const *error)
{
  return error && g_error_matches(*error, EVEREST_ERROR, EVEREST_ERROR_INPUT);
}

static void add_variables_to_error(const EverestStepper *self, GError **error)
{
  g_autoptr(GString) text = g_string_new(nullptr);
  everest_chart_data_append_variables(self->chart->data, self->dispatcher.machine.now.values.data,
                                      text);
  g_autofree char *detail = g_strdup_printf(" {%s}", text->str);
  if (text->len && is_model_error(error))
    extend_error(error, detail);
}

void everest_step_error_add_trace(GError **error, const GPtrArray *trace)
{
  if (!is_model_error(error) || !trace->len)
    return;
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint i = 0; i < trace->len; i++) {
    if (i == MAX_TRACE_LABELS / 2 && trace->len > MAX_TRACE_LABELS) {
      g_string_append_printf(text, " …(%u)…", trace->len - MAX_TRACE_LABELS);
      i = trace->len - MAX_TRACE_LABELS / 2;
    }
    g_string_append_printf(text, " %s", (const char *)trace->pdata[i]);
  }
  g_autofree char *detail = g_strdup_printf(_(", after the trace%s"), text->str);
  extend_error(error, detail);
}

EverestStepper *everest_stepper_new(const EverestChart *chart, bool records_paths,
                                    EverestBudget *budget, GError **error)
{
  g_autoptr(EverestStepper) self = g_new0(EverestStepper, 1);
  self->chart = chart;
  everest_machine_init(&self->dispatcher.machine, chart, records_paths, budget);
  if (everest_dispatcher_start(&self->dispatcher, error))
    return g_steal_pointer(&self);
  add_variables_to_error(self, error);
  return nullptr;
}

void everest_stepper_set_budget(EverestStepper *self, EverestBudget *budget)
{
  EverestMachine *machine = &self->dispatcher.machine;
  if (budget == machine->budget)
    return;
  machine->budget = budget;
  everest_solver_free(machine->assumptions.solver);
  machine->assumptions.solver = everest_solver_new(EVEREST_SOLVER_SECONDS, budget);
}

guint32 everest_stepper_count_states(const EverestStepper *self)
{
  return everest_interner_count(&self->dispatcher.machine.states);
}

const EverestSnapshot *everest_stepper_get_snapshot(EverestStepper *self, guint32 state)
{
  everest_machine_load(&self->dispatcher.machine, state);
  return &self->dispatcher.machine.now;
}

guint32 everest_stepper_import_state(EverestStepper *self, EverestStepper *source, guint32 state)
{
  const EverestSnapshot *snapshot = everest_stepper_get_snapshot(source, state);
  bool has_foreign_ids = snapshot->assumptions || snapshot->junction_values;
  for (gsize i = 0; i < snapshot->agenda.len; i++)
    has_foreign_ids |=
        snapshot->agenda.data[i].kind == EVEREST_TASK_FIRE && snapshot->agenda.data[i].detail;
  if (has_foreign_ids)
    return EVEREST_NONE;
  EverestMachine *machine = &self->dispatcher.machine;
  everest_snapshot_load(&machine->now,
                        everest_interner_ids(&source->dispatcher.machine.states, state).data);
  machine->loaded_state = EVEREST_NONE;
  everest_machine_add_outcome(machine);
  return everest_vec_pop(&machine->outcomes).target;
}

/* `index` is an action, or EVEREST_NONE. */
static EverestMove make_move(const EverestStepper *self, guint32 index, guint32 source)
{
  if (index == EVEREST_NONE)
    return (EverestMove){EVEREST_MOVE_INTERNAL, source, nullptr};
  const EverestChartAction *action = &self->chart->data->actions.data[index];
  if (*action->name == '!')
    return (EverestMove){EVEREST_MOVE_OUTPUT, source, action};
  return (EverestMove){action->duration_us < 0 ? EVEREST_MOVE_INPUT : EVEREST_MOVE_TIME, source,
                       action};
}

const EverestMoves *everest_stepper_list_moves(EverestStepper *self, guint32 state)
{
  const EverestSnapshot *now = everest_stepper_get_snapshot(self, state);
  self->moves.len = 0;
  if (now->agenda.len) {
    EverestChartTask task = everest_vec_last(&now->agenda);
    guint32 action = task.kind == EVEREST_TASK_EMIT ? task.subject : EVEREST_NONE;
    everest_vec_push(&self->moves, make_move(self, action, EVEREST_NONE));
    return &self->moves;
  }
  const EverestOffers *offers = everest_dispatcher_list_offers(&self->dispatcher);
  for (gsize i = 0; i < offers->len; i++) {
    guint32 trigger = offers->data[i].trigger;
    guint32 action = trigger == EVEREST_NONE ? trigger : self->chart->data->events[trigger];
    if (!i || trigger != offers->data[i - 1].trigger)
      everest_vec_push(&self->moves, make_move(self, action, EVEREST_NONE));
  }
  return &self->moves;
}

static guint32 get_trigger(const EverestMove *move)
{
  return move->action ? move->action->label : EVEREST_NONE;
}

void everest_stepper_list_candidates(EverestStepper *self, guint32 state, const EverestMove *move,
                                     EverestIds *transitions)
{
  if (everest_stepper_get_snapshot(self, state)->agenda.len)
    return;
  const EverestOffers *offers = everest_dispatcher_list_offers(&self->dispatcher);
  for (gsize i = 0; i < offers->len; i++)
    if (everest_offer_matches(&offers->data[i], get_trigger(move), move->source))
      everest_vec_push(transitions, offers->data[i].transition);
}

const EverestStepOutcomes *everest_stepper_apply(EverestStepper *self, guint32 state,
                                                 const EverestMove *move, const gint64 *values,
                                                 GError **error)
{
  EverestDispatcher *dispatcher = &self->dispatcher;
  if (everest_dispatcher_apply(dispatcher, state, move->action, values, move->source, error))
    return &dispatcher->machine.outcomes;
  add_variables_to_error(self, error);
  return nullptr;
}

EverestIdSpan everest_stepper_get_set(const EverestStepper *self, guint32 set)
{
  return everest_interner_ids(&self->dispatcher.machine.path_sets, set);
}

char *everest_stepper_describe_environment(EverestStepper *self, const EverestStepOutcome *outcome,
                                           GError **error)
{
  return everest_assumptions_describe(&self->dispatcher.machine.assumptions, outcome->assumptions,
                                      error);
}

void everest_chart_data_append_argument(const EverestChartData *data,
                                        const EverestExpression *value, EverestEvaluator *evaluator,
                                        GString *label)
{
  if (!value->is_list) {
    everest_value_append(label, value->type, everest_expression_evaluate(value, evaluator).number,
                         &data->symbols);
    return;
  }
  g_auto(EverestValues) items = {};
  everest_expression_evaluate_list(value, evaluator, &items);
  everest_list_append(label, value->type, items.data, items.len, &data->symbols);
}

bool everest_stepper_append_label(EverestStepper *self, guint32 state, const EverestMove *move,
                                  const gint64 *values, GString *label, GError **error)
{
  const EverestChartData *data = self->chart->data;
  const EverestChartAction *action = move->action;
  g_string_append(label, action ? action->name : EVEREST_TAU_TEXT);
  if (!action || !action->arguments.len)
    return true;
  EverestEvaluator evaluator = {.variables = everest_stepper_get_values(self, state)};
  for (gsize i = 0; i < action->arguments.len; i++) {
    const EverestChartArgument *argument = &action->arguments.data[i];
    g_string_append_c(label, i ? ',' : '(');
    if (argument->value)
      everest_chart_data_append_argument(data, argument->value, &evaluator, label);
    else
      everest_value_append(label, argument->domain.type, values[i], &data->symbols);
  }
  g_string_append_c(label, ')');
  if (!evaluator.status)
    return true;
  everest_chart_fail_evaluation(self->chart, evaluator.status, evaluator.failed, error);
  add_variables_to_error(self, error);
  return false;
}

/* Removes the spaces next to brackets and commas. */
static char *strip_separator_spaces(const char *label)
{
  GString *text = g_string_new(nullptr);
  for (const char *at = label; *at; at++)
    if (*at != ' ' || !(strchr("()[],", at[strspn(at, " ")]) || !text->len ||
                        strchr("([,", text->str[text->len - 1])))
      g_string_append_c(text, *at);
  return g_string_free(text, FALSE);
}

bool everest_stepper_match_label(EverestStepper *self, guint32 state, const EverestMove *move,
                                 const char *label, gint64 *values, bool *matches, GError **error)
{
  const EverestChartAction *action = move->action;
  if (!action || !action->arguments.len) {
    *matches = action && g_str_equal(action->name, label);
    return true;
  }
  g_autofree char *actual = strip_separator_spaces(label);
  g_auto(EverestCall) call = {};
  everest_call_split(&call, actual);
  *matches = call.arguments.len == action->arguments.len;
  for (gsize i = 0; *matches && i < call.arguments.len; i++)
    *matches = action->arguments.data[i].value ||
               everest_domain_parse_value(&action->arguments.data[i].domain, call.arguments.data[i],
                                          &self->chart->data->symbols, &values[i]);
  g_autoptr(GString) expected = g_string_new(nullptr);
  if (*matches && !everest_stepper_append_label(self, state, move, values, expected, error))
    return false;
  *matches = *matches && g_str_equal(expected->str, actual);
  return true;
}

void everest_stepper_add_notes(const EverestStepper *self, GPtrArray *notes)
{
  const EverestChart *chart = self->chart;
  const EverestKeys *consumed = &self->dispatcher.consumed.keys;
  g_autoptr(GPtrArray) events = everest_strings_new();
  for (gsize i = 0; i < consumed->len; i++)
    everest_strings_add(
        events, _("%s in %s"),
        chart->data->actions.data[chart->data->events[everest_key_low(consumed->data[i])]].name,
        chart->vertices.data[everest_key_high(consumed->data[i])].name);
  g_autofree char *listed = everest_strings_summarise(events, EVEREST_CHART_MOST_NOTED);
  if (events->len)
    everest_strings_add(notes,
                        _("%s: all guards can be false for %s, and the event is then consumed "
                          "without effect; add a transition with [else]"),
                        chart->path, listed);
}

void everest_stepper_warn_of_false_guards(const EverestStepper *self, GPtrArray *notes)
{
  const EverestChart *chart = self->chart;
  g_autoptr(GPtrArray) guards = everest_strings_new();
  for (gsize i = 0; i < chart->transitions.len; i++)
    if (self->dispatcher.machine.assumptions.observed[i] == EVEREST_OBSERVED_FALSE &&
        chart->transitions.data[i].guard_text)
      everest_strings_add(guards, "[%s]", chart->transitions.data[i].guard_text);
  g_autofree char *listed = everest_strings_summarise(guards, EVEREST_CHART_MOST_NOTED);
  if (guards->len)
    everest_strings_add(notes,
                        _("%s: never true: %s; a variable starts as 0 unless it is declared, and "
                          "only the chart changes it"),
                        chart->path, listed);
}
