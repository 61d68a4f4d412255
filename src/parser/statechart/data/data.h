/* The compiled variables, guards and actions of a chart. Immutable once the chart is read.
 *
 * Values lie in an array of slots: the variables, and then the parameters, which are 0 between
 * steps. A list takes one slot for its length and one for each item. In expressions, a leaf
 * EVEREST_OP_VARIABLE is a slot, and a leaf EVEREST_OP_PARAMETER is an environment value. */
#pragma once

#include "expression/domain.h"
#include "parser/statechart/chart.h"

typedef struct {
  const char *name;
  EverestDomain domain;
  guint32 slot;
  guint32 line;
  bool is_declared;
  bool is_environment; /* some value assigned to it cannot be computed; its slots are unused */
} EverestChartVariable;

/* A computed value of an output, or a parameter: the sender of the label chooses its value. */
typedef struct {
  EverestExpression *value; /* nullptr for a parameter */
  const char *name;
  EverestDomain domain;
  guint32 slot;
} EverestChartArgument;

typedef enum : guint8 {
  EVEREST_ACTION_LABEL, /* an input or an output */
  EVEREST_ACTION_ASSIGN,
  EVEREST_ACTION_FORGET, /* an assignment to an environment value */
} EverestChartActionKind;

/* One occurrence of a trigger or a step. */
typedef struct {
  EverestChartActionKind kind;
  guint32 label; /* in the chart's `labels`; for an assignment, see everest_chart_add_label() */
  guint32 line;
  guint32 transition;    /* or EVEREST_NONE, on entry and exit */
  guint32 first_sibling; /* the actions from this one on may bind parameters for it */
  /* A label. */
  const char *name; /* with its marker, "?withdraw"; the whole label if it has no arguments */
  EVEREST_VEC(EverestChartArgument) arguments;
  gint64 duration_us; /* of a time event; otherwise negative */
  /* An assignment. */
  guint32 variable;
  guint32 column;
  EverestExpression *value;
} EverestChartAction;

typedef struct {
  guint32 trigger;          /* an action, or EVEREST_NONE */
  EverestExpression *guard; /* as written; nullptr for none and for [else] */
  /* All that must hold for it to fire, unless an inner transition does: the guard, the meaning of
   * [else], its own parameters' ranges, and a path through junctions. nullptr is true. */
  const EverestExpression *condition;
  bool reads_environment; /* `condition` does */
} EverestTransitionData;

struct EverestChartData {
  EVEREST_VEC(EverestChartVariable) variables;
  EverestValues initial_values; /* by slot */
  guint32 first_parameter_slot;
  EverestInterner symbols; /* the values of enumerations */
  EverestInterner environment_names;
  EVEREST_VEC(EverestDomain) environment_domains;
  EVEREST_VEC(EverestChartAction) actions;
  EverestTransitionData *transitions; /* parallel to the chart's */
  /* By label of a trigger: an action whose domains enclose those of all its transitions. */
  guint32 *events;
  bool is_plain;                /* it has no variable, guard or argument */
  bool branches_on_environment; /* a guard of a pseudostate reads an environment value */
  /* private */
  gsize transition_count;
  GPtrArray *shared_nodes; /* of conditions, which borrow their operands */
};

/* Sets the `data` of a normalised chart, and turns the labels of its steps, entries and exits into
 * actions. `source` is the text of its file, for columns. */
[[nodiscard]] bool everest_chart_compile(EverestChart *chart, const char *source,
                                         EverestBudget *budget, GError **error);
void everest_chart_data_free(EverestChartData *self);

/* Appends "tries=2, open=true" for the variables in `values`. */
void everest_chart_data_append_variables(const EverestChartData *self, const EverestValue *values,
                                         GString *text);
