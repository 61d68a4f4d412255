#include "parser/plantuml/lines.h"

#include "base/i18n.h"
#include "base/input.h"
#include "parser/statechart/notation.h"

#define after_word everest_chart_after_word

static const char *const ONE_LINE[] = {
    "hide",          "show",          "scale",        "caption",     "mainframe",     "skin",
    "left to right", "top to bottom", "allow_mixing", "allowmixing", "set separator", "url",
    "!theme",        "!pragma",       "!option",      "!log",        "!undef",        "page",
};
static const char *const TEXT_BLOCKS[] = {"title", "header", "footer", "legend"};
static const char *const ALIGNMENTS[] = {"left", "right", "center", "top", "bottom", "floating"};
static const char *const TAGS[] = {"b",     "i",    "u",    "s",    "w",
                                   "color", "size", "font", "back", "plain"};

const char *everest_plantuml_find_start(const char *text)
{
  for (const char *at = text; (at = strstr(at, "@startuml")); at++) {
    const char *line = at;
    while (line > text && (line[-1] == ' ' || line[-1] == '\t'))
      line--;
    if (line == text || line[-1] == '\n' || line[-1] == '\r')
      return at;
  }
  return NULL;
}

/* Appends the next line of the file, and returns whether there was one. */
static gboolean read_raw(EverestChartLines *self)
{
  if (!*self->rest)
    return FALSE;
  gsize length = strcspn(self->rest, "\r\n");
  g_string_append_len(self->line, self->rest, (gssize)length);
  self->rest += length;
  self->rest += *self->rest == '\r';
  self->rest += *self->rest == '\n';
  self->lines_read++;
  return TRUE;
}

static void trim(GString *line)
{
  g_string_replace(line, "\u00a0", " ", 0);
  g_string_set_size(line, strlen(g_strstrip(line->str)));
}

static gboolean read_trimmed(EverestChartLines *self)
{
  g_string_truncate(self->line, 0);
  gboolean found = read_raw(self);
  trim(self->line);
  return found;
}

EverestChartLines everest_chart_lines(const char *path, const char *text)
{
  EverestChartLines self = {.place = {.file = path},
                            .line = g_string_new(NULL),
                            .notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            .macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            .rest = text};
  const char *start = everest_plantuml_find_start(text);
  while (start && self.rest <= start && read_trimmed(&self))
    self.start_line = self.lines_read;
  return self;
}

void everest_chart_lines_clear(EverestChartLines *self)
{
  g_string_free(self->line, TRUE);
  g_hash_table_unref(self->notes);
  g_hash_table_unref(self->macros);
}

static gboolean unclosed(const EverestChartLines *self, const char *closer, GError **error)
{
  return everest_chart_refuse_unclosed(closer, self->place, error);
}

/* As in PlantUML, a comment of several lines opens at a line's start and closes at a line's end. */
static bool remove_block_comments(EverestChartLines *self, GError **error)
{
  GString *line = self->line;
  if (g_str_has_prefix(line->str, "/'") && !strstr(line->str + 1, "'/")) {
    do {
      if (!read_trimmed(self))
        return unclosed(self, "'/", error);
    } while (!g_str_has_suffix(line->str, "'/"));
    g_string_truncate(line, 0);
  }
  for (const char *open = line->str; *line->str != '\'' && (open = strstr(open, "/'"));) {
    const char *close = strstr(open + 2, "'/");
    if (!close)
      break;
    /* In a/'x'/b the quotes belong to the label. */
    if (open > line->str && !g_ascii_isspace(open[-1]) && close[2])
      open += 2;
    else
      g_string_erase(line, open - line->str, close + 2 - open);
  }
  trim(line);
  return true;
}

static gboolean skip_to_end(EverestChartLines *self, const char *word, GError **error)
{
  while (read_trimmed(self))
    if (!g_ascii_strncasecmp(self->line->str, "end", 3)) {
      const char *rest = after_word(everest_chart_skip_spaces(self->line->str + 3), word);
      if (rest && !*rest)
        return TRUE;
    }
  g_autofree char *closer = g_strconcat("end ", word, NULL);
  return unclosed(self, closer, error);
}

static gboolean skip_braces(EverestChartLines *self, GError **error)
{
  gint64 depth = 0;
  do {
    for (const char *c = self->line->str; *c && *self->line->str != '\''; c++)
      depth += (*c == '{') - (*c == '}');
    if (depth <= 0 && self->rest[strspn(self->rest, " \t\r\n")] != '{')
      return TRUE;
  } while (read_trimmed(self));
  return unclosed(self, "}", error);
}

