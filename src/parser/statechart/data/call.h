/* Splits a label such as `!pair(a + 1, f(b, c))` at its outer commas. */
#pragma once

#include "base/error.h"
#include "base/vec.h"

/* Starts as {}. */
typedef struct {
  char *text;                          /* up to the parenthesis; it holds the arguments too */
  EVEREST_VEC(const char *) arguments; /* trimmed; none unless the label is a call with some */
  EverestPlace start;                  /* of `text`, if the caller sets it */
} EverestCall;

/* Replaces the contents of `self`. */
void everest_call_split(EverestCall *self, const char *label);
void everest_call_clear(EverestCall *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestCall, everest_call_clear)

EverestPlace everest_call_locate_argument(const EverestCall *self, gsize index);
