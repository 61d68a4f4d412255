/* Timers that start or expire at the wrong time, against a program with an injected clock. */
#include "execution/boundary-mutants.h"
#include "execution/continuation.h"
#include "execution/live-fake.h"
#include "generation/suite.h"
#include "jobs/generate.h"
#include "support/support.h"

#include <unistd.h>

#define LOCK(rest) \
  "[*] --> Shut\nShut --> Open : badge / open\nOpen --> Shut : after(30s) / shut\n" rest
#define KEEPS LOCK("Open : poll / busy\n")
#define RESTARTS LOCK("Open --> Open : poll / busy\n")
#define SILENT(duration, rest)                         \
  "[*] --> A\nA --> B : go\nB --> C : after(" duration \
  ")\nB : poll / early\nC --> A : poll / late\n" rest
#define HIDDEN(duration)                               \
  "[*] --> A\nA --> B : go\nB --> C : after(" duration \
  ")\nB --> D : arm\nC --> E : arm\nD --> A : poll / early\nE --> A : poll / late\n"
#define TICKS(poll)                                                                  \
  "[*] --> On\nstate On {\n[*] --> A\nA --> A : after(1s) / tick\n--\n[*] --> Off\n" \
  "Off --> B : go\nB --> Off : after(9500 ms) / done\n" poll " : poll / busy\n}\n"
#define TOKEN(use)                                                                       \
  "'@var token: int\n[*] --> Out\nOut --> In : login / granted(t: int); token = t\n" use \
  " : use(t: int) [t == token] / ok\nIn --> Out : after(20s) / expired\n"
#define PAUSE \
  "[*] --> Off\nOff --> Run : go\nRun --> Off : after(10s) / done\nRun --> Held : hold\nHeld --> Run : resume\n"
#define UNCANCELLED \
  "[*] --> Off\nOff --> On : go\nOn --> Off : after(10s) / done\nstate On {\n[*] --> Run\nRun --> Held : hold\nHeld --> Run : resume\n}\n"

#define SESSION(target) \
  "[*] --> Out\nOut --> In : login / welcome\nIn --> Out : after(10s) / expired\n" target
#define RETRY(output) \
  "[*] --> A\nA --> B : go / msg\nB --> C : after(5s) / msg\nC --> A : after(5s) / " output "\n"
#define DEEP(poll)                                                                                                                         \
  "[*] --> A\nA --> B : a / ok\nB --> C : b / ok\nC --> D : c / ok\nD --> E : d / ok\nE --> R : e / ok\nR --> A : after(5s) / done\n" poll \
  " : poll / busy\n"

static const struct {
  const char *specification, *mutant;
  const char *observed; /* null if an output may be late by just the quiescence time */
} CASES[] = {
    {KEEPS, RESTARTS, EVEREST_DELTA_TEXT},
    {RESTARTS, KEEPS, "!shut"},
    {SILENT("5s", ""), SILENT("3s", ""), "!late"},
    {SILENT("5s", "B : kick / ok\n"), SILENT("5s", "B --> B : kick / ok\n"), "!early"},
    {SILENT("5s", "B --> B : kick / ok\n"), SILENT("5s", "B : kick / ok\n"), "!late"},
    {HIDDEN("5s"), HIDDEN("3s"), "!late"},
    {TICKS("B"), TICKS("B --> B"), nullptr},
    {TICKS("B --> B"), TICKS("B"), "!done"},
    {TOKEN("In --> In"), TOKEN("In"), "!expired"},
    {PAUSE, UNCANCELLED, "!done"},
    {SESSION("In --> Out : logout / bye\n"),
     SESSION(
         "state In {\n[*] --> Active\nActive --> Left : logout / bye\n}\nLeft --> In : login / welcome\n"),
     "!expired"},
    {RETRY("failed"), RETRY("msg"), "!msg"},
    {DEEP("R"), DEEP("R --> R"), EVEREST_DELTA_TEXT},
};

