#include "sut/simulator.h"

#include "base/i18n.h"
#include "sut/adapter/torx-message.h"
#include "sut/mapper.h"
#include "sut/model-player.h"
#include "sut/transport/line-stream.h"

/* Where an input may interrupt an output, a tester has this long to send it. */
constexpr gint64 OUTPUT_DELAY_US = 300;
/* An early input, or the end of the input, is deferred for so many outputs at most. */
constexpr guint MAX_OUTPUTS_BEFORE_INPUT = 1000;
/* Stands for the reset line among the inputs. */
constexpr EverestLabelId RESET = EVEREST_TAU;

typedef struct {
  const EverestPlayOptions *options;
  const EverestAlphabet *alphabet;
  EverestLineStream *stream;
  EverestModelPlayer *player;
  GHashTable *inputs;
  EverestBudget *budget;
  GError *error;
  bool has_stopped;
  EverestSymbolicModel *symbolic; /* or null */
} Simulator;

static void reset_player(Simulator *self)
{
  everest_model_player_set_time(self->player, g_get_monotonic_time());
  everest_model_player_reset(self->player);
}

static void apply_label(Simulator *self, EverestLabelId label)
{
  everest_model_player_set_time(self->player, g_get_monotonic_time());
  self->has_stopped = self->has_stopped || !everest_model_player_apply_label(
                                               self->player, label, self->budget, &self->error);
}

/* EVEREST_NONE for quiescence, which is applied at once, as are the timers that have expired. */
static EverestLabelId select_output(Simulator *self)
{
  while (!self->has_stopped) {
    EverestLabelId label = everest_model_player_select_observation(self->player);
    if (label != self->alphabet->delta)
      return label;
    apply_label(self, label);
    if (self->has_stopped ||
        everest_model_player_get_expiry(self->player, &label) > g_get_monotonic_time())
      break;
    apply_label(self, label);
    self->has_stopped = self->has_stopped || !everest_budget_check(self->budget, &self->error);
  }
  return EVEREST_NONE;
}

static EverestLabelId find_input(const Simulator *self, const char *message)
{
  const EverestLabel *label = g_hash_table_lookup(self->inputs, message);
  if (label)
    return (EverestLabelId)(label - self->alphabet->labels);
  if (self->symbolic) {
    g_autofree char *text = g_strconcat("?", message + (*message == '?'), nullptr);
    EverestLabelId input = everest_symbolic_add_label(self->symbolic, text);
    if (input != EVEREST_NONE && everest_symbolic_get_duration(self->symbolic, input) < 0)
      return input;
  }
  if (*message && self->options->complain) {
    g_autofree char *sentence = g_strdup_printf(_("“%s” is not an input of the model"), message);
    self->options->complain(sentence);
  }
  return EVEREST_NONE;
}

static void write_line(Simulator *self, const char *prefix, const char *message)
{
  g_autofree char *line = g_strconcat(prefix, message, nullptr);
  self->has_stopped =
      self->has_stopped ||
      everest_line_stream_write(self->stream, line, G_MAXINT64, self->budget, &self->error).kind !=
          EVEREST_OBSERVATION_NONE;
}

static void write_output(Simulator *self, const char *prefix, EverestLabelId output)
{
  write_line(self, prefix,
             everest_label_get_message(&self->alphabet->labels[output], self->options->protocol));
  apply_label(self, output);
}

static EverestObservation read_line(Simulator *self, gint64 deadline)
{
  EverestObservation line =
      everest_line_stream_read(self->stream, deadline, self->budget, &self->error);
  self->has_stopped = line.kind == EVEREST_OBSERVATION_ERROR;
  return line;
}

static gint64 get_input_deadline(const Simulator *self, bool is_quiescent)
{
  if (is_quiescent)
    return everest_model_player_get_expiry(self->player, &(EverestLabelId){});
  return everest_model_player_accepts_input(self->player, EVEREST_NONE)
             ? g_get_monotonic_time() + OUTPUT_DELAY_US
             : 0;
}

/* Returns false if `input` is deferred until after an output, which it is not when `is_overdue`. */
static bool consume_input(Simulator *self, EverestLabelId input, bool is_overdue)
{
  bool is_accepted =
      everest_model_player_accepts_input(self->player, input == RESET ? EVEREST_NONE : input);
  if (input == RESET && (is_accepted || is_overdue))
    reset_player(self);
  else if (is_accepted)
    apply_label(self, input);
  return is_accepted || is_overdue;
}

