/* Where a model's file has a label, for messages about a model that has been read already. */
#pragma once

#include "model/lts.h"

/* Both return a line number, or 0. The second searches `text` from `start`. */
guint64 everest_model_locate(const EverestLts *model, EverestLabelId id);
guint64 everest_text_locate_label(const char *text, const char *start, const EverestLabel *label);
