#include "parser/mermaid/syntax.h"

#include "base/i18n.h"
#include "parser/mermaid/text.h"
#include "parser/statechart/behaviour.h"
#include "parser/statechart/notation.h"
#include "parser/unsupported.h"

#define WHITE_SPACE " \t\r\n"

/* Statements that are ignored. Some have free text, in which a semicolon may stand. */
static const struct {
  const char *keyword;
  bool has_text;
} PRESENTATION_STATEMENTS[] = {{"direction", false}, {"class", false},   {"scale", false},
                               {"hide", false},      {"classDef", true}, {"style", true},
                               {"click", true},      {"title", true}};

typedef struct {
  EverestMermaidOutput output;
  EverestPlace location; /* of `line` */
  GString *line;         /* trimmed */
  const char *at;        /* in `line` */
  const char *rest;      /* the text after `line` */
  const char *delimiter; /* in `line`: where has_arrow() last stopped, or nullptr */
  EverestKeys open_lines;
  GPtrArray *semicolon_lines;
  guint64 last_semicolon_line;
  GError **error;
} Parser;

static void clear_parser(Parser *self)
{
  g_string_free(self->line, true);
  everest_vec_clear(&self->open_lines);
  g_ptr_array_unref(self->semicolon_lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, clear_parser)

const char *everest_mermaid_find_header(const char *text)
{
  text += strspn(text, WHITE_SPACE);
  if (g_str_has_prefix(text, "---"))
    for (const char *line = text; *(line = strchrnul(line, '\n'));) {
      line = everest_chart_skip_spaces(line + 1);
      if (!strncmp(line, "---", 3)) {
        text = strchrnul(line, '\n');
        break;
      }
    }
  while (!strncmp(text += strspn(text, WHITE_SPACE), "%%", 2)) {
    const char *directive_end = text[2] == '{' ? strstr(text, "}%%") : strchrnul(text, '\n');
    if (!directive_end)
      break;
    text = directive_end + (text[2] == '{' ? strlen("}%%") : 0);
  }
  return text;
}

bool everest_mermaid_is_state_diagram(const char *text)
{
  return everest_chart_after_word(everest_mermaid_find_header(text), "stateDiagram") != nullptr;
}

static bool is_verbatim_comment(const char *text)
{
  return !strncmp(text, "%%", 2) &&
         everest_chart_after_word(everest_chart_skip_spaces(text + 2), EVEREST_MERMAID_VERBATIM);
}

bool everest_mermaid_is_verbatim(const char *text)
{
  for (; *text; text = strchrnul(text, '\n'))
    if (is_verbatim_comment(text += strspn(text, WHITE_SPACE)))
      return true;
  return false;
}

static bool read_line(Parser *self)
{
  if (!*self->rest)
    return false;
  const char *end = strchrnul(self->rest, '\n');
  g_string_append_len(g_string_truncate(self->line, 0), self->rest, end - self->rest);
  if (strchr(self->line->str, '\xa0'))
    g_string_replace(self->line, "\u00a0", " ", 0);
  self->at = g_strstrip(self->line->str);
  self->rest = end + (*end != '\0');
  self->delimiter = nullptr;
  self->location.line++;
  return true;
}

static bool take_token(Parser *self, const char *token)
{
  gsize length = strlen(token);
  if (strncmp(self->at, token, length) != 0)
    return false;
  self->at = everest_chart_skip_spaces(self->at + length);
  return true;
}

/* A state may have a keyword as its name. */
static bool take_keyword(Parser *self, const char *keyword)
{
  if (g_ascii_tolower(*self->at) != *keyword)
    return false;
  const char *rest = everest_chart_after_word(self->at, keyword);
  if (!rest || !g_ascii_isspace(rest[-1]) || strchr(":-", *rest))
    return false;
  self->at = rest;
  return true;
}

static bool refuse_line(const Parser *self)
{
  return everest_chart_refuse_line(self->line->str, self->location, self->error);
}

static void add_statement(const Parser *self, EverestStatement statement)
{
  statement.line = self->location.line;
  statement.from.is_plain_name = statement.to.is_plain_name = true;
  everest_vec_push(self->output.statements, statement);
}

static void record_semicolon(Parser *self)
{
  if (self->last_semicolon_line != self->location.line)
    everest_strings_add(self->semicolon_lines, "%" G_GUINT64_FORMAT, self->location.line);
  self->last_semicolon_line = self->location.line;
}

/* Consumes the text up to `end`, and returns it without trailing spaces. */
static char *take_text(Parser *self, const char *end)
{
  char *text = g_string_chunk_insert_len(self->output.strings, self->at, end - self->at);
  self->at = everest_chart_skip_spaces(end);
  return g_strchomp(text);
}

/* Returns nullptr if there is none. */
static char *take_identifier(Parser *self)
{
  const char *end = self->at;
  while (g_ascii_isalnum(*end) || !(strchr(" \t:;-{}", *end) || !strncmp(end, "%%", 2) ||
                                    !strncmp(end, "@{", 2) || !strncmp(end, "<<", 2)))
    end += MAX(everest_mermaid_measure_entity(end), 1);
  return end > self->at ? take_text(self, end) : nullptr;
}

/* A style class, ":::name", and display properties, "@{ … }". */
static void take_decorations(Parser *self)
{
  if (take_token(self, ":::"))
    take_identifier(self);
  if (take_token(self, "@{")) {
    self->at = strchrnul(self->at, '}');
    take_token(self, "}");
  }
}

/* `terminal_kind` is what [*] means here. */
static bool take_mention(Parser *self, EverestVertexKind terminal_kind, EverestMention *mention)
{
  *mention = (EverestMention){.kind = terminal_kind};
  if (!take_token(self, "[*]")) {
    char *name = take_identifier(self);
    if (!name)
      return false;
    *mention = (EverestMention){.name = name};
    char *suffix = strrchr(name, '[');
    if (suffix && (g_str_equal(suffix, "[H]") || g_str_equal(suffix, "[H*]"))) {
      mention->kind = suffix[2] == '*' ? EVEREST_VERTEX_DEEP_HISTORY : EVEREST_VERTEX_HISTORY;
      mention->name = suffix > name ? name : nullptr;
      *suffix = '\0';
    }
  }
  take_decorations(self);
  return true;
}

/* Mermaid ends a text at a semicolon and draws what follows as states, which no author intends,
 * so here a semicolon ends it only before another transition. */
static const char *find_text_end(const char *text, bool *has_semicolon)
{
  const char *end = text, *semicolon = nullptr;
  for (; *end; end += MAX(everest_mermaid_measure_entity(end), 1)) {
    if (*end == '%' && end[1] == '%' && g_ascii_isspace(end[-1]))
      break;
    if (semicolon && !strncmp(end, "-->", 3))
      return semicolon;
    if (*end == ';') {
      semicolon = end;
      *has_semicolon = true;
    }
  }
  return end;
}

/* The text after a colon, or "". */
static const char *take_label(Parser *self)
{
  if (!take_token(self, ":"))
    return "";
  bool has_semicolon = false;
  const char *end = find_text_end(self->at, &has_semicolon);
  if (has_semicolon)
    record_semicolon(self);
  return take_text(self, end);
}

/* Skips the text of an ignored statement. A comment after it declares nothing. */
static void skip_text(Parser *self)
{
  const char *end = find_text_end(self->at, &(bool){});
  self->at = *end == ';' ? end : "";
}

/* Mermaid would draw each further word as a state. */
static bool check_statement_end(const Parser *self)
{
  if (strchr("{};#", *self->at) || !strncmp(self->at, "%%", 2))
    return true;
  if (!everest_chart_is_name_byte(*self->at) &&
      !(*self->at == '-' && everest_chart_is_name_byte(self->at[1])))
    return refuse_line(self);
  return everest_error_at(self->error, self->location,
                          _("in Mermaid a state's name is one word, without hyphens; write "
                            "“state \"Long name\" as Name”, and a label after a colon"));
}

static bool parse_link(Parser *self)
{
  EverestStatement statement = {};
  if (!take_mention(self, EVEREST_VERTEX_INITIAL, &statement.from))
    return refuse_line(self);
  if (take_token(self, "-->")) {
    if (!take_mention(self, EVEREST_VERTEX_FINAL, &statement.to))
      return refuse_line(self);
    statement.kind = EVEREST_STATEMENT_TRANSITION;
    statement.text = take_label(self);
  } else if (statement.from.kind != EVEREST_VERTEX_STATE) {
    take_label(self);
    return check_statement_end(self);
  } else if (*self->at == ':') {
    statement.kind = EVEREST_STATEMENT_DESCRIPTION;
    statement.text = take_label(self);
  }
  add_statement(self, statement);
  return check_statement_end(self);
}

static bool take_stereotype(Parser *self, EverestVertexKind *kind)
{
  if (!take_token(self, "<<") && !take_token(self, "[["))
    return true;
  g_autofree char *stereotype = g_strdup_printf("<<%.*s>>", (int)strcspn(self->at, ">]"), self->at);
  *kind = everest_chart_find_stereotype(stereotype);
  self->at += strcspn(self->at, ">]");
  return *kind != EVEREST_VERTEX_STATE && (take_token(self, ">>") || take_token(self, "]]"));
}

static bool parse_state(Parser *self)
{
  EverestStatement state = {EVEREST_STATEMENT_STATE};
  if (take_token(self, "\"")) {
    state.text = take_text(self, strchrnul(self->at, '"'));
    if (!take_token(self, "\"") || !take_keyword(self, "as"))
      return refuse_line(self);
  }
  state.from.name = take_identifier(self);
  take_decorations(self);
  if (!state.from.name || !take_stereotype(self, &state.from.kind))
    return refuse_line(self);
  add_statement(self, state);
  if (*self->at == ':')
    add_statement(self, (EverestStatement){EVEREST_STATEMENT_DESCRIPTION,
                                           .from.name = state.from.name, .text = take_label(self)});
  return check_statement_end(self);
}

static bool open_block(Parser *self)
{
  const EverestStatements *statements = self->output.statements;
  if (!statements->len || everest_vec_last(statements).kind != EVEREST_STATEMENT_STATE)
    return refuse_line(self);
  everest_vec_push(&self->open_lines, self->location.line);
  add_statement(self, (EverestStatement){.kind = EVEREST_STATEMENT_OPEN});
  return true;
}

static bool close_block(Parser *self)
{
  if (!self->open_lines.len)
    return everest_chart_refuse_unopened(self->location, self->error);
  self->open_lines.len--;
  add_statement(self, (EverestStatement){.kind = EVEREST_STATEMENT_CLOSE});
  return true;
}

static bool skip_through(Parser *self, const char *closer)
{
  EverestPlace start = self->location;
  while (!strstr(self->at, closer))
    if (!read_line(self))
      return everest_chart_refuse_unclosed(closer, start, self->error);
  self->at = strstr(self->at, closer);
  return take_token(self, closer);
}

/* Versions of Mermaid disagree on whether "end note" after text on its line ends the note. */
static bool check_note_line(const Parser *self)
{
  static const char CLOSER[] = " end note";
  gsize length = strlen(self->at), closer_length = strlen(CLOSER);
  return length < closer_length ||
         g_ascii_strcasecmp(self->at + length - closer_length, CLOSER) != 0 ||
         everest_error_at(self->error, self->location, _("put “end note” on a line of its own"));
}

static bool skip_note(Parser *self)
{
  EverestPlace start = self->location;
  if (*self->at == '"' || strchr(self->at, ':')) {
    skip_text(self);
    return true;
  }
  const char *rest = nullptr;
  while (!rest) {
    if (!check_note_line(self))
      return false;
    if (!read_line(self))
      return everest_chart_refuse_unclosed("end note", start, self->error);
    rest = everest_chart_after_word(self->at, "end note");
  }
  self->at = rest;
  return true;
}

static bool parse_comment(Parser *self)
{
  if (take_token(self, "%%{"))
    return skip_through(self, "}%%");
  EverestChart *chart = self->output.chart;
  if (chart && self->at == self->line->str && is_verbatim_comment(self->at))
    return everest_error_at(self->error, self->location,
                            _("move this comment to the start of the diagram"));
  if (take_token(self, "%%"))
    everest_chart_add_declaration(chart, self->at, self->location.line);
  self->at = "";
  return true;
}

/* Whether the statement has an arrow outside its text, as "Title screen --> Menu" has. */
static bool has_arrow(Parser *self)
{
  /* Reusing the result keeps a line of many statements linear. */
  if (!self->delimiter || self->delimiter < self->at)
    for (self->delimiter = self->at;
         !strchr(":;\"%", *self->delimiter) && strncmp(self->delimiter, "-->", 3) != 0;)
      self->delimiter++;
  return *self->delimiter == '-';
}

static bool skip_presentation_statement(Parser *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS(PRESENTATION_STATEMENTS); i++) {
    if (!take_keyword(self, PRESENTATION_STATEMENTS[i].keyword))
      continue;
    if (PRESENTATION_STATEMENTS[i].has_text) {
      skip_text(self);
    } else {
      const char *end = self->at + strcspn(self->at, ";%");
      self->at = *end == ';' && end[1] ? end : "";
    }
    return true;
  }
  return false;
}

