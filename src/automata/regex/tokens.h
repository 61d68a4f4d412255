/* Splits an expression into operators and labels. */
#pragma once

#include "model/alphabet.h"

enum {
  EVEREST_MAX_EXPRESSION_BYTES = 1 << 16,
  EVEREST_MAX_EXPRESSION_REPEAT = 10000,
};

typedef enum {
  EVEREST_REGEX_TOKEN_END = 0,
  /* Operators stand for themselves; * + ? and {n,m} are all a repeat. */
  EVEREST_REGEX_TOKEN_LABEL = 256,
  EVEREST_REGEX_TOKEN_REPEAT,
  EVEREST_REGEX_TOKEN_EMPTY_WORD,
} EverestRegexTokenKind;

typedef struct {
  int kind; /* an EverestRegexTokenKind, or one of | & ~ ( ) [ ^ ] . # @ */
  guint column;
  EverestLabelId first, last; /* a name may be an input and an output, whose ids are adjacent */
  guint32 least, most;        /* EVEREST_NONE: any number */
} EverestRegexToken;

EVEREST_DEFINE_VEC(EverestRegexTokens, EverestRegexToken);

/* The last token is EVEREST_REGEX_TOKEN_END. */
gboolean everest_regex_tokenise(const char *expression, const EverestAlphabet *alphabet,
                                EverestRegexTokens *tokens, GError **error);
