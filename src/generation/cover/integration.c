/* Covers one link after another: all links at once would need the flat product. What the tests so
 * far cover of a link gets no test of its own.
 *
 * An input that races the components' own steps may be refused, or lead elsewhere. So patient tests
 * come first, which give inputs only to a subsystem at rest; the others cover what is left. */
#include "automata/compose/interactions.h"
#include "automata/path.h"
#include "generation/cover/cover.h"
#include "generation/cover/forced-runs.h"
#include "model/builder.h"

typedef struct {
  EverestCover *cover;
  const EverestAlphabet *alphabet; /* the composition's */
  const EverestLinkView *view;
  guint32 *named_by; /* by interaction: the last test that names it, or EVEREST_NONE */
  gsize open;        /* how many no test names */
} Link;

/* The same states, with inputs only where nothing else can happen. */
static EverestLts *patient_part(const EverestLts *model)
{
  g_auto(EverestBuilder) builder = {.state_count = model->state_count};
  for (EverestStateId state = 0; state < model->state_count; state++) {
    gboolean busy = FALSE;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      busy |= !everest_alphabet_is_input(model->alphabet, edge->label);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      if (!busy || !everest_alphabet_is_input(model->alphabet, edge->label))
        everest_builder_add(&builder, state, edge->label, edge->target);
  }
  return everest_builder_finish(&builder, model->alphabet, NULL, model->initial);
}

/* Between two inputs, a patient test waits for silence. */
static void push_label(EverestIds *labels, const EverestAlphabet *alphabet, EverestLabelId label,
                       gboolean patient)
{
  if (patient && labels->len && everest_alphabet_is_input(alphabet, everest_vec_last(labels)) &&
      everest_alphabet_is_input(alphabet, label))
    everest_vec_push(labels, alphabet->delta);
  everest_vec_push(labels, label);
}

static void append_test(EverestCover *cover, const EverestIds *labels)
{
  everest_ids_append(&cover->tests.labels, labels->data, labels->len);
  everest_traces_end(&cover->tests);
  g_ptr_array_add(cover->covers, everest_strings_new());
}

static gboolean is_open(const Link *self, EverestLabelId label)
{
  guint32 interaction = self->view->interaction_of[label];
  return interaction != EVEREST_NONE && self->named_by[interaction] == EVEREST_NONE;
}

static void name_interaction(Link *self, guint32 test, EverestLabelId label)
{
  guint32 interaction = self->view->interaction_of[label];
  if (interaction == EVEREST_NONE || self->named_by[interaction] == test)
    return;
  self->open -= is_open(self, label);
  self->named_by[interaction] = test;
  g_ptr_array_add(self->cover->covers->pdata[test],
                  g_strdup(self->view->interactions.data[interaction].text));
}

/* The label of an interaction that leads from one state to the other, an open one if possible; or
 * τ. */
static EverestLabelId interaction_between(const Link *self, EverestStateId from, EverestStateId to)
{
  EverestLabelId found = EVEREST_TAU;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->view->model, from))
    if (edge->target == to && self->view->interaction_of[edge->label] != EVEREST_NONE &&
        !is_open(self, found))
      found = edge->label;
  return found;
}

static gboolean replay_tests(Link *self, const guint8 *hidden, EverestBudget *budget,
                             GError **error)
{
  g_autoptr(EverestLts) observable = everest_cover_hide(self->view->model, hidden);
  g_autoptr(EverestWalker) walker = everest_walker_new(observable);
  for (guint32 test = 0; test < everest_traces_count(&self->cover->tests); test++) {
    EverestIdSpan labels = everest_traces_get(&self->cover->tests, test);
    g_autoptr(GPtrArray) trace = everest_alphabet_spell(self->alphabet, labels.data, labels.len);
    g_auto(EverestPath) path = {0};
    if (!everest_budget_check(budget, error) ||
        !everest_walker_follow(walker, trace, trace->len, NULL, budget, error))
      return FALSE;
    everest_walker_path(walker, 0, &path);
    for (gsize i = 0; i < path.labels.len; i++)
      if (path.labels.data[i] == EVEREST_TAU)
        name_interaction(self, test,
                         interaction_between(self, path.states.data[i], path.states.data[i + 1]));
  }
  return TRUE;
}

/* The test that has these labels already, or a new one. */
static guint32 test_with(Link *self, const EverestIds *labels)
{
  EverestTraces *tests = &self->cover->tests;
  guint32 test = 0;
  for (; test < everest_traces_count(tests); test++) {
    EverestIdSpan known = everest_traces_get(tests, test);
    if (known.len >= labels->len &&
        (!labels->len || !memcmp(known.data, labels->data, labels->len * sizeof(guint32))))
      return test;
  }
  append_test(self->cover, labels);
  return test;
}

