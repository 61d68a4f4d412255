#include "automata/suspension.h"

#include "automata/label-index.h"
#include "base/i18n.h"
#include "model/builder.h"

constexpr int MEMBERS_IN_A_NAME = 6;
constexpr int COSTLY_CLOSURE = 16; /* times the states that it starts from */

struct EverestSuspension {
  EverestSource *source;
  EverestSource *owned_source;
  EverestQuiescence *quiescence;
  EverestInterner sets;
  EverestInterner seeds; /* the states that costly closures started from */
  EverestIds set_of_seed;
  EVEREST_VEC(EverestEdges) known;
  EVEREST_VEC(guint8) label_kinds; /* beside `known` */
  EverestEdgeStore store;
  guint64 work;
  EverestLabelIndex source_index; /* by set */
  EverestIds sources;
  /* scratch */
  EverestEdgeVec moves, result;
  EverestIds members, start, seen_in;
  guint32 round;
};

/* The edges of an analysed state, which cannot fail. */
static inline EverestEdges edges_of(const EverestSuspension *self, EverestStateId state)
{
  if (self->source->lts)
    return everest_lts_edges(self->source->lts, state);
  EverestEdges edges = {0};
  everest_source_edges(self->source, state, &edges, NULL, NULL);
  return edges;
}

/* In a flat model, a state without τ is a component of its own, and an LTS has neither δ nor inputs
 * to refuse. */
static inline bool needs_analysis(const EverestSuspension *self, EverestStateId state)
{
  return !self->source->lts || (self->source->alphabet->type != EVEREST_MODEL_LTS &&
                                everest_edges_have_tau(edges_of(self, state)));
}

static inline guint8 get_flags(const EverestSuspension *self, EverestStateId state)
{
  if (needs_analysis(self, state))
    return self->quiescence->flags.data[state];
  EverestEdges edges = edges_of(self, state);
  return (everest_edges_have_tau(edges) ? 0 : EVEREST_STATE_STABLE) |
         (everest_edges_imply_delta(self->source->alphabet, edges) ? EVEREST_STATE_DELTA_LOOP : 0);
}

/* Interns the τ-closure of `members`, which are distinct. */
static EverestSetId close_members(EverestSuspension *self, EverestBudget *budget, GError **error)
{
  EverestIds *members = &self->members;
  for (gsize i = 0; i < members->len; i++)
    if (needs_analysis(self, members->data[i]) &&
        !everest_quiescence_analyse(self->quiescence, members->data[i], budget, error))
      return EVEREST_NONE;
  everest_ids_extend(&self->seen_in, self->source->state_count, 0);
  if (++self->round == 0) {
    memset(self->seen_in.data, 0, self->seen_in.len * sizeof(guint32));
    self->round = 1;
  }
  for (gsize i = 0; i < members->len; i++)
    self->seen_in.data[members->data[i]] = self->round;
  for (gsize i = 0; i < members->len; i++) {
    EVEREST_FOR_EDGES(edge, edges_of(self, members->data[i])) {
      if (edge->label != EVEREST_TAU)
        break;
      if (self->seen_in.data[edge->target] != self->round)
        everest_vec_push(members, edge->target);
      self->seen_in.data[edge->target] = self->round;
    }
  }
  self->work += members->len;
  everest_sort_ids(members->data, members->len);
  return everest_interner_add_ids(&self->sets, members->data, members->len);
}

/* The same for sorted `members`. Many labels may lead to the head of one long τ-chain. */
static EverestSetId close_or_recall(EverestSuspension *self, EverestBudget *budget, GError **error)
{
  gsize count = self->members.len;
  guint32 seed = self->set_of_seed.len
                     ? everest_interner_find_ids(&self->seeds, self->members.data, count)
                     : EVEREST_NONE;
  if (seed != EVEREST_NONE)
    return self->set_of_seed.data[seed];
  self->start.len = 0;
  everest_ids_append(&self->start, self->members.data, count);
  EverestSetId set = close_members(self, budget, error);
  if (set != EVEREST_NONE && self->members.len > COSTLY_CLOSURE * count) {
    everest_interner_add_ids(&self->seeds, self->start.data, count);
    everest_vec_push(&self->set_of_seed, set);
  }
  return set;
}

