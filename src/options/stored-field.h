/* The fields of all tabs, as projects, examples and settings store them: a GHashTable from a key
 * such as "ioco.tests" to text. Every table row with a `field` is one. */
#pragma once

#include "options/tables.h"

/* The values of "suite.target". */
typedef enum {
  EVEREST_STORED_TARGET_MODEL,
  EVEREST_STORED_TARGET_COMMAND,
  EVEREST_STORED_TARGET_CONNECT,
  EVEREST_STORED_TARGET_LISTEN,
  EVEREST_STORED_TARGET_EXPLORE,
  EVEREST_STORED_TARGET_HTTP,
  EVEREST_STORED_TARGET_LOG,
} EverestStoredTarget;

/* The fields that the command line takes as operands, or not at all. */
typedef struct {
  const char *model, *implementation, *multigraph, *suite_directory, *program, *log_path;
  gboolean compose, manual_labels, whole, start_command;
  EverestStoredTarget target;
  const char *const *model_buffers, *const *implementation_buffers;
} EverestSetupOptions;

extern const EverestOptionSpec everest_setup_table[]; /* EverestSetupOptions */

/* An empty table that owns its keys and values, or a copy of `fields`. */
GHashTable *everest_stored_fields_new(void);
GHashTable *everest_stored_fields_copy(GHashTable *fields);
/* Copies the entries of `overrides` into `fields`. */
void everest_stored_fields_merge(GHashTable *fields, GHashTable *overrides);
/* Compares by everest_stored_field_equal(). */
bool everest_stored_fields_equal(GHashTable *a, GHashTable *b);

/* The keys of all fields, in the order of the tabs. The array borrows them. */
GPtrArray *everest_stored_field_list_keys(void);
/* nullptr for an unknown key. */
const EverestOptionSpec *everest_stored_field_find(const char *key);
/* Returns true if `key` belongs to the model's setup, even in the table of a job that reads it. */
bool everest_stored_field_is_model_setup(const char *key);
/* Returns true if `key` is a path that a job writes to. */
bool everest_stored_field_is_output(const char *key);
/* The names of a CHOICE field's values by index; nullptr for other types. */
GStrv everest_stored_field_list_choices(const EverestOptionSpec *spec);
/* Returns true if both texts, which may be nullptr, give `key` the same value. */
bool everest_stored_field_equal(const char *key, const char *a, const char *b);

/* The paths in the text of the PATH field `key`. Relative ones are resolved against `directory`,
 * or the working directory for nullptr. */
GPtrArray *everest_stored_field_split_paths(const char *key, const char *text,
                                            const char *directory);

/* Clears the members of `labels` that the window hides for its model type and for `is_manual`. */
void everest_stored_labels_restrict(EverestLabelOptions *labels, bool is_manual);
