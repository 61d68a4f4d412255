/* Draws the part of a sequence chart that is in view. */
#pragma once

#include "report/sequence-rows.h"

#include <gtk/gtk.h>

typedef struct {
  int width, height;  /* of the view */
  double left, top;   /* how far it is scrolled */
  int row_height;     /* the lifelines' heads take one and a half */
  int gutter, column; /* the widths of the row numbers, and of each lifeline's share */
  guint selected;     /* or EVEREST_NONE */
} EverestSequenceView;

static inline int everest_sequence_view_head(const EverestSequenceView *view)
{
  return view->row_height * 3 / 2;
}

/* In the font and the colours of `widget`. */
void everest_sequence_paint(GtkWidget *widget, cairo_t *cr, const EverestSequenceRows *rows,
                            const EverestSequenceView *view);
