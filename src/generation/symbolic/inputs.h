/* Concrete labels for the parameters of a symbolic model's inputs and outputs. */
#pragma once

#include "generation/symbolic/model.h"

/* A transition that may take an input in one state of a node. */
typedef struct {
  guint32 state, transition;
  EverestMove move;
} EverestCandidate;

EVEREST_DEFINE_VEC(EverestCandidates, EverestCandidate);

typedef enum : guint8 {
  EVEREST_SAMPLE_RANDOM, /* uniform, small, extreme, or the value of a variable */
  EVEREST_SAMPLE_LOW,
  EVEREST_SAMPLE_HIGH,
} EverestSampleKind;

/* Replaces `candidates` by those of `node`, time events included. */
void everest_symbolic_list_candidates(EverestSymbolicModel *self, guint32 node,
                                      EverestCandidates *candidates);
/* Replaces `arguments` by values for `action`, which may be null, in `state`. */
void everest_symbolic_sample_arguments(EverestSymbolicModel *self, guint32 state,
                                       const EverestChartAction *action, EverestSampleKind kind,
                                       GRand *random, EverestArguments *arguments);
/* Replaces `labels` by the outputs of `node`, with random parameters, and δ if it is allowed. */
void everest_symbolic_list_observations(EverestSymbolicModel *self, guint32 node, GRand *random,
                                        EverestIds *labels);
/* Appends their texts, in which a parameter is its declaration: "!granted(token: int)". */
void everest_symbolic_describe_observations(EverestSymbolicModel *self, guint32 node,
                                            GPtrArray *texts);

/* An input of `candidate`, often at a boundary. Its guard may be false. */
EverestLabelId everest_symbolic_sample_input(EverestSymbolicModel *self,
                                             const EverestCandidate *candidate, GRand *random);
/* Sets `input` to a specified one, often at a boundary, or to EVEREST_NONE if it finds none. It is
 * a time event only if that lasts `max_wait_us` at most, and then only if it finds no other. */
[[nodiscard]] bool everest_symbolic_select_input(EverestSymbolicModel *self, guint32 node,
                                                 gint64 max_wait_us, GRand *random,
                                                 EverestLabelId *input, GError **error);

/* Appends the boundary goals that `input` meets, given the `candidates` of a node. It omits those
 * that are non-zero in `skipped`, which may be null. */
void everest_symbolic_list_boundaries(EverestSymbolicModel *self,
                                      const EverestCandidates *candidates, EverestLabelId input,
                                      const guint8 *skipped, EverestIds *goals);
/* Returns an input that meets the same boundary in `node` as `input` did in `original_node`, or
 * else `input`. So a repeated trace withdraws the current balance, and returns the current token.
 */
EverestLabelId everest_symbolic_adapt_input(EverestSymbolicModel *self, guint32 original_node,
                                            EverestLabelId input, guint32 node);

/* Sets `candidate` and `arguments` to those of `input` in `node`; false if it has none. */
bool everest_symbolic_parse_input(EverestSymbolicModel *self, guint32 node, EverestLabelId input,
                                  EverestCandidate *candidate, EverestArguments *arguments);
/* The range from which values of an integer `domain` are sampled. */
EverestRange everest_domain_get_sampled_range(const EverestDomain *domain);
