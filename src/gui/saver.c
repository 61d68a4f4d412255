#include "gui/saver.h"

#include "base/json.h"
#include "gui/toolkit.h"

typedef struct {
  const EverestSaver *saver;
  gpointer subject;
  char *format, *path;
} Request;

static char *escape_json(const char *message)
{
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), valid);
  g_autofree char *quoted = everest_json_format(node, false);
  return g_strndup(quoted + 1, strlen(quoted) - 2);
}

static char *escape_xml(const char *message)
{
  g_autofree char *printable = everest_text_printable(message);
  return g_markup_escape_text(printable, -1);
}

static char *escape_csv(const char *message)
{
  GString *escaped = g_string_new(message);
  g_string_replace(escaped, "\"", "\"\"", 0);
  return g_string_free(escaped, FALSE);
}

char *everest_format_export(const EverestReporter *reporter, gconstpointer result,
                            const char *format)
{
  g_autofree char *report = everest_report_as(reporter, result, format);
  if (g_str_equal(format, "csv") && reporter->csv)
    return everest_restore_originals(report, escape_csv);
  bool is_junit = g_str_equal(format, "xml") && reporter->junit;
  return everest_restore_originals(report, is_junit ? escape_xml : escape_json);
}

static void request_free(gpointer data)
{
  g_autofree Request *request = data;
  request->saver->free_subject(request->subject);
  g_free(request->format);
  g_free(request->path);
}

static gpointer save(gpointer data, EverestBudget *budget, GError **error)
{
  const Request *request = data;
  if (!request->saver->write(request->subject, request->format, request->path, budget, error))
    return NULL;
  g_autofree char *name = g_filename_display_basename(request->path);
  return g_strdup_printf(_("Saved “%s”"), name);
}

static void on_saved(gpointer owner, gpointer result, const GError *error)
{
  g_autofree char *sentence = result;
  if (sentence)
    everest_toast(owner, sentence);
  else
    everest_tell_not_saved(owner, error->message);
}

void everest_saver_start(const EverestSaver *saver, EverestRunner *runner, gpointer subject,
                         const char *format, const char *path)
{
  static const EverestWork work = {save, on_saved, request_free, g_free};
  Request *request = g_new(Request, 1);
  *request = (Request){saver, subject, g_strdup(format), g_strdup(path)};
  everest_runner_start(runner, &work, request);
}
