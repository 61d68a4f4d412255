/* Writes a file off the main loop, and then tells the user that it was saved, or why not. */
#pragma once

#include "gui/runner.h"
#include "report/report.h"

typedef struct {
  /* On a worker thread. */
  gboolean (*write)(gconstpointer subject, const char *format, const char *path,
                    EverestBudget *budget, GError **error);
  GDestroyNotify free_subject;
} EverestSaver;

/* The owner of `runner` is a widget. `saver` is static, `subject` is taken, and `format`, which may
 * be NULL, is only passed on. */
void everest_saver_start(const EverestSaver *saver, EverestRunner *runner, gpointer subject,
                         const char *format, const char *path);

/* As everest_report_as(), with the warnings and errors that `result` quotes in English too. */
char *everest_format_export(const EverestReporter *reporter, gconstpointer result,
                            const char *format);
