/* The lines of a PlantUML file that carry meaning: no notes, titles or styles, and of the comments
 * only the declarations. */
#pragma once

#include "parser/statechart/behaviour.h"

typedef struct {
  EverestPlace place;   /* of the current line */
  GString *line;        /* trimmed, with continuations joined */
  GHashTable *notes;    /* the names of floating notes so far */
  GHashTable *macros;   /* the names that the preprocessor would replace */
  bool has_plain_names; /* "set separator none": a dot qualifies no name */
  /* private */
  const char *rest;
  guint64 lines_read, start_line;
  gboolean included;
} EverestChartLines;

/* Borrows `path` and `text`. */
EverestChartLines everest_chart_lines(const char *path, const char *text);
void everest_chart_lines_clear(EverestChartLines *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestChartLines, everest_chart_lines_clear)

/* Moves to the next line; at the end of the diagram, `line` is empty. */
gboolean everest_chart_lines_next(EverestChartLines *self, GError **error);

/* The “@startuml” that begins a line of `text`, or NULL. */
const char *everest_plantuml_find_start(const char *text);
/* Without fonts, colours, icons and links, and with a newline for each \n outside brackets and
 * quotes. */
char *everest_plantuml_strip_markup(const char *text);
