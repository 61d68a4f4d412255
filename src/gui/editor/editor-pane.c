#include "gui/editor/editor-pane.h"

#include "gui/editor/drawing.h"
#include "gui/editor/source-view.h"
#include "gui/graph/canvas.h"
#include "gui/graph/graph-pane.h"

/* Of the source view. The lines of an .aut file are short. */
constexpr int AUT_SOURCE_WIDTH = 320;
constexpr int SOURCE_WIDTH = 440;

struct _EverestEditorPane {
  GtkBox parent;
  GtkSourceView *source;
  EverestDrawing *drawing;
  EverestGraphPane *graph;
  GtkPaned *split;
  GtkStack *pictures;
  GtkWidget *notice_bar, *revert;
  GtkLabel *notice, *diagnostic, *hint;

  EverestSession *session;
  EverestRole role;
  EverestDocument *document;
  GSignalGroup *document_signals, *buffer_signals;
  bool is_selecting_text;
};

G_DEFINE_FINAL_TYPE(EverestEditorPane, everest_editor_pane, GTK_TYPE_BOX)

static const char *get_node_name(const EverestScene *scene, guint32 node)
{
  return everest_scene_text(scene, scene->nodes.data[node].words.whole);
}

/* A picture that is not drawn has no source locations, so its states are matched by name. */
static void choose_node_at(EverestEditorPane *self, gsize offset)
{
  EverestCanvas *canvas = everest_graph_pane_get_canvas(self->graph);
  const EverestScene *scene = everest_canvas_get_scene(canvas);
  const char *text = self->document->text->str;
  EverestSpan span = everest_text_find_identifier(text, offset);
  g_autofree char *identifier = g_strndup(text + span.start, span.end - span.start);
  guint32 chosen = EVEREST_NONE;
  for (guint32 node = 0; scene && node < scene->nodes.len && chosen == EVEREST_NONE; node++)
    if (everest_text_search_identifier(get_node_name(scene, node), identifier).end)
      chosen = node;
  everest_canvas_choose(canvas, chosen);
}

static void select_element_at_cursor(EverestEditorPane *self)
{
  const EverestDocument *document = self->document;
  if (self->is_selecting_text || !gtk_widget_is_focus(GTK_WIDGET(self->source)) ||
      !everest_document_is_consistent(document))
    return;
  gsize offset = everest_document_get_cursor_offset(document);
  if (everest_drawing_is_editable(self->drawing))
    everest_drawing_set_selection(self->drawing,
                                  everest_outline_find_element(document->outline, offset));
  else
    choose_node_at(self, offset);
}

static void select_text(EverestEditorPane *self, EverestSpan span)
{
  if (!span.end)
    span.start = span.end = everest_document_get_cursor_offset(self->document);
  self->is_selecting_text = true;
  everest_source_view_select(self->source, self->document, span);
  self->is_selecting_text = false;
}

/* Selects the last identifier of the state's name: the innermost state of a chart. */
static void on_node_chosen(EverestEditorPane *self, EverestCanvas *canvas)
{
  guint32 node = everest_canvas_get_chosen(canvas);
  if (node == EVEREST_NONE || !self->document || gtk_widget_is_focus(GTK_WIDGET(self->source)))
    return;
  const char *name = get_node_name(everest_canvas_get_scene(canvas), node);
  EverestSpan span = {};
  for (gsize offset = strlen(name); offset > 0 && span.start == span.end; offset--)
    span = everest_text_find_identifier(name, offset);
  g_autofree char *identifier = g_strndup(name + span.start, span.end - span.start);
  select_text(self, everest_text_search_identifier(self->document->text->str, identifier));
}

static void on_element_selected(EverestEditorPane *self)
{
  if (everest_drawing_is_editable(self->drawing))
    select_text(self, everest_outline_get_span(self->document->outline,
                                               everest_drawing_get_selection(self->drawing)));
}

static char *describe_notice(const EverestDocument *document)
{
  g_autofree char *limit = g_format_size_full(EVEREST_MAX_EDITABLE_BYTES, G_FORMAT_SIZE_IEC_UNITS);
  if (document->has_conflict)
    return g_strdup(_("The file has changed on disk. Your edits are kept here."));
  if (document->draft_error)
    return g_strdup_printf(_("Unsaved edits would not survive a crash: %s"),
                           document->draft_error->message);
  if (document->is_read_only)
    return g_strdup_printf(_("Read-only: the file is larger than %s, and only that much is shown."),
                           limit);
  if (document->is_example)
    return g_strdup(_("This is a copy of a built-in example. Save asks where to keep it."));
  return nullptr;
}

static void update_notice(EverestEditorPane *self)
{
  g_autofree char *notice = describe_notice(self->document);
  everest_label_show(self->notice, notice);
  gtk_widget_set_visible(self->notice_bar, notice != nullptr);
  gtk_widget_set_visible(self->revert, self->document->has_conflict);
  gtk_text_view_set_editable(GTK_TEXT_VIEW(self->source), !self->document->is_read_only);
}

static char *describe_text_only(const EverestDocument *document)
{
  const EverestOutline *outline = document->outline;
  if (!outline)
    return g_strdup(document->is_read_only ? "" : _("Edit the text; the picture follows."));
  if (outline->problem)
    return g_strdup_printf(_("Edit the text: %s."), _(outline->problem));
  return g_strdup_printf(_("Edit the text: drawing is limited to %s states and %s transitions."),
                         everest_count(EVEREST_MAX_DRAWN_STATES).text,
                         everest_count(EVEREST_MAX_DRAWN_TRANSITIONS).text);
}

