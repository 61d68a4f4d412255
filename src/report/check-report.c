#include "report/check-report.h"

#include "base/i18n.h"
#include "report/check-causes.h"
#include "report/learned-bound-report.h"
#include "report/suite-text.h"

static const char *get_verdict_name(const EverestCheckRow *row)
{
  static const char *const NAMES[] = {[EVEREST_VERDICT_PASS] = "conforms",
                                      [EVEREST_VERDICT_FAIL] = "does-not-conform",
                                      [EVEREST_VERDICT_INCONCLUSIVE] = "inconclusive",
                                      [EVEREST_VERDICT_UNDECIDED] = "undecided"};
  return NAMES[everest_check_row_get_verdict(row)];
}

static EverestOutcome outcome(gconstpointer data)
{
  const EverestCheckResult *result = data;
  EverestOutcome worst = EVEREST_OUTCOME_OK;
  for (guint i = 0; i < result->rows->len; i++)
    worst = everest_outcome_worse(worst, everest_check_row_outcome(result->rows->pdata[i]));
  return worst;
}

static const GPtrArray *warnings(gconstpointer data)
{
  return ((const EverestCheckResult *)data)->warnings;
}

static const GPtrArray *tests_of(const EverestCheckRow *row)
{
  static const GPtrArray NONE = {0};
  return row->conformance ? row->conformance->tests : &NONE;
}

static void add_detail(EverestText *text, const char *title, char *owned_value)
{
  enum {
    TITLE_WIDTH = 21,
  };
  g_autofree char *value = owned_value;
  everest_text_line(text, "    %s%*s %s", title,
                    (int)MAX(0, TITLE_WIDTH - g_utf8_strlen(title, -1)), "", value);
}

static char *label_set(const GPtrArray *labels)
{
  return labels->len ? everest_strings_join(labels, ", ") : g_strdup(_("nothing"));
}

static void describe_test(const EverestCheckRow *row, guint index, EverestText *text)
{
  const EverestTestCase *test = tests_of(row)->pdata[index];
  g_autofree char *trace = everest_trace_text(test->trace);
  everest_text_line(text, _("Test case %u: %s"), index + 1, trace);
  if (row->mealy && test->kind == EVEREST_FAULT_OUTPUT) {
    g_autoptr(GPtrArray) inputs = everest_mealy_names(test->trace, '?');
    add_detail(text, _("inputs sent:"), everest_trace_text(inputs));
    add_detail(text, _("output expected:"), everest_mealy_outputs(test->allowed));
    add_detail(text, _("output observed:"), everest_mealy_outputs(test->observed));
  } else if (test->kind == EVEREST_FAULT_UNDESIRABLE) {
    add_detail(text, _("fault:"), g_strdup(_("undesirable (F), and a trace of the model")));
  } else {
    if (test->kind == EVEREST_FAULT_DESIRABLE)
      add_detail(text, _("fault:"),
                 g_strdup_printf(row->conformance->trace_inclusion
                                     ? _("the model lacks step %u")
                                     : _("desirable (D), but the model lacks step %u"),
                                 test->agreed + 1));
    add_detail(text, _("allowed:"), label_set(test->allowed));
    add_detail(text, _("observed:"), label_set(test->observed));
  }
  add_detail(text, _("model path:"), everest_strings_join(test->specification_states, " → "));
  add_detail(text, _("implementation path:"),
             everest_strings_join(test->implementation_states, " → "));
}

static void describe_tests(const EverestCheckRow *row, EverestText *text)
{
  for (guint i = 0; i < tests_of(row)->len; i++) {
    g_string_append_c(text->string, '\n');
    describe_test(row, i, text);
  }
  everest_causes_write_text(row, text);
}

static void describe_table(const EverestCheckResult *result, EverestText *text)
{
  glong width = 0;
  for (guint i = 0; i < result->rows->len; i++)
    width =
        MAX(width, g_utf8_strlen(((EverestCheckRow *)result->rows->pdata[i])->implementation, -1));
  for (guint i = 0; i < result->rows->len; i++) {
    const EverestCheckRow *row = result->rows->pdata[i];
    g_autofree char *sentence = everest_check_row_sentence(row);
    everest_text_verdict(text, everest_check_row_outcome(row), "%s%*s  %s", row->implementation,
                         (int)(width - g_utf8_strlen(row->implementation, -1)), "", sentence);
  }
  g_string_append_c(text->string, '\n');
  EverestCheckCounts counts = everest_check_count_rows(result);
  everest_text_line(
      text,
      _("Conforming: %u. Not conforming: %u. Inconclusive: %u. Undecided: %u. Unreadable: %u."),
      counts.verdicts[EVEREST_VERDICT_PASS], counts.verdicts[EVEREST_VERDICT_FAIL],
      counts.verdicts[EVEREST_VERDICT_INCONCLUSIVE], counts.verdicts[EVEREST_VERDICT_UNDECIDED],
      counts.unreadable);
}

static void describe_labels(EverestText *text, const char *format, GPtrArray *owned_labels)
{
  enum {
    LABELS_SHOWN = 12,
  };
  g_autoptr(GPtrArray) labels = owned_labels;
  g_autofree char *summary = everest_strings_summarise(labels, LABELS_SHOWN);
  if (labels->len)
    everest_text_line(text, format, summary);
}

