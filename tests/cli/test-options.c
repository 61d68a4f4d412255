/* Option specifications: parsing, stored settings, and the consistency of the shared tables. */
#include "options/tables.h"
#include "support/support.h"

typedef struct {
  gboolean verbose;
  guint mode, depth;
  guint64 count;
  int timeout_ms;
  guint32 seed;
  double seconds;
  const char *title, *labels, *path;
  GStrv items;
} Request;

#define MEMBER(type, member) EVEREST_OPTION(type, Request, member)
static const EverestOptionSpec TABLE[] = {
    {"verbose", MEMBER(FLAG, verbose), .field = "t.verbose"},
    {"mode", MEMBER(CHOICE, mode), .field = "t.mode", .choices = "fast|deep|wide"},
    {"depth", MEMBER(INTEGER, depth), .field = "t.depth", .range = {1, 9}, .default_value = 3,
     .required_choice = "deep"},
    {"count", MEMBER(INTEGER, count), .field = "t.count", .range = {0, G_MAXINT64},
     .default_value = 10},
    {"timeout", MEMBER(INTEGER, timeout_ms), .range = {1, 900}, .default_value = 500,
     .zero_if_unset = true},
    {"seed", MEMBER(SEED, seed)},
    {"seconds", MEMBER(SECONDS, seconds), .default_value = 20},
    {"title", MEMBER(TEXT, title), .field = "t.title"},
    {"labels", MEMBER(TEXT, labels), .field = "t.labels", .separator = ","},
    {"path", MEMBER(PATH, path), .field = "t.path"},
    {"item", MEMBER(LIST, items), .field = "t.items"},
    {},
};

static Request request;
static GPtrArray *strings;
static GError *error;

static void set_up(void)
{
  request = (Request){};
  strings = everest_strings_new();
}

static void tear_down(void)
{
  g_ptr_array_unref(strings);
  g_clear_error(&error);
}

#define parse_option(name, ...) parse_values(name, (const char *[]){__VA_ARGS__, nullptr})
static bool parse_values(const char *name, const char **values)
{
  const EverestOptionSpec *spec = TABLE;
  while (!g_str_equal(spec->name, name))
    spec++;
  return everest_option_parse(spec, (char **)values, &request, strings, &error);
}

/* Takes field names and values in turn. */
#define load_fields(...) load_pairs((const char *[]){__VA_ARGS__ __VA_OPT__(, ) nullptr})
static bool load_pairs(const char **pairs)
{
  g_autoptr(GHashTable) fields = g_hash_table_new(g_str_hash, g_str_equal);
  for (; *pairs; pairs += 2)
    g_hash_table_insert(fields, (char *)pairs[0], (char *)pairs[1]);
  return everest_options_load(TABLE, fields, &request, strings, &error);
}

START_TEST(blank_fields_give_the_defaults)
{
  ck_assert(load_fields("t.count", " ", "t.title", "", "t.verbose", "false"));
  ck_assert_uint_eq(request.count, 10);
  ck_assert_uint_eq(request.depth, 3);
  ck_assert_int_eq(request.timeout_ms, 0);
  ck_assert_double_eq(request.seconds, 20);
  ck_assert(!request.verbose && !request.title && !request.items);
}
END_TEST

START_TEST(values_reach_their_members)
{
  ck_assert(parse_option("mode", "wide") && parse_option("count", "5000000000") &&
            parse_option("timeout", "900") && parse_option("seed", "4294967298") &&
            parse_option("seconds", "0.5"));
  ck_assert_uint_eq(request.mode, 2);
  ck_assert_uint_eq(request.depth, 0);
  ck_assert_uint_eq(request.count, 5000000000);
  ck_assert_int_eq(request.timeout_ms, 900);
  ck_assert_uint_eq(request.seed, 3);
  ck_assert_double_eq(request.seconds, 0.5);
}
END_TEST

START_TEST(a_repeated_option_is_joined_or_listed)
{
  ck_assert(parse_option("title", " b") && parse_option("labels", "a", " ", "b") &&
            parse_option("item", "a;b", "c"));
  ck_assert_str_eq(request.title, " b");
  ck_assert_str_eq(request.labels, "a,b");
  ck_assert(g_strv_equal((const char **)request.items, (const char *[]){"a;b", "c", nullptr}));
}
END_TEST

