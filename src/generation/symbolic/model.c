#include "generation/symbolic/model.h"

#include "base/i18n.h"
#include "base/id-span.h"

constexpr guint32 MAX_CLOSURE_STATES = 200000;
constexpr guint32 EMPTY_SET = 0;

/* An entry of the τ-closure that is being built. */
typedef struct {
  guint32 state, pending, entered;
} Member;

void everest_symbolic_model_free(EverestSymbolicModel *self)
{
  g_clear_pointer(&self->stepper, everest_stepper_free);
  everest_alphabet_unref(self->alphabet);
  everest_objective_clear(&self->objective);
  everest_symbolic_chart_unref(self->chart);
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->events);
  everest_vec_clear(&self->error_trace);
  everest_vec_clear(&self->action_events);
  everest_interner_clear(&self->members);
  everest_interner_clear(&self->configurations);
  everest_interner_clear(&self->sets);
  everest_interner_clear(&self->closure);
  everest_key_table_clear(&self->edge_keys);
  everest_vec_clear(&self->edges);
  everest_vec_clear(&self->arguments);
  g_string_free(self->text, true);
  g_free(self);
}

/* `event` is EVEREST_NONE for a label that is its own event. */
static EverestLabelId append_label(EverestSymbolicModel *self, const char *text,
                                   EverestLabelId event)
{
  EverestLabelId label = everest_alphabet_append(self->alphabet, text);
  everest_vec_push(&self->events, event == EVEREST_NONE ? label : event);
  return label;
}

EverestLabelId everest_symbolic_add_label(EverestSymbolicModel *self, const char *text)
{
  EverestLabelId label = everest_alphabet_find(self->alphabet, text);
  if (label != EVEREST_NONE)
    return label;
  g_autofree char *name = g_strchomp(g_strndup(text, strcspn(text, "(")));
  EverestLabelId event = everest_alphabet_find(self->alphabet, name);
  return event == EVEREST_NONE || event <= self->alphabet->delta ? EVEREST_NONE
                                                                 : append_label(self, text, event);
}

EverestLabelId everest_symbolic_get_action_event(const EverestSymbolicModel *self,
                                                 const EverestChartAction *action)
{
  return self->action_events.data[action - self->chart->chart->data->actions.data];
}

EverestLabelId everest_symbolic_add_move_label(EverestSymbolicModel *self, guint32 state,
                                               const EverestMove *move, const gint64 *arguments,
                                               GError **error)
{
  EverestLabelId event = everest_symbolic_get_action_event(self, move->action);
  if (!move->action->arguments.len)
    return event;
  g_string_truncate(self->text, 0);
  if (!everest_stepper_append_label(self->stepper, state, move, arguments, self->text, error))
    return EVEREST_NONE;
  EverestLabelId label = everest_alphabet_find(self->alphabet, self->text->str);
  return label == EVEREST_NONE ? append_label(self, self->text->str, event) : label;
}

gint64 everest_symbolic_get_duration(const EverestSymbolicModel *self, EverestLabelId label)
{
  const EverestMoves *timers = &self->chart->timers;
  for (gsize i = 0; label != EVEREST_NONE && i < timers->len; i++)
    if (self->events.data[label] == self->events.data[self->first_timer_label + i])
      return timers->data[i].action->duration_us;
  return -1;
}

static guint32 unite_sets(EverestSymbolicModel *self, guint32 set, EverestIdSpan more)
{
  if (!more.len)
    return set;
  if (set == EMPTY_SET &&
      everest_interner_find_ids(&self->sets, more.data, more.len) != EVEREST_NONE)
    return everest_interner_find_ids(&self->sets, more.data, more.len);
  g_auto(EverestIds) ids = {};
  EverestIdSpan known = everest_symbolic_get_set(self, set);
  everest_ids_append(&ids, more.data, more.len);
  everest_ids_append(&ids, known.data, known.len);
  return everest_interner_add_ids(&self->sets, ids.data, everest_sort_ids(ids.data, ids.len));
}

static guint32 add_member(EverestSymbolicModel *self, Member member)
{
  return everest_interner_add_ids(&self->closure,
                                  (guint32[]){member.state, member.pending, member.entered}, 3);
}

