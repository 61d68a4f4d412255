#include "execution/log-check/checker.h"

#include "base/i18n.h"

/* A prime, so that a periodic log is not always in the middle of the same step then. */
constexpr guint64 LINES_PER_BUDGET_CHECK = 251;
constexpr gsize MAX_CACHE_GROWTH = 16384;

void everest_log_checker_clear(EverestLogChecker *self)
{
  everest_line_reader_clear(&self->reader);
  everest_monitor_clear(&self->monitor);
  if (self->mapper)
    self->mapper->free(self->mapper);
  g_clear_pointer(&self->match_state, everest_match_state_free);
  everest_interner_clear(&self->session_names);
  for (gsize i = 0; i < self->sessions.len; i++)
    everest_vec_clear(&self->sessions.data[i].trace);
  everest_vec_clear(&self->sessions);
  g_string_free(self->text, true);
}

/* A chart's monitor keeps every state and label that it has met. This replaces it by one that has
 * only what the sessions still need. */
static bool compact_monitor(EverestLogChecker *self, GError **error)
{
  EverestMonitor *monitor = &self->monitor;
  gsize size = everest_monitor_get_cache_size(monitor);
  if (size < self->cache_baseline + MAX_CACHE_GROWTH)
    return true;
  g_auto(EverestMonitor) compacted = {};
  if (!everest_monitor_init(&compacted, nullptr, monitor->oracle.symbolic->chart, self->budget,
                            error))
    return false;
  g_auto(EverestIds) states = {};
  for (gsize i = 0; i < self->sessions.len; i++) {
    everest_vec_push(
        &states, everest_monitor_import_state(&compacted, monitor, self->sessions.data[i].state));
    if (everest_vec_last(&states) == EVEREST_NONE) {
      self->cache_baseline = self->sessions.len > 1 ? size : self->cache_baseline;
      return true;
    }
  }
  self->cache_baseline = 0;
  for (gsize i = 0; i < self->sessions.len; i++) {
    EverestLogSession *session = &self->sessions.data[i];
    session->state = states.data[i];
    for (gsize k = 0; k < session->trace.len; k++)
      session->trace.data[k] = everest_oracle_find_label(
          &compacted.oracle,
          everest_alphabet_text(monitor->oracle.alphabet, session->trace.data[k]));
    self->cache_baseline += 2 * (1 + session->trace.len);
  }
  everest_monitor_replace(monitor, &compacted);
  self->mapper->set_alphabet(self->mapper, monitor->oracle.alphabet);
  return true;
}

bool everest_log_checker_read_line(EverestLogChecker *self, EverestLine *line, GError **error)
{
  if (self->reader.line_number % LINES_PER_BUDGET_CHECK == LINES_PER_BUDGET_CHECK - 1) {
    everest_budget_advance(self->budget, self->reader.byte_count);
    if (!everest_budget_check(self->budget, error) || !compact_monitor(self, error))
      return false;
  }
  /* An expression may take a second for one line. */
  if ((self->mapping || self->session_pattern) && !everest_budget_check(self->budget, error))
    return false;
  return everest_line_reader_read_line(&self->reader, line, error);
}

void everest_log_checker_start_session(EverestLogChecker *self, guint32 index, const char *name,
                                       gsize name_length)
{
  while (self->sessions.len <= index)
    everest_vec_push(&self->sessions, (EverestLogSession){.status = EVEREST_LOG_SESSION_UNCHECKED});
  EverestLogSession *session = &self->sessions.data[index];
  session->trace.len = 0;
  *session = (EverestLogSession){
      session->trace, .state = self->monitor.initial_state,
      .name = name ? everest_interner_add_string(&self->session_names, name, name_length)
                   : EVEREST_NONE};
  self->result->session_count++;
}

static GPtrArray *get_trace(const EverestLogChecker *self, const EverestLogSession *session)
{
  gsize length = MIN(session->trace.len, EVEREST_MAX_LOG_TRACE_LABELS);
  return length ? everest_alphabet_spell(self->monitor.oracle.alphabet,
                                         session->trace.data + session->trace.len - length, length)
                : everest_strings_new();
}

EverestLogFinding *everest_log_checker_create_finding(EverestLogChecker *self,
                                                      const EverestLogSession *session,
                                                      const char *observed, const char *reason)
{
  EverestLogFinding *finding = g_new0(EverestLogFinding, 1);
  finding->line = self->reader.line_number;
  finding->reason = g_strdup(reason);
  finding->observed = everest_strings_new();
  if (observed)
    g_ptr_array_add(finding->observed, g_strdup(observed));
  if (!session) {
    finding->trace = everest_strings_new();
    finding->allowed = everest_strings_new();
    return finding;
  }
  finding->trace = get_trace(self, session);
  finding->allowed = everest_monitor_list_allowed(&self->monitor, session->state);
  finding->omitted_label_count =
      session->omitted_label_count + session->trace.len - finding->trace->len;
  if (session->name == EVEREST_NONE)
    return finding;
  GString *name = g_string_new(everest_interner_string(&self->session_names, session->name));
  if (self->mapping)
    everest_mapping_mask_secrets(self->mapping, name);
  finding->session = g_string_free(name, false);
  return finding;
}

