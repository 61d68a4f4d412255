/* After an error the parser goes on, and builds a program that is well formed but meaningless. */
#include "base/i18n.h"
#include "base/string-list.h"
#include "concolic/program.h"
#include "expression/evaluator.h"

static const char *const KEYWORDS[] = {"assert", "assume",  "await", "const", "else",
                                       "error",  "halt",    "if",    "input", "process",
                                       "self",   "receive", "send",  "while", NULL};

typedef struct {
  EverestToken first_read; /* its text is NULL until then */
  gboolean set;
} VariableUse;

typedef struct {
  EverestScanner *scanner;
  EverestMpil *program;
  GHashTable *constants; /* token text → gint64 */
  /* Of the process that is being read; `variables` is NULL outside one. */
  GHashTable *variables; /* token text → its number + 1 */
  EVEREST_VEC(VariableUse) uses;
  EVEREST_VEC(EverestToken) receivers; /* the name in each send of the program */
} Parser;

static void parse_statement(Parser *self);

static guint32 here(const Parser *self)
{
  return (guint32)self->program->code.len;
}

static guint32 emit(Parser *self, EverestMpilInstruction instruction)
{
  everest_vec_push(&self->program->code, instruction);
  return here(self) - 1;
}

static guint32 add_variable(Parser *self, const char *name)
{
  everest_strings_add(everest_vec_last(&self->program->families).variables, "%s", name);
  everest_vec_push(&self->uses, (VariableUse){});
  return (guint32)self->uses.len - 1;
}

static guint32 intern_variable(Parser *self, const char *name)
{
  if (!g_hash_table_contains(self->variables, name))
    g_hash_table_insert(self->variables, (gpointer)name,
                        GUINT_TO_POINTER(add_variable(self, name) + 1));
  return GPOINTER_TO_UINT(g_hash_table_lookup(self->variables, name)) - 1;
}

static bool resolve_constant(EverestScanner *scanner, EverestExpression *leaf, gpointer constants)
{
  if (scanner->token.kind != EVEREST_TOKEN_NAME)
    everest_scanner_reject(scanner, _("expected a constant"));
  EverestToken name = everest_scanner_take(scanner);
  const gint64 *value = g_hash_table_lookup(constants, name.text);
  if (value)
    leaf->number = *value;
  else
    everest_scanner_fail(scanner, name.location,
                         _("“%s” is not a constant; declare it above with “const”"), name.text);
  return true;
}

/* `self` is parameter 0. Each input() becomes an instruction of its own, emitted now. */
static bool resolve_operand(EverestScanner *scanner, EverestExpression *leaf, gpointer data)
{
  Parser *self = data;
  if (g_hash_table_contains(self->constants, scanner->token.text))
    return resolve_constant(scanner, leaf, self->constants);
  leaf->op = EVEREST_OP_VARIABLE;
  if (everest_scanner_accept(scanner, "self")) {
    leaf->op = EVEREST_OP_PARAMETER;
  } else if (everest_scanner_accept(scanner, "input")) {
    everest_scanner_expect(scanner, "(");
    everest_scanner_expect(scanner, ")");
    leaf->number = add_variable(self, "input()");
    emit(self, (EverestMpilInstruction){EVEREST_MPIL_INPUT, .variable = (guint32)leaf->number,
                                        .place = leaf->location});
  } else if (scanner->token.kind == EVEREST_TOKEN_NAME) {
    EverestToken name = everest_scanner_take(scanner);
    leaf->number = intern_variable(self, name.text);
    if (!self->uses.data[leaf->number].first_read.text)
      self->uses.data[leaf->number].first_read = name;
  } else {
    return false;
  }
  return true;
}

static EverestExpression *parse_expression(Parser *self)
{
  return everest_expression_read(self->scanner, resolve_operand, self);
}

static gint64 parse_constant(Parser *self)
{
  g_autoptr(EverestExpression) expression =
      everest_expression_read(self->scanner, resolve_constant, self->constants);
  EverestEvaluator evaluator = {};
  gint64 value = everest_expression_evaluate(expression, &evaluator).number;
  if (evaluator.status)
    everest_scanner_fail(self->scanner, evaluator.failed->location,
                         evaluator.status == EVEREST_EVALUATION_DIVISION_BY_ZERO
                             ? _("this constant divides by zero")
                             : _("this constant does not fit 64 bits"));
  return value;
}

