#include "layout/state-details.h"

constexpr guint32 MAX_ROW_ARCS = 40;
constexpr guint MAX_NAME_CHARACTERS = 200;

static char *format_state_name(const EverestLts *lts, EverestStateId state)
{
  g_autofree char *name =
      everest_lts_is_transient(lts, state) ? g_strdup("·") : everest_lts_state_name(lts, state);
  return everest_shorten(name, MAX_NAME_CHARACTERS);
}

static EverestDetailRow *find_row(EverestDetailSection *section, EverestStateId state,
                                  const char *output)
{
  for (gsize i = 0; i < section->rows.len; i++) {
    EverestDetailRow *row = &section->rows.data[i];
    if (row->state == state && row->arc_count < MAX_ROW_ARCS && g_str_equal(row->output, output))
      return row;
  }
  return nullptr;
}

static void add_arc(EverestDetailSection *section, const EverestView *view, const EverestArc *arc,
                    EverestStateId state, bool may_merge)
{
  section->arc_count++;
  if (section->omitted_count > EVEREST_MAX_DETAIL_ROWS * MAX_ROW_ARCS && may_merge) {
    section->omitted_count++;
    return;
  }
  g_autofree char *text = everest_arc_text(arc, view);
  g_autofree char *output =
      everest_shorten(everest_arc_split_text(arc, view, text), MAX_NAME_CHARACTERS);
  g_autofree char *short_input = everest_shorten(text, MAX_NAME_CHARACTERS);
  g_autofree char *input = g_strconcat(everest_edge_mark_get_sign(everest_arc_get_mark(arc, view)),
                                       short_input, nullptr);
  EverestDetailRow *row = may_merge ? find_row(section, state, output) : nullptr;
  if (row) {
    g_autofree char *previous = row->inputs;
    row->inputs = g_strjoin(", ", previous, input, nullptr);
    row->arc_count++;
  } else if (section->rows.len < EVEREST_MAX_DETAIL_ROWS) {
    everest_vec_push(&section->rows,
                     (EverestDetailRow){state, format_state_name(view->lts, state),
                                        g_steal_pointer(&input), g_steal_pointer(&output), 1});
  } else {
    section->omitted_count++;
  }
}

static bool list_adjacent_arcs(EverestStateDetails *self, const EverestView *view,
                               EverestBudget *budget, GError **error)
{
  const EverestLts *lts = view->lts;
  for (EverestStateId source = 0; source < lts->state_count; source++) {
    if (everest_view_folds(view, source))
      continue;
    for (guint32 edge = lts->first[source]; edge < lts->first[source + 1]; edge++) {
      if (!everest_budget_tick(budget, edge, error))
        return false;
      EverestArc arc;
      everest_arc_follow(&arc, view, edge);
      if (source == self->state)
        add_arc(arc.target == source ? &self->loops : &self->outgoing, view, &arc, arc.target,
                true);
      else if (arc.target == self->state)
        add_arc(&self->incoming, view, &arc, source, true);
    }
  }
  return true;
}

/* Breadth-first search over arcs. */
static bool find_shortest_path(EverestStateDetails *self, const EverestView *view,
                               EverestBudget *budget, GError **error)
{
  const EverestLts *lts = view->lts;
  g_autofree guint32 *entering_edges = everest_new_unset(lts->state_count);
  g_auto(EverestIds) queue = {};
  everest_vec_push(&queue, lts->initial);
  self->is_reachable = self->state == lts->initial;
  EverestArc arc;
  for (gsize head = 0; head < queue.len && !self->is_reachable; head++) {
    EverestStateId source = queue.data[head];
    if (!everest_budget_tick(budget, head, error))
      return false;
    for (guint32 edge = lts->first[source]; edge < lts->first[source + 1]; edge++) {
      everest_arc_follow(&arc, view, edge);
      if (arc.target == lts->initial || entering_edges[arc.target] != EVEREST_NONE)
        continue;
      entering_edges[arc.target] = edge;
      everest_vec_push(&queue, arc.target);
      self->is_reachable |= arc.target == self->state;
    }
  }
  g_auto(EverestIds) steps = {};
  for (EverestStateId state = self->state; entering_edges[state] != EVEREST_NONE;
       state = everest_arc_source(view, entering_edges[state]))
    everest_vec_push(&steps, entering_edges[state]);
  gsize shown_count = MIN(steps.len, EVEREST_MAX_DETAIL_ROWS);
  self->path.arc_count = self->path.omitted_count = (guint32)(steps.len - shown_count);
  for (gsize i = shown_count; i-- > 0;) {
    everest_arc_follow(&arc, view, steps.data[i]);
    add_arc(&self->path, view, &arc, arc.target, false);
  }
  return true;
}

EverestStateDetails *everest_state_details_new(const EverestView *view, EverestStateId state,
                                               EverestBudget *budget, GError **error)
{
  g_autoptr(EverestStateDetails) self = g_atomic_rc_box_new0(EverestStateDetails);
  self->state = state;
  self->name = format_state_name(view->lts, state);
  if (!list_adjacent_arcs(self, view, budget, error) ||
      !find_shortest_path(self, view, budget, error))
    return nullptr;
  return g_steal_pointer(&self);
}

EverestStateDetails *everest_state_details_ref(const EverestStateDetails *self)
{
  return g_atomic_rc_box_acquire((EverestStateDetails *)self);
}

static void clear_section(EverestDetailSection *section)
{
  for (gsize i = 0; i < section->rows.len; i++) {
    g_free(section->rows.data[i].state_name);
    g_free(section->rows.data[i].inputs);
    g_free(section->rows.data[i].output);
  }
  everest_vec_clear(&section->rows);
}

static void clear_details(gpointer data)
{
  EverestStateDetails *self = data;
  g_free(self->name);
  clear_section(&self->outgoing);
  clear_section(&self->loops);
  clear_section(&self->incoming);
  clear_section(&self->path);
}

void everest_state_details_unref(EverestStateDetails *self)
{
  g_atomic_rc_box_release_full(self, clear_details);
}
