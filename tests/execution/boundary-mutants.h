/* The off-by-one mutants of a chart, and the steps that it takes to detect one. */
#pragma once

#include "generation/symbolic/chart.h"

/* Below the top of the sources; null-terminated. */
extern const char *const BOUNDARY_MODELS[];

/* Each text has one of <, <=, > and >= in a guard moved by one, up or down. */
GPtrArray *list_boundary_mutants(const char *text);
EverestSymbolicChart *parse_chart(const char *text);

/* Each returns `max_steps` + 1 if it detects nothing. The second selects events and values
 * uniformly, and counts only those that the specification accepts. */
guint64 count_directed_steps(const char *specification, const char *mutant, guint32 seed,
                             guint64 max_steps);
guint64 count_uniform_steps(const char *specification, const char *mutant, guint32 seed,
                            guint64 max_steps);
