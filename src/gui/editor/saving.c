#include "gui/editor/saving.h"

#include "base/file.h"
#include "gui/editor/document.h"
#include "gui/widgets/file-field.h"

#define REQUEST_KEY "everest-save-request"

/* Owned by `parent`. The dialogs are modal, so it has one request at a time. */
typedef struct {
  EverestSession *session;
  GtkWidget *parent;
  EverestRole role;     /* being asked about */
  guint remaining_mask; /* the roles after it */
  bool must_have_paths;
  void (*proceed)(gpointer);
  gpointer data;
  guint discarded_mask; /* closed only at the end, so that Cancel keeps every document */
} Request;

static void free_request(gpointer data)
{
  g_autofree Request *request = data;
  g_object_unref(request->session);
}

static Request *start_request(Request request)
{
  Request *copy = g_memdup2(&request, sizeof request);
  g_object_ref(copy->session);
  g_object_set_data_full(G_OBJECT(copy->parent), REQUEST_KEY, copy, free_request);
  return copy;
}

static EverestDocument *get_document(const Request *request)
{
  return everest_session_get_document(request->session, request->role);
}

static void confirm_next_role(Request *request);

/* The role's field, with `path` in place of the document's origin. */
static char *replace_origin(const Request *request, const char *path)
{
  const GPtrArray *files = everest_session_get_files(request->session, request->role);
  g_autoptr(GPtrArray) paths = everest_strings_new();
  for (guint i = 0; i < files->len; i++) {
    bool is_origin = g_strcmp0(files->pdata[i], get_document(request)->origin) == 0;
    g_ptr_array_add(paths, g_strdup(is_origin ? path : files->pdata[i]));
  }
  return files->len ? everest_strings_join(paths, EVEREST_PATH_SEPARATOR) : g_strdup(path);
}

static void write_document(Request *request, const char *path)
{
  EverestDocument *document = get_document(request);
  g_autofree char *origin = everest_document_append_selector(document, path);
  g_autofree char *field_value = replace_origin(request, origin);
  g_autoptr(GError) error = nullptr;
  if (!everest_document_save(document, path, &error)) {
    everest_tell_not_saved(request->parent, error->message);
    return;
  }
  everest_session_set_document(request->session, request->role, document, field_value);
  confirm_next_role(request);
}

static void on_path_chosen(gpointer parent, const GPtrArray *paths)
{
  Request *request = g_object_get_data(parent, REQUEST_KEY);
  if (request && get_document(request))
    write_document(request, paths->pdata[0]);
}

static void choose_file(Request *request)
{
  const EverestDocument *document = get_document(request);
  g_autofree char *start = everest_path_resolve_selector(
      document->origin && !document->is_example ? document->origin : document->name);
  everest_choose(request->parent, EVEREST_CHOOSE_SAVE, _("Save Model"), start, on_path_chosen);
}

static void save_document(Request *request);

static void on_response(GtkWidget *parent, const char *response)
{
  Request *request = g_object_get_data(G_OBJECT(parent), REQUEST_KEY);
  if (!request || !get_document(request))
    return;
  if (g_str_equal(response, "save")) {
    save_document(request);
  } else if (g_str_equal(response, "save-as")) {
    choose_file(request);
  } else if (g_str_equal(response, "overwrite")) {
    write_document(request, get_document(request)->origin);
  } else if (g_str_equal(response, "discard")) {
    request->discarded_mask |= 1U << request->role;
    confirm_next_role(request);
  }
}

typedef struct {
  const char *id, *label;
} Response;

/* `heading` has a %s for the document's name. `destructive` may be empty. */
static void present_question(const Request *request, const char *heading, const char *body,
                             Response destructive, Response suggested)
{
  g_autofree char *name = g_filename_display_name(get_document(request)->name);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(request->parent)), nullptr, body));
  adw_message_dialog_format_heading(dialog, heading, name);
  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  if (destructive.id) {
    adw_message_dialog_add_response(dialog, destructive.id, destructive.label);
    adw_message_dialog_set_response_appearance(dialog, destructive.id, ADW_RESPONSE_DESTRUCTIVE);
  }
  adw_message_dialog_add_response(dialog, suggested.id, suggested.label);
  adw_message_dialog_set_response_appearance(dialog, suggested.id, ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, suggested.id);
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), request->parent,
                          G_CONNECT_SWAPPED);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), true);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void save_document(Request *request)
{
  const EverestDocument *document = get_document(request);
  if (!document->origin || document->is_example)
    choose_file(request);
  else if (everest_document_is_outdated(document))
    present_question(request, _("“%s” has changed on disk"),
                     _("Overwriting it loses the changes that another program made."),
                     (Response){"overwrite", _("_Overwrite")},
                     (Response){"save-as", _("Save _As…")});
  else
    write_document(request, document->origin);
}

static void confirm_next_role(Request *request)
{
  while (request->remaining_mask) {
    request->role = g_bit_nth_lsf(request->remaining_mask, -1);
    request->remaining_mask &= ~(1U << request->role);
    const EverestDocument *document = get_document(request);
    if (!document || !everest_document_uses_draft(document))
      continue;
    if (!document->is_modified && !request->must_have_paths) {
      /* An unedited template has no field value whose change would replace it. */
      request->discarded_mask |= 1U << request->role;
      continue;
    }
    present_question(request, _("Save “%s”?"),
                     request->must_have_paths ? _("A project refers to its models by their files.")
                                              : _("Changes that are not saved will be lost."),
                     request->must_have_paths ? (Response){} : (Response){"discard", _("_Discard")},
                     (Response){"save", _("_Save")});
    return;
  }
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++)
    if (request->discarded_mask & 1U << role)
      everest_session_set_document(request->session, role, nullptr, nullptr);
  Request finished = *request;
  g_object_set_data(G_OBJECT(finished.parent), REQUEST_KEY, nullptr);
  if (finished.proceed)
    finished.proceed(finished.data);
}

void everest_save_document(EverestSession *session, EverestRole role, GtkWidget *parent,
                           bool choose_path)
{
  (choose_path ? choose_file
               : save_document)(start_request((Request){session, parent, .role = role}));
}

void everest_confirm_documents(EverestSession *session, guint role_mask, GtkWidget *parent,
                               bool must_have_paths, void (*proceed)(gpointer), gpointer data)
{
  confirm_next_role(start_request((Request){session, parent, .remaining_mask = role_mask,
                                            .must_have_paths = must_have_paths, .proceed = proceed,
                                            .data = data}));
}
