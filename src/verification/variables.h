/* The variables of a chart, read from state names such as "Ready {tries=2}". Names survive
 * conversion to other formats; a composition is minimised, and has none. */
#pragma once

#include "model/lts.h"

typedef struct {
  char *name;
  GPtrArray *values; /* distinct; the last is "…" if there may be more */
  gboolean is_changed;
} EverestVariableValues;

/* Returns the EverestVariableValues of a set of `states`; none if they have no variables. */
GPtrArray *everest_variables_collect(const EverestLts *lts, EverestIdSpan states);
/* Sets `is_changed` where `variables` differ from `previous`. */
void everest_variables_mark_changes(GPtrArray *variables, const GPtrArray *previous);

/* Removes the variables from `state_name`, in place. */
void everest_state_name_strip_variables(char *state_name);
