/* Recognises formats that have no reader, so that an error can name them. */
#pragma once

#include "base/error.h"

/* Fails, at `location`, if `prefix` or the extension of `path` is that of such a format. */
bool everest_format_check_supported(const char *path, const char *prefix, EverestPlace location,
                                    GError **error);
