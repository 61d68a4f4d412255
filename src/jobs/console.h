/* Sends single inputs to a live program, and shows the bytes beside the labels: `console`.
 * Operations block. A console serves one thread at a time. */
#pragma once

#include "base/budget.h"
#include "sut/options.h"

typedef struct EverestConsole EverestConsole;

typedef enum {
  EVEREST_CONSOLE_SENT,     /* `label` is NULL for a raw line or a reset */
  EVEREST_CONSOLE_RECEIVED, /* `label` is NULL for a line that is ignored, or joined to the next */
  EVEREST_CONSOLE_SILENCE,  /* an input had no output */
  EVEREST_CONSOLE_ENDED,    /* the program ended, crashed or refused; `text` is a sentence */
} EverestConsoleEntryKind;

typedef struct {
  EverestConsoleEntryKind kind;
  char *label;      /* "?EHLO", "!250", "δ"; or NULL */
  char *text;       /* the bytes as one printable line, with \r, \n, \t, \\ and \xHH; environment
                     * values are "***" */
  char *connection; /* its name; NULL unless there are several */
} EverestConsoleEntry;

/* Copies and checks `options`, and reads the mapping. Nothing starts yet. */
EverestConsole *everest_console_new(const EverestLiveOptions *options, GError **error);
/* Ends the program or the connection. */
void everest_console_free(EverestConsole *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestConsole, everest_console_free)

/* The keys of the mapping's [inputs], such as "EHLO" and "set(${value})"; empty without one. */
GPtrArray *everest_console_list_inputs(const EverestConsole *self);

/* These append to `entries`, also when they fail, and read outputs until there is silence, 100
 * outputs at most. The last two start the program if it is not running. */
gboolean everest_console_reset(EverestConsole *self, GPtrArray *entries, EverestBudget *budget,
                               GError **error);
/* `input` is a label, with or without "?". */
gboolean everest_console_send_input(EverestConsole *self, const char *input, GPtrArray *entries,
                                    EverestBudget *budget, GError **error);
/* `line` is sent as it is, with the mapping's line end or headers, on the first connection. */
gboolean everest_console_send_line(EverestConsole *self, const char *line, GPtrArray *entries,
                                   EverestBudget *budget, GError **error);

/* An array that frees its EverestConsoleEntry items. */
GPtrArray *everest_console_entries_new(void);
