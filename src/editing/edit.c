#include "editing/edit.h"

#include "base/error.h"
#include "base/i18n.h"
#include "editing/syntax.h"

#include <math.h>

typedef struct {
  EverestSpan span;
  char *inserted;
} Replacement;

/* Replacements are queued against `outline`; apply_replacements() then makes it current again. */
typedef struct {
  EverestOutline *outline;
  GString *text;
  EverestPatch *patch;
  GArray *replacements;
  const char *newline;
} Editor;

static void clear_editor(Editor *self)
{
  everest_outline_free(self->outline);
  g_string_free(self->text, true);
  g_array_unref(self->patch);
  g_array_unref(self->replacements);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Editor, clear_editor)

/* Takes `inserted`. */
static void queue_replacement(Editor *self, EverestSpan span, char *inserted)
{
  Replacement replacement = {span, inserted};
  g_array_append_val(self->replacements, replacement);
}

static int compare_replacements(gconstpointer a, gconstpointer b)
{
  gsize first = ((const Replacement *)a)->span.start;
  gsize second = ((const Replacement *)b)->span.start;
  return (first > second) - (first < second);
}

static void apply_replacements(Editor *self)
{
  if (!self->replacements->len)
    return;
  /* The sort is stable, so insertions at one offset keep their order. */
  g_array_sort(self->replacements, compare_replacements);
  gsize limit = self->text->len;
  for (guint i = self->replacements->len; i-- > 0;) {
    Replacement *replacement = &g_array_index(self->replacements, Replacement, i);
    /* A statement that names a state twice is queued twice. */
    if (replacement->span.end <= limit) {
      everest_patch_replace(self->patch, self->text, replacement->span, replacement->inserted);
      limit = replacement->span.start;
    }
    g_free(replacement->inserted);
  }
  g_array_set_size(self->replacements, 0);
  g_autoptr(EverestOutline) previous = self->outline;
  self->outline = everest_outline_scan(previous->syntax, self->text->str);
}

static bool is_blank(const Editor *self, gsize start, gsize end)
{
  return strspn(self->text->str + start, " \t") >= end - start;
}

/* Removes the whole line if nothing else is on it. */
static void remove_statement(Editor *self, EverestSpan span)
{
  if (span.start == span.end)
    return;
  const char *text = self->text->str;
  gsize start = everest_text_find_line(text, span.start).start;
  gsize end = everest_text_find_line(text, span.end).end;
  if (is_blank(self, start, span.start) && is_blank(self, span.end, end)) {
    end += text[end] == '\r';
    span = (EverestSpan){start, end + (text[end] == '\n')};
  }
  queue_replacement(self, span, g_strdup(""));
}

/* Terminates the last line, so that lines can be appended. */
static void terminate_text(Editor *self)
{
  gsize length = self->text->len;
  if (length && self->text->str[length - 1] != '\n')
    queue_replacement(self, (EverestSpan){length, length}, g_strdup(self->newline));
  apply_replacements(self);
}

static void insert_statement(Editor *self, const char *statement)
{
  if (self->outline->insertion_offset == self->text->len)
    terminate_text(self);
  gsize offset = self->outline->insertion_offset;
  gsize start = everest_text_find_line(self->text->str, offset).start;
  bool begins_line = is_blank(self, start, offset);
  offset = begins_line ? start : offset;
  queue_replacement(self, (EverestSpan){offset, offset},
                    g_strconcat(begins_line ? "" : self->newline,
                                self->outline->syntax->indentation, statement, self->newline,
                                nullptr));
  apply_replacements(self);
}

static int round_coordinate(double coordinate)
{
  return (int)lround(CLAMP(coordinate, -EVEREST_MAX_COORDINATE, EVEREST_MAX_COORDINATE));
}

/* Rewrites the comment of `state`, or appends one to a terminated text. */
static void store_position(Editor *self, guint32 state, const char *name, EverestPoint position)
{
  bool exists = state != EVEREST_NONE && everest_outline_has_position(self->outline, state);
  EverestSpan span = exists ? self->outline->states.data[state].position_span
                            : (EverestSpan){self->text->len, self->text->len};
  queue_replacement(self, span,
                    g_strdup_printf("%s" EVEREST_POSITION_KEYWORD "%s %d %d%s",
                                    self->outline->syntax->comment_prefix, name,
                                    round_coordinate(position.x), round_coordinate(position.y),
                                    exists ? "" : self->newline));
}

static void store_positions(Editor *self, const EverestPoint *positions)
{
  terminate_text(self);
  for (guint32 state = 0; state < self->outline->states.len; state++)
    store_position(self, state, everest_outline_get_name(self->outline, state), positions[state]);
  apply_replacements(self);
}

