/* `test` on memcached, with values in both directions. */
#include "cli/live-server.h"

START_TEST(memcached_conforms_to_its_chart)
{
  g_auto(LiveServer) server =
      live_server_start("exec memcached -u \"$(id -un)\" -l 127.0.0.1 -p $PORT");
  g_auto(CliRun) run =
      run_cli("test", source_path("examples/memcached/item.puml"), "--json", "--connect",
              server.address, "--map", source_path("examples/memcached/item.ini"), "--seed", "1",
              "--synchronous", "--quiescence", "20000");
  assert_status(run, 0);
  assert_json(run, "$.results[0].coverage.uncovered", "[]");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  require_program("memcached");
  tcase_add_test(tests, memcached_conforms_to_its_chart);
}
