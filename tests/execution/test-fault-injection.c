/* A program that deviates once, at each of its outputs in turn, passes no method of testing. */
#include "execution/continuation.h"
#include "execution/live-fake.h"
#include "jobs/generate.h"
#include "support/models.h"
#include "support/support.h"

constexpr EverestMethod ON_THE_FLY = EVEREST_METHOD_COUNT;

static const struct {
  const char *transitions;
  bool is_mealy, has_race;
} MODELS[] = {
    {"0 ?a 1; 1 !x 2; 0 ?b 3; 3 !y 0; 2 ?a 4; 4 !y 2; 2 ?b 5; 5 !x 0", .is_mealy = true},
    {"0 ?a 1; 1 !x 2; 2 !y 3; 1 !z 0; 3 ?b 4; 4 ?a 5; 5 !w 0", .is_mealy = false},
    {"0 ?a 1; 1 !x 0; 1 ?b 2; 2 !y 0; 0 ?b 3; 3 !z 0", .has_race = true},
};

static const EverestLiveOptions RESETS[] = {
    {}, {.reset = "reset"}, {.reset = "reset", .reset_reply = "done"}};

static EverestGenerateResult *generate_suite(const EverestLts *model, EverestMethod method)
{
  const EverestGenerateRequest request = {
      .specifications = &(EverestModelInput){"model.aut", model},
      .specification_count = 1,
      .labels = &(EverestLabelOptions){},
      .method = method,
      .max_states = 1,
      .purpose = write_file("purpose.aut", "des (0,2,2)\n(0,\"!x\",1)\n(1,ACCEPT,1)\n"),
  };
  g_autoptr(GError) error = nullptr;
  EverestGenerateResult *result = everest_generate(&request, nullptr, &error);
  assert_no_error(error);
  return result;
}

/* Tests on the fly if `suite` is null. */
static bool is_passing(const EverestLts *model, const EverestSuite *suite, FakeProgram *fake,
                       const EverestLiveOptions *options, guint64 step_count)
{
  if (!suite) {
    g_autoptr(EverestWalk) walk = fake_walk(
        model, fake, options, (EverestWalkOptions){.steps = step_count, .seed = 1}, nullptr);
    return !walk->error && !walk->faults->len && !walk->refused->len;
  }
  g_autoptr(GPtrArray) sessions =
      g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_session_free);
  g_ptr_array_add(sessions, fake_program(fake, options));
  const EverestRunOptions run_options = {.selection.tests = suite->multigraph ? 20 : 0,
                                         .covers_model = suite->multigraph != nullptr};
  g_autoptr(EverestSuiteRun) run =
      everest_suite_run_on_sessions(suite, sessions, run_options, nullptr);
  return run->verdict == EVEREST_VERDICT_PASS;
}

static void inject_each_fault(guint model_index, const EverestLts *model, const EverestSuite *suite,
                              const EverestLiveOptions *options, FakeProgram correct)
{
  FakeProgram counted = correct;
  ck_assert(is_passing(model, suite, &counted, options, 80));
  ck_assert_uint_gt(counted.output_count, 0);
  /* In a race, a correct program gives the same lines as these two faults do. */
  FakeFault end = MODELS[model_index].has_race ? FAULT_REPEATED_OUTPUT : FAULT_COUNT;
  for (FakeFault fault = FAULT_CRASH; fault < end; fault++)
    for (guint index = 0; index < counted.output_count; index++) {
      FakeProgram faulty = correct;
      faulty.fault = fault;
      faulty.fault_index = index;
      if (is_passing(model, suite, &faulty, options, 80))
        ck_abort_msg("model %u passes with fault %d at output %u of %u; reset %td, latency %d",
                     model_index, fault, index, counted.output_count, options - RESETS,
                     (int)correct.latency);
    }
}

START_TEST(no_injected_fault_passes)
{
  for (guint index = 0; index < G_N_ELEMENTS(MODELS); index++) {
    if (_i == EVEREST_METHOD_COMPLETE && !MODELS[index].is_mealy)
      continue;
    g_autoptr(EverestLts) model = model_from(MODELS[index].transitions);
    g_autoptr(EverestGenerateResult) generated =
        _i == ON_THE_FLY ? nullptr : generate_suite(model, (EverestMethod)_i);
    for (guint variant = 0; variant < 2 * G_N_ELEMENTS(RESETS); variant++)
      inject_each_fault(index, model, generated ? generated->suite : nullptr, &RESETS[variant / 2],
                        (FakeProgram){model, .seed = variant, .latency = variant % 2 ? 1000 : 0,
                                      .jitter = 400, .touchy = true});
  }
}
END_TEST

START_TEST(a_correct_program_passes_100000_steps)
{
  g_autoptr(EverestLts) model = model_from(MODELS[_i].transitions);
  FakeProgram fake = {model, .latency = 300, .jitter = 400, .touchy = true};
  ck_assert(is_passing(model, nullptr, &fake, &RESETS[_i], 100'000));
  ck_assert_uint_gt(fake.output_count, 25'000);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, no_injected_fault_passes, 0, ON_THE_FLY + 1);
  tcase_add_loop_test(tests, a_correct_program_passes_100000_steps, 0, G_N_ELEMENTS(MODELS));
}
