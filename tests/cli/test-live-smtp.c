/* `test` on aiosmtpd. */
#include "cli/live-server.h"

START_TEST(aiosmtpd_accepts_a_null_recipient)
{
  g_auto(LiveServer) server =
      live_server_start("exec aiosmtpd -n -l 127.0.0.1:$PORT -c aiosmtpd.handlers.Sink");
  g_auto(CliRun) run =
      run_cli("test", source_path("examples/smtp/smtp.puml"), "--json", "--connect", server.address,
              "--map", source_path("examples/smtp/smtp.ini"), "--seed", "1", "--synchronous",
              "--quiescence", "20000", "--grace", "1");
  assert_status(run, 1);
  assert_json(run, "$.results[0].failures[0].trace",
              "[\"!220\",\"?hello\",\"!250\",\"?from\",\"!250\",\"?toNobody\"]");
  assert_json(run, "$.results[0].failures[0].observed", "[\"!250\"]");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  require_program("aiosmtpd");
  tcase_add_test(tests, aiosmtpd_accepts_a_null_recipient);
}
