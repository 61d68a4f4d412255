#include "jobs/score.h"

#include "base/error.h"
#include "base/i18n.h"
#include "execution/suite-run.h"

static gboolean check_suite_fits(const EverestSuite *suite, const char *path,
                                 const EverestLts *specification, EverestBudget *budget,
                                 GError **error)
{
  g_autoptr(EverestSuiteRun) run =
      everest_suite_run_on_model(suite, specification, &(EverestRunOptions){0}, budget);
  if (run->verdict == EVEREST_VERDICT_FAIL)
    return everest_error_at(error, (EverestPlace){.file = path},
                            _("this suite fails the specification itself, so a score would mean "
                              "nothing; give the specification and the label options that it was "
                              "generated from"));
  if (!run->error)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&run->error));
  return FALSE;
}

static guint default_count(const EverestLts *specification)
{
  return everest_lts_edge_count(specification) > EVEREST_FEWER_MUTANTS_ABOVE
             ? EVEREST_DEFAULT_MUTANTS / 10
             : EVEREST_DEFAULT_MUTANTS;
}

EverestScore *everest_score(const EverestScoreRequest *request, EverestBudget *budget,
                            GError **error)
{
  g_autoptr(EverestScore) self = g_new0(EverestScore, 1);
  self->warnings = everest_strings_new();
  g_autoptr(EverestSuite) suite =
      everest_suite_open(request->suite_path, request->labels, budget, error);
  if (!suite) {
    everest_error_blame(error, "suite");
    return NULL;
  }
  EverestLabelOptions labels = everest_label_options_or(request->labels, &suite->labels);
  self->specification = everest_model_input_load_for_testing(
      request->specification, "specification", &labels, budget, error);
  if (!self->specification || !everest_suite_check_type(self->specification->alphabet->type, error))
    return NULL;
  if (!check_suite_fits(suite, request->suite_path, self->specification, budget, error)) {
    everest_error_blame(error, "suite");
    return NULL;
  }
  everest_strings_extend(self->warnings, self->specification->notes);
  everest_strings_extend(self->warnings, suite->warnings);
  /* Saving a specification drops the labels that are on no transition. */
  if (suite->specification &&
      !everest_alphabet_includes(self->specification->alphabet, suite->alphabet))
    everest_strings_add(self->warnings,
                        _("%s was generated from a specification with other labels."),
                        request->suite_path);

  self->options = request->mutants;
  if (!self->options.count)
    self->options.count = default_count(self->specification);
  self->mutations = everest_mutations_draw(self->specification, self->options, budget, error);
  if (!self->mutations)
    return NULL;
  self->run = everest_mutant_run(suite, self->specification, self->mutations, budget);
  return g_steal_pointer(&self);
}

void everest_score_free(EverestScore *self)
{
  g_clear_pointer(&self->run, everest_mutant_run_free);
  g_clear_pointer(&self->mutations, g_ptr_array_unref);
  g_clear_pointer(&self->specification, everest_lts_unref);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}
