#include "parser/unsupported.h"

#include "base/file.h"
#include "base/i18n.h"
#include "parser/mermaid/syntax.h"

#define XML_ELEMENT(name) "\\A\\s*(?=<)(?s:.*?)<(\\w+:)?" name "[\\s>]"
#define LINE_START "(?m)^[ \\t]*"
/* GraphWalker's files have the key "models". */
#define JSON_OBJECT "(?s)\\A\\s*\\{(?!.*\"models\"\\s*:)"
#define JSON_KEY(name) "(?=.*\"" name "\"\\s*:)"
/* At the header of a Mermaid diagram. */
#define MERMAID_TYPES                                                                               \
  "\\A((flowchart|graph)(?=[ \\t]+(TB|TD|BT|LR|RL)\\b|[ \\t]*\\r?\\n)|\\w+Diagram|\\w+-beta|gantt|" \
  "pie|journey|gitGraph|mindmap|timeline|quadrantChart|kanban|zenuml|C4\\w+)\\b"

static const struct {
  const char *name, *extension, *pattern;
} FORMATS[] = {
    {"SCXML", ".scxml", XML_ELEMENT("scxml")},
    {"JFLAP", ".jff", XML_ELEMENT("structure>\\s*<type>\\w+</type")},
    {"UPPAAL", ".xta", XML_ELEMENT("nta")},
    {"XMI", ".xmi", XML_ELEMENT("XMI")},
    {"PNML", ".pnml", XML_ELEMENT("pnml")},
    {"BPMN", ".bpmn", "\\A\\s*<(?s:.*?)omg\\.org/spec/BPMN"},
    {"draw.io", ".drawio", XML_ELEMENT("(mxfile|mxGraphModel)")},
    {"SVG", ".svg", XML_ELEMENT("svg")},
    {"PDF", ".pdf", "\\A%PDF-"},
    {"PNG", ".png", "\\A\\x89PNG"},
    {"mCRL2", ".mcrl2", LINE_START "act\\s(?s:.*?)^[ \\t]*(proc|init)\\s"},
    {"mCRL2 LPS", ".lps", nullptr},
    {"CADP BCG", ".bcg", nullptr},
    {"LNT", ".lnt", nullptr},
    {"Promela", ".pml", LINE_START "(active\\s+)?proctype\\s"},
    {"SMV", ".smv", LINE_START "MODULE\\s+main\\b"},
    {"TLA+", ".tla", LINE_START "-{4,}+ *MODULE\\s"},
    {"XState", nullptr, JSON_OBJECT JSON_KEY("states") JSON_KEY("(initial|on)")},
    {"Amazon States Language", ".asl.json", JSON_OBJECT JSON_KEY("StartAt")},
    {"Stateflow", ".slx", nullptr},
};

static const char *find_format_name(const char *path, const char *prefix)
{
  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++)
    if (FORMATS[i].extension && everest_file_has_extension(path, FORMATS[i].extension))
      return FORMATS[i].name;
  /* A short prefix bounds the time of the patterns that are quadratic. */
  constexpr gsize MATCHED_BYTES = 4096;
  g_autofree char *start = g_strndup(prefix, MATCHED_BYTES);
  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++)
    if (FORMATS[i].pattern && g_regex_match_simple(FORMATS[i].pattern, start, G_REGEX_RAW, 0))
      return FORMATS[i].name;
  return nullptr;
}

bool everest_format_check_supported(const char *path, const char *prefix, EverestPlace location,
                                    GError **error)
{
  const char *header = everest_mermaid_find_header(prefix);
  if (g_regex_match_simple(MERMAID_TYPES, header, G_REGEX_RAW, 0)) {
    g_autofree char *type = g_str_has_prefix(header, "graph")
                                ? g_strdup("flowchart")
                                : g_strndup(header, strspn(header, G_CSET_a_2_z G_CSET_A_2_Z "4"));
    return everest_error_at(error, location,
                            _("this is a Mermaid diagram of the type “%s”; only state diagrams "
                              "(“stateDiagram-v2”) are models"),
                            type);
  }
  const char *name = find_format_name(path, prefix);
  return !name || everest_error_at(error, location,
                                   _("the format of this file is %s, which Everest does not read; "
                                     "export the model as .aut or DOT"),
                                   name);
}
