/* The lines of a file or a pipe, one at a time, in constant memory. */
#pragma once

#include "base/input.h"

constexpr gsize EVEREST_MAX_LOG_LINE_BYTES = 1 << 20;

/* Starts as {.input = input}, and borrows that. */
typedef struct {
  EverestInput *input;
  guint64 line_number; /* of the latest line */
  guint64 byte_count;  /* read so far */
  /* private */
  EverestBytes buffer;
  gsize offset;
  bool is_at_end;
  bool lacks_line_end; /* the latest line */
} EverestLineReader;

/* NUL-terminated, without its line end, and writable until the next line is read. */
typedef struct {
  char *text; /* null at the end of the input */
  gsize length;
} EverestLine;

[[nodiscard]] bool everest_line_reader_read_line(EverestLineReader *self, EverestLine *line,
                                                 GError **error);
void everest_line_reader_clear(EverestLineReader *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestLineReader, everest_line_reader_clear)
