/* Drives real widgets on a private Xvfb display, with fatal warnings and settings of their own. */
#pragma once

#include "gui/window.h"
#include "support/support.h"

/* Call it first in everest_add_tests(). After each test, every window is closed, and all jobs must
 * then end. */
void use_display(TCase *tests);

/* The main window, shown at 1024×640. */
EverestWindow *open_window(void);
/* Shows any widget in a plain window of that size, and returns the widget. */
GtkWidget *show_widget(GtkWidget *widget);
/* A session without a window; it lasts until the end of the test. */
EverestSession *new_session(void);
/* Sets a field, such as "model" or "implementation", and settles. */
void set_field(EverestSession *session, const char *name, const char *value);

/* These settle. A tab is "configuration", "ioco", "language" or "suite", and is returned. */
void open_example(EverestWindow *window, const char *id);
GtkWidget *show_tab(EverestWindow *window, const char *name);
/* The open window of this type, or NULL. */
gpointer find_window(GType type);
/* Enters `name` in the file chooser that is opening, and waits for that file. */
void accept_save_dialog(const char *name);
/* As a click on a row of a list or a table, and settles. */
void activate_row(gpointer root, const char *id, guint row);

/* Runs the main loop until the condition holds, and fails after a minute. */
#define wait_until(condition)                                                    \
  for (gint64 end_ = g_get_monotonic_time() + G_TIME_SPAN_MINUTE; !(condition);) \
  ck_assert_msg((spin(), g_get_monotonic_time() < end_), "never: %s", #condition)
void spin(void);
/* Waits until no job runs and every window has been drawn. */
void settle(void);

/* The widget below `root` that has this id in its template, or this name; one on screen if there is
 * one. Ids with "/" between them narrow the search: "model_field/entry". */
gpointer find_widget(gpointer root, const char *id);
/* Clicks a button, which must be on screen and sensitive. */
void click(gpointer root, const char *id);
/* The text of the labels on screen below `widget`, one a line; valid for the whole test. */
const char *shown_text(gpointer widget);
#define text_of(root, id) shown_text(find_widget(root, id))
#define wait_for_text(widget, part) wait_until(strstr(shown_text(widget), part))

/* Saves the widget's window as a PNG. */
void screenshot(gpointer widget, const char *path);

/* A TCP port on which nothing listens at 127.0.0.1. */
guint16 find_free_port(void);
