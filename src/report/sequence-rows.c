#include "report/sequence-rows.h"

#include "base/i18n.h"
#include "report/text.h"

void everest_sequence_rows_clear(EverestSequenceRows *self)
{
  everest_interner_clear(&self->texts);
  everest_vec_clear(&self->lifelines);
  everest_vec_clear(&self->rows);
  everest_vec_clear(&self->sends);
}

guint32 everest_sequence_rows_keep_text(EverestSequenceRows *self, const char *text)
{
  g_autofree char *line = g_strdelimit(everest_text_printable(text ? text : ""), "\n\t", ' ');
  return everest_interner_add_string(&self->texts, line, strlen(line));
}

static char *format_caption(const EverestLiveEvent *event)
{
  if (event->kind == EVEREST_LIVE_SILENCE)
    return g_strdup_printf(_("silence (%s)"), event->text);
  if (event->kind == EVEREST_LIVE_REFUSAL)
    return g_strdup_printf(_("refused %s"), event->text);
  if (event->kind == EVEREST_LIVE_CRASH)
    return event->text ? g_strdup_printf(_("crashed: %s"), event->text) : g_strdup(_("a crash"));
  return g_strdup(event->text);
}

EverestSequenceRow *everest_sequence_rows_add_event(EverestSequenceRows *self,
                                                    const EverestLiveEvent *event)
{
  g_autofree char *caption = format_caption(event);
  EverestSequenceRow row = {EVEREST_ROW_NOTE,
                            false,
                            event->copy + 1,
                            event->copy + 1,
                            everest_sequence_rows_keep_text(self, caption),
                            EVEREST_NONE};
  if (event->kind == EVEREST_LIVE_START) {
    row.kind = EVEREST_ROW_DIVIDER;
  } else if (event->kind == EVEREST_LIVE_INPUT || event->kind == EVEREST_LIVE_OUTPUT) {
    row.kind = EVEREST_ROW_MESSAGE;
    *(event->kind == EVEREST_LIVE_INPUT ? &row.from : &row.to) = 0;
  }
  everest_vec_push(&self->rows, row);
  return &everest_vec_last(&self->rows);
}

static char *describe_event(const EverestSequenceRows *self, const EverestSequenceRow *row)
{
  const char *text = everest_sequence_rows_text(self, row->text);
  if (row->kind == EVEREST_ROW_DIVIDER)
    return g_strdup(text);
  const char *from = everest_sequence_rows_text(self, self->lifelines.data[row->from]);
  const char *to = everest_sequence_rows_text(self, self->lifelines.data[row->to]);
  if (row->kind == EVEREST_ROW_NOTE)
    return g_strdup_printf(_("%s: %s"), from, text);
  if (row->kind == EVEREST_ROW_RECEIVE) {
    const char *sent = everest_sequence_rows_text(self, self->rows.data[row->partner].text);
    return g_strdup_printf(*text ? _("%s receives %s from %s: %s") : _("%s receives %s from %s%s"),
                           to, sent, from, text);
  }
  gboolean under_way = row->kind == EVEREST_ROW_SEND && row->partner == EVEREST_NONE;
  return g_strdup_printf(under_way ? _("%s sends %s to %s, which has not received it")
                                   : _("%s sends %s to %s"),
                         from, text, to);
}

char *everest_sequence_rows_describe(const EverestSequenceRows *self, guint index)
{
  const EverestSequenceRow *row = &self->rows.data[index];
  g_autofree char *event = describe_event(self, row);
  return row->is_fault ? g_strdup_printf(_("Fault. %s"), event) : g_steal_pointer(&event);
}
