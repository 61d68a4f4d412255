#include "gui/slot.h"

#include "base/error.h"
#include "gui/file-watch.h"
#include "gui/toolkit.h"
#include "report/compose-report.h"

/* Bounds on unfolding a model that may be infinite, until the user asks for all of it. */
constexpr guint32 MAX_UNFOLDED_STATES = 200000;
constexpr double MAX_UNFOLDING_SECONDS = 5;

G_DEFINE_FINAL_TYPE(EverestSlot, everest_slot, G_TYPE_OBJECT)

static guint changed_signal, saved_signal;

typedef struct {
  GPtrArray *paths;
  EverestLabelOptions labels;
  EverestDraft *draft; /* which is among `paths`, and its text; or both nullptr */
  char *text;
  bool is_unbounded;
  GStrv buffers;
} Request;

typedef struct {
  EverestLts *model;
  GPtrArray *warnings;
} Loaded;

static void request_free(gpointer data)
{
  g_autofree Request *request = data;
  g_ptr_array_unref(request->paths);
  everest_label_options_clear(&request->labels);
  g_clear_pointer(&request->draft, everest_draft_unref);
  g_free(request->text);
  g_strfreev(request->buffers);
}

static void loaded_free(gpointer data)
{
  g_autofree Loaded *loaded = data;
  everest_lts_unref(loaded->model);
  g_ptr_array_unref(loaded->warnings);
}

static Loaded *loaded_new(const EverestLts *model)
{
  Loaded *loaded = g_new(Loaded, 1);
  *loaded = (Loaded){everest_lts_ref(model), everest_strings_new()};
  return loaded;
}

static Loaded *compose(const Request *request, EverestBudget *budget, GError **error)
{
  g_autofree EverestModelInput *components =
      everest_model_inputs_new((char **)request->paths->pdata, request->paths->len);
  EverestComposeRequest composing = {.components = components,
                                     .component_count = request->paths->len,
                                     .labels = &request->labels,
                                     .buffers = (const char *const *)request->buffers};
  g_autoptr(EverestComposeResult) result = everest_compose(&composing, budget, error);
  if (!result)
    return NULL;
  Loaded *loaded = loaded_new(result->composition->model);
  everest_compose_warn_of_deadlocks(result, loaded->warnings);
  everest_strings_extend(loaded->warnings, result->warnings);
  return loaded;
}

static EverestLts *read_model(const Request *request, EverestBudget *budget, GError **error)
{
  /* Reports name this path, and a chart's includes are relative to it. */
  const char *path =
      request->draft ? everest_draft_get_source_name(request->draft) : request->paths->pdata[0];
  g_autoptr(EverestInput) input =
      request->text ? everest_input_new_for_text(path, request->text, strlen(request->text), budget)
                    : everest_input_open(path, budget, error);
  return input ? everest_model_read(input, &request->labels, budget, error) : nullptr;
}

/* Fails if unfolding `path` exceeds a bound. Any other error is left to the load that follows. */
static bool check_finite(const Request *request, const char *path, EverestBudget *budget,
                         GError **error)
{
  const EverestFormat *format = everest_format_find(path);
  if (!format || !format->may_be_infinite)
    return true;
  if (request->draft && !everest_draft_flush(request->draft, error))
    return false;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return true;
  g_autoptr(EverestBudget) bounded = everest_budget_new(
      (EverestLimits){.seconds = MAX_UNFOLDING_SECONDS}, everest_budget_get_cancellable(budget));
  g_autoptr(GError) cause = nullptr;
  g_autoptr(EverestSource) source = everest_model_open(path, &request->labels, bounded, nullptr);
  EverestEdges edges;
  for (EverestStateId state = 0; source && source->state_count <= MAX_UNFOLDED_STATES; state++)
    if (state == source->state_count || !everest_budget_check(bounded, &cause) ||
        !everest_source_edges(source, state, &edges, bounded, &cause))
      break;
  if (!source || (source->state_count <= MAX_UNFOLDED_STATES &&
                  !g_error_matches(cause, EVEREST_ERROR, EVEREST_ERROR_LIMIT)))
    return true;
  return everest_error_set(error, EVEREST_ERROR_LIMIT,
                           _("the model may be infinite, so unfolding stopped at %s states"),
                           everest_count(source->state_count).text);
}

static gpointer load(gpointer data, EverestBudget *budget, GError **error)
{
  const Request *request = data;
  for (guint i = 0; i < request->paths->len && !request->is_unbounded; i++)
    if (!check_finite(request, request->paths->pdata[i], budget, error))
      return nullptr;
  if (request->paths->len > 1)
    return !request->draft || everest_draft_flush(request->draft, error)
               ? compose(request, budget, error)
               : nullptr;
  g_autoptr(EverestLts) model = read_model(request, budget, error);
  if (!model)
    return NULL;
  Loaded *loaded = loaded_new(model);
  everest_strings_extend(loaded->warnings, model->notes);
  return loaded;
}

static void on_loaded(gpointer owner, gpointer result, const GError *error)
{
  EverestSlot *self = owner;
  g_autofree Loaded *loaded = result;
  if (loaded) {
    self->model = loaded->model;
    self->warnings = loaded->warnings;
  } else {
    self->error = g_error_copy(error);
  }
  g_signal_emit(self, changed_signal, 0);
}

