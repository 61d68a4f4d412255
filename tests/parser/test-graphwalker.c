#include "parser/reading.h"

#include <glib/gstdio.h>

#define YED(body) \
  "<graphml xmlns:y='http://www.yworks.com/xml/graphml'><graph>\n" body "</graph></graphml>"
#define NODE(id, label)                                               \
  "<node id='" id "'><data key='d0'><y:ShapeNode><y:NodeLabel>" label \
  "</y:NodeLabel></y:ShapeNode></data></node>\n"
#define EDGE(id, source, target, label)                                                       \
  "<edge id='" id "' source='" source "' target='" target "'><data key='d1'><y:PolyLineEdge>" \
  "<y:EdgeLabel>" label "</y:EdgeLabel></y:PolyLineEdge></data></edge>\n"
/* write_model() turns ` into a double quote. */
#define LOOP(members)                                                                              \
  "{`models`: [{`startElementId`: `v`, `vertices`: [{`id`: `v`, `name`: `v_A`}],\n"                \
  "`edges`: [{`id`: `e`, `name`: `e_Loop`, `sourceVertexId`: `v`, `targetVertexId`: `v`, " members \
  "}]}]}"
/* It starts at the vertex `a`. */
#define MODEL(name, members, vertices, edges)                                     \
  "{`name`: `" name "`, `startElementId`: `a`, " members "`vertices`: [" vertices \
  "], `edges`: [" edges "]}"
#define VERTEX(id, members) "{`id`: `" id "`, `name`: `v_" id "`" members "}"
#define JSON_EDGE(id, source, target, members)                      \
  "{`id`: `" id "`, `name`: `e_" id "`, `sourceVertexId`: `" source \
  "`, `targetVertexId`: `" target "`" members "}"
#define MODELS(models) "{`models`: [" models "]}"
#define SHARED ", `sharedState`: `S`"

static const char *write_model(const char *path, const char *text)
{
  g_autofree char *quoted = g_strdelimit(g_strdup(text), "`", '"');
  return write_file(path, quoted);
}

static void assert_same_traces(const char *path, const char *expected_aut)
{
  g_auto(CliRun) forward = run_cli("lang", path, write_file("expected.aut", expected_aut));
  assert_status(forward, 0);
  g_auto(CliRun) backward = run_cli("lang", "expected.aut", path);
  assert_status(backward, 0);
}

static void write_shared_models(void)
{
  write_file("Login.graphml",
             YED(NODE("s", "Start") NODE("a", "v_In\nSHARED:HOME\nINIT: n = 1; global.left = 1;")
                     EDGE("e0", "s", "a", "e_Login")));
  write_file("Shop.graphml",
             YED(NODE("a", "v_Home SHARED:HOME") NODE("b", "v_Paid\nREQTAG:R 1, R2")
                     NODE("c", "v_Error REQTAG=R3")
                         EDGE("e0", "a", "b",
                              "e_Pay [n == 0 &amp;&amp; global.left > 0] / n++;\nweight=0.5")
                             EDGE("e1", "b", "c", "e_Fail BLOCKED")));
  write_model("all.json", "{`models`: [{`file`: `Login.graphml`}, {`file`: `Shop.graphml`}]}");
}

START_TEST(guards_and_actions_are_evaluated)
{
  assert_same_traces(
      write_model("m.json", LOOP("`guard`: `n < 2 && s !== 'z'`, `properties`: [], "
                                 "`actions`: [`var k = 1; n += k // step\\n s = 'a;b'`]")),
      "des (0,5,6)\n(0,!v_A,1)\n(1,?e_Loop,2)\n(2,!v_A,3)\n(3,?e_Loop,4)\n(4,!v_A,5)\n");
}
END_TEST

START_TEST(comments_and_start_edge_without_source_vertex_are_accepted)
{
  assert_same_traces(
      write_model("m.json",
                  "/* licence */ {`models`: [{`startElementId`: `e`, // start\n"
                  "`vertices`: [{`id`: `v`, `name`: `v_A`}], `edges`: [{`id`: `e`, "
                  "`name`: `e_Init`, `sourceVertexId`: `Start`, `targetVertexId`: `v`}]}]}"),
      "des (0,2,3)\n(0,?e_Init,1)\n(1,!v_A,2)\n");
}
END_TEST

START_TEST(unnamed_edge_does_not_preempt_inputs)
{
  assert_same_traces(
      write_file("m.graphml", YED(NODE("s", "START") NODE("a", "") NODE("b", "v_B") NODE("c", "v_C")
                                      EDGE("e0", "s", "a", "") EDGE("e1", "a", "b", "")
                                          EDGE("e2", "a", "c", "e_Go"))),
      "des (0,4,4)\n(0,!v_B,1)\n(0,tau,3)\n(3,?e_Go,2)\n(2,!v_C,1)\n");
}
END_TEST

