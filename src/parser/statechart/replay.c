#include "parser/statechart/replay.h"

#include "base/i18n.h"
#include "parser/statechart/data/step.h"

constexpr guint MAX_LOOKAHEAD = 200; /* edges within one run-to-completion step */

struct EverestChartReplay {
  const EverestLts *model;
  const EverestChart *chart;
  EverestBudget *budget;
  EverestStepper *stepper; /* it records paths, so its ids differ from those of the model */
  guint32 *stepper_states; /* by state of the model, or EVEREST_NONE */
  guint32 *parents;        /* by state: its predecessor on a shortest path; computed on demand */
  GHashTable *spellings;   /* of the model's visible labels */
  EverestIds initial_transitions;
  EverestKeys matches; /* a state of the stepper, and the set of transitions that fired */
  EverestKeyTable compared_pairs; /* a state of the model and one of the stepper */
  EverestIds pair_agrees;
};

void everest_chart_replay_free(EverestChartReplay *self)
{
  g_clear_pointer(&self->stepper, everest_stepper_free);
  g_free(self->stepper_states);
  g_free(self->parents);
  g_hash_table_unref(self->spellings);
  everest_vec_clear(&self->initial_transitions);
  everest_vec_clear(&self->matches);
  everest_key_table_clear(&self->compared_pairs);
  everest_vec_clear(&self->pair_agrees);
  g_free(self);
}

/* States that would share a name have primes, or a prime and their id, after it. */
static bool has_name(const char *model_name, const char *name)
{
  if (!g_str_has_prefix(model_name, name))
    return false;
  const char *suffix = model_name + strlen(name);
  return !*suffix || (*suffix == '\'' && !suffix[strspn(suffix, "'0123456789")]);
}

static char *format_name(EverestChartReplay *self, guint32 stepper_state)
{
  GString *name = g_string_new(nullptr);
  everest_snapshot_append_name(everest_stepper_get_snapshot(self->stepper, stepper_state),
                               self->chart, name);
  return g_string_free(name, FALSE);
}

/* Appends the outcomes of `move` that end in a state called `target_name` to `matches`. */
static bool apply_move(EverestChartReplay *self, guint32 state, const EverestMove *move,
                       const gint64 *values, const char *target_name, GError **error)
{
  const EverestStepOutcomes *outcomes =
      everest_stepper_apply(self->stepper, state, move, values, error);
  for (gsize i = 0; outcomes && i < outcomes->len; i++) {
    g_autofree char *name = format_name(self, outcomes->data[i].target);
    if (has_name(target_name, name))
      everest_vec_push(&self->matches,
                       everest_key(outcomes->data[i].target, outcomes->data[i].fired));
  }
  return outcomes != nullptr;
}

/* Sets `values` to combination number `index` for `action`; false if there is none. */
static bool select_values(const EverestChartAction *action, guint64 index, gint64 *values)
{
  for (gsize i = 0; action && i < action->arguments.len; i++) {
    const EverestDomain *domain = &action->arguments.data[i].domain;
    guint64 count = everest_domain_count_values(domain);
    values[i] = everest_domain_get_value(domain, index % count);
    index /= count;
  }
  return index == 0;
}

/* Applies `move` with all values for which the model has hidden or renamed its label. */
static bool apply_hidden_move(EverestChartReplay *self, guint32 state, const EverestMove *move,
                              gint64 *values, const char *target_name, GError **error)
{
  g_autoptr(GString) label = g_string_new(nullptr);
  for (guint64 i = 0; select_values(move->action, i, values); i++) {
    g_string_truncate(label, 0);
    if (!everest_budget_tick(self->budget, i, error) ||
        (move->action &&
         !everest_stepper_append_label(self->stepper, state, move, values, label, error)))
      return false;
    if (!g_hash_table_contains(self->spellings, label->str) &&
        !apply_move(self, state, move, values, target_name, error))
      return false;
  }
  return true;
}

