/* What a sequence chart shows. */
#pragma once

#include "base/intern.h"
#include "sut/options.h"

typedef enum {
  EVEREST_ROW_MESSAGE,
  EVEREST_ROW_SEND,
  EVEREST_ROW_RECEIVE,
  EVEREST_ROW_NOTE,
  EVEREST_ROW_DIVIDER,
} EverestRowKind;

typedef struct {
  EverestRowKind kind;
  gboolean is_fault;
  guint32 from, to; /* lifelines; a note has both the same */
  guint32 text;     /* in `texts` */
  guint32 partner;  /* the row of the other end of a send or a receive, or EVEREST_NONE */
} EverestSequenceRow;

/* Starts as {0}. */
typedef struct {
  EverestInterner texts;
  EverestIds lifelines; /* their names, in `texts` */
  EVEREST_VEC(EverestSequenceRow) rows;
  EverestIds sends; /* the rows of that kind */
} EverestSequenceRows;

void everest_sequence_rows_clear(EverestSequenceRows *self);

/* Any bytes, or NULL, as one printable line. */
guint32 everest_sequence_rows_keep_text(EverestSequenceRows *self, const char *text);

static inline const char *everest_sequence_rows_text(const EverestSequenceRows *self, guint32 text)
{
  return everest_interner_string(&self->texts, text);
}

/* Appends the row for `event`, which is no fault, and returns it. Lifeline 0 is the tester's, and
 * the copies follow. The text of a crash may be NULL. */
EverestSequenceRow *everest_sequence_rows_add_event(EverestSequenceRows *self,
                                                    const EverestLiveEvent *event);

char *everest_sequence_rows_describe(const EverestSequenceRows *self, guint index);
