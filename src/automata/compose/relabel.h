#pragma once

#include "model/lts.h"

EVEREST_DEFINE_VEC(EverestLabelVec, EverestLabel);

/* Returns a copy of `model` in which label `i` is `labels[i]`. Any further labels are added to its
 * alphabet. */
EverestLts *everest_lts_relabel(const EverestLts *model, const EverestLabelVec *labels);
/* Appends the labels of `model`, by id. */
void everest_lts_list_labels(const EverestLts *model, EverestLabelVec *labels);
/* Returns the label that synchronises with `label`. Its new strings are in `strings`. */
EverestLabel everest_label_make_complement(EverestLabel label, GStringChunk *strings);
