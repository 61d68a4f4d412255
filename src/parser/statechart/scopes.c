#include "parser/statechart/scopes.h"

#include "base/error.h"
#include "base/i18n.h"
#include "parser/statechart/notation.h"

static const char *const UNNAMED[] = {
    [EVEREST_VERTEX_FINAL] = "(end)",
    [EVEREST_VERTEX_INITIAL] = "(start)",
    [EVEREST_VERTEX_HISTORY] = "[H]",
    [EVEREST_VERTEX_DEEP_HISTORY] = "[H*]",
};

void everest_scopes_clear(EverestScopes *self)
{
  g_hash_table_unref(self->by_name);
  g_hash_table_unref(self->by_parent);
  g_hash_table_unref(self->by_long_name);
  everest_key_table_clear(&self->unnamed);
  everest_vec_clear(&self->unnamed_vertex);
  everest_vec_clear(&self->region_of);
}

static guint32 look_up(GHashTable *names, const char *name)
{
  return GPOINTER_TO_UINT(g_hash_table_lookup(names, name)) - 1;
}

static void remember(GHashTable *names, const char *name, guint32 vertex)
{
  g_hash_table_insert(names, (gpointer)name, GUINT_TO_POINTER(vertex + 1));
}

static guint32 nth_region(EverestChart *chart, guint32 state, gsize index)
{
  EverestIds *regions = &chart->vertices.data[state].regions;
  if (index == regions->len) {
    everest_vec_push(regions, (guint32)chart->regions.len);
    everest_vec_push(&chart->regions, (EverestRegion){state, EVEREST_NONE});
  }
  return regions->data[index];
}

static guint32 add_vertex(EverestChart *chart, EverestMention mention, guint32 region, guint64 line,
                          GError **error)
{
  guint32 depth = chart->vertices.data[chart->regions.data[region].owner].depth + 1;
  if (depth > EVEREST_CHART_MAX_NESTING) {
    everest_chart_refuse_nesting((EverestPlace){chart->path, line, 0}, error);
    return EVEREST_NONE;
  }
  everest_vec_push(&chart->vertices, (EverestVertex){.kind = mention.kind,
                                                     .name = mention.name,
                                                     .line = line,
                                                     .region = region,
                                                     .depth = depth});
  return (guint32)chart->vertices.len - 1;
}

static char *format_child_key(guint32 parent, const char *name)
{
  return g_strdup_printf("%u:%s", parent, name);
}

static guint32 look_up_child(const EverestScopes *self, guint32 parent, const char *name)
{
  g_autofree char *key = format_child_key(parent, name);
  return look_up(self->by_parent, key);
}

/* The state `name` in the owner of `region`. If there is none, it is added to `region`. */
static guint32 find_child(EverestScopes *self, const char *name, guint32 region, guint64 line,
                          GError **error)
{
  EverestChart *chart = self->chart;
  g_autofree char *key = format_child_key(chart->regions.data[region].owner, name);
  guint32 vertex = look_up(self->by_parent, key);
  if (vertex != EVEREST_NONE)
    return vertex;
  name = g_string_chunk_insert(chart->strings, name);
  vertex = add_vertex(chart, (EverestMention){.name = name}, region, line, error);
  remember(self->by_parent, g_string_chunk_insert(chart->strings, key), vertex);
  remember(self->by_name, name,
           look_up(self->by_name, name) == EVEREST_NONE ? vertex : EVEREST_CHART_ROOT);
  return vertex;
}

static guint32 find_unqualified(EverestScopes *self, const char *name, guint32 region, guint64 line,
                                GError **error)
{
  guint32 vertex = look_up(self->by_name, name), owner = self->chart->regions.data[region].owner;
  if (vertex != EVEREST_NONE && vertex != EVEREST_CHART_ROOT)
    return vertex;
  if (!strcmp(self->chart->vertices.data[owner].name, name) && owner != EVEREST_CHART_ROOT &&
      look_up_child(self, owner, name) == EVEREST_NONE)
    return owner;
  return find_child(self, name, region, line, error);
}

/* Outer.Inner is qualified. Step1.2 is only numbered, and "Loading..." is text. */
static bool is_qualified(EverestMention mention)
{
  const char *dot = strrchr(mention.name, '.');
  return dot && !mention.is_plain_name && dot[1 + strspn(dot + 1, "0123456789")] &&
         *mention.name != '.' && !strchr(mention.name, ' ') && !strstr(mention.name, "..");
}

