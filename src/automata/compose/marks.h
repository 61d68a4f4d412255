/* How deadlocks survive reduction, which forgets the components' own states.
 *
 * A state has a mark, as a self-loop, for each set of its components that is stuck unless one from
 * outside helps: the mark holds what the set offers on open ports, and its members that have open
 * ports. Joining two parts combines their marks, and a set that offers nothing more and is no
 * proper end becomes a deadlock code. No hidden step can move a stuck component, so marks outlast τ
 * and hardly hinder the reduction. */
#pragma once

#include "automata/compose/codes.h"

typedef enum {
  EVEREST_WAIT_FREE = 0,          /* it can move without another component */
  EVEREST_WAIT_FINISHED = 1 << 0, /* it has no transition */
  EVEREST_WAIT_IDLE = 1 << 1,     /* it is where it began, and only listens to other components */
  EVEREST_WAIT_BUSY = 1 << 2,     /* it needs another component in any other way */
} EverestWait;

/* An EverestWait for each state of a component. Free with g_free(). */
guint8 *everest_component_waits(const EverestNetwork *network, guint32 component);

/* For stuck components; `waits` is the union of theirs. */
static inline gboolean everest_waits_are_deadlock(guint waits)
{
  return (waits & EVEREST_WAIT_BUSY) || !(waits & EVEREST_WAIT_FINISHED);
}

/* The mark of one component in a state where it is not free. */
EverestLabelId everest_mark_new(EverestCodes *codes, guint32 component, EverestStateId state,
                                EverestWait wait);

/* The mark or deadlock of both sets together, or EVEREST_NONE, in the part that `inside` flags by
 * component. `has_open_port` flags the components with a partner outside it. One of the two
 * marks may be EVEREST_NONE, the empty set. */
EverestLabelId everest_marks_combine(EverestCodes *codes, EverestLabelId a, EverestLabelId b,
                                     const guint8 *inside, const bool *has_open_port);
