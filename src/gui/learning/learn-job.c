#include "gui/learning/learn-job.h"

#include "base/file.h"

#include <errno.h>

static void store_progress(const EverestLearnStatistics *statistics, const EverestLts *hypothesis,
                           void *data)
{
  EverestLearnJob *self = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->statistics = *statistics;
  if (!hypothesis)
    return;
  g_clear_pointer(&self->hypothesis, everest_lts_unref);
  self->hypothesis = everest_lts_ref(hypothesis);
}

static void store_warning(const char *warning, void *data)
{
  EverestLearnJob *self = data;
  g_async_queue_push(self->warnings, g_strdup(warning));
}

EverestLts *everest_learn_job_poll(EverestLearnJob *self, bool takes_hypothesis,
                                   EverestLearnStatistics *statistics)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  *statistics = self->statistics;
  return takes_hypothesis ? g_steal_pointer(&self->hypothesis) : nullptr;
}

EverestLearnJob *everest_learn_job_new(EverestSession *session)
{
  EverestLearnJob *self = g_atomic_rc_box_new0(EverestLearnJob);
  g_mutex_init(&self->lock);
  self->labels = everest_label_options_copy(everest_session_get_labels(session));
  self->strings = everest_strings_new();
  self->warnings = g_async_queue_new_full(g_free);
  self->shown_warnings = everest_strings_new();
  self->request = (EverestLearnRequest){.live = &self->live,
                                        .labels = &self->labels,
                                        .keeps_rounds = true,
                                        .listener = store_progress,
                                        .warning_listener = store_warning,
                                        .listener_data = self};
  return self;
}

EverestLearnJob *everest_learn_job_ref(EverestLearnJob *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void clear_job(void *data)
{
  EverestLearnJob *self = data;
  everest_label_options_clear(&self->labels);
  g_clear_pointer(&self->reference, everest_lts_unref);
  g_clear_pointer(&self->hypothesis, everest_lts_unref);
  g_ptr_array_unref(self->strings);
  g_async_queue_unref(self->warnings);
  g_ptr_array_unref(self->shown_warnings);
  g_mutex_clear(&self->lock);
}

void everest_learn_job_unref(gpointer self)
{
  g_atomic_rc_box_release_full(self, clear_job);
}

static char *find_unused_path(GError **error)
{
  g_autofree char *directory =
      g_build_filename(g_get_user_data_dir(), "everest", "learned", nullptr);
  if (g_mkdir_with_parents(directory, 0700)) {
    everest_file_cannot_write(directory, errno, error);
    return nullptr;
  }
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");
  char *path = g_strdup_printf("%s/learned-%s.dot", directory, time);
  for (guint number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
    g_free(path);
    path = g_strdup_printf("%s/learned-%s-%u.dot", directory, time, number);
  }
  return path;
}

gpointer everest_learn_job_execute(gpointer job, EverestBudget *budget, GError **error)
{
  EverestLearnRequest request = ((EverestLearnJob *)job)->request;
  g_autofree char *path = find_unused_path(error);
  request.output_path = path;
  return path ? everest_learn_run(&request, budget, error) : nullptr;
}

EverestStoredTarget everest_learn_get_target(EverestSession *session)
{
  static const EverestStoredTarget TARGETS[] = {
      EVEREST_STORED_TARGET_COMMAND, EVEREST_STORED_TARGET_CONNECT, EVEREST_STORED_TARGET_LISTEN,
      EVEREST_STORED_TARGET_HTTP};
  EverestLearnSetup setup = {};
  g_autoptr(GPtrArray) strings = everest_strings_new();
  everest_options_load(everest_learn_setup_table,
                       everest_fields_get_values(everest_session_get_fields(session)), &setup,
                       strings, nullptr);
  return TARGETS[CLAMP(setup.target, 0, (int)G_N_ELEMENTS(TARGETS) - 1)];
}

bool everest_learn_read_program(EverestSession *session, EverestLiveOptions *live,
                                GPtrArray *strings, GError **error)
{
  EverestFields *fields = everest_session_get_fields(session);
  if (!everest_options_load(everest_live_table, everest_fields_get_values(fields), live, strings,
                            error))
    return false;
  EverestMissingEndpoint missing = everest_live_options_restrict(
      live, everest_learn_get_target(session), everest_fields_is_on(fields, "live.start"));
  return !missing.name || everest_error_in_field(error, missing.name, "%s", missing.prompt);
}
