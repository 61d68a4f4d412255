#include "jobs/score.h"

#include "cli/commands.h"
#include "generation/complete/complete.h"
#include "report/score-report.h"

#define MUTATION(type, member) EVEREST_OPTION(type, EverestMutationOptions, member)
static const EverestOptionSpec OPTIONS[] = {
    {"mutants", "N", N_("Draw N mutants (default 1000; 100 for a large model)"),
     MUTATION(INTEGER, count), .range = {1, EVEREST_MAX_MUTANTS}},
    {"seed", "S", N_("Draw them with this seed (default 1)"), MUTATION(SEED, seed),
     .default_value = 1},
    {"extra-states", "K", N_("Hide faults behind up to K extra states (default 0)"),
     MUTATION(INTEGER, extra_states), .range = {0, EVEREST_MAX_EXTRA_STATES}},
    {},
};

static gboolean run(EverestCli *cli, GError **error)
{
  EverestScoreRequest request = {.labels = &cli->labels};
  if (!everest_cli_parse(cli, OPTIONS, &request.mutants, error))
    return FALSE;
  request.specification.path = cli->operands[0];
  request.suite_path = cli->operands[1];
  g_autoptr(EverestScore) score = everest_score(&request, cli->budget, error);
  return score && everest_cli_report(cli, &everest_score_reporter, score, error);
}

const EverestCommand everest_score_command = {
    .name = "score",
    .operands = "SPEC SUITE",
    .summary = N_("Measure a suite by the faulty mutants that it catches"),
    .min_operands = 2,
    .max_operands = 2,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run,
};
