#include "automata/quiescence.h"

#include "base/error.h"
#include "base/i18n.h"
#include "model/builder.h"

constexpr guint32 RESERVED_FRAME_COUNT = 1 << 18;

/* Tarjan's algorithm with its own stack. While a state is open, `component` holds its place in
 * `open`. */
typedef struct EverestTauFrame {
  EverestEdges rest;
  guint32 place, lowest;
  bool escapes, speaks, cycles;
} Frame;

EverestQuiescence *everest_quiescence_new(EverestSource *source)
{
  EverestQuiescence *self = g_new0(EverestQuiescence, 1);
  self->source = source;
  return self;
}

void everest_quiescence_free(EverestQuiescence *self)
{
  everest_vec_clear(&self->flags);
  everest_vec_clear(&self->component);
  everest_vec_clear(&self->order);
  everest_vec_clear(&self->open);
  everest_vec_clear(&self->frames);
  g_free(self);
}

static void cover_known_states(EverestQuiescence *self)
{
  gsize count = self->source->state_count;
  if (self->flags.data && self->flags.len >= count)
    return;
  everest_ids_extend(&self->component, count, EVEREST_NONE);
  everest_vec_reserve(&self->flags, count);
  memset(self->flags.data + self->flags.len, 0, count - self->flags.len);
  self->flags.len = count;
}

static inline void close_state(EverestQuiescence *self, EverestStateId state, EverestStateId root,
                               const Frame *frame)
{
  self->flags.data[state] = (guint8)(EVEREST_STATE_KNOWN | frame->cycles * EVEREST_STATE_DIVERGENT |
                                     !frame->escapes * EVEREST_STATE_STABLE |
                                     !(frame->escapes | frame->speaks) * EVEREST_STATE_DELTA_LOOP);
  self->component.data[state] = root;
  everest_vec_push(&self->order, state);
}

/* Opens `state` in `frame`. `lts` is nullptr, or the model behind the source. */
[[gnu::always_inline]] static inline bool enter(EverestQuiescence *self, const EverestLts *lts,
                                                EverestStateId state, Frame *frame,
                                                EverestBudget *budget, GError **error)
{
  if (!everest_budget_tick(budget, self->order.len + self->open.len, error))
    return false;
  EverestEdges edges;
  if (lts) {
    edges = everest_lts_edges(lts, state);
  } else {
    if (!everest_source_edges(self->source, state, &edges, budget, error))
      return false;
    cover_known_states(self);
  }
  guint32 place = (guint32)self->open.len;
  *frame = (Frame){.rest = edges,
                   .place = place,
                   .lowest = place,
                   .speaks = everest_edges_speak(self->source->alphabet, edges)};
  self->component.data[state] = place;
  everest_vec_push(&self->open, state);
  return true;
}

/* Searches from `state`, which is not analysed. `frames` holds the ancestors of the current frame.
 */
[[gnu::always_inline]] static inline bool search_components(EverestQuiescence *self,
                                                            const EverestLts *lts,
                                                            EverestStateId state,
                                                            EverestBudget *budget, GError **error)
{
  Frame frame;
  if (!enter(self, lts, state, &frame, budget, error))
    return false;
  for (;;) {
    while (everest_edges_have_tau(frame.rest)) {
      EverestStateId next = (frame.rest.begin++)->target;
      if (self->flags.data[next]) {
        frame.escapes = true;
      } else if (self->component.data[next] != EVEREST_NONE) {
        frame.lowest = MIN(frame.lowest, self->component.data[next]);
        frame.cycles = true;
      } else {
        everest_vec_push(&self->frames, frame);
        if (!enter(self, lts, next, &frame, budget, error))
          return false;
      }
    }
    Frame done = frame;
    bool is_root = done.lowest == done.place;
    if (is_root) {
      EverestStateId root = self->open.data[done.place];
      while (self->open.len > done.place + 1)
        close_state(self, everest_vec_pop(&self->open), root, &done);
      close_state(self, everest_vec_pop(&self->open), root, &done);
    }
    if (!self->frames.len)
      return true;
    frame = everest_vec_pop(&self->frames);
    frame.escapes |= is_root | done.escapes;
    if (!is_root) {
      frame.lowest = MIN(frame.lowest, done.lowest);
      frame.speaks |= done.speaks;
      frame.cycles = true;
    }
  }
}

gboolean everest_quiescence_analyse(EverestQuiescence *self, EverestStateId state,
                                    EverestBudget *budget, GError **error)
{
  cover_known_states(self);
  return self->flags.data[state] || search_components(self, nullptr, state, budget, error);
}

