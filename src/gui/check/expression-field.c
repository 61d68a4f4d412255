#include "gui/check/expression-field.h"

#include "automata/regex/regex.h"
#include "base/error.h"
#include "gui/widgets/field.h"

constexpr int MAX_SUGGESTIONS = 8;

#define WORD_BREAKS " \t|*+?{}()[]^&~.@#"

struct _EverestExpressionField {
  AdwBin parent;
  EverestField *field;
  GtkEditable *entry;
  GtkPopover *popover;
  GtkListBox *suggestions;
  EverestAlphabet *alphabet;
  int word_start, word_end; /* the characters that a suggestion replaces */
  guint idle;
};

G_DEFINE_FINAL_TYPE(EverestExpressionField, everest_expression_field, ADW_TYPE_BIN)

/* Underlines the word at the error's column, or the last character for an error at the end. */
static PangoAttrList *mark_column(const char *text, guint column)
{
  PangoAttrList *attributes = pango_attr_list_new();
  if (!column || !*text)
    return attributes;
  const char *at = g_utf8_offset_to_pointer(text, MIN((glong)column, g_utf8_strlen(text, -1)) - 1);
  PangoAttribute *underline = pango_attr_underline_new(PANGO_UNDERLINE_ERROR);
  underline->start_index = at - text;
  underline->end_index = underline->start_index + MAX(1, strcspn(at, WORD_BREAKS));
  pango_attr_list_insert(attributes, underline);
  return attributes;
}

void everest_expression_field_set_error(EverestExpressionField *self, const GError *error)
{
  everest_field_set_text_error(self->field, error);
  g_autoptr(PangoAttrList) attributes =
      mark_column(gtk_editable_get_text(self->entry), error ? everest_error_get_column(error) : 0);
  gtk_entry_set_attributes(GTK_ENTRY(self->entry), attributes);
}

static void validate(EverestExpressionField *self)
{
  g_autoptr(GError) error = NULL;
  /* A label that is still being chosen is no mistake yet. */
  if (self->alphabet && !gtk_widget_get_visible(GTK_WIDGET(self->popover)))
    everest_language_validate(gtk_editable_get_text(self->entry), self->alphabet, &error);
  everest_expression_field_set_error(self, error);
}

/* The start of a label before the cursor, without its opening quote. */
static char *find_word(EverestExpressionField *self)
{
  self->word_end = gtk_editable_get_position(self->entry);
  g_autofree char *before = gtk_editable_get_chars(self->entry, 0, self->word_end);
  const char *start = before;
  gboolean quoted = FALSE;
  for (const char *at = before; *at; at++)
    if (*at == '"') {
      quoted = !quoted;
      start = quoted ? at : at + 1;
    } else if (!quoted && strchr(WORD_BREAKS, *at)) {
      start = at + 1;
    }
  self->word_start = (int)g_utf8_pointer_to_offset(before, start);
  return g_strdup(start + quoted);
}

static void add_suggestion(EverestExpressionField *self, EverestLabelId id)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", everest_alphabet_text(self->alphabet, id), "xalign",
                   0.0, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 50, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);
  g_object_set_data_full(G_OBJECT(row), "spelling",
                         everest_language_spell_label(self->alphabet, id), g_free);
  gtk_list_box_append(self->suggestions, row);
}

static guint list_suggestions(EverestExpressionField *self, const char *word)
{
  for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->suggestions)));)
    gtk_list_box_remove(self->suggestions, row);
  guint count = 0;
  for (EverestLabelId id = 1; id < self->alphabet->count && count < MAX_SUGGESTIONS; id++) {
    const EverestLabel *label = &self->alphabet->labels[id];
    if ((g_str_has_prefix(label->name, word) && !g_str_equal(label->name, word)) ||
        (g_str_has_prefix(label->text, word) && !g_str_equal(label->text, word))) {
      add_suggestion(self, id);
      count++;
    }
  }
  return count;
}

static void suggest(EverestExpressionField *self, gboolean asked)
{
  g_autofree char *word = find_word(self);
  guint count = self->alphabet && (asked || *word) ? list_suggestions(self, word) : 0;
  if (!count && asked && self->alphabet) {
    self->word_start = self->word_end;
    count = list_suggestions(self, "");
  }
  if (count) {
    graphene_rect_t bounds;
    if (gtk_widget_compute_bounds(GTK_WIDGET(self->entry), GTK_WIDGET(self), &bounds))
      gtk_popover_set_pointing_to(
          self->popover, &(GdkRectangle){0, (int)bounds.origin.y, 1, (int)bounds.size.height});
  }
  gtk_widget_set_visible(GTK_WIDGET(self->popover), count > 0);
  validate(self);
}

