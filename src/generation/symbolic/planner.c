#include "generation/symbolic/planner.h"

#include "generation/symbolic/constraints.h"

#include <math.h>

/* Expansions since the distance last fell, after which a search ends. */
constexpr guint TRANSITION_STALL_LIMIT = 400;
constexpr guint BOUNDARY_STALL_LIMIT = 40;
constexpr gsize MAX_SEARCH_NODES = 400000;
constexpr guint MAX_OUTPUT_CHAIN = 1000;
constexpr guint MAX_SOLVER_CALLS = 8;
constexpr double SOLVER_SECONDS = 2;
constexpr guint PROGRESS_CHECK_INTERVAL = 64;

typedef struct {
  guint32 parent; /* an index of `Search.entries` */
  EverestLabelId label;
  guint32 depth;
  bool is_expanded;
} Entry;

/* Ordered by its members. `rank` counts the earlier entries like it, so that novelty comes first.
 */
typedef struct {
  guint32 rank;
  double distance;
  guint32 index;
} Priority;

typedef struct {
  EverestPlanner *planner;
  EverestSymbolicModel *model;
  const EverestGoal *goal;
  EverestKeyTable visited; /* nodes, parallel to `entries` */
  EVEREST_VEC(Entry) entries;
  GSequence *queues[2]; /* of Priority: greedy, and breadth-first; they take turns */
  EverestKeyTable buckets;
  EverestIds bucket_sizes;
  EverestCandidates candidates;
  EverestArguments arguments, goal_arguments;
  EverestIds boundaries;
  double best_distance;
  guint stall_count, solver_calls_left;
  /* The result: an open goal, and the edge that meets it. */
  guint32 found_goal;
  Entry found;
  GError **error;
  bool has_failed;
} Search;

EverestPlanner *everest_planner_new(EverestSymbolicModel *model, guint32 seed)
{
  EverestPlanner *self = g_new(EverestPlanner, 1);
  *self = (EverestPlanner){model,
                           g_rand_new_with_seed(seed),
                           G_MAXINT64,
                           G_MAXUINT32,
                           g_new0(guint8, model->chart->goals.goals.len + 1),
                           .required_timer = EVEREST_NONE,
                           .solver = everest_solver_new(SOLVER_SECONDS, model->budget)};
  everest_ids_extend(&self->witnesses, model->chart->chart->transitions.len, EVEREST_NONE);
  everest_planner_reopen(self);
  return self;
}

void everest_planner_free(EverestPlanner *self)
{
  g_rand_free(self->random);
  g_free(self->is_closed);
  everest_key_table_clear(&self->excluded);
  everest_vec_clear(&self->witnesses);
  everest_solver_free(self->solver);
  g_free(self);
}

void everest_planner_close_transition(EverestPlanner *self, guint32 transition)
{
  const EverestGoals *goals = &self->model->chart->goals;
  for (gsize i = 0; i < goals->goals.len; i++)
    self->is_closed[i] |=
        goals->goals.data[i].transition == transition && !goals->goals.data[i].comparison;
}

static guint32 get_transition_goal(const EverestPlanner *self, guint32 transition)
{
  return self->model->chart->goals.starts.data[transition];
}

void everest_planner_close_all(EverestPlanner *self)
{
  memset(self->is_closed, true, self->model->chart->goals.goals.len);
}

void everest_planner_open_transition(EverestPlanner *self, guint32 transition)
{
  self->is_closed[get_transition_goal(self, transition)] = false;
}

static void close_fired(EverestPlanner *self, EverestSymbolicEdge edge)
{
  EverestIdSpan fired = everest_symbolic_get_set(self->model, edge.fired);
  for (gsize i = 0; i < fired.len; i++)
    if (!self->is_closed[get_transition_goal(self, fired.data[i])])
      everest_planner_close_transition(self, fired.data[i]);
}

void everest_planner_reopen(EverestPlanner *self)
{
  const EverestSymbolicChart *chart = self->model->chart;
  for (gsize i = 0; i < chart->goals.goals.len; i++) {
    const EverestGoal *goal = &chart->goals.goals.data[i];
    self->is_closed[i] = goal->comparison
                             ? !everest_chart_get_event(chart->chart, goal->first_transition)
                             : !everest_symbolic_chart_is_coverage_target(chart, goal->transition);
  }
  close_fired(self, self->model->initial_edge);
  everest_key_table_clear(&self->excluded);
}

