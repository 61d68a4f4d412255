/* What every command shares: common options, the budget, and the way a result leaves. */
#pragma once

#include "jobs/run.h"
#include "options/tables.h"
#include "report/report.h"

typedef struct EverestCli EverestCli;

typedef enum {
  EVEREST_COMMAND_MODELS = 1 << 0, /* takes the label options */
  EVEREST_COMMAND_JUNIT = 1 << 1,
  EVEREST_COMMAND_CSV = 1 << 2,
  EVEREST_COMMAND_HTML = 1 << 3,
} EverestCommandFlags;

typedef struct {
  const char *name;
  const char *operands; /* "SPEC IUT..." */
  const char *summary;  /* N_() */
  guint min_operands, max_operands;
  EverestCommandFlags flags;
  /* Calls everest_cli_parse(), a job, and everest_cli_report(). */
  gboolean (*run)(EverestCli *cli, GError **error);
} EverestCommand;

struct EverestCli {
  const EverestCommand *command;
  GStrv arguments;
  GPtrArray *options; /* one item for each row of the added tables */
  GPtrArray *strings; /* what the requests borrow */
  /* Set by everest_cli_parse(). */
  GStrv operands;
  guint operand_count;
  EverestLabelOptions labels;
  EverestLimits limits;
  EverestBudget *budget; /* Ctrl-C and SIGTERM cancel it */
  gboolean json;
  char *junit_path;
  char *csv_path;
  char *html_path;
  bool is_stdout_taken; /* by a report or a log, so the text goes to standard error */
  GPtrArray *outputs;   /* the absolute paths of the files to be written */
  /* The exit code; set by everest_cli_report(). */
  EverestOutcome outcome;
};

/* Has everest_cli_parse() fill `request` by `table`. --help lists tables in this order. */
void everest_cli_add_options(EverestCli *cli, const EverestOptionSpec *table, void *request);
/* Adds `table`, which may be nullptr, and the common options, and reads the arguments. */
gboolean everest_cli_parse(EverestCli *cli, const EverestOptionSpec *table, void *request,
                           GError **error);
bool everest_cli_is_given(const EverestCli *cli, const char *name);
/* Refuses the options of everest_live_table if `live` names no program, and a log that would
 * replace an input. */
bool everest_cli_check_live(EverestCli *cli, EverestLiveOptions *live, GError **error);
/* Replaces `*seed` with a random one, unless --seed was given. */
void everest_cli_randomize_seed(const EverestCli *cli, guint32 *seed);

/* Refuses a file to be written that is an operand or another output too, or that cannot be written.
 * `output` may be NULL. */
gboolean everest_cli_check_output(EverestCli *cli, const char *output, GError **error);
/* The same for a report or a log, which also never replaces a file of a kind that Everest reads: it
 * may lie in a folder that is an operand, or be the operand after a forgotten file name. Replaces
 * "-" by the path of standard output. */
gboolean everest_cli_check_report(EverestCli *cli, char **path, GError **error);

/* Writes the files asked for, then the warnings, and the result as text or JSON. */
gboolean everest_cli_report(EverestCli *cli, const EverestReporter *reporter, gconstpointer result,
                            GError **error);

/* Makes the reports that were asked for say that the run failed, so that no earlier result stays.
 */
void everest_cli_invalidate_reports(EverestCli *cli, const GError *failure);

void everest_cli_clear(EverestCli *cli);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestCli, everest_cli_clear)
