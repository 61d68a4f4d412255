#include "gui/trail/simulator.h"

#include "gui/trail/chart-jobs.h"
#include "gui/trail/trail-view.h"
#include "gui/trail/value-form.h"
#include "gui/widgets/field.h"
#include "gui/widgets/numbers.h"
#include "gui/widgets/verdict.h"
#include "parser/typed-trace.h"
#include "report/text.h"
#include "report/trail-report.h"

struct _EverestSimulator {
  AdwWindow parent;
  EverestTrailView *view;
  EverestVerdictBanner *banner;
  EverestField *trace_field;
  GtkEditable *entry;
  GtkCheckButton *together;
  GtkListView *moves;
  EverestNumbers *numbers;
  EverestSession *session;
  GPtrArray *trace; /* replaced, never changed: a job may hold it */
  gboolean walking; /* the moves on show belong to an earlier trace */
  gboolean moves_had_focus;
  EverestValueForm *form;
  EverestRunner *runner; /* reads the charts, before the view walks */
  bool has_parameter_names;
  bool uses_slices; /* the chart is too large to unfold, so each trace has a model of its own */
  EverestChartSlice *slice;
};

G_DEFINE_FINAL_TYPE(EverestSimulator, everest_simulator, ADW_TYPE_WINDOW)

bool everest_simulator_is_available(EverestSession *session)
{
  return everest_session_get_model(session, EVEREST_ROLE_MODEL) ||
         everest_session_needs_slices(session);
}

/* Takes `trace`. */
static void store_trace(EverestSimulator *self, GPtrArray *trace)
{
  g_clear_pointer(&self->trace, g_ptr_array_unref);
  self->trace = trace;
  g_autofree char *text = everest_trace_text(trace);
  gtk_editable_set_text(self->entry, trace->len ? text : "");
  gtk_editable_set_position(self->entry, -1);
  everest_field_set_error(self->trace_field, NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "simulator.undo", trace->len > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "simulator.restart", trace->len > 0);
}

/* The rows and the form borrow from the trail and the slice. */
static void clear_moves(EverestSimulator *self)
{
  everest_value_form_set_prompt(self->form, nullptr);
  everest_numbers_reset(self->numbers, 0);
}

static void reject_values(EverestSimulator *self)
{
  g_autofree char *message = g_strdup_printf(_("%s is not enabled in this state."),
                                             everest_value_form_get_label(self->form));
  everest_value_form_set_error(self->form, message);
}

static void on_sliced(gpointer owner, gpointer result, const GError *error)
{
  EverestSimulator *self = owner;
  clear_moves(self);
  everest_clear_later(&self->slice, everest_chart_slice_free);
  self->slice = result;
  EverestComparison comparison = {.specification = result ? self->slice->model : nullptr};
  everest_trail_view_set_models(self->view, &comparison);
  /* A construction on a slice would not be that of the chart. */
  everest_graph_pane_offer_constructions(
      everest_trail_view_get_pane(self->view, EVEREST_SIDE_SPECIFICATION), nullptr);
  if (error) {
    everest_verdict_banner_show_error(self->banner, error);
    return;
  }
  self->walking = TRUE;
  store_trace(self, g_ptr_array_ref(self->slice->trace));
  everest_trail_view_go(self->view, self->trace, self->trace->len, nullptr);
}

/* Values that the guards reject leave the trace and the form as they are. */
static void on_values_checked(gpointer owner, gpointer result, const GError *error)
{
  EverestSimulator *self = owner;
  EverestChartSlice *slice = result;
  if (slice && slice->followed == slice->trace->len) {
    self->moves_had_focus = TRUE;
    on_sliced(self, slice, nullptr);
  } else if (slice) {
    reject_values(self);
    everest_clear_later(&slice, everest_chart_slice_free);
  } else {
    everest_value_form_set_error(self->form, everest_error_without_place(error));
  }
}

static void walk_again(EverestSimulator *self);

static void on_names_read(gpointer owner, gpointer result, const GError *)
{
  EverestSimulator *self = owner;
  g_autoptr(GHashTable) names = result;
  everest_trail_view_set_parameter_names(self->view, names);
  self->has_parameter_names = true;
  walk_again(self);
}

static void walk_again(EverestSimulator *self)
{
  static const EverestWork slicing = {everest_chart_request_slice, on_sliced,
                                      everest_chart_request_free,
                                      (GDestroyNotify)everest_chart_slice_free};
  static const EverestWork naming = {everest_chart_request_read_names, on_names_read,
                                     everest_chart_request_free,
                                     (GDestroyNotify)g_hash_table_unref};
  everest_trail_view_set_alone(self->view,
                               !gtk_check_button_get_active(self->together) ||
                                   !gtk_widget_get_sensitive(GTK_WIDGET(self->together)));
  everest_value_form_set_prompt(self->form, nullptr);
  self->walking = TRUE;
  if (!everest_simulator_is_available(self->session))
    everest_verdict_banner_show_hint(
        self->banner, everest_session_get_obstacle(self->session, EVEREST_ROLE_MODEL));
  else if (self->uses_slices || !self->has_parameter_names)
    everest_runner_start(self->runner, self->uses_slices ? &slicing : &naming,
                         everest_chart_request_new(self->session, self->trace));
  else
    everest_trail_view_go(self->view, self->trace, self->trace->len, NULL);
}

