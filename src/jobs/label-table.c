#include "jobs/label-table.h"

#include "jobs/model-input.h"
#include "model/label-list.h"
#include "parser/format.h"

static void free_row(gpointer data)
{
  g_free(((EverestLabelRow *)data)->spelling);
  g_free(data);
}

static int compare_rows(gconstpointer a, gconstpointer b)
{
  return strcmp((*(EverestLabelRow *const *)a)->spelling, (*(EverestLabelRow *const *)b)->spelling);
}

static GPtrArray *spellings_in(const char *path, gboolean *any_case, EverestBudget *budget,
                               GError **error)
{
  g_autoptr(EverestSource) source = everest_model_open_unhidden(path, budget, error);
  if (!source)
    return NULL;
  GPtrArray *spellings = everest_alphabet_list(source->alphabet, EVEREST_LABEL_PLAIN);
  everest_strings_extend(spellings, source->alphabet->internal_spellings);
  const EverestFormat *format = source->alphabet->format;
  *any_case = format->ignores_case && format->ignores_case(spellings);
  return spellings;
}

static GPtrArray *files_in(const GPtrArray *paths)
{
  GPtrArray *files = everest_strings_new();
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(GPtrArray) inside = everest_models_in_folder(paths->pdata[i], NULL);
    if (inside)
      everest_strings_extend(files, inside);
    else
      g_ptr_array_add(files, g_strdup(paths->pdata[i]));
  }
  return files;
}

GPtrArray *everest_label_table_read(const GPtrArray *paths, const EverestLabelOptions *options,
                                    EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_autoptr(GPtrArray) files = files_in(paths);
  for (guint file = 0; file < files->len; file++) {
    EverestLabelOptions own = *options;
    g_autoptr(GPtrArray) spellings = spellings_in(files->pdata[file], &own.any_case, budget, error);
    g_autofree EverestLabel *labels =
        spellings ? everest_label_options_classify(&own, (const char *const *)spellings->pdata,
                                                   spellings->len, strings, budget, error)
                  : NULL;
    if (!labels)
      return NULL;
    for (guint i = 0; i < spellings->len; i++) {
      if (g_hash_table_contains(listed, labels[i].spelling))
        continue;
      EverestLabelRow *row = g_new(EverestLabelRow, 1);
      *row = (EverestLabelRow){g_strdup(labels[i].spelling), labels[i].kind};
      g_ptr_array_add(rows, row);
      g_hash_table_add(listed, row->spelling);
    }
  }
  g_ptr_array_sort(rows, compare_rows);
  return g_steal_pointer(&rows);
}

static char *list_of(const GPtrArray *rows, EverestLabelKind kind)
{
  GString *list = g_string_new(NULL);
  gboolean undirected = FALSE;
  for (guint i = 0; i < rows->len; i++) {
    const EverestLabelRow *row = rows->pdata[i];
    if (row->kind == kind)
      everest_label_list_append_exact(list, row->spelling);
    undirected |= row->kind == EVEREST_LABEL_PLAIN;
  }
  /* An empty list would give this direction to the rows that have none yet. */
  if (undirected && !list->len && kind != EVEREST_LABEL_INTERNAL)
    everest_label_list_append_exact(list, "");
  return g_string_free(list, FALSE);
}

EverestLabelOptions everest_label_table_options(const GPtrArray *rows, EverestModelType type)
{
  gboolean directed = type == EVEREST_MODEL_IOLTS;
  return (EverestLabelOptions){
      .type = type,
      .inputs = directed ? list_of(rows, EVEREST_LABEL_INPUT) : NULL,
      .outputs = directed ? list_of(rows, EVEREST_LABEL_OUTPUT) : NULL,
      .internal = list_of(rows, EVEREST_LABEL_INTERNAL),
  };
}
