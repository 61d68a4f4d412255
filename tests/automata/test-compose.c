#include "automata/compose/composition.h"
#include "automata/compose/interactions.h"
#include "automata/compose/projection.h"
#include "automata/reduce.h"
#include "model/builder.h"
#include "support/bisimilarity.h"
#include "support/models.h"
#include "support/networks.h"
#include "support/support.h"

enum {
  MOST_COMPONENTS = 5,
  ROUNDS = 400,
};

/* The flat product, straight from the labels' texts. */
typedef struct {
  const EverestNetwork *network;
  EverestInterner tuples;
  EverestBuilder builder;
  EverestInterner interactions;
  GHashTable *events;
} Flat;

static const EverestLts *model_of(const Flat *flat, guint32 component)
{
  return flat->network->components[component].model;
}

/* The other component that has the label's opposite, and that opposite. */
static guint32 partner_of(const Flat *flat, guint32 own, EverestLabelId label,
                          EverestLabelId *opposite)
{
  g_autofree char *text = g_strdup(everest_alphabet_text(model_of(flat, own)->alphabet, label));
  text[0] = text[0] == '?' ? '!' : '?';
  for (guint32 other = 0; other < flat->network->component_count; other++) {
    *opposite = everest_alphabet_find(model_of(flat, other)->alphabet, text);
    if (other != own && *opposite != EVEREST_NONE)
      return other;
  }
  return EVEREST_NONE;
}

static void expand_edge(Flat *flat, guint32 state, guint32 own, EverestEdge edge)
{
  guint32 count = flat->network->component_count, next[MOST_COMPONENTS];
  memcpy(next, everest_interner_ids(&flat->tuples, state).data, count * sizeof *next);
  const EverestLabel *label = &model_of(flat, own)->alphabet->labels[edge.label];
  EverestLabelId opposite = EVEREST_NONE;
  guint32 other = partner_of(flat, own, edge.label, &opposite), from = next[own];
  next[own] = edge.target;
  if (other == EVEREST_NONE) {
    everest_builder_add(&flat->builder, state,
                        everest_alphabet_find(flat->network->alphabet, label->text),
                        everest_interner_add_ids(&flat->tuples, next, count));
  } else if (label->kind == EVEREST_LABEL_OUTPUT) {
    guint32 before = next[other];
    EverestEdges edges = everest_lts_edges(model_of(flat, other), before);
    EVEREST_FOR_EDGES(answer, everest_edges_with_label(edges, opposite)) {
      next[other] = answer->target;
      everest_builder_add(&flat->builder, state, EVEREST_TAU,
                          everest_interner_add_ids(&flat->tuples, next, count));
      guint32 both[] = {own, from, edge.label, edge.target, before, answer->target};
      everest_interner_add_ids(&flat->interactions, both, G_N_ELEMENTS(both));
      g_hash_table_add(flat->events, (gpointer)label->text);
    }
  }
}

static EverestLts *flatten(Flat *flat)
{
  guint32 count = flat->network->component_count, start[MOST_COMPONENTS];
  for (guint32 i = 0; i < count; i++)
    start[i] = model_of(flat, i)->initial;
  everest_interner_add_ids(&flat->tuples, start, count);
  for (guint32 state = 0; state < everest_interner_count(&flat->tuples); state++)
    for (guint32 i = 0; i < count; i++)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(model_of(flat, i),
                                                everest_interner_ids(&flat->tuples, state).data[i]))
        expand_edge(flat, state, i, *edge);
  return everest_builder_finish(&flat->builder, flat->network->alphabet, NULL, 0);
}

static gboolean is_at_home(const EverestLts *model, EverestStateId state)
{
  guint home = 1U << model->initial;
  for (guint32 round = 0; round < model->state_count; round++)
    for (EverestStateId from = 0; from < model->state_count; from++)
      EVEREST_FOR_EDGES(edge, everest_edges_with_label(everest_lts_edges(model, from), EVEREST_TAU))
        home |= (home >> from & 1) << edge->target;
  return (gboolean)(home >> state & 1);
}

