#include "gui/explore/listing.h"

#include "gui/widgets/numbers.h"
#include "layout/arcs.h"

constexpr int MAX_LINE_CHARACTERS = 1000;

/* The marks say the same as the styles' colours. */
static const struct {
  const char *style, *mark;
} KINDS[] = {
    [EVEREST_LINE_BLANK] = {"blank", " "},
    [EVEREST_LINE_COVERED] = {"covered", "✓"},
    [EVEREST_LINE_PARTIAL] = {"partial", "½"},
    [EVEREST_LINE_UNREACHED] = {"unreached", "✗"},
};

struct _EverestListing {
  AdwBin parent;
  char *text;
  EverestIds starts; /* of each row in `text` */
  EverestIds kinds;  /* by line, from 1 */
  guint scroller;    /* a tick callback */
  guint frames_to_wait;
  /* Owned by the list. */
  EverestNumbers *rows;
  GtkSingleSelection *selection;
  GtkAdjustment *vertical;
};

G_DEFINE_FINAL_TYPE(EverestListing, everest_listing, ADW_TYPE_BIN)

static GtkWidget *make_cell(gpointer)
{
  return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "single-line-mode", TRUE, NULL);
}

static void fill_cell(gpointer data, GtkWidget *cell, guint row)
{
  const EverestListing *self = data;
  guint32 kind = row + 1 < self->kinds.len ? self->kinds.data[row + 1] : EVEREST_LINE_BLANK;
  const char *start = self->text + self->starts.data[row];
  g_autofree char *whole = g_strndup(start, strcspn(start, "\r\n"));
  g_autofree char *code = everest_shorten(whole, MAX_LINE_CHARACTERS);
  g_autofree char *markup = g_markup_printf_escaped("<span alpha=\"55%%\">%3u %s </span>%s",
                                                    row + 1, KINDS[kind].mark, code);
  gtk_label_set_markup(GTK_LABEL(cell), markup);
  gtk_widget_set_css_classes(cell, (const char *[]){KINDS[kind].style, NULL});
}

void everest_listing_show(EverestListing *self, const char *text,
                          const EverestMpilCoverage *coverage)
{
  everest_numbers_reset(self->rows, 0);
  g_free(self->text);
  self->text = g_strdup(text);
  self->starts.len = self->kinds.len = 0;
  if (coverage)
    everest_ids_append(&self->kinds, coverage->lines.data, coverage->lines.len);
  for (const char *at = text; *at;) {
    everest_vec_push(&self->starts, (guint32)(at - text));
    at += strcspn(at, "\r\n");
    at += g_str_has_prefix(at, "\r\n") ? 2 : *at != '\0';
  }
  everest_numbers_reset(self->rows, (guint)self->starts.len);
}

/* The list knows its height only a frame after its rows have changed. */
static gboolean centre_selection(GtkWidget *widget, GdkFrameClock *, gpointer)
{
  EverestListing *self = EVEREST_LISTING(widget);
  if (self->frames_to_wait-- > 0)
    return G_SOURCE_CONTINUE;
  self->scroller = 0;
  guint row = gtk_single_selection_get_selected(self->selection);
  if (row < self->starts.len)
    gtk_adjustment_set_value(self->vertical, gtk_adjustment_get_upper(self->vertical) *
                                                     (row + 0.5) / (double)self->starts.len -
                                                 gtk_adjustment_get_page_size(self->vertical) / 2);
  return G_SOURCE_REMOVE;
}

void everest_listing_point_at(EverestListing *self, guint line)
{
  gtk_single_selection_set_selected(self->selection, line ? line - 1 : GTK_INVALID_LIST_POSITION);
  self->frames_to_wait = 1;
  if (!self->scroller)
    self->scroller = gtk_widget_add_tick_callback(GTK_WIDGET(self), centre_selection, NULL, NULL);
}

static void finalize(GObject *object)
{
  EverestListing *self = EVEREST_LISTING(object);
  g_free(self->text);
  everest_vec_clear(&self->starts);
  everest_vec_clear(&self->kinds);
  G_OBJECT_CLASS(everest_listing_parent_class)->finalize(object);
}

static void everest_listing_class_init(EverestListingClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
}

static void everest_listing_init(EverestListing *self)
{
  static const EverestCellClass CELLS = {make_cell, fill_cell};
  self->rows = everest_numbers_new();
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->rows));
  g_object_set(self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  GtkWidget *list = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection),
                                      everest_cell_factory_new(&CELLS, self));
  gtk_widget_add_css_class(list, "listing");
  everest_set_accessible_name(list, _("Source, marked with coverage"));
  GtkScrolledWindow *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, NULL);
  self->vertical = gtk_scrolled_window_get_vadjustment(window);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(window));
}
