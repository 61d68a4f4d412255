#include "gui/widgets/file-field.h"

#include "base/file.h"
#include "base/string-list.h"
#include "gui/widgets/field.h"

struct _EverestFileField {
  AdwBin parent;
  EverestField *field;
  GtkEditable *entry;
  GtkWidget *browse;
  EverestChoice choice;
  char *title;
  char *path;
};

G_DEFINE_FINAL_TYPE(EverestFileField, everest_file_field, ADW_TYPE_BIN)

enum {
  PROP_TITLE = 1,
  PROP_PATH,
};

void everest_file_field_set_path(EverestFileField *self, const char *path)
{
  g_autofree char *previous = self->path;
  self->path = g_strdup(path ? path : "");
  g_autofree char *shown = g_filename_display_name(self->path);
  gtk_editable_set_text(self->entry, shown);
  /* The end of a long path says the most. */
  gtk_editable_set_position(self->entry, -1);
  if (!g_str_equal(previous, self->path))
    g_object_notify(G_OBJECT(self), "path");
}

void everest_file_field_set_paths(EverestFileField *self, const GPtrArray *paths)
{
  guint count = self->choice == EVEREST_CHOOSE_MODELS ? paths->len : 1;
  g_autofree char *joined = everest_strings_join(paths, EVEREST_PATH_SEPARATOR);
  everest_file_field_set_path(self, count > 1 ? joined : paths->pdata[0]);
}

/* A typed or pasted path may be relative, start with "~", or be a file: URI. */
static void take_typed_text(EverestFileField *self)
{
  g_autofree char *shown = g_filename_display_name(self->path);
  if (g_str_equal(shown, gtk_editable_get_text(self->entry)))
    return;
  g_autofree char *typed = g_strdup(gtk_editable_get_text(self->entry));
  g_autoptr(GPtrArray) paths = everest_paths_split(g_strstrip(typed));
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(GFile) file = g_file_parse_name(paths->pdata[i]);
    if (g_file_peek_path(file)) {
      g_free(paths->pdata[i]);
      paths->pdata[i] = g_file_get_path(file);
    }
  }
  g_autofree char *joined = everest_strings_join(paths, EVEREST_PATH_SEPARATOR);
  everest_file_field_set_path(self, joined);
}

const char *everest_file_field_get_path(EverestFileField *self)
{
  take_typed_text(self);
  return self->path;
}

void everest_file_field_browse(EverestFileField *self, EverestChoice choice)
{
  g_autoptr(GPtrArray) paths = everest_paths_split(self->path);
  everest_choose(self, choice, self->title, paths->len ? paths->pdata[0] : NULL,
                 (EverestChosenFunc)everest_file_field_set_paths);
}

static void on_browse(EverestFileField *self)
{
  everest_file_field_browse(self, self->choice);
}

GPtrArray *everest_paths_of_files(const GSList *files)
{
  GPtrArray *paths = everest_strings_new();
  for (; files; files = files->next)
    if (g_file_peek_path(files->data))
      g_ptr_array_add(paths, g_file_get_path(files->data));
  return paths;
}

static gboolean on_drop(EverestFileField *self, const GValue *value)
{
  g_autoptr(GPtrArray) paths = everest_paths_of_files(g_value_get_boxed(value));
  if (paths->len == 1 && everest_file_has_extension(paths->pdata[0], ".everest"))
    return gtk_widget_activate_action(GTK_WIDGET(self), "win.open-project-path", "^ay",
                                      paths->pdata[0]);
  if (paths->len)
    everest_file_field_set_paths(self, paths);
  return paths->len > 0;
}

void everest_file_field_accept_drops(EverestFileField *self, GtkWidget *widget)
{
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  /* Before the entry, which would take the files as text. */
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
  g_signal_connect_object(target, "drop", G_CALLBACK(on_drop), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}

void everest_file_field_set_choice(EverestFileField *self, EverestChoice choice)
{
  self->choice = choice;
}

void everest_file_field_set_placeholder(EverestFileField *self, const char *text)
{
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), text);
}

void everest_file_field_add_suffix(EverestFileField *self, GtkWidget *suffix)
{
  everest_field_add_suffix(self->field, suffix);
}

void everest_file_field_set_error(EverestFileField *self, const char *message)
{
  everest_field_set_error(self->field, message);
}

static void set_title(EverestFileField *self, const char *title)
{
  g_object_set(self->field, "title", title, NULL);
  g_autoptr(GString) plain = g_string_new(title);
  g_string_replace(plain, "_", "", 1);
  g_free(self->title);
  self->title = g_strdup(plain->str);
  /* Translators: the name of the button beside a field such as "Model". */
  g_autofree char *name = g_strdup_printf(_("Browse: %s"), self->title);
  everest_set_accessible_name(self->browse, name);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *)
{
  if (id == PROP_TITLE)
    set_title(EVEREST_FILE_FIELD(object), g_value_get_string(value));
  else
    everest_file_field_set_path(EVEREST_FILE_FIELD(object), g_value_get_string(value));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *)
{
  EverestFileField *self = EVEREST_FILE_FIELD(object);
  g_value_set_string(value, id == PROP_TITLE ? self->title : self->path);
}

static void finalize(GObject *object)
{
  g_free(EVEREST_FILE_FIELD(object)->title);
  g_free(EVEREST_FILE_FIELD(object)->path);
  G_OBJECT_CLASS(everest_file_field_parent_class)->finalize(object);
}

static void everest_file_field_class_init(EverestFileFieldClass *class)
{
  GObjectClass *object = G_OBJECT_CLASS(class);
  object->set_property = set_property;
  object->get_property = get_property;
  object->finalize = finalize;
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  g_object_class_install_property(object, PROP_TITLE,
                                  g_param_spec_string("title", NULL, NULL, "", flags));
  g_object_class_install_property(object, PROP_PATH,
                                  g_param_spec_string("path", NULL, NULL, "", flags));

  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("file-field.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestFileField, field, entry, browse);
  gtk_widget_class_bind_template_callback(widget, take_typed_text);
  gtk_widget_class_bind_template_callback(widget, on_browse);
}

static void everest_file_field_init(EverestFileField *self)
{
  self->path = g_strdup("");
  gtk_widget_init_template(GTK_WIDGET(self));
  everest_field_add_suffix(self->field, self->browse);
  everest_file_field_accept_drops(self, GTK_WIDGET(self));
}
