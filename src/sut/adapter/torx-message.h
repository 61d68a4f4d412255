/* The messages of torx-adaptor(5): a keyword, then NAME=VALUE fields separated by tabs. */
#pragma once

#include <glib.h>

bool everest_torx_has_keyword(const char *message, const char *keyword);
/* Null if `message` has no field `name`. */
char *everest_torx_get_field(const char *message, const char *name);
