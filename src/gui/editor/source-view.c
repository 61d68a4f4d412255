#include "gui/editor/source-view.h"

#include "base/error.h"
#include "gui/editor/completion.h"
#include "gui/toolkit.h"

#define MESSAGE_KEY "everest-message"

static void apply_style_scheme(GtkTextView *view)
{
  bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  gtk_source_buffer_set_style_scheme(
      GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(view)),
      gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                 is_dark ? "Adwaita-dark" : "Adwaita"));
}

static char *get_mark_tooltip(GtkSourceMarkAttributes *, GObject *mark, gpointer)
{
  return g_strdup(g_object_get_data(mark, MESSAGE_KEY));
}

static void add_mark_category(GtkSourceView *view, const char *category, const char *icon,
                              GdkRGBA background, int priority)
{
  g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
  gtk_source_mark_attributes_set_icon_name(attributes, icon);
  gtk_source_mark_attributes_set_background(attributes, &background);
  g_signal_connect(attributes, "query-tooltip-text", G_CALLBACK(get_mark_tooltip), nullptr);
  gtk_source_view_set_mark_attributes(view, category, attributes, priority);
}

void everest_source_view_set_up(GtkSourceView *view, EverestSession *session)
{
  add_mark_category(view, "error", "everest-fail-symbolic", (GdkRGBA){0.9F, 0.1F, 0.1F, 0.2F}, 1);
  add_mark_category(view, "warning", "everest-warning-symbolic", (GdkRGBA){0.9F, 0.7F, 0, 0.2F}, 0);
  g_autoptr(GtkSourceCompletionProvider) provider = everest_completion_new(session);
  GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
  g_object_set(completion, "show-icons", false, nullptr);
  gtk_source_completion_add_provider(completion, provider);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(apply_style_scheme), view, G_CONNECT_SWAPPED);
}

static GtkSourceLanguage *find_language(const EverestFormat *format)
{
  static GtkSourceLanguageManager *manager;
  if (!manager) {
    manager = gtk_source_language_manager_new();
    gtk_source_language_manager_prepend_search_path(manager, "resource://" EVEREST_UI("languages"));
  }
  g_autofree char *id = g_strconcat("everest-", format->extensions[0] + 1, nullptr);
  GtkSourceLanguage *language = gtk_source_language_manager_get_language(manager, id);
  g_autofree char *file_name = g_strconcat("model", format->extensions[0], nullptr);
  return language ? language
                  : gtk_source_language_manager_guess_language(manager, file_name, nullptr);
}

void everest_source_view_set_document(GtkSourceView *view, EverestDocument *document)
{
  /* Only blocking drops the completion's context, which has marks in the previous buffer. */
  gtk_source_completion_block_interactive(gtk_source_view_get_completion(view));
  gtk_source_completion_unblock_interactive(gtk_source_view_get_completion(view));
  gtk_text_view_set_buffer(GTK_TEXT_VIEW(view),
                           document ? GTK_TEXT_BUFFER(document->buffer) : nullptr);
  if (!document)
    return;
  gtk_source_buffer_set_language(document->buffer, find_language(document->format));
  apply_style_scheme(GTK_TEXT_VIEW(view));
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view)), 0);
  if (everest_document_find_model_line(document) > 1)
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(view),
                                 gtk_text_buffer_get_insert(GTK_TEXT_BUFFER(document->buffer)), 0,
                                 true, 0, 0.1);
}

/* Splits "NAME:LINE:COLUMN: text". Returns nullptr if `message` is about another file. */
static const char *skip_location(const EverestDocument *document, const char *message, int *line)
{
  const char *names[] = {everest_draft_get_path(document->draft), document->origin, document->name};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    if (!names[i] || !g_str_has_prefix(message, names[i]) || message[strlen(names[i])] != ':')
      continue;
    const char *location = message + strlen(names[i]) + 1;
    *line = (int)MIN(g_ascii_strtoull(g_ascii_isdigit(*location) ? location : "0", nullptr, 10),
                     G_MAXINT);
    location += strspn(location, "0123456789:");
    return location + strspn(location, " ");
  }
  return nullptr;
}

/* A message without a line is marked on the model's first. */
static char *add_mark(EverestDocument *document, const char *category, const char *message)
{
  int line = 0;
  const char *text = skip_location(document, message, &line);
  if (!text)
    return g_strdup(message);
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(document->buffer), &iter,
                                   (line ? line : everest_document_find_model_line(document)) - 1);
  gtk_text_iter_set_line_offset(&iter, 0);
  GtkSourceMark *mark =
      gtk_source_buffer_create_source_mark(document->buffer, nullptr, category, &iter);
  g_object_set_data_full(G_OBJECT(mark), MESSAGE_KEY, g_utf8_make_valid(text, -1), g_free);
  return line ? g_strdup_printf(_("Line %d: %s"), line, text) : g_strdup(text);
}

char *everest_source_view_mark_diagnostics(EverestDocument *document, const GError *error,
                                           const GPtrArray *warnings)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(document->buffer), &start, &end);
  gtk_source_buffer_remove_source_marks(document->buffer, &start, &end, nullptr);
  g_autoptr(GPtrArray) messages = everest_strings_new();
  g_autofree char *cause = error ? everest_error_without_advice(error) : nullptr;
  if (cause)
    g_ptr_array_add(messages, add_mark(document, "error", cause));
  for (guint i = 0; warnings && i < warnings->len; i++)
    g_ptr_array_add(messages, add_mark(document, "warning", warnings->pdata[i]));
  return messages->len ? g_strdup(messages->pdata[0]) : nullptr;
}

void everest_source_view_select(GtkSourceView *view, EverestDocument *document, EverestSpan span)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document->buffer);
  GtkTextIter start = everest_document_get_iter(document, span.start);
  GtkTextIter end = everest_document_get_iter(document, span.end);
  gtk_text_buffer_select_range(buffer, &start, &end);
  gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(view), gtk_text_buffer_get_insert(buffer));
}
