/* Input selection for a chart with data. It alternates between a tour of the chart's goals, and
 * random inputs that favour boundaries, for as many steps as it has made so far. */
#pragma once

#include "execution/online/input-selection.h"

/* Borrows `session`, whose oracle is symbolic. No plan has more than `max_steps` inputs. */
EverestInputSelector *everest_data_selector_new(const EverestTestSession *session, guint32 seed,
                                                guint64 max_steps);
