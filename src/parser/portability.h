/* What other tools' parsers cannot read in the files that Everest writes. */
#pragma once

#include "model/lts.h"

/* Whether Lattest's parser keeps `label` intact. It takes no quotes. */
bool everest_label_is_lattest_compatible(const char *label);
/* Whether AALpy's parser takes `name` as a node, which must then have no quotes. */
bool everest_state_is_aalpy_compatible(const char *name);

/* Each adds a warning for each tool that would refuse or misread `lts`, as written to `path`. */
void everest_aut_check_portability(const EverestLts *lts, const char *path, GPtrArray *warnings);
void everest_dot_check_portability(const EverestLts *lts, const char *path, GPtrArray *warnings);
