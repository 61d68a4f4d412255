/* PlantUML's `frame`, which groups states in the picture. */
#pragma once

#include "parser/statechart/statements.h"

/* Removes the block of each frame that only groups. One that a statement names, or that has its own
 * initial state or regions, remains as a composite state. `frames` holds the index of each frame's
 * STATE statement, in ascending order. */
void everest_plantuml_flatten_frames(EverestStatements *statements, const EverestIds *frames);
