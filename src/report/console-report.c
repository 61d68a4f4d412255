#include "report/console-report.h"

constexpr glong LABEL_COLUMN_WIDTH = 20;

static EverestOutcome get_outcome(const void *)
{
  return EVEREST_OUTCOME_OK;
}

static const GPtrArray *get_warnings(const void *)
{
  return nullptr;
}

static void write_text(const void *result, EverestText *text)
{
  const GPtrArray *entries = result;
  for (guint i = 0; i < entries->len; i++) {
    const EverestConsoleEntry *entry = entries->pdata[i];
    if (entry->kind == EVEREST_CONSOLE_SILENCE || entry->kind == EVEREST_CONSOLE_ENDED) {
      everest_text_line(text, "%s", entry->label ? entry->label : entry->text);
      continue;
    }
    const char *label = entry->label ? entry->label : "";
    everest_text_line(text, "%s%*s %s%c %s", label,
                      (int)MAX(LABEL_COLUMN_WIDTH - g_utf8_strlen(label, -1), 0), "",
                      entry->connection ? entry->connection : "",
                      entry->kind == EVEREST_CONSOLE_SENT ? '>' : '<', entry->text);
  }
}

static void write_entry(const void *item, JsonBuilder *json)
{
  static const char *const KINDS[] = {[EVEREST_CONSOLE_SENT] = "sent",
                                      [EVEREST_CONSOLE_RECEIVED] = "received",
                                      [EVEREST_CONSOLE_SILENCE] = "silence",
                                      [EVEREST_CONSOLE_ENDED] = "ended"};
  const EverestConsoleEntry *entry = item;
  everest_json_string(json, "kind", KINDS[entry->kind]);
  everest_json_string(json, "label", entry->label);
  everest_json_string(json, "text", entry->text);
  everest_json_string(json, "connection", entry->connection);
}

static void write_json(const void *result, JsonBuilder *json)
{
  everest_json_objects(json, "entries", result, write_entry);
}

const EverestReporter everest_console_reporter = {
    .outcome = get_outcome, .warnings = get_warnings, .text = write_text, .json = write_json};
