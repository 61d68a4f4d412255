#include "parser/aut/collector.h"

#include "base/i18n.h"
#include "parser/aut/arrange.h"
#include "parser/aut/escapes.h"
#include "parser/output.h"

/* Numbers up to this many for each transition, and this many more, index arrays directly. */
constexpr int DENSE_FACTOR = 4;
constexpr int DENSE_SLACK = 1 << 16;
constexpr int EDGES_PER_CHECK = 1 << 14;

void everest_aut_collector_init(EverestAutCollector *self, EverestSlice initial, gsize expected)
{
  const char *digits = initial.start;
  while (digits < initial.end && (g_ascii_isalpha(*digits) || *digits == '_'))
    digits++;
  *self =
      (EverestAutCollector){.prefix = g_strndup(initial.start, (gsize)(digits - initial.start))};
  self->initial = everest_aut_state_number(initial, self->prefix);
  self->named = self->initial == EVEREST_NONE;
  if (self->named)
    self->initial =
        everest_interner_add_string(&self->names, initial.start, everest_slice_length(initial));
  self->highest = self->initial;
  everest_vec_reserve(&self->edges, expected);
}

void everest_aut_collector_clear(EverestAutCollector *self)
{
  g_free(self->prefix);
  everest_interner_clear(&self->names);
  everest_interner_clear(&self->labels);
  everest_vec_clear(&self->edges);
  everest_vec_clear(&self->first);
  everest_vec_clear(&self->sources);
}

static gboolean is_dense(EverestStateId highest, gsize transitions)
{
  return highest <= transitions * DENSE_FACTOR + DENSE_SLACK;
}

static void give_up_order(EverestAutCollector *self)
{
  if (self->unordered)
    return;
  self->unordered = TRUE;
  everest_vec_reserve(&self->sources, self->edges.room);
  for (guint32 state = 0; state < self->first.len; state++)
    everest_ids_extend(&self->sources,
                       state + 1 < self->first.len ? self->first.data[state + 1] : self->edges.len,
                       state);
  everest_vec_clear(&self->first);
}

/* Gives a numbered state an id in `names`. */
typedef struct {
  EverestInterner *names;
  GString *name;
  gsize prefix_length;
} Namer;

static Namer namer_for(EverestInterner *names, const char *prefix)
{
  Namer namer = {names, g_string_new(prefix), strlen(prefix)};
  g_string_set_size(namer.name, namer.prefix_length + EVEREST_MAX_DIGITS);
  return namer;
}

