#include "gui/configuration/example-views.h"

#include "gui/examples.h"

constexpr int GALLERY_COLUMNS = 3;

typedef gpointer (*SectionFunc)(gpointer container, const char *title);
typedef void (*ItemFunc)(gpointer section, const EverestExample *example);

static void group_examples(gpointer container, SectionFunc add_section, ItemFunc add_item)
{
  const GPtrArray *examples = everest_examples_get();
  g_autoptr(GHashTable) sections = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < examples->len; i++) {
    const EverestExample *example = examples->pdata[i];
    if (!g_hash_table_contains(sections, example->section))
      g_hash_table_insert(sections, example->section, add_section(container, example->section));
    add_item(g_hash_table_lookup(sections, example->section), example);
  }
}

static gpointer add_menu_section(gpointer menu, const char *title)
{
  g_autoptr(GMenu) section = g_menu_new();
  g_menu_append_section(menu, title, G_MENU_MODEL(section));
  return section;
}

static void add_menu_item(gpointer section, const EverestExample *example)
{
  g_autoptr(GMenuItem) item = g_menu_item_new(example->title, NULL);
  g_menu_item_set_action_and_target(item, "win.example", "s", example->id);
  g_menu_append_item(section, item);
}

GMenuModel *everest_examples_menu_new(void)
{
  GMenu *menu = g_menu_new();
  group_examples(menu, add_menu_section, add_menu_item);
  return G_MENU_MODEL(menu);
}

static int height_of(GtkWidget *column)
{
  int height;
  gtk_widget_measure(column, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
  return height;
}

/* A section goes below the shortest column. */
static gpointer add_group(gpointer gallery, const char *title)
{
  GtkWidget *shortest = gtk_widget_get_first_child(gallery);
  for (GtkWidget *column = shortest; column; column = gtk_widget_get_next_sibling(column))
    if (height_of(column) < height_of(shortest))
      shortest = column;
  g_autofree char *markup = g_markup_escape_text(title, -1);
  GtkWidget *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);
  gtk_box_append(GTK_BOX(shortest), group);
  return group;
}

static void add_row(gpointer group, const EverestExample *example)
{
  g_autofree char *title = g_markup_escape_text(example->title, -1);
  g_autofree char *description = g_markup_escape_text(example->description, -1);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "name", example->id, "title", title,
                                "subtitle", description, "activatable", TRUE, NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", example->id);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.example");
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), gtk_image_new_from_icon_name("go-next-symbolic"));
  adw_preferences_group_add(group, row);
}

GtkWidget *everest_examples_gallery_new(void)
{
  GtkWidget *gallery = g_object_new(GTK_TYPE_BOX, "spacing", 18, "homogeneous", TRUE, NULL);
  gtk_widget_add_css_class(gallery, "gallery");
  for (int i = 0; i < GALLERY_COLUMNS; i++)
    gtk_box_append(GTK_BOX(gallery), gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  group_examples(gallery, add_group, add_row);
  return gallery;
}
