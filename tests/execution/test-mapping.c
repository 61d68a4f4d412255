/* The reader of mapping files, and its translations in both directions. */
#include "support/support.h"
#include "sut/mapping/mapping.h"

static EverestMatcher *create_matcher(const char *text)
{
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestMapping) mapping =
      everest_mapping_load(write_file("m.ini", text), nullptr, &error);
  assert_no_error(error);
  return everest_matcher_new(mapping);
}

static const struct {
  const char *text, *expected;
} BAD_FILES[] = {
    {"[outputs]\n\nx=a(b", "m.ini:3:6: the expression is malformed: missing closing parenthesis"},
    {"[outputs]\nx=", "m.ini:2:3: the expression is empty"},
    {"[outputs]\nx(${n})=(?<m>.)", "m.ini:2: “${n}” is unknown"},
    {"[inputs]\nx(${n})=${m}", "m.ini:2: “${m}” is unknown"},
    {"[inputs]\nx=${n", "m.ini:2:3: “${” must be followed"},
    {"[inputs]\nx=\\x4", "m.ini:2:3: “\\x” must be followed"},
    {"[inputs]\nx(${n},${n})=a", "m.ini:2: “${n}” occurs twice"},
    {"[inputs]\nx=a\n[inputs]\n?x =b", "m.ini:4: the key “x” is a duplicate of the one on line 2"},
    {"[inputs]\nx(${a})=a\nx( ${b} )=b", "m.ini:3: the key “x(${b})” is a duplicate"},
    {"[headers]\nAccept=a\naccept=b", "m.ini:3: the key “accept” is a duplicate"},
    {"[headers]\nAccept: a=b", "m.ini:2: the key is no header name"},
    {"[headers]\nA=${token}", "m.ini:2: “${token}” is unknown"},
    {"[headers x]\nA=b", "m.ini:2: this header is for “x”"},
    {"[headers]\ncontent-length=1", "m.ini:2: the header content-length follows"},
    {"[connection]\nline-end=dos", "m.ini:2:10: line-end is “dos”"},
    {"[connection]\nreconnect=1", "m.ini:2:11: reconnect is “1”"},
    {"[connection]\nconnections=a.b", "m.ini:2:13: “a.b” is no connection name"},
    {"[connection]\nend=lf", "m.ini:2: [connection] has no key “end”"},
    {"[input]", "m.ini:1: there is no section [input]"},
    {"# Empty\n[inputs]\n", "m.ini: the mapping has no entries"},
    {"x=a", "m.ini:1: an entry must follow a section"},
    {"[inputs]\nx", "m.ini:2: expected KEY=VALUE"},
};

START_TEST(a_bad_file_gives_the_line_and_the_cause)
{
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_mapping_parse("m.ini", BAD_FILES[_i].text, &error));
  assert_error_contains(error, BAD_FILES[_i].expected);
  ck_assert_str_eq(everest_error_get_field(error), "map");
}
END_TEST

static const char INPUTS[] = "\xef\xbb\xbf [ Inputs ] \r\n"
                             "# A comment\r\n"
                             "put(${a}, ${b}) = PUT ${b} ${a}\\r\\n\\x21\\Seen\\\\n \r\n"
                             "put(${a})=PUT ${a}\r\n"
                             "put(0)=CLEAR\r\n"
                             "x\\=1=y=2\r\n"
                             "path(${a})=GET /items/${a}?q=${a}\r\n"
                             "json(${a})=POST / {\"s\": \"\\\"${a}\", \"v\": ${a}}\r\n"
                             "xml(${a})=POST / <a b=\"${a}\"/>\r\n"
                             "form(${a})=POST / a=${a}\r\n"
                             "header(${h})=GET /\r\n"
                             "[headers]\r\nX-Value=${h}\r\n"
                             "[headers form(${a})]\r\n"
                             "Content-Type=application/x-www-form-urlencoded\r\n";

