/* Translates between label texts and the messages that a program exchanges. */
#pragma once

#include "sut/mapping/mapping.h"
#include "sut/observation.h"
#include "sut/options.h"

/* The first member of each mapper. Results are borrowed until the next call. */
typedef struct EverestMapper EverestMapper;
struct EverestMapper {
  /* Both return null on an error. */
  const EverestMessage *(*concretize_input)(EverestMapper *self, const char *input, GError **error);
  /* For `text` as it is, which is no label; or, if that is null, for the mapping's teardown. */
  const EverestMessage *(*concretize_text)(EverestMapper *self, const char *text, GError **error);
  /* OUTPUT, NONE for a line that is no output, or ERROR. A null `line` is the mapping's `closed`.
   */
  EverestObservation (*abstract_output)(EverestMapper *self, guint connection, const char *line,
                                        GError **error);
  /* For a peer that reports the input that it applied. Null if `message` names none. */
  const char *(*abstract_input)(EverestMapper *self, const char *message);
  /* Optional knowledge: the labels of the tests that follow. */
  void (*set_alphabet)(EverestMapper *self, const EverestAlphabet *alphabet);
  void (*free)(EverestMapper *self);
  /* Optional: as abstract_output(), for lines whose continuation has not come. */
  EverestObservation (*end_partial_output)(EverestMapper *self, GError **error);
  void (*begin_connection)(EverestMapper *self); /* optional */
  const EverestMapping *mapping;                 /* null if messages are labels */
  GPtrArray *unused_hidden_entries; /* that have hidden no output so far; may be null */
  bool keeps_long_outputs;          /* unknown ones are not shortened; set it before the alphabet */
};

/* Messages are the labels themselves, and `options->hidden` lists the outputs to ignore. Once it
 * has an alphabet, they are spelt as in the model's file too. */
EverestMapper *everest_label_mapper_new(const EverestLiveOptions *options);

/* The message for `label` in `protocol`. */
const char *everest_label_get_message(const EverestLabel *label, EverestProtocol protocol);
/* From each message that names a label of `kind` to its EverestLabel, borrowed from `alphabet`. */
GHashTable *everest_index_label_messages(const EverestAlphabet *alphabet, EverestLabelKind kind);

/* Sets `compact` to the label `text` without the spaces around its values, and returns its text. */
const char *everest_remove_value_spaces(const char *text, GString *compact);
