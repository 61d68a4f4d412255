/* The `ioco` and `lang` commands. */
#include "base/file.h"
#include "cli/commands.h"
#include "report/check-report.h"
#include "report/html-report.h"

static gboolean check(EverestCli *cli, const EverestOptionSpec *table, EverestRelation relation,
                      GError **error)
{
  EverestCheckOptions options = {.relation = relation};
  if (!everest_cli_parse(cli, table, &options, error))
    return FALSE;
  options.keeps_test_order = everest_cli_is_given(cli, "tests");
  g_autofree EverestModelInput *inputs =
      everest_model_inputs_new(cli->operands, cli->operand_count);
  const EverestCheckRequest request = {inputs[0], inputs + 1, cli->operand_count - 1, &cli->labels,
                                       options};
  g_autoptr(EverestCheckResult) result = everest_check(&request, cli->budget, error);
  if (!result)
    return FALSE;
  g_autofree char *html = cli->html_path ? everest_check_html(result, cli->budget) : NULL;
  return (!html || everest_file_write_text(cli->html_path, html, error)) &&
         everest_cli_report(cli, &everest_check_reporter, result, error);
}

static gboolean run_ioco(EverestCli *cli, GError **error)
{
  return check(cli, everest_ioco_table, EVEREST_RELATION_IOCO, error);
}

static gboolean run_lang(EverestCli *cli, GError **error)
{
  return check(cli, everest_language_table, EVEREST_RELATION_LANGUAGE, error);
}

const EverestCommand everest_ioco_command = {
    .name = "ioco",
    .operands = "SPEC IUT...",
    .summary = N_("Check that implementations show only outputs that the model allows"),
    .min_operands = 2,
    .max_operands = G_MAXUINT,
    .flags =
        EVEREST_COMMAND_MODELS | EVEREST_COMMAND_JUNIT | EVEREST_COMMAND_CSV | EVEREST_COMMAND_HTML,
    .run = run_ioco,
};

const EverestCommand everest_lang_command = {
    .name = "lang",
    .operands = "SPEC IUT...",
    .summary = N_("Check desirable and undesirable behavior, or trace inclusion"),
    .min_operands = 2,
    .max_operands = G_MAXUINT,
    .flags =
        EVEREST_COMMAND_MODELS | EVEREST_COMMAND_JUNIT | EVEREST_COMMAND_CSV | EVEREST_COMMAND_HTML,
    .run = run_lang,
};
