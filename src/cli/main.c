#include "base/file.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "config.h"
#include "report/html-report.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

static const EverestCommand *const COMMANDS[] = {
    &everest_info_command,    &everest_ioco_command,      &everest_lang_command,
    &everest_diff_command,    &everest_generate_command,  &everest_run_command,
    &everest_test_command,    &everest_check_log_command, &everest_console_command,
    &everest_learn_command,   &everest_confirm_command,   &everest_simulate_command,
    &everest_score_command,   &everest_convert_command,   &everest_compose_command,
    &everest_explore_command, &everest_project_command,
};

static void print_usage(FILE *stream)
{
  fprintf(stream, "%s\n\n", _("Usage: everest-cli COMMAND [OPTION…] FILE…"));
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    fprintf(stream, "  %s %s\n      %s\n", COMMANDS[i]->name, COMMANDS[i]->operands,
            _(COMMANDS[i]->summary));
  fprintf(stream, "\n%s\n%s\n", _("“everest-cli COMMAND --help” lists a command's options."),
          _("Exit status: 0 conforms or done, 1 a fault was found, 2 bad input, 3 undecided."));
}

static const EverestCommand *find_command(const char *name)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
    if (g_str_equal(COMMANDS[i]->name, name))
      return COMMANDS[i];
    g_ptr_array_add(names, (gpointer)COMMANDS[i]->name);
  }
  everest_terminal_complain(_("“%s” is not a command; did you mean “%s”? --help lists them"), name,
                            everest_strings_nearest(names, name));
  return NULL;
}

static EverestOutcome report_failure(EverestCli *cli, const GError *failure)
{
  g_autoptr(GError) error = NULL;
  everest_terminal_unwatch();
  bool is_undecided = everest_error_is_undecided(failure);
  if (is_undecided && cli->html_path) {
    g_autofree char *html = everest_error_html(failure);
    everest_file_write_text(cli->html_path, html, nullptr);
  }
  if (is_undecided && everest_cli_report(cli, &everest_error_reporter, failure, &error))
    return EVEREST_OUTCOME_UNDECIDED;
  if (error)
    failure = error;
  everest_cli_invalidate_reports(cli, failure);
  everest_terminal_complain("%s", failure->message);
  if (cli->json) {
    g_autofree char *json = everest_report_json(&everest_error_reporter, failure);
    fputs(json, stdout);
  }
  return EVEREST_OUTCOME_BAD_INPUT;
}

static EverestOutcome run(const EverestCommand *command, char **arguments)
{
  g_autofree char *program = g_strconcat("everest-cli ", command->name, NULL);
  g_set_prgname(program);
  g_auto(EverestCli) cli = {.command = command, .arguments = g_strdupv(arguments)};
  g_autoptr(GError) error = NULL;
  return command->run(&cli, &error) ? cli.outcome : report_failure(&cli, error);
}

/* Each thread's own heap takes 64 MiB of addresses, which under `ulimit -v` the models need. */
static void spare_addresses(void)
{
  struct rlimit addresses;
  if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX, 1);
}

int main(int argc, char **argv)
{
  everest_i18n_init();
  spare_addresses();
  /* Files are UTF-8, so arguments that name their labels are too, even in the C locale. */
  g_setenv("CHARSET", "UTF-8", TRUE);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);

  if (argc < 2) {
    print_usage(stderr);
    return EVEREST_OUTCOME_BAD_INPUT;
  }
  if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
    print_usage(stdout);
    return EVEREST_OUTCOME_OK;
  }
  if (g_str_equal(argv[1], "--version")) {
    puts("everest-cli " EVEREST_VERSION);
    return EVEREST_OUTCOME_OK;
  }
  const EverestCommand *command = find_command(argv[1]);
  return command ? (int)run(command, argv + 1) : EVEREST_OUTCOME_BAD_INPUT;
}
