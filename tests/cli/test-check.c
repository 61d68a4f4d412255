#include "support/models.h"
#include "support/support.h"

#include <stdio.h>

#define S source_path("examples/published/s.aut")
#define R source_path("examples/published/r.aut")
#define Q source_path("examples/published/q.aut")

static const char *model_file(const char *name, const char *transitions)
{
  g_autoptr(EverestLts) model = model_from(transitions);
  return write_model(name, model);
}

START_TEST(published_example_1)
{
  g_auto(CliRun) run = run_cli("ioco", S, R, "--tests", "8", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].verdict", "\"does-not-conform\"");
  assert_json(run, "$.results[0].tests[*].trace",
              "[\"?b\"],[\"?a\",\"?a\"],[\"?a\",\"?b\"],[\"?a\",\"!x\"],[\"?b\",\"?a\"],"
              "[\"?a\",\"?a\",\"?a\"],[\"?a\",\"?b\",\"?b\"],[\"?a\",\"!x\",\"?b\"]");
  assert_json(run, "$.results[0].tests[0].allowed", "[\"δ\"]");
  assert_json(run, "$.results[0].tests[0].observed", "[\"!x\"]");
  assert_json(run, "$.results[0].tests[0].specification_path", "[\"s0\",\"s3\"]");
  assert_json(run, "$.results[0].tests[0].implementation_path", "[\"q0\",\"q3\"]");

  g_auto(CliRun) text = run_cli("ioco", S, R);
  assert_contains(text.out, "Does not conform. After ?b the model allows only silence (δ), but the "
                            "implementation can answer !x.\n");
  assert_contains(text.out, "Inputs: ?a, ?b\nOutputs: !x\n");
}
END_TEST

START_TEST(published_example_2)
{
  g_auto(CliRun) ioco = run_cli("ioco", S, Q, "--json");
  assert_status(ioco, 0);
  assert_json(ioco, "$.results[0].verdict", "\"conforms\"");
  g_auto(CliRun) run = run_cli("lang", S, Q, "--desirable", "(a|b)*ax", "--undesirable", "∅",
                               "--tests", "2", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].tests[*].trace",
              "[\"?a\",\"?b\",\"?a\",\"?b\",\"?a\",\"!x\"],"
              "[\"?a\",\"?b\",\"?a\",\"?a\",\"?b\",\"?a\",\"!x\"]");
}
END_TEST

START_TEST(the_verdict_names_a_refused_input_and_misspelt_labels)
{
  g_auto(CliRun) run = run_cli("ioco", model_file("s.aut", "s ?coin t; t ?push s"),
                               model_file("i.aut", "p ?coin q; q ?psuh p"));
  assert_status(run, 0);
  assert_contains(run.out, "refuses inputs that the model offers, first ?push after ?coin.");
  assert_contains(run.err, "Only the implementation has these labels: ?psuh.");
}
END_TEST

