/* Turns the parallel arcs of one edge into the lines of its label. */
#pragma once

#include "layout/abbreviation.h"
#include "layout/folding.h"

typedef struct {
  EverestScene *scene;
  const EverestSceneRequest *request;
  const EverestArcTable *table;
  EverestAbbreviations *abbreviations; /* nullptr unless the scene is dense */
} EverestLabelWriter;

/* Adds `text` to `scene`, truncated for display at `max_characters`. */
EverestWords everest_scene_add_words(EverestScene *scene, const char *text, guint max_characters);

/* Appends the labels of `arcs`, which are indices in the writer's table, to its scene. With
 * `is_complete` they are not abbreviated. */
void everest_write_edge_labels(const EverestLabelWriter *self, EverestIdSpan arcs,
                               bool is_complete);
