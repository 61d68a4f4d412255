/* The operations of the console window, as work for an EverestRunner. */
#pragma once

#include "gui/runner.h"
#include "jobs/console.h"

/* A console and its options; reference-counted. Only one runner may use it. The last reference ends
 * the program, which may block, so the main loop drops it with everest_clear_later(). */
typedef struct EverestSharedConsole EverestSharedConsole;

/* Takes the strings of `options`. */
EverestSharedConsole *everest_shared_console_new(EverestLiveOptions options);
void everest_shared_console_unref(EverestSharedConsole *self);

typedef enum {
  EVEREST_CONSOLE_LOAD,    /* ends the program, and reads the mapping */
  EVEREST_CONSOLE_RESTART, /* the same, and then starts the program */
  EVEREST_CONSOLE_SEND_INPUT,
  EVEREST_CONSOLE_SEND_LINE,
} EverestConsoleOperation;

typedef struct {
  EverestConsoleOperation operation;
  GPtrArray *entries; /* EverestConsoleEntry; also those before an error */
  GPtrArray *inputs;  /* the mapping's keys; empty if there is no valid mapping */
  GError *error;
} EverestConsoleReply;

void everest_console_reply_free(EverestConsoleReply *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestConsoleReply, everest_console_reply_free)

/* The `work` and `free_request` of an EverestWork, whose result is always a reply. `text` is the
 * input or the line, and otherwise nullptr. */
gpointer everest_console_request_new(EverestSharedConsole *console,
                                     EverestConsoleOperation operation, const char *text);
gpointer everest_console_request_execute(gpointer request, EverestBudget *budget, GError **error);
void everest_console_request_free(gpointer request);
