#include "model/builder.h"
#include "parser/format.h"
#include "parser/reading.h"

#define HEADER "stateDiagram-v2\n"
#define BLOCK(event) "```mermaid\n" HEADER "[*] --> A\nA --> A : " event "\n```\n"
#define README "# Title\n" BLOCK("first") "```mermaid\ngraph TD\n```\n" BLOCK("second")

/* A Mermaid diagram, and a PlantUML one with the same meaning. */
static const char *const EQUIVALENTS[][2] = {
    {"---\ntitle: T\n---\n%%{init: {\n'a': 1}}%%\n%% c\nstateDiagram\ndirection LR\naccTitle: t\n"
     "accDescr {\nx --> y\n}\nclassDef k fill:#f00;\n[*]-->A:::k %% c\nA-->B:go / x %% c\n"
     "class A k\nnote left of A\nA --> Z\nend note\nnote right of B : text\nB --> [*]",
     "[*] --> A\nA --> B : go / x\nB --> [*]"},
    {HEADER "[*] --> Note\r\nNote --> State : a\r\nState : entry / x\r\nState --> Note : b\r\n",
     "[*] --> Note\nNote --> State : a\nState : entry / x\nState --> Note : b"},
    {"%%@const N = 2\n" HEADER "%%@var n: 0..2\n[*] --> A\n"
     "A --> A : <b>up</b><br/>[n #lt; N] / n++#59; x\nA --> A : down [n &gt; 0] / n--; y",
     "'@const N = 2\n'@var n: 0..2\n[*] --> A\nA --> A : up [n < N] / n++; x\n"
     "A --> A : down [n > 0] / n--; y"},
    {HEADER "state c <<choice>>\n[*] --> A;\nA --> c : go; c --> A : [ok] / x\nc --> [*] : [else]",
     "state c <<choice>>\n[*] --> A\nA --> c : go\nc --> A : [ok] / x\nc --> [*] : [else]"},
    {HEADER "[*] --> P\nstate \"Long\" as P {\n[*] --> A\nA --> B : a\n--\n[*] --> C\n"
            "C --> D : b\n}\nP --> Q : stop\nQ --> P[H] : resume",
     "[*] --> P\nstate P {\n[*] --> A\nA --> B : a\n--\n[*] --> C\nC --> D : b\n}\n"
     "P --> Q : stop\nQ --> P[H] : resume"},
    /* An ignored statement hides no transition after it. */
    {HEADER "[*] --> A\nclass A k; A --> B : a\nstyle A fill:red;color:blue; B --> C : b\n"
            "note left of A : x; y; C --> D : c\nnote left of A\nsend note\nend note; D --> A : d\n"
            "direction LR; A : entry / x",
     "[*] --> A\nA --> B : a\nB --> C : b\nC --> D : c\nD --> A : d\nA : entry / x"},
    {HEADER "%%@var n: 0..2\n%%@const code = 1\n[*] --> A\n"
            "A --> A : <font color=red size='2'>a</font> [n<code && code>0] / n++<br />",
     "'@var n: 0..2\n[*] --> A\nA --> A : a [n < 1] / n++"},
    {HEADER "[*] --> A\nA --> A : fix(#12;)", "[*] --> A\nA --> A : fix(#12;)"},
    {HEADER "%%@var n: 0..1\nstate c <<choice>>\n[*] --> A\nA --> c : a\n"
            "c --> A : if n > 0 / x\nc --> A : if n <= 0 / y",
     "'@var n: 0..1\nstate c <<choice>>\n[*] --> A\nA --> c : a\n"
     "c --> A : [n > 0] / x\nc --> A : [n <= 0] / y"},
    /* The block that mentions a state contains it, although the top level declares it first. */
    {HEADER
     "[*] --> O\nO --> I : in\nstate I { [*] --> A }\nstate P {\n[*] --> I\n}\nP --> O : out",
     "[*] --> O\nstate P {\nstate I {\n[*] --> A\n}\n[*] --> I\n}\nO --> I : in\nP --> O : out"},
};

