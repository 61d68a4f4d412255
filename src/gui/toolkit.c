#define G_SETTINGS_ENABLE_BACKEND

#include "gui/toolkit.h"

#include "base/helper.h"
#include "config.h"
#include "gui/widgets/field.h"
#include "gui/widgets/file-field.h"
#include "gui/widgets/model-header.h"
#include "gui/widgets/progress.h"
#include "gui/widgets/verdict.h"
#include "gui/widgets/warnings.h"
#include "resources.h"

#include <gio/gsettingsbackend.h>

static void load_style_sheets(GdkDisplay *display)
{
  g_auto(GStrv) names = g_resource_enumerate_children(everest_get_resource(), EVEREST_UI(""),
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  for (GStrv name = names; *name; name++) {
    if (!g_str_has_suffix(*name, ".css"))
      continue;
    g_autofree char *path = g_strconcat(EVEREST_UI(""), *name, NULL);
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(provider, path);
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
}

void everest_toolkit_init(void)
{
  adw_init();
  GdkDisplay *display = gdk_display_get_default();
  load_style_sheets(display);
  gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display),
                                   EVEREST_RESOURCES "/icons");
  gtk_window_set_default_icon_name(EVEREST_APP_ID);
  g_type_ensure(EVEREST_TYPE_FIELD);
  g_type_ensure(EVEREST_TYPE_FILE_FIELD);
  g_type_ensure(EVEREST_TYPE_MODEL_HEADER);
  g_type_ensure(EVEREST_TYPE_PROGRESS_VIEW);
  g_type_ensure(EVEREST_TYPE_VERDICT_BANNER);
  g_type_ensure(EVEREST_TYPE_WARNINGS);
}

/* A key file, unlike dconf, needs no session bus: it works over ssh and in containers too. */
GSettings *everest_settings_new(void)
{
  g_autofree char *compiled =
      everest_helper_find("gui/gschemas.compiled", EVEREST_DATA_DIR "/gschemas.compiled");
  g_autofree char *folder = g_path_get_dirname(compiled);
  g_autoptr(GError) error = NULL;
  GSettingsSchemaSource *source =
      g_settings_schema_source_new_from_directory(folder, NULL, TRUE, &error);
  if (!source)
    g_error("%s", error->message);
  g_autoptr(GSettingsSchema) schema =
      g_settings_schema_source_lookup(source, EVEREST_APP_ID, FALSE);
  g_settings_schema_source_unref(source);

  g_autofree char *path =
      g_build_filename(g_get_user_config_dir(), "everest", "settings.ini", NULL);
  g_autoptr(GSettingsBackend) backend =
      g_keyfile_settings_backend_new(path, g_settings_schema_get_path(schema), "window");
  GSettings *settings = g_settings_new_full(schema, backend, NULL);
  g_settings_delay(settings);
  return settings;
}

void everest_toast(GtkWidget *widget, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor(widget, ADW_TYPE_TOAST_OVERLAY);
  if (!overlay)
    return;
  g_autofree char *markup = g_markup_escape_text(text, -1);
  adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), adw_toast_new(markup));
}

void everest_tell_not_saved(GtkWidget *widget, const char *reason)
{
  g_autofree char *valid = g_utf8_make_valid(reason, -1);
  GtkWidget *dialog =
      adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), _("Not Saved"), valid);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}

void everest_label_show(GtkLabel *label, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  gtk_label_set_text(label, valid);
  gtk_widget_set_visible(GTK_WIDGET(label), *valid != '\0');
}

/* To Pango "?" and "!" end a sentence: it would wrap after a label's marker, and never before. */
static void keep_markers_with_labels(PangoAttrList *attributes, const char *text)
{
  for (const char *at = text; (at = strpbrk(at, "?!"));) {
    const char *start = at;
    at += strcspn(at, " \n");
    if (at - start == 1)
      continue;
    PangoAttribute *word = pango_attr_word_new();
    word->start_index = start - text;
    word->end_index = at - text;
    pango_attr_list_insert(attributes, word);
  }
}

void everest_label_show_sentence(GtkLabel *label, const char *text, gboolean is_verdict)
{
  /* Pango 1.50 writes out of bounds for a word that is left over from a longer text. */
  gtk_label_set_attributes(label, NULL);
  everest_label_show(label, text);
  const char *shown = gtk_label_get_text(label);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  keep_markers_with_labels(attributes, shown);
  if (is_verdict) {
    const char *stop = strstr(shown, ". ");
    PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    bold->end_index = stop ? (guint)(stop - shown) + 1 : strlen(shown);
    pango_attr_list_insert(attributes, bold);
  }
  gtk_label_set_attributes(label, attributes);
}

static gboolean on_tooltip(GObject *widget, int, int, gboolean, GtkTooltip *tooltip)
{
  const char *text = g_object_get_data(widget, "everest-tooltip");
  gtk_tooltip_set_text(tooltip, text);
  return text && *text;
}

void everest_set_tooltip(gpointer widget, const char *text)
{
  g_object_set_data_full(widget, "everest-tooltip", g_strdup(text), g_free);
  if (gtk_widget_get_has_tooltip(widget))
    return;
  gtk_widget_set_has_tooltip(widget, TRUE);
  g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
}

void everest_set_accessible_name(gpointer widget, const char *name)
{
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

guint everest_signal_new(gpointer class, const char *name)
{
  return g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                      G_TYPE_NONE, 0);
}

void everest_present_beside(GtkWindow *window, GtkWidget *parent)
{
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape|<Control>w"),
                       gtk_named_action_new("window.close")));
  gtk_widget_add_controller(GTK_WIDGET(window), keys);
  gtk_window_set_transient_for(window, GTK_WINDOW(gtk_widget_get_root(parent)));
  gtk_window_set_destroy_with_parent(window, TRUE);
  gtk_window_present(window);
}
