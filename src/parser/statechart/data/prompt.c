#include "parser/statechart/data/prompt.h"

#include "base/i18n.h"
#include "base/string-list.h"
#include "parser/statechart/data/call.h"

void everest_prompt_free(EverestPrompt *self)
{
  for (gsize i = 0; i < self->arguments.len; i++) {
    g_free(self->arguments.data[i].name);
    g_free(self->arguments.data[i].value);
    g_ptr_array_unref(self->arguments.data[i].choices);
  }
  everest_vec_clear(&self->arguments);
  g_ptr_array_unref(self->guards);
  g_free(self->gate);
  g_free(self->label);
  g_free(self);
}

char *everest_prompt_format_label(const EverestPrompt *self, const GPtrArray *values)
{
  g_autofree char *joined = everest_strings_join(values, ",");
  return g_strdup_printf("%s(%s)", self->gate, joined);
}

/* Every argument is fixed at its value in `label`. */
static EverestPrompt *create_prompt(const char *label)
{
  g_auto(EverestCall) call = {};
  everest_call_split(&call, label);
  EverestPrompt *self = g_new0(EverestPrompt, 1);
  self->gate = g_strdup(call.text);
  self->guards = everest_strings_new();
  for (gsize i = 0; i < call.arguments.len; i++)
    everest_vec_push(&self->arguments,
                     (EverestPromptArgument){.value = g_strdup(call.arguments.data[i]),
                                             .choices = everest_strings_new(),
                                             .range = {G_MAXINT64, G_MININT64}});
  return self;
}

static void set_label(EverestPrompt *self)
{
  g_autoptr(GPtrArray) texts = everest_strings_new();
  for (gsize i = 0; i < self->arguments.len; i++) {
    const EverestPromptArgument *argument = &self->arguments.data[i];
    everest_strings_add(texts, "%s", argument->name ? argument->name : argument->value);
  }
  self->label = everest_prompt_format_label(self, texts);
}

static void set_domain(EverestPromptArgument *argument, const EverestDomain *domain,
                       const EverestInterner *symbols)
{
  argument->range = domain->range;
  for (guint64 i = 0; domain->type != EVEREST_TYPE_INT && i < everest_domain_count_values(domain);
       i++) {
    GString *text = g_string_new(nullptr);
    everest_value_append(text, domain->type, everest_domain_get_value(domain, i), symbols);
    g_ptr_array_add(argument->choices, g_string_free(text, FALSE));
  }
}

EverestPrompt *everest_prompt_new_for_action(const EverestChartData *data,
                                             const EverestChartAction *action, const char *label)
{
  EverestPrompt *self = create_prompt(label);
  for (gsize i = 0; i < MIN(self->arguments.len, action->arguments.len); i++) {
    const EverestChartArgument *argument = &action->arguments.data[i];
    if (argument->value)
      continue;
    self->arguments.data[i].name = g_strdup(argument->name);
    set_domain(&self->arguments.data[i], &argument->domain, &data->symbols);
  }
  set_label(self);
  return self;
}

/* `values` are the distinct values of `argument`. */
static void infer_domain(EverestPromptArgument *argument, const EverestInterner *values)
{
  bool is_integer = true;
  for (guint32 i = 0; i < everest_interner_count(values) && is_integer; i++) {
    const char *text = everest_interner_string(values, i);
    gint64 value = 0;
    char canonical[24];
    is_integer = g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &value, nullptr);
    g_snprintf(canonical, sizeof canonical, "%" G_GINT64_FORMAT, value);
    is_integer &= g_str_equal(canonical, text); /* "007" cannot be entered as a number */
    argument->range =
        (EverestRange){MIN(value, argument->range.low), MAX(value, argument->range.high)};
  }
  for (guint32 i = 0; i < everest_interner_count(values) && !is_integer; i++)
    g_ptr_array_add(argument->choices, g_strdup(everest_interner_string(values, i)));
}

EverestPrompt *everest_prompt_new_for_labels(const GPtrArray *labels, const char *const *names)
{
  EverestPrompt *self = create_prompt(labels->pdata[0]);
  g_autofree EverestInterner *values = g_new0(EverestInterner, self->arguments.len);
  g_auto(EverestCall) call = {};
  for (guint i = 0; i < labels->len; i++) {
    everest_call_split(&call, labels->pdata[i]);
    for (gsize k = 0; k < self->arguments.len; k++)
      everest_interner_add_string(&values[k], call.arguments.data[k],
                                  strlen(call.arguments.data[k]));
  }
  for (gsize i = 0; i < self->arguments.len; i++) {
    EverestPromptArgument *argument = &self->arguments.data[i];
    if (everest_interner_count(&values[i]) > 1) {
      /* Translators: the name of an unnamed parameter, with its position. */
      argument->name =
          names && *names[i] ? g_strdup(names[i]) : g_strdup_printf(_("value%u"), (guint)i + 1);
      infer_domain(argument, &values[i]);
    }
    everest_interner_clear(&values[i]);
  }
  set_label(self);
  return self;
}

GHashTable *everest_parameter_names_new()
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
}

static char *format_key(const char *gate, gsize argument_count)
{
  return g_strdup_printf("%s/%zu", everest_label_skip_marker(gate), argument_count);
}

void everest_parameter_names_add_chart(GHashTable *names, const EverestChart *chart)
{
  for (gsize i = 0; i < chart->data->actions.len; i++) {
    const EverestChartAction *action = &chart->data->actions.data[i];
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool has_parameter = false;
    for (gsize k = 0; k < action->arguments.len; k++) {
      const EverestChartArgument *argument = &action->arguments.data[k];
      has_parameter |= !argument->value;
      g_strv_builder_add(builder, argument->value ? "" : argument->name);
    }
    if (has_parameter && !everest_parameter_names_find(names, action->name, action->arguments.len))
      g_hash_table_insert(names, format_key(action->name, action->arguments.len),
                          g_strv_builder_end(builder));
  }
}

const char *const *everest_parameter_names_find(GHashTable *names, const char *gate,
                                                gsize argument_count)
{
  g_autofree char *key = format_key(gate, argument_count);
  return g_hash_table_lookup(names, key);
}
