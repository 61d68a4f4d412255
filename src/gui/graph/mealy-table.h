/* A Mealy machine as a table with a row for each state and a column for each input.
 *
 * Its signal "state-activated" (guint state) follows the activation of a row. */
#pragma once

#include "gui/toolkit.h"
#include "layout/view.h"

#define EVEREST_TYPE_MEALY_TABLE (everest_mealy_table_get_type())
G_DECLARE_FINAL_TYPE(EverestMealyTable, everest_mealy_table, EVEREST, MEALY_TABLE, AdwBin)

/* `view` may be nullptr. */
void everest_mealy_table_show(EverestMealyTable *self, const EverestView *view);
