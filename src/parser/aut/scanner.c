#include "parser/aut/scanner.h"

constexpr int WORD = sizeof(guint64);
constexpr int SHORT_MIDDLE_BITS = 10;

#define EACH_BYTE(value) (G_GUINT64_CONSTANT(0x0101010101010101) * (value))

/* An entry of the direct-mapped cache before `middles`, for those of at most two words. */
typedef struct EverestShortMiddle {
  guint64 head, tail;
  guint32 length;
  EverestLabelId label;
} ShortMiddle;

/* A line `(source,middle,target)` with two numbered states. */
typedef struct {
  guint32 source, target;
  EverestSlice middle;
} Split;

/* The text that opens such a line, "(" and the prefix, as a word. */
typedef struct {
  guint64 bytes, mask;
  gsize length;
} Opening;

typedef enum {
  LINE_READ,
  LINE_FAULTY,
  LINE_NEEDS_NAMES,
} LineResult;

void everest_aut_scanner_clear(EverestAutScanner *self)
{
  everest_interner_clear(&self->labels);
  everest_interner_clear(&self->names);
  everest_interner_clear(&self->middles);
  everest_vec_clear(&self->sources);
  everest_vec_clear(&self->edges);
  everest_vec_clear(&self->middle_labels);
  g_free(self->short_middles);
  g_free(self->simd);
}

/* The first byte is the lowest. */
static inline guint64 word_at(const char *at)
{
  guint64 word;
  memcpy(&word, at, WORD);
  return GUINT64_FROM_LE(word);
}

/* For a count from 0 to 8. */
static inline guint64 low_bytes(gsize count)
{
  return ((guint64)1 << (count * 4) << (count * 4)) - 1;
}

/* The top bit of each byte that was no digit, in a word from which '0' has been taken away. */
static inline guint64 non_digits(guint64 values)
{
  return (((values & EACH_BYTE(0x7f)) + EACH_BYTE(0x76)) | values) & EACH_BYTE(0x80);
}

/* Eight digit values, the most significant in the lowest byte. */
static inline guint32 value_of_digits(guint64 digits)
{
  digits = (digits * (10 * 0x100 + 1) >> 8) & G_GUINT64_CONSTANT(0x00ff00ff00ff00ff);
  digits = (digits * (100 * 0x10000 + 1) >> 16) & G_GUINT64_CONSTANT(0x0000ffff0000ffff);
  return (guint32)(digits * (10000 * G_GUINT64_CONSTANT(0x100000000) + 1) >> 32);
}

static inline gboolean is_plain_number(const char *start, gsize digits)
{
  return digits > 0 && (*start != '0' || digits == 1);
}

/* Reads up to eight digits from each end of the line; with more, no comma is found. */
static inline gboolean split_line(EverestSlice line, const Opening *opening, Split *split)
{
  const char *source = line.start + opening->length;
  guint64 values = word_at(source) ^ EACH_BYTE('0');
  guint64 others = non_digits(values);
  gsize digits = others ? (gsize)__builtin_ctzll(others) / 8 : WORD;
  if ((word_at(line.start) & opening->mask) != opening->bytes || !is_plain_number(source, digits) ||
      source[digits] != ',')
    return FALSE;
  split->source = value_of_digits(values << (WORD - digits) * 8);
  split->middle.start = source + digits + 1;

  const char *close = line.end - 1;
  while (G_UNLIKELY(*close != ')')) {
    if (*close != '\r' && *close != ' ' && (*close != ',' || close[-1] != ')'))
      return FALSE;
    close--;
  }
  values = word_at(close - WORD) ^ EACH_BYTE('0');
  others = non_digits(values);
  digits = others ? (gsize)__builtin_clzll(others) / 8 : WORD;
  const char *before = close - digits - opening->length;
  if (!is_plain_number(close - digits, digits) ||
      ((word_at(before) ^ opening->bytes) & opening->mask) >> 8)
    return FALSE;
  split->target = value_of_digits(values & G_MAXUINT64 << (WORD - digits) * 8);
  split->middle.end = before - (*before == ' ');
  return *split->middle.end == ',' && split->middle.start < split->middle.end;
}

static EverestLabelId find_middle(const EverestAutScanner *self, EverestSlice middle)
{
  guint32 id =
      everest_interner_find_string(&self->middles, middle.start, everest_slice_length(middle));
  return id == EVEREST_NONE ? id : self->middle_labels.data[id];
}

