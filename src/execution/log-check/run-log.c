#include "execution/log-check/run-log.h"

#include "base/file.h"
#include "base/i18n.h"
#include "execution/online/log.h"

/* The current run of one copy of the program. */
typedef struct {
  bool is_started, is_repeat;
  bool may_have_raced; /* an input was sent while an output was enabled */
  /* A violation after a race. It is none if the tester repeats the run with a full wait. */
  EverestLogFinding *pending_violation;
  guint64 input_count; /* before any violation */
  /* The violation that this run repeats, until it observes the program after as many inputs. */
  EverestLogFinding *crossing;
  guint64 crossing_input_count;
} Run;

typedef struct {
  EverestLiveEventKind kind;
  guint32 copy_index;
  const char *text;
} Event;

static bool parse_event(const char *line, Event *event)
{
  line += strspn(line, " \t");
  char *rest = nullptr;
  guint64 job = g_ascii_strtoull(line + strspn(line, "0123456789."), &rest, 10);
  if (!g_ascii_isdigit(*line) || job < 1 || job > EVEREST_MAX_JOBS)
    return false;
  rest += strspn(rest, " \t");
  gsize length = strcspn(rest, " \t");
  for (gsize kind = 0; kind < G_N_ELEMENTS(EVEREST_LOG_EVENT_NAMES); kind++)
    if (strncmp(rest, EVEREST_LOG_EVENT_NAMES[kind], length) == 0 &&
        !EVEREST_LOG_EVENT_NAMES[kind][length]) {
      *event = (Event){(EverestLiveEventKind)kind, (guint32)job - 1,
                       rest + length + strspn(rest + length, " \t")};
      return kind == EVEREST_LIVE_INPUT ? *event->text == '?'
                                        : kind != EVEREST_LIVE_OUTPUT || *event->text == '!';
    }
  return false;
}

bool everest_is_run_log_line(const char *line)
{
  return g_regex_match_simple("^\\s*#\\s+seconds\\s+job\\s+event\\s+label\\s*$", line, G_REGEX_RAW,
                              0) ||
         parse_event(line, &(Event){});
}

static bool is_repeat_title(const char *title)
{
  static const char SUFFIX[] = N_("again, with a full wait");
  return g_str_has_suffix(title, SUFFIX) || g_str_has_suffix(title, _(SUFFIX));
}

static void add_crossing_gap(EverestLogChecker *checker, EverestLogFinding *violation)
{
  violation->reason = g_strdup(_("This output may have crossed an input."));
  everest_log_checker_add_gap(checker, violation);
}

static void accept_crossing(EverestLogChecker *checker, Run *run)
{
  checker->result->crossing_count += run->crossing != nullptr;
  g_clear_pointer(&run->crossing, everest_log_finding_free);
}

static void end_run(EverestLogChecker *checker, Run *run)
{
  if (run->crossing)
    add_crossing_gap(checker, g_steal_pointer(&run->crossing));
  if (run->pending_violation && run->is_repeat)
    add_crossing_gap(checker, g_steal_pointer(&run->pending_violation));
  else if (run->pending_violation)
    everest_log_checker_add_failure(checker, g_steal_pointer(&run->pending_violation));
}

static void start_run(EverestLogChecker *checker, Run *run, guint32 copy_index, const char *title)
{
  bool is_repeat = title && is_repeat_title(title);
  Run next = {.is_started = true,
              .is_repeat = is_repeat,
              .crossing = is_repeat ? g_steal_pointer(&run->pending_violation) : nullptr,
              .crossing_input_count = run->input_count};
  /* The tester completed the repeat, which an allowed output may have led another way. */
  accept_crossing(checker, run);
  end_run(checker, run);
  *run = next;
  everest_log_checker_start_session(checker, copy_index, title, title ? strlen(title) : 0);
}

static bool judge_step(EverestLogChecker *checker, Run *run, Event event, GError **error)
{
  EverestLogSession *session = &checker->sessions.data[event.copy_index];
  if (event.kind == EVEREST_LIVE_INPUT && session->status == EVEREST_LOG_SESSION_ACTIVE &&
      !run->may_have_raced)
    run->may_have_raced = everest_monitor_enables_output(&checker->monitor, session->state);
  if (event.kind == EVEREST_LIVE_INPUT)
    run->input_count += !run->pending_violation;
  else if (run->input_count >= run->crossing_input_count)
    accept_crossing(checker, run);
  const char *text = event.kind == EVEREST_LIVE_SILENCE ? EVEREST_DELTA_TEXT : event.text;
  EverestLogFinding *violation = nullptr;
  if (!everest_log_checker_judge_label(checker, session, text, &violation, error))
    return false;
  if (violation && run->may_have_raced)
    run->pending_violation = violation;
  else if (violation)
    everest_log_checker_add_failure(checker, violation);
  return true;
}

static bool judge_event(EverestLogChecker *checker, Run *run, Event event, GError **error)
{
  if (event.kind == EVEREST_LIVE_START || !run->is_started)
    start_run(checker, run, event.copy_index,
              event.kind == EVEREST_LIVE_START ? event.text : nullptr);
  EverestLogSession *session = &checker->sessions.data[event.copy_index];
  switch (event.kind) {
  case EVEREST_LIVE_START:
    return true;
  case EVEREST_LIVE_FAULT:
    if (run->pending_violation)
      everest_log_checker_add_failure(checker, g_steal_pointer(&run->pending_violation));
    return true;
  case EVEREST_LIVE_REFUSAL:
    checker->result->event_count++;
    everest_log_checker_add_gap(
        checker, everest_log_checker_create_finding(checker, session, event.text,
                                                    _("The program refused this input.")));
    return true;
  case EVEREST_LIVE_CRASH:
    checker->result->event_count++;
    if (session->status != EVEREST_LOG_SESSION_FAILED || run->pending_violation)
      everest_log_checker_add_failure(
          checker, everest_log_checker_create_finding(checker, session, nullptr, event.text));
    g_clear_pointer(&run->pending_violation, everest_log_finding_free);
    session->status = EVEREST_LOG_SESSION_FAILED;
    return true;
  default:
    return judge_step(checker, run, event, error);
  }
}

static bool check_line(EverestLogChecker *checker, Run *runs, EverestLine line, GError **error)
{
  EverestPlace location = everest_log_checker_get_location(checker);
  if (!everest_file_check_text(location.file, location.line, line.text, line.length, error))
    return false;
  const char *text = g_strstrip(line.text);
  if (!*text || *text == '#')
    return true;
  Event event;
  if (!parse_event(text, &event))
    return everest_error_at(
        error, location, _("expected seconds, a job, an event and a label, as --log writes them"));
  return judge_event(checker, &runs[event.copy_index], event, error);
}

bool everest_check_run_log(EverestLogChecker *checker, EverestLine first_line, GError **error)
{
  everest_monitor_require_expiries(&checker->monitor);
  Run runs[EVEREST_MAX_JOBS] = {};
  bool succeeded = true;
  for (EverestLine line = first_line; succeeded && line.text;)
    succeeded = check_line(checker, runs, line, error) &&
                everest_log_checker_read_line(checker, &line, error);
  for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
    if (succeeded)
      end_run(checker, &runs[i]);
    g_clear_pointer(&runs[i].pending_violation, everest_log_finding_free);
    g_clear_pointer(&runs[i].crossing, everest_log_finding_free);
  }
  return succeeded;
}
