#include "editing/history.h"

#include <string.h>

constexpr gsize NO_OFFSET = G_MAXSIZE;

struct EverestHistory {
  GPtrArray *steps; /* EverestPatch */
  guint applied_count;
  gsize word_end; /* the offset at which typing extends the last step */
};

EverestHistory *everest_history_new(void)
{
  EverestHistory *self = g_new(EverestHistory, 1);
  *self =
      (EverestHistory){g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref), 0, NO_OFFSET};
  return self;
}

void everest_history_free(EverestHistory *self)
{
  g_ptr_array_unref(self->steps);
  g_free(self);
}

void everest_history_record(EverestHistory *self, const EverestPatch *patch, bool is_typed)
{
  if (!patch->len)
    return;
  const EverestSplice *first = &g_array_index(patch, EverestSplice, 0);
  bool is_keystroke = is_typed && !*first->removed && g_utf8_strlen(first->inserted, -1) == 1;
  g_ptr_array_set_size(self->steps, (int)self->applied_count);
  if (!is_keystroke || first->offset != self->word_end)
    g_ptr_array_add(self->steps, everest_patch_new());
  self->applied_count = self->steps->len;
  everest_patch_extend(self->steps->pdata[self->applied_count - 1], patch);
  self->word_end = is_keystroke && !g_ascii_isspace(*first->inserted)
                       ? first->offset + strlen(first->inserted)
                       : NO_OFFSET;
}

bool everest_history_can_undo(const EverestHistory *self)
{
  return self->applied_count > 0;
}

bool everest_history_can_redo(const EverestHistory *self)
{
  return self->applied_count < self->steps->len;
}

EverestPatch *everest_history_undo(EverestHistory *self)
{
  self->word_end = NO_OFFSET;
  return everest_history_can_undo(self)
             ? everest_patch_invert(self->steps->pdata[--self->applied_count])
             : nullptr;
}

EverestPatch *everest_history_redo(EverestHistory *self)
{
  return everest_history_can_redo(self) ? g_array_ref(self->steps->pdata[self->applied_count++])
                                        : nullptr;
}
