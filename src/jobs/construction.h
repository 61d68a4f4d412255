/* The automata behind a verdict, as views to draw. */
#pragma once

#include "layout/highlight.h"
#include "layout/view.h"
#include "verification/conformance.h"

typedef enum {
  EVEREST_CONSTRUCTION_MODEL, /* as written: a chart or components, if the model has them */
  EVEREST_CONSTRUCTION_QUIESCENCE,
  EVEREST_CONSTRUCTION_SUSPENSION,
  EVEREST_CONSTRUCTION_DESIRABLE,
  EVEREST_CONSTRUCTION_UNDESIRABLE,
  EVEREST_CONSTRUCTION_PRODUCT,
  EVEREST_CONSTRUCTION_UNFOLDED, /* the states of a model that has a chart or components */
  EVEREST_CONSTRUCTION_OVERVIEW,
  EVEREST_CONSTRUCTION_COUNT,
} EverestConstruction;

/* The two sides of a check. Either model may be NULL. */
typedef struct {
  const EverestLts *specification;
  const EverestLts *implementation;
  EverestCheckOptions options;
} EverestComparison;

/* An immutable copy that owns its members, and that threads may share. */
EverestComparison *everest_comparison_copy(const EverestComparison *self);
/* For copies only. */
EverestComparison *everest_comparison_ref(const EverestComparison *self);
void everest_comparison_unref(EverestComparison *self);
gboolean everest_comparison_equal(const EverestComparison *a, const EverestComparison *b);

enum {
  /* The suspension automaton and the product stop here, and say so in their note. */
  EVEREST_MAX_CONSTRUCTED_STATES = 10000,
};

/* `comparison` may be NULL. */
gboolean everest_construction_applies(EverestConstruction kind, const EverestLts *model,
                                      const EverestComparison *comparison);
/* The construction that shows the states of `model` themselves. */
EverestConstruction everest_construction_for_states(const EverestLts *model);
/* The construction must apply. */
EverestView *everest_construct(EverestConstruction kind, const EverestView *model,
                               const EverestComparison *comparison, EverestBudget *budget,
                               GError **error);

/* A highlight of `model`, carried over to one of its constructions along the path's trace. NULL
 * when it has no path to go by. */
EverestHighlight *everest_construction_follow(EverestConstruction kind, const EverestView *view,
                                              const EverestLts *model,
                                              const EverestHighlight *highlight);

/* A view that draws the chart in the file `path` without unfolding it; NULL if that is not a valid
 * chart that fits one picture. `state_count` and `transition_count` receive its size as drawn. */
EverestView *everest_load_chart_view(const char *path, guint32 *state_count,
                                     guint32 *transition_count, EverestBudget *budget);
