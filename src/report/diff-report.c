#include "report/diff-report.h"

#include "base/i18n.h"
#include "report/check-report.h"
#include "report/learned-bound-report.h"

constexpr guint MAX_NAMED_STATES = 12;
constexpr guint UNRELATED_DIVISOR = 10; /* under a tenth of the transitions are unchanged */

static const char *const SIDE_NAMES[] = {"A", "B"};

static bool is_mealy(const EverestDifference *difference)
{
  return difference->models[0]->mealy && difference->models[1]->mealy;
}

char *everest_diff_format_exclusive_trace(const EverestExclusiveTrace *exclusive, gboolean is_short)
{
  g_autofree char *trace =
      (is_short ? everest_trace_text_short : everest_trace_text)(exclusive->trace);
  return g_strdup_printf(_("Only %s has the trace %s."), SIDE_NAMES[exclusive->side], trace);
}

static EverestLearnedBound get_learned_bound(const EverestDifference *difference)
{
  EverestLearnedBound bound = {};
  for (int side = 0; side < 2; side++)
    everest_learned_bound_add(&bound, difference->models[side],
                              difference->models[!side]->alphabet);
  return bound;
}

EverestOutcome everest_diff_get_outcome(const EverestDifference *difference)
{
  g_auto(EverestLearnedBound) bound = get_learned_bound(difference);
  EverestRunFacts facts = {.fail_count = !difference->is_equivalent,
                           .lacks_guarantee = everest_learned_bound_lacks_guarantee(&bound),
                           .is_prediction = everest_learned_bound_is_missing(&bound)};
  return everest_verdict_outcome(everest_judge_run(facts).verdict);
}

const char *everest_diff_get_verdict(const EverestDifference *difference)
{
  if (everest_diff_get_outcome(difference) == EVEREST_OUTCOME_UNDECIDED)
    return _("Inconclusive.");
  return difference->is_equivalent ? _("Equivalent.") : _("Not equivalent.");
}

char *everest_diff_format_reason(const EverestDifference *difference)
{
  g_auto(EverestLearnedBound) bound = get_learned_bound(difference);
  g_autofree char *unlearned =
      bound.unlearned_inputs ? everest_learned_bound_format_unlearned(&bound) : nullptr;
  g_autofree char *reason =
      difference->is_equivalent
          ? g_strdup(_("A and B have the same traces."))
          : everest_diff_format_exclusive_trace(difference->exclusive_traces->pdata[0], TRUE);
  if (everest_learned_bound_is_missing(&bound))
    return g_strdup_printf(
        _("%s But learning was stopped early, so the learned model has no guarantee."), reason);
  return unlearned || !difference->is_equivalent
             ? g_strjoin(" ", reason, unlearned, nullptr)
             : everest_learned_bound_format_pass(&bound, reason);
}

static char *format_change_counts(const EverestDifference *difference)
{
  static const char *const FORMATS[] = {[EVEREST_CHANGE_ADDED] = N_("added: %s"),
                                        [EVEREST_CHANGE_REMOVED] = N_("removed: %s"),
                                        [EVEREST_CHANGE_OUTPUT] = N_("outputs: %s"),
                                        [EVEREST_CHANGE_TARGET] = N_("targets: %s")};
  g_autoptr(GPtrArray) counts = everest_strings_new();
  for (int kind = 0; kind < EVEREST_CHANGE_KIND_COUNT; kind++)
    if (difference->change_counts[kind])
      everest_strings_add(counts, _(FORMATS[kind]),
                          everest_count(difference->change_counts[kind]).text);
  return everest_strings_join(counts, ", ");
}

char *everest_diff_format_summary(const EverestDifference *difference)
{
  if (difference->mode == EVEREST_DIFF_DISJOINT)
    return g_strdup(_("The models have nothing in common: they share no label."));
  if (difference->mode == EVEREST_DIFF_TOO_LARGE)
    return g_strdup_printf(
        _("The states were not matched, because a model has more than %s transitions."),
        everest_count(EVEREST_MAX_MATCHED_TRANSITIONS).text);
  if (!difference->change_count)
    return g_strdup(_("The models have the same transitions, whatever the states are called."));
  g_autofree char *counts = format_change_counts(difference);
  GString *text = g_string_new(nullptr);
  guint smaller_count = MIN(difference->transition_counts[0], difference->transition_counts[1]);
  if (!difference->is_equivalent && difference->unchanged_count < smaller_count / UNRELATED_DIVISOR)
    g_string_printf(text, "%s ", _("The models have next to nothing in common."));
  g_string_append_printf(text,
                         everest_ngettext("%s change turns A into B (%s).",
                                          "%s changes turn A into B (%s).",
                                          difference->change_count),
                         everest_count(difference->change_count).text, counts);
  g_string_append_c(text, ' ');
  g_string_append_printf(text, _("Unchanged transitions: %s."),
                         everest_count(difference->unchanged_count).text);
  if (difference->changes->len < difference->change_count) {
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("Changes listed, nearest first: %s."),
                           everest_count(difference->changes->len).text);
  }
  return g_string_free(text, FALSE);
}

