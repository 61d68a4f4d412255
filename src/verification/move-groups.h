/* Groups the moves of a trail that differ only in their values. */
#pragma once

#include "verification/trail.h"

/* Labels that no chart declares are grouped only if there are more than this. */
constexpr guint EVEREST_MAX_UNGROUPED_MOVES = 8;

/* Fills `trail->groups`. With nullptr `parameter_names`, each move is a group. */
void everest_trail_group_moves(EverestTrail *trail, GHashTable *parameter_names);
