#include "gui/help/help-window.h"

#include "gui/help/help-resources.h"

static GtkWindow *create_window(void)
{
  /* The reference makes the linker keep the resource, which is in a static library. */
  g_autoptr(GBytes) pages =
      g_resource_lookup_data(everest_help_get_resource(), EVEREST_UI("help-pages.ui"),
                             G_RESOURCE_LOOKUP_FLAGS_NONE, nullptr);
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(g_bytes_get_data(pages, nullptr), -1);
  g_autoptr(GError) error = nullptr;
  if (!gtk_builder_add_from_resource(builder, EVEREST_UI("help.ui"), &error))
    g_error("%s", error->message);
  return GTK_WINDOW(gtk_builder_get_object(builder, "window"));
}

void everest_help_present(GtkWidget *parent)
{
  GObject *root = G_OBJECT(gtk_widget_get_root(parent));
  GtkWindow *window = g_object_get_data(root, "everest-help");
  if (window) {
    gtk_window_present(window);
    return;
  }
  /* Closing only hides it, so the reader comes back to the same paragraph. */
  window = create_window();
  g_object_set_data(root, "everest-help", window);
  everest_present_beside(window, parent);
}
