#include "gui/input.h"

static void on_exited(GObject *, GAsyncResult *, gpointer has_exited)
{
  *(bool *)has_exited = true;
}

static void run_xdotool_argv(const char *const *argv)
{
  g_autoptr(GError) error = nullptr;
  g_autoptr(GSubprocess) process = g_subprocess_newv(argv, G_SUBPROCESS_FLAGS_NONE, &error);
  assert_no_error(error);
  bool has_exited = false;
  g_subprocess_wait_async(process, nullptr, on_exited, &has_exited);
  wait_until(has_exited);
  ck_assert(g_subprocess_get_successful(process));
  /* The round trip puts every event of the process in this client's queue. */
  gdk_display_sync(gdk_display_get_default());
  settle();
  settle();
}

G_GNUC_PRINTF(1, 2) static void run_xdotool(const char *format, ...)
{
  va_list values;
  va_start(values, format);
  g_autofree char *arguments = g_strdup_vprintf(format, values);
  va_end(values);
  g_autofree char *command = g_strconcat("xdotool ", arguments, nullptr);
  g_auto(GStrv) argv = g_strsplit(command, " ", -1);
  run_xdotool_argv((const char *const *)argv);
}

/* There is no window manager, so the window is at the origin and nothing else focuses it. */
void focus_window(EverestWindow *window)
{
  run_xdotool("mousemove 1500 900 search --sync --onlyvisible --name Everest windowfocus --sync");
  wait_until(gtk_window_is_active(GTK_WINDOW(window)));
}

EverestWindow *open_focused_window(void)
{
  /* Then only the distance between two clicks decides whether they are a double click. */
  g_object_set(gtk_settings_get_default(), "gtk-double-click-time", 600000, "gtk-cursor-blink",
               false, nullptr);
  EverestWindow *window = open_window();
  focus_window(window);
  return window;
}

/* Without a delay between press and release, a loaded machine cannot cause auto-repeat. */
void press_keys(const char *keys)
{
  run_xdotool("key --delay 0 %s", keys);
}

void type_text(const char *text)
{
  run_xdotool_argv((const char *[]){"xdotool", "type", "--delay", "0", text, nullptr});
}

static void move_pointer(GtkWidget *widget, EverestPoint point)
{
  GtkNative *window = gtk_widget_get_native(widget);
  EverestPoint offset;
  gtk_native_get_surface_transform(window, &offset.x, &offset.y);
  ck_assert(gtk_widget_translate_coordinates(widget, GTK_WIDGET(window), point.x, point.y, &point.x,
                                             &point.y));
  run_xdotool("mousemove %d %d", (int)(point.x + offset.x), (int)(point.y + offset.y));
}

void click_at(gpointer widget, EverestPoint point, int click_count)
{
  move_pointer(widget, point);
  run_xdotool("click --delay 1 --repeat %d 1", click_count);
}

void click_with_pointer(gpointer root, const char *id)
{
  GtkWidget *widget = find_widget(root, id);
  ck_assert_msg(gtk_widget_get_mapped(widget), "“%s” is not on screen", id);
  click_at(widget,
           (EverestPoint){gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0},
           1);
}

void drag_pointer(gpointer widget, EverestPoint from, EverestPoint to)
{
  move_pointer(widget, from);
  run_xdotool("mousedown 1");
  move_pointer(widget, (EverestPoint){from.x + 45, from.y + 45});
  move_pointer(widget, to);
  run_xdotool("mouseup 1");
}
