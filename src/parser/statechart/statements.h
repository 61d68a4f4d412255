/* A state diagram as a list of statements. Names and labels are still text, without markup. */
#pragma once

#include "parser/statechart/chart.h"

typedef enum {
  EVEREST_STATEMENT_STATE,       /* declares `from`; `text` is its long name, or NULL */
  EVEREST_STATEMENT_OPEN,        /* the block of the state just declared */
  EVEREST_STATEMENT_SEPARATOR,   /* the block's next region */
  EVEREST_STATEMENT_CLOSE,       /* always matches an OPEN */
  EVEREST_STATEMENT_DESCRIPTION, /* `from` : `text` */
  EVEREST_STATEMENT_TRANSITION,  /* `from` --> `to` : `text` */
} EverestStatementKind;

/* A vertex as it is written. [*] has no name, and is initial or final by the end that it is at. The
 * name of State[H] is the state's; [H] has none. */
typedef struct {
  const char *name;
  EverestVertexKind kind;
  bool is_plain_name; /* its dots do not qualify it */
} EverestMention;

typedef struct {
  EverestStatementKind kind;
  guint64 line;
  EverestMention from, to;
  const char *text;
} EverestStatement;

EVEREST_DEFINE_VEC(EverestStatements, EverestStatement);

/* Adds the vertices, transitions and labels of `statements` to `chart`. */
gboolean everest_chart_resolve(EverestChart *chart, const EverestStatements *statements,
                               EverestBudget *budget, GError **error);
