/* What is sent for one input. */
#pragma once

#include <glib.h>

typedef struct {
  GString *bytes;     /* without the last line end; for HTTP, "METHOD PATH [BODY]" */
  GPtrArray *headers; /* for HTTP: names and values in turn */
  guint connection;   /* the index of the label's connection; 0 if it has none */
} EverestMessage;
