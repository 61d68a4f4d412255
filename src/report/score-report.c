#include "report/score-report.h"

#include "base/i18n.h"
#include "report/suite-text.h"

constexpr int SURVIVORS_SHOWN = 20;

static const char *const KIND_NAMES[EVEREST_MUTATION_KIND_COUNT] = {
    [EVEREST_MUTATION_WRONG_TARGET] = "wrong-target",
    [EVEREST_MUTATION_WRONG_OUTPUT] = "wrong-output",
    [EVEREST_MUTATION_MISSING_OUTPUT] = "missing-output",
    [EVEREST_MUTATION_EXTRA_OUTPUT] = "extra-output",
};

static guint faulty_count(const EverestScore *score)
{
  return score->run->counts[EVEREST_MUTANT_CAUGHT] + score->run->counts[EVEREST_MUTANT_SURVIVED];
}

static char *describe_fault(const EverestLts *lts, const EverestMutation *mutation)
{
  g_autofree char *state = everest_lts_state_name(lts, mutation->state);
  const char *removed = everest_alphabet_text(lts->alphabet, mutation->removed.label);
  const char *added = everest_alphabet_text(lts->alphabet, mutation->added.label);
  if (mutation->kind == EVEREST_MUTATION_EXTRA_OUTPUT)
    return g_strdup_printf(_("In state %s, it can also give %s."), state, added);
  if (mutation->kind == EVEREST_MUTATION_MISSING_OUTPUT)
    return g_strdup_printf(_("In state %s, it goes on without giving %s."), state, removed);
  if (mutation->kind == EVEREST_MUTATION_WRONG_OUTPUT)
    return g_strdup_printf(_("In state %s, it gives %s instead of %s."), state, added, removed);
  g_autofree char *wrong = everest_lts_state_name(lts, mutation->added.target);
  g_autofree char *right = everest_lts_state_name(lts, mutation->removed.target);
  return g_strdup_printf(_("In state %s, %s leads to %s instead of %s."), state, removed, wrong,
                         right);
}

static char *describe(const EverestSurvivor *survivor)
{
  const EverestLts *lts = survivor->specification;
  const EverestMutation *mutation = survivor->mutation;
  g_autofree char *fault = describe_fault(lts, mutation);
  if (!mutation->path.len)
    return g_steal_pointer(&fault);
  g_autoptr(GPtrArray) labels = everest_strings_new();
  for (gsize i = 0; i < mutation->path.len; i++)
    everest_strings_add(
        labels, "%s",
        everest_alphabet_text(lts->alphabet, lts->edges[mutation->path.data[i]].label));
  g_autofree char *way = everest_trace_text_short(labels);
  g_autofree char *origin = everest_lts_state_name(lts, mutation->origin);
  return g_strdup_printf(_("%s That is so only after %s from state %s."), fault, way, origin);
}

static EverestOutcome score_outcome(gconstpointer result)
{
  const GError *error = ((const EverestScore *)result)->run->error;
  return error ? everest_outcome_of_error(error) : EVEREST_OUTCOME_OK;
}

static const GPtrArray *score_warnings(gconstpointer result)
{
  return ((const EverestScore *)result)->warnings;
}

static void write_share(const EverestScore *score, EverestText *text)
{
  guint faulty = faulty_count(score);
  guint caught = score->run->counts[EVEREST_MUTANT_CAUGHT];
  if (!faulty) {
    everest_text_line(text, _("No faulty mutant was found, so there is no score."));
    return;
  }
  /* Rounded down, so that only a suite with no survivor gets 100. */
  guint64 tenths = (guint64)1000 * caught / faulty;
  everest_text_line(text,
                    everest_ngettext("The suite catches %s of %s faulty mutant (%.1f%%).",
                                     "The suite catches %s of %s faulty mutants (%.1f%%).", faulty),
                    everest_count(caught).text, everest_count(faulty).text, (double)tenths / 10);
}

static void write_survivors(const GPtrArray *survivors, EverestText *text)
{
  if (survivors->len)
    everest_text_line(text, "\n%s", _("Survivors, each with a test that would catch it:"));
  for (guint i = 0; i < MIN(survivors->len, SURVIVORS_SHOWN); i++) {
    const EverestSurvivor *survivor = survivors->pdata[i];
    g_autofree char *mutation = describe(survivor);
    g_autofree char *trace = everest_trace_text(survivor->trace);
    g_autofree char *observed = everest_strings_join(survivor->observed, ", ");
    g_autofree char *allowed = everest_strings_join(survivor->allowed, ", ");
    g_autofree char *test =
        g_strdup_printf(_("After %s: observed %s, allowed %s."), trace, observed, allowed);
    everest_text_line(text, "%3u. %s\n     %s", i + 1, mutation, test);
  }
  if (survivors->len <= SURVIVORS_SHOWN)
    return;
  guint more = survivors->len - SURVIVORS_SHOWN;
  everest_text_line(text,
                    everest_ngettext("There is %s more; --json lists them all.",
                                     "There are %s more; --json lists them all.", more),
                    everest_count(more).text);
}

static void score_text(gconstpointer result, EverestText *text)
{
  const EverestScore *score = result;
  const guint *counts = score->run->counts;
  if (score->run->error)
    everest_text_verdict(
        text, score_outcome(score),
        _("Undecided: %s. Mutants left unjudged: %s. The figures are for the rest."),
        score->run->error->message, everest_count(counts[EVEREST_MUTANT_UNJUDGED]).text);
  write_share(score, text);
  everest_text_line(text,
                    _("Mutants drawn with seed %u: %s. Set aside, as they still conform: %s."),
                    score->options.seed, everest_count(score->mutations->len).text,
                    everest_count(counts[EVEREST_MUTANT_CONFORMS]).text);
  write_survivors(score->run->survivors, text);
}

static void survivor_json(gconstpointer item, JsonBuilder *json)
{
  const EverestSurvivor *survivor = item;
  g_autofree char *mutation = describe(survivor);
  g_autofree char *state =
      everest_lts_state_name(survivor->specification, survivor->mutation->state);
  everest_json_string(json, "kind", KIND_NAMES[survivor->mutation->kind]);
  everest_json_string(json, "state", state);
  everest_json_string(json, "mutation", mutation);
  everest_counterexample_write_json(&survivor->counterexample, json);
}

static void score_json(gconstpointer result, JsonBuilder *json)
{
  const EverestScore *score = result;
  const guint *counts = score->run->counts;
  everest_json_int(json, "seed", score->options.seed);
  everest_json_int(json, "mutants", score->mutations->len);
  everest_json_int(json, "conforming", counts[EVEREST_MUTANT_CONFORMS]);
  everest_json_int(json, "faulty", faulty_count(score));
  everest_json_int(json, "caught", counts[EVEREST_MUTANT_CAUGHT]);
  everest_json_int(json, "unjudged", counts[EVEREST_MUTANT_UNJUDGED]);
  if (faulty_count(score))
    everest_json_double(json, "score", (double)counts[EVEREST_MUTANT_CAUGHT] / faulty_count(score));
  else
    everest_json_string(json, "score", NULL);
  everest_json_objects(json, "survivors", score->run->survivors, survivor_json);
  if (score->run->error)
    everest_json_string(json, "reason", score->run->error->message);
}

const EverestReporter everest_score_reporter = {
    .outcome = score_outcome,
    .warnings = score_warnings,
    .text = score_text,
    .json = score_json,
};
