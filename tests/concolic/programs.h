/* Small message-passing programs for tests. */
#pragma once

#include "concolic/search.h"
#include "concolic/system.h"
#include "support/support.h"

enum {
  RANDOM_INPUTS = 2,
  RANDOM_INPUT_LOW = -1,
  RANDOM_INPUT_HIGH = 2,
};

/* A seeded program that always ends. Its inputs are assumed to lie in the range above. With
 * `inputs`, it is the same program, line for line, with those numbers in their place. */
EverestMpil *random_program(guint32 seed, const int *inputs);
/* How many seeds to try: `usual`, times EVEREST_TEST_SCALE if that is set. */
guint32 seed_count(guint32 usual);

EverestMpil *parse_program(const char *text);
/* Keeps going, and must not fail. */
EverestMpilFindings *search_program(const EverestMpil *program, EverestDelivery delivery,
                                    EverestSolver *solver);

GHashTable *string_set_new(void);
void assert_same_set(GHashTable *a, GHashTable *b, const EverestMpil *program, const char *what);
/* Adds the kind and the place of each fault. */
void add_faults(GHashTable *set, const EverestMpilFindings *findings);
/* Saves and replays each fault and each test. */
void assert_replays(const EverestMpilFindings *findings, const EverestMpil *program);
