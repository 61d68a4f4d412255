#include "layout/mealy-table.h"

#include "layout/arcs.h"

constexpr gsize MAX_CELL_BYTES = 1000;

EverestMealyAxes *everest_mealy_axes_new(const EverestView *view)
{
  const EverestLts *lts = view->lts;
  EverestMealyAxes *self = g_new0(EverestMealyAxes, 1);
  self->view = everest_view_ref(view);
  for (EverestStateId state = 0; state < lts->state_count; state++)
    if (!everest_lts_is_transient(lts, state))
      everest_vec_push(&self->states, state);
  for (EverestLabelId label = 0; label < lts->alphabet->count; label++)
    if (everest_alphabet_is_input(lts->alphabet, label))
      everest_vec_push(&self->inputs, label);
  for (EverestLabelId label = 0; label < lts->alphabet->count; label++)
    everest_interner_add_string(&self->names, lts->alphabet->labels[label].name,
                                strlen(lts->alphabet->labels[label].name));
  self->abbreviations = everest_abbreviations_new(&self->names, EVEREST_CROWDED_LIMITS);
  return self;
}

void everest_mealy_axes_free(EverestMealyAxes *self)
{
  everest_view_unref(self->view);
  everest_vec_clear(&self->states);
  everest_vec_clear(&self->inputs);
  everest_abbreviations_free(self->abbreviations);
  everest_interner_clear(&self->names);
  g_free(self);
}

char *everest_mealy_format_cell(const EverestMealyAxes *self, EverestStateId state,
                                EverestLabelId input, bool abbreviates)
{
  const EverestView *view = self->view;
  const EverestLts *lts = view->lts;
  GString *cell = g_string_new(nullptr);
  EVEREST_FOR_EDGES(edge, everest_edges_with_label(everest_lts_edges(lts, state), input)) {
    if (cell->len > MAX_CELL_BYTES) {
      g_string_append(cell, "; …");
      break;
    }
    EverestArc arc;
    everest_arc_follow(&arc, view, (guint32)(edge - lts->edges));
    g_autofree char *text = everest_arc_text(&arc, view);
    g_autofree char *target = everest_lts_state_name(lts, arc.target);
    const char *output = everest_arc_split_text(&arc, view, text);
    guint32 name = abbreviates && g_str_has_prefix(output, "/ ")
                       ? everest_interner_find_string(&self->names, output + strlen("/ "),
                                                      strlen(output) - strlen("/ "))
                       : EVEREST_NONE;
    g_autofree char *shown =
        name == EVEREST_NONE
            ? g_strdup(output)
            : g_strconcat("/ ", everest_abbreviations_use(self->abbreviations, name), nullptr);
    g_string_append_printf(cell, "%s%s%s %s", cell->len ? "; " : "",
                           everest_edge_mark_get_sign(everest_arc_get_mark(&arc, view)),
                           arc.target == state ? "↺" : target, shown);
  }
  return g_string_free(cell, FALSE);
}
