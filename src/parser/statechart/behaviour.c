#include "parser/statechart/behaviour.h"

#include "base/i18n.h"
#include "expression/assignment.h"
#include "parser/statechart/chart.h"

#define find_marker everest_chart_find_marker

static const char *const CONDITION_OPERATORS[] = {"&&", "||", "==", "!=", "<=", ">=", " < ", " > "};
static const char *const HTTP_METHODS[] = {"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"};
/* After these, "or" is part of a phrase: "3 or more". */
static const char *const COMPARATIVES[] = {"more", "less", "fewer", "equal", "later", "not"};

void everest_behaviour_clear(EverestBehaviour *self)
{
  g_clear_pointer(&self->triggers, g_ptr_array_unref);
  g_clear_pointer(&self->guard, g_free);
  g_clear_pointer(&self->steps, g_ptr_array_unref);
}

const char *everest_chart_after_word(const char *text, const char *word)
{
  gsize length = strlen(word);
  if (g_ascii_strncasecmp(text, word, length) != 0 || everest_chart_is_name_byte(text[length]))
    return NULL;
  return everest_chart_skip_spaces(text + length);
}

const char *everest_chart_skip_token(const char *at)
{
  if (*at == '"' && strchr(at + 1, '"'))
    return strchr(at + 1, '"') + 1;
  if (*at && *at != '(' && *at != '[' && *at != '{')
    return at + 1;
  gsize depth = 0;
  do {
    if (!*at)
      return NULL;
    depth += strchr("([{", *at) != NULL;
    depth -= depth && strchr(")]}", *at);
    at++;
  } while (depth);
  return at;
}

/* Trimmed, with one space for each run of white space. */
static char *tidy(const char *begin, const char *end)
{
  char *text = g_malloc((gsize)(end - begin) + 1), *at = text;
  for (; begin < end; begin++)
    if (!g_ascii_isspace(*begin))
      *at++ = *begin;
    else if (at > text && at[-1] != ' ')
      *at++ = ' ';
  *at = '\0';
  return g_strchomp(text);
}

bool everest_chart_is_condition(const char *text)
{
  if (!text || !strpbrk(text, "&|=<>"))
    return false;
  for (; text && *text; text = everest_chart_skip_token(text))
    for (gsize i = 0; i < G_N_ELEMENTS(CONDITION_OPERATORS); i++)
      if (g_str_has_prefix(text, CONDITION_OPERATORS[i]))
        return true;
  return false;
}

const char *everest_chart_find_marker(const char *item)
{
  while (everest_chart_is_name_byte(*item))
    item++;
  return (*item == '?' || *item == '!') && everest_chart_is_name_byte(item[1]) ? item : NULL;
}

typedef struct {
  EverestBehaviour *behaviour;
  gboolean branch;
  gboolean in_actions;     /* after the slash, or after the first action */
  gboolean chained;        /* after an event with a marker */
  bool has_phrase;         /* an event or an action has several words */
  bool has_weak_separator; /* one that prose has too: "or", a comma, a slash within a word */
} Reader;

static void add_guard(const Reader *self, const char *text)
{
  g_autofree char *before = self->behaviour->guard;
  self->behaviour->guard = before ? g_strconcat(before, " ", text, NULL) : g_strdup(text);
}

static void add_marked(Reader *self, const char *item, const char *marker)
{
  EverestBehaviour *behaviour = self->behaviour;
  const char *connection = item + (*item == '_');
  gboolean triggers =
      *marker == '?' && !self->in_actions && !behaviour->triggers->len && !self->branch;
  everest_strings_add(triggers ? behaviour->triggers : behaviour->steps, "%c%.*s%s%s", *marker,
                      (int)(marker - connection), connection, marker > connection ? "." : "",
                      marker + 1);
  self->chained = TRUE;
  self->in_actions |= *marker == '!';
}

/* Records whether the item from `begin` to `end` has several words, or several lines. */
static void inspect_words(Reader *self, const char *begin, const char *end)
{
  g_autofree char *item = g_strstrip(g_strndup(begin, (gsize)(end - begin)));
  if (self->in_actions && strpbrk(item, "={"))
    return;
  for (const char *at = item; at && *at; at = everest_chart_skip_token(at)) {
    self->has_phrase |= *at == ' ';
    self->behaviour->is_ambiguous |= *at == '\n';
  }
}

