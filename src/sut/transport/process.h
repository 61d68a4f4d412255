/* A shell command in a process group of its own, which does not outlive us. It can be started again
 * and again. */
#pragma once

#include "sut/transport/line-stream.h"

typedef struct EverestProcess EverestProcess;

EverestProcess *everest_process_new(const char *command);
/* It must not be running. */
void everest_process_free(EverestProcess *self);

void everest_process_set_variable(EverestProcess *self, const char *name, gint64 value);
void everest_process_set_text_variable(EverestProcess *self, const char *name, const char *value);

/* Gives `stream` the diagnostics and, if `converse`, the standard input and output. Otherwise the
 * standard output counts as diagnostics. */
gboolean everest_process_start(EverestProcess *self, EverestLineStream *stream, gboolean converse,
                               GError **error);
/* Ends the whole group, if it was started: by closing its input, then SIGTERM, then SIGKILL. */
void everest_process_stop(EverestProcess *self, EverestLineStream *stream);

GPid everest_process_get_pid(const EverestProcess *self);
/* How many bytes wait on its standard input. */
guint64 everest_process_unread(const EverestProcess *self);

/* Whether the command has ended, or a part of it has crashed, by `deadline`. If so, `failure` is
 * set to NULL for a clean exit, or else to a phrase such as "exit status 2". */
gboolean everest_process_ended(EverestProcess *self, EverestLineStream *stream, gint64 deadline,
                               char **failure);