static void parse_block(Parser *self)
{
  everest_scanner_nest(self->scanner);
  EverestMpilPlace opening = self->scanner->token.location;
  everest_scanner_expect(self->scanner, "{");
  while (!self->scanner->error && !everest_scanner_accept(self->scanner, "}")) {
    if (self->scanner->token.kind == EVEREST_TOKEN_END ||
        g_str_equal(self->scanner->token.text, "process"))
      everest_scanner_fail(self->scanner, opening, _("this “{” is never closed; add a “}”"));
    parse_statement(self);
  }
  self->scanner->depth--;
}

static guint32 parse_condition(Parser *self, EverestMpilInstruction branch)
{
  everest_scanner_expect(self->scanner, "(");
  branch.action = EVEREST_MPIL_BRANCH;
  branch.expression = parse_expression(self);
  everest_scanner_expect(self->scanner, ")");
  return emit(self, branch);
}

static void parse_if(Parser *self, EverestMpilInstruction statement)
{
  guint32 open = parse_condition(self, statement);
  parse_block(self);
  if (everest_scanner_accept(self->scanner, "else")) {
    self->program->code.data[open].target = here(self) + 1;
    open = emit(self, (EverestMpilInstruction){EVEREST_MPIL_JUMP, .place = statement.place});
    if (g_str_equal(self->scanner->token.text, "if")) {
      everest_scanner_nest(self->scanner);
      parse_statement(self);
      self->scanner->depth--;
    } else {
      parse_block(self);
    }
  }
  self->program->code.data[open].target = here(self);
}

static void parse_while(Parser *self, EverestMpilInstruction statement)
{
  guint32 top = here(self);
  guint32 branch = parse_condition(self, statement);
  parse_block(self);
  emit(self, (EverestMpilInstruction){EVEREST_MPIL_JUMP, .target = top, .place = statement.place});
  self->program->code.data[branch].target = here(self);
}

static guint32 parse_variable_to_set(Parser *self)
{
  EverestToken name = everest_scanner_expect_name(self->scanner);
  if (g_hash_table_contains(self->constants, name.text))
    everest_scanner_fail(self->scanner, name.location,
                         _("“%s” is a constant and cannot be set; use another name"), name.text);
  guint32 variable = intern_variable(self, name.text);
  self->uses.data[variable].set = TRUE;
  return variable;
}

static void parse_assignment(Parser *self, EverestMpilInstruction *statement)
{
  statement->variable = parse_variable_to_set(self);
  everest_scanner_expect(self->scanner, "=");
  guint32 before = here(self);
  statement->expression = parse_expression(self);
  /* A bare input() goes straight into its variable, whose name then describes it. */
  if (here(self) > before && statement->expression->op == EVEREST_OP_VARIABLE)
    statement->action = everest_vec_pop(&self->program->code).action;
}

static void parse_send(Parser *self, EverestMpilInstruction *statement)
{
  EverestToken receiver = everest_scanner_expect_name(self->scanner);
  statement->target = (guint32)self->receivers.len;
  everest_vec_push(&self->receivers, receiver);
  if (everest_scanner_accept(self->scanner, "[")) {
    statement->index = parse_expression(self);
    everest_scanner_expect(self->scanner, "]");
  }
  everest_scanner_expect(self->scanner, ",");
  statement->expression = parse_expression(self);
}

static EverestMpilAction parse_action(Parser *self)
{
  static const char *const WORDS[] = {
      [EVEREST_MPIL_SEND] = "send",     [EVEREST_MPIL_RECEIVE] = "receive",
      [EVEREST_MPIL_AWAIT] = "await",   [EVEREST_MPIL_ASSERT] = "assert",
      [EVEREST_MPIL_ASSUME] = "assume", [EVEREST_MPIL_ERROR] = "error",
      [EVEREST_MPIL_HALT] = "halt"};
  for (guint action = 0; action < G_N_ELEMENTS(WORDS); action++)
    if (WORDS[action] && everest_scanner_accept(self->scanner, WORDS[action]))
      return action;
  if (self->scanner->token.kind != EVEREST_TOKEN_NAME)
    everest_scanner_reject(self->scanner, _("expected a statement"));
  return EVEREST_MPIL_ASSIGN;
}

