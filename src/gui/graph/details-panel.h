/* The list beside a picture: the focused state's transitions and shortest path, or the legend.
 *
 * Its signal "state-activated" (guint state) follows the activation of a row. */
#pragma once

#include "gui/toolkit.h"
#include "layout/scene.h"
#include "layout/state-details.h"

#define EVEREST_TYPE_DETAILS_PANEL (everest_details_panel_get_type())
G_DECLARE_FINAL_TYPE(EverestDetailsPanel, everest_details_panel, EVEREST, DETAILS_PANEL, AdwBin)

void everest_details_panel_show_state(EverestDetailsPanel *self,
                                      const EverestStateDetails *details);
void everest_details_panel_show_legend(EverestDetailsPanel *self, const EverestScene *scene);
