/* How the main window bears large models: the first picture, the main loop, and Cancel. */
#include "bench/harness.h"
#include "bench/main-loop.h"
#include "bench/workload.h"
#include "gui/editor/document.h"
#include "gui/graph/graph-pane.h"
#include "gui/runner.h"
#include "gui/window.h"

#include <glib/gstdio.h>

enum {
  CLASS_SIZE = 1000,
};

static GtkWidget *window;
static EverestSession *session;

static GtkWidget *find_shown(GtkWidget *widget, const char *id)
{
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), id) == 0)
    return widget;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find_shown(child, id);
  return found;
}

static void set_field(const char *name, const char *value)
{
  everest_fields_set(everest_session_get_fields(session), name, value);
}

static void start_afresh(const char *title)
{
  everest_fields_reset(everest_session_get_fields(session));
  gtk_widget_activate_action(window, "win.tab", "s", "configuration");
  loop_until_settled();
  loop_table(title);
  loop_begin();
}

static void time_action(const char *action, const char *step)
{
  gtk_widget_activate_action(window, action, NULL);
  loop_until_settled();
  loop_row(step);
}

static void time_loading(const char *model, const char *implementation)
{
  set_field("model", model);
  loop_until(!everest_runner_is_busy(everest_session_get_loader(session, EVEREST_ROLE_MODEL)));
  loop_row("Read the model");
  loop_until_painted();
  loop_until(!everest_graph_pane_is_busy(EVEREST_GRAPH_PANE(find_shown(window, "pane"))));
  loop_until_painted();
  loop_until_painted();
  loop_row("From then to its first picture");
  set_field("implementation", implementation);
  loop_until_settled();
  loop_row("Read and draw the implementation; the facts of both");
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++)
    if (everest_session_get_error(session, role))
      g_error("%s", everest_session_get_error(session, role)->message);
}

static GtkWidget *next_cancel_button(void)
{
  GtkWidget *cancel = find_shown(window, "cancel");
  if (cancel)
    g_signal_emit_by_name(cancel, "clicked");
  return cancel;
}

/* The slowest of several cancels, at ever later moments of the job that `action` starts. */
static void time_cancel(const char *action, const char *step)
{
  gint64 slowest = 0;
  guint cancels = 0;
  for (guint delay = 2; delay < 2000; delay *= 3) {
    gtk_widget_activate_action(window, action, NULL);
    loop_for(delay);
    guint before = cancels;
    for (GtkWidget *cancel; (cancel = next_cancel_button()); cancels++) {
      gint64 clicked = g_get_monotonic_time();
      loop_until(!gtk_widget_get_mapped(cancel));
      gint64 waited = g_get_monotonic_time() - clicked;
      slowest = MAX(slowest, waited);
    }
    loop_until_settled();
    if (cancels == before)
      break;
  }
  g_autofree char *name = g_strdup_printf("%s, the slowest of %u", step, cancels);
  if (cancels)
    loop_row_with_time(name, slowest);
}

static void time_pair(const char *title, const char *model, const char *implementation,
                      gboolean is_lts)
{
  start_afresh(title);
  set_field("labels.lts", is_lts ? "1" : NULL);
  time_loading(model, implementation);
  time_action("win.go-on", "Show the conformance tab");
  time_action("win.primary", "Verify, and explain");
  time_cancel("win.primary", "Cancel verifying");
  gtk_widget_activate_action(window, "win.tab", "s", "configuration");
  loop_until_settled();
  time_cancel("win.reload", "Cancel reading");
}

static void time_class(void)
{
  g_mkdir("class", 0777);
  for (guint i = 0; i < CLASS_SIZE; i++) {
    g_autofree char *name = g_strdup_printf("class/%u.aut", i);
    workload_write((Workload){.size = 20, .fault = i % 3}, "s.aut", name);
  }
  start_afresh("The window with 1,000 implementations");
  set_field("model", "s.aut");
  set_field("implementation", "class");
  loop_until_settled();
  time_action("win.go-on", "Open them, and show the conformance tab");
  time_action("win.primary", "Verify, and show the table");
  loop_for(500);
  loop_row("The half second after, in which it fills");
}

/* Types into the first label of the implementation, with a pause for each result. */
static void time_typing(guint32 state_count, const char *step_format)
{
  constexpr int KEYSTROKE_COUNT = 10;
  workload_write((Workload){.size = state_count}, "edit-s.aut", "edit-i.aut");
  set_field("model", "edit-s.aut");
  set_field("implementation", "edit-i.aut");
  gtk_widget_activate_action(find_shown(window, "modes"), "page.edit", "u", EVEREST_ROLE_IUT);
  loop_until_settled();
  const EverestDocument *document = everest_session_get_document(session, EVEREST_ROLE_IUT);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document->buffer);
  GtkTextIter iter =
      everest_document_get_iter(document, document->outline->transitions.data->label_span.end - 1);
  gtk_widget_grab_focus(find_shown(window, "source"));
  gtk_text_buffer_place_cursor(buffer, &iter);
  loop_for(3000);
  loop_begin();
  GtkLabel *sentence = GTK_LABEL(find_shown(find_shown(window, "verdict"), "sentence"));
  gint64 slowest = 0;
  for (int i = 0; i < KEYSTROKE_COUNT; i++) {
    gint64 start = g_get_monotonic_time();
    gtk_text_buffer_insert_interactive_at_cursor(buffer, "a", 1, true);
    loop_until(!g_str_equal(gtk_label_get_text(sentence), _("Checking…")));
    loop_until_painted();
    slowest = MAX(slowest, g_get_monotonic_time() - start);
    loop_until_settled();
  }
  g_autofree char *step = g_strdup_printf(step_format, gtk_text_buffer_get_line_count(buffer));
  loop_row_with_time(step, slowest);
  everest_session_set_document(session, EVEREST_ROLE_IUT, nullptr, nullptr);
  everest_fields_reset(everest_session_get_fields(session));
}

static void time_editor(void)
{
  start_afresh("The editor: the slowest of 10 keystrokes, until the picture and the verdict");
  time_typing(200, "200 states, %d lines");
  time_typing(3400, "3,400 states, %d lines");
}

void bench_main(void)
{
  workload_write((Workload){.size = 1000000, .fault = WORKLOAD_FAULT_LAST}, "det-s.aut",
                 "det-i.aut");
  loop_open();
  loop_table("The window at 1280×800");
  loop_begin();
  window = GTK_WIDGET(everest_window_new(NULL));
  session = everest_window_get_session(EVEREST_WINDOW(window));
  loop_show(GTK_WINDOW(window), 1280, 800);
  loop_row("Build it, and show its first frame");
  gtk_widget_activate_action(window, "win.example", "s", "published-1");
  loop_until_settled();
  loop_row("Open and draw S and R");
  time_action("win.go-on", "Show the conformance tab");
  time_action("win.primary", "Verify, and explain");

  time_editor();
  time_pair("The window with det 1,000,000", "det-s.aut", "det-i.aut", FALSE);
  const char *real = bench_model("1394-fin.aut");
  if (real)
    time_pair("The window with 1394-fin, against itself", real, real, TRUE);
  time_class();
  loop_close();
}
