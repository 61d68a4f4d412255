#include "cli/commands.h"
#include "report/confirm-report.h"

static gboolean run_confirm(EverestCli *cli, GError **error)
{
  EverestLiveOptions live = {};
  EverestConfirmRequest request = {.labels = &cli->labels, .live = &live};
  everest_cli_add_options(cli, everest_ioco_table, &request.options);
  if (!everest_cli_parse(cli, everest_live_table, &live, error) ||
      !everest_cli_check_live(cli, &live, error))
    return false;
  request.specification.path = cli->operands[0];
  request.learned.path = cli->operands[1];
  g_autoptr(EverestConfirmResult) result = everest_confirm_run(&request, cli->budget, error);
  return result && everest_cli_report(cli, &everest_confirm_reporter, result, error);
}

const EverestCommand everest_confirm_command = {
    .name = "confirm",
    .operands = "SPEC LEARNED",
    .summary = N_("Check a learned model, and repeat its faults on the program"),
    .min_operands = 2,
    .max_operands = 2,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run_confirm,
};
