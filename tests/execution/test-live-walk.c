#include "execution/live-fake.h"
#include "execution/online/oracle.h"
#include "support/models.h"
#include "support/support.h"
#include "verification/conformance.h"

static const EverestLiveOptions PLAIN = {0};
static const char MOTOR[] = "0 ?move 1; 1 !limit 0; 1 ?stop 2; 2 !stopped 0";
static const char BOOT[] = "0 ?boot 1; 1 !ready 2; 2 ?ping 3; 3 !pong 2";

static EverestWalkOptions steps(guint64 count, guint32 seed)
{
  return (EverestWalkOptions){.steps = count, .seed = seed, .shorten_seconds = 1000};
}

static EverestWalk *walk_on(const char *specification, const char *program, FakeProgram fake,
                            const EverestLiveOptions *options, EverestWalkOptions walk)
{
  g_autoptr(EverestLts) model = model_from(specification);
  g_autoptr(EverestLts) played = model_from(program);
  fake.model = played;
  EverestWalk *result = fake_walk(model, &fake, options, walk, NULL);
  assert_no_error(result->error);
  return result;
}

static const EverestLiveFault *only_fault(const EverestWalk *walk)
{
  ck_assert_uint_eq(walk->faults->len, 1);
  return walk->faults->pdata[0];
}

START_TEST(a_long_wait_applies_after_its_label_only)
{
  const EverestLiveOptions long_boot = {.quiescence_after = (char *[]){"boot=5000", NULL}};
  FakeProgram slow_boot = {.jitter = 10000, .slow_label = "!ready", .slow_time = 3000000};
  g_autoptr(EverestWalk) passed = walk_on(BOOT, BOOT, slow_boot, &long_boot, steps(200, 1));
  ck_assert_uint_eq(passed->faults->len, 0);
  g_autoptr(EverestWalk) hasty = walk_on(BOOT, BOOT, slow_boot, &PLAIN, steps(200, 1));
  assert_strings(only_fault(hasty)->trace, "?boot");

  FakeProgram slow_pong = {.slow_label = "!pong", .slow_time = 3000000};
  g_autoptr(EverestWalk) failed = walk_on(BOOT, BOOT, slow_pong, &long_boot, steps(200, 1));
  assert_strings(only_fault(failed)->trace, "?boot !ready ?ping");
  assert_strings(only_fault(failed)->observed, "δ");
}
END_TEST

START_TEST(a_crossing_output_is_no_fault)
{
  FakeProgram distant = {.latency = 1000, .touchy = TRUE};
  g_autoptr(EverestWalk) walk = walk_on(MOTOR, MOTOR, distant, &PLAIN, steps(10000, 1));
  ck_assert_uint_eq(walk->faults->len, 0);
  ck_assert_uint_gt(walk->crossings, 0);
  ck_assert_uint_lt(walk->crossings, 20);
}
END_TEST

START_TEST(a_fault_that_looks_like_a_crossing_is_found)
{
  g_autoptr(EverestWalk) walk =
      walk_on("0 ?move 1; 1 !limit 0; 1 tau 3; 1 ?stop 2; 3 ?stop 2; 2 !stopped 0",
              "0 ?move 1; 1 ?stop 2; 2 !limit 0", (FakeProgram){0}, &PLAIN, steps(20, (guint32)_i));
  assert_strings(only_fault(walk)->observed, "!limit");
  ck_assert_str_eq(g_ptr_array_index(only_fault(walk)->trace, only_fault(walk)->trace->len - 1),
                   "?stop");
}
END_TEST

START_TEST(constant_output_does_not_hide_a_fault)
{
  g_autoptr(EverestWalk) walk =
      walk_on("0 !tick 0; 0 ?ping 1; 1 !tick 1; 1 !pong 0; 2 !wrong 2",
              "0 !tick 0; 0 ?ping 1; 1 !tick 1; 1 !wrong 0",
              (FakeProgram){.latency = 100, .jitter = 300}, &PLAIN, steps(500, 1));
  assert_strings(only_fault(walk)->observed, "!wrong");
}
END_TEST

static ModelShape shape_for(GRand *random, gboolean deterministic)
{
  return (ModelShape){.states = (guint)g_rand_int_range(random, 2, 8),
                      .inputs = 2,
                      .outputs = 2,
                      .max_degree = 3,
                      .tau_percent = deterministic ? 0 : 20,
                      .deterministic = deterministic};
}

