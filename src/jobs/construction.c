#include "jobs/construction.h"

#include "automata/quiescence.h"
#include "automata/regex/regex.h"
#include "base/file.h"
#include "base/i18n.h"
#include "layout/chart-scene.h"
#include "layout/overview.h"
#include "layout/product-view.h"
#include "layout/suspension-view.h"
#include "parser/format.h"

EverestComparison *everest_comparison_copy(const EverestComparison *self)
{
  EverestComparison *copy = g_atomic_rc_box_new(EverestComparison);
  *copy = *self;
  if (self->specification)
    everest_lts_ref(self->specification);
  if (self->implementation)
    everest_lts_ref(self->implementation);
  copy->options.desirable = g_strdup(self->options.desirable);
  copy->options.undesirable = g_strdup(self->options.undesirable);
  return copy;
}

EverestComparison *everest_comparison_ref(const EverestComparison *self)
{
  return g_atomic_rc_box_acquire((EverestComparison *)self);
}

static void clear_comparison(gpointer data)
{
  EverestComparison *self = data;
  if (self->specification)
    everest_lts_unref((EverestLts *)self->specification);
  if (self->implementation)
    everest_lts_unref((EverestLts *)self->implementation);
  g_free((char *)self->options.desirable);
  g_free((char *)self->options.undesirable);
}

void everest_comparison_unref(EverestComparison *self)
{
  g_atomic_rc_box_release_full(self, clear_comparison);
}

gboolean everest_comparison_equal(const EverestComparison *a, const EverestComparison *b)
{
  return a->specification == b->specification && a->implementation == b->implementation &&
         a->options.relation == b->options.relation &&
         a->options.input_enable == b->options.input_enable &&
         g_strcmp0(a->options.desirable, b->options.desirable) == 0 &&
         g_strcmp0(a->options.undesirable, b->options.undesirable) == 0;
}

gboolean everest_construction_applies(EverestConstruction kind, const EverestLts *model,
                                      const EverestComparison *comparison)
{
  if (kind == EVEREST_CONSTRUCTION_MODEL)
    return TRUE;
  if (kind == EVEREST_CONSTRUCTION_UNFOLDED)
    return everest_lts_has_drawing(model) && !everest_lts_is_chart_stub(model);
  if (kind == EVEREST_CONSTRUCTION_OVERVIEW)
    return everest_lts_count_own_states(model) > EVEREST_DETAIL_SCREEN.whole_states;
  if (!comparison)
    return FALSE;
  gboolean language = comparison->options.relation == EVEREST_RELATION_LANGUAGE;
  gboolean iolts = model->alphabet->type == EVEREST_MODEL_IOLTS;
  if (kind == EVEREST_CONSTRUCTION_QUIESCENCE)
    return iolts;
  if (kind == EVEREST_CONSTRUCTION_PRODUCT)
    return comparison->specification && comparison->implementation && (language || iolts);
  return kind == EVEREST_CONSTRUCTION_SUSPENSION || language;
}

EverestConstruction everest_construction_for_states(const EverestLts *model)
{
  return everest_lts_has_drawing(model) ? EVEREST_CONSTRUCTION_UNFOLDED
                                        : EVEREST_CONSTRUCTION_MODEL;
}

static EverestView *view_with_quiescence(const EverestLts *model, EverestBudget *budget,
                                         GError **error)
{
  g_autoptr(EverestLts) lts = everest_lts_with_quiescence(model, budget, error);
  return lts ? everest_view_new(lts) : NULL;
}

/* Expressions are over the labels of both models. */
static EverestAlphabet *alphabet_of(const EverestLts *model, const EverestComparison *comparison)
{
  const EverestLts *a = comparison->specification;
  const EverestLts *b = comparison->implementation;
  if (a && b && a->alphabet->type == b->alphabet->type)
    return everest_alphabet_union(a->alphabet, b->alphabet);
  return everest_alphabet_ref(model->alphabet);
}

