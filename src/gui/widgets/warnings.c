#include "gui/widgets/warnings.h"

#include "base/string-list.h"

constexpr int MAX_SHOWN = 50;
constexpr int LINES_IN_SIGHT = 3;

struct _EverestWarnings {
  GtkBox parent;
  GtkLabel *heading, *text;
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE(EverestWarnings, everest_warnings, GTK_TYPE_BOX)

/* A scrolled window does not ask its child how high it is for a given width. */
static gboolean fit_lines(GtkWidget *widget, GdkFrameClock *, gpointer)
{
  EverestWarnings *self = EVEREST_WARNINGS(widget);
  PangoLayout *layout = gtk_label_get_layout(self->text);
  int lines = pango_layout_get_line_count(layout);
  int height;
  pango_layout_get_pixel_size(layout, NULL, &height);
  gtk_scrolled_window_set_min_content_height(self->scroller,
                                             height * MIN(lines, LINES_IN_SIGHT) / lines);
  return G_SOURCE_REMOVE;
}

static void fit_soon(GtkWidget *self)
{
  gtk_widget_add_tick_callback(self, fit_lines, NULL, NULL);
}

void everest_warnings_set(EverestWarnings *self, const GPtrArray *sentences)
{
  guint count = sentences ? sentences->len : 0;
  g_autoptr(GPtrArray) lines = everest_strings_prefix(sentences, MIN(count, MAX_SHOWN));
  if (count > MAX_SHOWN)
    everest_strings_add(lines,
                        everest_ngettext("There is %s more warning.", "There are %s more warnings.",
                                         count - MAX_SHOWN),
                        everest_count(count - MAX_SHOWN).text);
  g_autofree char *text = everest_strings_join(lines, "\n");
  /* Those beyond the first few lines are out of sight until they are scrolled to. */
  g_autofree char *counted = g_strdup_printf(_("Warnings (%s)"), everest_count(count).text);
  gtk_label_set_text(self->heading, count > 1 ? counted : _("Warnings"));
  everest_label_show_sentence(self->text, text, FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
  if (count)
    fit_soon(GTK_WIDGET(self));
}

static void everest_warnings_class_init(EverestWarningsClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("warnings.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestWarnings, heading, scroller, text);
}

static void everest_warnings_init(EverestWarnings *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(gtk_scrolled_window_get_vadjustment(self->scroller), "changed",
                          G_CALLBACK(fit_soon), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(gtk_scrolled_window_get_hadjustment(self->scroller), "changed",
                          G_CALLBACK(fit_soon), self, G_CONNECT_SWAPPED);
}
