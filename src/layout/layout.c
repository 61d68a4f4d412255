#include "layout/layout.h"

#include "base/helper.h"
#include "base/i18n.h"
#include "layout/compose.h"
#include "layout/geometry.h"
#include "layout/plain.h"
#include "layout/routing.h"

/* The picture program's layouts, best first. What makes a layered one slow is crossings, so its
 * limit is on the edges beyond a tree's. */
static const struct {
  const char *name;
  gsize most_extra_edges;
} engines[] = {
    {"layers", 60},
    {"quick-layers", 120},
    {"straight-layers", 300},
    {"springs", G_MAXSIZE},
};

constexpr int RENDER_SECONDS = 120;

static GBytes *run_program(const EverestScene *scene, const char *command, const char *argument,
                           double seconds, EverestBudget *budget, GError **error)
{
  g_autofree char *program = everest_helper_path("picture", "everest-picture");
  const char *argv[] = {program, command, argument, NULL};
  g_autoptr(GBytes) input = everest_scene_to_bytes(scene);
  return everest_helper_run(argv, input, seconds, budget, error);
}

static gsize count_extra_edges(const EverestScene *scene)
{
  gsize links = 0;
  for (gsize i = 0; i < scene->edges.len; i++)
    links += scene->edges.data[i].from != scene->edges.data[i].to;
  return links - MIN(links, scene->nodes.len);
}

/* Returns nullptr if the picture program is late or fails. */
static EverestScene *run_engine(const EverestScene *scene, const char *engine,
                                const EverestSceneRequest *request, EverestBudget *budget)
{
  char aspect[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(aspect, sizeof aspect, request->aspect > 0 ? request->aspect : 4.0 / 3);
  g_autoptr(GBytes) answer =
      run_program(scene, engine, aspect, request->detail.seconds, budget, NULL);
  return answer ? everest_scene_from_bytes(answer) : nullptr;
}

EverestScene *everest_scene_lay_out(EverestScene *scene, const EverestSceneRequest *request,
                                    EverestBudget *budget, GError **error)
{
  static guint32 layout_count;
  scene->about.layout_id = (guint32)g_atomic_int_add(&layout_count, 1) + 1;
  scene->about.layout = request->options.layout;
  scene->about.direction = request->options.direction;
  scene->about.simplified = scene->about.has_moved_nodes = FALSE;
  if (everest_scene_is_nested(scene)) {
    EverestScene *nested = run_engine(scene, "nested", request, budget);
    if (!nested)
      everest_budget_check(budget, error);
    return nested;
  }
  gsize extra_edges = count_extra_edges(scene);
  for (gsize i = 0; i < G_N_ELEMENTS(engines); i++) {
    if (extra_edges > engines[i].most_extra_edges)
      continue;
    EverestScene *laid_out = run_engine(scene, engines[i].name, request, budget);
    if (laid_out)
      return laid_out;
    if (!everest_budget_check(budget, error))
      return NULL;
    if (request->options.layout > EVEREST_LAYOUT_LAYERS)
      break; /* every engine would compute the same layout */
  }
  everest_scene_lay_out_plainly(scene, budget);
  return everest_budget_check(budget, error) ? everest_scene_ref(scene) : nullptr;
}

/* Whether nodes keep their positions when edges or labels change. */
static bool keeps_positions(const EverestScene *scene, const EverestScene *previous)
{
  return scene->about.focus != EVEREST_NONE || previous->about.has_moved_nodes ||
         (scene->about.folded_arcs && previous->about.folded_arcs);
}

EverestScene *everest_scene_make(const EverestSceneRequest *request, EverestBudget *budget,
                                 GError **error)
{
  everest_budget_begin(budget, N_("drawing"), 0);
  g_autoptr(EverestScene) scene = everest_scene_compose(request, budget, error);
  const EverestScene *previous = request->discards_layout ? nullptr : request->previous;
  if (!scene || (previous && everest_scene_adopt_layout(scene, previous)))
    return g_steal_pointer(&scene);
  if (previous && keeps_positions(scene, previous) &&
      everest_scene_inherit_layout(scene, previous)) {
    EverestScene *routed = run_engine(scene, "fixed", request, budget);
    if (routed)
      return routed;
  }
  return everest_scene_lay_out(scene, request, budget, error);
}

GBytes *everest_scene_render(const EverestScene *scene, const char *format, EverestBudget *budget,
                             GError **error)
{
  g_autoptr(EverestScene) page = everest_scene_copy(scene);
  everest_scene_attach_legend(page);
  return run_program(page, "render", format, RENDER_SECONDS, budget, error);
}
