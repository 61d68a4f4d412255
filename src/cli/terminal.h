/* The terminal: messages, progress and Ctrl-C. */
#pragma once

#include "base/budget.h"

/* One line on standard error. */
void everest_terminal_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
gboolean everest_terminal_wants_colour(void);

/* Until unwatched, an interrupt cancels `budget`, and a terminal shows its progress. */
void everest_terminal_watch(EverestBudget *budget);
void everest_terminal_unwatch(void);
/* Shows `status`, which it takes, in place of the budget's progress. For any thread. */
void everest_terminal_set_status(char *status);