static guint32 find_named(EverestScopes *self, EverestMention mention, guint32 region, guint64 line,
                          GError **error)
{
  if (!is_qualified(mention))
    return find_unqualified(self, mention.name, region, line, error);
  g_auto(GStrv) path = g_strsplit(mention.name, ".", -1);
  guint32 vertex = look_up_child(self, EVEREST_CHART_ROOT, path[0]);
  if (vertex == EVEREST_NONE)
    vertex = find_unqualified(self, path[0], region, line, error);
  for (GStrv name = path + 1; *name && vertex != EVEREST_NONE; name++) {
    bool is_current = self->chart->regions.data[region].owner == vertex;
    vertex = find_child(self, *name, is_current ? region : nth_region(self->chart, vertex, 0), line,
                        error);
  }
  return vertex;
}

static guint32 find_unnamed(EverestScopes *self, EverestVertexKind kind, gboolean all_regions,
                            guint32 region, guint64 line, GError **error)
{
  guint32 known = everest_key_table_add(&self->unnamed, everest_key(region, kind));
  if (known == self->unnamed_vertex.len)
    everest_vec_push(&self->unnamed_vertex,
                     add_vertex(self->chart, (EverestMention){.name = UNNAMED[kind], .kind = kind},
                                region, line, error));
  guint32 vertex = self->unnamed_vertex.data[known];
  if (vertex != EVEREST_NONE)
    self->chart->vertices.data[vertex].all_regions |= all_regions;
  return vertex;
}

guint32 everest_scopes_find(EverestScopes *self, EverestMention mention, guint32 region,
                            guint64 line, GError **error)
{
  if (!mention.name)
    return find_unnamed(self, mention.kind, FALSE, region, line, error);
  /* A long name that is a plain word may be a state of its own, as PlantUML draws it. */
  guint32 state =
      strchr(mention.name, ' ') ? look_up(self->by_long_name, mention.name) : EVEREST_NONE;
  if (state == EVEREST_NONE)
    state = find_named(self, mention, region, line, error);
  if (state == EVEREST_NONE || mention.kind == EVEREST_VERTEX_STATE)
    return state;
  return find_unnamed(self, mention.kind, TRUE, nth_region(self->chart, state, 0), line, error);
}

static guint32 declare(EverestScopes *self, const EverestStatement *statement, guint32 region,
                       GError **error)
{
  EverestChart *chart = self->chart;
  guint32 id = find_named(self, statement->from, region, statement->line, error);
  /* "state A" in the block of A declares a substate. */
  if (id == chart->regions.data[region].owner && !is_qualified(statement->from))
    id = find_child(self, statement->from.name, region, statement->line, error);
  if (id == EVEREST_NONE)
    return id;
  EverestVertex *vertex = &chart->vertices.data[id];
  if (vertex->region != region && chart->regions.data[region].owner != EVEREST_CHART_ROOT &&
      vertex->depth > 1 && !is_qualified(statement->from) &&
      everest_chart_child_towards(chart, region, id) == EVEREST_NONE) {
    everest_error_at(error, (EverestPlace){chart->path, statement->line, 0},
                     _("%s is already a state of another block, and a name is one state in the "
                       "whole diagram; write “state \"%s\" as %s2”"),
                     vertex->name, vertex->name, vertex->name);
    return EVEREST_NONE;
  }
  if (statement->from.kind != EVEREST_VERTEX_STATE)
    vertex->kind = statement->from.kind;
  if (statement->text) {
    remember(self->by_long_name, statement->text, id);
    vertex->title = g_string_chunk_insert(chart->strings, statement->text);
  }
  return id;
}

gboolean everest_scopes_declare(EverestScopes *self, EverestChart *chart,
                                const EverestStatements *statements, EverestBudget *budget,
                                GError **error)
{
  *self = (EverestScopes){.chart = chart,
                          .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                          .by_parent = g_hash_table_new(g_str_hash, g_str_equal),
                          .by_long_name = g_hash_table_new(g_str_hash, g_str_equal)};
  g_auto(EverestKeys) blocks = {0}; /* a state, and the index of the region being written */
  everest_vec_push(&blocks, everest_key(EVEREST_CHART_ROOT, 0));
  guint32 declared = EVEREST_CHART_ROOT;
  for (gsize i = 0; i < statements->len; i++) {
    const EverestStatement *statement = &statements->data[i];
    guint64 block = everest_vec_last(&blocks);
    guint32 region = nth_region(chart, everest_key_high(block), everest_key_low(block));
    everest_vec_push(&self->region_of, region);
    if (statement->kind == EVEREST_STATEMENT_STATE)
      declared = declare(self, statement, region, error);
    else if (statement->kind == EVEREST_STATEMENT_OPEN)
      everest_vec_push(&blocks, everest_key(declared, 0));
    else if (statement->kind == EVEREST_STATEMENT_SEPARATOR)
      everest_vec_last(&blocks)++;
    else if (statement->kind == EVEREST_STATEMENT_CLOSE)
      blocks.len--;
    if (declared == EVEREST_NONE || !everest_budget_tick(budget, i, error))
      return FALSE;
  }
  return TRUE;
}
