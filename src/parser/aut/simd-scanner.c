#include "parser/aut/simd-scanner.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")

constexpr gsize MAX_DIGITS = 8;
constexpr gsize KEY_BYTES = 32;
constexpr gsize CHUNK_BYTES = 64;
constexpr gsize BATCH_LINES = 64;
constexpr gsize LANE_COUNT = 4;
constexpr int CACHE_BITS = 10;

/* The key is the text between the two numbers, commas included, padded with zeros. */
typedef struct {
  char key[KEY_BYTES];
  guint32 terminated_length; /* the key's length plus 1; 0 in an empty entry */
  EverestLabelId label;
} CacheEntry;

constexpr gsize BATCH_CAPACITY = BATCH_LINES + CHUNK_BYTES + LANE_COUNT;

/* Lines pass through several short loops, a batch at a time: one loop that did everything would be
 * bound by its latency. */
typedef struct {
  gsize count;
  const char *newlines[1 + BATCH_CAPACITY]; /* line i lies between entries i and i + 1 */
  /* The first and last MAX_DIGITS bytes between the opening and ")", and where they were read. */
  guint64 heads[BATCH_CAPACITY], tails[BATCH_CAPACITY];
  const char *closings[BATCH_CAPACITY];
  guint64 numbers[BATCH_CAPACITY]; /* the source in the low half, the target in the high half */
  const char *keys[BATCH_CAPACITY];
  guint64 key_lengths[BATCH_CAPACITY]; /* 0 for a line that cannot be accepted */
  guint32 slots[BATCH_CAPACITY];
} Batch;

struct EverestSimdScanner {
  guint64 opening, opening_mask; /* "(" and the prefix */
  gsize opening_length;
  const char *indexed_end; /* where the search for newlines continues */
  gsize next_line;         /* in `batch` */
  Batch batch;
  CacheEntry cache[1 << CACHE_BITS];
};

