/* The words for suites and their tests, shared by every output and the window. */
#pragma once

#include "execution/target.h"
#include "generation/suite.h"
#include "report/report.h"

/* "1,024", "3.1e47", or for an estimate "≈1e52000". */
char *everest_suite_size_text(const EverestSuiteSize *size);
/* Adds "total_tests" and "total_tests_log10". */
void everest_suite_size_json(const EverestSuiteSize *size, JsonBuilder *json);

/* The test's way and, for a test purpose, what is forbidden after it: "?b, then not !x". */
char *everest_test_text(const EverestTest *test);
/* A line for each step on the test's way, IN, OUT or QUIET, and one for each interaction. */
void everest_test_write_steps(const EverestTest *test, EverestText *text);

/* What the guarantee of a complete suite means for a partial specification. */
const char *everest_get_partial_guarantee_sentence(void);

/* As machine output spells it. */
const char *everest_verdict_name(EverestVerdict verdict);
/* Translated. */
const char *everest_verdict_word(EverestVerdict verdict);
/* Why a test failed or was inconclusive; for a pass, what it tried. */
char *everest_test_result_sentence(const EverestTestResult *result, gboolean live);

typedef EverestCounterexample EverestDeviation;

/* "After ?a the model allows only !x, but the program answered !y." */
char *everest_deviation_sentences(const EverestDeviation *self, gboolean live);
/* Adds "trace", "allowed" and "observed", and the paths that it has. */
void everest_counterexample_write_json(const EverestCounterexample *self, JsonBuilder *json);
/* "It refuses inputs that the model offers, first ?b after ?a." */
char *everest_format_refusal(const char *input, const GPtrArray *trace);
