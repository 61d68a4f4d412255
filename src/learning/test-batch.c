/* Runs tests in batches, on all copies of the black box. Each copy has a fixed share, and results
 * are recorded in order, so that scheduling does not affect what is learned. */
#include "learning/teacher.h"

constexpr gsize TESTS_PER_COPY = 8;
/* A larger tree no longer records the tests that pass. */
constexpr gsize MAX_RECORDED_NODES = 8000000;

typedef struct {
  EverestIds word;
  bool was_reset;
  gsize passed_count; /* inputs with the expected output */
  char *wrong_output; /* of the next input, or null */
  GError *error;
} Test;

typedef struct {
  EverestTeacher *teacher;
  const EverestMealy *hypothesis;
  Test *tests;
  gsize test_count;
} Batch;

typedef struct {
  const Batch *batch;
  guint copy_index;
  GThread *thread;
} Worker;

static void run_test(const Batch *batch, void *copy, Test *test)
{
  const EverestTeacher *teacher = batch->teacher;
  test->was_reset = everest_budget_check(teacher->budget, &test->error) &&
                    teacher->box->reset(copy, teacher->budget, &test->error);
  for (guint32 state = 0; test->was_reset && test->passed_count < test->word.len;
       test->passed_count++) {
    guint32 input = test->word.data[test->passed_count];
    const char *output = teacher->box->step(copy, input, teacher->budget, &test->error);
    guint32 expected = everest_mealy_output(batch->hypothesis, state, input);
    if (!output || !g_str_equal(output, everest_interner_string(&teacher->outputs, expected))) {
      test->wrong_output = g_strdup(output);
      return;
    }
    state = everest_mealy_next(batch->hypothesis, state, input);
  }
}

static void *run_worker(void *data)
{
  const Worker *worker = data;
  const Batch *batch = worker->batch;
  const EverestBlackBox *box = batch->teacher->box;
  for (gsize i = worker->copy_index; i < batch->test_count; i += box->copy_count) {
    run_test(batch, box->copies[worker->copy_index], &batch->tests[i]);
    if (batch->tests[i].error || batch->tests[i].wrong_output)
      break;
  }
  return nullptr;
}

/* A thread for each copy, however few the cores: they mostly wait for the black box. */
static void run_batch(const Batch *batch, Worker *workers)
{
  gsize worker_count = MIN(batch->teacher->box->copy_count, batch->test_count);
  for (guint i = 1; i < worker_count; i++) {
    workers[i] = (Worker){.batch = batch, .copy_index = i};
    workers[i].thread = g_thread_new("learner", run_worker, &workers[i]);
  }
  run_worker(&(Worker){.batch = batch});
  for (guint i = 1; i < worker_count; i++)
    g_thread_join(workers[i].thread);
  EverestLearningProgress *progress = &batch->teacher->result->progress;
  for (const Test *test = batch->tests; test < batch->tests + batch->test_count; test++) {
    progress->reset_count += test->was_reset;
    progress->input_count += test->passed_count + (test->wrong_output != nullptr);
  }
}

/* Returns whether it added a counterexample to the tree. */
static bool record_test(const Batch *batch, Test *test)
{
  EverestTeacher *teacher = batch->teacher;
  if (test->error)
    return everest_teacher_fail(teacher, g_steal_pointer(&test->error));
  g_autofree char *wrong_output = g_steal_pointer(&test->wrong_output);
  if (everest_teacher_is_stopped(teacher) ||
      (!wrong_output && teacher->tree.nodes.len > MAX_RECORDED_NODES))
    return false;
  guint32 node = 0;
  guint32 state = 0;
  for (gsize i = 0; i < test->passed_count + (wrong_output != nullptr) && node != EVEREST_NONE;
       i++) {
    guint32 input = test->word.data[i];
    guint32 output =
        i < test->passed_count
            ? everest_mealy_output(batch->hypothesis, state, input)
            : everest_interner_add_string(&teacher->outputs, wrong_output, strlen(wrong_output));
    node = everest_teacher_record_output(teacher, node, input, output);
    state = everest_mealy_next(batch->hypothesis, state, input);
  }
  everest_teacher_end_query(teacher);
  if (!wrong_output || node == EVEREST_NONE)
    return false;
  teacher->counterexample = node;
  return true;
}

static bool is_word_known(const EverestTree *tree, const EverestIds *word)
{
  guint32 node = 0;
  for (gsize i = 0; i < word->len && node != EVEREST_NONE; i++)
    node = everest_tree_find_child(tree, node, word->data[i]);
  return node != EVEREST_NONE;
}

/* Keeps the tests that did not run to their end, and adds new ones up to `capacity`. */
static void fill_batch(Batch *batch, gsize capacity, EverestNextTestFunc next_test, void *data)
{
  gsize count = 0;
  guint64 cost = 0;
  for (gsize i = 0; i < capacity && everest_teacher_check_budget(batch->teacher); i++) {
    EverestIds word = batch->tests[i].word;
    if (i >= batch->test_count || batch->tests[i].passed_count == word.len)
      word.len = 0;
    batch->tests[i].word = batch->tests[count].word;
    batch->tests[count] = (Test){.word = word};
    count += word.len > 0;
    cost += word.len + (word.len > 0);
  }
  while (count < capacity && everest_teacher_check_budget(batch->teacher)) {
    EverestIds *word = &batch->tests[count].word;
    batch->tests[count] = (Test){.word = *word};
    word->len = 0;
    if (!next_test(data, word))
      break;
    if (!is_word_known(&batch->teacher->tree, word)) {
      cost += word->len + 1;
      count++;
    }
  }
  everest_teacher_admit_cost(batch->teacher, cost);
  batch->test_count = everest_teacher_is_stopped(batch->teacher) ? 0 : count;
}

bool everest_teacher_run_tests(EverestTeacher *self, const EverestMealy *hypothesis,
                               EverestNextTestFunc next_test, void *data)
{
  guint copy_count = self->box->copy_count;
  gsize capacity = copy_count == 1 ? 1 : copy_count * TESTS_PER_COPY;
  g_autofree Test *tests = g_new0(Test, capacity);
  g_autofree Worker *workers = g_new(Worker, copy_count);
  Batch batch = {self, hypothesis, tests, 0};
  bool has_counterexample = false;
  while (!has_counterexample) {
    fill_batch(&batch, capacity, next_test, data);
    if (!batch.test_count)
      break;
    everest_teacher_end_query(self);
    run_batch(&batch, workers);
    for (gsize i = 0; i < batch.test_count; i++)
      has_counterexample |= record_test(&batch, &tests[i]);
  }
  for (gsize i = 0; i < capacity; i++)
    everest_vec_clear(&tests[i].word);
  return !has_counterexample && !everest_teacher_is_stopped(self);
}