static void serve_lines(Simulator *self)
{
  EverestLabelId input = EVEREST_NONE;
  guint output_count = 0; /* since `input` arrived, or since the stream ended */
  while (!self->has_stopped) {
    EverestLabelId output = select_output(self);
    bool is_quiescent = output == EVEREST_NONE;
    bool is_overdue = is_quiescent || output_count >= MAX_OUTPUTS_BEFORE_INPUT;
    EverestObservation line = {};
    if (input == EVEREST_NONE && !self->has_stopped)
      line = read_line(self, get_input_deadline(self, is_quiescent));
    bool has_ended = line.kind == EVEREST_OBSERVATION_END_OF_STREAM;
    if (self->has_stopped || (has_ended && is_overdue))
      return;
    if (line.kind == EVEREST_OBSERVATION_OUTPUT)
      input = g_strcmp0(line.text, self->options->reset) == 0 ? RESET : find_input(self, line.text);

    if (input != EVEREST_NONE && consume_input(self, input, is_overdue)) {
      input = EVEREST_NONE;
      output_count = 0;
    } else if (!is_quiescent) {
      write_output(self, "", output);
      output_count += input != EVEREST_NONE || has_ended;
    }
  }
}

/* Writes an output or, for quiescence, `prefix` and `message`. */
static void respond_with_output(Simulator *self, const char *prefix, const char *message)
{
  EverestLabelId output = select_output(self);
  if (output == EVEREST_NONE)
    write_line(self, prefix, message);
  else
    write_output(self, "A_OUTPUT event=", output);
}

static void respond_to_input(Simulator *self, const char *request)
{
  g_autofree char *message = everest_torx_get_field(request, "event");
  EverestLabelId input = message ? find_input(self, message) : EVEREST_NONE;
  if (input == EVEREST_NONE)
    write_line(self, "A_INPUT_ERROR", nullptr);
  else if (consume_input(self, input, false))
    write_line(self, "A_INPUT event=", message);
  else
    respond_with_output(self, "A_INPUT event=", message);
}

static void serve_torx(Simulator *self)
{
  while (!self->has_stopped) {
    const char *request = read_line(self, G_MAXINT64).text;
    if (!request)
      return;
    if (g_strcmp0(request, self->options->reset) == 0) {
      reset_player(self);
    } else if (everest_torx_has_keyword(request, "C_INPUT")) {
      respond_to_input(self, request);
    } else if (everest_torx_has_keyword(request, "C_OUTPUT")) {
      respond_with_output(self, "A_OUTPUT event=", "delta");
    } else if (everest_torx_has_keyword(request, "C_IOKIND")) {
      write_line(self, "A_IOKIND ", nullptr); /* JTorX needs the space */
    } else if (everest_torx_has_keyword(request, "C_QUIT")) {
      write_line(self, "A_QUIT", nullptr);
      return;
    } else if (*request) {
      write_line(self, "A_ERROR UnknownCommand", nullptr);
    }
  }
}

static bool serve(Simulator self, int read_fd, int write_fd, GError **error)
{
  g_autoptr(EverestLineStream) stream = everest_line_stream_new(read_fd, write_fd);
  g_autoptr(GHashTable) inputs = everest_index_label_messages(self.alphabet, EVEREST_LABEL_INPUT);
  self.stream = stream;
  self.inputs = inputs;
  reset_player(&self);
  (self.options->protocol == EVEREST_PROTOCOL_TORX ? serve_torx : serve_lines)(&self);
  if (self.error)
    g_propagate_error(error, self.error);
  return !self.error;
}

gboolean everest_serve_model(EverestSource *model, int read_fd, int write_fd,
                             const EverestPlayOptions *options, EverestBudget *budget,
                             GError **error)
{
  g_autoptr(EverestModelPlayer) player =
      everest_model_player_new(model, options->seed, false, budget, error);
  return player && serve((Simulator){options, model->alphabet, .player = player, .budget = budget},
                         read_fd, write_fd, error);
}

gboolean everest_serve_chart(EverestSymbolicModel *model, int read_fd, int write_fd,
                             const EverestPlayOptions *options, EverestBudget *budget,
                             GError **error)
{
  g_autoptr(EverestModelPlayer) player =
      everest_model_player_new_for_chart(model, options->seed, false);
  Simulator self = {options, model->alphabet, .player = player, .budget = budget,
                    .symbolic = model};
  return serve(self, read_fd, write_fd, error);
}
