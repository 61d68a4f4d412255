/* Depth first, because the path condition is a stack. Every execution ends, so there is no cycle,
 * and a state is finished after all of its successors. That is when it enters the model, unless
 * every way on from it is dropped. */
#include "concolic/behaviour.h"

#include "automata/reduce.h"
#include "base/i18n.h"
#include "concolic/world.h"
#include "model/builder.h"

typedef struct {
  EverestWorld *world;
  guint32 identity;
  gsize move, move_count; /* counted from `confluent_move`, if there is one */
  guint32 confluent_move; /* or EVEREST_NONE */
  gboolean moved;
  bool is_finished; /* the confluent move was inert, so the other moves are left to its target */
  EverestLabelId label; /* of the move under way */
  EverestScope mark;    /* on arrival */
  gsize first_edge;
} Frame;

typedef struct {
  EverestWorlds worlds;
  EverestInterleaving interleaving;
  EVEREST_VEC(Frame) frames;
  EverestEdgeVec edges;    /* of the frames */
  EverestIds states;       /* for each identity; EVEREST_NONE when it is dropped */
  EverestKeyTable actions; /* label i + 1 is action i; label 0 is τ */
  EverestBuilder builder;
} Unfolding;

static EverestLabelId label_of(Unfolding *self, const EverestVisible *action)
{
  if (!action)
    return EVEREST_TAU;
  return 1 + everest_key_table_add(&self->actions, everest_key(action->kind, action->process << 16 |
                                                                                 action->receiver));
}

/* Takes a world that is new; returns whether it was. */
static gboolean enter(Unfolding *self, EverestWorld *world, guint32 *identity)
{
  *identity = everest_world_identify(&self->worlds, world);
  if (*identity < self->states.len)
    return FALSE;
  everest_vec_push(&self->states, EVEREST_NONE);
  everest_vec_push(
      &self->frames,
      (Frame){world, *identity, .move_count = everest_world_move_count(&self->worlds, world),
              .confluent_move = self->interleaving == EVEREST_INTERLEAVING_REDUCED
                                    ? everest_world_find_confluent_move(&self->worlds, world)
                                    : EVEREST_NONE,
              .mark = everest_solver_push(self->worlds.condition.solver),
              .first_edge = self->edges.len});
  return TRUE;
}

static EverestStateId leave(Unfolding *self)
{
  Frame frame = everest_vec_pop(&self->frames);
  everest_world_free(frame.world);
  if (frame.moved && self->edges.len == frame.first_edge)
    return EVEREST_NONE;
  EverestStateId state = self->builder.state_count++;
  while (self->edges.len > frame.first_edge) {
    EverestEdge edge = everest_vec_pop(&self->edges);
    everest_builder_add(&self->builder, state, edge.label, edge.target);
  }
  self->states.data[frame.identity] = state;
  return state;
}

/* The same move is made again for each other way in which its decisions can go. */
static gboolean finish_move(Unfolding *self, EverestStateId target, GError **error)
{
  Frame *frame = &everest_vec_last(&self->frames);
  if (target != EVEREST_NONE)
    everest_vec_push(&self->edges, everest_edge(frame->label, target));
  gboolean again;
  if (!everest_condition_backtrack(&self->worlds.condition, frame->mark, &again, error))
    return FALSE;
  frame->move += !again;
  return !self->worlds.condition.unsolved ||
         everest_error_set(error, EVEREST_ERROR_LIMIT,
                           _("the solver gave up on the condition at line %u"),
                           self->worlds.condition.unsolved_line);
}

static gsize get_current_move(const Frame *frame)
{
  return frame->confluent_move == EVEREST_NONE
             ? frame->move
             : (frame->confluent_move + frame->move) % frame->move_count;
}