static const struct {
  const char *input;
  bool is_http;
  const char *expected; /* the message and its headers, or a part of the error */
} MESSAGES[] = {
    {"?put(1,-2)", false, "PUT -2 1\r\n!\\Seen\\n|"},
    {"?put(1)", false, "PUT 1|"},
    {"?put(0)", false, "CLEAR|"},
    {"?x=1", false, "y=2|"},
    {"?put(1,2,3)", false, "[inputs] lacks an entry for put(1,2,3)"},
    {"?put(a\r\nQUIT)", false, "m.ini:4: the value of “a” has a control character"},
    {"?path(../a b?&#)", true, "GET /items/..%2Fa%20b%3F%26%23?q=..%2Fa%20b%3F%26%23|"},
    {"?path(..)", true, "m.ini:7: the path has the segment"},
    {"?path(...)", true, "GET /items/...?q=...|"},
    {"?json(-5)", true, "POST / {\"s\": \"\\\"-5\", \"v\": -5}|Content-Type|application/json|"},
    {"?json(07)", true, "\"v\": \"07\"}|"},
    {"?json(\"}\n)", true, "{\"s\": \"\\\"\\\"}\\u000a\", \"v\": \"\\\"}\\u000a\"}|"},
    {"?xml(\"<)", true, "<a b=\"&quot;&lt;\"/>|Content-Type|application/xml|"},
    {"?form(1&b=2)", true, "POST / a=1%26b%3D2|Content-Type|"},
    {"?header(a b)", true, "GET /|X-Value|a b|"},
    {"?header(a\nX: b)", true, "m.ini:13: the value of “h” has a control character"},
    {"?put(1)", true, "m.ini:4: write a request as METHOD /PATH"},
};

START_TEST(values_are_escaped_or_refused)
{
  g_autoptr(EverestMatcher) matcher = create_matcher(INPUTS);
  g_autoptr(GError) error = nullptr;
  const EverestMessage *message =
      everest_matcher_concretize_input(matcher, MESSAGES[_i].input, MESSAGES[_i].is_http, &error);
  g_autoptr(GString) text = g_string_new(message ? message->bytes->str : error->message);
  g_string_append(text, "|");
  for (guint i = 0; message && i < message->headers->len; i++)
    g_string_append_printf(text, "%s|", (char *)message->headers->pdata[i]);
  assert_contains(text->str, MESSAGES[_i].expected);
}
END_TEST

static const struct {
  const char *connection, *line, *expected;
} LINES[] = {
    {nullptr, "250-more", "ignored"},
    {nullptr, "250 OK", "!ok"},
    {nullptr, "251 OK\xff", "!251"},
    {nullptr, "pair 1 \x01", "!pair(\xef\xbf\xbd,1)"},
    {nullptr, "echo open-sesame", "!echo(***)"},
    {nullptr, "echo my-open-sesame", "!echo(my)"},
    {nullptr, "other", "unmatched"},
    {"b", "250 OK", "!b.ok"},
    {"a", "hello", "!a.greeting"},
    {"b", "hello", "unmatched"},
};

START_TEST(the_first_expression_wins)
{
  g_setenv("PASSWORD", "open-sesame", true);
  g_autoptr(EverestMatcher) matcher = create_matcher(
      "[connection]\nconnections=a,b\n[inputs]\nlogin=${env:PASSWORD}\n[ignored]\nmore=^\\d+-\n"
      "[outputs]\nok=^250\n${code}=^(?<code>\\d+)\npair(${b},${a})=^pair (?<a>.) (?<b>.)\n"
      "echo(${word})=^echo (?<word>\\w+)\na.greeting=^hello");
  const char *label = nullptr;
  EverestLineKind kind = everest_matcher_abstract_output(
      matcher, LINES[_i].connection, LINES[_i].line, strlen(LINES[_i].line), &label, nullptr);
  if (kind != EVEREST_LINE_LABEL)
    label = kind == EVEREST_LINE_IGNORED ? "ignored" : "unmatched";
  ck_assert_str_eq(label, LINES[_i].expected);
}
END_TEST

