#include "base/i18n.h"
#include "report/gate-report.h"
#include "report/learned-bound-report.h"
#include "report/live-test-report.h"
#include "report/run-report.h"
#include "report/suite-text.h"

static gboolean of_purposes(const EverestSuite *suite)
{
  return suite->multigraph || everest_test_is_purpose(suite->tests->pdata[0]);
}

static void add_no_fault(const EverestRunRow *row, GPtrArray *sentences)
{
  g_autofree char *total = everest_suite_size_text(&row->suite->size);
  gulong whole = everest_suite_size_count(&row->suite->size);
  everest_strings_add(sentences,
                      of_purposes(row->suite)
                          ? everest_ngettext("Passes: no fault in %s of %s test purpose.",
                                             "Passes: no fault in %s of %s test purposes.", whole)
                          : everest_ngettext("Passes: no fault in %s of %s test.",
                                             "Passes: no fault in %s of %s tests.", whole),
                      everest_count(everest_suite_run_count(row->run)).text, total);
}

static void add_guarantee(const EverestRunRow *row, GPtrArray *sentences)
{
  g_autofree char *total = everest_suite_size_text(&row->suite->size);
  guint32 bound = everest_run_row_bound(row);
  if (!everest_run_row_judge(row).is_within_bound)
    everest_strings_add(sentences,
                        _("Passes all %s tests, but the guarantee does not cover it: it has %s "
                          "states, and the suite is complete for at most %s."),
                        total, everest_count(row->states).text, everest_count(bound).text);
  else if (!row->suite->multigraph)
    everest_strings_add(
        sentences,
        everest_ngettext(
            "Passes the %s test, which catches every faulty deterministic Mealy machine of at most %s states.",
            "Passes all %s tests, which catch every faulty deterministic Mealy machine of at most %s states.",
            everest_suite_size_count(&row->suite->size)),
        total, everest_count(bound).text);
  else if (row->live || row->learned.inputs)
    everest_strings_add(sentences, _("Passes all %s test purposes."), total);
  else
    everest_strings_add(
        sentences,
        everest_ngettext("Passes all %s test purposes: conforms, since it has %s state.",
                         "Passes all %s test purposes: conforms, since it has at most %s states.",
                         bound),
        total, everest_count(bound).text);
  if (row->suite->is_partial)
    everest_strings_add(sentences, "%s", everest_get_partial_guarantee_sentence());
}

static void add_pass(const EverestRunRow *row, GPtrArray *sentences)
{
  guint64 inconclusive = row->run->counts[EVEREST_VERDICT_INCONCLUSIVE];
  bool has_known_faults = everest_gate_result_has_known_faults(&row->gates);
  if (everest_run_row_is_complete(row))
    add_guarantee(row, sentences);
  else if (has_known_faults)
    everest_strings_add(sentences, _("Passes: no new fault was found."));
  else
    add_no_fault(row, sentences);
  if (inconclusive && !has_known_faults)
    everest_strings_add(sentences,
                        everest_ngettext("%s of them was inconclusive.",
                                         "%s of them were inconclusive.", inconclusive),
                        everest_count(inconclusive).text);
  if (row->run->continuation_steps)
    everest_strings_add(sentences,
                        everest_ngettext("Testing went on by the specification for %s step.",
                                         "Testing went on by the specification for %s steps.",
                                         row->run->continuation_steps),
                        everest_count(row->run->continuation_steps).text);
  else if (row->run->has_continued && !row->live && !has_known_faults)
    everest_strings_add(sentences, _("What the model does off their traces conforms too."));
  if (row->live && everest_run_row_bound(row) && !has_known_faults)
    everest_strings_add(
        sentences, _("One run of a nondeterministic program gives no completeness guarantee."));
}

static void add_failure(const EverestRunRow *row, GPtrArray *sentences)
{
  const EverestSuiteRun *run = row->run;
  const EverestTestResult *first = run->results->pdata[0];
  for (guint i = 1; first->verdict != EVEREST_VERDICT_FAIL; i++)
    first = run->results->pdata[i];
  g_autofree char *name = everest_test_name(first->test);
  guint64 failures = run->counts[EVEREST_VERDICT_FAIL];
  if (failures == 1)
    everest_strings_add(sentences, _("Fails %s."), name);
  else if (run->as_product)
    everest_strings_add(sentences,
                        run->exhausted ? _("Fails with %s different faults, first in %s.")
                                       : _("Fails with at least %s different faults, first in %s."),
                        everest_count(failures).text, name);
  else
    everest_strings_add(sentences, _("Fails %s of %s tests, first %s."),
                        everest_count(failures).text,
                        everest_count(everest_suite_run_count(run)).text, name);
  g_ptr_array_add(sentences, everest_test_result_sentence(first, row->live));
  if (run->error)
    everest_strings_add(sentences, _("The run was cut short: %s."), run->error->message);
}

