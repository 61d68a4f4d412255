#include "execution/verdict.h"

/* Absorbs the rounding of a decimal percentage. */
constexpr double TOLERANCE = 1e-12;

static bool has_min_coverage(const EverestRunFacts *facts)
{
  return facts->min_coverage <= 0 ||
         (facts->has_transition_count &&
          100 * (double)facts->covered_count >=
              (facts->min_coverage - TOLERANCE) * (double)facts->transition_count);
}

static EverestVerdict get_verdict(const EverestRunFacts *facts)
{
  if (facts->fail_count)
    return facts->is_prediction ? EVEREST_VERDICT_INCONCLUSIVE : EVEREST_VERDICT_FAIL;
  if (facts->is_interrupted)
    return EVEREST_VERDICT_UNDECIDED;
  return facts->has_refusal || facts->lacks_guarantee ||
                 (facts->inconclusive_count && !facts->pass_count) || !has_min_coverage(facts)
             ? EVEREST_VERDICT_INCONCLUSIVE
             : EVEREST_VERDICT_PASS;
}

EverestJudgement everest_judge_run(EverestRunFacts facts)
{
  EverestVerdict verdict = get_verdict(&facts);
  return (EverestJudgement){
      .verdict = verdict,
      .is_complete = verdict == EVEREST_VERDICT_PASS && facts.is_exhausted && facts.state_bound &&
                     !facts.inconclusive_count && !facts.has_known_faults,
      .is_within_bound = facts.state_count <= facts.state_bound,
      .has_min_coverage = has_min_coverage(&facts),
  };
}
