/* Turns lines into labels. */
#include "base/error.h"
#include "base/i18n.h"
#include "sut/mapping/rules.h"

EverestMatcher *everest_matcher_new(const EverestMapping *mapping)
{
  guint group_count = 0;
  for (gsize section = 0; section < G_N_ELEMENTS(mapping->rules); section++)
    for (guint i = 0; i < mapping->rules[section]->len; i++) {
      const EverestRule *rule = mapping->rules[section]->pdata[i];
      if (rule->pattern)
        group_count = MAX(group_count, everest_pattern_count_groups(rule->pattern));
    }
  EverestMatcher *self = g_new(EverestMatcher, 1);
  *self = (EverestMatcher){
      .mapping = everest_mapping_ref(mapping),
      .state = everest_match_state_new(group_count),
      .label = g_string_new(nullptr),
      .masked_line = g_string_new(nullptr),
      .message = {g_string_new(nullptr), everest_strings_new()},
  };
  everest_matcher_renew_unique(self);
  return self;
}

void everest_matcher_free(EverestMatcher *self)
{
  everest_mapping_unref(self->mapping);
  everest_match_state_free(self->state);
  g_string_free(self->label, true);
  g_string_free(self->masked_line, true);
  g_string_free(self->message.bytes, true);
  g_ptr_array_unref(self->message.headers);
  g_free(self);
}

void everest_matcher_renew_unique(EverestMatcher *self)
{
  g_snprintf(self->unique, sizeof self->unique, "%08x%08x", g_random_int(), g_random_int());
}

typedef struct {
  const char *connection; /* or null */
  const char *text;
  gsize length;
} Line;

static const char *get_connection(const EverestMatcher *self, const EverestRule *rule)
{
  guint index = everest_mapping_find_connection(self->mapping, rule->key);
  return index == EVEREST_NONE ? nullptr : self->mapping->connections->pdata[index];
}

/* Sets `found` to the first rule of `section` that matches. */
static EverestLineKind find_rule(EverestMatcher *self, EverestMappingSection section,
                                 const Line *line, const EverestRule **found, GError **error)
{
  const GPtrArray *rules = self->mapping->rules[section];
  for (guint i = 0; i < rules->len; i++) {
    const EverestRule *rule = rules->pdata[i];
    const char *connection = line->connection ? get_connection(self, rule) : nullptr;
    if (connection && !g_str_equal(connection, line->connection))
      continue;
    EverestPatternResult result =
        everest_pattern_match(rule->pattern, self->state, line->text, line->length);
    if (result == EVEREST_PATTERN_MISMATCH)
      continue;
    *found = rule;
    if (result == EVEREST_PATTERN_MATCH)
      return EVEREST_LINE_LABEL;
    everest_error_set(
        error, EVEREST_ERROR_LIMIT,
        _("%s:%u: the expression needs more than 1 s or 64 MiB for a line of %s bytes; make it backtrack less"),
        self->mapping->path, rule->line, everest_count(line->length).text);
    return EVEREST_LINE_ERROR;
  }
  return EVEREST_LINE_UNMATCHED;
}

/* `masked` has the bytes of `text`, but for those of secrets. */
static void append_capture(GString *label, const char *text, const char *masked, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (masked[i] == text[i] && !g_ascii_iscntrl(text[i]))
      g_string_append_c(label, text[i]);
    else if (masked[i] == text[i])
      g_string_append(label, "\ufffd");
    else if (!i || masked[i - 1] == text[i - 1])
      g_string_append(label, "***");
}

static const char *build_label(EverestMatcher *self, const EverestRule *rule, char marker,
                               const Line *line)
{
  GString *label = g_string_append_c(g_string_truncate(self->label, 0), marker);
  if (line->connection && !get_connection(self, rule))
    g_string_append_c(g_string_append(label, line->connection), '.');
  const char *masked = line->text;
  if (self->mapping->secrets->len) {
    g_string_append_len(g_string_truncate(self->masked_line, 0), line->text, (gssize)line->length);
    everest_mapping_erase_secrets(self->mapping, line->text, self->masked_line);
    masked = self->masked_line->str;
  }
  for (const EverestPart *part = rule->label.data; part < rule->label.data + rule->label.len;
       part++) {
    if (part->kind == EVEREST_PART_LITERAL) {
      g_string_append_len(label, part->text->str, (gssize)part->text->len);
      continue;
    }
    gsize offset = 0;
    gsize length = everest_match_state_get_group(self->state, part->group, &offset);
    append_capture(label, line->text + offset, masked + offset, length);
  }
  return label->str;
}

static EverestLineKind abstract_line(EverestMatcher *self, const Line *line, bool has_inputs,
                                     const char **label, GError **error)
{
  const EverestRule *rule = nullptr;
  EverestLineKind kind = find_rule(self, EVEREST_MAPPING_IGNORED, line, &rule, error);
  if (kind != EVEREST_LINE_UNMATCHED)
    return kind == EVEREST_LINE_LABEL ? EVEREST_LINE_IGNORED : kind;
  if (has_inputs)
    kind = find_rule(self, EVEREST_MAPPING_LOG_INPUTS, line, &rule, error);
  char marker = kind == EVEREST_LINE_LABEL ? '?' : '!';
  if (kind == EVEREST_LINE_UNMATCHED)
    kind = find_rule(self, EVEREST_MAPPING_OUTPUTS, line, &rule, error);
  if (kind == EVEREST_LINE_LABEL)
    *label = build_label(self, rule, marker, line);
  return kind;
}

EverestLineKind everest_matcher_abstract_output(EverestMatcher *self, const char *connection,
                                                const char *line, gsize length, const char **label,
                                                GError **error)
{
  return abstract_line(self, &(Line){connection, line, length}, false, label, error);
}

EverestLineKind everest_matcher_abstract_log_line(EverestMatcher *self, const char *line,
                                                  gsize length, const char **label, GError **error)
{
  return abstract_line(self, &(Line){nullptr, line, length}, true, label, error);
}

EverestLineKind everest_matcher_match_continued(EverestMatcher *self, const char *line,
                                                gsize length, GError **error)
{
  const EverestRule *rule = nullptr;
  return find_rule(self, EVEREST_MAPPING_CONTINUED, &(Line){nullptr, line, length}, &rule, error);
}
