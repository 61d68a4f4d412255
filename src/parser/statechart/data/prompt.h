/* A label whose parameter values the user enters. */
#pragma once

#include "parser/statechart/data/data.h"

typedef struct {
  char *name;         /* nullptr if `value` is fixed */
  char *value;        /* the default */
  GPtrArray *choices; /* empty for an integer in `range` */
  EverestRange range;
} EverestPromptArgument;

typedef struct EverestPrompt {
  char *gate;  /* "?withdraw" */
  char *label; /* "?withdraw(amount)" */
  EVEREST_VEC(EverestPromptArgument) arguments;
  GPtrArray *guards; /* "[amount <= balance]"; may be empty */
} EverestPrompt;

/* `label` is an instance of `action`, and supplies the marker and the computed arguments. */
EverestPrompt *everest_prompt_new_for_action(const EverestChartData *data,
                                             const EverestChartAction *action, const char *label);
/* `labels` are two or more calls with one gate and one argument count. `names` has one string for
 * each argument, or is nullptr. */
EverestPrompt *everest_prompt_new_for_labels(const GPtrArray *labels, const char *const *names);
void everest_prompt_free(EverestPrompt *self);

/* Returns `gate` with `values`, one for each argument: "?pair(1,true)". */
char *everest_prompt_format_label(const EverestPrompt *self, const GPtrArray *values);

/* A table from the labels of charts that have parameters to their argument names. */
GHashTable *everest_parameter_names_new();
void everest_parameter_names_add_chart(GHashTable *names, const EverestChart *chart);
/* Returns nullptr if no chart has such a label. A marker on `gate` is ignored. */
const char *const *everest_parameter_names_find(GHashTable *names, const char *gate,
                                                gsize argument_count);

static inline const char *everest_label_skip_marker(const char *label)
{
  return label + (*label == '?' || *label == '!');
}
