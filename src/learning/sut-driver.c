#include "learning/sut-driver.h"

#include "base/error.h"
#include "base/i18n.h"
#include "model/joined-outputs.h"

constexpr guint MAX_OUTPUTS_PER_INPUT = 1000;
constexpr guint MAX_QUOTED_INPUTS = 40;
/* This many replies of one line, and no others, suggest a synchronous program. */
constexpr guint SYNCHRONOUS_HINT_REPLY_COUNT = 20;
constexpr guint UNKNOWN_COUNT = G_MAXUINT;

struct EverestSutDriver {
  EverestSut *sut;
  EverestDriverGroup *group;
  guint copy_index;
  gint64 start_time;
  GString *output;
  guint line_count;  /* of `output` */
  EverestIds inputs; /* since the reset */
  bool has_crashed, has_exited;
  EverestKeyTable
      awaited_replies;           /* an input and the hash of its output, after a full grace time */
  guint greeting_line_counts[2]; /* after a reset line, and after a start */
};

void everest_driver_group_clear(EverestDriverGroup *self)
{
  g_free(self->greeting);
  for (gsize i = 0; i < G_N_ELEMENTS(self->warnings); i++)
    g_free(self->warnings[i]);
}

EverestSutDriver *everest_sut_driver_new(EverestSut *sut, guint copy_index,
                                         EverestDriverGroup *group)
{
  EverestSutDriver *self = g_new(EverestSutDriver, 1);
  *self = (EverestSutDriver){.sut = sut,
                             .group = group,
                             .copy_index = copy_index,
                             .start_time = g_get_monotonic_time(),
                             .output = g_string_new(nullptr),
                             .greeting_line_counts = {UNKNOWN_COUNT, UNKNOWN_COUNT}};
  return self;
}

void everest_sut_driver_free(EverestSutDriver *self)
{
  g_string_free(self->output, true);
  everest_vec_clear(&self->inputs);
  everest_key_table_clear(&self->awaited_replies);
  g_free(self);
}

static void log_event(const EverestSutDriver *self, EverestLiveEventKind kind, const char *text)
{
  if (!self->sut->is_instantaneous)
    everest_log_add(self->group->log,
                    &(EverestLiveEvent){kind, self->copy_index,
                                        g_get_monotonic_time() - self->start_time, text});
}

static char *format_inputs(const EverestSutDriver *self)
{
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  for (gsize i = 0; i < self->inputs.len; i++)
    g_ptr_array_add(texts, (char *)self->group->inputs[self->inputs.data[i]].text);
  return texts->len ? everest_strings_summarise(texts, MAX_QUOTED_INPUTS) : g_strdup("ε");
}

/* `format` takes the inputs so far, and `detail`. */
static void add_warning(const EverestSutDriver *self, EverestDriverWarning kind, const char *format,
                        const char *detail)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->group->lock);
  if (self->group->warnings[kind])
    return;
  g_autofree char *inputs = format_inputs(self);
  self->group->warnings[kind] = g_strdup_printf(format, inputs, detail);
  if (self->group->on_warning)
    self->group->on_warning(self->group->warnings[kind], self->group->data);
}

bool everest_error_set_cost_limit(GError **error, guint64 max_cost)
{
  return everest_error_set(error, EVEREST_ERROR_LIMIT,
                           _("the limit of %s on inputs plus resets was reached"),
                           everest_count(max_cost).text);
}

static bool charge_cost(EverestDriverGroup *group, GError **error)
{
  if (++group->cost <= group->max_cost || !group->max_cost)
    return true;
  group->cost--;
  return everest_error_set_cost_limit(error, group->max_cost);
}

static void append_output(EverestSutDriver *self, const char *name)
{
  everest_joined_output_append(self->output, name);
  self->line_count++;
}

