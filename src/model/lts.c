#include "model/lts.h"

static const EverestEdge *first_at_least(EverestEdges edges, EverestLabelId label)
{
  while (edges.begin < edges.end) {
    const EverestEdge *middle = edges.begin + everest_edges_count(edges) / 2;
    if (middle->label < label)
      edges.begin = middle + 1;
    else
      edges.end = middle;
  }
  return edges.begin;
}

EverestEdges everest_edges_with_label(EverestEdges edges, EverestLabelId label)
{
  const EverestEdge *begin = first_at_least(edges, label);
  const EverestEdge *end = begin;
  while (end < edges.end && end->label == label)
    end++;
  return (EverestEdges){begin, end};
}

EverestStateId everest_edges_follow(EverestEdges edges, EverestLabelId label)
{
  const EverestEdge *edge = first_at_least(edges, label);
  return edge < edges.end && edge->label == label ? edge->target : EVEREST_NONE;
}

EverestLts *everest_lts_new(const EverestAlphabet *alphabet, guint32 state_count,
                            EverestStateId initial, guint32 *first, EverestEdge *edges)
{
  EverestLts *self = g_atomic_rc_box_new0(EverestLts);
  self->alphabet = everest_alphabet_ref(alphabet);
  self->state_count = state_count;
  self->initial = initial;
  self->first = first;
  self->edges = edges ? edges : everest_new(EverestEdge, 0);
  self->notes = everest_strings_new();
  return self;
}

EverestLts *everest_lts_ref(const EverestLts *self)
{
  return g_atomic_rc_box_acquire((EverestLts *)self);
}

EverestModelOrigin *everest_model_origin_ref(const EverestModelOrigin *self)
{
  return self ? g_atomic_rc_box_acquire((EverestModelOrigin *)self) : nullptr;
}

void everest_model_origin_unref(EverestModelOrigin *self)
{
  if (self)
    g_atomic_rc_box_release_full(self, self->clear);
}

static void clear(gpointer data)
{
  EverestLts *self = data;
  everest_alphabet_unref(self->alphabet);
  everest_interner_clear(&self->names);
  g_ptr_array_unref(self->notes);
  g_free(self->first);
  g_free(self->edges);
  g_free(self->numbers);
  g_free(self->transient);
  g_free(self->path);
  g_free(self->learned.greeting);
  everest_model_origin_unref(self->origin);
  if (self->namer)
    g_atomic_rc_box_release_full(self->namer, self->namer->clear);
}

void everest_lts_unref(EverestLts *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

guint32 everest_lts_count_own_states(const EverestLts *self)
{
  guint32 count = self->state_count;
  for (EverestStateId state = 0; self->transient && state < self->state_count; state++)
    count -= self->transient[state] != 0;
  return count;
}

char *everest_lts_state_name(const EverestLts *self, EverestStateId state)
{
  if (self->namer)
    return self->namer->format_name(self->namer, state);
  if (everest_interner_count(&self->names))
    return g_strdup(everest_interner_string(&self->names, state));
  return g_strdup_printf("%u", self->numbers ? self->numbers[state] : state);
}

static EverestStateId search_computed_names(const EverestLts *self, const char *name)
{
  for (EverestStateId state = 0; state < self->state_count; state++) {
    g_autofree char *candidate = everest_lts_state_name(self, state);
    if (g_str_equal(candidate, name))
      return state;
  }
  return EVEREST_NONE;
}

EverestStateId everest_lts_find_state(const EverestLts *self, const char *name)
{
  if (self->namer)
    return search_computed_names(self, name);
  if (everest_interner_count(&self->names))
    return everest_interner_find_string(&self->names, name, strlen(name));
  guint64 number = 0;
  if (!g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT32, &number, NULL))
    return EVEREST_NONE;
  if (!self->numbers)
    return number < self->state_count ? (EverestStateId)number : EVEREST_NONE;
  for (EverestStateId state = 0; state < self->state_count; state++)
    if (self->numbers[state] == number)
      return state;
  return EVEREST_NONE;
}

GPtrArray *everest_lts_name_path(const EverestLts *self, const EverestStateId *states, gsize count)
{
  GPtrArray *names = everest_strings_new();
  for (gsize i = 0; i < count; i++)
    if (!everest_lts_is_transient(self, states[i]))
      g_ptr_array_add(names, everest_lts_state_name(self, states[i]));
  return names;
}

void everest_lts_copy_names(EverestLts *self, const EverestLts *from)
{
  for (guint32 state = 0; state < everest_interner_count(&from->names); state++) {
    const char *name = everest_interner_string(&from->names, state);
    everest_interner_add_string(&self->names, name, strlen(name));
  }
  self->namer = from->namer ? g_atomic_rc_box_acquire(from->namer) : nullptr;
  self->numbers = g_memdup2(from->numbers, from->state_count * sizeof *from->numbers);
  self->transient = g_memdup2(from->transient, from->state_count);
  self->mealy = from->mealy;
  self->learned = from->learned;
  self->learned.greeting = g_strdup(from->learned.greeting);
  self->origin = everest_model_origin_ref(from->origin);
  self->path = g_strdup(from->path);
}

EverestLts *everest_lts_skip_initial_output(const EverestLts *self)
{
  if (!self->is_moore)
    return everest_lts_ref(self);
  EverestEdge first = everest_lts_is_transient(self, self->initial)
                          ? *everest_lts_edges(self, self->initial).begin
                          : everest_edge(self->alphabet->delta, self->initial);
  EverestLts *copy =
      everest_lts_new(self->alphabet, self->state_count, first.target,
                      g_memdup2(self->first, (self->state_count + (gsize)1) * sizeof *self->first),
                      g_memdup2(self->edges, everest_lts_edge_count(self) * sizeof *self->edges));
  everest_lts_copy_names(copy, self);
  everest_strings_extend(copy->notes, self->notes);
  copy->initial_output = first.label;
  return copy;
}
