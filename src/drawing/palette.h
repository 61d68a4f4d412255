/* The colours of pictures, as 0xRRGGBB. */
#pragma once

#include <glib.h>

typedef guint32 EverestColour;

#define EVEREST_NO_COLOUR G_MAXUINT32

/* A strong colour for lines and text, and a weak one to go behind that text. */
typedef struct {
  EverestColour strong, weak;
} EverestTone;

typedef struct {
  EverestColour paper, ink, line, faint, node;
  EverestColour input, output;
  EverestTone lit, good, bad, changed, found;
} EverestPalette;

extern const EverestPalette everest_light_palette;
extern const EverestPalette everest_dark_palette;

/* Returns `self` with every colour blended towards its paper. */
EverestPalette everest_palette_dim(const EverestPalette *self);
