#include "automata/suspension.h"
#include "parser/load.h"
#include "parser/statechart/chart.h"
#include "support/support.h"

/* Lines are separated by " | ". */
static EverestLts *load_with(const char *lines, const EverestLabelOptions *labels, GError **error)
{
  g_autoptr(GString) text = g_string_new(lines);
  g_string_replace(text, " | ", "\n", 0);
  return everest_model_load(write_file("chart.puml", text->str), labels, NULL, error);
}

static EverestLts *load(const char *lines)
{
  g_autoptr(GError) error = NULL;
  EverestLts *lts = load_with(lines, &(EverestLabelOptions){0}, &error);
  assert_no_error(error);
  return lts;
}

/* Follows `trace`, and lists all that can come next. */
static char *after(const EverestLts *lts, const char *trace)
{
  g_autoptr(EverestLts) automaton = everest_lts_determinise(lts, NULL, NULL);
  g_autoptr(GPtrArray) steps = words(trace);
  EverestStateId state = automaton->initial;
  for (guint i = 0; i < steps->len; i++) {
    state = everest_edges_follow(everest_lts_edges(automaton, state),
                                 everest_alphabet_find(automaton->alphabet, steps->pdata[i]));
    ck_assert_msg(state != EVEREST_NONE, "step %u of %s is impossible", i + 1, trace);
  }
  g_autoptr(GPtrArray) next = everest_strings_new();
  EVEREST_FOR_EDGES(edge, everest_lts_edges(automaton, state))
    everest_strings_add(next, "%s", everest_alphabet_text(automaton->alphabet, edge->label));
  return everest_strings_join(next, " ");
}

#define NESTED                                                                                   \
  "[*] --> P | state P { | [*] --> A | A : entry / inA | A : exit / outA | A --> B : e / t | "   \
  "B : entry / inB | } | P : entry / inP | P : exit / outP | P --> Q : e / u | P --> Q : f / u " \
  "| Q : entry / inQ | Q --> B : g | P : k / kk | P --> P : s"
#define REGIONS                                                                               \
  "[*] --> P | state P { | [*] --> A | A --> [*] : e / x, xx | -- | [*] --> B | B --> C : e " \
  "/ y | C --> [*] : f | } | P --> Q : / done | P --> Q : e / outer"
#define HISTORY                                                                                \
  "[*] --> Off | state P { | [*] --> A | A --> B : e | state B { | [*] --> C | C --> D : c | " \
  "D : d / dd | } | } | P --> Off : off | Off --> P[H] : shallow | Off --> P[H*] : deep | "    \
  "Off --> P : on"
#define DETOURS                                                                        \
  "[*] --> P | state P { | state c <<choice>> | state o <<exitPoint>> | [*] --> A | "  \
  "A --> B : e | B --> c : choose | c --> Off | B --> o : leave | B --> [H] : stay | " \
  "B --> [*] : end | } | state Off | o --> Off | P --> Off : off | Off --> P[H] : back"
#define TWO_HISTORIES                                                                           \
  "[*] --> P | state P { | [*] --> A | A --> B : a | B : exit / outB | B : entry / inB | -- | " \
  "[*] --> C | C --> D : c | D : d / dd | } | P --> Off : off | Off --> P[H] : back"
#define BARS                                                                                  \
  "state f <<fork>> | state j <<join>> | [*] --> S | S --> f : go | f --> A | f --> C | "     \
  "state P { | state A | state B | A --> B : a | || | state C | state D | C --> D : c | } | " \
  "B --> j | D --> j | j --> [*] : / joined"
#define JUNCTION \
  "[*] --> P | state P { | [*] --> A | state j <<junction>> | state C | A --> j : e / inner | j --> B : [g] | } | P --> Q : e / outer"
#define CONFLICT \
  "state Q | [*] --> P | state P { | [*] --> A | A --> Q : e / x | -- | [*] --> B | B --> B : e / y | }"

