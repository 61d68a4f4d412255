#include "base/file.h"
#include "cli/commands.h"
#include "options/project-run.h"
#include "parser/load.h"

#include <errno.h>
#include <glib/gstdio.h>

static const EverestOptionSpec OPTIONS[] = {
    {"allow-commands", nullptr, N_("Let the project start its command and contact its address"),
     .type = EVEREST_OPTION_FLAG, .size = sizeof(gboolean)},
    {},
};

/* Refuses a report that would replace one of `inputs`, and makes its path absolute. */
static bool resolve_report_path(EverestCli *cli, char **path, const GPtrArray *inputs,
                                GError **error)
{
  if (!*path)
    return true;
  for (guint i = 0; i < inputs->len; i++)
    if (!everest_model_check_distinct(*path, inputs->pdata[i], error))
      return false;
  if (!g_path_is_absolute(*path)) {
    g_autofree char *directory = g_get_current_dir();
    *path = g_build_filename(directory, *path, nullptr);
    g_ptr_array_add(cli->strings, *path);
  }
  return true;
}

static gboolean run_project(EverestCli *cli, GError **error)
{
  gboolean allow_commands = false;
  if (!everest_cli_parse(cli, OPTIONS, &allow_commands, error))
    return false;
  g_autoptr(EverestProject) project = everest_project_load(cli->operands[0], cli->budget, error);
  if (!project)
    return false;
  g_autoptr(GPtrArray) inputs = everest_project_list_inputs(project);
  if (!resolve_report_path(cli, &cli->junit_path, inputs, error) ||
      !resolve_report_path(cli, &cli->csv_path, inputs, error))
    return false;
  /* The paths in a command are relative to the project too. */
  if (g_chdir(project->directory) != 0)
    return everest_file_cannot_read(project->directory, errno, error);
  g_autoptr(EverestProjectResult) result =
      everest_project_run(project, allow_commands, cli->budget, error);
  return result && everest_cli_report(cli, &everest_project_reporter, result, error);
}

const EverestCommand everest_project_command = {
    .name = "project",
    .operands = "NAME.everest",
    .summary = N_("Run the checks that a project file sets up"),
    .min_operands = 1,
    .max_operands = 1,
    .flags = EVEREST_COMMAND_JUNIT | EVEREST_COMMAND_CSV,
    .run = run_project,
};