START_TEST(shared_states_join_files_with_separate_variables)
{
  write_shared_models();
  assert_same_traces("all.json",
                     "des (0,4,5)\n(0,?e_Login,1)\n(1,!v_In,2)\n(2,?e_Pay,3)\n(3,!v_Paid,4)\n");
}
END_TEST

START_TEST(offline_path_includes_the_jump_and_suite_is_standalone)
{
  write_shared_models();
  g_auto(CliRun) run =
      run_cli("generate", "--method", "cover", "--format", "graphwalker", "--out", "out", "--json",
              _i ? "all.json" : "Login.graphml", _i ? nullptr : "Shop.graphml");
  assert_status(run, 0);
  assert_json(run, "$.covered_requirements", "[\"R 1\",\"R2\"]");
  assert_json(run, "$.uncovered_requirements", "[\"R3\"]");
  g_autofree char *path = g_strdelimit(read_file("out/path_0001.jsonl"), "\"", '`');
  ck_assert_str_eq(path,
                   "{`modelName`:`Login`,`currentElementID`:`e0`,`currentElementName`:`e_Login`}\n"
                   "{`modelName`:`Login`,`currentElementID`:`a`,`currentElementName`:`v_In`}\n"
                   "{`modelName`:`Shop`,`currentElementID`:`a`,`currentElementName`:`v_Home`}\n"
                   "{`modelName`:`Shop`,`currentElementID`:`e0`,`currentElementName`:`e_Pay`}\n"
                   "{`modelName`:`Shop`,`currentElementID`:`b`,`currentElementName`:`v_Paid`}\n");
  ck_assert_int_eq(g_mkdir("moved", 0700), 0);
  ck_assert_int_eq(g_rename("all.json", "moved/all.json"), 0);
  ck_assert_int_eq(g_rename("Login.graphml", "moved/Login.graphml"), 0);
  ck_assert_int_eq(g_rename("Shop.graphml", "moved/Shop.graphml"), 0);
  g_autofree char *command =
      g_strdup_printf("%s simulate moved/all.json", build_path("src/everest-cli"));
  g_auto(CliRun) replay = run_cli("run", "out", "--command", command, "--quiescence", "200");
  assert_status(replay, 0);
  assert_contains(replay.out, "Requirements covered: R 1, R2. Requirements not covered: R3.");
  g_auto(CliRun) plain = run_cli("generate", "moved/all.json", "--method", "cover", "--out", "out");
  assert_status(plain, 0);
  ck_assert(!g_file_test("out/path_0001.jsonl", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(plain_graphml_is_a_transition_system)
{
  assert_reads(
      "m.graphml",
      "<graphml><key id='k' attr.name='label'/><key id='i' attr.name='initial'/><graph>"
      "<node id='a'/><node id='b'><data key='i'>true</data></node>"
      "<edge source='b' target='a'><data key='k'><![CDATA[?x]]></data></edge></graph></graphml>",
      "b: b ?x a", .type = EVEREST_MODEL_IOLTS);
}
END_TEST

START_TEST(graphml_label_has_priorities_and_defaults)
{
  assert_reads(
      "m.graphml",
      "<graphml><key id='e' for='edge' attr.name='event'><default>?d</default></key><graph>"
      "<node id='a'/><edge source='a' target='a'><data key='name'>?n</data><data key='e'>?x</data></edge>"
      "<edge source='a' target='a'/></graph></graphml>",
      "a: a ?d a; a ?x a", .type = EVEREST_MODEL_IOLTS);
}
END_TEST

START_TEST(edge_with_false_environment_guard_is_disabled)
{
  assert_same_traces(write_model("m.json", LOOP("`guard`: `isReady`")),
                     "des (0,2,2)\n(0,!v_A,1)\n(1,?e_Loop,0)\n");
  g_auto(CliRun) run =
      run_cli("ioco", "m.json", write_file("mute.aut", "des (0,2,2)\n(0,!v_A,1)\n(1,?e_Loop,1)\n"));
  assert_status(run, 1);
}
END_TEST

#define ONE_STEP(label)                                                             \
  YED(NODE("s", "Start") NODE("a", "") NODE("b", "v_B") EDGE("e0", "s", "a", label) \
          EDGE("e1", "a", "b", "[weight == 5]"))
static const char *const SCRIPTS_WITH_KEYWORDS[] = {
    ONE_STEP("e_a / weight=5"),
    ONE_STEP("e_a / weight=5; // not BLOCKED"),
    ONE_STEP("e_a / /* BLOCKED */ weight=5; s = 'a BLOCKED'; weight=0.1"),
};

START_TEST(keyword_inside_a_script_is_no_field)
{
  assert_same_traces(write_file("m.graphml", SCRIPTS_WITH_KEYWORDS[_i]),
                     "des (0,2,3)\n(0,?e_a,1)\n(1,!v_B,2)\n");
}
END_TEST

START_TEST(output_does_not_overwrite_an_included_file)
{
  write_model("part.json", LOOP("`guard`: ``"));
  write_model("all.json", MODELS("{`file`: `part.json`}"));
  g_autofree char *expected = read_file("part.json");
  g_auto(CliRun) run = _i ? run_cli("ioco", "all.json", "all.json", "--junit", "part.json")
                          : run_cli("test", "all.json", "--command", "cat", "--log", "part.json");
  assert_status(run, 2);
  assert_contains(run.err, "is an input too");
  g_autofree char *actual = read_file("part.json");
  ck_assert_str_eq(actual, expected);
}
END_TEST

static const char *const UNREACHABLE[][2] = {
    {MODELS(MODEL("P", "", VERTEX("a", ""), JSON_EDGE("p", "a", "a", "")) "," MODEL(
         "Q", "", VERTEX("a", ""), JSON_EDGE("q", "a", "a", ""))),
     "never tested: Q.e_q"},
    {MODELS(MODEL("P", "", VERTEX("a", ""),
                  JSON_EDGE("p", "a", "a", "") "," JSON_EDGE("q", "", "a", "") "," JSON_EDGE(
                      "r", "a", "a", ", `properties`: {`blocked`: true}"))),
     "never tested: e_q"},
};

START_TEST(unreachable_edge_is_reported_and_counted)
{
  write_model("m.json", UNREACHABLE[_i][0]);
  g_auto(CliRun) run =
      run_cli("test", "m.json", "m.json", "--steps", "10", "--min-coverage", "100");
  assert_status(run, 3);
  assert_contains(run.err, UNREACHABLE[_i][1]);
  assert_contains(run.out, "1 of 2");
  g_auto(CliRun) suite =
      run_cli("generate", "m.json", "--method", "cover", "--format", "graphwalker", "--out", "out");
  assert_contains(suite.err, "Edges on no offline path: e_q.");
}
END_TEST

START_TEST(unknown_start_element_is_reported)
{
  write_model("m.json", MODELS(MODEL("P", "`startElementId`: `z`, ", VERTEX("b", ""),
                                     "") "," MODEL("Q", "", VERTEX("a", ""), "")));
  g_auto(CliRun) run = run_cli("info", "m.json");
  assert_contains(run.err, "“z” does not exist, so the run starts at Q.v_a");
}
END_TEST

START_TEST(offline_path_jumps_to_shared_vertices_without_edges)
{
  write_model(
      "m.json",
      MODELS(MODEL(
          "P", "`requirements`: [`RP`], ", VERTEX("a", SHARED),
          JSON_EDGE(
              "p", "a", "a",
              "")) "," MODEL("Q\\`", "",
                             VERTEX("b", SHARED ", `requirements`: [`RB`]") "," VERTEX("c", SHARED),
                             "") "," MODEL("R", "`requirements`: [`RR`], ",
                                           VERTEX("d", SHARED ", `actions`: [`n = 1`]"),
                                           JSON_EDGE("r", "d", "d", ", `guard`: `n == 1`") "," JSON_EDGE(
                                               "s", "d", "d", ", `guard`: `n == 2`"))));
  g_auto(CliRun) run = run_cli("generate", "m.json", "--method", "cover", "--format", "graphwalker",
                               "--out", "out", "--json");
  assert_json(run, "$.covered_requirements", "[\"RB\",\"RP\"]");
  assert_json(run, "$.uncovered_requirements", "[\"RR\"]");
  g_autofree char *path = g_strdelimit(read_file("out/path_0001.jsonl"), "\"", '`');
  assert_contains(path, "{`modelName`:`Q\\``,`currentElementID`:`b`,`currentElementName`:`v_b`}");
  assert_contains(path, "`v_c`");
  assert_contains(path, "`e_r`");
  g_auto(CliRun) plain =
      run_cli("generate", "m.json", "--method", "cover", "--out", "out", "--json");
  assert_json(plain, "$.covered_requirements", "[\"RP\"]");
}
END_TEST

START_TEST(json_with_leading_comment_is_detected)
{
  assert_same_traces(write_model("model", "/* licence */" LOOP("`guard`: ``")),
                     "des (0,2,2)\n(0,!v_A,1)\n(1,?e_Loop,0)\n");
}
END_TEST

static const char *const INVALID[][3] = {
    {"m.json", "{`models`:\n[{`name` `m`}]}", "m.json:2: invalid JSON: expected “:”"},
    {"m.json", "{`models`: [{`name`: `\\ud800`}]}", "invalid escape"},
    {"m.json", "{`models`: [", "the file ends"},
    {"m.json", "{`name`: `m`}", "no GraphWalker model"},
    {"m.json", "{`models`: [{`file`: `m.json`}]}", "cannot include"},
    {"m.json", "{`models`: [{`vertices`: [{`id`: `v`}]}]}", "no start element"},
    {"m.json", "{`models`: [{`vertices`: [{`id`: `v`}, {`id`: `v`}]}]}", "“v” is used twice"},
    {"m.json", LOOP("`targetVertexId`: `w`"),
     "m.json:2: the edge e_Loop refers to the unknown vertex “w”"},
    {"m.json", LOOP("`guard`: `Math.random() > 0`"),
     "m.json:2: in the guard of e_Loop: “Math.random(”"},
    {"m.json", LOOP("`guard`: `x = 1`"), "in the guard of e_Loop"},
    {"m.json", LOOP("`guard`: `a.length > 0`"), "“a.length” is unsupported"},
    {"m.json", LOOP("`actions`: [`x = 1 / 2`]"), "in an action of e_Loop: “/”"},
    {"m.graphml", YED(NODE("a", "two words")), "m.graphml:2: the label “two words”"},
    {"m.graphml", YED(NODE("a", "A") EDGE("e", "a", "a", "go")), "labels with ? or !"},
    {"m.graphml",
     "<graphml><graph><node id='g'><data key='initial'>true</data><graph><node id='a'/></graph></node></graph></graphml>",
     "the group “g” cannot be initial"},
    {"m.json", LOOP("`id`: `v`"), "“v” is used twice"},
    {"m.json", LOOP("`guard`: `!s`, `actions`: [`s = ''`]"),
     "m.json:2: in the guard of e_Loop: “!s”: "},
    {"m.json", LOOP("`actions`: [`s = ''; s = s + 'a'`]"), "in an action of e_Loop: “s = s + "},
    {"m.graphml", "<graphml>\n<graph></node></graphml>", "m.graphml:2: invalid XML"},
    {"m.graphml",
     "<!DOCTYPE graphml [<!ENTITY x 'y'>]><graphml><graph><node id='&x;'/></graph></graphml>",
     "invalid XML"},
    {"m.graphml", "<graphml><graph><node id='a'/><edge source='a' target='a'/></graph></graphml>",
     "needs a “label”"},
};

START_TEST(invalid_model_is_refused_with_its_cause)
{
  g_autofree char *text = g_strdelimit(g_strdup(INVALID[_i][1]), "`", '"');
  assert_refused(INVALID[_i][0], text, INVALID[_i][2]);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, guards_and_actions_are_evaluated);
  tcase_add_test(tests, comments_and_start_edge_without_source_vertex_are_accepted);
  tcase_add_test(tests, unnamed_edge_does_not_preempt_inputs);
  tcase_add_test(tests, shared_states_join_files_with_separate_variables);
  tcase_add_loop_test(tests, offline_path_includes_the_jump_and_suite_is_standalone, 0, 2);
  tcase_add_test(tests, plain_graphml_is_a_transition_system);
  tcase_add_test(tests, graphml_label_has_priorities_and_defaults);
  tcase_add_test(tests, edge_with_false_environment_guard_is_disabled);
  tcase_add_loop_test(tests, keyword_inside_a_script_is_no_field, 0,
                      G_N_ELEMENTS(SCRIPTS_WITH_KEYWORDS));
  tcase_add_loop_test(tests, output_does_not_overwrite_an_included_file, 0, 2);
  tcase_add_loop_test(tests, unreachable_edge_is_reported_and_counted, 0,
                      G_N_ELEMENTS(UNREACHABLE));
  tcase_add_test(tests, unknown_start_element_is_reported);
  tcase_add_test(tests, offline_path_jumps_to_shared_vertices_without_edges);
  tcase_add_test(tests, json_with_leading_comment_is_detected);
  tcase_add_loop_test(tests, invalid_model_is_refused_with_its_cause, 0, G_N_ELEMENTS(INVALID));
}