static void add_undecided(const EverestSuiteRun *run, GPtrArray *sentences)
{
  guint64 count = everest_suite_run_count(run);
  everest_strings_add(sentences, _("Undecided: %s."), run->error->message);
  if (count)
    everest_strings_add(sentences,
                        everest_ngettext("The %s test that ran found no fault.",
                                         "The %s tests that ran found no fault.", count),
                        everest_count(count).text);
}

char *everest_run_row_sentence(const EverestRunRow *row)
{
  const EverestSuiteRun *run = row->run;
  if (!run)
    return everest_error_sentence(row->error);
  g_autoptr(GPtrArray) sentences = everest_strings_new();
  bool has_failed = run->counts[EVEREST_VERDICT_FAIL] > 0;
  const char *gate_sentence = everest_gates_get_inconclusive_sentence(&row->gates, run->coverage);
  if (run->verdict == EVEREST_VERDICT_PASS)
    add_pass(row, sentences);
  else if (has_failed)
    add_failure(row, sentences);
  else if (run->verdict == EVEREST_VERDICT_UNDECIDED)
    add_undecided(run, sentences);
  else if (run->lacks_guarantee)
    g_ptr_array_add(sentences, everest_learned_bound_format_pass(&row->learned, ""));
  else if (run->refused_input && !run->refusals_pass)
    everest_strings_add(
        sentences,
        _("Inconclusive: no fault was found, but what follows a refused input was not tested."));
  else if (gate_sentence)
    everest_strings_add(sentences, "%s", gate_sentence);
  else if (run->refused_input)
    everest_strings_add(
        sentences,
        _("Inconclusive: no test failed, but none passed, since a test does not pass where its input can be refused."));
  else
    everest_strings_add(sentences, _("Inconclusive: no test failed, and none reached “pass”."));
  if (run->refused_input && run->verdict != EVEREST_VERDICT_FAIL && !run->lacks_guarantee)
    g_ptr_array_add(sentences, everest_format_refusal(run->refused_input, run->refused_after));
  if (run->coverage && (everest_suite_run_count(run) || run->as_product))
    g_ptr_array_add(sentences, everest_coverage_sentence(run->coverage));
  everest_gates_add_sentences(&row->gates, run->coverage, sentences);
  g_autofree char *text = everest_strings_join(sentences, " ");
  if (has_failed)
    return everest_learned_bound_format_fault(&row->learned, text);
  return run->verdict == EVEREST_VERDICT_PASS
             ? everest_learned_bound_format_pass(&row->learned, text)
             : g_steal_pointer(&text);
}

char *everest_run_summary(const EverestRunResult *result)
{
  guint passing = 0, inconclusive_count = 0;
  const EverestSuiteRun *partial = NULL;
  for (guint i = 0; i < result->rows->len; i++) {
    const EverestRunRow *row = result->rows->pdata[i];
    inconclusive_count += everest_run_row_judge(row).verdict == EVEREST_VERDICT_INCONCLUSIVE;
    if (everest_run_row_outcome(row) != EVEREST_OUTCOME_OK)
      continue;
    passing++;
    if (!row->run->exhausted)
      partial = row->run;
  }
  g_autoptr(GPtrArray) sentences = everest_strings_new();
  everest_strings_add(sentences,
                      everest_ngettext("%s of %s implementations passes.",
                                       "%s of %s implementations pass.", passing),
                      everest_count(passing).text, everest_count(result->rows->len).text);
  if (partial) {
    g_autofree char *total = everest_suite_size_text(&result->suite->size);
    everest_strings_add(sentences, _("That means no fault in %s of %s tests."),
                        everest_count(everest_suite_run_count(partial)).text, total);
  }
  if (inconclusive_count)
    everest_strings_add(sentences, _("Inconclusive: %s."), everest_count(inconclusive_count).text);
  return everest_strings_join(sentences, " ");
}
