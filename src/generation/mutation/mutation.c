#include "generation/mutation/mutation.h"

#include "generation/cover/nearest.h"
#include "model/builder.h"

constexpr int MAX_MISSES = 5000; /* draws in a row that give nothing new */
constexpr int MAX_PATH = 100;

typedef struct {
  const EverestLts *lts;
  GRand *random;
  EverestIds reachable;
  EverestIds targets; /* those that are not transient */
  EverestIds outputs;
  EverestInterner drawn;
} Drawer;

static void drawer_clear(Drawer *self)
{
  g_rand_free(self->random);
  everest_vec_clear(&self->reachable);
  everest_vec_clear(&self->targets);
  everest_vec_clear(&self->outputs);
  everest_interner_clear(&self->drawn);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawer, drawer_clear)

static void mutation_free(gpointer data)
{
  everest_vec_clear(&((EverestMutation *)data)->path);
  g_free(data);
}

static guint32 below(const Drawer *self, gsize bound)
{
  return (guint32)((guint64)g_rand_int(self->random) * bound >> 32);
}

/* EVEREST_NONE when there is none. */
static guint32 any_of(const Drawer *self, const EverestIds *ids)
{
  return ids->len ? ids->data[below(self, ids->len)] : EVEREST_NONE;
}

static guint32 any_edge(const Drawer *self, EverestStateId state)
{
  gsize count = everest_edges_count(everest_lts_edges(self->lts, state));
  return count ? self->lts->first[state] + below(self, count) : EVEREST_NONE;
}

static void draw_path(const Drawer *self, guint copies, EverestMutation *mutation)
{
  const EverestLts *lts = self->lts;
  mutation->origin = mutation->state = any_of(self, &self->reachable);
  while (copies && mutation->path.len < MAX_PATH) {
    guint32 edge = any_edge(self, mutation->state);
    if (edge == EVEREST_NONE)
      return;
    everest_vec_push(&mutation->path, edge);
    mutation->state = lts->edges[edge].target;
    copies -= !everest_lts_is_transient(lts, mutation->state);
  }
  /* The rest of one of the last copy's transitions belongs to that copy. */
  guint32 edge = mutation->path.len ? any_edge(self, mutation->state) : EVEREST_NONE;
  if (edge != EVEREST_NONE && everest_lts_is_transient(lts, lts->edges[edge].target)) {
    everest_vec_push(&mutation->path, edge);
    mutation->state = lts->edges[edge].target;
  }
}

static gboolean has_edge(const EverestLts *lts, EverestStateId state, EverestEdge wanted)
{
  EVEREST_FOR_EDGES(edge, everest_edges_with_label(everest_lts_edges(lts, state), wanted.label))
    if (edge->target == wanted.target)
      return TRUE;
  return FALSE;
}

/* FALSE when the kind does not fit what was drawn. */
static gboolean draw_fault(const Drawer *self, EverestMutation *mutation)
{
  const EverestLts *lts = self->lts;
  if (mutation->kind == EVEREST_MUTATION_EXTRA_OUTPUT) {
    mutation->added = everest_edge(any_of(self, &self->outputs), mutation->state);
    return self->outputs.len && !lts->mealy && !has_edge(lts, mutation->state, mutation->added);
  }
  guint32 index = any_edge(self, mutation->state);
  if (index == EVEREST_NONE)
    return FALSE;
  EverestEdge edge = mutation->removed = lts->edges[index];
  if (mutation->kind == EVEREST_MUTATION_WRONG_TARGET) {
    mutation->added = everest_edge(edge.label, any_of(self, &self->targets));
    return self->targets.len && !everest_lts_is_transient(lts, edge.target) &&
           !has_edge(lts, mutation->state, mutation->added);
  }
  if (lts->alphabet->labels[edge.label].kind != EVEREST_LABEL_OUTPUT)
    return FALSE;
  if (mutation->kind == EVEREST_MUTATION_MISSING_OUTPUT) {
    mutation->added = everest_edge(EVEREST_TAU, edge.target);
    return TRUE;
  }
  mutation->added = everest_edge(any_of(self, &self->outputs), edge.target);
  return !has_edge(lts, mutation->state, mutation->added);
}

