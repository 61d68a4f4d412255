/* The words for learning, shared by every output and the window. */
#pragma once

#include "jobs/learn.h"
#include "report/report.h"

/* Reports an EverestLearnResult. */
extern const EverestReporter everest_learn_reporter;

/* What was learned, and what it is guaranteed for; or why learning stopped. */
char *everest_learn_format_sentence(const EverestLearnResult *result);
/* "States: 7. Rounds: 2. Inputs: 1,200. Resets: 95." */
char *everest_learn_format_statistics(const EverestLearnStatistics *statistics);
/* The round's counterexample, or that it has none. */
char *everest_learn_format_round(const EverestLearnRound *round);
/* The two traces of `result->conflict`, a line each; NULL without a conflict. */
char *everest_learn_format_conflict(const EverestLearnResult *result);
