/* Learns a Mealy machine from a black box. With the same options, answers and number of copies, it
 * makes the same queries. */
#pragma once

#include "learning/black-box.h"

enum {
  EVEREST_DEFAULT_MAX_LEARNED_STATES = 5000,
  /* A query that contradicts an earlier one is repeated this often. If every repetition gives the
   * earlier answer, the other one is discarded; at most this many are, in one run. */
  EVEREST_LEARNING_RETRY_COUNT = 3,
};

typedef struct {
  guint32 state_count;
  guint32 round_count;
  guint64 input_count; /* sent to the black box */
  guint64 reset_count;
} EverestLearningProgress;

/* Traces are lists of label texts: each input, then its output or δ. */
typedef struct {
  const EverestLts *hypothesis;
  /* The black box's trace, whose last output the hypothesis does not give. Null in the last round
   * if testing found none, or was stopped. */
  const GPtrArray *counterexample;
  EverestLearningProgress progress; /* when the hypothesis was made */
} EverestLearningRound;

typedef struct {
  guint32 seed;
  guint extra_states;
  guint64 max_cost;   /* of inputs plus resets; 0 for no limit */
  guint32 max_states; /* 0 for EVEREST_DEFAULT_MAX_LEARNED_STATES */
  /* Null, or a Mealy machine that is expected to be similar. It may be partial or have other
   * labels; they are matched by name. */
  const EverestLts *reference;

  /* Each may be null. They run in the caller's thread, and their arguments are borrowed. */
  void (*on_round)(const EverestLearningRound *round, void *data);          /* at its end */
  void (*on_progress)(const EverestLearningProgress *progress, void *data); /* after every query */
  /* While a hypothesis is built, with its observed part; at intervals, and only if that grew. */
  void (*on_growth)(const EverestLts *hypothesis, void *data);
  void *data;
} EverestLearnerOptions;

typedef enum {
  EVEREST_LEARNING_FINISHED,
  EVEREST_LEARNING_COST_LIMIT,
  EVEREST_LEARNING_STATE_LIMIT,
  EVEREST_LEARNING_NONDETERMINISM,
  EVEREST_LEARNING_ERROR, /* of the budget or of the black box */
} EverestLearningStatus;

typedef struct {
  EverestLearningStatus status;
  GError *error; /* with EVEREST_LEARNING_ERROR */
  /* Never null. Unless learning finished, it lacks the transitions that were not observed. */
  EverestLts *hypothesis;
  /* A deterministic black box of at most this many states is equivalent to the hypothesis; 0 for no
   * guarantee. It allows for fewer than `extra_states` if their suite would be too large. */
  guint32 max_states;
  guint64 random_test_cost; /* of the random tests that the last hypothesis passed */
  EverestLearningProgress progress;
  /* With EVEREST_LEARNING_NONDETERMINISM: two traces that differ in their last output alone. */
  GPtrArray *conflicting_traces[2];
  guint discarded_answer_count;
  bool is_refuted; /* learning stopped with an observation that contradicts `hypothesis` */
  bool is_reference_ignored; /* it is not a deterministic Mealy machine */
} EverestLearningResult;

/* Never returns null. */
EverestLearningResult *everest_learn_machine(const EverestBlackBox *box,
                                             const EverestLearnerOptions *options,
                                             EverestBudget *budget);
void everest_learning_result_free(EverestLearningResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLearningResult, everest_learning_result_free)
