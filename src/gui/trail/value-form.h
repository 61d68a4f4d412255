/* Asks for the values of a label's parameters. Emits "submitted" when each is in its domain. */
#pragma once

#include "gui/toolkit.h"
#include "parser/statechart/data/prompt.h"

#define EVEREST_TYPE_VALUE_FORM (everest_value_form_get_type())
G_DECLARE_FINAL_TYPE(EverestValueForm, everest_value_form, EVEREST, VALUE_FORM, GtkBox)

/* Borrows `prompt`, and focuses its first parameter. nullptr hides the form. */
void everest_value_form_set_prompt(EverestValueForm *self, const EverestPrompt *prompt);
/* Returns the label that was last submitted. */
const char *everest_value_form_get_label(EverestValueForm *self);
/* Shows why that label cannot be taken, if the form is still shown. */
void everest_value_form_set_error(EverestValueForm *self, const char *message);
