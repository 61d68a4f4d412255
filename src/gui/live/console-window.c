#include "gui/live/console-window.h"

#include "gui/file-watch.h"
#include "gui/live/console-job.h"
#include "gui/widgets/numbers.h"
#include "gui/widgets/verdict.h"
#include "layout/arcs.h"

constexpr guint MAX_ENTRY_COUNT = 10000;
constexpr guint MAX_DETAIL_CHARACTERS = 4000;
constexpr guint LABEL_CHARACTERS = 16;

struct _EverestConsoleWindow {
  AdwWindow parent;
  EverestVerdictBanner *banner;
  GtkListView *input_list, *transcript;
  GtkWidget *input_panel, *detail_scroller;
  GtkLabel *detail;
  GtkEditable *input;
  GtkCheckButton *raw;

  EverestSharedConsole *console;
  EverestRunner *runner;
  EverestFileWatch *mapping_watch; /* nullptr without a mapping */
  GPtrArray *inputs;               /* the labels that `input_list` offers */
  GPtrArray *entries;              /* EverestConsoleEntry */
  EverestNumbers *input_rows, *entry_rows;
  GtkSingleSelection *selection; /* of `entry_rows` */
};

G_DEFINE_FINAL_TYPE(EverestConsoleWindow, everest_console_window, ADW_TYPE_WINDOW)

static GtkWidget *create_input_cell(gpointer)
{
  return everest_text_cell_new(LABEL_CHARACTERS, true);
}

static void fill_input_cell(gpointer owner, GtkWidget *cell, guint index)
{
  everest_text_cell_set(cell, EVEREST_CONSOLE_WINDOW(owner)->inputs->pdata[index]);
}

static GtkWidget *create_entry_cell(gpointer)
{
  GtkBox *cell = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *bytes = everest_text_cell_new(1, true);
  gtk_widget_add_css_class(bytes, "monospace");
  gtk_box_append(cell, everest_text_cell_new(LABEL_CHARACTERS, false));
  gtk_box_append(cell, gtk_image_new());
  gtk_box_append(cell, bytes);
  return GTK_WIDGET(cell);
}

static char *format_bytes(const EverestConsoleEntry *entry)
{
  return entry->connection ? g_strdup_printf("%s: %s", entry->connection, entry->text)
                           : g_strdup(entry->text);
}

static void fill_entry_cell(gpointer owner, GtkWidget *cell, guint index)
{
  const EverestConsoleEntry *entry = EVEREST_CONSOLE_WINDOW(owner)->entries->pdata[index];
  static const struct {
    const char *icon, *name;
  } KINDS[] = {
      [EVEREST_CONSOLE_SENT] = {"go-next-symbolic", N_("Sent")},
      [EVEREST_CONSOLE_RECEIVED] = {"go-previous-symbolic", N_("Received")},
      [EVEREST_CONSOLE_SILENCE] = {nullptr, N_("No output")},
      [EVEREST_CONSOLE_ENDED] = {"everest-warning-symbolic", N_("Ended")},
  };
  GtkWidget *label = gtk_widget_get_first_child(cell);
  GtkWidget *icon = gtk_widget_get_next_sibling(label);
  const char *kind_name = _(KINDS[entry->kind].name);
  const char *placeholder = entry->kind == EVEREST_CONSOLE_RECEIVED ? _("no label") : "";
  everest_text_cell_set(label, entry->label ? entry->label : placeholder);
  gtk_widget_set_css_classes(label,
                             (const char *[]){entry->label ? nullptr : "dim-label", nullptr});
  gtk_image_set_from_icon_name(GTK_IMAGE(icon), KINDS[entry->kind].icon);
  everest_set_accessible_name(icon, kind_name);
  everest_set_tooltip(icon, kind_name);
  g_autofree char *bytes = format_bytes(entry);
  everest_text_cell_set(gtk_widget_get_last_child(cell),
                        entry->kind == EVEREST_CONSOLE_SILENCE ? kind_name : bytes);
}

