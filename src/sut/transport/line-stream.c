#include "sut/transport/line-stream.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

constexpr gsize BLOCK_BYTES = 1 << 16;
constexpr gsize STDERR_TAIL_BYTES = 1000;
constexpr gint64 BUDGET_POLL_US = 50000;
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

EverestLineStream *everest_line_stream_new(int read_fd, int write_fd)
{
  EverestLineStream *self = g_new(EverestLineStream, 1);
  *self = (EverestLineStream){
      .read_fd = read_fd,
      .write_fd = write_fd,
      .stderr_fd = -1,
      .separator = '\n',
      .received = g_string_new(nullptr),
      .line = g_string_new(nullptr),
      .outgoing = g_string_new(nullptr),
      .stderr_tail = g_string_new(nullptr),
  };
  return self;
}

void everest_line_stream_free(EverestLineStream *self)
{
  g_string_free(self->received, true);
  g_string_free(self->line, true);
  g_string_free(self->outgoing, true);
  g_string_free(self->stderr_tail, true);
  g_free(self);
}

static bool is_transient_failure(gssize result)
{
  return result < 0 && (errno == EINTR || errno == EAGAIN);
}

/* Returns false at the end of the stream. */
static bool append_block(int descriptor, GString *text)
{
  char block[BLOCK_BYTES];
  gssize count = read(descriptor, block, sizeof block);
  if (count > 0)
    g_string_append_len(text, block, count);
  return count > 0 || is_transient_failure(count);
}

static gsize count_unread_bytes(const EverestLineStream *self)
{
  return self->received->len - self->consumed;
}

/* The exit status of a pipeline or a script omits a command that a signal killed, but the shell
 * writes the signal's name at once: sh as a whole line, bash after the process id. */
static int find_reported_signal(const GString *diagnostics)
{
  static const int SIGNALS[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};
  for (gsize i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
    const char *name = sigdescr_np(SIGNALS[i]);
    if (!memmem(diagnostics->str, diagnostics->len, name, strlen(name)))
      continue;
    g_autofree char *pattern =
        g_strconcat("^", name, "( \\(core dumped\\))?\\n|: line \\d+: +\\d+ ", name, " ", nullptr);
    g_autoptr(GRegex) report = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, nullptr);
    if (g_regex_match_full(report, diagnostics->str, (gssize)diagnostics->len, 0, 0, nullptr,
                           nullptr))
      return SIGNALS[i];
  }
  return 0;
}

/* Polls once, and buffers what arrives: a peer that is blocked on writing does not read. Returns
 * whether `write_fd` is ready. */
static bool poll_descriptors(EverestLineStream *self, int read_fd, int write_fd, gint64 deadline)
{
  bool has_capacity = !self->has_ended && count_unread_bytes(self) < EVEREST_MAX_LINE_BYTES;
  struct pollfd descriptors[] = {
      {has_capacity ? read_fd : -1, POLLIN, 0},
      {self->stderr_fd, POLLIN, 0},
      {write_fd, POLLOUT, 0},
  };
  gint64 remaining_us = deadline - g_get_monotonic_time();
  const struct timespec timeout = {0, CLAMP(remaining_us, 0, BUDGET_POLL_US) * 1000};
  if (ppoll(descriptors, G_N_ELEMENTS(descriptors), &timeout, nullptr) <= 0)
    return false;
  if (descriptors[0].revents) {
    g_string_erase(self->received, 0, (gssize)self->consumed);
    self->consumed = 0;
    self->has_ended = !append_block(read_fd, self->received);
  }
  if (descriptors[1].revents) {
    if (!append_block(self->stderr_fd, self->stderr_tail))
      self->stderr_fd = -1;
    if (!self->reported_signal)
      self->reported_signal = find_reported_signal(self->stderr_tail);
    if (self->stderr_tail->len > STDERR_TAIL_BYTES)
      g_string_erase(self->stderr_tail, 0, (gssize)(self->stderr_tail->len - STDERR_TAIL_BYTES));
  }
  return descriptors[2].revents != 0;
}

