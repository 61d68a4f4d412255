/* Reversible changes to a UTF-8 text. Offsets count bytes. */
#pragma once

#include <glib.h>

typedef struct {
  gsize start, end;
} EverestSpan;

typedef struct {
  gsize offset;
  char *removed, *inserted;
} EverestSplice;

/* An array of EverestSplice. Each applies to the text that the previous one leaves. */
typedef GArray EverestPatch;

EverestPatch *everest_patch_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestPatch, g_array_unref)

/* Replaces `span` of `text` by `inserted`, and appends the splice unless nothing changes. */
void everest_patch_replace(EverestPatch *self, GString *text, EverestSpan span,
                           const char *inserted);
/* Turns `text` into `target` with one splice of minimal length. */
void everest_patch_assign(EverestPatch *self, GString *text, const char *target);
/* Appends copies of the splices of `other`. */
void everest_patch_extend(EverestPatch *self, const EverestPatch *other);
EverestPatch *everest_patch_invert(const EverestPatch *self);
void everest_splice_apply(const EverestSplice *self, GString *text);
void everest_patch_apply(const EverestPatch *self, GString *text);

/* The line that contains `offset`, without its terminator. */
EverestSpan everest_text_find_line(const char *text, gsize offset);

/* The identifier that touches `offset`; empty if there is none. */
EverestSpan everest_text_find_identifier(const char *text, gsize offset);
/* The first whole occurrence of `identifier`; {} if there is none. */
EverestSpan everest_text_search_identifier(const char *text, const char *identifier);

static inline bool everest_span_contains(EverestSpan span, gsize offset)
{
  return span.start < span.end && span.start <= offset && offset <= span.end;
}
