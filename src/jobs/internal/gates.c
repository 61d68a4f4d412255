#include "jobs/internal/gates.h"

#include "base/file.h"
#include "base/i18n.h"
#include "base/input.h"

static bool check_output(const EverestGateOptions *options, GError **error)
{
  const char *path = options->known_faults_output_path;
  const EverestPlace location = {.file = path};
  /* Otherwise a build would accept each new fault the second time that it runs. */
  if (options->known_faults_path && everest_file_same(path, options->known_faults_path))
    return everest_error_at(error, location,
                            _("a run never adds to the known faults that it reads; write another "
                              "file, review it, and then replace this one"));
  if (!everest_file_check_writable(path, error))
    return false;
  if (everest_file_is_stream(path) || !g_file_test(path, G_FILE_TEST_EXISTS))
    return true;
  g_autofree char *text = everest_file_try_load_text(path);
  g_autoptr(GPtrArray) faults =
      text ? everest_known_faults_parse(path, text, nullptr, nullptr) : nullptr;
  return faults || (text && !*text) ||
         everest_error_at(error, location,
                          _("known faults replace only a file of known faults; name another file"));
}

bool everest_gates_init(EverestGates *self, const EverestGateOptions *options,
                        const EverestLiveOptions *live, EverestBudget *budget, GError **error)
{
  self->options = *options;
  const char *path = options->known_faults_path;
  if (live && (!everest_live_options_check_log(live, path, error) ||
               !everest_live_options_check_log(live, options->known_faults_output_path, error)))
    return false;
  if (options->known_faults_output_path && !check_output(options, error))
    return everest_error_blame(error, "write-known-faults");
  if (!path)
    return true;
  const char *text = self->known_faults_text = everest_file_load_text(path, budget, error);
  g_autoptr(GPtrArray) faults =
      text ? everest_known_faults_parse(path, text, budget, error) : nullptr;
  return faults || everest_error_blame(error, "known-faults");
}

void everest_gates_clear(EverestGates *self)
{
  g_clear_pointer(&self->known_faults_text, g_free);
}

EverestGateResult everest_gates_create_result(const EverestGates *self)
{
  EverestGateResult result = {.min_coverage = self->options.min_coverage};
  const char *text = self->known_faults_text;
  if (text || self->options.known_faults_output_path) {
    result.known_faults =
        text ? everest_known_faults_parse(nullptr, text, nullptr, nullptr) : g_ptr_array_new();
    result.new_faults = g_ptr_array_new_with_free_func(everest_counterexample_free);
  }
  return result;
}

bool everest_gates_create_registry(const EverestGates *self, EverestGateResult *result,
                                   EverestSource *source, const EverestSymbolicChart *chart,
                                   EverestFaultRegistry **registry, EverestBudget *budget,
                                   GError **error)
{
  *registry = result->known_faults
                  ? everest_fault_registry_new(result, source, chart, budget, error)
                  : nullptr;
  if (*registry)
    (*registry)->is_writing = self->options.known_faults_output_path != nullptr;
  return *registry || !result->known_faults;
}

bool everest_gates_write_faults(const EverestGates *self, const EverestGateResult *const *results,
                                guint result_count, bool is_interrupted, GPtrArray *warnings,
                                GError **error)
{
  const char *path = self->options.known_faults_output_path;
  if (!path)
    return true;
  if (is_interrupted && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    everest_strings_add(warnings, _("%s was not replaced, since the run ended early."), path);
    return true;
  }
  bool has_any_values = false;
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < result_count; i++) {
    for (guint k = 0; k < results[i]->known_faults->len; k++) {
      const EverestKnownFault *fault = results[i]->known_faults->pdata[k];
      if (fault->status == EVEREST_KNOWN_FAULT_RECURRED ||
          fault->status == EVEREST_KNOWN_FAULT_UNTRIED)
        g_ptr_array_add(lines, g_strdup(fault->text));
    }
    for (guint k = 0; k < results[i]->new_faults->len; k++) {
      const EverestNewFault *fault = results[i]->new_faults->pdata[k];
      has_any_values |= fault->has_several_values;
      g_ptr_array_add(
          lines, everest_known_fault_format(&fault->counterexample, fault->has_several_values));
    }
  }
  if (has_any_values)
    everest_strings_add(
        warnings,
        _("A fault showed with several values, so its line in %s has “any_values”, and accepts every value."),
        path);
  g_autofree char *text = everest_known_faults_format(lines);
  if (lines->len > EVEREST_MAX_KNOWN_FAULTS)
    everest_strings_add(warnings, _("%s was not written: it would hold more than %s faults."), path,
                        everest_count(EVEREST_MAX_KNOWN_FAULTS).text);
  else if (everest_file_write_text(path, text, error))
    everest_strings_add(warnings,
                        everest_ngettext("%s fault was written to %s.",
                                         "%s faults were written to %s.", lines->len),
                        everest_count(lines->len).text, path);
  else
    return everest_error_blame(error, "write-known-faults");
  return true;
}
