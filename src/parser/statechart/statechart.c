#include "parser/statechart/statechart.h"

#include "base/string-list.h"
#include "parser/statechart/data/state-names.h"
#include "parser/statechart/data/unfold.h"

typedef struct {
  EverestChart *chart;
  EverestStepper *stepper;
  EverestLabelId *label_ids; /* of a plain chart */
  EverestLts *unfolded;      /* of any other */
} Statechart;

static gboolean successors(gpointer data, EverestStateId state, EverestEdgeVec *edges,
                           EverestBudget *budget, GError **error)
{
  Statechart *self = data;
  if (self->unfolded) {
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->unfolded, state))
      everest_vec_push(edges, *edge);
    return TRUE;
  }
  everest_stepper_set_budget(self->stepper, budget);
  const EverestMoves *moves = everest_stepper_list_moves(self->stepper, state);
  for (const EverestMove *move = moves->data; move < moves->data + moves->len; move++) {
    const EverestStepOutcomes *outcomes =
        everest_stepper_apply(self->stepper, state, move, nullptr, error);
    if (!outcomes)
      return FALSE;
    EverestLabelId label = move->action ? self->label_ids[move->action->label] : EVEREST_TAU;
    for (gsize i = 0; i < outcomes->len; i++)
      everest_vec_push(edges, everest_edge(label, outcomes->data[i].target));
  }
  return TRUE;
}

static char *state_name(gpointer data, EverestStateId state)
{
  Statechart *self = data;
  GString *name = g_string_new(nullptr);
  everest_snapshot_append_name(everest_stepper_get_snapshot(self->stepper, state), self->chart,
                               name);
  return g_string_free(name, FALSE);
}

static gboolean is_transient(gpointer data, EverestStateId state)
{
  Statechart *self = data;
  return everest_stepper_get_snapshot(self->stepper, state)->agenda.len > 0;
}

static void statechart_free(gpointer data)
{
  Statechart *self = data;
  g_clear_pointer(&self->stepper, everest_stepper_free);
  g_clear_pointer(&self->unfolded, everest_lts_unref);
  g_clear_pointer(&self->chart, everest_chart_free);
  g_free(self->label_ids);
  g_free(self);
}

static const EverestSourceClass STATECHART = {successors, state_name, is_transient,
                                              statechart_free};

EverestSource *everest_statechart_new_with_snapshots(EverestChart *chart,
                                                     const EverestLabelOptions *labels,
                                                     EverestBudget *budget, GError **error)
{
  Statechart *self = g_new0(Statechart, 1);
  self->chart = chart;
  self->stepper = everest_stepper_new(chart, false, budget, error);
  g_autoptr(EverestAlphabet) alphabet = nullptr;
  if (self->stepper && chart->data->is_plain)
    alphabet = everest_label_options_apply_interned(labels, chart->path, &chart->labels,
                                                    &self->label_ids, budget, error);
  else if (self->stepper)
    self->unfolded = everest_chart_unfold(chart, self->stepper, labels, budget, error);
  if (!alphabet && !self->unfolded) {
    statechart_free(self);
    return nullptr;
  }
  EverestSource *source =
      everest_source_new(&STATECHART, self, alphabet ? alphabet : self->unfolded->alphabet);
  source->origin = &chart->origin;
  everest_strings_extend(source->notes, alphabet ? chart->notes : self->unfolded->notes);
  return source;
}

EverestSource *everest_statechart_new(EverestChart *chart, const EverestLabelOptions *labels,
                                      EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSource) source =
      everest_statechart_new_with_snapshots(chart, labels, budget, error);
  Statechart *self = source ? source->data : nullptr;
  if (!self || !self->unfolded)
    return g_steal_pointer(&source);
  self->unfolded->origin = everest_model_origin_ref(source->origin);
  everest_chart_name_states(g_steal_pointer(&self->chart), g_steal_pointer(&self->stepper),
                            self->unfolded);
  return everest_source_new_for_lts(self->unfolded);
}

const EverestSnapshot *everest_statechart_snapshot(EverestSource *source, EverestStateId state)
{
  Statechart *self = source->data;
  return everest_stepper_get_snapshot(self->stepper, state);
}
