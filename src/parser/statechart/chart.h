/* A UML state machine in any notation: names resolved, labels taken apart, and all
 * that is only presentation gone. It says nothing of execution; machine.h does.
 *
 * States and regions form a tree. Vertex 0 is the machine itself, a state that is in no region.
 * Everything refers to everything else by index. */
#pragma once

#include "base/input.h"
#include "model/lts.h"

enum {
  EVEREST_CHART_ROOT = 0,
  EVEREST_CHART_MAX_NESTING = 64,
  EVEREST_CHART_MOST_NOTED = 10, /* lines or states that one note lists */
};

typedef enum {
  EVEREST_VERTEX_STATE, /* also an initial, entry or exit point that waits for an event */
  EVEREST_VERTEX_FINAL,
  /* Pseudostates. Their outgoing transitions have no trigger, and one is taken at once. */
  EVEREST_VERTEX_INITIAL,
  EVEREST_VERTEX_CHOICE,
  EVEREST_VERTEX_JUNCTION, /* a choice whose guards are part of the transitions into it */
  EVEREST_VERTEX_POINT,    /* an entry or exit point */
  EVEREST_VERTEX_BAR,      /* a fork or a join, with one transition in and one out */
  EVEREST_VERTEX_HISTORY,  /* its transitions, if any, serve when there is nothing to return to */
  EVEREST_VERTEX_DEEP_HISTORY,
} EverestVertexKind;

typedef struct {
  EverestVertexKind kind;
  const char *name; /* the one that transitions use; "(start)" or "(end)" for [*] */
  guint64 line;
  guint32 region;       /* the one that it is in; EVEREST_NONE for the root */
  guint32 depth;        /* 0 for the root */
  EverestIds regions;   /* none in a simple state, several in an orthogonal one; none is empty */
  EverestIds entry;     /* labels; a `do` activity comes last */
  EverestIds exit;      /* labels */
  EverestIds outgoing;  /* transitions, in the order of the file */
  gboolean all_regions; /* history written as State[H]: it restores every region of the state */
  const char *title;    /* the long name to draw, in `strings`; or NULL */
} EverestVertex;

typedef struct {
  guint32 owner;   /* a state */
  guint32 initial; /* a pseudostate or a state; EVEREST_NONE is an error only if it is needed */
} EverestRegion;

typedef enum {
  EVEREST_GUARD_NONE,
  EVEREST_GUARD_FREE, /* may hold or not */
  EVEREST_GUARD_ELSE,
} EverestGuardKind;

typedef struct {
  EverestIds sources; /* one, but for a join */
  EverestIds targets; /* one, but for a fork; none for an internal transition */
  guint32 trigger;    /* a label; EVEREST_NONE on completion, and from a pseudostate */
  EverestGuardKind guard;
  EverestIds steps; /* labels: its actions, and any further events of a chain */
  guint32 scope;    /* the innermost region around all its ends, whose active state it exits;
                       EVEREST_NONE for an internal transition */
  guint64 line;
  const char *guard_text; /* in `strings`; see everest_chart_set_guard() */
  bool is_else;
  const char *text; /* the label as written, in `strings`; NULL to draw it from its parts */
} EverestChartTransition;

typedef struct {
  const char *text; /* "@var x: 0..3 = 1" or "@const N = 3" */
  guint32 line;
} EverestChartDeclaration;

/* Text in a state, as written: actions, internal transitions or a comment. It is only drawn. */
typedef struct {
  guint32 vertex;
  guint64 line;
  const char *text; /* in `strings` */
} EverestChartDescription;

/* A requirement of an element or of a model; the other index is EVEREST_NONE. */
typedef struct {
  const char *name; /* in `strings` */
  guint32 element, model;
} EverestChartRequirement;

/* A vertex or an edge of a GraphWalker file. The texts are in `strings`, or NULL. */
typedef struct {
  const char *model, *id, *name;
  guint32 model_index;
} EverestChartElement;

static inline const char *everest_chart_element_get_display_name(EverestChartElement element)
{
  return element.name ? element.name : (element.id ? element.id : "?");
}