/* The definition, for the components in the bit set `members`. */
static gboolean is_deadlock(const Flat *flat, const guint32 *states, guint members)
{
  gboolean finished = FALSE, busy = FALSE;
  for (guint32 i = 0; i < flat->network->component_count; i++) {
    EverestEdges edges = everest_lts_edges(model_of(flat, i), states[i]);
    if (!(members >> i & 1))
      continue;
    finished |= everest_edges_count(edges) == 0;
    EVEREST_FOR_EDGES(edge, edges) {
      EverestLabelId opposite = EVEREST_NONE;
      guint32 other = partner_of(flat, i, edge->label, &opposite);
      if (other == EVEREST_NONE || !(members >> other & 1) ||
          everest_edges_follow(everest_lts_edges(model_of(flat, other), states[other]), opposite) !=
              EVEREST_NONE)
        return FALSE;
      busy |= !everest_alphabet_is_input(model_of(flat, i)->alphabet, edge->label) ||
              !is_at_home(model_of(flat, i), states[i]);
    }
  }
  return busy || !finished;
}

/* In visible labels; EVEREST_NONE when there is none. */
static guint32 distance_to_deadlock(const Flat *flat, const EverestLts *product)
{
  g_autofree guint32 *distance = everest_new_unset(product->state_count);
  distance[0] = 0;
  for (gboolean changed = TRUE; changed;) {
    changed = FALSE;
    for (EverestStateId state = 0; state < product->state_count; state++)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(product, state)) {
        guint32 through = distance[state] + (edge->label != EVEREST_TAU);
        changed |= through < distance[edge->target];
        distance[edge->target] = MIN(distance[edge->target], through);
      }
  }
  guint32 least = EVEREST_NONE;
  for (EverestStateId state = 0; state < product->state_count; state++)
    for (guint members = 1; members < 1U << flat->network->component_count; members++)
      if (distance[state] < least &&
          is_deadlock(flat, everest_interner_ids(&flat->tuples, state).data, members))
        least = distance[state];
  return least;
}

static void replay_move(const Flat *flat, guint32 *states, const EverestComponentMove *move)
{
  ck_assert_uint_eq(states[move->component], move->from);
  gboolean exists = FALSE;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(model_of(flat, move->component), move->from))
    exists |= edge->label == move->label && edge->target == move->to;
  ck_assert(exists);
  states[move->component] = move->to;
}

static void assert_replays(const Flat *flat, const EverestDeadlock *deadlock)
{
  guint32 states[MOST_COMPONENTS] = {0};
  g_autoptr(GPtrArray) trace = everest_strings_new();
  for (gsize i = 0; i < deadlock->steps.len; i++) {
    const EverestNetworkStep *step = &deadlock->steps.data[i];
    EverestLabelId opposite = EVEREST_NONE;
    ck_assert_uint_eq(partner_of(flat, step->first.component, step->first.label, &opposite),
                      step->second.component);
    replay_move(flat, states, &step->first);
    if (step->second.component != EVEREST_NONE) {
      ck_assert_uint_eq(step->second.label, opposite);
      replay_move(flat, states, &step->second);
    } else if (step->first.label != EVEREST_TAU) {
      const EverestAlphabet *alphabet = model_of(flat, step->first.component)->alphabet;
      everest_strings_add(trace, "%s", everest_alphabet_text(alphabet, step->first.label));
    }
  }
  g_autofree char *reported = everest_strings_join(deadlock->trace, " ");
  assert_strings(trace, reported);
  ck_assert_mem_eq(states, deadlock->states.data, deadlock->states.len * sizeof *states);
  guint members = 0;
  for (gsize i = 0; i < deadlock->stuck.len; i++)
    members |= 1U << deadlock->stuck.data[i];
  ck_assert(members && is_deadlock(flat, states, members));
}

