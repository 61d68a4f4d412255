/* Learns a Mealy machine from a live program or from a model: `learn`. */
#pragma once

#include "jobs/model-input.h"
#include "jobs/outcome.h"
#include "sut/options.h"

enum {
  EVEREST_DEFAULT_STATE_LIMIT = 5000,
};

typedef struct {
  guint32 state_count, round_count;
  guint64 input_count, reset_count; /* that reached the program */
} EverestLearnStatistics;

/* Called on the job's threads, by one at a time. `hypothesis` is NULL unless it is new and the
 * request `keeps_rounds`. */
typedef void (*EverestLearnListener)(const EverestLearnStatistics *statistics,
                                     const EverestLts *hypothesis, gpointer data);

/* Everything is borrowed for the call. */
typedef struct {
  const EverestLiveOptions *live;
  EverestModelInput implementation; /* with a path, it is learned in place of a program */
  EverestModelInput reference;      /* optional */
  const EverestLabelOptions *labels;
  const char *inputs; /* a label list; or NULL for those of the mapping and the models */
  guint32 extra_states;
  guint32 state_limit; /* 0: the default */
  guint64 max_cost;    /* of inputs plus resets; 0: no limit */
  guint32 seed;
  const char *cache_path;  /* or NULL */
  const char *output_path; /* a DOT file, or NULL; a stopped run keeps a better model in it */
  gboolean keeps_rounds;
  EverestLearnListener listener;
  /* Optional; called like `listener` with each warning about the program, when it arises. */
  void (*warning_listener)(const char *warning, gpointer data);
  gpointer listener_data;
} EverestLearnRequest;

typedef struct {
  EverestLts *hypothesis;
  EverestLearnStatistics statistics; /* at its end */
  /* The inputs after which the program's output differs from the hypothesis's, or NULL. */
  GPtrArray *counterexample;
  char *predicted, *observed; /* for its last input; empty for silence */
  gboolean is_stopped;        /* before the hypothesis was tested to the end */
} EverestLearnRound;

typedef struct {
  char *implementation; /* the command, the address or the path */
  char *output_path;    /* NULL if nothing was written */
  EverestLts *model;    /* the last hypothesis, with its bound; NULL if there is none */
  GPtrArray *inputs;    /* label texts */
  EverestLearnStatistics statistics;
  guint64 random_test_cost; /* of the random tests that the last hypothesis passed */
  guint32 cached_count;     /* observations that were read from the cache */
  guint32 seed;
  GError *error;          /* what ended learning early, or NULL */
  GPtrArray *conflict[2]; /* two traces with the same inputs and different outputs, or NULL */
  GPtrArray *rounds;      /* EverestLearnRound; empty without `keeps_rounds` */
  GPtrArray *warnings;
} EverestLearnResult;

/* Fails for bad input. Whatever else ends learning early is the result's error. */
EverestLearnResult *everest_learn_run(const EverestLearnRequest *request, EverestBudget *budget,
                                      GError **error);
void everest_learn_result_free(EverestLearnResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLearnResult, everest_learn_result_free)

EverestOutcome everest_learn_get_outcome(const EverestLearnResult *self);

/* Writes a learned model as DOT, the one format that keeps its bound. `warnings` may be NULL. */
gboolean everest_learn_save_model(const EverestLts *model, const char *path, GPtrArray *warnings,
                                  EverestBudget *budget, GError **error);
