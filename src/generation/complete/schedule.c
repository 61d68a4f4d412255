#include "generation/complete/schedule.h"

#include "automata/search-tree.h"
#include "base/i18n.h"
#include "base/intern.h"
#include "generation/complete/identifiers.h"

/* Bounds the transitions that the search for a test to extend examines around one state. */
constexpr gsize MAX_SEARCH_TRANSITIONS = 1024;

typedef struct {
  guint32 node;  /* of `steps`: its last input */
  guint32 state; /* where it ends */
  guint32 rank;  /* the highest among its transitions */
  guint32 next;  /* in its list of `blocked` or `available` */
} Test;

/* A state in a backward breadth-first search along proven transitions. */
typedef struct {
  guint16 state;
  guint16 successor; /* the index of the next entry on the path to the search's root */
  guint32 input;     /* which leads there */
} Neighbour;

typedef struct {
  EVEREST_VEC(Neighbour) entries;
  guint32 expiry_rank; /* from which so many more transitions are proven that it is recomputed */
} Neighbourhood;

typedef struct {
  const EverestMealy *machine;
  EverestTraces *identifiers;
  EverestMealyPredecessors predecessors;
  /* The inputs of all tests. The first nodes are the basis, numbered as the states. */
  EverestSearchTree steps;
  guint32 *depths;    /* by state */
  EverestKeys order;  /* by rank - 1, in the low half: the transitions outside the basis tree */
  guint32 *ranks;     /* by transition; 0 in the basis tree */
  guint32 loops_rank; /* from which all transitions are loops */
  guint32 rank;       /* of the transition that is being proven */
  EVEREST_VEC(Test) tests;
  guint32 *blocked;   /* by rank: the first test that can be extended once that is proven */
  guint32 *available; /* by state: the first test that ends there and can be extended */
  Neighbourhood *neighbourhoods; /* by state */
  guint32 *visit_ranks;          /* by state: the `rank` of the last search that reached it */
  /* Until the first transition is proven, tests form a trie, with a Test for each node. */
  EverestKeyTable children; /* parent and input of the nodes after the basis */
  EverestIds path;          /* the inputs between a basis node and an identifier */
} Scheduler;