START_TEST(bad_input_gives_no_verdict_and_an_error_report)
{
  const struct {
    const char *arguments[4], *message;
  } cases[] = {
      {{"ioco", "missing.aut"}, "missing.aut: cannot read"},
      {{"ioco", ""}, "empty"},
      {{"ioco", R, "--tests=0"}, "from 1 to"},
      {{"ioco", R, "--lts"}, "ioco needs inputs and outputs"},
      {{"ioco", R, "--max-memory=lots"}, "is not a size"},
      {{"ioco", R, "--timeout=-1"}, "above zero"},
      {{"ioco", R, "--frobnicate"}, "--frobnicate"},
      {{"lang", R, "--desirable=a y"}, "Desirable:1:3: unknown label “y”"},
      {{"lang", R, Q, "--undesirable=(a"}, "Undesirable:1:1: this bracket"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *const *given = cases[i].arguments;
    g_auto(CliRun) run = run_cli(given[0], "--junit=out.xml", S, given[1], given[2], given[3]);
    assert_status(run, 2);
    assert_contains(run.err, cases[i].message);
    ck_assert_str_eq(run.out, "");
    g_autofree char *junit = read_file("out.xml");
    assert_contains(junit, "errors=\"1\"");
    ck_assert_int_eq(remove("out.xml"), 0);
  }
}
END_TEST

START_TEST(a_model_is_never_overwritten_by_a_report)
{
  g_auto(CliRun) run =
      run_cli("ioco", S, model_file("class/i.aut", "p ?a p"), "--junit", "./class/i.aut");
  assert_status(run, 2);
  g_auto(CliRun) in_folder = run_cli("ioco", S, "class", "--csv", "class/i.aut");
  assert_status(in_folder, 2);
  g_auto(CliRun) name_forgotten = run_cli("ioco", "--html", "class/i.aut", S, R);
  assert_status(name_forgotten, 2);
  g_autofree char *text = read_file("class/i.aut");
  assert_contains(text, "des");
}
END_TEST

START_TEST(a_limit_is_undecided)
{
  g_auto(CliRun) run = run_cli("ioco", S, R, "--max-memory=1K", "--json", "--junit=out.xml");
  assert_status(run, 3);
  assert_json(run, "$.results[0].verdict", "\"undecided\"");
  g_autofree char *junit = read_file("out.xml");
  assert_contains(junit, "errors=\"1\"");
}
END_TEST

START_TEST(a_folder_is_a_table_in_which_a_broken_file_is_one_row)
{
  model_file("s.aut", "s ?a t; t !x s");
  model_file("class/2.aut", "p ?a q; q !x p");
  model_file("class/10.aut", "p ?a q; q !<&> p");
  write_file("class/3.aut", "des (0, 1, 1)\n(0, ?a");
  write_file("class/notes.txt", "not a model");
  g_auto(CliRun) run =
      run_cli("ioco", "s.aut", "class", "--json", "--csv=out.csv", "--junit=out.xml");
  assert_status(run, 2);
  assert_json(run, "$.results[*].verdict", "\"conforms\",\"undecided\",\"does-not-conform\"");
  g_autofree char *csv = read_file("out.csv");
  assert_contains(csv, "\"class/10.aut\",\"does-not-conform\",\"?a\",\"!x\",\"!<&>\"");
  assert_contains(csv, "class/3.aut:2");
  g_autofree char *junit = read_file("out.xml");
  assert_contains(junit, "tests=\"3\" failures=\"1\" errors=\"1\"");
  assert_contains(junit, "!&lt;&amp;&gt;");
}
END_TEST

START_TEST(one_bad_report_path_gives_no_report_a_verdict)
{
  g_auto(CliRun) twice = run_cli("ioco", S, R, "--csv=out", "--junit=./out");
  assert_status(twice, 2);
  assert_contains(twice.err, "two options would write this file");
  g_auto(CliRun) missing = run_cli("ioco", S, R, "--junit=out.xml", "--csv=missing/out.csv");
  assert_status(missing, 2);
  g_autofree char *junit = read_file("out.xml");
  assert_contains(junit, "missing/out.csv");
}
END_TEST

START_TEST(repeated_lists_and_expressions_add_up)
{
  write_file("m.aut", "des (0, 3, 3)\n(0, a, 1)\n(1, b, 2)\n(2, x, 0)\n");
  g_auto(CliRun) run = run_cli("lang", "m.aut", "m.aut", "--inputs=a", "--inputs=b",
                               "--undesirable=a b", "--undesirable=", "--undesirable=x", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].tests[*].trace", "[\"?a\",\"?b\"]");
}
END_TEST

START_TEST(a_bad_option_is_reported_as_json_too)
{
  g_auto(CliRun) run = run_cli("ioco", S, R, "--json", "--tests=many");
  assert_status(run, 2);
  assert_contains(run.out, "{\"error\":");
}
END_TEST

START_TEST(a_refusal_that_the_model_shares_is_explained)
{
  model_file("s.aut", "s ?a t; s ?a u; t ?b s");
  g_auto(CliRun) shared = run_cli("ioco", "s.aut", "s.aut");
  assert_contains(shared.out, "first ?b after ?a. The model too can be in a state that refuses it");
  g_auto(CliRun) own = run_cli("ioco", model_file("sure.aut", "s ?a t; t ?b s"), "s.aut");
  assert_contains(own.out, "first ?b after ?a.\n");
}
END_TEST

START_TEST(the_start_of_a_long_label_suggests_that_label)
{
  write_file("m.aut", "des (0, 2, 2)\n(0, ?open the door, 1)\n(1, !beep, 0)\n");
  g_auto(CliRun) run = run_cli("lang", "m.aut", "m.aut", "--undesirable=open the door");
  assert_status(run, 2);
  assert_contains(run.err, "the nearest is \"open the door\"");
}
END_TEST

START_TEST(an_empty_folder_among_several_is_one_row)
{
  write_file("none/notes.txt", "");
  g_auto(CliRun) alone = run_cli("ioco", S, "none");
  assert_status(alone, 2);
  assert_contains(alone.err, "holds no model");
  g_auto(CliRun) check = run_cli("ioco", S, "none", Q, "--json");
  assert_status(check, 2);
  assert_json(check, "$.results[*].verdict", "\"undecided\",\"conforms\"");
  g_auto(CliRun) made = run_cli("generate", S, "--out=suite");
  g_auto(CliRun) run = run_cli("run", "suite", "none", Q, "--json");
  assert_status(run, 2);
  assert_json(run, "$.results[*].verdict", "\"undecided\",\"pass\"");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, published_example_1);
  tcase_add_test(tests, published_example_2);
  tcase_add_test(tests, the_verdict_names_a_refused_input_and_misspelt_labels);
  tcase_add_test(tests, bad_input_gives_no_verdict_and_an_error_report);
  tcase_add_test(tests, a_model_is_never_overwritten_by_a_report);
  tcase_add_test(tests, a_limit_is_undecided);
  tcase_add_test(tests, a_folder_is_a_table_in_which_a_broken_file_is_one_row);
  tcase_add_test(tests, one_bad_report_path_gives_no_report_a_verdict);
  tcase_add_test(tests, repeated_lists_and_expressions_add_up);
  tcase_add_test(tests, a_bad_option_is_reported_as_json_too);
  tcase_add_test(tests, a_refusal_that_the_model_shares_is_explained);
  tcase_add_test(tests, the_start_of_a_long_label_suggests_that_label);
  tcase_add_test(tests, an_empty_folder_among_several_is_one_row);
}
