/* Faults and tests that version 1 saved must replay. Never regenerate the JSON below. */
#include "jobs/explore.h"
#include "support/support.h"

static const char PROGRAM[] = "const LIMIT = 100;\n"
                              "process client[2] { amount = input(); send bank, amount; }\n"
                              "process bank {\n"
                              "  receive first; receive second;\n"
                              "  assert first - second != LIMIT;\n"
                              "}\n";

static const char FAULT[] =
    "{\"kind\": \"assertion\", \"process\": \"bank\", \"line\": 5, \"column\": 3,\n"
    " \"delivery\": \"unordered\", \"defines\": [\"LIMIT=12\"], \"inputs\": [-5, 7],\n"
    " \"schedule\": [\n"
    "  {\"process\": \"client[0]\"}, {\"process\": \"client[1]\"}, {\"process\": \"bank\"},\n"
    "  {\"process\": \"bank\", \"from\": \"client[1]\", \"message\": 1, \"value\": 7},\n"
    "  {\"process\": \"bank\", \"from\": \"client[0]\", \"message\": 1, \"value\": -5}]}\n";

/* The same inputs, received in the other order. */
static const char TEST[] =
    "{\"delivery\": \"fifo\", \"defines\": [\"LIMIT=12\"], \"inputs\": [-5, 7],\n"
    " \"schedule\": [\n"
    "  {\"process\": \"client[0]\"}, {\"process\": \"client[1]\"}, {\"process\": \"bank\"},\n"
    "  {\"process\": \"bank\", \"from\": \"client[0]\", \"message\": 1, \"value\": -5},\n"
    "  {\"process\": \"bank\", \"from\": \"client[1]\", \"message\": 1, \"value\": 7}]}\n";

static EverestExploreResult *replay_json(const char *json)
{
  g_autoptr(GError) error = nullptr;
  EverestExploreRequest request = {write_file("bank.mpil", PROGRAM),
                                   .replay = write_file("saved.json", json)};
  EverestExploreResult *result = everest_explore(&request, nullptr, &error);
  assert_no_error(error);
  return result;
}

START_TEST(a_saved_fault_replays)
{
  g_autoptr(EverestExploreResult) result = replay_json(FAULT);
  ck_assert_int_eq(everest_explore_outcome(result), EVEREST_OUTCOME_FAULT);
  const EverestScenario *fault = result->findings->faults->pdata[0];
  ck_assert_int_eq(fault->fault, EVEREST_MPIL_FAULT_ASSERTION);
  ck_assert_str_eq(everest_mpil_process_name(result->program, fault->process), "bank");
  ck_assert(fault->place.line == 5 && fault->place.column == 3);
}
END_TEST

START_TEST(a_saved_test_replays)
{
  g_autoptr(EverestExploreResult) result = replay_json(TEST);
  ck_assert_int_eq(everest_explore_outcome(result), EVEREST_OUTCOME_OK);
  ck_assert_int_eq(result->options.delivery, EVEREST_DELIVERY_FIFO);
  EverestScenarioEvent last = everest_vec_last(&result->replayed->events);
  ck_assert(last.kind == EVEREST_SCENARIO_RECEIVE && last.peer == 1 && last.value == 7);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_saved_fault_replays);
  tcase_add_test(tests, a_saved_test_replays);
}
