#include "base/file.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/string-list.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

constexpr int MAX_LINK_DEPTH = 40;

gboolean everest_file_cannot_read(const char *path, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  return everest_error_set(error, EVEREST_ERROR_FILE, _("%s: cannot read it: %s"), name,
                           g_strerror(code));
}

gboolean everest_file_cannot_write(const char *path, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  return everest_error_set(error, EVEREST_ERROR_FILE, _("%s: cannot write it: %s"), name,
                           g_strerror(code));
}

gboolean everest_file_check_text(const char *path, guint64 first_line, const char *text,
                                 gsize length, GError **error)
{
  const char *bad = NULL;
  if (g_utf8_validate_len(text, length, &bad))
    return TRUE;
  EverestPlace place = {path, first_line, 1};
  for (const char *at = text; at < bad; at = g_utf8_next_char(at)) {
    place.line += *at == '\n';
    place.column = *at == '\n' ? 1 : place.column + 1;
  }
  return everest_error_at(error, place,
                          _("this is not UTF-8 text; if it is a text file, save it as UTF-8"));
}

gboolean everest_file_has_extension(const char *path, const char *extension)
{
  gsize length = strlen(path);
  gsize wanted = strlen(extension);
  return length >= wanted && g_ascii_strcasecmp(path + length - wanted, extension) == 0;
}

gboolean everest_file_is_listed(const char *name, const char *const *extensions)
{
  for (; *extensions && name[0] != '.'; extensions++)
    if (everest_file_has_extension(name, *extensions))
      return TRUE;
  return FALSE;
}

GPtrArray *everest_file_list(const char *folder, const char *const *extensions, GError **error)
{
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, versionsort);
  if (count < 0) {
    everest_file_cannot_read(folder, errno, error);
    return NULL;
  }
  GPtrArray *paths = everest_strings_new();
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    if (extensions ? everest_file_is_listed(name, extensions)
                   : !g_str_equal(name, ".") && !g_str_equal(name, ".."))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    free(entries[i]);
  }
  free(entries);
  return paths;
}

const char *everest_path_find_selector(const char *path)
{
  const char *selector = strrchr(path, '#');
  if (!selector || !selector[1] || selector[1 + strspn(selector + 1, G_CSET_DIGITS)])
    return nullptr;
  g_autofree char *file = g_strndup(path, (gsize)(selector - path));
  return everest_file_has_extension(file, ".md") || everest_file_has_extension(file, ".markdown")
             ? selector
             : nullptr;
}

char *everest_path_resolve_selector(const char *path)
{
  const char *selector = everest_path_find_selector(path);
  return selector && !g_file_test(path, G_FILE_TEST_EXISTS)
             ? g_strndup(path, (gsize)(selector - path))
             : g_strdup(path);
}

bool everest_file_test(const char *path, GFileTest test)
{
  g_autofree char *file = everest_path_resolve_selector(path);
  return g_file_test(file, test);
}

