/* The mapper of a mapping file. */
#pragma once

#include "sut/mapper.h"
#include "sut/mapping/mapping.h"

/* Labels name their connection only if `connection_count` is not 0. Borrows `options`. */
EverestMapper *everest_file_mapper_new(const EverestLiveOptions *options,
                                       const EverestMapping *mapping, guint connection_count);
