#include "verification/variables.h"

constexpr gsize MAX_STATES_READ = 10000;
constexpr guint MAX_VALUES_LISTED = 5;

static const char ELLIPSIS[] = "…";

static void free_variable(gpointer data)
{
  g_autofree EverestVariableValues *variable = data;
  g_free(variable->name);
  g_ptr_array_unref(variable->values);
}

/* Returns the length of `name` if `text` starts with "name=", and otherwise 0. */
static gsize measure_name(const char *text)
{
  gsize length = 0;
  while (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] == '.' ||
         (text[length] & 0x80))
    length++;
  return text[length] == '=' ? length : 0;
}

/* Returns the start of " {name=…}", or nullptr. */
static char *find_valuation(const char *text)
{
  char *start = strstr(text, " {");
  while (start && !measure_name(start + 2))
    start = strstr(start + 2, " {");
  const char *end = start ? strrchr(start, '}') : nullptr;
  /* Only the suffix that makes a name distinct may follow. */
  return end && (!end[1] || end[1] == '\'') ? start : nullptr;
}

void everest_state_name_strip_variables(char *state_name)
{
  char *start = find_valuation(state_name);
  if (start)
    *start = '\0';
}

/* `hint` is the likely index: the states of one model list their variables in one order. */
static EverestVariableValues *find_variable(const GPtrArray *variables, guint hint,
                                            const char *name)
{
  for (guint i = 0; i < variables->len; i++) {
    EverestVariableValues *variable = variables->pdata[(hint + i) % variables->len];
    if (g_str_equal(variable->name, name))
      return variable;
  }
  return nullptr;
}

static void add_value(EverestVariableValues *variable, const char *value)
{
  GPtrArray *values = variable->values;
  if (values->len <= MAX_VALUES_LISTED && !everest_strings_contain(values, value))
    g_ptr_array_add(values, g_strdup(values->len < MAX_VALUES_LISTED ? value : ELLIPSIS));
}

/* Overwrites `state_name`. */
static void add_state(GPtrArray *variables, char *state_name)
{
  char *start = find_valuation(state_name);
  if (!start)
    return;
  *strrchr(start, '}') = '\0';
  guint index = 0;
  for (char *name = start + 2; name; index++) {
    char *value = name + measure_name(name);
    *value++ = '\0';
    char *end = strstr(value, ", ");
    while (end && !measure_name(end + 2))
      end = strstr(end + 2, ", ");
    if (end)
      *end = '\0';
    EverestVariableValues *variable = find_variable(variables, index, name);
    if (!variable) {
      variable = g_new(EverestVariableValues, 1);
      *variable = (EverestVariableValues){g_strdup(name), everest_strings_new(), FALSE};
      g_ptr_array_add(variables, variable);
    }
    add_value(variable, value);
    name = end ? end + 2 : nullptr;
  }
}

GPtrArray *everest_variables_collect(const EverestLts *lts, EverestIdSpan states)
{
  GPtrArray *variables = g_ptr_array_new_with_free_func(free_variable);
  for (gsize i = 0; i < MIN(states.len, MAX_STATES_READ); i++) {
    g_autofree char *name = everest_lts_state_name(lts, states.data[i]);
    add_state(variables, name);
  }
  for (guint i = 0; states.len > MAX_STATES_READ && i < variables->len; i++)
    add_value(variables->pdata[i], ELLIPSIS);
  return variables;
}

void everest_variables_mark_changes(GPtrArray *variables, const GPtrArray *previous)
{
  for (guint i = 0; i < variables->len; i++) {
    EverestVariableValues *variable = variables->pdata[i];
    const EverestVariableValues *old = find_variable(previous, i, variable->name);
    variable->is_changed = !old || old->values->len != variable->values->len;
    for (guint k = 0; old && k < old->values->len; k++)
      variable->is_changed |= !everest_strings_contain(variable->values, old->values->pdata[k]);
  }
}
