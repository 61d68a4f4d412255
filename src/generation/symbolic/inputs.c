#include "generation/symbolic/inputs.h"

/* The extremes of `int` would overflow the model's arithmetic, and most programs'. */
constexpr gint64 UNBOUNDED_SAMPLE_LIMIT = 1000000;
constexpr gsize MAX_SAMPLED_STATES = 8;
constexpr guint MAX_SELECTION_ATTEMPTS = 16;

void everest_symbolic_list_candidates(EverestSymbolicModel *self, guint32 node,
                                      EverestCandidates *candidates)
{
  g_auto(EverestIds) transitions = {};
  candidates->len = 0;
  gsize count = everest_symbolic_count_states(self, node);
  for (gsize i = 0; i < count; i += 1 + count / MAX_SAMPLED_STATES) {
    guint32 state = everest_symbolic_get_state(self, node, i);
    const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
    for (const EverestMove *move = moves->data; move < moves->data + moves->len; move++) {
      transitions.len = 0;
      if (move->kind == EVEREST_MOVE_INPUT || move->kind == EVEREST_MOVE_TIME)
        everest_stepper_list_candidates(self->stepper, state, move, &transitions);
      for (gsize k = 0; k < transitions.len; k++)
        everest_vec_push(candidates, (EverestCandidate){state, transitions.data[k], *move});
      /* A further event of a chain has no transition of its own. */
      if (move->kind == EVEREST_MOVE_INPUT && !transitions.len)
        everest_vec_push(candidates, (EverestCandidate){state, EVEREST_NONE, *move});
    }
  }
}

EverestRange everest_domain_get_sampled_range(const EverestDomain *domain)
{
  return everest_domain_count_values(domain) == G_MAXUINT64
             ? (EverestRange){-UNBOUNDED_SAMPLE_LIMIT, UNBOUNDED_SAMPLE_LIMIT}
             : domain->range;
}

static guint64 draw_below(GRand *random, guint64 count)
{
  guint64 high = g_rand_int(random);
  return (high << 32 | g_rand_int(random)) % count;
}

static gint64 sample_value(EverestSymbolicModel *self, guint32 state, const EverestDomain *domain,
                           EverestSampleKind kind, GRand *random)
{
  if (domain->type != EVEREST_TYPE_INT)
    return everest_domain_get_value(domain,
                                    draw_below(random, everest_domain_count_values(domain)));
  EverestRange range = everest_domain_get_sampled_range(domain);
  if (kind != EVEREST_SAMPLE_RANDOM)
    return kind == EVEREST_SAMPLE_LOW ? range.low : range.high;
  guint32 slot_count = self->chart->chart->data->first_parameter_slot;
  gint64 value = 0;
  switch (draw_below(random, 8)) {
  case 0:
    return draw_below(random, 2) ? range.low : range.high;
  case 1:
  case 2:
    value = (gint64)draw_below(random, 12) - 1;
    return CLAMP(value, range.low, range.high);
  case 3:
    if (slot_count)
      value =
          everest_stepper_get_values(self->stepper, state)[draw_below(random, slot_count)].number;
    return CLAMP(value, domain->range.low, domain->range.high);
  default:
    return (gint64)((guint64)range.low +
                    draw_below(random, (guint64)range.high - (guint64)range.low + 1));
  }
}

void everest_symbolic_sample_arguments(EverestSymbolicModel *self, guint32 state,
                                       const EverestChartAction *action, EverestSampleKind kind,
                                       GRand *random, EverestArguments *arguments)
{
  arguments->len = 0;
  for (gsize i = 0; action && i < action->arguments.len; i++) {
    const EverestChartArgument *argument = &action->arguments.data[i];
    everest_vec_push(arguments, argument->value
                                    ? 0
                                    : sample_value(self, state, &argument->domain, kind, random));
  }
}

static bool find_output(EverestSymbolicModel *self, guint32 state, EverestMove *move)
{
  const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
  if (!moves->len || moves->data[0].kind != EVEREST_MOVE_OUTPUT)
    return false;
  *move = moves->data[0];
  return true;
}

