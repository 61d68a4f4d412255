#include "sut/transport/socket.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <gio/gnetworking.h>

/* GIO translates its own messages, so an export would have no original for them. */
const char *everest_socket_describe_error(const GError *error)
{
  static const int CODES[] = {ECONNREFUSED, ETIMEDOUT, EHOSTUNREACH, ENETUNREACH,
                              EADDRINUSE,   EACCES,    EMFILE};
  if (error->domain == G_RESOLVER_ERROR)
    return _("the host name could not be resolved");
  if (g_error_matches(error, G_TLS_ERROR, G_TLS_ERROR_BAD_CERTIFICATE))
    return _("its certificate could not be verified");
  for (gsize i = 0; i < G_N_ELEMENTS(CODES); i++)
    if (g_error_matches(error, G_IO_ERROR, (int)g_io_error_from_errno(CODES[i])))
      return g_strerror(CODES[i]);
  return error->message;
}

gboolean everest_socket_check_peer(const char *peer, GError **error)
{
  g_autoptr(GSocketConnectable) address = *peer ? g_network_address_parse(peer, 0, NULL) : NULL;
  if (address && g_network_address_get_port(G_NETWORK_ADDRESS(address)) &&
      *g_network_address_get_hostname(G_NETWORK_ADDRESS(address)))
    return TRUE;
  return everest_error_set(error, EVEREST_ERROR_INPUT,
                           _("“%s” is not a host and a port; write them as localhost:7000"), peer);
}

GInetSocketAddress *everest_socket_parse_local(const char *local, GError **error)
{
  const char *colon = strrchr(local, ':');
  g_autofree char *host = g_strndup(local, colon ? (gsize)(colon - local) : 0);
  g_strstrip(g_strdelimit(host, "[]", ' '));
  gboolean loopback = !*host || g_str_equal(host, "localhost");
  guint64 port = 0;
  GSocketAddress *address = NULL;
  if (g_ascii_string_to_unsigned(colon ? colon + 1 : local, 10, 0, G_MAXUINT16, &port, NULL))
    address = g_inet_socket_address_new_from_string(loopback ? "127.0.0.1" : host, (guint)port);
  if (!address)
    everest_error_set(error, EVEREST_ERROR_INPUT,
                      _("“%s” is not a port to listen on; write 7000, or 127.0.0.1:7000"), local);
  return (GInetSocketAddress *)address;
}

/* Otherwise a line may wait 40 ms for the one before it to be acknowledged. */
static GSocketConnection *without_delay(GSocketConnection *connection)
{
  g_socket_set_option(g_socket_connection_get_socket(connection), IPPROTO_TCP, TCP_NODELAY, 1,
                      NULL);
  return connection;
}

GSocketConnection *everest_socket_connect(const char *peer, gint64 timeout_us,
                                          EverestBudget *budget, GError **error)
{
  gint64 left = everest_budget_get_deadline(budget) - g_get_monotonic_time();
  g_autoptr(GSocketClient) client = g_socket_client_new();
  g_socket_client_set_enable_proxy(client, FALSE);
  g_socket_client_set_timeout(client, (guint)(CLAMP(left, 0, timeout_us) / G_USEC_PER_SEC + 1));
  g_autoptr(GError) cause = NULL;
  GSocketConnection *connection = g_socket_client_connect_to_host(
      client, peer, 0, everest_budget_get_cancellable(budget), &cause);
  if (connection)
    return without_delay(connection);
  everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("%s could not be reached: %s"), peer,
                    everest_socket_describe_error(cause));
  return NULL;
}

GSocket *everest_socket_listen(const char *local, guint16 *port, GError **error)
{
  g_autoptr(GSocketAddress) address = (GSocketAddress *)everest_socket_parse_local(local, error);
  if (!address)
    return NULL;
  g_autoptr(GError) cause = NULL;
  g_autoptr(GSocketAddress) bound = NULL;
  g_autoptr(GSocket) listener = g_socket_new(g_socket_address_get_family(address),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, &cause);
  if (listener && g_socket_bind(listener, address, TRUE, &cause) &&
      g_socket_listen(listener, &cause))
    bound = g_socket_get_local_address(listener, &cause);
  if (!bound) {
    everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("cannot listen on %s: %s"), local,
                      everest_socket_describe_error(cause));
    return NULL;
  }
  *port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
  g_socket_set_blocking(listener, FALSE);
  return g_steal_pointer(&listener);
}

GSocketConnection *everest_socket_accept(GSocket *listener)
{
  g_autoptr(GSocket) accepted = g_socket_accept(listener, NULL, NULL);
  return accepted ? without_delay(g_socket_connection_factory_create_connection(accepted)) : NULL;
}
