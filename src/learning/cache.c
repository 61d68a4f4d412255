#include "learning/cache.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "base/intern.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "everest-learning-cache "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
constexpr int FORMAT_VERSION = 1;
constexpr guint HEADER_LINE_COUNT = 3;

typedef struct {
  guint32 parent, input;
  const char *output;
  guint32 previous; /* the node that was added before it for the same edge, or 0 */
} Node;

struct EverestCache {
  GMutex lock;
  char *path;
  int descriptor;
  guint32 input_count, loaded_count;
  bool has_conflict;
  gsize valid_length; /* of the text that was read, without a torn last line */
  EVEREST_VEC(Node) nodes;
  EverestKeyTable edges; /* a parent and an input */
  EverestIds children;   /* of each edge, the first node that has its latest output */
  EverestIds last_nodes; /* of each edge */
  GStringChunk *outputs;
};

void everest_cache_free(EverestCache *self)
{
  if (self->descriptor >= 0)
    close(self->descriptor);
  g_mutex_clear(&self->lock);
  g_free(self->path);
  everest_vec_clear(&self->nodes);
  everest_key_table_clear(&self->edges);
  everest_vec_clear(&self->children);
  everest_vec_clear(&self->last_nodes);
  g_string_chunk_free(self->outputs);
  g_free(self);
}

/* If the edge had `output` before, that node is returned, and its subtree is valid again. */
static guint32 add_node(EverestCache *self, guint32 parent, guint32 input, const char *output)
{
  guint32 edge = everest_key_table_add(&self->edges, everest_key(parent, input));
  everest_ids_extend(&self->children, (gsize)edge + 1, 0);
  everest_ids_extend(&self->last_nodes, (gsize)edge + 1, 0);
  Node added = {parent, input, g_string_chunk_insert_const(self->outputs, output),
                self->last_nodes.data[edge]};
  self->children.data[edge] = self->last_nodes.data[edge] = (guint32)self->nodes.len;
  self->has_conflict |= added.previous != 0;
  for (guint32 node = added.previous; node; node = self->nodes.data[node].previous)
    if (self->nodes.data[node].output == added.output) {
      self->children.data[edge] = node;
      self->last_nodes.data[edge] = added.previous;
    }
  everest_vec_push(&self->nodes, added);
  return self->children.data[edge];
}

static guint32 find_child(const EverestCache *self, guint32 node, guint32 input)
{
  guint32 edge = everest_key_table_find(&self->edges, everest_key(node, input));
  return edge == EVEREST_NONE ? EVEREST_NONE : self->children.data[edge];
}

static char *format_header(EverestCacheOptions options)
{
  g_autofree char *inputs = everest_strings_join(options.inputs, "\n");
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, inputs, -1);
  return g_strdup_printf(MAGIC "%d\nprogram %s\ninputs %s\n", FORMAT_VERSION, options.fingerprint,
                         digest);
}

/* The node's own number detects lost and reordered lines; the quotes protect the output's ends. */
static bool parse_observation(EverestCache *self, const char *line)
{
  g_auto(GStrv) fields = g_strsplit(line, " ", 4);
  guint64 node, parent, input;
  gsize length = g_strv_length(fields) == 4 ? strlen(fields[3]) : 0;
  if (length < 2 || *fields[3] != '"' || fields[3][length - 1] != '"' ||
      !g_ascii_string_to_unsigned(fields[0], 10, self->nodes.len, self->nodes.len, &node,
                                  nullptr) ||
      !g_ascii_string_to_unsigned(fields[1], 10, 0, node - 1, &parent, nullptr) ||
      !g_ascii_string_to_unsigned(fields[2], 10, 0, self->input_count - 1, &input, nullptr))
    return false;
  g_autofree char *output = g_uri_unescape_segment(fields[3] + 1, fields[3] + length - 1, "\n");
  if (!output || !g_utf8_validate(output, -1, nullptr))
    return false;
  add_node(self, (guint32)parent, (guint32)input, output);
  return true;
}

static bool reject_header(EverestPlace place, guint index, const char *line, GError **error)
{
  if (index == 1)
    return everest_error_at(error, place,
                            _("this cache is from another program, or its files, mapping or "
                              "timeouts have changed; delete it, or name another file"));
  if (index == 2)
    return everest_error_at(error, place,
                            _("this cache is for other inputs; delete it, or name another file"));
  return everest_error_at(error, place,
                          g_str_has_prefix(line, MAGIC)
                              ? _("this cache is from another version of Everest")
                              : _("this file is no cache of observations; name another file"));
}

