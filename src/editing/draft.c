#include "editing/draft.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define INFO_FILE ".draft.ini"
#define INFO_GROUP "draft"
/* The last text that was written, after a later write has failed. */
#define BACKUP_FILE ".backup"

struct EverestDraft {
  EverestDraftInfo info;
  char *directory, *path, *info_path, *backup_path;

  GMutex state_mutex;
  GBytes *pending_text;
  bool is_recoverable;

  GMutex file_mutex; /* taken before `state_mutex` */
  int lock_descriptor;
  bool has_info_file;
};

static const struct {
  const char *key;
  gsize offset;
} INFO_KEYS[] = {
    {"name", offsetof(EverestDraftInfo, name)},
    {"origin", offsetof(EverestDraftInfo, origin)},
    {"base-checksum", offsetof(EverestDraftInfo, base_checksum)},
    {"field", offsetof(EverestDraftInfo, field)},
    {"field-value", offsetof(EverestDraftInfo, field_value)},
};

#define INFO_VALUE(info, index) G_STRUCT_MEMBER(char *, info, INFO_KEYS[index].offset)

static EverestDraft *create_draft(const char *parent_directory, const char *id)
{
  EverestDraft *self = g_atomic_rc_box_new0(EverestDraft);
  self->directory = g_build_filename(parent_directory, id, nullptr);
  self->info_path = g_build_filename(self->directory, INFO_FILE, nullptr);
  self->backup_path = g_build_filename(self->directory, BACKUP_FILE, nullptr);
  self->lock_descriptor = -1;
  g_mutex_init(&self->state_mutex);
  g_mutex_init(&self->file_mutex);
  return self;
}

EverestDraft *everest_draft_new(const char *parent_directory, const EverestDraftInfo *info)
{
  g_autofree char *id = g_uuid_string_random();
  EverestDraft *self = create_draft(parent_directory, id);
  for (gsize i = 0; i < G_N_ELEMENTS(INFO_KEYS); i++)
    INFO_VALUE(&self->info, i) = g_strdup(INFO_VALUE(info, i) ? INFO_VALUE(info, i) : "");
  self->path = g_build_filename(self->directory, info->name, nullptr);
  return self;
}

EverestDraft *everest_draft_ref(EverestDraft *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void delete_directory(const char *path)
{
  g_autoptr(GDir) directory = g_dir_open(path, 0, nullptr);
  for (const char *name; directory && (name = g_dir_read_name(directory));) {
    g_autofree char *file = g_build_filename(path, name, nullptr);
    g_unlink(file);
  }
  g_rmdir(path);
}

static void clear_draft(gpointer data)
{
  EverestDraft *self = data;
  if (self->is_recoverable)
    everest_draft_flush(self, nullptr);
  else if (self->lock_descriptor >= 0)
    delete_directory(self->directory);
  if (self->lock_descriptor >= 0)
    close(self->lock_descriptor);
  for (gsize i = 0; i < G_N_ELEMENTS(INFO_KEYS); i++)
    g_free(INFO_VALUE(&self->info, i));
  g_clear_pointer(&self->pending_text, g_bytes_unref);
  g_free(self->directory);
  g_free(self->path);
  g_free(self->info_path);
  g_free(self->backup_path);
  g_mutex_clear(&self->state_mutex);
  g_mutex_clear(&self->file_mutex);
}

void everest_draft_unref(EverestDraft *self)
{
  g_atomic_rc_box_release_full(self, clear_draft);
}

const EverestDraftInfo *everest_draft_get_info(const EverestDraft *self)
{
  return &self->info;
}

const char *everest_draft_get_path(const EverestDraft *self)
{
  return self->path;
}

const char *everest_draft_get_source_name(const EverestDraft *self)
{
  return *self->info.origin ? self->info.origin : self->info.name;
}

void everest_draft_set_text(EverestDraft *self, GBytes *text, bool is_recoverable)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->state_mutex);
  g_clear_pointer(&self->pending_text, g_bytes_unref);
  self->pending_text = text ? g_bytes_ref(text) : nullptr;
  self->is_recoverable = is_recoverable;
}

