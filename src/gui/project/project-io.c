#include "gui/project/project-io.h"

#include "base/file.h"
#include "base/string-list.h"

void everest_project_request_free(void *request)
{
  g_autofree EverestProjectRequest *self = request;
  g_free(self->path);
  g_clear_pointer(&self->base, everest_project_unref);
  g_clear_pointer(&self->fields, g_hash_table_unref);
}

void everest_project_reply_free(void *reply)
{
  g_autofree EverestProjectReply *self = reply;
  g_clear_pointer(&self->project, everest_project_unref);
  g_clear_pointer(&self->missing_paths, g_ptr_array_unref);
}

void *everest_project_request_load(void *request, EverestBudget *budget, GError **error)
{
  const EverestProjectRequest *self = request;
  EverestProject *project = everest_project_load(self->path, budget, error);
  if (!project)
    return nullptr;
  EverestProjectReply *reply = g_new(EverestProjectReply, 1);
  *reply = (EverestProjectReply){project, everest_strings_new()};
  g_autoptr(GPtrArray) inputs = everest_project_list_inputs(project);
  for (guint i = 0; i < inputs->len; i++)
    if (!everest_file_test(inputs->pdata[i], G_FILE_TEST_EXISTS) &&
        !everest_strings_contain(reply->missing_paths, inputs->pdata[i]))
      g_ptr_array_add(reply->missing_paths, g_strdup(inputs->pdata[i]));
  return reply;
}

static bool has_conflict(const EverestProjectRequest *self)
{
  if (self->base && g_str_equal(self->base->path, self->path))
    return everest_project_is_changed_on_disk(self->base);
  return g_file_test(self->path, G_FILE_TEST_EXISTS);
}

void *everest_project_request_save(void *request, EverestBudget *, GError **error)
{
  const EverestProjectRequest *self = request;
  g_autoptr(EverestProjectReply) reply = g_new0(EverestProjectReply, 1);
  if (!self->may_replace && has_conflict(self))
    return g_steal_pointer(&reply);
  reply->project = everest_project_save(self->base, self->fields, self->path, error);
  return reply->project ? g_steal_pointer(&reply) : nullptr;
}
