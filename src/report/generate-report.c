#include "report/generate-report.h"

#include "base/i18n.h"
#include "generation/files/formats.h"
#include "report/compose-report.h"
#include "report/requirements-report.h"
#include "report/suite-text.h"

constexpr int MOST_EXACT_DIGITS = 160;

static char *multigraph_sentence(const EverestSuite *suite)
{
  const EverestMultigraph *multigraph = suite->multigraph;
  g_autofree char *total = everest_suite_size_text(&suite->size);
  guint64 nodes = everest_multigraph_node_count(multigraph);
  g_autofree char *shape =
      g_strdup_printf(nodes < G_MAXUINT64 ? _("The multigraph has %s levels and %s nodes.")
                                          : _("The multigraph has %s levels and over %s nodes."),
                      everest_count(multigraph->top + 1).text, everest_count(nodes).text);
  g_autofree char *size = g_strdup_printf(
      everest_ngettext(
          "Its %s test purposes are complete for implementations of %s state.",
          "Its %s test purposes are complete for implementations of at most %s states.",
          multigraph->max_states),
      total, everest_count(multigraph->max_states).text);
  return g_strjoin(" ", shape, size,
                   suite->size.exact ? NULL
                                     : _("That number is an estimate: counting them exactly would "
                                         "take too long."),
                   NULL);
}

static void add_size(const EverestGenerateResult *result, GPtrArray *sentences)
{
  everest_strings_add(
      sentences,
      everest_ngettext("The suite has %s test.", "The suite has %s tests.", result->count),
      everest_count(result->count).text);
  everest_strings_add(sentences,
                      everest_ngettext("It sends %s input.", "It sends %s inputs.", result->inputs),
                      everest_count(result->inputs).text);
}

static void add_coverage(const EverestGenerateResult *result, GPtrArray *sentences)
{
  everest_strings_add(
      sentences,
      everest_ngettext("It covers %s transition.", "It covers %s transitions.", result->covered),
      everest_count(result->covered).text);
  if (result->depth > 1)
    everest_strings_add(sentences,
                        everest_ngettext("It covers %s sequence of %u consecutive transitions.",
                                         "It covers %s sequences of %u consecutive transitions.",
                                         result->sequence_count),
                        everest_count(result->sequence_count).text, result->depth);
  if (result->composed)
    everest_strings_add(sentences,
                        everest_ngettext("It covers %s interaction between the components.",
                                         "It covers %s interactions between the components.",
                                         result->interactions),
                        everest_count(result->interactions).text);
  if (result->unreachable)
    everest_strings_add(sentences,
                        everest_ngettext("%s transition cannot be reached.",
                                         "%s transitions cannot be reached.", result->unreachable),
                        everest_count(result->unreachable).text);
  everest_requirements_add_sentences(result->covered_requirements, result->uncovered_requirements,
                                     sentences);
}

static char *purpose_sentence(const EverestGenerateResult *result)
{
  const EverestTest *test = result->suite->tests->pdata[0];
  g_autofree char *way = everest_test_text(test);
  return g_strdup_printf(
      result->complete_graph
          ? _("The complete test graph has %s states. A shortest way to pass: %s.")
          : _("The test case has %s states. A shortest way to pass: %s."),
      everest_count(test->model->state_count).text, way);
}

char *everest_generate_size_sentence(const EverestGenerateResult *result)
{
  if (result->method == EVEREST_METHOD_MULTIGRAPH)
    return multigraph_sentence(result->suite);
  if (result->method == EVEREST_METHOD_PURPOSE)
    return purpose_sentence(result);
  g_autoptr(GPtrArray) sentences = everest_strings_new();
  add_size(result, sentences);
  if (result->method == EVEREST_METHOD_COVER)
    add_coverage(result, sentences);
  else
    everest_strings_add(sentences,
                        _("It catches every faulty deterministic Mealy machine of at most "
                          "%s states; the minimised specification has %s."),
                        everest_count(result->suite->mealy_bound).text,
                        everest_count(result->minimal_states).text);
  if (result->suite->is_partial)
    everest_strings_add(sentences, "%s", everest_get_partial_guarantee_sentence());
  return everest_strings_join(sentences, " ");
}

char *everest_generate_saved_sentence(const EverestGenerateResult *result)
{
  if (!result->folder)
    return g_strdup(_("Nothing was written."));
  g_autofree char *folder = g_filename_display_name(result->folder);
  if (result->method != EVEREST_METHOD_MULTIGRAPH)
    return g_strdup_printf(
        everest_ngettext("Wrote %s test to %s.", "Wrote %s tests to %s.", result->count),
        everest_count(result->count).text, folder);
  if (result->count == 0)
    return g_strdup_printf(_("Wrote the multigraph to %s."), folder);
  return g_strdup_printf(everest_ngettext("Wrote the multigraph and %s test purpose to %s.",
                                          "Wrote the multigraph and %s test purposes to %s.",
                                          result->count),
                         everest_count(result->count).text, folder);
}

