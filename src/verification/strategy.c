#include "verification/strategy.h"

#include "base/error.h"
#include "verification/listing.h"
#include "verification/twins.h"

/* How much work a search gets: a fixed amount, and more for each state and edge of the models. */
typedef struct {
  guint64 fixed, per_element;
} Allowance;

static const Allowance BEFORE_REDUCING = {100000, 1};
static const Allowance BEFORE_LISTING_REDUCED = {1000000, 2};
static const Allowance FOR_EXTRAS = {20000000, 16}; /* what the verdict does not depend on */
static const Allowance FOR_SUMMARY = {2000000, 0};
static const Allowance FOR_DISTINCT_SUMMARY = {2000000, 4};
static const Allowance UNLIMITED = {G_MAXUINT64, 0};

constexpr guint64 MIN_WORK_DIVISOR = 8;

static gboolean set_up(const EverestPlan *plan, EverestFormKind kind, Allowance allowance,
                       EverestSearch *search, EverestBudget *budget, GError **error)
{
  const EverestForm *forms[2];
  if (!everest_prepared_forms((EverestPrepared *[]){plan->specification, plan->implementation},
                              kind, forms, budget, error))
    return FALSE;
  guint64 size = 0;
  for (int i = 0; i < 2; i++)
    size += (guint64)everest_lts_edge_count(forms[i]->lts) + forms[i]->lts->state_count;
  *search = (EverestSearch){
      .question = plan->question,
      .specification = forms[0],
      .implementation = forms[1],
      .faults = 1,
      .work_limit = allowance.fixed + allowance.per_element * size,
  };
  return TRUE;
}

static gboolean decide(const EverestPlan *plan, EverestFindings *findings, EverestBudget *budget,
                       GError **error)
{
  EverestStrategy strategy = plan->first;
  EverestFormKind plain_form = plan->specification->lts->alphabet->type == EVEREST_MODEL_LTS
                                   ? EVEREST_FORM_ORIGINAL
                                   : EVEREST_FORM_COLLAPSED;
  g_autofree EverestStateId *twins = NULL;
  do {
    gboolean plain = strategy == EVEREST_STRATEGY_PLAIN;
    EverestSearch search;
    if (!set_up(plan, plain ? plain_form : EVEREST_FORM_REDUCED,
                plain ? BEFORE_REDUCING : UNLIMITED, &search, budget, error))
      return FALSE;
    if (!plain && !twins && !search.specification->summary) {
      twins =
          everest_twins_find(search.specification->lts, search.implementation->lts, budget, error);
      if (!twins)
        return FALSE;
    }
    if (plain)
      search.min_work_limit = MAX(BEFORE_REDUCING.fixed, search.work_limit / MIN_WORK_DIVISOR);
    search.twins = twins;
    search.prune = strategy++ == EVEREST_STRATEGY_PRUNED;
    everest_findings_clear(findings);
    if (!everest_search_pairs(&search, findings, budget, error))
      return FALSE;
  } while (findings->gave_up);
  return TRUE;
}

static gboolean settle_refusal(const EverestPlan *plan, EverestFindings *findings,
                               EverestBudget *budget, GError **error)
{
  EverestSearch search;
  g_auto(EverestFindings) exact = {0};
  if (!set_up(plan, EVEREST_FORM_REDUCED, FOR_EXTRAS, &search, budget, error) ||
      !everest_search_pairs(&search, &exact, budget, error))
    return FALSE;
  if (exact.refuses || !exact.gave_up) {
    everest_findings_take(findings, &exact);
    findings->gave_up = FALSE;
  }
  return TRUE;
}

static gboolean list_in_form(const EverestPlan *plan, EverestFormKind kind,
                             EverestFindings *findings, EverestBudget *budget, GError **error)
{
  EverestSearch search;
  if (!set_up(plan, kind, kind == EVEREST_FORM_REDUCED ? FOR_EXTRAS : BEFORE_LISTING_REDUCED,
              &search, budget, error))
    return FALSE;
  search.faults = plan->tests;
  /* Distinct faults are the user's own states and transitions, equivalent or not. */
  if (plan->distinct)
    search.implementation =
        everest_prepared_form(plan->implementation, EVEREST_FORM_COLLAPSED, budget, error);
  g_auto(EverestFindings) listed = {0};
  if (!search.implementation || !(plan->distinct ? everest_search_pairs : everest_list_traces)(
                                    &search, &listed, budget, error))
    return FALSE;
  if (!listed.gave_up || listed.faults.len >= findings->faults.len)
    everest_findings_take(findings, &listed);
  return TRUE;
}

static gboolean list(const EverestPlan *plan, EverestFindings *findings, EverestBudget *budget,
                     GError **error)
{
  findings->gave_up = TRUE;
  if (plan->first == EVEREST_STRATEGY_PLAIN &&
      !list_in_form(plan, EVEREST_FORM_COLLAPSED, findings, budget, error))
    return FALSE;
  return !findings->gave_up || list_in_form(plan, EVEREST_FORM_REDUCED, findings, budget, error);
}

gboolean everest_plan_run(const EverestPlan *plan, EverestFindings *findings, EverestBudget *budget,
                          GError **error)
{
  if (!decide(plan, findings, budget, error))
    return FALSE;
  g_autoptr(GError) stopped = NULL;
  if (plan->is_input_enabled)
    findings->refusal_unsure = false;
  if (findings->faults.len) {
    findings->faults.data[0].source = EVEREST_NONE;
    if (plan->tests > 1 || plan->distinct || findings->out_of_order)
      list(plan, findings, budget, &stopped);
  } else if (findings->refusal_unsure) {
    settle_refusal(plan, findings, budget, &stopped);
  }
  /* The verdict is proved by now, and a limit only shortens what is said beside it. */
  if (!stopped || stopped->code == EVEREST_ERROR_LIMIT)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&stopped));
  return FALSE;
}

bool everest_plan_find_distinct_faults(const EverestPlan *plan, guint shortest_length,
                                       EverestFindings *findings, EverestBudget *budget,
                                       GError **error)
{
  constexpr guint MIN_FAULT_COUNT = 10;
  constexpr guint64 MAX_REPLAY_WORK = 4000000;
  constexpr guint64 STEP_COST = 16;
  EverestSearch search;
  if (!set_up(plan, EVEREST_FORM_COLLAPSED, plan->distinct ? FOR_DISTINCT_SUMMARY : FOR_SUMMARY,
              &search, budget, error))
    return false;
  /* Each fault is replayed, and one step of a nondeterministic model may visit all its states. */
  guint64 step_cost = STEP_COST;
  if (!search.specification->summary)
    step_cost += plan->specification->lts->state_count / STEP_COST;
  if (!search.implementation->summary)
    step_cost += plan->implementation->lts->state_count / STEP_COST;
  guint64 max_replay_count = MAX_REPLAY_WORK / step_cost / (shortest_length + 1);
  search.faults =
      (guint)CLAMP(max_replay_count, MIN_FAULT_COUNT, EVEREST_MAX_SUMMARIZED_FAULTS) + 1;
  search.stops_at_fault = !plan->question->desirable;
  if (!everest_search_pairs(&search, findings, budget, error))
    return false;
  if (findings->faults.len == search.faults) {
    EverestFault surplus = everest_vec_pop(&findings->faults);
    everest_vec_clear(&surplus.trace);
    findings->gave_up = TRUE;
  }
  return true;
}
