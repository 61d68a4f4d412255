/* What enters and leaves one state, and a shortest path to it. */
#pragma once

#include "layout/arcs.h"

enum {
  EVEREST_MAX_DETAIL_ROWS = 30, /* in each section */
};

/* Arcs with the same other end and the same output. */
typedef struct {
  EverestStateId state; /* the other end; for a step of the path, its target */
  char *state_name;
  char *inputs; /* separated by ", " */
  char *output; /* "/ x", or empty */
  guint32 arc_count;
} EverestDetailRow;

typedef struct {
  EVEREST_VEC(EverestDetailRow) rows;
  guint32 arc_count;     /* including the omitted ones */
  guint32 omitted_count; /* arcs in no row; of the path, its first steps */
} EverestDetailSection;

/* Immutable and reference-counted. */
typedef struct {
  EverestStateId state;
  char *name;
  EverestDetailSection outgoing, loops, incoming, path;
  gboolean is_reachable;
} EverestStateDetails;

EverestStateDetails *everest_state_details_new(const EverestView *view, EverestStateId state,
                                               EverestBudget *budget, GError **error);
EverestStateDetails *everest_state_details_ref(const EverestStateDetails *self);
void everest_state_details_unref(EverestStateDetails *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestStateDetails, everest_state_details_unref)
