/* HTTP requests on libsoup. Each client iterates a main context of its own, so that it can stop at
 * a deadline. */
#include "sut/transport/http-module.h"

#include <libsoup/soup.h>

constexpr gsize BLOCK_BYTES = 1 << 16;

struct EverestHttpClient {
  GMainContext *context;
  GSource *timer; /* wakes the context at the deadline */
  SoupSession *session;
  SoupCookieJar *cookies;
  GCancellable *cancellable;
  /* Of the latest request. */
  bool is_pending, is_dropped;
  SoupMessage *message;
  GInputStream *body;
  GString *response;
  gsize body_length;
  GError *error;
  char block[BLOCK_BYTES];
};

static gboolean dispatch_timer(GSource *source, GSourceFunc, void *)
{
  g_source_set_ready_time(source, -1);
  return G_SOURCE_CONTINUE;
}

static void clear_cookies(EverestHttpClient *self)
{
  GSList *cookies = soup_cookie_jar_all_cookies(self->cookies);
  for (const GSList *link = cookies; link; link = link->next)
    soup_cookie_jar_delete_cookie(self->cookies, link->data);
  g_slist_free_full(cookies, (GDestroyNotify)soup_cookie_free);
}

static EverestHttpClient *new_client(void)
{
  static GSourceFuncs timer_functions = {.dispatch = dispatch_timer};
  EverestHttpClient *self = g_new0(EverestHttpClient, 1);
  self->context = g_main_context_new();
  self->timer = g_source_new(&timer_functions, sizeof(GSource));
  g_source_attach(self->timer, self->context);
  self->cookies = soup_cookie_jar_new();
  self->cancellable = g_cancellable_new();
  self->response = g_string_new(nullptr);
  g_autoptr(GProxyResolver) direct = g_simple_proxy_resolver_new(nullptr, nullptr);
  g_main_context_push_thread_default(self->context);
  self->session = soup_session_new_with_options("proxy-resolver", direct, "timeout", 0,
                                                "user-agent", "Everest", nullptr);
  g_main_context_pop_thread_default(self->context);
  /* A challenge is an output, and an Authorization header is the mapping's. */
  soup_session_remove_feature_by_type(self->session, SOUP_TYPE_AUTH_MANAGER);
  soup_session_add_feature(self->session, SOUP_SESSION_FEATURE(self->cookies));
  return self;
}

static void read_body(EverestHttpClient *self);

/* Returns whether more of the body may follow. */
static bool append_block(EverestHttpClient *self, gssize count)
{
  if (count > 0 && !self->body_length)
    g_string_append_c(self->response, ' ');
  self->body_length += (gsize)MAX(count, 0);
  if (self->body_length > EVEREST_MAX_BODY_BYTES)
    self->error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, "");
  else if (count > 0)
    g_string_append_len(self->response, self->block, count);
  self->is_pending = count > 0 && !self->error;
  return self->is_pending;
}

static void finish_read(GObject *, GAsyncResult *result, void *data)
{
  EverestHttpClient *self = data;
  if (append_block(self, g_input_stream_read_finish(self->body, result, &self->error)))
    read_body(self);
}

static void read_body(EverestHttpClient *self)
{
  g_input_stream_read_async(self->body, self->block, sizeof self->block, G_PRIORITY_DEFAULT,
                            self->cancellable, finish_read, self);
}

static void finish_send(GObject *, GAsyncResult *result, void *data)
{
  EverestHttpClient *self = data;
  self->body = soup_session_send_finish(self->session, result, &self->error);
  if (self->is_dropped) {
    g_clear_error(&self->error);
    self->error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED, "");
  }
  self->is_pending = !self->error;
  if (self->error)
    return;
  g_string_printf(self->response, "%u", (guint)soup_message_get_status(self->message));
  read_body(self);
}

/* The context must be the thread's default. */
static void end_request(EverestHttpClient *self)
{
  bool is_abandoned = self->is_pending || self->error;
  if (is_abandoned)
    g_cancellable_cancel(self->cancellable);
  while (self->is_pending)
    g_main_context_iteration(self->context, true);
  /* Closing would otherwise read the rest of the body. */
  if (self->body)
    g_input_stream_close(self->body, self->cancellable, nullptr);
  g_clear_object(&self->body);
  g_clear_object(&self->message);
  g_clear_error(&self->error);
  if (!is_abandoned)
    return;
  soup_session_abort(self->session);
  g_object_unref(self->cancellable);
  self->cancellable = g_cancellable_new();
}

/* libsoup repeats an idempotent request if a reused connection closes before any response. That
 * would hide a server that drops requests, and apply one twice. */
static void cancel_repeat(SoupMessage *, EverestHttpClient *self)
{
  self->is_dropped = true;
  g_cancellable_cancel(self->cancellable);
}

static void start_request(EverestHttpClient *self, const EverestHttpRequest *request)
{
  g_main_context_push_thread_default(self->context);
  end_request(self);
  self->message = soup_message_new_from_uri(request->method, request->uri);
  soup_message_add_flags(self->message, SOUP_MESSAGE_NO_REDIRECT);
  g_signal_connect(self->message, "restarted", G_CALLBACK(cancel_repeat), self);
  if (request->body_length) {
    g_autoptr(GBytes) body = g_bytes_new(request->body, request->body_length);
    soup_message_set_request_body_from_bytes(self->message, nullptr, body);
  }
  for (guint i = 0; i < request->headers->len; i += 2)
    soup_message_headers_replace(soup_message_get_request_headers(self->message),
                                 request->headers->pdata[i], request->headers->pdata[i + 1]);
  self->is_pending = true;
  self->is_dropped = false;
  self->body_length = 0;
  soup_session_send_async(self->session, self->message, G_PRIORITY_DEFAULT, self->cancellable,
                          finish_send, self);
  g_main_context_pop_thread_default(self->context);
}

static const GString *await_response(EverestHttpClient *self, gint64 deadline, GError **error)
{
  g_source_set_ready_time(self->timer, deadline);
  g_main_context_push_thread_default(self->context);
  while (self->is_pending && g_get_monotonic_time() < deadline)
    g_main_context_iteration(self->context, true);
  g_main_context_pop_thread_default(self->context);
  if (self->error)
    g_propagate_error(error, g_error_copy(self->error));
  return self->is_pending || self->error ? nullptr : self->response;
}

static void free_client(EverestHttpClient *self)
{
  g_main_context_push_thread_default(self->context);
  end_request(self);
  soup_session_abort(self->session);
  while (g_main_context_iteration(self->context, false))
    continue;
  g_object_unref(self->session);
  g_main_context_pop_thread_default(self->context);
  g_object_unref(self->cookies);
  g_object_unref(self->cancellable);
  g_source_destroy(self->timer);
  g_source_unref(self->timer);
  g_main_context_unref(self->context);
  g_string_free(self->response, true);
  g_free(self);
}

const EverestHttpModule everest_http_module = {new_client, free_client, clear_cookies,
                                               start_request, await_response};
