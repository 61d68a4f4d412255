#include "expression/domain.h"

#include "base/i18n.h"

EverestDomain everest_domain_make_full(EverestType type)
{
  return (EverestDomain){type, .range = {type == EVEREST_TYPE_INT ? G_MININT64 : 0,
                                         type == EVEREST_TYPE_BOOL ? 1 : G_MAXINT64}};
}

EverestDomain everest_domain_copy(const EverestDomain *self)
{
  EverestDomain copy = {self->type, self->capacity, .range = self->range};
  everest_domain_merge(&copy, self);
  return copy;
}

void everest_domain_clear(EverestDomain *self)
{
  everest_vec_clear(&self->symbols);
}

static bool has_symbol(const EverestDomain *self, gint64 symbol)
{
  for (gsize i = 0; i < self->symbols.len; i++)
    if (self->symbols.data[i] == symbol)
      return true;
  return false;
}

void everest_domain_merge(EverestDomain *self, const EverestDomain *other)
{
  self->range.low = MIN(self->range.low, other->range.low);
  self->range.high = MAX(self->range.high, other->range.high);
  for (gsize i = 0; i < other->symbols.len; i++)
    if (!has_symbol(self, other->symbols.data[i]))
      everest_vec_push(&self->symbols, other->symbols.data[i]);
}

guint32 everest_symbol_read(EverestScanner *scanner, EverestInterner *symbols)
{
  gsize quote_length = scanner->token.kind == EVEREST_TOKEN_STRING;
  EverestToken token =
      quote_length ? everest_scanner_take(scanner) : everest_scanner_expect_name(scanner);
  return everest_interner_add_string(symbols, token.text + quote_length,
                                     strlen(token.text) - 2 * quote_length);
}

static EverestDomain read_enumeration(EverestScanner *scanner, EverestInterner *symbols)
{
  EverestDomain self = {EVEREST_TYPE_ENUM, .range = {G_MAXINT64, 0}};
  do {
    guint32 symbol = everest_symbol_read(scanner, symbols);
    everest_domain_merge(&self,
                         &(EverestDomain){.range = {symbol, symbol}, .symbols = {&symbol, 1, 1}});
  } while (everest_scanner_accept(scanner, ","));
  everest_scanner_expect(scanner, "}");
  return self;
}

/* Evaluates and frees a constant integer expression. */
static gint64 evaluate_bound(EverestScanner *scanner, EverestExpression *parsed)
{
  g_autoptr(EverestExpression) bound = parsed;
  g_autoptr(GError) error = nullptr;
  EverestEvaluator evaluator = {};
  if (scanner->error)
    return 0;
  if (!everest_expression_check_types(bound, scanner->path, &error) ||
      !everest_expression_require_type(bound, EVEREST_TYPE_INT, false, scanner->path, &error)) {
    everest_scanner_fail(scanner, bound->location, "%s", everest_error_without_place(error));
    return 0;
  }
  gint64 value = everest_expression_evaluate(bound, &evaluator).number;
  if (evaluator.status)
    everest_scanner_fail(scanner, evaluator.failed->location, "%s",
                         everest_evaluation_describe(evaluator.status));
  return value;
}

static EverestDomain read_scalar_domain(EverestScanner *scanner, EverestInterner *symbols,
                                        EverestResolver *resolve, gpointer data)
{
  EverestLocation location = scanner->token.location;
  if (everest_scanner_accept(scanner, "bool"))
    return everest_domain_make_full(EVEREST_TYPE_BOOL);
  if (everest_scanner_accept(scanner, "int"))
    return everest_domain_make_full(EVEREST_TYPE_INT);
  if (everest_scanner_accept(scanner, "{"))
    return read_enumeration(scanner, symbols);
  if (everest_scanner_accept(scanner, "list"))
    everest_scanner_fail(scanner, location, _("the items of a list cannot be lists"));
  EverestDomain self = {};
  self.range.low = evaluate_bound(scanner, everest_expression_read(scanner, resolve, data));
  everest_scanner_expect(scanner, "..");
  self.range.high = evaluate_bound(scanner, everest_expression_read(scanner, resolve, data));
  if (self.range.low > self.range.high)
    everest_scanner_fail(scanner, location, _("this range is empty; write the lower bound first"));
  return self;
}

