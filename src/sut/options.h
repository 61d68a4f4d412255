/* How to reach a live program, and how long to wait for it. */
#pragma once

#include "model/label-options.h"

enum {
  EVEREST_DEFAULT_QUIESCENCE_MS = 500,
  EVEREST_DEFAULT_STARTUP_MS = 5000,
  EVEREST_DEFAULT_GRACE_MS = 20,
  EVEREST_MAX_WAIT_MS = 86400000,
  EVEREST_MAX_JOBS = 128,
};

typedef enum {
  EVEREST_PROTOCOL_LINES,
  EVEREST_PROTOCOL_TORX,
} EverestProtocol;

typedef enum {
  EVEREST_LIVE_START,   /* the program is in its initial state; `text` says what the run is for */
  EVEREST_LIVE_INPUT,   /* `text` is the label: "?a" */
  EVEREST_LIVE_OUTPUT,  /* "!x" */
  EVEREST_LIVE_SILENCE, /* "δ" */
  EVEREST_LIVE_REFUSAL, /* an adapter could not apply the input `text` */
  EVEREST_LIVE_CRASH,   /* `text` says how */
  EVEREST_LIVE_FAULT,   /* the event before this one, `text`, is a fault */
} EverestLiveEventKind;

typedef struct {
  EverestLiveEventKind kind;
  guint copy;          /* which of the --jobs copies, from 0 */
  gint64 microseconds; /* since testing began */
  const char *text;    /* borrowed for the call */
} EverestLiveEvent;

/* Called on the threads that test, but by one at a time. */
typedef void (*EverestLiveListener)(const EverestLiveEvent *event, gpointer data);

/* Owns its strings. NULL and 0 mean "not given". A command alone is spoken to on its standard input
 * and output; beside an address, it starts the program at the other end. */
typedef struct {
  char *command; /* for sh -c */
  char *connect; /* HOST:PORT */
  char *listen;  /* PORT, on loopback, or ADDRESS:PORT */
  EverestProtocol protocol;
  int quiescence_ms;
  GStrv quiescence_after; /* each is LABEL=MS */
  int startup_ms;
  gboolean patient; /* await quiescence before every input */
  char *reset;
  char *reset_reply;
  char *log;
  char *hidden; /* a list of the outputs to pass over */
  int jobs;
  int grace_ms;
  EverestLiveListener listener;
  gpointer listener_data;
  char *map;            /* the path of a mapping file */
  char *http;           /* the base URL of the requests */
  gboolean synchronous; /* each input gets exactly one output */
} EverestLiveOptions;

EverestLiveOptions everest_live_options_copy(const EverestLiveOptions *self);
/* A copy in which the program's outputs are hidden as `labels` hides a model's. */
EverestLiveOptions everest_live_options_hiding(const EverestLiveOptions *self,
                                               const EverestLabelOptions *labels);
void everest_live_options_clear(EverestLiveOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestLiveOptions, everest_live_options_clear)

/* The command or the address, for reports; NULL when the options name no program. */
const char *everest_live_options_name(const EverestLiveOptions *self);

/* Refuses options that contradict each other or the labels. The error blames the option's name. */
gboolean everest_live_options_check(const EverestLiveOptions *self, const EverestAlphabet *alphabet,
                                    GError **error);

/* Only the part that concerns the labels. */
gboolean everest_live_options_check_labels(const EverestLiveOptions *self,
                                           const EverestAlphabet *alphabet, GError **error);
/* Refuses a log that would overwrite the file `input`, which may be NULL, or one that the
 * command names. */
gboolean everest_live_options_check_log(const EverestLiveOptions *self, const char *input,
                                        GError **error);
/* In microseconds, of options that have been checked. `label` is NULL for the default. */
gint64 everest_live_options_quiescence(const EverestLiveOptions *self, const EverestLabel *label);
gint64 everest_live_options_startup(const EverestLiveOptions *self);
gint64 everest_live_options_get_grace(const EverestLiveOptions *self);
