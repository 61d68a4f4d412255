#include "gui/widgets/progress.h"

constexpr int REFRESH_MILLISECONDS = 100;

struct _EverestProgressView {
  GtkBox parent;
  GtkLabel *stage;
  GtkProgressBar *bar;
  GtkButton *cancel;
  EverestRunner *runner;
  guint timer;
};

G_DEFINE_FINAL_TYPE(EverestProgressView, everest_progress_view, GTK_TYPE_BOX)

static gboolean refresh(gpointer data)
{
  EverestProgressView *self = data;
  EverestProgress progress = everest_runner_get_progress(self->runner);
  g_autofree char *text = NULL;
  if (!progress.stage)
    text = g_strdup(_("Working…"));
  else if (progress.total || !progress.done)
    /* Translators: a stage such as "reading models". */
    text = g_strdup_printf(_("Working: %s…"), progress.stage);
  else
    text =
        g_strdup_printf(_("Working: %s (%s)…"), progress.stage, everest_count(progress.done).text);
  gtk_label_set_text(self->stage, text);
  if (progress.total)
    gtk_progress_bar_set_fraction(self->bar, (double)progress.done / (double)progress.total);
  else
    gtk_progress_bar_pulse(self->bar);
  return G_SOURCE_CONTINUE;
}

static void on_busy_changed(EverestProgressView *self)
{
  gboolean busy = everest_runner_is_busy(self->runner);
  gtk_widget_set_visible(GTK_WIDGET(self), busy);
  g_clear_handle_id(&self->timer, g_source_remove);
  if (busy) {
    refresh(self);
    self->timer = g_timeout_add(REFRESH_MILLISECONDS, refresh, self);
  }
}

static void on_cancel(EverestProgressView *self)
{
  everest_runner_cancel(self->runner);
}

void everest_progress_view_watch(EverestProgressView *self, EverestRunner *runner)
{
  self->runner = g_object_ref(runner);
  g_signal_connect_object(runner, "notify::busy", G_CALLBACK(on_busy_changed), self,
                          G_CONNECT_SWAPPED);
  on_busy_changed(self);
}

void everest_progress_view_set_cancel_label(EverestProgressView *self, const char *label)
{
  gtk_button_set_label(self->cancel, label);
}

static void dispose(GObject *object)
{
  EverestProgressView *self = EVEREST_PROGRESS_VIEW(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_object(&self->runner);
  G_OBJECT_CLASS(everest_progress_view_parent_class)->dispose(object);
}

static void everest_progress_view_class_init(EverestProgressViewClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("progress.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestProgressView, stage, bar, cancel);
  gtk_widget_class_bind_template_callback(widget, on_cancel);
}

static void everest_progress_view_init(EverestProgressView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
