#include "layout/arcs.h"

void everest_arc_follow(EverestArc *self, const EverestView *view, guint32 edge)
{
  self->length = 0;
  do {
    self->steps[self->length++] = edge;
    self->target = view->lts->edges[edge].target;
    edge = view->lts->first[self->target];
  } while (self->length < EVEREST_MAX_ARC_STEPS && everest_view_folds(view, self->target));
}

EverestStateId everest_arc_get_target(const EverestView *view, guint32 edge)
{
  EverestArc arc;
  everest_arc_follow(&arc, view, edge);
  return arc.target;
}

EverestStateId everest_arc_source(const EverestView *view, guint32 edge)
{
  EverestStateId low = 0;
  EverestStateId high = view->lts->state_count;
  while (high - low > 1) {
    EverestStateId middle = low + (high - low) / 2;
    if (view->lts->first[middle] <= edge)
      low = middle;
    else
      high = middle;
  }
  return low;
}

/* A Mealy edge whose output is silent is an input alone. */
static gboolean is_mealy_pair(const EverestArc *self, const EverestLts *lts)
{
  return lts->mealy && !everest_lts_is_transient(lts, self->target) &&
         everest_alphabet_is_input(lts->alphabet, lts->edges[self->steps[0]].label);
}

EverestLabelKind everest_arc_kind(const EverestArc *self, const EverestView *view)
{
  const EverestLts *lts = view->lts;
  if (self->length > 1 || is_mealy_pair(self, lts))
    return EVEREST_LABEL_PLAIN;
  return lts->alphabet->labels[lts->edges[self->steps[0]].label].kind;
}

EverestEdgeMark everest_arc_get_mark(const EverestArc *self, const EverestView *view)
{
  for (guint i = 0; view->edge_marks && i < self->length; i++)
    if (view->edge_marks[self->steps[i]])
      return view->edge_marks[self->steps[i]];
  return EVEREST_EDGE_MARK_NONE;
}

char *everest_arc_text(const EverestArc *self, const EverestView *view)
{
  const EverestLts *lts = view->lts;
  GString *text = g_string_new(NULL);
  const char *separator = NULL;
  for (guint i = 0; i < self->length; i++) {
    const EverestLabel *label = &lts->alphabet->labels[lts->edges[self->steps[i]].label];
    if (label->kind == EVEREST_LABEL_INTERNAL)
      continue;
    g_string_append(text, separator ? separator : "");
    g_string_append(text, is_mealy_pair(self, lts) ? label->name : label->text);
    separator = !separator && label->kind == EVEREST_LABEL_INPUT ? " / " : ", ";
  }
  if (!separator)
    g_string_append(text, EVEREST_TAU_TEXT);
  else if (self->length == 1 && is_mealy_pair(self, lts))
    g_string_append(text, " /");
  return g_string_free(text, FALSE);
}

const char *everest_arc_split_text(const EverestArc *self, const EverestView *view, char *text)
{
  const EverestLts *lts = view->lts;
  const EverestLabel *label = &lts->alphabet->labels[lts->edges[self->steps[0]].label];
  if (label->kind != EVEREST_LABEL_INPUT)
    return "";
  char *end = text + strlen(is_mealy_pair(self, lts) ? label->name : label->text);
  if (!*end)
    return "";
  *end = '\0';
  return end + 1;
}

char *everest_shorten(const char *text, guint characters)
{
  const char *end = text;
  for (guint i = 0; i < characters && *end; i++)
    end = g_utf8_next_char(end);
  return g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

gboolean everest_search_matches(const char *text, const char *wanted)
{
  return strcasestr(text, wanted) != NULL;
}

typedef struct {
  guint8 *states, *labels;
} Matches;

static gboolean find_matches(Matches *matches, const EverestLts *lts, const char *search,
                             EverestBudget *budget, GError **error)
{
  for (EverestLabelId label = 0; label < lts->alphabet->count; label++)
    matches->labels[label] =
        everest_search_matches(everest_alphabet_text(lts->alphabet, label), search);
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (!everest_budget_tick(budget, state, error))
      return FALSE;
    g_autofree char *name = everest_lts_state_name(lts, state);
    matches->states[state] =
        !everest_lts_is_transient(lts, state) && everest_search_matches(name, search);
  }
  return TRUE;
}

static gboolean arc_matches(const EverestView *view, guint32 edge, const Matches *matches,
                            const char *search)
{
  EverestArc arc;
  everest_arc_follow(&arc, view, edge);
  if (matches->states[arc.target])
    return TRUE;
  if (arc.length == 1 && !view->lts->mealy)
    return matches->labels[view->lts->edges[edge].label];
  g_autofree char *text = everest_arc_text(&arc, view);
  return everest_search_matches(text, search);
}

static gboolean list_arcs(EverestArcList *self, const char *search, EverestBudget *budget,
                          GError **error)
{
  const EverestLts *lts = self->view->lts;
  g_autofree guint8 *states = everest_new0(guint8, lts->state_count);
  g_autofree guint8 *labels = everest_new0(guint8, lts->alphabet->count);
  Matches matches = {states, labels};
  if (search && !find_matches(&matches, lts, search, budget, error))
    return FALSE;
  for (EverestStateId state = 0; state < lts->state_count; state++)
    for (guint32 edge = lts->first[state]; edge < lts->first[state + 1]; edge++) {
      if (!everest_budget_tick(budget, edge, error))
        return FALSE;
      if (!everest_view_folds(self->view, state) &&
          (!search || states[state] || arc_matches(self->view, edge, &matches, search)))
        everest_vec_push(&self->edges, edge);
    }
  self->count = (guint32)self->edges.len;
  return TRUE;
}

EverestArcList *everest_arc_list_new(const EverestView *view, const char *search,
                                     EverestBudget *budget, GError **error)
{
  g_autoptr(EverestArcList) self = g_new0(EverestArcList, 1);
  self->view = everest_view_ref(view);
  self->count = everest_lts_edge_count(view->lts);
  if ((search || view->lts->transient) && !list_arcs(self, search, budget, error))
    return NULL;
  return g_steal_pointer(&self);
}

void everest_arc_list_free(EverestArcList *self)
{
  everest_view_unref(self->view);
  everest_vec_clear(&self->edges);
  g_free(self);
}
