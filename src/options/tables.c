#include "options/tables.h"

#include "generation/complete/complete.h"
#include "generation/cover/cover.h"
#include "jobs/check-log.h"
#include "jobs/check.h"
#include "jobs/explore.h"
#include "jobs/learn.h"
#include "jobs/live-test.h"
#include "jobs/run.h"

static_assert(EVEREST_MODEL_LTS == 1 && EVEREST_RELATION_UIOCO == 1, "a FLAG sets these values");

#define LABEL(type, member) EVEREST_OPTION(type, EverestLabelOptions, member)
const EverestOptionSpec everest_label_table[] = {
    {"lts", nullptr, N_("Labels have no direction"), LABEL(FLAG, type), .field = "labels.lts"},
    {"inputs", "LIST", N_("Input labels, gates or * patterns, separated by commas"),
     LABEL(TEXT, inputs), .field = "labels.inputs", .separator = ","},
    {"outputs", "LIST", N_("Output labels; with only one list, the rest is the other direction"),
     LABEL(TEXT, outputs), .field = "labels.outputs", .separator = ","},
    {"io", "FILE", N_("Take directions from a TGV .io file"), LABEL(PATH, io_file),
     .field = "labels.io"},
    {"internal", "LIST", N_("Internal labels, in place of tau and i"), LABEL(TEXT, internal),
     .field = "labels.internal", .separator = ","},
    {"silent", "LIST", N_("Mealy outputs that mean “nothing”"), LABEL(TEXT, silent),
     .field = "labels.silent", .separator = ","},
    {},
};

#define ALLOW_REFUSALS \
  "allow-refusals", nullptr, N_("Let an implementation pass although it refuses inputs")

#define CHECK(type, member) EVEREST_OPTION(type, EverestCheckOptions, member)
#define TESTS                                                                         \
  "tests", "N", N_("List this many test cases (default: 10)"), CHECK(INTEGER, tests), \
      .range = {1, EVEREST_MAX_TEST_CASES}, .default_value = EVEREST_DEFAULT_TEST_CASES
#define DISTINCT \
  "distinct", nullptr, N_("List one test case for each different fault"), CHECK(FLAG, distinct)

const EverestOptionSpec everest_ioco_table[] = {
    {"uioco", nullptr, N_("Follow only inputs that the model surely accepts"),
     CHECK(FLAG, relation), .field = "ioco.uioco"},
    {"input-enable", nullptr, N_("Let the implementation ignore the inputs that it lacks"),
     CHECK(FLAG, input_enable), .field = "ioco.input-enable"},
    {ALLOW_REFUSALS, CHECK(FLAG, allow_refusals), .field = "ioco.allow-refusals"},
    {TESTS, .field = "ioco.tests"},
    {DISTINCT, .field = "ioco.distinct"},
    {},
};

const EverestOptionSpec everest_language_table[] = {
    {"desirable", "RE", N_("Traces in D are faults when the model lacks them"),
     CHECK(TEXT, desirable), .field = "language.desirable", .separator = "|"},
    {"undesirable", "RE", N_("Traces in F are faults when the model has them"),
     CHECK(TEXT, undesirable), .field = "language.undesirable", .separator = "|"},
    {TESTS, .field = "language.tests"},
    {DISTINCT, .field = "language.distinct"},
    {},
};