void everest_symbolic_list_observations(EverestSymbolicModel *self, guint32 node, GRand *random,
                                        EverestIds *labels)
{
  g_auto(EverestArguments) arguments = {};
  labels->len = 0;
  EverestSymbolicNode properties = self->nodes.data[node];
  for (gsize i = 0; properties.has_output && i < everest_symbolic_count_states(self, node); i++) {
    guint32 state = everest_symbolic_get_state(self, node, i);
    EverestMove move;
    if (!find_output(self, state, &move))
      continue;
    everest_symbolic_sample_arguments(self, state, move.action, EVEREST_SAMPLE_RANDOM, random,
                                      &arguments);
    EverestLabelId label =
        everest_symbolic_add_move_label(self, state, &move, arguments.data, nullptr);
    /* Following the bare event reports why a value cannot be computed. */
    label = label == EVEREST_NONE ? everest_symbolic_get_action_event(self, move.action) : label;
    if (!everest_symbolic_chart_hides(self->chart, everest_alphabet_text(self->alphabet, label)))
      everest_vec_push(labels, label);
  }
  if (properties.is_quiescent)
    everest_vec_push(labels, self->alphabet->delta);
  labels->len = everest_sort_ids(labels->data, labels->len);
}

static void describe_argument(EverestSymbolicModel *self, guint32 state,
                              const EverestChartArgument *argument, GString *text)
{
  const EverestInterner *symbols = &self->chart->chart->data->symbols;
  if (!argument->value) {
    g_autofree char *type = everest_domain_format(&argument->domain, symbols);
    g_string_append_printf(text, "%s: %s", argument->name, type);
    return;
  }
  EverestEvaluator evaluator = {.variables = everest_stepper_get_values(self->stepper, state)};
  everest_chart_data_append_argument(self->chart->chart->data, argument->value, &evaluator, text);
}

void everest_symbolic_describe_observations(EverestSymbolicModel *self, guint32 node,
                                            GPtrArray *texts)
{
  for (gsize i = 0; i < everest_symbolic_count_states(self, node); i++) {
    guint32 state = everest_symbolic_get_state(self, node, i);
    EverestMove move;
    if (!find_output(self, state, &move))
      continue;
    g_autoptr(GString) text = g_string_new(move.action->name);
    for (gsize k = 0; k < move.action->arguments.len; k++) {
      g_string_append_c(text, k ? ',' : '(');
      describe_argument(self, state, &move.action->arguments.data[k], text);
    }
    g_string_append(text, move.action->arguments.len ? ")" : "");
    if (!everest_strings_contain(texts, text->str) &&
        !everest_symbolic_chart_hides(self->chart, text->str))
      everest_strings_add(texts, "%s", text->str);
  }
  if (self->nodes.data[node].is_quiescent)
    everest_strings_add(texts, EVEREST_DELTA_TEXT);
}

static void set_objective(EverestSymbolicModel *self, guint32 goal, guint32 state)
{
  everest_objective_set(&self->objective, &self->chart->goals.goals.data[goal],
                        everest_stepper_get_values(self->stepper, state));
}

EverestLabelId everest_symbolic_sample_input(EverestSymbolicModel *self,
                                             const EverestCandidate *candidate, GRand *random)
{
  g_auto(EverestArguments) arguments = {};
  everest_symbolic_sample_arguments(self, candidate->state, candidate->move.action,
                                    EVEREST_SAMPLE_RANDOM, random, &arguments);
  if (arguments.len && candidate->transition != EVEREST_NONE) {
    const guint32 *start = &self->chart->goals.starts.data[candidate->transition];
    guint64 offset = draw_below(random, 2) ? draw_below(random, start[1] - start[0]) : 0;
    set_objective(self, start[0] + (guint32)offset, candidate->state);
    everest_objective_minimize(&self->objective, arguments.data);
  }
  return everest_symbolic_add_move_label(self, candidate->state, &candidate->move, arguments.data,
                                         nullptr);
}