START_TEST(a_correct_program_never_fails)
{
  const EverestLiveOptions variants[] = {
      {0}, {.reset = "reset"}, {.reset = "reset", .reset_reply = "done"}, {.patient = TRUE}};
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  guint64 crossings = 0;
  for (guint32 round = 0; round < 1200; round++) {
    g_autoptr(EverestLts) model = random_model(random, shape_for(random, round % 3 == 0));
    FakeProgram fake = {.model = model,
                        .seed = round,
                        .latency = g_rand_int_range(random, 0, 200),
                        .jitter = g_rand_int_range(random, 0, 1000),
                        .touchy = g_rand_boolean(random)};
    g_autoptr(EverestWalk) walk =
        fake_walk(model, &fake, &variants[round % 4], steps(200, round), NULL);
    g_autofree char *text = model_text(model);
    assert_no_error(walk->error);
    ck_assert_msg(!walk->faults->len, "round %u: %s", round, text);
    crossings += walk->crossings;
  }
  ck_assert_uint_gt(crossings, 100);
}
END_TEST

static gboolean conforms(const EverestLts *implementation, const EverestLts *model)
{
  g_autoptr(EverestSpecification) specification = everest_specification_new(model);
  const EverestCheckOptions options = {.tests = 1, .input_enable = TRUE};
  g_autoptr(EverestConformance) result =
      everest_conformance_check(specification, implementation, &options, NULL, NULL);
  return result->conforms;
}

/* Where an input races an output, a fault may look exactly like a crossing. */
static gboolean has_races(const EverestLts *automaton)
{
  const EverestOracle oracle = {.alphabet = automaton->alphabet, .automaton = automaton};
  const EverestEnabledKinds both = EVEREST_ENABLES_INPUT | EVEREST_ENABLES_OUTPUT;
  for (EverestStateId state = 0; state < automaton->state_count; state++)
    if ((everest_oracle_get_enabled_kinds(&oracle, state) & both) == both)
      return TRUE;
  return FALSE;
}

START_TEST(faults_agree_with_the_ioco_check)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(11);
  guint faulty = 0;
  guint found = 0;
  for (guint32 round = 0; round < 1000; round++) {
    g_autoptr(EverestLts) model = random_model(random, shape_for(random, TRUE));
    g_autoptr(EverestLts) mutant = mutated_model(random, model, 1);
    g_autoptr(EverestLts) played = everest_lts_determinise(mutant, NULL, NULL);
    g_autoptr(EverestLts) automaton = everest_lts_determinise(model, NULL, NULL);
    const EverestLiveOptions options = {.patient = !has_races(automaton)};
    FakeProgram fake = {.model = mutant, .seed = round, .latency = 20, .jitter = 1000};
    g_autoptr(EverestWalk) walk = fake_walk(model, &fake, &options, steps(300, round), NULL);
    gboolean is_faulty = !conforms(played, model);
    ck_assert_msg(is_faulty || !walk->faults->len, "round %u", round);
    faulty += is_faulty && options.patient;
    found += walk->faults->len && options.patient;
  }
  ck_assert_uint_gt(faulty, 50);
  ck_assert_uint_ge(found, faulty * 95 / 100);
}
END_TEST

/* Any wrong digit starts again, so a blind walk would need 4^length steps. */
static EverestLts *combination_lock(guint length, const char *last_output)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint state = 0; state < length; state++)
    for (guint digit = 0; digit < 4; digit++)
      g_string_append_printf(text, "s%u ?d%u s%u; ", state, digit,
                             digit == state % 4 ? state + 1 : 0);
  g_string_append_printf(text, "s%u %s s0", length, last_output);
  return model_from(text->str);
}

START_TEST(steering_covers_what_chance_would_not)
{
  g_autoptr(EverestLts) lock = combination_lock(20, "!open");
  FakeProgram fake = {.model = lock};
  EverestCoverage coverage;
  g_autoptr(EverestWalk) walk = fake_walk(lock, &fake, &PLAIN, steps(1000, 1), &coverage);
  ck_assert_uint_eq(walk->steps, 1000);
  ck_assert_uint_eq(coverage.total, 81);
  ck_assert_uint_eq(coverage.covered, 81);
  everest_coverage_clear(&coverage);
}
END_TEST

START_TEST(a_failing_trace_is_shortened)
{
  g_autoptr(EverestLts) lock = combination_lock(6, "!open");
  g_autoptr(EverestLts) broken = combination_lock(6, "!jammed");
  FakeProgram fake = {.model = broken};
  g_autoptr(EverestWalk) walk = fake_walk(lock, &fake, &PLAIN, steps(1000, 1), NULL);
  assert_strings(only_fault(walk)->trace, "?d0 ?d1 ?d2 ?d3 ?d0 ?d1");
  assert_strings(only_fault(walk)->allowed, "!open");
  ck_assert_uint_gt(only_fault(walk)->found_after, 6);
}
END_TEST