EverestSimdScanner *everest_simd_scanner_new(const char *prefix)
{
  gsize length = strlen(prefix) + 1;
  if (length > sizeof(guint64) || !__builtin_cpu_supports("avx2") ||
      !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
    return nullptr;
  EverestSimdScanner *self = g_new0(EverestSimdScanner, 1);
  memcpy(&self->opening, prefix, length - 1);
  self->opening = self->opening << 8 | '(';
  memset(&self->opening_mask, 0xff, length);
  self->opening_length = length;
  return self;
}

[[TARGET_AVX2]] static inline __m256i load_vector(const void *address)
{
  return _mm256_loadu_si256(address);
}

[[TARGET_AVX2]] static inline void store_vector(void *address, __m256i value)
{
  _mm256_storeu_si256(address, value);
}

static inline guint64 load_word(const char *address)
{
  guint64 word;
  memcpy(&word, address, sizeof word);
  return word;
}

[[TARGET_AVX2]] static inline guint64 find_newlines(const char *text)
{
  return (guint32)_mm256_movemask_epi8(
      _mm256_cmpeq_epi8(load_vector(text), _mm256_set1_epi8('\n')));
}

/* Surplus entries are written and then overwritten, which avoids unpredictable branches. */
[[TARGET_AVX2]] static void index_newlines(EverestSimdScanner *self, EverestSlice text)
{
  const char *chunk = self->indexed_end ? self->indexed_end : text.start;
  gsize count = 0;
  for (; chunk < text.end && count < BATCH_LINES; chunk += CHUNK_BYTES) {
    guint64 mask = find_newlines(chunk) | find_newlines(chunk + CHUNK_BYTES / 2) << CHUNK_BYTES / 2;
    const char **next = self->batch.newlines + 1 + count;
    count += (gsize)_mm_popcnt_u64(mask);
    do {
#pragma GCC unroll 4
      for (gsize i = 0; i < LANE_COUNT; i++, mask = _blsr_u64(mask))
        *next++ = chunk + _tzcnt_u64(mask);
    } while (mask);
  }
  self->indexed_end = chunk;
  self->next_line = 0;
  self->batch.newlines[0] = text.start - 1;
  self->batch.count = count;
}

/* A line without the opening or ")" gets a head without digits. */
static inline void gather_line_ends(EverestSimdScanner *self)
{
  Batch *batch = &self->batch;
  const guint64 opening = self->opening, opening_mask = self->opening_mask;
  const gsize opening_length = self->opening_length;
  for (gsize i = 0, count = batch->count; i < count; i++) {
    const char *start = batch->newlines[i] + 1, *closing = batch->newlines[i + 1] - 1;
    batch->heads[i] = load_word(start + opening_length);
    if (G_UNLIKELY(*closing != ')' && (*closing != '\r' || *--closing != ')')) ||
        G_UNLIKELY((load_word(start) & opening_mask) != opening))
      batch->heads[i] = 0;
    batch->tails[i] = load_word(closing - MAX_DIGITS);
    batch->closings[i] = closing;
  }
}

/* One number in each 64-bit lane. */
typedef struct {
  __m256i halves; /* the values of the first and last four of eight digits */
  __m256i digit_counts;
  __m256i is_invalid; /* it has no digit, or a leading zero */
} Numbers;

/* Parses the digits at the start of each lane of `text`, or with `is_tail` at its end. */
[[TARGET_AVX2, gnu::always_inline]] static inline Numbers parse_numbers(__m256i text, bool is_tail)
{
  const __m256i zero = _mm256_setzero_si256();
  __m256i digits = _mm256_sub_epi8(text, _mm256_set1_epi8('0'));
  __m256i is_digit = _mm256_cmpeq_epi8(_mm256_subs_epu8(digits, _mm256_set1_epi8(9)), zero);
  if (is_tail)
    is_digit =
        _mm256_shuffle_epi8(is_digit, _mm256_set_epi64x(0x08090a0b0c0d0e0f, 0x01020304050607,
                                                        0x08090a0b0c0d0e0f, 0x01020304050607));
  /* Adding 1 clears exactly the run of set bytes at the start of a lane. */
  __m256i run = _mm256_andnot_si256(_mm256_add_epi64(is_digit, _mm256_set1_epi64x(1)), is_digit);
  __m256i counts = _mm256_sad_epu8(_mm256_and_si256(run, _mm256_set1_epi8(1)), zero);
  __m256i shifts = _mm256_sub_epi64(_mm256_set1_epi64x(64), _mm256_slli_epi64(counts, 3));
  digits = is_tail ? _mm256_srlv_epi64(digits, shifts) : _mm256_and_si256(digits, run);
  __m256i starts_with_zero =
      _mm256_cmpeq_epi64(_mm256_and_si256(digits, _mm256_set1_epi64x(0xff)), zero);
  __m256i pairs =
      _mm256_maddubs_epi16(_mm256_sllv_epi64(digits, shifts), _mm256_set1_epi16(1 << 8 | 10));
  return (Numbers){
      _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100)), counts,
      _mm256_andnot_si256(_mm256_cmpeq_epi64(counts, _mm256_set1_epi64x(1)), starts_with_zero)};
}

[[TARGET_AVX2]] static inline void split_lines(Batch *batch, gsize opening_length)
{
  const __m256i head_offset = _mm256_set1_epi64x(1 + (gint64)opening_length);
  for (gsize i = 0, count = batch->count; i < count; i += LANE_COUNT) {
    Numbers sources = parse_numbers(load_vector(batch->heads + i), false);
    Numbers targets = parse_numbers(load_vector(batch->tails + i), true);
    __m256i halves = _mm256_packus_epi32(sources.halves, targets.halves);
    __m256i values = _mm256_madd_epi16(halves, _mm256_set1_epi32(1 << 16 | 10000));
    store_vector(batch->numbers + i, _mm256_shuffle_epi32(values, _MM_SHUFFLE(3, 1, 2, 0)));
    __m256i keys = _mm256_add_epi64(_mm256_add_epi64(load_vector(batch->newlines + i), head_offset),
                                    sources.digit_counts);
    __m256i lengths = _mm256_sub_epi64(
        _mm256_sub_epi64(load_vector(batch->closings + i), targets.digit_counts), keys);
    __m256i is_invalid =
        _mm256_or_si256(_mm256_or_si256(sources.is_invalid, targets.is_invalid),
                        _mm256_or_si256(_mm256_cmpgt_epi64(lengths, _mm256_set1_epi64x(KEY_BYTES)),
                                        _mm256_cmpgt_epi64(_mm256_setzero_si256(), lengths)));
    store_vector(batch->keys + i, keys);
    store_vector(batch->key_lengths + i, _mm256_andnot_si256(is_invalid, lengths));
  }
}

