#include "gui/trail/chart-jobs.h"

#include "parser/format.h"

struct EverestChartRequest {
  GPtrArray *paths;
  EverestLabelOptions labels;
  GPtrArray *trace;
};

static const EverestFormat *find_chart_format(const char *path)
{
  const EverestFormat *format = everest_format_find(path);
  return format && format->build_chart ? format : nullptr;
}

bool everest_session_needs_slices(EverestSession *session)
{
  const GError *error = everest_session_get_error(session, EVEREST_ROLE_MODEL);
  if (!error || !everest_error_is_undecided(error))
    return false;
  const GPtrArray *paths = everest_session_get_paths(session, EVEREST_ROLE_MODEL);
  return paths->len == 1 && find_chart_format(paths->pdata[0]);
}

EverestChartRequest *everest_chart_request_new(EverestSession *session, GPtrArray *trace)
{
  EverestChartRequest *self = g_new0(EverestChartRequest, 1);
  self->paths = everest_strings_new();
  everest_strings_extend(self->paths, everest_session_get_paths(session, EVEREST_ROLE_MODEL));
  self->labels = everest_label_options_copy(everest_session_get_labels(session));
  self->trace = g_ptr_array_ref(trace);
  return self;
}

void everest_chart_request_free(gpointer request)
{
  g_autofree EverestChartRequest *self = request;
  g_ptr_array_unref(self->paths);
  everest_label_options_clear(&self->labels);
  g_ptr_array_unref(self->trace);
}

/* Source `index` has a chart format. */
static EverestChart *read_chart(const EverestChartRequest *self, guint index, EverestBudget *budget,
                                GError **error)
{
  const char *path = self->paths->pdata[index];
  g_autoptr(EverestInput) input = everest_input_open(path, budget, error);
  return input ? everest_chart_read(find_chart_format(path)->build_chart, input, budget, error)
               : nullptr;
}

gpointer everest_chart_request_slice(gpointer request, EverestBudget *budget, GError **error)
{
  const EverestChartRequest *self = request;
  g_autoptr(EverestChart) chart = read_chart(self, 0, budget, error);
  return chart ? everest_chart_slice_new(chart, self->trace, &self->labels, budget, error)
               : nullptr;
}

gpointer everest_chart_request_read_names(gpointer request, EverestBudget *budget, GError **)
{
  const EverestChartRequest *self = request;
  GHashTable *names = everest_parameter_names_new();
  for (guint i = 0; i < self->paths->len; i++) {
    g_autoptr(EverestChart) chart =
        find_chart_format(self->paths->pdata[i]) ? read_chart(self, i, budget, nullptr) : nullptr;
    if (chart)
      everest_parameter_names_add_chart(names, chart);
  }
  return names;
}
