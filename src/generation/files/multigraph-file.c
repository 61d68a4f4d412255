#include "base/error.h"
#include "base/i18n.h"
#include "generation/files/formats.h"
#include "parser/aut/aut.h"

static const char HEADING[] = "Max IUT states";
static const char RULE[] = "#######################################################";

constexpr int SHORTEST_RULE = 20;

gboolean everest_suite_model_write(FILE *stream, const EverestLts *lts, EverestBudget *budget,
                                   GError **error)
{
  const EverestAlphabet *own = lts->alphabet;
  g_autofree EverestLabel *labels = g_memdup2(own->labels, own->count * sizeof *labels);
  for (EverestLabelId id = 1; id < own->delta; id++)
    labels[id].spelling = labels[id].text;
  EverestAlphabet alphabet = *own;
  alphabet.labels = labels;
  EverestLts marked = *lts;
  marked.alphabet = &alphabet;
  return everest_aut_write(stream, &marked, EVEREST_AUT_NAMED, budget, error);
}

EverestLts *everest_suite_model_parse(const char *path, guint64 first_line, const char *text,
                                      gsize length, const EverestLabelOptions *labels,
                                      EverestBudget *budget, GError **error)
{
  gboolean has_directions = everest_label_options_give_directions(labels);
  EverestLts *lts = everest_aut_parse(path, first_line, text, length, &(EverestLabelOptions){0},
                                      budget, has_directions ? NULL : error);
  if (lts || !has_directions)
    return lts;
  return everest_aut_parse(path, first_line, text, length, labels, budget, error);
}

gboolean everest_multigraph_file_has_graph(const EverestMultigraph *multigraph)
{
  return multigraph->top <
         EVEREST_MAX_SAVED_MULTIGRAPH_TRANSITIONS / everest_multigraph_level_size(multigraph);
}

gboolean everest_multigraph_file_write(FILE *stream, const EverestSuite *suite,
                                       EverestBudget *budget, GError **error)
{
  const EverestMultigraph *multigraph = suite->multigraph;
  fprintf(stream, "%s: [%u]\n", HEADING, multigraph->max_states);
  if (!everest_suite_model_write(stream, suite->specification, budget, error))
    return FALSE;
  if (!everest_multigraph_file_has_graph(multigraph))
    return TRUE;
  fprintf(stream, "%s\n", RULE);
  g_autoptr(EverestLts) graph = everest_multigraph_to_lts(multigraph, multigraph->top + 1);
  return everest_suite_model_write(stream, graph, budget, error);
}

static const char *skip_space(const char *text)
{
  return text + strspn(text, " \t\r\n");
}

gboolean everest_multigraph_file_matches(const char *text)
{
  return g_ascii_strncasecmp(skip_space(text), HEADING, strlen(HEADING)) == 0;
}

static const char *next_line(const char *line)
{
  const char *end = strchrnul(line, '\n');
  return *end ? end + 1 : end;
}

static gboolean parse_bound(const char *heading, EverestPlace place, guint32 *max_states,
                            GError **error)
{
  const char *rest = heading + strlen(HEADING);
  g_autofree char *number = g_strndup(rest, (gsize)(next_line(rest) - rest));
  g_strstrip(g_strdelimit(number, ":[]", ' '));
  guint64 bound = 0;
  if (!g_ascii_string_to_unsigned(number, 10, 1, G_MAXUINT32, &bound, NULL))
    return everest_error_at(error, place,
                            _("the bound must be a number from 1 to %s, as in “Max IUT states: "
                              "[4]”"),
                            everest_count(G_MAXUINT32).text);
  *max_states = (guint32)bound;
  return TRUE;
}

EverestLts *everest_multigraph_file_parse(const char *path, const char *text, guint32 *max_states,
                                          const EverestLabelOptions *labels, EverestBudget *budget,
                                          GError **error)
{
  const char *heading = skip_space(text);
  EverestPlace place = {path, 1, 1};
  for (const char *at = text; at < heading; at++)
    place.line += *at == '\n';
  if (!parse_bound(heading, place, max_states, error))
    return NULL;
  const char *start = next_line(heading);
  const char *end = start;
  while (*end && strncmp(end + strspn(end, " \t"), RULE, SHORTEST_RULE) != 0)
    end = next_line(end);
  return everest_suite_model_parse(path, place.line + 1, start, (gsize)(end - start), labels,
                                   budget, error);
}
