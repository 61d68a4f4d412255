/* The files of a suite, one at a time. */
#pragma once

#include "generation/suite.h"

#include <stdio.h>

enum {
  /* A larger graph is left out of its file, and is in any case rebuilt on reading. */
  EVEREST_MAX_SAVED_MULTIGRAPH_TRANSITIONS = 200000,
  EVEREST_MAX_TRACE_LINE_NESTING = 16,
};

/* .aut with state names and with markers on the labels, so that it reads back without options. */
gboolean everest_suite_model_write(FILE *stream, const EverestLts *lts, EverestBudget *budget,
                                   GError **error);
/* Reads that. `labels` serve only for a text that does not load without them. */
EverestLts *everest_suite_model_parse(const char *path, guint64 first_line, const char *text,
                                      gsize length, const EverestLabelOptions *labels,
                                      EverestBudget *budget, GError **error);

/* The original tool's layout: the bound, the specification, a line of #, and the graph. */
gboolean everest_multigraph_file_has_graph(const EverestMultigraph *multigraph);
gboolean everest_multigraph_file_write(FILE *stream, const EverestSuite *suite,
                                       EverestBudget *budget, GError **error);
gboolean everest_multigraph_file_matches(const char *text);
/* Returns the specification. */
EverestLts *everest_multigraph_file_parse(const char *path, const char *text, guint32 *max_states,
                                          const EverestLabelOptions *labels, EverestBudget *budget,
                                          GError **error);

/* suite.jsonl: {"trace": ["?a", "!x"], "covers": […]}, a test a line. */
void everest_trace_file_write(FILE *stream, const EverestSuite *suite);
EverestSuite *everest_trace_file_parse(const char *path, const char *text,
                                       const EverestLts *specification, EverestBudget *budget,
                                       GError **error);

struct EverestSymbolicModel;
/* The same for a chart with data. */
EverestSuite *everest_trace_file_parse_for_chart(const char *path, const char *text,
                                                 struct EverestSymbolicModel *model,
                                                 EverestBudget *budget, GError **error);
