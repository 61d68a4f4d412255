#include "verification/trail.h"

#include "parser/statechart/data/prompt.h"
#include "verification/move-groups.h"

/* One model on its way, with labels as ids of the alphabet that both share. */
typedef struct {
  const EverestLts *lts;
  EverestTrailSide *side;
  const EverestAlphabet *shared;
  guint8 *offered; /* for each shared label */
} Party;

static void describe_states(const Party *party, EverestIdSpan members)
{
  EverestTrailSide *side = party->side;
  everest_ids_append(&side->states, members.data, members.len);
  everest_sort_ids(side->states.data, side->states.len);
  for (gsize i = 0; i < members.len; i++)
    if (!everest_lts_is_transient(party->lts, side->states.data[i]) &&
        side->named_count++ < EVEREST_TRAIL_NAMED_STATES)
      g_ptr_array_add(side->names, everest_lts_state_name(party->lts, side->states.data[i]));
}

static void describe_moves(const Party *party, const EverestIds *labels)
{
  const EverestAlphabet *alphabet = party->lts->alphabet;
  for (gsize i = 0; i < labels->len; i++) {
    const char *text = everest_alphabet_text(alphabet, labels->data[i]);
    party->offered[everest_alphabet_find(party->shared, text)] = TRUE;
    if (!everest_alphabet_is_input(alphabet, labels->data[i]))
      g_ptr_array_add(party->side->observations, g_strdup(text));
  }
}

/* `walker` has followed all of `taken`, and is moved back by one label. */
static bool describe_variables(const Party *party, EverestWalker *walker, const GPtrArray *taken,
                               EverestBudget *budget, GError **error)
{
  EverestTrailSide *side = party->side;
  g_ptr_array_unref(side->variables);
  side->variables =
      everest_variables_collect(party->lts, (EverestIdSpan){side->states.data, side->states.len});
  if (!side->variables->len || !taken->len)
    return true;
  if (!everest_walker_follow(walker, taken, taken->len - 1, nullptr, budget, error))
    return false;
  g_autoptr(GPtrArray) previous =
      everest_variables_collect(party->lts, everest_walker_states(walker));
  everest_variables_mark_changes(side->variables, previous);
  return true;
}

static gboolean follow(const Party *party, const GPtrArray *taken, EverestBudget *budget,
                       GError **error)
{
  g_autoptr(EverestWalker) walker = everest_walker_new(party->lts);
  if (!everest_walker_follow(walker, taken, taken->len, &party->side->followed, budget, error))
    return FALSE;
  describe_states(party, everest_walker_states(walker));
  g_auto(EverestIds) labels = {0};
  if (party->side->followed == taken->len)
    everest_walker_labels(walker, &labels);
  describe_moves(party, &labels);
  return party->side->followed < taken->len ||
         describe_variables(party, walker, taken, budget, error);
}

/* The τ steps that lead up to the next label count as taken. */
static gsize steps_ahead(const EverestPath *path, guint position)
{
  gsize step = 0;
  for (guint visible = 0; step < path->labels.len; step++)
    if (path->labels.data[step] != EVEREST_TAU && visible++ == position)
      break;
  return path->labels.len - step;
}

static void list_moves(EverestTrail *self, const Party *parties)
{
  static const EverestLabelKind order[] = {EVEREST_LABEL_INPUT, EVEREST_LABEL_OUTPUT,
                                           EVEREST_LABEL_PLAIN, EVEREST_LABEL_QUIESCENCE};
  const EverestAlphabet *shared = parties->shared;
  gboolean comparable = !everest_trail_is_lost(self, EVEREST_SIDE_SPECIFICATION);
  for (gsize i = 0; i < G_N_ELEMENTS(order); i++)
    for (EverestLabelId id = 0; id < shared->count; id++) {
      EverestTrailMove move = {.kind = order[i]};
      for (guint side = 0; side < self->side_count; side++)
        move.offered[side] = parties[side].offered[id];
      if (shared->labels[id].kind != move.kind || !(move.offered[0] || move.offered[1]))
        continue;
      move.label = g_strdup(shared->labels[id].text);
      everest_vec_push(&self->moves, move);
      if (comparable && move.kind != EVEREST_LABEL_INPUT && !move.offered[0])
        g_ptr_array_add(self->unexpected, g_strdup(move.label));
    }
}

