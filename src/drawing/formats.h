/* A scene and its caption as the contents of a file. The numeric locale must be "C". */
#pragma once

#include "layout/scene.h"

enum {
  EVEREST_MAX_PNG_SIDE = 16000,
  EVEREST_MAX_PNG_PIXELS = 40000000,
};

/* `format` is "svg", "png", "pdf" or "tex". NULL when cairo fails, which is for want of memory. */
GBytes *everest_draw_file(const EverestScene *scene, const char *format);
