/* The interface of the module that wraps libsoup, which is too slow to load for every command. */
#pragma once

#include <gio/gio.h>

constexpr gsize EVEREST_MAX_BODY_BYTES = 16 << 20;

/* Keeps its connection and its cookies. It serves one thread at a time. */
typedef struct EverestHttpClient EverestHttpClient;

typedef struct {
  const char *method;
  GUri *uri;
  const GPtrArray *headers; /* names and values in turn */
  const char *body;
  gsize body_length;
} EverestHttpRequest;

typedef struct {
  EverestHttpClient *(*new_client)(void);
  void (*free_client)(EverestHttpClient *self);
  void (*clear_cookies)(EverestHttpClient *self);
  /* Abandons the previous request, if it is unanswered. No proxy is used, no redirect followed. */
  void (*start_request)(EverestHttpClient *self, const EverestHttpRequest *request);
  /* Returns "STATUS BODY", borrowed until the next request. Returns null with an error, which for a
   * long body is G_IO_ERROR_MESSAGE_TOO_LARGE; or without one at `deadline`. */
  const GString *(*await_response)(EverestHttpClient *self, gint64 deadline, GError **error);
} EverestHttpModule;

/* The one symbol of the module. */
extern const EverestHttpModule everest_http_module;
