/* Shared by the files that make up the graph pane. */
#pragma once

#include "gui/graph/canvas.h"
#include "gui/graph/details-panel.h"
#include "gui/graph/graph-pane.h"
#include "gui/graph/mealy-table.h"
#include "gui/graph/table.h"
#include "gui/runner.h"
#include "jobs/picture.h"

struct _EverestGraphPane {
  AdwBin parent;

  GtkLabel *title, *message, *count, *note, *matches;
  GtkMenuButton *chooser;
  GtkButton *scope_button;
  GtkWidget *tools, *large_button, *spinner, *part, *more_button, *overview_button, *legend_button,
      *search_bar;
  GtkToggleButton *search_button, *table_button;
  GtkEditable *search_entry;
  GtkStack *pages;
  EverestCanvas *canvas;
  EverestTransitionTable *table;
  GtkWidget *filter_bar;
  GtkEditable *filter_entry;
  GtkOrientable *picture_box;
  GtkToggleButton *mealy_button;
  EverestMealyTable *mealy_table;
  EverestDetailsPanel *details_panel;
  int panel_layout_width, panel_layout_height; /* of `pages` when the panel was last arranged */
  bool is_legend_toggled;                      /* away from the default for the pane's width */
  bool is_chart_fallback; /* the update replaced a chart with its unfolded model */
  bool keeps_scope;       /* the next update does not leave the path-only picture */

  EverestPicture *picture;
  char *placeholder;
  char *failure; /* why there is no scene */
  GSimpleActionGroup *actions;
  EverestRunner *runner, *exporter;
  EverestPartMove move; /* of the latest update */
  guint32 at;
  gboolean waiting; /* for the pane to be on screen, before it updates */
  guint match;      /* of the search, in the order of the scene */

  EverestGraphPane *large; /* borrowed from its window, while that is open */
};

/* Works out a new scene, in the background. */
void everest_graph_pane_update(EverestGraphPane *self, EverestPartMove move, guint32 at);
void everest_graph_pane_set_construction(EverestGraphPane *self, EverestConstruction construction);

/* In pane-tools.c. */
void everest_graph_pane_init_tools(EverestGraphPane *self);
void everest_graph_pane_refresh_chooser(EverestGraphPane *self);
void everest_graph_pane_refresh_table(EverestGraphPane *self);
/* Says how many matches the scene has; with `move`, goes to the best. */
void everest_graph_pane_refresh_matches(EverestGraphPane *self, gboolean move);

/* In pane-options.c. */
void everest_graph_pane_init_options(EverestGraphPane *self);
void everest_graph_pane_refresh_panel(EverestGraphPane *self);
/* `state` belongs to the view that is shown; EVEREST_NONE clears the focus. */
void everest_graph_pane_focus_state(EverestGraphPane *self, EverestStateId state);
