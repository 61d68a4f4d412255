#include "jobs/internal/tested-model.h"

#include "base/error.h"
#include "base/i18n.h"

static bool is_pipe(const char *path)
{
  return path && g_file_test(path, G_FILE_TEST_EXISTS) &&
         !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

static bool read_pipe(EverestTestedModel *self, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestInput) input = everest_input_open(self->input.path, budget, error);
  const EverestFormat *format = input ? everest_format_detect(input, error) : nullptr;
  if (format && format->read)
    self->input.model = self->lts = everest_model_read(input, self->labels, budget, error);
  else if (format)
    self->text = everest_input_read_text(input, error);
  return self->lts || self->text || everest_error_blame(error, self->field);
}

static EverestInput *open_text(const EverestTestedModel *self, EverestBudget *budget)
{
  return everest_input_new_for_text(self->input.path, self->text, strlen(self->text), budget);
}

static EverestSymbolicChart *try_open_chart(const EverestTestedModel *self,
                                            const EverestLabelOptions *labels,
                                            EverestBudget *budget)
{
  if (!self->text)
    return everest_symbolic_chart_try_open(self->input.path, labels, budget);
  g_autoptr(EverestInput) input = open_text(self, budget);
  return everest_symbolic_chart_try_read(input, labels, budget);
}

/* A time event that the options hide is an internal step, which needs no timer. */
static bool has_visible_timers(const EverestTestedModel *self, EverestBudget *budget)
{
  g_autoptr(EverestSymbolicChart) chart = try_open_chart(self, &(EverestLabelOptions){}, budget);
  for (gsize i = 0; chart && i < chart->timers.len; i++)
    if (everest_chart_get_label_kind(chart->timers.data[i].action, self->labels, budget) ==
        EVEREST_LABEL_INPUT)
      return true;
  return false;
}

bool everest_tested_model_init(EverestTestedModel *self, EverestModelInput input, const char *field,
                               const EverestLabelOptions *labels, EverestBudget *budget,
                               GError **error)
{
  *self = (EverestTestedModel){input, field, .labels = labels};
  if (!input.model && is_pipe(input.path) && !read_pipe(self, budget, error))
    return false;
  self->chart = try_open_chart(self, labels, budget);
  bool has_options =
      labels->internal || labels->silent || everest_label_options_give_directions(labels);
  self->has_unsupported_timers = !self->chart && has_options && has_visible_timers(self, budget);
  return true;
}

void everest_tested_model_init_for_text(EverestTestedModel *self, const char *path, char *text,
                                        const char *field, const EverestLabelOptions *labels,
                                        EverestBudget *budget)
{
  *self = (EverestTestedModel){{.path = path}, field, .labels = labels};
  self->text = text;
  self->chart = try_open_chart(self, labels, budget);
}

void everest_tested_model_clear(EverestTestedModel *self)
{
  g_clear_pointer(&self->chart, everest_symbolic_chart_unref);
  g_clear_pointer(&self->lts, everest_lts_unref);
  g_clear_pointer(&self->text, g_free);
}

bool everest_tested_model_check_timers(const EverestTestedModel *self, GError **error)
{
  return !self->has_unsupported_timers ||
         everest_error_at(error, (EverestPlace){.file = self->input.path},
                          _("this chart has time events, so label options can only hide its "
                            "outputs without parameters, and cannot change a direction"));
}

EverestLts *everest_tested_model_load(const EverestTestedModel *self, bool is_live,
                                      EverestBudget *budget, GError **error)
{
  if (!self->text)
    return (is_live ? everest_model_input_load_for_testing : everest_model_input_load)(
        self->input, self->field, self->labels, budget, error);
  g_autoptr(EverestInput) input = open_text(self, budget);
  EverestLts *lts = everest_model_read(input, self->labels, budget, error);
  if (!lts)
    everest_error_blame(error, self->field);
  return lts;
}

EverestSource *everest_tested_model_open(const EverestTestedModel *self, bool is_live,
                                         EverestBudget *budget, GError **error)
{
  if (self->text) {
    g_autoptr(EverestInput) input = open_text(self, budget);
    return everest_model_open_input(input, self->labels, budget, error);
  }
  if (is_live)
    return everest_model_input_open_for_testing(self->input, self->field, self->labels, budget,
                                                error);
  if (!self->input.model && self->input.path && *self->input.path)
    return everest_model_open(self->input.path, self->labels, budget, error);
  g_autoptr(EverestLts) lts = everest_tested_model_load(self, false, budget, error);
  return lts ? everest_source_new_for_lts(lts) : nullptr;
}
