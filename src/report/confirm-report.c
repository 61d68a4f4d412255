#include "report/confirm-report.h"

#include "base/i18n.h"
#include "report/check-report.h"
#include "report/learned-bound-report.h"
#include "report/live-test-report.h"

static bool is_confirmed(const EverestConfirmResult *result)
{
  return result->replay && everest_live_test_verdict(result->replay) == EVEREST_VERDICT_FAIL;
}

char *everest_confirm_format_sentence(const EverestConfirmResult *result)
{
  const EverestCheckRow *row = result->check->rows->pdata[0];
  if (!result->replay) {
    g_autofree char *sentence = everest_check_row_sentence(row);
    return g_strdup_printf(_("%s The program was not started."), sentence);
  }
  if (is_confirmed(result)) {
    g_autofree char *fault = everest_live_fault_sentence(result->replay, 0);
    return g_strdup_printf(_("Confirmed on the program. %s"), fault);
  }
  if (everest_live_test_verdict(result->replay) != EVEREST_VERDICT_PASS)
    return everest_live_test_sentence(result->replay);
  if (row->learned.unlearned_inputs) {
    g_autofree char *reason = everest_learned_bound_format_unlearned(&row->learned);
    return g_strdup_printf(
        _("Not confirmed. The program does not show the learned model’s fault. %s"), reason);
  }
  g_autofree char *fault = everest_test_case_sentence(row, row->conformance->tests->pdata[0]);
  return g_strdup_printf(_("Not confirmed. The program does not show the learned model’s fault; "
                           "learn it again, with more extra states. %s"),
                         fault);
}

static EverestOutcome get_outcome(const void *result)
{
  return everest_confirm_get_outcome(result);
}

static const GPtrArray *get_warnings(const void *result)
{
  return ((const EverestConfirmResult *)result)->warnings;
}

static void write_text(const void *result, EverestText *text)
{
  g_autofree char *sentence = everest_confirm_format_sentence(result);
  everest_text_verdict(text, get_outcome(result), "%s", sentence);
}

static void write_json(const void *data, JsonBuilder *json)
{
  const EverestConfirmResult *result = data;
  g_autofree char *sentence = everest_confirm_format_sentence(result);
  everest_json_bool(json, "confirmed", is_confirmed(result));
  everest_json_string(json, "explanation", sentence);
  json_builder_begin_object(json_builder_set_member_name(json, "check"));
  everest_check_reporter.json(result->check, json);
  json_builder_end_object(json);
  if (!result->replay)
    return;
  json_builder_begin_object(json_builder_set_member_name(json, "replay"));
  everest_live_test_reporter.json(result->replay, json);
  json_builder_end_object(json);
}

const EverestReporter everest_confirm_reporter = {
    .outcome = get_outcome,
    .warnings = get_warnings,
    .text = write_text,
    .json = write_json,
};
