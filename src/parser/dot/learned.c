#include "parser/dot/learned.h"

#include "base/i18n.h"
#include "model/joined-outputs.h"

#define MAX_STATES_KEY "max-states="
#define JOINED_KEY "joined"
#define GREETING_KEY "greeting="

char *everest_dot_format_learned(const EverestLearnedInfo *learned)
{
  GString *value = g_string_new(MAX_STATES_KEY "none");
  if (learned->max_states)
    g_string_printf(value, MAX_STATES_KEY "%u", learned->max_states);
  if (learned->has_joined_outputs)
    g_string_append(value, ";" JOINED_KEY);
  if (learned->greeting)
    g_string_append_uri_escaped(g_string_append(value, ";" GREETING_KEY), learned->greeting, " &",
                                true);
  /* AALpy takes any line with this word for a state. */
  g_string_replace(value, "label", "%6Cabel", 0);
  return g_string_free(value, false);
}

EverestLts *everest_dot_apply_learned(EverestLts *lts, const char *value)
{
  EverestLearnedInfo *learned = &lts->learned;
  learned->is_hypothesis = *value != '\0';
  g_auto(GStrv) items = g_strsplit(value, ";", -1);
  for (GStrv item = items; *item; item++) {
    guint64 bound = 0;
    if (g_str_has_prefix(g_strstrip(*item), MAX_STATES_KEY) &&
        g_ascii_string_to_unsigned(*item + strlen(MAX_STATES_KEY), 10, 1, G_MAXUINT32, &bound,
                                   nullptr))
      learned->max_states = (guint32)bound;
    learned->has_joined_outputs |= g_str_equal(*item, JOINED_KEY);
    g_autofree char *greeting = g_str_has_prefix(*item, GREETING_KEY)
                                    ? g_uri_unescape_string(*item + strlen(GREETING_KEY), "\n")
                                    : nullptr;
    if (greeting && *greeting && !learned->greeting)
      learned->greeting = g_utf8_make_valid(greeting, -1);
  }
  if (learned->is_hypothesis && !learned->max_states)
    everest_strings_add(lts->notes,
                        _("%s: learning was stopped early, so this model is a hypothesis with no "
                          "guarantee."),
                        lts->path);
  return everest_lts_expand_learned(lts);
}
