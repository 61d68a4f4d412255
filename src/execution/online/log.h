/* The record of what was said to live programs: for a file with time stamps, and for a listener. */
#pragma once

#include "base/budget.h"
#include "generation/traces.h"
#include "sut/options.h"

/* Threads may share it. */
typedef struct EverestLog EverestLog;

/* Creates the file that `options` name, if they do. */
EverestLog *everest_log_new(const EverestLiveOptions *options, GError **error);
EverestLog *everest_log_ref(EverestLog *self);
void everest_log_unref(EverestLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLog, everest_log_unref)

void everest_log_add(EverestLog *self, const EverestLiveEvent *event);
/* Fails if anything could not be written so far. */
gboolean everest_log_flush(EverestLog *self, GError **error);

/* Appends each run of a log's text to `runs`. An output that `alphabet` lacks is EVEREST_NONE. */
gboolean everest_log_parse(const char *path, const char *text, const EverestAlphabet *alphabet,
                           EverestTraces *runs, EverestBudget *budget, GError **error);

/* By EverestLiveEventKind, as a log spells them. */
extern const char *const EVEREST_LOG_EVENT_NAMES[EVEREST_LIVE_FAULT + 1];