/* A text with an error keeps the picture that it had. */
static void update_picture(EverestEditorPane *self)
{
  const EverestLts *model = everest_session_get_model(self->session, self->role);
  const EverestOutline *outline = self->document->outline;
  if (everest_drawing_is_editable(self->drawing)) {
    gtk_stack_set_visible_child_name(self->pictures, "drawing");
    everest_graph_pane_set_model(self->graph, nullptr);
  } else if (model || !outline || !outline->problem) {
    g_autofree char *hint = describe_text_only(self->document);
    everest_label_show(self->hint, hint);
    gtk_stack_set_visible_child_name(self->pictures, "graph");
    if (model)
      everest_graph_pane_set_model(self->graph, model);
  }
}

static void update_diagnostics(EverestEditorPane *self)
{
  if (everest_runner_is_busy(everest_session_get_loader(self->session, self->role)))
    return;
  const GError *error = everest_session_get_error(self->session, self->role);
  g_autofree char *message = everest_source_view_mark_diagnostics(
      self->document, error, everest_session_get_warnings(self->session, self->role));
  everest_label_show(self->diagnostic, message);
  everest_set_tooltip(self->diagnostic, message);
  gtk_widget_set_css_classes(
      GTK_WIDGET(self->diagnostic),
      (const char *[]){"editor-diagnostic", error ? "error" : "warning", nullptr});
  gtk_widget_set_opacity(GTK_WIDGET(self->graph), error ? 0.45 : 1);
}

static void on_document_changed(EverestEditorPane *self)
{
  everest_drawing_update(self->drawing);
  select_element_at_cursor(self);
  update_picture(self);
  if (gtk_widget_is_focus(GTK_WIDGET(self->source)))
    gtk_text_view_scroll_mark_onscreen(
        GTK_TEXT_VIEW(self->source),
        gtk_text_buffer_get_insert(GTK_TEXT_BUFFER(self->document->buffer)));
}

static void on_session_changed(EverestEditorPane *self)
{
  EverestDocument *document = everest_session_get_document(self->session, self->role);
  if (g_set_object(&self->document, document)) {
    g_signal_group_set_target(self->document_signals, document);
    g_signal_group_set_target(self->buffer_signals, document ? document->buffer : nullptr);
    everest_drawing_set_document(self->drawing, document,
                                 everest_session_get_labels(self->session));
    everest_source_view_set_document(self->source, document);
    everest_graph_pane_set_model(self->graph, nullptr);
    everest_label_show(self->diagnostic, nullptr);
    if (document)
      gtk_paned_set_position(self->split, document->format == &everest_aut_format ? AUT_SOURCE_WIDTH
                                                                                  : SOURCE_WIDTH);
  }
  if (!document)
    return;
  everest_graph_pane_set_title(self->graph, everest_session_get_name(self->session, self->role));
  update_notice(self);
  update_picture(self);
  update_diagnostics(self);
}

static void on_revert(EverestEditorPane *self)
{
  g_autoptr(GError) error = nullptr;
  if (!everest_document_revert(self->document, &error))
    everest_toast(GTK_WIDGET(self), error->message);
}

static void on_drawing_action(GtkWidget *widget, const char *, GVariant *name)
{
  GtkWidget *drawing = GTK_WIDGET(EVEREST_EDITOR_PANE(widget)->drawing);
  gtk_widget_grab_focus(drawing);
  gtk_widget_activate_action(drawing, g_variant_get_string(name, nullptr), nullptr);
}

bool everest_editor_pane_commit_input(EverestEditorPane *self)
{
  return everest_drawing_commit_prompt(self->drawing);
}

void everest_editor_pane_focus(EverestEditorPane *self)
{
  gtk_widget_grab_focus(everest_drawing_is_editable(self->drawing) ? GTK_WIDGET(self->drawing)
                                                                   : GTK_WIDGET(self->source));
}

void everest_editor_pane_watch(EverestEditorPane *self, EverestSession *session, EverestRole role)
{
  self->session = g_object_ref(session);
  self->role = role;
  everest_source_view_set_up(self->source, session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  on_session_changed(self);
}

static void dispose(GObject *object)
{
  EverestEditorPane *self = EVEREST_EDITOR_PANE(object);
  g_clear_object(&self->document_signals);
  g_clear_object(&self->buffer_signals);
  G_OBJECT_CLASS(everest_editor_pane_parent_class)->dispose(object);
  g_clear_object(&self->document);
  g_clear_object(&self->session);
}

static void everest_editor_pane_class_init(EverestEditorPaneClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_source_init();
  g_type_ensure(GTK_SOURCE_TYPE_VIEW);
  g_type_ensure(EVEREST_TYPE_DRAWING);
  g_type_ensure(EVEREST_TYPE_GRAPH_PANE);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("editor-pane.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestEditorPane, split, source, drawing, graph, pictures,
                        notice_bar, revert, notice, diagnostic, hint);
  gtk_widget_class_bind_template_callback(widget, on_element_selected);
  gtk_widget_class_bind_template_callback(widget, on_revert);
  gtk_widget_class_install_action(widget, "pane.forward", "s", on_drawing_action);
}

static void everest_editor_pane_init(EverestEditorPane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(everest_graph_pane_get_canvas(self->graph), "chosen",
                          G_CALLBACK(on_node_chosen), self, G_CONNECT_SWAPPED);
  self->document_signals = g_signal_group_new(EVEREST_TYPE_DOCUMENT);
  self->buffer_signals = g_signal_group_new(GTK_SOURCE_TYPE_BUFFER);
  g_signal_group_connect_swapped(self->document_signals, "changed", G_CALLBACK(on_document_changed),
                                 self);
  g_signal_group_connect_swapped(self->document_signals, "draft-status-changed",
                                 G_CALLBACK(update_notice), self);
  g_signal_group_connect_swapped(self->buffer_signals, "notify::cursor-position",
                                 G_CALLBACK(select_element_at_cursor), self);
}
