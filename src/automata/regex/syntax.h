/* The tree of an expression. Loosest first: |, &, sequence, ~, repeats. */
#pragma once

#include "model/alphabet.h"

enum {
  EVEREST_MAX_EXPRESSION_DEPTH = 200,
};

typedef enum {
  EVEREST_REGEX_LABELS,   /* one of `labels`, or with `negated` one of the others */
  EVEREST_REGEX_SEQUENCE, /* of no parts: the empty word */
  EVEREST_REGEX_CHOICE,   /* of no parts: the empty language */
  EVEREST_REGEX_COMPLEMENT,
  EVEREST_REGEX_REPEAT,
} EverestRegexKind;

typedef struct {
  EverestRegexKind kind;
  GPtrArray *parts; /* EverestRegex */
  EverestIds labels;
  gboolean negated;
  guint32 least, most; /* EVEREST_NONE: any number */
} EverestRegex;

EverestRegex *everest_regex_parse(const char *text, const EverestAlphabet *alphabet,
                                  GError **error);
void everest_regex_free(EverestRegex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestRegex, everest_regex_free)
