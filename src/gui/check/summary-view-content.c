#include "gui/check/summary-view-content.h"

#include "base/i18n.h"
#include "jobs/fault-view.h"
#include "jobs/merged-graph.h"
#include "report/check-causes.h"
#include "report/check-report.h"
#include "report/diff-report.h"

/* A graph for a single row takes a pass over the models. */
constexpr guint64 MAX_ROW_GRAPH_WORK = 100000000;

void everest_summary_view_request_free(void *request)
{
  g_autofree EverestSummaryViewRequest *self = request;
  g_clear_pointer(&self->run, everest_check_run_unref);
  g_clear_pointer(&self->models[0], everest_lts_unref);
  g_clear_pointer(&self->models[1], everest_lts_unref);
}

void everest_summary_view_content_free(void *content)
{
  g_autofree EverestSummaryViewContent *self = content;
  for (gsize i = 0; i < self->rows.len; i++) {
    EverestSummaryViewRow *row = &self->rows.data[i];
    g_free(row->title);
    g_free(row->detail);
    g_free(row->description);
    g_clear_pointer(&row->view, everest_view_unref);
    g_clear_pointer(&row->highlight, everest_highlight_unref);
  }
  everest_vec_clear(&self->rows);
  g_clear_pointer(&self->view, everest_view_unref);
  g_free(self->verdict);
  g_free(self->description);
}

static EverestSummaryViewContent *list_faults(const EverestCheckRun *run, bool lists_each_fault)
{
  const EverestCheckRow *row = run->result->rows->pdata[0];
  const EverestFaultSummary *faults = row->conformance->faults;
  EverestSummaryViewContent *self = g_new0(EverestSummaryViewContent, 1);
  self->description = everest_faults_format_summary(faults);
  self->view = everest_fault_view_new(faults, run->implementation);
  for (guint i = 0; i < faults->causes->len; i++) {
    const EverestIds *cause = faults->causes->pdata[i];
    g_autofree char *shortest =
        everest_test_case_sentence(row, faults->tests->pdata[cause->data[0]]);
    char *title = everest_cause_format_title(row, i);
    guint64 work = (guint64)i * everest_lts_edge_count(run->implementation);
    EverestView *view = work < MAX_ROW_GRAPH_WORK
                            ? everest_fault_view_new_for_cause(faults, run->implementation, i)
                            : everest_view_ref(self->view);
    g_autofree char *locations = everest_cause_format_locations(row, i);
    everest_vec_push(
        &self->rows,
        (EverestSummaryViewRow){.title = title,
                                .description = g_strdup_printf("%s.\n%s", locations, shortest),
                                .highlight = everest_fault_view_highlight_cause(faults, i),
                                .view = view,
                                .is_heading = lists_each_fault});
    for (gsize j = 0; lists_each_fault && j < cause->len; j++) {
      guint index = cause->data[j];
      everest_vec_push(
          &self->rows,
          (EverestSummaryViewRow){.title = everest_fault_format_location(row, index),
                                  .description =
                                      everest_test_case_sentence(row, faults->tests->pdata[index]),
                                  .highlight = everest_fault_view_highlight_fault(faults, index),
                                  .view = everest_view_ref(view)});
    }
  }
  return self;
}

typedef struct {
  EverestSummaryViewContent *content;
  const EverestDifference *difference;
  const EverestMergedGraph *whole;
  bool shows_unchanged;
  guint64 work;
  EverestBudget *budget;
  GError *error;
} RowBuilder;

/* Returns the graph of a part of the changes, or nullptr if their rows show `self->whole`. */
static EverestMergedGraph *create_partial_graph(RowBuilder *self, EverestMergeOptions options)
{
  if (self->shows_unchanged || self->work >= MAX_ROW_GRAPH_WORK || self->error)
    return nullptr;
  self->work +=
      (guint64)self->difference->transition_counts[0] + self->difference->transition_counts[1];
  return everest_merged_graph_new(self->difference, options, self->budget, &self->error);
}

/* A group shows its first transition, and a changed target its two edges, on a graph of its own. */
static void add_change_row(RowBuilder *self, guint index, const EverestMergedGraph *merged)
{
  static const EverestEdgeMark MARKS[] = {[EVEREST_CHANGE_ADDED] = EVEREST_EDGE_MARK_ADDED,
                                          [EVEREST_CHANGE_REMOVED] = EVEREST_EDGE_MARK_REMOVED,
                                          [EVEREST_CHANGE_OUTPUT] = EVEREST_EDGE_MARK_CHANGED};
  const EverestDifference *difference = self->difference;
  const EverestChange *change = difference->changes->pdata[index];
  bool is_target = change->kind == EVEREST_CHANGE_TARGET;
  g_autoptr(EverestMergedGraph) part =
      is_target || change->group_size
          ? create_partial_graph(
                self, (EverestMergeOptions){.first_index = index, .end_index = index + 1})
          : nullptr;
  merged = part ? part : merged;
  g_autofree char *location = everest_change_format_location(difference, change);
  g_autofree char *label = everest_change_format_label(difference, change);
  g_autofree char *effect = everest_change_format_effect(difference, change);
  EverestSummaryViewRow row = {
      .description = g_strdup_printf("%s.\n%s: %s.", location, label, effect),
      .highlight = everest_merged_graph_highlight_change(merged, change, !is_target),
      .view = everest_view_ref(merged->view),
      .is_heading = change->group_size};
  if (change->group_size) {
    row.title = everest_change_format_group(difference, change);
  } else {
    row.title = g_strconcat(is_target ? "→ " : everest_edge_mark_get_sign(MARKS[change->kind]),
                            label, nullptr);
    row.detail = g_steal_pointer(&effect);
  }
  everest_vec_push(&self->content->rows, row);
}

