#include "gui/sequence/sequence-chart.h"

#include "base/i18n.h"
#include "gui/sequence/sequence-paint.h"

#include <adwaita.h>

constexpr int NARROWEST_COLUMN = 14; /* digits */
constexpr int WIDEST_COLUMN = 44;
constexpr int FEWEST_ROWS = 3;
constexpr int NATURAL_ROWS = 10;
constexpr int ROWS_PER_NOTCH = 3;

struct _EverestSequenceChart {
  GtkWidget parent;
  EverestSequenceRows content;
  EverestSequenceView view;
  GtkWidget *bars[2]; /* by GtkOrientation */
  guint to_reveal;    /* at the next layout, when the size is known */
};

G_DEFINE_FINAL_TYPE(EverestSequenceChart, everest_sequence_chart, GTK_TYPE_WIDGET)

static guint row_selected_signal;

static GtkAdjustment *adjustment(EverestSequenceChart *self, GtkOrientation orientation)
{
  return gtk_scrollbar_get_adjustment(GTK_SCROLLBAR(self->bars[orientation]));
}

/* Returns the width of a digit. */
static int measure_font(EverestSequenceChart *self)
{
  int width = 0;
  int height = 0;
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), "0");
  pango_layout_get_pixel_size(layout, &width, &height);
  self->view.row_height = MAX(height, 1) * 7 / 4;
  return width;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int, int *minimum, int *natural,
                    int *, int *)
{
  EverestSequenceChart *self = EVEREST_SEQUENCE_CHART(widget);
  int digit = measure_font(self);
  gboolean across = orientation == GTK_ORIENTATION_HORIZONTAL;
  *minimum = across ? NARROWEST_COLUMN * digit : FEWEST_ROWS * self->view.row_height;
  *natural = across ? WIDEST_COLUMN * digit : NATURAL_ROWS * self->view.row_height;
}

static void place_bar(EverestSequenceChart *self, GtkOrientation orientation, double value,
                      double extent, int page)
{
  GtkWidget *bar = self->bars[orientation];
  gtk_adjustment_configure(adjustment(self, orientation), value, 0, MAX(extent, page),
                           self->view.row_height, page, page);
  gtk_widget_set_child_visible(bar, extent > page);
  int thickness = 0;
  int length = 0;
  gtk_widget_measure(bar, !orientation, -1, &thickness, NULL, NULL, NULL);
  gtk_widget_measure(bar, orientation, -1, &length, NULL, NULL, NULL);
  const EverestSequenceView *view = &self->view;
  const GtkAllocation places[] = {
      {0, view->height - thickness, MAX(page, length), thickness},
      {view->width - thickness, view->height - page, thickness, MAX(page, length)},
  };
  gtk_widget_size_allocate(bar, &places[orientation], -1);
}

