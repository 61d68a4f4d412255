#include "automata/regex/syntax.h"

#include "automata/regex/tokens.h"
#include "base/error.h"
#include "base/i18n.h"

typedef struct {
  const EverestRegexToken *token;
  guint depth;
  GError **error;
} Parser;

void everest_regex_free(EverestRegex *self)
{
  g_ptr_array_unref(self->parts);
  everest_vec_clear(&self->labels);
  g_free(self);
}

/* Takes `part`, which may be NULL. */
static EverestRegex *node(EverestRegexKind kind, EverestRegex *part)
{
  EverestRegex *self = g_new0(EverestRegex, 1);
  self->kind = kind;
  self->parts = g_ptr_array_new_with_free_func((GDestroyNotify)everest_regex_free);
  if (part)
    g_ptr_array_add(self->parts, part);
  return self;
}

static EverestRegex *complement(EverestRegex *part)
{
  return part ? node(EVEREST_REGEX_COMPLEMENT, part) : NULL;
}

static gboolean take(Parser *self, int kind)
{
  gboolean found = self->token->kind == kind;
  self->token += found;
  return found;
}

static void *refuse(Parser *self, const EverestRegexToken *token, const char *message)
{
  everest_error_at(self->error, (EverestPlace){.column = token->column}, "%s", message);
  return NULL;
}

static gboolean too_deep(Parser *self, guint depth)
{
  if (depth > EVEREST_MAX_EXPRESSION_DEPTH)
    everest_error_at(self->error, (EverestPlace){.column = self->token->column},
                     _("an expression may nest %d deep at most"), EVEREST_MAX_EXPRESSION_DEPTH);
  return depth > EVEREST_MAX_EXPRESSION_DEPTH;
}

static void add_labels(EverestRegex *set, const EverestRegexToken *token)
{
  for (EverestLabelId label = token->first; label <= token->last; label++)
    everest_vec_push(&set->labels, label);
}

static EverestRegex *parse_set(Parser *self, const EverestRegexToken *open)
{
  g_autoptr(EverestRegex) set = node(EVEREST_REGEX_LABELS, NULL);
  set->negated = take(self, '^');
  while (take(self, EVEREST_REGEX_TOKEN_LABEL))
    add_labels(set, self->token - 1);
  if (take(self, ']'))
    return g_steal_pointer(&set);
  return self->token->kind == EVEREST_REGEX_TOKEN_END
             ? refuse(self, open, _("this bracket is never closed"))
             : refuse(self, self->token, _("only labels may stand between [ and ]"));
}

static EverestRegex *parse_choice(Parser *self);

static EverestRegex *parse_group(Parser *self, const EverestRegexToken *open)
{
  if (take(self, ')'))
    return node(EVEREST_REGEX_SEQUENCE, NULL);
  g_autoptr(EverestRegex) inner = parse_choice(self);
  if (inner && !take(self, ')'))
    return refuse(self, open, _("this bracket is never closed"));
  return g_steal_pointer(&inner);
}

static EverestRegex *parse_atom(Parser *self)
{
  const EverestRegexToken *token = self->token++;
  EverestRegex *atom = NULL;
  switch (token->kind) {
  case EVEREST_REGEX_TOKEN_LABEL:
    atom = node(EVEREST_REGEX_LABELS, NULL);
    add_labels(atom, token);
    return atom;
  case '.':
    atom = node(EVEREST_REGEX_LABELS, NULL);
    atom->negated = TRUE;
    return atom;
  case EVEREST_REGEX_TOKEN_EMPTY_WORD:
    return node(EVEREST_REGEX_SEQUENCE, NULL);
  case '#':
    return node(EVEREST_REGEX_CHOICE, NULL);
  case '@':
    return complement(node(EVEREST_REGEX_CHOICE, NULL));
  case '[':
    return parse_set(self, token);
  case '(':
    return parse_group(self, token);
  case EVEREST_REGEX_TOKEN_REPEAT:
    return refuse(self, token, _("there is nothing here to repeat; “.*” is any labels"));
  default:
    return refuse(self, token, _("a label or “(” is missing here; the empty word is ε or ()"));
  }
}

static EverestRegex *parse_factor(Parser *self)
{
  if (too_deep(self, ++self->depth))
    return NULL;
  g_autoptr(EverestRegex) factor =
      take(self, '~') ? complement(parse_factor(self)) : parse_atom(self);
  for (guint depth = self->depth--; factor && take(self, EVEREST_REGEX_TOKEN_REPEAT); depth++) {
    if (too_deep(self, depth))
      return NULL;
    factor = node(EVEREST_REGEX_REPEAT, factor);
    factor->least = self->token[-1].least;
    factor->most = self->token[-1].most;
  }
  return g_steal_pointer(&factor);
}

static EverestRegex *parse_sequence(Parser *self)
{
  g_autoptr(EverestRegex) sequence = node(EVEREST_REGEX_SEQUENCE, NULL);
  int next = 0;
  do {
    EverestRegex *part = parse_factor(self);
    if (!part)
      return NULL;
    g_ptr_array_add(sequence->parts, part);
    next = self->token->kind;
  } while (next != EVEREST_REGEX_TOKEN_END && next != '|' && next != '&' && next != ')');
  return g_steal_pointer(&sequence);
}

/* By De Morgan's law. */
static EverestRegex *parse_intersection(Parser *self)
{
  EverestRegex *first = parse_sequence(self);
  if (!first || self->token->kind != '&')
    return first;
  g_autoptr(EverestRegex) outside = node(EVEREST_REGEX_CHOICE, complement(first));
  while (take(self, '&')) {
    EverestRegex *part = complement(parse_sequence(self));
    if (!part)
      return NULL;
    g_ptr_array_add(outside->parts, part);
  }
  return complement(g_steal_pointer(&outside));
}

static EverestRegex *parse_choice(Parser *self)
{
  g_autoptr(EverestRegex) choice = node(EVEREST_REGEX_CHOICE, NULL);
  do {
    EverestRegex *part = parse_intersection(self);
    if (!part)
      return NULL;
    g_ptr_array_add(choice->parts, part);
  } while (take(self, '|'));
  return g_steal_pointer(&choice);
}

EverestRegex *everest_regex_parse(const char *text, const EverestAlphabet *alphabet, GError **error)
{
  g_auto(EverestRegexTokens) tokens = {0};
  if (!everest_regex_tokenise(text ? text : "", alphabet, &tokens, error))
    return NULL;
  Parser self = {.token = tokens.data, .error = error};
  if (take(&self, EVEREST_REGEX_TOKEN_END))
    return node(EVEREST_REGEX_CHOICE, NULL);
  g_autoptr(EverestRegex) expression = parse_choice(&self);
  if (expression && self.token->kind != EVEREST_REGEX_TOKEN_END) {
    everest_error_at(error, (EverestPlace){.column = self.token->column},
                     _("this “%c” closes nothing"), ')');
    return NULL;
  }
  return g_steal_pointer(&expression);
}
