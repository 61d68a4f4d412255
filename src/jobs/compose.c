#include "jobs/compose.h"

#include "automata/compose/connections.h"
#include "base/i18n.h"
#include "jobs/compose-output.h"
#include "parser/format.h"
#include "parser/locate.h"
#include "parser/statechart/data/components.h"
#include "parser/statechart/data/unfold.h"

void everest_compose_result_free(EverestComposeResult *self)
{
  g_clear_pointer(&self->composition, everest_composition_free);
  g_clear_pointer(&self->network, everest_network_free);
  g_free(self->output);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

static void free_chart(gpointer chart)
{
  if (chart)
    everest_chart_free(chart);
}

/* Appends each component's chart, or nullptr, to `charts`. */
static EverestNetwork *load_network(const EverestComposeRequest *request, GPtrArray *charts,
                                    GPtrArray *warnings, EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)everest_lts_unref);
  g_autoptr(GPtrArray) gates = everest_strings_new();
  for (gsize i = 0; i < request->component_count; i++) {
    EverestLts *model = everest_model_input_load(request->components[i], "specification",
                                                 request->labels, budget, error);
    if (!model)
      return NULL;
    g_ptr_array_add(models, model);
    everest_strings_extend(warnings, model->notes);
    EverestChart *chart = everest_chart_reread(model, budget);
    g_ptr_array_add(charts, chart);
    if (chart)
      everest_chart_list_gates(chart, gates);
  }
  EverestNetwork *network = everest_network_connect(
      models, &(EverestConnectionOptions){everest_model_locate, gates, request->buffers}, budget,
      error);
  if (!network)
    everest_error_blame(error, "specification");
  return network;
}

/* Whether `event` is unreceived only because one side lacks it. */
static bool is_unmatched(const EverestNetwork *network, const char *event)
{
  for (gsize i = 0; i < network->unmatched.len; i++)
    if (g_str_equal(network->unmatched.data[i].event, event))
      return true;
  return false;
}

static void drop_unmatched_ports(const EverestNetwork *network, EverestIds *ports)
{
  gsize kept = 0;
  for (gsize i = 0; i < ports->len; i++)
    if (!is_unmatched(network, network->ports.data[ports->data[i]].event))
      ports->data[kept++] = ports->data[i];
  ports->len = kept;
}

static void warn_of_events(const EverestComposeResult *self)
{
  const EverestNetwork *network = self->network;
  for (gsize i = 0; i < network->unmatched.len; i++) {
    const EverestUnmatched *label = &network->unmatched.data[i];
    const char *own = network->components[label->component].name;
    const char *other = network->components[label->other].name;
    /* A receiver normally accepts more values than its sender uses. */
    if (label->is_blocked && !label->sends && g_str_has_suffix(label->event, ")") &&
        !g_str_has_suffix(label->event, "()"))
      continue;
    if (label->is_blocked)
      everest_strings_add(self->warnings,
                          label->sends ? _("“%s” is sent by %s and never received: %s has no "
                                           "transition for it, so it is blocked")
                                       : _("“%s” is awaited by %s and never sent: %s has no "
                                           "transition for it, so it is blocked"),
                          label->event, own, other);
    else if (label->sends)
      everest_strings_add(
          self->warnings,
          _("“%s” is sent by %s and never received: %s has no transition for it, so "
            "it stays visible"),
          label->event, own, other);
    else
      everest_strings_add(self->warnings,
                          _("“%s” is awaited by %s and never sent: %s has no transition for it, so "
                            "it stays visible"),
                          label->event, own, other);
  }
  for (gsize i = 0; i < self->composition->unreceived.len; i++) {
    guint32 port = self->composition->unreceived.data[i];
    everest_strings_add(self->warnings,
                        _("“%s” is never received: in no run is %s ready to send it while %s is "
                          "ready to receive it"),
                        network->ports.data[port].event,
                        network->components[network->ports.data[port].component].name,
                        network->components[everest_network_partner(network, port)].name);
  }
}

