/* Carries the events of live testing from its threads into a sequence chart. */
#pragma once

#include "gui/sequence/sequence-chart.h"
#include "sut/options.h"

typedef struct EverestLiveFeed EverestLiveFeed;

/* On the main thread. Clears `chart`, and fills it from the main loop for as long as both live. */
EverestLiveFeed *everest_live_feed_new(EverestSequenceChart *chart, const char *tested);
/* On any thread, once the job has returned. What is still queued reaches the chart. */
void everest_live_feed_free(EverestLiveFeed *self);

/* An EverestLiveListener, whose data is the feed. */
void everest_live_feed_listen(const EverestLiveEvent *event, gpointer feed);