EverestSuspension *everest_suspension_new_for_source(EverestSource *source, EverestBudget *budget,
                                                     GError **error)
{
  g_autoptr(EverestSuspension) self = g_new0(EverestSuspension, 1);
  self->source = source;
  self->quiescence = everest_quiescence_new(source);
  everest_vec_push(&self->members, source->initial);
  return close_members(self, budget, error) == EVEREST_NONE ? NULL : g_steal_pointer(&self);
}

EverestSuspension *everest_suspension_new(const EverestLts *lts, EverestBudget *budget,
                                          GError **error)
{
  g_autoptr(EverestSource) source = everest_source_new_for_lts(lts);
  EverestSuspension *self = everest_suspension_new_for_source(source, budget, error);
  if (self)
    self->owned_source = g_steal_pointer(&source);
  return self;
}

void everest_suspension_free(EverestSuspension *self)
{
  everest_quiescence_free(self->quiescence);
  g_clear_pointer(&self->owned_source, everest_source_free);
  everest_interner_clear(&self->sets);
  everest_interner_clear(&self->seeds);
  everest_vec_clear(&self->set_of_seed);
  everest_vec_clear(&self->start);
  everest_edge_store_clear(&self->store);
  everest_label_index_clear(&self->source_index);
  everest_vec_clear(&self->sources);
  everest_vec_clear(&self->label_kinds);
  everest_vec_clear(&self->known);
  everest_vec_clear(&self->moves);
  everest_vec_clear(&self->result);
  everest_vec_clear(&self->members);
  everest_vec_clear(&self->seen_in);
  g_free(self);
}

guint32 everest_suspension_count(const EverestSuspension *self)
{
  return everest_interner_count(&self->sets);
}

EverestIdSpan everest_suspension_members(const EverestSuspension *self, EverestSetId set)
{
  return everest_interner_ids(&self->sets, set);
}

EverestIdSpan everest_suspension_get_sources(EverestSuspension *self, EverestSetId set,
                                             EverestLabelId label)
{
  EverestIdSpan members = everest_suspension_members(self, set);
  if (members.len < EVEREST_MIN_INDEXED_STATES || label == self->source->alphabet->delta)
    return members;
  EverestEdges entries = everest_label_index_find_group(&self->source_index, set);
  if (!entries.begin)
    entries = everest_label_index_add_group(&self->source_index, set, self->source, members);
  self->sources.len = 0;
  EVEREST_FOR_EDGES(edge, everest_edges_with_label(entries, label))
    everest_vec_push(&self->sources, edge->target);
  return (EverestIdSpan){self->sources.data, self->sources.len};
}

guint64 everest_suspension_work(const EverestSuspension *self)
{
  return self->work;
}

static void gather_moves(EverestSuspension *self, EverestSetId set)
{
  EverestIdSpan members = everest_suspension_members(self, set);
  self->moves.len = 0;
  for (gsize i = 0; i < members.len; i++) {
    EverestStateId state = members.data[i];
    EVEREST_FOR_EDGES(edge, edges_of(self, state))
      if (edge->label != EVEREST_TAU)
        everest_vec_push(&self->moves, *edge);
    if (get_flags(self, state) & EVEREST_STATE_DELTA_LOOP)
      everest_vec_push(&self->moves, everest_edge(self->source->alphabet->delta, state));
  }
  self->work += self->moves.len;
  self->moves.len = everest_edges_sort(self->moves.data, self->moves.len);
}

