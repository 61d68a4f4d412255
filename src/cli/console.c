#include "cli/commands.h"
#include "report/console-report.h"
#include "sut/transport/line-stream.h"

#include <stdio.h>
#include <unistd.h>

/* Text is printed after each input; JSON, at the end. */
static void print_entries(const EverestCli *cli, GPtrArray *entries)
{
  if (cli->json)
    return;
  g_autofree char *text = everest_report_text(&everest_console_reporter, entries, false);
  fputs(text, stdout);
  fflush(stdout);
  g_ptr_array_set_size(entries, 0);
}

/* Resets the program if `input` is null. */
static bool send_input(EverestCli *cli, EverestConsole *console, const char *input,
                       GPtrArray *entries, GError **error)
{
  bool succeeded = false;
  if (!input)
    succeeded = everest_console_reset(console, entries, cli->budget, error);
  else if (*input == '>')
    succeeded = everest_console_send_line(console, input + 1 + (input[1] == ' '), entries,
                                          cli->budget, error);
  else
    succeeded = everest_console_send_input(console, input, entries, cli->budget, error);
  print_entries(cli, entries);
  return succeeded;
}

static bool send_standard_input(EverestCli *cli, EverestConsole *console, GPtrArray *entries,
                                GError **error)
{
  g_autoptr(EverestLineStream) stream = everest_line_stream_new(STDIN_FILENO, -1);
  for (;;) {
    EverestObservation line = everest_line_stream_read(stream, G_MAXINT64, cli->budget, error);
    if (line.kind != EVEREST_OBSERVATION_OUTPUT)
      return line.kind == EVEREST_OBSERVATION_END_OF_STREAM;
    if (*line.text && !send_input(cli, console, line.text, entries, error))
      return false;
  }
}

static gboolean run_console(EverestCli *cli, GError **error)
{
  EverestLiveOptions live = {};
  if (!everest_cli_parse(cli, everest_live_table, &live, error))
    return false;
  static const char *const UNUSED_OPTIONS[] = {"grace", "patient", "log", "jobs"};
  for (gsize i = 0; i < G_N_ELEMENTS(UNUSED_OPTIONS); i++)
    if (everest_cli_is_given(cli, UNUSED_OPTIONS[i]))
      return everest_error_set(error, EVEREST_ERROR_INPUT,
                               _("--%s has no effect on the console; leave it out"),
                               UNUSED_OPTIONS[i]);
  g_autoptr(EverestConsole) console = everest_console_new(&live, error);
  g_autoptr(GPtrArray) entries = everest_console_entries_new();
  if (!console || !send_input(cli, console, nullptr, entries, error))
    return false;
  for (guint i = 0; i < cli->operand_count; i++)
    if (!send_input(cli, console, cli->operands[i], entries, error))
      return false;
  return (cli->operand_count || send_standard_input(cli, console, entries, error)) &&
         everest_cli_report(cli, &everest_console_reporter, entries, error);
}

const EverestCommand everest_console_command = {
    .name = "console",
    .operands = "[INPUT...]",
    .summary = N_("Send inputs to a live program, and show the bytes beside the labels"),
    .max_operands = G_MAXUINT,
    .run = run_console,
};
