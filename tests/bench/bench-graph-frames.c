/* The graph pane at full HD: how soon a picture comes, how long the main loop is ever held, and
 * what a frame costs. */
#include "bench/harness.h"
#include "bench/main-loop.h"
#include "bench/workload.h"
#include "gui/graph/pane-private.h"
#include "parser/load.h"

#include <math.h>

enum {
  MILLION = 1000000,
  FRAMES = 120,
};

static EverestGraphPane *pane;

static void finish(const char *step)
{
  loop_until_settled();
  loop_row(step);
}

static void open_model(const char *step, const char *path)
{
  g_autoptr(GError) error = NULL;
  EverestLts *model =
      everest_model_load(path, &(EverestLabelOptions){.type_from_labels = TRUE}, NULL, &error);
  if (!model)
    g_error("%s", error->message);
  loop_begin();
  everest_graph_pane_set_model(pane, model);
  everest_lts_unref(model);
  finish(step);
}

static void open_workload(const char *step, Workload workload)
{
  workload_write(workload, "s.aut", "i.aut");
  open_model(step, "s.aut");
}

static void light_long_path(void)
{
  g_auto(EverestPath) path = {0};
  const EverestLts *lts = pane->picture->model->lts;
  everest_vec_push(&path.states, lts->initial);
  while (path.labels.len < MILLION - 1) {
    EverestEdge step = *everest_lts_edges(lts, everest_vec_last(&path.states)).begin;
    everest_vec_push(&path.labels, step.label);
    everest_vec_push(&path.states, step.target);
  }
  loop_begin();
  everest_graph_pane_set_highlight(pane, &(EverestHighlight){.path = &path});
  finish("A path through all of it");
  everest_graph_pane_set_highlight(pane, &(EverestHighlight){&path, .steps_ahead = 1});
  finish("One step back along it");
}

static void open_table(void)
{
  gtk_toggle_button_set_active(pane->table_button, TRUE);
  GtkScrollable *columns = GTK_SCROLLABLE(gtk_widget_get_template_child(
      GTK_WIDGET(pane->table), EVEREST_TYPE_TRANSITION_TABLE, "columns"));
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(columns);
  loop_until(gtk_adjustment_get_upper(scroll) >= MILLION);
  finish("Its transition table");
  gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll) / 2);
  finish("A jump to the table's middle");
  gtk_toggle_button_set_active(pane->table_button, FALSE);
  finish("Back to the picture");
}

static gint64 frame_start;
static EverestKeys frame_times;

static void on_frame_start(void)
{
  frame_start = g_get_monotonic_time();
}

static void on_frame_end(void)
{
  everest_vec_push(&frame_times, everest_key((guint32)(g_get_monotonic_time() - frame_start),
                                             (guint32)frame_start));
}

typedef enum {
  MOTION_PAN,
  MOTION_ZOOM,
  MOTION_DRAG_STATE,
} Motion;

static void time_frames(const char *name, Motion motion)
{
  frame_times.len = 0;
  double cpu = loop_processor_seconds();
  while (frame_times.len < FRAMES) {
    gsize frame = frame_times.len;
    double way = frame / 20 % 2 ? -1 : 1;
    if (motion == MOTION_DRAG_STATE)
      everest_canvas_move_node(pane->canvas, 0, 5 * way, 3 * way);
    else if (motion == MOTION_ZOOM)
      everest_canvas_zoom_centre(pane->canvas, pow(1.08, way));
    else
      everest_canvas_pan(pane->canvas, 25 * way, 15 * way);
    loop_until(frame_times.len > frame);
  }
  gsize count = everest_sort_keys(frame_times.data, frame_times.len);
  g_print("| %s | %.1f ms | %.1f ms | %.1f ms |\n", name,
          everest_key_high(frame_times.data[count / 2]) / 1000.0,
          everest_key_high(frame_times.data[count * 95 / 100]) / 1000.0,
          (loop_processor_seconds() - cpu) * 1000 / FRAMES);
}

static void time_moving(void)
{
  open_workload("det 200", (Workload){.size = 200});
  while (!everest_scene_is_whole(pane->picture->scene)) {
    gtk_widget_activate_action(GTK_WIDGET(pane), "graph.more", NULL);
    finish("More of them");
  }
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(pane));
  g_signal_connect(clock, "before-paint", G_CALLBACK(on_frame_start), NULL);
  g_signal_connect_after(clock, "after-paint", G_CALLBACK(on_frame_end), NULL);
  g_print("\n### One frame with all of det 200, drawn without a GPU\n\n"
          "| Move | Median | 95th percentile | Computing, mean |\n| --- | ---: | ---: | ---: |\n");
  time_frames("Pan, all in sight", MOTION_PAN);
  time_frames("Zoom", MOTION_ZOOM);
  everest_canvas_zoom_centre(pane->canvas, 1 / everest_canvas_get_camera(pane->canvas).zoom);
  time_frames("Pan at 100%", MOTION_PAN);
  time_frames("Drag a state", MOTION_DRAG_STATE);
}

void bench_main(void)
{
  loop_open();
  pane = EVEREST_GRAPH_PANE(everest_graph_pane_new());
  loop_show(g_object_new(GTK_TYPE_WINDOW, "child", pane, NULL), 1920, 1080);
  loop_table("A graph pane at full HD, once the model is read");
  if (bench_model("1394-fin.aut"))
    open_model("1394-fin", bench_model("1394-fin.aut"));
  open_workload("det 1,000,000", (Workload){.size = MILLION});
  open_table();
  everest_graph_pane_focus_state(pane, pane->picture->scene->nodes.data[1].state);
  finish("The focus on one state");
  open_workload("star 1,000,000", (Workload){.shape = WORKLOAD_STAR, .size = MILLION});
  open_workload("chain 1,000,000", (Workload){.shape = WORKLOAD_CHAIN, .size = MILLION});
  light_long_path();
  time_moving();
  loop_close();
}
