/* Tells ThreadSanitizer what GLib's locks and queues order. GLib is not instrumented and locks
 * with futexes, so without this every correct use of them is reported as a race. It is linked into
 * the core library of `./dev races` only, where it stands in front of GLib's own functions. */
#include <dlfcn.h>
#include <gio/gio.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): GLib declares these */
void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define REAL(name)                                                         \
  ({                                                                       \
    static void *found;                                                    \
    if (!__atomic_load_n(&found, __ATOMIC_RELAXED))                        \
      __atomic_store_n(&found, dlsym(RTLD_NEXT, #name), __ATOMIC_RELAXED); \
    (typeof(&name))__atomic_load_n(&found, __ATOMIC_RELAXED);              \
  })

void g_mutex_lock(GMutex *mutex)
{
  REAL(g_mutex_lock)(mutex);
  __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
  __tsan_release(mutex);
  REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
  __tsan_release(mutex);
  REAL(g_cond_wait)(cond, mutex);
  __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
  __tsan_release(mutex);
  gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
  __tsan_acquire(mutex);
  return signalled;
}

gboolean(g_once_init_enter)(volatile void *location)
{
  gboolean first = REAL(g_once_init_enter)(location);
  __tsan_acquire((void *)location);
  return first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
  __tsan_release((void *)location);
  REAL(g_once_init_leave)(location, result);
}

/* Whoever drops the last reference comes after all who dropped theirs. */
static thread_local GDestroyNotify clear_box;

static void clear_last(gpointer box)
{
  __tsan_acquire(box);
  if (clear_box)
    clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
  __tsan_release(box);
  clear_box = clear;
  REAL(g_atomic_rc_box_release_full)(box, clear_last);
}

/* A function that another thread will call. */
typedef struct {
  GCallback function;
  gpointer data;
  GDestroyNotify destroy;
} Call;

static Call *call_new(GCallback function, gpointer data, GDestroyNotify destroy)
{
  return g_memdup2(&(Call){function, data, destroy}, sizeof(Call));
}

static void call_free(gpointer data)
{
  g_autofree Call *call = data;
  __tsan_acquire(call);
  if (call->destroy)
    call->destroy(call->data);
}

static gboolean call_when_idle(gpointer data)
{
  Call *call = data;
  __tsan_acquire(call);
  return ((GSourceFunc)call->function)(call->data);
}

guint g_idle_add_full(gint priority, GSourceFunc function, gpointer data, GDestroyNotify destroy)
{
  Call *call = call_new(G_CALLBACK(function), data, destroy);
  __tsan_release(call);
  return REAL(g_idle_add_full)(priority, call_when_idle, call, call_free);
}

static void call_in_pool(gpointer item, gpointer data)
{
  const Call *call = data;
  __tsan_acquire(item);
  ((GFunc)call->function)(item, call->data);
}

/* GTask's threads come from such a pool too. */
GThreadPool *g_thread_pool_new(GFunc function, gpointer data, gint threads, gboolean exclusive,
                               GError **error)
{
  Call *call = call_new(G_CALLBACK(function), data, NULL);
  return REAL(g_thread_pool_new)(call_in_pool, call, threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer item, GError **error)
{
  __tsan_release(item);
  return REAL(g_thread_pool_push)(pool, item, error);
}

static void call_when_ready(GObject *source, GAsyncResult *task, gpointer data)
{
  g_autofree Call *call = data;
  __tsan_acquire(task);
  ((GAsyncReadyCallback)call->function)(source, task, call->data);
}

GTask *g_task_new(gpointer source, GCancellable *cancellable, GAsyncReadyCallback ready,
                  gpointer data)
{
  if (!ready)
    return REAL(g_task_new)(source, cancellable, NULL, data);
  return REAL(g_task_new)(source, cancellable, call_when_ready,
                          call_new(G_CALLBACK(ready), data, NULL));
}

void g_task_return_boolean(GTask *task, gboolean result)
{
  __tsan_release(task);
  REAL(g_task_return_boolean)(task, result);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