static const struct {
  const char *chart, *trace, *next;
} BEHAVIOURS[] = {
    {"[*] --> A | A --> B : e / x, y | B --> [*] : f", "?e !x !y", "?f δ"},
    {"[*] --> A | A --> B : e / x, y | B --> [*] : f", "?e !x", "!y"},
    {"[*] --> A | A --> B : e / x(1, 2); y\\n/ z", "?e", "!x(1, 2)"},
    {"[*] --> A | A --> B : e / { x(); if (g) { y(); } }", "?e !x()", "!if (g) { y(); }"},
    {"[*] --> A | A : entry / { x; y; }", "!x !y", "δ"},
    {"[*] --> Page | Page ..> Show : e | Show -> Page : f", "?e", "?f δ"},
    {"[*] --> S1 | S1 --> S1.1 : e | S1.1 --> S1 : f", "?e", "?f δ"},
    {"[*] --> A | A --> B : e, f / x", "", "?e ?f δ"},
    {"[*] --> A | A --> B : _c?e ^_d!x _c?f ^_d!y", "?c.e !d.x", "?c.f δ"},
    {"[*] --> A | A --> B : _c?e^_d!x^_d!y", "?c.e !d.x", "!d.y"},
    {"[*] --> A | A --> B : _c?e [g] ^_d!x", "?c.e", "?c.e !d.x δ"},
    {"[*] --> A | A --> B : ?e / !x", "?e", "!x"},
    {"[*] --> A | A --> B : e ^x", "?e", "!x"},
    {"[*] --> A | A --> B : <b>power\\non</b>", "", "?power on δ"},
    {"[*] --> A : boot / hello", "?boot", "!hello"},
    {"[*] --> A : [g] / x | [*] --> B : [else] / y", "", "!x !y"},
    {"[*] --> A | A --> B : e\t|\tf", "", "?e ?f δ"},
    {"[*] --> A | A : on e / x | A : comment / words", "", "?e δ"},
    {"[*] --> A | A : entry / say(\"a\\nb\")", "", "!say(\"a b\")"},
    {"state Whole { | [*] --> A | A --> B : e | }", "", "?e δ"},
    /* Order of exits, actions and entries; priority. */
    {NESTED, "!inP !inA ?e !outA !t", "!inB"},
    {NESTED, "!inP !inA ?e", "!outA"},
    {NESTED, "!inP !inA ?f !outA !outP !u", "!inQ"},
    {NESTED, "!inP !inA ?e !outA !t !inB ?e !outP !u !inQ ?g !inP", "!inB"},
    {NESTED, "!inP !inA ?k !kk", "?e ?f ?k ?s δ"},
    {NESTED, "!inP !inA ?s !outA !outP !inP", "!inA"},
    /* Guards. */
    {"[*] --> A | A --> B : e [g] / x", "?e", "?e !x δ"},
    {"[*] --> A | A --> B : e [g] / x | A --> B : e [else] / y", "?e", "!x !y"},
    {"[*] --> P | state P { | [*] --> A | A --> A : e [g] / x | } | P --> Q : e / y", "?e",
     "!x !y"},
    {"[*] --> A | A --> B : [g] / x | A --> C : e", "", "?e !x δ"},
    {"[*] --> A | A --> B : [g] / x | A --> C : e", "δ", "?e δ"},
    /* Completion comes before events. */
    {"[*] --> A | A --> B : / x | A --> C : e", "", "!x"},
    {"[*] --> A | A --> B | B --> A", "", "δ"},
    {"state c <<choice>> | [*] --> A | A --> c : e / x | c --> B : yes / y | c --> C : no | "
     "c --> c : [again]",
     "?e !x", "!y δ"},
    {REGIONS, "?e", "!x !y"},
    {REGIONS, "?e !x", "!xx"},
    {REGIONS, "?e !y !x !xx ?f", "!done"},
    {REGIONS, "?e !x !xx !y ?e", "!outer"},
    {CONFLICT, "?e !y", "?e δ"},
    {CONFLICT, "?e !x", "δ"},
    {"[*] --> A | A --> A : a | -- | [*] --> B | B --> B : b", "", "?a ?b δ"},
    {HISTORY, "?shallow", "?e ?off δ"},
    {HISTORY, "?on ?e ?c ?off ?shallow", "?c ?off δ"},
    {HISTORY, "?on ?e ?c ?off ?deep", "?d ?off δ"},
    {HISTORY, "?on ?e ?c ?off ?on", "?e ?off δ"},
    {"state P { | [*] --> A | [H] --> B : / fresh | B --> A : e | } | [*] --> P[H] | P --> P[H] : r",
     "!fresh ?e ?r", "?r δ"},
    /* History is the last ordinary state, however it was left; a final state clears it. */
    {DETOURS, "?e ?choose ?back", "?choose ?end ?leave ?off ?stay δ"},
    {DETOURS, "?e ?leave ?back", "?choose ?end ?leave ?off ?stay δ"},
    {DETOURS, "?e ?stay", "?choose ?end ?leave ?off ?stay δ"},
    {DETOURS, "?e ?off ?back ?end ?off ?back", "?e ?off δ"},
    {TWO_HISTORIES, "?a !inB ?c ?off !outB ?back !inB", "?d ?off δ"},
    {TWO_HISTORIES, "?c ?off ?back", "?a ?d ?off δ"},
    {BARS, "?go", "?a ?c δ"},
    {BARS, "?go ?c", "?a δ"},
    {BARS, "?go ?c ?a", "!joined"},
    {"state P { | state i <<entryPoint>> | state o <<exitPoint>> | i --> A : / x | A --> o : f / y "
     "| } | P : entry / in | P : exit / out | [*] --> S | S --> i : e | o --> S : / z",
     "?e !in !x ?f !y !out", "!z"},
    /* A declaration places a state, wherever it was mentioned before. */
    {"[*] --> P | state P { | [*] --> A | A --> Q : e | } | P : exit / out | state Q", "?e",
     "!out"},
    {"[*] --> P.A | state P { | state A | } | A --> A : e | P --> P : f | state P { | [*] --> A | }",
     "", "?e ?f δ"},
    {"[*] --> A | A : do / work | A : On Entry: begin | A : reads and/or writes", "!begin",
     "!work"},
    {"[*] --> A | A : entry / a()\\nb()\\nexit / c() | A --> A : e", "!a() !b() ?e", "!c()"},
    /* Comments and links. */
    {"[*] --> A | A --> B : a/'x' | B --> C : b /' c '/", "?a !'x'", "?b δ"},
    {"[*] --> A | A --> B : a/'x'/y", "?a", "!'x'/y"},
    {"[*] --> A | /' a | b '/ A --> B : e | A --> B : f | '/ | A --> B : g", "", "?g δ"},
    {"[*] --> A | A --> B : [[http://a.org/b{tip} e]] / x [[http://a.org R1]]", "?e", "!x"},
    /* Dotted names, scopes and frames. */
    {"[*] --> P.A | P.A --> P.B : e | P --> Q : f", "?e", "?f δ"},
    {"set separator none | [*] --> P.A | P.A --> P.B : e | P --> Q : f", "", "?e δ"},
    {"state P.A | state Q.A | [*] --> Q.A | state P { | A --> A : p | } | state Q { | A --> A : q | }",
     "", "?q δ"},
    {"[*] --> A | state A { | state A | [*] --> A | A --> B : e | } | A.B --> C : f", "?e", "?f δ"},
    {"[*] --> P | state P { | [*] --> A | frame F { | A --> B : e | } | } | P --> P[H] : r",
     "?e ?r", "?r δ"},
    {"[*] --> F | frame F { | [*] --> A | A --> B : e | } | F --> C : f", "", "?e ?f δ"},
    {"frame F { | [*] --> A | } | A --> B : e | B --> A : f", "", "?e δ"},
    /* Junctions. */
    {JUNCTION, "?e", "!inner !outer"},
    {JUNCTION " | j --> C : [else]", "?e", "!inner"},
    {JUNCTION " | state k <<junction>> | j --> k : [else] | k --> C : [h]", "?e", "!inner !outer"},
    /* No initial marker. */
    {"state Legend | B --> C : f | A --> B : e | A --> A : g", "", "?e ?g δ"},
    {"[*] --> P | state P { | B --> C : f | A --> B : e | }", "", "?e δ"},
};

