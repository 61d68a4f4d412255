#include "drawing/palette.h"

const EverestPalette everest_light_palette = {
    .paper = 0xffffff,
    .ink = 0x241f31,
    .line = 0x5e5c64,
    .faint = 0x77767b,
    .node = 0xf6f5f4,
    .input = 0x0b6670,
    .output = 0x813d9c,
    .lit = {0x1a64c8, 0xd9e8fc},
    .good = {0x17734a, 0xd9f5e4},
    .bad = {0xc01c28, 0xfde1e1},
    .changed = {0x9c5700, 0xffe9c7},
    .found = {0xc88800, 0xfcf0a4},
};

const EverestPalette everest_dark_palette = {
    .paper = 0x1e1e1e,
    .ink = 0xf6f5f4,
    .line = 0xb5b4b1,
    .faint = 0x9a9996,
    .node = 0x353535,
    .input = 0x7fd4dc,
    .output = 0xe3a6e6,
    .lit = {0x78aeed, 0x1f3a5c},
    .good = {0x8ff0a4, 0x1c4330},
    .bad = {0xff7b63, 0x542422},
    .changed = {0xffbe6f, 0x523410},
    .found = {0xf8e45c, 0x574a10},
};

constexpr guint DIMMED_PERCENT = 26;

static EverestColour dim_colour(EverestColour colour, EverestColour paper)
{
  EverestColour result = 0;
  for (guint shift = 0; shift < 24; shift += 8)
    result |= ((colour >> shift & 0xff) * DIMMED_PERCENT +
               (paper >> shift & 0xff) * (100 - DIMMED_PERCENT)) /
                  100
              << shift;
  return result;
}

EverestPalette everest_palette_dim(const EverestPalette *self)
{
  EverestPalette dimmed = *self;
  EverestColour *colours[] = {&dimmed.ink,  &dimmed.line,  &dimmed.faint,
                              &dimmed.node, &dimmed.input, &dimmed.output};
  EverestTone *tones[] = {&dimmed.lit, &dimmed.good, &dimmed.bad, &dimmed.changed, &dimmed.found};
  for (gsize i = 0; i < G_N_ELEMENTS(colours); i++)
    *colours[i] = dim_colour(*colours[i], self->paper);
  for (gsize i = 0; i < G_N_ELEMENTS(tones); i++)
    *tones[i] = (EverestTone){dim_colour(tones[i]->strong, self->paper),
                              dim_colour(tones[i]->weak, self->paper)};
  return dimmed;
}