static const struct {
  const char *name, *value, *message;
} BAD_VALUES[] = {
    {"depth", "0", "“0” is not a whole number from 1 to 9"},
    {"depth", "10", "“10” is not a whole number from 1 to 9"},
    {"count", "", "“” is not a whole number from 0 to 9,223,372,036,854,775,807"},
    {"mode", "1", "“1” is unknown; choose fast, deep or wide"},
    {"seconds", "-1", "“-1” is not zero or a positive number"},
    {"seconds", "nan", "“nan” is not zero or a positive number"},
    {"seconds", "2s", "“2s” is not zero or a positive number"},
};

START_TEST(a_bad_value_blames_its_option)
{
  ck_assert(!parse_option(BAD_VALUES[_i].name, BAD_VALUES[_i].value));
  ck_assert_str_eq(error->message, BAD_VALUES[_i].message);
  ck_assert_str_eq(everest_error_get_field(error), BAD_VALUES[_i].name);
}
END_TEST

START_TEST(stored_text_is_converted)
{
  ck_assert(load_fields("t.verbose", _i ? "true" : "1", "t.mode", "1", "t.depth", " 7 ", "t.title",
                        " a; b ", "t.path", " p ", "t.labels", " x", "t.items", "a=1; b=2"));
  ck_assert(request.verbose);
  ck_assert_uint_eq(request.mode, 1);
  ck_assert_uint_eq(request.depth, 7);
  ck_assert_str_eq(request.title, "a; b");
  ck_assert_str_eq(request.path, " p ");
  ck_assert_str_eq(request.labels, " x");
  ck_assert(g_strv_equal((const char **)request.items, (const char *[]){"a=1", "b=2", nullptr}));
}
END_TEST

START_TEST(a_field_of_another_choice_is_ignored)
{
  ck_assert(load_fields("t.mode", "2", "t.depth", "invalid"));
  ck_assert_uint_eq(request.depth, 3);
}
END_TEST

START_TEST(loading_reports_the_first_error_and_continues)
{
  ck_assert(!load_fields("t.mode", "3", "t.count", "-1", "t.title", "kept"));
  ck_assert_str_eq(everest_error_get_field(error), "mode");
  ck_assert_str_eq(request.title, "kept");
}
END_TEST

static const EverestOptionSpec *const SHARED_TABLES[] = {
    everest_label_table, everest_ioco_table, everest_language_table, everest_generate_table,
    everest_run_table,   everest_live_table, everest_walk_table,     everest_explore_table,
};

START_TEST(each_row_fits_its_member_and_its_help)
{
  for (const EverestOptionSpec *spec = SHARED_TABLES[_i]; spec->name; spec++) {
    ck_assert_msg(!spec->argument == (spec->type == EVEREST_OPTION_FLAG), "%s", spec->name);
    if (spec->type != EVEREST_OPTION_INTEGER)
      continue;
    ck_assert_msg(spec->size == 8 || (spec->size == 4 && spec->range.max <= G_MAXUINT32), "%s",
                  spec->name);
    ck_assert_uint_lt(spec->range.min, spec->range.max);
    ck_assert_uint_le(spec->default_value, spec->range.max);
    const char *documented = strstr(spec->help, "(default: ");
    if (documented)
      ck_assert_uint_eq(g_ascii_strtoull(strchr(documented, ' '), nullptr, 10),
                        spec->default_value);
  }
}
END_TEST

START_TEST(method_choices_follow_the_enum)
{
  const EverestOptionSpec *spec = everest_generate_table;
  while (!spec->choices)
    spec++;
  g_auto(GStrv) names = g_strsplit(spec->choices, "|", -1);
  ck_assert_uint_eq(g_strv_length(names), EVEREST_METHOD_COUNT);
  for (EverestMethod method = 0; method < EVEREST_METHOD_COUNT; method++)
    ck_assert_str_eq(names[method], everest_method_name(method));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_test(tests, blank_fields_give_the_defaults);
  tcase_add_test(tests, values_reach_their_members);
  tcase_add_test(tests, a_repeated_option_is_joined_or_listed);
  tcase_add_loop_test(tests, a_bad_value_blames_its_option, 0, G_N_ELEMENTS(BAD_VALUES));
  tcase_add_loop_test(tests, stored_text_is_converted, 0, 2);
  tcase_add_test(tests, a_field_of_another_choice_is_ignored);
  tcase_add_test(tests, loading_reports_the_first_error_and_continues);
  tcase_add_loop_test(tests, each_row_fits_its_member_and_its_help, 0, G_N_ELEMENTS(SHARED_TABLES));
  tcase_add_test(tests, method_choices_follow_the_enum);
}