[[TARGET_AVX2]] static inline __m256i load_key(const Batch *batch, gsize line)
{
  static const gint64 MASKS[2 * KEY_BYTES / sizeof(gint64)] = {-1, -1, -1, -1};
  return _mm256_and_si256(load_vector(batch->keys[line]),
                          load_vector((const char *)MASKS + KEY_BYTES - batch->key_lengths[line]));
}

[[TARGET_AVX2]] static inline guint32 hash_key(__m256i key)
{
  __m256i sums = _mm256_madd_epi16(key, _mm256_set_epi64x(0x2545f4914f6cdd1d, 0x165667b19e3779f9,
                                                          0x27d4eb2f165667c5, 0x42b2ae3d27d4eb4f));
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  guint64 word = (guint64)_mm_cvtsi128_si64(_mm_add_epi32(half, _mm_unpackhi_epi64(half, half)));
  return (guint32)(word * 0x9e3779b97f4a7c15 >> (64 - CACHE_BITS));
}

[[TARGET_AVX2]] static void load_batch(EverestSimdScanner *self, EverestSlice text)
{
  Batch *batch = &self->batch;
  index_newlines(self, text);
  gather_line_ends(self);
  split_lines(batch, self->opening_length);
  for (gsize i = 0, count = batch->count; i < count; i++)
    batch->slots[i] = hash_key(load_key(batch, i));
}

[[TARGET_AVX2]] gsize everest_simd_scan_lines(EverestSimdScanner *self, EverestSlice *text,
                                              guint32 *sources, EverestEdge *edges)
{
  const Batch *batch = &self->batch;
  gsize count = 0;
  while (text->start < text->end) {
    if (self->next_line == batch->count)
      load_batch(self, *text);
    for (gsize i = self->next_line, end = batch->count; i < end; i++, count++) {
      const CacheEntry *entry = &self->cache[batch->slots[i]];
      __m256i difference = _mm256_xor_si256(load_key(batch, i), load_vector(entry->key));
      if (G_UNLIKELY(entry->terminated_length != batch->key_lengths[i] + 1 ||
                     !_mm256_testz_si256(difference, difference))) {
        self->next_line = i + 1;
        text->start = batch->newlines[i] + 1;
        return count;
      }
      sources[count] = everest_key_low(batch->numbers[i]);
      edges[count] = everest_edge(entry->label, everest_key_high(batch->numbers[i]));
    }
    self->next_line = batch->count;
    text->start = batch->newlines[batch->count] + 1;
  }
  return count;
}

void everest_simd_scanner_reset(EverestSimdScanner *self)
{
  self->indexed_end = nullptr;
  self->next_line = self->batch.count = 0;
}

[[TARGET_AVX2]] void everest_simd_scanner_cache_label(EverestSimdScanner *self,
                                                      EverestLabelId label)
{
  const Batch *batch = &self->batch;
  gsize line = self->next_line - 1;
  if (!batch->key_lengths[line])
    return;
  CacheEntry *entry = &self->cache[batch->slots[line]];
  store_vector(entry->key, load_key(batch, line));
  entry->terminated_length = (guint32)batch->key_lengths[line] + 1;
  entry->label = label;
}

#else

EverestSimdScanner *everest_simd_scanner_new(const char *)
{
  return nullptr;
}

gsize everest_simd_scan_lines(EverestSimdScanner *, EverestSlice *, guint32 *, EverestEdge *)
{
  g_assert_not_reached();
}

void everest_simd_scanner_reset(EverestSimdScanner *)
{
  g_assert_not_reached();
}

void everest_simd_scanner_cache_label(EverestSimdScanner *, EverestLabelId)
{
  g_assert_not_reached();
}

#endif
