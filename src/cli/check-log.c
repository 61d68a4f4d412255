#include "base/file.h"
#include "cli/commands.h"
#include "report/check-log-report.h"

static gboolean run_check_log(EverestCli *cli, GError **error)
{
  EverestCheckLogRequest request = {.labels = &cli->labels};
  if (!everest_cli_parse(cli, everest_check_log_table, &request, error) ||
      !everest_file_check_distinct(cli->junit_path, request.map, error))
    return false;
  request.specification.path = cli->operands[0];
  request.logs = (const char *const *)cli->operands + 1;
  g_autoptr(EverestCheckLogResult) result = everest_check_log(&request, cli->budget, error);
  return result && everest_cli_report(cli, &everest_check_log_reporter, result, error);
}

const EverestCommand everest_check_log_command = {
    .name = "check-log",
    .operands = "SPEC LOG...",
    .summary = N_("Judge recorded traces by a model"),
    .min_operands = 2,
    .max_operands = G_MAXUINT,
    .flags = EVEREST_COMMAND_MODELS | EVEREST_COMMAND_JUNIT,
    .run = run_check_log,
};