static bool parse_statement(Parser *self)
{
  const char *description = everest_chart_after_word(self->at, "accDescr");
  if (!strncmp(self->at, "%%", 2) || *self->at == '#')
    return parse_comment(self);
  if (description && *description == '{')
    return skip_through(self, "}");
  bool is_link = has_arrow(self);
  if (!is_link && (description || everest_chart_after_word(self->at, "accTitle"))) {
    self->at = "";
    return true;
  }
  if (!is_link && skip_presentation_statement(self))
    return true;
  if (!is_link && take_keyword(self, "note"))
    return skip_note(self);
  if (take_keyword(self, "state"))
    return parse_state(self);
  if (take_token(self, "{"))
    return open_block(self);
  if (take_token(self, "}"))
    return close_block(self);
  if (take_token(self, ";")) {
    record_semicolon(self);
    return true;
  }
  if (self->open_lines.len && strspn(self->at, "-") == 2 && self->at[2] != '>') {
    add_statement(self, (EverestStatement){.kind = EVEREST_STATEMENT_SEPARATOR});
    return take_token(self, "--");
  }
  if (everest_chart_after_word(self->at, "stateDiagram"))
    return everest_error_at(self->error, self->location,
                            _("a second diagram begins here; give each a file of its own"));
  return parse_link(self);
}

