#include "report/learned-bound-report.h"

#include "base/i18n.h"

constexpr guint MAX_LISTED_INPUTS = 12;

char *everest_learned_bound_format_unlearned(const EverestLearnedBound *bound)
{
  g_autofree char *inputs = everest_strings_summarise(bound->unlearned_inputs, MAX_LISTED_INPUTS);
  return g_strdup_printf(everest_ngettext("The model was learned without the input %s.",
                                          "The model was learned without the inputs %s.",
                                          bound->unlearned_inputs->len),
                         inputs);
}

char *everest_learned_bound_format_pass(const EverestLearnedBound *bound, const char *pass_sentence)
{
  if (!bound->inputs)
    return g_strdup(pass_sentence);
  if (!bound->max_states)
    return g_strdup(_("Inconclusive. No fault was found, but learning was stopped early, so the "
                      "learned model has no guarantee."));
  if (bound->unlearned_inputs) {
    g_autofree char *reason = everest_learned_bound_format_unlearned(bound);
    return g_strdup_printf(_("Inconclusive. %s"), reason);
  }
  g_autofree char *inputs = everest_strings_summarise(bound->inputs, MAX_LISTED_INPUTS);
  return g_strdup_printf(_("%s This rests on a learned model, which equals its program for the "
                           "inputs %s, if that is deterministic and has at most %s states."),
                         pass_sentence, inputs, everest_count(bound->max_states).text);
}

char *everest_learned_bound_format_fault(const EverestLearnedBound *bound,
                                         const char *fault_sentence)
{
  if (!bound->inputs)
    return g_strdup(fault_sentence);
  return g_strdup_printf(
      bound->max_states
          ? _("%s This rests on a learned model; “confirm” repeats a fault on the program.")
          : _("Inconclusive. Learning was stopped early, so this result holds only for the hypothesis; “confirm” repeats a fault on the program. %s"),
      fault_sentence);
}

void everest_max_states_write_json(guint32 max_states, JsonBuilder *json)
{
  if (max_states)
    everest_json_int(json, "max_states", max_states);
  else
    everest_json_string(json, "max_states", nullptr);
}

void everest_learned_bound_write_json(const EverestLearnedBound *bound, JsonBuilder *json)
{
  if (!bound->inputs)
    return;
  everest_max_states_write_json(bound->max_states, json);
  everest_json_strings(json, "learned_inputs", bound->inputs);
  if (bound->unlearned_inputs)
    everest_json_strings(json, "unlearned_inputs", bound->unlearned_inputs);
}
