/* The lifetime of a session and of its runs. */
#include "base/i18n.h"
#include "execution/online/session-private.h"

EverestTestSession *everest_test_session_new(EverestSut *sut, const EverestLiveOptions *options,
                                             EverestLog *log, guint copy_index)
{
  EverestTestSession *self = g_new(EverestTestSession, 1);
  *self = (EverestTestSession){.sut = sut,
                               .warnings = everest_strings_new(),
                               .options = options,
                               .log = everest_log_ref(log),
                               .copy_index = copy_index,
                               .start_time = sut->get_time(sut)};
  return self;
}

GPtrArray *everest_test_sessions_new(const EverestLiveOptions *options,
                                     const EverestAlphabet *alphabet, GError **error)
{
  g_autoptr(GPtrArray) suts = everest_suts_new(options, alphabet, error);
  g_autoptr(EverestLog) log = suts ? everest_log_new(options, error) : nullptr;
  if (!log)
    return nullptr;
  GPtrArray *sessions = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_session_free);
  while (suts->len)
    g_ptr_array_add(sessions, everest_test_session_new(g_ptr_array_steal_index(suts, 0), options,
                                                       log, sessions->len));
  return sessions;
}

GPtrArray *everest_test_sessions_new_for_sut(EverestSut *sut, const EverestLiveOptions *options)
{
  g_autoptr(EverestLog) log = everest_log_new(options, nullptr);
  GPtrArray *sessions = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_session_free);
  g_ptr_array_add(sessions, everest_test_session_new(sut, options, log, 0));
  return sessions;
}

static void clear_run(EverestTestSession *self)
{
  self->steps.len = 0;
  self->node = self->oracle.root;
  self->has_failed = self->is_quiescent = self->may_have_raced = self->needs_reset = false;
  self->refused_input = self->timeout_node = EVEREST_NONE;
  self->late_ms = 0;
  g_clear_pointer(&self->violation_text, g_free);
  g_clear_pointer(&self->diagnostics, g_free);
}

void everest_test_session_free(EverestTestSession *self)
{
  clear_run(self);
  everest_vec_clear(&self->steps);
  everest_vec_clear(&self->sent_time_events);
  everest_clocks_clear(&self->timers.clocks);
  everest_key_table_clear(&self->settled_nodes);
  everest_sut_free(self->sut);
  everest_log_unref(self->log);
  g_clear_pointer(&self->timed_alphabet, everest_alphabet_unref);
  g_ptr_array_unref(self->warnings);
  g_free(self->timeouts_us);
  g_free(self);
}

static void add_unique_warning(GPtrArray *warnings, const char *text)
{
  if (!everest_strings_contain(warnings, text))
    g_ptr_array_add(warnings, g_strdup(text));
}

void everest_test_session_add_warning(const EverestTestSession *self, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  add_unique_warning(self->warnings, text);
}

void everest_test_sessions_collect_warnings(const GPtrArray *sessions, GPtrArray *warnings)
{
  for (guint i = 0; i < sessions->len; i++) {
    const EverestTestSession *session = sessions->pdata[i];
    for (guint k = 0; k < session->warnings->len; k++)
      add_unique_warning(warnings, session->warnings->pdata[k]);
  }
}

static void find_sent_time_events(EverestTestSession *self)
{
  const EverestAlphabet *alphabet = self->oracle.alphabet;
  self->sent_time_events.len = 0;
  if (self->oracle.symbolic || self->sut->is_instantaneous)
    return;
  for (EverestLabelId id = 0; id < alphabet->count; id++) {
    const char *text = everest_alphabet_text(alphabet, id);
    if (!everest_alphabet_is_input(alphabet, id) || !g_str_has_prefix(text, "?after("))
      continue;
    everest_vec_push(&self->sent_time_events, id);
    everest_test_session_add_warning(
        self,
        _("%s is sent to the program as an input. Only the time events of a single chart are awaited."),
        text);
  }
}

void everest_test_session_set_oracle(EverestTestSession *self, EverestOracle oracle,
                                     EverestBudget *budget)
{
  if (oracle.graph || oracle.automaton != self->oracle.automaton ||
      oracle.suspension != self->oracle.suspension || oracle.alphabet != self->timed_alphabet)
    everest_key_table_clear(&self->settled_nodes);
  self->oracle = oracle;
  self->budget = budget;
  bool has_timers = oracle.symbolic && oracle.symbolic->chart->timers.len;
  self->timers.model = has_timers && !self->sut->is_instantaneous ? oracle.symbolic : nullptr;
  self->timers.max_delay_us = everest_live_options_quiescence(self->options, nullptr);
  clear_run(self);
  const EverestAlphabet *alphabet = oracle.alphabet;
  if (alphabet == self->timed_alphabet)
    return;
  g_clear_pointer(&self->timed_alphabet, everest_alphabet_unref);
  self->timed_alphabet = everest_alphabet_ref(alphabet);
  find_sent_time_events(self);
  if (self->sut->mapper)
    self->sut->mapper->set_alphabet(self->sut->mapper, alphabet);
  self->timeouts_us = g_renew(gint64, self->timeouts_us, alphabet->count);
  for (EverestLabelId id = 0; id < alphabet->count; id++)
    self->timeouts_us[id] = everest_live_options_quiescence(self->options, &alphabet->labels[id]);
}

void everest_test_session_log_event(EverestTestSession *self, EverestLiveEventKind kind,
                                    const char *text)
{
  if (self->is_logged)
    everest_log_add(self->log,
                    &(EverestLiveEvent){kind, self->copy_index,
                                        self->sut->get_time(self->sut) - self->start_time, text});
}

void everest_test_session_log_violation(EverestTestSession *self)
{
  everest_test_session_log_event(self, EVEREST_LIVE_FAULT,
                                 self->violation_text ? self->violation_text : "");
}

gint64 everest_test_session_get_timeout(const EverestTestSession *self)
{
  return self->timeout_us ? self->timeout_us
                          : everest_live_options_quiescence(self->options, nullptr);
}

bool everest_test_session_end_run(EverestTestSession *self, GError **error)
{
  if (self->steps.len && !self->has_failed && !self->may_have_raced &&
      !everest_oracle_is_terminal(self->node) && !everest_test_session_expects_output(self))
    self->has_pending_output = false;
  return everest_log_flush(self->log, error);
}

bool everest_test_session_begin_run(EverestTestSession *self, const char *title, GError **error)
{
  if (!everest_test_session_end_run(self, error))
    return false;
  clear_run(self);
  gint64 reset_time = self->sut->get_time(self->sut);
  if (!everest_budget_check(self->budget, error) ||
      !self->sut->reset(self->sut, self->has_pending_output, everest_test_session_get_timeout(self),
                        self->budget, error))
    return false;
  self->has_pending_output = true;
  self->timeout_us = 0;
  self->step_time = self->sut->get_time(self->sut);
  everest_timers_start(&self->timers, (EverestInterval){reset_time, self->step_time});
  self->is_logged = title != nullptr;
  everest_test_session_log_event(self, EVEREST_LIVE_START, title);
  return true;
}
