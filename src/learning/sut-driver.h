/* Drives a system under test as a Mealy machine: each input gets one output, which joins all the
 * lines of the reply (model/joined-outputs.h), and is empty for silence. */
#pragma once

#include "execution/online/log.h"
#include "sut/sut.h"

/* The output that stands for a crash, after which the program is started again. */
#define EVEREST_CRASH_OUTPUT "crash"

typedef enum {
  EVEREST_DRIVER_WARNING_CRASH,
  EVEREST_DRIVER_WARNING_EXIT,
  EVEREST_DRIVER_WARNING_REFUSAL,
  EVEREST_DRIVER_WARNING_SILENCE,
  EVEREST_DRIVER_WARNING_SYNCHRONOUS,
  EVEREST_DRIVER_WARNING_COUNT,
} EverestDriverWarning;

/* What the drivers of all copies share. The caller sets the first members, and the rest to 0. */
typedef struct {
  const EverestLiveOptions *options;
  const EverestLabel *inputs;
  EverestLog *log;
  guint64 max_cost;                                    /* of inputs plus resets; 0 for no limit */
  void (*on_warning)(const char *warning, void *data); /* or null; called with `lock` held */
  void *data;

  _Atomic guint64 cost, reset_count;
  _Atomic guint64 single_line_count; /* of replies that had one line, and then awaited silence */
  _Atomic bool has_other_replies;
  GMutex lock;
  char *greeting; /* the output before the first input; null until the first reset */
  char *warnings[EVEREST_DRIVER_WARNING_COUNT]; /* the first of each kind */
} EverestDriverGroup;

void everest_driver_group_clear(EverestDriverGroup *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestDriverGroup, everest_driver_group_clear)

/* Returns false. */
bool everest_error_set_cost_limit(GError **error, guint64 max_cost);

typedef struct EverestSutDriver EverestSutDriver;

/* Borrows `sut` and `group`. */
EverestSutDriver *everest_sut_driver_new(EverestSut *sut, guint copy_index,
                                         EverestDriverGroup *group);
void everest_sut_driver_free(EverestSutDriver *self);

/* Both fail with a limit error before the cost would exceed `max_cost`. */
[[nodiscard]] bool everest_sut_driver_reset(EverestSutDriver *self, EverestBudget *budget,
                                            GError **error);
/* Returns the output, borrowed until the next call; or null. `input` indexes the group's inputs. */
const char *everest_sut_driver_step(EverestSutDriver *self, guint32 input, EverestBudget *budget,
                                    GError **error);