#define GENERATE(type, member) EVEREST_OPTION(type, EverestGenerateOptions, member)
const EverestOptionSpec everest_generate_table[] = {
    {"out", "DIR", N_("The folder to write the suite to"), GENERATE(PATH, output_directory),
     .field = "suite.out"},
    {"method", "NAME", N_("multigraph (default), complete, cover or purpose"),
     GENERATE(CHOICE, request.method), .field = "suite.method",
     .choices = "multigraph|complete|cover|purpose"},
    {"max-states", "M", N_("multigraph: the most states of an IUT (default: the specification's)"),
     GENERATE(INTEGER, request.max_states), .field = "suite.max-states", .range = {1, G_MAXUINT32},
     .required_choice = "multigraph"},
    {"tests", "N", N_("multigraph: how many test purposes to write (default: 10)"),
     GENERATE(INTEGER, request.purposes), .field = "suite.tests", .range = {0, G_MAXINT64},
     .default_value = EVEREST_DEFAULT_TEST_PURPOSES, .required_choice = "multigraph"},
    {"extra-states", "K", N_("complete: how many more states an IUT may have (default: 1)"),
     GENERATE(INTEGER, request.extra_states), .field = "suite.extra-states", .range = {0, G_MAXINT},
     .default_value = EVEREST_DEFAULT_EXTRA_STATES, .required_choice = "complete"},
    {"depth", "N", N_("cover: take every sequence of N consecutive transitions (default: 1)"),
     GENERATE(INTEGER, request.depth), .field = "suite.depth",
     .range = {1, EVEREST_MAX_COVER_DEPTH}, .default_value = 1, .required_choice = "cover"},
    {"purpose", "FILE", N_("purpose: the model whose ACCEPT loops mark the goal"),
     GENERATE(PATH, request.purpose), .field = "suite.purpose", .required_choice = "purpose"},
    {"complete-graph", nullptr, N_("purpose: every test case in one graph"),
     GENERATE(FLAG, request.complete_graph), .field = "suite.complete-graph",
     .required_choice = "purpose"},
    {"format", "NAME", N_("cover: everest (default), or graphwalker to write offline paths too"),
     GENERATE(CHOICE, request.format), .field = "suite.format", .choices = "everest|graphwalker",
     .required_choice = "cover"},
    {"buffer", "CONNECTION=N", N_("Queue up to N events each way on a connection; may be repeated"),
     GENERATE(LIST, request.buffers), .field = "model.buffer"},
    {"list", "N", N_("How many tests to print (default: 20; none for complete)"),
     GENERATE(INTEGER, request.listed), .range = {0, G_MAXINT}, .default_value = 20},
    {"dry-run", nullptr, N_("Show the suite's size, and write nothing"), GENERATE(FLAG, dry_run)},
    {},
};

static bool parse_shard(const char *text, void *member, GError **error)
{
  EverestSelection *selection = member;
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  guint64 shard, shards;
  if (!parts[0] || !parts[1] ||
      !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXUINT, &shards, nullptr) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, shards, &shard, nullptr))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("“%s” is not a shard; write I/N with I from 1 to N, such as 2/8"),
                             text);
  selection->shard = (guint)shard;
  selection->shards = (guint)shards;
  return true;
}

#define RUN(type, member) EVEREST_OPTION(type, EverestRunOptions, member)
const EverestOptionSpec everest_run_table[] = {
    {"tests", "N", N_("Run only the first N tests"), RUN(INTEGER, selection.tests),
     .range = {1, G_MAXINT64}},
    {"keep-going", nullptr, N_("Go on after a fault"), RUN(FLAG, keep_going),
     .field = "suite.keep-going"},
    {ALLOW_REFUSALS, RUN(FLAG, allow_refusals), .field = "suite.allow-refusals"},
    {"shard", "I/N", N_("Run every Nth test, from the Ith on"), RUN(CUSTOM, selection),
     .parse = parse_shard},
    {},
};

static bool parse_percentage(const char *text, void *member, GError **error)
{
  if (!g_regex_match_simple("^\\s*(100([.,]0+)?|[0-9]{1,2}([.,][0-9]+)?)\\s*%?\\s*$", text,
                            G_REGEX_RAW, 0))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("“%s” is not a percentage from 0 to 100"), text);
  g_autofree char *number = g_strdelimit(g_strdup(text), ",", '.');
  *(double *)member = g_ascii_strtod(number, nullptr);
  return true;
}

#define GATE(type, member) EVEREST_OPTION(type, EverestGateOptions, member)
const EverestOptionSpec everest_gate_table[] = {
    {"min-coverage", "PERCENT", N_("Pass only if this share of the transitions is covered"),
     GATE(CUSTOM, min_coverage), .field = "suite.min-coverage", .parse = parse_percentage},
    {"known-faults", "FILE", N_("Report the faults in this file, but do not fail for them"),
     GATE(PATH, known_faults_path), .field = "suite.known-faults"},
    {"write-known-faults", "FILE", N_("Go on after faults, and write them for --known-faults"),
     GATE(PATH, known_faults_output_path), .field = "suite.write-known-faults"},
    {},
};

