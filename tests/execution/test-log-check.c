/* Compares the log checker with a naive one that keeps a set of states for each session. */
#include "execution/log-check/log-check.h"
#include "support/models.h"
#include "support/support.h"

constexpr guint SESSION_COUNT = 3;

typedef struct {
  guint32 states; /* a bit set; 0 once the session has failed or is unchecked */
  bool is_started, has_failed;
  GPtrArray *trace;
} NaiveSession;

typedef struct {
  const EverestLts *model;
  NaiveSession sessions[SESSION_COUNT];
  guint64 unchecked_count, session_count;
  GPtrArray *failures; /* "line trace → allowed" */
  EverestKeyTable taken;
} NaiveChecker;

static guint32 get_targets(const EverestLts *model, guint32 states, EverestLabelId label)
{
  guint32 targets = 0;
  for (EverestStateId state = 0; state < model->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      if (states >> state & 1 && edge->label == label)
        targets |= 1U << edge->target;
  return targets;
}

static guint32 compute_closure(const EverestLts *model, guint32 states)
{
  for (guint i = 0; i < model->state_count; i++)
    states |= get_targets(model, states, EVEREST_TAU);
  return states;
}

/* No output follows, and every state that τ leads to can return. */
static bool is_quiescent(const EverestLts *model, EverestStateId state)
{
  guint32 closure = compute_closure(model, 1U << state);
  for (EverestLabelId label = 1; label < model->alphabet->delta; label++)
    if (!everest_alphabet_is_input(model->alphabet, label) && get_targets(model, closure, label))
      return false;
  for (EverestStateId other = 0; other < model->state_count; other++)
    if (closure >> other & 1 && !(compute_closure(model, 1U << other) >> state & 1))
      return false;
  return true;
}

static guint32 get_successors(const EverestLts *model, guint32 states, EverestLabelId label)
{
  guint32 targets = get_targets(model, states, label);
  for (EverestStateId state = 0; label == model->alphabet->delta && state < model->state_count;
       state++)
    if (states >> state & 1 && is_quiescent(model, state))
      targets |= 1U << state;
  return compute_closure(model, targets);
}

static void add_failure(GPtrArray *failures, guint64 line, const GPtrArray *trace,
                        const GPtrArray *allowed)
{
  g_autofree char *trace_text = everest_strings_join(trace, " ");
  g_autofree char *allowed_text = everest_strings_join(allowed, " ");
  everest_strings_add(failures, "%u %s → %s", (guint)line, trace_text, allowed_text);
}

static void judge_naively(NaiveChecker *self, NaiveSession *session, EverestLabelId label,
                          guint line)
{
  const EverestLts *model = self->model;
  self->session_count += !session->is_started;
  session->is_started = true;
  guint32 successors = get_successors(model, session->states, label);
  for (EverestStateId state = 0; successors && state < model->state_count; state++)
    if (session->states >> state & 1)
      everest_key_table_add(&self->taken, everest_key(state, label));
  if (successors) {
    everest_strings_add(session->trace, "%s", everest_alphabet_text(model->alphabet, label));
  } else if (session->states && !everest_alphabet_is_input(model->alphabet, label)) {
    g_autoptr(GPtrArray) allowed = everest_strings_new();
    for (EverestLabelId other = 1; other < model->alphabet->count; other++)
      if (everest_alphabet_is_observation(model->alphabet, other) &&
          get_successors(model, session->states, other))
        everest_strings_add(allowed, "%s", everest_alphabet_text(model->alphabet, other));
    add_failure(self->failures, line, session->trace, allowed);
    session->has_failed = true;
  } else {
    self->unchecked_count += !session->has_failed;
  }
  session->states = successors;
}

/* Mostly a label that the session allows. */
static EverestLabelId choose_label(const EverestLts *model, guint32 states, GRand *random)
{
  EverestLabelId label = 0;
  for (int tries = g_rand_int_range(random, 0, 15) ? 20 : 1;
       tries > 0 && !(label && get_successors(model, states, label)); tries--)
    label = (EverestLabelId)g_rand_int_range(random, 1, (gint32)model->alphabet->count);
  return label;
}

static EverestLogResult *check_text(const EverestLts *model, const char *pattern,
                                    const GString *text, EverestBudget *budget)
{
  g_autoptr(EverestSource) source = everest_source_new_for_lts(model);
  g_autoptr(EverestPattern) session =
      pattern ? everest_compile_session_regex(pattern, nullptr) : nullptr;
  EverestLogCheckOptions options = {source, .labels = &(EverestLabelOptions){}, .session = session};
  g_autoptr(EverestInput) input = everest_input_new_for_text("a.log", text->str, text->len, budget);
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  EverestLogResult *result = everest_log_result_new("a.log");
  bool succeeded =
      everest_check_log_input(&options, input, result, warnings, budget, &result->error);
  ck_assert(succeeded == !result->error);
  return result;
}

static void compare_results(const EverestLogResult *result, const NaiveChecker *naive)
{
  g_autoptr(GPtrArray) failures = everest_strings_new();
  for (guint i = 0; i < result->failures->len; i++) {
    const EverestLogFinding *failure = result->failures->pdata[i];
    add_failure(failures, failure->line, failure->trace, failure->allowed);
  }
  g_autofree char *expected = everest_strings_join(naive->failures, " ");
  assert_no_error(result->error);
  assert_strings(failures, expected);
  ck_assert_uint_eq(result->unchecked_count, naive->unchecked_count);
  ck_assert_uint_eq(result->session_count, naive->session_count);
  ck_assert_uint_eq(result->coverage.taken.keys.len, naive->taken.keys.len);
  for (gsize i = 0; i < naive->taken.keys.len; i++)
    ck_assert(everest_key_table_find(&result->coverage.taken, naive->taken.keys.data[i]) !=
              EVEREST_NONE);
}

START_TEST(agrees_with_a_naive_checker_on_random_models)
{
  constexpr guint LINE_COUNT = 30;
  constexpr guint ROUND_COUNT = 600;
  g_autoptr(GRand) random = g_rand_new_with_seed(19);
  guint pass_count = 0, fail_count = 0, unchecked_count = 0;
  for (guint round = 0; round < ROUND_COUNT; round++) {
    g_autoptr(EverestLts) model =
        random_model(random, (ModelShape){EVEREST_MODEL_IOLTS, 2 + round % 7, 2, 2, 4,
                                          .tau_percent = round % 3 * 15});
    NaiveChecker naive = {model, .failures = everest_strings_new()};
    for (guint i = 0; i < SESSION_COUNT; i++)
      naive.sessions[i] = (NaiveSession){compute_closure(model, 1U << model->initial),
                                         .trace = everest_strings_new()};
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint line = 1; line <= LINE_COUNT; line++) {
      int index = g_rand_int_range(random, 0, SESSION_COUNT);
      EverestLabelId label = choose_label(model, naive.sessions[index].states, random);
      g_string_append_printf(text, "s%d %s\n", index,
                             everest_alphabet_text(model->alphabet, label));
      judge_naively(&naive, &naive.sessions[index], label, line);
    }
    g_autoptr(EverestLogResult) result = check_text(model, "^(\\w+) ", text, nullptr);
    ck_assert_uint_eq(result->event_count, LINE_COUNT);
    compare_results(result, &naive);
    fail_count += naive.failures->len > 0;
    unchecked_count += naive.unchecked_count > 0;
    pass_count += !naive.failures->len && !naive.unchecked_count;
    for (guint i = 0; i < SESSION_COUNT; i++)
      g_ptr_array_unref(naive.sessions[i].trace);
    g_ptr_array_unref(naive.failures);
    everest_key_table_clear(&naive.taken);
  }
  ck_assert_uint_gt(MIN(pass_count, MIN(fail_count, unchecked_count)), ROUND_COUNT / 10);
}
END_TEST

