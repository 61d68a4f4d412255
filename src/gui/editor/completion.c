#include "gui/editor/completion.h"

constexpr guint MAX_PROPOSALS = 50;
constexpr guint32 MAX_SCANNED_STATES = 2000;

#define EVEREST_TYPE_PROPOSAL (everest_proposal_get_type())
G_DECLARE_FINAL_TYPE(EverestProposal, everest_proposal, EVEREST, PROPOSAL, GObject)

struct _EverestProposal {
  GObject parent;
  char *text;
};

G_DEFINE_FINAL_TYPE_WITH_CODE(EverestProposal, everest_proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, nullptr))

static void finalize_proposal(GObject *object)
{
  g_free(EVEREST_PROPOSAL(object)->text);
  G_OBJECT_CLASS(everest_proposal_parent_class)->finalize(object);
}

static void everest_proposal_class_init(EverestProposalClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize_proposal;
}

static void everest_proposal_init(EverestProposal *)
{
}

struct _EverestCompletion {
  GObject parent;
  EverestSession *session;
  EverestLts *models[EVEREST_ROLE_COUNT]; /* the last ones that could be read */
};

static void init_provider(GtkSourceCompletionProviderInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(EverestCompletion, everest_completion, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                    init_provider))

static gboolean is_marker(GtkSourceCompletionProvider *, const GtkTextIter *, gunichar character)
{
  return character == '?' || character == '!';
}

/* The word before the cursor, with its direction marker. */
static void find_prefix(GtkSourceCompletionContext *context, GtkTextIter *start, GtkTextIter *end)
{
  gtk_source_completion_context_get_bounds(context, start, end);
  GtkTextIter before = *start;
  if (gtk_text_iter_backward_char(&before) &&
      is_marker(nullptr, nullptr, gtk_text_iter_get_char(&before)))
    *start = before;
}

static void add_match(GPtrArray *matches, const char *prefix, const char *text)
{
  const char *name = text + strspn(text, "?!");
  if (matches->len < MAX_PROPOSALS && !g_str_equal(text, prefix) &&
      (g_str_has_prefix(text, prefix) || g_str_has_prefix(name, prefix)) &&
      !everest_strings_contain(matches, text))
    g_ptr_array_add(matches, g_strdup(text));
}

/* A chart's states have generated names that contain those of the text. */
static void add_model_states(GPtrArray *matches, const char *prefix, const EverestLts *model)
{
  for (guint32 state = 0; state < MIN(model->state_count, MAX_SCANNED_STATES); state++) {
    if (everest_lts_is_transient(model, state))
      continue;
    g_autofree char *name = everest_lts_state_name(model, state);
    g_auto(GStrv) parts = g_strsplit_set(name, " .,|()[]{}", -1);
    for (GStrv part = parts; *part; part++)
      if (g_unichar_isalpha(g_utf8_get_char(*part)))
        add_match(matches, prefix, *part);
  }
}

static void add_matches(EverestCompletion *self, EverestRole role, GtkSourceBuffer *buffer,
                        const char *prefix, GPtrArray *matches)
{
  const EverestDocument *document = everest_session_get_document(self->session, role);
  if (!document || document->buffer != buffer)
    return;
  const EverestOutline *outline = document->outline;
  for (guint32 state = 0; outline && state < outline->states.len; state++)
    add_match(matches, prefix, everest_outline_get_name(outline, state));
  for (guint32 i = 0; outline && i < everest_interner_count(&outline->labels); i++)
    add_match(matches, prefix, everest_interner_string(&outline->labels, i));
  if (!outline && self->models[role])
    add_model_states(matches, prefix, self->models[role]);
  for (EverestRole other = 0; other < EVEREST_ROLE_COUNT; other++) {
    const EverestAlphabet *alphabet = self->models[other] ? self->models[other]->alphabet : nullptr;
    for (EverestLabelId id = 1; alphabet && id < alphabet->count; id++) {
      const EverestLabel *label = &alphabet->labels[id];
      if (id != alphabet->delta)
        add_match(matches, prefix, document->format->build_chart ? label->name : label->spelling);
    }
  }
}

static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GListModel *proposals)
{
  GtkTextIter start, end;
  find_prefix(context, &start, &end);
  g_autofree char *prefix = gtk_text_iter_get_slice(&start, &end);
  g_autoptr(GPtrArray) matches = everest_strings_new();
  bool is_requested = gtk_source_completion_context_get_activation(context) ==
                      GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT && (*prefix || is_requested); role++)
    add_matches(EVEREST_COMPLETION(provider), role,
                gtk_source_completion_context_get_buffer(context), prefix, matches);
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < matches->len; i++) {
    EverestProposal *proposal = g_object_new(EVEREST_TYPE_PROPOSAL, nullptr);
    proposal->text = g_strdup(matches->pdata[i]);
    g_ptr_array_add(items, proposal);
  }
  g_list_store_splice(G_LIST_STORE(proposals), 0, g_list_model_get_n_items(proposals), items->pdata,
                      items->len);
}

static GListModel *populate(GtkSourceCompletionProvider *provider,
                            GtkSourceCompletionContext *context, GError **)
{
  GListModel *proposals = G_LIST_MODEL(g_list_store_new(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL));
  refilter(provider, context, proposals);
  return proposals;
}

static void display(GtkSourceCompletionProvider *, GtkSourceCompletionContext *,
                    GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
  bool is_text =
      gtk_source_completion_cell_get_column(cell) == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT;
  gtk_source_completion_cell_set_text(cell, is_text ? EVEREST_PROPOSAL(proposal)->text : nullptr);
}

static void activate(GtkSourceCompletionProvider *, GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *proposal)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context));
  g_autofree char *text = g_strdup(EVEREST_PROPOSAL(proposal)->text);
  GtkTextIter start, end;
  find_prefix(context, &start, &end);
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, text, -1);
  gtk_text_buffer_end_user_action(buffer);
}

static void init_provider(GtkSourceCompletionProviderInterface *interface)
{
  interface->is_trigger = is_marker;
  interface->populate = populate;
  interface->refilter = refilter;
  interface->display = display;
  interface->activate = activate;
}

static void update_models(EverestCompletion *self)
{
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    const EverestLts *model = everest_session_get_model(self->session, role);
    if (!model && everest_session_get_document(self->session, role))
      continue;
    everest_clear_later(&self->models[role], everest_lts_unref);
    self->models[role] = model ? everest_lts_ref(model) : nullptr;
  }
}

GtkSourceCompletionProvider *everest_completion_new(EverestSession *session)
{
  EverestCompletion *self = g_object_new(EVEREST_TYPE_COMPLETION, nullptr);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(update_models), self, G_CONNECT_SWAPPED);
  update_models(self);
  return GTK_SOURCE_COMPLETION_PROVIDER(self);
}

static void finalize(GObject *object)
{
  EverestCompletion *self = EVEREST_COMPLETION(object);
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++)
    everest_clear_later(&self->models[role], everest_lts_unref);
  g_object_unref(self->session);
  G_OBJECT_CLASS(everest_completion_parent_class)->finalize(object);
}

static void everest_completion_class_init(EverestCompletionClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
}

static void everest_completion_init(EverestCompletion *)
{
}
