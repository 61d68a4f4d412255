#include "jobs/console.h"

#include "base/error.h"
#include "base/i18n.h"
#include "sut/adapter/adapter.h"

constexpr guint MAX_OUTPUTS = 100;
constexpr guint MAX_ENTRIES = 10000; /* of one operation */
constexpr gsize MAX_SHOWN_BYTES = 16 << 10;

struct EverestConsole {
  EverestLiveOptions options;
  EverestSut *sut;
  bool is_running;
  /* Of the operation in progress. */
  GPtrArray *entries;
  guint max_length;
  const char *input; /* until it is sent */
};

static void free_entry(void *data)
{
  EverestConsoleEntry *entry = data;
  g_free(entry->label);
  g_free(entry->text);
  g_free(entry->connection);
  g_free(entry);
}

GPtrArray *everest_console_entries_new(void)
{
  return g_ptr_array_new_with_free_func(free_entry);
}

static char *escape_bytes(const GString *bytes)
{
  static const char BYTES[] = "\r\n\t\\", LETTERS[] = "rnt\\";
  GString *text = g_string_new(nullptr);
  const char *cursor = bytes->str, *end = cursor + bytes->len;
  while (cursor < end && cursor < bytes->str + MAX_SHOWN_BYTES) {
    gunichar character = g_utf8_get_char_validated(cursor, end - cursor);
    const char *special = *cursor ? strchr(BYTES, *cursor) : nullptr;
    bool is_printable = !special && g_unichar_validate(character) && g_unichar_isprint(character);
    if (is_printable)
      g_string_append_unichar(text, character);
    else if (special)
      g_string_append_printf(text, "\\%c", LETTERS[special - BYTES]);
    else
      g_string_append_printf(text, "\\x%02x", (guint)(guchar)*cursor);
    cursor = is_printable ? g_utf8_next_char(cursor) : cursor + 1;
  }
  return g_string_free(g_string_append(text, cursor < end ? "…" : ""), false);
}

/* Takes the strings of `entry`. */
static void add_entry(EverestConsole *self, EverestConsoleEntry entry)
{
  g_ptr_array_add(self->entries, g_memdup2(&entry, sizeof entry));
}

static void record_bytes(const EverestWireEvent *event, void *data)
{
  EverestConsole *self = data;
  if (!self->entries || self->entries->len >= self->max_length)
    return;
  add_entry(self, (EverestConsoleEntry){
                      event->is_sent ? EVEREST_CONSOLE_SENT : EVEREST_CONSOLE_RECEIVED,
                      event->is_sent ? g_strdup(g_steal_pointer(&self->input)) : nullptr,
                      escape_bytes(event->bytes), g_strdup(event->connection)});
}

EverestConsole *everest_console_new(const EverestLiveOptions *options, GError **error)
{
  g_autoptr(EverestConsole) self = g_new0(EverestConsole, 1);
  self->options = everest_live_options_copy(options);
  self->options.jobs = 1;
  g_autoptr(GPtrArray) suts = everest_suts_new(&self->options, nullptr, error);
  if (!suts)
    return nullptr;
  self->sut = g_ptr_array_steal_index(suts, 0);
  everest_sut_set_wire_listener(self->sut, record_bytes, self);
  return g_steal_pointer(&self);
}

void everest_console_free(EverestConsole *self)
{
  g_clear_pointer(&self->sut, everest_sut_free);
  everest_live_options_clear(&self->options);
  g_free(self);
}

GPtrArray *everest_console_list_inputs(const EverestConsole *self)
{
  const EverestMapping *mapping = self->sut->mapper->mapping;
  return mapping ? everest_mapping_list_keys(mapping, EVEREST_MAPPING_INPUTS)
                 : everest_strings_new();
}

static void record_output(EverestConsole *self, const char *label)
{
  EverestConsoleEntry *last =
      self->entries->len ? self->entries->pdata[self->entries->len - 1] : nullptr;
  if (last && last->kind == EVEREST_CONSOLE_RECEIVED && !last->label)
    last->label = g_strdup(label);
  else
    add_entry(self, (EverestConsoleEntry){EVEREST_CONSOLE_RECEIVED, g_strdup(label), g_strdup(""),
                                          nullptr});
}