static void parse_simple_statement(Parser *self, EverestMpilInstruction statement)
{
  statement.action = parse_action(self);
  if (statement.action == EVEREST_MPIL_ASSIGN)
    parse_assignment(self, &statement);
  else if (statement.action == EVEREST_MPIL_SEND)
    parse_send(self, &statement);
  else if (statement.action == EVEREST_MPIL_RECEIVE || statement.action == EVEREST_MPIL_AWAIT)
    statement.variable = parse_variable_to_set(self);
  else if (statement.action == EVEREST_MPIL_ASSERT || statement.action == EVEREST_MPIL_ASSUME)
    statement.expression = parse_expression(self);
  everest_scanner_expect(self->scanner, ";");
  emit(self, statement);
}

static void parse_statement(Parser *self)
{
  EverestMpilInstruction statement = {.is_statement = TRUE, .place = self->scanner->token.location};
  if (everest_scanner_accept(self->scanner, "if"))
    parse_if(self, statement);
  else if (everest_scanner_accept(self->scanner, "while"))
    parse_while(self, statement);
  else
    parse_simple_statement(self, statement);
}

static guint32 find_family(const EverestMpil *program, const char *name)
{
  for (guint32 i = 0; i < program->families.len; i++)
    if (g_str_equal(program->families.data[i].name, name))
      return i;
  return EVEREST_NONE;
}

/* A variable that is set somewhere is checked when it is read: only a run can tell. */
static void parse_body(Parser *self)
{
  g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
  self->variables = variables;
  self->uses.len = 0;
  parse_block(self);
  emit(self, (EverestMpilInstruction){EVEREST_MPIL_HALT, .place = self->scanner->previous_end});
  for (gsize i = 0; i < self->uses.len; i++) {
    VariableUse use = self->uses.data[i];
    if (use.first_read.text && !use.set)
      everest_scanner_fail(self->scanner, use.first_read.location,
                           _("“%s” is read before it is set; give it a value first, or declare it "
                             "above as a constant"),
                           use.first_read.text);
  }
  self->variables = NULL;
}

static void add_processes(EverestMpil *program)
{
  const EverestMpilFamily *family = &everest_vec_last(&program->families);
  for (guint32 i = 0; i < family->count; i++) {
    char *name =
        family->indexed ? g_strdup_printf("%s[%u]", family->name, i) : g_strdup(family->name);
    everest_vec_push(&program->processes,
                     (EverestMpilProcess){name, (guint32)program->families.len - 1, i,
                                          program->variable_count, family->variables->len});
    program->variable_count += family->variables->len;
  }
}

static void parse_process(Parser *self)
{
  EverestMpil *program = self->program;
  EverestToken name = everest_scanner_expect_name(self->scanner);
  if (find_family(program, name.text) != EVEREST_NONE)
    everest_scanner_fail(self->scanner, name.location,
                         _("there is already a process “%s”; use another name"), name.text);
  gboolean indexed = everest_scanner_accept(self->scanner, "[");
  gint64 count = indexed ? parse_constant(self) : 1;
  if (indexed)
    everest_scanner_expect(self->scanner, "]");
  if (count < 1)
    everest_scanner_fail(self->scanner, name.location, _("there must be at least one process “%s”"),
                         name.text);
  else if (count > EVEREST_MPIL_MAX_PROCESSES - (gint64)program->processes.len)
    everest_scanner_fail(self->scanner, name.location, _("a program may have at most %s processes"),
                         everest_count(EVEREST_MPIL_MAX_PROCESSES).text);
  if (self->scanner->error)
    return;
  everest_vec_push(&program->families,
                   (EverestMpilFamily){g_strdup(name.text), indexed,
                                       (guint32)program->processes.len, (guint32)count, here(self),
                                       everest_strings_new()});
  parse_body(self);
  add_processes(program);
}