static gboolean skip_style(EverestChartLines *self, GError **error)
{
  while (!strstr(self->line->str, "</style>"))
    if (!read_trimmed(self))
      return unclosed(self, "</style>", error);
  return TRUE;
}

static void remember_name(GHashTable *names, const char *text)
{
  gsize length = 0;
  while (everest_chart_is_name_byte(text[length]))
    length++;
  g_hash_table_add(names, g_strndup(text, length));
}

/* Outside colours, such as #line:red. */
static gboolean has_colon(const char *text)
{
  gboolean colour = FALSE;
  for (; *text; text++) {
    if (*text == ':' && (!colour || !g_ascii_isalnum(text[1])))
      return TRUE;
    colour = *text == '#' || (colour && *text != ' ');
  }
  return FALSE;
}

static gboolean skip_note(EverestChartLines *self, const char *rest, GError **error)
{
  const char *quote = *rest == '"' ? strrchr(rest, '"') : NULL;
  const char *name = after_word(quote ? everest_chart_skip_spaces(quote + 1) : rest, "as");
  if (name)
    remember_name(self->notes, name);
  if (quote || has_colon(rest))
    return TRUE;
  return g_str_has_suffix(rest, "{") ? skip_braces(self, error) : skip_to_end(self, "note", error);
}

static const char *skip_alignments(const char *text)
{
  for (gsize i = 0; i < G_N_ELEMENTS(ALIGNMENTS); i++) {
    const char *rest = after_word(text, ALIGNMENTS[i]);
    if (rest) {
      text = rest;
      i = (gsize)-1;
    }
  }
  return text;
}

/* An included file may hold styles, and may not include another. */
static gboolean skip_include(EverestChartLines *self, const char *name, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(self->place.file);
  g_autofree char *path =
      g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
  g_autofree char *text = self->included ? nullptr : everest_file_try_load_text(path);
  if (text) {
    g_auto(EverestChartLines) inner = everest_chart_lines(path, text);
    inner.included = TRUE;
    g_hash_table_unref(inner.macros);
    inner.macros = g_hash_table_ref(self->macros);
    if (everest_chart_lines_next(&inner, NULL) && !inner.line->len)
      return TRUE;
  }
  return everest_error_at(error, self->place,
                          _("only a local file of styles can be included, and %s is none; remove "
                            "this line, or expand the diagram with “plantuml -preproc”"),
                          name);
}

static gboolean skip_directive(EverestChartLines *self, GError **error)
{
  const char *line = self->line->str;
  const char *macro = line[1] == '$' ? line + 1 : after_word(line, "!define");
  if (macro) {
    remember_name(self->macros, macro);
    return TRUE;
  }
  if (g_str_has_prefix(line, "!include"))
    return skip_include(self, everest_chart_skip_spaces(line + strcspn(line, " \t")), error);
  return everest_error_at(error, self->place,
                          _("PlantUML's preprocessor is not run; expand the diagram with "
                            "“plantuml -preproc”"));
}

/* A state may be called Title or Note. */
static gboolean begins_with_state(const char *line)
{
  const char *rest = line;
  while (everest_chart_is_name_byte(*rest))
    rest++;
  rest = everest_chart_skip_spaces(rest);
  if (*rest == ':')
    return !after_word(line, "title") || *line == 'T';
  return ((*rest == '-' || *rest == '.') && strchr(rest, '>')) || g_str_has_prefix(rest, "<-");
}

/* Passes over the current line, and the block that it opens, if they are only presentation. */
static gboolean skip_presentation(EverestChartLines *self, gboolean *skipped, GError **error)
{
  const char *line = self->line->str, *aligned = skip_alignments(line), *rest = NULL;
  *skipped = !begins_with_state(line);
  if (*line == '\'')
    *skipped = !everest_chart_add_declaration(nullptr, line + 1, 0);
  if (!*skipped || !*line || *line == '\'')
    return TRUE;
  if ((rest = after_word(line, "set separator")))
    self->has_plain_names = *rest != '.';
  for (gsize i = 0; i < G_N_ELEMENTS(ONE_LINE); i++)
    if (after_word(line, ONE_LINE[i]))
      return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(TEXT_BLOCKS); i++)
    if ((rest = after_word(aligned, TEXT_BLOCKS[i])))
      return *(after_word(aligned, "legend") ? skip_alignments(rest) : rest) ||
             skip_to_end(self, TEXT_BLOCKS[i], error);
  if ((rest = after_word(aligned, "note")))
    return skip_note(self, rest, error);
  if (after_word(line, "skinparam") || after_word(line, "sprite"))
    return skip_braces(self, error);
  if (g_str_has_prefix(line, "<style>"))
    return skip_style(self, error);
  if (*line == '!')
    return skip_directive(self, error);
  *skipped = FALSE;
  return TRUE;
}

