/* What every part of the window includes, and its start-up. */
#pragma once

#include "base/i18n.h"

#include <adwaita.h>

#define EVEREST_RESOURCES "/org/everest_testing/Everest"
/* The resource for a file of ui/. */
#define EVEREST_UI(name) EVEREST_RESOURCES "/ui/" name

/* gtk_widget_class_bind_template_child() for each of up to 20 members of `Type`. */
#define EVEREST_BIND_CHILDREN(...) \
  EVEREST_RESCAN_9(EVEREST_RESCAN_9(EVEREST_BIND_NEXT(__VA_ARGS__)))
#define EVEREST_BIND_NEXT(class, Type, member, ...)         \
  gtk_widget_class_bind_template_child(class, Type, member) \
      __VA_OPT__(; EVEREST_BIND_DEFERRED EVEREST_PARENTHESES(class, Type, __VA_ARGS__))
#define EVEREST_BIND_DEFERRED() EVEREST_BIND_NEXT
#define EVEREST_PARENTHESES ()
#define EVEREST_RESCAN_9(...) EVEREST_RESCAN_3(EVEREST_RESCAN_3(EVEREST_RESCAN_3(__VA_ARGS__)))
#define EVEREST_RESCAN_3(...) EVEREST_RESCAN(EVEREST_RESCAN(__VA_ARGS__))
#define EVEREST_RESCAN(...) __VA_ARGS__

/* Starts libadwaita, loads the icons and every style sheet of ui/, and registers the widgets of
 * gui/widgets/ for templates. */
void everest_toolkit_init(void);

/* The user's settings. Changes are written by g_settings_apply(). */
GSettings *everest_settings_new(void);

/* Shows plain text for a moment in the toast overlay around `widget`, if there is one. */
void everest_toast(GtkWidget *widget, const char *text);

/* A dialog, because a toast would cut the reason short and might be missed. */
void everest_tell_not_saved(GtkWidget *widget, const char *reason);

/* Sets the label's text, and hides it when `text` is NULL or empty. */
void everest_label_show(GtkLabel *label, const char *text);
/* The same for text that wraps and names labels; a verdict's first sentence is bold. Nothing else
 * may set that label's text. */
void everest_label_show_sentence(GtkLabel *label, const char *text, gboolean is_verdict);

/* For a tooltip that changes: gtk_widget_set_tooltip_text() waits for the display each time. `text`
 * may be NULL. */
void everest_set_tooltip(gpointer widget, const char *text);
void everest_set_accessible_name(gpointer widget, const char *name);

/* For a class's initialiser: a signal without arguments. */
guint everest_signal_new(gpointer class, const char *name);

/* Presents a further window, which closes with that of `parent`, and at Escape. */
void everest_present_beside(GtkWindow *window, GtkWidget *parent);
