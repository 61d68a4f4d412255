/* The states and transitions of an .aut or DOT text, with their source locations. Unlike a model,
 * an outline keeps the order of the text and does not interpret labels. */
#pragma once

#include "base/intern.h"
#include "editing/patch.h"
#include "layout/scene.h"
#include "parser/format.h"

/* The largest absolute value of a stored coordinate. */
constexpr int EVEREST_MAX_COORDINATE = 1000000;

typedef struct {
  EverestSpan span;          /* the first occurrence of the name */
  EverestSpan position_span; /* the comment that stores `position`; empty if there is none */
  EverestPoint position;
} EverestOutlineState;

typedef struct {
  guint32 source, label, target;
  EverestSpan statement, label_span;
} EverestOutlineTransition;

/* An occurrence of a state's name, with its quotes. */
typedef struct {
  guint32 state;
  EverestSpan span;
  EverestSpan statement; /* deleted with the state; may be empty */
} EverestStateReference;

typedef struct {
  const struct EverestSyntax *syntax;
  EverestInterner names, labels;
  EVEREST_VEC(EverestOutlineState) states; /* by id in `names` */
  EVEREST_VEC(EverestOutlineTransition) transitions;
  EVEREST_VEC(EverestStateReference) references;
  guint32 initial;            /* EVEREST_NONE if there is no state */
  EverestSpan initial_span;   /* the reference that selects it; empty if it is implicit */
  EverestSpan count_spans[2]; /* of the header: transitions, states; or empty */
  gsize insertion_offset;     /* for new statements */
  bool quotes_labels;
  const char *problem; /* N_(): why the outline is incomplete and must not be edited; or nullptr */
  gsize problem_offset;
} EverestOutline;

/* `text` is valid UTF-8. Returns nullptr if `format` is edited only as text. */
EverestOutline *everest_outline_parse(const EverestFormat *format, const char *text);
void everest_outline_free(EverestOutline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestOutline, everest_outline_free)

static inline const char *everest_outline_get_name(const EverestOutline *self, guint32 state)
{
  return everest_interner_string(&self->names, state);
}

static inline const char *everest_outline_get_label(const EverestOutline *self, guint32 transition)
{
  return everest_interner_string(&self->labels, self->transitions.data[transition].label);
}

static inline bool everest_outline_has_position(const EverestOutline *self, guint32 state)
{
  return self->states.data[state].position_span.end > 0;
}

/* Returns EVEREST_NONE if no state has this name. */
guint32 everest_outline_find_state(const EverestOutline *self, const char *name);
/* An unused name in the style of the initial state's: "s3" beside "s0". */
char *everest_outline_suggest_name(const EverestOutline *self);

/* A state or a transition: at most one member is not EVEREST_NONE. */
typedef struct {
  guint32 state, transition;
} EverestElement;

constexpr EverestElement EVEREST_NO_ELEMENT = {EVEREST_NONE, EVEREST_NONE};

/* The state whose name, or else the transition whose statement, contains `offset`. */
EverestElement everest_outline_find_element(const EverestOutline *self, gsize offset);
/* Empty for EVEREST_NO_ELEMENT. */
EverestSpan everest_outline_get_span(const EverestOutline *self, EverestElement element);
