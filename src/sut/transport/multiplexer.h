/* The pipes or the TCP connections of one program, as a mapping describes them. */
#pragma once

#include "sut/transport/transport.h"

typedef struct {
  guint connection_count; /* more than one needs `connect` */
  const char *line_end;
  bool reconnects; /* a message on a closed connection opens a new one; needs `connect` */
} EverestMultiplexerOptions;

/* A read gives END_OF_STREAM once when a connection closes, and again after each message that is
 * written to it. Borrows `options`. */
EverestTransport *everest_multiplexer_new(const EverestLiveOptions *options, guint copy_index,
                                          EverestMultiplexerOptions settings);
