/* The fields that describe a recorded log: its file, its mapping and its session expression. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"
#include "jobs/check-log.h"

#define EVEREST_TYPE_LOG_FORM (everest_log_form_get_type())
G_DECLARE_FINAL_TYPE(EverestLogForm, everest_log_form, EVEREST, LOG_FORM, GtkBox)

/* Binds the controls to the fields of `session`. Call it once. */
void everest_log_form_watch(EverestLogForm *self, EverestSession *session);
/* Sets the options of `request`, and returns the log's path. Both borrow from `strings`, an array
 * from everest_strings_new(). Keeps an error that `error` already holds. */
const char *everest_log_form_read_options(EverestLogForm *self, EverestCheckLogRequest *request,
                                          GPtrArray *strings, GError **error);
/* As everest_form_show_error(). */
bool everest_log_form_show_error(EverestLogForm *self, const GError *error);
