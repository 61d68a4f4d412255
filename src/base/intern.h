/* Interning: each distinct value gets the next id, from 0. Both tables start as {0}. */
#pragma once

#include "base/vec.h"

#include <string.h>

/* Strings, or runs of ids (sets, tuples, terms); one table holds one kind. What it returns is
 * borrowed until the next addition, and must not be passed to that addition. */
typedef struct {
  EVEREST_VEC(char) bytes;
  EverestKeys ends; /* where each value ends in `bytes` */
  guint64 *slots;   /* hash and id + 1; 0 is empty */
  gsize mask;
} EverestInterner;

void everest_interner_clear(EverestInterner *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestInterner, everest_interner_clear)

/* Empties it for about `expected` new values, keeping its memory. */
void everest_interner_reset(EverestInterner *self, gsize expected);

static inline guint32 everest_interner_count(const EverestInterner *self)
{
  return (guint32)self->ends.len;
}

/* A value is new when its id equals the count before the call. Finding gives EVEREST_NONE for a
 * value that is not there. */
guint32 everest_interner_add_string(EverestInterner *self, const char *text, gsize length);
guint32 everest_interner_find_string(const EverestInterner *self, const char *text, gsize length);
guint32 everest_interner_add_ids(EverestInterner *self, const guint32 *ids, gsize count);
guint32 everest_interner_find_ids(const EverestInterner *self, const guint32 *ids, gsize count);
/* As everest_interner_add_ids(), but values that differ only in the lowest bits of
 * `ids[counter_index]` get adjacent slots, which saves cache misses. `ids` is restored before it
 * returns. A value must always be added with the same `counter_index`, and cannot be found by
 * everest_interner_find_ids(). */
guint32 everest_interner_add_counter_ids(EverestInterner *self, guint32 *ids, gsize count,
                                         gsize counter_index);

/* Adds the strings of `from` that `ids` does not cover yet, and appends their ids to it. */
void everest_interner_merge(EverestInterner *self, const EverestInterner *from, EverestIds *ids);

static inline const char *everest_interner_string(const EverestInterner *self, guint32 id)
{
  return self->bytes.data + (id ? self->ends.data[id - 1] : 0);
}

static inline EverestIdSpan everest_interner_ids(const EverestInterner *self, guint32 id)
{
  const char *start = everest_interner_string(self, id);
  gsize bytes = (gsize)(self->bytes.data + self->ends.data[id] - start);
  return (EverestIdSpan){(const guint32 *)(const void *)start, bytes / sizeof(guint32)};
}

/* 64-bit keys, such as everest_key() pairs. `keys` is in order of arrival, so it serves as the
 * queue of a breadth-first search. */
typedef struct {
  EverestKeys keys;
  guint32 *slots; /* id + 1; 0 is empty */
  gsize mask;
} EverestKeyTable;

void everest_key_table_clear(EverestKeyTable *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestKeyTable, everest_key_table_clear)

guint32 everest_key_table_add(EverestKeyTable *self, guint64 key);
guint32 everest_key_table_find(const EverestKeyTable *self, guint64 key);
