/* What the passes of everest_chart_compile() share. */
#pragma once

#include "base/string-list.h"
#include "parser/statechart/data/call.h"
#include "parser/statechart/data/data.h"

typedef struct {
  EverestChart *chart;
  EverestChartData *data;
  GPtrArray *lines;               /* pointers into the source text */
  EverestInterner variable_names; /* parallel to the variables */
  EverestInterner constant_names; /* enumeration values included */
  EVEREST_VEC(EverestExpression) constants;
  EverestInterner parameter_names;
  GPtrArray *literal_labels; /* for a note */
  EverestIds *incoming;      /* by pseudostate: transitions */
  guint32 *visited_by;       /* by vertex: the last search for a parameter */
  guint32 search_count;
  bool has_explicit_types; /* a declaration or a parameter */
  EverestBudget *budget;
  GError **error;
} EverestChartCompiler;

/* Where an expression stands, and what resolving its names has found. */
typedef struct {
  EverestChartCompiler *compiler;
  guint32 transition;           /* or EVEREST_NONE */
  guint32 first_action, action; /* the actions between may bind parameters */
  bool is_constant;             /* only constants are allowed */
  bool has_name, has_string, has_environment;
  bool is_fatal; /* the error is not one of syntax, so the text is no prose */
} EverestNameScope;

/* An EverestResolver for an EverestNameScope. */
bool everest_scope_resolve(EverestScanner *scanner, EverestExpression *leaf, gpointer data);
/* Parses all of `text`, without checking types. */
EverestExpression *everest_scope_parse(EverestNameScope *scope, const char *text,
                                       EverestPlace start, EverestDialect dialect, GError **error);
/* Returns the parameter `name` that is visible in `scope`, or nullptr. `is_ambiguous` is set if it
 * is bound on some paths only. */
const EverestChartArgument *everest_scope_find_parameter(const EverestNameScope *scope,
                                                         const char *name, bool *is_ambiguous);
/* Sets `leaf` to the environment value `name`, whose type is EVEREST_TYPE_ANY until inferred. */
void everest_compiler_add_environment(EverestChartCompiler *self, const char *name,
                                      EverestExpression *leaf);
/* Returns `text` as `line` of the source spaces it, and sets `start` to its location. */
char *everest_compiler_locate(const EverestChartCompiler *self, guint32 line, const char *text,
                              EverestPlace *start);

/* Splits the label of `action`, without its marker, as the source spaces it. */
void everest_compiler_locate_call(const EverestChartCompiler *self,
                                  const EverestChartAction *action, EverestCall *call);
/* Notes that the label of `action` looks as if it had values, but is kept as written. */
void everest_compiler_warn_of_label(EverestChartCompiler *self, const EverestChartAction *action);

/* Parses a type, and makes its symbols constants. */
EverestDomain everest_compiler_read_domain(EverestChartCompiler *self, EverestScanner *scanner);
/* Takes `domain`, and returns the index of the variable. */
guint32 everest_compiler_add_variable(EverestChartCompiler *self, const char *name,
                                      EverestDomain domain, guint32 line);
/* Checks types, and that an enumeration value belongs to the variable that it is compared with. */
[[nodiscard]] bool everest_compiler_check_types(const EverestChartCompiler *self,
                                                EverestExpression *expression);

/* The passes, in order. */
[[nodiscard]] bool everest_compiler_read_declarations(EverestChartCompiler *self);
[[nodiscard]] bool everest_compiler_read_signatures(EverestChartCompiler *self);
[[nodiscard]] bool everest_compiler_compile_actions(EverestChartCompiler *self);
[[nodiscard]] bool everest_compiler_compile_guards(EverestChartCompiler *self);
[[nodiscard]] bool everest_compiler_build_conditions(EverestChartCompiler *self);

static inline guint32 everest_find_name(const EverestInterner *names, const char *name)
{
  return everest_interner_find_string(names, name, strlen(name));
}

static inline guint32 everest_add_name(EverestInterner *names, const char *name)
{
  return everest_interner_add_string(names, name, strlen(name));
}

static inline EverestNameScope everest_compiler_get_scope(EverestChartCompiler *self, guint32 index)
{
  const EverestChartAction *action = &self->data->actions.data[index];
  return (EverestNameScope){self, action->transition, action->first_sibling, .action = index};
}

/* In a GraphWalker model, whose lines may be long, makes the compiler's error quote `script` and
 * name the edge of `transition`, which may be EVEREST_NONE. Returns false. */
bool everest_compiler_add_script_to_error(const EverestChartCompiler *self, guint32 transition,
                                          const char *script, bool is_guard);
