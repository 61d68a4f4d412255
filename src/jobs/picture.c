#include "jobs/picture.h"

#include "base/error.h"
#include "base/i18n.h"
#include "layout/chart-scene.h"
#include "layout/layout.h"
#include "layout/routing.h"

EverestPicture *everest_picture_copy(const EverestPicture *self)
{
  EverestPicture *copy = g_memdup2(self, sizeof *self);
  copy->model = self->model ? everest_view_ref(self->model) : NULL;
  copy->highlight = self->highlight ? everest_highlight_ref(self->highlight) : NULL;
  copy->comparison = self->comparison ? everest_comparison_ref(self->comparison) : NULL;
  copy->search = g_strdup(self->search);
  copy->view = self->view ? everest_view_ref(self->view) : NULL;
  copy->scene = self->scene ? everest_scene_ref(self->scene) : NULL;
  copy->options.omitted_labels = g_strdup(self->options.omitted_labels);
  copy->unfocused_scene = self->unfocused_scene ? everest_scene_ref(self->unfocused_scene) : NULL;
  copy->details = self->details ? everest_state_details_ref(self->details) : NULL;
  return copy;
}

void everest_picture_free(EverestPicture *self)
{
  g_clear_pointer(&self->model, everest_view_unref);
  g_clear_pointer(&self->highlight, everest_highlight_unref);
  g_clear_pointer(&self->comparison, everest_comparison_unref);
  g_clear_pointer(&self->view, everest_view_unref);
  g_clear_pointer(&self->scene, everest_scene_unref);
  g_clear_pointer(&self->unfocused_scene, everest_scene_unref);
  g_clear_pointer(&self->details, everest_state_details_unref);
  g_free((char *)self->options.omitted_labels);
  g_free(self->search);
  g_free(self);
}

void everest_picture_set_options(EverestPicture *self, const EverestPictureOptions *options)
{
  g_autofree char *previous_labels = (char *)self->options.omitted_labels;
  self->options = *options;
  self->options.omitted_labels = g_strdup(options->omitted_labels);
  self->needs_layout = TRUE;
}

void everest_picture_move_node(EverestPicture *self, guint32 node, EverestPoint delta)
{
  EverestScene **scenes[] = {&self->scene, &self->unfocused_scene};
  for (gsize i = 0; i < G_N_ELEMENTS(scenes) && *scenes[i] && !everest_scene_is_nested(*scenes[i]);
       i++) {
    g_autoptr(EverestScene) previous = *scenes[i];
    *scenes[i] = everest_scene_move_node(previous, node, delta);
  }
}

#define LEAST_LEGIBLE_ZOOM 0.55

static gboolean is_legible(const EverestPicture *self, const EverestScene *scene)
{
  return !self->room.x || (scene->about.width * LEAST_LEGIBLE_ZOOM <= self->room.x &&
                           scene->about.height * LEAST_LEGIBLE_ZOOM <= self->room.y);
}

/* Tests, coverage and overviews are there to be seen whole, and a search looks beyond the path. */
static EverestScope scope_of(const EverestPicture *self, const EverestHighlight *highlight)
{
  if (!highlight || !highlight->path || !highlight->path->states.len || self->search)
    return EVEREST_SCOPE_MODEL;
  if (self->scope != EVEREST_SCOPE_LEGIBLE)
    return self->scope;
  if ((self->view->marks && self->construction != EVEREST_CONSTRUCTION_PRODUCT) ||
      self->view->covered || self->view->cluster_of)
    return EVEREST_SCOPE_MODEL;
  gboolean crowded =
      self->scene && (self->scene->about.path_only || !is_legible(self, self->scene));
  return crowded ? EVEREST_SCOPE_PATH : EVEREST_SCOPE_LEGIBLE;
}

static gboolean make_scene(EverestPicture *self, EverestSceneRequest request, gboolean path_only,
                           EverestBudget *budget, GError **error)
{
  g_autoptr(EverestScene) previous = g_steal_pointer(&self->scene);
  request.path_only = path_only;
  request.previous = previous && previous->about.path_only == path_only ? previous : NULL;
  self->scene = everest_scene_make(&request, budget, error);
  /* On screen, every cluster opens into its states. */
  for (gsize i = 0; self->scene && self->view->cluster_of &&
                    request.detail.whole_states == EVEREST_DETAIL_SCREEN.whole_states &&
                    i < self->scene->nodes.len;
       i++)
    self->scene->nodes.data[i].has_more = TRUE;
  return self->scene != NULL;
}

