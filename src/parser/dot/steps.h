/* What the labels of a DOT graph's edges mean. One label may stand for several transitions. */
#pragma once

#include "model/label-options.h"
#include "parser/dot/graph.h"

/* Ids in `spellings`. A Mealy pair has both; any other transition has EVEREST_NONE as `output`. */
typedef struct {
  guint32 label, output;
} EverestDotStep;

typedef struct {
  EverestInterner spellings; /* those of a pair as "?in" and "!out" */
  GPtrArray *file_spellings; /* by id in `spellings`: without the marker that the reader added */
  EVEREST_VEC(EverestDotStep) steps;
  EverestIds first; /* the graph's label l has steps[first[l]] up to steps[first[l + 1]] */
  gboolean mealy;   /* written as pairs throughout */
} EverestDotSteps;

/* `self` starts as {0}. */
gboolean everest_dot_steps_read(EverestDotSteps *self, const EverestDotGraph *graph,
                                const EverestLabelOptions *options, GError **error);
/* Gives each label that has no marker, and is not τ or δ, the marker of an input. */
void everest_dot_steps_mark_inputs(EverestDotSteps *self);
/* The id of the output `text` of a state, or EVEREST_NONE if it means silence. */
guint32 everest_dot_steps_add_output(EverestDotSteps *self, const char *text);
void everest_dot_steps_clear(EverestDotSteps *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestDotSteps, everest_dot_steps_clear)
