#include "jobs/export.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "layout/chart-scene.h"
#include "layout/layout.h"
#include "layout/scene-dot.h"

static const char *picture_format(const char *path)
{
  static const char *const extensions[] = {".svg", ".png", ".pdf", ".tex"};
  for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++)
    if (everest_file_has_extension(path, extensions[i]))
      return extensions[i] + 1;
  return NULL;
}

gboolean everest_export_is_picture(const char *path)
{
  return picture_format(path) != NULL;
}

static gboolean write_bytes(FILE *stream, gconstpointer bytes, GError **)
{
  gsize size = 0;
  const void *data = g_bytes_get_data((GBytes *)bytes, &size);
  fwrite(data, 1, size, stream);
  return TRUE;
}

gboolean everest_export_picture(const EverestPicture *picture, const char *path,
                                GPtrArray *warnings, EverestBudget *budget, GError **error)
{
  const char *format = picture_format(path);
  if (!format && !everest_file_has_extension(path, ".dot"))
    return everest_error_at(
        error, (EverestPlace){.file = path},
        _("not a picture format; end the name in .svg, .png, .pdf, .tex or .dot"));
  g_autoptr(EverestPicture) print = everest_picture_copy(picture);
  EverestDetail detail = EVEREST_DETAIL_PRINT;
  if (print->scene && print->scene->about.shown_states < print->scene->about.model_states)
    detail.whole_states = 0;
  if (!format) { /* DOT has no counters, and other programs read it as a model */
    print->options.folding = EVEREST_FOLDING_OFF;
    print->has_focus = FALSE;
  }
  if (!format && print->construction == EVEREST_CONSTRUCTION_MODEL &&
      (!print->view || print->view->is_chart)) {
    print->construction = everest_construction_for_states(print->model->lts);
    g_clear_pointer(&print->view, everest_view_unref);
    g_clear_pointer(&print->scene, everest_scene_unref);
  }
  print->scope =
      print->scene && print->scene->about.path_only ? EVEREST_SCOPE_PATH : EVEREST_SCOPE_MODEL;
  g_clear_pointer(&print->search, g_free);
  EverestConstruction requested = print->construction;
  if (!everest_picture_update(print, detail, EVEREST_PART_KEEP, 0, budget, error))
    return FALSE;
  const EverestScene *scene = print->scene;
  g_autoptr(GBytes) bytes = format ? everest_scene_render(scene, format, budget, error)
                                   : everest_scene_to_dot(scene, print->view->lts->mealy);
  if (!bytes || !everest_file_write(path, write_bytes, bytes, error))
    return FALSE;
  if (!everest_scene_is_whole(scene))
    everest_strings_add(warnings, _("%s: the model is too large to draw whole. %s"), path,
                        everest_scene_text(scene, scene->about.caption));
  if (scene->about.folded_arcs)
    everest_strings_add(warnings,
                        everest_ngettext("%s: %s transition is folded, and only counted.",
                                         "%s: %s transitions are folded, and only counted.",
                                         scene->about.folded_arcs),
                        path, everest_count(scene->about.folded_arcs).text);
  if (print->construction != requested)
    everest_strings_add(
        warnings,
        everest_picture_options_apply_to_chart(&print->options)
            ? _("%s: Graphviz gave no layout of the model as written, so it is drawn unfolded.")
            : _("%s: these options apply to states, so the model is drawn unfolded."),
        path);
  if (format && scene->about.simplified)
    everest_strings_add(warnings, _("%s: Graphviz gave no layout, so the states stand in rows."),
                        path);
  return TRUE;
}

gboolean everest_export_model(const EverestLts *lts, const char *path, GPtrArray *warnings,
                              EverestBudget *budget, GError **error)
{
  g_autoptr(EverestView) view = everest_view_new(lts);
  return everest_export_picture(&(EverestPicture){.model = view}, path, warnings, budget, error);
}