static void record_witnesses(EverestPlanner *self, guint32 node,
                             const EverestCandidates *candidates)
{
  for (gsize i = 0; i < candidates->len; i++)
    if (candidates->data[i].transition != EVEREST_NONE) {
      guint32 *witness = &self->witnesses.data[candidates->data[i].transition];
      *witness = MIN(*witness, node);
    }
}

void everest_planner_record_step(EverestPlanner *self, guint32 node, EverestLabelId label)
{
  EverestSymbolicEdge edge;
  if (!everest_symbolic_follow(self->model, node, label, &edge, nullptr))
    return;
  close_fired(self, edge);
  if (!everest_alphabet_is_input(self->model->alphabet, label))
    return;
  g_auto(EverestCandidates) candidates = {};
  g_auto(EverestIds) goals = {};
  everest_symbolic_list_candidates(self->model, node, &candidates);
  record_witnesses(self, node, &candidates);
  everest_symbolic_list_boundaries(self->model, &candidates, label, self->is_closed, &goals);
  for (gsize i = 0; i < goals.len; i++)
    self->is_closed[goals.data[i]] = true;
}

static bool is_finished(const Search *self)
{
  return self->has_failed || self->found_goal != EVEREST_NONE;
}

static guint32 get_node(const Search *self, guint32 index)
{
  return (guint32)self->visited.keys.data[index];
}

static void set_objective(Search *self, const EverestGoal *goal, guint32 state)
{
  everest_objective_set(&self->model->objective, goal,
                        everest_stepper_get_values(self->model->stepper, state));
}

/* Also sets `goal_arguments`. They start alike for each state, so that distances compare. */
static double measure_state(Search *self, guint32 state)
{
  const EverestChart *chart = self->model->chart->chart;
  const EverestChartAction *event = everest_chart_get_event(chart, self->goal->first_transition);
  self->goal_arguments.len = 0;
  for (gsize i = 0; event && i < event->arguments.len; i++) {
    const EverestDomain *domain = &event->arguments.data[i].domain;
    everest_vec_push(&self->goal_arguments,
                     everest_domain_contains(domain, 0) ? 0 : everest_domain_get_value(domain, 0));
  }
  set_objective(self, self->goal, state);
  double distance = everest_objective_minimize(&self->model->objective, self->goal_arguments.data);
  guint32 source = chart->transitions.data[self->goal->first_transition].sources.data[0];
  const EverestIds *active = &everest_stepper_get_snapshot(self->model->stepper, state)->active;
  return distance + (everest_vertices_contain(active, source) ? 0 : 0.5);
}

