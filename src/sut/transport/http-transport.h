/* HTTP as a transport: a message is a request, and its response is the line "STATUS BODY". */
#pragma once

#include "sut/transport/transport.h"

/* Fails unless `url` is http or https, without credentials, a query or a fragment. */
bool everest_http_check_url(const char *url, GError **error);
/* Each of the `connection_count` connections has its own cookies. Fails if libsoup is missing. */
EverestTransport *everest_http_transport_new(const EverestLiveOptions *options, guint copy_index,
                                             guint connection_count, GError **error);
