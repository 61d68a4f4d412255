#include "base/error.h"
#include "base/i18n.h"
#include "sut/mapping/rules.h"

static void clear_template(EverestTemplate *template)
{
  for (gsize i = 0; i < template->len; i++)
    g_string_free(template->data[i].text, true);
  everest_vec_clear(template);
}

static void free_rule(void *data)
{
  EverestRule *rule = data;
  g_free(rule->key);
  g_free(rule->input_key);
  clear_template(&rule->label);
  clear_template(&rule->message);
  g_clear_pointer(&rule->pattern, everest_pattern_free);
  g_free(rule);
}

EverestMapping *everest_mapping_new(const char *path)
{
  EverestMapping *self = g_atomic_rc_box_new(EverestMapping);
  *self = (EverestMapping){
      .path = g_strdup(path),
      .plain_inputs = g_hash_table_new(g_str_hash, g_str_equal),
      .environment = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
      .secrets = everest_strings_new(),
      .line_end = "\n",
      .connections = everest_strings_new(),
  };
  for (gsize i = 0; i < G_N_ELEMENTS(self->rules); i++)
    self->rules[i] = g_ptr_array_new_with_free_func(free_rule);
  return self;
}

EverestMapping *everest_mapping_ref(const EverestMapping *self)
{
  return g_atomic_rc_box_acquire((EverestMapping *)self);
}

static void clear_mapping(void *data)
{
  EverestMapping *self = data;
  for (gsize i = 0; i < G_N_ELEMENTS(self->rules); i++)
    g_ptr_array_unref(self->rules[i]);
  g_hash_table_unref(self->plain_inputs);
  g_hash_table_unref(self->environment);
  g_ptr_array_unref(self->secrets);
  g_ptr_array_unref(self->connections);
  g_free(self->closed);
  g_free(self->path);
}

void everest_mapping_unref(EverestMapping *self)
{
  g_atomic_rc_box_release_full(self, clear_mapping);
}

guint everest_template_find_value(const EverestTemplate *template, const char *name)
{
  guint index = 0;
  for (gsize i = 0; i < template->len; i++) {
    if (template->data[i].kind != EVEREST_PART_VALUE)
      continue;
    if (g_str_equal(template->data[i].text->str, name))
      return index;
    index++;
  }
  return EVEREST_NONE;
}

guint everest_mapping_find_connection(const EverestMapping *self, const char *name)
{
  for (guint i = 0; i < self->connections->len; i++) {
    const char *connection = self->connections->pdata[i];
    if (g_str_has_prefix(name, connection) && name[strlen(connection)] == '.')
      return i;
  }
  return EVEREST_NONE;
}

guint everest_mapping_count_connections(const EverestMapping *self,
                                        const EverestLiveOptions *options)
{
  return self->declares_connections ||
                 (options->connect && options->protocol == EVEREST_PROTOCOL_LINES)
             ? self->connections->len
             : 0;
}

GPtrArray *everest_mapping_list_keys(const EverestMapping *self, EverestMappingSection section)
{
  GPtrArray *keys = everest_strings_new();
  for (guint i = 0; i < self->rules[section]->len; i++)
    g_ptr_array_add(keys, g_strdup(((EverestRule *)self->rules[section]->pdata[i])->key));
  return keys;
}

GPtrArray *everest_mapping_list_inputs(const EverestMapping *self)
{
  GPtrArray *inputs = everest_strings_new();
  const GPtrArray *rules = self->rules[EVEREST_MAPPING_INPUTS];
  for (guint i = 0; i < rules->len; i++) {
    const EverestRule *rule = rules->pdata[i];
    if (rule->pattern)
      continue;
    if (!self->declares_connections || !self->connections->len ||
        everest_mapping_find_connection(self, rule->key) != EVEREST_NONE) {
      everest_strings_add(inputs, "?%s", rule->key);
      continue;
    }
    for (guint j = 0; j < self->connections->len; j++) {
      g_autofree char *name = g_strconcat(self->connections->pdata[j], ".", rule->key, nullptr);
      if (!g_hash_table_contains(self->plain_inputs, name))
        everest_strings_add(inputs, "?%s", name);
    }
  }
  return inputs;
}

/* Whether a key has the form `name`(…), with `value_count` values unless that is EVEREST_NONE. */
static bool has_entry_with_values(const EverestMapping *self, const char *name, guint value_count)
{
  const char *event =
      everest_mapping_find_connection(self, name) == EVEREST_NONE ? name : strchr(name, '.') + 1;
  const GPtrArray *rules = self->rules[EVEREST_MAPPING_INPUTS];
  for (guint i = 0; i < rules->len; i++) {
    const char *key = ((EverestRule *)rules->pdata[i])->key;
    g_autofree char *prefix = g_strndup(key, strcspn(key, "("));
    guint count = 0;
    for (const char *separator = strchr(key, '('); separator;
         separator = strchr(separator + 1, ','))
      count++;
    if (count && (value_count == EVEREST_NONE || value_count == count) &&
        (g_str_equal(prefix, name) || g_str_equal(prefix, event) || strstr(prefix, "${")))
      return true;
  }
  return false;
}

