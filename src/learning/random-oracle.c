/* A test is a series of segments. Each goes to a transition that was rarely taken, takes it and a
 * random infix, and identifies the state that it has reached. */
#include "learning/oracle.h"
#include "learning/separators.h"

#include <math.h>

/* The cost of the tests that a hypothesis must pass, for each pair of consecutive transitions. A
 * small machine gets more, up to a limit: its few pairs leave more to chance. */
constexpr guint64 COST_PER_PAIR = 30;
constexpr guint64 EXTRA_COST_PER_PAIR = 50;
constexpr guint64 MAX_EXTRA_COST = 80000;
constexpr guint64 BASE_COST = 1000;
/* An edited reference is most likely wrong in one transition, so testing starts with a tour, whose
 * segments have no infix. */
constexpr guint64 TOUR_COST_PER_TRANSITION = 20;

constexpr guint MAX_SEGMENTS = 6;
constexpr guint SAMPLE_SIZE = 8;
constexpr guint TOUR_SAMPLE_SIZE = 64;
constexpr guint32 MAX_MEAN_INFIX_LENGTH = 32;
constexpr float SELF_LOOP_WEIGHT = 2;
constexpr float SINK_WEIGHT = 0.125F;
/* In a large machine, routes from every state would take longer than the tests. */
constexpr guint64 BASE_ROUTE_WORK = 1000000;
constexpr guint64 ROUTE_WORK_PER_COST = 16;

/* Shortest paths from one state, by target. */
typedef struct {
  guint32 distance;   /* EVEREST_NONE if it is unreachable */
  guint32 transition; /* the last one */
} Route;

typedef struct {
  const EverestMealy *machine;
  GRand *random;
  guint32 input_count;
  EverestSeparators separators;
  guint32 *visit_counts; /* by transition */
  float *weight_sums;    /* by transition: the weights of its source's inputs up to this one */
  Route **routes;        /* by source; computed on demand */
  guint64 route_work;
  guint64 cost, max_cost;
  guint64 tour_cost;
  bool *is_sink; /* by state: all its transitions are self-loops */
  guint32 state; /* after the test so far */
} Walker;

static const Route *get_routes(Walker *self, guint32 source)
{
  if (self->routes[source])
    return self->routes[source];
  const EverestMealy *machine = self->machine;
  Route *routes = self->routes[source] = g_new(Route, machine->states);
  memset(routes, 0xff, machine->states * sizeof *routes);
  routes[source].distance = 0;
  g_auto(EverestIds) queue = {};
  everest_vec_push(&queue, source);
  guint32 first_input = everest_draw_index(self->random, self->input_count);
  for (gsize i = 0; i < queue.len; i++) {
    guint32 state = queue.data[i];
    for (guint32 j = 0, input = first_input; j < self->input_count; j++) {
      input = input + 1 < self->input_count ? input + 1 : 0;
      guint32 target = everest_mealy_next(machine, state, input);
      if (routes[target].distance != EVEREST_NONE)
        continue;
      routes[target] = (Route){routes[state].distance + 1, (state * self->input_count) + input};
      everest_vec_push(&queue, target);
    }
  }
  self->route_work += machine->next.len;
  return routes;
}

/* An infix prefers the inputs that keep its progress: those that stay, or lead to a state that is
 * harder to reach. Inputs with the same target share part of their weight. */
static void weigh_inputs(Walker *self)
{
  const EverestMealy *machine = self->machine;
  g_autofree guint32 *in_degrees = g_new0(guint32, machine->states);
  g_autofree guint32 *multiplicities = g_new0(guint32, machine->states);
  memset(self->is_sink, true, machine->states * sizeof *self->is_sink);
  for (gsize i = 0; i < machine->next.len; i++)
    if (machine->next.data[i] != i / self->input_count) {
      in_degrees[machine->next.data[i]]++;
      self->is_sink[i / self->input_count] = false;
    }
  for (guint32 state = 0; state < machine->states; state++) {
    const guint32 *targets = &machine->next.data[(gsize)state * self->input_count];
    for (guint32 input = 0; input < self->input_count; input++)
      multiplicities[targets[input]]++;
    float sum = 0;
    for (guint32 input = 0; input < self->input_count; input++) {
      guint32 target = targets[input];
      float weight = sqrtf((float)(in_degrees[state] + 1) / (float)(in_degrees[target] + 1) /
                           (float)multiplicities[target]);
      if (target == state)
        weight *= SELF_LOOP_WEIGHT;
      else if (self->is_sink[target])
        weight *= SINK_WEIGHT;
      sum += weight;
      self->weight_sums[((gsize)state * self->input_count) + input] = sum;
    }
    for (guint32 input = 0; input < self->input_count; input++)
      multiplicities[targets[input]] = 0;
  }
}

static guint32 draw_input(Walker *self)
{
  const float *sums = &self->weight_sums[(gsize)self->state * self->input_count];
  float threshold = sums[self->input_count - 1] * (float)g_rand_int(self->random) * 0x1p-32F;
  guint32 input = 0;
  while (input + 1 < self->input_count && sums[input] <= threshold)
    input++;
  return input;
}

