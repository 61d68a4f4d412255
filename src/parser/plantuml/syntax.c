/* From PlantUML's state diagrams to statements. */
#include "base/i18n.h"
#include "parser/format.h"
#include "parser/plantuml/frames.h"
#include "parser/plantuml/lines.h"
#include "parser/statechart/notation.h"
#include "parser/statechart/statements.h"

typedef struct {
  EverestChartLines *lines;
  GStringChunk *strings;
  EverestStatements *statements;
  EverestKeys open_lines; /* of the blocks around the current line */
  EverestIds frames;      /* see everest_plantuml_flatten_frames() */
  EverestChart *chart;
  const char *at;
  GError **error;
} Parser;

static void add(const Parser *self, EverestStatement statement)
{
  statement.line = self->lines->place.line;
  statement.from.is_plain_name = statement.to.is_plain_name = self->lines->has_plain_names;
  everest_vec_push(self->statements, statement);
}

static const char *keep(const Parser *self, const char *begin, const char *end)
{
  return g_string_chunk_insert_len(self->strings, begin, end - begin);
}

static void move_to(Parser *self, const char *at)
{
  self->at = everest_chart_skip_spaces(at);
}

static gboolean take(Parser *self, const char *token)
{
  if (g_ascii_strncasecmp(self->at, token, strlen(token)) != 0)
    return FALSE;
  move_to(self, self->at + strlen(token));
  return TRUE;
}

static gboolean take_word(Parser *self, const char *word)
{
  return everest_chart_after_word(self->at, word) && take(self, word);
}

static gboolean at_end(const Parser *self)
{
  return !*self->at || *self->at == '\'';
}

static gboolean refuse_line(const Parser *self)
{
  return everest_chart_refuse_line(self->lines->line->str, self->lines->place, self->error);
}

/* NULL when there is none. */
static const char *take_name(Parser *self)
{
  const char *begin = self->at, *end = begin;
  if (*begin == '"') {
    end = strchr(begin + 1, '"');
    if (!end)
      return NULL;
    move_to(self, end + 1);
    return keep(self, begin + 1, end);
  }
  while (everest_chart_is_name_byte(*end) ||
         (*end == '.' && end > begin && everest_chart_is_name_byte(end[1])))
    end++;
  move_to(self, end);
  return end > begin ? keep(self, begin, end) : NULL;
}

static gboolean take_stereotype(Parser *self, EverestVertexKind *kind)
{
  const char *end = g_str_has_prefix(self->at, "<<") ? strstr(self->at, ">>") : NULL;
  if (!end)
    return FALSE;
  g_autoptr(GString) name = g_string_new_len(self->at, end + 2 - self->at);
  g_string_replace(name, " ", "", 0);
  /* These mean something that is not supported; any other only selects a style. */
  if (!g_ascii_strcasecmp(name->str, "<<sdlreceive>>") ||
      !g_ascii_strcasecmp(name->str, "<<terminate>>"))
    return FALSE;
  EverestVertexKind declared = everest_chart_find_stereotype(name->str);
  if (declared != EVEREST_VERTEX_STATE)
    *kind = declared;
  move_to(self, end + 2);
  return TRUE;
}

/* Where only a style can stand, a macro is one. */
static gboolean take_macro(Parser *self)
{
  g_autofree char *word = g_strndup(self->at, strcspn(self->at, " \t{:"));
  return *word && g_hash_table_contains(self->lines->macros, word) && take(self, word);
}

/* Stereotypes, colours, tags and links. */
static void take_decorations(Parser *self, EverestVertexKind *kind)
{
  while (TRUE) {
    const char *at = self->at;
    if (*at == '#' || *at == '$') {
      at += strcspn(at, " \t{<");
      move_to(self, at - (at[-1] == ':'));
    } else if (g_str_has_prefix(at, "[[") && strstr(at, "]]")) {
      move_to(self, strstr(at, "]]") + 2);
    } else if (!take_stereotype(self, kind) && !take_macro(self)) {
      return;
    }
  }
}

static gboolean take_mention(Parser *self, EverestMention *mention)
{
  *mention = (EverestMention){0};
  if (take(self, "[*]"))
    return TRUE;
  EverestMention declared = {0};
  if (take(self, "==")) {
    move_to(self, self->at + strspn(self->at, "="));
    declared.kind = EVEREST_VERTEX_BAR;
  }
  declared.name = mention->name = take_name(self);
  if (declared.kind == EVEREST_VERTEX_BAR)
    move_to(self, self->at + strspn(self->at, "="));
  if (take(self, "[H]"))
    mention->kind = EVEREST_VERTEX_HISTORY;
  else if (take(self, "[H*]"))
    mention->kind = EVEREST_VERTEX_DEEP_HISTORY;
  take_decorations(self, &declared.kind);
  if (declared.name && declared.kind != EVEREST_VERTEX_STATE)
    add(self, (EverestStatement){EVEREST_STATEMENT_STATE, .from = declared});
  return mention->name || mention->kind != EVEREST_VERTEX_STATE;
}