START_TEST(diagram_has_the_meaning_of_plantuml)
{
  g_autoptr(EverestLts) model = reading_load(write_file("m.puml", EQUIVALENTS[_i][1]));
  g_autofree char *expected = reading_describe(model);
  assert_reads("m.mmd", EQUIVALENTS[_i][0], expected);
}
END_TEST

static const char *const ERRORS[][3] = {
    {"m.mmd", "", "begins with “stateDiagram-v2”"},
    {"m.mmd", HEADER "A -> B", "m.mmd:2: “A -> B” is not part"},
    {"m.mmd", HEADER "A --> Two words", "m.mmd:2: in Mermaid a state's name is one word"},
    {"m.mmd", HEADER "Title screen --> A", "m.mmd:2: in Mermaid a state's name is one word"},
    {"m.mmd", HEADER "Note taking --> A : a", "m.mmd:2: in Mermaid a state's name is one word"},
    {"m.mmd", HEADER "state P {\n[*] --> A", "m.mmd:2: the block that begins here"},
    {"m.mmd", HEADER "note left of A\ntext", "end it with “end note”"},
    {"m.mmd", HEADER "note left of A\ntext end note\nA --> B\nend note", "m.mmd:3: put “end note”"},
    {"m.mmd", HEADER "note left of A text end note\nA --> B\nend note", "m.mmd:2: put “end note”"},
    {"m.mmd", HEADER "}", "m.mmd:2: this closes a block"},
    {"m.mmd", HEADER "[*] --> A\n" HEADER, "m.mmd:3: a second diagram"},
    {"m.mmd", HEADER "%%@labels verbatim\n[*] --> A\nA : entry / x", "m.mmd:4: a diagram with"},
    {"m.mmd", "%% c\nflowchart TD\nA --> B", "m.mmd:2: this is a Mermaid diagram of the type “flo"},
    {"m.md", "text\n```mermaid\nsequenceDiagram\n```", "m.md:3: this is a Mermaid diagram"},
    {"m.md", "````text\n" BLOCK("a") "````\n", "has no “mermaid” code block"},
    {"m.md", "text\n\n" BLOCK("a ["), "m.md:6: the brackets"},
    {"m.md", "```mermaid\n" HEADER "[*] --> A\n", "m.md:1: the block that begins here"},
    {"m.md", README, "2 state diagrams, on lines 2, 10"},
    {"m.txt", "graph LR\nA --> B", "of the type “flowchart”"},
    {"m.xml", "<?xml version=\"1.0\"?>\n<scxml initial=\"a\"/>", "is SCXML"},
    {"m", "<?xml version=\"1.0\"?><structure>\n<type>fa</type>", "is JFLAP"},
    {"m", "act a;\nproc P = a . P;\ninit P;", "is mCRL2"},
    {"m.json", "{\"initial\": \"a\", \"states\": {\"a\": {}}}", "is XState"},
    {"m.json", "{\"StartAt\": \"a\"}", "is Amazon States Language"},
    {"m.md#2", BLOCK("a"), "only one state diagram, on line 1; omit “#2”"},
    {"m.pml", "", "is Promela"},
};

START_TEST(error_names_its_cause)
{
  assert_refused(ERRORS[_i][0], ERRORS[_i][1], ERRORS[_i][2]);
}
END_TEST

START_TEST(shared_names_and_semicolons_have_warnings)
{
  g_autoptr(EverestLts) model =
      reading_load(write_file("m.mmd", HEADER "[*] --> P;\nstate P {\n[*] --> A\nA --> B : a\n}\n"
                                              "state Q {\n[*] --> B\n}\n"));
  ck_assert_uint_ne(everest_lts_find_state(model, "Q.B"), EVEREST_NONE);
  assert_contains((char *)model->notes->pdata[0], "semicolon on line 2");
  assert_contains((char *)model->notes->pdata[1], "several blocks mention B");
}
END_TEST

