#include "jobs/model-input.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "parser/format.h"
#include "parser/mermaid/markdown.h"

EverestModelInput *everest_model_inputs_new(char *const *paths, gsize count)
{
  EverestModelInput *inputs = g_new0(EverestModelInput, count + 1);
  for (gsize i = 0; i < count; i++)
    inputs[i].path = paths[i];
  return inputs;
}

EverestLts *everest_model_input_load(EverestModelInput input, const char *field,
                                     const EverestLabelOptions *labels, EverestBudget *budget,
                                     GError **error)
{
  if (input.model)
    return everest_lts_ref(input.model);
  EverestLts *model = NULL;
  if (input.path && *input.path)
    model = everest_model_load(input.path, labels, budget, error);
  else
    everest_error_set(error, EVEREST_ERROR_INPUT, _("a model's file name is empty; choose a file"));
  if (!model)
    everest_error_blame(error, field);
  return model;
}

EverestLts *everest_model_input_load_for_testing(EverestModelInput input, const char *field,
                                                 const EverestLabelOptions *labels,
                                                 EverestBudget *budget, GError **error)
{
  g_autoptr(EverestLts) model = everest_model_input_load(input, field, labels, budget, error);
  return model ? everest_lts_skip_initial_output(model) : nullptr;
}

EverestSource *everest_model_input_open_for_testing(EverestModelInput input, const char *field,
                                                    const EverestLabelOptions *labels,
                                                    EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSource) source = nullptr;
  if (!input.model && input.path && *input.path) {
    source = everest_model_open(input.path, labels, budget, error);
    if (!source || !source->lts || !source->lts->is_moore)
      return g_steal_pointer(&source);
    input.model = source->lts;
  }
  g_autoptr(EverestLts) model =
      everest_model_input_load_for_testing(input, field, labels, budget, error);
  return model ? everest_source_new_for_lts(model) : nullptr;
}

/* By its extension, or else by its content. */
static bool is_model_file(const char *path, const char *const *extensions)
{
  g_autofree char *name = g_path_get_basename(path);
  /* A README may show the specification, so it is a model only when it is named explicitly. */
  if (everest_format_find(name) == &everest_markdown_format) {
    if (*name == '.' || !g_ascii_strncasecmp(name, "README.", 7))
      return false;
    g_autofree char *text = everest_file_try_load_text(path);
    if (text && (everest_markdown_has_state_diagram(text) || everest_plantuml_format.probe(text)))
      return true;
  } else if (everest_file_is_listed(name, extensions)) {
    return true;
  }
  g_autoptr(EverestInput) input = *name != '.' && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                      ? everest_input_open(path, nullptr, nullptr)
                                      : nullptr;
  g_autofree char *prefix =
      input ? everest_input_peek(input, EVEREST_PROBE_BYTES, nullptr) : nullptr;
  for (auto format = everest_formats; prefix && *format; format++)
    if ((*format)->probe(prefix) == EVEREST_PROBE_STRONG)
      return true;
  return false;
}

GPtrArray *everest_models_in_folder(const char *folder, GError **error)
{
  return everest_directory_list_models(folder, nullptr, error);
}

GPtrArray *everest_directory_list_models(const char *directory, GPtrArray *skipped_names,
                                         GError **error)
{
  g_auto(GStrv) extensions = everest_model_extensions();
  g_autoptr(GPtrArray) entries = everest_file_list(directory, nullptr, error);
  g_autoptr(GPtrArray) paths = entries ? everest_strings_new() : nullptr;
  for (guint i = 0; entries && i < entries->len; i++)
    if (is_model_file(entries->pdata[i], (const char *const *)extensions))
      g_ptr_array_add(paths, g_strdup(entries->pdata[i]));
    else if (skipped_names)
      g_ptr_array_add(skipped_names, g_filename_display_basename(entries->pdata[i]));
  if (!paths || paths->len)
    return g_steal_pointer(&paths);
  g_autofree char *known = g_strjoinv(" ", extensions);
  everest_error_at(error, (EverestPlace){.file = directory}, _("this folder holds no model (%s)"),
                   known);
  return NULL;
}
