/* The requirements that a suite or a run covers. Both lists are NULL if the model has none. */
#pragma once

#include "report/report.h"

/* Appends nothing for a model without requirements. */
void everest_requirements_add_sentences(const GPtrArray *covered, const GPtrArray *uncovered,
                                        GPtrArray *sentences);
void everest_requirements_write_json(const GPtrArray *covered, const GPtrArray *uncovered,
                                     JsonBuilder *json);
