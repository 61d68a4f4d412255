#include "parser/aut/aut.h"
#include "parser/aut/scanner.h"
#include "parser/reading.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

static const char *const DIALECTS[] = {
    "des (0,2,2)\n(0,\"?a\",1)\n(1,\"!x\",0)\n",
    "des(0,2,2)\n(0,?a,1)\n(1,!x,0)",
    "\ufeffDES ( 0 , 2 , 2 )\r\n\r\n\t( 0 ,\t\"?a\" , 1 )  \r\n(1, !x, 0)\r\n\r\n",
    "Coffee (first try)\n# c\ndes (0,2,2) // c\n% c\n(0,a?,1),\n-- c\n(1,x!,0);\n// c",
    "des (0,2,2)\n(0,a_i,1) # as (0,b,1)\n(1,\"x_o\",0), // not (1,\"y\",0)\n",
    "des (0,3,9)\n(1,!x,0)\n(0,?a,1)\n(0,\"?a\",1)\n",
    "des (\"0\",1,1)\n(\"0\",?a,\"1\")\n(1,!x,0)\n",
};

START_TEST(dialects_read_alike)
{
  assert_reads("m.aut", DIALECTS[_i], "0: 0 ?a 1; 1 !x 0", 0);
}
END_TEST

static const struct {
  const char *text, *message;
} REFUSALS[] = {
    {"", "m.aut:1: the file is empty"},
    {"hello\n", "lacks the header"},
    {"(0,?a,1)\n", "m.aut:1: a transition comes before any header"},
    {"\x89PNG\n", "m.aut:1:1: this is not UTF-8"},
    {"des (0,1)\n", "m.aut:1:5: a comma is missing"},
    {"des (0,x,1)\n", "m.aut:1:8: expected a count"},
    {"des (0,1,1)\r(0,?a,0)\r", "carriage return"},
    {"des (-1,1,1)\n", "m.aut:1:6: a state's number cannot be negative"},
    {"des (0 1/3 1,1,2)\n", "probabilistic"},
    {"des (0,1,2)\n(0,\"?a\",0 1/3 1)\n", "m.aut:2:9: this is a probabilistic state"},
    {"des (0,2,2)\n(0,?a,1)\n(1,!x", "m.aut:3: the file ends inside"},
    {"des (0,1,2)\n(0,?send(a, b)", "m.aut:2: the file ends inside"},
    {"des (0,4,2)\n(0,?a,1)\n(1,!x,0)\n", "correcting the header will load it"},
    {"des (0,1,2)\n\n(0,?é,1\n", "m.aut:3:8: the line does not end"},
    {"des (0,1,2)\n(0,?a 1)\n", "m.aut:2:2: a comma is missing"},
    {"des (0,1,2)\n(0,\"?a,1)\n", "m.aut:2:4: the label's closing quote"},
    {"des (0,1,2)\n(0,\"\",1)\n", "the label is empty"},
    {"des (0,1,2)\n(0,?a,)\n", "a state is missing"},
    {"des (0,1,2)\n(0,?a,1))\n", "m.aut:2:8:"},
    {"des (0,1,2)\n(0,?\xe9,1)\n", "m.aut:2:5: this is not UTF-8"},
    {"des (0,2,2)\n(0,?a,1) (1,!x,0)\n", "m.aut:2:10: a second transition"},
    {"des (0,1,2)\n(0,?a,1)\ndes (0,0,1)\n", "m.aut:3:1: this is a second header"},
    {"des (0,1,2)\n0,?a,1\n", "m.aut:2:1: expected a transition"},
    {"des (S0,1,2)\n(s0,?a,s1)\n", "the initial state “S0” is in no transition; check"},
    {"des (0,2,2)\n(0,a,1)\n(1,!x,0)\n", "m.aut: this label has no direction: a;"},
};

START_TEST(faults_are_placed)
{
  assert_refused("m.aut", REFUSALS[_i].text, REFUSALS[_i].message);
}
END_TEST

START_TEST(labels_run_from_first_comma_to_last)
{
  assert_reads("m.aut",
               "des (0,3,1)\n(0,c(d, e),0)\n(0,\"P !Q (1, N)\",0)\n(0,\"a \"b\" \\n\",0)\n",
               "0: 0 P !Q (1, N) 0; 0 a \"b\" \\n 0; 0 c(d, e) 0", .type = EVEREST_MODEL_LTS);
  assert_reads("m.aut", "des (0,2,1)\n(0,\"?f(\"a\", b)(c)\",0)\n(0,\"?g(\"a\", b) # c\",0)\n",
               "0: 0 ?f(\"a\", b)(c) 0; 0 ?g(\"a\", b) # c 0", 0);
}
END_TEST