/* For any observation but NONE and OUTPUT. Returns false for an error. */
static bool end_reply(EverestSutDriver *self, EverestObservation observation, GError **error)
{
  switch (observation.kind) {
  case EVEREST_OBSERVATION_CRASH:
    log_event(self, EVEREST_LIVE_CRASH, observation.text);
    add_warning(self, EVEREST_DRIVER_WARNING_CRASH,
                _("The program crashed after %s: %s. In the model this is the output “crash”, "
                  "which is followed by a restart."),
                observation.text);
    append_output(self, EVEREST_CRASH_OUTPUT);
    self->has_crashed = true;
    return true;
  case EVEREST_OBSERVATION_EXIT:
    add_warning(self, EVEREST_DRIVER_WARNING_EXIT,
                _("The program ended after %s. In the model it is silent from then on."), nullptr);
    self->has_exited = true;
    return true;
  case EVEREST_OBSERVATION_REFUSAL:
    log_event(self, EVEREST_LIVE_REFUSAL,
              self->inputs.len ? self->group->inputs[everest_vec_last(&self->inputs)].text : "");
    add_warning(self, EVEREST_DRIVER_WARNING_REFUSAL,
                _("The last input of %s was refused. In the model, refused inputs are ignored."),
                nullptr);
    return true;
  case EVEREST_OBSERVATION_END_OF_STREAM:
    return everest_error_set(error, EVEREST_ERROR_EXTERNAL,
                             _("%s; if the program hangs up on purpose, name an output for that "
                               "with “closed” in a mapping"),
                             observation.text ? observation.text : _("the connection was closed"));
  case EVEREST_OBSERVATION_QUIESCENCE:
    if (!self->line_count)
      log_event(self, EVEREST_LIVE_SILENCE, EVEREST_DELTA_TEXT);
    return true;
  default:
    return false;
  }
}

/* Reads until silence, or until the output has `max_line_count` lines. */
static bool read_reply(EverestSutDriver *self, gint64 timeout_us, guint max_line_count,
                       EverestBudget *budget, GError **error)
{
  EverestSut *sut = self->sut;
  while (self->line_count < max_line_count) {
    EverestObservation observation =
        sut->observe_output(sut, sut->is_idle ? 0 : timeout_us, budget, error);
    if (observation.kind != EVEREST_OBSERVATION_OUTPUT)
      return end_reply(self, observation, error);
    log_event(self, EVEREST_LIVE_OUTPUT, observation.text);
    append_output(self, observation.text + 1);
    if (self->line_count > MAX_OUTPUTS_PER_INPUT) {
      g_autofree char *inputs = format_inputs(self);
      return everest_error_set(error, EVEREST_ERROR_EXTERNAL,
                               _("after %s the program gave over %u outputs without a pause"),
                               inputs, MAX_OUTPUTS_PER_INPUT);
    }
    const char *text = observation.text;
    if (self->group->options->quiescence_after)
      timeout_us = everest_live_options_quiescence(
          self->group->options, &(EverestLabel){EVEREST_LABEL_OUTPUT, text + 1, text + 1, text});
  }
  return true;
}

static bool reject_late_output(const EverestSutDriver *self, const char *output, GError **error)
{
  log_event(self, EVEREST_LIVE_OUTPUT, output);
  g_autofree char *inputs = format_inputs(self);
  return everest_error_set(
      error, EVEREST_ERROR_EXTERNAL,
      self->group->options->synchronous
          ? _("after %s the program gave the surplus output %s, so it is not synchronous")
          : _("after %s the output %s came too late; allow a longer quiescence time"),
      inputs, output);
}

/* A synchronous reply is not read to its end, so a surplus line or a crash may follow the last one.
 * Only on a pipe can the wait end early; otherwise it is made once for each different reply. */
static bool check_last_reply(EverestSutDriver *self, EverestBudget *budget, GError **error)
{
  const EverestLiveOptions *options = self->group->options;
  if (!options->synchronous || !self->inputs.len || self->has_crashed || self->has_exited)
    return true;
  bool is_pipe = !options->connect && !options->listen && !options->http;
  gsize awaited_count = self->awaited_replies.keys.len;
  guint64 reply = everest_key(everest_vec_last(&self->inputs), g_str_hash(self->output->str));
  bool is_new = everest_key_table_add(&self->awaited_replies, reply) == awaited_count;
  EverestObservation observation = self->sut->collect_output(
      self->sut, is_pipe || is_new ? everest_live_options_get_grace(options) : 0, budget, error);
  if (observation.kind == EVEREST_OBSERVATION_OUTPUT)
    return reject_late_output(self, observation.text, error);
  return observation.kind == EVEREST_OBSERVATION_QUIESCENCE || end_reply(self, observation, error);
}