static void find_parting(EverestTrail *self, const EverestAlphabet *shared)
{
  guint step = self->taken->len;
  for (guint side = 0; side < self->side_count; side++)
    step = MIN(step, self->sides[side].followed);
  if (step == self->taken->len)
    return;
  self->parting.label = g_strdup(self->taken->pdata[step]);
  EverestLabelId label = everest_alphabet_find(shared, self->parting.label);
  self->parting.kind = label == EVEREST_NONE ? EVEREST_LABEL_PLAIN : shared->labels[label].kind;
  for (guint side = 0; side < self->side_count; side++)
    self->parting.offered[side] = self->sides[side].followed > step;
}

static gboolean find_paths(EverestTrail *self, const EverestTrailRequest *request,
                           EverestBudget *budget, GError **error)
{
  for (guint i = 0; i < self->side_count; i++) {
    EverestTrailSide *side = &self->sides[i];
    EverestPathGoal goal = {NULL, request->ends[i]};
    if (i == EVEREST_SIDE_IMPLEMENTATION && goal.state == EVEREST_NONE &&
        request->position == request->trace->len && self->unexpected->len)
      goal.enabling = self->unexpected->pdata[0];
    if (!everest_path_find(request->models[i], request->trace, goal, &side->path, NULL, budget,
                           error))
      return FALSE;
    side->steps_ahead = steps_ahead(&side->path, request->position);
  }
  return TRUE;
}

static EverestTrail *trail_new(const EverestTrailRequest *request)
{
  EverestTrail *self = g_new0(EverestTrail, 1);
  self->side_count = request->models[EVEREST_SIDE_IMPLEMENTATION] ? 2 : 1;
  self->unexpected = everest_strings_new();
  self->taken = everest_strings_prefix(request->trace, request->position);
  for (guint side = 0; side < EVEREST_SIDE_COUNT; side++) {
    self->sides[side].names = everest_strings_new();
    self->sides[side].observations = everest_strings_new();
    self->sides[side].variables = g_ptr_array_new();
  }
  return self;
}

EverestTrail *everest_trail_follow(const EverestTrailRequest *request, EverestBudget *budget,
                                   GError **error)
{
  g_autoptr(EverestTrail) self = trail_new(request);
  g_autoptr(EverestAlphabet) shared = everest_alphabet_union(
      request->models[0]->alphabet, request->models[self->side_count - 1]->alphabet);
  g_autofree guint8 *offered = g_new0(guint8, (gsize)shared->count * EVEREST_SIDE_COUNT);
  Party parties[EVEREST_SIDE_COUNT];
  for (guint side = 0; side < EVEREST_SIDE_COUNT; side++) {
    parties[side] = (Party){request->models[side], &self->sides[side], shared,
                            offered + (gsize)side * shared->count};
    if (parties[side].lts && !follow(&parties[side], self->taken, budget, error))
      return NULL;
  }
  list_moves(self, parties);
  everest_trail_group_moves(self, request->parameter_names);
  find_parting(self, shared);
  return find_paths(self, request, budget, error) ? g_steal_pointer(&self) : NULL;
}

void everest_trail_free(EverestTrail *self)
{
  for (guint i = 0; i < EVEREST_SIDE_COUNT; i++) {
    everest_vec_clear(&self->sides[i].states);
    g_ptr_array_unref(self->sides[i].names);
    g_ptr_array_unref(self->sides[i].observations);
    g_ptr_array_unref(self->sides[i].variables);
    everest_path_clear(&self->sides[i].path);
  }
  for (gsize i = 0; i < self->groups.len; i++)
    g_clear_pointer(&self->groups.data[i].prompt, everest_prompt_free);
  everest_vec_clear(&self->groups);
  for (gsize i = 0; i < self->moves.len; i++)
    g_free(self->moves.data[i].label);
  everest_vec_clear(&self->moves);
  g_free(self->parting.label);
  g_ptr_array_unref(self->unexpected);
  g_ptr_array_unref(self->taken);
  g_free(self);
}
