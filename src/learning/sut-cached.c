#include "learning/sut-cached.h"

#include "base/error.h"
#include "base/i18n.h"
#include "learning/learner.h"

/* The sample costs a twentieth of the observations, within these bounds and a quarter of them. */
constexpr guint32 SAMPLE_DIVISOR = 20;
constexpr guint32 MIN_SAMPLE_COST = 100;
constexpr guint32 MAX_SAMPLE_COST = 2000;

void everest_cached_sut_reset(EverestCachedSut *self)
{
  self->node = 0;
  self->is_live = false;
}

/* Takes the program to the cache's `target`. */
static bool replay_once(EverestCachedSut *self, guint32 target, EverestBudget *budget,
                        GError **error)
{
  if (!everest_sut_driver_reset(self->driver, budget, error))
    return false;
  if (!target)
    return true;
  g_auto(EverestIds) inputs = {};
  everest_cache_get_inputs(self->cache, target, &inputs);
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  guint32 node = 0;
  for (gsize i = 0; i < inputs.len; i++) {
    const char *output = everest_sut_driver_step(self->driver, inputs.data[i], budget, error);
    if (!output)
      return false;
    g_ptr_array_add(texts, (char *)self->inputs[inputs.data[i]].text);
    node =
        node == EVEREST_NONE ? node : everest_cache_find_loaded(self->cache, node, inputs.data[i]);
    if (node == EVEREST_NONE) /* superseded */
      continue;
    const char *expected = everest_cache_get_output(self->cache, node);
    if (g_str_equal(output, expected))
      continue;
    g_autofree char *trace = everest_strings_join(texts, " ");
    return everest_error_in_field(
        error, "cache",
        _("after %s the cache has “%s”, but the program gave “%s”: it has changed, or is not "
          "deterministic; delete the cache, or name another file"),
        trace, expected, output);
  }
  return true;
}

/* As in the learner, an answer that contradicts the cache is discarded if no retry repeats it. */
static bool replay_prefix(EverestCachedSut *self, guint32 target, EverestBudget *budget,
                          GError **error)
{
  g_autoptr(GError) cause = nullptr;
  if (replay_once(self, target, budget, &cause))
    return true;
  if (!g_error_matches(cause, EVEREST_ERROR, EVEREST_ERROR_INPUT) ||
      self->discarded_answer_count == EVEREST_LEARNING_RETRY_COUNT) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
  }
  for (guint i = 0; i < EVEREST_LEARNING_RETRY_COUNT; i++)
    if (!replay_once(self, target, budget, error))
      return false;
  self->discarded_answer_count++;
  return true;
}

const char *everest_cached_sut_step(EverestCachedSut *self, guint32 input, EverestBudget *budget,
                                    GError **error)
{
  guint32 child = self->cache && !self->is_live
                      ? everest_cache_find_loaded(self->cache, self->node, input)
                      : EVEREST_NONE;
  if (child != EVEREST_NONE) {
    self->node = child;
    return everest_cache_get_output(self->cache, child);
  }
  if (!self->is_live && !replay_prefix(self, self->node, budget, error))
    return nullptr;
  self->is_live = true;
  const char *output = everest_sut_driver_step(self->driver, input, budget, error);
  return !output || !self->cache ||
                 everest_cache_record(self->cache, &self->node, input, output, error)
             ? output
             : nullptr;
}

bool everest_cached_sut_check_sample(EverestCachedSut *self, guint64 cost_limit,
                                     EverestBudget *budget, GError **error)
{
  guint32 count = self->cache ? everest_cache_count_loaded(self->cache) : 0;
  guint32 max_cost =
      MIN(CLAMP(count / SAMPLE_DIVISOR, MIN_SAMPLE_COST, MAX_SAMPLE_COST), count / 4 + 1);
  if (cost_limit)
    max_cost = (guint32)MIN(max_cost, MAX(cost_limit / 4, 2));
  g_autoptr(GRand) random = g_rand_new_with_seed(count);
  g_auto(EverestIds) inputs = {};
  for (gsize cost = 0; count && cost < max_cost; cost += inputs.len + 1) {
    guint32 node = 1 + (guint32)g_rand_int_range(random, 0, (gint32)MIN(count, G_MAXINT32));
    everest_cache_get_inputs(self->cache, node, &inputs);
    if (cost_limit && cost + inputs.len >= max_cost) {
      inputs.len = max_cost - cost - 1;
      node = 0;
      for (gsize i = 0; i < inputs.len && node != EVEREST_NONE; i++)
        node = everest_cache_find_loaded(self->cache, node, inputs.data[i]);
    }
    if (node != EVEREST_NONE && !replay_prefix(self, node, budget, error))
      return false;
  }
  everest_cached_sut_reset(self);
  return true;
}
