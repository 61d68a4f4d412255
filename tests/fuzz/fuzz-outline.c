/* Every edit of a text leaves valid UTF-8 with a complete outline, and its inverse restores it. */
#include "editing/edit.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_edit(const EverestFormat *format, const EverestOutline *outline,
                       const char *original, const EverestEdit *edit)
{
  g_autoptr(EverestPatch) patch = everest_edit_compute_patch(edit, outline, original, nullptr);
  if (!patch)
    return;
  g_autoptr(GString) text = g_string_new(original);
  everest_patch_apply(patch, text);
  g_assert(g_utf8_validate(text->str, -1, nullptr));
  g_autoptr(EverestOutline) result = everest_outline_parse(format, text->str);
  g_assert(!result->problem);
  g_autoptr(EverestPatch) inverse = everest_patch_invert(patch);
  everest_patch_apply(inverse, text);
  g_assert(g_str_equal(text->str, original));
}

static void check_format(const EverestFormat *format, const char *text, guint32 seed)
{
  g_autoptr(EverestOutline) outline = everest_outline_parse(format, text);
  if (outline->problem || !outline->states.len)
    return;
  g_autofree EverestPoint *positions = g_new0(EverestPoint, outline->states.len + 1);
  g_autofree char *name = everest_outline_suggest_name(outline);
  for (EverestEditKind kind = 0; kind <= EVEREST_EDIT_MOVE; kind++) {
    EverestEdit edit = {kind, {seed % outline->states.len, EVEREST_NONE}, 0, name, positions};
    check_edit(format, outline, text, &edit);
    if (!outline->transitions.len || (kind != EVEREST_EDIT_RENAME && kind != EVEREST_EDIT_DELETE))
      continue;
    edit.element = (EverestElement){EVEREST_NONE, seed % outline->transitions.len};
    check_edit(format, outline, text, &edit);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  check_format(&everest_aut_format, text, (guint32)size);
  check_format(&everest_dot_format, text, (guint32)size);
  return 0;
}
