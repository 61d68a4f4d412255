/* The AVX2 fast path of scanner.h. It splits a line into two numbers and the text between them, and
 * accepts the line only if the portable scanner has validated the same text before. */
#pragma once

#include "model/lts.h"
#include "parser/aut/syntax.h"

typedef struct EverestSimdScanner EverestSimdScanner;

/* `prefix` is that of numbered states. Returns nullptr if the CPU lacks AVX2, or if `prefix` is
 * longer than 7 bytes. Free with g_free(). */
EverestSimdScanner *everest_simd_scanner_new(const char *prefix);

/* Scans lines from `text->start`, which it advances to the first line that it does not accept.
 * Returns the number of entries written to `sources` and `edges`. `text` needs the margins of
 * scanner.h. A call continues the previous one if that rejected a line, which the caller must have
 * skipped; otherwise call everest_simd_scanner_reset() first. */
gsize everest_simd_scan_lines(EverestSimdScanner *self, EverestSlice *text, guint32 *sources,
                              EverestEdge *edges);
void everest_simd_scanner_reset(EverestSimdScanner *self);

/* Caches `label` for lines that differ from the last rejected one only in their two numbers. */
void everest_simd_scanner_cache_label(EverestSimdScanner *self, EverestLabelId label);
