/* Tells behaviour from prose in a chart's text, and reports each reading that is a guess. */
#pragma once

#include "parser/statechart/behaviour.h"
#include "parser/statechart/statements.h"

/* What the other transitions of a chart show about one label. */
typedef struct {
  GHashTable *triggers;   /* "?event", for each event on a non-initial transition */
  bool has_conditions;    /* an event is a C condition, such as `a && b` */
  bool has_input_markers; /* a label begins with ? */
} EverestLabelContext;

void everest_label_context_init(EverestLabelContext *self, const EverestStatements *statements);
void everest_label_context_clear(EverestLabelContext *self);

/* Makes the lone output `!name` an event if the chart uses ! as negation. */
void everest_label_context_resolve_negation(const EverestLabelContext *self, const char *text,
                                            EverestBehaviour *behaviour);

typedef enum {
  EVEREST_DESCRIPTION_PROSE,
  EVEREST_DESCRIPTION_DOUBTFUL, /* prose, probably, but it looks a little like behaviour */
  EVEREST_DESCRIPTION_ENTRY,
  EVEREST_DESCRIPTION_EXIT,
  EVEREST_DESCRIPTION_ACTIVITY,
  EVEREST_DESCRIPTION_INTERNAL,
  EVEREST_DESCRIPTION_AMBIGUOUS_INTERNAL, /* `a/b`: a transition, probably */
} EverestDescriptionKind;

/* What one plain line in a state is. `body` receives the part for everest_behaviour_parse(). */
EverestDescriptionKind everest_description_classify(const EverestLabelContext *context,
                                                    const char *line, char **body);
/* Appends `line` to the behaviour `body`, and returns true, if it holds further actions. */
bool everest_description_append_actions(GString *body, const char *line);

/* The warning that `text` on `location` was read as `behaviour`. */
char *everest_behaviour_format_warning(const EverestBehaviour *behaviour, const char *text,
                                       EverestPlace location);
