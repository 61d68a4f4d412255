/* The outline of a DOT text. Graphviz's parser keeps no source locations, so this scans the subset
 * in which one statement is one transition. The model itself is always read by Graphviz. */
#include "base/i18n.h"
#include "editing/syntax.h"
#include "parser/dot/dot.h"
#include "parser/dot/text.h"

/* Any other token is a punctuation character, and is its own kind. */
enum {
  TOKEN_END = 0,
  TOKEN_ID = 256,
  TOKEN_ARROW,
};

typedef enum {
  NODE_NO_OUTLINE = 1 << 0,
  NODE_HAS_TRANSITION = 1 << 1,
  NODE_RED = 1 << 2,
  NODE_RINGED = 1 << 3,
} NodeFlags;

typedef struct {
  EverestSpan span, tail_span, head_span, label_span;
  guint32 tail, head; /* `head` is EVEREST_NONE in a node statement */
  NodeFlags flags;
  bool is_invisible;
} Statement;

typedef struct {
  EverestOutline *outline;
  const char *text;
  int kind;
  EverestSpan token;
  gsize previous_end;
  EverestInterner nodes;
  EverestIds flags; /* NodeFlags, by node */
  EVEREST_VEC(Statement) statements;
  EVEREST_VEC(EverestSpan) comments;
} Scanner;

static bool is_id_character(char character)
{
  return g_ascii_isalnum(character) || character == '_' || character == '.' ||
         (guchar)character >= 0x80;
}

static const char *skip_comments(Scanner *self, const char *at)
{
  for (;;) {
    if (g_ascii_isspace(*at)) {
      at++;
    } else if (*at == '#' || (*at == '/' && at[1] == '/')) {
      gsize start = (gsize)(at - self->text);
      at += strcspn(at, "\r\n");
      everest_vec_push(&self->comments, (EverestSpan){start, (gsize)(at - self->text)});
    } else if (*at == '/' && at[1] == '*') {
      const char *end = strstr(at + 2, "*/");
      at = end ? end + 2 : strchr(at, '\0');
    } else {
      return at;
    }
  }
}

static void next_token(Scanner *self)
{
  self->previous_end = self->token.end;
  const char *start = skip_comments(self, self->text + self->token.end);
  const char *at = start + (*start != '\0');
  self->kind = TOKEN_ID;
  if (*start == '"') {
    while (*at && *at != '"')
      at += 1 + (*at == '\\' && at[1]);
    self->kind = *at ? TOKEN_ID : '"';
    at += *at != '\0';
  } else if (*start == '-' && *at == '>') {
    self->kind = TOKEN_ARROW;
    at++;
  } else if (is_id_character(*start) || (*start == '-' && is_id_character(*at))) {
    while (is_id_character(*at))
      at++;
  } else {
    self->kind = (guchar)*start;
  }
  self->token = (EverestSpan){(gsize)(start - self->text), (gsize)(at - self->text)};
}

static bool accept_token(Scanner *self, int kind)
{
  if (self->kind != kind)
    return false;
  next_token(self);
  return true;
}

static bool matches_word(const Scanner *self, EverestSpan span, const char *word)
{
  bool is_quoted = self->text[span.start] == '"';
  gsize length = strlen(word);
  return span.end - span.start == length + 2 * is_quoted &&
         g_ascii_strncasecmp(self->text + span.start + is_quoted, word, length) == 0;
}

static bool accept_keyword(Scanner *self, const char *keyword)
{
  return self->text[self->token.start] != '"' && matches_word(self, self->token, keyword) &&
         accept_token(self, TOKEN_ID);
}

static guint32 intern_value(const Scanner *self, EverestInterner *table, EverestSpan span)
{
  bool is_quoted = self->text[span.start] == '"';
  const char *start = self->text + span.start + is_quoted;
  gsize length = span.end - span.start - 2 * is_quoted;
  if (!memchr(start, '\\', length) && !memchr(start, '&', length))
    return everest_interner_add_string(table, start, length);
  g_autoptr(GString) raw = g_string_new_len(start, (gssize)length);
  g_string_replace(raw, "\\\"", "\"", 0);
  g_autofree char *unescaped = everest_dot_unescape(raw->str);
  g_autofree char *value = everest_dot_resolve_entities(unescaped);
  return everest_interner_add_string(table, value, strlen(value));
}

