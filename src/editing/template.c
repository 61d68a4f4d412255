#include "editing/template.h"

static const struct {
  const EverestFormat *format;
  const char *text; /* "$" stands for the state prefix */
} TEMPLATES[] = {
    {&everest_aut_format, "des ($0, 0, 1)\n"
                          "\n"
                          "# @position $0 100 100\n"},
    {&everest_dot_format, "digraph model {\n"
                          "  __start0 [label=\"\", shape=none];\n"
                          "  __start0 -> $0;\n"
                          "}\n"
                          "// @position $0 100 100\n"},
    {&everest_plantuml_format, "@startuml\n"
                               "[*] --> Idle\n"
                               "Idle --> Paid : coin\n"
                               "Paid --> Idle : button / tea\n"
                               "@enduml\n"},
    {&everest_mermaid_format, "stateDiagram-v2\n"
                              "    [*] --> Idle\n"
                              "    Idle --> Paid : coin\n"
                              "    Paid --> Idle : button / tea\n"},
    {&everest_lotos_format, "specification Machine [coin_i, tea_o] : noexit\n"
                            "behaviour\n"
                            "  Serve [coin_i, tea_o]\n"
                            "where\n"
                            "  process Serve [coin_i, tea_o] : noexit :=\n"
                            "    coin_i; tea_o; Serve [coin_i, tea_o]\n"
                            "  endproc\n"
                            "endspec\n"},
};

char *everest_template_expand(const EverestFormat *format, const char *state_prefix)
{
  for (gsize i = 0; i < G_N_ELEMENTS(TEMPLATES); i++)
    if (TEMPLATES[i].format == format) {
      GString *text = g_string_new(TEMPLATES[i].text);
      g_string_replace(text, "$", state_prefix, 0);
      return g_string_free(text, false);
    }
  return nullptr;
}
