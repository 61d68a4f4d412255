#include "automata/regex/tokens.h"

#include "automata/regex/regex.h"
#include "base/error.h"
#include "base/i18n.h"
#include "base/intern.h"
#include "model/multi-action.h"

static const char OPERATORS[] = "|&~()[]^.#@";
static const char OTHER_SIGNS[] = "*+?!{}\"";
static const char EMPTY_WORD[] = "ε";
static const char EMPTY_LANGUAGE[] = "∅";

typedef struct {
  const char *at;
  guint column;
  const EverestAlphabet *alphabet;
  EverestRegexTokens *tokens;
  EverestInterner names;
  EverestKeys meanings; /* by name: its first and last label */
  EverestIds lengths;   /* of the names, ascending */
  gboolean uses_markers;
} Scanner;

static void scanner_clear(Scanner *self)
{
  everest_interner_clear(&self->names);
  everest_vec_clear(&self->meanings);
  everest_vec_clear(&self->lengths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scanner, scanner_clear)

static void learn_name(Scanner *self, const char *name, EverestLabelId label)
{
  guint32 id = everest_interner_add_string(&self->names, name, strlen(name));
  if (id == self->meanings.len) {
    everest_vec_push(&self->meanings, everest_key(label, label));
    everest_vec_push(&self->lengths, (guint32)strlen(name));
  } else if (g_str_equal(self->alphabet->labels[label].name, name) &&
             everest_key_low(self->meanings.data[id]) + 1 == label) {
    self->meanings.data[id]++;
  }
}

static void learn_names(Scanner *self)
{
  const EverestAlphabet *alphabet = self->alphabet;
  everest_vec_reserve(&self->meanings, alphabet->count);
  everest_vec_reserve(&self->lengths, alphabet->count);
  for (EverestLabelId label = 1; label < alphabet->count; label++)
    learn_name(self, alphabet->labels[label].name, label);
  for (EverestLabelId label = 1; label < alphabet->count; label++) {
    learn_name(self, alphabet->labels[label].text, label);
    learn_name(self, alphabet->labels[label].spelling, label);
  }
  self->lengths.len = everest_sort_ids(self->lengths.data, self->lengths.len);
}

static gboolean is_name_character(const char *at)
{
  return *at && !strchr(OPERATORS, *at) && !strchr(OTHER_SIGNS, *at) &&
         !g_unichar_isspace(g_utf8_get_char(at)) && !g_str_has_prefix(at, EMPTY_WORD) &&
         !g_str_has_prefix(at, EMPTY_LANGUAGE);
}

static const char *end_of_run(const char *at)
{
  while (is_name_character(at))
    at = g_utf8_next_char(at);
  return at;
}

static void advance(Scanner *self, gsize bytes)
{
  self->column += (guint)g_utf8_strlen(self->at, (gssize)bytes);
  self->at += bytes;
}

static gboolean emit(Scanner *self, EverestRegexToken token, gsize bytes)
{
  token.column = self->column;
  everest_vec_push(self->tokens, token);
  advance(self, bytes);
  return TRUE;
}

static EverestPlace here(const Scanner *self)
{
  return (EverestPlace){.column = self->column};
}

/* Emits the label called `name`, if there is one. */
static gboolean emit_label(Scanner *self, const char *name, gsize length, gsize bytes)
{
  guint32 id = everest_interner_find_string(&self->names, name, length);
  return id != EVEREST_NONE &&
         emit(self,
              (EverestRegexToken){.kind = EVEREST_REGEX_TOKEN_LABEL,
                                  .first = everest_key_high(self->meanings.data[id]),
                                  .last = everest_key_low(self->meanings.data[id])},
              bytes);
}

static gboolean refuse_unknown(const Scanner *self, const char *text, gsize length, GError **error)
{
  g_autofree char *unknown = g_strndup(text, length);
  g_autoptr(GPtrArray) known = everest_strings_new();
  for (EverestLabelId label = 1; label < self->alphabet->count; label++)
    g_ptr_array_add(known, everest_language_spell_label(self->alphabet, label));
  if (!known->len)
    return everest_error_at(error, here(self), _("unknown label “%s”; the models have no labels"),
                            unknown);
  return everest_error_at(error, here(self), _("unknown label “%s”; the nearest is %s"), unknown,
                          everest_strings_nearest(known, unknown));
}

/* Labels may hold quotes, and there are no escapes: it ends at the first quote that makes one. */
static gboolean scan_quoted(Scanner *self, GError **error)
{
  const char *name = self->at + 1;
  const char *close = strchr(name, '"');
  if (!close)
    return everest_error_at(error, here(self), _("this quote is never closed"));
  for (const char *end = close; end; end = strchr(end + 1, '"'))
    if (emit_label(self, name, (gsize)(end - name), (gsize)(end - name) + 2))
      return TRUE;
  gsize length = (gsize)(close - name);
  g_autofree char *label = g_strndup(name, length);
  g_autofree char *normalised_label = everest_multi_action_normalise(label);
  return emit_label(self, normalised_label, strlen(normalised_label), length + 2) ||
         refuse_unknown(self, name, length, error);
}

/* The length of the `skip`-th name at `at` after which the run can go on; 0 when there is none. */
static gsize next_piece(const Scanner *self, gsize at, gsize length, const guint8 *ways, guint skip)
{
  for (gsize i = 0; i < self->lengths.len && at + self->lengths.data[i] <= length; i++) {
    gsize piece = self->lengths.data[i];
    if (piece && ways[at + piece] &&
        everest_interner_find_string(&self->names, self->at + at, piece) != EVEREST_NONE &&
        skip-- == 0)
      return piece;
  }
  return 0;
}

static char *show_split(const Scanner *self, gsize length, const guint8 *ways, gboolean other)
{
  GString *text = g_string_new(NULL);
  for (gsize at = 0, piece = 0; at < length; at += piece) {
    piece = other ? next_piece(self, at, length, ways, 1) : 0;
    other = other && !piece;
    if (!piece)
      piece = next_piece(self, at, length, ways, 0);
    g_string_append_printf(text, "%s%.*s", at ? " " : "", (int)piece, self->at + at);
  }
  return g_string_free(text, FALSE);
}

/* A run of name characters, after a marker or not, which may be several labels without spaces. */
static gboolean scan_run(Scanner *self, GError **error)
{
  gsize length = (gsize)(end_of_run(g_utf8_next_char(self->at)) - self->at);
  if (emit_label(self, self->at, length, length))
    return TRUE;

  /* In how many ways each tail splits, where 2 stands for more. */
  g_autofree guint8 *ways = g_new0(guint8, length + 1);
  ways[length] = 1;
  for (gsize at = length; at-- > 0;) {
    gsize piece = next_piece(self, at, length, ways, 0);
    if (piece)
      ways[at] = next_piece(self, at, length, ways, 1) ? 2 : ways[at + piece];
  }
  if (ways[0] == 0)
    return refuse_unknown(self, self->at, length, error);
  if (ways[0] > 1) {
    g_autofree char *one = show_split(self, length, ways, FALSE);
    g_autofree char *other = show_split(self, length, ways, TRUE);
    return everest_error_at(error, here(self), _("this reads as “%s” or as “%s”; add spaces"), one,
                            other);
  }
  for (gsize done = 0, piece = 0; done < length; done += piece) {
    piece = next_piece(self, 0, length - done, ways + done, 0);
    emit_label(self, self->at, piece, piece);
  }
  return TRUE;
}

static gboolean scan_count(const char **at, guint32 *count)
{
  *at += strspn(*at, " ");
  if (!g_ascii_isdigit(**at))
    return FALSE;
  guint64 number = g_ascii_strtoull(*at, (char **)at, 10);
  *count = (guint32)MIN(number, EVEREST_MAX_EXPRESSION_REPEAT + 1);
  *at += strspn(*at, " ");
  return TRUE;
}

static gboolean scan_braces(Scanner *self, GError **error)
{
  EverestRegexToken token = {.kind = EVEREST_REGEX_TOKEN_REPEAT};
  const char *at = self->at + 1;
  gboolean counted = scan_count(&at, &token.least);
  token.most = token.least;
  if (*at == ',') {
    at++;
    if (!scan_count(&at, &token.most))
      token.most = EVEREST_NONE;
  }
  if (!counted || *at != '}' || token.most < token.least)
    return everest_error_at(error, here(self),
                            _("write a repeat as {n}, {n,} or {n,m} with n ≤ m"));
  if ((token.most == EVEREST_NONE ? token.least : token.most) > EVEREST_MAX_EXPRESSION_REPEAT)
    return everest_error_at(error, here(self), _("a repeat may count to %s at most"),
                            everest_count(EVEREST_MAX_EXPRESSION_REPEAT).text);
  return emit(self, token, (gsize)(at + 1 - self->at));
}

static gboolean emit_repeat(Scanner *self, guint32 least, guint32 most)
{
  return emit(self,
              (EverestRegexToken){.kind = EVEREST_REGEX_TOKEN_REPEAT, .least = least, .most = most},
              1);
}

/* People paste traces such as `?a ?b !x`, in which ? is a marker and not "optional". */
static gboolean scan_question_mark(Scanner *self, gboolean after_space, GError **error)
{
  int previous = self->tokens->len ? everest_vec_last(self->tokens).kind : '(';
  gboolean wants_operand = previous < EVEREST_REGEX_TOKEN_LABEL && strchr("|&~([^", previous);
  if (!is_name_character(self->at + 1) || (!wants_operand && !after_space && !self->uses_markers))
    return emit_repeat(self, 0, 1);
  if (!wants_operand && !(after_space && self->uses_markers))
    return everest_error_at(error, here(self),
                            _("this ? may mean “optional” or mark an input; put a space after it, "
                              "or quote the label with its marker"));
  self->uses_markers = TRUE;
  return scan_run(self, error);
}

static gboolean scan_token(Scanner *self, gboolean after_space, GError **error)
{
  char sign = *self->at;
  if (strchr(OPERATORS, sign))
    return emit(self, (EverestRegexToken){.kind = sign}, 1);
  if (g_str_has_prefix(self->at, EMPTY_WORD))
    return emit(self, (EverestRegexToken){.kind = EVEREST_REGEX_TOKEN_EMPTY_WORD},
                strlen(EMPTY_WORD));
  if (g_str_has_prefix(self->at, EMPTY_LANGUAGE))
    return emit(self, (EverestRegexToken){.kind = '#'}, strlen(EMPTY_LANGUAGE));
  switch (sign) {
  case '*':
  case '+':
    return emit_repeat(self, sign == '+', EVEREST_NONE);
  case '?':
    return scan_question_mark(self, after_space, error);
  case '{':
    return scan_braces(self, error);
  case '}':
    return everest_error_at(error, here(self), _("this “%c” closes nothing"), sign);
  case '"':
    return scan_quoted(self, error);
  default:
    self->uses_markers |= sign == '!';
    return scan_run(self, error);
  }
}

gboolean everest_regex_tokenise(const char *expression, const EverestAlphabet *alphabet,
                                EverestRegexTokens *tokens, GError **error)
{
  g_auto(Scanner) self = {.at = expression, .column = 1, .alphabet = alphabet, .tokens = tokens};
  if (!g_utf8_validate(expression, -1, NULL))
    return everest_error_at(error, here(&self), _("the expression is not UTF-8 text"));
  if (strlen(expression) > EVEREST_MAX_EXPRESSION_BYTES)
    return everest_error_at(error, here(&self), _("an expression may have %s bytes at most"),
                            everest_count(EVEREST_MAX_EXPRESSION_BYTES).text);
  learn_names(&self);
  for (gboolean after_space = FALSE; *self.at;) {
    gboolean space = g_unichar_isspace(g_utf8_get_char(self.at));
    if (space)
      advance(&self, (gsize)(g_utf8_next_char(self.at) - self.at));
    else if (!scan_token(&self, after_space, error))
      return FALSE;
    after_space = space;
  }
  return emit(&self, (EverestRegexToken){.kind = EVEREST_REGEX_TOKEN_END}, 0);
}

char *everest_language_spell_label(const EverestAlphabet *alphabet, EverestLabelId label)
{
  const EverestLabel *own = &alphabet->labels[label];
  gboolean shares_name = (label > 1 && g_str_equal(own[-1].name, own->name)) ||
                         (label + 1 < alphabet->count && g_str_equal(own[1].name, own->name));
  if (!shares_name && *own->name && !*end_of_run(own->name))
    return g_strdup(own->name);
  return g_strdup_printf("\"%s\"", shares_name ? own->text : own->name);
}
