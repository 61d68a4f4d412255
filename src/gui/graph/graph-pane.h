/* A titled picture of a model, with zoom, search, a transition table and export. It lays itself
 * out in the background, so every call here returns at once, whatever the model's size.
 *
 * In a template: <object class="EverestGraphPane">, with the properties "title" and "placeholder",
 * after g_type_ensure(EVEREST_TYPE_GRAPH_PANE). */
#pragma once

#include "jobs/construction.h"
#include "layout/highlight.h"

#include <adwaita.h>

#define EVEREST_TYPE_GRAPH_PANE (everest_graph_pane_get_type())
G_DECLARE_FINAL_TYPE(EverestGraphPane, everest_graph_pane, EVEREST, GRAPH_PANE, AdwBin)

GtkWidget *everest_graph_pane_new(void);

void everest_graph_pane_set_title(EverestGraphPane *self, const char *title);
/* What the pane says while it has no model. */
void everest_graph_pane_set_placeholder(EverestGraphPane *self, const char *text);

/* These take a reference, or NULL for none. Unless it is shown already, the highlight goes. */
void everest_graph_pane_set_model(EverestGraphPane *self, const EverestLts *lts);
void everest_graph_pane_set_view(EverestGraphPane *self, const EverestView *view);

/* Copies `highlight`, whose ids are the model's; NULL lights nothing. */
void everest_graph_pane_set_highlight(EverestGraphPane *self, const EverestHighlight *highlight);

/* Puts a chooser beside the title: the model, its δ loops, its suspension automaton and, as far as
 * `comparison` allows, the automata of D and F and the product. The highlight follows into each.
 * Copies `comparison`, which may be {0}; NULL removes the chooser. */
void everest_graph_pane_offer_constructions(EverestGraphPane *self,
                                            const EverestComparison *comparison);

/* Presents the pane's large window, which follows its model and highlight. */
void everest_graph_pane_open_large(EverestGraphPane *self);

/* Saves what is shown, in the background, as the name's extension says; a toast tells the end. */
void everest_graph_pane_export(EverestGraphPane *self, const char *path);

struct _EverestCanvas *everest_graph_pane_get_canvas(EverestGraphPane *self);

/* Whether a picture is still being worked out. */
gboolean everest_graph_pane_is_busy(EverestGraphPane *self);
