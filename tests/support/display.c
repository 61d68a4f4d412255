#include "support/display.h"

#include "gui/toolkit.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static pid_t server;

/* Xvfb takes the first number whose socket it can bind, so servers that start together never share
 * one; its complaints about those that are taken are dropped. */
static void become_server(int answer)
{
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(answer, STDOUT_FILENO);
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  execlp("Xvfb", "Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp",
         "-noreset", NULL);
  _exit(EXIT_FAILURE);
}

/* Plain fork(): GLib must start no thread before Check forks the tests. */
void display_open(void)
{
  g_autofree char *program = g_find_program_in_path("Xvfb");
  if (!program) {
    g_printerr("Xvfb is missing: see ./dev test\n");
    exit(77); /* Meson's status for a skipped test */
  }
  int ends[2];
  if (pipe(ends) != 0)
    g_error("no pipe for Xvfb");
  server = fork();
  if (server == 0)
    become_server(ends[1]);
  close(ends[1]);
  char display[16] = ":";
  FILE *answer = fdopen(ends[0], "r");
  if (!fgets(display + 1, sizeof display - 1, answer))
    g_error("Xvfb did not start");
  fclose(answer);
  g_setenv("DISPLAY", g_strchomp(display), TRUE);
}

void display_close(void)
{
  kill(server, SIGTERM);
  waitpid(server, NULL, 0);
}

void display_start_toolkit(void)
{
  static const char *const environment[][2] = {
      {"GDK_BACKEND", "x11"},          {"GDK_DEBUG", "gl-disable"},
      {"GSK_RENDERER", "cairo"},       {"GTK_A11Y", "none"},
      {"GSETTINGS_BACKEND", "memory"}, {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
      {"ADW_DISABLE_PORTAL", "1"},     {"GIO_USE_VFS", "local"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(environment); i++)
    g_setenv(environment[i][0], environment[i][1], TRUE);
  g_autofree char *home = g_canonicalize_filename(".home", NULL);
  g_setenv("XDG_CONFIG_HOME", home, TRUE);
  g_setenv("XDG_DATA_HOME", home, TRUE);
  everest_toolkit_init();
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-font-name",
               "DejaVu Sans 10", NULL);
}
