/* What every test program uses. Each defines everest_add_tests(); main() is provided. */
#pragma once

#include "base/error.h"
#include "base/string-list.h"

#include <check.h>
#include <json-glib/json-glib.h>

void everest_add_tests(TCase *tests);
/* Called from there: reports the whole test program as skipped if `name` is not on the PATH. */
void require_program(const char *name);

#define assert_no_error(error) ck_assert_msg(!(error), "%s", (error) ? (error)->message : "")
#define assert_contains(text, part) \
  ck_assert_msg(strstr(text, part), "“%s” is not in:\n%.2000s", part, text)
#define assert_error_contains(error, part)   \
  do {                                       \
    ck_assert_ptr_nonnull(error);            \
    assert_contains((error)->message, part); \
  } while (0)
/* Compares a list of strings, joined by spaces. */
#define assert_strings(strings, expected)                          \
  do {                                                             \
    g_autofree char *joined_ = everest_strings_join(strings, " "); \
    ck_assert_str_eq(joined_, expected);                           \
  } while (0)

/* Every test runs in an empty folder of its own, so it names its files relatively. Writes one,
 * making its folders, and returns `name`. */
const char *write_file(const char *name, const char *text);
char *read_file(const char *name);

/* A path below the top of the sources, or of the build; valid for the whole test. */
const char *source_path(const char *relative);
const char *build_path(const char *relative);

/* The words of `text` as a list of strings: a trace. */
GPtrArray *words(const char *text);

typedef struct {
  int status;
  char *out, *err;
  JsonNode *json; /* of `out`, when --json was given */
} CliRun;

/* Runs everest-cli: run_cli("ioco", "s.aut", "r.aut"). */
#define run_cli(...) run_cli_with((const char *const[]){__VA_ARGS__, NULL})
CliRun run_cli_with(const char *const *arguments);
void cli_run_clear(CliRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliRun, cli_run_clear)

#define assert_status(run, expected)                                                               \
  ck_assert_msg((run).status == (expected), "exit %d:\n%.1500s\n%.1500s", (run).status, (run).out, \
                (run).err)

/* Compares what a JSONPath finds, as compact JSON without the outer array:
 * assert_json(run, "$.results[0].verdict", "\"conforms\""). */
#define assert_json(run, path, expected)                 \
  do {                                                   \
    g_autofree char *found_ = json_at((run).json, path); \
    ck_assert_str_eq(found_, expected);                  \
  } while (0)
char *json_at(JsonNode *root, const char *path);
