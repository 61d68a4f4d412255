#include "base/file.h"
#include "cli/commands.h"
#include "cli/gates.h"
#include "report/live-test-report.h"
#include "report/run-html.h"

static const EverestOptionSpec OPTIONS[] = {
    {"replay", "FILE", N_("Follow the steps of a log that test or run wrote"),
     EVEREST_OPTION(PATH, EverestLiveTestRequest, replay)},
    {},
};

static gboolean run_test(EverestCli *cli, GError **error)
{
  EverestLiveOptions live = {};
  EverestLiveTestRequest request = {.labels = &cli->labels, .live = &live};
  everest_cli_add_options(cli, everest_walk_table, &request.walk);
  everest_cli_add_options(cli, OPTIONS, &request);
  everest_cli_add_options(cli, everest_gate_table, &request.gates);
  if (!everest_cli_parse(cli, everest_live_table, &live, error) ||
      !everest_cli_check_live(cli, &live, error) ||
      !everest_cli_prepare_gates(cli, &request.gates, &live, error) ||
      !everest_file_check_distinct(cli->html_path, request.replay, error) ||
      !everest_file_check_distinct(cli->junit_path, request.replay, error))
    return FALSE;
  if ((cli->operand_count > 1) == (everest_live_options_name(&live) != NULL))
    return everest_error_set(
        error, EVEREST_ERROR_INPUT,
        _("after the specification, name either a model, or a program with --command, --connect, --listen or --http"));
  if (request.replay && (everest_cli_is_given(cli, "steps") || everest_cli_is_given(cli, "seed")))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("--replay follows its log; leave out --steps and --seed"));

  request.specification.path = cli->operands[0];
  request.implementation.path = cli->operands[1];
  everest_cli_randomize_seed(cli, &request.walk.seed);
  g_autoptr(EverestLiveTestResult) result = everest_live_test(&request, cli->budget, error);
  g_autofree char *html =
      result && cli->html_path ? everest_live_test_format_html(result, cli->budget) : nullptr;
  return result && (!html || everest_file_write_text(cli->html_path, html, error)) &&
         everest_cli_report(cli, &everest_live_test_reporter, result, error);
}

const EverestCommand everest_test_command = {
    .name = "test",
    .operands = "SPEC [IUT]",
    .summary = N_("Test a live program or a model on the fly"),
    .min_operands = 1,
    .max_operands = 2,
    .flags = EVEREST_COMMAND_MODELS | EVEREST_COMMAND_JUNIT | EVEREST_COMMAND_HTML,
    .run = run_test,
};
