/* An option, declared once for the command line, the window and stored settings. A table of options
 * is an array that ends with `{}`; its rows describe members of one request struct. */
#pragma once

#include "base/error.h"
#include "base/i18n.h"

typedef enum : guint8 {
  EVEREST_OPTION_FLAG,    /* sets a gboolean or an enum to 1 */
  EVEREST_OPTION_INTEGER, /* 32 or 64 bits */
  EVEREST_OPTION_SEED,    /* any 64-bit number, folded to 32 bits */
  EVEREST_OPTION_SECONDS, /* double */
  EVEREST_OPTION_CHOICE,  /* an enum; stored settings hold its index */
  EVEREST_OPTION_TEXT,
  EVEREST_OPTION_PATH,
  EVEREST_OPTION_LIST,   /* GStrv; stored settings separate the items with ";" */
  EVEREST_OPTION_CUSTOM, /* converted by `parse` */
} EverestOptionType;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows initialise it in this order */
typedef struct {
  const char *name;     /* follows "--"; errors blame it */
  const char *argument; /* the value's name in --help */
  const char *help;     /* N_() */
  EverestOptionType type;
  gsize offset, size;
  const char *field; /* the key in stored settings; nullptr if the window lacks the option */
  struct {
    guint64 min, max;
  } range;
  guint64 default_value;
  const char *choices;         /* "lines|torx", in the order of the enum */
  const char *required_choice; /* the value that the preceding CHOICE row must have */
  const char *separator;       /* joins the values of a repeated TEXT option */
  bool (*parse)(const char *text, void *member, GError **error);
  bool zero_if_unset; /* the job applies `default_value` itself */
  bool excludes_zero; /* for SECONDS */
  char short_name;
} EverestOptionSpec;

#define EVEREST_OPTION(kind, Request, member) \
  .type = EVEREST_OPTION_##kind, offsetof(Request, member), .size = sizeof((Request){}.member)

/* Returns the CHOICE row whose value in `request` excludes `spec`, or nullptr. */
const EverestOptionSpec *everest_option_find_conflict(const EverestOptionSpec *spec,
                                                      const void *request);

/* Sets the member of `request` from `values`, which has one item for each occurrence on the command
 * line, or to the default if `values` is nullptr. The member borrows its strings from `strings`, an
 * array from everest_strings_new(). */
[[nodiscard]] bool everest_option_parse(const EverestOptionSpec *spec, char *const *values,
                                        void *request, GPtrArray *strings, GError **error);
/* The same for each row of `table`, from stored settings: `fields` maps a row's `field` to text.
 * Blank text, and a row that its `required_choice` excludes, give the default. A bad row sets
 * `error`, and the later rows are still loaded. */
bool everest_options_load(const EverestOptionSpec *table, GHashTable *fields, void *request,
                          GPtrArray *strings, GError **error);

/* The number in stored text; "true" is 1, and other words are 0. */
double everest_parse_stored_number(const char *text);
