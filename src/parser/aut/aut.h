/* The Aldebaran format: `des (initial, transitions, states)`, then `(from, label, to)` lines. */
#pragma once

#include "parser/format.h"

/* Reads `length` bytes that begin at `first_line` of the file `path`. */
EverestLts *everest_aut_parse(const char *path, guint64 first_line, const char *text, gsize length,
                              const EverestLabelOptions *labels, EverestBudget *budget,
                              GError **error);

typedef enum {
  EVEREST_AUT_NUMBERED = 0, /* for mCRL2: numbered states, quoted labels, "tau" */
  EVEREST_AUT_CADP,         /* the same with "i", and with 0 as the initial state */
  EVEREST_AUT_NAMED,        /* as the original tool: state names, quotes only where needed */
} EverestAutStyle;

/* Fails only when the budget is spent. */
gboolean everest_aut_write(FILE *stream, const EverestLts *lts, EverestAutStyle style,
                           EverestBudget *budget, GError **error);