/* The elements that a transition passes, each of which may be EVEREST_NONE. */
typedef struct {
  guint32 source, edge, target;
  /* Of a transition into a shared state: the next in a circular list of the transitions whose
   * `source` is a vertex of that state without edges. Otherwise EVEREST_NONE. */
  guint32 next_jump;
} EverestChartRoute;

typedef struct EverestChartData EverestChartData;

typedef struct {
  EverestModelOrigin origin;
  char *path;
  EVEREST_VEC(EverestVertex) vertices;
  EVEREST_VEC(EverestRegion) regions;
  EVEREST_VEC(EverestChartTransition) transitions;
  EverestInterner labels;  /* "?event" and "!action" */
  EverestKeys label_lines; /* by label: where it is first used */
  GPtrArray *notes;        /* see EverestLts */
  GStringChunk *strings;   /* holds the vertices' names */
  EVEREST_VEC(EverestChartDeclaration) declarations;
  EVEREST_VEC(EverestChartDescription) descriptions;
  EVEREST_VEC(EverestChartRequirement) requirements;
  EVEREST_VEC(EverestChartElement) elements;
  EVEREST_VEC(EverestChartRoute) routes; /* by transition; empty unless it is a GraphWalker model */
  const char *standalone_text; /* its text with the files that it includes, in `strings`; or NULL */
  /* See data/data.h. Once it is set, `steps`, `entry` and `exit` hold its actions, not labels. */
  EverestChartData *data;
} EverestChart;

/* A notation's reader. Adds the vertices, transitions and labels of `text` to `chart`, which has
 * only its root, directly or through statements.h. */
typedef bool (*EverestChartBuildFunc)(EverestChart *chart, const char *text, EverestBudget *budget,
                                      GError **error);

/* Builds, normalises and compiles the chart in `input`. */
EverestChart *everest_chart_read(EverestChartBuildFunc build, EverestInput *input,
                                 EverestBudget *budget, GError **error);
/* Releases a reference; the unfolded model holds another. */
void everest_chart_free(EverestChart *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestChart, everest_chart_free)

/* The chart that `model` is the unfolding of, or NULL. */
static inline const EverestChart *everest_lts_get_chart(const EverestLts *model)
{
  return model->origin && model->origin->kind == EVEREST_ORIGIN_CHART
             ? (const EverestChart *)model->origin
             : nullptr;
}

static inline bool everest_chart_is_graphwalker(const EverestChart *self)
{
  return self->routes.len > 0;
}

/* For readers. `spelling` is "?event", "!action", or this marker and an assignment: "=x += 1". */
#define EVEREST_ASSIGNMENT_MARKER '='
guint32 everest_chart_add_label(EverestChart *self, const char *spelling, guint64 line);
/* For readers. `text` is what stands between the brackets, or NULL. */
void everest_chart_set_guard(EverestChart *self, EverestChartTransition *transition,
                             const char *text);
/* For readers. Returns false, and adds nothing, unless `comment` starts with @var or @const. With
 * a NULL `self` it only tests that. */
bool everest_chart_add_declaration(EverestChart *self, const char *comment, guint64 line);

/* The junction in which `transition` ends, or EVEREST_NONE. */
guint32 everest_chart_find_junction(const EverestChart *self, guint32 transition);

void everest_chart_transition_clear(EverestChartTransition *self);

static inline gboolean everest_vertex_is_pseudostate(const EverestVertex *self)
{
  return self->kind > EVEREST_VERTEX_FINAL;
}

static inline gboolean everest_vertex_is_history(const EverestVertex *self)
{
  return self->kind >= EVEREST_VERTEX_HISTORY;
}

/* The state directly around any vertex but the root. */
static inline guint32 everest_chart_parent(const EverestChart *self, guint32 vertex)
{
  return self->regions.data[self->vertices.data[vertex].region].owner;
}

/* The vertex directly in `region` that is or holds `vertex`; EVEREST_NONE if it lies elsewhere. */
guint32 everest_chart_child_towards(const EverestChart *self, guint32 region, guint32 vertex);
/* The innermost state that is or holds both. */
guint32 everest_chart_common_ancestor(const EverestChart *self, guint32 a, guint32 b);