static EverestView *view_language(const char *expression, const EverestLts *model,
                                  const EverestComparison *comparison, EverestBudget *budget,
                                  GError **error)
{
  g_autoptr(EverestAlphabet) alphabet = alphabet_of(model, comparison);
  g_autoptr(EverestLanguage) language =
      everest_language_compile(expression ? expression : "", alphabet, budget, error);
  if (!language)
    return NULL;
  EverestView *view = everest_view_new(language->lts);
  for (EverestStateId state = 0; state < language->lts->state_count; state++)
    if (language->accepting[state])
      everest_view_mark(view, state, EVEREST_MARK_ACCEPTING);
  if (!view->marks)
    view->note = g_strdup(_("This language is empty."));
  return view;
}

static EverestView *view_desirable(const EverestLts *model, const EverestComparison *comparison,
                                   EverestBudget *budget, GError **error)
{
  const EverestCheckOptions *options = &comparison->options;
  if (!everest_string_is_blank(options->desirable) ||
      !everest_string_is_blank(options->undesirable))
    return view_language(options->desirable, model, comparison, budget, error);
  EverestView *view = view_language("@", model, comparison, budget, error);
  if (view)
    view->note = g_strdup(_("Both fields are empty, so D is every word."));
  return view;
}

EverestView *everest_construct(EverestConstruction kind, const EverestView *model,
                               const EverestComparison *comparison, EverestBudget *budget,
                               GError **error)
{
  switch (kind) {
  case EVEREST_CONSTRUCTION_QUIESCENCE:
    return view_with_quiescence(model->lts, budget, error);
  case EVEREST_CONSTRUCTION_SUSPENSION:
    return everest_suspension_view(model->lts, EVEREST_MAX_CONSTRUCTED_STATES, budget, error);
  case EVEREST_CONSTRUCTION_DESIRABLE:
    return view_desirable(model->lts, comparison, budget, error);
  case EVEREST_CONSTRUCTION_UNDESIRABLE:
    return view_language(comparison->options.undesirable, model->lts, comparison, budget, error);
  case EVEREST_CONSTRUCTION_PRODUCT:
    return everest_view_new_for_product(comparison->specification, comparison->implementation,
                                        &comparison->options, EVEREST_MAX_CONSTRUCTED_STATES,
                                        budget, error);
  case EVEREST_CONSTRUCTION_OVERVIEW:
    return everest_view_new_for_overview(model->lts, budget, error);
  case EVEREST_CONSTRUCTION_MODEL:
    /* Marks belong to states, which a chart does not show. */
    return everest_lts_has_drawing(model->lts) && !model->marks && !model->edge_marks
               ? everest_chart_view_new(model)
               : everest_view_ref(model);
  default:
    return everest_view_ref(model);
  }
}

EverestHighlight *everest_construction_follow(EverestConstruction kind, const EverestView *view,
                                              const EverestLts *model,
                                              const EverestHighlight *highlight)
{
  if (kind == EVEREST_CONSTRUCTION_OVERVIEW)
    return everest_overview_map_highlight(view, highlight);
  if (kind == EVEREST_CONSTRUCTION_PRODUCT)
    return everest_product_view_map_highlight(view, model, highlight);
  /* These are highlighted by the model's own states. */
  if (kind == EVEREST_CONSTRUCTION_MODEL || kind == EVEREST_CONSTRUCTION_QUIESCENCE ||
      kind == EVEREST_CONSTRUCTION_UNFOLDED)
    return everest_highlight_copy(highlight);
  return everest_highlight_carry(highlight, model, view->lts);
}

EverestView *everest_load_chart_view(const char *path, guint32 *state_count,
                                     guint32 *transition_count, EverestBudget *budget)
{
  g_autoptr(EverestInput) input = everest_file_test(path, G_FILE_TEST_IS_REGULAR)
                                      ? everest_input_open(path, budget, nullptr)
                                      : nullptr;
  const EverestFormat *format = input ? everest_format_detect(input, nullptr) : nullptr;
  g_autoptr(EverestChart) chart =
      format && format->build_chart
          ? everest_chart_read(format->build_chart, input, budget, nullptr)
          : nullptr;
  if (!chart)
    return nullptr;
  *state_count = 0;
  for (gsize i = EVEREST_CHART_ROOT + 1; i < chart->vertices.len; i++)
    *state_count += !everest_vertex_is_pseudostate(&chart->vertices.data[i]);
  *transition_count = (guint32)chart->transitions.len;
  return everest_chart_stub_view_new(chart);
}