static void on_saved(gpointer self)
{
  g_signal_emit(self, saved_signal, 0);
}

static void clear(EverestSlot *self)
{
  g_clear_pointer(&self->files, g_ptr_array_unref);
  g_clear_pointer(&self->paths, g_ptr_array_unref);
  g_clear_pointer(&self->name, g_free);
  g_clear_pointer(&self->warnings, g_ptr_array_unref);
  g_clear_error(&self->error);
  everest_clear_later(&self->model, everest_lts_unref);
}

static char *name_of(const GPtrArray *paths, gboolean many)
{
  if (many && paths->len > 1)
    return g_strdup_printf(everest_ngettext("%s file", "%s files", paths->len),
                           everest_count(paths->len).text);
  g_autoptr(GPtrArray) names = everest_strings_new();
  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add(names, g_filename_display_basename(paths->pdata[i]));
  g_autofree char *joined = everest_strings_join(names, " + ");
  return g_strconcat(joined, many ? G_DIR_SEPARATOR_S : "", NULL);
}

/* A watch on the same paths is kept, so that typing cannot drop a pending notification. */
static void watch_files(EverestSlot *self, const EverestLabelOptions *labels)
{
  g_autoptr(GPtrArray) watched = everest_strings_new();
  everest_strings_extend(watched, self->files);
  if (labels->io_file)
    g_ptr_array_add(watched, g_strdup(labels->io_file));
  g_autofree char *previous = self->watched_paths;
  self->watched_paths = everest_strings_join(watched, "\n");
  if (self->document && self->document->is_modified &&
      g_strcmp0(previous, self->watched_paths) == 0)
    return;
  g_clear_pointer(&self->watch, everest_file_watch_free);
  self->watch = everest_file_watch_new(watched, on_saved, self);
}

static GPtrArray *substitute_draft(const GPtrArray *files, const EverestDocument *document)
{
  GPtrArray *paths = everest_strings_new();
  const char *draft = document ? everest_draft_get_path(document->draft) : nullptr;
  for (guint i = 0; i < files->len; i++) {
    bool is_edited = document && g_strcmp0(files->pdata[i], document->origin) == 0;
    g_ptr_array_add(paths, g_strdup(is_edited ? draft : files->pdata[i]));
  }
  if (document && !files->len)
    g_ptr_array_add(paths, g_strdup(draft));
  return paths;
}

/* Readers report an unfinished last line without a terminator as a truncated file. */
static char *terminate_text(const char *text)
{
  return g_strconcat(text, g_str_has_suffix(text, "\n") ? "" : "\n", nullptr);
}

static GStrv split_buffers(const char *text)
{
  GStrv buffers = g_strsplit(everest_string_is_blank(text) ? "" : text, ";", -1);
  for (GStrv buffer = buffers; *buffer; buffer++)
    g_strstrip(*buffer);
  return buffers;
}

void everest_slot_open(EverestSlot *self, GPtrArray *files, gboolean components,
                       const char *buffers, const EverestLabelOptions *labels)
{
  static const EverestWork work = {load, on_loaded, request_free, loaded_free};
  const EverestDocument *unsaved =
      self->document && everest_document_uses_draft(self->document) ? self->document : nullptr;
  bool is_unbounded = self->is_next_load_unbounded;
  self->is_next_load_unbounded = false;
  clear(self);
  self->files = files;
  GPtrArray *paths = self->paths = substitute_draft(files, unsaved);
  self->many = !components && paths->len &&
               (paths->len > 1 || g_file_test(paths->pdata[0], G_FILE_TEST_IS_DIR));
  g_autofree char *name = paths->len ? name_of(paths, self->many) : NULL;
  self->name =
      name ? g_strconcat(name, unsaved && unsaved->is_modified ? " •" : "", nullptr) : nullptr;
  watch_files(self, labels);
  if (paths->len && !self->many) {
    Request *request = g_new(Request, 1);
    *request = (Request){g_ptr_array_ref(paths),
                         everest_label_options_copy(labels),
                         unsaved ? everest_draft_ref(unsaved->draft) : nullptr,
                         unsaved ? terminate_text(unsaved->text->str) : nullptr,
                         is_unbounded,
                         split_buffers(buffers)};
    everest_runner_start(self->loader, &work, request);
  } else {
    everest_runner_abandon(self->loader);
  }
  g_signal_emit(self, changed_signal, 0);
}

EverestSlot *everest_slot_new(void)
{
  return g_object_new(EVEREST_TYPE_SLOT, NULL);
}

static void finalize(GObject *object)
{
  EverestSlot *self = EVEREST_SLOT(object);
  clear(self);
  g_clear_pointer(&self->watch, everest_file_watch_free);
  g_clear_object(&self->document);
  g_free(self->watched_paths);
  G_OBJECT_CLASS(everest_slot_parent_class)->finalize(object);
}

static void everest_slot_class_init(EverestSlotClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  changed_signal = everest_signal_new(class, "changed");
  saved_signal = everest_signal_new(class, "saved");
}

static void everest_slot_init(EverestSlot *self)
{
  self->files = everest_strings_new();
  self->paths = everest_strings_new();
  self->loader = everest_runner_new(self);
}
