#include "jobs/fault-view.h"

#include "base/i18n.h"

/* Marks the faults whose indices are in `cause`, or all if it is nullptr. */
static EverestView *create_view(const EverestFaultSummary *faults, const EverestLts *implementation,
                                const EverestIds *cause)
{
  EverestView *view = everest_view_new(implementation);
  for (gsize i = 0; i < (cause ? cause->len : faults->tests->len); i++) {
    const EverestFaultLocation *location = &faults->locations[cause ? cause->data[i] : i];
    bool has_edge = false;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(implementation, location->source))
      if (edge->label == location->label &&
          (location->target == EVEREST_NONE || edge->target == location->target)) {
        everest_view_mark_edge(view, (guint32)(edge - implementation->edges),
                               EVEREST_EDGE_MARK_FAULT);
        has_edge = true;
      }
    if (!has_edge)
      everest_view_mark(view, location->source, EVEREST_MARK_FAULTY);
  }
  if (view->marks)
    view->note = g_strdup(_("A marked state is at fault by its silence (δ)."));
  return view;
}

EverestView *everest_fault_view_new(const EverestFaultSummary *faults,
                                    const EverestLts *implementation)
{
  return create_view(faults, implementation, nullptr);
}

EverestView *everest_fault_view_new_for_cause(const EverestFaultSummary *faults,
                                              const EverestLts *implementation, guint cause_index)
{
  return create_view(faults, implementation, faults->causes->pdata[cause_index]);
}

EverestHighlight *everest_fault_view_highlight_fault(const EverestFaultSummary *faults,
                                                     guint fault_index)
{
  const EverestCounterexample *test = faults->tests->pdata[fault_index];
  return everest_highlight_copy(&(EverestHighlight){
      .path = &test->implementation_path,
      .current = {&faults->locations[fault_index].source, 1},
      .offending = test->observed,
  });
}

EverestHighlight *everest_fault_view_highlight_cause(const EverestFaultSummary *faults,
                                                     guint cause_index)
{
  const EverestIds *cause = faults->causes->pdata[cause_index];
  const EverestCounterexample *first = faults->tests->pdata[cause->data[0]];
  g_auto(EverestIds) states = {};
  for (gsize i = 0; i < cause->len; i++)
    everest_vec_push(&states, faults->locations[cause->data[i]].source);
  return everest_highlight_copy(
      &(EverestHighlight){.current = {states.data, states.len}, .offending = first->observed});
}