/* Fails if another process holds the lock; succeeds on a file system without locks. */
static bool lock_directory(EverestDraft *self)
{
  int descriptor = open(self->directory, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor);
    return false;
  }
  self->lock_descriptor = descriptor;
  return true;
}

/* Values are escaped, because paths need not be UTF-8. */
static bool write_info(const EverestDraft *self, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  for (gsize i = 0; i < G_N_ELEMENTS(INFO_KEYS); i++) {
    g_autofree char *value = g_uri_escape_string(INFO_VALUE(&self->info, i), "/", true);
    g_key_file_set_value(file, INFO_GROUP, INFO_KEYS[i].key, value);
  }
  return g_key_file_save_to_file(file, self->info_path, error);
}

static bool read_info(EverestDraft *self)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  bool is_valid = g_key_file_load_from_file(file, self->info_path, G_KEY_FILE_NONE, nullptr);
  for (gsize i = 0; is_valid && i < G_N_ELEMENTS(INFO_KEYS); i++) {
    g_autofree char *value = g_key_file_get_value(file, INFO_GROUP, INFO_KEYS[i].key, nullptr);
    INFO_VALUE(&self->info, i) = g_uri_unescape_string(value, nullptr);
    is_valid = INFO_VALUE(&self->info, i) != nullptr;
  }
  return is_valid;
}

static bool write_files(EverestDraft *self, GBytes *text, bool is_recoverable, GError **error)
{
  if (self->lock_descriptor < 0 &&
      (g_mkdir_with_parents(self->directory, 0700) != 0 || !lock_directory(self)))
    return everest_file_cannot_write(self->directory, errno, error);
  gsize size = 0;
  const char *data = g_bytes_get_data(text, &size);
  if (!g_file_set_contents(self->path, size ? data : "", (gssize)size, error)) {
    g_rename(self->path, self->backup_path);
    return false;
  }
  if (is_recoverable && !self->has_info_file && !write_info(self, error))
    return false;
  if (!is_recoverable)
    g_unlink(self->info_path);
  self->has_info_file = is_recoverable;
  return true;
}

bool everest_draft_flush(EverestDraft *self, GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->file_mutex);
  g_mutex_lock(&self->state_mutex);
  g_autoptr(GBytes) text = g_steal_pointer(&self->pending_text);
  bool is_recoverable = self->is_recoverable;
  g_mutex_unlock(&self->state_mutex);
  if (!text || write_files(self, text, is_recoverable, error))
    return true;
  /* The next flush must try again, and not report success for a text that is on no disk. */
  g_autoptr(GMutexLocker) state_locker = g_mutex_locker_new(&self->state_mutex);
  if (!self->pending_text)
    self->pending_text = g_steal_pointer(&text);
  return false;
}

void everest_draft_discard(EverestDraft *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->file_mutex);
  everest_draft_set_text(self, nullptr, false);
  g_unlink(self->info_path);
  self->has_info_file = false;
}

GPtrArray *everest_draft_list_orphans(const char *parent_directory)
{
  GPtrArray *orphans = g_ptr_array_new_with_free_func((GDestroyNotify)everest_draft_unref);
  g_autoptr(GDir) directory = g_dir_open(parent_directory, 0, nullptr);
  for (const char *id; directory && (id = g_dir_read_name(directory));) {
    g_autoptr(EverestDraft) draft = create_draft(parent_directory, id);
    if (!g_uuid_string_is_valid(id) || !lock_directory(draft))
      continue;
    /* A draft whose description is unreadable is kept, but not offered. */
    draft->is_recoverable = draft->has_info_file =
        g_file_test(draft->info_path, G_FILE_TEST_EXISTS);
    if (!read_info(draft))
      continue;
    draft->path = g_build_filename(draft->directory, draft->info.name, nullptr);
    g_ptr_array_add(orphans, g_steal_pointer(&draft));
  }
  return orphans;
}

char *everest_draft_read_text(EverestDraft *self, GError **error)
{
  const char *path = g_file_test(self->path, G_FILE_TEST_EXISTS) ? self->path : self->backup_path;
  g_autofree char *text = nullptr;
  gsize length = 0;
  return g_file_get_contents(path, &text, &length, error) &&
                 everest_file_check_text(path, 1, text, length, error)
             ? g_steal_pointer(&text)
             : nullptr;
}
