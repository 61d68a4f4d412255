/* --http, against the example service and a TLS server. */
#include "cli/live-server.h"

START_TEST(the_example_service_conforms_but_for_its_bug)
{
  g_setenv("CART_TOKEN", "example", true);
  g_setenv("SERVICE", source_path("examples/http/service.py"), true);
  g_autoptr(GSocket) reserved = live_reserve_port();
  g_setenv("PORT", live_port(reserved, ""), true);
  g_auto(CliRun) run = run_cli(
      "test", source_path("examples/http/cart.puml"), "--json", "--command",
      _i ? "exec python3 \"$SERVICE\" $PORT --bug" : "exec python3 \"$SERVICE\" $PORT", "--http",
      live_port(reserved, "http://127.0.0.1:"), "--map", source_path("examples/http/cart.ini"),
      "--seed", "1", "--steps", "200", "--shorten", "0", "--startup", "60000");
  assert_status(run, _i);
  assert_json(run, "$.results[0].failures[*].allowed", _i ? "[\"!total(100)\"]" : "");
}
END_TEST

START_TEST(a_self_signed_certificate_is_refused)
{
  g_auto(LiveServer) server = live_server_start(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
      " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem 2>/dev/null &&"
      "exec openssl s_server -www -accept 127.0.0.1:$PORT -key key.pem -cert certificate.pem");
  g_autofree char *url = g_strconcat("https://", server.address, nullptr);
  g_auto(CliRun) run = run_cli("console", "--json", "--http", url, "--startup", "60000", "GET /");
  assert_status(run, 3);
  assert_contains(run.out, "its certificate could not be verified");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  require_program("python3");
  require_program("openssl");
  tcase_add_loop_test(tests, the_example_service_conforms_but_for_its_bug, 0, 2);
  tcase_add_test(tests, a_self_signed_certificate_is_refused);
}
