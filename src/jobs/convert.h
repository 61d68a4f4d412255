/* Writes a model in another notation or as a picture, perhaps reduced first. */
#pragma once

#include "automata/facts.h"
#include "automata/reduce.h"
#include "jobs/model-input.h"
#include "layout/options.h"

/* What a picture shows. */
typedef enum {
  EVEREST_CONVERT_VIEW_WRITTEN, /* a chart as drawn; any other model by its states */
  EVEREST_CONVERT_VIEW_UNFOLDED,
  EVEREST_CONVERT_VIEW_OVERVIEW,
} EverestConvertView;

typedef struct {
  EverestModelInput model;
  const EverestLabelOptions *labels;
  const char *output; /* its extension chooses the format */
  gboolean reduce;
  EverestReduction reduction;
  gboolean cadp;
  gboolean lattest;              /* directions are written as the suffixes _i and _o */
  EverestPictureOptions picture; /* these two need a picture as `output` */
  const char *focus;             /* a state's name, or NULL */
  EverestConvertView view;
} EverestConvertRequest;

typedef struct {
  char *output;
  gboolean reduced;
  EverestModelSize read, written;
  guint32 processes; /* in LOTOS; 0 in any other notation */
  GPtrArray *warnings;
} EverestConversion;

EverestConversion *everest_convert_run(const EverestConvertRequest *request, EverestBudget *budget,
                                       GError **error);
void everest_conversion_free(EverestConversion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestConversion, everest_conversion_free)
