#include "execution/product-run.h"

#include "automata/quiescence.h"
#include "automata/search-tree.h"
#include "base/i18n.h"

/* A path of the multigraph, with those states of the model after it that no earlier path reached
 * at the same state of the specification and no higher. Paths are met in the order of the tests. */
typedef struct {
  guint64 level;
  gsize members_end;
  EverestStateId state;
} Group;

typedef struct {
  const EverestMultigraph *multigraph;
  const EverestLts *model;
  EverestQuiescence *quiescence;
  EverestLabelId *to_specification, *to_model;
  EverestKeyTable cycle_inputs; /* what each τ-cycle accepts, as (component, label) */
  gboolean levels_matter;
  EverestSearchTree tree;
  EVEREST_VEC(Group) groups; /* by node */
  EverestIds members;
  EverestKeyTable pairs;
  EverestKeys lowest; /* by pair */
  EverestEdgeVec moves;
} Product;

static void product_clear(Product *self)
{
  g_clear_pointer(&self->quiescence, everest_quiescence_free);
  g_free(self->to_specification);
  g_free(self->to_model);
  everest_key_table_clear(&self->cycle_inputs);
  everest_key_table_clear(&self->pairs);
  everest_search_tree_clear(&self->tree);
  everest_vec_clear(&self->groups);
  everest_vec_clear(&self->members);
  everest_vec_clear(&self->lowest);
  everest_vec_clear(&self->moves);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Product, product_clear)

static void add_member(Product *self, const Group *group, EverestStateId member)
{
  gsize known = self->pairs.keys.len;
  guint32 pair = everest_key_table_add(&self->pairs, everest_key(group->state, member));
  if (self->levels_matter && pair == known)
    everest_vec_push(&self->lowest, group->level);
  else if (self->levels_matter && group->level < self->lowest.data[pair])
    self->lowest.data[pair] = group->level;
  else if (pair != known)
    return;
  everest_vec_push(&self->members, member);
}

/* Keeps the group if members have been added for it, with all that they reach by τ. */
static void close_group(Product *self, Group group, guint32 parent, EverestLabelId label)
{
  gsize start = self->groups.len ? everest_vec_last(&self->groups).members_end : 0;
  for (gsize i = start; i < self->members.len; i++) {
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, self->members.data[i])) {
      if (edge->label != EVEREST_TAU)
        break;
      add_member(self, &group, edge->target);
    }
  }
  group.members_end = self->members.len;
  if (group.members_end == start)
    return;
  everest_vec_push(&self->groups, group);
  everest_search_tree_add_node(&self->tree, parent, label);
}

static EverestIdSpan members_of(const Product *self, guint32 group)
{
  gsize start = group ? self->groups.data[group - 1].members_end : 0;
  return (EverestIdSpan){self->members.data + start, self->groups.data[group].members_end - start};
}

static void gather_moves(Product *self, guint32 group)
{
  EverestIdSpan members = members_of(self, group);
  self->moves.len = 0;
  for (gsize i = 0; i < members.len; i++) {
    EverestStateId member = members.data[i];
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, member))
      if (edge->label != EVEREST_TAU)
        everest_vec_push(&self->moves, *edge);
    if (self->quiescence->flags.data[member] & EVEREST_STATE_DELTA_LOOP)
      everest_vec_push(&self->moves, everest_edge(self->model->alphabet->delta, member));
  }
  if (members.len > 1)
    self->moves.len = everest_edges_sort(self->moves.data, self->moves.len);
}

/* Adds the groups one step further. Returns whether some member gives what is forbidden. */
static gboolean expand(Product *self, guint32 group)
{
  Group from = self->groups.data[group];
  EverestEdges allowed = everest_lts_edges(self->multigraph->automaton, from.state);
  gboolean faulty = FALSE;
  gather_moves(self, group);
  for (gsize i = 0; i < self->moves.len;) {
    EverestLabelId move = self->moves.data[i].label;
    EverestLabelId label = self->to_specification[move];
    Group next = {.state = everest_edges_follow(allowed, label)};
    next.level = from.level + everest_multigraph_rise(from.state, next.state);
    faulty |=
        next.state == EVEREST_NONE && everest_alphabet_is_observation(self->model->alphabet, move);
    gboolean on_a_path = next.state != EVEREST_NONE && next.level <= self->multigraph->top;
    for (; i < self->moves.len && self->moves.data[i].label == move; i++)
      if (on_a_path)
        add_member(self, &next, self->moves.data[i].target);
    close_group(self, next, group, label);
  }
  return faulty;
}

static void index_cycles(Product *self)
{
  for (EverestStateId state = 0; state < self->model->state_count; state++)
    if (self->quiescence->flags.data[state] & EVEREST_STATE_DIVERGENT)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, state))
        everest_key_table_add(&self->cycle_inputs,
                              everest_key(self->quiescence->component.data[state], edge->label));
}