typedef struct {
  EverestSymbolicModel *played;
  FakeProgram fake;
  GPtrArray *sessions;
} Program;

static void clear_program(Program *self)
{
  g_ptr_array_unref(self->sessions);
  everest_symbolic_model_free(self->played);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Program, clear_program)

static void start_program(Program *self, const char *text, guint32 seed)
{
  g_autoptr(EverestSymbolicChart) chart = parse_chart(text);
  self->played = everest_symbolic_model_new(chart, nullptr, nullptr);
  self->fake = (FakeProgram){
      .chart = self->played, .seed = seed, .latency = 1 + seed % 8 * 1000, .jitter = 1000};
  self->sessions = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_session_free);
  g_ptr_array_add(self->sessions, fake_program(&self->fake, &(EverestLiveOptions){}));
}

static EverestWalk *test_program(const char *specification, const char *text, guint64 steps,
                                 guint32 seed)
{
  g_autoptr(EverestSymbolicChart) chart = parse_chart(specification);
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, nullptr, nullptr);
  g_auto(Program) program = {};
  start_program(&program, text, seed);
  EverestCoverage coverage = {};
  EverestWalk *walk = everest_run_chart_tester(
      model, (EverestTestSession *const *)program.sessions->pdata, 1,
      (EverestWalkOptions){steps, seed, .shorten_seconds = 3600}, nullptr, &coverage, nullptr);
  everest_coverage_clear(&coverage);
  return walk;
}

/* The suite is generated from a pipe, saved and opened again. */
static EverestVerdict run_suite(const char *specification, EverestMethod method,
                                const char *outputs, const char *text)
{
  g_autoptr(GError) error = nullptr;
  int pipe_fds[2];
  ck_assert_int_eq(pipe(pipe_fds), 0);
  ck_assert_int_gt(dprintf(pipe_fds[1], "@startuml\n%s@enduml\n", specification), 0);
  close(pipe_fds[1]);
  g_autofree char *path = g_strdup_printf("/dev/fd/%d", pipe_fds[0]);
  EverestLabelOptions labels = {.outputs = (char *)outputs};
  EverestGenerateRequest request = {.specifications = &(EverestModelInput){.path = path},
                                    .specification_count = 1,
                                    .labels = &labels,
                                    .method = method};
  g_autoptr(EverestGenerateResult) generated = everest_generate(&request, nullptr, &error);
  close(pipe_fds[0]);
  assert_no_error(error);
  ck_assert(everest_generate_save(generated, "suite", nullptr, nullptr));
  g_autoptr(EverestSuite) suite = everest_suite_open("suite", &labels, nullptr, &error);
  assert_no_error(error);
  g_auto(Program) program = {};
  start_program(&program, text, 1);
  EverestRunOptions options = {.selection.tests = suite->multigraph ? 200 : 0};
  g_autoptr(EverestSuiteRun) run =
      everest_suite_run_on_sessions(suite, program.sessions, options, nullptr);
  assert_no_error(run->error);
  return run->verdict;
}

START_TEST(a_correct_program_passes_with_every_seed)
{
  for (guint32 seed = 0; seed < 30; seed++) {
    g_autoptr(EverestWalk) walk =
        test_program(CASES[_i].specification, CASES[_i].specification, 1 + 5 * seed, seed);
    assert_no_error(walk->error);
    ck_assert_msg(!walk->faults->len, "seed %u", seed);
  }
}
END_TEST

