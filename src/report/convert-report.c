#include "report/convert-report.h"

#include "base/i18n.h"
#include "report/info-report.h"

static EverestOutcome conversion_outcome(gconstpointer)
{
  return EVEREST_OUTCOME_OK;
}

static const GPtrArray *conversion_warnings(gconstpointer result)
{
  return ((const EverestConversion *)result)->warnings;
}

static void conversion_text(gconstpointer data, EverestText *text)
{
  const EverestConversion *result = data;
  g_autofree char *read = everest_size_text(result->read);
  g_autofree char *written = everest_size_text(result->written);
  if (result->processes)
    everest_text_line(
        text,
        everest_ngettext("Wrote %s: %s process.", "Wrote %s: %s processes.", result->processes),
        result->output, everest_count(result->processes).text);
  else if (result->reduced)
    everest_text_line(text, _("Wrote %s: %s (reduced from %s)."), result->output, written, read);
  else
    everest_text_line(text, _("Wrote %s: %s."), result->output, written);
}

static void conversion_json(gconstpointer data, JsonBuilder *json)
{
  const EverestConversion *result = data;
  everest_json_string(json, "output", result->output);
  everest_json_int(json, "states", result->written.states);
  everest_json_int(json, "transitions", result->written.transitions);
  if (result->processes)
    everest_json_int(json, "processes", result->processes);
  everest_json_int(json, "states_read", result->read.states);
  everest_json_int(json, "transitions_read", result->read.transitions);
}

const EverestReporter everest_conversion_reporter = {
    .outcome = conversion_outcome,
    .warnings = conversion_warnings,
    .text = conversion_text,
    .json = conversion_json,
};
