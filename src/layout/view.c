#include "layout/view.h"

#include "base/i18n.h"

EverestView *everest_view_new(const EverestLts *lts)
{
  EverestView *self = g_atomic_rc_box_new0(EverestView);
  self->lts = everest_lts_ref(lts);
  return self;
}

EverestView *everest_view_ref(const EverestView *self)
{
  return g_atomic_rc_box_acquire((EverestView *)self);
}

static void clear(gpointer data)
{
  EverestView *self = data;
  everest_lts_unref(self->lts);
  g_free(self->marks);
  g_free(self->levels);
  g_free(self->covered);
  g_free(self->edge_marks);
  g_free(self->note);
  g_free(self->cluster_of);
  g_free(self->cluster_entries);
}

void everest_view_unref(EverestView *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

void everest_view_mark(EverestView *self, EverestStateId state, EverestMark mark)
{
  if (state == EVEREST_NONE)
    return;
  if (!self->marks)
    self->marks = everest_new0(guint8, self->lts->state_count);
  self->marks[state] = mark;
}

void everest_view_mark_edge(EverestView *self, guint32 edge, EverestEdgeMark mark)
{
  if (edge == EVEREST_NONE)
    return;
  if (!self->edge_marks)
    self->edge_marks = everest_new0(guint8, everest_lts_edge_count(self->lts));
  self->edge_marks[edge] = mark;
}

const char *everest_edge_mark_get_sign(EverestEdgeMark mark)
{
  static const char *const signs[] = {
      [EVEREST_EDGE_MARK_NONE] = "",      [EVEREST_EDGE_MARK_ADDED] = "+ ",
      [EVEREST_EDGE_MARK_REMOVED] = "− ", [EVEREST_EDGE_MARK_CHANGED] = "≠ ",
      [EVEREST_EDGE_MARK_FAULT] = "✗ ",
  };
  return signs[mark];
}

void everest_view_cut_short(EverestView *self, guint32 explored)
{
  if (explored >= self->lts->state_count)
    return;
  for (EverestStateId state = explored; state < self->lts->state_count; state++)
    if (!self->marks || self->marks[state] == EVEREST_MARK_NONE)
      everest_view_mark(self, state, EVEREST_MARK_UNEXPLORED);
  self->note =
      g_strdup(_("Only the start of this automaton was built: it stops at dashed states."));
}
