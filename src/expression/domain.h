/* Declared types: `bool`, `int`, `a..b`, `{red, green}` and `list<TYPE, CAPACITY>`. */
#pragma once

#include "base/intern.h"
#include "expression/evaluator.h"

constexpr guint32 EVEREST_MAX_LIST_CAPACITY = 1000;

/* A set of scalars or, with a `capacity`, of the lists of them. */
typedef struct {
  EverestType type;
  guint32 capacity;
  EverestRange range; /* of an integer or a Boolean; it encloses the ids in `symbols` */
  EverestIds symbols; /* of an enumeration, as declared; empty if any symbol is allowed */
} EverestDomain;

/* Returns every value of `type`. */
EverestDomain everest_domain_make_full(EverestType type);
EverestDomain everest_domain_copy(const EverestDomain *self);
void everest_domain_clear(EverestDomain *self);
/* Widens the scalar domain `self` to enclose `other`, which has the same type. */
void everest_domain_merge(EverestDomain *self, const EverestDomain *other);

/* Parses a type, and interns its symbols. `resolve` gives the constants of bounds. */
EverestDomain everest_domain_read(EverestScanner *scanner, EverestInterner *symbols,
                                  EverestResolver *resolve, gpointer data);
/* Interns the current name or string token without its quotes, and consumes it. */
guint32 everest_symbol_read(EverestScanner *scanner, EverestInterner *symbols);

/* These three ignore `capacity`. The count saturates at G_MAXUINT64. */
bool everest_domain_contains(const EverestDomain *self, gint64 value);
guint64 everest_domain_count_values(const EverestDomain *self);
gint64 everest_domain_get_value(const EverestDomain *self, guint64 index);

/* Returns the type as it is declared. */
char *everest_domain_format(const EverestDomain *self, const EverestInterner *symbols);
/* Appends a value as labels spell it: 5, true, red. */
void everest_value_append(GString *text, EverestType type, gint64 value,
                          const EverestInterner *symbols);
/* Appends `count` constants as [1,2]. */
void everest_list_append(GString *text, EverestType type, const EverestValue *items, gsize count,
                         const EverestInterner *symbols);
/* The inverse of everest_value_append(). Returns false unless `text` is a value of `self`. */
bool everest_domain_parse_value(const EverestDomain *self, const char *text,
                                const EverestInterner *symbols, gint64 *value);
