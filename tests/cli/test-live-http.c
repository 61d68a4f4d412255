/* --http, against a mock server. */
#include "cli/live-programs.h"
#include "cli/mock-server.h"

#include <stdatomic.h>

static const char *other_origin;
static atomic_int closed_count;
static atomic_bool was_other_origin_reached;

static void record_connection(FILE *, int)
{
  was_other_origin_reached = true;
}

static void send_response(int socket, const char *head, const char *body)
{
  g_autofree char *response =
      g_strdup_printf("HTTP/1.1 %s\r\nContent-Length: %zu\r\n\r\n%s", head, strlen(body), body);
  mock_send_text(socket, response);
}

/* The path selects the behaviour. By default the body is the request. */
static void serve_requests(FILE *input, int socket)
{
  for (;;) {
    g_autofree char *request = mock_read_request(input);
    if (request && strstr(request, "/close "))
      closed_count++;
    if (!request || strstr(request, "/close "))
      return;
    if (strstr(request, "/redirect ")) {
      g_autofree char *head = g_strconcat("302 Found\r\nLocation: http://", other_origin, nullptr);
      send_response(socket, head, "");
    } else if (strstr(request, "/visit ")) {
      send_response(socket, "200 OK\r\nSet-Cookie: id=1", strstr(request, "id=1") ? "old" : "new");
    } else if (strstr(request, "/endless ")) {
      g_autofree char *block = g_strnfill(1 << 16, 'x');
      mock_send_text(socket, "HTTP/1.1 200 OK\r\n\r\n");
      while (mock_send_text(socket, block))
        continue;
    } else if (strstr(request, "/unfinished ")) {
      mock_send_text(socket, "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nx");
    } else if (!strstr(request, "/silent ")) {
      send_response(socket, strstr(request, "/error ") ? "500 Error" : "200 OK", request);
    }
  }
}

static const char *start_server(void)
{
  g_autofree char *url =
      g_strconcat("http://", mock_server_start(serve_requests), "/api/", nullptr);
  return g_intern_string(url);
}

START_TEST(a_request_has_its_path_headers_and_body)
{
  g_setenv("TOKEN", "open sesame", true);
  write_file("m.ini", "[inputs]\nadd(${name})=PUT /${name}?t=${env:TOKEN} {\"name\": ${name}}\n"
                      "[headers]\nAuthorization=Bearer ${env:TOKEN}\n[outputs]\n"
                      "ok=^200 PUT /api/a%2Fb\\?t=open%20sesame .* Authorization: Bearer open "
                      "sesame .*application/json .* \\{\"name\": \"a/b\"\\}$");
  g_auto(CliRun) run =
      run_cli("console", "--json", "--http", start_server(), "--map", "m.ini", "add(a/b)");
  assert_json(run, "$.entries[1].label", "\"!ok\"");
  ck_assert_ptr_null(strstr(run.out, "sesame"));
}
END_TEST

START_TEST(an_echoed_secret_reaches_no_report)
{
  g_setenv("TOKEN", "open-sesame", true);
  write_file("m.ini", "[inputs]\nping=GET /${env:TOKEN}\n[headers]\nX-Token=${env:TOKEN}");
  g_auto(CliRun) run =
      live_ping("--http", start_server(), "--map", "m.ini", "--log", "log", "--junit", "junit.xml");
  assert_status(run, 1);
  g_autofree char *log = read_file("log"), *junit = read_file("junit.xml");
  const char *texts[] = {run.out, log, junit};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_contains(texts[i], "GET /api/***");
    ck_assert_ptr_null(strstr(texts[i], "sesame"));
  }
}
END_TEST

START_TEST(no_redirect_or_proxy_is_followed)
{
  other_origin = mock_server_start(record_connection);
  g_autofree char *proxy = g_strconcat("http://", other_origin, nullptr);
  g_setenv("http_proxy", proxy, true);
  g_setenv("no_proxy", "", true);
  g_autofree char *network_path = g_strconcat("GET //", other_origin, "/", nullptr);
  g_auto(CliRun) run =
      run_cli("console", "--json", "--http", start_server(), "GET /redirect", network_path);
  assert_json(run, "$.entries[1].label", "\"!302\"");
  assert_contains(run.out, "!200 GET /api//");
  ck_assert(!was_other_origin_reached);
}
END_TEST

