/* A project's report is the reports of its checks, in order. */
#include "options/project-run.h"

static const GPtrArray *get_checks(const void *result)
{
  return ((const EverestProjectResult *)result)->checks;
}

static EverestOutcome get_check_outcome(const EverestProjectCheck *check)
{
  return check->reporter->outcome(check->result);
}

static EverestOutcome get_outcome(const void *result)
{
  EverestOutcome worst = EVEREST_OUTCOME_OK;
  for (guint i = 0; i < get_checks(result)->len; i++)
    worst = everest_outcome_worse(worst, get_check_outcome(get_checks(result)->pdata[i]));
  return worst;
}

static const GPtrArray *get_warnings(const void *result)
{
  return ((const EverestProjectResult *)result)->warnings;
}

static void write_text(const void *result, EverestText *text)
{
  for (guint i = 0; i < get_checks(result)->len; i++) {
    const EverestProjectCheck *check = get_checks(result)->pdata[i];
    everest_text_line(text, "%s[%s]", i ? "\n" : "", check->name);
    check->reporter->text(check->result, text);
  }
}

static void write_check_json(const void *item, JsonBuilder *json)
{
  const EverestProjectCheck *check = item;
  everest_json_string(json, "check", check->name);
  everest_json_int(json, "status", get_check_outcome(check));
  check->reporter->json(check->result, json);
}

static void write_json(const void *result, JsonBuilder *json)
{
  everest_json_string(json, "project", ((const EverestProjectResult *)result)->path);
  everest_json_objects(json, "checks", get_checks(result), write_check_json);
}

static void write_junit(const void *result, EverestJunit *junit)
{
  for (guint i = 0; i < get_checks(result)->len; i++) {
    const EverestProjectCheck *check = get_checks(result)->pdata[i];
    check->reporter->junit(check->result, junit);
  }
}

/* A check without a table of its own gets one row, so that none is missing from the file. */
static void write_csv(const void *result, GString *csv)
{
  for (guint i = 0; i < get_checks(result)->len; i++) {
    const EverestProjectCheck *check = get_checks(result)->pdata[i];
    if (i)
      g_string_append(csv, "\r\n");
    if (check->reporter->csv && check->reporter != &everest_error_reporter) {
      check->reporter->csv(check->result, csv);
      continue;
    }
    g_autofree char *status = g_strdup_printf("%d", get_check_outcome(check));
    g_autofree char *report = everest_report_text(check->reporter, check->result, false);
    everest_csv_row(csv, "check", "status", "explanation", nullptr);
    everest_csv_row(csv, check->name, status, g_strchomp(report), nullptr);
  }
}

const EverestReporter everest_project_reporter = {
    .outcome = get_outcome,
    .warnings = get_warnings,
    .text = write_text,
    .json = write_json,
    .junit = write_junit,
    .csv = write_csv,
};
