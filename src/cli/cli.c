#include "cli/cli.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "parser/load.h"
#include "report/html-report.h"

#include <errno.h>

static char standard_output_path[] = "/dev/stdout";

void everest_cli_clear(EverestCli *cli)
{
  everest_terminal_unwatch();
  g_strfreev(cli->arguments);
  g_strfreev(cli->operands);
  g_clear_pointer(&cli->options, g_ptr_array_unref);
  g_clear_pointer(&cli->strings, g_ptr_array_unref);
  g_clear_pointer(&cli->budget, everest_budget_free);
  g_clear_pointer(&cli->outputs, g_ptr_array_unref);
}

gboolean everest_cli_check_output(EverestCli *cli, const char *output, GError **error)
{
  if (!output)
    return TRUE;
  EverestPlace place = {.file = output};
  if (!everest_file_check_distinct(output, cli->labels.io_file, error))
    return FALSE;
  for (guint i = 0; i < cli->operand_count; i++)
    if (!everest_model_check_distinct(output, cli->operands[i], error))
      return FALSE;
  g_autofree char *absolute = g_canonicalize_filename(output, NULL);
  if (!everest_file_is_stream(output) && everest_strings_contain(cli->outputs, absolute))
    return everest_error_at(error, place,
                            _("two options would write this file; give each a file of its own"));
  g_ptr_array_add(cli->outputs, g_steal_pointer(&absolute));
  return everest_file_check_writable(output, error);
}

static gboolean has_any_ending(const char *path, const char *const *endings)
{
  while (*endings && !everest_file_has_extension(path, *endings))
    endings++;
  return *endings != NULL;
}

gboolean everest_cli_check_report(EverestCli *cli, char **path, GError **error)
{
  static const char *const OTHER_INPUTS[] = {".mpil", ".io", "suite.jsonl", "suite.ini", NULL};
  if (g_strcmp0(*path, "-") == 0) {
    *path = standard_output_path;
    if (cli->is_stdout_taken || cli->json)
      return everest_error_set(
          error, EVEREST_ERROR_INPUT,
          _("two options would write to standard output; give one of them a file"));
    cli->is_stdout_taken = true;
    return TRUE;
  }
  const char *report = *path;
  if (!everest_cli_check_output(cli, report, error))
    return FALSE;
  if (!report || !g_file_test(report, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  g_auto(GStrv) models = everest_model_extensions();
  if (has_any_ending(report, (const char *const *)models) || has_any_ending(report, OTHER_INPUTS))
    return everest_error_at(error, (EverestPlace){.file = report},
                            _("a report never replaces a model, a program or a part of a suite; "
                              "name another file to write"));
  return TRUE;
}

static gboolean save(const char *path, char *owned_text, GError **error)
{
  g_autofree char *text = owned_text;
  return everest_file_write_text(path, text, error);
}

/* The checks of a report's path may not have run, so only a report of the same kind is replaced. */
static void invalidate_report(const char *path, char *owned_text, const char *signature)
{
  g_autofree char *text = owned_text;
  if (!path || g_str_equal(path, "-"))
    return;
  char head[128] = "";
  FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) && !everest_file_is_stream(path)
                     ? fopen(path, "re")
                     : nullptr;
  if (stream) {
    head[fread(head, 1, sizeof head - 1, stream)] = '\0';
    fclose(stream);
  }
  g_auto(GStrv) models = everest_model_extensions();
  if (stream ? g_regex_match_simple(signature, head, G_REGEX_ANCHORED | G_REGEX_RAW, 0)
             : (everest_file_is_stream(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) &&
                   !has_any_ending(path, (const char *const *)models))
    everest_file_write_text(path, text, nullptr);
}

void everest_cli_invalidate_reports(EverestCli *cli, const GError *failure)
{
  invalidate_report(cli->junit_path, everest_report_junit(&everest_error_reporter, failure),
                    "<\\?xml.*\\n<testsuites>\\n  <testsuite name=\"everest\"");
  invalidate_report(cli->csv_path, everest_report_csv(&everest_error_reporter, failure),
                    "\"(implementation|iut file)\",\"(verdict|tp file)\"");
  invalidate_report(cli->html_path, everest_error_html(failure),
                    "<!DOCTYPE html>\\n<html lang=.*\\n<head>\\n<meta charset=\"utf-8\"/>");
}

gboolean everest_cli_report(EverestCli *cli, const EverestReporter *reporter, gconstpointer result,
                            GError **error)
{
  everest_terminal_unwatch();
  if (cli->junit_path && reporter->junit &&
      !save(cli->junit_path, everest_report_junit(reporter, result), error))
    return FALSE;
  if (cli->csv_path && reporter->csv &&
      !save(cli->csv_path, everest_report_csv(reporter, result), error))
    return FALSE;

  const GPtrArray *warnings = reporter->warnings(result);
  for (guint i = 0; warnings && i < warnings->len; i++)
    everest_terminal_complain(_("warning: %s"), (const char *)warnings->pdata[i]);
  g_autofree char *output =
      cli->json ? everest_report_json(reporter, result)
                : everest_report_text(reporter, result,
                                      !cli->is_stdout_taken && everest_terminal_wants_colour());
  cli->outcome = reporter->outcome(result);
  FILE *stream = cli->is_stdout_taken ? stderr : stdout;
  if ((fputs(output, stream) < 0 || fflush(stream) != 0) && errno != EPIPE)
    return everest_file_cannot_write(_("standard output"), errno, error);
  return TRUE;
}
