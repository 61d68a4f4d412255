#include "gui/check/check-run.h"

EverestCheckOptions everest_check_run_read_options(EverestSession *session,
                                                   EverestRelation relation, GPtrArray *strings)
{
  EverestCheckOptions options = {.relation = relation};
  everest_options_load(
      relation == EVEREST_RELATION_LANGUAGE ? everest_language_table : everest_ioco_table,
      everest_fields_get_values(everest_session_get_fields(session)), &options, strings, nullptr);
  return options;
}

static EverestCheckRun *run_new(const EverestLts *specification, const EverestLabelOptions *labels,
                                const EverestCheckOptions *options, GPtrArray *strings)
{
  EverestCheckRun *self = g_atomic_rc_box_new0(EverestCheckRun);
  self->specification = everest_lts_ref(specification);
  self->paths = everest_strings_new();
  self->labels = everest_label_options_copy(labels);
  self->options = *options;
  self->strings = g_ptr_array_ref(strings);
  return self;
}

EverestCheckRun *everest_check_run_new(EverestSession *session, const EverestCheckOptions *options,
                                       GPtrArray *strings)
{
  EverestCheckRun *self = run_new(everest_session_get_model(session, EVEREST_ROLE_MODEL),
                                  everest_session_get_labels(session), options, strings);
  self->many = everest_session_has_many_iuts(session);
  if (self->many) {
    everest_strings_extend(self->paths, everest_session_get_paths(session, EVEREST_ROLE_IUT));
  } else {
    self->implementation = everest_lts_ref(everest_session_get_model(session, EVEREST_ROLE_IUT));
    g_ptr_array_add(self->paths, g_strdup(self->implementation->path));
  }
  return self;
}

EverestCheckRun *everest_check_run_new_for_row(const EverestCheckRun *all, guint row)
{
  EverestCheckRun *self = run_new(all->specification, &all->labels, &all->options, all->strings);
  const EverestCheckRow *chosen = all->result->rows->pdata[row];
  g_ptr_array_add(self->paths, g_strdup(chosen->implementation));
  return self;
}

EverestCheckRun *everest_check_run_ref(EverestCheckRun *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data)
{
  EverestCheckRun *self = data;
  everest_lts_unref(self->specification);
  g_clear_pointer(&self->implementation, everest_lts_unref);
  g_ptr_array_unref(self->paths);
  everest_label_options_clear(&self->labels);
  g_ptr_array_unref(self->strings);
  g_clear_pointer(&self->result, everest_check_result_free);
}

void everest_check_run_unref(gpointer self)
{
  g_atomic_rc_box_release_full(self, clear);
}

static gboolean keep_checked_model(EverestCheckRun *self, EverestBudget *budget, GError **error)
{
  const EverestCheckRow *row = self->result->rows->pdata[0];
  if (!row->conformance)
    return TRUE;
  g_clear_pointer(&self->implementation, everest_lts_unref);
  self->implementation = everest_implementation_as_checked(self->specification, row->model,
                                                           &self->options, budget, error);
  return self->implementation != NULL;
}

gpointer everest_check_run_work(gpointer run, EverestBudget *budget, GError **error)
{
  EverestCheckRun *self = run;
  g_autofree EverestModelInput *implementations =
      everest_model_inputs_new((char **)self->paths->pdata, self->paths->len);
  implementations[0].model = self->implementation;
  EverestCheckRequest request = {
      .specification = {self->specification->path, self->specification},
      .implementations = implementations,
      .implementation_count = self->paths->len,
      .labels = &self->labels,
      .options = self->options,
  };
  /* All faults needs the summary even for one test case. More than one imply it anyway. */
  request.options.groups_faults = !self->many;
  self->result = everest_check(&request, budget, error);
  if (!self->result || (!self->many && !keep_checked_model(self, budget, error)))
    return NULL;
  return everest_check_run_ref(self);
}