static gboolean finish(EverestChartLines *self, GError **error)
{
  while (read_trimmed(self)) {
    self->place.line = self->lines_read;
    if (g_str_has_prefix(self->line->str, "@startuml"))
      return everest_error_at(error, self->place,
                              _("a second diagram begins here; give each a file of its own"));
  }
  return TRUE;
}

static void join_continuations(EverestChartLines *self)
{
  GString *line = self->line;
  while (line->len && *line->str != '\'' && line->str[line->len - 1] == '\\' && *self->rest) {
    g_string_truncate(line, line->len - 1);
    read_raw(self);
  }
  trim(line);
}

gboolean everest_chart_lines_next(EverestChartLines *self, GError **error)
{
  for (gboolean skipped = TRUE; skipped;) {
    if (!read_trimmed(self)) {
      self->place.line = self->start_line;
      return !self->start_line || unclosed(self, "@enduml", error);
    }
    self->place.line = self->lines_read;
    join_continuations(self);
    if (!remove_block_comments(self, error))
      return FALSE;
    if (g_str_has_prefix(self->line->str, "@enduml"))
      return finish(self, error);
    if (!skip_presentation(self, &skipped, error))
      return FALSE;
  }
  return TRUE;
}

/* The length of the markup that `text` begins with. */
static gsize markup_length(const char *text)
{
  if (g_str_has_prefix(text, "**") || g_str_has_prefix(text, "\"\""))
    return 2;
  if (*text == '<' && (text[1] == '&' || text[1] == '$') && text[strcspn(text, " >")] == '>')
    return strcspn(text, ">") + 1;
  for (gsize i = 0; *text == '<' && i < G_N_ELEMENTS(TAGS); i++) {
    const char *rest = after_word(text + 1 + (text[1] == '/'), TAGS[i]);
    if (!rest || (*rest != '>' && *rest != ':' && !TAGS[i][1]))
      continue;
    rest += strcspn(rest, "<>");
    return *rest == '>' ? (gsize)(rest + 1 - text) : 0;
  }
  return 0;
}

/* Returns the length of the link [[url{tooltip} caption]] that `text` begins with, or 0. The
 * caption is appended to `plain` if it is all that stands for an event or an action. */
static gsize take_link(const char *text, GString *plain)
{
  const char *end = g_str_has_prefix(text, "[[") ? text + 2 + strcspn(text + 2, "[]") : "";
  if (!g_str_has_prefix(end, "]]"))
    return 0;
  const char *caption = text + 2;
  while (caption && caption < end && *caption != ' ')
    caption = everest_chart_skip_token(caption);
  gsize length = plain->len;
  while (length && g_ascii_isspace(plain->str[length - 1]))
    length--;
  if (caption && caption < end && (!length || strchr("/,;", plain->str[length - 1])) &&
      strchr("/,;[", *everest_chart_skip_spaces(end + 2)))
    g_string_append_len(plain, caption + 1, end - caption - 1);
  return (gsize)(end + 2 - text);
}

char *everest_plantuml_strip_markup(const char *text)
{
  GString *plain = g_string_new(NULL);
  const char *slashes = strstr(text, "//");
  gboolean italics = slashes && strstr(slashes + 2, "//") && !strstr(text, "://");
  const char *enclosed = text; /* the end of the brackets or quotes that `text` is in */
  while (*text) {
    gsize markup = italics && g_str_has_prefix(text, "//") ? 2 : markup_length(text);
    if (enclosed && text >= enclosed) {
      /* A trailing comment, which PlantUML draws. */
      if (g_str_has_prefix(text, " ' ") && !strchr(text + 2, '\''))
        break;
      markup += take_link(text, plain);
      enclosed = everest_chart_skip_token(text);
    }
    if (markup) {
      text += markup;
    } else if (g_str_has_prefix(text, "\\\\")) {
      g_string_append_c(plain, '\\');
      text += 2;
    } else if (*text == '\\' && text[1] && strchr("nlrt", text[1])) {
      g_string_append_c(plain, text[1] == 't' || (enclosed && enclosed > text + 1) ? ' ' : '\n');
      text += 2;
    } else {
      g_string_append_c(plain, *text++);
    }
  }
  return g_strstrip(g_string_free(plain, FALSE));
}
