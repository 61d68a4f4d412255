/* The log checker, for each kind of log, with and without sessions. */
#include "execution/log-check/log-check.h"
#include "parser/load.h"

#include <stdint.h>

static const char CHART[] = "@startuml\n[*] --> A\nA --> B : put(n: 0..9) / got(n)\n"
                            "B --> A : after(1s) / x\nB --> A : a / x\n@enduml\n";
static const char MAPPING[] = "[log-inputs]\nput(${n})=> (?<n>.*)\na=> a\n"
                              "[outputs]\n${reply}=< (?<reply>.*)\n";

static void check_log(const EverestLogCheckOptions *options, const uint8_t *data, size_t size)
{
  g_autoptr(EverestInput) input =
      everest_input_new_for_text("fuzz.log", (const char *)data, size, nullptr);
  g_autoptr(EverestLogResult) result = everest_log_result_new("fuzz.log");
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  if (everest_check_log_input(options, input, result, warnings, nullptr, &result->error) ==
      (result->error != nullptr))
    g_error("a log is either read or refused");
  if (result->unchecked_count > result->event_count)
    g_error("more events are unchecked than were read");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  const EverestLabelOptions labels = {};
  g_autoptr(EverestInput) chart_input =
      everest_input_new_for_text("m.puml", CHART, strlen(CHART), nullptr);
  g_autoptr(EverestSymbolicChart) chart =
      everest_symbolic_chart_try_read(chart_input, &labels, nullptr);
  g_autoptr(EverestInput) model_input =
      everest_input_new_for_text("m.puml", CHART, strlen(CHART), nullptr);
  g_autoptr(EverestSource) source =
      everest_model_open_input(model_input, &labels, nullptr, nullptr);
  g_autoptr(EverestMapping) mapping = everest_mapping_parse("m.ini", MAPPING, nullptr);
  g_autoptr(EverestPattern) session = everest_compile_session_regex("\\[(\\w*)\\]", nullptr);
  if (!chart || !source || !mapping || !session)
    g_error("the fixtures must be valid");
  for (int variant = 0; variant < 8; variant++)
    check_log(&(EverestLogCheckOptions){variant & 1 ? source : nullptr,
                                        variant & 1 ? nullptr : chart, &labels,
                                        variant & 2 ? mapping : nullptr,
                                        variant & 4 ? session : nullptr},
              data, size);
  return 0;
}
