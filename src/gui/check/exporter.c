#include "gui/check/exporter.h"

#include "base/file.h"
#include "gui/saver.h"
#include "gui/widgets/chooser.h"
#include "report/check-report.h"
#include "report/html-report.h"

struct _EverestExporter {
  AdwBin parent;
  EverestRunner *runner;
  EverestCheckRun *run;
  const char *format; /* interned; of the file being chosen */
};

G_DEFINE_FINAL_TYPE(EverestExporter, everest_exporter, ADW_TYPE_BIN)

static gboolean write_run(gconstpointer run, const char *format, const char *path,
                          EverestBudget *budget, GError **error)
{
  const EverestCheckResult *result = ((const EverestCheckRun *)run)->result;
  g_autofree char *text = g_str_equal(format, "html")
                              ? everest_check_html(result, budget)
                              : everest_format_export(&everest_check_reporter, result, format);
  return everest_budget_check(budget, error) && everest_file_write_text(path, text, error);
}

static gpointer text_for_clipboard(gpointer run, EverestBudget *, GError **)
{
  const EverestCheckResult *result = ((const EverestCheckRun *)run)->result;
  g_autofree char *text = everest_report_text(&everest_check_reporter, result, FALSE);
  g_autoptr(GString) all = g_string_new(text);
  const GPtrArray *warnings = everest_check_reporter.warnings(result);
  for (guint i = 0; warnings && i < warnings->len; i++) {
    g_string_append_printf(all, _("Warning: %s"), (char *)warnings->pdata[i]);
    g_string_append_c(all, '\n');
  }
  return g_utf8_make_valid(all->str, -1);
}

static void copy_text(gpointer owner, gpointer result, const GError *)
{
  g_autofree char *text = result;
  gdk_clipboard_set_text(gtk_widget_get_clipboard(owner), text);
  everest_toast(owner, _("Results copied"));
}

void everest_exporter_write(EverestExporter *self, const char *format, const char *path)
{
  static const EverestSaver saver = {write_run, everest_check_run_unref};
  static const EverestWork copying = {text_for_clipboard, copy_text, everest_check_run_unref,
                                      g_free};
  if (!self->run)
    everest_tell_not_saved(GTK_WIDGET(self), _("The models have changed since these results."));
  else if (path)
    everest_saver_start(&saver, self->runner, everest_check_run_ref(self->run), format, path);
  else
    everest_runner_start(self->runner, &copying, everest_check_run_ref(self->run));
}

static void on_chosen(gpointer self, const GPtrArray *paths)
{
  everest_exporter_write(self, EVEREST_EXPORTER(self)->format, paths->pdata[0]);
}

void everest_exporter_export(EverestExporter *self, const char *format)
{
  if (!gtk_widget_get_sensitive(GTK_WIDGET(self)))
    return;
  self->format = g_intern_string(format);
  /* Translators: the suggested name of a saved report, before its extension. */
  g_autofree char *name = g_strconcat(_("results"), ".", format, NULL);
  if (g_str_equal(format, "text"))
    everest_exporter_write(self, format, NULL);
  else
    everest_choose(self, EVEREST_CHOOSE_SAVE, _("Save Results"), name, on_chosen);
}

static void update(EverestExporter *self)
{
  gtk_widget_set_sensitive(GTK_WIDGET(self), self->run && !everest_runner_is_busy(self->runner));
  everest_set_tooltip(self, self->run ? NULL : _("There are no results yet. Press Verify."));
}

void everest_exporter_set_run(EverestExporter *self, EverestCheckRun *run)
{
  self->run = run;
  update(self);
}

static void everest_exporter_class_init(EverestExporterClass *class)
{
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), EVEREST_UI("exporter.ui"));
}

static void everest_exporter_init(EverestExporter *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  g_signal_connect_object(self->runner, "notify::busy", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  update(self);
}
