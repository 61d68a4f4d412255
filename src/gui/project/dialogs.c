#include "gui/project/dialogs.h"

#include "base/string-list.h"
#include "report/text.h"

constexpr int NOTES_WIDTH = 460;
constexpr int MAX_NOTES_HEIGHT = 340;

/* Escape gives the response `close_id`, and so does Enter unless the caller changes the default. */
static AdwMessageDialog *create_dialog(GtkWidget *parent, const char *heading, const char *body,
                                       const char *close_id, const char *close_label)
{
  g_autofree char *printable = everest_text_printable(body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(parent)), heading, printable));
  adw_message_dialog_add_response(dialog, close_id, close_label);
  adw_message_dialog_set_close_response(dialog, close_id);
  adw_message_dialog_set_default_response(dialog, close_id);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), true);
  return dialog;
}

static void add_response(AdwMessageDialog *dialog, const char *id, const char *label,
                         AdwResponseAppearance appearance)
{
  adw_message_dialog_add_response(dialog, id, label);
  adw_message_dialog_set_response_appearance(dialog, id, appearance);
}

static AdwMessageDialog *present_dialog(AdwMessageDialog *dialog)
{
  gtk_window_present(GTK_WINDOW(dialog));
  return dialog;
}

AdwMessageDialog *everest_project_ask_to_save(GtkWidget *parent, const char *name)
{
  g_autofree char *body =
      name
          ? g_strdup_printf(_("The files and options in the tabs differ from those in “%s”."), name)
          : g_strdup(_("The files and options in the tabs will be replaced, and no project "
                       "holds them."));
  AdwMessageDialog *dialog =
      create_dialog(parent, _("Save the Project?"), body, "cancel", _("_Cancel"));
  add_response(dialog, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  add_response(dialog, "save", _("_Save"), ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  return present_dialog(dialog);
}

AdwMessageDialog *everest_project_ask_to_replace(GtkWidget *parent, const char *path)
{
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *body = g_strdup_printf(
      _("“%s” on disk has contents that this window has not read. Replacing it loses them."), name);
  AdwMessageDialog *dialog =
      create_dialog(parent, _("Replace the Project?"), body, "cancel", _("_Cancel"));
  add_response(dialog, "replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
  add_response(dialog, "save-as", _("Save _As…"), ADW_RESPONSE_DEFAULT);
  return present_dialog(dialog);
}

void everest_project_show_open_error(GtkWidget *parent, const GError *error)
{
  present_dialog(
      create_dialog(parent, _("Project Not Opened"), error->message, "close", _("_Close")));
}

static void append_label(GtkWidget *box, const char *text, const char *css_class)
{
  g_autofree char *printable = everest_text_printable(text);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", printable, "xalign", 0.0, "wrap", true,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, nullptr);
  /* A hyphen at a line break would look like a part of the path or the command. */
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
  gtk_label_set_attributes(GTK_LABEL(label), attributes);
  gtk_widget_add_css_class(label, css_class);
  gtk_box_append(GTK_BOX(box), label);
}

static void append_section(GtkWidget *notes, const char *title, const GPtrArray *lines,
                           const char *css_class)
{
  if (!lines->len)
    return;
  GtkWidget *section = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
  g_autofree char *text = everest_strings_join(lines, "\n");
  append_label(section, title, "heading");
  append_label(section, text, css_class);
  gtk_box_append(GTK_BOX(notes), section);
}

static void append_value(void *, void *value, void *lines)
{
  if (value)
    g_ptr_array_add(lines, value);
}

static GtkWidget *create_notes(const EverestProjectReply *loaded, GHashTable *outputs)
{
  const EverestProject *project = loaded->project;
  g_autoptr(GPtrArray) commands = g_ptr_array_new();
  g_autoptr(GPtrArray) output_paths = g_ptr_array_new();
  append_value(nullptr, g_hash_table_lookup(project->fields, "live.command"), commands);
  append_value(nullptr, g_hash_table_lookup(project->fields, "live.connect"), commands);
  append_value(nullptr, g_hash_table_lookup(project->fields, "live.listen"), commands);
  append_value(nullptr, g_hash_table_lookup(project->fields, "live.http"), commands);
  g_hash_table_foreach(outputs, append_value, output_paths);
  GtkWidget *notes = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 15));
  append_section(notes, _("Testing would overwrite these, so their fields were left empty"),
                 output_paths, "monospace");
  append_section(notes, _("Started or contacted only when you press a button that tests"), commands,
                 "monospace");
  append_section(notes, _("Missing files"), loaded->missing_paths, "monospace");
  append_section(notes, _("Not used, but kept in the file"), project->problems, "body");
  return notes;
}

AdwMessageDialog *everest_project_show_notes(GtkWidget *parent, const EverestProjectReply *loaded,
                                             GHashTable *outputs)
{
  g_autoptr(GtkWidget) notes = create_notes(loaded, outputs);
  if (!gtk_widget_get_first_child(notes))
    return nullptr;
  g_autofree char *name = g_filename_display_basename(loaded->project->path);
  g_autofree char *heading = g_strdup_printf(_("Opened “%s”"), name);
  AdwMessageDialog *dialog = create_dialog(parent, heading, "", "close", _("_Close"));
  /* The dialog gives its child only the minimum height. */
  int height;
  gtk_widget_measure(notes, GTK_ORIENTATION_VERTICAL, NOTES_WIDTH, &height, nullptr, nullptr,
                     nullptr);
  adw_message_dialog_set_extra_child(
      dialog, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", notes, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "overlay-scrolling", false, "min-content-height",
                           MIN(height, MAX_NOTES_HEIGHT), "width-request", NOTES_WIDTH, nullptr));
  if (g_hash_table_size(outputs))
    add_response(dialog, "use-outputs", _("_Fill In These Paths"), ADW_RESPONSE_DESTRUCTIVE);
  return present_dialog(dialog);
}
