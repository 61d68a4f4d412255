/* What `test` and `run` share for their gates and their HTML report. */
#pragma once

#include "cli/cli.h"

/* Refuses an output that would replace the known faults, another output or a file of the command,
 * and asks for the coverage that --html shows. */
[[nodiscard]] bool everest_cli_prepare_gates(EverestCli *cli, EverestGateOptions *gates,
                                             const EverestLiveOptions *live, GError **error);
