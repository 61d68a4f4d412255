/* Components, and who talks to whom.
 *
 * A send and a receive of one name, in two components, happen together and are hidden; every other
 * label stays visible. The label `conn.event` is on the connection `conn`; any other label is a
 * connection of its own. A link is all that two components say to each other. */
#pragma once

#include "base/error.h"
#include "model/lts.h"

enum {
  EVEREST_MAX_COMPONENTS = 500,
};

/* One component's side of a hidden event. */
typedef struct {
  guint32 component;
  EverestLabelId label; /* in that component's alphabet */
  guint32 peer;         /* the port that it synchronises with */
  guint32 link;
  gboolean sends;    /* exactly one of two peers does */
  gboolean listens;  /* the label is not a send: a plain label is neither, and both sides listen */
  const char *event; /* "timing.start" */
} EverestPort;

typedef struct {
  char *name; /* unique: the file's name without its extension */
  EverestLts *model;
  guint32 *port_of;           /* by label: its port, or EVEREST_NONE */
  EverestLabelId *visible_as; /* by label without a port: its id in the network's alphabet */
  EverestEdge *edge_index;    /* for steps.h */
} EverestComponent;

/* A label on a connection between two components that the other one lacks. */
typedef struct {
  guint32 component, other;
  gboolean sends;
  const char *event;
  /* The connection is private: they synchronise on it, or it is a gate with values. The label
   * stays visible unless the network comes from everest_network_connect(). */
  gboolean is_blocked;
  EverestLabelId label; /* in the component's alphabet; EVEREST_NONE in such a network */
} EverestUnmatched;

/* Immutable; threads may share it. */
typedef struct {
  EverestComponent *components;
  guint32 component_count;
  EverestAlphabet *alphabet; /* the labels that stay visible */
  EVEREST_VEC(EverestPort) ports;
  guint32 link_count;
  EVEREST_VEC(EverestUnmatched) unmatched;
  /* private */
  GStringChunk *strings;
} EverestNetwork;

/* The line of a model's file at which it first uses a label, or 0. */
typedef guint64 (*EverestLocateFunc)(const EverestLts *model, EverestLabelId label);

/* `models` holds at least one EverestLts. Refuses three components on one connection, at the line
 * that `locate`, which may be NULL, gives. */
EverestNetwork *everest_network_new(const GPtrArray *models, EverestLocateFunc locate,
                                    GError **error);
/* The same, but all labels `gate(values)` are one connection for each name in `gates`, which may be
 * NULL. */
EverestNetwork *everest_network_new_with_gates(const GPtrArray *models, const GPtrArray *gates,
                                               EverestLocateFunc locate, GError **error);
EverestNetwork *everest_network_ref(const EverestNetwork *self);
/* Releases a reference. */
void everest_network_free(EverestNetwork *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestNetwork, everest_network_free)

static inline guint32 everest_network_partner(const EverestNetwork *self, guint32 port)
{
  return self->ports.data[self->ports.data[port].peer].component;
}
