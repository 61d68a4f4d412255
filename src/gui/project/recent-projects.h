/* The projects that were opened or saved last, in the settings and in a menu. */
#pragma once

#include <gio/gio.h>

void everest_recent_projects_add(GSettings *settings, const char *path);
/* Replaces the items of `menu`. Each activates "win.open-project-path". */
void everest_recent_projects_fill_menu(GSettings *settings, GMenu *menu);
