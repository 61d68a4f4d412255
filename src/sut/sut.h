/* A system under test: a program behind a transport and a protocol, or a model. Inputs and outputs
 * are label texts, such as "?a" and "!x". It serves one thread at a time. */
#pragma once

#include "model/lts.h"
#include "sut/mapper.h"
#include "sut/transport/transport.h"

/* The first member of each adapter. Times are in microseconds. */
typedef struct EverestSut EverestSut;
struct EverestSut {
  /* Returns to the initial state. If `has_pending_output`, or one turns up, outputs are first
   * discarded until there is none for `timeout_us`. */
  bool (*reset)(EverestSut *self, bool has_pending_output, gint64 timeout_us, EverestBudget *budget,
                GError **error);
  /* NONE means that `input` was sent. An output that is waiting is returned instead. */
  EverestObservation (*send_input)(EverestSut *self, const char *input, EverestBudget *budget,
                                   GError **error);
  EverestObservation (*observe_output)(EverestSut *self, gint64 timeout_us, EverestBudget *budget,
                                       GError **error);
  /* As observe_output(), but only for what the system has done already, or does within `grace_us`
   * of reading its input: QUIESCENCE here is no δ. Null where no output can be in transit. */
  EverestObservation (*collect_output)(EverestSut *self, gint64 grace_us, EverestBudget *budget,
                                       GError **error);
  /* Sentences on `observation`, the latest crash or quiescence; or null. */
  char *(*get_diagnostics)(EverestSut *self, EverestObservation observation);
  gint64 (*get_time)(EverestSut *self);
  void (*free)(EverestSut *self);
  EverestMapper *mapper; /* null for a model */
  /* No output races an input, and quiescence, refusals and resets take no time. */
  bool is_instantaneous;
  /* The last operation started the program, so its first output may be slow. */
  bool is_starting;
  /* No output can come before the next input, so silence need not be awaited: a synchronous program
   * has answered each input, or all its connections are closed. */
  bool is_idle;
  /* After EXIT: how many of the last inputs were sent, but never read. */
  gsize unread_input_count;
};

static inline void everest_sut_free(EverestSut *self)
{
  self->free(self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSut, everest_sut_free)

/* The `jobs` copies of the program that `options` describe, in an array that frees them. Checks
 * `options` and their mapping, against `alphabet` unless it is null. Borrows `options`. Nothing
 * starts before the first reset. */
GPtrArray *everest_suts_new(const EverestLiveOptions *options, const EverestAlphabet *alphabet,
                            GError **error);

struct EverestSymbolicChart;
/* Fails if the mapping of `self` lacks an input of `chart` with its number of values. */
bool everest_sut_check_chart(const EverestSut *self, const struct EverestSymbolicChart *chart,
                             GError **error);

typedef struct {
  bool is_sent;
  const char *connection; /* its name; null unless there are several */
  const GString *bytes;   /* with environment values masked; empty for a close */
} EverestWireEvent;

typedef void (*EverestWireListener)(const EverestWireEvent *event, void *data);

/* These two are for a program only. The second is send_input() for a line that is no label. */
void everest_sut_set_wire_listener(EverestSut *self, EverestWireListener listener, void *data);
EverestObservation everest_sut_send_text(EverestSut *self, const char *text, EverestBudget *budget,
                                         GError **error);

/* A program. Borrows `options`, which have been checked, and takes `transport` and `mapper`.
 * Nothing starts before the first reset. */
EverestSut *everest_sut_new(const EverestLiveOptions *options, EverestTransport *transport,
                            EverestMapper *mapper);

/* Every run is a suspension trace of `model`, an IOLTS: it refuses an input that the model lacks,
 * and selects among its observations at random. */
EverestSut *everest_sut_new_for_model(const EverestLts *model, guint32 seed);

/* The same for a chart with data, whose time events are inputs. */
EverestSut *everest_sut_new_for_chart(const struct EverestSymbolicChart *chart, guint32 seed);
