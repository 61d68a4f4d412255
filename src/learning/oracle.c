#include "learning/oracle.h"

#include "base/error.h"
#include "generation/complete/complete.h"
#include "learning/machine.h"

typedef struct {
  EverestTraces words;
  gsize next_index;
} TestList;

static bool get_listed_test(void *data, EverestIds *word)
{
  TestList *list = data;
  if (list->next_index == everest_traces_count(&list->words))
    return false;
  EverestIdSpan test = everest_traces_get(&list->words, list->next_index++);
  everest_ids_append(word, test.data, test.len);
  return true;
}

/* Clears `list`. */
static bool run_test_list(const EverestOracleContext *context, TestList *list)
{
  bool has_passed =
      everest_teacher_run_tests(context->teacher, context->hypothesis, get_listed_test, list);
  everest_traces_clear(&list->words);
  return has_passed;
}

constexpr gsize MAX_REFERENCE_TESTS = 10000;

static bool add_difference(const EverestIds *word, void *data)
{
  TestList *list = data;
  everest_ids_append(&list->words.labels, word->data, word->len);
  everest_traces_end(&list->words);
  return everest_traces_count(&list->words) < MAX_REFERENCE_TESTS;
}

bool everest_test_reference_differences(EverestOracleContext *context)
{
  TestList list = {};
  if (context->reference && !context->is_from_reference)
    everest_machine_visit_differences(context->hypothesis, context->reference, add_difference,
                                      &list);
  return run_test_list(context, &list);
}

/* For as many extra states as fit the generator's limits. Null if none do, or after a failure. */
static EverestCompleteSuite *generate_suite(EverestTeacher *teacher, const EverestLts *lts)
{
  for (guint attempt_count = MIN(teacher->options->extra_states, EVEREST_MAX_EXTRA_STATES) + 1;
       attempt_count && !everest_teacher_is_stopped(teacher); attempt_count--) {
    g_autoptr(GError) error = nullptr;
    EverestCompleteSuite *suite =
        everest_complete_suite(lts, attempt_count - 1, teacher->budget, &error);
    if (suite)
      return suite;
    if (everest_error_is_undecided(error))
      everest_teacher_fail(teacher, g_steal_pointer(&error));
  }
  return nullptr;
}

bool everest_test_complete_suite(EverestOracleContext *context)
{
  EverestTeacher *teacher = context->teacher;
  guint32 input_count = teacher->box->input_count;
  g_autofree EverestLabelId *input_labels = g_new(EverestLabelId, input_count);
  g_autoptr(EverestLts) lts =
      everest_machine_build_lts(context->hypothesis, teacher->box, &teacher->outputs, input_labels);
  g_autoptr(EverestCompleteSuite) suite = generate_suite(teacher, lts);
  if (!suite)
    return !everest_teacher_is_stopped(teacher);
  g_autofree guint32 *input_of = everest_new_unset(lts->alphabet->count);
  for (guint32 input = 0; input < input_count; input++)
    input_of[input_labels[input]] = input;
  TestList list = {};
  for (gsize i = 0; i < everest_traces_count(&suite->tests); i++) {
    EverestIdSpan test = everest_traces_get(&suite->tests, i);
    for (gsize j = 0; j < test.len; j += 2)
      everest_vec_push(&list.words.labels, input_of[test.data[j]]);
    everest_traces_end(&list.words);
  }
  if (!run_test_list(context, &list))
    return false;
  context->max_states = suite->max_states;
  return true;
}
