#include "report/trail-report.h"

#include "base/i18n.h"
#include "report/text.h"

constexpr int LABELS_IN_A_SENTENCE = 6;

static gboolean only_implementation_shows(const EverestTrailMove *move)
{
  return move->kind != EVEREST_LABEL_INPUT && !move->offered[EVEREST_SIDE_SPECIFICATION] &&
         move->offered[EVEREST_SIDE_IMPLEMENTATION];
}

gboolean everest_trail_move_is_fault(const EverestTrail *trail, const EverestTrailMove *move)
{
  return !everest_trail_is_lost(trail, EVEREST_SIDE_SPECIFICATION) &&
         only_implementation_shows(move);
}

gboolean everest_trail_shows_fault(const EverestTrail *trail)
{
  return trail->unexpected->len || only_implementation_shows(&trail->parting);
}

static const char *parting_format(const EverestTrail *trail)
{
  const EverestTrailMove *move = &trail->parting;
  if (trail->side_count == 1)
    return _("The model has no %s at step %s.");
  if (only_implementation_shows(move))
    return _("The implementation showed %s at step %s, which the model does not allow.");
  if (move->offered[EVEREST_SIDE_IMPLEMENTATION])
    return _("The model has no %s at step %s, so it says nothing about what follows.");
  if (move->offered[EVEREST_SIDE_SPECIFICATION])
    return _("The implementation has no %s at step %s; the model goes on alone.");
  return _("Neither the model nor the implementation has %s at step %s.");
}

char *everest_trail_sentence(const EverestTrail *trail)
{
  if (trail->parting.label) {
    guint step = MIN(trail->sides[0].followed, trail->sides[trail->side_count - 1].followed);
    return g_strdup_printf(parting_format(trail), trail->parting.label,
                           everest_count(step + 1).text);
  }
  g_autofree char *trace = everest_trace_text_short(trail->taken);
  gboolean at_start = trail->taken->len == 0;
  if (trail->side_count == 1)
    return at_start ? g_strdup(_("The model is at its start."))
                    : g_strdup_printf(_("The model can follow %s."), trace);
  if (!trail->unexpected->len)
    return at_start ? g_strdup(_("At the start the implementation shows only what is allowed."))
                    : g_strdup_printf(_("After %s the implementation shows only what is allowed."),
                                      trace);
  g_autofree char *labels = everest_strings_summarise(trail->unexpected, LABELS_IN_A_SENTENCE);
  if (at_start)
    return g_strdup_printf(
        _("At the start the implementation can show %s, which the model does not allow."), labels);
  return g_strdup_printf(
      _("After %s the implementation can show %s, which the model does not allow."), trace, labels);
}

char *everest_trail_states_text(const EverestTrailSide *side)
{
  g_autofree char *names = everest_strings_join(side->names, ", ");
  if (side->named_count <= 1)
    return g_steal_pointer(&names);
  if (side->named_count == side->names->len)
    return g_strdup_printf("{%s}", names);
  /* Translators: a number of states, and the first of them. */
  return g_strdup_printf(_("%s in all: {%s, …}"), everest_count(side->named_count).text, names);
}

const char *everest_trail_move_note(const EverestTrail *trail, const EverestTrailMove *move)
{
  if (everest_trail_move_is_fault(trail, move))
    return _("not allowed");
  if (trail->side_count > 1 && move->offered[0] != move->offered[1])
    return move->offered[EVEREST_SIDE_SPECIFICATION] ? _("model only") : _("IUT only");
  switch (move->kind) {
  case EVEREST_LABEL_INPUT:
    return _("input");
  case EVEREST_LABEL_OUTPUT:
    return _("output");
  case EVEREST_LABEL_QUIESCENCE:
    return _("silence");
  default:
    return "";
  }
}
