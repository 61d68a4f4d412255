#include "jobs/internal/batch.h"

#include "base/error.h"
#include "base/i18n.h"

static void add_entry(EverestBatch *self, const char *path, const EverestLts *model, GError *error)
{
  everest_vec_push(&self->entries, (EverestBatchEntry){g_strdup(path ? path : ""), model, error,
                                                       everest_strings_new()});
}

EverestBatch everest_batch_expand(const EverestModelInput *inputs, gsize input_count)
{
  EverestBatch self = {.warnings = everest_strings_new(), .is_single_file = input_count == 1};
  for (const EverestModelInput *input = inputs; input < inputs + input_count; input++) {
    GError *error = nullptr;
    g_autoptr(GPtrArray) skipped_names = everest_strings_new();
    g_autoptr(GPtrArray) paths =
        !input->model && input->path && g_file_test(input->path, G_FILE_TEST_IS_DIR)
            ? everest_directory_list_models(input->path, skipped_names, &error)
            : nullptr;
    everest_error_blame(&error, "implementation");
    if (!paths)
      add_entry(&self, input->path, input->model, error);
    for (guint i = 0; paths && i < paths->len; i++)
      add_entry(&self, paths->pdata[i], nullptr, nullptr);
    g_autofree char *names = everest_strings_join(skipped_names, ", ");
    if (skipped_names->len)
      everest_strings_add(self.warnings, _("%s: skipped as hidden or not a model: %s"), input->path,
                          names);
    self.is_single_file &= !paths;
  }
  return self;
}

void everest_batch_clear(EverestBatch *self)
{
  for (gsize i = 0; i < self->entries.len; i++) {
    g_free(self->entries.data[i].path);
    g_clear_error(&self->entries.data[i].error);
    g_ptr_array_unref(self->entries.data[i].warnings);
  }
  everest_vec_clear(&self->entries);
  g_ptr_array_unref(self->warnings);
}

static const GError *find_request_error(const EverestBatch *self)
{
  const GError *first = self->entries.data[0].error;
  if (!first || everest_error_is_undecided(first))
    return nullptr;
  /* An error that every entry shares is about the specification, the suite or the options. */
  for (gsize i = 1; i < self->entries.len; i++) {
    const GError *other = self->entries.data[i].error;
    if (!other || !g_str_equal(other->message, first->message))
      return nullptr;
  }
  return self->is_single_file || g_strcmp0(everest_error_get_field(first), "implementation") != 0
             ? first
             : nullptr;
}

bool everest_batch_finish(const EverestBatch *self, GPtrArray *warnings, GError **error)
{
  everest_strings_extend(warnings, self->warnings);
  for (gsize i = 0; i < self->entries.len; i++) {
    const EverestBatchEntry *entry = &self->entries.data[i];
    for (guint k = 0; k < entry->warnings->len; k++) {
      const char *warning = entry->warnings->pdata[k];
      if (self->entries.len == 1 || g_str_has_prefix(warning, entry->path))
        everest_strings_add(warnings, "%s", warning);
      else
        everest_strings_add(warnings, "%s: %s", entry->path, warning);
    }
  }
  const GError *request_error = find_request_error(self);
  if (request_error)
    g_propagate_error(error, g_error_copy(request_error));
  return !request_error;
}
