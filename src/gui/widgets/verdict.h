/* A verdict as a sentence, an icon and a colour; or the next step; or a job's progress. */
#pragma once

#include "gui/runner.h"
#include "gui/toolkit.h"
#include "jobs/outcome.h"

#define EVEREST_TYPE_VERDICT_BANNER (everest_verdict_banner_get_type())
G_DECLARE_FINAL_TYPE(EverestVerdictBanner, everest_verdict_banner, EVEREST, VERDICT_BANNER, GtkBox)

/* While `runner` is busy, the banner shows its progress and Cancel instead. Call it once. */
void everest_verdict_banner_watch(EverestVerdictBanner *self, EverestRunner *runner);
/* For a job that keeps its results so far: "_Stop". */
void everest_verdict_banner_set_cancel_label(EverestVerdictBanner *self, const char *label);

void everest_verdict_banner_show(EverestVerdictBanner *self, EverestOutcome outcome,
                                 const char *sentence);
/* A pass that does not show conformance: neutral, not green. */
void everest_verdict_banner_show_sample(EverestVerdictBanner *self, const char *sentence);
/* Bad input, or "Undecided" with the cause. */
void everest_verdict_banner_show_error(EverestVerdictBanner *self, const GError *error);
/* No verdict: says what is missing, or what to do next. */
void everest_verdict_banner_show_hint(EverestVerdictBanner *self, const char *sentence);

/* Gives an image the icon and the colour of an outcome, as in a row of a list. */
void everest_image_show_outcome(GtkImage *image, EverestOutcome outcome);
void everest_image_show_sample(GtkImage *image);
