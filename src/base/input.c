#include "base/input.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int POLL_MILLISECONDS = 20;
constexpr int BLOCK_BYTES = 1 << 16;

static const char GZIP_MAGIC[] = "\x1f\x8b";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

struct EverestInput {
  const char *path;
  EverestBudget *budget;
  GByteArray *unread;
  guint64 size;

  const char *text; /* what is left of text in memory */
  gsize text_left;

  int descriptor; /* negative for text in memory */
  struct stat opened;
  gboolean ended;
  bool may_grow;

  GConverter *gunzip;
  GByteArray *packed;
  gboolean inside_member;
};

void everest_input_free(EverestInput *self)
{
  if (self->descriptor >= 0)
    close(self->descriptor);
  g_clear_object(&self->gunzip);
  g_clear_pointer(&self->packed, g_byte_array_unref);
  g_byte_array_unref(self->unread);
  g_free(self);
}

EverestInput *everest_input_new_for_text(const char *path, const char *text, gsize length,
                                         EverestBudget *budget)
{
  EverestInput *self = g_new(EverestInput, 1);
  *self = (EverestInput){.path = path,
                         .budget = budget,
                         .unread = g_byte_array_new(),
                         .size = length,
                         .text = text,
                         .text_left = length,
                         .descriptor = -1};
  return self;
}

gboolean everest_input_is_modified(const EverestInput *self)
{
  struct stat now;
  return S_ISREG(self->opened.st_mode) && fstat(self->descriptor, &now) == 0 &&
         (now.st_size != self->opened.st_size ||
          now.st_mtim.tv_sec != self->opened.st_mtim.tv_sec ||
          now.st_mtim.tv_nsec != self->opened.st_mtim.tv_nsec);
}

/* Each of these gives some bytes, 0 at the end, or -1 with an error. */
static gssize read_descriptor(EverestInput *self, void *into, gsize count, GError **error)
{
  while (!self->ended) {
    if (!everest_budget_check(self->budget, error))
      return -1;
    struct pollfd wanted = {.fd = self->descriptor, .events = POLLIN};
    if (!S_ISREG(self->opened.st_mode) && poll(&wanted, 1, POLL_MILLISECONDS) <= 0)
      continue;
    gssize got = read(self->descriptor, into, count);
    if (got > 0)
      return got;
    self->ended = got == 0;
    if (got < 0 && errno != EINTR && errno != EAGAIN) {
      everest_file_cannot_read(self->path, errno, error);
      return -1;
    }
  }
  if (self->may_grow || !everest_input_is_modified(self))
    return 0;
  everest_error_set(error, EVEREST_ERROR_FILE,
                    _("%s: the file changed while it was read; try again when it is complete"),
                    self->path);
  return -1;
}

static gssize read_gzip(EverestInput *self, char *into, gsize count, GError **error)
{
  gsize made = 0;
  while (made == 0) {
    if (self->packed->len == 0) {
      g_byte_array_set_size(self->packed, BLOCK_BYTES);
      gssize length = read_descriptor(self, self->packed->data, BLOCK_BYTES, error);
      g_byte_array_set_size(self->packed, (guint)MAX(length, 0));
      if (length < 0 || (length == 0 && !self->inside_member))
        return length;
    }
    gsize used = 0;
    GConverterResult result =
        g_converter_convert(self->gunzip, self->packed->data, self->packed->len, into, count,
                            G_CONVERTER_NO_FLAGS, &used, &made, NULL);
    if (result == G_CONVERTER_ERROR) {
      everest_error_at(error, (EverestPlace){.file = self->path},
                       _("the compressed data is damaged or cut off"));
      return -1;
    }
    g_byte_array_remove_range(self->packed, 0, (guint)used);
    /* A gzip file may be several members in a row. */
    self->inside_member = result != G_CONVERTER_FINISHED;
    if (!self->inside_member)
      g_converter_reset(self->gunzip);
  }
  return (gssize)made;
}

static gssize read_some(EverestInput *self, char *into, gsize count, GError **error)
{
  if (self->unread->len) {
    count = MIN(count, self->unread->len);
    memcpy(into, self->unread->data, count);
    g_byte_array_remove_range(self->unread, 0, (guint)count);
    return (gssize)count;
  }
  if (self->gunzip)
    return read_gzip(self, into, count, error);
  if (self->descriptor >= 0)
    return read_descriptor(self, into, count, error);
  if (!everest_budget_check(self->budget, error))
    return -1;
  count = MIN(count, self->text_left);
  if (count) {
    memcpy(into, self->text, count);
    self->text += count;
    self->text_left -= count;
  }
  return (gssize)count;
}