START_TEST(cookies_last_for_one_test_and_one_connection)
{
  write_file("m.ini", "[connection]\nconnections=a,b\n[inputs]\nvisit=GET /visit\n"
                      "[outputs]\n${age}=^200 (?<age>new|old)$");
  write_file("m.dot", "digraph { __start0 -> 0; 0 -> 1 [label=\"a.visit / a.new\"]\n"
                      "1 -> 2 [label=\"a.visit / a.old\"]; 2 -> 3 [label=\"b.visit / b.new\"] }");
  g_auto(CliRun) run =
      run_cli("test", "m.dot", "--http", start_server(), "--map", "m.ini", "--steps", "40",
              "--quiescence", "200000", _i ? "--reset=POST /reset" : "--json");
  assert_status(run, 0);
}
END_TEST

static const struct {
  const char *request, *option;
  int status;
  const char *expected;
} FAILURES[] = {
    {"GET /silent", "--startup=50", 1, "No complete response came within 50 ms"},
    {"GET /unfinished", "--timeout=0.2", 3, "undecided"},
    {"GET /endless", "--startup=60000", 3, "exceeds 16 MiB"},
    {"POST /close", "--startup=60000", 3, "the connection was lost"},
    {"GET /", "--reset=POST /error", 3, "answered the reset with the status 500"},
    {"/items", "--seed=1", 2, "m.ini:2: write a request as"},
};

START_TEST(a_failing_server_ends_the_test)
{
  g_autofree char *mapping = g_strconcat("[inputs]\nping=", FAILURES[_i].request, nullptr);
  g_auto(CliRun) run = run_cli("test", live_ping_model(), "--json", "--http", start_server(),
                               "--map", write_file("m.ini", mapping), "--quiescence", "10",
                               "--shorten", "0", FAILURES[_i].option);
  assert_status(run, FAILURES[_i].status);
  assert_contains(run.out, FAILURES[_i].expected);
}
END_TEST

START_TEST(a_dropped_request_is_not_repeated)
{
  g_auto(CliRun) run =
      run_cli("console", "--json", "--http", start_server(), "GET /", "PUT /close");
  assert_contains(run.out, "\"ended\"");
  ck_assert_int_eq(closed_count, 1);
}
END_TEST

START_TEST(values_keep_their_meaning_in_requests_and_labels)
{
  write_file("m.ini", "[inputs]\nput(${n})=PUT /${unique} [${n}]\n[headers]\nCookie=a=${n}\n"
                      "[outputs]\nat(${path},${n})=PUT /api/(?<path>\\w+) .* \\[(?<n>.*)\\]$");
  g_auto(CliRun) run = run_cli("console", "--http", start_server(), "--map=m.ini", "put(1e5)");
  assert_contains(run.out, "!at(${unique},1e5)");
  g_auto(CliRun) refused =
      run_cli("console", "--http", start_server(), "--map=m.ini", "put(1;b=2)");
  assert_contains(refused.err, "has a semicolon");
}
END_TEST

START_TEST(a_bad_address_is_not_quoted)
{
  static const char *const URLS[] = {"127.0.0.1:1/sesame", "ftp://127.0.0.1:1/sesame",
                                     "http://me:sesame@127.0.0.1:1", "http://127.0.0.1:1/?sesame"};
  g_auto(CliRun) run = run_cli("console", "--http", URLS[_i], "GET /");
  assert_status(run, 2);
  ck_assert_ptr_null(strstr(run.err, "sesame"));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_request_has_its_path_headers_and_body);
  tcase_add_test(tests, an_echoed_secret_reaches_no_report);
  tcase_add_test(tests, no_redirect_or_proxy_is_followed);
  tcase_add_loop_test(tests, cookies_last_for_one_test_and_one_connection, 0, 2);
  tcase_add_loop_test(tests, a_failing_server_ends_the_test, 0, G_N_ELEMENTS(FAILURES));
  tcase_add_test(tests, a_dropped_request_is_not_repeated);
  tcase_add_test(tests, values_keep_their_meaning_in_requests_and_labels);
  tcase_add_loop_test(tests, a_bad_address_is_not_quoted, 0, 4);
}