static gboolean add_tests(Link *self, const guint8 *hidden, gboolean patient, EverestBudget *budget,
                          GError **error)
{
  if (!self->open)
    return TRUE;
  g_autoptr(EverestLts) model =
      patient ? patient_part(self->view->model) : everest_lts_ref(self->view->model);
  g_autofree guint32 *goal_of = everest_new(guint32, everest_lts_edge_count(model));
  for (guint32 edge = 0; edge < everest_lts_edge_count(model); edge++) {
    EverestLabelId label = model->edges[edge].label;
    goal_of[edge] = is_open(self, label) ? self->view->interaction_of[label] : EVEREST_NONE;
  }
  g_autoptr(EverestCover) more =
      everest_cover(model, (EverestCoverOptions){hidden, .goal_of = goal_of}, budget, error);
  if (!more)
    return FALSE;
  g_autofree EverestLabelId *visible_as = everest_alphabet_map(model->alphabet, self->alphabet);
  for (gsize i = 0; i < everest_traces_count(&more->tests); i++) {
    g_auto(EverestIds) labels = {0};
    EverestIdSpan visible = everest_traces_get(&more->tests, i);
    for (gsize step = 0; step < visible.len; step++)
      push_label(&labels, self->alphabet, visible_as[visible.data[step]], patient);
    guint32 test = test_with(self, &labels);
    EverestIdSpan steps = everest_traces_get(&more->steps, i);
    for (gsize step = 0; step < steps.len; step++)
      if (is_open(self, steps.data[step]))
        name_interaction(self, test, steps.data[step]);
  }
  return TRUE;
}

static gboolean cover_link(EverestCover *cover, const EverestAlphabet *alphabet,
                           const EverestLinkView *view, EverestBudget *budget, GError **error)
{
  g_autofree guint32 *named_by = everest_new_unset(view->interactions.len);
  Link self = {cover, alphabet, view, named_by, view->interactions.len};
  g_autofree guint8 *hidden = g_new(guint8, view->model->alphabet->count);
  for (EverestLabelId label = 0; label < view->model->alphabet->count; label++)
    hidden[label] = view->interaction_of[label] != EVEREST_NONE;
  cover->interactions += view->interactions.len;
  return replay_tests(&self, hidden, budget, error) &&
         add_tests(&self, hidden, TRUE, budget, error) &&
         add_tests(&self, hidden, FALSE, budget, error);
}

static gboolean cover_transitions(EverestCover *cover, const EverestLts *model, gboolean patient,
                                  guint depth, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestCover) own =
      everest_cover(model, (EverestCoverOptions){.depth = depth}, budget, error);
  if (!own)
    return FALSE;
  for (gsize i = 0; i < everest_traces_count(&own->tests); i++) {
    g_auto(EverestIds) labels = {0};
    EverestIdSpan test = everest_traces_get(&own->tests, i);
    for (gsize step = 0; step < test.len; step++)
      push_label(&labels, model->alphabet, test.data[step], patient);
    append_test(cover, &labels);
  }
  cover->covered = own->covered;
  cover->sequence_count = own->sequence_count;
  return TRUE;
}

EverestCover *everest_cover_network_with_strategy(const EverestNetwork *network,
                                                  const EverestLts *composition, guint depth,
                                                  EverestLinkStrategy strategy,
                                                  EverestBudget *budget, GError **error)
{
  g_autoptr(EverestCover) cover = g_new0(EverestCover, 1);
  cover->covers = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(EverestLts) patient = patient_part(composition);
  if (!cover_transitions(cover, patient, TRUE, depth, budget, error))
    return NULL;
  g_autoptr(EverestForcedRuns) runs = everest_forced_runs_new(network);
  for (guint32 link = 0; link < network->link_count; link++) {
    if (strategy == EVEREST_LINK_STRATEGY_FORCED_RUNS) {
      if (!everest_forced_runs_update(runs, &cover->tests, composition->alphabet, budget, error))
        return NULL;
      if (everest_forced_runs_cover_link(runs, link, cover))
        continue;
    }
    g_autoptr(EverestLinkView) view = everest_link_view_new(network, link, budget, error);
    if (!view || !cover_link(cover, composition->alphabet, view, budget, error))
      return NULL;
  }
  if (cover->covered < everest_lts_edge_count(composition) &&
      !cover_transitions(cover, composition, FALSE, depth, budget, error))
    return NULL;
  return g_steal_pointer(&cover);
}

EverestCover *everest_cover_network(const EverestNetwork *network, const EverestLts *composition,
                                    guint depth, EverestBudget *budget, GError **error)
{
  return everest_cover_network_with_strategy(network, composition, depth,
                                             EVEREST_LINK_STRATEGY_FORCED_RUNS, budget, error);
}
