#include "sut/mapping/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* PCRE2's own limit restarts at each position of the subject, so it bounds short subjects only.
 * Any other match runs with a callout before each item, which reads the clock. */
constexpr gsize MAX_FAST_SUBJECT_BYTES = 1024;
constexpr guint32 FAST_MATCH_LIMIT = 10000;
constexpr guint CALLOUTS_PER_CLOCK_READ = 64;
constexpr gsize MIN_STACK_BYTES = 32 << 10;
constexpr gsize MAX_STACK_BYTES = 64 << 20;

struct EverestPattern {
  pcre2_code *fast, *timed;
};

struct EverestMatchState {
  pcre2_match_data *data;
  pcre2_match_context *fast, *timed;
  pcre2_jit_stack *stack;
  gint64 deadline;
  guint callout_count;
};

static pcre2_code *compile_code(const char *expression, guint32 options, int *code, gsize *offset)
{
  pcre2_code *compiled = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED,
                                       options | PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF |
                                           PCRE2_NEVER_BACKSLASH_C,
                                       code, offset, nullptr);
  if (compiled)
    pcre2_jit_compile(compiled, PCRE2_JIT_COMPLETE);
  return compiled;
}

EverestPattern *everest_pattern_new(const char *expression, char **message, gsize *offset)
{
  int code = 0;
  EverestPattern *self = g_new0(EverestPattern, 1);
  self->fast = compile_code(expression, 0, &code, offset);
  self->timed = self->fast ? compile_code(expression, PCRE2_AUTO_CALLOUT, &code, offset) : nullptr;
  if (self->timed)
    return self;
  PCRE2_UCHAR text[256];
  pcre2_get_error_message(code, text, sizeof text);
  *message = g_strdup((const char *)text);
  everest_pattern_free(self);
  return nullptr;
}

void everest_pattern_free(EverestPattern *self)
{
  pcre2_code_free(self->fast);
  pcre2_code_free(self->timed);
  g_free(self);
}

guint everest_pattern_find_group(const EverestPattern *self, const char *name)
{
  int group = pcre2_substring_number_from_name(self->fast, (PCRE2_SPTR)name);
  return (guint)MAX(group, 0);
}

guint everest_pattern_count_groups(const EverestPattern *self)
{
  guint32 count = 0;
  pcre2_pattern_info(self->fast, PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

static int check_deadline(pcre2_callout_block *, void *data)
{
  EverestMatchState *self = data;
  return ++self->callout_count % CALLOUTS_PER_CLOCK_READ == 0 &&
                 g_get_monotonic_time() > self->deadline
             ? PCRE2_ERROR_CALLOUT
             : 0;
}

EverestMatchState *everest_match_state_new(guint group_count)
{
  EverestMatchState *self = g_new(EverestMatchState, 1);
  *self = (EverestMatchState){
      .data = pcre2_match_data_create(group_count + 1, nullptr),
      .fast = pcre2_match_context_create(nullptr),
      .timed = pcre2_match_context_create(nullptr),
  };
  pcre2_set_match_limit(self->fast, FAST_MATCH_LIMIT);
  pcre2_set_match_limit(self->timed, G_MAXINT32);
  pcre2_set_heap_limit(self->timed, MAX_STACK_BYTES >> 10);
  pcre2_set_callout(self->timed, check_deadline, self);
  return self;
}

void everest_match_state_free(EverestMatchState *self)
{
  pcre2_match_data_free(self->data);
  pcre2_match_context_free(self->fast);
  pcre2_match_context_free(self->timed);
  pcre2_jit_stack_free(self->stack);
  g_free(self);
}

static int match_with_deadline(const EverestPattern *self, EverestMatchState *state,
                               const char *subject, gsize length)
{
  if (!state->stack) {
    state->stack = pcre2_jit_stack_create(MIN_STACK_BYTES, MAX_STACK_BYTES, nullptr);
    pcre2_jit_stack_assign(state->timed, nullptr, state->stack);
  }
  state->deadline = g_get_monotonic_time() + EVEREST_MATCH_TIMEOUT_US;
  return pcre2_match(self->timed, (PCRE2_SPTR)subject, length, 0, 0, state->data, state->timed);
}

EverestPatternResult everest_pattern_match(const EverestPattern *self, EverestMatchState *state,
                                           const char *subject, gsize length)
{
  int result =
      length <= MAX_FAST_SUBJECT_BYTES
          ? pcre2_match(self->fast, (PCRE2_SPTR)subject, length, 0, 0, state->data, state->fast)
          : PCRE2_ERROR_MATCHLIMIT;
  if (result < PCRE2_ERROR_NOMATCH)
    result = match_with_deadline(self, state, subject, length);
  if (result == PCRE2_ERROR_NOMATCH)
    return EVEREST_PATTERN_MISMATCH;
  return result >= 0 ? EVEREST_PATTERN_MATCH : EVEREST_PATTERN_LIMIT;
}

gsize everest_match_state_get_group(const EverestMatchState *self, guint group, gsize *offset)
{
  const PCRE2_SIZE *span = pcre2_get_ovector_pointer(self->data) + (2 * (gsize)group);
  *offset = span[0] == PCRE2_UNSET ? 0 : span[0];
  return span[1] > span[0] ? span[1] - span[0] : 0;
}
