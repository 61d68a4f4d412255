/* GraphWalker's models as its JSON and GraphML files state them, before ids are resolved. */
#pragma once

#include "base/error.h"
#include "parser/statechart/chart.h"

/* A range of the document's `items`. */
typedef struct {
  guint32 first, count;
} EverestGraphwalkerList;

/* A model, a vertex or an edge. Absent strings are nullptr. */
typedef struct {
  const char *id, *name;
  const char *shared_state;            /* of a vertex */
  const char *source, *target, *guard; /* of an edge */
  const char *start;                   /* of a model: the id of its start element */
  const char *path;                    /* of a model: its file */
  EverestGraphwalkerList actions, requirements;
  guint32 model; /* of a vertex or an edge */
  guint32 line;
  guint32 include_line; /* of a model from another file: the line that names that file */
  bool is_blocked;
} EverestGraphwalkerElement;

EVEREST_DEFINE_VEC(EverestGraphwalkerElements, EverestGraphwalkerElement);

typedef struct {
  EverestChart *chart; /* owns all strings */
  EverestBudget *budget;
  EverestGraphwalkerElements models, vertices, edges;
  EVEREST_VEC(const char *) items;
  GPtrArray *included_paths; /* if set, included files are added here instead of being read */
} EverestGraphwalkerDocument;

static inline void everest_graphwalker_document_clear(EverestGraphwalkerDocument *self)
{
  everest_vec_clear(&self->models);
  everest_vec_clear(&self->vertices);
  everest_vec_clear(&self->edges);
  everest_vec_clear(&self->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestGraphwalkerDocument, everest_graphwalker_document_clear)

static inline bool everest_graphwalker_is_start_edge(const EverestGraphwalkerDocument *self,
                                                     const EverestGraphwalkerElement *edge)
{
  return edge->id && !g_strcmp0(edge->id, self->models.data[edge->model].start);
}

/* Returns `length` bytes of `text` without surrounding spaces, or nullptr if nothing else is left.
 */
const char *everest_graphwalker_store_text(EverestGraphwalkerDocument *self, const char *text,
                                           gsize length);

static inline bool everest_graphwalker_is_xml(const char *text)
{
  return text[strspn(text, " \t\r\n\f")] == '<';
}

/* Appends the model of a yEd file to the document. */
[[nodiscard]] bool everest_graphwalker_read_yed(EverestGraphwalkerDocument *self, const char *path,
                                                const char *text, GError **error);
/* Fills the document's chart. */
[[nodiscard]] bool everest_graphwalker_build_chart(EverestGraphwalkerDocument *document,
                                                   GError **error);
/* Adds a note to the chart, whose last vertex is its initial one. `prefixes` qualify the names of
 * each model. */
void everest_graphwalker_warn_about_unreachable_edges(const EverestGraphwalkerDocument *document,
                                                      const GPtrArray *prefixes);