typedef enum {
  ARROW_NONE,
  ARROW_FORWARD,
  ARROW_BACKWARD,
  ARROW_LINE,   /* no head, or two */
  ARROW_HIDDEN, /* only steers the layout */
} Arrow;

/* Dashes or dots, with a direction and [styles] among them. */
static const char *skip_shaft(const char *at, gboolean *hidden)
{
  while (TRUE) {
    const char *word = at;
    while (g_ascii_isalpha(*word))
      word++;
    const char *style = *at == '[' && !strchr("*H", at[1]) ? strchr(at, ']') : NULL;
    if (*at == '-' || *at == '.') {
      at++;
    } else if (style) {
      *hidden |= g_strstr_len(at, style - at, "hidden") != NULL;
      at = style + 1;
    } else if (word > at && *word && strchr("->.[", *word) &&
               strchr("udlr", g_ascii_tolower(*at)) && !g_str_has_prefix(word, "[H") &&
               (*word != '.' || at[-1] == '.')) {
      at = word;
    } else {
      return at;
    }
  }
}

static Arrow take_arrow(Parser *self)
{
  const char *at = self->at;
  at += (*at == 'x' || *at == 'o') && (at[1] == '-' || at[1] == '<');
  gboolean backward = *at == '<', hidden = FALSE;
  at += backward;
  if (*at != '-' && *at != '.')
    return ARROW_NONE;
  at = skip_shaft(at, &hidden);
  gboolean forward = *at == '>';
  at += strspn(at, ">");
  move_to(self, at);
  /* A circle or a cross on the head, unless it is the name of the state. */
  if ((*at == 'o' || *at == 'x') && at[1] == ' ' &&
      !strchr(":#'", *everest_chart_skip_spaces(at + 1)))
    move_to(self, at + 1);
  if (hidden)
    return ARROW_HIDDEN;
  if (forward == backward)
    return ARROW_LINE;
  return forward ? ARROW_FORWARD : ARROW_BACKWARD;
}

/* The rest of the line, after its colon; NULL when something else is left. */
static const char *take_text(Parser *self)
{
  if (take(self, ":"))
    return g_string_chunk_insert(self->strings, self->at);
  return at_end(self) ? "" : NULL;
}

static gboolean is_note(const Parser *self, EverestMention mention)
{
  return mention.name && g_hash_table_contains(self->lines->notes, mention.name);
}

static gboolean parse_link(Parser *self)
{
  EverestMention left, right;
  if (!take_mention(self, &left))
    return refuse_line(self);
  if (*self->at == ':' && left.name && left.kind == EVEREST_VERTEX_STATE) {
    add(self,
        (EverestStatement){EVEREST_STATEMENT_DESCRIPTION, .from = left, .text = take_text(self)});
    return TRUE;
  }
  Arrow arrow = take_arrow(self);
  const char *text = arrow != ARROW_NONE && take_mention(self, &right) ? take_text(self) : NULL;
  if (!text)
    return refuse_line(self);
  if (arrow == ARROW_HIDDEN || is_note(self, left) || is_note(self, right))
    return TRUE;
  if (arrow == ARROW_LINE)
    return everest_error_at(self->error, self->lines->place,
                            _("this line does not point one way; write it as -->"));
  EverestStatement statement = {EVEREST_STATEMENT_TRANSITION, .text = text,
                                .from = arrow == ARROW_FORWARD ? left : right,
                                .to = arrow == ARROW_FORWARD ? right : left};
  if (!statement.from.name && statement.from.kind == EVEREST_VERTEX_STATE)
    statement.from.kind = EVEREST_VERTEX_INITIAL;
  if (!statement.to.name && statement.to.kind == EVEREST_VERTEX_STATE)
    statement.to.kind = EVEREST_VERTEX_FINAL;
  add(self, statement);
  return TRUE;
}

static gboolean open_block(Parser *self)
{
  if (!self->statements->len || everest_vec_last(self->statements).kind != EVEREST_STATEMENT_STATE)
    return refuse_line(self);
  everest_vec_push(&self->open_lines, self->lines->place.line);
  add(self, (EverestStatement){.kind = EVEREST_STATEMENT_OPEN});
  return TRUE;
}

static gboolean close_block(Parser *self)
{
  if (!self->open_lines.len)
    return everest_chart_refuse_unopened(self->lines->place, self->error);
  self->open_lines.len--;
  add(self, (EverestStatement){.kind = EVEREST_STATEMENT_CLOSE});
  return TRUE;
}