static void assert_views(const Flat *flat, const EverestLts *product)
{
  gsize interactions = 0;
  for (guint32 link = 0; link < flat->network->link_count; link++) {
    g_autoptr(EverestLinkView) view = everest_link_view_new(flat->network, link, NULL, NULL);
    ck_assert(are_branching_bisimilar(product, view->model));
    interactions += view->interactions.len;
  }
  ck_assert_uint_eq(interactions, everest_interner_count(&flat->interactions));
}

/* Returns whether it has a deadlock. */
static gboolean compare_with_flat_product(const char *text)
{
  g_autoptr(EverestNetwork) network = network_from(text, NULL);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, NULL, NULL);
  g_autoptr(GHashTable) events = g_hash_table_new(NULL, NULL);
  Flat flat = {.network = network, .events = events};
  g_autoptr(EverestLts) product = flatten(&flat);
  ck_assert_msg(are_branching_bisimilar(product, composition->model), "%s", text);
  const GPtrArray *deadlocks = composition->deadlocks;
  const EverestDeadlock *first = deadlocks->len ? deadlocks->pdata[0] : NULL;
  ck_assert_msg(distance_to_deadlock(&flat, product) == (first ? first->trace->len : EVEREST_NONE),
                "%s", text);
  for (guint i = 0; i < deadlocks->len; i++)
    assert_replays(&flat, deadlocks->pdata[i]);
  ck_assert_uint_eq(composition->unreceived.len + g_hash_table_size(events),
                    network->ports.len / 2);
  assert_views(&flat, product);
  everest_interner_clear(&flat.tuples);
  everest_interner_clear(&flat.interactions);
  return first != NULL;
}

START_TEST(random_networks_match_the_flat_product)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  guint deadlocked = 0;
  for (int round = 0; round < ROUNDS; round++) {
    g_autofree char *text = random_network(random, _i);
    deadlocked += (guint)compare_with_flat_product(text);
  }
  ck_assert(deadlocked > ROUNDS / 20 && deadlocked < ROUNDS - ROUNDS / 20);
}
END_TEST

/* Either side may have more edges in a state, so the edge index is searched from both. */
START_TEST(states_of_high_degree_match_the_flat_product)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 100; round++) {
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int own = 0; own < 3; own++) {
      g_string_append_printf(text, "%ss0 !out%d s1; s1 ?in%d s2", own ? " | " : "", own, own);
      for (int edge = 0; edge < 16; edge++) {
        int other = (own + g_rand_int_range(random, 1, 3)) % 3;
        int source = edge < 12 ? round % 3 : g_rand_int_range(random, 0, 4);
        int event = g_rand_int_range(random, 0, 6);
        g_string_append_printf(text, "; s%d %cc%d%d.e%d s%d", source,
                               (own < other) == event % 2 ? '!' : '?', MIN(own, other),
                               MAX(own, other), event, g_rand_int_range(random, 0, 4));
      }
    }
    compare_with_flat_product(text->str);
  }
}
END_TEST