START_TEST(states_keep_their_names)
{
  assert_reads("m.aut", "des (3,1,2)\n(3,?a,7)\n", "3: 3 ?a 7", 0);
  assert_reads("m.aut", "des (4000000000,2,3)\n(4000000000,?a,5)\n(5,?a,77777777777777777777)\n",
               "4000000000: 4000000000 ?a 5; 5 ?a 77777777777777777777", 0);
  assert_reads("m.aut", "des (1,2,3)\n(1,?a,01)\n(01,?a,\"a, (b\")\n", "1: 01 ?a a, (b; 1 ?a 01",
               0);
  assert_reads("m.aut", "des (s1,2,3)\n(s1,?a,q1)\n(q1,?a,1)\n", "s1: q1 ?a 1; s1 ?a q1", 0);
  assert_reads("m.aut", "des (5,0,1)", "5: ", 0);
}
END_TEST

START_TEST(a_wrong_header_is_noted_once)
{
  g_autoptr(EverestLts) lts =
      reading_load(write_file("m.aut", "des (1,1,99999999999)\n(1,?a,2)\n(2,?a,3)\n"));
  ck_assert_uint_eq(lts->state_count, 3);
  ck_assert_uint_eq(lts->notes->len, 1);
  assert_contains((char *)lts->notes->pdata[0], "the lines have 2 and 3");
}
END_TEST

START_TEST(embedded_text_counts_lines_from_its_place)
{
  static const char TEXT[] = "des (0,1,1)\n(0 ?a 0)\n";
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(
      everest_aut_parse("g.aut", 7, TEXT, strlen(TEXT), &(EverestLabelOptions){0}, NULL, &error));
  assert_error_contains(error, "g.aut:8:2:");
}
END_TEST

static void append_gzip(GByteArray *bytes, const char *text)
{
  g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  guint8 packed[256];
  gsize used = 0;
  gsize made = 0;
  g_converter_convert(G_CONVERTER(gzip), text, strlen(text), packed, sizeof packed,
                      G_CONVERTER_INPUT_AT_END, &used, &made, NULL);
  g_byte_array_append(bytes, packed, (guint)made);
}

START_TEST(gzip_is_read_whole_or_refused)
{
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  append_gzip(bytes, "des (0,1,2)\n(0,?a,1)\n");
  append_gzip(bytes, "(1,!x,0)\n");
  g_file_set_contents("m.aut.gz", (char *)bytes->data, bytes->len, NULL);
  g_autoptr(EverestLts) lts = reading_load("m.aut.gz");
  ck_assert_uint_eq(everest_lts_edge_count(lts), 2);

  g_autoptr(GError) error = NULL;
  g_file_set_contents("m.aut.gz", (char *)bytes->data, bytes->len - 3, NULL);
  ck_assert_ptr_null(everest_model_load("m.aut.gz", &(EverestLabelOptions){0}, NULL, &error));
  assert_error_contains(error, "damaged or cut off");
}
END_TEST

static gpointer feed_pipe(gpointer text)
{
  FILE *stream = fopen("pipe", "we");
  fputs(text, stream);
  fclose(stream);
  return NULL;
}

START_TEST(a_pipe_is_read_by_its_content)
{
  static const char *const TEXTS[] = {"des (a,1,2)\n(a,?i,b)", "digraph { a -> b [label=\"?i\"] }"};
  ck_assert_int_eq(mkfifo("pipe", 0600), 0);
  GThread *writer = g_thread_new("writer", feed_pipe, (gpointer)TEXTS[_i]);
  g_autoptr(EverestLts) lts = reading_load("pipe");
  g_thread_join(writer);
  g_autofree char *read = reading_describe(lts);
  ck_assert_str_eq(read, "a: a ?i b");
}
END_TEST

START_TEST(a_silent_pipe_obeys_the_time_limit)
{
  ck_assert_int_eq(mkfifo("pipe", 0600), 0);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 0.05}, NULL);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(everest_model_load("pipe", &(EverestLabelOptions){0}, budget, &error));
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