static Member get_member(const EverestSymbolicModel *self, guint32 index)
{
  const guint32 *ids = everest_interner_ids(&self->closure, index).data;
  return (Member){ids[0], ids[1], ids[2]};
}

static guint32 add_outcome(EverestSymbolicModel *self, Member source, EverestStepOutcome outcome)
{
  Member target = {outcome.target, source.pending, source.entered};
  target.pending =
      unite_sets(self, source.pending, everest_stepper_get_set(self->stepper, outcome.fired));
  if (self->chart->timers.len)
    target.entered =
        unite_sets(self, source.entered, everest_stepper_get_set(self->stepper, outcome.entered));
  return add_member(self, target);
}

/* Sets `is_internal` to whether `state` has an invisible move, which is then `move`. It also fails
 * for an output whose value cannot be computed. */
static bool find_internal_move(EverestSymbolicModel *self, guint32 state, EverestMove *move,
                               bool *is_internal, GError **error)
{
  const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
  *move = moves->len ? moves->data[0] : (EverestMove){.kind = EVEREST_MOVE_INPUT};
  *is_internal = move->kind == EVEREST_MOVE_INTERNAL;
  if (move->kind != EVEREST_MOVE_OUTPUT || everest_action_has_parameters(move->action))
    return true;
  EverestLabelId label = everest_symbolic_add_move_label(self, state, move, nullptr, error);
  if (label == EVEREST_NONE)
    return false;
  *is_internal =
      !everest_label_list_is_empty(self->chart->hidden) &&
      everest_symbolic_chart_hides(self->chart, everest_alphabet_text(self->alphabet, label));
  return true;
}

typedef enum : guint32 {
  ROLE_DIVERGENT, /* it reaches no visible move, and so is quiescent */
  ROLE_TRANSIENT,
  ROLE_STABLE,
  ROLE_OUTPUT,
} Role;

/* Extends the closure by internal moves, and gives each of its members a role. */
static bool close_members(EverestSymbolicModel *self, EverestIds *roles, GError **error)
{
  g_auto(EverestKeys) edges = {};
  for (guint32 i = 0; i < everest_interner_count(&self->closure); i++) {
    Member member = get_member(self, i);
    EverestMove move;
    bool is_internal = false;
    if (!find_internal_move(self, member.state, &move, &is_internal, error) ||
        !everest_budget_check(self->budget, error))
      return false;
    if (i == MAX_CLOSURE_STATES)
      return everest_error_set(error, EVEREST_ERROR_LIMIT,
                               _("%s: the chart can be in more than %s states after one trace"),
                               self->chart->chart->path, everest_count(i).text);
    Role visible_role = move.kind == EVEREST_MOVE_OUTPUT ? ROLE_OUTPUT : ROLE_STABLE;
    everest_vec_push(roles, is_internal ? ROLE_DIVERGENT : visible_role);
    if (!is_internal)
      continue;
    auto outcomes = everest_stepper_apply(self->stepper, member.state, &move, nullptr, error);
    if (!outcomes)
      return false;
    for (gsize k = 0; k < outcomes->len; k++)
      everest_vec_push(&edges, everest_key(i, add_outcome(self, member, outcomes->data[k])));
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (gsize i = edges.len; i-- > 0;)
      if (roles->data[everest_key_high(edges.data[i])] == ROLE_DIVERGENT &&
          roles->data[everest_key_low(edges.data[i])] != ROLE_DIVERGENT) {
        roles->data[everest_key_high(edges.data[i])] = ROLE_TRANSIENT;
        has_changed = true;
      }
  }
  return true;
}

