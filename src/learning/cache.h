/* The observations of earlier runs of the learner, as a tree in an append-only text file. After
 * three header lines, line N holds node N: its parent, its input and its output. Node 0 is the
 * initial state. Threads may share a cache. */
#pragma once

#include "base/budget.h"
#include "base/vec.h"
#include "sut/options.h"

typedef struct EverestCache EverestCache;

typedef struct {
  const char *path;
  const char *fingerprint; /* of the program */
  const GPtrArray *inputs; /* label texts, sorted */
} EverestCacheOptions;

/* Creates the file if it is absent, and locks it. Refuses any other file, and a cache with another
 * fingerprint or other inputs; the error blames "cache". */
EverestCache *everest_cache_open(EverestCacheOptions options, EverestBudget *budget,
                                 GError **error);
/* The same for `length` bytes of `text`, without a file to append to. */
EverestCache *everest_cache_parse(EverestCacheOptions options, const char *text, gsize length,
                                  EverestBudget *budget, GError **error);
void everest_cache_free(EverestCache *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestCache, everest_cache_free)

/* The number of observations that were read: they are the nodes from 1 to this. */
guint32 everest_cache_count_loaded(const EverestCache *self);
/* Whether a query has more than one recorded output. Not while threads record. */
bool everest_cache_has_conflict(const EverestCache *self);
/* The node that was read for `input` after `node`, or EVEREST_NONE. */
guint32 everest_cache_find_loaded(EverestCache *self, guint32 node, guint32 input);
/* Valid while the cache lives. */
const char *everest_cache_get_output(EverestCache *self, guint32 node);
/* Replaces `inputs` with those that lead to `node`. */
void everest_cache_get_inputs(EverestCache *self, guint32 node, EverestIds *inputs);
/* Moves `*node` by an observation, which is in the file when this returns. It supersedes another
 * output for that input, and all that followed it, until that output recurs. */
[[nodiscard]] bool everest_cache_record(EverestCache *self, guint32 *node, guint32 input,
                                        const char *output, GError **error);

/* A digest of the options that decide a program's answers, of its mapping, and of the executables
 * and scripts that its command names; or, without a program, of the file `model_path`. */
char *everest_cache_compute_fingerprint(const EverestLiveOptions *options, const char *model_path);
