/* Tokens of expressions, and of languages that embed them. After the first error the input is at
 * its end, so a parser need not check each call. */
#pragma once

#include "base/error.h"
#include "expression/location.h"

constexpr guint EVEREST_MAX_NESTING = 250;

typedef enum : guint8 {
  EVEREST_TOKEN_END,
  EVEREST_TOKEN_NAME,
  EVEREST_TOKEN_NUMBER,
  EVEREST_TOKEN_SYMBOL, /* or a keyword */
  EVEREST_TOKEN_STRING, /* with its quotes; not in EVEREST_DIALECT_C */
} EverestTokenKind;

typedef enum : guint8 {
  EVEREST_DIALECT_C,
  EVEREST_DIALECT_ACTION, /* adds and, or, not, ===, !==, Boolean literals, strings and lists */
  EVEREST_DIALECT_GUARD,  /* adds = as a comparison */
} EverestDialect;

typedef struct {
  EverestTokenKind kind;
  const char *text; /* interned in the scanner */
  gint64 number;
  EverestLocation location;
} EverestToken;

typedef struct {
  const char *path;
  const char *const *keywords;
  const char *rest;
  EverestLocation location;     /* of `rest` */
  EverestLocation previous_end; /* of the token before `token` */
  EverestToken token;
  guint depth;
  GStringChunk *texts;
  GError *error;
  EverestDialect dialect;
  bool too_deep; /* `error` is about EVEREST_MAX_NESTING */
} EverestScanner;

/* `text` is UTF-8. With `keywords` it is a file, which may have comments; with nullptr it is one
 * expression. */
void everest_scanner_init(EverestScanner *self, const char *text, EverestPlace start,
                          const char *const *keywords);
/* For one expression in `dialect`. */
void everest_scanner_init_dialect(EverestScanner *self, const char *text, EverestPlace start,
                                  EverestDialect dialect);
/* Frees the scanner's memory, and propagates its error. */
[[nodiscard]] bool everest_scanner_finish(EverestScanner *self, GError **error);

/* Returns the current token and advances. */
EverestToken everest_scanner_take(EverestScanner *self);
bool everest_scanner_accept(EverestScanner *self, const char *text);
void everest_scanner_expect(EverestScanner *self, const char *text);
EverestToken everest_scanner_expect_name(EverestScanner *self);

void everest_scanner_fail(EverestScanner *self, EverestLocation location, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Fails at the current token; `expected` is a translated clause such as "expected a name". */
void everest_scanner_reject(EverestScanner *self, const char *expected);
/* Fails if `depth` exceeds EVEREST_MAX_NESTING. */
void everest_scanner_check_depth(EverestScanner *self, guint depth, EverestLocation location);

/* The caller decrements `depth` again. */
static inline void everest_scanner_nest(EverestScanner *self)
{
  everest_scanner_check_depth(self, ++self->depth, self->token.location);
}
