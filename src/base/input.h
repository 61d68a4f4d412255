/* Bytes that are read once, within a budget: a file, a pipe, either of them gzipped, or
 * text in memory. A file's byte order mark is left out. */
#pragma once

#include "base/budget.h"
#include "base/vec.h"

EVEREST_DEFINE_VEC(EverestBytes, char);

typedef struct EverestInput EverestInput;

/* Both borrow their arguments. `path` is what messages call the text. */
EverestInput *everest_input_open(const char *path, EverestBudget *budget, GError **error);
EverestInput *everest_input_new_for_text(const char *path, const char *text, gsize length,
                                         EverestBudget *budget);
/* As everest_input_open(), for a file that may grow while it is read; "-" is standard input. */
EverestInput *everest_input_open_stream(const char *path, EverestBudget *budget, GError **error);
void everest_input_free(EverestInput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestInput, everest_input_free)

const char *everest_input_path(const EverestInput *self);
/* How many bytes it will give; 0 when that is not known. */
guint64 everest_input_size(const EverestInput *self);

/* Appends `count` bytes to `bytes`, or fewer at the end. There it refuses a file that has changed
 * since it was opened. */
gboolean everest_input_read(EverestInput *self, EverestBytes *bytes, gsize count, GError **error);
/* Appends up to `count` bytes, and waits only for the first; none at the end. */
gboolean everest_input_read_available(EverestInput *self, EverestBytes *bytes, gsize count,
                                      GError **error);
/* Whether a file has changed since it was opened. */
gboolean everest_input_is_modified(const EverestInput *self);
/* Puts bytes back, to be read next. */
void everest_input_unread(EverestInput *self, const char *bytes, gsize count);
/* The next `count` bytes or fewer, NUL-terminated, without consuming them. */
char *everest_input_peek(EverestInput *self, gsize count, GError **error);

/* All remaining bytes as valid UTF-8. The second also rejects lone CR line ends. */
char *everest_input_read_utf8(EverestInput *self, GError **error);
char *everest_input_read_text(EverestInput *self, GError **error);

/* Opens `path` and calls everest_input_read_text(). */
char *everest_file_load_text(const char *path, EverestBudget *budget, GError **error);
/* Never blocks: returns nullptr unless `path` is a regular file of valid text. */
char *everest_file_try_load_text(const char *path);
