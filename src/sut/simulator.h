/* Serves a model as a program, in either protocol. */
#pragma once

#include "model/source.h"
#include "sut/options.h"

typedef struct {
  guint32 seed;
  EverestProtocol protocol;
  const char *reset; /* the line that returns it to the initial state, or null */
  /* Optional: called for each line that is no input of the model. */
  void (*complain)(const char *sentence);
} EverestPlayOptions;

/* Serves an IOLTS until `read_fd` ends. It ignores an input that the model does not enable. */
gboolean everest_serve_model(EverestSource *model, int read_fd, int write_fd,
                             const EverestPlayOptions *options, EverestBudget *budget,
                             GError **error);

struct EverestSymbolicModel;
/* The same for a chart with data. Its time events are timers, and no inputs. */
gboolean everest_serve_chart(struct EverestSymbolicModel *model, int read_fd, int write_fd,
                             const EverestPlayOptions *options, EverestBudget *budget,
                             GError **error);
