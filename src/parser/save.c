#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "parser/format.h"

typedef struct {
  const EverestFormat *format;
  const EverestLts *lts;
  gboolean cadp;
  EverestBudget *budget;
} Saving;

static gboolean write_model(FILE *stream, gconstpointer data, GError **error)
{
  const Saving *saving = data;
  return saving->format->write(stream, saving->lts, saving->cadp, saving->budget, error);
}

static bool is_writable(const char *path)
{
  const EverestFormat *format = everest_format_find(path);
  return format && format->write && !everest_file_has_extension(path, ".gz");
}

bool everest_model_check_output(const char *path, const char *other_extensions, GError **error)
{
  g_auto(GStrv) extensions = everest_model_extensions();
  g_autoptr(GString) list = g_string_new(nullptr);
  for (GStrv extension = extensions; *extension; extension++)
    if (is_writable(*extension))
      g_string_append_printf(list, " %s", *extension);
  g_string_append(list, other_extensions);
  return is_writable(path) ||
         everest_error_at(error, (EverestPlace){.file = path},
                          _("the extension chooses the format; use one of %s"), list->str + 1);
}

static gboolean has_internal_step(const EverestLts *lts)
{
  for (guint32 i = 0; i < everest_lts_edge_count(lts); i++)
    if (lts->edges[i].label == EVEREST_TAU)
      return TRUE;
  return FALSE;
}

/* In an LTS, no marker tells a visible "i" or "tau" from an internal step. */
static gboolean check_visible(const EverestLts *lts, const char *path, const char *internal,
                              GPtrArray *warnings, GError **error)
{
  static const char *const LOOK_INTERNAL[] = {"i", "tau"};
  for (gsize i = 0; i < G_N_ELEMENTS(LOOK_INTERNAL); i++) {
    const char *label = LOOK_INTERNAL[i];
    if (everest_alphabet_find(lts->alphabet, label) == EVEREST_NONE)
      continue;
    gboolean hides = has_internal_step(lts);
    if (hides && g_str_equal(label, internal))
      return everest_error_at(error, (EverestPlace){.file = path},
                              _("internal steps would be written as “%s”, which is a visible "
                                "label here; list it as internal (--internal), or give it a "
                                "direction"),
                              label);
    if (!hides || g_str_equal(label, "tau"))
      everest_strings_add(warnings,
                          _("%s: the visible label “%s” will be read back as internal, unless "
                            "--internal says otherwise."),
                          path, label);
  }
  return TRUE;
}

gboolean everest_model_save(const EverestLts *lts, const char *path, gboolean cadp,
                            GPtrArray *warnings, EverestBudget *budget, GError **error)
{
  everest_budget_begin(budget, N_("writing the model"), 0);
  const EverestFormat *format = everest_format_find(path);
  if (lts->learned.is_hypothesis && format != &everest_dot_format)
    everest_strings_add(
        warnings,
        _("%s does not record that the model was learned, so checks on it will take it for exact; only .dot keeps that."),
        path);
  if (format->check_portability && !cadp)
    format->check_portability(lts, path, warnings);
  return check_visible(lts, path, cadp ? "i" : "tau", warnings, error) &&
         everest_file_write(path, write_model, &(Saving){format, lts, cadp, budget}, error);
}
