#include "parser/plantuml/frames.h"

static void add_name_components(GHashTable *names, const char *name)
{
  g_auto(GStrv) components = g_strsplit(name ? name : "", ".", -1);
  for (GStrv component = components; *component; component++)
    g_hash_table_add(names, g_strdup(*component));
}

void everest_plantuml_flatten_frames(EverestStatements *statements, const EverestIds *frames)
{
  if (!frames->len)
    return;
  g_autofree bool *is_removed = g_new0(bool, statements->len);
  for (gsize i = 0; i < frames->len; i++)
    is_removed[frames->data[i]] = true;
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (gsize i = 0; i < statements->len; i++)
    if (!is_removed[i]) {
      add_name_components(names, statements->data[i].from.name);
      add_name_components(names, statements->data[i].to.name);
    }
  g_auto(EverestIds) blocks = {}; /* the STATE statement of each open block */
  for (guint32 i = 0; i < statements->len; i++) {
    const EverestStatement *statement = &statements->data[i];
    if (statement->kind == EVEREST_STATEMENT_OPEN) {
      everest_vec_push(&blocks, i - 1);
    } else if (statement->kind == EVEREST_STATEMENT_CLOSE && blocks.len) {
      guint32 state = everest_vec_pop(&blocks);
      is_removed[state] &= !g_hash_table_contains(names, statements->data[state].from.name);
      is_removed[state + 1] = is_removed[i] = is_removed[state];
    } else if (blocks.len && (statement->kind == EVEREST_STATEMENT_SEPARATOR ||
                              statement->from.kind == EVEREST_VERTEX_INITIAL)) {
      is_removed[everest_vec_last(&blocks)] = false;
    }
  }
  gsize kept_count = 0;
  for (gsize i = 0; i < statements->len; i++)
    if (!is_removed[i])
      statements->data[kept_count++] = statements->data[i];
  statements->len = kept_count;
}