/* Without a layout, or with options that only apply to states, the model is shown unfolded. */
static gboolean update_chart(EverestPicture *self, EverestSceneRequest request,
                             EverestBudget *budget, GError **error)
{
  g_autoptr(EverestScene) previous = g_steal_pointer(&self->scene);
  g_autoptr(GError) failure = nullptr;
  request.view = self->model;
  request.previous = self->needs_layout ? nullptr : previous;
  request.focus = self->has_focus ? &self->focus : nullptr;
  self->needs_layout = FALSE;
  if (everest_picture_options_apply_to_chart(&self->options))
    self->scene = everest_chart_scene_make(&request, budget, &failure);
  if (failure)
    g_propagate_error(error, g_steal_pointer(&failure));
  else if (!self->scene) {
    g_clear_pointer(&self->view, everest_view_unref);
    self->construction = EVEREST_CONSTRUCTION_UNFOLDED;
    self->has_focus = FALSE;
    return everest_picture_update(self, request.detail, EVEREST_PART_FOLLOW, 0, budget, error);
  }
  return self->scene != nullptr;
}

/* Derives the focused scene from the unfocused one, so that no node moves. */
static gboolean apply_focus(EverestPicture *self, EverestSceneRequest request,
                            EverestBudget *budget, GError **error)
{
  self->has_focus &= everest_scene_find_state(self->scene, self->focus) != EVEREST_NONE;
  if (!self->has_focus || (self->details && self->details->state != self->focus))
    g_clear_pointer(&self->details, everest_state_details_unref);
  if (!self->has_focus)
    return TRUE;
  if (!self->details)
    self->details = everest_state_details_new(self->view, self->focus, budget, error);
  if (!self->details)
    return FALSE;
  request.focus = &self->focus;
  request.move = EVEREST_PART_KEEP;
  request.discards_layout = FALSE;
  self->unfocused_scene = everest_scene_ref(self->scene);
  return make_scene(self, request, self->scene->about.path_only, budget, error);
}

gboolean everest_picture_update(EverestPicture *self, EverestDetail detail, EverestPartMove move,
                                guint32 at, EverestBudget *budget, GError **error)
{
  if (self->construction != EVEREST_CONSTRUCTION_MODEL &&
      everest_lts_is_chart_stub(self->model->lts)) {
    self->construction = EVEREST_CONSTRUCTION_MODEL;
    everest_error_set(error, EVEREST_ERROR_LIMIT, _("This chart has too many states to unfold."));
    return FALSE;
  }
  g_autoptr(EverestScene) unfocused_scene = g_steal_pointer(&self->unfocused_scene);
  if (self->scene && unfocused_scene) {
    everest_scene_unref(self->scene);
    self->scene = g_steal_pointer(&unfocused_scene);
  }
  if (!self->view)
    g_clear_pointer(&self->details, everest_state_details_unref);
  if (!self->view)
    self->view =
        everest_construct(self->construction, self->model, self->comparison, budget, error);
  if (!self->view)
    return FALSE;
  g_autoptr(EverestHighlight) highlight =
      self->highlight ? everest_construction_follow(self->construction, self->view,
                                                    self->model->lts, self->highlight)
                      : NULL;
  EverestSceneRequest request = {
      .view = self->view,
      .detail = detail,
      .highlight = highlight,
      .options = self->options,
      .discards_layout = self->needs_layout,
      .required_state = self->has_focus ? &self->focus : nullptr,
      .search = self->search,
      .move = move,
      .at = at,
      .aspect = self->room.x ? self->room.x / self->room.y : 0,
  };
  if (self->view->is_chart)
    return update_chart(self, request, budget, error);
  EverestScope scope = scope_of(self, highlight);
  if (!make_scene(self, request, scope == EVEREST_SCOPE_PATH, budget, error))
    return FALSE;
  if (scope == EVEREST_SCOPE_LEGIBLE && !is_legible(self, self->scene) &&
      !make_scene(self, request, TRUE, budget, error))
    return FALSE;
  self->needs_layout = FALSE;
  return apply_focus(self, request, budget, error);
}
