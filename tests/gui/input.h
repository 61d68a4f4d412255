/* Real pointer and key events, sent through xdotool. Each call returns once they are handled. */
#pragma once

#include "gui/driver.h"
#include "layout/scene.h"

/* open_window(), with the keyboard focus. */
EverestWindow *open_focused_window(void);
/* Gives the focus back after a dialog has had it. */
void focus_window(EverestWindow *window);

/* Keys as xdotool names them, separated by spaces: "ctrl+z Return". */
void press_keys(const char *keys);
void type_text(const char *text);

/* Points are in the coordinates of `widget`, which is in the main window. */
void click_at(gpointer widget, EverestPoint point, int click_count);
void click_with_pointer(gpointer root, const char *id);
/* Passes through a third point, so that `from` and `to` may be equal. */
void drag_pointer(gpointer widget, EverestPoint from, EverestPoint to);