START_TEST(a_timer_mutant_fails_however_few_steps_are_requested)
{
  for (guint32 seed = 0; seed < 6; seed++) {
    g_autoptr(EverestWalk) walk =
        test_program(CASES[_i].specification, CASES[_i].mutant, seed % 2 ? 1000 : 4, seed);
    assert_no_error(walk->error);
    ck_assert_msg(walk->faults->len == 1, "seed %u", seed);
    const EverestLiveFault *fault = walk->faults->pdata[0];
    if (!CASES[_i].observed)
      continue;
    assert_strings(fault->observed, CASES[_i].observed);
    if (g_str_equal(CASES[_i].observed, EVEREST_DELTA_TEXT))
      assert_contains(fault->reason, "within 500 ms after its time event");
    ck_assert_msg(!fault->unrepeatable, "seed %u", seed);
  }
}
END_TEST

START_TEST(a_covering_suite_detects_a_timer_mutant)
{
  const char *specification = CASES[_i].specification;
  ck_assert_int_eq(run_suite(specification, EVEREST_METHOD_COVER, nullptr, specification),
                   EVEREST_VERDICT_PASS);
  ck_assert_int_eq(run_suite(specification, EVEREST_METHOD_COVER, nullptr, CASES[_i].mutant),
                   EVEREST_VERDICT_FAIL);
}
END_TEST

START_TEST(a_suite_of_an_unfolded_chart_awaits_its_timers)
{
#define TOTAL(duration)                  \
  "[*] --> A\nA --> B : after(" duration \
  ") / up\nB --> A : after(5s) / down\nA : poll / low\nB : poll / high\n"
  EverestMethod method = _i ? EVEREST_METHOD_COMPLETE : EVEREST_METHOD_MULTIGRAPH;
  ck_assert_int_eq(run_suite(TOTAL("5s"), method, "up,down,low,high", TOTAL("5s")),
                   EVEREST_VERDICT_PASS);
  ck_assert_int_eq(run_suite(TOTAL("5s"), method, "up,down,low,high", TOTAL("4s")),
                   EVEREST_VERDICT_FAIL);
}
END_TEST

START_TEST(a_timer_that_is_always_due_leaves_a_short_run_undecided)
{
  const char *chart = "[*] --> A\nA --> A : after(0 ms)\nA : poll / ok\n";
  g_autoptr(EverestWalk) walk =
      test_program(chart, "[*] --> A\nA : poll / ok\nA : after(9s)\n", 4, 1);
  ck_assert_ptr_nonnull(walk->error);
  assert_contains(walk->error->message, "always due");
}
END_TEST

START_TEST(a_timer_that_is_not_fully_tested_is_named_in_a_warning)
{
  const char *texts[] = {SILENT("100 ms", ""), SILENT("600 ms", ""), SILENT("90s", "")};
  const char *expected[] = {"shorter than 200 ms", "Lower --quiescence", "longer than a minute"};
  g_autoptr(EverestSymbolicChart) chart = parse_chart(texts[_i]);
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, nullptr, nullptr);
  g_auto(Program) program = {};
  start_program(&program, texts[_i], 1);
  EverestTestSession *session = program.sessions->pdata[0];
  EverestCoverage coverage = {};
  g_autoptr(EverestWalk) walk = everest_run_chart_tester(
      model, &session, 1, (EverestWalkOptions){.steps = 4, .seed = 1}, nullptr, &coverage, nullptr);
  everest_coverage_clear(&coverage);
  ck_assert_uint_gt(session->warnings->len, 0);
  assert_contains((const char *)session->warnings->pdata[0], expected[_i]);
}
END_TEST

START_TEST(two_timers_with_one_label_do_not_fail_a_correct_program)
{
  const char *chart =
      "[*] --> Off\nOff --> On : go / ok\nOn --> Off : after(700 ms) / outer\n"
      "state On {\n[*] --> A\nA --> B : mv / ok\nB --> A : after(700 ms) / inner\n}\n";
  ck_assert_int_ne(run_suite(chart, EVEREST_METHOD_MULTIGRAPH, nullptr, chart),
                   EVEREST_VERDICT_FAIL);
}
END_TEST

