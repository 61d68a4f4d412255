#include "cli/terminal.h"

#include "base/i18n.h"
#include "report/text.h"

#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

constexpr int PROGRESS_MICROSECONDS = 400000;
constexpr int ECHO_MICROSECONDS = 500000;

static const char ERASE_LINE[] = "\r\033[K";

/* A signal handler may only post a semaphore, so a thread does the cancelling. */
static struct {
  GThread *thread;
  sem_t wake;
  _Atomic gboolean ending;
  GMutex status_lock;
  char *status;
} watcher;

void everest_terminal_complain(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *printable = everest_text_printable(line);
  fprintf(stderr, "%s%s\n", watcher.thread && isatty(STDERR_FILENO) ? ERASE_LINE : "", printable);
}

gboolean everest_terminal_wants_colour(void)
{
  const char *no_colour = g_getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
         g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

/* A second signal ends the program at once, unless it only echoes the first: timeout(1) signals
 * both its child and the child's group. */
static void on_interrupt(int number)
{
  static _Atomic gint64 first;
  gint64 now = g_get_monotonic_time();
  if (!first) {
    first = now;
  } else if (now - first > ECHO_MICROSECONDS) {
    signal(number, SIG_DFL);
    raise(number);
  }
  sem_post(&watcher.wake);
}

void everest_terminal_set_status(char *status)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watcher.status_lock);
  g_free(watcher.status);
  watcher.status = status;
}

static gboolean show_progress(EverestBudget *budget)
{
  EverestProgress progress = everest_budget_get_progress(budget);
  if (!progress.stage || !isatty(STDERR_FILENO))
    return FALSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watcher.status_lock);
  if (watcher.status)
    fprintf(stderr, "%s%s", ERASE_LINE, watcher.status);
  else if (progress.total)
    fprintf(stderr, "%s%s: %.0f%%", ERASE_LINE, progress.stage,
            MIN(100.0, 100.0 * (double)progress.done / (double)progress.total));
  else
    fprintf(stderr, "%s%s: %s", ERASE_LINE, progress.stage, everest_count(progress.done).text);
  return TRUE;
}

static gpointer watch(gpointer budget)
{
  gboolean shown = FALSE;
  while (!watcher.ending) {
    gint64 until = g_get_real_time() + PROGRESS_MICROSECONDS;
    const struct timespec next = {until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
    if (sem_timedwait(&watcher.wake, &next) != 0)
      shown |= show_progress(budget);
    else if (!watcher.ending)
      everest_budget_cancel(budget);
  }
  if (shown)
    fputs(ERASE_LINE, stderr);
  return NULL;
}

void everest_terminal_watch(EverestBudget *budget)
{
  sem_init(&watcher.wake, 0, 0);
  watcher.thread = g_thread_new("everest-terminal", watch, budget);
  const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGHUP, &action, NULL);
}

void everest_terminal_unwatch(void)
{
  if (!watcher.thread)
    return;
  watcher.ending = TRUE;
  sem_post(&watcher.wake);
  g_thread_join(g_steal_pointer(&watcher.thread));
}