/* An entry is certain if each member that is in the vertex has just entered it. */
static void record_entries(EverestSymbolicModel *self, const EverestIds *roles,
                           EverestSymbolicEdge *edge)
{
  g_auto(EverestIds) certain = {};
  for (guint32 i = 0; i < roles->len; i++)
    edge->possibly_entered = unite_sets(
        self, edge->possibly_entered, everest_symbolic_get_set(self, get_member(self, i).entered));
  EverestIdSpan entered = everest_symbolic_get_set(self, edge->possibly_entered);
  for (gsize k = 0; k < entered.len; k++) {
    bool is_certain = true;
    for (guint32 i = 0; i < roles->len && is_certain; i++) {
      Member member = get_member(self, i);
      EverestIdSpan own = everest_symbolic_get_set(self, member.entered);
      is_certain =
          roles->data[i] == ROLE_TRANSIENT ||
          !everest_vertices_contain(
              &everest_stepper_get_snapshot(self->stepper, member.state)->active, entered.data[k]);
      is_certain |= everest_id_span_contains(own, entered.data[k]);
    }
    if (is_certain)
      everest_vec_push(&certain, entered.data[k]);
  }
  edge->entered = unite_sets(self, EMPTY_SET, (EverestIdSpan){certain.data, certain.len});
}

static void describe_node(EverestSymbolicModel *self, guint32 id, EverestSymbolicNode *node)
{
  g_auto(EverestIds) vertices = {};
  everest_vec_push(&vertices, EVEREST_NONE - node->has_output);
  for (gsize i = 0; i < everest_symbolic_count_states(self, id); i++) {
    guint32 state = everest_symbolic_get_state(self, id, i);
    const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
    node->has_input |= moves->len && (moves->data[0].kind == EVEREST_MOVE_INPUT ||
                                      moves->data[0].kind == EVEREST_MOVE_TIME);
    const EverestIds *active = &everest_stepper_get_snapshot(self->stepper, state)->active;
    everest_ids_append(&vertices, active->data, active->len);
  }
  node->configuration = everest_interner_add_ids(&self->configurations, vertices.data,
                                                 everest_sort_ids(vertices.data, vertices.len));
}

static guint32 add_node(EverestSymbolicModel *self, EverestKeys *members, EverestSymbolicNode node)
{
  members->len = everest_sort_keys(members->data, members->len);
  g_auto(EverestIds) ids = {};
  for (gsize i = 0; i < members->len; i++) {
    everest_vec_push(&ids, everest_key_high(members->data[i]));
    everest_vec_push(&ids, everest_key_low(members->data[i]));
  }
  guint32 id = everest_interner_add_ids(&self->members, ids.data, ids.len);
  if (id == self->nodes.len) {
    describe_node(self, id, &node);
    everest_vec_push(&self->nodes, node);
  }
  return id;
}

/* Makes the target of `edge` from the members that are in the closure. */
static bool finish_edge(EverestSymbolicModel *self, EverestSymbolicNode node,
                        EverestSymbolicEdge *edge, GError **error)
{
  g_auto(EverestIds) roles = {};
  if (!close_members(self, &roles, error))
    return false;
  edge->target = EVEREST_NONE;
  if (!roles.len)
    return true;
  for (gsize i = 0; i < roles.len; i++) {
    node.has_output |= roles.data[i] == ROLE_OUTPUT;
    node.is_quiescent |= roles.data[i] == ROLE_STABLE || roles.data[i] == ROLE_DIVERGENT;
  }
  g_auto(EverestKeys) members = {};
  for (guint32 i = 0; i < roles.len; i++) {
    Member member = get_member(self, i);
    if (roles.data[i] == ROLE_TRANSIENT)
      continue;
    if (!node.has_output)
      edge->fired = unite_sets(self, edge->fired, everest_symbolic_get_set(self, member.pending));
    everest_vec_push(&members,
                     everest_key(member.state, node.has_output ? member.pending : EMPTY_SET));
  }
  if (self->chart->timers.len)
    record_entries(self, &roles, edge);
  g_assert(members.data); /* a transient member leads to another */
  edge->target = add_node(self, &members, node);
  return true;
}

guint32 everest_symbolic_import_node(EverestSymbolicModel *self, EverestSymbolicModel *source,
                                     guint32 node)
{
  g_auto(EverestKeys) members = {};
  EverestIdSpan ids = everest_interner_ids(&source->members, node);
  for (gsize i = 0; i < ids.len; i += 2) {
    guint32 state = everest_stepper_import_state(self->stepper, source->stepper, ids.data[i]);
    if (state == EVEREST_NONE)
      return EVEREST_NONE;
    EverestIdSpan pending = everest_symbolic_get_set(source, ids.data[i + 1]);
    everest_vec_push(&members, everest_key(state, unite_sets(self, EMPTY_SET, pending)));
  }
  EverestSymbolicNode copy = source->nodes.data[node];
  copy.parent = EVEREST_SYMBOLIC_ROOT;
  copy.label = EVEREST_TAU;
  return add_node(self, &members, copy);
}

