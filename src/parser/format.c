#include "parser/format.h"

#include "base/file.h"

#define FORMAT_ADDRESS(name) &everest_##name##_format,
const EverestFormat *const everest_formats[] = {EVEREST_FORMATS(FORMAT_ADDRESS) nullptr};

const EverestFormat *everest_format_find(const char *path)
{
  if (everest_path_find_selector(path))
    return &everest_markdown_format;
  for (auto format = everest_formats; *format; format++)
    for (auto extension = (*format)->extensions; *extension; extension++)
      if (everest_file_has_extension(path, *extension))
        return *format;
  return nullptr;
}

/* Whether a file with the extension of `format` may hold another format's text. */
static bool allows_other_content(const EverestFormat *format, const char *path)
{
  /* PlantUML's probe misses a diagram without @startuml. */
  return format->build_chart && format != &everest_plantuml_format &&
         (!everest_path_find_selector(path) || g_file_test(path, G_FILE_TEST_EXISTS));
}

/* `default_format` wins if it recognises `prefix`, or if no format does. */
static const EverestFormat *probe_formats(const char *prefix, const EverestFormat *default_format)
{
  if (default_format && default_format->probe(prefix) != EVEREST_PROBE_NONE)
    return default_format;
  const EverestFormat *best = default_format ? default_format : everest_formats[0];
  EverestProbeScore best_score = EVEREST_PROBE_NONE;
  for (auto format = everest_formats; *format; format++) {
    EverestProbeScore score = (*format)->probe(prefix);
    if (score > best_score) {
      best = *format;
      best_score = score;
    }
  }
  return best;
}

char *everest_format_peek(const EverestFormat *format, EverestInput *input, GError **error)
{
  /* A diagram may be anywhere in a Markdown file. */
  gsize size = format == &everest_markdown_format ? everest_input_size(input) : 0;
  return everest_input_peek(input, CLAMP(size, EVEREST_PROBE_BYTES, EVEREST_MAX_TEXT_BYTES), error);
}

const EverestFormat *everest_format_detect(EverestInput *input, GError **error)
{
  const char *path = everest_input_path(input);
  const EverestFormat *format = everest_format_find(path);
  if (!format || allows_other_content(format, path)) {
    g_autofree char *prefix = everest_format_peek(format, input, error);
    if (!prefix)
      return nullptr;
    format = probe_formats(prefix, format);
  }
  return format->select_dialect ? format->select_dialect(input, error) : format;
}

GStrv everest_model_extensions(void)
{
  g_autoptr(GStrvBuilder) extensions = g_strv_builder_new();
  for (auto format = everest_formats; *format; format++)
    if (!(*format)->has_generic_extension)
      g_strv_builder_addv(extensions, (const char **)(*format)->extensions);
  return g_strv_builder_end(extensions);
}