static void namer_clear(Namer *self)
{
  g_string_free(self->name, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Namer, namer_clear)

static guint32 name_number(gpointer data, guint32 number)
{
  Namer *self = data;
  char *end = everest_put_number(self->name->str + self->prefix_length, number);
  return everest_interner_add_string(self->names, self->name->str, (gsize)(end - self->name->str));
}

static guint32 rank_number(gpointer table, guint32 number)
{
  return everest_key_table_add(table, number);
}

static guint32 look_up(gpointer ids, guint32 state)
{
  return ((const guint32 *)ids)[state];
}

typedef guint32 (*Renumber)(gpointer data, guint32 state);

static inline gboolean renumber(guint32 *sources, EverestEdgeVec *edges, Renumber id_of,
                                gpointer data, EverestBudget *budget, GError **error)
{
  for (gsize i = 0; i < edges->len; i++) {
    if (i % EDGES_PER_CHECK == 0 && !everest_budget_check(budget, error))
      return FALSE;
    sources[i] = id_of(data, sources[i]);
    edges->data[i].target = id_of(data, edges->data[i].target);
  }
  return TRUE;
}

static gboolean renumber_all(EverestAutCollector *self, Renumber id_of, gpointer data,
                             EverestBudget *budget, GError **error)
{
  give_up_order(self);
  self->initial = id_of(data, self->initial);
  return renumber(self->sources.data, &self->edges, id_of, data, budget, error);
}

/* Once any block needs names, the states of all are ids in `self->names`. */
static gboolean name_states(EverestAutCollector *self, EverestAutScanner *block,
                            EverestBudget *budget, GError **error)
{
  g_auto(Namer) namer = namer_for(&self->names, self->prefix);
  if (!self->named && !renumber_all(self, name_number, &namer, budget, error))
    return FALSE;
  self->named = TRUE;
  if (!block->named)
    return renumber(block->sources.data, &block->edges, name_number, &namer, budget, error);
  g_auto(EverestIds) ids = {0};
  everest_interner_merge(&self->names, &block->names, &ids);
  return renumber(block->sources.data, &block->edges, look_up, ids.data, budget, error);
}

static gboolean continues_in_order(const EverestAutCollector *self, const EverestIds *sources)
{
  gboolean descends = sources->data[0] + 1 < self->first.len;
  for (gsize i = 1; i < sources->len; i++)
    descends |= sources->data[i - 1] > sources->data[i];
  return !descends && is_dense(everest_vec_last(sources), self->edges.len + sources->len);
}

/* Backwards, so that the first edge of each source is the one that stays, with no branch. */
static void extend_first(EverestAutCollector *self, const EverestIds *sources)
{
  gsize known = self->first.len;
  guint32 last_start = known ? self->first.data[known - 1] : 0;
  everest_ids_extend(&self->first, (gsize)everest_vec_last(sources) + 1, EVEREST_NONE);
  guint32 *first = self->first.data;
  for (gsize i = sources->len; i-- > 0;)
    first[sources->data[i]] = (guint32)(self->edges.len + i);
  for (gsize state = self->first.len - 1; state > known; state--)
    first[state - 1] = MIN(first[state - 1], first[state]);
  if (known)
    first[known - 1] = last_start;
}

static void append_sources(EverestAutCollector *self, const EverestIds *sources)
{
  if (!self->unordered && continues_in_order(self, sources)) {
    extend_first(self, sources);
    return;
  }
  give_up_order(self);
  everest_ids_append(&self->sources, sources->data, sources->len);
}

gboolean everest_aut_collect(EverestAutCollector *self, EverestAutScanner *scanner,
                             EverestIds *label_ids, EverestBudget *budget, GError **error)
{
  gsize count = scanner->edges.len;
  if (count == 0)
    return TRUE;
  if (self->edges.len + count > EVEREST_MAX_STATES / 2)
    return everest_error_set(error, EVEREST_ERROR_LIMIT,
                             _("the model has more than %s transitions"),
                             everest_count(EVEREST_MAX_STATES / 2).text);
  if ((self->named || scanner->named) && !name_states(self, scanner, budget, error))
    return FALSE;
  everest_interner_merge(&self->labels, &scanner->labels, label_ids);
  append_sources(self, &scanner->sources);

  everest_vec_reserve(&self->edges, self->edges.len + count);
  EverestEdge *into = self->edges.data + self->edges.len;
  const EverestEdge *edges = scanner->edges.data;
  const guint32 *sources = scanner->sources.data;
  const EverestLabelId *labels = label_ids->data;
  EverestStateId highest = self->highest;
  for (gsize i = 0; i < count; i++) {
    into[i] = everest_edge(labels[edges[i].label], edges[i].target);
    highest = MAX(highest, MAX(sources[i], edges[i].target));
  }
  self->highest = self->named ? everest_interner_count(&self->names) - 1 : highest;
  self->edges.len += count;
  return TRUE;
}

/* Numbers too far apart to index an array give way to ids in order of appearance. */
static guint32 *rank_sparse_numbers(EverestAutCollector *self, EverestBudget *budget,
                                    GError **error)
{
  g_auto(EverestKeyTable) table = {0};
  if (!renumber_all(self, rank_number, &table, budget, error))
    return NULL;
  self->highest = (guint32)table.keys.len - 1;
  guint32 *numbers = everest_new(guint32, table.keys.len);
  for (gsize state = 0; state < table.keys.len; state++)
    numbers[state] = (guint32)table.keys.data[state];
  return numbers;
}

static gboolean name_prefixed_states(EverestLts *lts, const char *prefix, EverestBudget *budget,
                                     GError **error)
{
  g_auto(Namer) namer = namer_for(&lts->names, prefix);
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (!everest_budget_tick(budget, state, error))
      return FALSE;
    name_number(&namer, lts->numbers ? lts->numbers[state] : state);
  }
  g_clear_pointer(&lts->numbers, g_free);
  return TRUE;
}

/* A model whose edges are grouped by source, but not yet sorted or labelled by `alphabet`. */
static EverestLts *take_arrays(EverestAutCollector *self, const EverestAlphabet *alphabet,
                               EverestBudget *budget, GError **error)
{
  g_autofree guint32 *numbers = NULL;
  if (!is_dense(self->highest, self->edges.len)) {
    numbers = rank_sparse_numbers(self, budget, error);
    if (!numbers)
      return NULL;
  }
  guint32 state_count = self->highest + 1;
  if (self->unordered && !everest_group_by_source(&self->edges, &self->sources, state_count,
                                                  &self->first, budget, error))
    return NULL;
  everest_vec_clear(&self->sources);
  everest_ids_extend(&self->first, (gsize)state_count + 1, (guint32)self->edges.len);
  EverestLts *lts =
      everest_lts_new(alphabet, state_count, self->initial, g_steal_pointer(&self->first.data),
                      g_steal_pointer(&self->edges.data));
  lts->numbers = g_steal_pointer(&numbers);
  lts->names = self->names;
  self->names = (EverestInterner){0};
  return lts;
}

EverestLts *everest_aut_collector_finish(EverestAutCollector *self, const char *path,
                                         const EverestLabelOptions *labels, EverestBudget *budget,
                                         GError **error)
{
  g_autoptr(GPtrArray) decoded = everest_aut_decode_labels(&self->labels, self->has_ltsmin_header);
  g_autofree EverestLabelId *ids = decoded ? everest_new(EverestLabelId, decoded->len) : nullptr;
  g_autoptr(EverestAlphabet) alphabet =
      decoded
          ? everest_label_options_apply(labels, path, (const char *const *)decoded->pdata,
                                        decoded->len, ids, budget, error)
          : everest_label_options_apply_interned(labels, path, &self->labels, &ids, budget, error);
  g_autoptr(EverestLts) lts = alphabet ? take_arrays(self, alphabet, budget, error) : NULL;
  if (!lts || !everest_relabel_and_sort(lts, ids, budget, error))
    return NULL;
  if (!self->named && !lts->numbers)
    everest_drop_unmentioned_states(lts);
  if (!self->named && *self->prefix && !name_prefixed_states(lts, self->prefix, budget, error))
    return NULL;
  lts->path = g_strdup(path);
  return g_steal_pointer(&lts);
}
