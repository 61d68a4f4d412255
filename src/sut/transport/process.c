#include "sut/transport/process.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

constexpr int END_OF_INPUT_GRACE = 50 * G_TIME_SPAN_MILLISECOND;
constexpr int SIGTERM_GRACE = G_TIME_SPAN_SECOND;
constexpr int FIRST_PAUSE = 50;
constexpr int LONGEST_PAUSE = 5 * G_TIME_SPAN_MILLISECOND;
constexpr int SHELL_SIGNAL_BASE = 128;

/* We tell the guard each group that we start. Its input ends when we do, even by SIGKILL. */
static const char GUARD_SCRIPT[] =
    "while read -r line; do group=$line; done; [ -z \"$group\" ] || kill -s KILL -- \"-$group\"";

/* We hold both ends of a pipe that we write to: that rules out SIGPIPE, and shows what is unread.
 */
typedef struct {
  int read, write;
} Pipe;

#define NO_PIPE ((Pipe){-1, -1})

struct EverestProcess {
  char *command;
  GStrv environment;
  GPid guard;
  Pipe lifeline;
  /* Reaped only after its group is killed, so that the number cannot pass to another group. */
  GPid leader;
  Pipe input, output, diagnostics;
  gboolean converses;
};

static void close_end(int *end)
{
  if (*end >= 0)
    close(*end);
  *end = -1;
}

static void close_pipe(Pipe *ends)
{
  close_end(&ends->read);
  close_end(&ends->write);
}

static gboolean open_pipe(Pipe *ends, GError **error)
{
  int descriptors[2];
  if (!g_unix_open_pipe(descriptors, FD_CLOEXEC, error))
    return FALSE;
  *ends = (Pipe){descriptors[0], descriptors[1]};
  return TRUE;
}

static void reap(GPid *child)
{
  while (*child && waitpid(*child, NULL, 0) < 0 && errno == EINTR)
    continue;
  *child = 0;
}

EverestProcess *everest_process_new(const char *command)
{
  EverestProcess *self = g_new0(EverestProcess, 1);
  self->command = g_strdup(command);
  self->environment = g_get_environ();
  self->lifeline = self->input = self->output = self->diagnostics = NO_PIPE;
  return self;
}

void everest_process_free(EverestProcess *self)
{
  close_pipe(&self->lifeline);
  reap(&self->guard);
  g_strfreev(self->environment);
  g_free(self->command);
  g_free(self);
}

void everest_process_set_text_variable(EverestProcess *self, const char *name, const char *value)
{
  self->environment = g_environ_setenv(self->environment, name, value, TRUE);
}

void everest_process_set_variable(EverestProcess *self, const char *name, gint64 value)
{
  g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, value);
  everest_process_set_text_variable(self, name, text);
}

static void leave_our_session(gpointer)
{
  setsid();
}

/* Not a GSubprocess, which reaps its child at once. */
static gboolean spawn(const EverestProcess *self, const char *script, int in, int out, int errors,
                      GPid *child, GError **error)
{
  const char *const argv[] = {"/bin/sh", "-c", script, NULL};
  GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD;
  if (out < 0)
    flags |= G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
  return g_spawn_async_with_pipes_and_fds(NULL, argv, (const char *const *)self->environment, flags,
                                          leave_our_session, NULL, in, out, errors, NULL, NULL, 0,
                                          child, NULL, NULL, NULL, error);
}

static gboolean post_guard(EverestProcess *self, GError **error)
{
  if (self->guard)
    return TRUE;
  close_pipe(&self->lifeline);
  return open_pipe(&self->lifeline, error) &&
         spawn(self, GUARD_SCRIPT, self->lifeline.read, -1, -1, &self->guard, error);
}