/* EVEREST_NONE for a middle that no earlier line had. */
static inline EverestLabelId label_of_middle(const EverestAutScanner *self, EverestSlice middle)
{
  gsize length = everest_slice_length(middle);
  if (length > 2 * WORD)
    return find_middle(self, middle);
  gsize in_head = MIN(length, WORD);
  guint64 head = word_at(middle.start) & low_bytes(in_head);
  guint64 tail = word_at(middle.start + WORD) & low_bytes(length - in_head);
  guint64 hash =
      head * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + tail * G_GUINT64_CONSTANT(0xc2b2ae3d27d4eb4f);
  ShortMiddle *cached = &self->short_middles[hash >> (64 - SHORT_MIDDLE_BITS)];
  if (G_LIKELY(cached->head == head && cached->tail == tail && cached->length == length))
    return cached->label;
  EverestLabelId label = find_middle(self, middle);
  if (label != EVEREST_NONE)
    *cached = (ShortMiddle){head, tail, (guint32)length, label};
  return label;
}

static guint32 intern(EverestInterner *table, EverestSlice text)
{
  return everest_interner_add_string(table, text.start, everest_slice_length(text));
}

static guint32 state_of(EverestAutScanner *self, EverestSlice name)
{
  return self->named ? intern(&self->names, name) : everest_aut_state_number(name, self->prefix);
}

/* `middle`, unless NULL, is how split_line() saw the line; it is remembered. */
static LineResult scan_any_line(EverestAutScanner *self, EverestSlice line,
                                const EverestSlice *middle)
{
  if (everest_aut_line_kind(line) == EVEREST_AUT_BLANK)
    return LINE_READ;
  EverestAutTransition transition;
  if (!everest_aut_parse_transition(line, &transition, &self->fault)) {
    self->faulty_line = line;
    return LINE_FAULTY;
  }
  guint32 source = state_of(self, transition.source);
  guint32 target = state_of(self, transition.target);
  if (source == EVEREST_NONE || target == EVEREST_NONE)
    return LINE_NEEDS_NAMES;
  guint32 known_count = everest_interner_count(&self->labels);
  EverestLabelId label = intern(&self->labels, transition.label);
  /* A label that occurs once is not worth an entry in a second table. */
  if (middle && !transition.commented && label < known_count) {
    intern(&self->middles, *middle);
    everest_vec_push(&self->middle_labels, label);
  }
  self->sources.data[self->edges.len] = source;
  self->edges.data[self->edges.len++] = everest_edge(label, target);
  return LINE_READ;
}

static Opening opening_of(const char *prefix)
{
  char text[WORD + 1] = "(";
  g_strlcat(text, prefix, sizeof text);
  return (Opening){word_at(text), low_bytes(strlen(text)), strlen(text)};
}

static LineResult scan_lines(EverestAutScanner *self, EverestSlice block)
{
  const Opening opening = opening_of(self->prefix);
  const gboolean may_split = !self->named && strlen(self->prefix) < WORD;
  guint32 *sources = self->sources.data;
  EverestEdge *edges = self->edges.data;
  gsize count = 0;
  guint64 lines = 0;
  LineResult result = LINE_READ;
  EverestSimdScanner *simd = may_split ? self->simd : nullptr;
  if (simd)
    everest_simd_scanner_reset(simd);
  for (; block.start < block.end; lines++) {
    if (simd) {
      gsize scanned = everest_simd_scan_lines(simd, &block, sources + count, edges + count);
      count += scanned;
      lines += scanned;
      if (block.start == block.end)
        break;
    }
    EverestSlice line = {block.start, memchr(block.start, '\n', everest_slice_length(block))};
    block.start = line.end + 1;
    Split split;
    gboolean is_split = may_split && split_line(line, &opening, &split);
    EverestLabelId label = is_split ? label_of_middle(self, split.middle) : EVEREST_NONE;
    if (G_LIKELY(label != EVEREST_NONE)) {
      sources[count] = split.source;
      edges[count++] = everest_edge(label, split.target);
      if (simd)
        everest_simd_scanner_cache_label(simd, label);
      continue;
    }
    self->edges.len = count;
    result = scan_any_line(self, line,
                           is_split ? &(EverestSlice){split.middle.start, split.middle.end} : NULL);
    count = self->edges.len;
    if (result != LINE_READ)
      break;
  }
  self->sources.len = self->edges.len = count;
  self->lines = lines;
  return result;
}

gboolean everest_aut_scan(EverestAutScanner *self, EverestSlice block)
{
  if (!self->short_middles) {
    self->short_middles = g_new0(ShortMiddle, 1 << SHORT_MIDDLE_BITS);
    self->simd = everest_simd_scanner_new(self->prefix);
  }
  everest_vec_reserve(&self->sources, everest_slice_length(block) / EVEREST_AUT_SHORTEST_LINE);
  everest_vec_reserve(&self->edges, everest_slice_length(block) / EVEREST_AUT_SHORTEST_LINE);
  if (self->named)
    everest_interner_reset(&self->names, everest_interner_count(&self->names));
  LineResult result = scan_lines(self, block);
  if (result == LINE_NEEDS_NAMES) {
    self->named = TRUE;
    result = scan_lines(self, block);
  }
  return result == LINE_READ;
}