/* The end of [inputs], where a missing entry belongs. */
static EverestPlace get_inputs_end(const EverestMapping *self)
{
  const GPtrArray *rules = self->rules[EVEREST_MAPPING_INPUTS];
  return (EverestPlace){self->path,
                        rules->len ? ((EverestRule *)rules->pdata[rules->len - 1])->line : 1, 0};
}

bool everest_mapping_check_event(const EverestMapping *self, const char *event, guint value_count,
                                 GError **error)
{
  g_autoptr(EverestMatcher) matcher = everest_matcher_new(self);
  g_autoptr(GString) input = g_string_new(event);
  for (guint i = 0; i < value_count; i++)
    g_string_append_printf(input, "%c0%s", i ? ',' : '(', i + 1 < value_count ? "" : ")");
  if (!self->rules[EVEREST_MAPPING_INPUTS]->len || everest_matcher_has_input(matcher, input->str) ||
      has_entry_with_values(self, event + 1, value_count))
    return true;
  everest_error_at(error, get_inputs_end(self),
                   everest_ngettext("[inputs] lacks an entry for %s with %u value",
                                    "[inputs] lacks an entry for %s with %u values", value_count),
                   event + 1, value_count);
  return everest_error_blame(error, "map");
}

bool everest_mapping_check_alphabet(const EverestMapping *self, const EverestAlphabet *alphabet,
                                    GError **error)
{
  g_autoptr(EverestMatcher) matcher = everest_matcher_new(self);
  g_autoptr(GPtrArray) missing = everest_strings_new();
  /* A growable alphabet names the events of a chart without their values. */
  for (const EverestLabel *label = alphabet->labels; label < alphabet->labels + alphabet->count;
       label++)
    if (label->kind == EVEREST_LABEL_INPUT && !g_str_has_prefix(label->name, "after(") &&
        !everest_matcher_has_input(matcher, label->text) &&
        !(alphabet->capacity && has_entry_with_values(self, label->name, EVEREST_NONE)))
      g_ptr_array_add(missing, g_strdup(label->name));
  if (!missing->len)
    return true;
  g_autofree char *names = everest_strings_summarise(missing, 12);
  everest_error_at(error, get_inputs_end(self), _("[inputs] lacks an entry for %s"), names);
  const char *dot = strchr(missing->pdata[0], '.');
  g_autofree char *event = dot ? g_strconcat("?", dot + 1, nullptr) : nullptr;
  if (event && everest_matcher_has_input(matcher, event))
    everest_error_advise(error, _("list the connections in [connection], as in connections=a,b"));
  return everest_error_blame(error, "map");
}

static bool check_variables(const EverestMapping *self, const EverestRule *rule, GError **error)
{
  for (gsize i = 0; i < rule->message.len; i++) {
    const EverestPart *part = &rule->message.data[i];
    if (part->kind == EVEREST_PART_ENVIRONMENT &&
        !g_hash_table_contains(self->environment, part->text->str))
      return everest_error_at(error, (EverestPlace){self->path, rule->line, 0},
                              _("the environment variable %s is unset or empty"), part->text->str);
  }
  return true;
}

/* Builds the message of `rule` with a placeholder for each value. */
static bool check_message(EverestMatcher *matcher, const EverestRule *rule, bool is_http,
                          GError **error)
{
  return everest_matcher_build_message(matcher, rule, nullptr, is_http, error) != nullptr;
}

bool everest_mapping_check_messages(const EverestMapping *self, bool is_http, GError **error)
{
  const GPtrArray *headers = self->rules[EVEREST_MAPPING_HEADERS];
  if (headers->len && !is_http) {
    everest_error_at(error, (EverestPlace){self->path, ((EverestRule *)headers->pdata[0])->line, 0},
                     "%s", _("headers are sent only with --http"));
    return everest_error_blame(error, "map");
  }
  for (gsize section = 0; section < G_N_ELEMENTS(self->rules); section++)
    for (guint i = 0; i < self->rules[section]->len; i++)
      if (!check_variables(self, self->rules[section]->pdata[i], error))
        return everest_error_blame(error, "map");
  g_autoptr(EverestMatcher) matcher = everest_matcher_new(self);
  const GPtrArray *inputs = self->rules[EVEREST_MAPPING_INPUTS];
  for (guint i = 0; i < inputs->len; i++)
    if (!check_message(matcher, inputs->pdata[i], is_http, error))
      return everest_error_blame(error, "map");
  return !self->teardown || check_message(matcher, self->teardown, is_http, error) ||
         everest_error_blame(error, "map");
}