static void take_trace(EverestSimulator *self, GPtrArray *trace)
{
  store_trace(self, trace);
  walk_again(self);
}

static void on_walked(EverestSimulator *self)
{
  const EverestTrail *trail = everest_trail_view_get_trail(self->view);
  self->walking = everest_runner_is_busy(self->runner);
  everest_numbers_reset_gradually(self->numbers, trail ? trail->groups.len : 0);
  if (!trail) {
    everest_verdict_banner_show_error(self->banner, everest_trail_view_get_error(self->view));
    return;
  }
  everest_trail_view_light(self->view, trail->sides[EVEREST_SIDE_SPECIFICATION].observations,
                           trail->unexpected);
  g_autofree char *sentence = everest_trail_sentence(trail);
  if (everest_trail_shows_fault(trail))
    everest_verdict_banner_show(self->banner, EVEREST_OUTCOME_FAULT, sentence);
  else
    everest_verdict_banner_show_hint(self->banner, sentence);
  if (self->moves_had_focus)
    gtk_widget_child_focus(GTK_WIDGET(self->moves), GTK_DIR_TAB_FORWARD);
  self->moves_had_focus = FALSE;
}

static const EverestMoveGroup *get_group(EverestSimulator *self, guint row)
{
  return &everest_trail_view_get_trail(self->view)->groups.data[row];
}

/* Returns nullptr for a move without parameters. */
static const EverestPrompt *get_prompt(EverestSimulator *self, guint row)
{
  const EverestMoveGroup *group = get_group(self, row);
  return self->slice ? everest_chart_slice_find_prompt(self->slice, group->move->label)
                     : group->prompt;
}

static GPtrArray *extend_trace(EverestSimulator *self, const char *label)
{
  GPtrArray *trace = everest_strings_prefix(self->trace, self->trace->len);
  g_ptr_array_add(trace, g_strdup(label));
  return trace;
}

static void take_label(EverestSimulator *self, const char *label)
{
  self->moves_had_focus = TRUE;
  take_trace(self, extend_trace(self, label));
}

static void on_move(EverestSimulator *self, guint row)
{
  if (self->walking)
    return;
  const EverestPrompt *prompt = get_prompt(self, row);
  everest_runner_abandon(self->runner);
  if (prompt)
    everest_value_form_set_prompt(self->form, prompt);
  else
    take_label(self, get_group(self, row)->move->label);
}

static void on_values_submitted(EverestSimulator *self)
{
  static const EverestWork checking = {everest_chart_request_slice, on_values_checked,
                                       everest_chart_request_free,
                                       (GDestroyNotify)everest_chart_slice_free};
  const char *label = everest_value_form_get_label(self->form);
  if (self->uses_slices) {
    g_autoptr(GPtrArray) trace = extend_trace(self, label);
    everest_runner_start(self->runner, &checking, everest_chart_request_new(self->session, trace));
    return;
  }
  const EverestTrail *trail = everest_trail_view_get_trail(self->view);
  for (gsize i = 0; i < trail->moves.len; i++)
    if (g_str_equal(trail->moves.data[i].label, label)) {
      take_label(self, label);
      return;
    }
  reject_values(self);
}

static void on_typed(EverestSimulator *self)
{
  if (self->uses_slices) {
    take_trace(self, everest_trace_split(gtk_editable_get_text(self->entry)));
    return;
  }
  const EverestLts *model = everest_trail_view_get_model(self->view, EVEREST_SIDE_SPECIFICATION);
  const EverestLts *iut = everest_trail_view_get_model(self->view, EVEREST_SIDE_IMPLEMENTATION);
  if (!model)
    return;
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_union(model->alphabet, (iut ? iut : model)->alphabet);
  g_autoptr(GError) error = NULL;
  GPtrArray *trace =
      everest_typed_trace_parse(gtk_editable_get_text(self->entry), alphabet, NULL, &error);
  if (trace) {
    take_trace(self, trace);
  } else {
    everest_field_set_text_error(self->trace_field, error);
    gtk_editable_set_position(self->entry, (int)everest_error_get_column(error) - 1);
  }
}

