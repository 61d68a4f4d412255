#include "jobs/compose-output.h"

#include "jobs/export.h"
#include "parser/format.h"

gboolean everest_composition_check_output(const char *path, GError **error)
{
  return everest_export_is_picture(path) ||
         everest_model_check_output(path, " .svg .png .pdf .tex", error);
}

gboolean everest_composition_save(const EverestLts *model, const char *path, GPtrArray *warnings,
                                  EverestBudget *budget, GError **error)
{
  if (everest_export_is_picture(path))
    return everest_export_model(model, path, warnings, budget, error);
  /* Other tools read only numbered states in an .aut file. */
  EverestLts written = *model;
  if (everest_format_find(path) == &everest_aut_format)
    written.names = (EverestInterner){};
  return everest_model_save(&written, path, FALSE, warnings, budget, error);
}
