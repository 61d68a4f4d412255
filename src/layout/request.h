/* What a picture is to show. */
#pragma once

#include "layout/highlight.h"
#include "layout/scene.h"

enum {
  EVEREST_MAX_SCENE_STATES = 1000,
  EVEREST_MAX_SCENE_EDGES = 2000, /* after parallel ones have merged */
};

/* How much fits. */
typedef struct {
  guint whole_states; /* a model with no more is shown whole */
  guint part_states;  /* how many of a larger one are shown at first */
  guint edge_labels;
  guint characters; /* of one name or label */
  double seconds;   /* for each try at a layout */
} EverestDetail;

#define EVEREST_DETAIL_SCREEN ((EverestDetail){80, 40, 16, 64, 2})
#define EVEREST_DETAIL_PRINT ((EverestDetail){500, 100, 64, 400, 10})

/* How the part of a large model that is shown comes from the previous one. */
typedef enum {
  EVEREST_PART_FOLLOW, /* to the highlight or the initial state, unless that is shown */
  EVEREST_PART_KEEP,
  EVEREST_PART_MORE,   /* twice as many states */
  EVEREST_PART_GROW,   /* more successors and predecessors of the state `at` */
  EVEREST_PART_REVEAL, /* to the arc `at`, unless that is shown */
  EVEREST_PART_SEARCH, /* to what `search` finds, unless that is shown */
} EverestPartMove;

/* Everything is borrowed, and only `view` and `detail` are needed. */
typedef struct {
  const EverestView *view;
  EverestDetail detail;
  const EverestHighlight *highlight;
  gboolean path_only; /* leave out all that `highlight` does not light */
  EverestPictureOptions options;
  const EverestStateId
      *focus; /* the state whose arcs are drawn in full, while the rest is dimmed */
  const char *search;
  const EverestScene *previous; /* of the same view; its layout is kept where it still serves */
  gboolean discards_layout;     /* `previous` only selects the states */
  EverestPartMove move;
  guint32 at;
  const EverestStateId *required_state; /* EVEREST_PART_KEEP moves to it, unless it is shown */
  double aspect;                        /* the room's width over its height */
} EverestSceneRequest;