static int compare_priorities(gconstpointer first, gconstpointer second, gpointer)
{
  const Priority *a = first, *b = second;
  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  if (a->distance != b->distance)
    return a->distance < b->distance ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

static void enqueue(Search *self, int queue, guint32 index, double distance)
{
  guint32 configuration = self->model->nodes.data[get_node(self, index)].configuration;
  guint32 bucket = everest_key_table_add(
      &self->buckets, everest_key(2 * configuration + (guint32)queue, g_double_hash(&distance)));
  everest_ids_extend(&self->bucket_sizes, (gsize)bucket + 1, 0);
  Priority priority = {self->bucket_sizes.data[bucket]++, distance, index};
  g_sequence_insert_sorted(self->queues[queue], g_memdup2(&priority, sizeof priority),
                           compare_priorities, nullptr);
}

static void add_edge(Search *self, guint32 parent, EverestLabelId label, guint chain_length);

/* A node with outputs is expanded at once, since a tester has no choice there. */
static void visit_node(Search *self, guint32 node, Entry entry, guint chain_length)
{
  guint32 index = everest_key_table_add(&self->visited, node);
  if (index < self->entries.len)
    return;
  everest_vec_push(&self->entries, entry);
  if (self->model->nodes.data[node].has_output) {
    g_auto(EverestIds) labels = {};
    everest_symbolic_list_observations(self->model, node, self->planner->random, &labels);
    for (gsize i = 0; i < labels.len && chain_length < MAX_OUTPUT_CHAIN; i++)
      add_edge(self, index, labels.data[i], chain_length + 1);
    return;
  }
  double distance = measure_state(self, everest_symbolic_get_state(self->model, node, 0));
  if (distance < self->best_distance) {
    self->best_distance = distance;
    self->stall_count = 0;
  }
  enqueue(self, 0, index, distance);
  enqueue(self, 1, index, 0);
}

static guint32 find_open_goal(Search *self, EverestLabelId label, EverestSymbolicEdge edge)
{
  EverestPlanner *planner = self->planner;
  EverestIdSpan fired = everest_symbolic_get_set(self->model, edge.fired);
  for (gsize i = 0; i < fired.len; i++)
    if (!planner->is_closed[get_transition_goal(planner, fired.data[i])])
      return get_transition_goal(planner, fired.data[i]);
  self->boundaries.len = 0;
  if (everest_alphabet_is_input(self->model->alphabet, label))
    everest_symbolic_list_boundaries(self->model, &self->candidates, label, planner->is_closed,
                                     &self->boundaries);
  return self->boundaries.len ? self->boundaries.data[0] : EVEREST_NONE;
}

static bool has_required_timer(const Search *self, Entry entry)
{
  if (self->planner->required_timer == EVEREST_NONE)
    return true;
  while (entry.parent != EVEREST_NONE &&
         !everest_alphabet_is_input(self->model->alphabet, entry.label))
    entry = self->entries.data[entry.parent];
  return entry.parent != EVEREST_NONE &&
         everest_symbolic_is_timer_running(self->model, get_node(self, entry.parent),
                                           self->planner->required_timer);
}

static void add_edge(Search *self, guint32 parent, EverestLabelId label, guint chain_length)
{
  guint32 node = get_node(self, parent);
  guint32 configuration = self->model->nodes.data[node].configuration;
  if (is_finished(self) || self->entries.len > MAX_SEARCH_NODES ||
      everest_key_table_find(&self->planner->excluded, everest_key(configuration, label)) !=
          EVEREST_NONE)
    return;
  self->planner->work++;
  EverestSymbolicEdge edge;
  self->has_failed = !everest_symbolic_follow(self->model, node, label, &edge, self->error);
  if (self->has_failed || edge.target == EVEREST_NONE)
    return;
  Entry entry = {parent, label, self->entries.data[parent].depth + !chain_length, false};
  self->found_goal =
      has_required_timer(self, entry) ? find_open_goal(self, label, edge) : EVEREST_NONE;
  if (self->found_goal == EVEREST_NONE)
    visit_node(self, edge.target, entry, chain_length);
  else
    self->found = entry;
}

static void add_input(Search *self, guint32 parent, const EverestCandidate *candidate)
{
  add_edge(self, parent,
           everest_symbolic_add_move_label(self->model, candidate->state, &candidate->move,
                                           self->arguments.data, nullptr),
           0);
}

/* With `steers`, the input's assignments approach the search's goal. */
static void add_solution(Search *self, guint32 parent, const EverestCandidate *candidate,
                         const EverestGoal *goal, EverestSampleKind start, bool steers)
{
  EverestObjective *objective = &self->model->objective;
  everest_symbolic_sample_arguments(self->model, candidate->state, candidate->move.action, start,
                                    self->planner->random, &self->arguments);
  if (steers)
    measure_state(self, candidate->state);
  set_objective(self, goal, candidate->state);
  objective->next_goal = steers ? self->goal : nullptr;
  objective->next_arguments = self->goal_arguments.data;
  if (everest_objective_minimize(objective, self->arguments.data) == 0 || steers)
    add_input(self, parent, candidate);
}

static void add_solver_solution(Search *self, guint32 parent, const EverestCandidate *candidate)
{
  EverestSatResult result = EVEREST_UNKNOWN;
  self->solver_calls_left--;
  self->has_failed =
      !everest_condition_solve(self->model->chart->chart, candidate->transition,
                               everest_stepper_get_values(self->model->stepper, candidate->state),
                               self->arguments.data, self->planner->solver, &result, self->error);
  if (result == EVEREST_SAT)
    add_input(self, parent, candidate);
}

static void expand_candidate(Search *self, guint32 parent, const EverestCandidate *candidate)
{
  const EverestGoals *goals = &self->model->chart->goals;
  const EverestChartAction *action = candidate->move.action;
  if (action->duration_us > self->planner->max_wait_us)
    return;
  if (!action->arguments.len || candidate->transition == EVEREST_NONE) {
    everest_symbolic_sample_arguments(self->model, candidate->state, action, EVEREST_SAMPLE_RANDOM,
                                      self->planner->random, &self->arguments);
    add_input(self, parent, candidate);
    return;
  }
  const guint32 *start = &goals->starts.data[candidate->transition];
  for (guint32 i = start[0]; i < start[1] && !is_finished(self); i++) {
    const EverestGoal *goal = &goals->goals.data[i];
    if (!goal->comparison || !self->planner->is_closed[i])
      add_solution(self, parent, candidate, goal, EVEREST_SAMPLE_RANDOM, false);
    if (!goal->comparison && goal->end_step - goal->first_step > 1) {
      add_solution(self, parent, candidate, goal, EVEREST_SAMPLE_LOW, true);
      add_solution(self, parent, candidate, goal, EVEREST_SAMPLE_LOW, false);
      add_solution(self, parent, candidate, goal, EVEREST_SAMPLE_HIGH, false);
    }
  }
  if (self->solver_calls_left && candidate->transition == self->goal->first_transition &&
      !is_finished(self))
    add_solver_solution(self, parent, candidate);
}

static guint32 dequeue(Search *self, GSequence *queue)
{
  while (!g_sequence_is_empty(queue)) {
    GSequenceIter *first = g_sequence_get_begin_iter(queue);
    guint32 index = ((const Priority *)g_sequence_get(first))->index;
    g_sequence_remove(first);
    Entry *entry = &self->entries.data[index];
    if (!entry->is_expanded && entry->depth < self->planner->max_depth) {
      entry->is_expanded = true;
      return index;
    }
  }
  return EVEREST_NONE;
}

static void expand_nodes(Search *self)
{
  guint stall_limit = self->goal->comparison ? BOUNDARY_STALL_LIMIT : TRANSITION_STALL_LIMIT;
  double checked_distance = INFINITY;
  for (guint count = 0; !is_finished(self) && self->stall_count++ < stall_limit; count++) {
    /* While the distance falls, the greedy queue has every turn. */
    guint32 index = dequeue(self, self->queues[self->stall_count > 1 && count % 2]);
    if (index == EVEREST_NONE)
      return;
    if (count % PROGRESS_CHECK_INTERVAL == 0) {
      /* At this rate, as with a counter that must reach a million, the goal is too far. */
      double rate = (checked_distance - self->best_distance) / PROGRESS_CHECK_INTERVAL;
      if (rate >= 0.5 && self->best_distance / rate > self->planner->max_depth)
        return;
      checked_distance = self->best_distance;
    }
    guint32 node = get_node(self, index);
    everest_symbolic_list_candidates(self->model, node, &self->candidates);
    record_witnesses(self->planner, node, &self->candidates);
    gsize offset = g_rand_int(self->planner->random);
    for (gsize i = 0; i < self->candidates.len && !is_finished(self); i++)
      expand_candidate(self, index, &self->candidates.data[(offset + i) % self->candidates.len]);
  }
}

/* Appends a path from `start` to `plan`, and sets `found_goal`, if it finds one. */
static bool search_from(EverestPlanner *planner, guint32 start, const EverestGoal *goal,
                        bool uses_solver, EverestPlan *plan, guint32 *found_goal, GError **error)
{
  Search self = {planner,
                 planner->model,
                 goal,
                 .queues = {g_sequence_new(g_free), g_sequence_new(g_free)},
                 .best_distance = INFINITY,
                 .solver_calls_left = uses_solver ? MAX_SOLVER_CALLS : 0,
                 .found_goal = EVEREST_NONE,
                 .error = error};
  visit_node(&self, start, (Entry){.parent = EVEREST_NONE}, 0);
  expand_nodes(&self);
  *found_goal = self.found_goal;
  g_auto(EverestPlan) reversed = {};
  for (Entry entry = self.found; *found_goal != EVEREST_NONE && entry.parent != EVEREST_NONE;
       entry = self.entries.data[entry.parent])
    everest_vec_push(&reversed, (EverestPlanStep){get_node(&self, entry.parent), entry.label});
  while (reversed.len)
    everest_vec_push(plan, everest_vec_pop(&reversed));

  everest_key_table_clear(&self.visited);
  everest_vec_clear(&self.entries);
  g_sequence_free(self.queues[0]);
  g_sequence_free(self.queues[1]);
  everest_key_table_clear(&self.buckets);
  everest_vec_clear(&self.bucket_sizes);
  everest_vec_clear(&self.candidates);
  everest_vec_clear(&self.arguments);
  everest_vec_clear(&self.goal_arguments);
  everest_vec_clear(&self.boundaries);
  return !self.has_failed;
}

/* Replaces `plan` by the known path to `node`; false if the planner may not take it. */
static bool plan_known_path(EverestPlanner *self, guint32 node, EverestPlan *plan)
{
  const EverestSymbolicModel *model = self->model;
  g_auto(EverestPlan) reversed = {};
  for (; node != EVEREST_SYMBOLIC_ROOT; node = model->nodes.data[node].parent) {
    EverestPlanStep step = {model->nodes.data[node].parent, model->nodes.data[node].label};
    guint64 key = everest_key(model->nodes.data[step.source].configuration, step.label);
    if (reversed.len / 2 > self->max_depth ||
        everest_symbolic_get_duration(model, step.label) > self->max_wait_us ||
        everest_key_table_find(&self->excluded, key) != EVEREST_NONE)
      return false;
    everest_vec_push(&reversed, step);
  }
  while (reversed.len)
    everest_vec_push(plan, everest_vec_pop(&reversed));
  return true;
}

/* Searches from `node`, from the root, from where the goal's event was offered before, and then
 * from there with the solver. */
static bool plan_goal(EverestPlanner *self, guint32 node, const EverestGoal *goal,
                      EverestPlan *plan, guint32 *found_goal, GError **error)
{
  for (int attempt = 0; attempt < 4 && *found_goal == EVEREST_NONE; attempt++) {
    guint32 witness = self->witnesses.data[goal->first_transition];
    guint32 start = (guint32[]){node, EVEREST_SYMBOLIC_ROOT, witness, witness}[attempt];
    bool uses_solver = attempt == 3;
    bool is_redundant =
        uses_solver
            ? goal->comparison ||
                  !everest_condition_needs_solver(self->model->chart->chart, goal->first_transition)
            : attempt && (start == node || (attempt == 2 && start == EVEREST_SYMBOLIC_ROOT));
    plan->len = 0;
    if (start == EVEREST_NONE || is_redundant ||
        (start != node && !plan_known_path(self, start, plan)))
      continue;
    if (!search_from(self, start, goal, uses_solver, plan, found_goal, error))
      return false;
  }
  return true;
}

bool everest_planner_find_plan(EverestPlanner *self, guint32 node, EverestPlan *plan, guint32 *goal,
                               GError **error)
{
  const EverestGoals *goals = &self->model->chart->goals;
  *goal = EVEREST_NONE;
  /* A goal whose event was never offered may lie behind another, so it comes in the second pass. */
  for (gsize pass = 0; pass < 2; pass++)
    for (gsize i = 0; i < goals->goals.len; i++) {
      const EverestGoal *candidate = &goals->goals.data[i];
      if (self->is_closed[i] ||
          (!pass && self->witnesses.data[candidate->first_transition] == EVEREST_NONE))
        continue;
      if (!plan_goal(self, node, candidate, plan, goal, error))
        return false;
      if (*goal != EVEREST_NONE)
        return true;
      self->is_closed[i] = true;
    }
  plan->len = 0;
  return true;
}
