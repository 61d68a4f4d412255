#include "gui/driver.h"

#include "support/display.h"

enum {
  WIDTH = 1024,
  HEIGHT = 640,
};

static GPtrArray *sessions;

/* GLib drops its first table of quarks on purpose at the 2,048th, and that leak's stack is too
 * short to suppress. So what libraries allocate while they are being loaded does not count. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__((section(".preinit_array"),
               used)) static void (*before_libraries)(void) = __lsan_disable;

__attribute__((constructor)) static void after_libraries(void)
{
  __lsan_enable();
}
#endif

static void start_toolkit(void)
{
  g_set_prgname("everest"); /* the file chooser records recent files under it */
  display_start_toolkit();
  sessions = g_ptr_array_new_with_free_func(g_object_unref);
}

static void close_windows(void)
{
  GListModel *windows = gtk_window_get_toplevels();
  while (g_list_model_get_n_items(windows)) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, 0);
    gtk_window_destroy(window);
  }
  g_ptr_array_unref(sessions);
  settle();
}

void use_display(TCase *tests)
{
  tcase_add_unchecked_fixture(tests, display_open, display_close);
  tcase_add_checked_fixture(tests, start_toolkit, close_windows);
}

void spin(void)
{
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(1000);
}

static void wait_for_frame(GtkWidget *window)
{
  if (!gtk_widget_get_visible(window))
    return;
  wait_until(gtk_widget_get_mapped(window));
  g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  wait_until(gdk_frame_clock_get_frame_counter(clock) > frame || !gtk_widget_get_mapped(window));
}

void settle(void)
{
  GListModel *windows = gtk_window_get_toplevels();
  do {
    wait_until(everest_runners_are_idle());
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
      g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
      wait_for_frame(window);
    }
  } while (!everest_runners_are_idle());
}

static void present(GtkWindow *window)
{
  gtk_window_set_default_size(window, WIDTH, HEIGHT);
  gtk_window_present(window);
  settle();
}

EverestWindow *open_window(void)
{
  EverestWindow *window = everest_window_new(NULL);
  present(GTK_WINDOW(window));
  return window;
}

GtkWidget *show_widget(GtkWidget *widget)
{
  GtkWidget *overlay = adw_toast_overlay_new();
  adw_toast_overlay_set_child(ADW_TOAST_OVERLAY(overlay), widget);
  GtkWindow *window = GTK_WINDOW(gtk_window_new());
  gtk_window_set_child(window, overlay);
  present(window);
  return widget;
}

EverestSession *new_session(void)
{
  g_autoptr(GSettings) settings = everest_settings_new();
  EverestSession *session = everest_session_new(settings);
  g_ptr_array_add(sessions, session);
  return session;
}

void set_field(EverestSession *session, const char *name, const char *value)
{
  everest_fields_set(everest_session_get_fields(session), name, value);
  settle();
}

void open_example(EverestWindow *window, const char *id)
{
  ck_assert(gtk_widget_activate_action(GTK_WIDGET(window), "win.example", "s", id));
  settle();
}

GtkWidget *show_tab(EverestWindow *window, const char *name)
{
  ck_assert(gtk_widget_activate_action(GTK_WIDGET(window), "win.tab", "s", name));
  settle();
  return gtk_stack_get_visible_child(find_widget(window, "tabs"));
}

gpointer find_window(GType type)
{
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GObject) window = g_list_model_get_item(windows, i);
    if (G_TYPE_CHECK_INSTANCE_TYPE(window, type))
      return window;
  }
  return NULL;
}

static GtkWidget *find_chooser(void)
{
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (GList *window = windows; window; window = window->next)
    if (GTK_IS_FILE_CHOOSER(window->data) && gtk_widget_get_mapped(window->data))
      return window->data;
  return NULL;
}

/* GTK 4.8's file chooser leaks, in threads of its own, so a test that opens it is not checked. */
static gboolean opened_chooser;

int __lsan_is_turned_off(void)
{
  return opened_chooser;
}

void accept_save_dialog(const char *name)
{
  opened_chooser = TRUE;
  wait_until(find_chooser());
  settle();
  g_autofree char *path = g_canonicalize_filename(name, NULL);
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(find_chooser()), path);
  g_signal_emit_by_name(find_chooser(), "response", GTK_RESPONSE_ACCEPT);
  wait_until(g_file_test(name, G_FILE_TEST_EXISTS));
  settle();
}

void activate_row(gpointer root, const char *id, guint row)
{
  g_signal_emit_by_name(find_widget(root, id), "activate", row);
  settle();
}

static GtkWidget *search(GtkWidget *widget, const char *id, gboolean on_screen)
{
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (on_screen && !gtk_widget_get_mapped(child))
      continue;
    if (g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(child)), id) == 0 ||
        g_str_equal(gtk_widget_get_name(child), id))
      return child;
    GtkWidget *found = search(child, id, on_screen);
    if (found)
      return found;
  }
  return NULL;
}

gpointer find_widget(gpointer root, const char *id)
{
  g_auto(GStrv) steps = g_strsplit(id, "/", -1);
  for (GStrv step = steps; *step; step++) {
    GtkWidget *found = search(root, *step, TRUE);
    root = found ? found : search(root, *step, FALSE);
    ck_assert_msg(root, "there is no widget “%s”", id);
  }
  return root;
}

void click(gpointer root, const char *id)
{
  GtkWidget *button = find_widget(root, id);
  ck_assert_msg(gtk_widget_get_mapped(button), "“%s” is not on screen", id);
  ck_assert_msg(gtk_widget_is_sensitive(button), "“%s” cannot be clicked", id);
  if (GTK_IS_BUTTON(button))
    g_signal_emit_by_name(button, "clicked");
  else
    gtk_widget_activate(button);
}

static void gather_text(GtkWidget *widget, GString *text)
{
  if (!gtk_widget_get_mapped(widget))
    return;
  if (GTK_IS_LABEL(widget))
    g_string_append_printf(text, "%s\n", gtk_label_get_text(GTK_LABEL(widget)));
  if (GTK_IS_INSCRIPTION(widget) && gtk_inscription_get_text(GTK_INSCRIPTION(widget)))
    g_string_append_printf(text, "%s\n", gtk_inscription_get_text(GTK_INSCRIPTION(widget)));
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    gather_text(child, text);
}

const char *shown_text(gpointer widget)
{
  g_autoptr(GString) text = g_string_new(NULL);
  gather_text(widget, text);
  return g_intern_string(text->str);
}

void screenshot(gpointer widget, const char *path)
{
  settle();
  GtkNative *window = gtk_widget_get_native(widget);
  g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(GTK_WIDGET(window));
  gtk_widget_queue_draw(GTK_WIDGET(window));
  settle();
  GtkSnapshot *snapshot = gtk_snapshot_new();
  gdk_paintable_snapshot(paintable, snapshot, gdk_paintable_get_intrinsic_width(paintable),
                         gdk_paintable_get_intrinsic_height(paintable));
  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  g_autoptr(GdkTexture) texture =
      gsk_renderer_render_texture(gtk_native_get_renderer(window), node, NULL);
  ck_assert(gdk_texture_save_to_png(texture, path));
}

guint16 find_free_port(void)
{
  g_autoptr(GSocketListener) listener = g_socket_listener_new();
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_autoptr(GSocketAddress) bound = nullptr;
  ck_assert(g_socket_listener_add_address(listener, any, G_SOCKET_TYPE_STREAM,
                                          G_SOCKET_PROTOCOL_TCP, nullptr, &bound, nullptr));
  return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
}
