/* A TCP server on loopback within this process, with a thread for each connection. */
#pragma once

#include <stdio.h>

/* Serves one connection, which is closed afterwards. */
typedef void (*MockHandler)(FILE *input, int socket);

/* Returns the interned "127.0.0.1:PORT". The server runs until the process ends. */
const char *mock_server_start(MockHandler handler);
/* Returns false if the peer has closed the connection. */
bool mock_send_text(int socket, const char *text);
/* Returns the next HTTP request with its headers and body, or null at the end of `input`. */
char *mock_read_request(FILE *input);
