#include "gui/runner.h"

typedef struct {
  const EverestWork *work;
  gpointer request, result;
  GError *error;
  EverestBudget *budget;
} Job;

/* However fast jobs are started, a runner has one thread: the latest waits for it. */
struct _EverestRunner {
  GObject parent;
  gpointer owner;
  Job *running; /* owned by its task */
  Job *latest;  /* owned here while it is not the running one; NULL when abandoned */
};

G_DEFINE_FINAL_TYPE(EverestRunner, everest_runner, G_TYPE_OBJECT)

static GParamSpec *busy_property;
static int unfinished;

typedef struct {
  gpointer data;
  GDestroyNotify destroy;
} Garbage;

static void collect(gpointer data, gpointer)
{
  g_autofree Garbage *garbage = data;
  garbage->destroy(garbage->data);
  g_atomic_int_add(&unfinished, -1);
  g_main_context_wakeup(NULL);
}

void everest_free_later(gpointer data, GDestroyNotify destroy)
{
  static GThreadPool *collector;
  if (!data || !destroy)
    return;
  if (!collector)
    collector = g_thread_pool_new(collect, NULL, 1, FALSE, NULL);
  g_atomic_int_inc(&unfinished);
  g_thread_pool_push(collector, g_memdup2(&(Garbage){data, destroy}, sizeof(Garbage)), NULL);
}

gboolean everest_runners_are_idle(void)
{
  return g_atomic_int_get(&unfinished) == 0;
}

static void job_free(Job *job)
{
  everest_free_later(job->result, job->work->free_result);
  everest_free_later(job->request, job->work->free_request);
  g_clear_error(&job->error);
  everest_budget_free(job->budget);
  g_free(job);
  g_atomic_int_add(&unfinished, -1);
}

static void run_in_thread(GTask *task, gpointer, gpointer data, GCancellable *)
{
  Job *job = data;
  job->result = job->work->work(job->request, job->budget, &job->error);
  g_task_return_boolean(task, TRUE);
}

static void launch(EverestRunner *self);

static void on_finished(GObject *source, GAsyncResult *, gpointer)
{
  EverestRunner *self = EVEREST_RUNNER(source);
  Job *job = g_steal_pointer(&self->running);
  if (job == self->latest) {
    self->latest = NULL;
    g_object_notify_by_pspec(source, busy_property);
    job->work->done(self->owner, g_steal_pointer(&job->result), job->error);
  } else if (self->latest) {
    launch(self);
  }
  job_free(job);
}

static void launch(EverestRunner *self)
{
  self->running = self->latest;
  g_autoptr(GTask) task = g_task_new(self, NULL, on_finished, NULL);
  g_task_set_task_data(task, self->running, NULL);
  g_task_run_in_thread(task, run_in_thread);
}

static void drop_latest(EverestRunner *self)
{
  everest_runner_cancel(self);
  if (self->latest && self->latest != self->running)
    job_free(self->latest);
  self->latest = NULL;
}

void everest_runner_start(EverestRunner *self, const EverestWork *work, gpointer request)
{
  drop_latest(self);
  g_atomic_int_inc(&unfinished);
  self->latest = g_new(Job, 1);
  *self->latest = (Job){
      .work = work, .request = request, .budget = everest_budget_new((EverestLimits){0}, NULL)};
  if (!self->running)
    launch(self);
  g_object_notify_by_pspec(G_OBJECT(self), busy_property);
}

void everest_runner_cancel(EverestRunner *self)
{
  if (self->latest)
    everest_budget_cancel(self->latest->budget);
}

void everest_runner_abandon(EverestRunner *self)
{
  if (!self->latest)
    return;
  drop_latest(self);
  g_object_notify_by_pspec(G_OBJECT(self), busy_property);
}

gboolean everest_runner_is_busy(EverestRunner *self)
{
  return self->latest != NULL;
}

EverestProgress everest_runner_get_progress(EverestRunner *self)
{
  return self->latest ? everest_budget_get_progress(self->latest->budget) : (EverestProgress){0};
}

static void on_owner_disposed(gpointer self, GObject *)
{
  drop_latest(self);
  g_object_unref(self);
}

EverestRunner *everest_runner_new(gpointer owner)
{
  EverestRunner *self = g_object_new(EVEREST_TYPE_RUNNER, NULL);
  self->owner = owner;
  g_object_weak_ref(owner, on_owner_disposed, self);
  return self;
}

static void get_property(GObject *object, guint, GValue *value, GParamSpec *)
{
  g_value_set_boolean(value, everest_runner_is_busy(EVEREST_RUNNER(object)));
}

static void everest_runner_class_init(EverestRunnerClass *class)
{
  G_OBJECT_CLASS(class)->get_property = get_property;
  busy_property =
      g_param_spec_boolean("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(G_OBJECT_CLASS(class), 1, busy_property);
}

static void everest_runner_init(EverestRunner *)
{
}