static GString *create_long_log(guint pair_count)
{
  GString *text = g_string_new(nullptr);
  for (guint i = 0; i < pair_count; i++)
    g_string_append(text, "?request\r\n!reply\r\n");
  return text;
}

START_TEST(a_long_trace_keeps_its_end)
{
  g_autoptr(EverestLts) model = model_from("s ?request t; t !reply s");
  g_autoptr(GString) text = g_string_append(create_long_log(50003), "?request\nδ");
  g_autoptr(EverestLogResult) result = check_text(model, nullptr, text, nullptr);
  const EverestLogFinding *failure = result->failures->pdata[0];
  ck_assert_uint_eq(failure->line, 100008);
  ck_assert_uint_eq(failure->trace->len, EVEREST_MAX_LOG_TRACE_LABELS);
  ck_assert_uint_eq(failure->omitted_label_count, 100007 - EVEREST_MAX_LOG_TRACE_LABELS);
  ck_assert_str_eq(failure->trace->pdata[failure->trace->len - 1], "?request");
}
END_TEST

START_TEST(a_cancelled_check_is_undecided)
{
  g_autoptr(EverestLts) model = model_from("s ?request t; t !reply s");
  g_autoptr(GString) text = create_long_log(1000);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){}, nullptr);
  everest_budget_cancel(budget);
  g_autoptr(EverestLogResult) result = check_text(model, nullptr, text, budget);
  ck_assert(everest_error_is_undecided(result->error));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, agrees_with_a_naive_checker_on_random_models);
  tcase_add_test(tests, a_long_trace_keeps_its_end);
  tcase_add_test(tests, a_cancelled_check_is_undecided);
}