START_TEST(shortening_keeps_what_the_model_does_not_show)
{
  g_autoptr(EverestWalk) walk =
      walk_on("0 ?a 1; 1 !x 0; 0 ?b 2; 2 !y 0; 0 ?c 2",
              "0 ?a 0a; 0a !x 1; 1 ?a 1a; 1a !x 2; 2 ?a 2a; 2a !crash 0; 0 ?b 0b; 0 ?c 0b; 0b !y 0;"
              "1 ?b 1b; 1 ?c 1b; 1b !y 1; 2 ?b 2b; 2 ?c 2b; 2b !y 2",
              (FakeProgram){0}, &PLAIN, steps(1000, (guint32)_i));
  assert_strings(only_fault(walk)->trace, "?a !x ?a !x ?a");
  assert_strings(only_fault(walk)->observed, "");
  assert_contains(only_fault(walk)->reason, "crashed");
}
END_TEST

START_TEST(an_output_too_many_is_placed_where_it_came)
{
  g_autoptr(EverestWalk) walk =
      walk_on("0 ?a 1; 1 !x 2; 2 ?b 3; 3 !y 0", "0 ?a 1; 1 !x 4; 4 !x 2; 2 ?b 3; 3 !y 0",
              (FakeProgram){.latency = 10}, &PLAIN, steps(100, 1));
  assert_strings(only_fault(walk)->trace, "?a !x");
  assert_strings(only_fault(walk)->allowed, "δ");
}
END_TEST

START_TEST(keeping_going_finds_each_fault_once)
{
  EverestWalkOptions options = steps(300, 1);
  options.keep_going = TRUE;
  g_autoptr(EverestWalk) walk =
      walk_on("0 ?a 1; 1 !x 0; 0 ?b 2; 2 !y 0; 0 ?c 1", "0 ?a 1; 1 !y 0; 0 ?b 2; 0 ?c 3; 3 !x 0",
              (FakeProgram){0}, &PLAIN, options);
  ck_assert_uint_eq(walk->faults->len, 2);
  ck_assert_uint_eq(walk->steps, 300);
  ck_assert_uint_gt(((EverestLiveFault *)walk->faults->pdata[0])->times, 1);
}
END_TEST

START_TEST(answers_are_not_followed_by_waits)
{
  g_autoptr(EverestLts) model = model_from("0 ?a 1; 1 !x 2; 2 ?a 3; 3 !y 0; 2 ?b 1");
  FakeProgram fake = {.model = model};
  g_autoptr(EverestWalk) walk = fake_walk(model, &fake, &PLAIN, steps(100000, 1), NULL);
  ck_assert_uint_eq(walk->faults->len, 0);
  ck_assert_uint_eq(fake.starts, 1);
  ck_assert_int_lt(fake.now, 2 * EVEREST_DEFAULT_QUIESCENCE_MS * G_TIME_SPAN_MILLISECOND);
}
END_TEST

static void collect(const EverestLiveEvent *event, gpointer text)
{
  g_string_append(text, event->text);
}

START_TEST(a_seed_decides_the_walk)
{
  static const char MODEL[] = "0 ?a 1; 0 ?b 1; 0 ?c 1; 1 !x 0";
  const guint32 seeds[] = {1, 1, 2};
  g_autoptr(GPtrArray) walks = everest_strings_new();
  for (gsize i = 0; i < G_N_ELEMENTS(seeds); i++) {
    const EverestLiveOptions options = {.listener = collect, .listener_data = g_string_new(NULL)};
    everest_walk_free(walk_on(MODEL, MODEL, (FakeProgram){0}, &options, steps(100, seeds[i])));
    g_ptr_array_add(walks, g_string_free(options.listener_data, FALSE));
  }
  ck_assert_str_eq(walks->pdata[0], walks->pdata[1]);
  ck_assert_str_ne(walks->pdata[0], walks->pdata[2]);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_long_wait_applies_after_its_label_only);
  tcase_add_test(tests, a_crossing_output_is_no_fault);
  tcase_add_loop_test(tests, a_fault_that_looks_like_a_crossing_is_found, 0, 4);
  tcase_add_test(tests, constant_output_does_not_hide_a_fault);
  tcase_add_test(tests, a_correct_program_never_fails);
  tcase_add_test(tests, faults_agree_with_the_ioco_check);
  tcase_add_test(tests, steering_covers_what_chance_would_not);
  tcase_add_test(tests, a_failing_trace_is_shortened);
  tcase_add_loop_test(tests, shortening_keeps_what_the_model_does_not_show, 0, 5);
  tcase_add_test(tests, an_output_too_many_is_placed_where_it_came);
  tcase_add_test(tests, keeping_going_finds_each_fault_once);
  tcase_add_test(tests, answers_are_not_followed_by_waits);
  tcase_add_test(tests, a_seed_decides_the_walk);
}