gboolean everest_input_read(EverestInput *self, EverestBytes *bytes, gsize count, GError **error)
{
  gsize wanted = bytes->len + count;
  everest_vec_reserve(bytes, wanted);
  for (gssize got = 1; got > 0 && bytes->len < wanted; bytes->len += (gsize)got) {
    got = read_some(self, bytes->data + bytes->len, wanted - bytes->len, error);
    if (got < 0)
      return FALSE;
  }
  return TRUE;
}

gboolean everest_input_read_available(EverestInput *self, EverestBytes *bytes, gsize count,
                                      GError **error)
{
  everest_vec_reserve(bytes, bytes->len + count);
  gssize length = read_some(self, bytes->data + bytes->len, count, error);
  bytes->len += (gsize)MAX(length, 0);
  return length >= 0;
}

void everest_input_unread(EverestInput *self, const char *bytes, gsize count)
{
  if (count)
    g_byte_array_prepend(self->unread, (const guint8 *)bytes, (guint)count);
}

char *everest_input_peek(EverestInput *self, gsize count, GError **error)
{
  g_auto(EverestBytes) prefix = {};
  if (!everest_input_read(self, &prefix, count, error))
    return nullptr;
  everest_input_unread(self, prefix.data, prefix.len);
  everest_vec_push(&prefix, '\0');
  return g_steal_pointer(&prefix.data);
}

static EverestInput *open_input(const char *path, bool is_stream, EverestBudget *budget,
                                GError **error)
{
  g_autoptr(EverestInput) self = everest_input_new_for_text(path, nullptr, 0, budget);
  g_autofree char *file = everest_path_resolve_selector(path);
  /* Without blocking, so that the wait for a pipe's writer can be cancelled. */
  self->descriptor = is_stream && g_str_equal(path, "-")
                         ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                         : open(file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  self->may_grow = is_stream;
  if (self->descriptor < 0 || fstat(self->descriptor, &self->opened) != 0) {
    everest_file_cannot_read(path, errno, error);
    return NULL;
  }
  g_autofree char *magic = everest_input_peek(self, strlen(GZIP_MAGIC), error);
  if (g_strcmp0(magic, GZIP_MAGIC) == 0) {
    self->gunzip = G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    self->packed = self->unread;
    self->unread = g_byte_array_new();
  } else if (S_ISREG(self->opened.st_mode)) {
    self->size = (guint64)self->opened.st_size;
  }
  g_autofree char *mark =
      magic ? everest_input_peek(self, strlen(BYTE_ORDER_MARK), error) : nullptr;
  if (g_strcmp0(mark, BYTE_ORDER_MARK) == 0)
    g_byte_array_remove_range(self->unread, 0, strlen(BYTE_ORDER_MARK));
  return mark ? g_steal_pointer(&self) : nullptr;
}

EverestInput *everest_input_open(const char *path, EverestBudget *budget, GError **error)
{
  return open_input(path, false, budget, error);
}

EverestInput *everest_input_open_stream(const char *path, EverestBudget *budget, GError **error)
{
  return open_input(path, true, budget, error);
}

char *everest_input_read_utf8(EverestInput *self, GError **error)
{
  g_auto(EverestBytes) text = {};
  for (gsize expected = 0; text.len == expected; expected += BLOCK_BYTES) {
    if (!everest_input_read(self, &text, BLOCK_BYTES, error))
      return nullptr;
    if (MAX(text.len, self->size) > EVEREST_MAX_TEXT_BYTES) {
      everest_error_at(error, (EverestPlace){.file = self->path},
                       _("the file is larger than %d MiB, the limit for this format"),
                       EVEREST_MAX_TEXT_BYTES >> 20);
      return nullptr;
    }
  }
  if (!everest_file_check_text(self->path, 1, text.data, text.len, error))
    return nullptr;
  everest_vec_push(&text, '\0');
  return g_steal_pointer(&text.data);
}

char *everest_input_read_text(EverestInput *self, GError **error)
{
  g_autofree char *text = everest_input_read_utf8(self, error);
  if (!text || strchr(text, '\n') || !strchr(text, '\r'))
    return g_steal_pointer(&text);
  everest_error_at(error, (EverestPlace){self->path, 1, 0},
                   _("lines end in a lone carriage return; save the file with Unix or "
                     "Windows line ends"));
  return nullptr;
}

char *everest_file_load_text(const char *path, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestInput) input = everest_input_open(path, budget, error);
  return input ? everest_input_read_text(input, error) : nullptr;
}

char *everest_file_try_load_text(const char *path)
{
  return everest_file_test(path, G_FILE_TEST_IS_REGULAR)
             ? everest_file_load_text(path, nullptr, nullptr)
             : nullptr;
}

const char *everest_input_path(const EverestInput *self)
{
  return self->path;
}

guint64 everest_input_size(const EverestInput *self)
{
  return self->size;
}
