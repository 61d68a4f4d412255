/* Reads the command line into request structs. */
#include "base/file.h"
#include "cli/cli.h"
#include "cli/terminal.h"

#include <math.h>

/* Short enough to type again. */
constexpr int RANDOM_SEED_LIMIT = 1000000;

typedef struct {
  const EverestOptionSpec *spec;
  void *request;
  /* GOption sets one of these. */
  gboolean flag;
  GStrv values;
} Option;

static bool parse_size(const char *text, void *bytes, GError **error)
{
  static const char UNITS[] = "KMGT";
  char *rest = nullptr;
  double size = g_ascii_strtod(text, &rest);
  rest += strspn(rest, " ");
  const char *unit = *rest ? strchr(UNITS, g_ascii_toupper(*rest)) : nullptr;
  if (unit) {
    bool binary = rest[1] == 'i';
    size *= pow(binary ? 1024 : 1000, (double)(unit - UNITS + 1));
    rest += 1 + binary;
  }
  rest += g_ascii_toupper(*rest) == 'B';
  if (*rest || !(size >= 1 && size < (double)G_MAXINT64))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("“%s” is not a size; write one such as 500M or 4G"), text);
  *(guint64 *)bytes = (guint64)size;
  return true;
}

#define CLI(type, member) EVEREST_OPTION(type, EverestCli, member)
static const EverestOptionSpec JUNIT_OPTIONS[] = {
    {"junit", "FILE", N_("Also write JUnit XML"), CLI(PATH, junit_path)},
    {},
};
static const EverestOptionSpec CSV_OPTIONS[] = {
    {"csv", "FILE", N_("Also write a CSV table"), CLI(PATH, csv_path)},
    {},
};
static const EverestOptionSpec HTML_OPTIONS[] = {
    {"html", "FILE", N_("Also write a report with pictures"), CLI(PATH, html_path)},
    {},
};
static const EverestOptionSpec COMMON_OPTIONS[] = {
    {"json", nullptr, N_("Print the result as JSON"), CLI(FLAG, json)},
    {"timeout", "SECONDS", N_("Stop as undecided after this long"), CLI(SECONDS, limits.seconds),
     .excludes_zero = true},
    {"max-memory", "SIZE", N_("Stop as undecided at this size (default: half of the memory)"),
     CLI(CUSTOM, limits.bytes), .parse = parse_size},
    {},
};

static void free_option(void *option)
{
  g_strfreev(((Option *)option)->values);
  g_free(option);
}

void everest_cli_add_options(EverestCli *cli, const EverestOptionSpec *table, void *request)
{
  if (!cli->options)
    cli->options = g_ptr_array_new_with_free_func(free_option);
  for (; table && table->name; table++)
    g_ptr_array_add(cli->options, g_memdup2(&(Option){table, .request = request}, sizeof(Option)));
}

static bool read_arguments(EverestCli *cli, bool ignore_unknown, GError **error)
{
  /* Every occurrence is collected as bytes, and everest_option_parse() converts them. */
  g_autofree GOptionEntry *entries = g_new0(GOptionEntry, cli->options->len + 2);
  for (guint i = 0; i < cli->options->len; i++) {
    Option *option = cli->options->pdata[i];
    const EverestOptionSpec *spec = option->spec;
    bool is_flag = spec->type == EVEREST_OPTION_FLAG;
    entries[i] = (GOptionEntry){spec->name,
                                spec->short_name,
                                0,
                                is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
                                is_flag ? (void *)&option->flag : &option->values,
                                spec->help,
                                spec->argument};
  }
  entries[cli->options->len] = (GOptionEntry){
      G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &cli->operands};
  g_autoptr(GOptionContext) context = g_option_context_new(cli->command->operands);
  g_option_context_set_summary(context, _(cli->command->summary));
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  g_option_context_set_ignore_unknown_options(context, ignore_unknown);
  return g_option_context_parse_strv(context, &cli->arguments, error);
}

static bool fill_requests(EverestCli *cli, GError **error)
{
  cli->strings = everest_strings_new();
  for (guint i = 0; i < cli->options->len; i++) {
    Option *option = cli->options->pdata[i];
    const EverestOptionSpec *spec = option->spec;
    if (option->flag)
      option->values = g_strsplit("true", " ", 1);
    const EverestOptionSpec *choice = everest_option_find_conflict(spec, option->request);
    if (choice && option->values)
      return everest_error_set(error, EVEREST_ERROR_INPUT, _("--%s goes only with --%s %s"),
                               spec->name, choice->name, spec->required_choice);
    if (!everest_option_parse(spec, option->values, option->request, cli->strings, error)) {
      g_prefix_error(error, "--%s: ", spec->name);
      return false;
    }
  }
  return true;
}