#define LIVE(type, member) EVEREST_OPTION(type, EverestLiveOptions, member)
const EverestOptionSpec everest_live_table[] = {
    {"command", "CMD", N_("Start the program with this shell command"), LIVE(TEXT, command),
     .field = "live.command"},
    {"connect", "HOST:PORT", N_("Connect to the program by TCP"), LIVE(TEXT, connect),
     .field = "live.connect"},
    {"listen", "[ADDRESS:]PORT",
     N_("Let the program connect, on loopback unless an address is given"), LIVE(TEXT, listen),
     .field = "live.listen"},
    {"http", "URL", N_("Send each input as a request to this HTTP or HTTPS address"),
     LIVE(TEXT, http), .field = "live.http"},
    {"map", "FILE", N_("Translate between labels and messages with this mapping file"),
     LIVE(PATH, map), .field = "live.map"},
    {"synchronous", nullptr, N_("Each input gets exactly one output, so no silence is awaited"),
     LIVE(FLAG, synchronous), .field = "live.synchronous"},
    {"protocol", "lines|torx", N_("What the program speaks (default: lines)"),
     LIVE(CHOICE, protocol), .field = "live.protocol", .choices = "lines|torx"},
    {"quiescence", "MS", N_("No output for this long is silence (default: 500)"),
     LIVE(INTEGER, quiescence_ms), .field = "live.quiescence", .range = {1, EVEREST_MAX_WAIT_MS},
     .default_value = EVEREST_DEFAULT_QUIESCENCE_MS},
    {"quiescence-after", "LABEL=MS", N_("Another time after one label; may be repeated"),
     LIVE(LIST, quiescence_after), .field = "live.quiescence-after"},
    {"startup", "MS", N_("How long the program may take to start (default: 5000)"),
     LIVE(INTEGER, startup_ms), .field = "live.startup", .range = {1, EVEREST_MAX_WAIT_MS},
     .default_value = EVEREST_DEFAULT_STARTUP_MS, .zero_if_unset = true},
    {"grace", "MS", N_("How long to look for a last output or a crash after a test (default: 20)"),
     LIVE(INTEGER, grace_ms), .field = "live.grace", .range = {1, EVEREST_MAX_WAIT_MS},
     .default_value = EVEREST_DEFAULT_GRACE_MS, .zero_if_unset = true},
    {"patient", nullptr, N_("Await silence before every input"), LIVE(FLAG, patient),
     .field = "live.patient"},
    {"reset", "LINE", N_("Send this line between tests, in place of a fresh start"),
     LIVE(TEXT, reset), .field = "live.reset"},
    {"reset-reply", "LINE", N_("The line with which the program answers a reset"),
     LIVE(TEXT, reset_reply), .field = "live.reset-reply"},
    {"log", "FILE", N_("Write every step, with its time"), LIVE(PATH, log), .field = "live.log"},
    {"jobs", "N", N_("Run this many copies of the program"), LIVE(INTEGER, jobs),
     .field = "live.jobs", .range = {1, EVEREST_MAX_JOBS}, .default_value = 1},
    {},
};

#define WALK(type, member) EVEREST_OPTION(type, EverestWalkOptions, member)
const EverestOptionSpec everest_walk_table[] = {
    {"steps", "N", N_("How many inputs and observations to make (default: 1000)"),
     WALK(INTEGER, steps), .field = "live.steps", .range = {1, G_MAXUINT32},
     .default_value = EVEREST_DEFAULT_STEPS},
    {"seed", "S", N_("Make the same choices as before (default: new ones)"), WALK(SEED, seed),
     .field = "live.seed", .default_value = 1},
    {"keep-going", nullptr, N_("After a fault, reset the program and go on"),
     WALK(FLAG, keep_going)},
    {ALLOW_REFUSALS, WALK(FLAG, allow_refusals)},
    {"shorten", "SECONDS", N_("Spend at most this long shortening a failing trace (default: 20)"),
     WALK(SECONDS, shorten_seconds), .default_value = EVEREST_DEFAULT_SHORTEN_SECONDS},
    {},
};

