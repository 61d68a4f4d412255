#include "sut/mapper.h"

#include "model/label-list.h"
#include "model/multi-action.h"

constexpr guint MAX_UNKNOWN_OUTPUT_CHARACTERS = 100;
constexpr guint MAX_VALUED_OUTPUT_CHARACTERS = 65536;
constexpr gunichar REPLACEMENT_CHARACTER = 0xfffd;

typedef struct {
  EverestMapper mapper;
  EverestProtocol protocol;
  EverestAlphabet *alphabet;
  GHashTable *inputs, *outputs;
  EverestLabelList *hidden; /* null if it is malformed */
  GString *unknown_output;
  EverestMessage message;
} LabelMapper;

const char *everest_label_get_message(const EverestLabel *label, EverestProtocol protocol)
{
  /* The name of a multi-action is sorted, which the program need not know. */
  g_autoptr(GPtrArray) actions = everest_multi_action_split(label->spelling);
  return protocol == EVEREST_PROTOCOL_TORX || actions ? label->spelling : label->name;
}

GHashTable *everest_index_label_messages(const EverestAlphabet *alphabet, EverestLabelKind kind)
{
  GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  if (alphabet->capacity)
    return index; /* its labels move as it grows */
  /* Names come second, so that they win where one label's name is another's spelling. */
  for (int by_name = 0; by_name < 2; by_name++)
    for (EverestLabel *label = alphabet->labels; label < alphabet->labels + alphabet->count;
         label++) {
      if (label->kind != kind)
        continue;
      g_hash_table_insert(index, g_strstrip(g_strdup(by_name ? label->name : label->spelling)),
                          label);
      /* In TorX, this name without its marker means quiescence. */
      if (!by_name && g_ascii_strcasecmp(label->name, "delta") == 0)
        g_hash_table_insert(index, g_strdup(label->text), label);
    }
  return index;
}

static const EverestMessage *concretize_text(EverestMapper *mapper, const char *text, GError **)
{
  LabelMapper *self = (LabelMapper *)mapper;
  g_string_assign(self->message.bytes, text);
  return &self->message;
}

static const EverestMessage *concretize_input(EverestMapper *mapper, const char *input,
                                              GError **error)
{
  const LabelMapper *self = (LabelMapper *)mapper;
  EverestLabelId id = everest_alphabet_find(self->alphabet, input);
  return concretize_text(
      mapper,
      id == EVEREST_NONE ? input + 1
                         : everest_label_get_message(&self->alphabet->labels[id], self->protocol),
      error);
}

/* Also records which entries match. */
static bool is_hidden(const LabelMapper *self, const char *message)
{
  if (!self->hidden || everest_label_list_is_empty(self->hidden))
    return false;
  g_autofree char *text = g_strconcat("!", message + (*message == '!'), nullptr);
  const EverestLabel forms[] = {{.name = text + 1, .spelling = text},
                                {.name = text + 1, .spelling = text + 1}};
  if (!everest_label_list_matches_any(self->hidden, forms, G_N_ELEMENTS(forms)))
    return false;
  everest_label_entries_remove_matching(self->mapper.unused_hidden_entries, forms,
                                        G_N_ELEMENTS(forms));
  return true;
}

const char *everest_remove_value_spaces(const char *text, GString *compact)
{
  g_string_truncate(compact, 0);
  const char *values = strchrnul(text, '(');
  for (const char *next = text; *next;) {
    gsize space_count = strspn(next, " \t");
    gsize length = space_count ? space_count : strcspn(next, " \t");
    if (!space_count || next + length < values ||
        !(strchr("()[],", next[length]) || strchr("([,", next[-1])))
      g_string_append_len(compact, next, (gssize)length);
    next += length;
  }
  return compact->str;
}

/* Spaces around values do not count. */
static const EverestLabel *find_output(const LabelMapper *self, const char *message)
{
  const EverestLabel *label = g_hash_table_lookup(self->outputs, message);
  if (label || self->alphabet->capacity || !g_str_has_suffix(message, ")") ||
      !strpbrk(message, " \t"))
    return label;
  g_autoptr(GString) compact = g_string_new(nullptr);
  return g_hash_table_lookup(self->outputs, everest_remove_value_spaces(message, compact));
}

