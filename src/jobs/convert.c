#include "jobs/convert.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "jobs/export.h"
#include "layout/chart-scene.h"
#include "parser/format.h"
#include "parser/load.h"
#include "parser/lotos/from-chart/translate.h"

void everest_conversion_free(EverestConversion *self)
{
  g_free(self->output);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

static gboolean check_output(const EverestConvertRequest *request, GError **error)
{
  if (!everest_model_check_distinct(request->output, request->model.path, error))
    return FALSE;
  const EverestFormat *format = everest_format_find(request->output);
  if (request->cadp && format != &everest_aut_format)
    return everest_error_at(error, (EverestPlace){.file = request->output},
                            _("--cadp is for .aut files only"));
  if (request->lattest && (request->cadp || format != &everest_aut_format))
    return everest_error_at(error, (EverestPlace){.file = request->output},
                            _("--lattest is for .aut files only, and excludes --cadp"));
  const EverestPictureOptions *picture = &request->picture;
  if (!everest_export_is_picture(request->output) &&
      (request->view || request->focus || picture->folding || picture->layout ||
       picture->direction || picture->inputs_only || picture->omitted_labels))
    return everest_error_at(
        error, (EverestPlace){.file = request->output},
        _("--view, --folding, --layout, --direction, --inputs-only, --omit-labels and --focus are for pictures only"));
  return format == &everest_lotos_format || everest_export_is_picture(request->output) ||
         everest_model_check_output(request->output, " .lotos .svg .png .pdf .tex", error);
}

static EverestModelSize whole_size(const EverestLts *lts)
{
  return (EverestModelSize){lts->state_count, everest_lts_edge_count(lts)};
}

static bool save_for_lattest(const EverestLts *lts, const char *path, GPtrArray *warnings,
                             EverestBudget *budget, GError **error)
{
  const EverestAlphabet *own = lts->alphabet;
  if (own->type != EVEREST_MODEL_IOLTS)
    return everest_error_in_field(
        error, "inputs", _("Lattest needs inputs and outputs; list them (--inputs, --outputs)"));
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(own->type, own->labels, own->count, nullptr);
  for (EverestLabelId id = EVEREST_TAU + 1; id < alphabet->delta; id++) {
    g_autofree char *spelling = g_strconcat(
        own->labels[id].name, everest_alphabet_is_input(own, id) ? "_i" : "_o", nullptr);
    everest_alphabet_set_spelling(alphabet, id, spelling);
  }
  EverestLts suffixed = *lts;
  suffixed.alphabet = alphabet;
  return everest_model_save(&suffixed, path, FALSE, warnings, budget, error);
}

/* Returns the node named `request->focus` in the picture as written, or EVEREST_NONE. */
static EverestStateId find_chart_focus(const EverestConvertRequest *request,
                                       const EverestView *view)
{
  if (!request->focus || request->view || !everest_lts_has_drawing(view->lts) ||
      !everest_picture_options_apply_to_chart(&request->picture))
    return EVEREST_NONE;
  g_autoptr(EverestView) chart = everest_chart_view_new(view);
  return everest_lts_find_state(chart->lts, request->focus);
}

static bool write_picture(const EverestConvertRequest *request, const EverestLts *lts,
                          GPtrArray *warnings, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestView) view = everest_view_new(lts);
  EverestPicture picture = {
      .model = view, .options = request->picture, .has_focus = request->focus != nullptr};
  if (request->view == EVEREST_CONVERT_VIEW_OVERVIEW && request->focus)
    return everest_error_in_field(error, "focus", _("an overview has no states to focus on"));
  picture.focus = find_chart_focus(request, view);
  if (picture.focus != EVEREST_NONE)
    return everest_export_picture(&picture, request->output, warnings, budget, error);
  if (request->view == EVEREST_CONVERT_VIEW_OVERVIEW)
    picture.construction = EVEREST_CONSTRUCTION_OVERVIEW;
  else if (request->view == EVEREST_CONVERT_VIEW_UNFOLDED || request->focus)
    picture.construction = everest_construction_for_states(lts);
  picture.focus = request->focus ? everest_lts_find_state(lts, request->focus) : 0;
  if (picture.focus == EVEREST_NONE)
    return everest_error_in_field(error, "focus", _("the model has no state named “%s”"),
                                  request->focus);
  return everest_export_picture(&picture, request->output, warnings, budget, error);
}