START_TEST(selector_chooses_a_state_diagram)
{
  write_file("README.md", README);
  g_autoptr(EverestLts) model = reading_load("README.md#2");
  g_autofree char *description = reading_describe(model);
  ck_assert_str_eq(description, "A: A ?second A");
  ck_assert_ptr_null(everest_model_load("README.md#3", &(EverestLabelOptions){}, nullptr, nullptr));
  assert_reads("q.md", "> - ~~~ mermaid\n>   " HEADER ">   [*] --> A\n>   A --> A : a\n>   ~~~\n",
               "A: A ?a A");
}
END_TEST

static const char *const COMMENTS[] = {
    "<!--\n" BLOCK("old") "-->\n",
    "<!-- ```mermaid\n" HEADER "[*] --> A\n``` -->\n",
    "- <!-- old:\r\n" BLOCK("old") BLOCK("older") "end --> text\r\n",
    "<!-- ``` -->\n",
    "<!-->\n",
    "```html\n<!--\n```\n",
};

START_TEST(diagram_in_html_comment_is_ignored)
{
  g_autofree char *text = g_strconcat(COMMENTS[_i], BLOCK("a"), COMMENTS[_i], nullptr);
  assert_reads("m.md", text, "A: A ?a A");
}
END_TEST

START_TEST(content_overrides_the_extension)
{
  static const char *const PATHS[] = {"m.json", "m.md", "m.md#1", "m.mmd", "m.graphml"};
  for (gsize i = 0; i < G_N_ELEMENTS(PATHS); i++) {
    assert_reads(PATHS[i], "title\ndes (0,1,1)\n(0,?a,0)\n", "0: 0 ?a 0");
    assert_reads(PATHS[i], "digraph { 0 -> 0 [label=\"?a\"] }", "0: 0 ?a 0");
  }
  write_file("plantuml.md", "@startuml\n[*] --> A\nA --> A : a\n@enduml\n");
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(
      everest_model_load("plantuml.md#2", &(EverestLabelOptions){}, nullptr, &error));
  assert_error_contains(error, "has no “mermaid” code block");
}
END_TEST

START_TEST(diagram_after_long_text_overrides_other_content)
{
  g_autofree char *padding = g_strnfill(EVEREST_PROBE_BYTES, '\n');
  g_autofree char *text = g_strconcat("@startuml\n@enduml\n", padding, BLOCK("a"), nullptr);
  assert_reads("m.md", text, "A: A ?a A");
}
END_TEST

START_TEST(no_output_replaces_the_markdown_file)
{
  write_file("README.md", README);
  ck_assert_int_eq(symlink("README.md", "link.mmd"), 0);
  g_auto(CliRun) report = run_cli("ioco", "README.md#1", "README.md#2", "--junit", "README.md");
  g_auto(CliRun) link = run_cli("convert", "README.md#2", "link.mmd");
  g_auto(CliRun) other = run_cli("convert", write_file("m.aut", "des (0,0,1)\n"), "README.md");
  assert_status(report, 2);
  assert_status(link, 2);
  assert_status(other, 2);
  g_autofree char *text = read_file("README.md");
  ck_assert_str_eq(text, README);
}
END_TEST

START_TEST(directory_has_only_solutions)
{
  write_file("solutions/README.md", BLOCK("a / wrong"));
  write_file("solutions/notes.md", "text\n");
  write_file("solutions/one.md", BLOCK("a / x"));
  write_file("solutions/three.md", "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n");
  write_file("solutions/two.mmd", HEADER "[*] --> A\nA --> A : a / x\n");
  g_auto(CliRun) run = run_cli("ioco", write_file("s.md", BLOCK("a / x")), "solutions", "--json");
  assert_status(run, 0);
  assert_json(run, "$.results[*].verdict", "\"conforms\",\"conforms\",\"conforms\"");
}
END_TEST

