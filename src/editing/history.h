/* The undo and redo stacks of one text. */
#pragma once

#include "editing/patch.h"

typedef struct EverestHistory EverestHistory;

EverestHistory *everest_history_new(void);
void everest_history_free(EverestHistory *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestHistory, everest_history_free)

/* Records a patch that has been applied, and empties the redo stack. Consecutive patches with
 * `is_typed` that insert adjacent characters of one word form one step. */
void everest_history_record(EverestHistory *self, const EverestPatch *patch, bool is_typed);

bool everest_history_can_undo(const EverestHistory *self);
bool everest_history_can_redo(const EverestHistory *self);
/* Both return the patch that the caller must apply, or nullptr if the stack is empty. */
EverestPatch *everest_history_undo(EverestHistory *self);
EverestPatch *everest_history_redo(EverestHistory *self);
