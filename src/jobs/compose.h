/* Composes communicating components: `compose`, and wherever a model is a list of components. */
#pragma once

#include "automata/compose/composition.h"
#include "jobs/model-input.h"

/* Everything is borrowed for the call. */
typedef struct {
  const EverestModelInput *components;
  gsize component_count; /* at least one */
  const EverestLabelOptions *labels;
  const char *output;         /* the file to write the composition to, or NULL */
  const char *const *buffers; /* "CONNECTION=N", NULL-terminated; or NULL */
} EverestComposeRequest;

typedef struct {
  EverestNetwork *network;
  EverestComposition *composition; /* its model's `path` is "transmitter + timer" */
  char *output;
  GPtrArray *warnings; /* the components' notes, and events that are never received */
} EverestComposeResult;

/* A deadlock is a result, not an error. An error in a component blames "specification". */
EverestComposeResult *everest_compose(const EverestComposeRequest *request, EverestBudget *budget,
                                      GError **error);
void everest_compose_result_free(EverestComposeResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestComposeResult, everest_compose_result_free)