static void add_item(Reader *self, const char *begin, const char *end)
{
  g_autofree char *item = tidy(begin, end);
  const char *marker = find_marker(item);
  if (!*item)
    return;
  /* On a branch, !ready is "not ready". */
  if (self->branch && !self->in_actions && (!marker || marker == item)) {
    const char *condition = everest_chart_after_word(item, "if");
    add_guard(self, everest_chart_is_condition(condition) ? condition : item);
    return;
  }
  if (self->in_actions && everest_assignment_split(item, nullptr)) {
    everest_strings_add(self->behaviour->steps, "%c%s", EVEREST_ASSIGNMENT_MARKER, item);
    return;
  }
  if (!marker)
    inspect_words(self, begin, end);
  if (marker && (self->in_actions || *marker == '?' || !everest_chart_is_condition(item)))
    add_marked(self, item, marker);
  else if (self->in_actions)
    g_ptr_array_add(self->behaviour->steps, g_strconcat("!", item, nullptr));
  else
    g_ptr_array_add(self->chained ? self->behaviour->steps : self->behaviour->triggers,
                    g_strconcat("?", item, nullptr));
}

/* Whether the slash at `at`, in the event that began at `item`, is in a path: "GET /index". */
static bool is_in_path(const char *item, const char *at)
{
  const char *path = at;
  while (path > item && !g_ascii_isspace(path[-1]))
    path--;
  if (*path != '/' || (path == at && !everest_chart_is_name_byte(at[1])))
    return false;
  for (gsize i = 0; i < G_N_ELEMENTS(HTTP_METHODS); i++)
    if (g_str_has_prefix(item + strspn(item, " \t\n"), HTTP_METHODS[i]) &&
        everest_chart_after_word(item + strspn(item, " \t\n"), HTTP_METHODS[i]) == path)
      return true;
  return path[1 + strcspn(path + 1, " \t\n/(=,;")] == '/';
}

/* The length of the "or" between two events that begins at `at`, or 0. */
static gsize measure_or(const Reader *self, const char *text, const char *at)
{
  if (self->in_actions || self->branch || at == text || !strchr(" \t\n,", at[-1]) ||
      g_ascii_strncasecmp(at, "or", 2) != 0 || !g_ascii_isspace(at[2]))
    return 0;
  for (gsize i = 0; i < G_N_ELEMENTS(COMPARATIVES); i++)
    if (everest_chart_after_word(at + 3, COMPARATIVES[i]))
      return 0;
  return 2;
}

/* The length of what stands for the slash at `at`, or 0: a rule across the label, as in
 * "event\n--\naction", or an arrow that begins a line. */
static gsize measure_slash_substitute(const Reader *self, const char *text, const char *at)
{
  if (self->in_actions || (*at != '\n' && at != text))
    return 0;
  const char *line = everest_chart_skip_spaces(at + (*at == '\n'));
  gsize length = strspn(line, "-_=");
  if (length >= 2 && *everest_chart_skip_spaces(line + length) == '\n')
    return (gsize)(line - at) + length;
  if (!g_str_has_prefix(line, "->"))
    return 0;
  self->behaviour->is_ambiguous = true;
  return (gsize)(line - at) + 2;
}

/* Whether `at` is in the value of an assignment that began at `item`. */
static bool is_in_assignment(const Reader *self, const char *item, const char *at)
{
  EverestAssignment assignment;
  return self->in_actions && everest_assignment_split(item, &assignment) && assignment.value &&
         at > assignment.name;
}

/* Whether the text from `item` to `at` ends in an operator, so that an operand follows. */
static bool expects_operand(const char *item, const char *at)
{
  g_autofree char *text = tidy(item, at);
  if (g_str_has_suffix(text, "++") || g_str_has_suffix(text, "--"))
    return false;
  return g_str_has_suffix(text, " and") || g_str_has_suffix(text, " or") ||
         (*text && strchr("=+-*/%&|^<>?:", text[strlen(text) - 1]));
}