/* After a bad argument, the reports that were asked for must still say that the run failed. */
static void find_report_paths(EverestCli *cli)
{
  for (guint i = 0; i < cli->options->len; i++) {
    const Option *option = cli->options->pdata[i];
    if (option->request == cli && option->spec->type == EVEREST_OPTION_PATH && option->values)
      G_STRUCT_MEMBER(char *, cli, option->spec->offset) = option->values[0];
  }
}

static gboolean check_operands(EverestCli *cli, GError **error)
{
  const EverestCommand *command = cli->command;
  cli->operand_count = cli->operands ? g_strv_length(cli->operands) : 0;
  if (cli->operand_count < command->min_operands || cli->operand_count > command->max_operands)
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("usage: everest-cli %s %s; --help lists the options"), command->name,
                             command->operands);
  return everest_cli_check_report(cli, &cli->junit_path, error) &&
         everest_cli_check_report(cli, &cli->csv_path, error) &&
         everest_cli_check_report(cli, &cli->html_path, error);
}

gboolean everest_cli_parse(EverestCli *cli, const EverestOptionSpec *table, void *request,
                           GError **error)
{
  everest_cli_add_options(cli, table, request);
  if (cli->command->flags & EVEREST_COMMAND_HTML)
    everest_cli_add_options(cli, HTML_OPTIONS, cli);
  if (cli->command->flags & EVEREST_COMMAND_JUNIT)
    everest_cli_add_options(cli, JUNIT_OPTIONS, cli);
  if (cli->command->flags & EVEREST_COMMAND_CSV)
    everest_cli_add_options(cli, CSV_OPTIONS, cli);
  everest_cli_add_options(cli, COMMON_OPTIONS, cli);
  if (cli->command->flags & EVEREST_COMMAND_MODELS)
    everest_cli_add_options(cli, everest_label_table, &cli->labels);
  /* A bad option is reported as JSON too, and so in English. */
  bool has_json_flag = g_strv_contains((const char *const *)cli->arguments, "--json");
  if (has_json_flag)
    setlocale(LC_MESSAGES, "C");
  bool is_well_formed = read_arguments(cli, false, error);
  if (!is_well_formed && !read_arguments(cli, true, nullptr)) {
    /* The last option lacks its value. */
    g_clear_pointer(&cli->arguments[g_strv_length(cli->arguments) - 1], g_free);
    read_arguments(cli, true, nullptr);
  }
  if (!is_well_formed || !fill_requests(cli, error)) {
    find_report_paths(cli);
    cli->json = has_json_flag;
    return FALSE;
  }

  /* Jobs word their warnings and errors as they go, and machine output quotes them. */
  if (cli->junit_path || cli->csv_path)
    setlocale(LC_MESSAGES, "C");
  cli->outputs = everest_strings_new();
  if (!check_operands(cli, error))
    return FALSE;
  cli->budget = everest_budget_new(cli->limits, nullptr);
  everest_terminal_watch(cli->budget);
  return TRUE;
}

bool everest_cli_is_given(const EverestCli *cli, const char *name)
{
  for (guint i = 0; i < cli->options->len; i++) {
    const Option *option = cli->options->pdata[i];
    if (option->values && g_str_equal(option->spec->name, name))
      return true;
  }
  return false;
}

bool everest_cli_check_live(EverestCli *cli, EverestLiveOptions *live, GError **error)
{
  for (const EverestOptionSpec *spec = everest_live_table; spec->name; spec++)
    if (!everest_live_options_name(live) && everest_cli_is_given(cli, spec->name))
      return everest_error_set(
          error, EVEREST_ERROR_INPUT,
          _("--%s is for a live program; name one with --command, --connect, --listen or --http"),
          spec->name);
  for (guint i = 0; i < cli->outputs->len; i++)
    if (!everest_file_check_distinct(cli->outputs->pdata[i], live->map, error))
      return false;
  return everest_cli_check_report(cli, &live->log, error) &&
         everest_file_check_not_in_command(cli->junit_path, live->command, error) &&
         everest_file_check_not_in_command(cli->csv_path, live->command, error);
}

void everest_cli_randomize_seed(const EverestCli *cli, guint32 *seed)
{
  if (!everest_cli_is_given(cli, "seed"))
    *seed = (guint32)g_random_int_range(1, RANDOM_SEED_LIMIT);
}
