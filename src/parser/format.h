/* The registry of model formats. */
#pragma once

#include "base/input.h"
#include "parser/load.h"
#include "parser/statechart/chart.h"

#include <stdio.h>

constexpr gsize EVEREST_PROBE_BYTES = 64 << 10;

typedef enum {
  EVEREST_PROBE_NONE,
  EVEREST_PROBE_WEAK, /* the prefix may also occur in another format */
  EVEREST_PROBE_STRONG,
} EverestProbeScore;

typedef struct EverestFormat {
  const char *name;
  const char *extensions[5]; /* NULL-terminated */
  EverestProbeScore (*probe)(const char *prefix);

  /* Exactly one is set: for explicit transitions, a next-state function, or a statechart. */
  EverestLts *(*read)(EverestInput *, const EverestLabelOptions *, EverestBudget *, GError **);
  EverestSource *(*open)(EverestInput *, const EverestLabelOptions *, EverestBudget *, GError **);
  EverestChartBuildFunc build_chart;

  /* Optional. */
  gboolean (*write)(FILE *, const EverestLts *, bool cadp, EverestBudget *, GError **);
  void (*check_portability)(const EverestLts *, const char *path, GPtrArray *warnings);
  guint64 (*locate_label)(const char *text, const EverestLabel *); /* default: text search */
  gboolean (*ignores_case)(const GPtrArray *spellings);
  bool may_be_infinite;
  bool has_generic_extension; /* most files with it are no models */
  /* The entry that reads this content, which is not consumed; nullptr on a read error. */
  const struct EverestFormat *(*select_dialect)(EverestInput *, GError **);
} EverestFormat;

/* X(name) registers everest_name_format. The earlier wins a tie of probes. */
#define EVEREST_FORMATS(X) \
  X(aut) X(dot) X(plantuml) X(lotos) X(mermaid) X(graphwalker) X(yed) X(markdown)

#define EVEREST_DECLARE_FORMAT(name) extern const EverestFormat everest_##name##_format;
EVEREST_FORMATS(EVEREST_DECLARE_FORMAT)
EVEREST_DECLARE_FORMAT(graphml) /* a dialect of yEd */

/* NULL-terminated. */
extern const EverestFormat *const everest_formats[];

/* By the extension of `path`; nullptr if it is unknown. */
const EverestFormat *everest_format_find(const char *path);
/* The text that the probe of `format`, which may be nullptr, needs. It is not consumed. */
char *everest_format_peek(const EverestFormat *format, EverestInput *input, GError **error);
/* By extension and by content, which is not consumed. Returns nullptr on a read error. */
const EverestFormat *everest_format_detect(EverestInput *input, GError **error);

/* everest_model_load() for a file, a pipe or a buffer. */
EverestLts *everest_model_read(EverestInput *input, const EverestLabelOptions *labels,
                               EverestBudget *budget, GError **error);
/* The same for everest_model_open(). */
EverestSource *everest_model_open_input(EverestInput *input, const EverestLabelOptions *labels,
                                        EverestBudget *budget, GError **error);

/* Fails unless `path` names a writable format. The message also lists `other_extensions`. */
bool everest_model_check_output(const char *path, const char *other_extensions, GError **error);
/* `cadp` selects CADP's dialect of .aut. */
gboolean everest_model_save(const EverestLts *lts, const char *path, gboolean cadp,
                            GPtrArray *warnings, EverestBudget *budget, GError **error);
