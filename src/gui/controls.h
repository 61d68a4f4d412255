/* The widgets of options. Each row of a table that has a `field` has a template child, whose id is
 * the part of `field` after the dot. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"

/* For the class initialiser, after the template is set. gtk_widget_dispose_template() aborts if a
 * child is declared twice. */
void everest_controls_declare(GtkWidgetClass *class, const EverestOptionSpec *table);
/* Gives each control its range and default, and binds it to its field. */
void everest_controls_bind(gpointer owner, const EverestOptionSpec *table, EverestSession *session);
/* nullptr without a `field`, and for one of the model's setup. */
gpointer everest_control_get(gpointer owner, const EverestOptionSpec *spec);

/* These two also act on the EverestField around an entry. A nullptr `error` removes the error. */
void everest_control_set_visible(gpointer control, bool visible);
void everest_control_set_error(gpointer control, const GError *error);
