/* The suspension automaton, built on demand: its states are the τ-closed sets `M after σ`, and its
 * edges carry the visible labels and, in an IOLTS, δ. Of an LTS it is the plain subset
 * construction. One thread at a time. After a failure, only free it. */
#pragma once

#include "automata/quiescence.h"

/* Sets are numbered as they first appear, from the initial one, which is 0. None is empty. */
typedef guint32 EverestSetId;

typedef struct EverestSuspension EverestSuspension;

EverestSuspension *everest_suspension_new(const EverestLts *lts, EverestBudget *budget,
                                          GError **error);
/* Borrows `source`. */
EverestSuspension *everest_suspension_new_for_source(EverestSource *source, EverestBudget *budget,
                                                     GError **error);
void everest_suspension_free(EverestSuspension *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSuspension, everest_suspension_free)

guint32 everest_suspension_count(const EverestSuspension *self);
/* Ascending; borrowed until edges are next asked for. */
EverestIdSpan everest_suspension_members(const EverestSuspension *self, EverestSetId set);
/* Members that include all those with an edge for `label`. Repeated calls for a large set take
 * logarithmic time. Borrowed until the next call, or until edges are next asked for. */
EverestIdSpan everest_suspension_get_sources(EverestSuspension *self, EverestSetId set,
                                             EverestLabelId label);

/* The name of a lone member, or "{a b}". */
char *everest_suspension_name(const EverestSuspension *self, EverestSetId set);
/* The edges and states that it has gone through so far, as a measure of effort. */
guint64 everest_suspension_work(const EverestSuspension *self);

/* One edge for each label that the set enables, to the set after it: see everest_edges_follow().
 * out(set) is those whose label is an observation. They stay valid as long as `self`. */
gboolean everest_suspension_edges(EverestSuspension *self, EverestSetId set, EverestEdges *edges,
                                  EverestBudget *budget, GError **error);

/* A bit, 1 << kind, for each EverestLabelKind among the edges of `set`, which have been asked for.
 */
guint everest_suspension_get_label_kinds(const EverestSuspension *self, EverestSetId set);

/* A stable state of the set that does not accept `input`, or EVEREST_NONE. `input` may be
 * EVEREST_NONE, for a label that the model lacks. */
EverestStateId everest_suspension_refuser(const EverestSuspension *self, EverestSetId set,
                                          EverestLabelId input);

/* The whole automaton, numbered breadth first. */
EverestLts *everest_lts_determinise(const EverestLts *lts, EverestBudget *budget, GError **error);
