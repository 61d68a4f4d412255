/* Answers the learner's queries from the observation tree or else from the black box, and counts
 * their cost. The first failure is recorded in the result, and every later query fails. */
#pragma once

#include "learning/learner.h"
#include "learning/tree.h"

typedef struct {
  const EverestBlackBox *box;
  const EverestLearnerOptions *options;
  EverestBudget *budget;
  EverestLearningResult *result;
  EverestTree tree;
  EverestInterner outputs;
  guint32 counterexample;              /* the node at which a test last failed */
  const EverestMealy *growing_machine; /* for `on_growth`, or null */
  /* private */
  guint32 reported_state_count;
  gint64 next_growth_time;
  guint32 position; /* the node of copy 0, or EVEREST_NONE */
  EverestIds path;
} EverestTeacher;

/* Borrows its arguments. */
void everest_teacher_init(EverestTeacher *self, const EverestBlackBox *box,
                          const EverestLearnerOptions *options, EverestBudget *budget,
                          EverestLearningResult *result);
void everest_teacher_clear(EverestTeacher *self);

static inline bool everest_teacher_is_stopped(const EverestTeacher *self)
{
  return self->result->status != EVEREST_LEARNING_FINISHED;
}

static inline guint64 everest_teacher_get_cost(const EverestTeacher *self)
{
  return self->result->progress.input_count + self->result->progress.reset_count;
}

/* Both return false. The second takes `error`. */
bool everest_teacher_stop(EverestTeacher *self, EverestLearningStatus status);
bool everest_teacher_fail(EverestTeacher *self, GError *error);
/* Whether it may continue; stops it if the budget is spent. */
bool everest_teacher_check_budget(EverestTeacher *self);

/* The child of `node` for `input`; EVEREST_NONE after a failure, also when `node` is that. It needs
 * no reset if the last query ended at `node` or an ancestor. */
guint32 everest_teacher_query_input(EverestTeacher *self, guint32 node, guint32 input);
guint32 everest_teacher_query_word(EverestTeacher *self, guint32 node, const EverestIds *word);
/* The labels from the root to `node`. */
GPtrArray *everest_teacher_format_trace(EverestTeacher *self, guint32 node);

/* Puts the inputs of the next test in the empty `word`; false when there is none. */
typedef bool (*EverestNextTestFunc)(void *data, EverestIds *word);
/* Runs tests on all copies, except those that the tree answers, until the tree contradicts
 * `hypothesis`. Returns whether all passed. The tree must agree with `hypothesis` at the start. */
bool everest_teacher_run_tests(EverestTeacher *self, const EverestMealy *hypothesis,
                               EverestNextTestFunc next_test, void *data);

/* For test-batch.c. */

/* Whether `cost` more is within the limit; stops otherwise. */
bool everest_teacher_admit_cost(EverestTeacher *self, guint64 cost);
/* Adds an observation, and returns its node. If the tree has another output, resolves the conflict
 * and returns EVEREST_NONE. */
guint32 everest_teacher_record_output(EverestTeacher *self, guint32 node, guint32 input,
                                      guint32 output);
/* Ends the query of copy 0, and reports the progress. */
void everest_teacher_end_query(EverestTeacher *self);