START_TEST(matching_agrees_with_gregex)
{
  static const char *const ATOMS[] = {"a", "b", ".", "\\w*", "(a|b)+", "é?", "[^a]", "b*?", "$"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int trial = 0; trial < 200; trial++) {
    g_autoptr(GString) expression = g_string_new("(?<v>");
    for (int i = 0; i < 4; i++)
      g_string_append(expression, ATOMS[g_rand_int_range(random, 0, G_N_ELEMENTS(ATOMS))]);
    g_autofree char *text =
        g_strconcat("[log-inputs]\nx${v}=", g_string_append(expression, ")")->str, nullptr);
    g_autoptr(EverestMapping) mapping = everest_mapping_parse("m.ini", text, nullptr);
    g_autoptr(EverestMatcher) matcher = everest_matcher_new(mapping);
    /* A long line takes the path that reads the clock. */
    g_autoptr(GString) line = g_string_new(nullptr);
    for (int i = 0; i < (trial % 2 ? 6 : 1100); i++)
      g_string_append(line, (const char *[]){"a", "b", "é", " "}[g_rand_int_range(random, 0, 4)]);
    g_autoptr(GRegex) regex = g_regex_new(expression->str, 0, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    g_autofree char *expected =
        g_regex_match(regex, line->str, 0, &match) ? g_match_info_fetch(match, 1) : nullptr;
    const char *label = nullptr;
    everest_matcher_abstract_log_line(matcher, line->str, line->len, &label, nullptr);
    ck_assert_pstr_eq(label ? label + strlen("?x") : nullptr, expected);
  }
}
END_TEST

START_TEST(endless_backtracking_is_undecided)
{
  g_autoptr(EverestMatcher) matcher = create_matcher("[outputs]\nx=(a|a?)+\\d");
  g_autofree char *line = g_strnfill(500, 'a');
  g_autoptr(GError) error = nullptr;
  const char *label = nullptr;
  ck_assert_int_eq(everest_matcher_abstract_output(matcher, nullptr, line, 500, &label, &error),
                   EVEREST_LINE_ERROR);
  assert_error_contains(error, "m.ini:2: the expression needs more than 1 s");
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

START_TEST(inputs_are_listed_on_each_connection)
{
  g_autoptr(EverestMapping) mapping = everest_mapping_parse(
      "m.ini", "[connection]\nconnections=a, b\n[inputs]\nx=1\nb.x=2\ny(${n})=3", nullptr);
  g_autoptr(GPtrArray) inputs = everest_mapping_list_inputs(mapping);
  assert_strings(inputs, "?a.x ?b.x");
}
END_TEST

START_TEST(a_cut_secret_is_masked)
{
  g_setenv("PASSWORD", "open sesame", true);
  g_autoptr(EverestMapping) mapping =
      everest_mapping_parse("m.ini", "[inputs]\nx=${env:PASSWORD}", nullptr);
  g_autoptr(GString) text = g_string_new("sesame, open%20sesame and open ses");
  everest_mapping_mask_excerpt(mapping, text);
  ck_assert_str_eq(text->str, "***, *** and ***");
}
END_TEST

static const char *const ECHOES[][3] = {
    {"first\nsecond", "<first second>", "<***>"},
    {"first\nsecond", "<second>", "<***>"},
    {"a/b\"c", "<a\\/b\\\"c>", "<***>"},
    {"abcdefghijklmnopqrstuvwxyz0123456789", "<abcdefghijklmnopqrstuvwxyz012>", "<***>"},
    {"abcdefghijklmnopqrstuvwxyz0123456789", "<bcdefghijklm>", "<***>"},
    {"abcdefghijklmnopqrstuvwxyz0123456789", "<bcdefghijkl>", "<bcdefghijkl>"},
};

START_TEST(an_altered_echo_of_a_secret_is_masked)
{
  g_setenv("PASSWORD", ECHOES[_i][0], true);
  g_autoptr(EverestMapping) mapping =
      everest_mapping_parse("m.ini", "[inputs]\nx=${env:PASSWORD}", nullptr);
  g_autoptr(GString) text = g_string_new(ECHOES[_i][1]);
  everest_mapping_mask_secrets(mapping, text);
  ck_assert_str_eq(text->str, ECHOES[_i][2]);
}
END_TEST

START_TEST(a_short_secret_is_refused)
{
  g_setenv("PASSWORD", "abc", true);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_mapping_parse("m.ini", "[inputs]\nx=${env:PASSWORD}", &error));
  assert_contains(error->message, "fewer than 4 bytes");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, a_bad_file_gives_the_line_and_the_cause, 0, G_N_ELEMENTS(BAD_FILES));
  tcase_add_loop_test(tests, values_are_escaped_or_refused, 0, G_N_ELEMENTS(MESSAGES));
  tcase_add_loop_test(tests, the_first_expression_wins, 0, G_N_ELEMENTS(LINES));
  tcase_add_test(tests, matching_agrees_with_gregex);
  tcase_add_test(tests, endless_backtracking_is_undecided);
  tcase_add_test(tests, inputs_are_listed_on_each_connection);
  tcase_add_test(tests, a_cut_secret_is_masked);
  tcase_add_loop_test(tests, an_altered_echo_of_a_secret_is_masked, 0, G_N_ELEMENTS(ECHOES));
  tcase_add_test(tests, a_short_secret_is_refused);
}
