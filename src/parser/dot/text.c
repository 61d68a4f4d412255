#include "parser/dot/text.h"

#include "parser/dot/dot.h"

constexpr int PIECE_BYTES = 4000; /* Graphviz's scanner refuses a string of 16 KB */

/* Whether Graphviz might take the "&" at `at` for the start of an entity. */
static gboolean begins_entity(const char *at)
{
  do
    at++;
  while (g_ascii_isalnum(*at) || *at == '#');
  return *at == ';';
}

char *everest_dot_quote(const char *text)
{
  GString *quoted = g_string_new("\"");
  gsize piece = 0;
  for (const char *at = text; *at; at++) {
    if (quoted->len - piece > PIECE_BYTES && ((guchar)*at & 0xc0) != 0x80)
      piece = g_string_append(quoted, "\" + \"")->len;
    if (*at == '"' || *at == '\\' || *at == '\n')
      g_string_append_c(quoted, '\\');
    g_string_append_c(quoted, *at == '\n' ? 'n' : *at);
    if (*at == '&' && begins_entity(at))
      g_string_append(quoted, "amp;");
  }
  g_string_append_c(quoted, '"');
  return g_string_free(quoted, FALSE);
}

char *everest_dot_unescape(const char *text)
{
  GString *plain = g_string_sized_new(strlen(text));
  for (const char *at = text; *at; at++) {
    if (*at == '\\' && at[1] && strchr("\\nlr", at[1]))
      g_string_append_c(plain, *++at == '\\' ? '\\' : '\n');
    else if (*at != '\r' || at[1] != '\n')
      g_string_append_c(plain, *at);
  }
  return g_string_free(plain, FALSE);
}

/* `name` follows the "&" and ends in ";". 0 for an unknown entity. */
static gunichar entity_character(const char *name)
{
  static const struct {
    const char *name;
    gunichar character;
  } NAMED[] = {
      {"amp;", '&'},  {"lt;", '<'},    {"gt;", '>'},      {"quot;", '"'},      {"apos;", '\''},
      {"nbsp;", ' '}, {"tau;", 0x3c4}, {"delta;", 0x3b4}, {"epsilon;", 0x3b5},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(NAMED); i++)
    if (strncmp(name, NAMED[i].name, strlen(NAMED[i].name)) == 0)
      return NAMED[i].character;
  if (*name != '#')
    return 0;
  gboolean hexadecimal = g_ascii_tolower(name[1]) == 'x';
  char *end = NULL;
  guint64 code = g_ascii_strtoull(name + 1 + hexadecimal, &end, hexadecimal ? 16 : 10);
  return *end == ';' && code <= G_MAXINT32 && g_unichar_validate((gunichar)code) ? (gunichar)code
                                                                                 : 0;
}

char *everest_dot_resolve_entities(const char *text)
{
  GString *plain = g_string_sized_new(strlen(text));
  for (const char *at = text; *at; at++) {
    gunichar character = *at == '&' && begins_entity(at) ? entity_character(at + 1) : 0;
    if (character) {
      g_string_append_unichar(plain, character);
      at = strchr(at, ';');
    } else {
      g_string_append_c(plain, *at);
    }
  }
  return g_string_free(plain, FALSE);
}

static const char *text_of_tag(const char *tag)
{
  if (g_ascii_strncasecmp(tag, "<br", 3) == 0)
    return "\n";
  if (g_ascii_strncasecmp(tag, "</td", 4) == 0)
    return EVEREST_DOT_CELL_END;
  return g_ascii_strncasecmp(tag, "</tr", 4) == 0 ? EVEREST_DOT_ROW_END : "";
}

char *everest_dot_strip_markup(const char *html)
{
  GString *plain = g_string_sized_new(strlen(html));
  for (const char *at = html; *at; at++) {
    if (*at == '<') {
      g_string_append(plain, text_of_tag(at));
      at = strchr(at, '>');
      if (!at)
        break;
    } else if (!g_ascii_isspace(*at)) {
      g_string_append_c(plain, *at);
    } else if (!g_ascii_isspace(at[1])) {
      g_string_append_c(plain, ' ');
    }
  }
  return g_string_free(plain, FALSE);
}
