/* One half of the Configuration tab: a role's picture and facts, or why it has none. For
 * labels without a direction it offers the actions "page.label-table" and "page.read-as-lts".
 * Its other buttons activate "page.edit" and "page.new". */
#pragma once

#include "gui/graph/graph-pane.h"
#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_MODEL_CARD (everest_model_card_get_type())
G_DECLARE_FINAL_TYPE(EverestModelCard, everest_model_card, EVEREST, MODEL_CARD, GtkBox)

/* Call it once. */
void everest_model_card_watch(EverestModelCard *self, EverestSession *session, EverestRole role);
EverestGraphPane *everest_model_card_get_pane(EverestModelCard *self);
