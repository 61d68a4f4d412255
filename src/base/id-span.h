#pragma once

#include "base/vec.h"

static inline bool everest_id_span_contains(EverestIdSpan span, guint32 id)
{
  for (gsize i = 0; i < span.len; i++)
    if (span.data[i] == id)
      return true;
  return false;
}
