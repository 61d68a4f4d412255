/* The next-state interface: a model that is unfolded on demand, and may be infinite. Every notation
 * with semantics gives one. A source serves one thread. */
#pragma once

#include "base/budget.h"
#include "model/edge-store.h"

typedef struct EverestSource EverestSource;

/* The initial state is 0, and states are numbered densely as they first appear. */
typedef struct {
  /* Appends the edges of `state`, in any order. Called at most once for a state. */
  gboolean (*successors)(gpointer self, EverestStateId state, EverestEdgeVec *edges,
                         EverestBudget *budget, GError **error);
  /* Optional: without it, states go by their ids. */
  char *(*state_name)(gpointer self, EverestStateId state);
  /* Optional: see EverestLts. */
  gboolean (*is_transient)(gpointer self, EverestStateId state);
  GDestroyNotify free;
} EverestSourceClass;

struct EverestSource {
  EverestAlphabet *alphabet; /* every label that may occur */
  EverestStateId initial;
  guint32 state_count;              /* so far */
  GPtrArray *notes;                 /* see EverestLts */
  EverestLts *lts;                  /* the explicit model behind it, or NULL */
  char *path;                       /* the file that it came from, or NULL */
  const EverestModelOrigin *origin; /* for the unfolded model, or NULL; `data` owns it */
  /* private */
  const EverestSourceClass *class;
  gpointer data;
  EVEREST_VEC(EverestEdges) known;
  EverestEdgeVec scratch;
  EverestEdgeStore store;
};

EverestSource *everest_source_new(const EverestSourceClass *class, gpointer data,
                                  const EverestAlphabet *alphabet);
EverestSource *everest_source_new_for_lts(const EverestLts *lts);
void everest_source_free(EverestSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSource, everest_source_free)

/* The edges stay valid as long as the source. */
gboolean everest_source_edges(EverestSource *self, EverestStateId state, EverestEdges *edges,
                              EverestBudget *budget, GError **error);
char *everest_source_state_name(const EverestSource *self, EverestStateId state);

/* The whole of a source that has not been asked for edges yet, which uses it up. */
EverestLts *everest_source_explore(EverestSource *self, EverestBudget *budget, GError **error);
/* What an unfolding source has been asked for so far, with numbered states. The others have no
 * edges there. */
EverestLts *everest_source_known_part(const EverestSource *self);
