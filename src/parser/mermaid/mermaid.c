/* The registry's entries for Mermaid, in a file of its own and in Markdown. */
#include "parser/format.h"
#include "parser/mermaid/flat.h"
#include "parser/mermaid/markdown.h"
#include "parser/mermaid/nesting.h"
#include "parser/mermaid/text.h"

static bool build_from_source(EverestChart *chart, EverestMermaidSource source,
                              EverestBudget *budget, GError **error)
{
  g_auto(EverestStatements) statements = {};
  EverestMermaidOutput output = {chart->strings, chart->notes, chart, &statements};
  if (!everest_mermaid_parse(source, output, budget, error))
    return false;
  for (gsize i = 0; i < statements.len; i++) {
    const char **text = &statements.data[i].text;
    g_autofree char *plain =
        *text && strpbrk(*text, "#&<*\\") ? everest_mermaid_strip_markup(*text) : nullptr;
    if (plain)
      *text = g_string_chunk_insert(chart->strings, plain);
  }
  return everest_mermaid_nest_states(chart, &statements, error) &&
         everest_chart_resolve(chart, &statements, budget, error);
}

static bool build_chart(EverestChart *chart, const char *text, EverestBudget *budget,
                        GError **error)
{
  return build_from_source(chart, (EverestMermaidSource){text, {chart->path, 1, 0}}, budget, error);
}

static bool build_markdown_chart(EverestChart *chart, const char *text, EverestBudget *budget,
                                 GError **error)
{
  EverestPlace start = {.file = chart->path};
  g_autofree char *diagram = everest_markdown_extract_diagram(start.file, text, &start.line, error);
  return diagram && build_from_source(chart, (EverestMermaidSource){diagram, start}, budget, error);
}

static EverestLts *read_flat(EverestInput *input, const EverestLabelOptions *labels,
                             EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_input_read_text(input, error);
  EverestMermaidSource source = {text, {everest_input_path(input), 1, 0}};
  return text ? everest_mermaid_read_flat(source, labels, budget, error) : nullptr;
}

static EverestLts *read_markdown_flat(EverestInput *input, const EverestLabelOptions *labels,
                                      EverestBudget *budget, GError **error)
{
  EverestPlace start = {.file = everest_input_path(input)};
  g_autofree char *text = everest_input_read_text(input, error);
  g_autofree char *diagram =
      text ? everest_markdown_extract_diagram(start.file, text, &start.line, error) : nullptr;
  EverestMermaidSource source = {diagram, start};
  return diagram ? everest_mermaid_read_flat(source, labels, budget, error) : nullptr;
}

static EverestProbeScore probe_mermaid(const char *prefix)
{
  return everest_mermaid_is_state_diagram(prefix) ? EVEREST_PROBE_STRONG : EVEREST_PROBE_NONE;
}

static EverestProbeScore probe_markdown(const char *prefix)
{
  return everest_markdown_has_state_diagram(prefix) ? EVEREST_PROBE_WEAK : EVEREST_PROBE_NONE;
}

static const EverestFormat *select_dialect(EverestInput *input, GError **error)
{
  static const EverestFormat FLAT = {"Mermaid", {".mmd"}, probe_mermaid, .read = read_flat};
  g_autofree char *prefix = everest_input_peek(input, EVEREST_PROBE_BYTES, error);
  if (!prefix)
    return nullptr;
  return everest_mermaid_is_verbatim(prefix) ? &FLAT : &everest_mermaid_format;
}

static const EverestFormat *select_markdown_dialect(EverestInput *input, GError **error)
{
  static const EverestFormat FLAT = {
      "Markdown", {".md"}, probe_markdown, .read = read_markdown_flat};
  g_autofree char *text = everest_format_peek(&everest_markdown_format, input, error);
  if (!text)
    return nullptr;
  guint64 first_line = 0;
  g_autofree char *diagram =
      everest_markdown_extract_diagram(everest_input_path(input), text, &first_line, nullptr);
  return diagram && everest_mermaid_is_verbatim(diagram) ? &FLAT : &everest_markdown_format;
}

const EverestFormat everest_mermaid_format = {"Mermaid",
                                              {".mmd", ".mermaid"},
                                              probe_mermaid,
                                              .build_chart = build_chart,
                                              .write = everest_mermaid_write,
                                              .check_portability =
                                                  everest_mermaid_check_portability,
                                              .select_dialect = select_dialect};

/* It has no writer, which would replace the rest of the document. */
const EverestFormat everest_markdown_format = {"Markdown",
                                               {".md", ".markdown"},
                                               probe_markdown,
                                               .build_chart = build_markdown_chart,
                                               .select_dialect = select_markdown_dialect};
