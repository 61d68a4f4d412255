#include "report/compose-report.h"

#include "base/i18n.h"

constexpr int STEPS_AT_EACH_END = 40;

static char *size_sentence(const EverestComposeResult *result)
{
  const EverestLts *model = result->composition->model;
  guint32 count = result->network->component_count, edges = everest_lts_edge_count(model);
  g_autofree char *states =
      g_strdup_printf(everest_ngettext("%s state", "%s states", model->state_count),
                      everest_count(model->state_count).text);
  g_autofree char *transitions = g_strdup_printf(
      everest_ngettext("%s transition", "%s transitions", edges), everest_count(edges).text);
  return g_strdup_printf(everest_ngettext("Composed %u component into %s and %s.",
                                          "Composed %u components into %s and %s.", count),
                         count, states, transitions);
}

/* The texts of the labels that a stuck component waits for. */
static GPtrArray *offers_of(const EverestComponent *component, EverestStateId state)
{
  GPtrArray *offers = everest_strings_new();
  EverestLabelId last = EVEREST_TAU;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(component->model, state)) {
    if (edge->label != last && component->port_of[edge->label] != EVEREST_NONE)
      everest_strings_add(offers, "%s",
                          everest_alphabet_text(component->model->alphabet, edge->label));
    last = edge->label;
  }
  return offers;
}

static char *stuck_clause(const EverestComponent *component, EverestStateId state)
{
  g_autofree char *name = everest_lts_state_name(component->model, state);
  g_autoptr(GPtrArray) offers = offers_of(component, state);
  if (!offers->len)
    return g_strdup_printf(_("%s has finished in “%s”"), component->name, name);
  g_autofree char *listed = everest_strings_summarise(offers, 5);
  return g_strdup_printf(_("%s is in “%s” and can only do %s"), component->name, name, listed);
}

static char *deadlock_sentence(const EverestNetwork *network, const EverestDeadlock *deadlock)
{
  g_autoptr(GPtrArray) clauses = everest_strings_new();
  for (gsize i = 0; i < deadlock->stuck.len; i++) {
    guint32 index = deadlock->stuck.data[i];
    g_ptr_array_add(clauses,
                    stuck_clause(&network->components[index], deadlock->states.data[index]));
  }
  for (guint i = 0; deadlock->environment && i < deadlock->environment->len; i++) {
    const char *values = deadlock->environment->pdata[i];
    if (*values)
      everest_strings_add(clauses, _("step %u needs the environment values of %s"), i + 1, values);
  }
  g_autofree char *who = everest_strings_join(clauses, "; ");
  if (!deadlock->trace->len)
    return g_strdup_printf(_("Deadlock before any visible event: %s."), who);
  g_autofree char *trace = everest_trace_text_short(deadlock->trace);
  return g_strdup_printf(_("Deadlock after %s: %s."), trace, who);
}

void everest_compose_warn_of_deadlocks(const EverestComposeResult *result, GPtrArray *warnings)
{
  const GPtrArray *deadlocks = result->composition->deadlocks;
  for (guint i = 0; i < deadlocks->len; i++)
    g_ptr_array_add(warnings, deadlock_sentence(result->network, deadlocks->pdata[i]));
}

static char *move_text(const EverestNetwork *network, const EverestComponentMove *move)
{
  const EverestComponent *component = &network->components[move->component];
  g_autofree char *to = everest_lts_state_name(component->model, move->to);
  return g_strdup_printf(_("%s does %s, reaching “%s”"), component->name,
                         everest_alphabet_text(component->model->alphabet, move->label), to);
}

static void steps_text(const EverestNetwork *network, const EverestDeadlock *deadlock,
                       EverestText *text)
{
  gsize count = deadlock->steps.len;
  for (gsize i = 0; i < count; i++) {
    if (i == STEPS_AT_EACH_END && count - i > STEPS_AT_EACH_END) {
      everest_text_line(text, "  …");
      i = count - STEPS_AT_EACH_END;
    }
    const EverestNetworkStep *step = &deadlock->steps.data[i];
    g_autofree char *first = move_text(network, &step->first);
    g_autofree char *second =
        step->second.component == EVEREST_NONE ? NULL : move_text(network, &step->second);
    everest_text_line(text, "  %" G_GSIZE_FORMAT ". %s%s%s", i + 1, first, second ? "; " : "",
                      second ? second : "");
  }
}

static void compose_text(gconstpointer data, EverestText *text)
{
  const EverestComposeResult *result = data;
  const GPtrArray *deadlocks = result->composition->deadlocks;
  g_autofree char *summary = size_sentence(result);
  everest_text_line(text, "%s", summary);
  if (result->output)
    everest_text_line(text, _("Wrote %s."), result->output);
  if (!deadlocks->len)
    everest_text_verdict(text, EVEREST_OUTCOME_OK, _("No deadlock."));
  for (guint i = 0; i < deadlocks->len; i++) {
    g_autofree char *sentence = deadlock_sentence(result->network, deadlocks->pdata[i]);
    everest_text_verdict(text, EVEREST_OUTCOME_FAULT, "%s", sentence);
    steps_text(result->network, deadlocks->pdata[i], text);
  }
}

