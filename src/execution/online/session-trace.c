/* The traces and counterexamples of a session's current run. */
#include "base/i18n.h"
#include "execution/online/session.h"

bool everest_step_is_delta_loop(EverestStep step, const EverestOracle *oracle)
{
  return step.label == oracle->alphabet->delta &&
         everest_oracle_get_successor(oracle, step.source, step.label) == step.source;
}

GPtrArray *everest_test_session_get_trace(const EverestTestSession *self, bool with_delta_loops)
{
  GPtrArray *trace = everest_strings_new();
  for (gsize i = 0; i < self->steps.len; i++) {
    EverestStep step = self->steps.data[i];
    if (step.is_delayed)
      g_ptr_array_add(trace, g_strdup(EVEREST_DELTA_TEXT));
    if (with_delta_loops || !everest_step_is_delta_loop(step, &self->oracle))
      g_ptr_array_add(trace, g_strdup(everest_alphabet_text(self->oracle.alphabet, step.label)));
  }
  return trace;
}

/* The diagnostics, and a sentence on the last delayed input; null if there is neither. */
static char *describe_violation(const EverestTestSession *self)
{
  for (gsize i = self->steps.len; i-- > 0;)
    if (self->steps.data[i].is_delayed) {
      g_autofree char *sentence = g_strdup_printf(
          _("The input %s after δ was delayed until shortly before a timer was due."),
          everest_alphabet_text(self->oracle.alphabet, self->steps.data[i].label));
      return g_strjoin(" ", sentence, self->diagnostics, nullptr);
    }
  return g_strdup(self->diagnostics);
}

EverestCounterexample everest_test_session_get_counterexample(const EverestTestSession *self,
                                                              bool with_delta_loops)
{
  bool has_allowed = self->has_failed && !everest_oracle_is_terminal(self->node);
  EverestCounterexample result = {
      .trace = everest_test_session_get_trace(self, with_delta_loops),
      .allowed = has_allowed ? everest_oracle_list_allowed(&self->oracle, self->node)
                             : everest_strings_new(),
      .observed = everest_strings_new(),
      .reason = describe_violation(self),
      .late_ms = self->late_ms};
  if (self->violation_text)
    g_ptr_array_add(result.observed, g_strdup(self->violation_text));
  return result;
}
