#include "gui/trail/trail-side.h"

#include "report/trail-report.h"

constexpr int LABELS_SHOWN = 12;
constexpr int PATH_STATES_SHOWN = 30;

struct _EverestTrailSideView {
  GtkBox parent;
  EverestGraphPane *pane;
  GtkWidget *readout, *states_title, *variables_title;
  GtkLabel *path, *states, *labels_title, *offending, *labels, *variables;
  EverestSide side;
  const EverestLts *model;
};

G_DEFINE_FINAL_TYPE(EverestTrailSideView, everest_trail_side_view, GTK_TYPE_BOX)

static void show_value(GtkLabel *label, const char *text)
{
  everest_label_show(label, text);
  everest_set_tooltip(label, gtk_label_get_text(label));
}

static char *path_text(const EverestLts *model, const EverestTrailSide *side)
{
  gsize end = side->path.states.len - side->steps_ahead;
  gsize start = end > PATH_STATES_SHOWN ? end - PATH_STATES_SHOWN : 0;
  g_autoptr(GPtrArray) names =
      everest_lts_name_path(model, side->path.states.data + start, end - start);
  for (guint i = 0; side->variables->len && i < names->len; i++)
    everest_state_name_strip_variables(names->pdata[i]);
  g_autofree char *joined = everest_strings_join(names, " → ");
  return g_strconcat(start ? "… → " : "", joined, NULL);
}

static void show_labels(EverestTrailSideView *self, const GPtrArray *labels,
                        const GPtrArray *offending)
{
  g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; offending && i < offending->len; i++)
    g_hash_table_add(shown, offending->pdata[i]);
  g_autoptr(GPtrArray) rest = g_ptr_array_new();
  for (guint i = 0; i < labels->len; i++)
    if (!g_hash_table_contains(shown, labels->pdata[i]))
      g_ptr_array_add(rest, labels->pdata[i]);

  gboolean offends = g_hash_table_size(shown) > 0;
  g_autofree char *faults = offends ? everest_strings_summarise(offending, LABELS_SHOWN) : NULL;
  g_autofree char *others = rest->len ? everest_strings_summarise(rest, LABELS_SHOWN) : NULL;
  show_value(self->offending, faults);
  show_value(self->labels, others || offends ? others : _("nothing"));
}

/* Those that the last step changed are bold. */
static void show_variables(EverestTrailSideView *self, const GPtrArray *variables)
{
  g_autoptr(GString) text = g_string_new(nullptr);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  for (guint i = 0; i < variables->len; i++) {
    const EverestVariableValues *variable = variables->pdata[i];
    if (i)
      g_string_append(text, ", ");
    guint start = (guint)text->len;
    g_autofree char *values = everest_strings_join(variable->values, ", ");
    g_string_append_printf(text, variable->values->len > 1 ? "%s ∈ {%s}" : "%s = %s",
                           variable->name, values);
    if (variable->is_changed) {
      PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
      bold->start_index = start;
      bold->end_index = (guint)text->len;
      pango_attr_list_insert(attributes, bold);
    }
  }
  show_value(self->variables, text->str);
  gtk_label_set_attributes(self->variables, attributes);
  gtk_widget_set_visible(self->variables_title, variables->len > 0);
}

void everest_trail_side_view_show(EverestTrailSideView *self, const EverestTrail *trail,
                                  const GPtrArray *labels, const GPtrArray *offending)
{
  const EverestTrailSide *side = &trail->sides[self->side];
  gboolean lost = everest_trail_is_lost(trail, self->side);
  g_autofree char *path = path_text(self->model, side);
  g_autofree char *states = everest_trail_states_text(side);
  if (side->variables->len && side->named_count == 1)
    everest_state_name_strip_variables(states);
  show_value(self->path, path);
  show_variables(self, side->variables);
  /* Halfway through a Mealy transition there is no state of the user's to name. */
  gboolean named = lost || side->named_count;
  show_value(self->states, lost ? _("none") : states);
  gtk_widget_set_visible(GTK_WIDGET(self->states), named);
  gtk_widget_set_visible(self->states_title, named);
  show_labels(self, labels, offending);
  gtk_widget_set_visible(self->readout, TRUE);

  EverestHighlight highlight = {
      .path = &side->path,
      .steps_ahead = side->steps_ahead,
      .current = {side->states.data, side->states.len},
      .allowed = self->side == EVEREST_SIDE_SPECIFICATION ? labels : NULL,
      .offending = offending,
  };
  everest_graph_pane_set_highlight(self->pane, &highlight);
}

void everest_trail_side_view_clear(EverestTrailSideView *self)
{
  gtk_widget_set_visible(self->readout, FALSE);
  everest_graph_pane_set_highlight(self->pane, NULL);
}

void everest_trail_side_view_set_model(EverestTrailSideView *self, const EverestLts *model,
                                       const EverestComparison *comparison)
{
  self->model = model;
  everest_graph_pane_set_model(self->pane, model);
  everest_graph_pane_offer_constructions(self->pane, model ? comparison : NULL);
  everest_trail_side_view_clear(self);
}

EverestGraphPane *everest_trail_side_view_get_pane(EverestTrailSideView *self)
{
  return self->pane;
}

EverestTrailSideView *everest_trail_side_view_new(EverestSide side)
{
  gboolean is_model = side == EVEREST_SIDE_SPECIFICATION;
  EverestTrailSideView *self = g_object_new(EVEREST_TYPE_TRAIL_SIDE_VIEW, "name",
                                            is_model ? "model_side" : "iut_side", NULL);
  self->side = side;
  everest_graph_pane_set_title(self->pane, is_model ? _("Model") : _("IUT"));
  everest_graph_pane_set_placeholder(self->pane,
                                     is_model ? _("No model yet") : _("No implementation yet"));
  gtk_label_set_text(self->labels_title, is_model ? _("Allowed") : _("Observed"));
  everest_set_tooltip(self->labels_title,
                      is_model ? _("out(model after trace)") : _("out(IUT after trace)"));
  return self;
}

static void everest_trail_side_view_class_init(EverestTrailSideViewClass *class)
{
  g_type_ensure(EVEREST_TYPE_GRAPH_PANE);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("trail-side.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestTrailSideView, pane, readout, path, states_title, states,
                        labels_title, offending, labels, variables_title, variables);
}

static void everest_trail_side_view_init(EverestTrailSideView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
