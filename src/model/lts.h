/* A labelled transition system in flat arrays. Whoever makes one fills it in; from then on it is
 * immutable, and threads may share it. It holds δ only where the user's file does. */
#pragma once

#include "base/intern.h"
#include "model/alphabet.h"

typedef guint32 EverestStateId;

/* The most states, and the most transitions, that a model has. */
#define EVEREST_MAX_STATES (G_MAXUINT32 - 16)

/* `key` orders edges by label, then target. */
typedef union {
  struct {
#if G_BYTE_ORDER == G_LITTLE_ENDIAN
    EverestStateId target;
    EverestLabelId label;
#else
    EverestLabelId label;
    EverestStateId target;
#endif
  };
  guint64 key;
} EverestEdge;

EVEREST_DEFINE_VEC(EverestEdgeVec, EverestEdge);

/* The borrowed edges of one state: sorted, without repeats, so τ comes first. */
typedef struct {
  const EverestEdge *begin, *end;
} EverestEdges;

#define EVEREST_FOR_EDGES(edge, edges)                                                 \
  for (const EverestEdge *edge##_end, *edge = everest_edges_start(edges, &edge##_end); \
       edge < edge##_end; edge++)

/* Computes distinct state names on demand, from any thread. It is the first member of a block from
 * g_atomic_rc_box_alloc(), which `clear` finalises. */
typedef struct EverestStateNamer {
  char *(*format_name)(const struct EverestStateNamer *self, EverestStateId state);
  GDestroyNotify clear;
} EverestStateNamer;

typedef enum {
  EVEREST_ORIGIN_CHART,
  EVEREST_ORIGIN_COMPOSITION,
} EverestOriginKind;

/* What a model was computed from, kept to draw it as it was written. It is the first member of an
 * immutable block from g_atomic_rc_box_alloc(), which `clear` finalises. */
typedef struct {
  EverestOriginKind kind;
  GDestroyNotify clear;
} EverestModelOrigin;

/* Both accept NULL. */
EverestModelOrigin *everest_model_origin_ref(const EverestModelOrigin *self);
void everest_model_origin_unref(EverestModelOrigin *self);

/* What a learned model says about the program that it was learned from. */
typedef struct {
  gboolean is_hypothesis;
  guint32
      max_states; /* it equals the program if that has at most so many states; 0: no guarantee */
  /* Until everest_lts_expand_learned(). */
  gboolean has_joined_outputs;
  char *greeting; /* the joined outputs before the first input, or NULL */
} EverestLearnedInfo;

typedef struct {
  EverestAlphabet *alphabet;
  guint32 state_count;
  EverestStateId initial;
  guint32 *first; /* state s has edges[first[s]] up to edges[first[s + 1]] */
  EverestEdge *edges;

  /* States go by their ids, unless one of these is filled. */
  EverestInterner names; /* each state's name */
  guint32 *numbers;      /* each state's number in the user's file */

  /* NULL, or non-zero for each state that the user did not write: the middle of a Mealy edge or of
   * a statechart's transition. Pictures and paths leave these out. */
  guint8 *transient;
  gboolean mealy;   /* read from input/output pairs */
  char *path;       /* the file that it came from, or NULL */
  GPtrArray *notes; /* what its reader has to tell the user, as sentences that name the file */
  /* Read as a Moore machine: a state with an output is entered through one transient state. */
  gboolean is_moore;
  EverestStateNamer *namer; /* or NULL; it takes the place of `names` */
  /* What everest_lts_skip_initial_output() left out, which may be δ; τ for any other model. */
  EverestLabelId initial_output;
  EverestModelOrigin *origin; /* or NULL */
  EverestLearnedInfo learned;
} EverestLts;

static inline EverestEdge everest_edge(EverestLabelId label, EverestStateId target)
{
  return (EverestEdge){.key = everest_key(label, target)};
}

static inline const EverestEdge *everest_edges_start(EverestEdges edges, const EverestEdge **end)
{
  *end = edges.end;
  return edges.begin;
}

static inline gsize everest_edges_count(EverestEdges edges)
{
  return (gsize)(edges.end - edges.begin);
}

/* Those of `edges` that carry `label`. */
EverestEdges everest_edges_with_label(EverestEdges edges, EverestLabelId label);
/* The first target of `label` among `edges`, or EVEREST_NONE. */
EverestStateId everest_edges_follow(EverestEdges edges, EverestLabelId label);

/* Sorts and drops repeats; returns the new count. */
static inline gsize everest_edges_sort(EverestEdge *edges, gsize count)
{
  return everest_sort_keys((guint64 *)edges, count);
}

/* Takes `first` and `edges`, which are as EverestLts describes them. See also model/builder.h. */
EverestLts *everest_lts_new(const EverestAlphabet *alphabet, guint32 state_count,
                            EverestStateId initial, guint32 *first, EverestEdge *edges);
EverestLts *everest_lts_ref(const EverestLts *self);
void everest_lts_unref(EverestLts *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLts, everest_lts_unref)

static inline EverestEdges everest_lts_edges(const EverestLts *self, EverestStateId state)
{
  return (EverestEdges){self->edges + self->first[state], self->edges + self->first[state + 1]};
}

static inline guint32 everest_lts_edge_count(const EverestLts *self)
{
  return self->first[self->state_count];
}

static inline gboolean everest_lts_is_transient(const EverestLts *self, EverestStateId state)
{
  return self->transient && self->transient[state];
}

/* A Moore machine without the output of its initial state, which a program gives only in reply to
 * an input; or a new reference to any other model. */
EverestLts *everest_lts_skip_initial_output(const EverestLts *self);

/* Those that are not transient. */
guint32 everest_lts_count_own_states(const EverestLts *self);

static inline gboolean everest_lts_has_names(const EverestLts *self)
{
  return self->namer || everest_interner_count(&self->names);
}

/* The user's name for a state. Free with g_free(). */
char *everest_lts_state_name(const EverestLts *self, EverestStateId state);
/* EVEREST_NONE when no state has this name. */
EverestStateId everest_lts_find_state(const EverestLts *self, const char *name);
/* The names along a path of states, without the transient ones. */
GPtrArray *everest_lts_name_path(const EverestLts *self, const EverestStateId *states, gsize count);

/* Gives a model in the making the names and origin of one that has the same states. */
void everest_lts_copy_names(EverestLts *self, const EverestLts *from);