static bool is_timer_running(EverestSymbolicModel *self, guint32 state, const EverestMove *timer)
{
  const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
  bool is_offered = false;
  for (gsize i = 0; i < moves->len; i++)
    is_offered |= moves->data[i].action == timer->action;
  return is_offered &&
         everest_vertices_contain(&everest_stepper_get_snapshot(self->stepper, state)->active,
                                  timer->source);
}

bool everest_symbolic_is_timer_running(EverestSymbolicModel *self, guint32 node, gsize timer)
{
  for (gsize i = 0; i < everest_symbolic_count_states(self, node); i++)
    if (is_timer_running(self, everest_symbolic_get_state(self, node, i),
                         &self->chart->timers.data[timer]))
      return true;
  return false;
}

void everest_symbolic_list_timers(EverestSymbolicModel *self, guint32 node, EverestIds *timers)
{
  for (guint32 i = 0; i < self->chart->timers.len; i++)
    if (everest_symbolic_is_timer_running(self, node, i))
      everest_vec_push(timers, i);
}

/* Adds the outcomes of `move` to the closure, and their number to `count`. */
static bool apply_move(EverestSymbolicModel *self, guint32 state, const EverestMove *move,
                       gsize *count, GError **error)
{
  auto outcomes = everest_stepper_apply(self->stepper, state, move, self->arguments.data, error);
  for (gsize i = 0; outcomes && i < outcomes->len; i++, ++*count)
    add_outcome(self, (Member){}, outcomes->data[i]);
  return outcomes != nullptr;
}

static bool apply_matching_moves(EverestSymbolicModel *self, guint32 state, EverestLabelId label,
                                 gsize *count, GError **error)
{
  const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
  for (const EverestMove *move = moves->data; move < moves->data + moves->len; move++) {
    bool matches = false;
    if (!move->action ||
        everest_symbolic_get_action_event(self, move->action) != self->events.data[label])
      continue;
    if (!everest_stepper_match_label(self->stepper, state, move,
                                     everest_alphabet_text(self->alphabet, label),
                                     self->arguments.data, &matches, error) ||
        (matches && !apply_move(self, state, move, count, error)))
      return false;
  }
  return true;
}

/* Time passes in a quiescent state, which stays as it is unless a transition takes `timer`. That
 * is null for δ. */
static bool apply_delay(EverestSymbolicModel *self, guint32 state, const EverestMove *timer,
                        gsize *count, GError **error)
{
  EverestMove move;
  bool is_internal = false;
  if (!find_internal_move(self, state, &move, &is_internal, error))
    return false;
  if (move.kind == EVEREST_MOVE_OUTPUT && !is_internal)
    return true;
  if (timer && is_timer_running(self, state, timer) &&
      !apply_move(self, state, timer, count, error))
    return false;
  if (!(*count)++)
    add_member(self, (Member){.state = state});
  return true;
}

static bool compute_edge(EverestSymbolicModel *self, guint32 node, EverestLabelId label,
                         EverestSymbolicEdge *edge, GError **error)
{
  gsize timer_index = label - self->first_timer_label;
  const EverestMove *timer =
      timer_index < self->chart->timers.len ? &self->chart->timers.data[timer_index] : nullptr;
  if (timer && !everest_symbolic_is_timer_running(self, node, timer_index))
    return true;
  everest_interner_reset(&self->closure, 4);
  EverestIdSpan members = everest_interner_ids(&self->members, node);
  for (gsize i = 0; i < members.len; i += 2) {
    gsize count = 0;
    if (!(timer || label == self->alphabet->delta
              ? apply_delay(self, members.data[i], timer, &count, error)
              : apply_matching_moves(self, members.data[i], label, &count, error)))
      return false;
    if (count)
      edge->fired =
          unite_sets(self, edge->fired, everest_symbolic_get_set(self, members.data[i + 1]));
  }
  return finish_edge(self, (EverestSymbolicNode){node, .label = label}, edge, error);
}

