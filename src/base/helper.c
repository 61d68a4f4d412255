#include "base/helper.h"

#include "base/error.h"
#include "base/i18n.h"
#include "config.h"

#include <dlfcn.h>
#include <gmodule.h>
#include <signal.h>

constexpr int POLL_MILLISECONDS = 20;

char *everest_helper_find(const char *built, const char *installed)
{
  static const char inside_library = 0;
  Dl_info library;
  if (!dladdr(&inside_library, &library))
    return g_strdup(installed);
  g_autofree char *folder = g_path_get_dirname(library.dli_fname);
  g_autofree char *path = g_build_filename(folder, built, NULL);
  return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : g_strdup(installed);
}

char *everest_helper_path(const char *folder, const char *name)
{
  g_autofree char *built = g_build_filename("helpers", folder, name, NULL);
  g_autofree char *installed = g_build_filename(EVEREST_HELPER_DIR, name, NULL);
  return everest_helper_find(built, installed);
}

static void keep_result(GObject *, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **)slot = g_object_ref(result);
}

static gboolean wake_up(gpointer)
{
  return G_SOURCE_CONTINUE;
}

/* Writing to a child that has exited raises SIGPIPE in the writing thread. It is blocked and then
 * discarded, because the disposition of signals belongs to the application. */
typedef struct {
  sigset_t signals, previous_mask;
} SigpipeGuard;

static SigpipeGuard block_sigpipe(void)
{
  SigpipeGuard guard;
  sigemptyset(&guard.signals);
  sigaddset(&guard.signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &guard.signals, &guard.previous_mask);
  return guard;
}

static void restore_sigpipe(SigpipeGuard *guard)
{
  sigtimedwait(&guard->signals, nullptr, &(struct timespec){});
  pthread_sigmask(SIG_SETMASK, &guard->previous_mask, nullptr);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SigpipeGuard, restore_sigpipe)

/* Waits for the child's end, which `*stopped` may have forced. */
static GAsyncResult *communicate(GSubprocess *child, GBytes *input, double seconds,
                                 EverestBudget *budget, GError **stopped)
{
  g_auto(SigpipeGuard) guard = block_sigpipe();
  g_autoptr(GMainContext) context = g_main_context_new();
  g_autoptr(GMainContextPusher) pusher = g_main_context_pusher_new(context);
  g_autoptr(GSource) timer = g_timeout_source_new(POLL_MILLISECONDS);
  g_source_set_callback(timer, wake_up, NULL, NULL);
  g_source_attach(timer, context);

  g_autoptr(GTimer) clock = g_timer_new();
  GAsyncResult *result = NULL;
  g_subprocess_communicate_async(child, input, NULL, keep_result, &result);
  while (!result) {
    g_main_context_iteration(context, TRUE);
    if (result || *stopped)
      continue;
    if (everest_budget_check(budget, stopped) && seconds > 0 &&
        g_timer_elapsed(clock, NULL) > seconds)
      everest_error_set(stopped, EVEREST_ERROR_LIMIT, _("Graphviz took more than %g s"), seconds);
    if (*stopped)
      g_subprocess_force_exit(child);
  }
  /* After a broken pipe, the cancelled reads still hold the child and this context. */
  g_subprocess_wait(child, NULL, NULL);
  while (g_main_context_iteration(context, FALSE))
    continue;
  g_source_destroy(timer);
  return result;
}

GBytes *everest_helper_run(const char *const *argv, GBytes *input, double seconds,
                           EverestBudget *budget, GError **error)
{
  g_autoptr(GError) failure = NULL;
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GBytes) complaint = NULL;
  /* Inheriting lets GLib spawn without forking a process that holds large models. */
  g_autoptr(GSubprocess) child =
      g_subprocess_newv(argv,
                        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                            G_SUBPROCESS_FLAGS_STDERR_PIPE | G_SUBPROCESS_FLAGS_INHERIT_FDS,
                        &failure);
  if (child) {
    g_autoptr(GAsyncResult) result = communicate(child, input, seconds, budget, &failure);
    if (failure) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return NULL;
    }
    if (g_subprocess_communicate_finish(child, result, &output, &complaint, &failure) &&
        g_spawn_check_wait_status(g_subprocess_get_status(child), &failure))
      return g_steal_pointer(&output);
  }

  gsize length = 0;
  const char *said = complaint ? g_bytes_get_data(complaint, &length) : NULL;
  g_autofree char *cause =
      length ? g_utf8_make_valid(said, (gssize)length) : g_strdup(failure->message);
  everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("Graphviz failed: %s"), g_strstrip(cause));
  return NULL;
}

const void *everest_helper_load_module(const char *name, const char **cause)
{
  g_autofree char *file = g_strconcat("everest-", name, "." G_MODULE_SUFFIX, nullptr);
  g_autofree char *path = everest_helper_path(name, file);
  g_autofree char *symbol_name = g_strconcat("everest_", name, "_module", nullptr);
  GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  void *symbol = nullptr;
  if (module && g_module_symbol(module, symbol_name, &symbol))
    g_module_make_resident(module);
  else
    *cause = g_module_error();
  return symbol;
}
