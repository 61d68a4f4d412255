/* What a process is doing, as far as Linux's /proc shows it. */
#pragma once

#include <glib.h>

typedef enum {
  EVEREST_ACTIVITY_UNKNOWN, /* it sleeps, and a timer or another thread may wake it */
  EVEREST_ACTIVITY_RUNNING,
  EVEREST_ACTIVITY_READING, /* it can do nothing before its standard input has data */
} EverestActivity;

/* Of the process `pid` together with its descendants. */
EverestActivity everest_get_process_activity(GPid pid);
