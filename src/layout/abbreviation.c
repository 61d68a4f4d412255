#include "layout/abbreviation.h"

#include "base/string-list.h"
#include "layout/arcs.h"

constexpr glong MIN_SAVED_CHARACTERS = 3; /* a smaller gain does not justify a legend entry */
constexpr guint MAX_COLLISION_RETRIES = 4;

struct EverestAbbreviations {
  const EverestInterner *names;
  EverestAbbreviationLimits limits;
  GHashTable *short_words; /* by word */
  GHashTable *reserved;    /* every word, name and abbreviation; owns all strings */
  GPtrArray *short_names;  /* by name id */
  guint8 *is_truncated;    /* by name id */
  guint8 *is_used;         /* by name id */
};

static const char *reserve_text(EverestAbbreviations *self, const char *text)
{
  char *stored = g_hash_table_lookup(self->reserved, text);
  if (!stored) {
    stored = g_strdup(text);
    g_hash_table_add(self->reserved, stored);
  }
  return stored;
}

/* Returns the next run of alphanumeric characters, or of other characters; nullptr at the end. */
static char *read_token(const char **cursor)
{
  const char *start = *cursor;
  bool is_word = g_unichar_isalnum(g_utf8_get_char(start));
  while (**cursor && (bool)g_unichar_isalnum(g_utf8_get_char(*cursor)) == is_word)
    *cursor = g_utf8_next_char(*cursor);
  return *start ? g_strndup(start, (gsize)(*cursor - start)) : nullptr;
}

/* Keeps all digits, and the first `length` letters of each camel-case part of `word`. */
static char *truncate_parts(const char *word, guint length)
{
  GString *result = g_string_new(nullptr);
  guint index = 0;
  gunichar previous = 0;
  for (; *word; word = g_utf8_next_char(word)) {
    gunichar character = g_utf8_get_char(word);
    if (g_unichar_isupper(character) && !g_unichar_isupper(previous))
      index = 0;
    if (g_unichar_isdigit(character) || index++ < length)
      g_string_append_unichar(result, character);
    previous = character;
  }
  return g_string_free(result, FALSE);
}

static void abbreviate_word(EverestAbbreviations *self, const char *word)
{
  glong length = g_utf8_strlen(word, -1);
  guint part_length = self->limits.word_length;
  if (length <= part_length || !g_unichar_isalnum(g_utf8_get_char(word)) ||
      g_hash_table_contains(self->short_words, word))
    return;
  for (; part_length > 2; part_length--) {
    g_autofree char *candidate = truncate_parts(word, part_length);
    if (g_utf8_strlen(candidate, -1) <= self->limits.word_length)
      break;
  }
  for (guint retry = 0; retry < MAX_COLLISION_RETRIES; retry++) {
    g_autofree char *candidate = truncate_parts(word, part_length + retry);
    if (g_utf8_strlen(candidate, -1) + MIN_SAVED_CHARACTERS <= length &&
        !g_hash_table_contains(self->reserved, candidate)) {
      g_hash_table_insert(self->short_words, (char *)reserve_text(self, word),
                          (char *)reserve_text(self, candidate));
      return;
    }
  }
}

static bool is_verbatim(const EverestAbbreviations *self, const char *name)
{
  return g_utf8_strlen(name, -1) <= self->limits.verbatim_length;
}

/* The map of words is injective and separators stay, so the result is unique. */
static char *replace_words(EverestAbbreviations *self, const char *name)
{
  if (is_verbatim(self, name))
    return g_strdup(name);
  GString *result = g_string_new(nullptr);
  for (char *token; (token = read_token(&name)); g_free(token)) {
    abbreviate_word(self, token);
    const char *short_word = g_hash_table_lookup(self->short_words, token);
    g_string_append(result, short_word ? short_word : token);
  }
  return g_string_free(result, FALSE);
}

/* Appends a number to a truncated name that is ambiguous. */
static void truncate_name(EverestAbbreviations *self, guint32 name, guint *next_suffix)
{
  const char *text = self->short_names->pdata[name];
  if (g_utf8_strlen(text, -1) <= self->limits.name_length + MIN_SAVED_CHARACTERS)
    return;
  g_autofree char *prefix = everest_shorten(text, self->limits.name_length - 1);
  g_autoptr(GString) candidate = g_string_new(prefix);
  while (g_hash_table_contains(self->reserved, candidate->str))
    g_string_printf(candidate, "%s%u", prefix, (*next_suffix)++);
  self->short_names->pdata[name] = (char *)reserve_text(self, candidate->str);
  self->is_truncated[name] = true;
}

EverestAbbreviations *everest_abbreviations_new(const EverestInterner *names,
                                                EverestAbbreviationLimits limits)
{
  guint32 count = everest_interner_count(names);
  EverestAbbreviations *self = g_new(EverestAbbreviations, 1);
  *self = (EverestAbbreviations){
      .names = names,
      .limits = limits,
      .short_words = g_hash_table_new(g_str_hash, g_str_equal),
      .reserved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
      .short_names = g_ptr_array_new(),
      .is_truncated = everest_new0(guint8, count),
      .is_used = everest_new0(guint8, count),
  };
  for (guint32 name = 0; name < count; name++) {
    const char *cursor = everest_interner_string(names, name);
    for (char *token; (token = read_token(&cursor)); g_free(token))
      reserve_text(self, token);
  }
  for (guint32 name = 0; name < count; name++) {
    g_autofree char *text = replace_words(self, everest_interner_string(names, name));
    g_ptr_array_add(self->short_names, (char *)reserve_text(self, text));
  }
  guint next_suffix = 2;
  for (guint32 name = 0; name < count; name++)
    truncate_name(self, name, &next_suffix);
  return self;
}

void everest_abbreviations_free(EverestAbbreviations *self)
{
  g_hash_table_unref(self->short_words);
  g_hash_table_unref(self->reserved);
  g_ptr_array_unref(self->short_names);
  g_free(self->is_truncated);
  g_free(self->is_used);
  g_free(self);
}

const char *everest_abbreviations_use(EverestAbbreviations *self, guint32 name)
{
  self->is_used[name] = true;
  return self->short_names->pdata[name];
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *everest_abbreviations_list_legend(const EverestAbbreviations *self)
{
  GPtrArray *lines = everest_strings_new();
  g_autoptr(GHashTable) listed = g_hash_table_new(nullptr, nullptr);
  for (guint32 name = 0; name < self->short_names->len; name++) {
    const char *text = everest_interner_string(self->names, name);
    if (!self->is_used[name] || is_verbatim(self, text))
      continue;
    if (self->is_truncated[name]) {
      everest_strings_add(lines, "%s = %s", (char *)self->short_names->pdata[name], text);
      continue;
    }
    for (char *token; (token = read_token(&text)); g_free(token)) {
      char *short_word = g_hash_table_lookup(self->short_words, token);
      if (short_word && g_hash_table_add(listed, short_word))
        everest_strings_add(lines, "%s = %s", short_word, token);
    }
  }
  g_ptr_array_sort(lines, compare_lines);
  return lines;
}
