/* Both graphs side by side, with where a trace leads in each: the path, the states, and out().
 *
 * Emits "walked" when everest_trail_view_go() has arrived; the handler then lights the graphs. */
#pragma once

#include "gui/graph/graph-pane.h"
#include "gui/toolkit.h"
#include "verification/trail.h"

#define EVEREST_TYPE_TRAIL_VIEW (everest_trail_view_get_type())
G_DECLARE_FINAL_TYPE(EverestTrailView, everest_trail_view, EVEREST, TRAIL_VIEW, GtkBox)

/* Shows the models, either of which may be NULL, with nothing lit. */
void everest_trail_view_set_models(EverestTrailView *self, const EverestComparison *comparison);
const EverestLts *everest_trail_view_get_model(EverestTrailView *self, EverestSide side);
EverestGraphPane *everest_trail_view_get_pane(EverestTrailView *self, EverestSide side);
/* Leaves out the implementation's half. */
void everest_trail_view_set_alone(EverestTrailView *self, gboolean alone);

/* Keeps a reference to `names` for later walks: see EverestTrailRequest. */
void everest_trail_view_set_parameter_names(EverestTrailView *self, GHashTable *names);

/* Needs the specification. Keeps a reference to `trace`, which must not change afterwards. `ends`
 * is as in EverestTrailRequest, or NULL. */
void everest_trail_view_go(EverestTrailView *self, const GPtrArray *trace, guint position,
                           const EverestStateId *ends);
/* The point last arrived at. NULL before the first, and when it failed. */
const EverestTrail *everest_trail_view_get_trail(EverestTrailView *self);
const GError *everest_trail_view_get_error(EverestTrailView *self);

/* Needs a trail. `allowed` is shown for the specification; `offending`, or NULL, stands out among
 * what the implementation can do. */
void everest_trail_view_light(EverestTrailView *self, const GPtrArray *allowed,
                              const GPtrArray *offending);