static void warn_of_loners(const EverestComposeResult *self)
{
  const EverestNetwork *network = self->network;
  g_autofree guint8 *linked = g_new0(guint8, network->component_count);
  for (gsize i = 0; i < network->ports.len; i++)
    linked[network->ports.data[i].component] = TRUE;
  for (guint32 i = 0; i < network->component_count && network->component_count > 1; i++)
    if (!linked[i])
      everest_strings_add(self->warnings,
                          _("%s exchanges no event with another component; a send and a receive "
                            "must have the same name"),
                          network->components[i].name);
}

static bool add_step_environment(const EverestComponent *component, EverestStepper *stepper,
                                 const EverestComponentMove *move, EverestDeadlock *deadlock,
                                 gsize step, GError **error)
{
  const char *spelling = move->label == EVEREST_TAU
                             ? nullptr
                             : component->model->alphabet->labels[move->label].spelling;
  g_autofree char *values =
      everest_stepper_describe_edge(stepper, move->from, spelling, move->to, error);
  if (!values || !*values)
    return values != nullptr;
  if (!deadlock->environment)
    deadlock->environment = everest_strings_new();
  while (deadlock->environment->len < deadlock->steps.len)
    g_ptr_array_add(deadlock->environment, g_strdup(""));
  g_autofree char *previous = deadlock->environment->pdata[step];
  deadlock->environment->pdata[step] =
      g_strdup_printf("%s%s%s: %s", previous, *previous ? "; " : "", component->name, values);
  return true;
}

/* Unfolds the `chart` of component `index` again, to learn what its steps in the deadlocks assume.
 */
static bool add_environment(const EverestComposeResult *self, guint32 index,
                            const EverestChart *chart, const EverestLabelOptions *labels,
                            EverestBudget *budget, GError **error)
{
  if (!chart || !chart->data->environment_domains.len)
    return true;
  const EverestComponent *component = &self->network->components[index];
  g_autoptr(EverestStepper) stepper = everest_stepper_new(chart, false, budget, error);
  g_autoptr(EverestLts) model =
      stepper ? everest_chart_unfold(chart, stepper, labels, budget, error) : nullptr;
  /* The file may have changed since the window read it. */
  if (!model || model->state_count != component->model->state_count)
    return model != nullptr;
  for (guint i = 0; i < self->composition->deadlocks->len; i++) {
    EverestDeadlock *deadlock = self->composition->deadlocks->pdata[i];
    for (gsize k = 0; k < deadlock->steps.len; k++) {
      const EverestNetworkStep *step = &deadlock->steps.data[k];
      const EverestComponentMove *move =
          step->first.component == index ? &step->first : &step->second;
      if (move->component == index &&
          !add_step_environment(component, stepper, move, deadlock, k, error))
        return false;
    }
  }
  return true;
}

static char *joint_name(const EverestNetwork *network)
{
  GString *name = g_string_new(NULL);
  for (guint32 i = 0; i < network->component_count; i++)
    g_string_append_printf(name, "%s%s", i ? " + " : "", network->components[i].name);
  return g_string_free(name, FALSE);
}

EverestComposeResult *everest_compose(const EverestComposeRequest *request, EverestBudget *budget,
                                      GError **error)
{
  if (request->output && !everest_composition_check_output(request->output, error))
    return NULL;
  g_autoptr(EverestComposeResult) self = g_new0(EverestComposeResult, 1);
  self->output = g_strdup(request->output);
  self->warnings = everest_strings_new();
  g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func(free_chart);
  self->network = load_network(request, charts, self->warnings, budget, error);
  if (!self->network)
    return NULL;
  self->composition = everest_composition_new(self->network, budget, error);
  if (!self->composition)
    return NULL;
  for (guint32 i = 0; i < charts->len && self->composition->deadlocks->len; i++)
    if (!add_environment(self, i, charts->pdata[i], request->labels, budget, error))
      return nullptr;
  EverestLts *model = self->composition->model;
  g_free(model->path);
  model->path = joint_name(self->network);
  drop_unmatched_ports(self->network, &self->composition->unreceived);
  warn_of_events(self);
  everest_network_warn_of_near_misses(self->network, self->warnings);
  warn_of_loners(self);
  if (self->output && !everest_composition_save(model, self->output, self->warnings, budget, error))
    return NULL;
  return g_steal_pointer(&self);
}
