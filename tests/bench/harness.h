/* What every benchmark uses. Each defines bench_main(); main() is provided, and runs it in a
 * scratch folder that is removed afterwards. */
#pragma once

#include "model/lts.h"

void bench_main(void);

/* Whether `--large` asked for the rows at ten times the usual size. */
gboolean bench_wants_large(void);
/* The path of a file in the folder given with `--models`, or NULL; valid to the end. */
const char *bench_model(const char *name);
/* A path below the top of the sources, or of the build; valid to the end. */
const char *bench_source_path(const char *relative);
const char *bench_build_path(const char *relative);

typedef struct {
  double seconds; /* the best of up to five runs; fewer of a slow command */
  double megabytes;
  int status;
} BenchResult;

/* Times a whole command, found on the PATH. Its output goes to the file "stdout". */
#define bench_command(...) bench_argv((const char *const[]){__VA_ARGS__, NULL})
#define bench_cli(...) bench_command(bench_build_path("src/everest-cli"), __VA_ARGS__)
BenchResult bench_argv(const char *const *argv);
BenchResult bench_run_once(const char *const *argv);

/* Print Markdown. A row has a name, the time and the memory, then a remark (NULL for none). A
 * status other than `expected_status` is flagged, and makes the benchmark fail. */
void bench_table(const char *title);
void bench_row(const char *name, BenchResult result, int expected_status, const char *remark);

/* Writes a file in the scratch folder and returns `name`. */
const char *bench_write(const char *name, const char *text);
