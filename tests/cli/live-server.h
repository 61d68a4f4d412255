/* A server on loopback that a test starts, and that ends with the test's process. */
#pragma once

#include "cli/live-programs.h"

typedef struct {
  GSubprocess *process;
  const char *address; /* "127.0.0.1:PORT" */
  const char *url;     /* "http://127.0.0.1:PORT" */
} LiveServer;

/* Runs the shell `command`, which finds a free port in PORT, and waits until it listens. */
LiveServer live_server_start(const char *command);
void live_server_clear(LiveServer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LiveServer, live_server_clear)
