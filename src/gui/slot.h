/* The files of one role in the session, and the model that is read from them.
 *
 * Emits "changed" when the model goes, arrives or fails, and "saved" when a file was written. */
#pragma once

#include "gui/editor/document.h"
#include "gui/runner.h"
#include "jobs/model-input.h"

#define EVEREST_TYPE_SLOT (everest_slot_get_type())
G_DECLARE_FINAL_TYPE(EverestSlot, everest_slot, EVEREST, SLOT, GObject)

/* Read-only outside slot.c. */
struct _EverestSlot {
  GObject parent;
  GPtrArray *files;          /* as the user chose them */
  GPtrArray *paths;          /* the same, with the draft of `document` if it has unsaved text */
  EverestDocument *document; /* set by the session; may be nullptr */
  gboolean many;             /* the files are separate models, which only a check reads */
  char *name;
  EverestLts *model;
  GPtrArray *warnings; /* the reader's notes, and a composition's deadlocks */
  GError *error;
  bool is_next_load_unbounded; /* set by the session: unfold even what may be infinite */
  EverestRunner *loader;
  struct EverestFileWatch *watch;
  char *watched_paths;
};

EverestSlot *everest_slot_new(void);
/* Takes `files`. Several are the components of one model if `components` is set, and `buffers` is
 * then a list such as "link=2;other=1". */
void everest_slot_open(EverestSlot *self, GPtrArray *files, gboolean components,
                       const char *buffers, const EverestLabelOptions *labels);
