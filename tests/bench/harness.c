#include "bench/harness.h"

#include "base/error.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  RUNS = 5,
  SECONDS_FOR_REPEATS = 4,
};

static gboolean large;
static char *models;
static gboolean failed;

gboolean bench_wants_large(void)
{
  return large;
}

static const char *lasting_path(const char *folder, const char *relative)
{
  g_autofree char *path = g_build_filename(folder, relative, NULL);
  return g_intern_string(path);
}

const char *bench_model(const char *name)
{
  const char *path = models ? lasting_path(models, name) : NULL;
  return path && g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL;
}

const char *bench_source_path(const char *relative)
{
  return lasting_path(BENCH_SOURCE_DIR, relative);
}

const char *bench_build_path(const char *relative)
{
  return lasting_path(BENCH_BUILD_DIR, relative);
}

/* A child's peak memory starts at its parent's, which has made large models by now. So a fresh copy
 * of this program starts the command, and reports on it. */
static int measure(char **argv)
{
  gint64 start = g_get_monotonic_time();
  pid_t child = fork();
  if (child == 0) {
    dup2(g_open("stdout", O_WRONLY | O_CREAT | O_TRUNC, 0666), STDOUT_FILENO);
    dup2(g_open("stderr", O_WRONLY | O_CREAT | O_TRUNC, 0666), STDERR_FILENO);
    execvp(argv[0], argv);
    _exit(127);
  }
  int status = 0;
  struct rusage usage;
  wait4(child, &status, 0, &usage);
  printf("%f %f %d\n", (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
         (double)usage.ru_maxrss * 1024 / 1e6, WIFEXITED(status) ? WEXITSTATUS(status) : -1);
  return 0;
}

BenchResult bench_run_once(const char *const *argv)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "/proc/self/exe", "--measure", NULL);
  g_strv_builder_addv(builder, (const char **)argv);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  g_autofree char *figures = NULL;
  if (!g_spawn_sync(NULL, command, NULL, 0, NULL, NULL, &figures, NULL, NULL, NULL))
    g_error("cannot start %s", argv[0]);
  char *at = figures;
  BenchResult result = {.seconds = g_ascii_strtod(at, &at)};
  result.megabytes = g_ascii_strtod(at, &at);
  result.status = (int)g_ascii_strtoll(at, NULL, 10);
  return result;
}

BenchResult bench_argv(const char *const *argv)
{
  BenchResult best = bench_run_once(argv);
  for (int run = 1; run < RUNS && best.seconds * (run - 1) < SECONDS_FOR_REPEATS; run++) {
    BenchResult result = bench_run_once(argv);
    if (result.seconds < best.seconds)
      best = result;
  }
  return best;
}

void bench_table(const char *title)
{
  printf("\n### %s\n\n| Case | Time | Memory | |\n| --- | ---: | ---: | --- |\n", title);
}

void bench_row(const char *name, BenchResult result, int expected_status, const char *remark)
{
  gboolean quick = result.seconds < 1;
  printf("| %s | %.3g %s | ", name, quick ? result.seconds * 1000 : result.seconds,
         quick ? "ms" : "s");
  if (result.megabytes > 0)
    printf("%.0f MB", result.megabytes);
  printf(" | %s", remark ? remark : "");
  if (result.status != expected_status)
    printf(" **exit %d, not %d**", result.status, expected_status);
  failed |= result.status != expected_status;
  puts(" |");
  fflush(stdout);
}

const char *bench_write(const char *name, const char *text)
{
  if (!g_file_set_contents(name, text, -1, NULL))
    g_error("cannot write %s", name);
  return name;
}

int main(int argc, char **argv)
{
  if (argc > 2 && g_str_equal(argv[1], "--measure"))
    return measure(argv + 2);

  g_autofree char *folder = NULL;
  const GOptionEntry entries[] = {
      {"large", 0, 0, G_OPTION_ARG_NONE, &large, "Add inputs of ten times the usual size", NULL},
      {"models", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Add the real models in this folder", "DIR"},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_autoptr(GError) error = NULL;
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &argc, &argv, &error)) {
    g_printerr("%s\n", error->message);
    return EXIT_FAILURE;
  }
  models = folder ? g_canonicalize_filename(folder, NULL) : NULL;

  g_autofree char *scratch = scratch_folder_new();
  if (g_chdir(scratch) != 0)
    return EXIT_FAILURE;
  bench_main();
  scratch_folder_remove(scratch);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
