#include "cli/commands.h"
#include "cli/terminal.h"
#include "report/learn-report.h"

static void show_progress(const EverestLearnStatistics *statistics, const EverestLts *, void *)
{
  everest_terminal_set_status(everest_learn_format_statistics(statistics));
}

static void print_warning(const char *warning, void *printed_warnings)
{
  everest_terminal_complain(_("warning: %s"), warning);
  g_ptr_array_add(printed_warnings, g_strdup(warning));
}

static gboolean run_learn(EverestCli *cli, GError **error)
{
  EverestLiveOptions live = {};
  EverestLearnRequest request = {.live = &live, .labels = &cli->labels, .listener = show_progress};
  everest_cli_add_options(cli, everest_learn_table, &request);
  if (!everest_cli_parse(cli, everest_live_table, &live, error) ||
      !everest_cli_check_output(cli, request.output_path, error) ||
      !everest_cli_check_output(cli, request.cache_path, error) ||
      !everest_cli_check_live(cli, &live, error))
    return false;
  if ((cli->operand_count > 0) == (everest_live_options_name(&live) != nullptr))
    return everest_error_set(
        error, EVEREST_ERROR_INPUT,
        _("name either a model, or a program with --command, --connect, --listen or --http"));
  request.implementation.path = cli->operand_count ? cli->operands[0] : nullptr;
  request.inputs = cli->labels.inputs;
  /* A run resumes by asking the same queries again. */
  if (!request.cache_path)
    everest_cli_randomize_seed(cli, &request.seed);
  g_autoptr(GPtrArray) printed_warnings = everest_strings_new();
  request.listener_data = printed_warnings;
  request.warning_listener = cli->json ? nullptr : print_warning;
  g_autoptr(EverestLearnResult) result = everest_learn_run(&request, cli->budget, error);
  for (guint i = result ? result->warnings->len : 0; i-- > 0;)
    if (everest_strings_contain(printed_warnings, result->warnings->pdata[i]))
      g_ptr_array_remove_index(result->warnings, i);
  return result && everest_cli_report(cli, &everest_learn_reporter, result, error);
}

const EverestCommand everest_learn_command = {
    .name = "learn",
    .operands = "[MODEL]",
    .summary = N_("Learn a Mealy machine from a live program, or from a model"),
    .max_operands = 1,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run_learn,
};