/* Returns false for an error. */
static bool record_observation(EverestConsole *self, EverestObservation observation)
{
  char *sentence = nullptr;
  switch (observation.kind) {
  case EVEREST_OBSERVATION_OUTPUT:
    record_output(self, observation.text);
    break;
  case EVEREST_OBSERVATION_REFUSAL:
    sentence = g_strdup(_("The adapter refused the input."));
    break;
  case EVEREST_OBSERVATION_EXIT:
  case EVEREST_OBSERVATION_CRASH:
    sentence = self->sut->get_diagnostics(self->sut, observation);
    break;
  case EVEREST_OBSERVATION_END_OF_STREAM:
    sentence = g_strdup(observation.text);
    break;
  default:
    break;
  }
  if (sentence)
    add_entry(self, (EverestConsoleEntry){.kind = EVEREST_CONSOLE_ENDED, .text = sentence});
  self->is_running = ((EverestAdapter *)self->sut)->is_open;
  return observation.kind != EVEREST_OBSERVATION_ERROR;
}

static bool read_outputs(EverestConsole *self, const char *input, EverestBudget *budget,
                         GError **error)
{
  const char *name = input ? input + 1 : nullptr;
  gint64 timeout_us = everest_live_options_quiescence(
      &self->options, input ? &(EverestLabel){EVEREST_LABEL_INPUT, name, name, input} : nullptr);
  for (guint count = 0; count < MAX_OUTPUTS; count++) {
    EverestObservation observation =
        self->sut->observe_output(self->sut, self->sut->is_idle ? 0 : timeout_us, budget, error);
    if (observation.kind == EVEREST_OBSERVATION_QUIESCENCE && input && !count)
      add_entry(self, (EverestConsoleEntry){EVEREST_CONSOLE_SILENCE, g_strdup(EVEREST_DELTA_TEXT),
                                            g_strdup(""), nullptr});
    if (observation.kind != EVEREST_OBSERVATION_OUTPUT)
      return record_observation(self, observation);
    record_output(self, observation.text);
    timeout_us = everest_live_options_quiescence(&self->options, nullptr);
  }
  return true;
}

static bool reset_program(EverestConsole *self, EverestBudget *budget, GError **error)
{
  self->is_running = self->sut->reset(
      self->sut, false, everest_live_options_quiescence(&self->options, nullptr), budget, error);
  return self->is_running && read_outputs(self, nullptr, budget, error);
}

/* `input` is a label's text, whose marker is dropped if it `is_raw`. */
static bool send_message(EverestConsole *self, const char *input, bool is_raw,
                         EverestBudget *budget, GError **error)
{
  if (!self->is_running && !reset_program(self, budget, error))
    return false;
  self->input = is_raw ? nullptr : input;
  for (guint count = 0; count < MAX_OUTPUTS; count++) {
    EverestObservation observation =
        is_raw ? everest_sut_send_text(self->sut, input + 1, budget, error)
               : self->sut->send_input(self->sut, input, budget, error);
    if (observation.kind == EVEREST_OBSERVATION_NONE)
      return read_outputs(self, input, budget, error);
    if (observation.kind != EVEREST_OBSERVATION_OUTPUT)
      return record_observation(self, observation);
    record_output(self, observation.text);
  }
  return everest_error_set(error, EVEREST_ERROR_EXTERNAL,
                           _("the input was not sent, since the program's outputs do not pause"));
}

/* Resets if `text` is null. */
static bool run_operation(EverestConsole *self, const char *text, bool is_raw, GPtrArray *entries,
                          EverestBudget *budget, GError **error)
{
  self->entries = entries;
  self->max_length = entries->len + MAX_ENTRIES;
  g_autofree char *input = text ? g_strconcat("?", text, nullptr) : nullptr;
  bool succeeded =
      input ? send_message(self, input, is_raw, budget, error) : reset_program(self, budget, error);
  self->entries = nullptr;
  self->input = nullptr;
  return succeeded;
}

gboolean everest_console_reset(EverestConsole *self, GPtrArray *entries, EverestBudget *budget,
                               GError **error)
{
  return run_operation(self, nullptr, false, entries, budget, error);
}

gboolean everest_console_send_input(EverestConsole *self, const char *input, GPtrArray *entries,
                                    EverestBudget *budget, GError **error)
{
  g_autofree char *name = g_strstrip(g_strdup(input));
  return run_operation(self, name + (*name == '?'), false, entries, budget, error);
}

gboolean everest_console_send_line(EverestConsole *self, const char *line, GPtrArray *entries,
                                   EverestBudget *budget, GError **error)
{
  return run_operation(self, line, true, entries, budget, error);
}
