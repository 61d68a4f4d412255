#include "gui/sequence/live-feed.h"

#include "base/i18n.h"

constexpr int DELIVERY_MILLISECONDS = 40;
constexpr int MOST_ROWS = 1000000; /* then the chart starts afresh */

typedef struct {
  EverestLiveEventKind kind;
  guint copy;
  char *text;
} Event;

struct EverestLiveFeed {
  GMutex lock;
  GArray *queue; /* Event */
  gboolean closed;
  /* The rest is the main thread's. */
  GWeakRef chart;
  const char *tested;
  guint copies; /* that have a lifeline */
  guint last_row[EVEREST_MAX_JOBS];
};

static GArray *new_queue(void)
{
  return g_array_new(FALSE, FALSE, sizeof(Event));
}

static void start_chart(EverestLiveFeed *self, EverestSequenceChart *chart)
{
  everest_sequence_chart_clear(chart);
  everest_sequence_chart_add_lifeline(chart, _("Tester"));
  everest_sequence_chart_add_lifeline(chart, self->tested);
  self->copies = 1;
  for (gsize i = 0; i < G_N_ELEMENTS(self->last_row); i++)
    self->last_row[i] = EVEREST_NO_ROW;
}

static void show_event(EverestLiveFeed *self, EverestSequenceChart *chart, const Event *event)
{
  if (event->kind == EVEREST_LIVE_FAULT) {
    if (self->last_row[event->copy] < everest_sequence_chart_get_row_count(chart))
      everest_sequence_chart_mark_fault(chart, self->last_row[event->copy]);
    return;
  }
  if (everest_sequence_chart_get_row_count(chart) >= MOST_ROWS) {
    start_chart(self, chart);
    everest_sequence_chart_add_divider(chart, _("earlier steps are not kept"));
  }
  while (self->copies <= event->copy) {
    g_autofree char *name = g_strdup_printf("%s %u", self->tested, ++self->copies);
    everest_sequence_chart_add_lifeline(chart, name);
  }
  self->last_row[event->copy] = everest_sequence_chart_add_event(
      chart, &(EverestLiveEvent){event->kind, event->copy, .text = event->text});
}

static const char OWNER_KEY[] = "everest-live-feed";

static gboolean deliver(gpointer data)
{
  EverestLiveFeed *self = data;
  g_mutex_lock(&self->lock);
  g_autoptr(GArray) events = self->queue;
  gboolean closed = self->closed;
  self->queue = closed ? NULL : new_queue();
  g_mutex_unlock(&self->lock);

  /* A later run may have taken the chart over, while this one was still ending. */
  g_autoptr(EverestSequenceChart) chart = g_weak_ref_get(&self->chart);
  gboolean shown = chart && g_object_get_data(G_OBJECT(chart), OWNER_KEY) == self;
  for (guint i = 0; i < events->len; i++) {
    if (shown)
      show_event(self, chart, &g_array_index(events, Event, i));
    g_free(g_array_index(events, Event, i).text);
  }
  if (!closed)
    return G_SOURCE_CONTINUE;
  g_weak_ref_clear(&self->chart);
  g_mutex_clear(&self->lock);
  g_free(self);
  return G_SOURCE_REMOVE;
}

EverestLiveFeed *everest_live_feed_new(EverestSequenceChart *chart, const char *tested)
{
  EverestLiveFeed *self = g_new0(EverestLiveFeed, 1);
  g_mutex_init(&self->lock);
  self->queue = new_queue();
  self->tested = g_intern_string(tested);
  g_weak_ref_init(&self->chart, chart);
  g_object_set_data(G_OBJECT(chart), OWNER_KEY, self);
  start_chart(self, chart);
  g_timeout_add(DELIVERY_MILLISECONDS, deliver, self);
  return self;
}

void everest_live_feed_free(EverestLiveFeed *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->closed = TRUE;
}

void everest_live_feed_listen(const EverestLiveEvent *event, gpointer feed)
{
  EverestLiveFeed *self = feed;
  const Event copy = {event->kind, event->copy, g_strdup(event->text)};
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_array_append_val(self->queue, copy);
}