/* The first reset of each kind awaits silence; later ones await as many lines as it read. */
static bool read_greeting(EverestSutDriver *self, guint *line_count, EverestBudget *budget,
                          GError **error)
{
  const EverestLiveOptions *options = self->group->options;
  EverestSut *sut = self->sut;
  if (*line_count != UNKNOWN_COUNT && !sut->is_instantaneous)
    return read_reply(self, everest_live_options_startup(options), *line_count, budget, error);
  /* This returns once a slow process has started. */
  EverestObservation first =
      sut->collect_output && !sut->is_idle
          ? sut->collect_output(sut, everest_live_options_get_grace(options), budget, error)
          : EVEREST_OBSERVATION(QUIESCENCE);
  if (first.kind == EVEREST_OBSERVATION_OUTPUT) {
    log_event(self, EVEREST_LIVE_OUTPUT, first.text);
    append_output(self, first.text + 1);
  } else if (first.kind != EVEREST_OBSERVATION_QUIESCENCE) {
    return end_reply(self, first, error);
  }
  bool succeeded =
      read_reply(self, everest_live_options_quiescence(options, nullptr), G_MAXUINT, budget, error);
  *line_count = self->line_count;
  return succeeded;
}

/* A reset line need not repeat the greeting. */
static bool check_greeting(EverestSutDriver *self, bool is_start, GError **error)
{
  EverestDriverGroup *group = self->group;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&group->lock);
  if (!group->greeting)
    group->greeting = g_strdup(self->output->str);
  if (g_str_equal(group->greeting, self->output->str) || (!is_start && !self->line_count))
    return true;
  return everest_error_set(error, EVEREST_ERROR_EXTERNAL,
                           _("the program is not deterministic: before any input it gave “%s”, and "
                             "after a later reset “%s”"),
                           group->greeting, self->output->str);
}

bool everest_sut_driver_reset(EverestSutDriver *self, EverestBudget *budget, GError **error)
{
  EverestSut *sut = self->sut;
  if (!check_last_reply(self, budget, error) || !charge_cost(self->group, error))
    return false;
  self->group->reset_count++;
  self->inputs.len = self->line_count = 0;
  self->has_crashed = self->has_exited = false;
  g_string_truncate(self->output, 0);
  if (!sut->reset(sut, false, everest_live_options_quiescence(self->group->options, nullptr),
                  budget, error))
    return false;
  log_event(self, EVEREST_LIVE_START, "a query");
  bool is_start = sut->is_starting || sut->is_instantaneous;
  if (!read_greeting(self, &self->greeting_line_counts[is_start], budget, error))
    return false;
  if (self->has_crashed)
    return everest_error_set(error, EVEREST_ERROR_EXTERNAL,
                             _("the program crashed before its first input"));
  return check_greeting(self, is_start, error);
}

static void suggest_synchronous(const EverestSutDriver *self)
{
  EverestDriverGroup *group = self->group;
  if (self->line_count != 1)
    group->has_other_replies = true;
  else if (++group->single_line_count == SYNCHRONOUS_HINT_REPLY_COUNT && !group->has_other_replies)
    add_warning(
        self, EVEREST_DRIVER_WARNING_SYNCHRONOUS,
        _("Each of the first inputs got exactly one line, and then cost a quiescence time. If every input does, Synchronous (--synchronous) makes learning much faster."),
        nullptr);
}

const char *everest_sut_driver_step(EverestSutDriver *self, guint32 input, EverestBudget *budget,
                                    GError **error)
{
  const EverestLiveOptions *options = self->group->options;
  const EverestLabel *label = &self->group->inputs[input];
  if (self->has_exited)
    return "";
  if ((self->has_crashed && !everest_sut_driver_reset(self, budget, error)) ||
      !charge_cost(self->group, error))
    return nullptr;
  g_string_truncate(self->output, 0);
  self->line_count = 0;
  EverestObservation observation = self->sut->send_input(self->sut, label->text, budget, error);
  if (observation.kind == EVEREST_OBSERVATION_OUTPUT) {
    reject_late_output(self, observation.text, error);
    return nullptr;
  }
  everest_vec_push(&self->inputs, input);
  if (observation.kind != EVEREST_OBSERVATION_NONE)
    return end_reply(self, observation, error) ? self->output->str : nullptr;
  log_event(self, EVEREST_LIVE_INPUT, label->text);
  if (!read_reply(self, everest_live_options_quiescence(options, label),
                  options->synchronous ? 1 : G_MAXUINT, budget, error))
    return nullptr;
  if (!options->synchronous && !self->sut->is_instantaneous && !self->sut->is_idle)
    suggest_synchronous(self);
  if (options->synchronous && !self->line_count && !self->has_exited)
    add_warning(self, EVEREST_DRIVER_WARNING_SILENCE,
                _("The last input of %s got no output, although the program is said to be "
                  "synchronous."),
                nullptr);
  return self->output->str;
}
