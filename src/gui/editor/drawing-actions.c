/* The drawing's edits, and the prompt in which a name or a label is typed. */
#include "gui/editor/drawing-private.h"

static const EverestOutline *get_outline(const EverestDrawing *self)
{
  return self->document->outline;
}

static bool apply_edit(EverestDrawing *self, EverestEdit edit, GError **error)
{
  edit.positions = self->positions;
  /* A layout that arrived later would move what the user has just drawn. */
  everest_runner_abandon(self->layout_runner);
  return everest_document_edit(self->document, &edit, error);
}

bool everest_drawing_apply(EverestDrawing *self, EverestEdit edit)
{
  g_autoptr(GError) error = nullptr;
  if (!apply_edit(self, edit, &error))
    everest_toast(GTK_WIDGET(self), error->message);
  return !error;
}

static void select_state(EverestDrawing *self, const char *name)
{
  if (self->is_editable)
    everest_drawing_select(
        self, (EverestElement){everest_outline_find_state(get_outline(self), name), EVEREST_NONE});
}

void everest_drawing_add_state(EverestDrawing *self, EverestPoint position)
{
  g_autofree char *name = everest_outline_suggest_name(get_outline(self));
  self->positions[get_outline(self)->states.len] = position;
  if (everest_drawing_apply(self, (EverestEdit){EVEREST_EDIT_ADD_STATE, .value = name}))
    select_state(self, name);
}

void everest_drawing_move_state(EverestDrawing *self, guint32 state, EverestPoint position)
{
  g_autofree char *name = g_strdup(everest_outline_get_name(get_outline(self), state));
  self->positions[state] = position;
  if (everest_drawing_apply(self, (EverestEdit){.kind = EVEREST_EDIT_MOVE}))
    select_state(self, name);
}

void everest_drawing_cancel_input(EverestDrawing *self)
{
  if (gtk_widget_get_visible(self->prompt) && gtk_widget_get_focus_child(GTK_WIDGET(self)))
    gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_widget_set_visible(self->prompt, false);
  self->link_source = self->link_target = EVEREST_NONE;
  self->is_pressed = self->is_dragging = false;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static bool is_prompting_for_label(const EverestDrawing *self)
{
  return self->pending_edit.kind == EVEREST_EDIT_ADD_TRANSITION ||
         self->pending_edit.element.transition != EVEREST_NONE;
}

static void open_prompt(EverestDrawing *self, EverestEdit edit, EverestPoint position,
                        const char *text)
{
  self->pending_edit = edit;
  self->prompt_position = position;
  bool is_label = is_prompting_for_label(self);
  gtk_widget_set_visible(self->directions, is_label);
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), is_label ? _("?input or !output") : "");
  everest_set_accessible_name(self->entry, is_label ? _("Transition label") : _("State name"));
  everest_label_show(self->prompt_error, nullptr);
  gtk_editable_set_text(self->entry, text);
  gtk_widget_set_visible(self->prompt, true);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void everest_drawing_finish_link(EverestDrawing *self)
{
  EverestPoint from = self->positions[self->link_source];
  EverestPoint to = self->positions[self->link_target];
  open_prompt(self,
              (EverestEdit){EVEREST_EDIT_ADD_TRANSITION,
                            {self->link_source, EVEREST_NONE},
                            .target = self->link_target},
              (EverestPoint){(from.x + to.x) / 2, (from.y + to.y) / 2}, "");
}

/* True if all other labels carry their direction, so that the reader would refuse `label`. */
static bool lacks_direction(const EverestDrawing *self, const char *label)
{
  if (self->labels->type == EVEREST_MODEL_LTS || self->labels->internal ||
      everest_label_options_give_directions(self->labels) || strchr(label, '/') ||
      everest_label_explains_itself(label))
    return false;
  const EverestInterner *labels = &get_outline(self)->labels;
  for (guint32 i = 0; i < everest_interner_count(labels); i++)
    if (!everest_label_explains_itself(everest_interner_string(labels, i)))
      return false;
  return true;
}

