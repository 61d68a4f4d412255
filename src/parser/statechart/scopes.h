/* Which vertex a name means. As in PlantUML, a name is one state in the whole diagram. It lies in
 * the block that first declares it or, when none does, in the one that first mentions it. Where
 * dotted names give several states one name, it means the one in the current block. */
#pragma once

#include "parser/statechart/statements.h"

typedef struct {
  EverestChart *chart;
  GHashTable *by_name;      /* vertices; the root for a name that several have */
  GHashTable *by_parent;    /* vertices, by "parent:name" */
  GHashTable *by_long_name; /* vertices */
  EverestKeyTable unnamed;  /* a region and a kind, with `unnamed_vertex` */
  EverestIds unnamed_vertex;
  EverestIds region_of; /* by statement: the region that it is written in */
} EverestScopes;

/* Gives a chart that has only its root every declared state. */
gboolean everest_scopes_declare(EverestScopes *self, EverestChart *chart,
                                const EverestStatements *statements, EverestBudget *budget,
                                GError **error);
void everest_scopes_clear(EverestScopes *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestScopes, everest_scopes_clear)

/* The vertex, new or not, that `mention` means on `line` of `region`; EVEREST_NONE on an error. */
guint32 everest_scopes_find(EverestScopes *self, EverestMention mention, guint32 region,
                            guint64 line, GError **error);