START_TEST(a_file_that_changes_is_refused)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestInput) input =
      everest_input_open(write_file("m.aut", "des (0,1,2)\n(0,?a,1)\n"), NULL, &error);
  FILE *stream = fopen("m.aut", "ae");
  fputs("(1,!x,0)\n", stream);
  fclose(stream);
  ck_assert_ptr_null(everest_model_read(input, &(EverestLabelOptions){0}, NULL, &error));
  assert_error_contains(error, "changed while it was read");
}
END_TEST

/* A file of many blocks, in one of the shapes that take different ways through the reader. */
typedef struct {
  const char *state; /* a format for its number */
  const char *line;
  guint stride;
  gboolean shuffled;
  const char *late_state; /* of one line near the end */
} Shape;

static const Shape SHAPES[] = {
    {"%u", "(%s,\"%s\",%s)\n", 1, FALSE, NULL},     {"%u", "(%s, %s, %s)\r\n", 3, FALSE, NULL},
    {"%u", "(%s,\"%s\",%s),\n", 1, TRUE, NULL},     {"%u", "(%s,%s,%s)\n", 200003, FALSE, NULL},
    {"s%u", "(%s, \"%s\", %s)\n", 2, FALSE, NULL},  {"s%u", "(%s,%s,%s)\n", 1, FALSE, "fail"},
    {"n%u_x", "( %s , %s , %s )\n", 1, TRUE, NULL}, {"%u", "(%s,%s,%s)\n", 1, FALSE, "0"},
};

enum {
  LINES = 50000,
  STATES = 20000,
};

static char *large_text(const Shape *shape, GHashTable *transitions)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  GString *text = g_string_new("des (");
  g_string_append_printf(text, shape->state, 0);
  g_string_append_printf(text, ",%d,%d)\n", LINES, STATES);
  for (guint line = 0; line < LINES; line++) {
    guint from = line && shape->shuffled ? g_rand_int(random) % STATES
                                         : line / 40 * 16 + (line % 40 < 22 ? 0 : line % 40 / 3);
    guint to = g_rand_boolean(random) ? from : g_rand_int(random) % STATES;
    guint kind = g_rand_int(random) % (line % 3 ? 4 : 3000);
    g_autofree char *source = shape->late_state && line == LINES - 9000
                                  ? g_strdup(shape->late_state)
                                  : g_strdup_printf(shape->state, from * shape->stride);
    g_autofree char *target = g_strdup_printf(shape->state, to * shape->stride);
    g_autofree char *label = g_strdup_printf("?f(%0*u, 1)", (int)(kind % 24), kind);
    g_string_append_printf(text, shape->line, source, label, target);
    g_hash_table_add(transitions, g_strjoin(" ", source, label, target, NULL));
  }
  return g_string_free(text, FALSE);
}

START_TEST(large_files_hold_exactly_their_lines)
{
  g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *text = large_text(&SHAPES[_i], expected);
  g_autoptr(EverestLts) lts = reading_load(write_file("m.aut", text));
  g_autofree guint8 *mentioned = g_new0(guint8, lts->state_count);
  gboolean right = TRUE;
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    g_autofree char *source = everest_lts_state_name(lts, state);
    EverestEdges edges = everest_lts_edges(lts, state);
    EVEREST_FOR_EDGES(edge, edges) {
      g_autofree char *target = everest_lts_state_name(lts, edge->target);
      g_autofree char *line =
          g_strjoin(" ", source, everest_alphabet_text(lts->alphabet, edge->label), target, NULL);
      right &=
          g_hash_table_remove(expected, line) && (edge == edges.begin || edge[-1].key < edge->key);
      mentioned[state] = mentioned[edge->target] = TRUE;
    }
  }
  ck_assert(right);
  ck_assert_uint_eq(g_hash_table_size(expected), 0);
  ck_assert_ptr_null(memchr(mentioned, FALSE, lts->state_count));
}
END_TEST

START_TEST(the_first_fault_of_a_large_file_is_reported)
{
  g_autoptr(GString) text = g_string_new("des (0,200000,1)\n");
  for (guint line = 2; line <= 200001; line++)
    g_string_append(text, line >= 150000 && line % 10000 == 0 ? "(0 ?a 0)\n" : "(0,?a,0)\n");
  assert_refused("m.aut", text->str, "m.aut:150000:2:");
}
END_TEST

