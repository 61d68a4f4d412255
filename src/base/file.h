/* Checking and listing users' files, and writing them so that nothing is ever half written. */
#pragma once

#include <glib.h>
#include <stdio.h>

enum {
  EVEREST_MAX_TEXT_BYTES = 256 << 20,
};

/* Refuses bytes that are not UTF-8 text, naming the place. `text` begins at `first_line`. */
gboolean everest_file_check_text(const char *path, guint64 first_line, const char *text,
                                 gsize length, GError **error);

/* Set a file error from an errno value. They return FALSE. */
gboolean everest_file_cannot_read(const char *path, int code, GError **error);
gboolean everest_file_cannot_write(const char *path, int code, GError **error);

/* Whether the name ends in `extension` (".aut"), in any case. */
gboolean everest_file_has_extension(const char *path, const char *extension);

/* Whether a name is not hidden, and has one of `extensions` (NULL-terminated). */
gboolean everest_file_is_listed(const char *name, const char *const *extensions);

/* The paths of such files in a folder, sorted as a file manager does. With null
 * `extensions`, of all its entries. */
GPtrArray *everest_file_list(const char *folder, const char *const *extensions, GError **error);

/* The "#2" of "README.md#2", which selects a diagram of a Markdown file; or nullptr. */
const char *everest_path_find_selector(const char *path);
/* The file that is read for `path`: without the selector, unless a file has that whole name. */
char *everest_path_resolve_selector(const char *path);
/* g_file_test() on that file. */
bool everest_file_test(const char *path, GFileTest test);

/* Whether both paths name one existing file, whatever their selectors. */
gboolean everest_file_same(const char *a, const char *b);

/* A pipe, a device, or where standard output or error goes: it is written to, never replaced. */
gboolean everest_file_is_stream(const char *path);
/* As fopen() for writing, but a standard stream keeps what it holds. */
FILE *everest_file_open_in_place(const char *path);

/* Refuses a path that everest_file_write() is sure to fail on, so that no work is done in vain. */
gboolean everest_file_check_writable(const char *path, GError **error);

/* Refuses to write `output` over `input`. Either may be NULL. */
gboolean everest_file_check_distinct(const char *output, const char *input, GError **error);

/* Refuses to write `output` over a file that the shell `command` names. Either may be NULL. */
bool everest_file_check_not_in_command(const char *output, const char *command, GError **error);

/* Need not check its writes: the stream's error state is checked afterwards. */
typedef gboolean (*EverestWriteFunc)(FILE *stream, gconstpointer data, GError **error);

/* Replaces `path` by what `write` gives, or leaves it as it was. Its mode, its owner and a symbolic
 * link to it are kept. */
gboolean everest_file_write(const char *path, EverestWriteFunc write, gconstpointer data,
                            GError **error);
gboolean everest_file_write_text(const char *path, const char *text, GError **error);
