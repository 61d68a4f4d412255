#include "cli/live-server.h"

#include "sut/transport/socket.h"

#include <signal.h>
#include <sys/prctl.h>

constexpr gint64 START_TIMEOUT_US = G_TIME_SPAN_MINUTE;
constexpr gulong RETRY_INTERVAL_US = 10000;

/* A failed assertion exits without cleanup. */
static void set_parent_death_signal(void *)
{
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

LiveServer live_server_start(const char *command)
{
  g_autoptr(GSocket) reserved = live_reserve_port();
  LiveServer self = {.address = live_port(reserved, "127.0.0.1:"),
                     .url = live_port(reserved, "http://127.0.0.1:")};
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_subprocess_launcher_setenv(launcher, "PORT", live_port(reserved, ""), true);
  g_subprocess_launcher_set_child_setup(launcher, set_parent_death_signal, nullptr, nullptr);
  self.process = g_subprocess_launcher_spawn(launcher, nullptr, "sh", "-c", command, nullptr);
  for (gint64 deadline = g_get_monotonic_time() + START_TIMEOUT_US;; g_usleep(RETRY_INTERVAL_US)) {
    g_autoptr(GSocketConnection) connection =
        everest_socket_connect(self.address, START_TIMEOUT_US, nullptr, nullptr);
    if (connection)
      return self;
    ck_assert_msg(g_subprocess_get_identifier(self.process) && g_get_monotonic_time() < deadline,
                  "no server listens after: %s", command);
  }
}

void live_server_clear(LiveServer *self)
{
  g_subprocess_force_exit(self->process);
  g_subprocess_wait(self->process, nullptr, nullptr);
  g_object_unref(self->process);
}
