#include "verification/fault-summary.h"

/* For ioco the label is left as EVEREST_NONE, since a test may show several. */
static EverestFaultLocation locate_fault(const EverestCounterexample *test, bool is_trace_inclusion)
{
  const EverestPath *path = &test->implementation_path;
  guint visible_count = is_trace_inclusion ? test->agreed + 1 : test->trace->len;
  for (gsize i = 0; test->kind != EVEREST_FAULT_OUTPUT && i < path->labels.len; i++)
    if (path->labels.data[i] != EVEREST_TAU && --visible_count == 0)
      return (EverestFaultLocation){path->states.data[i], path->labels.data[i],
                                    path->states.data[i + 1], i};
  return (EverestFaultLocation){everest_vec_last(&path->states), EVEREST_NONE, EVEREST_NONE,
                                path->labels.len};
}

static void free_cause(void *data)
{
  g_autofree EverestIds *cause = data;
  everest_vec_clear(cause);
}

static int compare_cause_sizes(const void *first, const void *second)
{
  gsize size_a = (*(EverestIds *const *)first)->len, size_b = (*(EverestIds *const *)second)->len;
  return (size_a < size_b) - (size_a > size_b);
}

static char *format_state_name(const EverestLts *lts, const EverestPath *path, gsize index)
{
  while (index && everest_lts_is_transient(lts, path->states.data[index]))
    index--;
  return everest_lts_state_name(lts, path->states.data[index]);
}

EverestFaultSummary *everest_fault_summary_new(GPtrArray *tests, gboolean is_complete,
                                               gboolean is_trace_inclusion,
                                               const EverestLts *implementation)
{
  EverestFaultSummary *self = g_new(EverestFaultSummary, 1);
  *self = (EverestFaultSummary){g_ptr_array_ref(tests),
                                g_new(EverestFaultLocation, tests->len),
                                everest_strings_new(),
                                g_ptr_array_new_with_free_func(free_cause),
                                is_complete,
                                is_trace_inclusion};
  g_auto(EverestInterner) keys = {};
  g_auto(EverestInterner) allowed_lists = {};
  const GPtrArray *last_allowed = nullptr; /* adjacent test cases may share it */
  guint32 allowed_id = EVEREST_NONE;
  for (guint i = 0; i < tests->len; i++) {
    const EverestCounterexample *test = tests->pdata[i];
    EverestFaultLocation location = locate_fault(test, is_trace_inclusion);
    bool is_output = test->kind == EVEREST_FAULT_OUTPUT;
    if (is_output)
      location.label = everest_alphabet_find(implementation->alphabet, test->observed->pdata[0]);
    self->locations[i] = location;
    g_ptr_array_add(self->state_names, format_state_name(implementation, &test->implementation_path,
                                                         location.path_length));
    if (is_output && test->allowed != last_allowed) {
      g_autofree char *allowed = everest_strings_join(test->allowed, "\n");
      allowed_id = everest_interner_add_string(&allowed_lists, allowed, strlen(allowed));
      last_allowed = test->allowed;
    }
    const guint32 key[] = {test->kind, location.label, is_output ? allowed_id : EVEREST_NONE};
    guint32 cause = everest_interner_add_ids(&keys, key, G_N_ELEMENTS(key));
    if (cause == self->causes->len)
      g_ptr_array_add(self->causes, g_new0(EverestIds, 1));
    everest_vec_push((EverestIds *)self->causes->pdata[cause], i);
  }
  g_ptr_array_sort(self->causes, compare_cause_sizes);
  return self;
}

void everest_fault_summary_free(EverestFaultSummary *self)
{
  g_ptr_array_unref(self->tests);
  g_free(self->locations);
  g_ptr_array_unref(self->state_names);
  g_ptr_array_unref(self->causes);
  g_free(self);
}

static bool are_traces_equal(const GPtrArray *a, const GPtrArray *b)
{
  return a->len == b->len &&
         (!a->len || g_strv_equal((const char *const *)a->pdata, (const char *const *)b->pdata));
}

static bool shows_fault(const EverestFaultSummary *self, const EverestCounterexample *test,
                        guint fault_index)
{
  const EverestCounterexample *fault = self->tests->pdata[fault_index];
  const EverestFaultLocation *expected = &self->locations[fault_index];
  EverestFaultLocation actual = locate_fault(test, self->is_trace_inclusion);
  if (are_traces_equal(test->trace, fault->trace))
    return true;
  return actual.source == expected->source && actual.target == expected->target &&
         (test->kind == EVEREST_FAULT_OUTPUT
              ? everest_strings_contain(test->observed, fault->observed->pdata[0])
              : actual.label == expected->label);
}

/* Sets `is_shown` for the faults of `test`, and returns true if it was not set for one of them. */
static bool mark_shown_faults(const EverestFaultSummary *self, const EverestCounterexample *test,
                              bool *is_shown)
{
  bool has_new_fault = false;
  for (guint i = 0; i < self->tests->len; i++)
    if (!is_shown[i] && shows_fault(self, test, i))
      is_shown[i] = has_new_fault = true;
  return has_new_fault;
}

void everest_fault_summary_find_missing(const EverestFaultSummary *self, const GPtrArray *listed,
                                        EverestIds *missing)
{
  g_autofree bool *is_shown = g_new0(bool, self->tests->len);
  guint repeat_count = 0;
  for (guint i = 0; i < listed->len; i++)
    repeat_count += !mark_shown_faults(self, listed->pdata[i], is_shown) && i > 0;
  /* The first fault of each cause, then the second of each, and so on. */
  for (gsize rank = 0; missing->len < repeat_count && rank < self->tests->len; rank++)
    for (guint i = 0; missing->len < repeat_count && i < self->causes->len; i++) {
      const EverestIds *cause = self->causes->pdata[i];
      if (rank >= cause->len || is_shown[cause->data[rank]])
        continue;
      mark_shown_faults(self, self->tests->pdata[cause->data[rank]], is_shown);
      everest_vec_push(missing, cause->data[rank]);
    }
  if (missing->len)
    everest_sort_ids(missing->data, missing->len);
}

void everest_fault_summary_move_repeats_last(const EverestFaultSummary *self, GPtrArray *listed)
{
  g_autofree bool *is_shown = g_new0(bool, self->tests->len);
  guint distinct_count = 0;
  for (guint i = 0; i < listed->len; i++)
    if (mark_shown_faults(self, listed->pdata[i], is_shown) || i == 0)
      g_ptr_array_insert(listed, (int)distinct_count++, g_ptr_array_steal_index(listed, i));
}