static const char *pop_line(EverestLineStream *self)
{
  const char *start = self->received->str + self->consumed;
  gsize length = count_unread_bytes(self);
  const char *end = memchr(start, self->separator, length);
  if (end)
    length = (gsize)(end - start);
  else if (length < EVEREST_MAX_LINE_BYTES && !(self->has_ended && length))
    return nullptr;
  self->raw_length = length + (end != nullptr);
  self->consumed += self->raw_length;

  g_autofree char *valid = g_utf8_make_valid(start, (gssize)length);
  gsize offset = g_str_has_prefix(valid, BYTE_ORDER_MARK) ? sizeof BYTE_ORDER_MARK - 1 : 0;
  return g_string_assign(self->line, g_strstrip(valid + offset))->str;
}

EverestObservation everest_line_stream_read(EverestLineStream *self, gint64 deadline,
                                            EverestBudget *budget, GError **error)
{
  self->raw_length = 0;
  /* The last poll follows the deadline, so that a delayed tester observes no false quiescence. */
  for (bool has_expired = false; everest_budget_check(budget, error);) {
    const char *line = pop_line(self);
    if (line)
      return (EverestObservation){EVEREST_OBSERVATION_OUTPUT, line};
    if (self->has_ended)
      return EVEREST_OBSERVATION(END_OF_STREAM);
    if (has_expired)
      return EVEREST_OBSERVATION(QUIESCENCE);
    has_expired = g_get_monotonic_time() >= deadline;
    poll_descriptors(self, self->read_fd, -1, deadline);
  }
  return EVEREST_OBSERVATION(ERROR);
}

EverestObservation everest_line_stream_write(EverestLineStream *self, const char *line,
                                             gint64 deadline, EverestBudget *budget, GError **error)
{
  return everest_line_stream_write_bytes(self, line, strlen(line), "\n", deadline, budget, error);
}

EverestObservation everest_line_stream_write_bytes(EverestLineStream *self, const char *bytes,
                                                   gsize length, const char *line_end,
                                                   gint64 deadline, EverestBudget *budget,
                                                   GError **error)
{
  g_string_append_len(g_string_truncate(self->outgoing, 0), bytes, (gssize)length);
  g_string_append(self->outgoing, line_end);
  for (gsize sent = 0; sent < self->outgoing->len;) {
    if (!everest_budget_check(budget, error))
      return EVEREST_OBSERVATION(ERROR);
    if (!poll_descriptors(self, self->read_fd, self->write_fd, deadline)) {
      if (g_get_monotonic_time() >= deadline)
        return EVEREST_OBSERVATION(QUIESCENCE);
      continue;
    }
    /* A pipe that is ready accepts this much without blocking. */
    gsize size = MIN(self->outgoing->len - sent, PIPE_BUF);
    const char *rest = self->outgoing->str + sent;
    gssize count = self->is_socket ? send(self->write_fd, rest, size, MSG_NOSIGNAL)
                                   : write(self->write_fd, rest, size);
    if (is_transient_failure(count))
      continue;
    if (count < 0)
      return EVEREST_OBSERVATION(END_OF_STREAM);
    sent += (gsize)count;
    self->bytes_sent += (gsize)count;
  }
  return EVEREST_OBSERVATION(NONE);
}

bool everest_line_stream_end_partial_line(EverestLineStream *self)
{
  if (!count_unread_bytes(self))
    return false;
  g_string_append_c(self->received, self->separator);
  return true;
}

void everest_line_stream_read_stderr(EverestLineStream *self, gint64 deadline)
{
  poll_descriptors(self, -1, -1, deadline);
}

char *everest_line_stream_get_stderr_tail(EverestLineStream *self)
{
  everest_line_stream_read_stderr(self, 0);
  g_autofree char *text = g_utf8_make_valid(self->stderr_tail->str, (gssize)self->stderr_tail->len);
  return *g_strstrip(text) ? g_steal_pointer(&text) : nullptr;
}