gboolean everest_process_start(EverestProcess *self, EverestLineStream *stream, gboolean converse,
                               GError **error)
{
  g_autoptr(GError) cause = NULL;
  if (!post_guard(self, &cause) || !open_pipe(&self->input, &cause) ||
      !open_pipe(&self->output, &cause) || !open_pipe(&self->diagnostics, &cause) ||
      !spawn(self, self->command, self->input.read,
             converse ? self->output.write : self->diagnostics.write, self->diagnostics.write,
             &self->leader, &cause))
    return everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("the program could not start: %s"),
                             cause->message);
  dprintf(self->lifeline.write, "%d\n", self->leader);
  close_end(&self->output.write);
  close_end(&self->diagnostics.write);
  self->converses = converse;
  stream->stderr_fd = self->diagnostics.read;
  if (converse) {
    stream->read_fd = self->output.read;
    stream->write_fd = self->input.write;
  }
  return TRUE;
}

static gboolean await_end(const EverestProcess *self, EverestLineStream *stream,
                          gboolean whole_group, gint64 deadline, siginfo_t *status)
{
  for (gint64 pause = FIRST_PAUSE;; pause = MIN(2 * pause, LONGEST_PAUSE)) {
    *status = (siginfo_t){0};
    gboolean gone = waitid(P_PID, (id_t)self->leader, status, WEXITED | WNOHANG | WNOWAIT) < 0 ||
                    status->si_pid;
    /* The diagnostics end when the last process that shares them does. */
    if (gone && (!whole_group || stream->stderr_fd < 0))
      return TRUE;
    gint64 now = g_get_monotonic_time();
    if (now >= deadline)
      return FALSE;
    everest_line_stream_read_stderr(stream, now + pause);
  }
}

void everest_process_stop(EverestProcess *self, EverestLineStream *stream)
{
  close_pipe(&self->input);
  close_pipe(&self->output);
  if (self->leader) {
    siginfo_t status;
    gint64 grace = self->converses ? END_OF_INPUT_GRACE : 0;
    if (!await_end(self, stream, TRUE, g_get_monotonic_time() + grace, &status)) {
      killpg(self->leader, SIGTERM);
      await_end(self, stream, TRUE, g_get_monotonic_time() + SIGTERM_GRACE, &status);
    }
    killpg(self->leader, SIGKILL);
    dprintf(self->lifeline.write, "\n");
    reap(&self->leader);
  }
  close_pipe(&self->diagnostics);
  stream->stderr_fd = -1;
}

GPid everest_process_get_pid(const EverestProcess *self)
{
  return self->leader;
}

guint64 everest_process_unread(const EverestProcess *self)
{
  int count = 0;
  return ioctl(self->input.read, FIONREAD, &count) == 0 ? (guint64)count : 0;
}

static char *describe_signal(int number)
{
  return g_strdup_printf(_("signal %d, %s"), number, g_strsignal(number));
}

static char *describe_failure(const siginfo_t *status)
{
  int code = status->si_status;
  if (!status->si_pid || (status->si_code == CLD_EXITED && code == 0))
    return NULL;
  if (status->si_code == CLD_EXITED) {
    if (code <= SHELL_SIGNAL_BASE || code > SHELL_SIGNAL_BASE + SIGSYS)
      return g_strdup_printf(_("exit status %d"), code);
    code -= SHELL_SIGNAL_BASE;
  }
  return describe_signal(code);
}

gboolean everest_process_ended(EverestProcess *self, EverestLineStream *stream, gint64 deadline,
                               char **failure)
{
  siginfo_t status;
  gboolean has_ended = await_end(self, stream, FALSE, deadline, &status);
  *failure = has_ended ? describe_failure(&status) : nullptr;
  everest_line_stream_read_stderr(stream, 0);
  /* A lone command has an exit status of its own, and may well write "Aborted" itself. */
  if (!*failure && stream->reported_signal &&
      (stream->reported_signal != SIGABRT || strpbrk(self->command, "|;&")))
    *failure = describe_signal(stream->reported_signal);
  return has_ended || *failure;
}
