#include "gui/editor/live-verdict.h"

#include "gui/check/check-run.h"
#include "report/check-report.h"

#define SESSION_KEY "everest-session"
#define RUNNER_KEY "everest-runner"

static void on_checked(gpointer banner, gpointer result, const GError *error)
{
  EverestCheckRun *run = result;
  if (!run) {
    everest_verdict_banner_show_error(banner, error);
    return;
  }
  g_autofree char *sentence = run->many ? everest_check_summary(run->result)
                                        : everest_check_row_sentence(run->result->rows->pdata[0]);
  everest_verdict_banner_show(banner, everest_check_reporter.outcome(run->result), sentence);
  everest_free_later(run, everest_check_run_unref);
}

/* Returns nullptr if both roles are ready. */
static const char *describe_unmet_precondition(EverestSession *session)
{
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    bool is_model = role == EVEREST_ROLE_MODEL;
    if (!everest_session_get_name(session, role))
      return is_model ? _("The verdict appears here once there is a model too.")
                      : _("The verdict appears here once there is an implementation too.");
    if (everest_session_get_error(session, role))
      return is_model ? _("No verdict while the model has an error.")
                      : _("No verdict while the implementation has an error.");
  }
  return nullptr;
}

static void start_check(EverestVerdictBanner *banner)
{
  static const EverestWork work = {everest_check_run_work, on_checked, everest_check_run_unref,
                                   everest_check_run_unref};
  EverestSession *session = g_object_get_data(G_OBJECT(banner), SESSION_KEY);
  EverestRunner *runner = g_object_get_data(G_OBJECT(banner), RUNNER_KEY);
  everest_runner_abandon(runner);
  if (!gtk_widget_get_mapped(GTK_WIDGET(banner)))
    return;
  const char *precondition = describe_unmet_precondition(session);
  everest_verdict_banner_show_hint(banner, precondition ? precondition : _("Checking…"));
  if (everest_session_get_obstacle(session, EVEREST_ROLE_MODEL) ||
      everest_session_get_obstacle(session, EVEREST_ROLE_IUT))
    return;
  bool is_lts = everest_session_get_labels(session)->type == EVEREST_MODEL_LTS;
  g_autoptr(GPtrArray) strings = everest_strings_new();
  EverestCheckOptions options = everest_check_run_read_options(
      session, is_lts ? EVEREST_RELATION_LANGUAGE : EVEREST_RELATION_IOCO, strings);
  everest_runner_start(runner, &work, everest_check_run_new(session, &options, strings));
}

void everest_live_verdict_attach(EverestVerdictBanner *banner, EverestSession *session)
{
  EverestRunner *runner = everest_runner_new(banner);
  g_object_set_data_full(G_OBJECT(banner), SESSION_KEY, g_object_ref(session), g_object_unref);
  g_object_set_data(G_OBJECT(banner), RUNNER_KEY, runner);
  everest_verdict_banner_watch(banner, runner);
  g_signal_connect_object(session, "changed", G_CALLBACK(start_check), banner, G_CONNECT_SWAPPED);
  g_signal_connect_after(banner, "map", G_CALLBACK(start_check), nullptr);
  g_signal_connect_swapped(banner, "unmap", G_CALLBACK(everest_runner_abandon), runner);
}
