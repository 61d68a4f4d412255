/* One marked graph beside the list of what is marked on it: all the faults of a check, or the
 * differences between two models. It works both out in the background. */
#pragma once

#include "gui/check/check-run.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_SUMMARY_VIEW (everest_summary_view_get_type())
G_DECLARE_FINAL_TYPE(EverestSummaryView, everest_summary_view, EVEREST, SUMMARY_VIEW, GtkBox)

/* The verdict and the options of the differences, for the caller to add to a container. They are
 * visible only while differences are shown. */
GtkWidget *everest_summary_view_get_controls(EverestSummaryView *self);

/* Shows no graph, and `hint` to say why. */
void everest_summary_view_show_hint(EverestSummaryView *self, const char *hint);
/* Takes a reference to `run`, which has a result for one implementation. */
void everest_summary_view_show_faults(EverestSummaryView *self, EverestCheckRun *run);
void everest_summary_view_show_differences(EverestSummaryView *self, const EverestLts *model,
                                           const EverestLts *implementation);
