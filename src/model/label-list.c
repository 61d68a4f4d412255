#include "model/label-list.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/input.h"
#include "base/posix-regex.h"
#include "model/label-options.h"
#include "model/multi-action.h"

constexpr int MAX_EXPRESSION_BYTES = 1000;
constexpr int MOST_ENTRIES_CHECKED = 200; /* a longer list was not typed by hand */

struct EverestLabelList {
  GPtrArray *entries;     /* as they were typed */
  GHashTable *spellings;  /* every entry */
  GHashTable *names;      /* the entries without quotes */
  GPtrArray *patterns;    /* GStrv: the pieces between stars */
  GPtrArray *expressions; /* regex_t */
  gboolean any_case;      /* then entries are kept in lower case */
};

void everest_label_list_free(EverestLabelList *self)
{
  g_ptr_array_unref(self->entries);
  g_hash_table_unref(self->spellings);
  g_hash_table_unref(self->names);
  g_ptr_array_unref(self->patterns);
  g_ptr_array_unref(self->expressions);
  g_free(self);
}

/* These two return where the entry ends, or NULL when a quote or a bracket is left open. */
static const char *add_quoted_entry(EverestLabelList *self, const char *at)
{
  g_autoptr(GString) entry = g_string_new(NULL);
  for (at++; *at && (*at != '"' || at[1] == '"'); at += 1 + (*at == '"'))
    g_string_append_c(entry, *at);
  if (!*at)
    return NULL;
  g_hash_table_add(self->spellings, g_strdup(entry->str));
  g_hash_table_add(self->spellings, everest_multi_action_normalise(entry->str));
  return at + 1;
}

static const char *add_bare_entry(EverestLabelList *self, const char *start)
{
  const char *at = start;
  for (gsize depth = 0; depth || (*at && *at != ',' && *at != '\n'); at++) {
    if (!*at)
      return NULL;
    if (strchr("([{", *at))
      depth++;
    else if (depth && strchr(")]}", *at))
      depth--;
  }
  g_autofree char *typed = g_strchomp(g_strndup(start, (gsize)(at - start)));
  char *entry = everest_multi_action_normalise(typed);
  if (strchr(entry, '*'))
    g_ptr_array_add(self->patterns, g_strsplit(entry, "*", 0));
  /* With a marker, a label is no multi-action, and keeps its order. */
  if (strchr(typed, '*') && !g_str_equal(typed, entry))
    g_ptr_array_add(self->patterns, g_strsplit(typed, "*", 0));
  g_hash_table_add(self->names, g_strdup(typed));
  g_hash_table_add(self->names, g_strdup(entry));
  g_hash_table_add(self->spellings, entry);
  return at;
}

EverestLabelList *everest_label_list_parse(const char *text, gboolean any_case, const char *field,
                                           GError **error)
{
  static const char BETWEEN[] = ", \t\r\n";
  g_autoptr(EverestLabelList) self = g_new(EverestLabelList, 1);
  g_autofree char *lower = any_case && text ? g_utf8_strdown(text, -1) : NULL;
  text = lower ? lower : text;
  self->any_case = any_case;
  self->entries = everest_strings_new();
  self->spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  self->expressions = g_ptr_array_new_with_free_func((GDestroyNotify)everest_posix_regex_free);

  for (const char *at = text ? text : ""; *(at += strspn(at, BETWEEN));) {
    const char *entry = at;
    at = *at == '"' ? add_quoted_entry(self, at) : add_bare_entry(self, at);
    if (!at) {
      everest_error_in_field(
          error, field,
          _("--%s: a bracket or a quote is left open in “%s”; close it, or put the "
            "whole label in double quotes"),
          field, entry);
      return NULL;
    }
    g_ptr_array_add(self->entries, g_strchomp(g_strndup(entry, (gsize)(at - entry))));
  }
  return g_steal_pointer(&self);
}

typedef struct {
  const EverestLabel *labels;
  gsize label_count;
  EverestLabelList *inputs, *outputs;
  GPtrArray *unmatched;
} IoReader;

static regex_t *compile_expression(const EverestLabelList *self, const char *text, int syntax)
{
  return everest_posix_regex_new(text, syntax | (self->any_case ? REG_ICASE : 0), nullptr);
}

static bool matches_some_label(const IoReader *reader, const regex_t *expression)
{
  for (gsize i = 0; expression && i < reader->label_count; i++)
    if (everest_posix_regex_matches(expression, reader->labels[i].spelling) ||
        everest_posix_regex_matches(expression, reader->labels[i].name))
      return true;
  return false;
}

