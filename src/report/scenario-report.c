#include "report/scenario-report.h"

#include "base/i18n.h"
#include "base/string-list.h"

constexpr int MAX_INPUTS_SHOWN = 20;
constexpr int MAX_EVENTS_SHOWN = 200;

static const struct {
  const char *title, *phrase, *note;
} FAULTS[] = {
    [EVEREST_MPIL_FAULT_ERROR] = {N_("Error in %s at line %u"), N_("reaches an error"),
                                  N_("error")},
    [EVEREST_MPIL_FAULT_ASSERTION] = {N_("Assertion failed in %s at line %u"),
                                      N_("fails an assertion"), N_("assertion")},
    [EVEREST_MPIL_FAULT_DEADLOCK] = {N_("Deadlock: %s waits for ever at line %u"),
                                     N_("waits for ever"), N_("deadlock")},
    [EVEREST_MPIL_FAULT_DIVISION] = {N_("Division by zero in %s at line %u"), N_("divides by zero"),
                                     N_("zero divisor")},
    [EVEREST_MPIL_FAULT_OVERFLOW] = {N_("Overflow in %s at line %u"), N_("overflows"),
                                     N_("overflow")},
    [EVEREST_MPIL_FAULT_INDEX] = {N_("Process index out of range in %s at line %u"),
                                  N_("sends to an index out of range"), N_("bad index")},
};

char *everest_line_ranges(const EverestIds *lines)
{
  g_autoptr(GPtrArray) ranges = everest_strings_new();
  for (gsize first = 0, last = 0; first < lines->len; first = ++last) {
    while (last + 1 < lines->len && lines->data[last + 1] == lines->data[last] + 1)
      last++;
    if (first == last)
      everest_strings_add(ranges, "%u", lines->data[first]);
    else
      everest_strings_add(ranges, "%u–%u", lines->data[first], lines->data[last]);
  }
  return everest_strings_join(ranges, ", ");
}

char *everest_scenario_title(const EverestScenario *self)
{
  if (self->fault)
    return g_strdup_printf(_(FAULTS[self->fault].title),
                           everest_mpil_process_name(self->program, self->process),
                           self->place.line);
  g_autofree char *lines = everest_line_ranges(&self->new_lines);
  return g_strdup_printf(
      everest_ngettext("New coverage on line %s", "New coverage on lines %s", self->new_lines.len),
      lines);
}

char *everest_scenario_heading(const EverestScenario *self, guint number)
{
  g_autofree char *title = everest_scenario_title(self);
  return g_strdup_printf(self->fault ? _("Fault %u. %s") : _("Test %u. %s"), number, title);
}

char *everest_scenario_inputs(const EverestScenario *self)
{
  g_autoptr(GPtrArray) inputs = everest_strings_new();
  for (gsize i = 0; i < self->events.len; i++) {
    const EverestScenarioEvent *event = &self->events.data[i];
    if (event->kind == EVEREST_SCENARIO_INPUT)
      everest_strings_add(inputs, "%s.%s = %" G_GINT64_FORMAT,
                          everest_mpil_process_name(self->program, event->process), event->variable,
                          event->value);
  }
  if (!inputs->len)
    return g_strdup(_("No inputs"));
  g_autofree char *list = everest_strings_summarise(inputs, MAX_INPUTS_SHOWN);
  return g_strdup_printf(_("Inputs: %s"), list);
}

char *everest_scenario_event_note(const EverestScenarioEvent *event)
{
  if (event->kind == EVEREST_SCENARIO_INPUT)
    return g_strdup_printf("%" G_GINT64_FORMAT " → %s", event->value, event->variable);
  return g_strdup(_(FAULTS[event->fault].note));
}

/* Leaves out who does it. */
static char *event_phrase(const EverestScenario *self, const EverestScenarioEvent *event)
{
  g_autofree char *value = g_strdup_printf("%" G_GINT64_FORMAT, event->value);
  const char *peer = everest_mpil_process_name(self->program, event->peer);
  switch (event->kind) {
  case EVEREST_SCENARIO_INPUT:
    return g_strdup_printf(_("reads %s = %s"), event->variable, value);
  case EVEREST_SCENARIO_SEND:
    return g_strdup_printf(_("sends %s to %s (#%u)"), value, peer, event->message);
  case EVEREST_SCENARIO_RECEIVE:
    return g_strdup_printf(_("receives %s from %s (#%u)"), value, peer, event->message);
  default:
    return g_strdup(_(FAULTS[event->fault].phrase));
  }
}

void everest_scenario_text(const EverestScenario *self, EverestText *text)
{
  g_autofree char *inputs = everest_scenario_inputs(self);
  everest_text_line(text, "  %s", inputs);
  for (gsize i = 0; i < self->events.len; i++) {
    if (i == MAX_EVENTS_SHOWN / 2 && self->events.len > MAX_EVENTS_SHOWN) {
      everest_text_line(text, "  …");
      i = self->events.len - MAX_EVENTS_SHOWN / 2;
    }
    const EverestScenarioEvent *event = &self->events.data[i];
    if (event->kind == EVEREST_SCENARIO_START)
      continue;
    g_autofree char *phrase = event_phrase(self, event);
    /* Translators: a line number, a process, and a phrase such as "divides by zero". */
    everest_text_line(text, _("  line %3u: %s %s"), event->line,
                      everest_mpil_process_name(self->program, event->process), phrase);
  }
}
