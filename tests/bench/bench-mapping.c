/* What a mapping costs, and HTTP requests a second. */
#include "bench/harness.h"
#include "cli/mock-server.h"

static const char MODEL[] = "@startuml\n[*] --> A\nA : set(n: 0..1000) / set_done\n"
                            "A : get / get_done\n@enduml\n";

static void serve_requests(FILE *input, int socket)
{
  for (char *request; (request = mock_read_request(input)); g_free(request))
    mock_send_text(socket, g_str_has_prefix(request, "GET")
                               ? "HTTP/1.1 200 OK\r\nContent-Length: 12\r\n\r\n{\"value\": 1}"
                               : "HTTP/1.1 204 No Content\r\n\r\n");
}

/* The mapping sends what the labels alone would, so that the program does the same work. */
static void time_mapping(const char *name, const char *model, const char *program,
                         const char *mapping, guint steps)
{
  g_autofree char *count = g_strdup_printf("%u", steps);
  g_autofree char *command = g_shell_quote(bench_build_path(program));
  double plain_seconds = 0;
  for (int is_mapped = 0; is_mapped < 2; is_mapped++) {
    BenchResult result =
        bench_cli("test", bench_source_path(model), "--command", command, "--steps", count,
                  "--seed", "1", "--synchronous", "--reset", "reset", is_mapped ? "--map" : nullptr,
                  bench_write("lines.ini", mapping));
    plain_seconds = is_mapped ? plain_seconds : result.seconds;
    g_autofree char *title =
        g_strdup_printf("%s, %u steps%s", name, steps, is_mapped ? ", through a mapping" : "");
    g_autofree char *rate = g_strdup_printf("%.0f steps a second (%.0f%%)", steps / result.seconds,
                                            100 * plain_seconds / result.seconds);
    bench_row(title, result, 0, rate);
  }
}

static void time_requests(guint request_count)
{
  g_autofree char *url = g_strconcat("http://", mock_server_start(serve_requests), nullptr);
  g_autofree char *steps = g_strdup_printf("%u", 2 * request_count);
  const char *mapping =
      bench_write("http.ini", "[inputs]\nset(${n})=PUT /value {\"value\": ${n}}\nget=GET /value\n"
                              "[outputs]\nset_done=^204$\nget_done=^200 \\{\"value\": \\d+\\}$\n");
  BenchResult result = bench_cli("test", bench_write("value.puml", MODEL), "--http", url, "--map",
                                 mapping, "--steps", steps, "--seed", "1");
  g_autofree char *title = g_strdup_printf("`test --http`, %u requests", request_count);
  g_autofree char *rate = g_strdup_printf("%.0f requests a second", request_count / result.seconds);
  bench_row(title, result, 0, rate);
}

void bench_main(void)
{
  static const char MAPPING[] =
      "[inputs]\n${event}(${values})=${event}(${values})\n${line}=${line}\n"
      "[ignored]\ncomment=^#\ncontinuation=^\\d{3}-\n"
      "[outputs]\nerror=^-ERR\\b\n${code}=^(?<code>\\d{3})\\b\n"
      "${event}(${n})=^(?<event>\\w+)\\((?<n>-?\\d+)\\)$\n${line}=^(?<line>.+)$\n";
  guint scale = bench_wants_large() ? 10 : 1;
  bench_table("Mappings");
  time_mapping("the queue", "examples/queue/queue.dot", "examples/queue/server", MAPPING,
               100000 * scale);
  time_mapping("the cash machine", "examples/cash-machine/cash-machine.puml",
               "examples/cash-machine/machine", MAPPING, 100000 * scale);
  time_requests(10000 * scale);
}
