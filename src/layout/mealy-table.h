/* The contents of a Mealy machine's state × input table. */
#pragma once

#include "layout/abbreviation.h"
#include "layout/view.h"

typedef struct {
  EverestView *view;
  EverestIds states; /* without transient ones */
  EverestIds inputs;
  EverestInterner names; /* of all labels */
  EverestAbbreviations *abbreviations;
} EverestMealyAxes;

EverestMealyAxes *everest_mealy_axes_new(const EverestView *view);
void everest_mealy_axes_free(EverestMealyAxes *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestMealyAxes, everest_mealy_axes_free)

/* Returns "target / output", with "↺" as the target of a self-loop; several joined by "; "; or ""
 * if `state` has no transition on `input`. */
char *everest_mealy_format_cell(const EverestMealyAxes *self, EverestStateId state,
                                EverestLabelId input, bool abbreviates);