void everest_symbolic_get_trace(const EverestSymbolicModel *self, guint32 node, EverestIds *labels)
{
  gsize length = 0;
  for (guint32 at = node; at != EVEREST_SYMBOLIC_ROOT; at = self->nodes.data[at].parent)
    length++;
  everest_vec_reserve(labels, length + 1);
  labels->len = length;
  for (guint32 at = node; length; at = self->nodes.data[at].parent)
    labels->data[--length] = self->nodes.data[at].label;
}

bool everest_symbolic_try_follow(EverestSymbolicModel *self, guint32 node, EverestLabelId label,
                                 EverestSymbolicEdge *edge, GError **error)
{
  *edge = (EverestSymbolicEdge){.target = EVEREST_NONE};
  if (label == EVEREST_NONE)
    return true;
  guint32 index = everest_key_table_find(&self->edge_keys, everest_key(node, label));
  if (index != EVEREST_NONE) {
    *edge = self->edges.data[index];
    return true;
  }
  if (!compute_edge(self, node, label, edge, error))
    return false;
  everest_key_table_add(&self->edge_keys, everest_key(node, label));
  everest_vec_push(&self->edges, *edge);
  return true;
}

bool everest_symbolic_follow(EverestSymbolicModel *self, guint32 node, EverestLabelId label,
                             EverestSymbolicEdge *edge, GError **error)
{
  if (everest_symbolic_try_follow(self, node, label, edge, error))
    return true;
  if (!error)
    return false;
  EverestIds *labels = &self->error_trace;
  everest_symbolic_get_trace(self, node, labels);
  everest_vec_push(labels, label);
  g_autoptr(GPtrArray) trace = everest_alphabet_spell(self->alphabet, labels->data, labels->len);
  everest_step_error_add_trace(error, trace);
  return false;
}

static void add_events(EverestSymbolicModel *self)
{
  const EverestChartData *data = self->chart->chart->data;
  everest_vec_push(&self->events, EVEREST_TAU);
  everest_vec_push(&self->events, self->alphabet->delta);
  for (gsize i = 0; i < data->actions.len; i++) {
    const EverestChartAction *action = &data->actions.data[i];
    EverestLabelId event = EVEREST_NONE;
    if (action->kind == EVEREST_ACTION_LABEL) {
      event = everest_alphabet_find(self->alphabet, action->name);
      event = event == EVEREST_NONE ? append_label(self, action->name, EVEREST_NONE) : event;
    }
    everest_vec_push(&self->action_events, event);
    everest_vec_reserve(&self->arguments, action->arguments.len + 1);
  }
  self->first_timer_label = self->alphabet->count;
  for (gsize i = 0; i < self->chart->timers.len; i++) {
    const EverestChartAction *action = self->chart->timers.data[i].action;
    append_label(self, action->name, everest_symbolic_get_action_event(self, action));
  }
}

EverestSymbolicModel *everest_symbolic_model_new(const EverestSymbolicChart *chart,
                                                 EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSymbolicModel) self = g_new(EverestSymbolicModel, 1);
  *self = (EverestSymbolicModel){.chart = everest_symbolic_chart_ref(chart),
                                 .stepper = everest_stepper_new(chart->chart, true, budget, error),
                                 .alphabet = everest_alphabet_new_growable(),
                                 .objective.chart = chart,
                                 .budget = budget,
                                 .text = g_string_new(nullptr)};
  if (!self->stepper)
    return nullptr;
  add_events(self);
  everest_interner_add_ids(&self->sets, &(guint32){}, 0);
  add_member(self, (Member){});
  return finish_edge(self, (EverestSymbolicNode){EVEREST_NONE, .label = EVEREST_NONE},
                     &self->initial_edge, error)
             ? g_steal_pointer(&self)
             : nullptr;
}

void everest_symbolic_model_set_budget(EverestSymbolicModel *self, EverestBudget *budget)
{
  self->budget = budget;
  everest_stepper_set_budget(self->stepper, budget);
}
