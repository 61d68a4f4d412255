/* From the spellings in a file to labels with a kind and a name, and back. */
#include "base/error.h"
#include "base/i18n.h"
#include "model/label-list.h"
#include "model/label-options.h"
#include "model/multi-action.h"

constexpr int LABELS_NAMED = 8;

typedef struct {
  const EverestLabelOptions *options;
  EverestLabelList *inputs, *outputs, *internal, *silent;
  gboolean file_has_tau;
  GPtrArray *unmatched_expressions; /* of the .io file */
  GArray *actions; /* EverestLabel: the file's multi-actions before hiding, and their actions */
} Rules;

static void rules_clear(Rules *self)
{
  g_clear_pointer(&self->inputs, everest_label_list_free);
  g_clear_pointer(&self->outputs, everest_label_list_free);
  g_clear_pointer(&self->internal, everest_label_list_free);
  g_clear_pointer(&self->silent, everest_label_list_free);
  g_clear_pointer(&self->unmatched_expressions, g_ptr_array_unref);
  g_clear_pointer(&self->actions, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rules, rules_clear)

static gboolean read_lists(Rules *self, const EverestLabel *labels, gsize count,
                           EverestBudget *budget, GError **error)
{
  const EverestLabelOptions *options = self->options;
  const struct {
    EverestLabelList **list;
    const char *text, *field;
  } lists[] = {
      {&self->inputs, options->inputs, "inputs"},
      {&self->outputs, options->outputs, "outputs"},
      {&self->internal, options->internal, "internal"},
      {&self->silent, options->silent, "silent"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
    *lists[i].list =
        everest_label_list_parse(lists[i].text, options->any_case, lists[i].field, error);
    if (!*lists[i].list)
      return FALSE;
  }
  return !options->io_file || !*options->io_file ||
         everest_label_lists_read_io(options->io_file, labels, count, self->inputs, self->outputs,
                                     self->unmatched_expressions, budget, error);
}

gboolean everest_label_is_tau(const char *spelling)
{
  return g_ascii_strcasecmp(spelling, "tau") == 0 || g_str_equal(spelling, EVEREST_TAU_TEXT);
}

gboolean everest_label_is_delta(const char *spelling)
{
  return g_ascii_strcasecmp(spelling, "delta") == 0 || g_str_equal(spelling, EVEREST_DELTA_TEXT) ||
         g_str_equal(spelling, "QUIESCENCE");
}

gboolean everest_label_is_silence(const char *spelling)
{
  return everest_label_is_delta(spelling) || g_ascii_strcasecmp(spelling, "quiescence") == 0;
}

static EverestLabelKind kind_of_marker(char marker)
{
  if (marker == '?')
    return EVEREST_LABEL_INPUT;
  return marker == '!' ? EVEREST_LABEL_OUTPUT : EVEREST_LABEL_PLAIN;
}

static EverestLabel by_marker(const char *spelling, GStringChunk *strings)
{
  EverestLabel label = {EVEREST_LABEL_PLAIN, spelling, spelling, spelling};
  gsize length = strlen(spelling);
  if (length < 2)
    return label;
  label.kind = kind_of_marker(spelling[0]);
  if (label.kind != EVEREST_LABEL_PLAIN) {
    label.name = spelling + 1;
    return label;
  }
  label.kind = kind_of_marker(spelling[length - 1]);
  if (label.kind != EVEREST_LABEL_PLAIN)
    label.name = g_string_chunk_insert_len(strings, spelling, (gssize)length - 1);
  return label;
}

gboolean everest_label_explains_itself(const char *spelling)
{
  gsize length = strlen(spelling);
  return everest_label_is_tau(spelling) || everest_label_is_delta(spelling) ||
         (length >= 2 && (kind_of_marker(spelling[0]) != EVEREST_LABEL_PLAIN ||
                          kind_of_marker(spelling[length - 1]) != EVEREST_LABEL_PLAIN));
}

static EverestMatch match(const EverestLabelList *list, const EverestLabel *label)
{
  return everest_label_list_match(list, label->spelling, label->name);
}

/* One action is enough to give a multi-action its direction. */
static EverestMatch match_direction(const EverestLabelList *list, const EverestLabel *label)
{
  EverestMatch best = match(list, label);
  g_autoptr(GPtrArray) actions = best ? nullptr : everest_multi_action_split(label->spelling);
  for (guint i = 0; actions && i < actions->len && !best; i++)
    if (everest_label_list_match(list, actions->pdata[i], actions->pdata[i]))
      best = EVEREST_MATCH_PATTERN;
  return best;
}

static EverestMatch direction_match(const Rules *self, const EverestLabel *label)
{
  EverestMatch as_input = match(self->inputs, label);
  EverestMatch as_output = match(self->outputs, label);
  return MAX(as_input, as_output);
}

static gboolean is_internal(const Rules *self, const EverestLabel *label)
{
  if (g_str_equal(label->spelling, EVEREST_TAU_TEXT))
    return TRUE;
  EverestMatch listed = direction_match(self, label);
  /* Left off the internal list, it would become an input or an output of that name. */
  if (everest_label_is_tau(label->spelling) && self->options->type == EVEREST_MODEL_IOLTS &&
      listed != EVEREST_MATCH_SPELLING)
    return TRUE;
  if (self->options->internal) {
    EverestMatch hidden = match(self->internal, label);
    return hidden != EVEREST_MATCH_NONE && hidden >= listed;
  }
  return listed != EVEREST_MATCH_SPELLING &&
         (everest_label_is_tau(label->spelling) ||
          (g_str_equal(label->spelling, "i") && !self->file_has_tau));
}

static gboolean is_visible(const EverestLabel *label)
{
  return label->kind != EVEREST_LABEL_INTERNAL && label->kind != EVEREST_LABEL_QUIESCENCE;
}

gboolean everest_label_has_direction_suffix(const char *spelling)
{
  return strlen(spelling) > 2 &&
         (g_str_has_suffix(spelling, "_i") || g_str_has_suffix(spelling, "_o"));
}

gboolean everest_labels_have_direction_suffixes(const EverestAlphabet *alphabet,
                                                const GPtrArray *spellings)
{
  guint32 end = MIN(alphabet->count, alphabet->delta);
  for (EverestLabelId id = EVEREST_TAU + 1; id < end; id++)
    if (!everest_label_has_direction_suffix(spellings->pdata[id]))
      return FALSE;
  return end > EVEREST_TAU + 1;
}

/* Lattest's "coin_i" and "tea_o" count only where every visible label is so written. */
static void apply_suffixes(EverestLabel *labels, gsize count, GStringChunk *strings)
{
  for (gsize i = 0; i < count; i++)
    if (is_visible(&labels[i]) && (labels[i].kind != EVEREST_LABEL_PLAIN ||
                                   !everest_label_has_direction_suffix(labels[i].spelling)))
      return;
  for (EverestLabel *label = labels; label < labels + count; label++) {
    if (!is_visible(label))
      continue;
    gsize length = strlen(label->spelling);
    label->kind = label->spelling[length - 1] == 'i' ? EVEREST_LABEL_INPUT : EVEREST_LABEL_OUTPUT;
    label->name = g_string_chunk_insert_len(strings, label->spelling, (gssize)length - 2);
  }
}

/* A label's own marker gives way only to an entry that spells the marker too. */
static gboolean apply_lists(const Rules *self, EverestLabel *label, GError **error)
{
  EverestMatch as_input = match_direction(self->inputs, label);
  EverestMatch as_output = match_direction(self->outputs, label);
  if (label->kind != EVEREST_LABEL_PLAIN && MAX(as_input, as_output) != EVEREST_MATCH_SPELLING)
    return TRUE;
  if (as_input != as_output) {
    label->kind = as_input > as_output ? EVEREST_LABEL_INPUT : EVEREST_LABEL_OUTPUT;
  } else if (as_input != EVEREST_MATCH_NONE) {
    return everest_error_in_field(
        error, "outputs",
        _("“%s” is listed both as an input and as an output; take it off one list"),
        label->spelling);
  } else if (everest_label_list_is_empty(self->inputs) !=
             everest_label_list_is_empty(self->outputs)) {
    label->kind =
        everest_label_list_is_empty(self->inputs) ? EVEREST_LABEL_INPUT : EVEREST_LABEL_OUTPUT;
  }
  return TRUE;
}

/* In an LTS this still takes markers off names, and finds the silent outputs. */
static gboolean give_directions(const Rules *self, EverestLabel *labels, gsize count,
                                GStringChunk *strings, GError **error)
{
  gboolean directed = self->options->type == EVEREST_MODEL_IOLTS;
  if (directed)
    apply_suffixes(labels, count, strings);
  for (EverestLabel *label = labels; label < labels + count; label++) {
    if (!is_visible(label))
      continue;
    if (directed && !apply_lists(self, label, error))
      return FALSE;
    /* Only now has a label with a suffix got the name by which a list may hide it. */
    if (is_internal(self, label) ||
        (label->kind != EVEREST_LABEL_INPUT && match(self->silent, label) != EVEREST_MATCH_NONE))
      label->kind = EVEREST_LABEL_INTERNAL;
    else if (!directed)
      label->kind = EVEREST_LABEL_PLAIN;
  }
  return TRUE;
}

static EverestLabel parse_label(const char *spelling, GStringChunk *strings)
{
  g_autofree char *sorted =
      strchr(spelling, '|') ? everest_multi_action_normalise(spelling) : nullptr;
  EverestLabel label =
      by_marker(sorted ? g_string_chunk_insert(strings, sorted) : spelling, strings);
  label.spelling = spelling;
  return label;
}

/* As in mCRL2, hiding removes actions from a multi-action, which is internal once none is left. */
static void hide_actions(Rules *self, EverestLabel *label, GStringChunk *strings)
{
  g_autoptr(GPtrArray) actions = everest_multi_action_split(label->spelling);
  if (!actions)
    return;
  g_array_append_val(self->actions, *label);
  bool is_listed = match(self->internal, label) == EVEREST_MATCH_SPELLING ||
                   direction_match(self, label) == EVEREST_MATCH_SPELLING;
  g_autoptr(GPtrArray) visible = everest_strings_new();
  for (guint i = 0; i < actions->len; i++) {
    EverestLabel action = by_marker(g_string_chunk_insert(strings, actions->pdata[i]), strings);
    g_array_append_val(self->actions, action);
    if (is_listed || (!is_internal(self, &action) && !match(self->silent, &action)))
      g_ptr_array_add(visible, g_strdup(action.spelling));
  }
  if (visible->len == actions->len)
    return;
  g_autofree char *spelling = everest_strings_join(visible, "|");
  if (visible->len)
    *label = by_marker(g_string_chunk_insert(strings, spelling), strings);
  else
    label->kind = EVEREST_LABEL_INTERNAL;
}

/* `rules` starts with only its options. */
static EverestLabel *classify_labels(Rules *rules, const char *const *spellings, gsize count,
                                     GStringChunk *strings, EverestBudget *budget, GError **error)
{
  rules->unmatched_expressions = everest_strings_new();
  rules->actions = g_array_new(FALSE, FALSE, sizeof(EverestLabel));
  g_autofree EverestLabel *labels = everest_new(EverestLabel, count);
  for (gsize i = 0; i < count; i++) {
    labels[i] = parse_label(spellings[i], strings);
    rules->file_has_tau |= everest_label_is_tau(spellings[i]);
  }
  if (!read_lists(rules, labels, count, budget, error))
    return NULL;
  for (gsize i = 0; i < count; i++) {
    hide_actions(rules, &labels[i], strings);
    if (is_internal(rules, &labels[i]))
      labels[i].kind = EVEREST_LABEL_INTERNAL;
    else if (rules->options->type == EVEREST_MODEL_IOLTS && everest_label_is_delta(spellings[i]) &&
             direction_match(rules, &labels[i]) != EVEREST_MATCH_SPELLING)
      labels[i].kind = EVEREST_LABEL_QUIESCENCE;
  }
  return give_directions(rules, labels, count, strings, error) ? g_steal_pointer(&labels) : NULL;
}

EverestLabel *everest_label_options_classify(const EverestLabelOptions *self,
                                             const char *const *spellings, gsize count,
                                             GStringChunk *strings, EverestBudget *budget,
                                             GError **error)
{
  g_auto(Rules) rules = {.options = self};
  return classify_labels(&rules, spellings, count, strings, budget, error);
}

static void refuse_undirected(const GPtrArray *spellings, const char *path, GError **error)
{
  /* Among Lattest's labels, those without a suffix are the ones at fault. */
  g_autoptr(GPtrArray) bare = g_ptr_array_new();
  for (guint i = 0; i < spellings->len; i++)
    if (!everest_label_has_direction_suffix(spellings->pdata[i]))
      g_ptr_array_add(bare, spellings->pdata[i]);
  if (bare->len > 0 && bare->len * 2 < spellings->len)
    spellings = bare;
  g_autofree char *names = everest_strings_summarise(spellings, LABELS_NAMED);
  everest_error_at(error, (EverestPlace){.file = path},
                   everest_ngettext("this label has no direction: %s",
                                    "these labels have no direction: %s", spellings->len),
                   names);
  everest_error_advise(
      error,
      everest_ngettext(
          "write ?a for an input and !x for an output, list the inputs or the outputs (--inputs, --outputs, --io), list it as internal (--internal), or read the model as an LTS (--lts)",
          "write ?a for an input and !x for an output, list the inputs or the outputs (--inputs, --outputs, --io), list them as internal (--internal), or read the model as an LTS (--lts)",
          spellings->len));
  everest_error_blame(error, "labels");
}

static GPtrArray *list_unmatched(const Rules *self, const EverestLabelList *list)
{
  return everest_label_list_unmatched(list, (void *)self->actions->data, self->actions->len);
}

static void add_unmatched_hidden(const Rules *self, const EverestLabelList *list,
                                 GPtrArray *unmatched)
{
  g_autoptr(GPtrArray) entries = list_unmatched(self, list);
  everest_label_list_drop_optional_entries(entries);
  everest_strings_extend(unmatched, entries);
}

static EverestAlphabet *build_alphabet(Rules *self, const EverestLabel *labels, gsize count,
                                       EverestLabelId *ids)
{
  EverestAlphabet *alphabet = everest_alphabet_new(self->options->type, labels, count, ids);
  bool has_inputs = !everest_label_list_is_empty(self->inputs);
  /* With one list only, a misspelt entry would silently turn its label round. */
  bool has_lone_list = self->options->type == EVEREST_MODEL_IOLTS &&
                       has_inputs == (bool)everest_label_list_is_empty(self->outputs);
  if (!has_lone_list && !self->options->internal && !self->options->silent)
    return alphabet;
  g_array_append_vals(self->actions, labels, (guint)count);
  if (has_lone_list) {
    alphabet->unmatched_entries = list_unmatched(self, has_inputs ? self->inputs : self->outputs);
    everest_strings_extend(alphabet->unmatched_entries, self->unmatched_expressions);
  }
  alphabet->unmatched_hidden_entries = everest_strings_new();
  add_unmatched_hidden(self, self->internal, alphabet->unmatched_hidden_entries);
  add_unmatched_hidden(self, self->silent, alphabet->unmatched_hidden_entries);
  return alphabet;
}

EverestAlphabet *everest_label_options_apply(const EverestLabelOptions *self, const char *path,
                                             const char *const *spellings, gsize count,
                                             EverestLabelId *ids, EverestBudget *budget,
                                             GError **error)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_auto(Rules) rules = {.options = self};
  g_autofree EverestLabel *labels =
      classify_labels(&rules, spellings, count, strings, budget, error);
  if (!labels)
    return NULL;
  g_autoptr(GPtrArray) undirected = g_ptr_array_new();
  gboolean some_directed = everest_label_options_give_directions(self);
  for (gsize i = 0; self->type == EVEREST_MODEL_IOLTS && i < count; i++) {
    if (labels[i].kind == EVEREST_LABEL_PLAIN)
      g_ptr_array_add(undirected, (gpointer)spellings[i]);
    else
      some_directed |= is_visible(&labels[i]);
  }
  if (undirected->len == 0)
    return build_alphabet(&rules, labels, count, ids);
  if (!self->type_from_labels || some_directed) {
    refuse_undirected(undirected, path, error);
    return NULL;
  }

  EverestLabelOptions as_lts = *self;
  as_lts.type = EVEREST_MODEL_LTS;
  g_auto(Rules) lts_rules = {.options = &as_lts};
  g_autofree EverestLabel *plain =
      classify_labels(&lts_rules, spellings, count, strings, budget, error);
  return plain ? build_alphabet(&lts_rules, plain, count, ids) : NULL;
}

EverestAlphabet *everest_label_options_apply_interned(const EverestLabelOptions *self,
                                                      const char *path,
                                                      const EverestInterner *spellings,
                                                      EverestLabelId **ids, EverestBudget *budget,
                                                      GError **error)
{
  guint32 count = everest_interner_count(spellings);
  g_autofree const char **texts = everest_new(const char *, count);
  for (guint32 id = 0; id < count; id++)
    texts[id] = everest_interner_string(spellings, id);
  *ids = everest_new(EverestLabelId, count);
  return everest_label_options_apply(self, path, texts, count, *ids, budget, error);
}

/* Whether the spellings give the same labels when they are read without options. */
static bool are_spellings_faithful(const EverestAlphabet *alphabet)
{
  g_autofree const char **spellings = g_new(const char *, alphabet->count);
  for (EverestLabelId id = 0; id < alphabet->count; id++)
    spellings[id] = alphabet->labels[id].spelling;
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_autofree EverestLabel *reread =
      everest_label_options_classify(&(EverestLabelOptions){.type = alphabet->type}, spellings,
                                     alphabet->count, strings, NULL, NULL);
  gboolean faithful = TRUE;
  for (EverestLabelId id = 1; id < alphabet->count; id++)
    faithful &= reread[id].kind == alphabet->labels[id].kind &&
                (id == alphabet->delta || g_str_equal(reread[id].name, alphabet->labels[id].name));
  return faithful;
}

GPtrArray *everest_labels_for_writing(const EverestAlphabet *alphabet, const char *internal)
{
  bool has_other_spelling = false;
  for (EverestLabelId id = 1; id < alphabet->count && !has_other_spelling; id++)
    has_other_spelling = id != alphabet->delta &&
                         !g_str_equal(alphabet->labels[id].spelling, alphabet->labels[id].text);
  bool faithful = has_other_spelling && are_spellings_faithful(alphabet);

  GPtrArray *written = everest_strings_new();
  g_ptr_array_add(written, g_strdup(internal));
  for (EverestLabelId id = 1; id < alphabet->count; id++) {
    const EverestLabel *label = &alphabet->labels[id];
    const char *visible = faithful ? label->spelling : label->text;
    g_ptr_array_add(written, g_strdup(id == alphabet->delta ? "delta" : visible));
  }
  return written;
}
