/* A model with what a picture says about it. Whoever makes one fills it in; from then on it is
 * immutable, and threads may share it. */
#pragma once

#include "model/lts.h"

typedef enum {
  EVEREST_MARK_NONE,
  EVEREST_MARK_ACCEPTING,
  EVEREST_MARK_FAULTY,
  EVEREST_MARK_PASS,
  EVEREST_MARK_FAIL,
  EVEREST_MARK_UNEXPLORED, /* a construction stopped before working out its transitions */
  EVEREST_MARK_ADDED,      /* only the second of two compared models has the state */
  EVEREST_MARK_REMOVED,    /* only the first has it */
} EverestMark;

/* An arc takes the mark of its first marked step. Arcs may share their later steps, so mark the
 * input edge of a Mealy pair. A marked arc is never folded, filtered or abbreviated. */
typedef enum {
  EVEREST_EDGE_MARK_NONE,
  EVEREST_EDGE_MARK_ADDED,
  EVEREST_EDGE_MARK_REMOVED,
  EVEREST_EDGE_MARK_CHANGED,
  EVEREST_EDGE_MARK_FAULT,
} EverestEdgeMark;

/* All but `lts` may be NULL, and is freed with g_free(). */
typedef struct {
  EverestLts *lts;
  guint8 *marks;      /* an EverestMark for each state */
  guint32 *levels;    /* for each state its row of the picture, or EVEREST_NONE for any */
  guint8 *covered;    /* non-zero for each of lts->edges that tests cover */
  guint8 *edge_marks; /* an EverestEdgeMark for each of lts->edges */
  char *note;         /* a sentence to show with the picture, such as why the model is cut short */
  /* In an overview: for each state of the model its cluster, and for each cluster a state of the
   * least depth. */
  guint32 *cluster_of, *cluster_entries;
  gboolean is_chart; /* its states are the nodes of a nested scene */
} EverestView;

EverestView *everest_view_new(const EverestLts *lts);
EverestView *everest_view_ref(const EverestView *self);
void everest_view_unref(EverestView *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestView, everest_view_unref)

/* For a view in the making. A state of EVEREST_NONE is ignored. */
void everest_view_mark(EverestView *self, EverestStateId state, EverestMark mark);
/* The same for `edge`, an index in lts->edges. */
void everest_view_mark_edge(EverestView *self, guint32 edge, EverestEdgeMark mark);
/* The prefix of a label with `mark`, such as "+ "; empty for EVEREST_EDGE_MARK_NONE. */
const char *everest_edge_mark_get_sign(EverestEdgeMark mark);
/* The edge mark with the same sign and line style as the state mark `mark`, if there is one. */
static inline EverestEdgeMark everest_mark_to_edge_mark(EverestMark mark)
{
  if (mark == EVEREST_MARK_ADDED)
    return EVEREST_EDGE_MARK_ADDED;
  return mark == EVEREST_MARK_REMOVED ? EVEREST_EDGE_MARK_REMOVED : EVEREST_EDGE_MARK_NONE;
}

/* Says that the states from `explored` on, if there are any, still lack their transitions. */
void everest_view_cut_short(EverestView *self, guint32 explored);
