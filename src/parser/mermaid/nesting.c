#include "parser/mermaid/nesting.h"

#include "base/i18n.h"
#include "parser/statechart/notation.h"

/* State 0 is the diagram, and region 0 is its top level. */
typedef struct {
  EverestStatement declaration;
  guint32 region;
  EverestIds regions;
  bool is_shared; /* several regions mention it */
} State;

typedef struct {
  guint32 owner, index;
  EverestIds states, statements;
} Region;

typedef struct {
  EverestInterner names; /* of `states` */
  EVEREST_VEC(State) states;
  EVEREST_VEC(Region) regions;
} Tree;

static void clear_tree(Tree *self)
{
  for (gsize i = 0; i < self->states.len; i++)
    everest_vec_clear(&self->states.data[i].regions);
  for (gsize i = 0; i < self->regions.len; i++) {
    everest_vec_clear(&self->regions.data[i].states);
    everest_vec_clear(&self->regions.data[i].statements);
  }
  everest_vec_clear(&self->states);
  everest_vec_clear(&self->regions);
  everest_interner_clear(&self->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, clear_tree)

static guint32 intern_state(Tree *self, const char *name, guint64 line)
{
  guint32 state = everest_interner_add_string(&self->names, name, strlen(name));
  EverestStatement declaration = {EVEREST_STATEMENT_STATE, line,
                                  .from = {.name = name, .is_plain_name = true}};
  if (state == self->states.len)
    everest_vec_push(&self->states, (State){.declaration = declaration});
  return state;
}

static guint32 intern_region(Tree *self, guint32 owner, guint32 index)
{
  EverestIds *regions = &self->states.data[owner].regions;
  if (index == regions->len) {
    everest_vec_push(regions, (guint32)self->regions.len);
    everest_vec_push(&self->regions, (Region){.owner = owner, .index = index});
  }
  return regions->data[index];
}

/* Moves the state into `region`, unless it contains that region. Returns false if `region` is
 * nested too deeply. */
static bool record_mention(Tree *self, EverestMention mention, guint32 region, guint64 line)
{
  if (!mention.name)
    return true;
  guint32 id = intern_state(self, mention.name, line), depth = 0;
  for (guint32 outer = region; outer;
       outer = self->states.data[self->regions.data[outer].owner].region) {
    if (self->regions.data[outer].owner == id)
      return true;
    if (++depth > EVEREST_CHART_MAX_NESTING)
      return false;
  }
  State *state = &self->states.data[id];
  state->is_shared |= region && state->region && state->region != region;
  state->region = region ? region : state->region;
  return true;
}

static bool build_tree(Tree *self, const EverestStatements *statements, const char *path,
                       GError **error)
{
  g_auto(EverestIds) open_regions = {};
  everest_vec_push(&open_regions, intern_region(self, intern_state(self, "", 0), 0));
  guint32 declared = 0;
  for (guint32 i = 0; i < statements->len; i++) {
    const EverestStatement *statement = &statements->data[i];
    guint32 region = everest_vec_last(&open_regions);
    if (!record_mention(self, statement->from, region, statement->line) ||
        !record_mention(self, statement->to, region, statement->line))
      return everest_chart_refuse_nesting((EverestPlace){path, statement->line, 0}, error);
    if (statement->kind == EVEREST_STATEMENT_STATE) {
      declared = intern_state(self, statement->from.name, statement->line);
      EverestStatement *declaration = &self->states.data[declared].declaration;
      declaration->from.kind = MAX(declaration->from.kind, statement->from.kind);
      declaration->text = statement->text ? statement->text : declaration->text;
    } else if (statement->kind == EVEREST_STATEMENT_OPEN) {
      everest_vec_push(&open_regions, intern_region(self, declared, 0));
    } else if (statement->kind == EVEREST_STATEMENT_SEPARATOR) {
      Region previous = self->regions.data[region];
      everest_vec_last(&open_regions) = intern_region(self, previous.owner, previous.index + 1);
    } else if (statement->kind == EVEREST_STATEMENT_CLOSE) {
      open_regions.len--;
    } else {
      everest_vec_push(&self->regions.data[region].statements, i);
    }
  }
  for (guint32 state = 1; state < self->states.len; state++)
    everest_vec_push(&self->regions.data[self->states.data[state].region].states, state);
  return true;
}

/* The recursion ends at the first depth that everest_chart_resolve() refuses. */
static void emit_regions(const Tree *self, const State *owner, guint depth,
                         const EverestStatements *input, EverestStatements *output)
{
  for (gsize i = 0; i < owner->regions.len && depth <= EVEREST_CHART_MAX_NESTING; i++) {
    const Region *region = &self->regions.data[owner->regions.data[i]];
    if (i)
      everest_vec_push(output, (EverestStatement){.kind = EVEREST_STATEMENT_SEPARATOR});
    for (gsize k = 0; k < region->states.len; k++) {
      const State *state = &self->states.data[region->states.data[k]];
      everest_vec_push(output, state->declaration);
      if (!state->regions.len)
        continue;
      everest_vec_push(output, (EverestStatement){.kind = EVEREST_STATEMENT_OPEN});
      emit_regions(self, state, depth + 1, input, output);
      everest_vec_push(output, (EverestStatement){.kind = EVEREST_STATEMENT_CLOSE});
    }
    for (gsize k = 0; k < region->statements.len; k++)
      everest_vec_push(output, input->data[region->statements.data[k]]);
  }
}

static void warn_of_shared_states(const Tree *self, EverestChart *chart)
{
  g_autoptr(GPtrArray) names = everest_strings_new();
  for (gsize i = 0; i < self->states.len; i++)
    if (self->states.data[i].is_shared)
      g_ptr_array_add(names, g_strdup(self->states.data[i].declaration.from.name));
  g_autofree char *list = everest_strings_summarise(names, EVEREST_CHART_MOST_NOTED);
  if (names->len)
    everest_strings_add(chart->notes,
                        _("%s: several blocks mention %s; as in Mermaid, a name is one state, "
                          "which lies in the last of them"),
                        chart->path, list);
}

bool everest_mermaid_nest_states(EverestChart *chart, EverestStatements *statements, GError **error)
{
  bool has_blocks = false;
  for (gsize i = 0; i < statements->len; i++)
    has_blocks |= statements->data[i].kind == EVEREST_STATEMENT_OPEN;
  if (!has_blocks)
    return true;
  g_auto(Tree) tree = {};
  if (!build_tree(&tree, statements, chart->path, error))
    return false;
  warn_of_shared_states(&tree, chart);
  g_auto(EverestStatements) input = *statements;
  *statements = (EverestStatements){};
  emit_regions(&tree, tree.states.data, 0, &input, statements);
  return true;
}
