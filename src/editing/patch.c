#include "editing/patch.h"

#include <string.h>

static void clear_splice(gpointer data)
{
  EverestSplice *splice = data;
  g_free(splice->removed);
  g_free(splice->inserted);
}

EverestPatch *everest_patch_new(void)
{
  GArray *self = g_array_new(false, false, sizeof(EverestSplice));
  g_array_set_clear_func(self, clear_splice);
  return self;
}

void everest_splice_apply(const EverestSplice *self, GString *text)
{
  g_string_erase(text, (gssize)self->offset, (gssize)strlen(self->removed));
  g_string_insert(text, (gssize)self->offset, self->inserted);
}

void everest_patch_apply(const EverestPatch *self, GString *text)
{
  for (guint i = 0; i < self->len; i++)
    everest_splice_apply(&g_array_index(self, EverestSplice, i), text);
}

static void append_splice(EverestPatch *self, gsize offset, const char *removed,
                          const char *inserted)
{
  EverestSplice splice = {offset, g_strdup(removed), g_strdup(inserted)};
  g_array_append_val(self, splice);
}

void everest_patch_replace(EverestPatch *self, GString *text, EverestSpan span,
                           const char *inserted)
{
  g_autofree char *removed = g_strndup(text->str + span.start, span.end - span.start);
  if (g_str_equal(removed, inserted))
    return;
  append_splice(self, span.start, removed, inserted);
  everest_splice_apply(&g_array_index(self, EverestSplice, self->len - 1), text);
}

/* True inside a multibyte character, and between CR and LF. */
static bool splits_character(const char *text, gsize offset)
{
  return ((guchar)text[offset] & 0xc0) == 0x80 ||
         (offset > 0 && text[offset] == '\n' && text[offset - 1] == '\r');
}

void everest_patch_assign(EverestPatch *self, GString *text, const char *target)
{
  gsize target_length = strlen(target);
  gsize common_length = MIN(text->len, target_length);
  gsize prefix = 0;
  while (prefix < common_length && text->str[prefix] == target[prefix])
    prefix++;
  while (prefix && (splits_character(text->str, prefix) || splits_character(target, prefix)))
    prefix--;
  gsize suffix = 0;
  while (prefix + suffix < common_length &&
         text->str[text->len - suffix - 1] == target[target_length - suffix - 1])
    suffix++;
  while (suffix && (splits_character(text->str, text->len - suffix) ||
                    splits_character(target, target_length - suffix)))
    suffix--;
  g_autofree char *inserted = g_strndup(target + prefix, target_length - prefix - suffix);
  everest_patch_replace(self, text, (EverestSpan){prefix, text->len - suffix}, inserted);
}

void everest_patch_extend(EverestPatch *self, const EverestPatch *other)
{
  for (guint i = 0; i < other->len; i++) {
    const EverestSplice *splice = &g_array_index(other, EverestSplice, i);
    append_splice(self, splice->offset, splice->removed, splice->inserted);
  }
}

EverestPatch *everest_patch_invert(const EverestPatch *self)
{
  EverestPatch *inverse = everest_patch_new();
  for (guint i = self->len; i-- > 0;) {
    const EverestSplice *splice = &g_array_index(self, EverestSplice, i);
    append_splice(inverse, splice->offset, splice->inserted, splice->removed);
  }
  return inverse;
}

EverestSpan everest_text_find_line(const char *text, gsize offset)
{
  const char *newline = memrchr(text, '\n', offset);
  EverestSpan line = {newline ? (gsize)(newline - text) + 1 : 0,
                      (gsize)(strchrnul(text + offset, '\n') - text)};
  line.end -= line.end > line.start && text[line.end - 1] == '\r';
  return line;
}

static bool is_identifier_byte(char byte)
{
  return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte >= 0x80;
}

EverestSpan everest_text_find_identifier(const char *text, gsize offset)
{
  EverestSpan span = {offset, offset};
  while (span.start && is_identifier_byte(text[span.start - 1]))
    span.start--;
  while (is_identifier_byte(text[span.end]))
    span.end++;
  return span;
}

EverestSpan everest_text_search_identifier(const char *text, const char *identifier)
{
  for (const char *at = text; *identifier && (at = strstr(at, identifier)); at++) {
    EverestSpan span = everest_text_find_identifier(text, (gsize)(at - text));
    if (span.end - span.start == strlen(identifier))
      return span;
  }
  return (EverestSpan){};
}
