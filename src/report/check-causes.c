#include "report/check-causes.h"

#include "base/i18n.h"
#include "report/check-report.h"

constexpr guint MAX_LOCATIONS = 6;
constexpr guint MAX_TEXT_CAUSES = 100;
constexpr glong LINE_CHARACTERS = 22;
constexpr glong ROW_CHARACTERS = 110;
constexpr guint MIN_RUN_LENGTH = 3;

char *everest_faults_format_summary(const EverestFaultSummary *faults)
{
  guint fault_count = faults->tests->len, cause_count = faults->causes->len;
  g_autofree char *causes = g_strdup_printf(everest_ngettext("%s cause", "%s causes", cause_count),
                                            everest_count(cause_count).text);
  return g_strdup_printf(faults->is_complete
                             ? everest_ngettext("%s distinct fault, with %s.",
                                                "%s distinct faults, with %s.", fault_count)
                             : everest_ngettext("%s distinct fault, with %s. There may be more.",
                                                "%s distinct faults, with %s. There may be more.",
                                                fault_count),
                         everest_count(fault_count).text, causes);
}

gboolean everest_test_case_is_mealy(const EverestCheckRow *row, const EverestTestCase *test)
{
  return row->mealy && test->kind == EVEREST_FAULT_OUTPUT;
}

static char *format_cause(const EverestCheckRow *row, const EverestTestCase *test)
{
  if (test->kind == EVEREST_FAULT_OUTPUT) {
    auto format_labels = row->mealy ? everest_mealy_outputs : everest_alternatives_text;
    g_autofree char *observed = format_labels(test->observed);
    g_autofree char *allowed = format_labels(test->allowed);
    return g_strdup_printf(_("%s instead of %s"), observed, allowed);
  }
  const char *label = test->trace->len ? test->trace->pdata[test->trace->len - 1] : "ε";
  if (row->conformance->trace_inclusion)
    return g_strdup_printf(_("%s where the model lacks it"), label);
  return g_strdup_printf(test->kind == EVEREST_FAULT_DESIRABLE ? _("%s ends a trace from D")
                                                               : _("%s ends a trace from F"),
                         label);
}

char *everest_cause_format_title(const EverestCheckRow *row, guint cause_index)
{
  const EverestFaultSummary *faults = row->conformance->faults;
  const EverestIds *cause = faults->causes->pdata[cause_index];
  g_autofree char *text = format_cause(row, faults->tests->pdata[cause->data[0]]);
  return g_strdup_printf(everest_ngettext("%s (%s fault)", "%s (%s faults)", cause->len), text,
                         everest_count(cause->len).text);
}

char *everest_fault_format_location(const EverestCheckRow *row, guint fault_index)
{
  const EverestFaultSummary *faults = row->conformance->faults;
  const EverestTestCase *test = faults->tests->pdata[fault_index];
  const char *state = faults->state_names->pdata[fault_index];
  g_autoptr(GPtrArray) inputs = row->mealy ? everest_mealy_names(test->trace, '?') : nullptr;
  if (!inputs || !inputs->len)
    return g_strdup(state);
  /* Translators: a state, and an input. */
  return g_strdup_printf(_("%s on %s"), state, (const char *)inputs->pdata[inputs->len - 1]);
}

char *everest_cause_format_locations(const EverestCheckRow *row, guint cause_index)
{
  const EverestIds *cause = row->conformance->faults->causes->pdata[cause_index];
  g_autoptr(GPtrArray) locations = everest_strings_new();
  for (gsize i = 0; i < cause->len; i++)
    g_ptr_array_add(locations, everest_fault_format_location(row, cause->data[i]));
  return everest_strings_summarise(locations, MAX_LOCATIONS);
}

static GPtrArray *get_shown_trace(const EverestCheckRow *row, const EverestTestCase *test)
{
  return everest_test_case_is_mealy(row, test) ? everest_mealy_names(test->trace, '?')
                                               : g_ptr_array_ref(test->trace);
}

