/* A mapping file: templates that turn input labels into messages, and expressions that turn lines
 * into labels. Labels are texts, such as "?set(1)" and "!250". */
#pragma once

#include "base/budget.h"
#include "model/alphabet.h"
#include "sut/message.h"

/* Immutable; threads may share it, each with a matcher of its own. */
typedef struct EverestMapping EverestMapping;

typedef enum {
  EVEREST_MAPPING_INPUTS,
  EVEREST_MAPPING_OUTPUTS,
  EVEREST_MAPPING_LOG_INPUTS,
  EVEREST_MAPPING_IGNORED,
  EVEREST_MAPPING_CONTINUED,
  EVEREST_MAPPING_HEADERS,
  EVEREST_MAPPING_CONNECTION,
  EVEREST_MAPPING_SECTION_COUNT,
} EverestMappingSection;

/* Both read the `${env:NAME}` values. An error has the line, and blames "map". */
EverestMapping *everest_mapping_load(const char *path, EverestBudget *budget, GError **error);
EverestMapping *everest_mapping_parse(const char *path, const char *text, GError **error);
EverestMapping *everest_mapping_ref(const EverestMapping *self);
void everest_mapping_unref(EverestMapping *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestMapping, everest_mapping_unref)

/* The keys of `section` in file order, without markers: "EHLO", "set(${value})". */
GPtrArray *everest_mapping_list_keys(const EverestMapping *self, EverestMappingSection section);
/* The texts of the inputs that take no value, on each connection: "?EHLO", "?a.publish". */
GPtrArray *everest_mapping_list_inputs(const EverestMapping *self);
/* Fails if an input of `alphabet` has no entry in [inputs]. Time events need none. */
bool everest_mapping_check_alphabet(const EverestMapping *self, const EverestAlphabet *alphabet,
                                    GError **error);
/* The same for an input of a chart that is not unfolded: `event`, such as "?set", with its values.
 */
bool everest_mapping_check_event(const EverestMapping *self, const char *event, guint value_count,
                                 GError **error);
/* Fails if a variable is unset or, with `is_http`, an input is no request. Logs need neither. */
bool everest_mapping_check_messages(const EverestMapping *self, bool is_http, GError **error);
/* Replaces each environment value in `text` by "***", also where it is escaped. */
void everest_mapping_mask_secrets(const EverestMapping *self, GString *text);
/* The same for a part of a longer text, which may begin or end within such a value. */
void everest_mapping_mask_excerpt(const EverestMapping *self, GString *text);

/* Applies a mapping, for one thread. Its results are borrowed until its next call. */
typedef struct EverestMatcher EverestMatcher;

EverestMatcher *everest_matcher_new(const EverestMapping *mapping);
void everest_matcher_free(EverestMatcher *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestMatcher, everest_matcher_free)

typedef enum {
  EVEREST_LINE_LABEL,     /* `label` is set */
  EVEREST_LINE_IGNORED,   /* by [ignored] */
  EVEREST_LINE_UNMATCHED, /* a program's line is then itself the output; a log's is skipped */
  EVEREST_LINE_ERROR,     /* an expression reached its limit: an "undecided" error is set */
} EverestLineKind;

/* Tries [ignored], then [outputs]. `line` has `length` bytes of any value, and no line end.
 * `connection` names the one that carried it, or is null. */
EverestLineKind everest_matcher_abstract_output(EverestMatcher *self, const char *connection,
                                                const char *line, gsize length, const char **label,
                                                GError **error);
/* Tries [ignored], then [log-inputs], which gives "?a", then [outputs], which gives "!x". */
EverestLineKind everest_matcher_abstract_log_line(EverestMatcher *self, const char *line,
                                                  gsize length, const char **label, GError **error);
/* LABEL if [continued] joins `line` to the next one; otherwise UNMATCHED or ERROR. */
EverestLineKind everest_matcher_match_continued(EverestMatcher *self, const char *line,
                                                gsize length, GError **error);

/* Fails if `input` has no entry, or a value cannot be sent safely. */
const EverestMessage *everest_matcher_concretize_input(EverestMatcher *self, const char *input,
                                                       bool is_http, GError **error);
