/* One picture: the states and arcs that it shows, their words, what is lit, and where everything
 * lies. It holds no pointers into a model, so it travels to the picture program and back as bytes.
 * Once laid out it is immutable, and threads may share it. Lengths are pixels at 100%. */
#pragma once

#include "layout/options.h"
#include "layout/view.h"

/* Where several apply, the last wins. */
typedef enum {
  EVEREST_LIGHT_NONE,
  EVEREST_LIGHT_AHEAD,
  EVEREST_LIGHT_TAKEN,
  EVEREST_LIGHT_CURRENT,
  EVEREST_LIGHT_ALLOWED,
  EVEREST_LIGHT_OFFENDING,
} EverestLight;

typedef enum {
  EVEREST_COVERAGE_UNKNOWN,
  EVEREST_COVERAGE_MISSED,
  EVEREST_COVERAGE_COVERED,
} EverestArcCoverage;

typedef struct {
  double x, y;
} EverestPoint;

/* `x` and `y` are the centre. */
typedef struct {
  double x, y, width, height;
} EverestBox;

/* Words in a box. The numbers are for everest_scene_text(). */
typedef struct {
  guint32 whole, shown;
  EverestBox box;
  EverestLight light;
  gboolean found;  /* by the search */
  gboolean dimmed; /* another state has the focus */
  guint32 padding; /* explicit here and below, so that every serialised byte is initialised */
} EverestWords;

/* All but the first occur only in a nested scene. */
typedef enum {
  EVEREST_SHAPE_ELLIPSE,
  EVEREST_SHAPE_STATE,
  EVEREST_SHAPE_COMPONENT,
  EVEREST_SHAPE_INITIAL,
  EVEREST_SHAPE_FINAL,
  EVEREST_SHAPE_CHOICE,
  EVEREST_SHAPE_JUNCTION,
  EVEREST_SHAPE_POINT,
  EVEREST_SHAPE_BAR,
  EVEREST_SHAPE_HISTORY,
  EVEREST_SHAPE_DEEP_HISTORY,
} EverestNodeShape;

/* A part of a composite state, or of the whole picture. */
typedef struct {
  guint32 owner; /* a node, or EVEREST_NONE */
  guint32 padding;
  EverestPoint separator[2]; /* the line before it; its ends are equal if there is none */
} EverestSceneRegion;

typedef struct {
  EverestWords words; /* the box is that of the state's ellipse */
  EverestStateId state;
  guint32 level; /* or EVEREST_NONE */
  EverestMark mark;
  gboolean transient; /* a dot without a name */
  gboolean stub;      /* a small copy of `fail` beside the one node that leads to it */
  gboolean has_more;  /* arcs leave it for states that are not shown */
  gboolean has_more_predecessors;
  guint32 folded_arcs; /* outgoing arcs that are counted instead of drawn */
  guint32 counter;     /* a text under the name, such as "↺9 ∗2"; 0 for none */
  EverestArcCoverage folded_coverage;
  gboolean has_folded_match; /* the search found a folded arc */
  /* In a nested scene, `words.box` is the title bar, and a node precedes those inside it. */
  EverestNodeShape shape;
  guint32 region;
  guint32 first_label, label_count; /* the text under its title */
  EverestLight quiescence;          /* whether δ is allowed or offending there */
  EverestBox frame;
} EverestSceneNode;

typedef struct {
  EverestWords words;
  EverestLabelKind kind; /* plain for an arc of several steps */
  EverestArcCoverage coverage;
  EverestEdgeMark mark;     /* its sign is part of the text */
  gboolean implied;         /* a δ loop that has its room, but shows only while it is lit */
  gboolean summary;         /* "and 7 more" */
  gboolean is_continuation; /* belongs to the arcs above it, as their common output does */
} EverestSceneLabel;

typedef enum {
  EVEREST_FOCUS_NONE,
  EVEREST_FOCUS_OUTGOING,
  EVEREST_FOCUS_INCOMING,
} EverestFocusRole;

/* All arcs from one node to another. Its line is a chain of cubic Bézier curves, and the arrowhead
 * goes on from the last point to `tip`. */