START_TEST(a_complete_suite_detects_a_wrong_restart)
{
#define TOGGLE(poll)                                                                       \
  "[*] --> A\nA --> B : after(5s) / up\nB --> A : after(5s) / down\nA : poll / low\n" poll \
  " : poll / high\n"
  ck_assert_int_eq(run_suite(TOGGLE("B"), EVEREST_METHOD_COMPLETE, nullptr, TOGGLE("B --> B")),
                   EVEREST_VERDICT_FAIL);
}
END_TEST

START_TEST(a_test_input_that_the_chart_does_not_allow_is_not_sent)
{
  g_auto(CliRun) generated =
      run_cli("generate", write_file("s.puml", KEEPS), "--method=multigraph", "--out", "edited");
  assert_status(generated, 0);
  g_mkdir_with_parents("edited/TPs", 0700);
  g_auto(CliRun) run =
      run_cli("run",
              write_file("edited/TPs/tp_0001.aut",
                         "des (0,3,4)\n(0,?unknown,1)\n(1,!open,fail)\n(1,delta,pass)\n"),
              "--command=cat");
  assert_status(run, 3);
}
END_TEST

START_TEST(a_clock_runs_from_the_entry_into_its_state)
{
  g_autoptr(EverestSymbolicChart) chart =
      parse_chart("[*] --> A\nA --> B : go\nB : poll / ok\nB --> A : after(1.5 s)\n");
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, nullptr, nullptr);
  g_auto(EverestClocks) clocks = {};
  g_auto(EverestIds) timers = {};
  everest_clocks_start(&clocks, model, (EverestInterval){});
  EverestOracle oracle = everest_oracle_init_for_chart(model);
  const EverestLabelId labels[] = {
      everest_oracle_find_label(&oracle, "?go"), everest_oracle_find_label(&oracle, "?poll"),
      everest_oracle_find_label(&oracle, "!ok"), model->first_timer_label};
  guint32 node = oracle.root;
  for (gint64 i = 0; i < 4; i++) {
    everest_clocks_record_step(&clocks, model, node, labels[i], (EverestInterval){77 + i, 77 + i});
    node = everest_oracle_get_successor(&oracle, node, labels[i]);
    ck_assert_uint_ne(node, EVEREST_NONE);
    everest_clocks_list_pending(&clocks, model, node, &timers);
    ck_assert_uint_eq(timers.len, i == 0 || i == 2);
    ck_assert_int_eq(clocks.expiries.data[0].earliest, i < 3 ? 1500077 : G_MAXINT64);
  }
}
END_TEST

START_TEST(label_options_that_rule_out_timers_are_refused)
{
  g_auto(CliRun) run =
      run_cli("test", write_file("s.puml", KEEPS), "--internal=badge", "--command=cat");
  assert_status(run, 2);
  assert_contains(run.err, "has time events");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, label_options_that_rule_out_timers_are_refused);
  tcase_add_loop_test(tests, a_correct_program_passes_with_every_seed, 0, G_N_ELEMENTS(CASES));
  tcase_add_loop_test(tests, a_timer_mutant_fails_however_few_steps_are_requested, 0,
                      G_N_ELEMENTS(CASES));
  tcase_add_loop_test(tests, a_covering_suite_detects_a_timer_mutant, 0, G_N_ELEMENTS(CASES));
  tcase_add_loop_test(tests, a_suite_of_an_unfolded_chart_awaits_its_timers, 0, 2);
  tcase_add_test(tests, a_timer_that_is_always_due_leaves_a_short_run_undecided);
  tcase_add_loop_test(tests, a_timer_that_is_not_fully_tested_is_named_in_a_warning, 0, 3);
  tcase_add_test(tests, two_timers_with_one_label_do_not_fail_a_correct_program);
  tcase_add_test(tests, a_complete_suite_detects_a_wrong_restart);
  tcase_add_test(tests, a_test_input_that_the_chart_does_not_allow_is_not_sent);
  tcase_add_test(tests, a_clock_runs_from_the_entry_into_its_state);
}
