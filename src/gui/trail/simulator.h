/* A window in which the user walks the model, alone or together with the implementation. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_SIMULATOR (everest_simulator_get_type())
G_DECLARE_FINAL_TYPE(EverestSimulator, everest_simulator, EVEREST, SIMULATOR, AdwWindow)

/* Whether the session has a model, or a chart that is too large to unfold. */
bool everest_simulator_is_available(EverestSession *session);

/* Starts after the first `length` labels of `trace`, which may be NULL. It walks `implementation`,
 * unless that is NULL, until the session's models change. */
GtkWindow *everest_simulator_new(EverestSession *session, const EverestLts *implementation,
                                 const GPtrArray *trace, guint length);