static gboolean write_model(const EverestConvertRequest *request, const EverestLts *lts,
                            EverestConversion *result, EverestBudget *budget, GError **error)
{
  const char *path = request->output;
  /* Only .aut has no way to write a pair as one transition. */
  result->written =
      everest_format_find(path) == &everest_aut_format ? whole_size(lts) : everest_size_of(lts);
  if (request->lattest)
    return save_for_lattest(lts, path, result->warnings, budget, error);
  return everest_export_is_picture(path)
             ? write_picture(request, lts, result->warnings, budget, error)
             : everest_model_save(lts, path, request->cadp, result->warnings, budget, error);
}

static EverestConversion *translate_chart(const EverestConvertRequest *request,
                                          EverestBudget *budget, GError **error)
{
  const char *path = request->model.path;
  g_autoptr(EverestInput) input = path ? everest_input_open(path, budget, error) : nullptr;
  const EverestFormat *format = input ? everest_format_detect(input, error) : nullptr;
  if (path && !format)
    return nullptr;
  if (request->reduce || !format || !format->build_chart) {
    everest_error_at(error, (EverestPlace){.file = request->output},
                     _("only a state diagram (.puml) can be written as LOTOS, and without "
                       "--reduce; write an .aut file instead"));
    return NULL;
  }
  EverestChart *chart = everest_chart_read(format->build_chart, input, budget, error);
  g_autoptr(EverestTranslation) translation =
      chart ? everest_chart_to_lotos(chart, request->labels, budget, error) : NULL;
  if (!translation || !everest_file_write_text(request->output, translation->text, error))
    return NULL;
  EverestModelSize size = {translation->states, translation->transitions};
  EverestConversion *result = g_new(EverestConversion, 1);
  *result = (EverestConversion){.output = g_strdup(request->output),
                                .read = size,
                                .written = size,
                                .processes = translation->processes,
                                .warnings = g_ptr_array_ref(translation->notes)};
  return result;
}

/* A chart that hit a limit while it was unfolded can still be drawn. Takes `failure`. */
static EverestConversion *draw_chart_after_limit(const EverestConvertRequest *request,
                                                 GError *failure, EverestBudget *budget,
                                                 GError **error)
{
  guint32 states = 0, transitions = 0;
  bool needs_states = request->reduce || request->view || request->focus ||
                      !everest_picture_options_apply_to_chart(&request->picture);
  g_autoptr(EverestView) view =
      everest_error_is_undecided(failure) && everest_export_is_picture(request->output) &&
              !needs_states
          ? everest_load_chart_view(request->model.path, &states, &transitions, budget)
          : nullptr;
  if (!view) {
    g_propagate_error(error, failure);
    return nullptr;
  }
  g_error_free(failure);
  g_autoptr(EverestConversion) result = g_new(EverestConversion, 1);
  *result = (EverestConversion){.output = g_strdup(request->output),
                                .read = {states, transitions},
                                .written = {states, transitions},
                                .warnings = everest_strings_new()};
  return everest_export_picture(&(EverestPicture){.model = view, .options = request->picture},
                                request->output, result->warnings, budget, error)
             ? g_steal_pointer(&result)
             : nullptr;
}

EverestConversion *everest_convert_run(const EverestConvertRequest *request, EverestBudget *budget,
                                       GError **error)
{
  if (!check_output(request, error))
    return NULL;
  if (everest_format_find(request->output) == &everest_lotos_format)
    return translate_chart(request, budget, error);
  GError *failure = nullptr;
  g_autoptr(EverestLts) model =
      everest_model_input_load(request->model, "model", request->labels, budget, &failure);
  if (!model)
    return draw_chart_after_limit(request, failure, budget, error);
  g_autoptr(EverestLts) written =
      request->reduce ? everest_lts_reduce(model, request->reduction, NULL, budget, error)
                      : everest_lts_ref(model);
  if (!written)
    return NULL;
  if (written != model) {
    written->learned.is_hypothesis = model->learned.is_hypothesis;
    written->learned.max_states = model->learned.max_states;
  }

  g_autoptr(EverestConversion) result = g_new(EverestConversion, 1);
  *result = (EverestConversion){.output = g_strdup(request->output),
                                .reduced = request->reduce,
                                .read = whole_size(model),
                                .warnings = everest_strings_new()};
  everest_strings_extend(result->warnings, model->notes);
  return write_model(request, written, result, budget, error) ? g_steal_pointer(&result) : NULL;
}
