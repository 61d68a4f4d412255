#include "cli/mock-server.h"

#include <arpa/inet.h>
#include <glib.h>
#include <netinet/tcp.h>

typedef struct {
  MockHandler handler;
  int socket;
} Endpoint;

static void start_thread(GThreadFunc function, Endpoint endpoint)
{
  g_thread_unref(g_thread_new("mock-server", function, g_memdup2(&endpoint, sizeof endpoint)));
}

static void *serve_connection(void *data)
{
  g_autofree Endpoint *connection = data;
  setsockopt(connection->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  FILE *input = fdopen(connection->socket, "r");
  connection->handler(input, connection->socket);
  fclose(input);
  return nullptr;
}

static void *accept_connections(void *data)
{
  g_autofree Endpoint *listener = data;
  for (int socket; (socket = accept4(listener->socket, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;)
    start_thread(serve_connection, (Endpoint){listener->handler, socket});
  return nullptr;
}

const char *mock_server_start(MockHandler handler)
{
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) ||
      listen(listener, SOMAXCONN) ||
      getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}))
    g_error("cannot listen on loopback");
  start_thread(accept_connections, (Endpoint){handler, listener});
  g_autofree char *text = g_strdup_printf("127.0.0.1:%u", ntohs(address.sin_port));
  return g_intern_string(text);
}

bool mock_send_text(int socket, const char *text)
{
  return send(socket, text, strlen(text), MSG_NOSIGNAL) >= 0;
}

char *mock_read_request(FILE *input)
{
  g_autoptr(GString) request = g_string_new(nullptr);
  gsize body_length = 0;
  char line[4096];
  do {
    if (!fgets(line, sizeof line, input))
      return nullptr;
    g_string_append(request, line);
    if (g_str_has_prefix(line, "Content-Length:"))
      body_length = g_ascii_strtoull(line + strlen("Content-Length:"), nullptr, 10);
  } while (!g_str_equal(line, "\r\n"));
  g_string_append_len(request, line, (gssize)fread(line, 1, MIN(body_length, sizeof line), input));
  return g_string_free(g_steal_pointer(&request), false);
}