/* Sets `matches` for the moves of `state` with the label `spelling`; nullptr for hidden ones. */
static bool match_moves(EverestChartReplay *self, guint32 state, const char *spelling,
                        const char *target_name, GError **error)
{
  self->matches.len = 0;
  const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
  for (const EverestMove *move = moves->data; move < moves->data + moves->len; move++) {
    g_autofree gint64 *values =
        g_new0(gint64, 1 + (move->action ? move->action->arguments.len : 0));
    bool matches = false;
    if (spelling ? !everest_stepper_match_label(self->stepper, state, move, spelling, values,
                                                &matches, error)
                 : !apply_hidden_move(self, state, move, values, target_name, error))
      return false;
    if (matches && !apply_move(self, state, move, values, target_name, error))
      return false;
  }
  return true;
}

/* Sets `matches` to the outcomes in the stepper's `state` that have the label and the target name
 * of `edge`. */
static bool match_edge(EverestChartReplay *self, guint32 state, EverestEdge edge, GError **error)
{
  g_autofree char *name = everest_lts_state_name(self->model, edge.target);
  self->matches.len = 0;
  if (edge.label != EVEREST_TAU &&
      !match_moves(self, state, self->model->alphabet->labels[edge.label].spelling, name, error))
    return false;
  return self->matches.len || match_moves(self, state, nullptr, name, error);
}

static bool compare_states(EverestChartReplay *self, EverestStateId state, guint32 stepper_state,
                           guint depth, bool *agrees, GError **error);

/* States in mid-step may share a name. Sets `selected` to the first target among `matches` that
 * continues as `state` of the model does, or to EVEREST_NONE. */
static bool select_target(EverestChartReplay *self, EverestStateId state, guint depth,
                          guint32 *selected, GError **error)
{
  g_auto(EverestKeys) matches = self->matches;
  self->matches = (EverestKeys){};
  *selected = EVEREST_NONE;
  for (gsize i = 0; i < matches.len && *selected == EVEREST_NONE; i++) {
    bool agrees = (!depth && matches.len == 1) || depth == MAX_LOOKAHEAD ||
                  !everest_lts_is_transient(self->model, state);
    if (!agrees &&
        !compare_states(self, state, everest_key_high(matches.data[i]), depth, &agrees, error))
      return false;
    if (agrees)
      *selected = everest_key_high(matches.data[i]);
  }
  EverestKeys scratch = self->matches;
  self->matches = matches;
  matches = scratch;
  return true;
}

/* Sets `agrees` to whether `stepper_state` can follow every edge of `state` to the end of the step.
 */
static bool compare_states(EverestChartReplay *self, EverestStateId state, guint32 stepper_state,
                           guint depth, bool *agrees, GError **error)
{
  guint32 pair = everest_key_table_add(&self->compared_pairs, everest_key(state, stepper_state));
  if (pair == self->pair_agrees.len) {
    everest_vec_push(&self->pair_agrees, true);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, state)) {
      guint32 target;
      if (!match_edge(self, stepper_state, *edge, error) ||
          !select_target(self, edge->target, depth + 1, &target, error))
        return false;
      self->pair_agrees.data[pair] &= target != EVEREST_NONE;
    }
  }
  *agrees = self->pair_agrees.data[pair];
  return true;
}

static void append_fired(const EverestChartReplay *self, guint32 target, EverestIds *transitions)
{
  for (gsize i = 0; transitions && i < self->matches.len; i++) {
    EverestIdSpan fired =
        everest_stepper_get_set(self->stepper, everest_key_low(self->matches.data[i]));
    if (everest_key_high(self->matches.data[i]) == target)
      everest_ids_append(transitions, fired.data, fired.len);
  }
}

static bool report_mismatch(const EverestChartReplay *self, EverestStateId state, GError **error)
{
  g_autofree char *name = everest_lts_state_name(self->model, state);
  return everest_error_set(error, EVEREST_ERROR_LIMIT, _("the state %s was not found in the chart"),
                           name);
}

