/* The part of a chart that one trace visits, as an ordinary model. It serves a simulator where the
 * chart is too large to unfold. */
#pragma once

#include "model/label-options.h"
#include "model/lts.h"
#include "parser/statechart/data/prompt.h"

/* The most states that internal moves may reach after one label. */
constexpr guint32 EVEREST_MAX_SLICE_CLOSURE = 100000;

typedef struct {
  /* After each prefix of `trace` it is in the chart's states. After the longest prefix it also has
   * the chart's next labels: a prompt's label stands for all its values, and a label that has not
   * been taken leads to the state "…". */
  EverestLts *model;
  GPtrArray *trace; /* with the labels that were followed spelt as in `model` */
  guint followed;   /* the length of the longest prefix that the chart has */
  GPtrArray *prompts;
} EverestChartSlice;

/* The labels of `trace` may lack markers, and have spaces around values. A run-time error of the
 * chart is reported only if `trace` reaches it. */
EverestChartSlice *everest_chart_slice_new(const EverestChart *chart, const GPtrArray *trace,
                                           const EverestLabelOptions *labels, EverestBudget *budget,
                                           GError **error);
void everest_chart_slice_free(EverestChartSlice *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestChartSlice, everest_chart_slice_free)

/* Returns nullptr unless `label` is that of a prompt. */
const EverestPrompt *everest_chart_slice_find_prompt(const EverestChartSlice *self,
                                                     const char *label);

/* Splits a typed trace at the spaces, commas and arrows outside brackets and quotes. */
GPtrArray *everest_trace_split(const char *text);
