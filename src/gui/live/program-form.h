/* The fields that describe a live program: its command or address, its mapping, its reset and its
 * timing, and the button that opens the console. They are the session's "live.*" fields, so all
 * instances show the same values. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"
#include "options/suite-rules.h"

#define EVEREST_TYPE_PROGRAM_FORM (everest_program_form_get_type())
G_DECLARE_FINAL_TYPE(EverestProgramForm, everest_program_form, EVEREST, PROGRAM_FORM, GtkBox)

/* Binds the controls to the fields of `session`. Call it once. */
void everest_program_form_watch(EverestProgramForm *self, EverestSession *session);
/* Shows the controls that `target` uses; hides the form if `target` is no live program. */
void everest_program_form_set_target(EverestProgramForm *self, EverestStoredTarget target);

/* Fills `options` from the visible controls. Its strings are borrowed from `strings`, an array from
 * everest_strings_new(). Keeps an error that `error` already holds. */
void everest_program_form_read_options(EverestProgramForm *self, EverestLiveOptions *options,
                                       GPtrArray *strings, GError **error);
/* As everest_form_show_error(). */
bool everest_program_form_show_error(EverestProgramForm *self, const GError *error);
