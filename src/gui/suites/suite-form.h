/* The fields and buttons of the fourth tab. It shows those that the method and the target need. */
#pragma once

#include "gui/session.h"
#include "gui/suites/suite-order.h"
#include "gui/toolkit.h"

/* In the order of the tab's chooser. */
typedef enum {
  EVEREST_TARGET_MODEL,
  EVEREST_TARGET_COMMAND,
  EVEREST_TARGET_ADDRESS,
  EVEREST_TARGET_PORT,
  EVEREST_TARGET_EXPLORED, /* a message-passing program, which has a pane of its own */
  EVEREST_TARGET_HTTP,
  EVEREST_TARGET_LOG,
} EverestTargetKind;

#define EVEREST_TYPE_SUITE_FORM (everest_suite_form_get_type())
G_DECLARE_FINAL_TYPE(EverestSuiteForm, everest_suite_form, EVEREST, SUITE_FORM, GtkBox)

/* For a "notify::selected" handler that runs before the binding to `field`: a restored value
 * reaches the field first, and the user's choice reaches `drop_down` first. */
bool everest_drop_down_is_user_choice(GtkDropDown *drop_down, EverestSession *session,
                                      const char *field);

/* Call it once. */
void everest_suite_form_watch(EverestSuiteForm *self, EverestSession *session);
/* A program that the user chooses, as opposed to a restored one, selects the method that suits the
 * model, unless the user has selected a method for that model. */
void everest_suite_form_set_target(EverestSuiteForm *self, EverestTargetKind target,
                                   bool is_user_choice);
/* The action of the main button, for the selected target and method. */
EverestSuiteAction everest_suite_form_get_primary_action(EverestSuiteForm *self);

/* NULL when a field is wrong or something is missing. */
EverestSuiteOrder *everest_suite_form_order(EverestSuiteForm *self, EverestSuiteAction action,
                                            GError **error);
/* Puts the error beside the field that it blames, and says whether there is one on show. NULL
 * removes every error. */
gboolean everest_suite_form_show_error(EverestSuiteForm *self, const GError *error);

/* Whether `directory` holds a suite, and was neither chosen nor confirmed in this window. */
bool everest_suite_form_needs_confirmation(EverestSuiteForm *self, const char *directory);
void everest_suite_form_confirm_directory(EverestSuiteForm *self, const char *directory);

/* `sentence` may be NULL. */
void everest_suite_form_show_size(EverestSuiteForm *self, const char *sentence);
/* Points the Run buttons at a suite that has just been saved. */
void everest_suite_form_offer_saved(EverestSuiteForm *self, const EverestGenerateResult *saved);
/* The buttons that generate and test. They have no parent, so that the page can keep them outside
 * the scrolled area. */
GtkWidget *everest_suite_form_get_start_buttons(EverestSuiteForm *self);
