/* Operations on the graph, as minimal changes to its text. */
#pragma once

#include "editing/outline.h"

typedef enum {
  EVEREST_EDIT_ADD_STATE,      /* `value` is the name */
  EVEREST_EDIT_ADD_TRANSITION, /* from `element.state` to `target`; `value` is the label */
  EVEREST_EDIT_RENAME,         /* `value` is the new name or label of `element` */
  EVEREST_EDIT_DELETE,         /* `element`; a state with its transitions */
  EVEREST_EDIT_SET_INITIAL,    /* `element.state` */
  EVEREST_EDIT_MOVE,           /* only stores `positions` */
} EverestEditKind;

typedef struct {
  EverestEditKind kind;
  EverestElement element;
  guint32 target;
  const char *value;
  /* By state, and then one for an added state. ADD_STATE and MOVE store all of them; the others
   * store that of a state which no other line would mention. */
  const EverestPoint *positions;
} EverestEdit;

/* Returns the patch that performs `edit` on `text`, whose outline is `outline` and has no problem.
 * Fails if the notation cannot express the result. */
EverestPatch *everest_edit_compute_patch(const EverestEdit *edit, const EverestOutline *outline,
                                         const char *text, GError **error);

/* Corrects the counts of an .aut header in `text`, and appends the splices to `patch`. Returns true
 * if `text` changed, which invalidates `outline`. */
bool everest_edit_update_header(const EverestOutline *outline, GString *text, EverestPatch *patch);