EverestDomain everest_domain_read(EverestScanner *scanner, EverestInterner *symbols,
                                  EverestResolver *resolve, gpointer data)
{
  if (!everest_scanner_accept(scanner, "list"))
    return read_scalar_domain(scanner, symbols, resolve, data);
  everest_scanner_expect(scanner, "<");
  EverestDomain self = read_scalar_domain(scanner, symbols, resolve, data);
  everest_scanner_expect(scanner, ",");
  EverestLocation location = scanner->token.location;
  gint64 capacity = evaluate_bound(scanner, everest_expression_read_sum(scanner, resolve, data));
  if (capacity < 1 || capacity > EVEREST_MAX_LIST_CAPACITY)
    everest_scanner_fail(scanner, location, _("the capacity of a list must be from 1 to %u"),
                         EVEREST_MAX_LIST_CAPACITY);
  else
    self.capacity = (guint32)capacity;
  /* In `list<bool, 2>= []` the scanner has joined two tokens. */
  if (g_str_equal(scanner->token.text, ">="))
    scanner->token.text++;
  else
    everest_scanner_expect(scanner, ">");
  return self;
}

bool everest_domain_contains(const EverestDomain *self, gint64 value)
{
  return self->symbols.len ? has_symbol(self, value)
                           : value >= self->range.low && value <= self->range.high;
}

guint64 everest_domain_count_values(const EverestDomain *self)
{
  guint64 span = (guint64)self->range.high - (guint64)self->range.low;
  return self->symbols.len ? self->symbols.len : span + (span < G_MAXUINT64);
}

gint64 everest_domain_get_value(const EverestDomain *self, guint64 index)
{
  return self->symbols.len ? self->symbols.data[index] : (gint64)((guint64)self->range.low + index);
}

char *everest_domain_format(const EverestDomain *self, const EverestInterner *symbols)
{
  GString *text = g_string_new(self->capacity ? "list<" : "");
  for (gsize i = 0; i < self->symbols.len; i++)
    g_string_append_printf(text, "%s%s%s", i ? ", " : "{",
                           everest_interner_string(symbols, self->symbols.data[i]),
                           i + 1 < self->symbols.len ? "" : "}");
  if (self->type == EVEREST_TYPE_BOOL)
    g_string_append(text, "bool");
  else if (everest_domain_count_values(self) == G_MAXUINT64)
    g_string_append(text, "int");
  else if (self->type == EVEREST_TYPE_INT)
    g_string_append_printf(text, "%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, self->range.low,
                           self->range.high);
  if (self->capacity)
    g_string_append_printf(text, ", %u>", self->capacity);
  return g_string_free(text, FALSE);
}

/* printf() would dominate the naming of states. */
static void append_integer(GString *text, gint64 value)
{
  char digits[24], *start = digits + sizeof digits;
  guint64 magnitude = value < 0 ? -(guint64)value : (guint64)value;
  do
    *--start = (char)('0' + magnitude % 10);
  while (magnitude /= 10);
  if (value < 0)
    *--start = '-';
  for (; start < digits + sizeof digits; start++)
    g_string_append_c(text, *start);
}

void everest_value_append(GString *text, EverestType type, gint64 value,
                          const EverestInterner *symbols)
{
  if (type == EVEREST_TYPE_BOOL)
    g_string_append(text, value ? "true" : "false");
  else if (type != EVEREST_TYPE_ENUM)
    append_integer(text, value);
  else if (value < everest_interner_count(symbols))
    g_string_append(text, everest_interner_string(symbols, (guint32)value));
  else
    g_string_append(text, "…");
}

void everest_list_append(GString *text, EverestType type, const EverestValue *items, gsize count,
                         const EverestInterner *symbols)
{
  g_string_append_c(text, '[');
  for (gsize i = 0; i < count; i++) {
    if (i)
      g_string_append_c(text, ',');
    everest_value_append(text, type, items[i].number, symbols);
  }
  g_string_append_c(text, ']');
}

bool everest_domain_parse_value(const EverestDomain *self, const char *text,
                                const EverestInterner *symbols, gint64 *value)
{
  if (self->type == EVEREST_TYPE_INT)
    return g_ascii_string_to_signed(text, 10, self->range.low, self->range.high, value, nullptr);
  if (self->type == EVEREST_TYPE_BOOL) {
    *value = g_str_equal(text, "true");
    return *value || g_str_equal(text, "false");
  }
  *value = everest_interner_find_string(symbols, text, strlen(text));
  return *value != EVEREST_NONE && everest_domain_contains(self, *value);
}
