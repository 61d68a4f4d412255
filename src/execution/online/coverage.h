/* Which of a model's inputs and outputs the runs have taken. Where the model is nondeterministic, a
 * transition counts when what was seen up to and including its label could have taken it. A Mealy
 * edge counts as one. */
#pragma once

#include "model/source.h"

enum {
  EVEREST_UNCOVERED_LISTED = 100,
};

/* Starts as {0}. */
typedef struct {
  EverestKeyTable taken;  /* everest_key(state, label), for all its edges with that label; or a
                             chart's transitions */
  guint64 covered, total; /* of the reachable transitions but for τ and δ */
  gboolean open_ended;    /* the model was not unfolded to its end, so it has more than `total` */
  GPtrArray *uncovered;   /* the first of those not taken: "s0 → s1: ?a" */
  GPtrArray *covered_requirements, *uncovered_requirements; /* NULL if the model has none */
} EverestCoverage;

void everest_coverage_clear(EverestCoverage *self);

static inline gboolean everest_coverage_has(const EverestCoverage *self, EverestStateId state,
                                            EverestLabelId label)
{
  return everest_key_table_find(&self->taken, everest_key(state, label)) != EVEREST_NONE;
}

struct EverestSuspension;
/* Adds what the label texts of `trace` could have taken in the model of `suspension`. */
gboolean everest_coverage_add_trace(EverestCoverage *self, struct EverestSuspension *suspension,
                                    const EverestAlphabet *alphabet, const GPtrArray *trace,
                                    EverestBudget *budget, GError **error);

/* Fills in the rest from `taken`. It unfolds the source only a bounded way further. */
void everest_coverage_count(EverestCoverage *self, EverestSource *source);

struct EverestSymbolicChart;
/* The same for a chart with data, whose transitions count as they are drawn. */
void everest_coverage_count_chart(EverestCoverage *self, const struct EverestSymbolicChart *chart);
