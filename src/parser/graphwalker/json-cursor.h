/* A streaming JSON reader. JSON-GLib keeps no line numbers, and builds a tree of the whole file.
 * After the first error the cursor is at the end, so a caller need not check each call. */
#pragma once

#include "base/error.h"

typedef struct {
  const char *path;
  const char *rest;
  guint32 line;
  GString *string; /* the last key or scalar, decoded */
  GError *error;
  bool is_at_first_item;
} EverestJsonCursor;

/* Takes `error`, unless there is one already. */
void everest_json_cursor_fail(EverestJsonCursor *self, GError *error);
/* Skips white space, and returns the next byte. */
char everest_json_cursor_peek(EverestJsonCursor *self);
/* Consumes `bracket` and returns true, or consumes null and returns false. */
bool everest_json_cursor_open(EverestJsonCursor *self, char bracket);
/* Advances to the next value of an array, or of an object, whose key is then `string`. Returns
 * false after the closing `bracket`. */
bool everest_json_cursor_advance(EverestJsonCursor *self, char bracket);
/* Reads a string, a number or a Boolean into `string`; null is empty. */
void everest_json_cursor_read_scalar(EverestJsonCursor *self);
void everest_json_cursor_skip_value(EverestJsonCursor *self, guint depth);
/* Frees the cursor's memory, and fails on an earlier error or on remaining text. */
[[nodiscard]] bool everest_json_cursor_finish(EverestJsonCursor *self, GError **error);
