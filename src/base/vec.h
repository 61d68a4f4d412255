/* Typed growable arrays for hot loops. Allocation does not fail: the budget stops work first. */
#pragma once

#include <glib.h>

/* The id that no state, label or set has. */
#define EVEREST_NONE G_MAXUINT32

/* As g_new() and g_new0(), with huge pages behind large blocks. Free with g_free(). */
#define everest_new(Type, count) ((Type *)everest_reallocate(NULL, count, sizeof(Type)))
#define everest_new0(Type, count) ((Type *)everest_allocate_zeroed(count, sizeof(Type)))

[[nodiscard]] void *everest_reallocate(void *block, gsize count, gsize size)
    __attribute__((returns_nonnull));
void *everest_allocate_zeroed(gsize count, gsize size) __attribute__((returns_nonnull));
/* `count` ids, each EVEREST_NONE. */
guint32 *everest_new_unset(gsize count) __attribute__((returns_nonnull));

/* The empty statement is an effect; without one, GCC drops a function that only prefetches. */
static inline void everest_prefetch(const void *address)
{
  __builtin_prefetch(address);
  __asm__ volatile("");
}

/* Starts as {0}. The macros below take a pointer to one, and evaluate it more than once. */
#define EVEREST_VEC(Type) \
  struct {                \
    Type *data;           \
    gsize len, room;      \
  }

void *everest_vec_grow(void *data, gsize *room, gsize wanted, gsize size)
    __attribute__((returns_nonnull));

#define everest_vec_reserve(vec, wanted)                        \
  ((void)(G_UNLIKELY((wanted) > (vec)->room || !(vec)->data) && \
          ((vec)->data =                                        \
               everest_vec_grow((vec)->data, &(vec)->room, wanted, sizeof *(vec)->data))))
/* The item must not read `vec` itself. */
#define everest_vec_push(vec, ...) \
  (everest_vec_reserve(vec, (vec)->len + 1), (void)((vec)->data[(vec)->len++] = (__VA_ARGS__)))
#define everest_vec_pop(vec) ((vec)->data[--(vec)->len])
#define everest_vec_last(vec) ((vec)->data[(vec)->len - 1])
#define everest_vec_clear(vec) \
  (g_free((vec)->data), (vec)->data = NULL, (vec)->len = (vec)->room = 0)

/* Declares a named vector type that g_auto() frees. */
#define EVEREST_DEFINE_VEC(Name, Type)                        \
  typedef EVEREST_VEC(Type) Name;                             \
  [[maybe_unused]] static inline void Name##_clear(Name *vec) \
  {                                                           \
    everest_vec_clear(vec);                                   \
  }                                                           \
  G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Name, Name##_clear)        \
  struct Name##Defined

EVEREST_DEFINE_VEC(EverestIds, guint32);
EVEREST_DEFINE_VEC(EverestKeys, guint64);

/* A borrowed run of ids. */
typedef struct {
  const guint32 *data;
  gsize len;
} EverestIdSpan;

/* Appends `count` ids, which must lie outside `ids`. */
void everest_ids_append(EverestIds *ids, const guint32 *more, gsize count);
/* Lengthens `ids` to at least `count`, filling with `value`. */
void everest_ids_extend(EverestIds *ids, gsize count, guint32 value);

/* Sort ascending and drop repeats; they return the new count. */
gsize everest_sort_ids(guint32 *items, gsize count);
gsize everest_sort_keys(guint64 *items, gsize count);

/* Two ids as a key that sorts by the first, then the second. */
static inline guint64 everest_key(guint32 high, guint32 low)
{
  return (guint64)high << 32 | low;
}

static inline guint32 everest_key_high(guint64 key)
{
  return (guint32)(key >> 32);
}

static inline guint32 everest_key_low(guint64 key)
{
  return (guint32)key;
}