/* Adds a heading and the ungrouped changes from `first_index` up to `end_index`. */
static void add_state_rows(RowBuilder *self, guint first_index, guint end_index, bool has_own_graph)
{
  EverestChange *const *changes = (EverestChange *const *)self->difference->changes->pdata;
  const EverestChange *first = changes[first_index];
  g_autoptr(EverestMergedGraph) part =
      has_own_graph ? create_partial_graph(self, (EverestMergeOptions){.first_index = first_index,
                                                                       .end_index = end_index,
                                                                       .omits_groups = TRUE})
                    : nullptr;
  const EverestMergedGraph *merged = part ? part : self->whole;
  if (part && !self->content->initial_row)
    self->content->initial_row = (guint)self->content->rows.len;
  g_autofree char *location = everest_change_format_location(self->difference, first);
  EverestSummaryViewRow heading = {.title = everest_change_format_state(first),
                                   .description = g_strconcat(location, ".", nullptr),
                                   .highlight =
                                       everest_merged_graph_highlight_change(merged, first, FALSE),
                                   .view = everest_view_ref(merged->view),
                                   .is_heading = true};
  everest_vec_push(&self->content->rows, heading);
  for (guint i = first_index; i < end_index; i++)
    if (!changes[i]->group_size)
      add_change_row(self, i, merged);
}

static bool add_change_rows(EverestSummaryViewContent *self, const EverestDifference *difference,
                            bool shows_unchanged, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestMergedGraph) whole = everest_merged_graph_new(
      difference, (EverestMergeOptions){.shows_unchanged = shows_unchanged}, budget, error);
  if (!whole)
    return false;
  self->view = everest_view_ref(whole->view);
  RowBuilder builder = {.content = self,
                        .difference = difference,
                        .whole = whole,
                        .shows_unchanged = shows_unchanged,
                        .budget = budget};
  const GPtrArray *changes = difference->changes;
  bool splits_by_state = !shows_unchanged && changes->len > EVEREST_MAX_LEGIBLE_CHANGES;
  if (splits_by_state)
    everest_vec_push(&self->rows,
                     (EverestSummaryViewRow){.title = g_strdup(_("All changes")),
                                             .description = g_strdup(self->description),
                                             .is_heading = true});
  for (guint i = 0; i < changes->len; i++)
    if (((const EverestChange *)changes->pdata[i])->starts_group)
      add_change_row(&builder, i, whole);
  for (guint i = 0, state_end = 0; i < changes->len; i++)
    if (i >= state_end && !((const EverestChange *)changes->pdata[i])->group_size) {
      state_end = everest_difference_find_state_end(difference, i);
      add_state_rows(&builder, i, state_end, splits_by_state);
    }
  if (splits_by_state && !self->initial_row)
    self->initial_row = 1;
  if (builder.error)
    g_propagate_error(error, builder.error);
  return !builder.error;
}

static EverestSummaryViewContent *list_differences(const EverestSummaryViewRequest *request,
                                                   EverestBudget *budget, GError **error)
{
  g_autoptr(EverestDifference) difference = everest_difference_compute(
      request->models[0], request->models[1], (EverestDiffOptions){}, budget, error);
  if (!difference)
    return nullptr;
  EverestSummaryViewContent *self = g_new0(EverestSummaryViewContent, 1);
  self->description = everest_diff_format_reason(difference);
  g_autofree char *summary = everest_diff_format_summary(difference);
  self->verdict = g_strjoin(" ", everest_diff_get_verdict(difference), summary, nullptr);
  self->outcome = everest_diff_get_outcome(difference);
  bool is_matched = difference->mode == EVEREST_DIFF_MATCHED;
  if (is_matched && !add_change_rows(self, difference, request->shows_unchanged, budget, error)) {
    everest_summary_view_content_free(self);
    return nullptr;
  }
  for (guint i = 0; !is_matched && i < difference->exclusive_traces->len; i++) {
    const EverestExclusiveTrace *exclusive = difference->exclusive_traces->pdata[i];
    everest_vec_push(&self->rows,
                     (EverestSummaryViewRow){
                         .title = everest_diff_format_exclusive_trace(exclusive, TRUE),
                         .description = everest_diff_format_exclusive_trace(exclusive, FALSE)});
  }
  return self;
}

void *everest_summary_view_content_compute(void *request, EverestBudget *budget, GError **error)
{
  const EverestSummaryViewRequest *self = request;
  return self->run ? list_faults(self->run, self->lists_each_fault)
                   : list_differences(self, budget, error);
}