/* CADP's expressions are basic ones, in which "r1(d1)" means itself. One that matches no label so,
 * and has an operator of extended expressions, is read as an extended one; but not ".*|.*", which
 * would then match any label. */
static gboolean add_io_line(const IoReader *reader, EverestLabelList *self, char *line,
                            EverestPlace place, GError **error)
{
  gsize length = strlen(line);
  if (length > MAX_EXPRESSION_BYTES)
    return everest_error_at(error, place, _("this expression is longer than %d bytes; split it"),
                            MAX_EXPRESSION_BYTES);
  if (length >= 2 && line[0] == '"' && line[length - 1] == '"') {
    line[length - 1] = '\0';
    line++;
  }
  if (everest_posix_regex_is_too_large(line))
    return everest_error_at(
        error, place,
        _("with its repeats written out, this expression is longer than %s bytes; use * for a large count"),
        everest_count(EVEREST_MAX_POSIX_REGEX_SIZE).text);
  g_autofree char *sorted = everest_multi_action_normalise(line);
  regex_t *expression = compile_expression(self, sorted, 0);
  bool is_matched = matches_some_label(reader, expression);
  g_autoptr(regex_t) extended =
      !is_matched && strpbrk(line, "|+{") ? compile_expression(self, line, REG_EXTENDED) : nullptr;
  if (extended && !everest_posix_regex_matches(extended, "")) {
    g_clear_pointer(&expression, everest_posix_regex_free);
    expression = g_steal_pointer(&extended);
    is_matched = matches_some_label(reader, expression);
  }
  if (!expression)
    return everest_error_at(error, place, _("“%s” is not a POSIX regular expression"), line);
  g_ptr_array_add(self->expressions, expression);
  if (!is_matched)
    g_ptr_array_add(reader->unmatched, g_strdup(line));
  return TRUE;
}

static gboolean read_io(const IoReader *reader, const char *path, EverestBudget *budget,
                        GError **error)
{
  g_autofree char *text = everest_file_load_text(path, budget, error);
  if (!text)
    return FALSE;
  EverestLabelList *list = NULL;
  EverestPlace place = {.file = path};
  for (char *rest = text; rest;) {
    char *line = g_strstrip(strsep(&rest, "\n"));
    place.line++;
    if (!*line || *line == '#')
      continue;
    if (g_ascii_strcasecmp(line, "input") == 0)
      list = reader->inputs;
    else if (g_ascii_strcasecmp(line, "output") == 0)
      list = reader->outputs;
    else if (!list)
      return everest_error_at(error, place, _("an .io file begins with “input” or “output”"));
    else if (!add_io_line(reader, list, line, place, error))
      return FALSE;
  }
  if (!list)
    return everest_error_at(error, (EverestPlace){.file = path},
                            _("an .io file begins with “input” or “output”"));
  /* A heading alone still gives every label the other direction. */
  if (everest_label_list_is_empty(list))
    g_ptr_array_add(list->expressions, compile_expression(list, "", 0));
  return TRUE;
}

gboolean everest_label_lists_read_io(const char *path, const EverestLabel *labels, gsize count,
                                     EverestLabelList *inputs, EverestLabelList *outputs,
                                     GPtrArray *unmatched, EverestBudget *budget, GError **error)
{
  return read_io(&(IoReader){labels, count, inputs, outputs, unmatched}, path, budget, error) ||
         everest_error_blame(error, "io");
}

gboolean everest_label_list_is_empty(const EverestLabelList *self)
{
  return g_hash_table_size(self->spellings) == 0 && self->expressions->len == 0;
}

static gboolean fits_pattern(char **pieces, const char *text)
{
  if (!g_str_has_prefix(text, *pieces))
    return FALSE;
  for (; pieces[1]; pieces++) {
    text = strstr(text, *pieces);
    if (!text)
      return FALSE;
    text += strlen(*pieces);
  }
  return g_str_has_suffix(text, *pieces);
}

static gboolean fits_any_pattern(const EverestLabelList *self, const char *text)
{
  for (guint i = 0; i < self->patterns->len; i++)
    if (fits_pattern(self->patterns->pdata[i], text))
      return TRUE;
  return FALSE;
}

static gboolean matches_any_expression(const EverestLabelList *self, const char *text)
{
  for (guint i = 0; i < self->expressions->len; i++)
    if (everest_posix_regex_matches(self->expressions->pdata[i], text))
      return TRUE;
  return FALSE;
}

