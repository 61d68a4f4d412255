/* `test` on Redis, through the example mapping. */
#include "cli/live-server.h"

START_TEST(redis_conforms_and_keeps_no_key)
{
  g_auto(LiveServer) server =
      live_server_start("exec redis-server --bind 127.0.0.1 --port $PORT --save ''");
  const char *mapping = source_path("examples/redis/key.ini");
  g_auto(CliRun) run = run_cli("test", source_path("examples/redis/key.dot"), "--json", "--connect",
                               server.address, "--map", mapping, "--steps", "4000", "--jobs", "2",
                               "--synchronous", "--quiescence", "20000");
  assert_status(run, 0);
  assert_json(run, "$.results[0].coverage.uncovered", "[]");
  g_auto(CliRun) count = run_cli("console", "--json", "--connect", server.address, "--quiescence",
                                 "200", "--quiescence-after", "DBSIZE=20000", "DBSIZE");
  assert_json(count, "$.entries[1].label", "\"!:0\"");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  require_program("redis-server");
  tcase_add_test(tests, redis_conforms_and_keeps_no_key);
}
