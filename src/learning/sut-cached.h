/* A driver behind a cache. A query reaches the program only once it leaves the observations of
 * earlier runs; its prefix is then sent too, and checked against them. */
#pragma once

#include "learning/cache.h"
#include "learning/sut-driver.h"

typedef struct {
  EverestSutDriver *driver;
  const EverestLabel *inputs;
  EverestCache *cache; /* or null */
  /* private */
  guint32 node;
  bool is_live;                 /* the program is in the state of `node` */
  guint discarded_answer_count; /* that contradicted the cache, and did not recur in a retry */
} EverestCachedSut;

/* Starts a query. The reset is deferred until an input is sent. */
void everest_cached_sut_reset(EverestCachedSut *self);
/* As everest_sut_driver_step(). */
const char *everest_cached_sut_step(EverestCachedSut *self, guint32 input, EverestBudget *budget,
                                    GError **error);
/* Repeats a random sample of the cached queries, since no fingerprint shows that the program behind
 * an address has changed. A different answer is an input error that blames "cache". The sample
 * takes at most a quarter of `cost_limit`, unless that is 0. */
[[nodiscard]] bool everest_cached_sut_check_sample(EverestCachedSut *self, guint64 cost_limit,
                                                   EverestBudget *budget, GError **error);