EverestQuiescence *everest_quiescence_of(const EverestLts *lts, EverestBudget *budget,
                                         GError **error)
{
  g_autoptr(EverestSource) source = everest_source_new_for_lts(lts);
  g_autoptr(EverestQuiescence) self = everest_quiescence_new(source);
  cover_known_states(self);
  everest_vec_reserve(&self->order, lts->state_count);
  /* Only a deep search touches these pages; growing to them would fault each one in singly. */
  everest_vec_reserve(&self->frames, MIN(lts->state_count, RESERVED_FRAME_COUNT));
  for (EverestStateId state = 0; state < lts->state_count; state++)
    if (!self->flags.data[state] && !search_components(self, lts, state, budget, error))
      return NULL;
  self->source = NULL;
  everest_vec_clear(&self->open);
  everest_vec_clear(&self->frames);
  return g_steal_pointer(&self);
}

static EverestLts *finish_like(EverestBuilder *builder, const EverestLts *lts,
                               const EverestAlphabet *alphabet)
{
  builder->state_count = lts->state_count;
  EverestLts *made = everest_builder_finish(builder, alphabet, NULL, lts->initial);
  everest_lts_copy_names(made, lts);
  return made;
}

EverestLts *everest_lts_with_quiescence(const EverestLts *lts, EverestBudget *budget,
                                        GError **error)
{
  g_autoptr(EverestQuiescence) quiescence = everest_quiescence_of(lts, budget, error);
  if (!quiescence)
    return NULL;
  g_auto(EverestBuilder) builder = {0};
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (!everest_budget_tick(budget, state, error))
      return NULL;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
      everest_builder_add(&builder, state, edge->label, edge->target);
    if (quiescence->flags.data[state] & EVEREST_STATE_DELTA_LOOP)
      everest_builder_add(&builder, state, lts->alphabet->delta, state);
  }
  return finish_like(&builder, lts, lts->alphabet);
}

/* The candidates for a state's loops are its edges in `loops` or, if that is nullptr, `inputs`. */
static EverestLts *add_input_loops(const EverestLts *lts, const EverestAlphabet *alphabet,
                                   const EverestLts *loops, EverestEdges inputs,
                                   EverestBudget *budget, GError **error)
{
  g_autoptr(EverestQuiescence) quiescence = everest_quiescence_of(lts, budget, error);
  if (!quiescence)
    return NULL;
  g_autofree EverestLabelId *label_of = everest_alphabet_map(lts->alphabet, alphabet);
  g_autofree EverestStateId *accepted_by = everest_new_unset(alphabet->count);
  g_auto(EverestBuilder) builder = {0};

  guint64 step = 0;
  for (gsize i = 0; i < quiescence->order.len; i++) {
    if (!everest_budget_tick(budget, step++, error))
      return NULL;
    EverestStateId state = quiescence->order.data[i];
    EverestStateId root = quiescence->component.data[state];
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
      everest_builder_add(&builder, state, label_of[edge->label], edge->target);
      accepted_by[label_of[edge->label]] = root;
    }
    /* The root is the last of its component in `order`. */
    if (state != root || !(quiescence->flags.data[state] & EVEREST_STATE_STABLE))
      continue;
    EVEREST_FOR_EDGES(input, loops ? everest_lts_edges(loops, state) : inputs) {
      if (!everest_budget_tick(budget, step++, error))
        return nullptr;
      if (accepted_by[input->label] != root)
        everest_builder_add(&builder, state, input->label, state);
    }
    if (builder.edges.len > EVEREST_MAX_STATES) {
      everest_error_set(error, EVEREST_ERROR_LIMIT, _("the model has more than %s transitions"),
                        everest_count(EVEREST_MAX_STATES).text);
      return nullptr;
    }
  }
  /* The builder may copy its edges to group them. */
  return everest_budget_admit(budget, builder.edges.len * sizeof(EverestEdge), error)
             ? finish_like(&builder, lts, alphabet)
             : nullptr;
}

EverestLts *everest_lts_input_enabled(const EverestLts *lts, const EverestAlphabet *inputs,
                                      EverestBudget *budget, GError **error)
{
  g_autoptr(EverestAlphabet) alphabet = everest_alphabet_union(lts->alphabet, inputs);
  g_auto(EverestEdgeVec) edges = {};
  everest_vec_reserve(&edges, alphabet->count);
  for (EverestLabelId label = 0; label < alphabet->count; label++)
    if (everest_alphabet_is_input(alphabet, label))
      everest_vec_push(&edges, everest_edge(label, 0));
  return add_input_loops(lts, alphabet, nullptr, (EverestEdges){edges.data, edges.data + edges.len},
                         budget, error);
}

EverestLts *everest_lts_add_input_loops(const EverestLts *lts, const EverestLts *loops,
                                        EverestBudget *budget, GError **error)
{
  return add_input_loops(lts, loops->alphabet, loops, (EverestEdges){}, budget, error);
}
