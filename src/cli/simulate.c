#include "jobs/simulate.h"

#include "cli/commands.h"
#include "cli/terminal.h"

#include <unistd.h>

#define PLAY(type, member) EVEREST_OPTION(type, EverestPlayOptions, member)
static const EverestOptionSpec OPTIONS[] = {
    {"seed", "S", N_("Make the same choices every time (default: new ones)"), PLAY(SEED, seed)},
    {"protocol", "lines|torx", N_("What to speak (default: lines)"), PLAY(CHOICE, protocol),
     .choices = "lines|torx"},
    {"reset", "LINE", N_("Return to the initial state on this line"), PLAY(TEXT, reset)},
    {},
};

static void complain(const char *sentence)
{
  everest_terminal_complain(_("warning: %s"), sentence);
}

static gboolean run_simulate(EverestCli *cli, GError **error)
{
  EverestSimulateRequest request = {
      .labels = &cli->labels, .play.complain = complain, .in = STDIN_FILENO, .out = STDOUT_FILENO};
  if (!everest_cli_parse(cli, OPTIONS, &request.play, error))
    return FALSE;
  request.path = cli->operands[0];
  everest_cli_randomize_seed(cli, &request.play.seed);
  g_autoptr(GError) failure = NULL;
  /* A tester would take a report on standard output for an output of the model. */
  if (!everest_simulate(&request, cli->budget, &failure)) {
    everest_terminal_complain("%s", failure->message);
    cli->outcome = everest_outcome_of_error(failure);
  }
  return TRUE;
}

const EverestCommand everest_simulate_command = {
    .name = "simulate",
    .operands = "MODEL",
    .summary = N_("Play a model as a program on standard input and output"),
    .min_operands = 1,
    .max_operands = 1,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run_simulate,
};
