/* Suites as version 1 wrote them must keep their verdicts. Never regenerate these texts. */
#include "jobs/run.h"
#include "support/support.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>

static const struct {
  const char *path, *text;
} FILES[] = {
    {"complete/specification.aut", "des (a,4,4)\n"
                                   "(a,?press,a?press)\n"
                                   "(b,?press,b?press)\n"
                                   "(a?press,!beep,b)\n"
                                   "(b?press,!buzz,a)\n"},
    {"complete/suite.ini", "[Everest suite]\n"
                           "total-tests=1\n"
                           "total-tests-log10=0\n"
                           "max-mealy-states=3\n"
                           "\n"
                           "[Files]\n"
                           "specification.aut=82e32d8bbffd56e70386832dffce6338\n"
                           "suite.jsonl=f180da7d338fb7cf18a9ee9d6c3d0a9b\n"},
    {"complete/suite.jsonl",
     "{\"trace\": [\"?press\", \"!beep\", \"?press\", \"!buzz\", \"?press\", \"!beep\", \"?press\", \"!buzz\"]}\n"},
    {"cover/specification.aut", "des (off,2,2)\n"
                                "(off,?press,on)\n"
                                "(on,!beep,off)\n"},
    {"cover/suite.ini", "[Everest suite]\n"
                        "total-tests=1\n"
                        "total-tests-log10=0\n"
                        "\n"
                        "[Files]\n"
                        "specification.aut=7b15e74f9dbf1c59fbc00116af8effac\n"
                        "suite.jsonl=278391710530c3793224111d18b4aa68\n"},
    {"cover/suite.jsonl", "{\"trace\": [\"δ\", \"?press\", \"!beep\"]}\n"},
    {"cover-io/directions.io", "input\n"
                               "press\n"},
    {"cover-io/specification.aut", "des (off,2,2)\n"
                                   "(off,?press,on)\n"
                                   "(on,!beep,off)\n"},
    {"cover-io/suite.ini", "[Everest suite]\n"
                           "total-tests=1\n"
                           "total-tests-log10=0\n"
                           "\n"
                           "[Labels]\n"
                           "spellings=!beep;beep;?press;press;\n"
                           "\n"
                           "[Files]\n"
                           "specification.aut=7b15e74f9dbf1c59fbc00116af8effac\n"
                           "suite.jsonl=278391710530c3793224111d18b4aa68\n"
                           "directions.io=d586b00e3dfa18bb9e9afe6f6f1a153d\n"},
    {"cover-io/suite.jsonl", "{\"trace\": [\"δ\", \"?press\", \"!beep\"]}\n"},
    {"multigraph/TPs/tp_0001.aut", "des (off_0,2,3)\n"
                                   "(off_0,!beep,fail)\n"
                                   "(off_0,delta,pass)\n"},
    {"multigraph/TPs/tp_0002.aut", "des (off_0,5,4)\n"
                                   "(off_0,!beep,fail)\n"
                                   "(off_0,?press,on_0)\n"
                                   "(off_0,delta,pass)\n"
                                   "(on_0,!beep,pass)\n"
                                   "(on_0,delta,fail)\n"},
    {"multigraph/multigraph.aut", "Max IUT states: [2]\n"
                                  "des (off,2,2)\n"
                                  "(off,?press,on)\n"
                                  "(on,!beep,off)\n"
                                  "#######################################################\n"
                                  "des (off_0,23,11)\n"
                                  "(off_0,!beep,fail)\n"
                                  "(off_0,?press,on_0)\n"
                                  "(off_0,delta,off_1)\n"
                                  "(on_0,!beep,off_1)\n"
                                  "(on_0,delta,fail)\n"
                                  "(off_1,!beep,fail)\n"
                                  "(off_1,?press,on_1)\n"
                                  "(off_1,delta,off_2)\n"
                                  "(on_1,!beep,off_2)\n"
                                  "(on_1,delta,fail)\n"
                                  "(off_2,!beep,fail)\n"
                                  "(off_2,?press,on_2)\n"
                                  "(off_2,delta,off_3)\n"
                                  "(on_2,!beep,off_3)\n"
                                  "(on_2,delta,fail)\n"
                                  "(off_3,!beep,fail)\n"
                                  "(off_3,?press,on_3)\n"
                                  "(off_3,delta,off_4)\n"
                                  "(on_3,!beep,off_4)\n"
                                  "(on_3,delta,fail)\n"
                                  "(off_4,!beep,fail)\n"
                                  "(off_4,?press,on_4)\n"
                                  "(on_4,delta,fail)\n"},
    {"multigraph/suite.ini", "[Everest suite]\n"
                             "total-tests=62\n"
                             "total-tests-log10=1.7923916894982539\n"
                             "\n"
                             "[Files]\n"
                             "multigraph.aut=de5d4b414762a77b4dcd7e356d227186\n"
                             "TPs/tp_0001.aut=326f3fb6312dfe63b1ebec543c211e98\n"
                             "TPs/tp_0002.aut=081bcf7558eb1ab2614807884ea622f1\n"},
    {"purpose/suite.ini", "[Everest suite]\n"
                          "total-tests=1\n"
                          "total-tests-log10=0\n"
                          "\n"
                          "[Files]\n"
                          "test.aut=5deb9660b0f4acf62b96cb7e7ab9050c\n"},
    {"purpose/test.aut", "des (0,3,4)\n"
                         "(0,?press,1)\n"
                         "(1,!beep,pass)\n"
                         "(1,delta,fail)\n"},
};