static void clear_scheduler(Scheduler *self)
{
  everest_identifiers_free(self->identifiers, self->machine->states);
  everest_mealy_predecessors_clear(&self->predecessors);
  everest_search_tree_clear(&self->steps);
  g_free(self->depths);
  everest_vec_clear(&self->order);
  g_free(self->ranks);
  everest_vec_clear(&self->tests);
  g_free(self->blocked);
  g_free(self->available);
  for (guint32 state = 0; state < self->machine->states; state++)
    everest_vec_clear(&self->neighbourhoods[state].entries);
  g_free(self->neighbourhoods);
  g_free(self->visit_ranks);
  everest_key_table_clear(&self->children);
  everest_vec_clear(&self->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scheduler, clear_scheduler)

static guint32 get_transition(const Scheduler *self, guint32 state, guint32 input)
{
  return state * (guint32)self->machine->inputs.len + input;
}

/* States are numbered breadth first, so the first transition into each lies on a shortest path. */
static void build_basis(Scheduler *self)
{
  everest_search_tree_add_node(&self->steps, EVEREST_NONE, 0);
  everest_vec_push(&self->tests, (Test){});
  for (guint32 state = 0; state < self->machine->states; state++)
    for (guint32 input = 0; input < self->machine->inputs.len; input++)
      if (everest_mealy_next(self->machine, state, input) == self->steps.nodes.len) {
        guint32 target = everest_search_tree_add_node(&self->steps, state, input);
        everest_vec_push(&self->tests, (Test){.node = target, .state = target});
        self->depths[target] = self->depths[state] + 1;
        self->ranks[get_transition(self, state, input)] = 0;
      }
}

/* By transition: how many identifiers take it. */
static guint32 *count_identifier_uses(const Scheduler *self)
{
  guint32 *use_counts = everest_new0(guint32, self->machine->next.len);
  for (guint32 origin = 0; origin < self->machine->states; origin++)
    for (gsize i = 0; i < everest_traces_count(&self->identifiers[origin]); i++) {
      EverestIdSpan sequence = everest_traces_get(&self->identifiers[origin], i);
      for (guint32 step = 0, state = origin; step < sequence.len; step++) {
        use_counts[get_transition(self, state, sequence.data[step])]++;
        state = everest_mealy_next(self->machine, state, sequence.data[step]);
      }
    }
  return use_counts;
}

/* The transitions of identifiers come first, since they block most tests, and loops come last,
 * since no path needs them. The rest goes input by input, which spreads the tests over the states.
 */
static void order_transitions(Scheduler *self)
{
  const EverestMealy *machine = self->machine;
  guint32 input_count = (guint32)machine->inputs.len;
  g_autofree guint32 *use_counts = count_identifier_uses(self);
  for (guint32 transition = 0; transition < machine->next.len; transition++) {
    bool is_loop = machine->next.data[transition] == transition / input_count;
    guint32 priority = use_counts[transition]
                           ? G_MAXINT32 - use_counts[transition]
                           : G_MAXINT32 + is_loop * input_count + transition % input_count;
    if (self->ranks[transition])
      everest_vec_push(&self->order, everest_key(priority, transition));
  }
  everest_sort_keys(self->order.data, self->order.len);
  for (guint32 rank = 1; rank <= self->order.len; rank++) {
    guint32 transition = everest_key_low(self->order.data[rank - 1]);
    self->ranks[transition] = rank;
    if (machine->next.data[transition] != transition / input_count)
      self->loops_rank = rank + 1;
  }
}

static void append_input(Scheduler *self, Test *test, guint32 input)
{
  guint32 transition = get_transition(self, test->state, input);
  test->node = everest_search_tree_add_node(&self->steps, test->node, input);
  test->rank = MAX(test->rank, self->ranks[transition]);
  test->state = self->machine->next.data[transition];
}

static void push_test(Scheduler *self, guint32 *list, guint32 index)
{
  self->tests.data[index].next = *list;
  *list = index;
}

static guint32 pop_test(Scheduler *self, guint32 *list)
{
  guint32 index = *list;
  *list = self->tests.data[index].next;
  return index;
}

/* Returns the node of the trie that `inputs` lead to from `node`. */
static guint32 insert_inputs(Scheduler *self, guint32 node, EverestIdSpan inputs)
{
  guint32 state_count = self->machine->states;
  for (gsize i = 0; i < inputs.len; i++) {
    guint32 input = inputs.data[i];
    if (node < state_count && !self->ranks[get_transition(self, node, input)]) {
      node = everest_mealy_next(self->machine, node, input);
      continue;
    }
    guint32 child = state_count + everest_key_table_add(&self->children, everest_key(node, input));
    if (child == self->tests.len) {
      Test test = self->tests.data[node];
      append_input(self, &test, input);
      everest_vec_push(&self->tests, test);
    }
    node = child;
  }
  return node;
}

/* Adds to the trie, at `node`, every sequence of at most `length` inputs and an identifier. */
static void insert_identifiers(Scheduler *self, guint32 node, guint length)
{
  const EverestTraces *identifier = &self->identifiers[self->tests.data[node].state];
  for (gsize i = 0; i < everest_traces_count(identifier); i++)
    insert_inputs(self, node, everest_traces_get(identifier, i));
  for (guint32 input = 0; length && input < self->machine->inputs.len; input++)
    insert_identifiers(self, insert_inputs(self, node, (EverestIdSpan){&input, 1}), length - 1);
}

static void keep_trie_leaves(Scheduler *self)
{
  gsize node_count = self->tests.len;
  g_autofree bool *has_child = g_new0(bool, node_count);
  for (gsize node = 1; node < node_count; node++)
    has_child[self->steps.nodes.data[node].parent] = true;
  self->tests.len = 0;
  for (gsize node = 0; node < node_count; node++)
    if (!has_child[node]) {
      guint32 index = (guint32)self->tests.len++;
      self->tests.data[index] = self->tests.data[node];
      push_test(self, &self->blocked[self->tests.data[index].rank], index);
    }
  everest_key_table_clear(&self->children);
}

/* Lists the states from which `root` is no farther than from the initial state, nearest first. */
static void update_neighbourhood(Scheduler *self, guint32 root)
{
  Neighbourhood *neighbourhood = &self->neighbourhoods[root];
  if (self->rank < neighbourhood->expiry_rank)
    return;
  neighbourhood->expiry_rank =
      self->rank >= self->loops_rank
          ? EVEREST_NONE
          : MIN(self->loops_rank, self->rank + (self->rank + self->machine->states) / 2);
  auto entries = &neighbourhood->entries;
  entries->len = 0;
  everest_vec_push(entries, (Neighbour){.state = (guint16)root});
  self->visit_ranks[root] = self->rank;
  guint32 input_count = (guint32)self->machine->inputs.len;
  gsize remaining = MAX_SEARCH_TRANSITIONS;
  for (gsize index = 0, distance = 0; distance < self->depths[root] && index < entries->len;
       distance++)
    for (gsize level_end = entries->len; index < level_end; index++) {
      EverestIdSpan incoming =
          everest_mealy_get_incoming(&self->predecessors, entries->data[index].state);
      for (gsize i = 0; i < incoming.len; i++) {
        if (!remaining--)
          return;
        guint32 source = incoming.data[i] / input_count;
        if (self->visit_ranks[source] == self->rank || self->ranks[incoming.data[i]] >= self->rank)
          continue;
        self->visit_ranks[source] = self->rank;
        everest_vec_push(
            entries, (Neighbour){(guint16)source, (guint16)index, incoming.data[i] % input_count});
      }
    }
}

/* Returns a test that ends in `state` and is in no list: the nearest available one, or a new one.
 */
static guint32 acquire_test(Scheduler *self, guint32 state)
{
  auto entries = &self->neighbourhoods[state].entries;
  for (gsize i = 0; i < entries->len; i++) {
    guint32 *list = &self->available[entries->data[i].state];
    if (*list == EVEREST_NONE)
      continue;
    guint32 index = pop_test(self, list);
    for (gsize entry = i; entry; entry = entries->data[entry].successor)
      append_input(self, &self->tests.data[index], entries->data[entry].input);
    return index;
  }
  everest_vec_push(&self->tests, (Test){.node = state, .state = state});
  return (guint32)self->tests.len - 1;
}

/* Tests `path`, which leads from `source` to `state`, followed by every sequence of `length` inputs
 * and an identifier. */
static void add_tests(Scheduler *self, guint32 source, guint32 state, guint length)
{
  for (guint32 input = 0; length && input < self->machine->inputs.len; input++) {
    everest_vec_push(&self->path, input);
    add_tests(self, source, everest_mealy_next(self->machine, state, input), length - 1);
    self->path.len--;
  }
  for (gsize i = 0; !length && i < everest_traces_count(&self->identifiers[state]); i++) {
    EverestIdSpan sequence = everest_traces_get(&self->identifiers[state], i);
    guint32 index = acquire_test(self, source);
    Test *test = &self->tests.data[index];
    for (gsize step = 0; step < self->path.len; step++)
      append_input(self, test, self->path.data[step]);
    for (gsize step = 0; step < sequence.len; step++)
      append_input(self, test, sequence.data[step]);
    push_test(self, &self->blocked[test->rank], index);
  }
}

static void prove_next_transition(Scheduler *self, guint extra_states)
{
  while (self->blocked[self->rank] != EVEREST_NONE) {
    guint32 index = pop_test(self, &self->blocked[self->rank]);
    push_test(self, &self->available[self->tests.data[index].state], index);
  }
  guint32 transition = everest_key_low(self->order.data[self->rank++]);
  guint32 source = (guint32)(transition / self->machine->inputs.len);
  update_neighbourhood(self, source);
  self->path.len = 0;
  everest_vec_push(&self->path, (guint32)(transition % self->machine->inputs.len));
  add_tests(self, source, self->machine->next.data[transition], extra_states);
}

bool everest_schedule_tests(const EverestMealy *machine, guint extra_states, EverestTraces *tests,
                            EverestBudget *budget, GError **error)
{
  EverestTraces *identifiers = everest_compute_identifiers(machine, budget, error);
  if (!identifiers)
    return false;
  g_auto(Scheduler) self = {.machine = machine,
                            .identifiers = identifiers,
                            .depths = g_new0(guint32, machine->states),
                            .ranks = everest_new_unset(machine->next.len),
                            .blocked = everest_new_unset(machine->next.len + 1),
                            .available = everest_new_unset(machine->states),
                            .neighbourhoods = g_new0(Neighbourhood, machine->states),
                            .visit_ranks = g_new0(guint32, machine->states)};
  everest_mealy_predecessors_init(&self.predecessors, machine);
  build_basis(&self);
  order_transitions(&self);
  everest_budget_begin(budget, N_("proving transitions"), self.order.len);
  for (guint32 state = 0; state < machine->states; state++) {
    if (!everest_budget_check(budget, error))
      return false;
    insert_identifiers(&self, state, extra_states);
  }
  keep_trie_leaves(&self);
  while (self.rank < self.order.len) {
    everest_budget_advance(budget, self.rank);
    if (!everest_budget_check(budget, error))
      return false;
    prove_next_transition(&self, extra_states);
  }
  for (gsize i = 0; i < self.tests.len; i++) {
    if (!everest_budget_check(budget, error))
      return false;
    everest_search_tree_get_trace(&self.steps, self.tests.data[i].node, &self.path);
    everest_ids_append(&tests->labels, self.path.data, self.path.len);
    everest_traces_end(tests);
  }
  return true;
}