static gboolean refuses(const Product *self, EverestStateId member, EverestLabelId input)
{
  guint8 flags = self->quiescence->flags.data[member];
  if (!(flags & EVEREST_STATE_STABLE))
    return FALSE;
  if (flags & EVEREST_STATE_DIVERGENT)
    return everest_key_table_find(&self->cycle_inputs,
                                  everest_key(self->quiescence->component.data[member], input)) ==
           EVEREST_NONE;
  return everest_edges_follow(everest_lts_edges(self->model, member), input) == EVEREST_NONE;
}

static EverestLabelId first_refused(const Product *self, guint32 group)
{
  const EverestLts *automaton = self->multigraph->automaton;
  const Group *from = &self->groups.data[group];
  EverestIdSpan members = members_of(self, group);
  EVEREST_FOR_EDGES(edge, everest_lts_edges(automaton, from->state)) {
    if (!everest_alphabet_is_input(automaton->alphabet, edge->label) ||
        from->level + everest_multigraph_rise(from->state, edge->target) > self->multigraph->top)
      continue;
    for (gsize i = 0; i < members.len; i++)
      if (refuses(self, members.data[i], self->to_model[edge->label]))
        return edge->label;
  }
  return EVEREST_NONE;
}

static void note_refusal(const Product *self, guint32 group, EverestSuiteRun *run)
{
  EverestLabelId input = first_refused(self, group);
  if (input == EVEREST_NONE)
    return;
  const EverestAlphabet *alphabet = self->multigraph->automaton->alphabet;
  g_auto(EverestIds) labels = {0};
  everest_search_tree_get_trace(&self->tree, group, &labels);
  run->refused_input = g_strdup(everest_alphabet_text(alphabet, input));
  run->refused_after = everest_alphabet_spell(alphabet, labels.data, labels.len);
}

/* The members of a faulty group are a part of what its path reaches, and a new part, so the
 * result is worded from them. */
static void add_failure(Product *self, guint32 group, EverestSuiteRun *run)
{
  const EverestLts *automaton = self->multigraph->automaton;
  g_auto(EverestIds) labels = {0};
  everest_search_tree_get_trace(&self->tree, group, &labels);
  EverestIdSpan path = {labels.data, labels.len};
  EverestTestResult *result = g_new0(EverestTestResult, 1);
  result->test = everest_test_new_for_path(EVEREST_TEST_PURPOSE, automaton, path);
  result->test->number = everest_multigraph_number(self->multigraph, path);
  result->verdict = EVEREST_VERDICT_FAIL;
  result->trace = everest_alphabet_spell(automaton->alphabet, path.data, path.len);
  result->allowed = everest_test_allowed(result->test, (EverestTestNode)path.len);
  result->observed = everest_strings_new();
  for (gsize i = 0; i < self->moves.len; i++) {
    EverestLabelId move = self->moves.data[i].label;
    const char *text = everest_alphabet_text(self->model->alphabet, move);
    if ((i == 0 || move != self->moves.data[i - 1].label) &&
        everest_alphabet_is_observation(self->model->alphabet, move) &&
        !everest_strings_contain(result->allowed, text))
      g_ptr_array_add(result->observed, g_strdup(text));
  }
  g_ptr_array_add(run->results, result);
  run->counts[EVEREST_VERDICT_FAIL]++;
}

gboolean everest_product_run(const EverestMultigraph *multigraph, const EverestLts *model,
                             gboolean keep_going, EverestSuiteRun *run, EverestBudget *budget,
                             GError **error)
{
  const EverestAlphabet *alphabet = multigraph->automaton->alphabet;
  g_auto(Product) self = {
      .multigraph = multigraph,
      .model = model,
      .quiescence = everest_quiescence_of(model, budget, error),
      .to_specification = everest_alphabet_map(model->alphabet, alphabet),
      .to_model = everest_alphabet_map(alphabet, model->alphabet),
      /* Otherwise a shortest path to any pair stays below the top. */
      .levels_matter = model->state_count > multigraph->max_states,
  };
  if (!self.quiescence)
    return FALSE;
  everest_budget_begin(budget, N_("running the whole suite"), 0);
  index_cycles(&self);
  add_member(&self, &(Group){0}, model->initial);
  close_group(&self, (Group){0}, EVEREST_NONE, EVEREST_TAU);
  guint most_faults = keep_going ? EVEREST_MAX_PRODUCT_FAULTS : 1;
  for (guint32 group = 0; group < self.groups.len && run->results->len < most_faults; group++) {
    if (!everest_budget_tick(budget, group, error) ||
        (members_of(&self, group).len > 64 && !everest_budget_check(budget, error)))
      return FALSE;
    if (!run->refused_input)
      note_refusal(&self, group, run);
    if (!expand(&self, group))
      continue;
    /* Numbering a failure costs a pass over the specification for each of its steps. */
    if (run->results->len && !everest_budget_check(budget, error))
      return FALSE;
    add_failure(&self, group, run);
  }
  run->exhausted = run->results->len < most_faults;
  return TRUE;
}