/* `labels` are all that the chart has. `warning` is part of its notes, or nullptr if it has none.
 */
static const struct {
  const char *chart, *labels, *warning;
} READINGS[] = {
    {"A --> B : e,\\nor f OR g", "?e ?f ?g", nullptr},
    {"A --> B : 3 or more", "?3 or more", nullptr},
    {"A --> B : key up or timeout", "?key up ?timeout", "read as “?key up | ?timeout”"},
    {"A --> B : e\\n--\\nx | B --> A : \\n--\\ny", "!x !y ?e", nullptr},
    {"A --> B : e\\n/ x,\\ny", "!x !y ?e", nullptr},
    {"A --> B : e\\n-> x", "!x ?e", "read as “?e / !x”"},
    {"A --> B : e\\nf", "?e f", ":2: “e\\nf” is ambiguous, and is read as “?e f”"},
    {"A --> B : e ' why", "?e", nullptr},
    {"A --> B : /topic on", "!topic on",
     ":2: “/topic on” is ambiguous, and is read as “!topic on”"},
    {"A --> B : GET /index / ok | B --> A : /a/b", "!ok ?/a/b ?GET /index", "read as “?/a/b”"},
    {"A --> B : I/O error", "!O error ?I", "read as “?I / !O error”"},
    {"A --> B : !busy | B --> A : !a && b", "?!a && b ?!busy", ":2: “!busy” is ambiguous"},
    {"A --> B : !busy | B --> A : ?busy", "!busy ?busy", nullptr},
    {"state A { | [*] --> B : at first | }", "", ":3: “at first” is ambiguous, and is read as a"},
    {"state A { | [*] --> B : e | B --> B : e | }", "?e", "read as “?e”"},
    {"A : Heats\\n(2 kW / 5 min)", "", "line 2 is read as a comment"},
    {"A : reads the sensor / writes the log", "", "line 2 is read as a comment"},
    {"A : key up / show time | A --> B : key up", "!show time ?key up", nullptr},
    {"A : key up / beep()", "!beep() ?key up", nullptr},
    {"A : TODO / fix this later", "", "line 2 is read as a comment"},
    {"A : Entry: this is the first screen", "", "line 2 is read as a comment"},
    {"A : entry: a, b, c, d", "!a !b !c !d", nullptr},
    {"A : speed = 5 km/h", "", "line 2 is read as a comment"},
    {"A : entry: lamp on", "!lamp on", nullptr},
    {"A : on hold / waiting for the caller", "!waiting for the caller ?hold",
     "read as “?hold / !waiting for the caller”"},
    {"A : tick/count", "!count ?tick", "read as “?tick / !count”"},
    {"A : entry / x\\nThe lamp is on", "!x", "line 2 is read as a comment"},
    {"A : entry /\\n- lamp on\\n- fan off", "!fan off !lamp on", nullptr},
    {"A --> P : e | state P { | B --> C | }", "?e", ":4: B is read as the initial state"},
};

