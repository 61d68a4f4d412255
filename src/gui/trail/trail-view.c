#include "gui/trail/trail-view.h"

#include "gui/runner.h"
#include "gui/trail/trail-side.h"

struct _EverestTrailView {
  GtkBox parent;
  EverestTrailSideView *sides[EVEREST_SIDE_COUNT];
  EverestLts *models[EVEREST_SIDE_COUNT];
  EverestRunner *runner;
  EverestTrail *trail;
  GError *error;
  GHashTable *parameter_names;
};

G_DEFINE_FINAL_TYPE(EverestTrailView, everest_trail_view, GTK_TYPE_BOX)

static guint walked_signal;

static void forget_trail(EverestTrailView *self)
{
  everest_clear_later(&self->trail, everest_trail_free);
  g_clear_error(&self->error);
}

static void release_models(EverestTrailView *self)
{
  forget_trail(self);
  for (EverestSide side = 0; side < EVEREST_SIDE_COUNT; side++)
    everest_clear_later(&self->models[side], everest_lts_unref);
}

void everest_trail_view_set_models(EverestTrailView *self, const EverestComparison *comparison)
{
  everest_runner_abandon(self->runner);
  const EverestLts *given[] = {comparison->specification, comparison->implementation};
  EverestLts *models[EVEREST_SIDE_COUNT];
  for (EverestSide side = 0; side < EVEREST_SIDE_COUNT; side++)
    models[side] = given[side] ? everest_lts_ref(given[side]) : NULL;
  release_models(self);
  for (EverestSide side = 0; side < EVEREST_SIDE_COUNT; side++) {
    self->models[side] = models[side];
    everest_trail_side_view_set_model(self->sides[side], models[side], comparison);
  }
}

const EverestLts *everest_trail_view_get_model(EverestTrailView *self, EverestSide side)
{
  return self->models[side];
}

EverestGraphPane *everest_trail_view_get_pane(EverestTrailView *self, EverestSide side)
{
  return everest_trail_side_view_get_pane(self->sides[side]);
}

void everest_trail_view_set_alone(EverestTrailView *self, gboolean alone)
{
  gtk_widget_set_visible(GTK_WIDGET(self->sides[EVEREST_SIDE_IMPLEMENTATION]), !alone);
}

void everest_trail_view_set_parameter_names(EverestTrailView *self, GHashTable *names)
{
  g_clear_pointer(&self->parameter_names, g_hash_table_unref);
  self->parameter_names = names ? g_hash_table_ref(names) : nullptr;
}

static void request_free(gpointer data)
{
  g_autofree EverestTrailRequest *request = data;
  for (EverestSide side = 0; side < EVEREST_SIDE_COUNT; side++)
    if (request->models[side])
      everest_lts_unref((EverestLts *)request->models[side]);
  g_ptr_array_unref((GPtrArray *)request->trace);
  g_clear_pointer(&request->parameter_names, g_hash_table_unref);
}

static gpointer follow(gpointer request, EverestBudget *budget, GError **error)
{
  return everest_trail_follow(request, budget, error);
}

static void on_walked(gpointer owner, gpointer result, const GError *error)
{
  EverestTrailView *self = owner;
  forget_trail(self);
  self->trail = result;
  self->error = error ? g_error_copy(error) : NULL;
  for (EverestSide side = 0; error && side < EVEREST_SIDE_COUNT; side++)
    everest_trail_side_view_clear(self->sides[side]);
  g_signal_emit(self, walked_signal, 0);
}

void everest_trail_view_go(EverestTrailView *self, const GPtrArray *trace, guint position,
                           const EverestStateId *ends)
{
  static const EverestWork work = {follow, on_walked, request_free,
                                   (GDestroyNotify)everest_trail_free};
  EverestTrailRequest *request = g_new0(EverestTrailRequest, 1);
  request->trace = g_ptr_array_ref((GPtrArray *)trace);
  request->position = position;
  request->parameter_names =
      self->parameter_names ? g_hash_table_ref(self->parameter_names) : nullptr;
  for (EverestSide side = 0; side < EVEREST_SIDE_COUNT; side++) {
    if (self->models[side] && gtk_widget_get_visible(GTK_WIDGET(self->sides[side])))
      request->models[side] = everest_lts_ref(self->models[side]);
    request->ends[side] = ends ? ends[side] : EVEREST_NONE;
  }
  everest_runner_start(self->runner, &work, request);
}

const EverestTrail *everest_trail_view_get_trail(EverestTrailView *self)
{
  return self->trail;
}

const GError *everest_trail_view_get_error(EverestTrailView *self)
{
  return self->error;
}

void everest_trail_view_light(EverestTrailView *self, const GPtrArray *allowed,
                              const GPtrArray *offending)
{
  const EverestTrail *trail = self->trail;
  everest_trail_side_view_show(self->sides[EVEREST_SIDE_SPECIFICATION], trail, allowed, NULL);
  if (trail->side_count > 1)
    everest_trail_side_view_show(self->sides[EVEREST_SIDE_IMPLEMENTATION], trail,
                                 trail->sides[EVEREST_SIDE_IMPLEMENTATION].observations, offending);
}

static void finalize(GObject *object)
{
  release_models(EVEREST_TRAIL_VIEW(object));
  everest_trail_view_set_parameter_names(EVEREST_TRAIL_VIEW(object), nullptr);
  G_OBJECT_CLASS(everest_trail_view_parent_class)->finalize(object);
}

static void everest_trail_view_class_init(EverestTrailViewClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  walked_signal = everest_signal_new(class, "walked");
}

static void everest_trail_view_init(EverestTrailView *self)
{
  g_object_set(self, "homogeneous", TRUE, "spacing", 8, NULL);
  self->runner = everest_runner_new(self);
  for (EverestSide side = 0; side < EVEREST_SIDE_COUNT; side++) {
    self->sides[side] = everest_trail_side_view_new(side);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->sides[side]));
  }
}
