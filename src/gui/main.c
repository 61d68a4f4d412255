#include "config.h"
#include "gui/window.h"

#include <glib-unix.h>

static EverestWindow *present_window(GtkApplication *application)
{
  EverestWindow *window = everest_window_new(application);
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

static void on_activate(GtkApplication *application)
{
  everest_window_resume_project(present_window(application));
}

static void on_open(GtkApplication *application, GFile **files, int count)
{
  g_autoptr(GPtrArray) paths = everest_strings_new();
  for (int i = 0; i < count; i++)
    g_ptr_array_add(paths, g_file_peek_path(files[i]) ? g_file_get_path(files[i])
                                                      : g_file_get_uri(files[i]));
  everest_window_open(present_window(application), paths);
}

static int on_options(GApplication *, GVariantDict *options)
{
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("everest %s\n", EVEREST_VERSION);
  return EXIT_SUCCESS;
}

/* Keeps the fields and stops the jobs; nobody may be there to answer a dialog. A second signal
 * kills. */
static gboolean on_interrupt(gpointer application)
{
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
  for (GList *window = windows; window; window = window->next)
    if (EVEREST_IS_WINDOW(window->data))
      everest_window_force_close(window->data);
  return G_SOURCE_REMOVE;
}

int main(int argc, char **argv)
{
  everest_i18n_init();
  gtk_disable_setlocale();
  g_set_application_name("Everest");
  g_autoptr(AdwApplication) adwaita =
      adw_application_new(EVEREST_APP_ID, G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_OPEN);
  GApplication *application = G_APPLICATION(adwaita);
  g_application_set_option_context_parameter_string(application, _("[SPEC [IUT…] | NAME.everest]"));
  g_application_set_option_context_summary(
      application, _("Checks implementations against a model, and generates and runs tests.\n"
                     "everest-cli does the same on the command line."));
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Print the version"), NULL);
  g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), NULL);
  g_signal_connect(application, "startup", G_CALLBACK(everest_toolkit_init), NULL);
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
  g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
  g_unix_signal_add(SIGINT, on_interrupt, application);
  g_unix_signal_add(SIGTERM, on_interrupt, application);
  int status = g_application_run(application, argc, argv);

  /* Abandoned jobs still have child processes to end, and files to leave whole. */
  while (!everest_runners_are_idle())
    g_main_context_iteration(NULL, TRUE);
  return status;
}
