#include "editing/syntax.h"

EverestOutline *everest_outline_scan(const EverestSyntax *syntax, const char *text)
{
  EverestOutline *self = g_new(EverestOutline, 1);
  *self = (EverestOutline){.syntax = syntax, .initial = EVEREST_NONE};
  syntax->scan(self, text);
  return self;
}

EverestOutline *everest_outline_parse(const EverestFormat *format, const char *text)
{
  if (format == &everest_aut_format)
    return everest_outline_scan(&everest_aut_syntax, text);
  return format == &everest_dot_format ? everest_outline_scan(&everest_dot_syntax, text) : nullptr;
}

void everest_outline_free(EverestOutline *self)
{
  everest_interner_clear(&self->names);
  everest_interner_clear(&self->labels);
  everest_vec_clear(&self->states);
  everest_vec_clear(&self->transitions);
  everest_vec_clear(&self->references);
  g_free(self);
}

static guint32 add_state(EverestOutline *self, const char *name, gsize length, EverestSpan span)
{
  guint32 state = everest_interner_add_string(&self->names, name, length);
  if (state == self->states.len)
    everest_vec_push(&self->states, (EverestOutlineState){.span = span});
  return state;
}

guint32 everest_outline_add_reference(EverestOutline *self, const char *name, gsize length,
                                      EverestSpan span, EverestSpan statement)
{
  guint32 state = add_state(self, name, length, span);
  everest_vec_push(&self->references, (EverestStateReference){state, span, statement});
  return state;
}

/* Removes " NUMBER" from the end of `fields`. */
static bool pop_coordinate(char *fields, double *coordinate)
{
  char *space = strrchr(g_strchomp(fields), ' ');
  gint64 number = 0;
  if (!space || !g_ascii_string_to_signed(space + 1, 10, -EVEREST_MAX_COORDINATE,
                                          EVEREST_MAX_COORDINATE, &number, nullptr))
    return false;
  *space = '\0';
  *coordinate = (double)number;
  return true;
}

void everest_outline_read_position(EverestOutline *self, const char *text, EverestSpan comment)
{
  gsize start = comment.start + strspn(text + comment.start, " \t#/");
  if (start >= comment.end || !g_str_has_prefix(text + start, EVEREST_POSITION_KEYWORD))
    return;
  start += strlen(EVEREST_POSITION_KEYWORD);
  g_autofree char *name = g_strndup(text + start, comment.end - start);
  EverestPoint position;
  if (!pop_coordinate(name, &position.y) || !pop_coordinate(name, &position.x) || !*name)
    return;
  guint32 state = everest_outline_find_state(self, name);
  if (state == EVEREST_NONE && !self->syntax->format_state)
    state = add_state(self, name, strlen(name), (EverestSpan){start, start + strlen(name)});
  if (state == EVEREST_NONE)
    return;
  self->states.data[state].position = position;
  self->states.data[state].position_span = comment;
}

void everest_outline_set_problem(EverestOutline *self, gsize offset, const char *problem)
{
  if (self->problem)
    return;
  self->problem = problem;
  self->problem_offset = offset;
}

guint32 everest_outline_find_state(const EverestOutline *self, const char *name)
{
  return everest_interner_find_string(&self->names, name, strlen(name));
}

char *everest_outline_suggest_name(const EverestOutline *self)
{
  const char *initial =
      self->initial == EVEREST_NONE ? "s0" : everest_outline_get_name(self, self->initial);
  gsize length = strlen(initial);
  while (length && g_ascii_isdigit(initial[length - 1]))
    length--;
  g_autofree char *prefix = initial[length] ? g_strndup(initial, length) : g_strdup("s");
  for (guint number = 0;; number++) {
    g_autofree char *name = g_strdup_printf("%s%u", prefix, number);
    if (everest_outline_find_state(self, name) == EVEREST_NONE)
      return g_steal_pointer(&name);
  }
}

EverestElement everest_outline_find_element(const EverestOutline *self, gsize offset)
{
  for (gsize i = 0; i < self->references.len; i++)
    if (everest_span_contains(self->references.data[i].span, offset))
      return (EverestElement){self->references.data[i].state, EVEREST_NONE};
  for (guint32 i = 0; i < self->transitions.len; i++)
    if (everest_span_contains(self->transitions.data[i].statement, offset))
      return (EverestElement){EVEREST_NONE, i};
  for (guint32 i = 0; i < self->states.len; i++)
    if (everest_span_contains(self->states.data[i].position_span, offset))
      return (EverestElement){i, EVEREST_NONE};
  return EVEREST_NO_ELEMENT;
}

EverestSpan everest_outline_get_span(const EverestOutline *self, EverestElement element)
{
  if (element.state != EVEREST_NONE)
    return self->states.data[element.state].span;
  if (element.transition != EVEREST_NONE)
    return self->transitions.data[element.transition].statement;
  return (EverestSpan){};
}
