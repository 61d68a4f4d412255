/* Lines over a pair of descriptors, with deadlines. The peer can neither block an operation beyond
 * its deadline nor make the buffers grow without bound. */
#pragma once

#include "base/budget.h"
#include "sut/observation.h"

static constexpr gsize EVEREST_MAX_LINE_BYTES = 1 << 20; /* a longer line is split here */

/* Borrows its descriptors, of which any may be -1. Deadlines are in g_get_monotonic_time(). */
typedef struct {
  int read_fd, write_fd;
  int stderr_fd; /* the peer's; becomes -1 at its end */
  bool is_socket;
  char separator; /* of the lines that are read; LF at first */
  guint64 bytes_sent;
  int reported_signal; /* that a shell has named on `stderr_fd` as a command's end; or 0 */
  /* private */
  GString *received, *line, *outgoing, *stderr_tail;
  gsize consumed;
  gsize raw_length; /* of the line that the latest read gave, which ends at `consumed` */
  bool has_ended;
} EverestLineStream;

EverestLineStream *everest_line_stream_new(int read_fd, int write_fd);
void everest_line_stream_free(EverestLineStream *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLineStream, everest_line_stream_free)

/* An OUTPUT is valid UTF-8 without surrounding white space. Both operations give QUIESCENCE at the
 * deadline, END_OF_STREAM, or an ERROR of the budget. */
EverestObservation everest_line_stream_read(EverestLineStream *self, gint64 deadline,
                                            EverestBudget *budget, GError **error);
EverestObservation everest_line_stream_write(EverestLineStream *self, const char *line,
                                             gint64 deadline, EverestBudget *budget,
                                             GError **error);
EverestObservation everest_line_stream_write_bytes(EverestLineStream *self, const char *bytes,
                                                   gsize length, const char *line_end,
                                                   gint64 deadline, EverestBudget *budget,
                                                   GError **error);

/* Makes what has arrived without a line end the next line. Returns false if nothing has. */
bool everest_line_stream_end_partial_line(EverestLineStream *self);

/* Waits for the peer's standard error until `deadline` at most, and buffers what has arrived. */
void everest_line_stream_read_stderr(EverestLineStream *self, gint64 deadline);
/* As valid UTF-8; null when it is blank. */
char *everest_line_stream_get_stderr_tail(EverestLineStream *self);