static void show_selected_entry(EverestConsoleWindow *self)
{
  guint index = gtk_single_selection_get_selected(self->selection);
  g_autofree char *bytes =
      index < self->entries->len ? format_bytes(self->entries->pdata[index]) : g_strdup("");
  g_autofree char *prefix = everest_shorten(bytes, MAX_DETAIL_CHARACTERS);
  gtk_label_set_text(self->detail, prefix);
  gtk_widget_set_visible(self->detail_scroller, *prefix != '\0');
}

/* Takes `inputs`. */
static void set_inputs(EverestConsoleWindow *self, GPtrArray *inputs)
{
  everest_numbers_reset(self->input_rows, 0);
  g_clear_pointer(&self->inputs, g_ptr_array_unref);
  self->inputs = inputs;
  everest_numbers_reset_gradually(self->input_rows, inputs->len);
  gtk_widget_set_visible(self->input_panel, inputs->len > 0);
}

/* Takes `entries`, and selects the last one. */
static void append_entries(EverestConsoleWindow *self, GPtrArray *entries)
{
  g_ptr_array_extend_and_steal(self->entries, entries);
  if (self->entries->len > MAX_ENTRY_COUNT)
    g_ptr_array_remove_range(self->entries, 0, self->entries->len - MAX_ENTRY_COUNT);
  guint count = self->entries->len;
  everest_numbers_reset(self->entry_rows, count);
  if (count) {
    gtk_single_selection_set_selected(self->selection, count - 1);
    gtk_widget_activate_action(GTK_WIDGET(self->transcript), "list.scroll-to-item", "u", count - 1);
  }
  show_selected_entry(self);
}

static bool have_equal_items(const GPtrArray *a, const GPtrArray *b)
{
  g_autofree char *a_text = everest_strings_join(a, "\n");
  g_autofree char *b_text = everest_strings_join(b, "\n");
  return g_str_equal(a_text, b_text);
}

static void on_reply(gpointer owner, gpointer result, const GError *)
{
  EverestConsoleWindow *self = owner;
  g_autoptr(EverestConsoleReply) reply = result;
  /* Replacing equal rows would move the keyboard focus. */
  if (self->mapping_watch && !have_equal_items(self->inputs, reply->inputs))
    set_inputs(self, g_ptr_array_ref(reply->inputs));
  append_entries(self, g_steal_pointer(&reply->entries));
  if (reply->error)
    everest_verdict_banner_show_error(self->banner, reply->error);
  else if (reply->operation != EVEREST_CONSOLE_LOAD)
    everest_verdict_banner_show_hint(self->banner, _("Closing the console ends the connection, "
                                                     "and any program that it started."));
  else if (self->entries->len)
    everest_verdict_banner_show_hint(
        self->banner, _("The mapping has changed. The next input starts a new connection."));
  else
    everest_verdict_banner_show_hint(self->banner,
                                     _("Nothing is started or contacted until you send an input."));
}

static void start_operation(EverestConsoleWindow *self, EverestConsoleOperation operation,
                            const char *text)
{
  static const EverestWork WORK = {everest_console_request_execute, on_reply,
                                   everest_console_request_free,
                                   (GDestroyNotify)everest_console_reply_free};
  everest_runner_start(self->runner, &WORK,
                       everest_console_request_new(self->console, operation, text));
}

static void load_mapping(gpointer self)
{
  start_operation(self, EVEREST_CONSOLE_LOAD, nullptr);
}

static void restart_program(EverestConsoleWindow *self)
{
  g_ptr_array_set_size(self->entries, 0);
  append_entries(self, everest_console_entries_new());
  start_operation(self, EVEREST_CONSOLE_RESTART, nullptr);
}

/* An operation in progress would be abandoned, and its entries lost. */
static bool check_idle(EverestConsoleWindow *self)
{
  bool is_busy = everest_runner_is_busy(self->runner);
  if (is_busy)
    gtk_widget_error_bell(GTK_WIDGET(self));
  return !is_busy;
}

static void send_typed_input(EverestConsoleWindow *self)
{
  const char *text = gtk_editable_get_text(self->input);
  bool is_raw = gtk_check_button_get_active(self->raw);
  if (!check_idle(self))
    return;
  if (!is_raw && everest_string_is_blank(text)) {
    everest_verdict_banner_show_hint(self->banner, _("Type an input."));
    return;
  }
  start_operation(self, is_raw ? EVEREST_CONSOLE_SEND_LINE : EVEREST_CONSOLE_SEND_INPUT, text);
  gtk_editable_select_region(self->input, 0, -1);
}

