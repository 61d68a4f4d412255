/* mCRL2's multi-actions: `a(1)|b` is a bag of simultaneous actions. */
#pragma once

#include <glib.h>

/* The actions of `label`, sorted; nullptr unless it is two or more, each a name with optional
 * arguments. */
GPtrArray *everest_multi_action_split(const char *label);

/* A copy of `label`, with its actions sorted if it is a multi-action. */
char *everest_multi_action_normalise(const char *label);
