#include "gui/widgets/chooser.h"

#include "parser/load.h"

typedef struct {
  gpointer owner;
  EverestChosenFunc chosen;
  GtkFileChooserNative *dialog;
} Question;

static void dismiss(gpointer data, GObject *)
{
  g_autofree Question *question = data;
  g_signal_handlers_disconnect_by_data(question->dialog, question);
  gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(question->dialog));
  g_object_unref(question->dialog);
}

static void on_response(GtkFileChooser *dialog, int response, Question *question)
{
  g_autoptr(GPtrArray) paths = everest_strings_new();
  if (response == GTK_RESPONSE_ACCEPT) {
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(dialog);
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
      g_autoptr(GFile) file = g_list_model_get_item(files, i);
      g_ptr_array_add(paths, g_file_peek_path(file) ? g_file_get_path(file) : g_file_get_uri(file));
    }
  }
  Question answered = *question;
  g_object_weak_unref(question->owner, dismiss, question);
  dismiss(question, NULL);
  if (paths->len)
    answered.chosen(answered.owner, paths);
}

static void add_model_filters(GtkFileChooser *dialog)
{
  g_autoptr(GtkFileFilter) models = gtk_file_filter_new();
  gtk_file_filter_set_name(models, _("Models"));
  g_auto(GStrv) extensions = everest_model_extensions();
  for (GStrv extension = extensions; *extension; extension++)
    gtk_file_filter_add_suffix(models, *extension + 1);
  gtk_file_filter_add_suffix(models, "json"); /* GraphWalker */
  gtk_file_chooser_add_filter(dialog, models);

  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(all, _("All files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(dialog, all);
}

static void start_at(GtkFileChooser *dialog, EverestChoice choice, const char *start)
{
  if (choice == EVEREST_CHOOSE_SAVE) {
    g_autofree char *name = g_filename_display_basename(start);
    gtk_file_chooser_set_current_name(dialog, name);
    if (!g_path_is_absolute(start))
      return;
  }
  g_autofree char *parent = g_path_get_dirname(start);
  g_autoptr(GFile) folder = g_file_new_for_path(parent);
  if (g_file_test(parent, G_FILE_TEST_IS_DIR))
    gtk_file_chooser_set_current_folder(dialog, folder, NULL);
}

void everest_choose(gpointer owner, EverestChoice choice, const char *title, const char *start,
                    EverestChosenFunc chosen)
{
  GtkFileChooserAction action = GTK_FILE_CHOOSER_ACTION_OPEN;
  if (choice == EVEREST_CHOOSE_SAVE)
    action = GTK_FILE_CHOOSER_ACTION_SAVE;
  else if (choice == EVEREST_CHOOSE_FOLDER)
    action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
  GtkFileChooserNative *native = gtk_file_chooser_native_new(
      title, GTK_WINDOW(gtk_widget_get_root(owner)), action, NULL, NULL);
  GtkFileChooser *dialog = GTK_FILE_CHOOSER(native);
  gtk_file_chooser_set_select_multiple(dialog, choice == EVEREST_CHOOSE_MODELS);
  if (choice == EVEREST_CHOOSE_MODEL || choice == EVEREST_CHOOSE_MODELS)
    add_model_filters(dialog);
  if (start && *start)
    start_at(dialog, choice, start);

  Question *question = g_new(Question, 1);
  *question = (Question){owner, chosen, native};
  g_object_weak_ref(owner, dismiss, question);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response), question);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}
