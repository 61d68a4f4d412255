/* Edits single transitions of a reference until it explains the observations. For a black box that
 * differs from it in a few transitions, this spares the identification of all the others. */
#pragma once

#include "learning/teacher.h"

/* Makes the complete `machine` consistent with the tree, and decrements `remaining_edit_count` for
 * each edit. False if that runs out, if no edit helps, or if the teacher stops. */
bool everest_repair_machine(EverestMealy *machine, EverestTeacher *teacher,
                            gsize *remaining_edit_count);