static int compare_strings(const void *first, const void *second)
{
  return strcmp(*(char *const *)first, *(char *const *)second);
}

START_TEST(prose_adds_no_labels)
{
  g_autofree char *chart = g_strconcat("[*] --> A | ", READINGS[_i].chart, nullptr);
  g_autoptr(EverestLts) lts = load(chart);
  g_autoptr(GPtrArray) labels = everest_strings_new();
  for (gsize i = 0; i < everest_lts_edge_count(lts); i++) {
    const char *text = everest_alphabet_text(lts->alphabet, lts->edges[i].label);
    if (lts->edges[i].label != EVEREST_TAU && !everest_strings_contain(labels, text))
      everest_strings_add(labels, "%s", text);
  }
  g_ptr_array_sort(labels, compare_strings);
  assert_strings(labels, READINGS[_i].labels);
  g_autofree char *notes = everest_strings_join(lts->notes, "\n");
  ck_assert_msg(READINGS[_i].warning ? strstr(notes, READINGS[_i].warning) != nullptr : !*notes,
                "unexpected notes: %s", notes);
}
END_TEST

START_TEST(charts_run_to_completion)
{
  g_autoptr(EverestLts) lts = load(BEHAVIOURS[_i].chart);
  g_autofree char *next = after(lts, BEHAVIOURS[_i].trace);
  ck_assert_str_eq(next, BEHAVIOURS[_i].next);
}
END_TEST

