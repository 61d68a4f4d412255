/* A suite of any kind as a stream of tests. Immutable; threads may share it, each with a cursor. */
#pragma once

#include "generation/multigraph/size.h"
#include "generation/test.h"
#include "generation/traces.h"
#include "model/label-options.h"

typedef enum {
  EVEREST_SUITE_MULTIGRAPH,
  EVEREST_SUITE_TRACES, /* suite.jsonl and specification.aut */
  EVEREST_SUITE_GRAPHS, /* a folder of tests, or one */
} EverestSuiteKind;

typedef struct {
  EverestSuiteKind kind;
  char *path;                    /* where it was read, or NULL */
  EverestAlphabet *alphabet;     /* of all its tests */
  EverestLts *specification;     /* NULL for graphs */
  EverestMultigraph *multigraph; /* of that kind only */
  GPtrArray *tests;              /* EverestTest, of the other kinds only */
  /* Traces that catch every faulty deterministic Mealy machine of at most so many states; or 0. */
  guint32 mealy_bound;
  /* Of the whole suite: more than `tests` holds when those are the first TPs of a multigraph. */
  EverestSuiteSize size;
  EverestLabelOptions labels; /* with which the specification was read when it was generated */
  GPtrArray *warnings;
  EverestLts *oracle;   /* of graphs: the specification that they were generated from, or NULL */
  char *initial_output; /* of a Moore machine, which its tests leave out; or NULL */
  /* NULL, or the chart that judges its traces; `specification` is then only the part along them. */
  struct EverestSymbolicChart *chart;
  /* NULL, or the chart with time events that was unfolded for its tests. It judges programs. */
  struct EverestSymbolicChart *timed_chart;
  gboolean is_partial; /* `mealy_bound` holds only for the input sequences that are specified */
} EverestSuite;

/* Either of its charts, or NULL. */
static inline struct EverestSymbolicChart *everest_suite_get_chart(const EverestSuite *self)
{
  return self->chart ? self->chart : self->timed_chart;
}

/* What judges the behaviour beyond the tests' own ends; NULL if it is not known. */
static inline const EverestLts *everest_suite_get_oracle(const EverestSuite *self)
{
  return self->specification ? self->specification : self->oracle;
}

/* A multigraph, a test, a suite.jsonl, or a folder that holds a suite or tests. */
EverestSuite *everest_suite_open(const char *path, const EverestLabelOptions *labels,
                                 EverestBudget *budget, GError **error);

/* Refuses an LTS. */
gboolean everest_suite_check_type(EverestModelType type, GError **error);

EverestSuite *everest_suite_new_multigraph(const EverestLts *specification, guint32 max_states,
                                           EverestBudget *budget, GError **error);
/* `traces` are suspension traces of the specification, in its alphabet. `covers` is NULL, or holds
 * for each the list of the hidden interactions that it covers. When one is no such trace,
 * `stray`, unless NULL, receives its index. */
EverestSuite *everest_suite_new_traces(const EverestLts *specification, const EverestTraces *traces,
                                       const GPtrArray *covers, gsize *stray, EverestBudget *budget,
                                       GError **error);
/* Takes `tests`, at least one, and numbers them. */
EverestSuite *everest_suite_new_graphs(GPtrArray *tests);

EverestSuite *everest_suite_ref(const EverestSuite *self);
void everest_suite_unref(EverestSuite *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSuite, everest_suite_unref)

/* Of the first `tests` (0: all), every `shards`th, from number `shard` on. {0} is every test. */
typedef struct {
  guint64 tests;
  guint shard, shards;
} EverestSelection;

/* How many tests that is; G_MAXUINT64 when there are too many to say. */
guint64 everest_suite_count(const EverestSuite *self, EverestSelection selection);

typedef struct EverestSuiteCursor EverestSuiteCursor;

/* Borrows `suite`. */
EverestSuiteCursor *everest_suite_cursor_new(const EverestSuite *suite, EverestSelection selection);
void everest_suite_cursor_free(EverestSuiteCursor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSuiteCursor, everest_suite_cursor_free)

/* Sets `test` to a new reference, or to NULL after the last. FALSE when the budget is spent. */
gboolean everest_suite_cursor_next(EverestSuiteCursor *self, EverestTest **test,
                                   EverestBudget *budget, GError **error);