typedef struct {
  guint32 from, to;
  guint32 first_label, label_count;
  guint32 first_point, point_count;
  EverestPoint tip;
  EverestFocusRole focus_role;
  gboolean needs_routing; /* see layout/routing.h */
} EverestSceneEdge;

typedef struct {
  struct {
    guint32 shown_states, model_states; /* without transient ones */
    guint32 hidden_labels;
    guint32 initial;      /* a node, or EVEREST_NONE */
    guint32 caption;      /* a text: what the picture leaves out, and the view's note */
    gboolean simplified;  /* Graphviz gave no layout */
    gboolean path_only;   /* it shows nothing but what is lit */
    gboolean is_foldable; /* folding applies to it, unless the user turned that off */
    gboolean is_dense;    /* it is folded, with abbreviated labels */
    guint32 folded_arcs, filtered_arcs;
    guint32 focus; /* a node, or EVEREST_NONE */
    EverestLayoutKind layout;
    EverestFlowDirection direction;
    /* Scenes with the same non-zero id have their nodes at the same positions relative to `origin`,
     * except those that the user moved. */
    guint32 layout_id;
    EverestPoint origin;
    gboolean has_moved_nodes;
    gboolean shows_legend; /* `legend` is positioned under the graph */
    EverestPoint entry;    /* the tail of the arrow to the initial state */
    double width, height;
  } about;
  EVEREST_VEC(EverestSceneNode) nodes;
  EVEREST_VEC(EverestSceneEdge) edges;
  EVEREST_VEC(EverestSceneLabel) labels;
  EVEREST_VEC(EverestPoint) points;
  EVEREST_VEC(EverestWords) legend; /* explains counters and abbreviations */
  EVEREST_VEC(EverestSceneRegion) regions;
  EVEREST_VEC(char) texts;
} EverestScene;

EverestScene *everest_scene_new(void);
/* A mutable deep copy. */
EverestScene *everest_scene_copy(const EverestScene *self);
EverestScene *everest_scene_ref(const EverestScene *self);
void everest_scene_unref(EverestScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestScene, everest_scene_unref)

guint32 everest_scene_add_text(EverestScene *self, const char *text);

static inline const char *everest_scene_text(const EverestScene *self, guint32 text)
{
  return self->texts.data + text;
}

static inline EverestSceneLabel *everest_scene_labels(const EverestScene *self,
                                                      const EverestSceneEdge *edge)
{
  return self->labels.data + edge->first_label;
}

static inline gboolean everest_scene_label_shows(const EverestSceneLabel *label)
{
  return !label->implied || label->words.light != EVEREST_LIGHT_NONE;
}

/* Whether it is a statechart as drawn; see layout/chart-scene.h. */
static inline gboolean everest_scene_is_nested(const EverestScene *self)
{
  return self->regions.len > 0;
}

/* Whether every state and every label of the model is in it. */
gboolean everest_scene_is_whole(const EverestScene *self);
gboolean everest_scene_has_levels(const EverestScene *self);
/* Whether both have the same states in the same order. */
gboolean everest_scene_has_same_states(const EverestScene *a, const EverestScene *b);
/* The first node of a state, or EVEREST_NONE. */
guint32 everest_scene_find_state(const EverestScene *self, EverestStateId state);
/* The first current node; or else the source of an arc in progress or of a marked one; or else the
 * initial node; or else the first. */
guint32 everest_scene_current_node(const EverestScene *self);
/* The EverestWords that the search found, with those that are exactly `search` first. */
GPtrArray *everest_scene_list_found(const EverestScene *self, const char *search);
/* "40 of 188,569 states", or "4 states". */
char *everest_scene_count_text(const EverestScene *self);

/* "The filter hides 3 transitions." */
char *everest_scene_format_filter_note(const EverestScene *self);

/* For a program of the same build. Reading gives NULL for bytes that are cut short. */
GBytes *everest_scene_to_bytes(const EverestScene *self);
EverestScene *everest_scene_from_bytes(GBytes *bytes);