/* The gate is what comes before the values, in "r1(d1)" and "r1 !2". */
static gboolean has_gate_of(const EverestLabelList *self, const char *label)
{
  g_autofree char *gate = g_strndup(label, *label ? 1 + strcspn(label + 1, "(!?") : 0);
  return g_hash_table_contains(self->names, g_strchomp(gate));
}

static EverestMatch match_action(const EverestLabelList *self, const char *spelling,
                                 const char *name)
{
  /* Several actions have no one gate. */
  g_autoptr(GPtrArray) actions = everest_multi_action_split(name);
  if (!actions && (has_gate_of(self, spelling) || has_gate_of(self, name)))
    return EVEREST_MATCH_GATE;
  return fits_any_pattern(self, spelling) || fits_any_pattern(self, name) ? EVEREST_MATCH_PATTERN
                                                                          : EVEREST_MATCH_NONE;
}

static EverestMatch match_all_actions(const EverestLabelList *self, const GPtrArray *actions)
{
  EverestMatch weakest = EVEREST_MATCH_GATE;
  for (guint i = 0; i < actions->len; i++) {
    const char *action = actions->pdata[i];
    EverestMatch match = g_hash_table_contains(self->names, action)
                             ? EVEREST_MATCH_GATE
                             : match_action(self, action, action);
    weakest = MIN(weakest, match);
  }
  return weakest;
}

EverestMatch everest_label_list_match(const EverestLabelList *self, const char *spelling,
                                      const char *name)
{
  if (everest_label_list_is_empty(self))
    return EVEREST_MATCH_NONE;
  g_autofree char *lower_spelling = self->any_case ? g_utf8_strdown(spelling, -1) : NULL;
  g_autofree char *lower_name = self->any_case ? g_utf8_strdown(name, -1) : NULL;
  if (self->any_case) {
    spelling = lower_spelling;
    name = lower_name;
  }
  if (g_hash_table_contains(self->spellings, spelling))
    return EVEREST_MATCH_SPELLING;
  if (g_hash_table_contains(self->names, name))
    return EVEREST_MATCH_NAME;
  g_autoptr(GPtrArray) actions = everest_multi_action_split(spelling);
  EverestMatch match =
      actions ? match_all_actions(self, actions) : match_action(self, spelling, name);
  if (match == EVEREST_MATCH_NONE &&
      (matches_any_expression(self, spelling) || matches_any_expression(self, name)))
    return EVEREST_MATCH_PATTERN;
  return match;
}

bool everest_label_list_matches_any(const EverestLabelList *self, const EverestLabel *labels,
                                    gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (everest_label_list_match(self, labels[i].spelling, labels[i].name) != EVEREST_MATCH_NONE)
      return TRUE;
  return FALSE;
}

static void remove_matching_entries(GPtrArray *entries, gboolean any_case,
                                    const EverestLabel *labels, gsize count)
{
  for (guint i = entries->len; i-- > 0;) {
    g_autoptr(EverestLabelList) alone =
        everest_label_list_parse(entries->pdata[i], any_case, "", nullptr);
    if (everest_label_list_matches_any(alone, labels, count))
      g_ptr_array_remove_index(entries, i);
  }
}

void everest_label_entries_remove_matching(GPtrArray *entries, const EverestLabel *labels,
                                           gsize count)
{
  remove_matching_entries(entries, false, labels, count);
}

GPtrArray *everest_label_list_unmatched(const EverestLabelList *self, const EverestLabel *labels,
                                        gsize count)
{
  GPtrArray *unmatched = everest_strings_new();
  for (guint i = 0; i < MIN(self->entries->len, MOST_ENTRIES_CHECKED); i++)
    g_ptr_array_add(unmatched, g_strdup(self->entries->pdata[i]));
  remove_matching_entries(unmatched, self->any_case, labels, count);
  return unmatched;
}

void everest_label_list_drop_optional_entries(GPtrArray *entries)
{
  for (guint i = entries->len; i-- > 0;) {
    const char *entry = entries->pdata[i];
    if (*entry == '"' || everest_label_is_tau(entry) || g_str_equal(entry, "i"))
      g_ptr_array_remove_index(entries, i);
  }
}

void everest_label_list_append_exact(GString *list, const char *spelling)
{
  g_string_append(list, list->len ? ", \"" : "\"");
  for (const char *at = spelling; *at; at++) {
    if (*at == '"')
      g_string_append_c(list, '"');
    g_string_append_c(list, *at);
  }
  g_string_append_c(list, '"');
}
