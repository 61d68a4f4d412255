/* The parsed form of a mapping file, for this folder and the adapters that apply it. */
#pragma once

#include "sut/mapping/mapping.h"
#include "sut/mapping/pattern.h"
#include "sut/options.h"

constexpr guint EVEREST_MAX_KEY_VALUES = 32;

typedef enum {
  EVEREST_PART_LITERAL,
  EVEREST_PART_VALUE,       /* ${name} */
  EVEREST_PART_ENVIRONMENT, /* ${env:NAME} */
} EverestPartKind;

typedef struct {
  EverestPartKind kind;
  GString *text; /* the bytes, or the name */
  guint group;   /* in the key of an expression: the value's capture group */
} EverestPart;

EVEREST_DEFINE_VEC(EverestTemplate, EverestPart);

/* One KEY=VALUE entry. */
typedef struct {
  guint line;
  char *key;
  EverestTemplate label;   /* the key, where it is a label */
  EverestTemplate message; /* the value, where it is sent */
  EverestPattern
      *pattern;    /* the value where it is an expression; else an input's key with values */
  char *input_key; /* of a header in [headers KEY]; or null */
} EverestRule;

struct EverestMapping {
  char *path;
  GPtrArray *rules[EVEREST_MAPPING_SECTION_COUNT];
  GHashTable *plain_inputs; /* from each key without values to its rule */
  GHashTable *environment;  /* from each variable that is set to its value */
  GPtrArray *secrets;       /* those values, and their escaped forms */
  const char *line_end;
  char *closed;                /* the label, without a marker; or null */
  const EverestRule *teardown; /* or null */
  GPtrArray *connections;      /* their names */
  bool reconnects;
  bool declares_connections; /* otherwise they are the prefixes of the keys */
};

struct EverestMatcher {
  EverestMapping *mapping;
  EverestMatchState *state;
  GString *label, *masked_line;
  EverestMessage message;
  char unique[17]; /* the value of ${unique} */
};

/* Without entries. */
EverestMapping *everest_mapping_new(const char *path);

/* Returns the index of the value `name` among those of `template`, or EVEREST_NONE. */
guint everest_template_find_value(const EverestTemplate *template, const char *name);
/* Returns the index of the connection that `name`, a label without a marker, is on; or
 * EVEREST_NONE. */
guint everest_mapping_find_connection(const EverestMapping *self, const char *name);

/* The number of named connections. Prefixes of keys name them only where several can be opened. */
guint everest_mapping_count_connections(const EverestMapping *self,
                                        const EverestLiveOptions *options);

/* Appends `text` as the contents of a JSON string. */
void everest_append_json_escaped(GString *json, const char *text);
/* Overwrites with NUL the bytes of `text` that belong to a secret.
 * `original` has the same bytes. Returns whether there are any. */
bool everest_mapping_erase_secrets(const EverestMapping *self, const char *original, GString *text);
/* Adds `value` and its escaped forms to the secrets. Returns false if it is too short to mask. */
bool everest_mapping_add_secret(EverestMapping *self, const char *value);

void everest_matcher_renew_unique(EverestMatcher *self);
bool everest_matcher_has_input(EverestMatcher *self, const char *input);
/* A message that no label stands for: `rule`, such as the teardown, or else `text` as it is. */
const EverestMessage *everest_matcher_build_message(EverestMatcher *self, const EverestRule *rule,
                                                    const char *text, bool is_http, GError **error);