/* Moves past the header. Of the lines before it, only declarations count. */
static bool parse_header(Parser *self)
{
  const char *header = everest_mermaid_find_header(self->rest);
  while (self->rest <= header && read_line(self))
    if (take_token(self, "%%"))
      everest_chart_add_declaration(self->output.chart, self->at, self->location.line);
  if (everest_chart_after_word(header, "stateDiagram")) {
    self->at = strcasestr(self->line->str, "stateDiagram") + strlen("stateDiagram");
    self->at =
        everest_chart_skip_spaces(self->at + (g_ascii_strncasecmp(self->at, "-v2", 3) ? 0 : 3));
    return true;
  }
  return everest_format_check_supported("", header, self->location, self->error) &&
         everest_error_at(self->error, self->location,
                          _("a Mermaid state diagram begins with “stateDiagram-v2”"));
}

bool everest_mermaid_parse(EverestMermaidSource source, EverestMermaidOutput output,
                           EverestBudget *budget, GError **error)
{
  g_auto(Parser) self = {
      output,      {source.start.file, source.start.line - 1, 0}, g_string_new(""), "",
      source.text, .semicolon_lines = everest_strings_new(),      .error = error};
  if (!parse_header(&self))
    return false;
  for (guint64 step = 0; *self.at || read_line(&self); step++)
    if (!everest_budget_tick(budget, step, error) || (*self.at && !parse_statement(&self)))
      return false;
  if (self.open_lines.len)
    return everest_chart_refuse_unclosed(
        "}", (EverestPlace){source.start.file, everest_vec_last(&self.open_lines), 0}, error);
  g_autofree char *lines =
      everest_strings_summarise(self.semicolon_lines, EVEREST_CHART_MOST_NOTED);
  if (self.semicolon_lines->len)
    everest_strings_add(
        output.notes,
        everest_ngettext("%s: the semicolon on line %s is read as a separator, but Mermaid draws "
                         "it as part of a state; remove it, or write #59; in a label",
                         "%s: the semicolons on lines %s are read as separators, but Mermaid draws "
                         "them as parts of states; remove them, or write #59; in a label",
                         self.semicolon_lines->len),
        source.start.file, lines);
  return true;
}
