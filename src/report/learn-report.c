#include "report/learn-report.h"

#include "base/i18n.h"
#include "report/learned-bound-report.h"

static guint32 get_max_states(const EverestLearnResult *result)
{
  return result->model ? result->model->learned.max_states : 0;
}

char *everest_learn_format_sentence(const EverestLearnResult *result)
{
  guint32 count = result->statistics.state_count;
  g_autofree char *cause = result->error ? everest_error_sentence(result->error) : nullptr;
  if (!result->model)
    return g_strdup_printf(_("%s No hypothesis was reached."), cause);
  if (cause)
    return g_strdup_printf(
        everest_ngettext("%s The last hypothesis has %s state, and no guarantee.",
                         "%s The last hypothesis has %s states, and no guarantee.", count),
        cause, everest_count(count).text);
  return g_strdup_printf(
      everest_ngettext("Learned a hypothesis with %s state. For these inputs it equals the "
                       "program, if that is deterministic and has at most %s states.",
                       "Learned a hypothesis with %s states. For these inputs it equals the "
                       "program, if that is deterministic and has at most %s states.",
                       count),
      everest_count(count).text, everest_count(get_max_states(result)).text);
}

char *everest_learn_format_statistics(const EverestLearnStatistics *statistics)
{
  return g_strdup_printf(
      _("States: %s. Rounds: %s. Inputs sent: %s. Resets: %s."),
      everest_count(statistics->state_count).text, everest_count(statistics->round_count).text,
      everest_count(statistics->input_count).text, everest_count(statistics->reset_count).text);
}

static const char *get_output_text(const char *output)
{
  return *output ? output : EVEREST_DELTA_TEXT;
}

char *everest_learn_format_round(const EverestLearnRound *round)
{
  if (round->is_stopped)
    return g_strdup(_("Learning stopped before this hypothesis was fully tested."));
  if (!round->counterexample)
    return g_strdup(_("No counterexample was found for this hypothesis."));
  g_autofree char *inputs = everest_trace_text_short(round->counterexample);
  return g_strdup_printf(
      _("Counterexample: %s. This hypothesis answers “%s”, but the program answers “%s”."), inputs,
      get_output_text(round->predicted), get_output_text(round->observed));
}

char *everest_learn_format_conflict(const EverestLearnResult *result)
{
  if (!result->conflict[0])
    return nullptr;
  g_autofree char *first = everest_trace_text(result->conflict[0]);
  g_autofree char *second = everest_trace_text(result->conflict[1]);
  return g_strdup_printf(_("One run: %s\nAnother run: %s"), first, second);
}

static EverestOutcome get_outcome(const void *result)
{
  return everest_learn_get_outcome(result);
}

static const GPtrArray *get_warnings(const void *result)
{
  return ((const EverestLearnResult *)result)->warnings;
}

static void write_text(const void *data, EverestText *text)
{
  constexpr guint MAX_LISTED_INPUTS = 12;
  const EverestLearnResult *result = data;
  g_autofree char *sentence = everest_learn_format_sentence(result);
  g_autofree char *conflict = everest_learn_format_conflict(result);
  g_autofree char *statistics = everest_learn_format_statistics(&result->statistics);
  g_autofree char *inputs = everest_strings_summarise(result->inputs, MAX_LISTED_INPUTS);
  everest_text_verdict(text, get_outcome(result), "%s", sentence);
  if (conflict)
    everest_text_line(text, "%s", conflict);
  if (!result->error)
    everest_text_line(
        text,
        _("It passed a complete suite, and random tests of %s inputs and resets, counting those that needed no query."),
        everest_count(result->random_test_cost).text);
  everest_text_line(text, _("Inputs: %s"), inputs);
  everest_text_line(text, _("%s Seed: %u."), statistics, result->seed);
  if (result->cached_count)
    everest_text_line(text, _("Observations in the cache, of which only some were repeated: %s."),
                      everest_count(result->cached_count).text);
  if (result->output_path)
    everest_text_line(text, _("The hypothesis is in %s."), result->output_path);
}

static void write_json(const void *data, JsonBuilder *json)
{
  const EverestLearnResult *result = data;
  g_autofree char *sentence = everest_learn_format_sentence(result);
  everest_json_string(json, "implementation", result->implementation);
  everest_json_string(json, "verdict", result->error ? "undecided" : "learned");
  everest_json_string(json, "explanation", sentence);
  everest_json_string(json, "error", result->error ? result->error->message : nullptr);
  everest_json_string(json, "output", result->output_path);
  everest_json_strings(json, "inputs", result->inputs);
  everest_json_int(json, "states", result->statistics.state_count);
  everest_max_states_write_json(get_max_states(result), json);
  everest_json_int(json, "rounds", result->statistics.round_count);
  everest_json_int(json, "inputs_sent", (gint64)result->statistics.input_count);
  everest_json_int(json, "resets", (gint64)result->statistics.reset_count);
  everest_json_int(json, "random_test_cost", (gint64)result->random_test_cost);
  everest_json_int(json, "cached_observations", result->cached_count);
  everest_json_int(json, "seed", result->seed);
  if (!result->conflict[0])
    return;
  json_builder_begin_object(json_builder_set_member_name(json, "nondeterminism"));
  everest_json_strings(json, "first", result->conflict[0]);
  everest_json_strings(json, "second", result->conflict[1]);
  json_builder_end_object(json);
}

const EverestReporter everest_learn_reporter = {
    .outcome = get_outcome,
    .warnings = get_warnings,
    .text = write_text,
    .json = write_json,
};
