/* The base of the transports that use a line stream, and may start a process. */
#pragma once

#include "sut/transport/process.h"
#include "sut/transport/transport.h"

typedef struct {
  EverestTransport transport;
  EverestLineStream *stream;
  EverestProcess *process; /* null without a command */
  char *crash_text;
} EverestDescriptorTransport;

/* Initialises a transport over the command's standard input and output. A derived transport
 * replaces the operations that differ, and chains up to `open` and `close` with the next two. */
void everest_descriptor_transport_init(EverestDescriptorTransport *self,
                                       const EverestLiveOptions *options, guint copy_index);
/* Stops the process, and replaces the stream by one without descriptors. */
void everest_descriptor_transport_reset(EverestDescriptorTransport *self);
void everest_descriptor_transport_close(EverestTransport *transport);

/* EXIT or CRASH if the process ends within `timeout_us`; otherwise QUIESCENCE. */
EverestObservation everest_descriptor_transport_await_exit(EverestDescriptorTransport *self,
                                                           gint64 timeout_us);

EverestTransport *everest_tcp_transport_new(const EverestLiveOptions *options, guint copy_index);
/* Replaces the connection, which has ended, and leaves the process running. */
bool everest_tcp_transport_reconnect(EverestTransport *transport, EverestBudget *budget,
                                     GError **error);