bool everest_drawing_commit_prompt(EverestDrawing *self)
{
  if (!gtk_widget_get_visible(self->prompt))
    return true;
  g_autofree char *value = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
  if (!*value) {
    everest_drawing_cancel_input(self);
    return true;
  }
  EverestEdit edit = self->pending_edit;
  edit.value = value;
  bool is_label = is_prompting_for_label(self);
  if (is_label && lacks_direction(self, value)) {
    everest_label_show(self->prompt_error, _("Begin with ? or !, or press Input or Output."));
    return false;
  }
  if (!is_label && everest_outline_find_state(get_outline(self), value) == EVEREST_NONE)
    g_hash_table_insert(self->computed_positions, g_strdup(value),
                        g_memdup2(&self->positions[edit.element.state], sizeof(EverestPoint)));
  g_autofree char *state_name = nullptr;
  if (edit.kind == EVEREST_EDIT_ADD_TRANSITION)
    state_name = g_strdup(everest_outline_get_name(get_outline(self), edit.target));
  g_autoptr(GError) error = nullptr;
  if (!apply_edit(self, edit, &error)) {
    everest_label_show(self->prompt_error, error->message);
    return false;
  }
  everest_drawing_cancel_input(self);
  if (is_label && !state_name)
    everest_drawing_select(self, edit.element);
  else
    select_state(self, state_name ? state_name : value);
  return true;
}

/* The parameter is a direction marker, or "tau" for the whole label. */
static void on_direction(GtkWidget *widget, const char *, GVariant *parameter)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  const char *marker = g_variant_get_string(parameter, nullptr);
  const char *text = gtk_editable_get_text(self->entry);
  g_autofree char *label =
      g_strconcat(marker, marker[1] ? "" : text + strspn(text, "?! "), nullptr);
  gtk_editable_set_text(self->entry, label);
  if (label[1]) {
    everest_drawing_commit_prompt(self);
  } else {
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
    gtk_editable_set_position(self->entry, -1);
  }
}

static void on_add_state(GtkWidget *widget, const char *, GVariant *)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  EverestPoint origin = self->selection.state != EVEREST_NONE
                            ? self->positions[self->selection.state]
                            : everest_drawing_to_scene(self, self->pointer);
  everest_drawing_add_state(
      self, everest_find_free_position(self->positions, get_outline(self)->states.len, origin));
}

static void on_add_transition(GtkWidget *widget, const char *action, GVariant *)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  self->link_source = self->link_target = self->selection.state;
  if (g_str_equal(action, "drawing.add-loop"))
    everest_drawing_finish_link(self);
  gtk_widget_queue_draw(widget);
}

static void on_rename(GtkWidget *widget, const char *, GVariant *)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  EverestElement element = self->selection;
  EverestBox box = everest_drawing_get_box(self, element);
  open_prompt(self, (EverestEdit){EVEREST_EDIT_RENAME, .element = element},
              (EverestPoint){box.x, box.y},
              element.state != EVEREST_NONE
                  ? everest_outline_get_name(get_outline(self), element.state)
                  : everest_outline_get_label(get_outline(self), element.transition));
}

static void on_delete(GtkWidget *widget, const char *, GVariant *)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  everest_drawing_apply(self, (EverestEdit){EVEREST_EDIT_DELETE, .element = self->selection});
}

static void on_set_initial(GtkWidget *widget, const char *, GVariant *)
{
  EverestDrawing *self = EVEREST_DRAWING(widget);
  g_autofree char *name =
      g_strdup(everest_outline_get_name(get_outline(self), self->selection.state));
  if (everest_drawing_apply(self,
                            (EverestEdit){EVEREST_EDIT_SET_INITIAL, .element = self->selection}))
    select_state(self, name);
}

static void on_tidy(GtkWidget *widget, const char *, GVariant *)
{
  everest_drawing_start_layout(EVEREST_DRAWING(widget), true);
}

static void on_fit(GtkWidget *widget, const char *, GVariant *)
{
  everest_drawing_fit(EVEREST_DRAWING(widget), 0);
}

void everest_drawing_install_actions(GtkWidgetClass *class)
{
  gtk_widget_class_install_action(class, "drawing.add-state", nullptr, on_add_state);
  gtk_widget_class_install_action(class, "drawing.add-transition", nullptr, on_add_transition);
  gtk_widget_class_install_action(class, "drawing.add-loop", nullptr, on_add_transition);
  gtk_widget_class_install_action(class, "drawing.rename", nullptr, on_rename);
  gtk_widget_class_install_action(class, "drawing.delete", nullptr, on_delete);
  gtk_widget_class_install_action(class, "drawing.set-initial", nullptr, on_set_initial);
  gtk_widget_class_install_action(class, "drawing.tidy", nullptr, on_tidy);
  gtk_widget_class_install_action(class, "drawing.fit", nullptr, on_fit);
  gtk_widget_class_install_action(class, "drawing.direction", "s", on_direction);
}
