/* A model's transitions as its user wrote them. An arc is an edge together with the edges that
 * follow it through transient states, such as the two halves of a Mealy pair. It goes by the index
 * of its first edge in lts->edges. */
#pragma once

#include "base/budget.h"
#include "layout/view.h"

enum {
  EVEREST_MAX_ARC_STEPS = 32,
};

typedef struct {
  guint length;
  guint32 steps[EVEREST_MAX_ARC_STEPS]; /* indices in lts->edges */
  EverestStateId target;
} EverestArc;

/* Whether the state lies inside arcs. A transient state that offers a choice does not. */
static inline gboolean everest_view_folds(const EverestView *view, EverestStateId state)
{
  const EverestLts *lts = view->lts;
  return everest_lts_is_transient(lts, state) && state != lts->initial &&
         lts->first[state + 1] - lts->first[state] == 1 && !(view->marks && view->marks[state]);
}

void everest_arc_follow(EverestArc *self, const EverestView *view, guint32 edge);
EverestStateId everest_arc_get_target(const EverestView *view, guint32 edge);
EverestStateId everest_arc_source(const EverestView *view, guint32 edge);
/* Plain for an arc that is more than one label. */
EverestLabelKind everest_arc_kind(const EverestArc *self, const EverestView *view);
EverestEdgeMark everest_arc_get_mark(const EverestArc *self, const EverestView *view);
/* "?a", or "in / out". */
char *everest_arc_text(const EverestArc *self, const EverestView *view);
/* Truncates `text`, the arc's text, after its input, and returns the rest of it: "/ out". Returns
 * "" and keeps `text` if the arc is not such a pair. */
const char *everest_arc_split_text(const EverestArc *self, const EverestView *view, char *text);

/* The first `characters` of valid UTF-8, with an ellipsis if there are more. */
char *everest_shorten(const char *text, guint characters);
/* Whether a name or a label is among those that a search for `wanted` finds. */
gboolean everest_search_matches(const char *text, const char *wanted);

/* The rows of a transition table. Immutable. */
typedef struct {
  EverestView *view;
  guint32 count;
  EverestIds edges; /* empty when the rows are all of the model's edges */
} EverestArcList;

/* All arcs or, unless `search` is NULL, those with a state or a label that it finds. */
EverestArcList *everest_arc_list_new(const EverestView *view, const char *search,
                                     EverestBudget *budget, GError **error);
void everest_arc_list_free(EverestArcList *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestArcList, everest_arc_list_free)

static inline guint32 everest_arc_list_edge(const EverestArcList *self, guint32 row)
{
  return self->edges.len ? self->edges.data[row] : row;
}
