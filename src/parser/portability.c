#include "parser/portability.h"

#include "base/i18n.h"
#include "model/label-options.h"

constexpr guint MAX_LISTED_NAMES = 8;

bool everest_label_is_lattest_compatible(const char *label)
{
  return everest_label_has_direction_suffix(label) && !strpbrk(label, "\"(), \t\n");
}

bool everest_state_is_aalpy_compatible(const char *name)
{
  static const char *const KEYWORDS[] = {"node", "edge", "graph", "digraph", "subgraph", "strict"};
  for (gsize i = 0; i < G_N_ELEMENTS(KEYWORDS); i++)
    if (!g_ascii_strcasecmp(name, KEYWORDS[i]))
      return false;
  for (const char *at = name; *at; at = g_utf8_next_char(at))
    if (*at != '_' && !g_unichar_isalnum(g_utf8_get_char(at)))
      return false;
  return *name && !strstr(name, "__start") &&
         (!g_ascii_isdigit(*name) || !name[strspn(name, "0123456789")]);
}

/* mCRL2 ends a label at its first quote, and parses it as a multi-action. */
static bool is_mcrl2_compatible(const char *label)
{
  gssize depth = 0;
  for (const char *at = label; *at && depth >= 0; at++)
    depth += (*at == '(') - (*at == ')');
  return depth >= 0 && !strpbrk(label, "\"\n") && (depth || !g_str_has_suffix(label, "|"));
}

static void add_warning(GPtrArray *warnings, const char *path, const char *tool,
                        const GPtrArray *names)
{
  g_autofree char *list = everest_strings_summarise(names, MAX_LISTED_NAMES);
  if (names->len)
    everest_strings_add(warnings,
                        everest_ngettext("%s: %s cannot read this name: %s",
                                         "%s: %s cannot read these names: %s", names->len),
                        path, tool, list);
}

void everest_aut_check_portability(const EverestLts *lts, const char *path, GPtrArray *warnings)
{
  const EverestAlphabet *alphabet = lts->alphabet;
  g_autoptr(GPtrArray) labels = everest_labels_for_writing(alphabet, "tau");
  g_autoptr(GPtrArray) mcrl2 = everest_strings_new(), lattest = everest_strings_new();
  bool is_for_lattest = everest_labels_have_direction_suffixes(alphabet, labels);
  g_autofree bool *is_used = g_new0(bool, alphabet->count);
  for (guint32 i = 0; is_for_lattest && i < everest_lts_edge_count(lts); i++)
    is_used[lts->edges[i].label] = true;
  for (EverestLabelId id = 0; id < alphabet->count; id++) {
    const char *label = labels->pdata[id];
    if (!is_mcrl2_compatible(label))
      everest_strings_add(mcrl2, "“%s”", label);
    if (is_used[id] && !everest_label_is_lattest_compatible(label))
      everest_strings_add(lattest, "“%s”", label);
  }
  add_warning(warnings, path, "mCRL2", mcrl2);
  add_warning(warnings, path, "Lattest", lattest);
}

/* AALpy resolves no escape and no entity, and takes a line with "->" for an edge. */
static bool is_aalpy_compatible(const EverestLabel *label, bool is_moore)
{
  bool is_input = label->kind == EVEREST_LABEL_INPUT;
  if (strpbrk(label->name, "\"\\\n") || g_regex_match_simple("&[#\\w]*;", label->name, 0, 0))
    return false;
  if (!is_input && everest_label_is_silence(label->name))
    return false;
  if (is_moore && !is_input)
    return !strpbrk(label->name, "|{}<>");
  return !is_input || !strchr(label->name, '/');
}

void everest_dot_check_portability(const EverestLts *lts, const char *path, GPtrArray *warnings)
{
  if ((!lts->mealy && !lts->is_moore) || lts->alphabet->type != EVEREST_MODEL_IOLTS)
    return;
  g_autoptr(GPtrArray) names = everest_strings_new();
  for (EverestLabelId id = EVEREST_TAU + 1; id < lts->alphabet->delta; id++)
    if (!is_aalpy_compatible(&lts->alphabet->labels[id], lts->is_moore))
      everest_strings_add(names, "“%s”", lts->alphabet->labels[id].name);
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    g_autofree char *name = everest_lts_state_name(lts, state);
    if (!everest_lts_is_transient(lts, state) && !everest_state_is_aalpy_compatible(name))
      everest_strings_add(names, "“%s”", name);
  }
  add_warning(warnings, path, "AALpy", names);
}
