#include "parser/statechart/notation.h"

#include "base/i18n.h"

constexpr int QUOTED_CHARACTERS = 60;

static const struct {
  const char *name;
  EverestVertexKind kind;
} STEREOTYPES[] = {
    {"<<start>>", EVEREST_VERTEX_INITIAL},
    {"<<end>>", EVEREST_VERTEX_FINAL},
    {"<<choice>>", EVEREST_VERTEX_CHOICE},
    {"<<junction>>", EVEREST_VERTEX_JUNCTION},
    {"<<fork>>", EVEREST_VERTEX_BAR},
    {"<<join>>", EVEREST_VERTEX_BAR},
    {"<<history>>", EVEREST_VERTEX_HISTORY},
    {"<<history*>>", EVEREST_VERTEX_DEEP_HISTORY},
    {"<<entryPoint>>", EVEREST_VERTEX_POINT},
    {"<<exitPoint>>", EVEREST_VERTEX_POINT},
    {"<<inputPin>>", EVEREST_VERTEX_POINT},
    {"<<outputPin>>", EVEREST_VERTEX_POINT},
    {"<<expansionInput>>", EVEREST_VERTEX_POINT},
    {"<<expansionOutput>>", EVEREST_VERTEX_POINT},
};

EverestVertexKind everest_chart_find_stereotype(const char *stereotype)
{
  for (gsize i = 0; i < G_N_ELEMENTS(STEREOTYPES); i++)
    if (!g_ascii_strcasecmp(stereotype, STEREOTYPES[i].name))
      return STEREOTYPES[i].kind;
  return EVEREST_VERTEX_STATE;
}

bool everest_chart_refuse_line(const char *line, EverestPlace location, GError **error)
{
  g_autofree char *start =
      g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), QUOTED_CHARACTERS));
  return everest_error_at(error, location,
                          _("“%s” is not part of a state diagram; write a transition as "
                            "“A --> B : event [guard] / action”, or a state as “state A”"),
                          start);
}

bool everest_chart_refuse_unclosed(const char *closer, EverestPlace location, GError **error)
{
  return everest_error_at(
      error, location, _("the block that begins here is never closed; end it with “%s”"), closer);
}

bool everest_chart_refuse_unopened(EverestPlace location, GError **error)
{
  return everest_error_at(error, location, _("this closes a block, but none is open; remove it"));
}

bool everest_chart_refuse_nesting(EverestPlace location, GError **error)
{
  return everest_error_at(error, location,
                          _("states are nested more than %d deep; flatten the diagram"),
                          EVEREST_CHART_MAX_NESTING);
}
