#include "learning/teacher.h"

#include "learning/machine.h"

constexpr gint64 GROWTH_INTERVAL_US = 250000;

bool everest_teacher_stop(EverestTeacher *self, EverestLearningStatus status)
{
  if (!everest_teacher_is_stopped(self))
    self->result->status = status;
  return false;
}

bool everest_teacher_fail(EverestTeacher *self, GError *error)
{
  if (everest_teacher_is_stopped(self))
    g_error_free(error);
  else
    self->result->error = error;
  return everest_teacher_stop(self, EVEREST_LEARNING_ERROR);
}

bool everest_teacher_check_budget(EverestTeacher *self)
{
  GError *error = nullptr;
  return !everest_teacher_is_stopped(self) &&
         (everest_budget_check(self->budget, &error) || everest_teacher_fail(self, error));
}

bool everest_teacher_admit_cost(EverestTeacher *self, guint64 cost)
{
  guint64 max_cost = self->options->max_cost;
  return !max_cost || everest_teacher_get_cost(self) + cost <= max_cost ||
         everest_teacher_stop(self, EVEREST_LEARNING_COST_LIMIT);
}

static char *format_output(const EverestTeacher *self, guint32 output)
{
  const char *name = everest_interner_string(&self->outputs, output);
  return *name ? g_strconcat("!", name, nullptr) : g_strdup(EVEREST_DELTA_TEXT);
}

GPtrArray *everest_teacher_format_trace(EverestTeacher *self, guint32 node)
{
  g_auto(EverestIds) word = {};
  everest_tree_append_path(&self->tree, 0, node, &word);
  GPtrArray *trace = everest_strings_new();
  guint32 current = 0;
  for (gsize i = 0; i < word.len; i++) {
    current = everest_tree_find_child(&self->tree, current, word.data[i]);
    g_ptr_array_add(trace, g_strconcat("?", self->box->inputs[word.data[i]].name, nullptr));
    g_ptr_array_add(trace, format_output(self, everest_tree_get_output(&self->tree, current)));
  }
  return trace;
}

static void report_growth(EverestTeacher *self)
{
  if (self->growing_machine->states == self->reported_state_count ||
      g_get_monotonic_time() < self->next_growth_time)
    return;
  self->reported_state_count = self->growing_machine->states;
  EverestMealy reachable = {};
  everest_machine_copy_reachable(&reachable, self->growing_machine);
  g_autoptr(EverestLts) lts =
      everest_machine_build_lts(&reachable, self->box, &self->outputs, nullptr);
  everest_mealy_clear(&reachable);
  self->options->on_growth(lts, self->options->data);
  self->next_growth_time = g_get_monotonic_time() + GROWTH_INTERVAL_US;
}

void everest_teacher_end_query(EverestTeacher *self)
{
  if (self->options->on_growth && self->growing_machine && self->tree.nodes.len > 1)
    report_growth(self);
  self->position = EVEREST_NONE;
  if (self->options->on_progress)
    self->options->on_progress(&self->result->progress, self->options->data);
}

static bool reset_box(EverestTeacher *self)
{
  everest_teacher_end_query(self);
  if (!everest_teacher_check_budget(self) || !everest_teacher_admit_cost(self, 1))
    return false;
  GError *error = nullptr;
  if (!self->box->reset(self->box->copies[0], self->budget, &error))
    return everest_teacher_fail(self, error);
  self->result->progress.reset_count++;
  self->position = 0;
  return true;
}

/* Returns the output, or EVEREST_NONE. */
static guint32 send_input(EverestTeacher *self, guint32 input)
{
  if (!everest_teacher_admit_cost(self, 1))
    return EVEREST_NONE;
  GError *error = nullptr;
  const char *name = self->box->step(self->box->copies[0], input, self->budget, &error);
  if (!name) {
    everest_teacher_fail(self, error);
    return EVEREST_NONE;
  }
  self->result->progress.input_count++;
  return everest_interner_add_string(&self->outputs, name, strlen(name));
}