static void read_attribute(const Scanner *self, Statement *statement, EverestSpan name,
                           EverestSpan value)
{
  static const char *const MARKER_SHAPES[] = {"none", "point", "plaintext", "plain"};
  if (matches_word(self, name, "label") ||
      (matches_word(self, name, "xlabel") && !statement->label_span.end)) {
    statement->label_span = matches_word(self, value, "") ? (EverestSpan){} : value;
  } else if (matches_word(self, name, "style") && matches_word(self, value, "invis")) {
    statement->is_invisible = true;
    statement->flags |= NODE_NO_OUTLINE;
  } else if (matches_word(self, name, "color") && matches_word(self, value, "red")) {
    statement->flags |= NODE_RED;
  } else if (matches_word(self, name, "peripheries") && matches_word(self, value, "2")) {
    statement->flags |= NODE_RINGED;
  } else if (matches_word(self, name, "shape")) {
    for (gsize i = 0; i < G_N_ELEMENTS(MARKER_SHAPES); i++)
      statement->flags |= matches_word(self, value, MARKER_SHAPES[i]) ? NODE_NO_OUTLINE : 0;
  }
}

static bool scan_attributes(Scanner *self, Statement *statement)
{
  while (accept_token(self, '['))
    while (!accept_token(self, ']')) {
      EverestSpan name = self->token;
      if (!accept_token(self, TOKEN_ID) || !accept_token(self, '='))
        return false;
      EverestSpan value = self->token;
      if (!accept_token(self, TOKEN_ID))
        return false;
      read_attribute(self, statement, name, value);
      if (!accept_token(self, ','))
        accept_token(self, ';');
    }
  return true;
}

/* `name` has been consumed; its ports have not. */
static guint32 scan_node(Scanner *self, EverestSpan name)
{
  while (accept_token(self, ':'))
    accept_token(self, TOKEN_ID);
  guint32 node = intern_value(self, &self->nodes, name);
  everest_ids_extend(&self->flags, node + 1, 0);
  return node;
}

static bool scan_statement(Scanner *self)
{
  Statement statement = {.span = self->token, .tail_span = self->token, .head = EVEREST_NONE};
  if (accept_keyword(self, "graph") || accept_keyword(self, "node"))
    return scan_attributes(self, &statement);
  if (accept_keyword(self, "edge"))
    return scan_attributes(self, &statement) && !statement.label_span.end;
  if (!accept_token(self, TOKEN_ID))
    return false;
  if (accept_token(self, '='))
    return accept_token(self, TOKEN_ID);
  statement.tail = scan_node(self, statement.tail_span);
  if (accept_token(self, TOKEN_ARROW)) {
    statement.head_span = self->token;
    if (accept_keyword(self, "subgraph") || !accept_token(self, TOKEN_ID))
      return false;
    statement.head = scan_node(self, statement.head_span);
  }
  if (!scan_attributes(self, &statement))
    return false;
  accept_token(self, ';');
  statement.span.end = self->previous_end;
  guint32 *flags = self->flags.data;
  if (statement.head == EVEREST_NONE) {
    flags[statement.tail] |= statement.flags;
  } else if (statement.label_span.end) {
    flags[statement.tail] |= NODE_HAS_TRANSITION;
    flags[statement.head] |= NODE_HAS_TRANSITION;
  } else if (!statement.is_invisible) {
    flags[statement.tail] |= NODE_NO_OUTLINE;
  }
  everest_vec_push(&self->statements, statement);
  return true;
}

static bool scan_graph(Scanner *self)
{
  accept_keyword(self, "strict");
  if (!accept_keyword(self, "digraph"))
    return false;
  accept_token(self, TOKEN_ID);
  if (!accept_token(self, '{'))
    return false;
  for (gsize depth = 1; depth;) {
    self->outline->insertion_offset = self->token.start;
    if (accept_token(self, '}'))
      depth--;
    else if (accept_token(self, '{'))
      depth++;
    else if (accept_keyword(self, "subgraph"))
      accept_token(self, TOKEN_ID);
    else if (!accept_token(self, ';') && !scan_statement(self))
      return false;
  }
  return self->kind == TOKEN_END;
}

static bool is_start_marker(const Scanner *self, guint32 node)
{
  const char *name = everest_interner_string(&self->nodes, node);
  guint32 flags = self->flags.data[node];
  return g_str_has_prefix(name, "__start") ||
         (!(flags & NODE_HAS_TRANSITION) && (flags & NODE_NO_OUTLINE || !*name));
}