static void go_back(GtkWidget *widget, const char *action, GVariant *)
{
  EverestSimulator *self = EVEREST_SIMULATOR(widget);
  gboolean one_step = g_str_equal(action, "simulator.undo");
  take_trace(self, everest_strings_prefix(self->trace, one_step ? self->trace->len - 1 : 0));
}

static void set_models(EverestSimulator *self, const EverestLts *implementation)
{
  clear_moves(self);
  everest_runner_abandon(self->runner);
  everest_clear_later(&self->slice, everest_chart_slice_free);
  everest_trail_view_set_parameter_names(self->view, nullptr);
  self->has_parameter_names = false;
  self->uses_slices = everest_session_needs_slices(self->session);
  EverestComparison comparison = {
      .specification = everest_session_get_model(self->session, EVEREST_ROLE_MODEL),
      .implementation = implementation ? implementation
                                       : everest_session_get_model(self->session, EVEREST_ROLE_IUT),
  };
  everest_trail_view_set_models(self->view, &comparison);
  gtk_widget_set_sensitive(GTK_WIDGET(self->together),
                           comparison.implementation && !self->uses_slices);
  everest_set_tooltip(self->together,
                      self->uses_slices
                          ? _("The chart is too large to unfold, so it is simulated alone.")
                          : nullptr);
  everest_graph_pane_set_title(everest_trail_view_get_pane(self->view, EVEREST_SIDE_SPECIFICATION),
                               self->uses_slices ? _("Visited part of the model") : _("Model"));
}

static void on_session_changed(EverestSimulator *self)
{
  set_models(self, NULL);
  walk_again(self);
}

static GtkWidget *make_move(gpointer)
{
  GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = everest_text_cell_new(4, TRUE);
  gtk_widget_add_css_class(label, "heading");
  gtk_box_append(GTK_BOX(cell), label);
  gtk_box_append(GTK_BOX(cell), gtk_label_new(NULL));
  return cell;
}

static void fill_move(gpointer owner, GtkWidget *cell, guint row)
{
  const EverestTrail *trail = everest_trail_view_get_trail(EVEREST_SIMULATOR(owner)->view);
  const EverestTrailMove *move = get_group(owner, row)->move;
  const EverestPrompt *prompt = get_prompt(owner, row);
  everest_text_cell_set(gtk_widget_get_first_child(cell), prompt ? prompt->label : move->label);
  GtkWidget *note = gtk_widget_get_last_child(cell);
  gtk_label_set_text(GTK_LABEL(note), everest_trail_move_note(trail, move));
  gtk_widget_set_css_classes(
      note,
      (const char *[]){everest_trail_move_is_fault(trail, move) ? "error" : "dim-label", NULL});
}

GtkWindow *everest_simulator_new(EverestSession *session, const EverestLts *implementation,
                                 const GPtrArray *trace, guint length)
{
  EverestSimulator *self = g_object_new(EVEREST_TYPE_SIMULATOR, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  set_models(self, implementation);
  self->moves_had_focus = TRUE;
  take_trace(self, everest_strings_prefix(trace, length));
  return GTK_WINDOW(self);
}

static void finalize(GObject *object)
{
  g_ptr_array_unref(EVEREST_SIMULATOR(object)->trace);
  g_object_unref(EVEREST_SIMULATOR(object)->session);
  everest_clear_later(&EVEREST_SIMULATOR(object)->slice, everest_chart_slice_free);
  G_OBJECT_CLASS(everest_simulator_parent_class)->finalize(object);
}

static void everest_simulator_class_init(EverestSimulatorClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_TRAIL_VIEW);
  g_type_ensure(EVEREST_TYPE_VALUE_FORM);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("simulator.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestSimulator, view, banner, trace_field, entry, together, moves,
                        form);
  gtk_widget_class_bind_template_callback(widget, on_values_submitted);
  gtk_widget_class_bind_template_callback(widget, on_walked);
  gtk_widget_class_bind_template_callback(widget, on_move);
  gtk_widget_class_bind_template_callback(widget, on_typed);
  gtk_widget_class_bind_template_callback(widget, walk_again);
  gtk_widget_class_install_action(widget, "simulator.undo", NULL, go_back);
  gtk_widget_class_install_action(widget, "simulator.restart", NULL, go_back);
  gtk_widget_class_add_binding_action(widget, GDK_KEY_z, GDK_CONTROL_MASK, "simulator.undo", NULL);
  gtk_widget_class_add_binding_action(widget, GDK_KEY_BackSpace, 0, "simulator.undo", NULL);
}

static void everest_simulator_init(EverestSimulator *self)
{
  static const EverestCellClass cells = {make_move, fill_move};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  self->numbers = everest_numbers_new();
  g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(G_LIST_MODEL(self->numbers));
  g_autoptr(GtkListItemFactory) factory = everest_cell_factory_new(&cells, self);
  g_object_set(self->moves, "model", rows, "factory", factory, NULL);
}