static void parse_const(Parser *self, GHashTable *overrides)
{
  EverestToken name = everest_scanner_expect_name(self->scanner);
  if (g_hash_table_contains(self->constants, name.text))
    everest_scanner_fail(self->scanner, name.location,
                         _("there is already a constant “%s”; use another name"), name.text);
  everest_scanner_expect(self->scanner, "=");
  gint64 value = parse_constant(self);
  everest_scanner_expect(self->scanner, ";");
  const gint64 *given = g_hash_table_lookup(overrides, name.text);
  if (given) {
    value = *given;
    everest_strings_add(self->program->defines, "%s=%" G_GINT64_FORMAT, name.text, value);
    g_hash_table_remove(overrides, name.text);
  }
  g_hash_table_insert(self->constants, (gpointer)name.text, g_memdup2(&value, sizeof value));
}

static void refuse_receiver(Parser *self, EverestToken name)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < self->program->families.len; i++)
    g_ptr_array_add(names, self->program->families.data[i].name);
  everest_scanner_fail(self->scanner, name.location,
                       _("there is no process “%s”; did you mean “%s”?"), name.text,
                       everest_strings_nearest(names, name.text));
}

static void resolve_receivers(Parser *self)
{
  for (gsize i = 0; i < self->program->code.len && !self->scanner->error; i++) {
    EverestMpilInstruction *send = &self->program->code.data[i];
    if (send->action != EVEREST_MPIL_SEND)
      continue;
    EverestToken name = self->receivers.data[send->target];
    send->target = find_family(self->program, name.text);
    if (send->target == EVEREST_NONE)
      refuse_receiver(self, name);
    else if (self->program->families.data[send->target].indexed != (send->index != NULL))
      everest_scanner_fail(self->scanner, name.location,
                           !send->index
                               ? _("“%s” names several processes; pick one with an index in [ ]")
                               : _("“%s” is a single process; leave out the index"),
                           name.text);
  }
}

static void parse_program(Parser *self, GHashTable *overrides)
{
  EverestScanner *scanner = self->scanner;
  while (scanner->token.kind != EVEREST_TOKEN_END) {
    if (everest_scanner_accept(scanner, "const"))
      parse_const(self, overrides);
    else if (everest_scanner_accept(scanner, "process"))
      parse_process(self);
    else
      everest_scanner_reject(scanner, _("expected “process” or “const”"));
  }
  if (!self->program->processes.len)
    everest_scanner_reject(scanner, _("expected “process”"));
  resolve_receivers(self);
}

static gboolean read_defines(const GPtrArray *defines, GHashTable *overrides, GError **error)
{
  for (guint i = 0; defines && i < defines->len; i++) {
    g_auto(GStrv) parts = g_strsplit(defines->pdata[i], "=", 2);
    gint64 value = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_signed(g_strstrip(parts[1]), 10, G_MININT64, G_MAXINT64, &value, NULL))
      return everest_error_in_field(error, "define",
                                    _("“%s” does not define a constant; write one such as N=6"),
                                    (const char *)defines->pdata[i]);
    g_hash_table_insert(overrides, g_strdup(g_strstrip(parts[0])), g_memdup2(&value, sizeof value));
  }
  return TRUE;
}

static gboolean check_all_used(GHashTable *overrides, const char *path, GError **error)
{
  g_autofree gpointer *unused = g_hash_table_get_keys_as_array(overrides, NULL);
  return !unused[0] ||
         everest_error_at(error, (EverestPlace){.file = path},
                          _("there is no constant “%s” to define"), (const char *)unused[0]);
}

EverestMpil *everest_mpil_parse(const char *path, const char *text, const GPtrArray *defines,
                                GError **error)
{
  g_autoptr(GHashTable) overrides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  if (!read_defines(defines, overrides, error))
    return NULL;
  g_autoptr(EverestMpil) program = g_new0(EverestMpil, 1);
  program->path = g_strdup(path);
  program->text = g_strdup(text);
  program->defines = everest_strings_new();

  g_autoptr(GHashTable) constants = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  EverestScanner scanner;
  everest_scanner_init(&scanner, text, (EverestPlace){path, 1, 1}, KEYWORDS);
  Parser parser = {&scanner, program, .constants = constants};
  parse_program(&parser, overrides);
  bool ok = everest_scanner_finish(&scanner, error) &&
            (check_all_used(overrides, path, error) || everest_error_blame(error, "define"));
  everest_vec_clear(&parser.uses);
  everest_vec_clear(&parser.receivers);
  return ok ? g_steal_pointer(&program) : NULL;
}
