/* Shared by the files that make up the drawing. */
#pragma once

#include "editing/outline-scene.h"
#include "gui/editor/drawing.h"
#include "gui/graph/backdrop.h"

struct _EverestDrawing {
  GtkWidget parent;
  GtkWidget *prompt, *directions;
  GtkEditable *entry;
  GtkLabel *prompt_error;
  GtkPopover *menu;

  EverestDocument *document;
  const EverestLabelOptions *labels;
  bool is_editable; /* `scene` shows the document's present outline */
  EverestScene *scene;
  EverestSheet measuring_sheet;   /* caches the size of each text */
  EverestIds label_transitions;   /* by label of `scene` */
  EverestPoint *positions;        /* by state, with capacity for one more */
  GHashTable *computed_positions; /* name to EverestPoint, for states that store none */
  EverestRunner *layout_runner;
  EverestCamera camera;
  bool needs_framing;
  EverestElement selection;

  /* A drag, or the keyboard's choice of a target. */
  guint32 link_source, link_target; /* EVEREST_NONE: no link; no state at `pointer` */
  EverestPoint pointer;             /* in the widget */
  EverestPoint drag_start, drag_origin;
  bool is_pressed, is_dragging, has_left_source;
  EverestPoint click_point;
  guint32 click_time; /* of a click that may begin a double click; or 0 */

  EverestEdit pending_edit;     /* which the prompt's text completes */
  EverestPoint prompt_position; /* in the scene */
};

EverestPoint everest_drawing_to_scene(const EverestDrawing *self, EverestPoint point);
/* In the scene. */
EverestBox everest_drawing_get_box(const EverestDrawing *self, EverestElement element);
EverestElement everest_drawing_pick(const EverestDrawing *self, EverestPoint point);
/* As the user's action: emits "selected". */
void everest_drawing_select(EverestDrawing *self, EverestElement element);
void everest_drawing_fit(EverestDrawing *self, double min_zoom);
/* Lays the graph out in the background; with `should_store`, as an edit of the document. */
void everest_drawing_start_layout(EverestDrawing *self, bool should_store);

/* In drawing-actions.c. */
void everest_drawing_install_actions(GtkWidgetClass *class);
/* Shows a refusal as a toast. */
bool everest_drawing_apply(EverestDrawing *self, EverestEdit edit);
void everest_drawing_add_state(EverestDrawing *self, EverestPoint position);
void everest_drawing_move_state(EverestDrawing *self, guint32 state, EverestPoint position);
/* Asks for the label of a transition from `link_source` to `link_target`. */
void everest_drawing_finish_link(EverestDrawing *self);
void everest_drawing_cancel_input(EverestDrawing *self);

/* In drawing-input.c. */
void everest_drawing_add_controllers(EverestDrawing *self);