/* An input with parameters goes into the entry, with its first parameter selected. */
static void on_input_activated(EverestConsoleWindow *self, guint index)
{
  const char *label = self->inputs->pdata[index];
  const char *start = self->mapping_watch ? strstr(label, "${") : nullptr;
  const char *end = start ? strchr(start, '}') : nullptr;
  if (end) {
    gtk_check_button_set_active(self->raw, false);
    gtk_editable_set_text(self->input, label);
    gtk_widget_grab_focus(GTK_WIDGET(self->input));
    gtk_editable_select_region(self->input, (int)g_utf8_pointer_to_offset(label, start),
                               (int)g_utf8_pointer_to_offset(label, end + 1));
  } else if (check_idle(self)) {
    start_operation(self, EVEREST_CONSOLE_SEND_INPUT, label);
  }
}

static void dispose(GObject *object)
{
  EverestConsoleWindow *self = EVEREST_CONSOLE_WINDOW(object);
  if (self->selection) {
    g_signal_handlers_disconnect_by_data(self->selection, self);
    everest_numbers_reset(self->entry_rows, 0);
    everest_numbers_reset(self->input_rows, 0);
  }
  g_clear_object(&self->selection);
  g_clear_pointer(&self->mapping_watch, everest_file_watch_free);
  g_clear_pointer(&self->inputs, g_ptr_array_unref);
  everest_clear_later(&self->entries, g_ptr_array_unref);
  everest_clear_later(&self->console, everest_shared_console_unref);
  G_OBJECT_CLASS(everest_console_window_parent_class)->dispose(object);
}

static void everest_console_window_class_init(EverestConsoleWindowClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("console-window.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestConsoleWindow, banner, input_list, transcript, input_panel,
                        detail_scroller, detail, input, raw);
  gtk_widget_class_bind_template_callback(widget, restart_program);
  gtk_widget_class_bind_template_callback(widget, send_typed_input);
  gtk_widget_class_bind_template_callback(widget, on_input_activated);
}

static void set_up_list(EverestConsoleWindow *self, GtkListView *list,
                        const EverestCellClass *cell_class, gpointer selection)
{
  g_autoptr(GtkListItemFactory) factory = everest_cell_factory_new(cell_class, self);
  gtk_list_view_set_factory(list, factory);
  gtk_list_view_set_model(list, selection);
}

static void everest_console_window_init(EverestConsoleWindow *self)
{
  static const EverestCellClass INPUT_CELL = {create_input_cell, fill_input_cell};
  static const EverestCellClass ENTRY_CELL = {create_entry_cell, fill_entry_cell};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  everest_verdict_banner_watch(self->banner, self->runner);
  self->entries = everest_console_entries_new();
  self->input_rows = everest_numbers_new();
  self->entry_rows = everest_numbers_new();
  g_autoptr(GtkNoSelection) no_selection = gtk_no_selection_new(G_LIST_MODEL(self->input_rows));
  set_up_list(self, self->input_list, &INPUT_CELL, no_selection);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->entry_rows));
  set_up_list(self, self->transcript, &ENTRY_CELL, self->selection);
  g_signal_connect_swapped(self->selection, "notify::selected", G_CALLBACK(show_selected_entry),
                           self);
}

void everest_console_window_present(GtkWidget *parent, EverestSession *session,
                                    const EverestLiveOptions *options)
{
  EverestConsoleWindow *self = g_object_new(EVEREST_TYPE_CONSOLE_WINDOW, nullptr);
  self->console = everest_shared_console_new(
      everest_live_options_hiding(options, everest_session_get_labels(session)));
  const EverestLts *model = everest_session_get_model(session, EVEREST_ROLE_MODEL);
  set_inputs(self, model && !options->map
                       ? everest_alphabet_list(model->alphabet, EVEREST_LABEL_INPUT)
                       : everest_strings_new());
  if (options->map) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, options->map);
    self->mapping_watch = everest_file_watch_new(paths, load_mapping, self);
  }
  load_mapping(self);
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->input));
  everest_present_beside(GTK_WINDOW(self), parent);
}
