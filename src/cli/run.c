#include "base/file.h"
#include "cli/commands.h"
#include "cli/gates.h"
#include "report/run-html.h"
#include "report/run-report.h"

constexpr int LISTED = 1000;
constexpr int LISTED_IN_FILES = 1000000;

static gboolean run(EverestCli *cli, GError **error)
{
  EverestRunRequest request = {.labels = &cli->labels};
  EverestLiveOptions live = {};
  everest_cli_add_options(cli, everest_run_table, &request.options);
  everest_cli_add_options(cli, everest_gate_table, &request.gates);
  if (!everest_cli_parse(cli, everest_live_table, &live, error) ||
      !everest_cli_check_live(cli, &live, error) ||
      !everest_cli_prepare_gates(cli, &request.gates, &live, error))
    return FALSE;
  if ((cli->operand_count > 1) == (everest_live_options_name(&live) != NULL))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("after the suite, name either models, or a program with --command, "
                               "--connect, --listen or --http"));

  request.options.listed = cli->csv_path || cli->junit_path ? LISTED_IN_FILES : LISTED;
  g_autofree EverestModelInput *inputs =
      everest_model_inputs_new(cli->operands + 1, cli->operand_count - 1);
  request.suite_path = cli->operands[0];
  request.implementations = inputs;
  request.implementation_count = cli->operand_count - 1;
  request.live = request.implementation_count ? NULL : &live;
  g_autoptr(EverestRunResult) result = everest_run(&request, cli->budget, error);
  g_autofree char *html =
      result && cli->html_path ? everest_run_format_html(result, cli->budget) : nullptr;
  return result && (!html || everest_file_write_text(cli->html_path, html, error)) &&
         everest_cli_report(cli, &everest_run_reporter, result, error);
}

const EverestCommand everest_run_command = {
    .name = "run",
    .operands = "SUITE [IUT...]",
    .summary = N_("Run a suite against models or a live program"),
    .min_operands = 1,
    .max_operands = G_MAXUINT,
    .flags =
        EVEREST_COMMAND_MODELS | EVEREST_COMMAND_JUNIT | EVEREST_COMMAND_CSV | EVEREST_COMMAND_HTML,
    .run = run,
};
