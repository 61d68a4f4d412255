#include "jobs/internal/learn-inputs.h"

#include "base/i18n.h"
#include "model/label-list.h"
#include "sut/mapping/mapping.h"

EverestLts *everest_learn_load_model(const EverestLearnRequest *request, EverestModelInput input,
                                     const char *field, EverestBudget *budget, GError **error)
{
  EverestLabelOptions labels = *request->labels;
  labels.inputs = nullptr;
  g_autoptr(GError) cause = nullptr;
  g_autoptr(EverestLts) model = everest_model_input_load(input, field, &labels, budget, &cause);
  if (request->labels->inputs && g_error_matches(cause, EVEREST_ERROR, EVEREST_ERROR_INPUT)) {
    g_clear_error(&cause);
    model = everest_model_input_load(input, field, request->labels, budget, &cause);
  }
  if (!model)
    g_propagate_error(error, g_steal_pointer(&cause));
  else if (model->alphabet->type != EVEREST_MODEL_IOLTS)
    everest_error_in_field(error, field,
                           _("learning needs inputs and outputs, which an LTS does not have"));
  else
    return g_steal_pointer(&model);
  return nullptr;
}

static void add_input(GArray *labels, GStringChunk *strings, const char *name)
{
  const char *copy = g_string_chunk_insert(strings, name);
  g_array_append_val(labels, ((EverestLabel){EVEREST_LABEL_INPUT, copy, copy, nullptr}));
}

/* Returns the number of entries that take values, or -1 on an error. */
static int add_mapped_inputs(const EverestLiveOptions *live, GArray *labels, GStringChunk *strings,
                             EverestBudget *budget, GError **error)
{
  g_autoptr(EverestMapping) mapping = everest_mapping_load(live->map, budget, error);
  if (!mapping)
    return -1;
  g_autoptr(GPtrArray) texts = everest_mapping_list_inputs(mapping);
  for (guint i = 0; i < texts->len; i++)
    if (g_strcmp0((char *)texts->pdata[i] + 1, live->reset) != 0)
      add_input(labels, strings, (char *)texts->pdata[i] + 1);
  g_autoptr(GPtrArray) keys = everest_mapping_list_keys(mapping, EVEREST_MAPPING_INPUTS);
  int count = 0;
  for (guint i = 0; i < keys->len; i++)
    count += strstr(keys->pdata[i], "${") != nullptr;
  return count;
}

/* Keeps the `labels` that `text` lists, and adds its other entries as they stand. */
static bool apply_list(const char *text, GArray *labels, GStringChunk *strings, GError **error)
{
  g_autoptr(EverestLabelList) list = everest_label_list_parse(text, false, "inputs", error);
  if (!list)
    return false;
  g_autoptr(GPtrArray) entries =
      everest_label_list_unmatched(list, (void *)labels->data, labels->len);
  for (guint i = labels->len; i-- > 0;)
    if (!everest_label_list_matches_any(list, &g_array_index(labels, EverestLabel, i), 1))
      g_array_remove_index_fast(labels, i);
  for (guint i = 0; i < entries->len; i++) {
    const char *entry = entries->pdata[i];
    g_autoptr(GString) name = g_string_new(entry + (*entry == '?' && entry[1]));
    if (*entry == '"' && name->len > 2)
      g_string_replace(g_string_erase(g_string_truncate(name, name->len - 1), 0, 1), "\"\"", "\"",
                       0);
    else if (strchr(entry, '*'))
      return everest_error_in_field(
          error, "inputs",
          _("the pattern “%s” matches no input; put it in double quotes if it is one"), entry);
    add_input(labels, strings, name->str);
  }
  return true;
}

EverestAlphabet *everest_learn_select_inputs(const EverestLearnRequest *request,
                                             const EverestLts *model, GPtrArray *warnings,
                                             EverestBudget *budget, GError **error)
{
  g_autoptr(GArray) labels = g_array_new(false, false, sizeof(EverestLabel));
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  for (EverestLabelId id = 0; model && id < model->alphabet->count; id++) {
    const EverestLabel *label = &model->alphabet->labels[id];
    bool is_timer = !request->implementation.path && g_str_has_prefix(label->name, "after(");
    if (label->kind == EVEREST_LABEL_INPUT && !is_timer)
      g_array_append_val(labels, *label);
  }
  int valued_count =
      request->live->map ? add_mapped_inputs(request->live, labels, strings, budget, error) : 0;
  bool has_list = !everest_string_is_blank(request->inputs);
  if (valued_count < 0 || (has_list && !apply_list(request->inputs, labels, strings, error)))
    return nullptr;
  for (guint i = 0; has_list && !request->live->map && i < labels->len; i++)
    if (g_strcmp0(g_array_index(labels, EverestLabel, i).name, request->live->reset) == 0) {
      everest_error_in_field(error, "inputs",
                             _("“%s” is the reset line, so it cannot be an input too"),
                             request->live->reset);
      return nullptr;
    }
  if (!labels->len) {
    everest_error_in_field(error, "inputs",
                           _("there are no inputs to learn with; list them, or name a mapping or a "
                             "reference that has some"));
    return nullptr;
  }
  if (valued_count && !has_list && !model)
    everest_strings_add(warnings, "%s",
                        _("The mapping’s inputs with values were left out; list them with their "
                          "values among the inputs."));
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, labels->len);
  return everest_alphabet_new(EVEREST_MODEL_IOLTS, (void *)labels->data, labels->len, ids);
}
