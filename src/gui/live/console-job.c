#include "gui/live/console-job.h"

#include "base/string-list.h"

struct EverestSharedConsole {
  EverestLiveOptions options;
  EverestConsole *console; /* nullptr until the options and the mapping have been accepted */
};

typedef struct {
  EverestSharedConsole *shared;
  EverestConsoleOperation operation;
  char *text;
} Request;

EverestSharedConsole *everest_shared_console_new(EverestLiveOptions options)
{
  EverestSharedConsole *self = g_atomic_rc_box_new0(EverestSharedConsole);
  self->options = options;
  return self;
}

static void clear_shared_console(gpointer data)
{
  EverestSharedConsole *self = data;
  g_clear_pointer(&self->console, everest_console_free);
  everest_live_options_clear(&self->options);
}

void everest_shared_console_unref(EverestSharedConsole *self)
{
  g_atomic_rc_box_release_full(self, clear_shared_console);
}

gpointer everest_console_request_new(EverestSharedConsole *console,
                                     EverestConsoleOperation operation, const char *text)
{
  Request *request = g_new(Request, 1);
  *request = (Request){g_atomic_rc_box_acquire(console), operation, g_strdup(text)};
  return request;
}

void everest_console_request_free(gpointer request)
{
  g_autofree Request *self = request;
  everest_shared_console_unref(self->shared);
  g_free(self->text);
}

static void run_operation(const Request *request, EverestConsoleReply *reply, EverestBudget *budget)
{
  EverestConsole *console = request->shared->console;
  switch (request->operation) {
  case EVEREST_CONSOLE_LOAD:
    break;
  case EVEREST_CONSOLE_RESTART:
    everest_console_reset(console, reply->entries, budget, &reply->error);
    break;
  case EVEREST_CONSOLE_SEND_INPUT:
    everest_console_send_input(console, request->text, reply->entries, budget, &reply->error);
    break;
  case EVEREST_CONSOLE_SEND_LINE:
    everest_console_send_line(console, request->text, reply->entries, budget, &reply->error);
    break;
  }
}

gpointer everest_console_request_execute(gpointer request, EverestBudget *budget, GError **)
{
  const Request *self = request;
  EverestSharedConsole *shared = self->shared;
  EverestConsoleReply *reply = g_new(EverestConsoleReply, 1);
  *reply = (EverestConsoleReply){self->operation, .entries = everest_console_entries_new()};
  if (self->operation == EVEREST_CONSOLE_LOAD || self->operation == EVEREST_CONSOLE_RESTART)
    g_clear_pointer(&shared->console, everest_console_free);
  if (!shared->console)
    shared->console = everest_console_new(&shared->options, &reply->error);
  reply->inputs =
      shared->console ? everest_console_list_inputs(shared->console) : everest_strings_new();
  if (shared->console)
    run_operation(self, reply, budget);
  return reply;
}

void everest_console_reply_free(EverestConsoleReply *self)
{
  g_clear_pointer(&self->entries, g_ptr_array_unref);
  g_ptr_array_unref(self->inputs);
  g_clear_error(&self->error);
  g_free(self);
}
