/* What the outline and the edit operations need to know about a notation. */
#pragma once

#include "editing/outline.h"

#define EVEREST_POSITION_KEYWORD "@position "

typedef struct EverestSyntax {
  void (*scan)(EverestOutline *outline, const char *text);
  /* Returns the token for a name or a label, or nullptr if the notation cannot express it. */
  char *(*quote)(const EverestOutline *outline, const char *value, bool is_label);
  /* These take tokens, and return a statement. */
  char *(*format_transition)(const char *source, const char *label, const char *target);
  /* nullptr if a position comment declares a state, and the initial one is always explicit. */
  char *(*format_state)(const char *name);
  char *(*format_initial)(const char *name);
  const char *comment_prefix, *indentation;
} EverestSyntax;

extern const EverestSyntax everest_aut_syntax, everest_dot_syntax;

EverestOutline *everest_outline_scan(const EverestSyntax *syntax, const char *text);

/* For scanners. Adds the state if it is new, and returns its id. */
guint32 everest_outline_add_reference(EverestOutline *self, const char *name, gsize length,
                                      EverestSpan span, EverestSpan statement);
/* Stores the position that `comment` gives, if it is a position comment. */
void everest_outline_read_position(EverestOutline *self, const char *text, EverestSpan comment);
/* Keeps the first problem. */
void everest_outline_set_problem(EverestOutline *self, gsize offset, const char *problem);