char *everest_change_format_state(const EverestChange *change)
{
  char *const *states = change->states;
  if (!states[0] || !states[1])
    return g_strdup_printf(_("State %s (only in %s)"), states[!states[0]], SIDE_NAMES[!states[0]]);
  return g_str_equal(states[0], states[1])
             ? g_strdup_printf(_("State %s"), states[0])
             : g_strdup_printf(_("State %s (%s in B)"), states[0], states[1]);
}

char *everest_change_format_location(const EverestDifference *difference,
                                     const EverestChange *change)
{
  g_autofree char *state = everest_change_format_state(change);
  if (!change->trace)
    return g_strdup_printf(_("%s, which is unreachable"), state);
  if (!change->trace->len)
    return g_strdup_printf(_("%s, at the start"), state);
  g_autoptr(GPtrArray) inputs =
      is_mealy(difference) ? everest_mealy_names(change->trace, '?') : nullptr;
  g_autofree char *trace = everest_trace_text(inputs ? inputs : change->trace);
  return g_strdup_printf(_("%s, after %s"), state, trace);
}

/* A Mealy machine's labels go without their markers. */
static const char *get_label_text(const EverestDifference *difference, const char *text)
{
  if (!text)
    return _("none");
  return text + (is_mealy(difference) && (*text == '?' || *text == '!'));
}

static const char *get_output(const EverestChange *change)
{
  return change->outputs[change->kind == EVEREST_CHANGE_ADDED];
}

char *everest_change_format_label(const EverestDifference *difference, const EverestChange *change)
{
  const char *output = get_output(change);
  if (change->input && output && change->kind != EVEREST_CHANGE_OUTPUT)
    return g_strconcat(get_label_text(difference, change->input), " / ",
                       get_label_text(difference, output), nullptr);
  return g_strdup(get_label_text(difference, change->input ? change->input : output));
}

char *everest_change_format_effect(const EverestDifference *difference, const EverestChange *change)
{
  if (change->kind == EVEREST_CHANGE_ADDED)
    return g_strdup_printf(_("added in B, to %s"), change->targets[1]);
  if (change->kind == EVEREST_CHANGE_REMOVED)
    return g_strdup_printf(_("removed from A, to %s"), change->targets[0]);
  if (change->kind == EVEREST_CHANGE_TARGET) {
    g_autofree char *target_a = everest_difference_format_target(difference, change, 0);
    g_autofree char *target_b = everest_difference_format_target(difference, change, 1);
    return g_strdup_printf(_("target [%s] in A, [%s] in B"), target_a, target_b);
  }
  return g_strdup_printf(_("output %s in A, %s in B"),
                         get_label_text(difference, change->outputs[0]),
                         get_label_text(difference, change->outputs[1]));
}

char *everest_change_format_group(const EverestDifference *difference, const EverestChange *change)
{
  return g_strdup_printf(_("Only %s has the input %s (transitions: %s)"),
                         SIDE_NAMES[change->kind == EVEREST_CHANGE_ADDED],
                         get_label_text(difference, change->input),
                         everest_count(change->group_size).text);
}

static EverestOutcome get_outcome(const void *data)
{
  return everest_diff_get_outcome(((const EverestDiffResult *)data)->difference);
}

static const GPtrArray *get_warnings(const void *data)
{
  return ((const EverestDiffResult *)data)->warnings;
}

static void write_changes(const EverestDifference *difference, EverestText *text)
{
  for (guint i = 0; i < difference->changes->len; i++) {
    const EverestChange *change = difference->changes->pdata[i];
    g_autofree char *group =
        change->starts_group ? everest_change_format_group(difference, change) : nullptr;
    if (group)
      everest_text_line(text, "%s.", group);
  }
  for (guint i = 0, state_end = 0; i < difference->changes->len; i++) {
    const EverestChange *change = difference->changes->pdata[i];
    if (change->group_size)
      continue;
    if (i >= state_end) {
      state_end = everest_difference_find_state_end(difference, i);
      g_autofree char *location = everest_change_format_location(difference, change);
      everest_text_line(text, "\n%s:", location);
    }
    g_autofree char *label = everest_change_format_label(difference, change);
    g_autofree char *effect = everest_change_format_effect(difference, change);
    everest_text_line(text, "    %s: %s", label, effect);
  }
}

