/* Which statements and branches have run, and which of them a generated test runs. */
#pragma once

#include "concolic/program.h"

#include <stdbool.h>

typedef enum {
  EVEREST_LINE_BLANK, /* has no statement */
  EVEREST_LINE_COVERED,
  EVEREST_LINE_PARTIAL,
  EVEREST_LINE_UNREACHED,
} EverestLineCoverage;

typedef struct {
  guint32 statements, statements_reached;
  guint32 branches, branches_reached;
  EverestIds lines; /* an EverestLineCoverage for each line number, up to the last statement's */
} EverestMpilCoverage;

/* A goal is an instruction with one way of leaving it. */
typedef struct {
  guint8 *goals;
  EverestIds untested; /* the goals of the current execution that no test had when it met them */
} EverestMpilGoals;

enum {
  EVEREST_GOAL_REACHED = 1 << 0,
  EVEREST_GOAL_TESTED = 1 << 1,
  EVEREST_GOAL_LISTED = 1 << 2, /* in `untested` */
  /* Each instruction has goals for going on, for jumping, and for faulting. */
  EVEREST_GOALS_EACH = 3,
};

void everest_mpil_goals_init(EverestMpilGoals *self, const EverestMpil *program);
void everest_mpil_goals_clear(EverestMpilGoals *self);

static inline void everest_mpil_goals_meet(EverestMpilGoals *self, guint32 instruction, bool jumped,
                                           bool faulted)
{
  guint32 goal = instruction * EVEREST_GOALS_EACH + jumped + 2 * faulted;
  if (G_LIKELY(self->goals[goal] & (EVEREST_GOAL_TESTED | EVEREST_GOAL_LISTED)))
    return;
  self->goals[goal] |= EVEREST_GOAL_REACHED | EVEREST_GOAL_LISTED;
  everest_vec_push(&self->untested, goal);
}

/* Takes the execution back to when `untested` had this length. */
void everest_mpil_goals_rewind(EverestMpilGoals *self, gsize length);
/* Makes the current execution a test: appends the lines, in order, on which it is the first. */
void everest_mpil_goals_claim(EverestMpilGoals *self, const EverestMpil *program,
                              EverestIds *lines);

/* Free `lines` with everest_vec_clear(). */
EverestMpilCoverage everest_mpil_goals_summarise(const EverestMpilGoals *self,
                                                 const EverestMpil *program);
/* The numbers of the lines that are covered in this way. */
EverestIds everest_mpil_coverage_lines(const EverestMpilCoverage *self, EverestLineCoverage kind);