static char *quote_value(const Editor *self, const char *value, bool is_label, GError **error)
{
  bool is_valid = *value && !g_ascii_isspace(*value) && !g_ascii_isspace(value[strlen(value) - 1]);
  for (const char *at = value; *at; at++)
    is_valid &=
        !g_ascii_iscntrl(*at) || (*at == '\n' && is_label && self->outline->syntax->format_state);
  char *token = is_valid ? self->outline->syntax->quote(self->outline, value, is_label) : nullptr;
  if (!token)
    everest_error_set(error, EVEREST_ERROR_INPUT, _("“%s” cannot be written in this notation."),
                      value);
  return token;
}

static char *quote_new_name(const Editor *self, const char *name, GError **error)
{
  if (everest_outline_find_state(self->outline, name) == EVEREST_NONE)
    return quote_value(self, name, false, error);
  everest_error_set(error, EVEREST_ERROR_INPUT, _("There is already a state “%s”."), name);
  return nullptr;
}

/* Copies the token from the text, where it may have a form that quote_value() refuses. */
static char *get_state_token(const Editor *self, const EverestOutline *outline, const char *text,
                             guint32 state, GError **error)
{
  for (gsize i = 0; i < outline->references.len; i++) {
    EverestSpan span = outline->references.data[i].span;
    if (outline->references.data[i].state == state)
      return g_strndup(text + span.start, span.end - span.start);
  }
  return quote_value(self, everest_outline_get_name(outline, state), false, error);
}

static char *get_current_token(const Editor *self, guint32 state, GError **error)
{
  return get_state_token(self, self->outline, self->text->str, state, error);
}

static void declare_state(Editor *self, const char *token)
{
  g_autofree char *statement = self->outline->syntax->format_state(token);
  insert_statement(self, statement);
}

static void append_position(Editor *self, const char *name, EverestPoint position)
{
  terminate_text(self);
  store_position(self, everest_outline_find_state(self->outline, name), name, position);
  apply_replacements(self);
}

static bool add_state(Editor *self, const EverestEdit *edit, GError **error)
{
  g_autofree char *token = quote_new_name(self, edit->value, error);
  if (!token)
    return false;
  EverestPoint position = edit->positions[self->outline->states.len];
  store_positions(self, edit->positions);
  if (self->outline->syntax->format_state)
    declare_state(self, token);
  append_position(self, edit->value, position);
  return true;
}

static bool add_transition(Editor *self, const EverestEdit *edit, GError **error)
{
  g_autofree char *label = quote_value(self, edit->value, true, error);
  g_autofree char *source = label ? get_current_token(self, edit->element.state, error) : nullptr;
  g_autofree char *target = source ? get_current_token(self, edit->target, error) : nullptr;
  if (!target)
    return false;
  g_autofree char *statement = self->outline->syntax->format_transition(source, label, target);
  insert_statement(self, statement);
  return true;
}

static bool rename_state(Editor *self, guint32 state, const char *name, GError **error)
{
  const EverestOutline *outline = self->outline;
  if (g_str_equal(name, everest_outline_get_name(outline, state)))
    return true;
  g_autofree char *token = quote_new_name(self, name, error);
  if (!token)
    return false;
  for (gsize i = 0; i < outline->references.len; i++)
    if (outline->references.data[i].state == state)
      queue_replacement(self, outline->references.data[i].span, g_strdup(token));
  if (everest_outline_has_position(outline, state))
    store_position(self, state, name, outline->states.data[state].position);
  apply_replacements(self);
  return true;
}

static bool relabel_transition(Editor *self, guint32 transition, const char *label, GError **error)
{
  if (g_str_equal(label, everest_outline_get_label(self->outline, transition)))
    return true;
  char *token = quote_value(self, label, true, error);
  if (!token)
    return false;
  queue_replacement(self, self->outline->transitions.data[transition].label_span, token);
  apply_replacements(self);
  return true;
}

static bool set_initial(Editor *self, guint32 state, GError **error)
{
  if (state == self->outline->initial)
    return true;
  g_autofree char *token = get_current_token(self, state, error);
  if (!token)
    return false;
  if (self->outline->initial_span.end) {
    queue_replacement(self, self->outline->initial_span, g_steal_pointer(&token));
    apply_replacements(self);
  } else {
    g_autofree char *statement = self->outline->syntax->format_initial(token);
    insert_statement(self, statement);
  }
  return true;
}

static void delete_state(Editor *self, guint32 state)
{
  const EverestOutline *outline = self->outline;
  for (gsize i = 0; i < outline->references.len; i++)
    if (outline->references.data[i].state == state)
      remove_statement(self, outline->references.data[i].statement);
  remove_statement(self, outline->states.data[state].position_span);
  apply_replacements(self);
}

