#include "gui/check/stepper.h"

constexpr int LABELS_BEHIND = 20;
constexpr int LABELS_AHEAD = 5;
constexpr int CHIP_CHARACTERS = 24;

struct _EverestStepper {
  GtkBox parent;
  GtkWidget *back, *forward;
  GtkAdjustment *steps;
  GtkLabel *counter;
  GtkBox *chips;
  GtkViewport *viewport;
  const EverestTestCase *test;
};

G_DEFINE_FINAL_TYPE(EverestStepper, everest_stepper, GTK_TYPE_BOX)

static guint stepped_signal;

guint everest_stepper_get_position(EverestStepper *self)
{
  return (guint)(gtk_adjustment_get_value(self->steps) + 0.5);
}

static void add_chip(EverestStepper *self, const char *text, const char *style)
{
  GtkWidget *chip = g_object_new(GTK_TYPE_LABEL, "label", text, "max-width-chars", CHIP_CHARACTERS,
                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  everest_set_tooltip(chip, text);
  gtk_widget_set_css_classes(chip, (const char *[]){"step", style, NULL});
  gtk_box_append(self->chips, chip);
}

static const char *style_of(const EverestTestCase *test, guint step, guint position)
{
  if (step == test->agreed)
    return step <= position ? "offending" : "ahead";
  return step < position ? "taken" : "ahead";
}

static void show_chips(EverestStepper *self, guint position)
{
  const EverestTestCase *test = self->test;
  for (GtkWidget *chip; (chip = gtk_widget_get_first_child(GTK_WIDGET(self->chips)));)
    gtk_box_remove(self->chips, chip);
  guint start = position > LABELS_BEHIND ? position - LABELS_BEHIND : 0;
  guint end = MIN(test->trace->len, position + LABELS_AHEAD);
  if (start > 0)
    add_chip(self, "…", "gap");
  for (guint step = start; step < end; step++)
    add_chip(self, test->trace->pdata[step], style_of(test, step, position));
  if (end < test->trace->len) {
    add_chip(self, "…", "gap");
  } else if (test->kind == EVEREST_FAULT_OUTPUT) {
    g_autofree char *observed = everest_strings_summarise(test->observed, 3);
    add_chip(self, observed, style_of(test, end, position));
  }
}

/* Chips that do not fit scroll with the slider, so that the present step stays in sight. */
static gboolean scroll_chips(GtkWidget *widget, GdkFrameClock *, gpointer)
{
  EverestStepper *self = EVEREST_STEPPER(widget);
  GtkAdjustment *scroll = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->viewport));
  double share =
      gtk_adjustment_get_value(self->steps) / MAX(1, gtk_adjustment_get_upper(self->steps));
  gtk_adjustment_set_value(
      scroll, share * (gtk_adjustment_get_upper(scroll) - gtk_adjustment_get_page_size(scroll)));
  return G_SOURCE_REMOVE;
}

/* A viewport ignores a scroll that comes while it is being laid out. */
static void scroll_soon(EverestStepper *self)
{
  gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_chips, NULL, NULL);
}

static void on_moved(EverestStepper *self)
{
  if (!self->test)
    return;
  guint position = everest_stepper_get_position(self);
  guint length = self->test->trace->len;
  g_autofree char *counter =
      g_strdup_printf(_("Step %s of %s"), everest_count(position).text, everest_count(length).text);
  gtk_label_set_text(self->counter, counter);
  gtk_widget_set_sensitive(self->back, position > 0);
  gtk_widget_set_sensitive(self->forward, position < length);
  show_chips(self, position);
  scroll_soon(self);
  g_signal_emit(self, stepped_signal, 0);
}

void everest_stepper_set_test(EverestStepper *self, const EverestTestCase *test)
{
  self->test = NULL;
  if (!test)
    return;
  gtk_adjustment_configure(self->steps, test->agreed, 0, test->trace->len, 1, 5, 0);
  self->test = test;
  on_moved(self);
}

void everest_stepper_step(EverestStepper *self, int steps)
{
  gtk_adjustment_set_value(self->steps, (double)everest_stepper_get_position(self) + steps);
}

static void on_button(EverestStepper *self, GtkWidget *button)
{
  everest_stepper_step(self, button == self->back ? -1 : 1);
}

static void everest_stepper_class_init(EverestStepperClass *class)
{
  stepped_signal = everest_signal_new(class, "stepped");
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("stepper.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestStepper, back, forward, steps, counter, chips, viewport);
  gtk_widget_class_bind_template_callback(widget, on_moved);
  gtk_widget_class_bind_template_callback(widget, on_button);
}

static void everest_stepper_init(EverestStepper *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->viewport)), "changed",
                          G_CALLBACK(scroll_soon), self, G_CONNECT_SWAPPED);
}
