/* Keeps a picture in step with what the user asks of it. */
#pragma once

#include "jobs/construction.h"
#include "layout/request.h"
#include "layout/state-details.h"

/* How much is shown around a lit path. */
typedef enum {
  EVEREST_SCOPE_LEGIBLE, /* only the path, where more would be too small to read in the room */
  EVEREST_SCOPE_PATH,
  EVEREST_SCOPE_MODEL,
} EverestScope;

/* Owns its members, any of which may be NULL. All are immutable, so a copy is cheap. */
typedef struct {
  EverestView *model;
  EverestHighlight *highlight; /* of the model */
  EverestComparison *comparison;
  EverestConstruction construction;
  char *search;
  EverestScope scope;
  EverestPictureOptions options; /* set with everest_picture_set_options() */
  gboolean needs_layout;         /* `options` changed since the scene was made */
  gboolean has_focus;
  EverestStateId focus; /* of `view` */
  EverestPoint room;    /* the width and height to show it in; 0 when there is no bound */

  /* Worked out from the above. Whoever changes the model, the comparison or the construction drops
   * these. */
  EverestView *view;
  EverestScene *scene;
  EverestScene *unfocused_scene; /* while `scene` has a focus */
  EverestStateDetails *details;  /* of the focus */
} EverestPicture;

EverestPicture *everest_picture_copy(const EverestPicture *self);
void everest_picture_free(EverestPicture *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestPicture, everest_picture_free)

/* Copies `options`. The next update computes a new layout. */
void everest_picture_set_options(EverestPicture *self, const EverestPictureOptions *options);
/* Displaces a node of the scene by `delta`. Later scenes with the same states keep its position. */
void everest_picture_move_node(EverestPicture *self, guint32 node, EverestPoint delta);

/* Gives a picture that has a model its view, and a new scene. `at` is for `move`. */
gboolean everest_picture_update(EverestPicture *self, EverestDetail detail, EverestPartMove move,
                                guint32 at, EverestBudget *budget, GError **error);
