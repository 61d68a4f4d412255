#include "parser/aut/escapes.h"

#include "base/string-list.h"

static bool is_well_escaped(const char *label)
{
  for (const char *at = label; (at = strpbrk(at, "\"\\")); at += 2)
    if (*at == '"' || (at[1] != '"' && at[1] != '\\'))
      return false;
  return true;
}

static bool uses_escapes(const char *const *labels, gsize count, bool has_ltsmin_header)
{
  bool has_evidence = has_ltsmin_header;
  for (gsize i = 0; i < count; i++) {
    if (!is_well_escaped(labels[i]))
      return false;
    has_evidence |= strchr(labels[i], '"') != nullptr;
  }
  return has_evidence;
}

bool everest_aut_labels_are_escaped(const char *const *labels, gsize count)
{
  return uses_escapes(labels, count, false);
}

/* nullptr unless `label` is #hex#, and encodes UTF-8 text that LTSmin could not put in quotes. */
static char *decode_hexadecimal(const char *label)
{
  gsize digit_count = *label == '#' ? strspn(label + 1, "0123456789abcdefABCDEF") : 0;
  if (!digit_count || digit_count % 2 || strcmp(label + 1 + digit_count, "#") != 0)
    return nullptr;
  g_autoptr(GString) text = g_string_new(nullptr);
  bool is_printable = true;
  for (const char *at = label + 1; *at != '#'; at += 2) {
    char byte = (char)(g_ascii_xdigit_value(at[0]) * 16 + g_ascii_xdigit_value(at[1]));
    is_printable &= g_ascii_isprint(byte);
    g_string_append_c(text, byte);
  }
  return !is_printable && g_utf8_validate_len(text->str, text->len, nullptr) ? g_strdup(text->str)
                                                                             : nullptr;
}

GPtrArray *everest_aut_decode_labels(const EverestInterner *labels, bool has_ltsmin_header)
{
  guint32 count = everest_interner_count(labels);
  g_autofree const char **texts = everest_new(const char *, count);
  for (guint32 id = 0; id < count; id++)
    texts[id] = everest_interner_string(labels, id);
  if (!uses_escapes(texts, count, has_ltsmin_header))
    return nullptr;
  GPtrArray *decoded = everest_strings_new();
  for (guint32 id = 0; id < count; id++) {
    char *text = has_ltsmin_header ? decode_hexadecimal(texts[id]) : nullptr;
    g_ptr_array_add(decoded, text ? text : g_strcompress(texts[id]));
  }
  return decoded;
}

char *everest_aut_escape_label(const char *label)
{
  GString *escaped = g_string_new(label);
  g_string_replace(escaped, "\\", "\\\\", 0);
  g_string_replace(escaped, "\"", "\\\"", 0);
  return g_string_free(escaped, FALSE);
}
