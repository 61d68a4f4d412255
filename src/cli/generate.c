#include "cli/commands.h"
#include "report/generate-report.h"

#include <stdio.h>

static void show_size(const EverestGenerateResult *result)
{
  g_autofree char *sentence = everest_generate_size_sentence(result);
  g_autofree char *printable = everest_text_printable(sentence);
  puts(printable);
  fflush(stdout);
}

static gboolean run(EverestCli *cli, GError **error)
{
  EverestGenerateOptions options = {.request.labels = &cli->labels};
  if (!everest_cli_parse(cli, everest_generate_table, &options, error))
    return FALSE;
  if (!options.dry_run && !(options.output_directory && *options.output_directory))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("name the folder to write with --out DIR, or use --dry-run"));
  EverestGenerateRequest request = options.request;
  if (request.buffers && cli->operand_count < 2)
    return everest_error_in_field(error, "buffer", _("a buffer needs at least two components"));
  if (request.method == EVEREST_METHOD_COMPLETE && !everest_cli_is_given(cli, "list"))
    request.listed = 0;

  g_autofree EverestModelInput *inputs =
      everest_model_inputs_new(cli->operands, cli->operand_count);
  request.specifications = inputs;
  request.specification_count = cli->operand_count;
  g_autoptr(EverestGenerateResult) result = everest_generate(&request, cli->budget, error);
  if (!result)
    return FALSE;
  everest_generate_warn_of_deadlocks(result);
  if (!cli->json)
    show_size(result);
  return (options.dry_run ||
          everest_generate_save(result, options.output_directory, cli->budget, error)) &&
         everest_cli_report(cli, &everest_generate_reporter, result, error);
}

const EverestCommand everest_generate_command = {
    .name = "generate",
    .operands = "SPEC... --out DIR",
    .summary = N_("Generate a test suite from a specification, or from its components"),
    .min_operands = 1,
    .max_operands = G_MAXUINT,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run,
};
