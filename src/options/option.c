#include "options/option.h"

#include "base/string-list.h"

static void *add_allocation(GPtrArray *strings, void *allocation)
{
  g_ptr_array_add(strings, allocation);
  return allocation;
}

static void store_number(const EverestOptionSpec *spec, void *member, guint64 number)
{
  if (spec->type == EVEREST_OPTION_SECONDS)
    *(double *)member = (double)number;
  else if (spec->size == sizeof(guint64))
    *(guint64 *)member = number;
  else
    *(guint32 *)member = (guint32)(number ^ number >> 32);
}

static bool parse_integer(const EverestOptionSpec *spec, const char *text, void *member,
                          GError **error)
{
  guint64 number, maximum = spec->type == EVEREST_OPTION_SEED ? G_MAXUINT64 : spec->range.max;
  if (!g_ascii_string_to_unsigned(text, 10, spec->range.min, maximum, &number, nullptr))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("“%s” is not a whole number from %s to %s"), text,
                             everest_count(spec->range.min).text, everest_count(maximum).text);
  store_number(spec, member, number);
  return true;
}

static bool parse_seconds(const EverestOptionSpec *spec, const char *text, double *seconds,
                          GError **error)
{
  char *end;
  *seconds = g_strtod(text, &end);
  return (*text && !*end && (spec->excludes_zero ? *seconds > 0 : *seconds >= 0)) ||
         everest_error_set(error, EVEREST_ERROR_INPUT,
                           spec->excludes_zero ? _("“%s” is not a number above zero")
                                               : _("“%s” is not zero or a positive number"),
                           text);
}

static bool parse_choice(const char *choices, const char *text, guint *index, GError **error)
{
  g_auto(GStrv) names = g_strsplit(choices, "|", -1);
  for (*index = 0; names[*index]; ++*index)
    if (g_ascii_strcasecmp(text, names[*index]) == 0)
      return true;
  g_autofree char *last = g_steal_pointer(&names[--*index]);
  g_autofree char *others = g_strjoinv(", ", names);
  return everest_error_set(error, EVEREST_ERROR_INPUT, _("“%s” is unknown; choose %s or %s"), text,
                           others, last);
}

static char *join_values(char *const *values, const char *separator)
{
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  for (; *values; values++)
    if (!everest_string_is_blank(*values))
      g_ptr_array_add(items, *values);
  return everest_strings_join(items, separator);
}

static bool parse_values(const EverestOptionSpec *spec, char *const *values, void *member,
                         GPtrArray *strings, GError **error)
{
  const char *text = values[0];
  if (values[1] && !spec->separator && spec->type != EVEREST_OPTION_LIST)
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("it takes one value, but is given both “%s” and “%s”"), text,
                             values[1]);
  switch (spec->type) {
  case EVEREST_OPTION_FLAG:
    store_number(spec, member, 1);
    break;
  case EVEREST_OPTION_INTEGER:
  case EVEREST_OPTION_SEED:
    return parse_integer(spec, text, member, error);
  case EVEREST_OPTION_SECONDS:
    return parse_seconds(spec, text, member, error);
  case EVEREST_OPTION_CHOICE:
    return parse_choice(spec->choices, text, member, error);
  case EVEREST_OPTION_TEXT:
  case EVEREST_OPTION_PATH:
    *(char **)member = add_allocation(
        strings, spec->separator ? join_values(values, spec->separator) : g_strdup(text));
    break;
  case EVEREST_OPTION_LIST:
    *(GStrv *)member = add_allocation(strings, g_strdupv((GStrv)values));
    for (GStrv item = *(GStrv *)member; *item; item++)
      add_allocation(strings, *item);
    break;
  case EVEREST_OPTION_CUSTOM:
    return spec->parse(text, member, error);
  }
  return true;
}

bool everest_option_parse(const EverestOptionSpec *spec, char *const *values, void *request,
                          GPtrArray *strings, GError **error)
{
  void *member = G_STRUCT_MEMBER_P(request, spec->offset);
  if (values)
    return parse_values(spec, values, member, strings, error) ||
           everest_error_blame(error, spec->name);
  if (spec->default_value && !spec->zero_if_unset)
    store_number(spec, member, spec->default_value);
  return true;
}

const EverestOptionSpec *everest_option_find_conflict(const EverestOptionSpec *spec,
                                                      const void *request)
{
  if (!spec->required_choice)
    return nullptr;
  const EverestOptionSpec *choice = spec - 1;
  while (choice->type != EVEREST_OPTION_CHOICE)
    choice--;
  guint index;
  parse_choice(choice->choices, spec->required_choice, &index, nullptr);
  return index == G_STRUCT_MEMBER(guint, request, choice->offset) ? nullptr : choice;
}

double everest_parse_stored_number(const char *text)
{
  return g_str_equal(text, "true") ? 1 : g_ascii_strtod(text, nullptr);
}

/* Translates stored text to command-line values; nullptr stands for the default. */
static GStrv convert_stored_text(const EverestOptionSpec *spec, const char *text)
{
  if (everest_string_is_blank(text) ||
      (spec->type == EVEREST_OPTION_FLAG && !(everest_parse_stored_number(text) > 0)))
    return nullptr;
  GStrv values = g_strsplit(text, ";", spec->type == EVEREST_OPTION_LIST ? -1 : 1);
  /* Errors in a text with a separator have columns, which trimming would shift. */
  for (GStrv value = values; *value && spec->type != EVEREST_OPTION_PATH && !spec->separator;
       value++)
    g_strstrip(*value);
  return values;
}

bool everest_options_load(const EverestOptionSpec *table, GHashTable *fields, void *request,
                          GPtrArray *strings, GError **error)
{
  bool is_valid = true;
  for (const EverestOptionSpec *spec = table; spec->name; spec++) {
    g_auto(GStrv) values = spec->field && !everest_option_find_conflict(spec, request)
                               ? convert_stored_text(spec, g_hash_table_lookup(fields, spec->field))
                               : nullptr;
    EverestOptionSpec stored = *spec;
    if (spec->type == EVEREST_OPTION_CHOICE) {
      stored.type = EVEREST_OPTION_INTEGER;
      for (const char *bar = spec->choices; (bar = strchr(bar, '|')); bar++)
        stored.range.max++;
    }
    is_valid &= everest_option_parse(&stored, values, request, strings, is_valid ? error : nullptr);
  }
  return is_valid;
}
