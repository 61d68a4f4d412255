#include "layout/suspension-view.h"

#include "automata/suspension.h"
#include "model/builder.h"

constexpr int NAMED_MEMBERS = 40;
constexpr int MOST_MEMBERS = 2000000; /* of all explored sets together */

char *everest_format_state_set(const EverestLts *model, EverestIdSpan members)
{
  g_autoptr(GPtrArray) names =
      everest_lts_name_path(model, members.data, MIN(members.len, NAMED_MEMBERS));
  if (members.len > NAMED_MEMBERS)
    everest_strings_add(names, "…");
  g_autofree char *list = everest_strings_join(names, ", ");
  return g_strdup_printf("{%s}", list);
}

/* Transient states have no names that the user would know, so they count only in a set of their
 * own, which is then transient itself. */
static void add_set(EverestBuilder *builder, const EverestLts *model, EverestIdSpan members)
{
  g_autofree char *name = everest_format_state_set(model, members);
  EverestStateId state = everest_builder_fresh_state(builder, name);
  if (g_str_equal(name, "{}"))
    everest_builder_mark_transient(builder, state);
}

EverestView *everest_suspension_view(const EverestLts *model, guint32 most_states,
                                     EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSource) source = everest_source_new_for_lts(model);
  g_autoptr(EverestSuspension) sets = everest_suspension_new_for_source(source, budget, error);
  if (!sets)
    return NULL;
  g_auto(EverestBuilder) builder = {0};
  EverestSetId explored = 0;
  for (gsize members = 0; explored < everest_suspension_count(sets) &&
                          everest_suspension_count(sets) <= most_states && members < MOST_MEMBERS;
       explored++) {
    EverestEdges edges;
    if (!everest_budget_check(budget, error) ||
        !everest_suspension_edges(sets, explored, &edges, budget, error))
      return NULL;
    members += everest_suspension_members(sets, explored).len;
    EVEREST_FOR_EDGES(edge, edges)
      everest_builder_add(&builder, explored, edge->label, edge->target);
  }
  for (EverestSetId set = 0; set < everest_suspension_count(sets); set++) {
    if (!everest_budget_tick(budget, set, error))
      return NULL;
    add_set(&builder, model, everest_suspension_members(sets, set));
  }
  g_autoptr(EverestLts) lts = everest_builder_finish(&builder, model->alphabet, NULL, 0);
  lts->mealy = model->mealy;
  EverestView *view = everest_view_new(lts);
  everest_view_cut_short(view, explored);
  return view;
}
