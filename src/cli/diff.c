#include "cli/commands.h"
#include "report/diff-report.h"

static const EverestOptionSpec OPTIONS[] = {
    {"out", "FILE", N_("Write the merged graph to this picture or .dot file"),
     EVEREST_OPTION(PATH, EverestDiffRequest, output), .short_name = 'o'},
    {"unchanged", nullptr, N_("Keep the unchanged transitions in the merged graph"),
     EVEREST_OPTION(FLAG, EverestDiffRequest, shows_unchanged)},
    {"changes", "N", N_("List this many changes (default: 2000)"),
     EVEREST_OPTION(INTEGER, EverestDiffRequest, options.max_change_count),
     .range = {1, EVEREST_MAX_LISTED_CHANGES}, .default_value = EVEREST_DEFAULT_LISTED_CHANGES},
    {},
};

static gboolean run_diff(EverestCli *cli, GError **error)
{
  EverestDiffRequest request = {.labels = &cli->labels};
  if (!everest_cli_parse(cli, OPTIONS, &request, error) ||
      !everest_cli_check_output(cli, request.output, error))
    return FALSE;
  if (!everest_cli_is_given(cli, "changes"))
    request.options.max_change_count = 0;
  cli->labels.type_from_labels = TRUE;
  request.models[0].path = cli->operands[0];
  request.models[1].path = cli->operands[1];
  g_autoptr(EverestDiffResult) result = everest_diff_run(&request, cli->budget, error);
  return result && everest_cli_report(cli, &everest_diff_reporter, result, error);
}

const EverestCommand everest_diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = N_("Match the states of two models, and list the changes from one to the other"),
    .min_operands = 2,
    .max_operands = 2,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run_diff,
};
