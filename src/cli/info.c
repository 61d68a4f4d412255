#include "cli/commands.h"
#include "report/info-report.h"

static gboolean run(EverestCli *cli, GError **error)
{
  if (!everest_cli_parse(cli, nullptr, nullptr, error))
    return FALSE;
  cli->labels.type_from_labels = TRUE;
  g_autoptr(EverestInfo) info = everest_info_run((EverestModelInput){.path = cli->operands[0]},
                                                 &cli->labels, cli->budget, error);
  return info && everest_cli_report(cli, &everest_info_reporter, info, error);
}

const EverestCommand everest_info_command = {
    .name = "info",
    .operands = "MODEL",
    .summary = N_("Show a model's size, labels and properties"),
    .min_operands = 1,
    .max_operands = 1,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run,
};
