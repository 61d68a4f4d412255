/* The user's choices for a picture. {0} is the default. */
#pragma once

#include <glib.h>

typedef enum {
  EVEREST_FOLDING_AUTO, /* dense models, and the edges to `fail` of a test */
  EVEREST_FOLDING_ON,
  EVEREST_FOLDING_OFF,
} EverestFoldingMode;

typedef enum {
  EVEREST_LAYOUT_AUTO,
  EVEREST_LAYOUT_LAYERS,
  EVEREST_LAYOUT_SPRINGS,
  EVEREST_LAYOUT_CIRCLE,
} EverestLayoutKind;

/* Of layers. */
typedef enum {
  EVEREST_FLOW_AUTO,
  EVEREST_FLOW_DOWN,
  EVEREST_FLOW_RIGHT,
} EverestFlowDirection;

typedef struct {
  EverestFoldingMode folding;
  EverestLayoutKind layout;
  EverestFlowDirection direction;
  gboolean inputs_only;
  /* NULL, or substrings separated by ";". A transition whose label contains one is omitted. */
  const char *omitted_labels;
} EverestPictureOptions;