START_TEST(each_state_is_named_after_an_equivalent_tuple)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  for (int round = 0; round < ROUNDS / 10; round++) {
    g_autofree char *text = random_network(random, _i);
    g_autoptr(EverestNetwork) network = network_from(text, nullptr);
    g_autoptr(EverestComposition) composition = everest_composition_new(network, nullptr, nullptr);
    const EverestProjection *projection = everest_lts_get_projection(composition->model);
    ck_assert_msg(projection != nullptr, "%s", text);
    Flat flat = {network, .events = g_hash_table_new(g_str_hash, g_str_equal)};
    g_autoptr(EverestLts) product = flatten(&flat);

    guint32 tuple[MOST_COMPONENTS], replayed[MOST_COMPONENTS] = {};
    g_auto(EverestComponentMoves) moves = {};
    EverestLts model = *composition->model, flat_model = *product;
    everest_projection_start(projection, tuple, &moves);
    for (int step = 0; step < 4; step++) {
      const guint32 *tuples[] = {tuple, projection->tuples + model.initial * _i};
      for (gsize i = 0; i < G_N_ELEMENTS(tuples); i++) {
        flat_model.initial = everest_interner_find_ids(&flat.tuples, tuples[i], _i);
        ck_assert_msg(flat_model.initial != EVEREST_NONE &&
                          are_branching_bisimilar(&flat_model, &model),
                      "%s", text);
      }
      EverestEdges edges = everest_lts_edges(&model, model.initial);
      if (!everest_edges_count(edges))
        break;
      EverestEdge edge = edges.begin[g_rand_int(random) % everest_edges_count(edges)];
      ck_assert(everest_projection_follow_edge(projection, tuple, edge, &moves));
      model.initial = edge.target;
    }
    for (gsize i = 0; i < moves.len; i++)
      replay_move(&flat, replayed, &moves.data[i]);
    ck_assert_mem_eq(replayed, tuple, _i * sizeof *tuple);
    everest_interner_clear(&flat.tuples);
    everest_interner_clear(&flat.interactions);
    g_hash_table_unref(flat.events);
  }
}
END_TEST

static const struct {
  const char *network, *trace; /* NULL when there is no deadlock */
} DEADLOCKS[] = {
    {"a ?x b; b !y a | c ?y d; d !x c", ""},
    {"a ?go b; b !x a; a ?y a | c ?up d; d !y c; c ?x c", "?go ?up"},
    /* The others go on. */
    {"a ?go b; b !x a | c ?x d | e ?tick e", "?go ?go"},
    /* A proper end, with and without a server left listening; then an answer that never comes. */
    {"a !x b | c ?x d", NULL},
    {"a !x b | c ?x d; d !done c", NULL},
    {"a !x b; b ?y a | c ?x d; e !y d", ""},
    /* Waiting for the outside, and a livelock. */
    {"a ?go b; b !x a | c ?x c", NULL},
    {"a !x b; b ?y a | c ?x d; d !y c", NULL},
};

START_TEST(what_is_a_deadlock)
{
  g_autoptr(EverestNetwork) network = network_from(DEADLOCKS[_i].network, NULL);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, NULL, NULL);
  ck_assert_uint_eq(composition->deadlocks->len, DEADLOCKS[_i].trace != NULL);
  if (DEADLOCKS[_i].trace)
    assert_strings(((EverestDeadlock *)composition->deadlocks->pdata[0])->trace,
                   DEADLOCKS[_i].trace);
}
END_TEST

static const struct {
  const char *network, *message;
} REFUSALS[] = {
    {"a !x a | b ?x b | c ?x c", "three components are on the connection “x”"},
    {"a !c.x a | b ?c.x b | c ?c.y c", "three components are on the connection “c”"},
    {"a !x a | b x b", "have directions"},
    {"a !x a; a delta b | b ?x b", "the δ transition of state a"},
};

START_TEST(bad_networks_are_refused)
{
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(network_from(REFUSALS[_i].network, &error));
  assert_error_contains(error, REFUSALS[_i].message);
}
END_TEST

START_TEST(plain_labels_meet_their_namesakes)
{
  g_autoptr(EverestNetwork) network = network_from("a in b; b mid a | c mid d; d out c", NULL);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, NULL, NULL);
  g_autoptr(EverestLts) buffer = model_from("s in t; t in u; u out t; t out s");
  ck_assert(are_branching_bisimilar(buffer, composition->model));
}
END_TEST

/* 3 to the 20th states, flat. In the second round the last stage stops after one item. */
START_TEST(a_pipeline_stays_small)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < 20; i++)
    g_string_append_printf(text,
                           "%sa ?p%d.item b; b tau c; c !p%d.item %s; z !p%d.lost z; z ?p%d.lost z",
                           i ? "|" : "", i, i + 1, _i && i == 19 ? "end" : "a", i + 1, i);
  g_autoptr(EverestNetwork) network = network_from(text->str, NULL);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, NULL, NULL);
  ck_assert_uint_lt(composition->largest_states, 1000);
  ck_assert_uint_eq(composition->unreceived.len, 19);
  ck_assert_uint_eq(composition->deadlocks->len, (guint)_i);
  if (_i)
    ck_assert_uint_eq(((EverestDeadlock *)composition->deadlocks->pdata[0])->trace->len, 3);
  else
    ck_assert_uint_eq(composition->model->state_count, 21);
}
END_TEST

