/* Where a trace leads in a specification and, beside it, in an implementation: the simulator's
 * state, and one step of an explained test case. */
#pragma once

#include "automata/path.h"
#include "verification/variables.h"

typedef enum {
  EVEREST_SIDE_SPECIFICATION,
  EVEREST_SIDE_IMPLEMENTATION,
  EVEREST_SIDE_COUNT,
} EverestSide;

enum {
  EVEREST_TRAIL_NAMED_STATES = 20,
};

/* Everything is borrowed for the call. */
typedef struct {
  const EverestLts *models[EVEREST_SIDE_COUNT]; /* the implementation may be NULL */
  const GPtrArray *trace;
  guint position; /* how many labels of `trace` have been taken */
  /* Where each path is to end, if it can; EVEREST_NONE for anywhere. */
  EverestStateId ends[EVEREST_SIDE_COUNT];
  /* See parser/statechart/data/prompt.h. With NULL, no moves are grouped. */
  GHashTable *parameter_names;
} EverestTrailRequest;

typedef struct {
  guint followed;          /* of the labels taken; with fewer, the model is lost and has no moves */
  EverestIds states;       /* the set after those, ascending */
  GPtrArray *names;        /* of its first EVEREST_TRAIL_NAMED_STATES states that the user wrote */
  guint named_count;       /* of all such states */
  GPtrArray *observations; /* out(); in an LTS, every label that may come next */
  EverestPath path;        /* along as much of the whole trace as the model has */
  gsize steps_ahead;       /* how many steps of `path` are not taken yet */
  GPtrArray *variables;    /* EverestVariableValues in `states`; none once the model is lost */
} EverestTrailSide;

/* A label that may come next. */
typedef struct {
  char *label;
  EverestLabelKind kind;
  gboolean offered[EVEREST_SIDE_COUNT];
} EverestTrailMove;

/* One move or, with a prompt, all that differ from it only in their values. */
typedef struct {
  const EverestTrailMove *move;
  struct EverestPrompt *prompt; /* or NULL */
} EverestMoveGroup;

typedef struct {
  GPtrArray *taken;
  guint side_count;
  EverestTrailSide sides[EVEREST_SIDE_COUNT];
  EVEREST_VEC(EverestTrailMove) moves; /* inputs, then outputs, then δ */
  /* What the implementation can show and the specification does not allow; empty once either is
   * lost. */
  GPtrArray *unexpected;
  /* The move that lost a model first; its label is NULL while none is lost. */
  EverestTrailMove parting;
  EVEREST_VEC(EverestMoveGroup) groups; /* of `moves`, in their order */
} EverestTrail;

EverestTrail *everest_trail_follow(const EverestTrailRequest *request, EverestBudget *budget,
                                   GError **error);
void everest_trail_free(EverestTrail *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestTrail, everest_trail_free)

static inline gboolean everest_trail_is_lost(const EverestTrail *self, EverestSide side)
{
  return self->sides[side].followed < self->taken->len;
}
