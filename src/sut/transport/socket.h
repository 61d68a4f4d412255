/* TCP, as a client and as a server. */
#pragma once

#include "base/budget.h"

/* Refuses what is not HOST:PORT. It looks nothing up. */
gboolean everest_socket_check_peer(const char *peer, GError **error);
/* PORT, which is on loopback, or ADDRESS:PORT. */
GInetSocketAddress *everest_socket_parse_local(const char *local, GError **error);

/* One attempt, of at most about `timeout_us`. */
GSocketConnection *everest_socket_connect(const char *peer, gint64 timeout_us,
                                          EverestBudget *budget, GError **error);
/* Sets `port` to the one that it got. */
GSocket *everest_socket_listen(const char *local, guint16 *port, GError **error);
/* Does not wait: NULL when nobody is calling. */
GSocketConnection *everest_socket_accept(GSocket *listener);

/* The cause of an error of GIO, as a phrase. It may be borrowed from `error`. */
const char *everest_socket_describe_error(const GError *error);
