/* What the forms whose controls are declared by option tables (gui/controls.h) share. The
 * functions that take `error` keep an error that it already holds. */
#pragma once

#include "gui/controls.h"

/* Fills `options` from the fields of `table`. Its strings are borrowed from `strings`. */
void everest_form_load_options(gpointer form, const EverestOptionSpec *table,
                               EverestSession *session, void *options, GPtrArray *strings,
                               GError **error);
/* Unless `condition` holds, sets `error` to `message` and blames the option `name`. */
void everest_form_require(bool condition, const char *name, const char *message, GError **error);

/* Shows `error` beside the control of `table` that it blames, and clears the other controls'
 * errors. Opens `expander`, which may be nullptr, if it holds that control. Returns true if the
 * error is on screen. */
bool everest_form_show_error(gpointer form, const EverestOptionSpec *table, GtkExpander *expander,
                             const GError *error);

/* The child of the template of `form` that has this `id`. */
gpointer everest_form_get_child(gpointer form, const char *id);
