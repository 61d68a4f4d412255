/* Several paths in the text of one field. */
#pragma once

#include <glib.h>

#define EVEREST_PATH_SEPARATOR "; "

/* The paths in `text`, as they are written. A `text` that names an existing file is one path. */
GPtrArray *everest_paths_split(const char *text);
/* The same, but absolute: resolved against `directory`, or the working directory for nullptr. */
GPtrArray *everest_paths_resolve(const char *text, const char *directory);