START_TEST(a_label_may_span_blocks)
{
  g_autofree char *name = g_strnfill(600000, 'x');
  g_autofree char *text = g_strdup_printf("des (0,2,1)\n(0,?%s,0)\n(0,?%s,0)", name, name);
  g_autoptr(EverestLts) lts = reading_load(write_file("m.aut", text));
  ck_assert_uint_eq(everest_lts_edge_count(lts), 1);
  ck_assert(g_str_equal(lts->alphabet->labels[1].name, name));
}
END_TEST

static void append_random_line(GString *text, GRand *random, const char *prefix, bool is_mutated)
{
  static const char *const MIDDLES[] = {",a,",
                                        ",\"?b\",",
                                        ", \"f(1, 2)\", ",
                                        ",7,",
                                        ",\"a\",1,",
                                        ",\"twenty-eight bytes of a text\",",
                                        ",\"a label that is longer than any key\","};
  static const char REPLACEMENTS[] = "0019(),\" \r\n/:s";
  guint32 numbers[2];
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    numbers[i] = g_rand_int(random) >> g_rand_int_range(random, 3, 32);
  gsize start = text->len;
  g_string_append_printf(text, "(%s%u%s%s%u)%s", prefix, numbers[0],
                         MIDDLES[g_rand_int(random) % G_N_ELEMENTS(MIDDLES)], prefix, numbers[1],
                         g_rand_int(random) % 8 ? "" : "\r");
  if (is_mutated)
    text->str[start + g_rand_int(random) % (text->len - start)] =
        REPLACEMENTS[g_rand_int(random) % sizeof REPLACEMENTS];
  g_string_append_c(text, '\n');
}

static bool are_blocks_equal(const EverestAutScanner *a, const EverestAutScanner *b)
{
  return a->named == b->named && a->lines == b->lines && a->edges.len == b->edges.len &&
         !memcmp(a->edges.data, b->edges.data, a->edges.len * sizeof(EverestEdge)) &&
         !memcmp(a->sources.data, b->sources.data, a->edges.len * sizeof(guint32));
}

START_TEST(simd_and_portable_scanners_agree)
{
  static const char PADDING[EVEREST_SCANNER_MARGIN] = {};
  const char *prefix = _i ? "s" : "";
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  g_auto(EverestAutScanner) simd = {.prefix = prefix};
  g_auto(EverestAutScanner) portable = {.prefix = prefix};
  ck_assert(everest_aut_scan(&portable, (EverestSlice){PADDING, PADDING}));
  g_clear_pointer(&portable.simd, g_free);
  for (int block = 0; block < 4000; block++) {
    g_autoptr(GString) text = g_string_new_len(PADDING, sizeof PADDING);
    int line_count = block % 20 ? 4 : 300;
    for (int line = 0; line < line_count; line++)
      append_random_line(text, random, prefix, line == line_count - 2);
    g_string_append_len(text, PADDING, sizeof PADDING);
    EverestSlice lines = {text->str + sizeof PADDING, text->str + text->len - sizeof PADDING};
    if (everest_aut_scan(&simd, lines) != everest_aut_scan(&portable, lines) ||
        !are_blocks_equal(&simd, &portable))
      ck_abort_msg("the scanners differ on block %d", block);
    simd.named = portable.named = FALSE;
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, simd_and_portable_scanners_agree, 0, 2);
  tcase_add_loop_test(tests, dialects_read_alike, 0, G_N_ELEMENTS(DIALECTS));
  tcase_add_loop_test(tests, faults_are_placed, 0, G_N_ELEMENTS(REFUSALS));
  tcase_add_test(tests, labels_run_from_first_comma_to_last);
  tcase_add_test(tests, states_keep_their_names);
  tcase_add_test(tests, a_wrong_header_is_noted_once);
  tcase_add_test(tests, embedded_text_counts_lines_from_its_place);
  tcase_add_test(tests, gzip_is_read_whole_or_refused);
  tcase_add_loop_test(tests, a_pipe_is_read_by_its_content, 0, 2);
  tcase_add_test(tests, a_silent_pipe_obeys_the_time_limit);
  tcase_add_test(tests, a_file_that_changes_is_refused);
  tcase_add_loop_test(tests, large_files_hold_exactly_their_lines, 0, G_N_ELEMENTS(SHAPES));
  tcase_add_test(tests, the_first_fault_of_a_large_file_is_reported);
  tcase_add_test(tests, a_label_may_span_blocks);
}
