/* How two models differ: in their traces, and as changes that turn the first, A, into the second,
 * B. In each array of two, index 0 is for A and index 1 for B. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

enum {
  EVEREST_MAX_MATCHED_TRANSITIONS = 1000000, /* of each model */
  EVEREST_DEFAULT_LISTED_CHANGES = 2000,
  EVEREST_MAX_LISTED_CHANGES = 100000,
  EVEREST_MAX_LEGIBLE_CHANGES = 12, /* in one picture */
};

typedef enum {
  EVEREST_CHANGE_ADDED,
  EVEREST_CHANGE_REMOVED,
  EVEREST_CHANGE_OUTPUT,
  EVEREST_CHANGE_TARGET,
  EVEREST_CHANGE_KIND_COUNT,
} EverestChangeKind;

/* A change of one transition. What a model lacks is NULL, or EVEREST_NONE. */
typedef struct {
  EverestChangeKind kind;
  char *states[2];  /* the names of the transition's source */
  char *targets[2]; /* and of its target */
  char *input;      /* the text of its first label; NULL if that is an output */
  char *outputs[2]; /* the texts of its other labels; also NULL if there are none */
  /* A shortest trace to the source in the model `trace_side`; NULL if the source is unreachable. */
  GPtrArray *trace;
  int trace_side;
  guint32 nodes[2], transitions[2]; /* indices in the alignment */
  /* With a value above 1, only one model has `input`, on that many transitions, and reports show
   * them as one entry. Otherwise 0. */
  guint group_size;
  gboolean starts_group; /* it is the first listed change of those */
} EverestChange;

/* A trace that only the model `side` has. Both have all its proper prefixes. */
typedef struct {
  int side;
  GPtrArray *trace;
} EverestExclusiveTrace;

typedef enum {
  EVEREST_DIFF_MATCHED,
  EVEREST_DIFF_DISJOINT,  /* no matching: the models share no visible label */
  EVEREST_DIFF_TOO_LARGE, /* no matching: see EVEREST_MAX_MATCHED_TRANSITIONS */
} EverestDiffMode;

typedef struct {
  EverestLts *models[2];
  gboolean is_equivalent; /* the same traces, with δ in an IOLTS */
  EverestDiffMode mode;
  GPtrArray *exclusive_traces; /* EverestExclusiveTrace, shortest first */

  /* The rest is empty or 0 without a matching. */
  GPtrArray *changes; /* EverestChange, by state, nearest first; there may be more than these */
  guint change_count, change_counts[EVEREST_CHANGE_KIND_COUNT];
  guint unchanged_count;          /* of transitions */
  guint transition_counts[2];     /* a Mealy pair is one */
  GPtrArray *unmatched_states[2]; /* names */
  struct EverestAlignment *alignment;
} EverestDifference;

typedef struct {
  guint max_change_count;     /* how many to list; 0 for EVEREST_DEFAULT_LISTED_CHANGES */
  guint max_transition_count; /* 0 for EVEREST_MAX_MATCHED_TRANSITIONS */
} EverestDiffOptions;

/* Returns NULL for models that cannot be compared, or a spent budget. */
EverestDifference *everest_difference_compute(const EverestLts *a, const EverestLts *b,
                                              EverestDiffOptions options, EverestBudget *budget,
                                              GError **error);
void everest_difference_free(EverestDifference *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestDifference, everest_difference_free)

/* Returns the index in `difference->changes` after the last change with the state of `index`. */
guint everest_difference_find_state_end(const EverestDifference *difference, guint index);
/* "s1 | q3": the name of the node of the model `side`, with its partner's if that differs. */
char *everest_difference_format_node(const EverestDifference *difference, int side, guint32 node);
/* The same for the target of `change` in the model `side`; with "− " or "+ " if it is unmatched. */
char *everest_difference_format_target(const EverestDifference *difference,
                                       const EverestChange *change, int side);
/* Returns the number of listed changes without a `group_size`. */
guint everest_difference_count_ungrouped(const EverestDifference *difference);
