/* What the protocols share: one process or connection at a time, its reset and its diagnostics. */
#pragma once

#include "sut/sut.h"

static constexpr gint64 EVEREST_INPUT_POLL_US = 10 * G_TIME_SPAN_MILLISECOND;

typedef struct EverestAdapter EverestAdapter;

/* The operations are those of EverestSut, with `message` already concretized. */
typedef struct {
  EverestObservation (*send_input)(EverestAdapter *self, const EverestMessage *message);
  EverestObservation (*observe_output)(EverestAdapter *self, gint64 timeout_us);
  EverestObservation (*collect_output)(EverestAdapter *self, gint64 grace_us);
  /* Optional: called after the transport opens, and before it closes. */
  bool (*start)(EverestAdapter *self);
  void (*quit)(EverestAdapter *self);
  bool reports_quiescence; /* the peer times it */
} EverestProtocolClass;

extern const EverestProtocolClass everest_lines_protocol, everest_torx_protocol;

struct EverestAdapter {
  EverestSut sut;
  const EverestProtocolClass *protocol;
  const EverestLiveOptions *options;
  EverestTransport *transport;
  gint64 startup_timeout_us;
  /* Of the operation in progress. */
  EverestBudget *budget;
  GError **error;

  bool is_open, has_exited;
  bool has_read_line;     /* from this process or connection */
  bool has_given_output;  /* in any run */
  gint64 last_timeout_us; /* of the latest observation */
  bool is_resetting;
  bool has_closed;        /* a connection has given the mapping's `closed` */
  bool has_answered;      /* an input since the last reset */
  guint unanswered_count; /* of those inputs */
  EverestWireListener wire_listener;
  void *wire_listener_data;
  GString *text;
  EverestIds line_sizes; /* of those written since the last reset */
};

static inline gint64 everest_adapter_get_time(const EverestAdapter *self)
{
  return self->transport->get_time(self->transport);
}

/* The next line, or why there is none. An OUTPUT without text is the mapping's `closed`. */
EverestObservation everest_adapter_read_line(EverestAdapter *self, gint64 deadline);
/* NONE or ERROR. That the peer has closed shows when reading, after the lines that it wrote. */
EverestObservation everest_adapter_write_line(EverestAdapter *self, const char *line);
EverestObservation everest_adapter_write_message(EverestAdapter *self,
                                                 const EverestMessage *message);
/* Applies the mapper to the latest `line`. */
EverestObservation everest_adapter_abstract_line(EverestAdapter *self, const char *line);
/* Returns `text` without environment values, in the adapter's buffer. */
const char *everest_adapter_mask_secrets(EverestAdapter *self, const char *text);
/* The transport's peer status; an ERROR if the program ended before it read or wrote anything. */
EverestObservation everest_adapter_get_peer_status(EverestAdapter *self, bool has_ended);

/* These set the error, abandon the process or the connection, and return ERROR. */
[[gnu::format(printf, 2, 3)]] EverestObservation everest_adapter_abort(EverestAdapter *self,
                                                                       const char *format, ...);
EverestObservation everest_adapter_abort_unread_input(EverestAdapter *self);

/* These call the wire listener, which must be set. */
void everest_adapter_report_message(const EverestAdapter *self, const EverestMessage *message);
void everest_adapter_report_line(const EverestAdapter *self);
