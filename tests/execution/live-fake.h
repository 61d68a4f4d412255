/* A live program in make-believe time: it plays a model, behind a wire that delays each line. */
#pragma once

#include "execution/online/tester.h"

/* What happens in place of one output. */
typedef enum {
  FAULT_NONE,
  FAULT_CRASH,
  FAULT_EXIT,
  FAULT_HANG,
  FAULT_CRASH_AFTER_OUTPUT,
  FAULT_UNKNOWN_EXTRA_OUTPUT,
  FAULT_REPEATED_OUTPUT,
  FAULT_DROPPED_OUTPUT,
  FAULT_COUNT,
} FakeFault;

typedef struct {
  const EverestLts *model;
  EverestSymbolicModel *chart; /* in place of `model` */
  guint32 seed;
  gint64 latency;         /* of the wire, each way, in microseconds */
  gint64 jitter;          /* an output takes up to this long */
  const char *slow_label; /* this output takes `slow_time` instead */
  gint64 slow_time;
  gboolean touchy; /* it answers an input that its model lacks with nonsense, not by ignoring it */
  FakeFault fault;
  guint fault_index; /* of the output, counted over all starts */
  /* Counted as it runs. */
  gint64 now;
  guint starts, resets, output_count;
} FakeProgram;

/* Borrows `fake`. It obeys the reset options. The output !crash is a crash. */
EverestTestSession *fake_program(FakeProgram *fake, const EverestLiveOptions *options);

/* `coverage` may be NULL. */
EverestWalk *fake_walk(const EverestLts *specification, FakeProgram *fake,
                       const EverestLiveOptions *options, EverestWalkOptions walk,
                       EverestCoverage *coverage);
