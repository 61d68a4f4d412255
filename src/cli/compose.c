#include "cli/commands.h"
#include "report/compose-report.h"

static const EverestOptionSpec OPTIONS[] = {
    {"out", "FILE",
     N_("Write the composition to this .aut or .dot file, or draw it as .svg, .png, .pdf or .tex"),
     EVEREST_OPTION(PATH, EverestComposeRequest, output), .short_name = 'o'},
    {"buffer", "CONNECTION=N", N_("Queue up to N events each way on a connection; may be repeated"),
     EVEREST_OPTION(LIST, EverestComposeRequest, buffers)},
    {},
};

static gboolean run(EverestCli *cli, GError **error)
{
  EverestComposeRequest request = {.labels = &cli->labels};
  if (!everest_cli_parse(cli, OPTIONS, &request, error) ||
      !everest_cli_check_output(cli, request.output, error))
    return FALSE;
  cli->labels.type_from_labels = TRUE;
  g_autofree EverestModelInput *components =
      everest_model_inputs_new(cli->operands, cli->operand_count);
  request.components = components;
  request.component_count = cli->operand_count;
  g_autoptr(EverestComposeResult) result = everest_compose(&request, cli->budget, error);
  return result && everest_cli_report(cli, &everest_compose_reporter, result, error);
}

const EverestCommand everest_compose_command = {
    .name = "compose",
    .operands = "MODEL... --out FILE",
    .summary = N_("Compose communicating components, and look for deadlocks between them"),
    .min_operands = 1,
    .max_operands = G_MAXUINT,
    .flags = EVEREST_COMMAND_MODELS | EVEREST_COMMAND_JUNIT,
    .run = run,
};