/* Returns null for a message that is to be ignored. */
static const char *get_output_text(LabelMapper *self, const char *message)
{
  const EverestLabel *label = find_output(self, message);
  if (label)
    return label->text;
  if ((!*message && self->protocol == EVEREST_PROTOCOL_LINES) || is_hidden(self, message))
    return nullptr;
  bool is_growable = self->alphabet->capacity > 0;
  message += self->protocol == EVEREST_PROTOCOL_TORX && *message == '!';
  guint limit = self->mapper.keeps_long_outputs || (is_growable && g_str_has_suffix(message, ")"))
                    ? MAX_VALUED_OUTPUT_CHARACTERS
                    : MAX_UNKNOWN_OUTPUT_CHARACTERS;
  GString *text = g_string_assign(self->unknown_output, "!");
  for (guint i = 0; *message && i < limit; i++) {
    gunichar c = g_utf8_get_char(message);
    g_string_append_unichar(text, g_unichar_iscntrl(c) ? REPLACEMENT_CHARACTER : c);
    message = g_utf8_next_char(message);
  }
  return g_string_append(text, *message ? "…" : "")->str;
}

static EverestObservation abstract_output(EverestMapper *mapper, guint, const char *line, GError **)
{
  const char *text = get_output_text((LabelMapper *)mapper, line);
  return (EverestObservation){text ? EVEREST_OBSERVATION_OUTPUT : EVEREST_OBSERVATION_NONE, text};
}

static const char *abstract_input(EverestMapper *mapper, const char *message)
{
  LabelMapper *self = (LabelMapper *)mapper;
  if (self->alphabet->capacity) {
    g_string_printf(self->unknown_output, "?%s", message + (*message == '?'));
    return self->unknown_output->str;
  }
  const EverestLabel *label = g_hash_table_lookup(self->inputs, message + (*message == '?'));
  label = label ? label : g_hash_table_lookup(self->inputs, message);
  return label ? label->text : nullptr;
}

static void set_alphabet(EverestMapper *mapper, const EverestAlphabet *alphabet)
{
  LabelMapper *self = (LabelMapper *)mapper;
  g_clear_pointer(&self->inputs, g_hash_table_unref);
  g_clear_pointer(&self->outputs, g_hash_table_unref);
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  self->alphabet = everest_alphabet_ref(alphabet);
  self->inputs = everest_index_label_messages(alphabet, EVEREST_LABEL_INPUT);
  self->outputs = everest_index_label_messages(alphabet, EVEREST_LABEL_OUTPUT);
}

static void free_mapper(EverestMapper *mapper)
{
  LabelMapper *self = (LabelMapper *)mapper;
  g_hash_table_unref(self->inputs);
  g_hash_table_unref(self->outputs);
  everest_alphabet_unref(self->alphabet);
  g_clear_pointer(&self->hidden, everest_label_list_free);
  g_clear_pointer(&mapper->unused_hidden_entries, g_ptr_array_unref);
  g_string_free(self->unknown_output, true);
  g_string_free(self->message.bytes, true);
  g_free(self);
}

EverestMapper *everest_label_mapper_new(const EverestLiveOptions *options)
{
  LabelMapper *self = g_new(LabelMapper, 1);
  *self = (LabelMapper){
      .mapper = {concretize_input, concretize_text, abstract_output, abstract_input, set_alphabet,
                 .free = free_mapper},
      .message = {.bytes = g_string_new(nullptr)},
      .protocol = options->protocol,
      .hidden = everest_label_list_parse(options->hidden, false, "", nullptr),
      .unknown_output = g_string_new(nullptr),
  };
  if (self->hidden)
    self->mapper.unused_hidden_entries = everest_label_list_unmatched(self->hidden, nullptr, 0);
  g_autoptr(EverestAlphabet) empty = everest_alphabet_new(EVEREST_MODEL_IOLTS, nullptr, 0, nullptr);
  set_alphabet(&self->mapper, empty);
  return &self->mapper;
}