/* Whether the character at `at` ends the item that began at `item`. */
static gboolean separates(const Reader *self, const char *item, const char *at)
{
  gboolean spaced = at == item || g_ascii_isspace(at[-1]);
  if (*at == ',' || *at == ';')
    return TRUE;
  if (*at == '\n' && self->in_actions && !expects_operand(item, at) &&
      (everest_assignment_split(item, nullptr) || everest_assignment_split(at, nullptr)))
    return TRUE;
  if ((*at == '/' || (g_ascii_isspace(*at) && find_marker(at + 1))) &&
      is_in_assignment(self, item, at) && (*at == '/' || expects_operand(item, at)))
    return FALSE;
  if (*at == '|')
    return spaced && g_ascii_isspace(at[1]) && !self->in_actions && !self->branch;
  if (*at == '/')
    return self->in_actions ? spaced : !is_in_path(item, at);
  if (*at == '^')
    return (spaced || self->chained || find_marker(at + 1)) && !g_ascii_isspace(at[1]) &&
           at[1] != '=';
  if (*at == '\n' && self->in_actions && at > item && at[-1] == ')')
    return TRUE;
  /* Before a marker, unless it is the "not" in an assignment such as x = !y. */
  return g_ascii_isspace(*at) && find_marker(at + 1) &&
         (at == item || everest_chart_is_name_byte(at[-1]) || strchr(") \n", at[-1]));
}

/* Records the separators at `at` that prose and commands have too. */
static void inspect_separator(Reader *self, const char *text, const char *at)
{
  if (self->in_actions || self->branch)
    return;
  bool is_attached = *at == '/' && everest_chart_is_name_byte(at[1]);
  self->has_weak_separator |=
      *at == ',' || (is_attached && at > text && everest_chart_is_name_byte(at[-1]));
  /* "/topic on" may be a command that is received. */
  self->behaviour->is_ambiguous |= is_attached && at == text && !strpbrk(at, "(=");
}

gboolean everest_behaviour_parse(const char *text, gboolean branch, EverestPlace place,
                                 EverestBehaviour *behaviour, GError **error)
{
  *behaviour =
      (EverestBehaviour){.triggers = everest_strings_new(), .steps = everest_strings_new()};
  Reader self = {.behaviour = behaviour, .branch = branch};
  const char *item = text, *at = text, *block_end = NULL;
  while (*at) {
    /* No separator begins inside a word. */
    if (at > text && g_ascii_isalnum(*at) && !g_ascii_isspace(at[-1]) && at[-1] != ',') {
      at++;
      continue;
    }
    const char *next = everest_chart_skip_token(at);
    if (!next || *at == ']')
      return everest_error_at(error, place, _("the brackets in this label do not match"));
    /* In "/ { a(); b(); }" the braces only group the actions. */
    if (*at == '{' && self.in_actions && !block_end && item + strspn(item, " \t\n") == at) {
      block_end = next - 1;
      item = ++at;
      continue;
    }
    if (at == block_end) {
      add_item(&self, item, at);
      block_end = NULL;
      item = ++at;
      continue;
    }
    if (*at == '[' && self.in_actions && (at == item || g_ascii_isspace(at[-1])) &&
        !(is_in_assignment(&self, item, at) && expects_operand(item, at)))
      return everest_error_at(
          error, place, _("a guard comes before the actions; write “event [guard] / action”"));
    gsize or_length = measure_or(&self, text, at);
    gsize slash_length = measure_slash_substitute(&self, text, at);
    if (or_length || slash_length) {
      add_item(&self, item, at);
      item = at += or_length + slash_length;
      self.has_weak_separator |= or_length > 0;
      self.in_actions = slash_length > 0;
      continue;
    }
    inspect_separator(&self, text, at);
    gboolean guard = *at == '[' && !self.in_actions;
    if (guard || separates(&self, item, at)) {
      add_item(&self, item, at);
      item = next;
      self.in_actions |= *at == '/' || *at == '^';
    }
    if (guard) {
      g_autofree char *condition = tidy(at + 1, next - 1);
      add_guard(&self, condition);
    }
    at = next;
  }
  add_item(&self, item, at);
  behaviour->is_ambiguous |= self.has_phrase && self.has_weak_separator;
  return TRUE;
}
