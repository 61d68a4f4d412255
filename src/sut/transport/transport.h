/* Carries lines to and from a program, and provides the clock by which its quiescence is timed. */
#pragma once

#include "base/budget.h"
#include "sut/message.h"
#include "sut/observation.h"
#include "sut/options.h"
#include "sut/transport/activity.h"

/* In bytes, as far as the transport can see. */
typedef struct {
  guint64 consumed, unread;
} EverestInputProgress;

/* A line as it arrived, with its line end. It is borrowed until the next operation. */
typedef struct {
  const char *bytes;
  gsize length;
  guint connection;
} EverestRawLine;

/* The first member of each transport. Deadlines are in microseconds of get_time(). */
typedef struct EverestTransport EverestTransport;
struct EverestTransport {
  /* Replaces the process or the connection by a new one. */
  bool (*open)(EverestTransport *self, EverestBudget *budget, GError **error);
  /* These two are as in line-stream.h. */
  EverestObservation (*read)(EverestTransport *self, gint64 deadline, EverestBudget *budget,
                             GError **error);
  EverestObservation (*write)(EverestTransport *self, const char *line, gint64 deadline,
                              EverestBudget *budget, GError **error);
  /* Explains a read that gave no line: CRASH; else, if `has_ended`, EXIT or END_OF_STREAM with its
   * text; else QUIESCENCE. */
  EverestObservation (*get_peer_status)(EverestTransport *self, bool has_ended);
  EverestInputProgress (*get_input_progress)(EverestTransport *self);
  char *(*get_stderr_tail)(EverestTransport *self); /* may return null */
  gint64 (*get_time)(EverestTransport *self);
  /* Ends the process or the connection, and frees the transport. */
  void (*close)(EverestTransport *self);
  EverestActivity (*get_peer_activity)(EverestTransport *self); /* optional */
  bool (*end_partial_line)(EverestTransport *self);             /* optional; as in line-stream.h */
  /* Optional; it replaces write(), for a transport that a mapping configures. */
  EverestObservation (*write_message)(EverestTransport *self, const EverestMessage *message,
                                      gint64 deadline, EverestBudget *budget, GError **error);
  EverestRawLine (*get_raw_line)(EverestTransport *self); /* optional; of the latest read */
  bool (*is_idle)(EverestTransport *self);    /* optional: no line can come before a write */
  void (*begin_test)(EverestTransport *self); /* optional; called after each reset */
};

/* The transport that `options` describe, for the copy at `copy_index`. Borrows them. */
EverestTransport *everest_transport_new(const EverestLiveOptions *options, guint copy_index);