static void describe_partition(const EverestAlphabet *specification,
                               const EverestAlphabet *implementation, EverestText *text)
{
  g_autoptr(EverestAlphabet) both = everest_alphabet_union(specification, implementation);
  GPtrArray *internal = everest_strings_new();
  everest_strings_extend(internal, specification->internal_spellings);
  for (guint i = 0; i < implementation->internal_spellings->len; i++)
    if (!everest_strings_contain(internal, implementation->internal_spellings->pdata[i]))
      g_ptr_array_add(internal, g_strdup(implementation->internal_spellings->pdata[i]));
  g_string_append_c(text->string, '\n');
  describe_labels(text, _("Inputs: %s"), everest_alphabet_list(both, EVEREST_LABEL_INPUT));
  describe_labels(text, _("Outputs: %s"), everest_alphabet_list(both, EVEREST_LABEL_OUTPUT));
  describe_labels(text, _("Labels: %s"), everest_alphabet_list(both, EVEREST_LABEL_PLAIN));
  describe_labels(text, _("Internal: %s"), internal);
}

static void describe(gconstpointer data, EverestText *text)
{
  const EverestCheckResult *result = data;
  if (result->rows->len > 1) {
    describe_table(result, text);
    return;
  }
  const EverestCheckRow *row = result->rows->pdata[0];
  g_autofree char *sentence = everest_check_row_sentence(row);
  everest_text_verdict(text, everest_check_row_outcome(row), "%s", sentence);
  describe_tests(row, text);
  if (row->conformance)
    describe_partition(result->model->alphabet, row->model->alphabet, text);
}

static void test_json(gconstpointer data, JsonBuilder *json)
{
  static const char *const KINDS[] = {[EVEREST_FAULT_OUTPUT] = "output",
                                      [EVEREST_FAULT_DESIRABLE] = "desirable",
                                      [EVEREST_FAULT_UNDESIRABLE] = "undesirable"};
  const EverestTestCase *test = data;
  everest_counterexample_write_json(test, json);
  everest_json_string(json, "kind", KINDS[test->kind]);
}

static void row_json(gconstpointer data, JsonBuilder *json)
{
  const EverestCheckRow *row = data;
  g_autofree char *sentence = everest_check_row_sentence(row);
  everest_json_string(json, "implementation", row->implementation);
  everest_json_string(json, "verdict", get_verdict_name(row));
  everest_json_string(json, "explanation", sentence);
  everest_learned_bound_write_json(&row->learned, json);
  everest_json_objects(json, "tests", tests_of(row), test_json);
  everest_causes_write_json(row, test_json, json);
  if (row->error) {
    everest_json_string(json, "error", row->error->message);
  } else if (row->conformance->refused_input) {
    everest_json_string(json, "refused_input", row->conformance->refused_input);
    everest_json_strings(json, "refused_after", row->conformance->refused_after);
    if (row->conformance->if_ignored)
      everest_json_objects(json, "tests_if_ignored", row->conformance->if_ignored->tests,
                           test_json);
  }
}

static const char *relation_name(const EverestCheckResult *result)
{
  static const char *const RELATIONS[] = {[EVEREST_RELATION_IOCO] = "ioco",
                                          [EVEREST_RELATION_UIOCO] = "uioco",
                                          [EVEREST_RELATION_LANGUAGE] = "language"};
  return RELATIONS[result->relation];
}

static void to_json(gconstpointer data, JsonBuilder *json)
{
  const EverestCheckResult *result = data;
  everest_json_string(json, "specification", result->specification);
  everest_json_string(json, "relation", relation_name(result));
  everest_json_objects(json, "results", result->rows, row_json);
}

static void to_junit(gconstpointer data, EverestJunit *junit)
{
  const EverestCheckResult *result = data;
  for (guint i = 0; i < result->rows->len; i++) {
    const EverestCheckRow *row = result->rows->pdata[i];
    g_autofree char *sentence = everest_check_row_sentence(row);
    g_autoptr(GString) details = g_string_new(NULL);
    describe_tests(row, &(EverestText){details, FALSE});
    everest_junit_case(junit, relation_name(result), row->implementation,
                       everest_junit_status(everest_check_row_outcome(row)), sentence,
                       details->str);
  }
}

static void to_csv(gconstpointer data, GString *csv)
{
  const EverestCheckResult *result = data;
  everest_csv_row(csv, "implementation", "verdict", "shortest fault", "allowed", "observed",
                  "explanation", NULL);
  for (guint i = 0; i < result->rows->len; i++) {
    const EverestCheckRow *row = result->rows->pdata[i];
    const EverestTestCase *test = tests_of(row)->len ? tests_of(row)->pdata[0] : NULL;
    g_autofree char *trace = test ? everest_trace_text(test->trace) : g_strdup("");
    g_autofree char *allowed = test ? everest_strings_join(test->allowed, ", ") : g_strdup("");
    g_autofree char *observed = test ? everest_strings_join(test->observed, ", ") : g_strdup("");
    g_autofree char *sentence = everest_check_row_sentence(row);
    everest_csv_row(csv, row->implementation, get_verdict_name(row), trace, allowed, observed,
                    sentence, NULL);
  }
}

const EverestReporter everest_check_reporter = {
    .outcome = outcome,
    .warnings = warnings,
    .text = describe,
    .json = to_json,
    .junit = to_junit,
    .csv = to_csv,
};
