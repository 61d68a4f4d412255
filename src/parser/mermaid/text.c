#include "parser/mermaid/text.h"

#include "parser/statechart/behaviour.h"

static const struct {
  const char *name;
  gunichar character;
} ENTITIES[] = {
    {"amp;", '&'},    {"apos;", '\''},  {"ast;", '*'},  {"colon;", ':'},  {"comma;", ','},
    {"equals;", '='}, {"excl;", '!'},   {"ge;", U'≥'},  {"gt;", '>'},     {"infin;", U'∞'},
    {"larr;", U'←'},  {"le;", U'≤'},    {"lpar;", '('}, {"lsqb;", '['},   {"lt;", '<'},
    {"nbsp;", ' '},   {"ne;", U'≠'},    {"num;", '#'},  {"percnt;", '%'}, {"quest;", '?'},
    {"quot;", '"'},   {"rarr;", U'→'},  {"rpar;", ')'}, {"rsqb;", ']'},   {"semi;", ';'},
    {"sol;", '/'},    {"times;", U'×'}, {"vert;", '|'},
};
static const char *const TAGS[] = {"br",  "b",     "i",   "u",   "em",   "strong", "code",
                                   "sub", "small", "sup", "div", "span", "font",   "center"};
/* Mermaid uses this letter internally to mark entity codes. */
constexpr gunichar ENTITY_PLACEHOLDER = U'ﬂ';

/* Returns the length of the entity code at `text`, or 0. */
static gsize parse_entity(const char *text, gunichar *character)
{
  if (*text != '#' && *text != '&')
    return 0;
  const char *name = text + 1 + (*text == '&' && text[1] == '#');
  if (g_ascii_isdigit(*name) && name[-1] == '#') {
    char *end = nullptr;
    *character = (gunichar)MIN(g_ascii_strtoull(name, &end, 10), G_MAXUINT32);
    return *end == ';' && *character && g_unichar_validate(*character) ? (gsize)(end + 1 - text)
                                                                       : 0;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(ENTITIES); i++)
    if (!strncmp(name, ENTITIES[i].name, strlen(ENTITIES[i].name))) {
      *character = ENTITIES[i].character;
      return (gsize)(name - text) + strlen(ENTITIES[i].name);
    }
  return 0;
}

gsize everest_mermaid_measure_entity(const char *text)
{
  gunichar character = 0;
  return parse_entity(text, &character);
}

char *everest_mermaid_decode_entities(const char *text)
{
  GString *decoded = g_string_new(nullptr);
  while (*text) {
    gunichar character = 0;
    gsize length = parse_entity(text, &character);
    if (length)
      g_string_append_unichar(decoded, character);
    else
      g_string_append_c(decoded, *text);
    text += MAX(length, 1);
  }
  return g_string_free(decoded, false);
}

/* Skips the attributes at `text` that have the form name=value. */
static const char *skip_attributes(const char *text)
{
  while (true) {
    const char *at = text + strspn(text, G_CSET_a_2_z G_CSET_A_2_Z "-");
    const char *equals = everest_chart_skip_spaces(at);
    if (at == text || *equals != '=')
      return text;
    const char *value = everest_chart_skip_spaces(equals + 1);
    bool is_quoted = *value == '"' || *value == '\'';
    at = is_quoted ? value + 1 + strcspn(value + 1, (char[]){*value, '<', '>', '\0'})
                   : value + strcspn(value, " \t=<>");
    if (is_quoted ? *at != *value : at == value)
      return text;
    text = everest_chart_skip_spaces(at + is_quoted);
  }
}

/* The length of the HTML tag at `text`, or 0. In "a<b && c>d" there is none. */
static gsize measure_tag(const char *text)
{
  for (gsize i = 0; *text == '<' && i < G_N_ELEMENTS(TAGS); i++) {
    const char *rest = everest_chart_after_word(text + 1 + (text[1] == '/'), TAGS[i]);
    if (!rest)
      continue;
    rest = skip_attributes(rest);
    rest += *rest == '/';
    return *rest == '>' ? (gsize)(rest + 1 - text) : 0;
  }
  return 0;
}

/* In "issue #12;" the author means the number, not a form feed. */
static bool is_control_entity(const char *text)
{
  gunichar character = 0;
  return *text == '#' && parse_entity(text, &character) && character != '\n' &&
         g_unichar_iscntrl(character);
}

char *everest_mermaid_strip_markup(const char *text)
{
  g_autoptr(GString) plain = g_string_new(nullptr);
  const char *first_bold = strstr(text, "**");
  bool has_bold = first_bold && strstr(first_bold + 2, "**");
  for (gsize depth = 0; *text;) {
    gsize length = measure_tag(text);
    if (length ? everest_chart_after_word(text + 1 + (text[1] == '/'), "br") != nullptr
               : *text == '\\' && text[1] == 'n') {
      g_string_append_c(plain, depth ? ' ' : '\n');
      text += MAX(length, 2);
    } else if (length || (has_bold && !strncmp(text, "**", 2))) {
      text += MAX(length, 2);
    } else if (is_control_entity(text)) {
      g_string_append(plain, "#35;");
      text++;
    } else {
      depth += strchr("([{", *text) != nullptr;
      depth -= depth && strchr(")]}", *text);
      g_string_append_c(plain, *text++);
    }
  }
  return g_strstrip(everest_mermaid_decode_entities(plain->str));
}

static bool needs_entity(const char *text, const char *at)
{
  gunichar character = g_utf8_get_char(at);
  /* Mermaid takes any line with "direction" before TB, LR and so on for a layout statement. */
  if (g_unichar_isalnum(character))
    return character == ENTITY_PLACEHOLDER || !g_ascii_strncasecmp(at, "direction", 9);
  if (character == '?' || character == '!')
    return false;
  if (at == text || character > 0x7f)
    return true;
  switch (*at) {
  case ' ':
  case '/':
    return at[-1] == ' ' || !at[1] || at[1] == ' ';
  case '_':
    return !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
  case '.':
  case ')':
    /* "1." begins a list. */
    return g_ascii_isdigit(*text) && (!at[1] || at[1] == ' ');
  default:
    return !strchr("(,=+-'", *at);
  }
}

void everest_mermaid_append_escaped(GString *output, const char *text)
{
  for (const char *at = text; *at; at = g_utf8_next_char(at))
    if (needs_entity(text, at))
      g_string_append_printf(output, "#%u;", g_utf8_get_char(at));
    else
      g_string_append_len(output, at, g_utf8_next_char(at) - at);
}
