#include "gui/widgets/numbers.h"

#include "layout/arcs.h"
#include "report/text.h"

constexpr int SHORT_CHARACTERS = 12;
constexpr int MAX_CELL_CHARACTERS = 1000;
constexpr int ROWS_AT_ONCE = 20;
constexpr int ROW_WIDGETS = 220; /* about as many as GTK keeps, however long the list */
constexpr int PAUSE_MILLISECONDS = 10;

struct _EverestNumbers {
  GObject parent;
  guint count, wanted;
  guint timer;
};

static GType get_item_type(GListModel *)
{
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
  return EVEREST_NUMBERS(model)->count;
}

/* A cell needs only its position, so the items are blank. */
static gpointer get_item(GListModel *model, guint position)
{
  return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(EverestNumbers, everest_numbers, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void finalize(GObject *object)
{
  g_clear_handle_id(&EVEREST_NUMBERS(object)->timer, g_source_remove);
  G_OBJECT_CLASS(everest_numbers_parent_class)->finalize(object);
}

static void everest_numbers_class_init(EverestNumbersClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
}

static void everest_numbers_init(EverestNumbers *)
{
}

EverestNumbers *everest_numbers_new(void)
{
  return g_object_new(EVEREST_TYPE_NUMBERS, NULL);
}

void everest_numbers_reset(EverestNumbers *self, guint count)
{
  guint previous = self->count;
  g_clear_handle_id(&self->timer, g_source_remove);
  self->count = count;
  if (previous || count)
    g_list_model_items_changed(G_LIST_MODEL(self), 0, previous, count);
}

static gboolean add_rows(gpointer data)
{
  EverestNumbers *self = data;
  guint before = self->count;
  self->count = before < ROW_WIDGETS ? MIN(before + ROWS_AT_ONCE, self->wanted) : self->wanted;
  gboolean more = self->count < self->wanted;
  if (!more)
    self->timer = 0;
  g_list_model_items_changed(data, before, 0, self->count - before);
  return more;
}

void everest_numbers_reset_gradually(EverestNumbers *self, guint count)
{
  everest_numbers_reset(self, MIN(count, ROWS_AT_ONCE));
  self->wanted = count;
  if (count > self->count)
    self->timer =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, PAUSE_MILLISECONDS, add_rows, self, NULL);
}

static void on_setup(GObject *factory, GtkListItem *item, const EverestCellClass *class)
{
  gtk_list_item_set_child(item, class->make(g_object_get_data(factory, "owner")));
}

static void on_bind(GObject *factory, GtkListItem *item, const EverestCellClass *class)
{
  class->fill(g_object_get_data(factory, "owner"), gtk_list_item_get_child(item),
              gtk_list_item_get_position(item));
}

GtkListItemFactory *everest_cell_factory_new(const EverestCellClass *class, gpointer owner)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_object_set_data(G_OBJECT(factory), "owner", owner);
  g_signal_connect(factory, "setup", G_CALLBACK(on_setup), (gpointer)class);
  g_signal_connect(factory, "bind", G_CALLBACK(on_bind), (gpointer)class);
  return factory;
}

GtkWidget *everest_text_cell_new(guint characters, gboolean expand)
{
  return g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", characters, "hexpand", expand, "valign",
                      GTK_ALIGN_CENTER, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                      NULL);
}

void everest_text_cell_set(GtkWidget *cell, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *start = everest_shorten(valid, MAX_CELL_CHARACTERS);
  g_autofree char *printable = everest_text_printable(start);
  gtk_inscription_set_text(GTK_INSCRIPTION(cell), printable);
  everest_set_accessible_name(cell, printable);
  gboolean may_be_cut = g_utf8_strlen(printable, -1) >
                        MAX(gtk_inscription_get_min_chars(GTK_INSCRIPTION(cell)), SHORT_CHARACTERS);
  everest_set_tooltip(cell, may_be_cut ? printable : NULL);
}