/* `source` is mapped already. `transitions` may be nullptr. */
static bool follow_edge(EverestChartReplay *self, EverestStateId source, EverestEdge edge,
                        EverestIds *transitions, GError **error)
{
  guint32 target;
  if (!match_edge(self, self->stepper_states[source], edge, error) ||
      !select_target(self, edge.target, 0, &target, error))
    return false;
  if (target == EVEREST_NONE)
    return report_mismatch(self, edge.target, error);
  self->stepper_states[edge.target] = target;
  append_fired(self, target, transitions);
  return true;
}

static bool compute_parents(EverestChartReplay *self, GError **error)
{
  self->parents = everest_new_unset(self->model->state_count);
  g_auto(EverestIds) queue = {};
  everest_vec_push(&queue, self->model->initial);
  for (gsize i = 0; i < queue.len; i++) {
    EverestStateId state = queue.data[i];
    if (!everest_budget_tick(self->budget, i, error))
      return false;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, state))
      if (self->parents[edge->target] == EVEREST_NONE) {
        self->parents[edge->target] = state;
        everest_vec_push(&queue, edge->target);
      }
  }
  return true;
}

static bool map_state(EverestChartReplay *self, EverestStateId state, GError **error)
{
  g_auto(EverestIds) unmapped = {};
  for (; self->stepper_states[state] == EVEREST_NONE; state = self->parents[state]) {
    if (!self->parents && !compute_parents(self, error))
      return false;
    if (self->parents[state] == EVEREST_NONE)
      return report_mismatch(self, state, error);
    everest_vec_push(&unmapped, state);
  }
  while (unmapped.len) {
    EverestStateId target = everest_vec_pop(&unmapped);
    const EverestEdge *edge = everest_lts_edges(self->model, state).begin;
    while (edge->target != target)
      edge++;
    if (!follow_edge(self, state, *edge, nullptr, error))
      return false;
    state = target;
  }
  return true;
}

EverestChartReplay *everest_chart_replay_new(const EverestLts *model, EverestBudget *budget,
                                             GError **error)
{
  g_autoptr(EverestChartReplay) self = g_new(EverestChartReplay, 1);
  *self = (EverestChartReplay){.model = model,
                               .chart = everest_lts_get_chart(model),
                               .budget = budget,
                               .stepper_states = everest_new_unset(model->state_count),
                               .spellings = g_hash_table_new(g_str_hash, g_str_equal)};
  for (EverestLabelId label = EVEREST_TAU + 1; label < model->alphabet->count; label++)
    g_hash_table_add(self->spellings, (gpointer)model->alphabet->labels[label].spelling);
  self->stepper = everest_stepper_new(self->chart, true, budget, error);
  g_autofree char *name = everest_lts_state_name(model, model->initial);
  if (!self->stepper || !match_moves(self, 0, nullptr, name, error))
    return nullptr;
  /* With several ways to begin, the model too starts before the initial transition. */
  guint32 initial = self->matches.len ? everest_key_high(self->matches.data[0]) : 0;
  self->stepper_states[model->initial] = initial;
  append_fired(self, initial, &self->initial_transitions);
  return g_steal_pointer(&self);
}

EverestIdSpan everest_chart_replay_get_initial_transitions(const EverestChartReplay *self)
{
  return (EverestIdSpan){self->initial_transitions.data, self->initial_transitions.len};
}

bool everest_chart_replay_list_transitions(EverestChartReplay *self, EverestStateId source,
                                           EverestEdge edge, EverestIds *transitions,
                                           GError **error)
{
  return map_state(self, source, error) && follow_edge(self, source, edge, transitions, error);
}

const EverestSnapshot *everest_chart_replay_get_snapshot(EverestChartReplay *self,
                                                         EverestStateId state, GError **error)
{
  return map_state(self, state, error)
             ? everest_stepper_get_snapshot(self->stepper, self->stepper_states[state])
             : nullptr;
}