/* Declares the states of `original` that lost their last reference, except `deleted`. */
static bool restore_states(Editor *self, const EverestEdit *edit, const EverestOutline *original,
                           const char *text, guint32 deleted, GError **error)
{
  for (guint32 state = 0; state < original->states.len; state++) {
    const char *name = everest_outline_get_name(original, state);
    if (state == deleted || everest_outline_find_state(self->outline, name) != EVEREST_NONE)
      continue;
    if (!original->syntax->format_state) {
      append_position(self, name, edit->positions[state]);
      continue;
    }
    g_autofree char *token = get_state_token(self, original, text, state, error);
    if (!token)
      return false;
    declare_state(self, token);
  }
  return true;
}

static bool delete_element(Editor *self, const EverestEdit *edit, const EverestOutline *original,
                           const char *text, GError **error)
{
  guint32 state = edit->element.state;
  guint32 initial = original->initial;
  if (state != EVEREST_NONE && original->states.len == 1)
    return everest_error_set(error, EVEREST_ERROR_INPUT, _("A model needs at least one state."));
  if (state == initial) {
    initial = state == 0 ? 1 : 0;
    if (!set_initial(self, initial, error))
      return false;
  }
  if (state == EVEREST_NONE) {
    remove_statement(self, original->transitions.data[edit->element.transition].statement);
    apply_replacements(self);
  } else {
    guint32 current =
        everest_outline_find_state(self->outline, everest_outline_get_name(original, state));
    if (current != EVEREST_NONE)
      delete_state(self, current);
  }
  if (!restore_states(self, edit, original, text, state, error))
    return false;
  /* An implicit initial state depends on the order of the statements. */
  initial = everest_outline_find_state(self->outline, everest_outline_get_name(original, initial));
  return initial == EVEREST_NONE || set_initial(self, initial, error);
}

static bool perform_edit(Editor *self, const EverestEdit *edit, const EverestOutline *original,
                         const char *text, GError **error)
{
  EverestElement element = edit->element;
  switch (edit->kind) {
  case EVEREST_EDIT_ADD_STATE:
    return add_state(self, edit, error);
  case EVEREST_EDIT_ADD_TRANSITION:
    return add_transition(self, edit, error);
  case EVEREST_EDIT_RENAME:
    return element.state != EVEREST_NONE
               ? rename_state(self, element.state, edit->value, error)
               : relabel_transition(self, element.transition, edit->value, error);
  case EVEREST_EDIT_DELETE:
    return delete_element(self, edit, original, text, error);
  case EVEREST_EDIT_SET_INITIAL:
    return set_initial(self, element.state, error) &&
           restore_states(self, edit, original, text, EVEREST_NONE, error);
  case EVEREST_EDIT_MOVE:
    store_positions(self, edit->positions);
    break;
  }
  return true;
}

EverestPatch *everest_edit_compute_patch(const EverestEdit *edit, const EverestOutline *outline,
                                         const char *text, GError **error)
{
  g_auto(Editor) self = {
      everest_outline_scan(outline->syntax, text),
      g_string_new(text),
      everest_patch_new(),
      g_array_new(false, false, sizeof(Replacement)),
      strstr(text, "\r\n") ? "\r\n" : "\n",
  };
  if (!perform_edit(&self, edit, outline, text, error))
    return nullptr;
  if (self.outline->problem) {
    everest_error_set(error, EVEREST_ERROR_INPUT, _("Make this change in the text: %s."),
                      _(self.outline->problem));
    return nullptr;
  }
  if (self.patch->len)
    everest_edit_update_header(self.outline, self.text, self.patch);
  return g_array_ref(self.patch);
}

/* As the reader counts: without those that only a position comment declares. */
static gsize count_referenced_states(const EverestOutline *outline)
{
  guint32 count = 0;
  for (gsize i = 0; i < outline->references.len; i++)
    count = MAX(count, outline->references.data[i].state + 1);
  return count;
}

bool everest_edit_update_header(const EverestOutline *outline, GString *text, EverestPatch *patch)
{
  if (outline->problem || !outline->count_spans[0].end)
    return false;
  guint splice_count = patch->len;
  const gsize counts[] = {outline->transitions.len, count_referenced_states(outline)};
  for (gsize i = G_N_ELEMENTS(counts); i-- > 0;) {
    g_autofree char *digits = g_strdup_printf("%zu", counts[i]);
    everest_patch_replace(patch, text, outline->count_spans[i], digits);
  }
  return patch->len > splice_count;
}
