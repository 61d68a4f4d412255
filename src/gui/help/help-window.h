/* The tutorial and the notations' references, which render-pages.py builds from docs/. */
#pragma once

#include "gui/toolkit.h"

/* Presents the help of the window around `parent`, which has at most one. */
void everest_help_present(GtkWidget *parent);
