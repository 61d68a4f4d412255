/* LTSmin's encoding of labels: \" and \\ in quotes, and #hex# for bytes that are not printable.
 * CADP and mCRL2 have no escapes, so each file is classified as a whole. */
#pragma once

#include "base/intern.h"

/* Whether a file with these labels is taken to use escapes, whatever its header: one has \", and
 * none has a quote or a backslash that is no part of an escape. */
bool everest_aut_labels_are_escaped(const char *const *labels, gsize count);

/* The labels of a file by id, decoded if it uses escapes; otherwise nullptr. `has_ltsmin_header`:
 * it begins "des(", without a space. */
GPtrArray *everest_aut_decode_labels(const EverestInterner *labels, bool has_ltsmin_header);

char *everest_aut_escape_label(const char *label);
