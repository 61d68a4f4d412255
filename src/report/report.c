#include "report/report.h"

#include "base/i18n.h"
#include "base/json.h"

char *everest_report_text(const EverestReporter *reporter, gconstpointer result, gboolean colour)
{
  EverestText text = {g_string_new(NULL), colour};
  reporter->text(result, &text);
  return g_string_free(text.string, FALSE);
}

char *everest_report_json(const EverestReporter *reporter, gconstpointer result)
{
  g_auto(EverestUntranslated) scope = everest_untranslated();
  g_autoptr(JsonBuilder) json = json_builder_new();
  json_builder_begin_object(json);
  reporter->json(result, json);
  everest_json_strings(json, "warnings", reporter->warnings(result));
  json_builder_end_object(json);
  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree char *line = everest_json_format(root, FALSE);
  return g_strconcat(line, "\n", NULL);
}

char *everest_report_junit(const EverestReporter *reporter, gconstpointer result)
{
  g_auto(EverestUntranslated) scope = everest_untranslated();
  EverestJunit junit = {.cases = g_string_new(NULL)};
  reporter->junit(result, &junit);
  return everest_junit_finish(&junit);
}

char *everest_report_csv(const EverestReporter *reporter, gconstpointer result)
{
  g_auto(EverestUntranslated) scope = everest_untranslated();
  GString *csv = g_string_new(NULL);
  reporter->csv(result, csv);
  return g_string_free(csv, FALSE);
}

char *everest_report_as(const EverestReporter *reporter, gconstpointer result,
                        const char *extension)
{
  if (g_str_equal(extension, "csv") && reporter->csv)
    return everest_report_csv(reporter, result);
  if (g_str_equal(extension, "xml") && reporter->junit)
    return everest_report_junit(reporter, result);
  return everest_report_json(reporter, result);
}

static EverestOutcome error_outcome(gconstpointer error)
{
  return everest_outcome_of_error(error);
}

static const GPtrArray *error_warnings(gconstpointer)
{
  return NULL;
}

static void error_text(gconstpointer error, EverestText *text)
{
  const char *message = ((const GError *)error)->message;
  if (everest_error_is_undecided(error))
    everest_text_verdict(text, EVEREST_OUTCOME_UNDECIDED, _("Undecided: %s."), message);
  else
    everest_text_line(text, "%s", message);
}

static void error_json(gconstpointer error, JsonBuilder *json)
{
  if (everest_error_is_undecided(error))
    everest_json_string(json, "verdict", "undecided");
  everest_json_string(json, "error", ((const GError *)error)->message);
}

static void error_junit(gconstpointer error, EverestJunit *junit)
{
  everest_junit_case(junit, "everest", "run", EVEREST_JUNIT_ERROR, ((const GError *)error)->message,
                     NULL);
}

static void write_error_csv(gconstpointer error, GString *csv)
{
  everest_csv_row(csv, "implementation", "verdict", "explanation", nullptr);
  everest_csv_row(csv, "", "undecided", ((const GError *)error)->message, nullptr);
}

const EverestReporter everest_error_reporter = {
    .outcome = error_outcome,
    .warnings = error_warnings,
    .text = error_text,
    .json = error_json,
    .junit = error_junit,
    .csv = write_error_csv,
};
