#include "report/scene-words.h"

#include "base/i18n.h"
#include "layout/arcs.h"
#include "report/text.h"

constexpr int MOST_CHARACTERS = 4000; /* more would not fit on a screen */

static const char *name_of(const EverestScene *scene, guint32 node)
{
  const EverestSceneNode *named = &scene->nodes.data[node];
  return named->transient ? _("Inside a transition")
                          : everest_scene_text(scene, named->words.whole);
}

static char *join(const GPtrArray *lines)
{
  g_autofree char *whole = everest_strings_join(lines, "\n");
  g_autofree char *shortened = everest_shorten(whole, MOST_CHARACTERS);
  return everest_text_printable(shortened);
}

char *everest_scene_node_words(const EverestScene *scene, guint32 node)
{
  static const char *const marks[] = {
      [EVEREST_MARK_ACCEPTING] = N_("Accepting state"),
      [EVEREST_MARK_FAULTY] = N_("A trace that ends here shows a fault"),
      [EVEREST_MARK_PASS] = N_("The test passes here"),
      [EVEREST_MARK_FAIL] = N_("The test fails here"),
      [EVEREST_MARK_UNEXPLORED] = N_("Its transitions were not worked out"),
      [EVEREST_MARK_ADDED] = N_("Added state"),
      [EVEREST_MARK_REMOVED] = N_("Removed state"),
  };
  const EverestSceneNode *described = &scene->nodes.data[node];
  g_autoptr(GPtrArray) lines = everest_strings_new();
  everest_strings_add(lines, "%s", name_of(scene, node));
  if (node == scene->about.initial)
    everest_strings_add(lines, _("Initial state"));
  if (described->words.light == EVEREST_LIGHT_CURRENT)
    everest_strings_add(lines, _("Current state"));
  if (described->level != EVEREST_NONE)
    everest_strings_add(lines, _("Level %u"), described->level);
  if (described->mark != EVEREST_MARK_NONE)
    everest_strings_add(lines, "%s", _(marks[described->mark]));
  if (described->folded_arcs)
    everest_strings_add(
        lines,
        everest_ngettext("%s folded transition", "%s folded transitions", described->folded_arcs),
        everest_count(described->folded_arcs).text);
  if (described->has_more_predecessors)
    everest_strings_add(lines, _("Click to show more of its predecessors"));
  if (described->has_more)
    everest_strings_add(lines, _("Click to show more of its successors"));
  return join(lines);
}

char *everest_scene_edge_words(const EverestScene *scene, guint32 edge)
{
  const EverestSceneEdge *described = &scene->edges.data[edge];
  g_autoptr(GPtrArray) lines = everest_strings_new();
  everest_strings_add(lines, "%s → %s", name_of(scene, described->from),
                      name_of(scene, described->to));
  for (guint32 i = 0; i < described->label_count; i++) {
    const EverestSceneLabel *label = &everest_scene_labels(scene, described)[i];
    if (everest_scene_label_shows(label) && !label->is_continuation)
      everest_strings_add(lines, "%s", everest_scene_text(scene, label->words.whole));
  }
  return join(lines);
}