static void dismiss(EverestExpressionField *self)
{
  g_clear_handle_id(&self->idle, g_source_remove);
  if (!self->popover || !gtk_widget_get_visible(GTK_WIDGET(self->popover)))
    return;
  gtk_widget_set_visible(GTK_WIDGET(self->popover), FALSE);
  validate(self);
}

static gboolean has_focus(EverestExpressionField *self)
{
  return gtk_widget_get_mapped(GTK_WIDGET(self)) &&
         gtk_widget_is_focus(GTK_WIDGET(gtk_editable_get_delegate(self->entry)));
}

static gboolean on_cursor_settled(gpointer data)
{
  EverestExpressionField *self = data;
  self->idle = 0;
  suggest(self, FALSE);
  return G_SOURCE_REMOVE;
}

/* The cursor moves only after the text has changed. */
static void on_changed(EverestExpressionField *self)
{
  if (!has_focus(self))
    validate(self);
  else if (!self->idle)
    self->idle = g_idle_add_full(G_PRIORITY_HIGH, on_cursor_settled, self, NULL);
}

static void on_suggestion(EverestExpressionField *self, GtkListBoxRow *row)
{
  g_autofree char *text = g_strconcat(g_object_get_data(G_OBJECT(row), "spelling"), " ", NULL);
  int position = self->word_start;
  gtk_editable_delete_text(self->entry, position, self->word_end);
  gtk_editable_insert_text(self->entry, text, -1, &position);
  gtk_editable_set_position(self->entry, position);
}

static void on_icon(EverestExpressionField *self)
{
  gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
  if (gtk_widget_get_visible(GTK_WIDGET(self->popover)))
    dismiss(self);
  else
    suggest(self, TRUE);
}

static gboolean choose_by_key(EverestExpressionField *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->suggestions);
  if (key == GDK_KEY_Down || key == GDK_KEY_Up) {
    int next = row ? gtk_list_box_row_get_index(row) + (key == GDK_KEY_Down ? 1 : -1) : 0;
    GtkListBoxRow *target = gtk_list_box_get_row_at_index(self->suggestions, next);
    gtk_list_box_select_row(self->suggestions, target ? target : row);
  } else if (key == GDK_KEY_Tab || (row && key == GDK_KEY_Return)) {
    on_suggestion(self, row ? row : gtk_list_box_get_row_at_index(self->suggestions, 0));
  } else {
    dismiss(self);
    return key == GDK_KEY_Escape;
  }
  return GDK_EVENT_STOP;
}

static gboolean on_key(EverestExpressionField *self, guint key, guint, GdkModifierType modifiers)
{
  if (key == GDK_KEY_space && modifiers & GDK_CONTROL_MASK) {
    suggest(self, TRUE);
    return GDK_EVENT_STOP;
  }
  gboolean types = g_unichar_isprint(gdk_keyval_to_unicode(key)) || key == GDK_KEY_BackSpace;
  return !types && gtk_widget_get_visible(GTK_WIDGET(self->popover)) && choose_by_key(self, key);
}

void everest_expression_field_describe(EverestExpressionField *self, const char *title,
                                       const char *placeholder)
{
  g_object_set(self->field, "title", title, NULL);
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), placeholder);
}

GtkEditable *everest_expression_field_get_entry(EverestExpressionField *self)
{
  return self->entry;
}

void everest_expression_field_set_alphabet(EverestExpressionField *self,
                                           const EverestAlphabet *alphabet)
{
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  self->alphabet = alphabet ? everest_alphabet_ref(alphabet) : NULL;
  dismiss(self);
  validate(self);
}

static void dispose(GObject *object)
{
  EverestExpressionField *self = EVEREST_EXPRESSION_FIELD(object);
  g_clear_handle_id(&self->idle, g_source_remove);
  if (self->popover)
    gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&self->popover)));
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  G_OBJECT_CLASS(everest_expression_field_parent_class)->dispose(object);
}

static void everest_expression_field_class_init(EverestExpressionFieldClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("expression-field.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestExpressionField, field, entry, popover, suggestions);
  gtk_widget_class_bind_template_callback(widget, on_changed);
  gtk_widget_class_bind_template_callback(widget, on_icon);
  gtk_widget_class_bind_template_callback(widget, on_key);
  gtk_widget_class_bind_template_callback(widget, on_suggestion);
  gtk_widget_class_bind_template_callback(widget, dismiss);
}

static void everest_expression_field_init(EverestExpressionField *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_parent(GTK_WIDGET(self->popover), GTK_WIDGET(self));
}