static bool parse_lines(EverestCache *self, const char *header, const char *text, gsize length,
                        EverestBudget *budget, GError **error)
{
  g_auto(GStrv) expected = g_strsplit(header, "\n", -1);
  EverestPlace place = {.file = self->path};
  guint header_count = 0;
  const char *cursor = text, *end = text + length;
  if (length >= strlen(BYTE_ORDER_MARK) && !memcmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
    cursor += strlen(BYTE_ORDER_MARK);
  for (const char *line_end; (line_end = memchr(cursor, '\n', (gsize)(end - cursor)));
       cursor = line_end + 1) {
    g_autofree char *line = g_strndup(cursor, (gsize)(line_end - cursor));
    if (!everest_budget_tick(budget, ++place.line, error))
      return false;
    if (!*g_strstrip(line))
      continue;
    if (header_count == HEADER_LINE_COUNT && !parse_observation(self, line))
      return everest_error_at(
          error, place, _("expected observation %s: its number, parent, input and quoted output"),
          everest_count(self->nodes.len).text);
    if (header_count < HEADER_LINE_COUNT && !g_str_equal(line, expected[header_count++]))
      return reject_header(place, header_count - 1, line, error);
  }
  self->valid_length = (gsize)(cursor - text);
  self->loaded_count = (guint32)self->nodes.len - 1;
  return !length || header_count == HEADER_LINE_COUNT || reject_header(place, 0, "", error);
}

EverestCache *everest_cache_parse(EverestCacheOptions options, const char *text, gsize length,
                                  EverestBudget *budget, GError **error)
{
  g_autoptr(EverestCache) self = g_new(EverestCache, 1);
  *self = (EverestCache){.path = g_strdup(options.path),
                         .descriptor = -1,
                         .input_count = options.inputs->len,
                         .outputs = g_string_chunk_new(256)};
  g_mutex_init(&self->lock);
  everest_vec_push(&self->nodes, ((Node){.output = ""}));
  g_autofree char *header = format_header(options);
  return parse_lines(self, header, length ? text : "", length, budget, error)
             ? g_steal_pointer(&self)
             : nullptr;
}

/* Unbuffered, so that a kill loses nothing. */
static bool append_text(EverestCache *self, const char *text, GError **error)
{
  for (gsize rest = strlen(text); rest;) {
    gssize written = write(self->descriptor, text, rest);
    if (written < 0 && errno != EINTR)
      return everest_file_cannot_write(self->path, errno, error);
    text += MAX(written, 0);
    rest -= (gsize)MAX(written, 0);
  }
  return true;
}

static EverestCache *read_locked(EverestCacheOptions options, int descriptor, EverestBudget *budget,
                                 GError **error)
{
  struct stat status;
  EverestPlace place = {.file = options.path};
  if (fstat(descriptor, &status) || !S_ISREG(status.st_mode)) {
    reject_header(place, 0, "", error);
    return nullptr;
  }
  if (flock(descriptor, LOCK_EX | LOCK_NB)) {
    everest_error_at(error, place, _("this cache is in use by another run"));
    return nullptr;
  }
  g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(descriptor, false, error);
  return file ? everest_cache_parse(options, g_mapped_file_get_contents(file),
                                    g_mapped_file_get_length(file), budget, error)
              : nullptr;
}

static bool prepare_append(EverestCache *self, EverestCacheOptions options, GError **error)
{
  if (ftruncate(self->descriptor, (off_t)self->valid_length))
    return everest_file_cannot_write(self->path, errno, error);
  g_autofree char *header = format_header(options);
  return self->valid_length || append_text(self, header, error);
}

EverestCache *everest_cache_open(EverestCacheOptions options, EverestBudget *budget, GError **error)
{
  int descriptor = open(options.path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0)
    everest_file_cannot_write(options.path, errno, error);
  g_autoptr(EverestCache) self =
      descriptor < 0 ? nullptr : read_locked(options, descriptor, budget, error);
  if (self)
    self->descriptor = descriptor;
  else if (descriptor >= 0)
    close(descriptor);
  if (self && prepare_append(self, options, error))
    return g_steal_pointer(&self);
  everest_error_blame(error, "cache");
  return nullptr;
}

guint32 everest_cache_count_loaded(const EverestCache *self)
{
  return self->loaded_count;
}

bool everest_cache_has_conflict(const EverestCache *self)
{
  return self->has_conflict;
}

guint32 everest_cache_find_loaded(EverestCache *self, guint32 node, guint32 input)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  guint32 child = find_child(self, node, input);
  return child <= self->loaded_count ? child : EVEREST_NONE;
}

const char *everest_cache_get_output(EverestCache *self, guint32 node)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->nodes.data[node].output;
}

void everest_cache_get_inputs(EverestCache *self, guint32 node, EverestIds *inputs)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  gsize depth = 0;
  for (guint32 ancestor = node; ancestor; ancestor = self->nodes.data[ancestor].parent)
    depth++;
  inputs->len = 0;
  everest_ids_extend(inputs, depth, 0);
  for (; node; node = self->nodes.data[node].parent)
    inputs->data[--depth] = self->nodes.data[node].input;
}

bool everest_cache_record(EverestCache *self, guint32 *node, guint32 input, const char *output,
                          GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  guint32 parent = *node;
  *node = find_child(self, parent, input);
  if (*node != EVEREST_NONE && g_str_equal(self->nodes.data[*node].output, output))
    return true;
  *node = add_node(self, parent, input, output);
  g_autofree char *escaped =
      g_uri_escape_string(output, G_URI_RESERVED_CHARS_GENERIC_DELIMITERS " &(),=", true);
  g_autofree char *line =
      g_strdup_printf("%zu %u %u \"%s\"\n", self->nodes.len - 1, parent, input, escaped);
  return append_text(self, line, error);
}