static void add_finding(GPtrArray *findings, EverestLogFinding *finding)
{
  if (findings->len < EVEREST_MAX_LOG_FINDINGS)
    g_ptr_array_add(findings, finding);
  else
    everest_log_finding_free(finding);
}

void everest_log_checker_add_failure(EverestLogChecker *self, EverestLogFinding *finding)
{
  self->result->failed_session_count++;
  add_finding(self->result->failures, finding);
}

void everest_log_checker_add_gap(EverestLogChecker *self, EverestLogFinding *finding)
{
  self->result->unchecked_count++;
  add_finding(self->result->gaps, finding);
}

/* For a `text` that is not in the alphabet as it stands. Sets it to the text to report, or to null
 * for a hidden output. */
static EverestLabelId resolve_label(EverestLogChecker *self, const char **text)
{
  const EverestOracle *oracle = &self->monitor.oracle;
  EverestMapper *mapper = self->mapper;
  if (g_str_equal(*text, EVEREST_DELTA_TEXT))
    return oracle->alphabet->delta;
  EverestLabelId label =
      self->has_hidden_labels ? everest_alphabet_find(oracle->alphabet, *text) : EVEREST_NONE;
  if (label == EVEREST_NONE && g_str_has_suffix(*text, ")") && strpbrk(*text, " \t"))
    *text = everest_remove_value_spaces(*text, self->text);
  if (**text == '?') {
    const char *input = mapper->abstract_input(mapper, *text);
    *text = input ? input : *text;
  } else if ((*text)[1]) {
    *text = mapper->abstract_output(mapper, 0, *text + 1, nullptr).text;
  }
  return *text ? everest_oracle_find_label(oracle, *text) : EVEREST_NONE;
}

static void append_label(EverestLogSession *session, EverestLabelId label)
{
  constexpr gsize KEPT = EVEREST_MAX_LOG_TRACE_LABELS;
  EverestIds *trace = &session->trace;
  if (trace->len == 2 * KEPT) {
    memcpy(trace->data, trace->data + KEPT, KEPT * sizeof *trace->data);
    trace->len = KEPT;
    session->omitted_label_count += KEPT;
  }
  everest_vec_push(trace, label);
}

/* A run-time error of a chart names the line of the log and the trace that led to it. */
static bool extend_model_error(EverestLogChecker *self, const EverestLogSession *session,
                               const char *text, GError **error)
{
  if (!error || !g_error_matches(*error, EVEREST_ERROR, EVEREST_ERROR_INPUT))
    return false;
  g_autoptr(GPtrArray) trace = get_trace(self, session);
  everest_strings_add(trace, "%s (%s:%" G_GUINT64_FORMAT ")", text, self->result->path,
                      self->reader.line_number);
  everest_step_error_add_trace(error, trace);
  return false;
}

bool everest_log_checker_judge_label(EverestLogChecker *self, EverestLogSession *session,
                                     const char *text, EverestLogFinding **violation,
                                     GError **error)
{
  EverestLogResult *result = self->result;
  bool is_input = *text == '?';
  EverestLabelId label = self->has_hidden_labels
                             ? EVEREST_NONE
                             : everest_alphabet_find(self->monitor.oracle.alphabet, text);
  if (label == EVEREST_NONE)
    label = resolve_label(self, &text);
  if (!text)
    return true;
  result->event_count++;
  if (session->status != EVEREST_LOG_SESSION_ACTIVE) {
    result->unchecked_count += session->status == EVEREST_LOG_SESSION_UNCHECKED;
    return true;
  }
  guint32 successor = EVEREST_NONE;
  if (!everest_monitor_follow_label(&self->monitor, session->state, label, &successor, error))
    return extend_model_error(self, session, text, error);
  if (successor != EVEREST_NONE) {
    session->state = successor;
    session->skipped_line = 0;
    result->output_count += !is_input;
    append_label(session, label);
    return true;
  }
  const char *reason = !is_input               ? nullptr
                       : label == EVEREST_NONE ? _("The model has no such input.")
                                               : _("The model does not specify this input here.");
  EverestLogFinding *finding = everest_log_checker_create_finding(self, session, text, reason);
  session->status = is_input ? EVEREST_LOG_SESSION_UNCHECKED : EVEREST_LOG_SESSION_FAILED;
  if (is_input)
    everest_log_checker_add_gap(self, finding);
  else
    *violation = finding;
  return true;
}
