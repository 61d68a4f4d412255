#include "execution/online/log.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"

#include <errno.h>
#include <string.h>

const char *const EVEREST_LOG_EVENT_NAMES[] = {
    [EVEREST_LIVE_START] = "start",     [EVEREST_LIVE_INPUT] = "input",
    [EVEREST_LIVE_OUTPUT] = "output",   [EVEREST_LIVE_SILENCE] = "silence",
    [EVEREST_LIVE_REFUSAL] = "refusal", [EVEREST_LIVE_CRASH] = "crash",
    [EVEREST_LIVE_FAULT] = "fault",
};

struct EverestLog {
  GMutex lock;
  char *path;
  FILE *stream;
  EverestLiveListener listener;
  gpointer listener_data;
};

EverestLog *everest_log_new(const EverestLiveOptions *options, GError **error)
{
  /* Written as it goes, not atomically: it is wanted most when the run is cut short. */
  FILE *stream = options->log ? everest_file_open_in_place(options->log) : NULL;
  if (options->log && !stream) {
    everest_file_cannot_write(options->log, errno, error);
    everest_error_blame(error, "log");
    return NULL;
  }
  if (stream)
    fputs("# seconds\tjob\tevent\tlabel\n", stream);
  EverestLog *self = g_atomic_rc_box_new0(EverestLog);
  g_mutex_init(&self->lock);
  self->path = g_strdup(options->log);
  self->stream = stream;
  self->listener = options->listener;
  self->listener_data = options->listener_data;
  return self;
}

EverestLog *everest_log_ref(EverestLog *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data)
{
  EverestLog *self = data;
  g_clear_pointer(&self->stream, fclose);
  g_free(self->path);
  g_mutex_clear(&self->lock);
}

void everest_log_unref(EverestLog *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

void everest_log_add(EverestLog *self, const EverestLiveEvent *event)
{
  if (!self->stream && !self->listener)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (self->stream)
    fprintf(self->stream, "%" G_GINT64_FORMAT ".%06d\t%u\t%s\t%.*s\n",
            event->microseconds / G_USEC_PER_SEC, (int)(event->microseconds % G_USEC_PER_SEC),
            event->copy + 1, EVEREST_LOG_EVENT_NAMES[event->kind], (int)strcspn(event->text, "\n"),
            event->text);
  if (self->listener)
    self->listener(event, self->listener_data);
}

gboolean everest_log_flush(EverestLog *self, GError **error)
{
  if (!self->stream || (fflush(self->stream) == 0 && !ferror(self->stream)))
    return TRUE;
  return everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("the log %s could not be written: %s"),
                           self->path, g_strerror(errno));
}

typedef struct {
  const EverestAlphabet *alphabet;
  EverestTraces *runs;
  EverestIds open[EVEREST_MAX_JOBS]; /* the run that each copy is in */
} Reader;

static void end_run(Reader *self, EverestIds *run)
{
  if (!run->len)
    return;
  everest_ids_append(&self->runs->labels, run->data, run->len);
  everest_traces_end(self->runs);
  run->len = 0;
}

static char *next_field(char **rest)
{
  char *field = *rest + strspn(*rest, " \t");
  *rest = field + strcspn(field, " \t");
  if (**rest)
    *(*rest)++ = '\0';
  return field;
}

static gboolean read_event(Reader *self, char *line, EverestPlace place, GError **error)
{
  const char *seconds = next_field(&line);
  const char *job_text = next_field(&line);
  const char *name = next_field(&line);
  const char *text = g_strchug(line);
  guint64 job = 0;
  gsize kind = 0;
  while (kind < G_N_ELEMENTS(EVEREST_LOG_EVENT_NAMES) &&
         !g_str_equal(name, EVEREST_LOG_EVENT_NAMES[kind]))
    kind++;
  if (!g_ascii_isdigit(*seconds) || kind == G_N_ELEMENTS(EVEREST_LOG_EVENT_NAMES) ||
      !g_ascii_string_to_unsigned(job_text, 10, 1, EVEREST_MAX_JOBS, &job, NULL))
    return everest_error_at(
        error, place, _("expected seconds, a job, an event and a label, as --log writes them"));

  EverestIds *run = &self->open[job - 1];
  EverestLabelId label = everest_alphabet_find(self->alphabet, text);
  gboolean is_input = label != EVEREST_NONE && everest_alphabet_is_input(self->alphabet, label);
  if (kind == EVEREST_LIVE_START)
    end_run(self, run);
  else if (kind == EVEREST_LIVE_INPUT && !is_input)
    return everest_error_at(
        error, place, _("the model has no input “%s”; replay a log with its own model"), text);
  else if (kind == EVEREST_LIVE_INPUT)
    everest_vec_push(run, label);
  else if (kind == EVEREST_LIVE_SILENCE)
    everest_vec_push(run, self->alphabet->delta);
  else if (kind == EVEREST_LIVE_OUTPUT || kind == EVEREST_LIVE_CRASH)
    everest_vec_push(run, is_input ? EVEREST_NONE : label);
  return TRUE;
}

gboolean everest_log_parse(const char *path, const char *text, const EverestAlphabet *alphabet,
                           EverestTraces *runs, EverestBudget *budget, GError **error)
{
  Reader reader = {.alphabet = alphabet, .runs = runs};
  g_autofree char *copy = g_strdup(text);
  EverestPlace place = {.file = path, .column = 1};
  gboolean good = TRUE;
  for (char *rest = copy; good && rest;) {
    char *line = g_strchug(strsep(&rest, "\n"));
    g_strchomp(line);
    good = everest_budget_tick(budget, ++place.line, error) &&
           (!*line || *line == '#' || read_event(&reader, line, place, error));
  }
  for (gsize i = 0; i < G_N_ELEMENTS(reader.open); i++) {
    end_run(&reader, &reader.open[i]);
    everest_vec_clear(&reader.open[i]);
  }
  if (good && !everest_traces_count(runs))
    return everest_error_at(error, (EverestPlace){.file = path},
                            _("this log holds no step to replay; write one with --log"));
  return good;
}
