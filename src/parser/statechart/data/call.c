#include "parser/statechart/data/call.h"

#include "parser/statechart/behaviour.h"

void everest_call_clear(EverestCall *self)
{
  g_clear_pointer(&self->text, g_free);
  everest_vec_clear(&self->arguments);
}

void everest_call_split(EverestCall *self, const char *label)
{
  everest_call_clear(self);
  self->text = g_strdup(label);
  char *open = strchr(self->text, '(');
  const char *end = open ? everest_chart_skip_token(open) : nullptr;
  if (!end || *end || end[-1] != ')' || *everest_chart_skip_spaces(open + 1) == ')')
    return;
  *open = '\0';
  g_strchomp(self->text);
  for (char *item = open + 1, *at = item; at < end;) {
    if (*at != ',' && at + 1 < end) {
      const char *next = everest_chart_skip_token(at);
      at += next && next < end ? next - at : 1;
      continue;
    }
    *at++ = '\0';
    everest_vec_push(&self->arguments, everest_chart_skip_spaces(g_strchomp(item)));
    item = at;
  }
}

EverestPlace everest_call_locate_argument(const EverestCall *self, gsize index)
{
  EverestPlace start = self->start;
  for (const char *at = self->text; at < self->arguments.data[index]; at++)
    start.column += (*at & 0xc0) != 0x80;
  return start;
}