/* Each state stands for 7 to the 4th tuples, none of which is free of hidden steps. */
START_TEST(states_in_hidden_cycles_are_named)
{
  g_autoptr(GString) text = g_string_new(nullptr);
  for (int component = 0; component < 4; component++)
    for (int cycle = 0; cycle < 5; cycle++) {
      for (int i = 0; i < 7; i++)
        g_string_append_printf(text, "s%d tau s%d; ", 7 * cycle + i, 7 * cycle + (i + 1) % 7);
      const char *separator = component < 3 ? " | " : "";
      g_string_append_printf(text, "s%d !o%d_%d s%d%s", 7 * cycle, component, cycle,
                             7 * ((cycle + 1) % 5), cycle < 4 ? "; " : separator);
    }
  g_autoptr(EverestNetwork) network = network_from(text->str, nullptr);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, nullptr, nullptr);
  ck_assert_uint_eq(composition->model->state_count, 625);
  ck_assert_ptr_nonnull(everest_lts_get_projection(composition->model));
}
END_TEST

START_TEST(a_token_ring_is_not_built_with_many_tokens)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < 40; i++)
    g_string_append_printf(text, "%s; a ?t%d b; b ?enter%d c; c !leave%d d; d !t%d a",
                           i ? "| a" : "b", i, i, i, (i + 1) % 40);
  g_autoptr(EverestNetwork) network = network_from(text->str, NULL);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, NULL, NULL);
  ck_assert_uint_eq(composition->model->state_count, 80);
  ck_assert_uint_lt(composition->largest_states, 2000);
}
END_TEST

/* Two counters meet only when both are at their end; no part alone can tell that the alarm, which
 * each would pass on, is never raised. */
START_TEST(rare_events_are_told_from_impossible_ones)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (int side = 0; side < 2; side++) {
    for (int i = 0; i < 150; i++)
      g_string_append_printf(text, "s%d ?tick%d s%d; ", i, side, (i + 1) % 150);
    g_string_append(text, side ? "s75 ?meet s75; z !alarm z |" : "s149 !meet s149 |");
  }
  g_string_append(text, "a ?alarm b; b !relay a | c ?relay c");
  g_autoptr(EverestNetwork) network = network_from(text->str, NULL);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, NULL, NULL);
  g_autoptr(GPtrArray) events = everest_strings_new();
  for (gsize i = 0; i < composition->unreceived.len; i++)
    everest_strings_add(events, "%s", network->ports.data[composition->unreceived.data[i]].event);
  assert_strings(events, "alarm relay");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, random_networks_match_the_flat_product, 2, MOST_COMPONENTS + 1);
  tcase_add_loop_test(tests, each_state_is_named_after_an_equivalent_tuple, 2, MOST_COMPONENTS);
  tcase_add_test(tests, states_of_high_degree_match_the_flat_product);
  tcase_add_loop_test(tests, what_is_a_deadlock, 0, G_N_ELEMENTS(DEADLOCKS));
  tcase_add_loop_test(tests, bad_networks_are_refused, 0, G_N_ELEMENTS(REFUSALS));
  tcase_add_test(tests, plain_labels_meet_their_namesakes);
  tcase_add_loop_test(tests, a_pipeline_stays_small, 0, 2);
  tcase_add_test(tests, rare_events_are_told_from_impossible_ones);
  tcase_add_test(tests, states_in_hidden_cycles_are_named);
  tcase_add_test(tests, a_token_ring_is_not_built_with_many_tokens);
}