/* Returns EVEREST_NONE for a start marker. */
static guint32 add_reference(Scanner *self, guint32 node, EverestSpan span, EverestSpan statement)
{
  if (is_start_marker(self, node))
    return EVEREST_NONE;
  const char *name = everest_interner_string(&self->nodes, node);
  if (!*name || strpbrk(name, "\r\n"))
    everest_outline_set_problem(self->outline, span.start,
                                N_("a state’s name is empty or has several lines"));
  return everest_outline_add_reference(self->outline, name, strlen(name), span, statement);
}

static void add_statement(Scanner *self, const Statement *statement)
{
  EverestOutline *outline = self->outline;
  guint32 source = add_reference(self, statement->tail, statement->tail_span, statement->span);
  guint32 label = EVEREST_NONE;
  if (statement->head == EVEREST_NONE) {
    /* A node label that repeats the name is renamed with it. */
    if (source != EVEREST_NONE && statement->label_span.end &&
        matches_word(self, statement->label_span, everest_outline_get_name(outline, source)))
      add_reference(self, statement->tail, statement->label_span, statement->span);
    return;
  }
  guint32 target = add_reference(self, statement->head, statement->head_span, statement->span);
  if (source == EVEREST_NONE && target != EVEREST_NONE && !outline->initial_span.end) {
    outline->initial = target;
    outline->initial_span = statement->head_span;
  } else if (source != EVEREST_NONE && target != EVEREST_NONE && statement->label_span.end) {
    label = intern_value(self, &outline->labels, statement->label_span);
    everest_vec_push(
        &outline->transitions,
        (EverestOutlineTransition){source, label, target, statement->span, statement->label_span});
  } else if (!statement->is_invisible) {
    everest_outline_set_problem(outline, statement->span.start,
                                N_("this edge has no label, or is a second start marker"));
  }
}

/* Returns EVEREST_NONE unless exactly one state has `flag`. */
static guint32 find_unique_state(const Scanner *self, NodeFlags flag)
{
  guint32 state = EVEREST_NONE;
  guint count = 0;
  for (guint32 node = 0; node < self->flags.len; node++)
    if (self->flags.data[node] & flag && !is_start_marker(self, node) && !count++)
      state =
          everest_outline_find_state(self->outline, everest_interner_string(&self->nodes, node));
  return count == 1 ? state : EVEREST_NONE;
}

static void scan_text(EverestOutline *outline, const char *text)
{
  Scanner self = {.outline = outline, .text = text};
  next_token(&self);
  if (!scan_graph(&self))
    everest_outline_set_problem(
        outline, self.token.start,
        N_("drawing needs one edge in each statement, with a label in plain text"));
  for (gsize i = 0; i < self.statements.len; i++)
    add_statement(&self, &self.statements.data[i]);
  if (outline->initial == EVEREST_NONE)
    outline->initial = find_unique_state(&self, NODE_RED);
  if (outline->initial == EVEREST_NONE)
    outline->initial = find_unique_state(&self, NODE_RINGED);
  if (outline->initial == EVEREST_NONE && outline->states.len)
    outline->initial = 0;
  for (gsize i = 0; i < self.comments.len; i++)
    everest_outline_read_position(outline, text, self.comments.data[i]);
  everest_interner_clear(&self.nodes);
  everest_vec_clear(&self.flags);
  everest_vec_clear(&self.statements);
  everest_vec_clear(&self.comments);
}

static char *quote_value(const EverestOutline *, const char *value, bool is_label)
{
  if (!is_label && g_str_has_prefix(value, "__start"))
    return nullptr;
  bool is_bare = !is_label && g_regex_match_simple("^(?!(node|edge|(di|sub)?graph|strict)$)"
                                                   "([a-z_][a-z_0-9]*|[0-9]+)$",
                                                   value, G_REGEX_CASELESS, 0);
  return is_bare ? g_strdup(value) : everest_dot_quote(value);
}

static char *format_transition(const char *source, const char *label, const char *target)
{
  return g_strdup_printf("%s -> %s [label=%s];", source, target, label);
}

static char *format_state(const char *name)
{
  return g_strconcat(name, ";", nullptr);
}

static char *format_initial(const char *name)
{
  return g_strdup_printf("__start0 [label=\"\", shape=none]; __start0 -> %s;", name);
}

const EverestSyntax everest_dot_syntax = {
    scan_text, quote_value, format_transition, format_state, format_initial, "// ", "  ",
};