static gboolean is_new(Drawer *self, const EverestMutation *mutation)
{
  guint32 known = everest_interner_count(&self->drawn);
  const guint32 fault[] = {mutation->state, mutation->removed.label, mutation->removed.target,
                           mutation->added.label, mutation->added.target};
  g_auto(EverestIds) key = {0};
  everest_ids_append(&key, fault, G_N_ELEMENTS(fault));
  everest_ids_append(&key, mutation->path.data, mutation->path.len);
  return everest_interner_add_ids(&self->drawn, key.data, key.len) == known;
}

static void survey(Drawer *self)
{
  const EverestLts *lts = self->lts;
  g_auto(EverestNearest) all = everest_nearest_init(lts);
  everest_nearest_find(&all, lts->initial,
                       &(EverestNearestQuery){.max_distance = G_MAXUINT32, .max_edges = G_MAXSIZE});
  everest_ids_append(&self->reachable, all.queue.data, all.queue.len);
  for (gsize i = 0; i < all.queue.len; i++)
    if (!everest_lts_is_transient(lts, all.queue.data[i]))
      everest_vec_push(&self->targets, all.queue.data[i]);
  for (EverestLabelId label = 0; label < lts->alphabet->count; label++)
    if (lts->alphabet->labels[label].kind == EVEREST_LABEL_OUTPUT)
      everest_vec_push(&self->outputs, label);
}

GPtrArray *everest_mutations_draw(const EverestLts *lts, EverestMutationOptions options,
                                  EverestBudget *budget, GError **error)
{
  g_auto(Drawer) self = {.lts = lts, .random = g_rand_new_with_seed(options.seed)};
  survey(&self);
  g_autoptr(GPtrArray) mutations = g_ptr_array_new_with_free_func(mutation_free);
  for (guint misses = 0; mutations->len < options.count && misses < MAX_MISSES; misses++) {
    if (!everest_budget_check(budget, error))
      return NULL;
    EverestMutation mutation = {.kind = below(&self, EVEREST_MUTATION_KIND_COUNT)};
    draw_path(&self, below(&self, options.extra_states + 1), &mutation);
    if (draw_fault(&self, &mutation) && is_new(&self, &mutation)) {
      g_ptr_array_add(mutations, g_memdup2(&mutation, sizeof mutation));
      misses = 0;
    } else {
      everest_vec_clear(&mutation.path);
    }
  }
  return g_steal_pointer(&mutations);
}

/* Gives `state` the edges of `like`. It is the `step`th state of the path, or EVEREST_NONE. */
static void copy_edges(const EverestMutation *self, const EverestLts *lts, EverestStateId like,
                       EverestStateId state, guint32 step, EverestBuilder *builder)
{
  gboolean faulty = step == self->path.len;
  for (guint32 index = lts->first[like]; index < lts->first[like + 1]; index++) {
    EverestEdge edge = lts->edges[index];
    if (step < self->path.len && self->path.data[step] == index)
      edge.target = lts->state_count + step;
    if (!faulty || self->kind == EVEREST_MUTATION_EXTRA_OUTPUT || edge.key != self->removed.key)
      everest_builder_add(builder, state, edge.label, edge.target);
  }
  if (faulty)
    everest_builder_add(builder, state, self->added.label, self->added.target);
}

EverestLts *everest_mutation_apply(const EverestMutation *self, const EverestLts *lts)
{
  g_auto(EverestBuilder) builder = {.state_count = lts->state_count + (guint32)self->path.len};
  for (EverestStateId state = 0; state < lts->state_count; state++)
    copy_edges(self, lts, state, state, state == self->origin ? 0 : EVEREST_NONE, &builder);
  for (guint32 step = 0; step < self->path.len; step++)
    copy_edges(self, lts, lts->edges[self->path.data[step]].target, lts->state_count + step,
               step + 1, &builder);
  return everest_builder_finish(&builder, lts->alphabet, NULL, lts->initial);
}
