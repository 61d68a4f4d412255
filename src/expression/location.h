#pragma once

#include <glib.h>

/* A source location. Both fields count from 1, `column` in characters. */
typedef struct {
  guint32 line, column;
} EverestLocation;
