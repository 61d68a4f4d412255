/* A list cell whose text wraps, so that texts which differ anywhere look different. */
#pragma once

#include "gui/toolkit.h"

GtkWidget *everest_wrapping_cell_new(void);
/* Hides the cell if `text` is nullptr. */
void everest_wrapping_cell_set_text(GtkWidget *cell, const char *text);