gboolean everest_file_same(const char *a, const char *b)
{
  g_autofree char *first_file = everest_path_resolve_selector(a);
  g_autofree char *second_file = everest_path_resolve_selector(b);
  GStatBuf first;
  GStatBuf second;
  return g_stat(first_file, &first) == 0 && g_stat(second_file, &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* The standard stream that goes to `path`, as with /dev/stdout after a redirection; or -1. */
static int standard_stream_to(const char *path)
{
  GStatBuf named;
  if (g_stat(path, &named) != 0)
    return -1;
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
    struct stat open;
    if (fstat(stream, &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino)
      return stream;
  }
  return -1;
}

gboolean everest_file_is_stream(const char *path)
{
  GStatBuf status;
  return g_stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
         (!S_ISREG(status.st_mode) || standard_stream_to(path) >= 0);
}

FILE *everest_file_open_in_place(const char *path)
{
  int standard = standard_stream_to(path);
  if (standard < 0)
    return fopen(path, "we");
  int copy = fcntl(standard, F_DUPFD_CLOEXEC, 0);
  return copy < 0 ? NULL : fdopen(copy, "w");
}

/* The file that writing to `path` changes: symbolic links are followed, dangling ones too. */
static char *resolve_links(const char *path)
{
  char *target = g_strdup(path);
  for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
    g_autofree char *link = g_file_read_link(target, nullptr);
    if (!link)
      break;
    g_autofree char *directory = g_path_get_dirname(target);
    g_free(target);
    target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(directory, link, nullptr);
  }
  return target;
}

gboolean everest_file_check_writable(const char *path, GError **error)
{
  if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
    return everest_file_cannot_write(path, *path ? EISDIR : ENOENT, error);
  if (everest_file_is_stream(path))
    return TRUE;
  g_autofree char *target = resolve_links(path);
  g_autofree char *folder = g_path_get_dirname(target);
  return g_access(folder, W_OK | X_OK) == 0 || everest_file_cannot_write(path, errno, error);
}

gboolean everest_file_check_distinct(const char *output, const char *input, GError **error)
{
  return !output || !input || !everest_file_same(output, input) ||
         everest_error_at(error, (EverestPlace){.file = output},
                          _("this file is an input too; name another file to write"));
}

bool everest_file_check_not_in_command(const char *output, const char *command, GError **error)
{
  if (!output || !command || !g_file_test(output, G_FILE_TEST_IS_REGULAR) ||
      everest_file_is_stream(output))
    return true;
  /* The shell may change directory, and expand variables and patterns, so the base name decides. */
  g_autofree char *base_name = g_path_get_basename(output);
  g_autofree char *escaped = g_regex_escape_string(base_name, -1);
  g_autofree char *word = g_strconcat("(^|[^\\w.-]|\\s-\\w)", escaped, "($|[^\\w.-])", nullptr);
  bool is_named = g_regex_match_simple(word, command, G_REGEX_RAW, 0);
  g_auto(GStrv) tokens = g_strsplit_set(command, " \t\n;|&<>()=,:'\"`", -1);
  for (GStrv token = tokens; *token && !is_named; token++) {
    const char *slash = strrchr(*token, '/'), *pattern = slash ? slash + 1 : *token;
    is_named = everest_file_same(output, *token) ||
               (strchr(pattern, '.') && g_pattern_match_simple(pattern, base_name));
  }
  return !is_named ||
         everest_error_at(error, (EverestPlace){.file = output},
                          _("the command under test names this file; name another file to write"));
}

/* Closes `stream`, which is NULL when opening it failed. */
static gboolean fill(FILE *stream, const char *path, gboolean durable, EverestWriteFunc write,
                     gconstpointer data, GError **error)
{
  if (!stream)
    return everest_file_cannot_write(path, errno, error);
  gboolean written = write(stream, data, error);
  if (written && (fflush(stream) != 0 || ferror(stream) || (durable && fsync(fileno(stream)) != 0)))
    written = everest_file_cannot_write(path, errno, error);
  if (fclose(stream) != 0 && written)
    written = everest_file_cannot_write(path, errno, error);
  return written;
}

gboolean everest_file_write(const char *path, EverestWriteFunc write, gconstpointer data,
                            GError **error)
{
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  if (exists && (S_ISDIR(old.st_mode) || everest_file_is_stream(path)))
    return fill(everest_file_open_in_place(path), path, FALSE, write, data, error);

  g_autofree char *target = resolve_links(path);
  g_autofree char *folder = g_path_get_dirname(target);
  g_autofree char *draft = g_build_filename(folder, ".everest-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  /* Only root may keep another user's ownership; a member may still keep the group. */
  if (exists && descriptor >= 0) {
    bool keeps_owner = fchown(descriptor, old.st_uid, old.st_gid) == 0;
    bool keeps_group = keeps_owner || fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (keeps_owner ? 07777 : keeps_group ? 0777 : 0707));
  }
  gboolean written =
      fill(descriptor < 0 ? NULL : fdopen(descriptor, "w"), path, exists, write, data, error) &&
      (g_rename(draft, target) == 0 || everest_file_cannot_write(path, errno, error));
  if (!written && descriptor >= 0)
    g_unlink(draft);
  return written;
}

static gboolean write_text(FILE *stream, gconstpointer text, GError **)
{
  fputs(text, stream);
  return TRUE;
}

gboolean everest_file_write_text(const char *path, const char *text, GError **error)
{
  return everest_file_write(path, write_text, text, error);
}