/* Each is A --> B : e, and nothing more. */
static const char *const SPELLINGS[] = {
    "A -> B : e",
    "A --> B : [[https://example.org/1 R-1]] <&check> e",
    "frame \"Long name\" as F #pink { | state B | } | A --> B : e",
    "A--->B:e",
    "A\u00a0-->\tB : e\r",
    "A -down-> B : e",
    "A -le-> B : e",
    "A -up> B : e",
    "A -[#red,dashed]-> B : e",
    "A -r[bold]-> B #pink : e",
    "A -[dotted]u-> B : e",
    "A ..> B : e",
    "A x-->o B : e",
    "B <-- A : e",
    "B <-left- A : e",
    "\"A\" --> \"B\" : e",
    "A --> \\\nB : e",
    "A --> B : e | A -[hidden]-> C",
    ("state \"Long name\" as A #line:red;text:blue : words | state B as \"Other\" <<mine>> | "
     "\"Long name\" --> B : e"),
    "state A { } | state B | { | } | A --> B : e",
    "' A --> C : f | /' A --> C : g | A --> C : h '/ | /' i '/ A --> B : e /' j '/",
    "A --> B : e | note on link | A --> C : f | end note | note left of A : A --> C",
    "note \"text\" as N | N .. A | note as M #pink | x | endnote | M --> A | A --> B : e",
    ("skinparam state { | Color<<x>> red | } | skinparam monochrome true | hide empty description | "
     "<style> | a { b c } | </style> | !theme plain | left to right direction | A --> B : e"),
    ("title | A --> C : f | end title | legend top left | x | endlegend | center footer x | "
     "scale 2 | !define PALE #eee | state B PALE | A --> B : e"),
};

START_TEST(presentation_changes_nothing)
{
  g_autofree char *chart =
      g_strdup_printf("Prose | @startuml name | [*] --> A | %s | @enduml | More", SPELLINGS[_i]);
  g_autoptr(EverestLts) lts = load(chart);
  ck_assert_uint_eq(lts->state_count, 2);
  ck_assert_uint_eq(everest_lts_edge_count(lts), 1);
  ck_assert_uint_eq(everest_lts_find_state(lts, "A"), lts->initial);
  ck_assert_uint_eq(everest_lts_find_state(lts, "B"), lts->edges[0].target);
  ck_assert_str_eq(everest_alphabet_text(lts->alphabet, lts->edges[0].label), "?e");
}
END_TEST

static const struct {
  const char *chart, *message;
} REFUSALS[] = {
    {"[*] --> A | state A { | [*] --> B", ":2: the block that begins here is never closed"},
    {"[*] --> A | }", ":2: this closes a block"},
    {"@startuml | [*] --> A", ":1: the block that begins here is never closed"},
    {"[*] --> A | note left of A | text", ":2: the block that begins here"},
    {"[*] --> A | /' text", ":2: the block that begins here"},
    {"@startuml | [*] --> A | @enduml | @startuml", ":4: a second diagram"},
    {"title T | A --> B | B --> A", ":2: the diagram has no initial state"},
    {"", ":1: the diagram has no initial state"},
    {"[*] --> P | state P { | A --> B | C --> B | }", ":2: P is entered, but has no initial state"},
    {"[*] --> A | class B", ":2: “class B” is not part of a state diagram"},
    {"[*] --> A | A -- B", ":2: this line does not point one way"},
    {"[*] --> A | A --> B : e [g / x", ":2: the brackets"},
    {"[*] --> A | A --> B : e / x [g]", ":2: a guard comes before"},
    {"[*] --> A | A : e / defer", ":2: deferred events"},
    {"[*] --> A | A : entry [g] / x", ":2: entry, exit and do take no guard"},
    {"[*] --> A | state r <<sdlreceive>>", ":2: “state r <<sdlreceive>>” is not"},
    {"[*] --> A | !include other.puml", ":2: only a local file of styles"},
    {"[*] --> A | !if x", ":2: PlantUML's preprocessor"},
    {"!define E go | [*] --> A | A --> A : E", ":3: E is a macro"},
    {"[*] --> c | state c <<choice>>", ":2: no transition leaves c"},
    {"state c <<choice>> | [*] --> c | c --> c", ":1: the transitions from c go round"},
    {"[*] --> A | A --> [H]", ":2: history belongs to a composite state"},
    {"[*] --> A | state A <<end>> | A --> B", ":3: no transition can leave"},
    {"[*] --> P | state P { | [*] --> A | -- | [*] --> B | B --> A | }", ":6: B and A are in"},
    {"[*] --> A | state P { | [*] --> A | }", ":3: the initial state A lies outside"},
    {"state P { | state A | } | state Q { | state A | }", ":5: A is already a state"},
    {"state f <<fork>> | [*] --> f | f --> A | f --> B", ":4: A and B cannot be active together"},
    {"state f <<fork>> | [*] --> f | f --> A : e | f --> B", ":3: the legs of a fork"},
};