gboolean everest_suspension_edges(EverestSuspension *self, EverestSetId set, EverestEdges *edges,
                                  EverestBudget *budget, GError **error)
{
  while (self->known.len <= set) {
    everest_vec_push(&self->known, (EverestEdges){0});
    everest_vec_push(&self->label_kinds, 0);
  }
  if (!self->known.data[set].begin) {
    gather_moves(self, set);
    self->result.len = 0;
    for (gsize i = 0; i < self->moves.len;) {
      EverestLabelId label = self->moves.data[i].label;
      self->label_kinds.data[set] |= 1 << self->source->alphabet->labels[label].kind;
      self->members.len = 0;
      for (; i < self->moves.len && self->moves.data[i].label == label; i++)
        everest_vec_push(&self->members, self->moves.data[i].target);
      EverestSetId next = close_or_recall(self, budget, error);
      if (next == EVEREST_NONE || (self->members.len > 64 && !everest_budget_check(budget, error)))
        return FALSE;
      everest_vec_push(&self->result, everest_edge(label, next));
    }
    self->known.data[set] = everest_edge_store_keep(&self->store, &self->result);
  }
  *edges = self->known.data[set];
  return TRUE;
}

guint everest_suspension_get_label_kinds(const EverestSuspension *self, EverestSetId set)
{
  return self->label_kinds.data[set];
}

EverestStateId everest_suspension_refuser(const EverestSuspension *self, EverestSetId set,
                                          EverestLabelId input)
{
  EverestIdSpan members = everest_suspension_members(self, set);
  const guint32 *component = self->quiescence->component.data;
  /* A τ-cycle accepts what any of its states does. */
  g_auto(EverestKeyTable) accepting_cycles = {0};
  for (gsize i = 0; i < members.len; i++)
    if (get_flags(self, members.data[i]) & EVEREST_STATE_DIVERGENT &&
        everest_edges_follow(edges_of(self, members.data[i]), input) != EVEREST_NONE)
      everest_key_table_add(&accepting_cycles, component[members.data[i]]);
  for (gsize i = 0; i < members.len; i++) {
    EverestStateId state = members.data[i];
    guint8 flags = get_flags(self, state);
    if (flags & EVEREST_STATE_STABLE &&
        everest_edges_follow(edges_of(self, state), input) == EVEREST_NONE &&
        (!(flags & EVEREST_STATE_DIVERGENT) ||
         everest_key_table_find(&accepting_cycles, component[state]) == EVEREST_NONE))
      return state;
  }
  return EVEREST_NONE;
}

char *everest_suspension_name(const EverestSuspension *self, EverestSetId set)
{
  EverestIdSpan members = everest_suspension_members(self, set);
  if (members.len == 1)
    return everest_source_state_name(self->source, members.data[0]);
  GString *name = g_string_new(NULL);
  for (gsize i = 0; i < MIN(members.len, MEMBERS_IN_A_NAME); i++) {
    g_autofree char *member = everest_source_state_name(self->source, members.data[i]);
    g_string_append_printf(name, "%c%s", i ? ' ' : '{', member);
  }
  g_string_append(name, members.len > MEMBERS_IN_A_NAME ? " …}" : "}");
  return g_string_free(name, FALSE);
}

EverestLts *everest_lts_determinise(const EverestLts *lts, EverestBudget *budget, GError **error)
{
  everest_budget_begin(budget, N_("determinising"), 0);
  g_autoptr(EverestSuspension) self = everest_suspension_new(lts, budget, error);
  if (!self)
    return NULL;
  g_auto(EverestBuilder) builder = {0};
  for (EverestSetId set = 0; set < everest_suspension_count(self); set++) {
    EverestEdges edges;
    if (!everest_budget_tick(budget, set, error) ||
        !everest_suspension_edges(self, set, &edges, budget, error))
      return NULL;
    EverestIdSpan members = everest_suspension_members(self, set);
    g_autofree char *name = everest_suspension_name(self, set);
    everest_builder_fresh_state(&builder, name);
    if (members.len == 1 && everest_lts_is_transient(lts, members.data[0]))
      everest_builder_mark_transient(&builder, set);
    EVEREST_FOR_EDGES(edge, edges)
      everest_builder_add(&builder, set, edge->label, edge->target);
  }
  EverestLts *automaton = everest_builder_finish(&builder, lts->alphabet, NULL, 0);
  automaton->mealy = lts->mealy;
  return automaton;
}
