#include "base/file.h"
#include "cli/commands.h"
#include "report/explore-report.h"

static gboolean run_explore(EverestCli *cli, GError **error)
{
  EverestExploreRequest request = {};
  if (!everest_cli_parse(cli, everest_explore_table, &request, error) ||
      !everest_cli_check_output(cli, request.model_path, error) ||
      !everest_file_check_distinct(cli->junit_path, request.replay, error))
    return FALSE;

  request.program = cli->operands[0];
  g_autoptr(EverestExploreResult) result = everest_explore(&request, cli->budget, error);
  if (result && everest_cli_is_given(cli, "delivery") &&
      result->options.delivery != request.options.delivery)
    return everest_error_at(error, (EverestPlace){.file = request.replay},
                            _("this was saved under %s delivery; leave out --delivery"),
                            everest_delivery_name(result->options.delivery));
  return result && everest_cli_report(cli, &everest_explore_reporter, result, error);
}

const EverestCommand everest_explore_command = {
    .name = "explore",
    .operands = "PROGRAM",
    .summary = N_("Find the inputs and message orders that break a message-passing program"),
    .min_operands = 1,
    .max_operands = 1,
    .flags = EVEREST_COMMAND_JUNIT,
    .run = run_explore,
};