static void state_json(JsonBuilder *json, const char *member, const EverestComponent *component,
                       EverestStateId state)
{
  g_autofree char *name = everest_lts_state_name(component->model, state);
  everest_json_string(json, member, name);
}

static void move_json(const EverestNetwork *network, const EverestComponentMove *move,
                      JsonBuilder *json)
{
  if (move->component == EVEREST_NONE)
    return;
  const EverestComponent *component = &network->components[move->component];
  json_builder_begin_object(json);
  everest_json_string(json, "component", component->name);
  state_json(json, "from", component, move->from);
  everest_json_string(json, "label",
                      everest_alphabet_text(component->model->alphabet, move->label));
  state_json(json, "to", component, move->to);
  json_builder_end_object(json);
}

static void deadlock_json(const EverestNetwork *network, const EverestDeadlock *deadlock,
                          JsonBuilder *json)
{
  json_builder_begin_object(json);
  everest_json_strings(json, "trace", deadlock->trace);
  if (deadlock->environment)
    everest_json_strings(json, "environment", deadlock->environment);
  json_builder_begin_object(json_builder_set_member_name(json, "states"));
  for (guint32 i = 0; i < network->component_count; i++)
    state_json(json, network->components[i].name, &network->components[i],
               deadlock->states.data[i]);
  json_builder_end_object(json);
  json_builder_begin_array(json_builder_set_member_name(json, "stuck"));
  for (gsize i = 0; i < deadlock->stuck.len; i++)
    json_builder_add_string_value(json, network->components[deadlock->stuck.data[i]].name);
  json_builder_end_array(json);
  json_builder_begin_array(json_builder_set_member_name(json, "steps"));
  for (gsize i = 0; i < deadlock->steps.len; i++) {
    json_builder_begin_array(json);
    move_json(network, &deadlock->steps.data[i].first, json);
    move_json(network, &deadlock->steps.data[i].second, json);
    json_builder_end_array(json);
  }
  json_builder_end_array(json);
  json_builder_end_object(json);
}

static GPtrArray *never_received(const EverestComposeResult *result)
{
  const EverestNetwork *network = result->network;
  const EverestIds *ports = &result->composition->unreceived;
  GPtrArray *events = everest_strings_new();
  for (gsize i = 0; i < network->unmatched.len; i++)
    if (network->unmatched.data[i].sends)
      everest_strings_add(events, "%s", network->unmatched.data[i].event);
  for (gsize i = 0; i < ports->len; i++)
    everest_strings_add(events, "%s", network->ports.data[ports->data[i]].event);
  return events;
}

static void compose_json(gconstpointer data, JsonBuilder *json)
{
  const EverestComposeResult *result = data;
  const EverestComposition *composition = result->composition;
  everest_json_int(json, "states", composition->model->state_count);
  everest_json_int(json, "transitions", everest_lts_edge_count(composition->model));
  everest_json_int(json, "largest_intermediate", composition->largest_states);
  json_builder_begin_array(json_builder_set_member_name(json, "deadlocks"));
  for (guint i = 0; i < composition->deadlocks->len; i++)
    deadlock_json(result->network, composition->deadlocks->pdata[i], json);
  json_builder_end_array(json);
  g_autoptr(GPtrArray) events = never_received(result);
  everest_json_strings(json, "never_received", events);
}

static void compose_junit(gconstpointer data, EverestJunit *junit)
{
  const EverestComposeResult *result = data;
  const GPtrArray *deadlocks = result->composition->deadlocks;
  g_autofree char *message =
      deadlocks->len ? deadlock_sentence(result->network, deadlocks->pdata[0]) : NULL;
  g_autofree char *details = everest_report_text(&everest_compose_reporter, result, FALSE);
  everest_junit_case(junit, "compose", result->composition->model->path,
                     deadlocks->len ? EVEREST_JUNIT_FAILURE : EVEREST_JUNIT_PASSED, message,
                     details);
}

static EverestOutcome compose_outcome(gconstpointer data)
{
  const EverestComposeResult *result = data;
  return result->composition->deadlocks->len ? EVEREST_OUTCOME_FAULT : EVEREST_OUTCOME_OK;
}

static const GPtrArray *compose_warnings(gconstpointer data)
{
  const EverestComposeResult *result = data;
  return result->warnings;
}

const EverestReporter everest_compose_reporter = {
    .outcome = compose_outcome,
    .warnings = compose_warnings,
    .text = compose_text,
    .json = compose_json,
    .junit = compose_junit,
};
