/* `test` on nginx's WebDAV module. */
#include "cli/live-server.h"

START_TEST(nginx_deviates_in_three_statuses)
{
  g_setenv("CONFIGURATION", source_path("examples/webdav/nginx.conf"), true);
  g_auto(LiveServer) server =
      live_server_start("mkdir files && sed s/8081/$PORT/ \"$CONFIGURATION\" >nginx.conf &&"
                        "exec nginx -e stderr -p . -c nginx.conf");
  g_auto(CliRun) run =
      run_cli("test", source_path("examples/webdav/webdav.puml"), "--http", server.url, "--map",
              source_path("examples/webdav/webdav.ini"), "--seed", "1", "--steps", "200",
              "--keep-going", "--startup", "60000");
  assert_status(run, 1);
  assert_contains(run.out, "After ?put the model allows only !409, but the program answered !500");
  assert_contains(run.out, "?copy the model allows only !201, but the program answered !204");
  assert_contains(run.out, "?move the model allows only !201, but the program answered !204");
  ck_assert_ptr_null(strstr(run.out, "Fault 4."));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  require_program("nginx");
  tcase_add_test(tests, nginx_deviates_in_three_statuses);
}
