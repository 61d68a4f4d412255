/* A message sequence chart: named lifelines, and rows of arrows and notes down them. It scrolls by
 * itself and draws only the rows in view, so it takes hundreds of thousands. While it is scrolled
 * to its end, it follows what is appended. All text is shown as it is, never as markup. */
#pragma once

#include "sut/options.h"

#include <gtk/gtk.h>

#define EVEREST_TYPE_SEQUENCE_CHART (everest_sequence_chart_get_type())
G_DECLARE_FINAL_TYPE(EverestSequenceChart, everest_sequence_chart, EVEREST, SEQUENCE_CHART,
                     GtkWidget)

#define EVEREST_NO_ROW G_MAXUINT

GtkWidget *everest_sequence_chart_new(void);

/* Removes the lifelines and the rows. */
void everest_sequence_chart_clear(EverestSequenceChart *self);
/* Returns its index, from 0. */
guint everest_sequence_chart_add_lifeline(EverestSequenceChart *self, const char *name);

/* Each of these six appends a row, and returns its index. */

/* A message that is sent and received on one row. */
guint everest_sequence_chart_add_message(EverestSequenceChart *self, guint from, guint to,
                                         const char *text);
/* A message that sets out here. Until it is received, it is drawn as still under way. */
guint everest_sequence_chart_add_send(EverestSequenceChart *self, guint from, guint to,
                                      const char *text);
/* The arrival of the message that set out on `send_row`. `text` may be NULL. */
guint everest_sequence_chart_add_receive(EverestSequenceChart *self, guint send_row,
                                         const char *text);
guint everest_sequence_chart_add_note(EverestSequenceChart *self, guint lifeline, const char *text);
/* A captioned rule across the chart, such as between two runs. */
guint everest_sequence_chart_add_divider(EverestSequenceChart *self, const char *text);
/* See everest_sequence_rows_add_event(). */
guint everest_sequence_chart_add_event(EverestSequenceChart *self, const EverestLiveEvent *event);

/* Highlights a row as a fault, and scrolls to it. */
void everest_sequence_chart_mark_fault(EverestSequenceChart *self, guint row);

guint everest_sequence_chart_get_row_count(EverestSequenceChart *self);
/* A row as a sentence, as screen readers get it. Free with g_free(). */
char *everest_sequence_chart_describe_row(EverestSequenceChart *self, guint row);

/* Selects a row, or EVEREST_NO_ROW, and scrolls to it. When the user does so, by a click or the
 * arrow keys, the signal "row-selected" (guint row) is emitted. */
void everest_sequence_chart_select(EverestSequenceChart *self, guint row);
guint everest_sequence_chart_get_selected(EverestSequenceChart *self);
/* Selects the last divider with this caption, if there is one, and scrolls to the rows below it. */
void everest_sequence_chart_show_section(EverestSequenceChart *self, const char *caption);