/* An `output` that was observed in place of that of `node`. */
typedef struct {
  guint32 node, output;
} Conflict;

/* Moves copy 0 to `node`. Fails when it is stopped, and otherwise with a `conflict`. */
static bool replay_path(EverestTeacher *self, guint32 node, Conflict *conflict)
{
  self->path.len = 0;
  if (!everest_tree_append_path(&self->tree, self->position, node, &self->path) &&
      !(reset_box(self) && everest_tree_append_path(&self->tree, 0, node, &self->path)))
    return false;
  for (gsize i = 0; i < self->path.len; i++) {
    guint32 output = send_input(self, self->path.data[i]);
    self->position = everest_tree_find_child(&self->tree, self->position, self->path.data[i]);
    if (output != everest_tree_get_output(&self->tree, self->position)) {
      *conflict = (Conflict){self->position, output};
      self->position = EVEREST_NONE;
      return false;
    }
  }
  return true;
}

static void report_conflict(EverestTeacher *self, Conflict conflict)
{
  GPtrArray **traces = self->result->conflicting_traces;
  traces[0] = everest_teacher_format_trace(self, conflict.node);
  traces[1] = everest_strings_prefix(traces[0], traces[0]->len - 1);
  g_ptr_array_add(traces[1], format_output(self, conflict.output));
  everest_teacher_stop(self, EVEREST_LEARNING_NONDETERMINISM);
}

static void resolve_conflict(EverestTeacher *self, Conflict conflict)
{
  bool is_transient = self->result->discarded_answer_count < EVEREST_LEARNING_RETRY_COUNT;
  for (guint i = 0; is_transient && i < EVEREST_LEARNING_RETRY_COUNT; i++) {
    self->position = EVEREST_NONE;
    is_transient = replay_path(self, conflict.node, &conflict);
  }
  if (is_transient)
    self->result->discarded_answer_count++;
  else if (!everest_teacher_is_stopped(self))
    report_conflict(self, conflict);
}

guint32 everest_teacher_record_output(EverestTeacher *self, guint32 node, guint32 input,
                                      guint32 output)
{
  guint32 child = everest_tree_find_child(&self->tree, node, input);
  if (child == EVEREST_NONE)
    return everest_tree_add_child(&self->tree, node, input, output);
  if (everest_tree_get_output(&self->tree, child) == output)
    return child;
  resolve_conflict(self, (Conflict){child, output});
  return EVEREST_NONE;
}

guint32 everest_teacher_query_input(EverestTeacher *self, guint32 node, guint32 input)
{
  if (everest_teacher_is_stopped(self))
    return EVEREST_NONE;
  guint32 child = everest_tree_find_child(&self->tree, node, input);
  if (child != EVEREST_NONE)
    return child;
  Conflict conflict = {};
  while (!replay_path(self, node, &conflict)) {
    if (!everest_teacher_is_stopped(self))
      resolve_conflict(self, conflict);
    if (everest_teacher_is_stopped(self))
      return EVEREST_NONE;
  }
  guint32 output = send_input(self, input);
  if (output == EVEREST_NONE)
    return EVEREST_NONE;
  return self->position = everest_teacher_record_output(self, node, input, output);
}

guint32 everest_teacher_query_word(EverestTeacher *self, guint32 node, const EverestIds *word)
{
  for (gsize i = 0; i < word->len; i++)
    node = everest_teacher_query_input(self, node, word->data[i]);
  return node;
}

void everest_teacher_init(EverestTeacher *self, const EverestBlackBox *box,
                          const EverestLearnerOptions *options, EverestBudget *budget,
                          EverestLearningResult *result)
{
  *self = (EverestTeacher){box, options, budget, result, .position = EVEREST_NONE};
  everest_tree_init(&self->tree, box->input_count);
}

void everest_teacher_clear(EverestTeacher *self)
{
  everest_teacher_end_query(self);
  everest_tree_clear(&self->tree);
  everest_interner_clear(&self->outputs);
  everest_vec_clear(&self->path);
}