static void size_allocate(GtkWidget *widget, int width, int height, int)
{
  EverestSequenceChart *self = EVEREST_SEQUENCE_CHART(widget);
  EverestSequenceView *view = &self->view;
  int digit = measure_font(self);
  int lifelines = (int)MAX(self->content.lifelines.len, 1);
  view->width = width;
  view->height = height;
  view->gutter = 3 * digit;
  for (gsize rows = self->content.rows.len; rows >= 10; rows /= 10)
    view->gutter += digit;
  view->column =
      CLAMP((width - view->gutter) / lifelines, NARROWEST_COLUMN * digit, WIDEST_COLUMN * digit);

  GtkAdjustment *down = adjustment(self, GTK_ORIENTATION_VERTICAL);
  int page = MAX(height - everest_sequence_view_head(view), 1);
  double extent = ((double)self->content.rows.len + 0.5) * view->row_height;
  double top = gtk_adjustment_get_value(down);
  if (self->to_reveal != EVEREST_NO_ROW)
    top = MIN(MAX(top, (self->to_reveal + 1.5) * view->row_height - page),
              (double)self->to_reveal * view->row_height);
  else if (top + gtk_adjustment_get_page_size(down) >= gtk_adjustment_get_upper(down) - 1)
    top = extent;
  self->to_reveal = EVEREST_NO_ROW;
  place_bar(self, GTK_ORIENTATION_VERTICAL, top, extent, page);
  place_bar(self, GTK_ORIENTATION_HORIZONTAL,
            gtk_adjustment_get_value(adjustment(self, GTK_ORIENTATION_HORIZONTAL)),
            view->gutter + (double)lifelines * view->column, width);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  EverestSequenceChart *self = EVEREST_SEQUENCE_CHART(widget);
  EverestSequenceView *view = &self->view;
  view->left = gtk_adjustment_get_value(adjustment(self, GTK_ORIENTATION_HORIZONTAL));
  view->top = gtk_adjustment_get_value(adjustment(self, GTK_ORIENTATION_VERTICAL));
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)view->width, (float)view->height));
  everest_sequence_paint(widget, cr, &self->content, view);
  cairo_destroy(cr);
  for (gsize i = 0; i < G_N_ELEMENTS(self->bars); i++)
    gtk_widget_snapshot_child(widget, self->bars[i], snapshot);
}