bool everest_symbolic_select_input(EverestSymbolicModel *self, guint32 node, gint64 max_wait_us,
                                   GRand *random, EverestLabelId *input, GError **error)
{
  g_auto(EverestCandidates) candidates = {};
  everest_symbolic_list_candidates(self, node, &candidates);
  /* Random attempts come first, and then each candidate in turn, time events included. */
  for (gsize i = 0; candidates.len && i < MAX_SELECTION_ATTEMPTS + candidates.len; i++) {
    bool is_random = i < MAX_SELECTION_ATTEMPTS;
    const EverestCandidate *candidate =
        &candidates
             .data[is_random ? draw_below(random, candidates.len) : i - MAX_SELECTION_ATTEMPTS];
    if (candidate->move.kind == EVEREST_MOVE_TIME && max_wait_us < G_MAXINT64 &&
        (is_random || candidate->move.action->duration_us > max_wait_us))
      continue;
    EverestSymbolicEdge edge;
    *input = everest_symbolic_sample_input(self, candidate, random);
    if (!everest_symbolic_follow(self, node, *input, &edge, error))
      return false;
    if (edge.target != EVEREST_NONE)
      return true;
  }
  *input = EVEREST_NONE;
  return true;
}

static bool match_input(EverestSymbolicModel *self, const EverestCandidate *candidate,
                        EverestLabelId input, EverestArguments *arguments)
{
  const EverestChartAction *action = candidate->move.action;
  if (everest_symbolic_get_action_event(self, action) != self->events.data[input])
    return false;
  everest_vec_reserve(arguments, action->arguments.len + 1);
  arguments->len = action->arguments.len;
  bool matches = false;
  return everest_stepper_match_label(self->stepper, candidate->state, &candidate->move,
                                     everest_alphabet_text(self->alphabet, input), arguments->data,
                                     &matches, nullptr) &&
         matches;
}

bool everest_symbolic_parse_input(EverestSymbolicModel *self, guint32 node, EverestLabelId input,
                                  EverestCandidate *candidate, EverestArguments *arguments)
{
  g_auto(EverestCandidates) candidates = {};
  everest_symbolic_list_candidates(self, node, &candidates);
  for (gsize i = 0; i < candidates.len; i++) {
    *candidate = candidates.data[i];
    if (match_input(self, candidate, input, arguments))
      return true;
  }
  return false;
}

void everest_symbolic_list_boundaries(EverestSymbolicModel *self,
                                      const EverestCandidates *candidates, EverestLabelId input,
                                      const guint8 *skipped, EverestIds *goals)
{
  const EverestGoals *all = &self->chart->goals;
  g_auto(EverestArguments) arguments = {};
  for (gsize i = 0; i < candidates->len; i++) {
    const EverestCandidate *candidate = &candidates->data[i];
    if (candidate->transition == EVEREST_NONE)
      continue;
    bool is_parsed = false;
    const guint32 *start = &all->starts.data[candidate->transition];
    for (guint32 goal = start[0]; goal < start[1]; goal++) {
      if (!all->goals.data[goal].comparison || (skipped && skipped[goal]))
        continue;
      is_parsed = is_parsed || match_input(self, candidate, input, &arguments);
      if (!is_parsed)
        break;
      set_objective(self, goal, candidate->state);
      if (everest_objective_evaluate(&self->objective, arguments.data) == 0)
        everest_vec_push(goals, goal);
    }
  }
}

EverestLabelId everest_symbolic_adapt_input(EverestSymbolicModel *self, guint32 original_node,
                                            EverestLabelId input, guint32 node)
{
  EverestCandidate candidate;
  g_auto(EverestArguments) arguments = {};
  if (node == original_node || original_node == EVEREST_NONE || self->events.data[input] == input ||
      !everest_symbolic_parse_input(self, node, input, &candidate, &arguments))
    return input;
  g_auto(EverestCandidates) candidates = {};
  g_auto(EverestIds) goals = {};
  everest_symbolic_list_candidates(self, original_node, &candidates);
  everest_symbolic_list_boundaries(self, &candidates, input, nullptr, &goals);
  for (gsize i = 0; i < goals.len; i++) {
    set_objective(self, goals.data[i], candidate.state);
    if (everest_chart_get_event(self->chart->chart, self->objective.goal->first_transition) ==
        candidate.move.action)
      everest_objective_minimize(&self->objective, arguments.data);
  }
  return everest_symbolic_add_move_label(self, candidate.state, &candidate.move, arguments.data,
                                         nullptr);
}