/* Moves along the inputs of `word` from index `start`. */
static void follow_inputs(Walker *self, const EverestIds *word, gsize start)
{
  for (gsize i = start; i < word->len; i++) {
    gsize transition = ((gsize)self->state * self->input_count) + word->data[i];
    self->visit_counts[transition]++;
    self->state = self->machine->next.data[transition];
  }
}

static void append_input(Walker *self, guint32 input, EverestIds *word)
{
  everest_vec_push(word, input);
  follow_inputs(self, word, word->len - 1);
}

static void append_route(Walker *self, guint32 target, EverestIds *word)
{
  const Route *routes = get_routes(self, self->state);
  gsize start = word->len;
  everest_ids_extend(word, start + routes[target].distance, 0);
  for (gsize i = word->len; i > start; target = routes[target].transition / self->input_count)
    word->data[--i] = routes[target].transition % self->input_count;
  follow_inputs(self, word, start);
}

static bool is_in_tour(const Walker *self)
{
  return self->cost < self->tour_cost;
}

/* The best of a random sample, by visits and distance; EVEREST_NONE if a reset is the shorter way
 * to it. */
static guint32 choose_transition(Walker *self)
{
  const Route *routes = get_routes(self, self->state);
  const Route *initial_routes = get_routes(self, 0);
  bool is_tour = is_in_tour(self);
  guint32 best = EVEREST_NONE;
  double best_score = INFINITY;
  for (guint i = 0; i < (is_tour ? TOUR_SAMPLE_SIZE : SAMPLE_SIZE); i++) {
    guint32 transition = everest_draw_index(self->random, self->machine->next.len);
    guint32 source = transition / self->input_count;
    guint32 distance = MIN(routes[source].distance, initial_routes[source].distance + 1);
    /* The constants stand for the rest of a segment. */
    double score = is_tour ? (self->visit_counts[transition] + 0.1) * (distance + 2)
                           : (self->visit_counts[transition] + 1.0) * (distance + 8);
    if (score < best_score) {
      best_score = score;
      best = distance == routes[source].distance ? transition : EVEREST_NONE;
    }
  }
  return best;
}

/* Its length is geometric, with a heavy-tailed mean. It may go on in a sink, which can be a false
 * one. */
static void append_infix(Walker *self, EverestIds *word)
{
  guint32 mean = 1;
  while (mean < MAX_MEAN_INFIX_LENGTH && !everest_draw_index(self->random, 3))
    mean *= 2;
  do {
    if (self->is_sink[self->state] && g_rand_boolean(self->random))
      return;
    append_input(self, draw_input(self), word);
  } while (everest_draw_index(self->random, mean + 1));
}

static void append_segment(Walker *self, guint32 transition, EverestIds *word)
{
  append_route(self, transition / self->input_count, word);
  append_input(self, transition % self->input_count, word);
  if (!is_in_tour(self))
    append_infix(self, word);
  gsize start = word->len;
  everest_separators_append_identifier(&self->separators, self->state, self->random, word);
  follow_inputs(self, word, start);
}

static bool generate_test(void *data, EverestIds *word)
{
  Walker *self = data;
  if (self->cost >= self->max_cost)
    return false;
  self->state = 0;
  for (guint count = 0; count < MAX_SEGMENTS; count++) {
    bool has_routes = !count || self->routes[self->state] ||
                      self->route_work < BASE_ROUTE_WORK + (ROUTE_WORK_PER_COST * self->cost);
    guint32 transition = has_routes ? choose_transition(self) : EVEREST_NONE;
    if (transition == EVEREST_NONE)
      break;
    append_segment(self, transition, word);
  }
  self->cost += word->len + 1;
  return true;
}

bool everest_test_random_walks(EverestOracleContext *context)
{
  const EverestMealy *machine = context->hypothesis;
  gsize transition_count = machine->next.len;
  guint64 pair_count = transition_count * machine->inputs.len;
  g_autofree float *weight_sums = g_new(float, transition_count);
  g_autofree bool *is_sink = g_new(bool, machine->states);
  g_autofree Route **routes = g_new0(Route *, machine->states);
  Walker walker = {
      .machine = machine,
      .random = context->random,
      .input_count = (guint32)machine->inputs.len,
      .visit_counts = context->visit_counts,
      .weight_sums = weight_sums,
      .routes = routes,
      .max_cost = BASE_COST + (COST_PER_PAIR * pair_count) +
                  MIN(EXTRA_COST_PER_PAIR * pair_count, MAX_EXTRA_COST),
      .tour_cost = context->is_from_reference ? TOUR_COST_PER_TRANSITION * transition_count : 0,
      .is_sink = is_sink,
  };
  everest_separators_init(&walker.separators, machine);
  weigh_inputs(&walker);
  bool has_passed = everest_teacher_run_tests(context->teacher, machine, generate_test, &walker);
  context->teacher->result->random_test_cost = has_passed ? walker.cost : 0;
  everest_separators_clear(&walker.separators);
  for (guint32 state = 0; state < machine->states; state++)
    g_free(routes[state]);
  return has_passed;
}