static gboolean advance(Unfolding *self, GError **error)
{
  EverestWorlds *worlds = &self->worlds;
  Frame *frame = &everest_vec_last(&self->frames);
  while (!frame->is_finished && frame->move < frame->move_count &&
         !everest_world_allows(worlds, frame->world, get_current_move(frame)))
    frame->move++;
  if (frame->is_finished || frame->move == frame->move_count) {
    EverestStateId state = leave(self);
    return !self->frames.len || finish_move(self, state, error);
  }

  frame->moved = TRUE;
  frame->label = label_of(self, everest_world_shows(worlds, frame->world, get_current_move(frame)));
  EverestWorld *next = everest_world_move(worlds, frame->world, get_current_move(frame));
  frame->is_finished = frame->confluent_move != EVEREST_NONE && frame->move == 0 &&
                       worlds->condition.decisions.len == frame->mark.assertion_count;
  if (!next)
    return finish_move(self, EVEREST_NONE, error);
  guint32 identity;
  if (enter(self, next, &identity))
    return TRUE;
  everest_world_free(next);
  return finish_move(self, self->states.data[identity], error);
}

/* "node_2" for node[2]: brackets mean something else in expressions over labels. */
static char *plain_name(const EverestMpil *program, guint32 process)
{
  const EverestMpilFamily *family = everest_mpil_family_of(program, process);
  return family->indexed ? g_strdup_printf("%s_%u", family->name, process - family->first)
                         : g_strdup(family->name);
}

static char *action_name(const EverestMpil *program, guint64 key)
{
  g_autofree char *process = plain_name(program, everest_key_low(key) >> 16);
  g_autofree char *receiver = plain_name(program, everest_key_low(key) & 0xFFFF);
  if (everest_key_high(key) == EVEREST_VISIBLE_SEND)
    return g_strconcat(process, "_to_", receiver, NULL);
  return g_strconcat(process, everest_key_high(key) == EVEREST_VISIBLE_INPUT ? "_input" : "_fault",
                     NULL);
}

static EverestLts *finish_model(Unfolding *self, GError **error)
{
  const EverestMpil *program = self->worlds.program;
  gsize count = self->actions.keys.len + 1;
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree EverestLabel *labels = g_new(EverestLabel, count);
  labels[0] = (EverestLabel){EVEREST_LABEL_INTERNAL, .name = EVEREST_TAU_TEXT};
  for (gsize i = 1; i < count; i++) {
    guint64 key = self->actions.keys.data[i - 1];
    char *name = action_name(program, key);
    if (!g_hash_table_add(names, name)) {
      everest_error_at(error, (EverestPlace){.file = program->path},
                       _("two actions would both be called “%s”; rename a process"), name);
      return NULL;
    }
    gboolean input = everest_key_high(key) == EVEREST_VISIBLE_INPUT;
    labels[i] = (EverestLabel){input ? EVEREST_LABEL_INPUT : EVEREST_LABEL_OUTPUT, .name = name};
  }
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, count);
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, labels, count, ids);
  return everest_builder_finish(&self->builder, alphabet, ids, self->states.data[0]);
}

static EverestLts *unfold(Unfolding *self, EverestBudget *budget, GError **error)
{
  guint32 initial;
  enter(self, everest_world_new(&self->worlds), &initial);
  everest_budget_begin(budget, N_("building the model"), 0);
  while (self->frames.len) {
    everest_budget_advance(budget, self->states.len);
    if (!everest_budget_check(budget, error) || !advance(self, error))
      return NULL;
  }
  return finish_model(self, error);
}

EverestLts *everest_mpil_build_behaviour(const EverestMpil *program, EverestDelivery delivery,
                                         EverestInterleaving interleaving, EverestSolver *solver,
                                         EverestBudget *budget, GError **error)
{
  Unfolding self = {.worlds = {program, delivery, {.solver = solver}},
                    .interleaving = interleaving};
  g_autoptr(EverestLts) whole = unfold(&self, budget, error);
  while (self.frames.len)
    everest_world_free(everest_vec_pop(&self.frames).world);
  everest_worlds_clear(&self.worlds);
  everest_vec_clear(&self.frames);
  everest_vec_clear(&self.edges);
  everest_vec_clear(&self.states);
  everest_key_table_clear(&self.actions);
  everest_builder_clear(&self.builder);
  return whole ? everest_lts_reduce(whole, EVEREST_REDUCE_BRANCHING, NULL, budget, error) : NULL;
}
