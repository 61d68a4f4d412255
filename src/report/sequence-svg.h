/* A fault as a sequence chart, in SVG for an HTML page. */
#pragma once

#include "verification/counterexample.h"

/* Of a long trace it shows the last steps. `tested` names the second lifeline. */
char *everest_fault_format_svg(const EverestCounterexample *fault, const char *tested);