static void relayout(EverestSequenceChart *self)
{
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static guint row_at(EverestSequenceChart *self, double y)
{
  double below_head = y - everest_sequence_view_head(&self->view);
  double row = (below_head + self->view.top) / self->view.row_height;
  return below_head >= 0 && row < (double)self->content.rows.len ? (guint)row : EVEREST_NO_ROW;
}

static gboolean query_tooltip(GtkWidget *widget, int, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  EverestSequenceChart *self = EVEREST_SEQUENCE_CHART(widget);
  guint row = by_keyboard ? self->view.selected : row_at(self, y);
  if (row == EVEREST_NO_ROW)
    return FALSE;
  g_autofree char *text = everest_sequence_chart_describe_row(self, row);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static void choose_row(EverestSequenceChart *self, guint row)
{
  everest_sequence_chart_select(self, row);
  g_signal_emit(self, row_selected_signal, 0, row);
}

static void on_press(EverestSequenceChart *self, int, double x, double y)
{
  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (row_at(self, y) != EVEREST_NO_ROW &&
      gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) == GTK_WIDGET(self))
    choose_row(self, row_at(self, y));
}

static void scroll_by(EverestSequenceChart *self, GtkOrientation orientation, double distance)
{
  GtkAdjustment *position = adjustment(self, orientation);
  gtk_adjustment_set_value(position, gtk_adjustment_get_value(position) + distance);
}

static gboolean on_scroll(EverestSequenceChart *self, double across, double down,
                          GtkEventControllerScroll *controller)
{
  gboolean by_notches = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
  double unit = by_notches ? ROWS_PER_NOTCH * self->view.row_height : 1;
  scroll_by(self, GTK_ORIENTATION_HORIZONTAL, across * unit);
  scroll_by(self, GTK_ORIENTATION_VERTICAL, down * unit);
  return TRUE;
}

static gboolean on_key(EverestSequenceChart *self, guint key, guint, GdkModifierType modifiers)
{
  const EverestSequenceView *view = &self->view;
  gint64 count = (gint64)self->content.rows.len;
  if (!count || !view->row_height || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right) {
    scroll_by(self, GTK_ORIENTATION_HORIZONTAL, key == GDK_KEY_Left ? -view->column : view->column);
    return TRUE;
  }
  gint64 page = MAX(view->height / view->row_height - 2, 1);
  const struct {
    guint key;
    gint64 rows;
  } moves[] = {{GDK_KEY_Up, -1},          {GDK_KEY_Down, 1},      {GDK_KEY_Page_Up, -page},
               {GDK_KEY_Page_Down, page}, {GDK_KEY_Home, -count}, {GDK_KEY_End, count}};
  gint64 from = view->selected == EVEREST_NO_ROW ? (gint64)(view->top / view->row_height) - 1
                                                 : view->selected;
  for (gsize i = 0; i < G_N_ELEMENTS(moves); i++)
    if (moves[i].key == key) {
      choose_row(self, (guint)CLAMP(from + moves[i].rows, 0, count - 1));
      return TRUE;
    }
  return FALSE;
}

static void dispose(GObject *object)
{
  EverestSequenceChart *self = EVEREST_SEQUENCE_CHART(object);
  for (gsize i = 0; i < G_N_ELEMENTS(self->bars); i++)
    g_clear_pointer(&self->bars[i], gtk_widget_unparent);
  G_OBJECT_CLASS(everest_sequence_chart_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
  everest_sequence_rows_clear(&EVEREST_SEQUENCE_CHART(object)->content);
  G_OBJECT_CLASS(everest_sequence_chart_parent_class)->finalize(object);
}

static void everest_sequence_chart_class_init(EverestSequenceChartClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  G_OBJECT_CLASS(class)->finalize = finalize;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = snapshot;
  widget_class->query_tooltip = query_tooltip;
  gtk_widget_class_set_css_name(widget_class, "sequencechart");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  row_selected_signal = g_signal_new("row-selected", EVEREST_TYPE_SEQUENCE_CHART, G_SIGNAL_RUN_LAST,
                                     0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void add_controller(EverestSequenceChart *self, gpointer controller, const char *signal,
                           GCallback handler)
{
  g_signal_connect_swapped(controller, signal, handler, self);
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void everest_sequence_chart_init(EverestSequenceChart *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  for (GtkOrientation orientation = 0; orientation < G_N_ELEMENTS(self->bars); orientation++) {
    self->bars[orientation] = gtk_scrollbar_new(orientation, NULL);
    gtk_widget_set_parent(self->bars[orientation], widget);
    g_signal_connect_object(adjustment(self, orientation), "value-changed",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  }
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE,
               "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 _("The up and down arrow keys read its rows"), -1);
  add_controller(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_press));
  add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
  add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                 "scroll", G_CALLBACK(on_scroll));
  everest_sequence_chart_select(self, EVEREST_NO_ROW);
}

GtkWidget *everest_sequence_chart_new(void)
{
  return g_object_new(EVEREST_TYPE_SEQUENCE_CHART, NULL);
}

void everest_sequence_chart_clear(EverestSequenceChart *self)
{
  everest_sequence_rows_clear(&self->content);
  everest_sequence_chart_select(self, EVEREST_NO_ROW);
  for (GtkOrientation orientation = 0; orientation < G_N_ELEMENTS(self->bars); orientation++)
    gtk_adjustment_configure(adjustment(self, orientation), 0, 0, 0, 0, 0, 0);
}

guint everest_sequence_chart_add_lifeline(EverestSequenceChart *self, const char *name)
{
  guint32 text = everest_sequence_rows_keep_text(&self->content, name);
  everest_vec_push(&self->content.lifelines, text);
  relayout(self);
  return (guint)self->content.lifelines.len - 1;
}

static guint add_row(EverestSequenceChart *self, EverestRowKind kind, guint from, guint to,
                     const char *text)
{
  EverestSequenceRows *content = &self->content;
  g_return_val_if_fail(kind == EVEREST_ROW_DIVIDER || MAX(from, to) < content->lifelines.len,
                       EVEREST_NO_ROW);
  guint index = (guint)content->rows.len;
  guint32 kept = everest_sequence_rows_keep_text(content, text);
  everest_vec_push(&content->rows, (EverestSequenceRow){kind, FALSE, from, to, kept, EVEREST_NONE});
  if (kind == EVEREST_ROW_SEND)
    everest_vec_push(&content->sends, index);
  relayout(self);
  return index;
}

guint everest_sequence_chart_add_event(EverestSequenceChart *self, const EverestLiveEvent *event)
{
  g_return_val_if_fail(event->copy + 1 < self->content.lifelines.len, EVEREST_NO_ROW);
  everest_sequence_rows_add_event(&self->content, event);
  relayout(self);
  return (guint)self->content.rows.len - 1;
}

guint everest_sequence_chart_add_message(EverestSequenceChart *self, guint from, guint to,
                                         const char *text)
{
  return add_row(self, EVEREST_ROW_MESSAGE, from, to, text);
}

guint everest_sequence_chart_add_send(EverestSequenceChart *self, guint from, guint to,
                                      const char *text)
{
  return add_row(self, EVEREST_ROW_SEND, from, to, text);
}

guint everest_sequence_chart_add_receive(EverestSequenceChart *self, guint send_row,
                                         const char *text)
{
  g_return_val_if_fail(send_row < self->content.rows.len, EVEREST_NO_ROW);
  EverestSequenceRow send = self->content.rows.data[send_row];
  g_return_val_if_fail(send.kind == EVEREST_ROW_SEND, EVEREST_NO_ROW);
  guint row = add_row(self, EVEREST_ROW_RECEIVE, send.from, send.to, text);
  self->content.rows.data[row].partner = send_row;
  self->content.rows.data[send_row].partner = row;
  return row;
}

guint everest_sequence_chart_add_note(EverestSequenceChart *self, guint lifeline, const char *text)
{
  return add_row(self, EVEREST_ROW_NOTE, lifeline, lifeline, text);
}

guint everest_sequence_chart_add_divider(EverestSequenceChart *self, const char *text)
{
  return add_row(self, EVEREST_ROW_DIVIDER, 0, 0, text);
}

void everest_sequence_chart_mark_fault(EverestSequenceChart *self, guint row)
{
  g_return_if_fail(row < self->content.rows.len);
  self->content.rows.data[row].is_fault = TRUE;
  self->to_reveal = row;
  relayout(self);
}

guint everest_sequence_chart_get_row_count(EverestSequenceChart *self)
{
  return (guint)self->content.rows.len;
}

char *everest_sequence_chart_describe_row(EverestSequenceChart *self, guint row)
{
  g_return_val_if_fail(row < self->content.rows.len, NULL);
  return everest_sequence_rows_describe(&self->content, row);
}

/* Screen readers speak the name of the focused widget whenever it changes. */
static void announce_selection(EverestSequenceChart *self)
{
  guint row = self->view.selected;
  g_autofree char *event =
      row == EVEREST_NO_ROW ? NULL : everest_sequence_chart_describe_row(self, row);
  g_autofree char *name = event ? g_strdup_printf(_("%s. Row %s of the sequence chart"), event,
                                                  everest_count(row + 1).text)
                                : g_strdup(_("Sequence chart"));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void everest_sequence_chart_select(EverestSequenceChart *self, guint row)
{
  g_return_if_fail(row == EVEREST_NO_ROW || row < self->content.rows.len);
  self->view.selected = self->to_reveal = row;
  announce_selection(self);
  relayout(self);
}

void everest_sequence_chart_show_section(EverestSequenceChart *self, const char *caption)
{
  const EverestSequenceRows *content = &self->content;
  guint32 text = everest_interner_find_string(&content->texts, caption, strlen(caption));
  gsize end = content->rows.len;
  for (gsize row = end; row-- > 0;) {
    if (content->rows.data[row].kind != EVEREST_ROW_DIVIDER)
      continue;
    if (content->rows.data[row].text == text) {
      everest_sequence_chart_select(self, (guint)row);
      gtk_adjustment_set_value(adjustment(self, GTK_ORIENTATION_VERTICAL),
                               (double)row * self->view.row_height);
      self->to_reveal = (guint)end - 1;
      return;
    }
    end = row;
  }
}

guint everest_sequence_chart_get_selected(EverestSequenceChart *self)
{
  return self->view.selected;
}
