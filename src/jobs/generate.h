/* Makes a suite by any method, and saves it: `generate`, and the Generate buttons. */
#pragma once

#include "generation/suite.h"
#include "jobs/compose.h"

typedef enum {
  EVEREST_METHOD_MULTIGRAPH,
  EVEREST_METHOD_COMPLETE,
  EVEREST_METHOD_COVER,
  EVEREST_METHOD_PURPOSE,
  EVEREST_METHOD_COUNT,
} EverestMethod;

typedef enum {
  EVEREST_SUITE_FORMAT_EVEREST,
  EVEREST_SUITE_FORMAT_GRAPHWALKER, /* also GraphWalker's offline paths */
} EverestSuiteFormat;

enum {
  EVEREST_DEFAULT_TEST_PURPOSES = 10,
};

/* As the command line spells it. */
const char *everest_method_name(EverestMethod method);

/* Everything is borrowed for the call. */
typedef struct {
  const EverestModelInput *specifications; /* several are components, which are composed */
  gsize specification_count;
  const EverestLabelOptions *labels;
  EverestMethod method;
  guint32 max_states;         /* multigraph; 0: as many as the specification has */
  guint64 purposes;           /* multigraph: how many to save, which may be none */
  guint extra_states;         /* complete */
  const char *purpose;        /* purpose: its file */
  gboolean complete_graph;    /* purpose */
  guint listed;               /* how many tests the result is to hold at most */
  const char *const *buffers; /* between components: see EverestComposeRequest */
  guint depth; /* cover: the length of the sequences of transitions to take; 0 means 1 */
  EverestSuiteFormat format; /* cover */
} EverestGenerateRequest;

typedef struct {
  EverestMethod method;
  EverestSuite *suite;
  guint64 count;                  /* of the tests that saving writes */
  guint64 inputs;                 /* that those send, each on its own way */
  GPtrArray *tests;               /* EverestTest: the first of them */
  char *folder;                   /* once it is saved */
  GPtrArray *sources;             /* the files that were read */
  EverestComposeResult *composed; /* or NULL */
  GPtrArray *warnings;

  guint32 minimal_states;                     /* complete */
  guint64 covered, unreachable, interactions; /* cover */
  gboolean complete_graph;                    /* purpose */
  guint depth;                                /* cover: at least 1 */
  guint64 sequence_count;                     /* cover: of `depth` transitions, that are covered */
  GPtrArray *offline_paths;                   /* a text for each test, or NULL */
  GPtrArray *covered_requirements, *uncovered_requirements; /* cover; NULL if the model has none */
} EverestGenerateResult;

/* Writes nothing, so that the suite's size can be shown first. */
EverestGenerateResult *everest_generate(const EverestGenerateRequest *request,
                                        EverestBudget *budget, GError **error);
gboolean everest_generate_save(EverestGenerateResult *self, const char *folder,
                               EverestBudget *budget, GError **error);
void everest_generate_result_free(EverestGenerateResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestGenerateResult, everest_generate_result_free)