void everest_generate_warn_of_deadlocks(EverestGenerateResult *result)
{
  if (result->composed)
    everest_compose_warn_of_deadlocks(result->composed, result->warnings);
}

static EverestOutcome outcome(gconstpointer)
{
  return EVEREST_OUTCOME_OK;
}

static const GPtrArray *warnings(gconstpointer result)
{
  return ((const EverestGenerateResult *)result)->warnings;
}

static void write_test(const EverestTest *test, EverestText *text)
{
  g_autofree char *name = everest_test_name(test);
  if (everest_test_is_purpose(test)) {
    g_autofree char *way = everest_test_text(test);
    everest_text_line(text, "  %s  %s", name, way);
  } else {
    everest_text_line(text, "%s", name);
    everest_test_write_steps(test, text);
  }
}

static void write_text(gconstpointer data, EverestText *text)
{
  const EverestGenerateResult *result = data;
  const EverestSuite *suite = result->suite;
  if (suite->size.exact && everest_suite_size_count(&suite->size) == G_MAXUINT64 &&
      strlen(suite->size.exact) <= MOST_EXACT_DIGITS)
    everest_text_line(text, _("Exactly: %s"), suite->size.exact);
  for (guint i = 0; i < result->tests->len; i++)
    write_test(result->tests->pdata[i], text);
  guint64 unlisted = result->count - result->tests->len;
  if (unlisted && result->tests->len)
    everest_text_line(text, everest_ngettext("… and %s more", "… and %s more", unlisted),
                      everest_count(unlisted).text);
  g_autofree char *saved = everest_generate_saved_sentence(result);
  everest_text_verdict(text, EVEREST_OUTCOME_OK, "%s", saved);
  if (result->folder && suite->multigraph && !everest_multigraph_file_has_graph(suite->multigraph))
    everest_text_line(text, _("The graph is too large to be worth writing out, so its file holds "
                              "the bound and the specification, from which it is rebuilt."));
}

static void test_json(gconstpointer item, JsonBuilder *json)
{
  const EverestTest *test = item;
  EverestTestNode end;
  g_autofree char *name = everest_test_name(test);
  g_autoptr(GPtrArray) outline = everest_test_outline(test, &end);
  everest_json_string(json, "name", name);
  everest_json_strings(json, "trace", outline);
  if (everest_test_is_purpose(test)) {
    g_autoptr(GPtrArray) forbidden = everest_test_forbidden(test, end);
    everest_json_strings(json, "forbidden", forbidden);
  }
  if (test->covers)
    everest_json_strings(json, "covers", test->covers);
}

static void method_json(const EverestGenerateResult *result, JsonBuilder *json)
{
  const EverestMultigraph *multigraph = result->suite->multigraph;
  if (multigraph) {
    everest_json_int(json, "max_states", multigraph->max_states);
    everest_json_int(json, "levels", (gint64)MIN(multigraph->top + 1, G_MAXINT64));
    everest_json_int(json, "nodes",
                     (gint64)MIN(everest_multigraph_node_count(multigraph), G_MAXINT64));
  } else if (result->method == EVEREST_METHOD_COMPLETE) {
    everest_json_int(json, "max_states", result->suite->mealy_bound);
    everest_json_int(json, "minimal_states", result->minimal_states);
    everest_json_bool(json, "partial", result->suite->is_partial);
  } else if (result->method == EVEREST_METHOD_COVER) {
    everest_json_int(json, "covered", (gint64)result->covered);
    everest_json_int(json, "depth", result->depth);
    everest_json_int(json, "sequences",
                     (gint64)(result->depth > 1 ? result->sequence_count : result->covered));
    everest_json_int(json, "unreachable", (gint64)result->unreachable);
    everest_json_int(json, "interactions", (gint64)result->interactions);
    everest_requirements_write_json(result->covered_requirements, result->uncovered_requirements,
                                    json);
  }
}

static void write_json(gconstpointer data, JsonBuilder *json)
{
  const EverestGenerateResult *result = data;
  everest_json_string(json, "method", everest_method_name(result->method));
  everest_json_string(json, "folder", result->folder);
  everest_json_int(json, "tests", (gint64)result->count);
  everest_json_int(json, "inputs", (gint64)result->inputs);
  everest_suite_size_json(&result->suite->size, json);
  method_json(result, json);
  everest_json_objects(json, "listed", result->tests, test_json);
}

const EverestReporter everest_generate_reporter = {
    .outcome = outcome,
    .warnings = warnings,
    .text = write_text,
    .json = write_json,
};
