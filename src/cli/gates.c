#include "cli/gates.h"

#include "base/file.h"

bool everest_cli_prepare_gates(EverestCli *cli, EverestGateOptions *gates,
                               const EverestLiveOptions *live, GError **error)
{
  gates->measures_coverage = cli->html_path != nullptr;
  const char *const reports[] = {cli->junit_path, cli->csv_path, cli->html_path};
  for (gsize i = 0; i < G_N_ELEMENTS(reports); i++)
    if (!everest_file_check_distinct(reports[i], gates->known_faults_path, error))
      return false;
  return everest_file_check_not_in_command(cli->html_path, live->command, error) &&
         everest_cli_check_report(cli, (char **)&gates->known_faults_output_path, error);
}
