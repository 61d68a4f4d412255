#include "concolic/program.h"

#include "base/i18n.h"
#include "base/input.h"
#include "expression/expression.h"

#include <string.h>

char *everest_mpil_read_text(const char *path, EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_file_load_text(path, budget, error);
  if (!text || strlen(text) <= EVEREST_MPIL_MAX_BYTES)
    return g_steal_pointer(&text);
  everest_error_at(error, (EverestPlace){.file = path}, _("a program may be at most %d MiB long"),
                   EVEREST_MPIL_MAX_BYTES >> 20);
  return NULL;
}

EverestMpil *everest_mpil_load(const char *path, const GPtrArray *defines, EverestBudget *budget,
                               GError **error)
{
  g_autofree char *text = everest_mpil_read_text(path, budget, error);
  return text ? everest_mpil_parse(path, text, defines, error) : NULL;
}

void everest_mpil_free(EverestMpil *self)
{
  for (gsize i = 0; i < self->families.len; i++) {
    g_free(self->families.data[i].name);
    g_ptr_array_unref(self->families.data[i].variables);
  }
  for (gsize i = 0; i < self->processes.len; i++)
    g_free(self->processes.data[i].name);
  for (gsize i = 0; i < self->code.len; i++) {
    everest_expression_free(self->code.data[i].expression);
    everest_expression_free(self->code.data[i].index);
  }
  everest_vec_clear(&self->code);
  everest_vec_clear(&self->families);
  everest_vec_clear(&self->processes);
  g_ptr_array_unref(self->defines);
  g_free(self->path);
  g_free(self->text);
  g_free(self);
}

guint32 everest_mpil_find_process(const EverestMpil *self, const char *name)
{
  for (guint32 i = 0; i < self->processes.len; i++)
    if (g_str_equal(self->processes.data[i].name, name))
      return i;
  return EVEREST_NONE;
}
