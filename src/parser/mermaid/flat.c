#include "parser/mermaid/flat.h"

#include "base/i18n.h"
#include "model/builder.h"
#include "parser/mermaid/text.h"

typedef struct {
  EverestBuilder builder;
  GStringChunk *strings;
  GPtrArray *notes;
  GHashTable *titles; /* by identifier */
  EverestInterner identifiers, spellings;
  EverestIds states; /* by identifier */
  EverestStateId initial;
} Reader;

static void clear_reader(Reader *self)
{
  everest_builder_clear(&self->builder);
  g_string_chunk_free(self->strings);
  g_ptr_array_unref(self->notes);
  g_hash_table_unref(self->titles);
  everest_interner_clear(&self->identifiers);
  everest_interner_clear(&self->spellings);
  everest_vec_clear(&self->states);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

/* A state goes by its title. The final [*] has no identifier. */
static EverestStateId intern_state(Reader *self, const char *identifier)
{
  identifier = identifier ? identifier : "(end)";
  guint32 index = everest_interner_add_string(&self->identifiers, identifier, strlen(identifier));
  if (index == self->states.len) {
    const char *title = g_hash_table_lookup(self->titles, identifier);
    g_autofree char *name = everest_mermaid_decode_entities(title ? title : identifier);
    everest_vec_push(&self->states, everest_builder_fresh_state(&self->builder, name));
  }
  return self->states.data[index];
}

static void add_arrow(Reader *self, const EverestStatement *arrow)
{
  EverestStateId source = intern_state(self, arrow->from.name);
  EverestStateId last = intern_state(self, arrow->to.name);
  g_auto(GStrv) steps =
      g_strsplit(*arrow->text ? arrow->text : EVEREST_TAU_TEXT, EVEREST_MERMAID_STEP_SEPARATOR, -1);
  for (GStrv step = steps; *step; step++) {
    EverestStateId target = last;
    if (step[1]) {
      g_autofree char *name =
          g_strdup_printf("%s→ (%u)", arrow->from.name, self->builder.state_count);
      target = everest_builder_fresh_state(&self->builder, name);
      everest_builder_mark_transient(&self->builder, target);
    }
    g_autofree char *spelling = everest_mermaid_decode_entities(g_strstrip(*step));
    everest_builder_add(&self->builder, source,
                        everest_interner_add_string(&self->spellings, spelling, strlen(spelling)),
                        target);
    source = target;
  }
}

/* Returns false if a transition system has nothing like `statement`. */
static bool add_statement(Reader *self, const EverestStatement *statement)
{
  if (statement->kind != EVEREST_STATEMENT_TRANSITION)
    return statement->kind == EVEREST_STATEMENT_STATE &&
           statement->from.kind == EVEREST_VERTEX_STATE;
  if (statement->to.kind > EVEREST_VERTEX_FINAL)
    return false;
  if (statement->from.kind == EVEREST_VERTEX_STATE) {
    add_arrow(self, statement);
    return true;
  }
  if (statement->from.kind != EVEREST_VERTEX_INITIAL || self->initial != EVEREST_NONE ||
      *statement->text)
    return false;
  self->initial = intern_state(self, statement->to.name);
  return true;
}

EverestLts *everest_mermaid_read_flat(EverestMermaidSource source,
                                      const EverestLabelOptions *labels, EverestBudget *budget,
                                      GError **error)
{
  g_auto(Reader) self = {.strings = g_string_chunk_new(1024),
                         .notes = everest_strings_new(),
                         .titles = g_hash_table_new(g_str_hash, g_str_equal),
                         .initial = EVEREST_NONE};
  g_auto(EverestStatements) statements = {};
  EverestMermaidOutput output = {self.strings, self.notes, nullptr, &statements};
  if (!everest_mermaid_parse(source, output, budget, error))
    return nullptr;
  for (gsize i = 0; i < statements.len; i++)
    if (statements.data[i].kind == EVEREST_STATEMENT_STATE && statements.data[i].text)
      g_hash_table_insert(self.titles, (gpointer)statements.data[i].from.name,
                          (gpointer)statements.data[i].text);
  gsize index = 0;
  for (; index < statements.len && add_statement(&self, &statements.data[index]); index++)
    if (!everest_budget_tick(budget, index, error))
      return nullptr;
  if (index < statements.len || self.initial == EVEREST_NONE) {
    source.start.line = index < statements.len ? statements.data[index].line : source.start.line;
    everest_error_at(error, source.start,
                     _("a diagram with the comment “%s” has only simple states, arrows, and one "
                       "initial arrow without a label; for a statechart, remove that comment"),
                     "%%" EVEREST_MERMAID_VERBATIM);
    return nullptr;
  }
  g_autofree EverestLabelId *label_ids = nullptr;
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply_interned(
      labels, source.start.file, &self.spellings, &label_ids, budget, error);
  if (!alphabet)
    return nullptr;
  EverestLts *lts = everest_builder_finish(&self.builder, alphabet, label_ids, self.initial);
  everest_strings_extend(lts->notes, self.notes);
  return lts;
}