#define CHECK_LOG(type, member) EVEREST_OPTION(type, EverestCheckLogRequest, member)
const EverestOptionSpec everest_check_log_table[] = {
    {"map", "FILE", N_("Translate the log's lines into labels with this mapping file"),
     CHECK_LOG(PATH, map), .field = "live.map"},
    {"session", "REGEX", N_("Split interleaved sessions by this expression's first group"),
     CHECK_LOG(TEXT, session), .field = "log.session"},
    {},
};

#define EXPLORE(type, member) EVEREST_OPTION(type, EverestExploreRequest, member)
const EverestOptionSpec everest_explore_table[] = {
    {"delivery", "ORDER", N_("unordered (default), or fifo: one sender's messages arrive in order"),
     EXPLORE(CHOICE, options.delivery), .field = "explore.delivery", .choices = "unordered|fifo"},
    {"keep-going", nullptr, N_("Go on after a fault"), EXPLORE(FLAG, options.keep_going),
     .field = "explore.keep-going"},
    {"define", "N=6", N_("Override a constant"), EXPLORE(LIST, defines), .field = "explore.defines",
     .short_name = 'D'},
    {"algorithm", "NAME", N_("reduced (default), or simple: also run equivalent schedules"),
     EXPLORE(CHOICE, options.algorithm), .field = "explore.algorithm", .choices = "reduced|simple"},
    {"max-steps", "N", N_("Stop a process after this many steps (default: 1000000)"),
     EXPLORE(INTEGER, options.max_steps), .range = {1, G_MAXINT64},
     .default_value = EVEREST_MPIL_DEFAULT_STEPS},
    {"save", "DIR", N_("Save the faults and the generated tests in a new folder"),
     EXPLORE(PATH, save_folder)},
    {"replay", "FILE", N_("Run one saved fault or test again"), EXPLORE(PATH, replay)},
    {"out", "FILE.aut", N_("Write the program's behaviour as a model"), EXPLORE(PATH, model_path)},
    {},
};

#define LEARN(type, member) EVEREST_OPTION(type, EverestLearnRequest, member)
const EverestOptionSpec everest_learn_table[] = {
    {"out", "FILE.dot", N_("Write the learned model"), LEARN(PATH, output_path)},
    {"reference", "MODEL", N_("A specification or an earlier version, which saves queries"),
     LEARN(PATH, reference.path)},
    {"extra-states", "K", N_("The result is exact for up to K more states (default: 1)"),
     LEARN(INTEGER, extra_states), .field = "learn.extra-states", .range = {0, G_MAXINT},
     .default_value = EVEREST_DEFAULT_EXTRA_STATES},
    {"max-cost", "N", N_("Stop before inputs plus resets exceed N"), LEARN(INTEGER, max_cost),
     .field = "learn.max-cost", .range = {1, G_MAXINT64}},
    {"state-limit", "N", N_("Stop at this many states (default: 5000)"),
     LEARN(INTEGER, state_limit), .field = "learn.state-limit", .range = {1, G_MAXINT},
     .default_value = EVEREST_DEFAULT_STATE_LIMIT},
    {"cache", "FILE", N_("Keep the observations, so that a later run resumes"),
     LEARN(PATH, cache_path), .field = "learn.cache"},
    {"seed", "S", N_("Make the same choices as before (default: new ones)"), LEARN(SEED, seed),
     .default_value = 1},
    {},
};

#define LEARN_SETUP(type, member) EVEREST_OPTION(type, EverestLearnSetup, member)
const EverestOptionSpec everest_learn_setup_table[] = {
    {"target", LEARN_SETUP(CHOICE, target), .field = "learn.target",
     .choices = "command|connect|listen|http"},
    {"inputs", LEARN_SETUP(TEXT, inputs), .field = "learn.inputs"},
    {"ignore-model", LEARN_SETUP(FLAG, ignores_model), .field = "learn.ignore-model"},
    {},
};