START_TEST(refusals_name_the_line)
{
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(load_with(REFUSALS[_i].chart, &(EverestLabelOptions){0}, &error));
  assert_error_contains(error, REFUSALS[_i].message);
}
END_TEST

START_TEST(nesting_is_limited)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (int depth = 0; depth < EVEREST_CHART_MAX_NESTING + _i; depth++) {
    g_autofree char *open = g_strdup_printf("[*] --> S%d\nstate S%d {\n", depth, depth);
    g_string_append(g_string_prepend(text, open), "}\n");
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestLts) lts = load_with(text->str, &(EverestLabelOptions){0}, &error);
  if (_i)
    assert_error_contains(error, ":130: states are nested more than 64 deep");
  else
    assert_no_error(error);
}
END_TEST

START_TEST(states_have_the_users_names)
{
  g_autoptr(EverestLts) regions = load(REGIONS);
  ck_assert_uint_eq(everest_lts_find_state(regions, "P.{A, B}"), regions->initial);
  ck_assert(!everest_lts_is_transient(regions, everest_lts_find_state(regions, "P.{(end), C}")));
  ck_assert(everest_lts_is_transient(regions, everest_lts_find_state(regions, "B→C at !y")));
  g_autoptr(EverestLts) history = load(HISTORY);
  ck_assert_uint_ne(everest_lts_find_state(history, "P.B.D"), EVEREST_NONE);
  ck_assert_uint_ne(everest_lts_find_state(history, "Off [H: B, D]"), EVEREST_NONE);
}
END_TEST

START_TEST(notes_say_what_was_assumed)
{
  g_autoptr(EverestLts) lts = load("[*] --> A | A --> A : e [n > 0] | A --> A : f [ok] | "
                                   "A --> A : f [else] | A : do / work | A : some I/O here");
  assert_strings(
      lts->notes,
      "chart.puml: the activity on line 5 is read as an action that follows entry "
      "chart.puml: line 6 is read as a comment; for behaviour, write “on event / action” "
      "chart.puml: each of these guards may hold or not: [n > 0], [ok] "
      "chart.puml: all guards can be false for ?e in A, and the event is then consumed "
      "without effect; add a transition with [else]");
}
END_TEST

START_TEST(a_note_names_the_states_that_never_wait)
{
  g_autoptr(EverestLts) lts = load("[*] --> A | A --> B : e | A --> B | B --> A : e | B --> C : f");
  assert_strings(lts->notes, "chart.puml: the state A never takes its events, because a "
                             "transition without an event leaves it at once");
}
END_TEST

START_TEST(styles_may_be_included)
{
  write_file("style.iuml", "@startuml\nskinparam shadowing false\n@enduml\n");
  g_autoptr(EverestLts) lts = load("!include style.iuml | [*] --> A");
  write_file("style.iuml", "A --> B : e\n");
  ck_assert_ptr_null(load_with("!include style.iuml | [*] --> A", &(EverestLabelOptions){0}, NULL));
}
END_TEST

START_TEST(label_options_apply)
{
  const char *chart = "[*] --> A | A --> B : e / log, x";
  g_autoptr(EverestLts) hidden = load_with(chart, &(EverestLabelOptions){.internal = "log"}, NULL);
  g_autofree char *next = after(hidden, "?e");
  ck_assert_str_eq(next, "!x");
  g_autoptr(EverestLts) plain =
      load_with(chart, &(EverestLabelOptions){.type = EVEREST_MODEL_LTS}, NULL);
  ck_assert_int_eq(plain->alphabet->type, EVEREST_MODEL_LTS);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, charts_run_to_completion, 0, G_N_ELEMENTS(BEHAVIOURS));
  tcase_add_loop_test(tests, presentation_changes_nothing, 0, G_N_ELEMENTS(SPELLINGS));
  tcase_add_loop_test(tests, refusals_name_the_line, 0, G_N_ELEMENTS(REFUSALS));
  tcase_add_loop_test(tests, nesting_is_limited, 0, 2);
  tcase_add_loop_test(tests, prose_adds_no_labels, 0, G_N_ELEMENTS(READINGS));
  tcase_add_test(tests, states_have_the_users_names);
  tcase_add_test(tests, notes_say_what_was_assumed);
  tcase_add_test(tests, a_note_names_the_states_that_never_wait);
  tcase_add_test(tests, styles_may_be_included);
  tcase_add_test(tests, label_options_apply);
}