void everest_causes_write_text(const EverestCheckRow *row, EverestText *text)
{
  const EverestFaultSummary *faults = row->conformance ? row->conformance->faults : nullptr;
  if (!faults || faults->tests->len < 2)
    return;
  g_autofree char *summary = everest_faults_format_summary(faults);
  everest_text_line(text, "\n%s", summary);
  for (guint i = 0; i < MIN(faults->causes->len, MAX_TEXT_CAUSES); i++) {
    const EverestIds *cause = faults->causes->pdata[i];
    g_autofree char *title = everest_cause_format_title(row, i);
    g_autofree char *locations = everest_cause_format_locations(row, i);
    g_autoptr(GPtrArray) labels = get_shown_trace(row, faults->tests->pdata[cause->data[0]]);
    g_autofree char *trace = everest_trace_text_short(labels);
    everest_text_line(text, _("Cause %u: %s"), i + 1, title);
    everest_text_line(text, _("    in %s"), locations);
    everest_text_line(text, _("    shortest trace: %s"), trace);
  }
  if (faults->causes->len > MAX_TEXT_CAUSES)
    everest_text_line(text, "%s", _("The JSON report has the other causes."));
}

void everest_causes_write_json(const EverestCheckRow *row, EverestJsonFunc write_test,
                               JsonBuilder *json)
{
  const EverestFaultSummary *faults = row->conformance ? row->conformance->faults : nullptr;
  if (!faults)
    return;
  everest_json_int(json, "fault_count", faults->tests->len);
  everest_json_bool(json, "all_faults_found", faults->is_complete);
  json_builder_begin_array(json_builder_set_member_name(json, "causes"));
  for (guint i = 0; i < faults->causes->len; i++) {
    const EverestIds *cause = faults->causes->pdata[i];
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (gsize j = 0; j < cause->len; j++)
      g_ptr_array_add(tests, faults->tests->pdata[cause->data[j]]);
    g_autofree char *description = format_cause(row, tests->pdata[0]);
    json_builder_begin_object(json);
    everest_json_string(json, "description", description);
    everest_json_objects(json, "faults", tests, write_test);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
}

/* Returns `trace` with each run of one label as "label×count". */
static GPtrArray *encode_runs(const GPtrArray *trace)
{
  GPtrArray *steps = everest_strings_new();
  for (guint start = 0, end = 0; start < trace->len; start = end) {
    while (end < trace->len && g_str_equal(trace->pdata[end], trace->pdata[start]))
      end++;
    if (end - start >= MIN_RUN_LENGTH) {
      everest_strings_add(steps, "%s×%u", (const char *)trace->pdata[start], end - start);
    } else {
      g_ptr_array_add(steps, g_strdup(trace->pdata[start]));
      end = start + 1;
    }
  }
  return steps;
}

static GPtrArray *get_encoded_trace(const EverestCheckRow *row, const EverestTestCase *test)
{
  g_autoptr(GPtrArray) trace = get_shown_trace(row, test);
  return encode_runs(trace);
}

char *everest_test_case_format_row(const EverestCheckRow *row, guint index)
{
  const GPtrArray *tests = row->conformance->tests;
  g_autoptr(GPtrArray) trace = get_shown_trace(row, tests->pdata[index]);
  g_autofree char *plain = everest_trace_text(trace);
  if (g_utf8_strlen(plain, -1) <= LINE_CHARACTERS)
    return g_steal_pointer(&plain);
  g_autoptr(GPtrArray) steps = encode_runs(trace);
  g_autofree char *encoded = everest_trace_text(steps);
  if (g_utf8_strlen(encoded, -1) <= ROW_CHARACTERS)
    return g_steal_pointer(&encoded);

  /* Keeps the step at which it leaves the neighbouring row, and the last. Rows further apart may
   * still agree in those, so the text starts with the test case's number. */
  g_autoptr(GPtrArray) neighbor =
      get_encoded_trace(row, tests->pdata[index ? index - 1 : MIN(1, tests->len - 1)]);
  guint last = steps->len - 1, branch_index = 0;
  while (branch_index < MIN(last, neighbor->len) &&
         g_str_equal(steps->pdata[branch_index], neighbor->pdata[branch_index]))
    branch_index++;
  g_autoptr(GPtrArray) kept = everest_strings_new();
  for (guint i = 0; i <= last; i++)
    if (i == branch_index || i == last)
      g_ptr_array_add(kept, g_strdup(steps->pdata[i]));
    else if (i == 0 || i == branch_index + 1)
      g_ptr_array_add(kept, g_strdup("…"));
  g_autofree char *text = everest_trace_text(kept);
  return g_strdup_printf("%u: %s", index + 1, text);
}