static gboolean parse_state(Parser *self)
{
  gboolean quoted = *self->at == '"';
  EverestStatement state = {EVEREST_STATEMENT_STATE, .from.name = take_name(self)};
  take_decorations(self, &state.from.kind);
  if (state.from.name && take_word(self, "as")) {
    gboolean name_first = !quoted && *self->at == '"';
    const char *second = take_name(self);
    state.text = name_first ? second : state.from.name;
    state.from.name = name_first ? state.from.name : second;
    take_decorations(self, &state.from.kind);
  }
  if (!state.from.name)
    return refuse_line(self);
  add(self, state);
  if (take(self, "{") || take_word(self, "begin"))
    return open_block(self);
  if (*self->at != ':')
    return TRUE;
  add(self, (EverestStatement){EVEREST_STATEMENT_DESCRIPTION, .from.name = state.from.name,
                               .text = take_text(self)});
  self->at = "";
  return TRUE;
}

/* Consumes `keyword` if a name follows it. */
static bool take_declaration(Parser *self, const char *keyword)
{
  const char *name = everest_chart_after_word(self->at, keyword);
  return name && (*name == '"' || everest_chart_is_name_byte(*name)) && take(self, keyword);
}

static bool parse_frame(Parser *self)
{
  gsize depth = self->open_lines.len;
  everest_vec_push(&self->frames, (guint32)self->statements->len);
  return parse_state(self) && (self->open_lines.len > depth || refuse_line(self));
}

static gboolean parse_line(Parser *self)
{
  self->at = self->lines->line->str;
  if (*self->at == '\'')
    return everest_chart_add_declaration(self->chart, self->at + 1, self->lines->place.line);
  if (self->at[1] && (!self->at[strspn(self->at, "-")] || !self->at[strspn(self->at, "|")])) {
    add(self, (EverestStatement){.kind = EVEREST_STATEMENT_SEPARATOR});
    return TRUE;
  }
  gboolean parsed = TRUE;
  while (parsed && !at_end(self)) {
    if (take(self, "}") || take_word(self, "end state") || take_word(self, "endstate"))
      parsed = close_block(self);
    else if (take(self, "{"))
      parsed = open_block(self);
    else if (take_declaration(self, "state"))
      parsed = parse_state(self);
    else if (take_declaration(self, "frame"))
      parsed = parse_frame(self);
    else
      return parse_link(self);
  }
  return parsed;
}

static gboolean check_no_macro(const Parser *self, const char *text)
{
  for (const char *end = text; text && *text; text = end + (*end != '\0')) {
    for (end = text; everest_chart_is_name_byte(*end);)
      end++;
    g_autofree char *word = g_strndup(text, (gsize)(end - text));
    if (*word && g_hash_table_contains(self->lines->macros, word))
      return everest_error_at(self->error, self->lines->place,
                              _("%s is a macro, and PlantUML's preprocessor is not run; expand the "
                                "diagram with “plantuml -preproc”"),
                              word);
  }
  return TRUE;
}

static gboolean parse_lines(Parser *self, EverestBudget *budget)
{
  for (guint64 step = 0; everest_budget_tick(budget, step, self->error) &&
                         everest_chart_lines_next(self->lines, self->error);
       step++) {
    if (!self->lines->line->len)
      return TRUE;
    gsize first = self->statements->len;
    if (!parse_line(self))
      return FALSE;
    for (gsize i = first; i < self->statements->len; i++) {
      EverestStatement *added = &self->statements->data[i];
      const char *text = added->kind == EVEREST_STATEMENT_STATE ? nullptr : added->text;
      if (g_hash_table_size(self->lines->macros) &&
          !(check_no_macro(self, added->from.name) && check_no_macro(self, added->to.name) &&
            check_no_macro(self, text)))
        return FALSE;
      if (text) {
        g_autofree char *plain = everest_plantuml_strip_markup(text);
        added->text = g_string_chunk_insert(self->strings, plain);
      }
    }
  }
  return FALSE;
}

static bool build_chart(EverestChart *chart, const char *text, EverestBudget *budget,
                        GError **error)
{
  g_auto(EverestChartLines) lines = everest_chart_lines(chart->path, text);
  g_auto(EverestStatements) statements = {};
  Parser self = {&lines, chart->strings, &statements, .chart = chart, .error = error};
  gboolean parsed = parse_lines(&self, budget);
  if (parsed && self.open_lines.len)
    parsed = everest_chart_refuse_unclosed(
        "}", (EverestPlace){chart->path, everest_vec_last(&self.open_lines), 0}, error);
  if (parsed)
    everest_plantuml_flatten_frames(&statements, &self.frames);
  everest_vec_clear(&self.open_lines);
  everest_vec_clear(&self.frames);
  return parsed && everest_chart_resolve(chart, &statements, budget, error);
}

static EverestProbeScore probe_plantuml(const char *prefix)
{
  return everest_plantuml_find_start(prefix) ? EVEREST_PROBE_STRONG : EVEREST_PROBE_NONE;
}

const EverestFormat everest_plantuml_format = {
    "PlantUML", {".puml", ".plantuml", ".pu", ".wsd"}, probe_plantuml, .build_chart = build_chart};
