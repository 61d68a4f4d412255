/* Guards over the integer variables x and y, the Boolean variable b and the parameter p. */
#pragma once

#include "expression/evaluator.h"
#include "support/support.h"

/* Parses `text` as if it were at chart.puml:7:20. */
EverestExpression *parse_guard(const char *text, GError **error);
