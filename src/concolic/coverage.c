#include "concolic/coverage.h"

#include "expression/expression.h"

void everest_mpil_goals_init(EverestMpilGoals *self, const EverestMpil *program)
{
  *self = (EverestMpilGoals){.goals = g_new0(guint8, program->code.len * EVEREST_GOALS_EACH)};
}

void everest_mpil_goals_clear(EverestMpilGoals *self)
{
  g_free(self->goals);
  everest_vec_clear(&self->untested);
}

void everest_mpil_goals_rewind(EverestMpilGoals *self, gsize length)
{
  while (self->untested.len > length)
    self->goals[everest_vec_pop(&self->untested)] &= (guint8)~EVEREST_GOAL_LISTED;
}

void everest_mpil_goals_claim(EverestMpilGoals *self, const EverestMpil *program, EverestIds *lines)
{
  for (gsize i = self->untested.len; i-- > 0;) {
    guint32 goal = self->untested.data[i];
    if (self->goals[goal] & EVEREST_GOAL_TESTED)
      break;
    self->goals[goal] |= EVEREST_GOAL_TESTED;
    const EverestMpilInstruction *instruction = &program->code.data[goal / EVEREST_GOALS_EACH];
    if (instruction->is_statement)
      everest_vec_push(lines, instruction->place.line);
  }
  if (lines->len)
    lines->len = everest_sort_ids(lines->data, lines->len);
}

static EverestLineCoverage count_statement(EverestMpilCoverage *coverage,
                                           const EverestMpilInstruction *statement,
                                           const guint8 *goals)
{
  gboolean reached = goals[0] || goals[1] || goals[2];
  coverage->statements++;
  coverage->statements_reached += reached;
  gboolean whole = TRUE;
  /* `while (1)` does not branch. */
  if (statement->action == EVEREST_MPIL_BRANCH && statement->expression->op != EVEREST_OP_NUMBER) {
    coverage->branches += 2;
    coverage->branches_reached += (goals[0] != 0) + (goals[1] != 0);
    whole = goals[0] && goals[1];
  }
  if (!reached)
    return EVEREST_LINE_UNREACHED;
  return whole ? EVEREST_LINE_COVERED : EVEREST_LINE_PARTIAL;
}

EverestMpilCoverage everest_mpil_goals_summarise(const EverestMpilGoals *self,
                                                 const EverestMpil *program)
{
  EverestMpilCoverage coverage = {0};
  for (gsize i = 0; i < program->code.len; i++) {
    const EverestMpilInstruction *statement = &program->code.data[i];
    if (!statement->is_statement)
      continue;
    EverestLineCoverage own =
        count_statement(&coverage, statement, self->goals + i * EVEREST_GOALS_EACH);
    everest_ids_extend(&coverage.lines, statement->place.line + 1, EVEREST_LINE_BLANK);
    guint32 *line = &coverage.lines.data[statement->place.line];
    *line = *line == EVEREST_LINE_BLANK || *line == own ? own : EVEREST_LINE_PARTIAL;
  }
  return coverage;
}

EverestIds everest_mpil_coverage_lines(const EverestMpilCoverage *self, EverestLineCoverage kind)
{
  EverestIds lines = {0};
  for (guint32 line = 0; line < self->lines.len; line++)
    if (self->lines.data[line] == kind)
      everest_vec_push(&lines, line);
  return lines;
}