static const char BEEPS[] = "des (0,2,2)\n(0,?press,1)\n(1,!beep,0)\n";
static const char STAYS_QUIESCENT[] = "des (0,1,1)\n(0,?press,0)\n";

static const struct {
  const char *path, *conforming, *faulty;
  guint32 expected_bound;
} SUITES[] = {
    {"multigraph", BEEPS, STAYS_QUIESCENT, 2},
    {"multigraph/TPs", BEEPS, STAYS_QUIESCENT, 0},
    {"complete", "digraph { a -> b [label=\"press/beep\"]; b -> a [label=\"press/buzz\"] }",
     "digraph { a -> b [label=\"press/beep\"]; b -> b [label=\"press/buzz\"] }", 3},
    {"cover", BEEPS, STAYS_QUIESCENT, 0},
    {"cover-io", "des (0,2,2)\n(0,press,1)\n(1,beep,0)\n", "des (0,2,2)\n(0,press,1)\n(1,buzz,0)\n",
     0},
    {"purpose", BEEPS, STAYS_QUIESCENT, 0},
};

static EverestRunResult *run_suite(const char *suite_path, const char *implementation_text)
{
  EverestRunRequest request = {
      .suite_path = suite_path,
      .implementations = &(EverestModelInput){.path = write_file("iut", implementation_text)},
      .implementation_count = 1,
      .labels = &(EverestLabelOptions){},
  };
  g_autoptr(GError) error = nullptr;
  EverestRunResult *result = everest_run(&request, nullptr, &error);
  assert_no_error(error);
  return result;
}

START_TEST(stored_suite_keeps_its_verdicts)
{
  for (gsize i = 0; i < G_N_ELEMENTS(FILES); i++)
    write_file(FILES[i].path, FILES[i].text);
  g_autoptr(EverestRunResult) passed = run_suite(SUITES[_i].path, SUITES[_i].conforming);
  ck_assert_int_eq(everest_run_row_outcome(passed->rows->pdata[0]), EVEREST_OUTCOME_OK);
  ck_assert_uint_eq(everest_run_row_bound(passed->rows->pdata[0]), SUITES[_i].expected_bound);
  g_autoptr(EverestRunResult) failed = run_suite(SUITES[_i].path, SUITES[_i].faulty);
  ck_assert_int_eq(everest_run_row_outcome(failed->rows->pdata[0]), EVEREST_OUTCOME_FAULT);
}
END_TEST

static const char *const SINGLE_FILE_SUITES[] = {
    "Max IUT states: [2]\ndes (0,2,2)\n(0,?press,1)\n(1,!beep,0)\n",
    "des (0,3,4)\n(0,?press,1)\n(1,!beep,pass)\n(1,delta,fail)\n",
};

START_TEST(suite_is_read_from_a_pipe)
{
  int descriptors[2];
  ck_assert(g_unix_open_pipe(descriptors, FD_CLOEXEC, nullptr));
  ck_assert_int_gt(dprintf(descriptors[1], "%s", SINGLE_FILE_SUITES[_i]), 0);
  close(descriptors[1]);
  g_autofree char *path = g_strdup_printf("/dev/fd/%d", descriptors[0]);
  g_autoptr(EverestRunResult) result = run_suite(path, STAYS_QUIESCENT);
  ck_assert_int_eq(everest_run_row_outcome(result->rows->pdata[0]), EVEREST_OUTCOME_FAULT);
  close(descriptors[0]);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, stored_suite_keeps_its_verdicts, 0, G_N_ELEMENTS(SUITES));
  tcase_add_loop_test(tests, suite_is_read_from_a_pipe, 0, G_N_ELEMENTS(SINGLE_FILE_SUITES));
}