static void write_text(const void *data, EverestText *text)
{
  const EverestDiffResult *result = data;
  const EverestDifference *difference = result->difference;
  g_autofree char *reason = everest_diff_format_reason(difference);
  g_autofree char *summary = everest_diff_format_summary(difference);
  everest_text_verdict(text, get_outcome(result), "%s %s", everest_diff_get_verdict(difference),
                       reason);
  everest_text_line(text, "%s", summary);
  write_changes(difference, text);
  for (guint i = 0; !difference->alignment && i < difference->exclusive_traces->len; i++) {
    g_autofree char *sentence =
        everest_diff_format_exclusive_trace(difference->exclusive_traces->pdata[i], FALSE);
    everest_text_line(text, "    %s", sentence);
  }
  g_string_append_c(text->string, '\n');
  for (int side = 0; side < 2; side++) {
    everest_text_line(text, "%s: %s", SIDE_NAMES[side],
                      result->paths[side] ? result->paths[side] : "");
    const GPtrArray *states = difference->unmatched_states[side];
    g_autofree char *names = everest_strings_summarise(states, MAX_NAMED_STATES);
    if (states->len)
      everest_text_line(text, _("States only in %s: %s"), SIDE_NAMES[side], names);
  }
  if (result->output)
    everest_text_line(text, _("The merged graph is in %s."), result->output);
}

static void write_change_json(const void *data, JsonBuilder *json)
{
  static const char *const KINDS[] = {[EVEREST_CHANGE_ADDED] = "added",
                                      [EVEREST_CHANGE_REMOVED] = "removed",
                                      [EVEREST_CHANGE_OUTPUT] = "output",
                                      [EVEREST_CHANGE_TARGET] = "target"};
  const EverestChange *change = data;
  everest_json_string(json, "kind", KINDS[change->kind]);
  everest_json_string(json, "state_a", change->states[0]);
  everest_json_string(json, "state_b", change->states[1]);
  everest_json_string(json, "label", change->input ? change->input : get_output(change));
  everest_json_string(json, "output_a", change->outputs[0]);
  everest_json_string(json, "output_b", change->outputs[1]);
  everest_json_string(json, "target_a", change->targets[0]);
  everest_json_string(json, "target_b", change->targets[1]);
  if (change->trace)
    everest_json_strings(json, "trace", change->trace);
  else
    everest_json_string(json, "trace", nullptr);
  everest_json_string(json, "trace_in", change->trace ? SIDE_NAMES[change->trace_side] : nullptr);
}

static void write_exclusive_trace_json(const void *data, JsonBuilder *json)
{
  const EverestExclusiveTrace *exclusive = data;
  everest_json_string(json, "only_in", SIDE_NAMES[exclusive->side]);
  everest_json_strings(json, "trace", exclusive->trace);
}

static void write_json(const void *data, JsonBuilder *json)
{
  static const char *const MODES[] = {[EVEREST_DIFF_MATCHED] = "matched",
                                      [EVEREST_DIFF_DISJOINT] = "no-common-label",
                                      [EVEREST_DIFF_TOO_LARGE] = "too-large"};
  const EverestDiffResult *result = data;
  const EverestDifference *difference = result->difference;
  everest_json_string(json, "a", result->paths[0]);
  everest_json_string(json, "b", result->paths[1]);
  if (get_outcome(result) == EVEREST_OUTCOME_UNDECIDED)
    everest_json_string(json, "equivalent", nullptr);
  else
    everest_json_bool(json, "equivalent", difference->is_equivalent);
  g_auto(EverestLearnedBound) bound = get_learned_bound(difference);
  everest_learned_bound_write_json(&bound, json);
  everest_json_objects(json, "distinguishing_traces", difference->exclusive_traces,
                       write_exclusive_trace_json);
  everest_json_string(json, "matching", MODES[difference->mode]);
  everest_json_objects(json, "changes", difference->changes, write_change_json);
  if (!difference->alignment)
    return;
  everest_json_int(json, "change_count", difference->change_count);
  everest_json_int(json, "unchanged_count", difference->unchanged_count);
  everest_json_strings(json, "removed_states", difference->unmatched_states[0]);
  everest_json_strings(json, "added_states", difference->unmatched_states[1]);
}

const EverestReporter everest_diff_reporter = {
    .outcome = get_outcome,
    .warnings = get_warnings,
    .text = write_text,
    .json = write_json,
};