static char *generate_text(GRand *random, const char *prefix)
{
  static const char *const PARTS[] = {"a",    " ",   " / ", ";",   ":",    "#35;",  "%%",
                                      "\"",   "-->", "[",   "é",   "<br>", "state", "direction LR",
                                      "&lt;", "\\n", "\n",  "(x)", "_",    "1.",    "\u00a0"};
  GString *text = g_string_new(prefix);
  for (int count = g_rand_int_range(random, 1, 4); count > 0; count--)
    g_string_append(text, PARTS[g_rand_int_range(random, 0, G_N_ELEMENTS(PARTS))]);
  return g_string_free(text, false);
}

START_TEST(written_model_reads_back)
{
  enum {
    STATE_COUNT = 5,
    LABEL_COUNT = 8,
    EDGE_COUNT = 16
  };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 40; round++) {
    g_auto(EverestBuilder) builder = {};
    g_autoptr(GPtrArray) spellings = words("tau delta ?after(1s) ?after(2s)");
    while (spellings->len < LABEL_COUNT)
      g_ptr_array_add(spellings, generate_text(random, spellings->len % 2 ? "?" : "!"));
    for (int i = 0; i < STATE_COUNT; i++) {
      g_autofree char *name = generate_text(random, "");
      everest_builder_fresh_state(&builder, name);
    }
    for (int i = 0; i < EDGE_COUNT; i++)
      everest_builder_add(&builder, i % STATE_COUNT, g_rand_int_range(random, 0, LABEL_COUNT),
                          g_rand_int_range(random, 0, STATE_COUNT));
    EverestLabelId ids[LABEL_COUNT];
    g_autoptr(EverestAlphabet) alphabet =
        everest_label_options_apply(&(EverestLabelOptions){}, "m", (const char **)spellings->pdata,
                                    LABEL_COUNT, ids, nullptr, nullptr);
    g_autoptr(EverestLts) model = everest_builder_finish(&builder, alphabet, ids, 1);
    ck_assert(everest_model_save(model, "m.mmd", false, spellings, nullptr, nullptr));
    g_autoptr(EverestLts) copy = reading_load("m.mmd");
    g_autofree char *expected = reading_describe(model), *actual = reading_describe(copy);
    ck_assert_str_eq(actual, expected);
  }
}
END_TEST

START_TEST(intermediate_states_are_not_drawn)
{
  write_file("m.puml", "[*] --> A\nA --> B : go / x, y\nB --> A : back\n");
  g_auto(CliRun) conversion = run_cli("convert", "m.puml", "m.mmd");
  g_autofree char *text = read_file("m.mmd");
  assert_contains(text, "A --> B : ?go / !x / !y\n");
  g_autofree char *markdown = g_strconcat(BLOCK("a") "```mermaid\n", text, "```\n", nullptr);
  write_file("m.md", markdown);
  g_auto(CliRun) forward = run_cli("lang", "m.puml", "m.md#2");
  g_auto(CliRun) backward = run_cli("lang", "m.md#2", "m.puml");
  assert_status(forward, 0);
  assert_status(backward, 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, diagram_has_the_meaning_of_plantuml, 0, G_N_ELEMENTS(EQUIVALENTS));
  tcase_add_loop_test(tests, error_names_its_cause, 0, G_N_ELEMENTS(ERRORS));
  tcase_add_test(tests, shared_names_and_semicolons_have_warnings);
  tcase_add_test(tests, selector_chooses_a_state_diagram);
  tcase_add_loop_test(tests, diagram_in_html_comment_is_ignored, 0, G_N_ELEMENTS(COMMENTS));
  tcase_add_test(tests, content_overrides_the_extension);
  tcase_add_test(tests, diagram_after_long_text_overrides_other_content);
  tcase_add_test(tests, no_output_replaces_the_markdown_file);
  tcase_add_test(tests, directory_has_only_solutions);
  tcase_add_test(tests, written_model_reads_back);
  tcase_add_test(tests, intermediate_states_are_not_drawn);
}
