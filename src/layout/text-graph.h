/* Models whose labels are arbitrary text, for views that are not themselves behaviour. */
#pragma once

#include "model/builder.h"

/* As everest_builder_finish(), where each label in `builder` is an index in `texts`. An empty text
 * becomes τ. */
EverestLts *everest_builder_finish_with_texts(EverestBuilder *builder, const GPtrArray *texts,
                                              EverestStateId initial);
