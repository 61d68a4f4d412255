#include "generation/multigraph/size.h"

#include "base/i18n.h"

#include <gmp.h>
#include <math.h>

/* Work is counted, not timed, so that a suite's size reads the same on every machine. */
#define MOST_EXACT_WORK 2e8    /* machine words added */
#define MOST_ESTIMATE_WORK 2e7 /* transitions followed */
#define WORDS_PER_CALL 12      /* what one addition costs beside its words */
#define DIGITS_PER_WORD 19
#define SETTLED 0.01 /* of the logarithm */

constexpr int FIRST_CHECKPOINT = 8;
constexpr int SCALE_BITS = 256;

EverestSuiteSize everest_suite_size_of(guint64 count)
{
  return (EverestSuiteSize){g_strdup_printf("%" G_GUINT64_FORMAT, count),
                            log10((double)MAX(count, 1))};
}

guint64 everest_suite_size_count(const EverestSuiteSize *self)
{
  return self->exact ? g_ascii_strtoull(self->exact, NULL, 10) : G_MAXUINT64;
}

void everest_suite_size_clear(EverestSuiteSize *self)
{
  g_clear_pointer(&self->exact, g_free);
}

/* `mantissa` times 2 to the power of SCALE_BITS * `scale`: one level may span more than a double.
 */
typedef struct {
  double mantissa;
  gint64 scale;
} Magnitude;

static inline void add_magnitude(Magnitude *sum, Magnitude more)
{
  gint64 gap = sum->scale - more.scale;
  if (gap == 0)
    sum->mantissa += more.mantissa;
  else if (gap == 1)
    sum->mantissa += more.mantissa * 0x1p-256;
  else if (gap < 0)
    *sum = (Magnitude){more.mantissa + (gap == -1 ? sum->mantissa * 0x1p-256 : 0), more.scale};
  if (sum->mantissa >= 0x1p256)
    *sum = (Magnitude){sum->mantissa * 0x1p-256, sum->scale + 1};
}

/* Adds the paths that end on this level to `total`, and leaves in `above` those that go up. */
static void estimate_level(const EverestLts *automaton, Magnitude *here, Magnitude *above,
                           Magnitude *total)
{
  for (EverestStateId state = 0; state < automaton->state_count; state++) {
    Magnitude paths = here[state];
    here[state] = (Magnitude){0};
    add_magnitude(total, paths);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(automaton, state))
      add_magnitude(&(everest_multigraph_rise(state, edge->target) ? above : here)[edge->target],
                    paths);
  }
}

/* Fits a + b·levels + c·log(levels), since growth is exponential or polynomial, to the logarithms
 * at a quarter of `done` levels, at half and at all of them. */
static double extrapolate(const double logs[3], double done, double wanted)
{
  double per_level = MAX(0, (logs[2] - 2 * logs[1] + logs[0]) * 4 / done);
  double per_doubling = logs[2] - logs[1] - per_level * done / 2;
  return MAX(logs[2], logs[2] + per_level * (wanted - done) + per_doubling * log2(wanted / done));
}

static gboolean estimate(const EverestMultigraph *self, double *result, EverestBudget *budget,
                         GError **error)
{
  const EverestLts *automaton = self->automaton;
  gsize n = automaton->state_count;
  g_autofree Magnitude *paths = everest_new0(Magnitude, 2 * n);
  paths[0].mantissa = 1;
  Magnitude total = {0};
  double logs[3] = {0};
  for (guint64 done = 1;; done++) {
    estimate_level(automaton, paths + (done + 1) % 2 * n, paths + done % 2 * n, &total);
    gboolean last = done > self->top;
    if (!last && done & (done - 1))
      continue;
    if (!everest_budget_check(budget, error))
      return FALSE;
    logs[0] = logs[1];
    logs[1] = logs[2];
    logs[2] = log10(total.mantissa) + (double)total.scale * SCALE_BITS * log10(2);
    double before = *result;
    *result = last ? logs[2] : extrapolate(logs, (double)done, (double)self->top + 1);
    double work = (double)done * everest_lts_edge_count(automaton);
    gboolean settled = work > MOST_ESTIMATE_WORK / 64 && fabs(*result - before) < SETTLED;
    if (last || (done >= FIRST_CHECKPOINT && (settled || 2 * work > MOST_ESTIMATE_WORK)))
      return TRUE;
  }
}

static void count_level(const EverestLts *automaton, mpz_t *here, mpz_t *above, mpz_t total)
{
  for (EverestStateId state = 0; state < automaton->state_count; state++) {
    mpz_add(total, total, here[state]);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(automaton, state)) {
      mpz_ptr sum = (everest_multigraph_rise(state, edge->target) ? above : here)[edge->target];
      mpz_add(sum, sum, here[state]);
    }
    mpz_set_ui(here[state], 0);
  }
}

static gboolean count(const EverestMultigraph *self, EverestSuiteSize *size, EverestBudget *budget,
                      GError **error)
{
  gsize n = self->automaton->state_count;
  g_autofree mpz_t *paths = g_new(mpz_t, 2 * n);
  for (gsize i = 0; i < 2 * n; i++)
    mpz_init(paths[i]);
  mpz_set_ui(paths[0], 1);
  mpz_t total;
  mpz_init(total);
  gboolean counted = TRUE;
  for (guint64 level = 0; counted && level <= self->top; level++) {
    count_level(self->automaton, paths + level % 2 * n, paths + (level + 1) % 2 * n, total);
    counted = everest_budget_tick(budget, level, error);
  }
  if (counted) {
    long exponent = 0;
    double mantissa = mpz_get_d_2exp(&exponent, total);
    size->log10 = log10(mantissa) + (double)exponent * log10(2);
    size->exact = mpz_get_str(g_malloc(mpz_sizeinbase(total, 10) + 2), 10, total);
  }
  mpz_clear(total);
  for (gsize i = 0; i < 2 * n; i++)
    mpz_clear(paths[i]);
  return counted;
}

gboolean everest_multigraph_size(const EverestMultigraph *self, EverestSuiteSize *size,
                                 EverestBudget *budget, GError **error)
{
  const EverestLts *automaton = self->automaton;
  everest_budget_begin(budget, N_("counting test purposes"), self->top + 1);
  *size = (EverestSuiteSize){0};
  if (!estimate(self, &size->log10, budget, error))
    return FALSE;
  double additions = ((double)self->top + 1) *
                     ((double)everest_lts_edge_count(automaton) + automaton->state_count);
  double work = additions * (WORDS_PER_CALL + size->log10 / DIGITS_PER_WORD / 2);
  return work > MOST_EXACT_WORK || count(self, size, budget, error);
}

static guint64 add_saturating(guint64 a, guint64 b)
{
  return a + b < a ? G_MAXUINT64 : a + b;
}

/* From the counts of the paths of one length, by their last state, to those one longer. */
static void lengthen(const EverestLts *automaton, const guint64 *paths, guint64 *longer)
{
  memset(longer, 0, automaton->state_count * sizeof *longer);
  for (EverestStateId state = 0; state < automaton->state_count; state++)
    if (paths[state])
      EVEREST_FOR_EDGES(edge, everest_lts_edges(automaton, state))
        longer[edge->target] = add_saturating(longer[edge->target], paths[state]);
}

/* One vector counts the paths that come earlier: those that are shorter join it by starting late,
 * and those as long by leaving `path` for a lesser label. */
guint64 everest_multigraph_number(const EverestMultigraph *self, EverestIdSpan path)
{
  const EverestLts *automaton = self->automaton;
  gsize n = automaton->state_count;
  /* Up to this length, no path reaches beyond the top level. */
  if (path.len > self->top || (double)path.len * (double)n > 10 * MOST_ESTIMATE_WORK)
    return 0;
  g_autofree guint64 *earlier = everest_new0(guint64, 2 * n);
  EverestStateId state = 0;
  for (gsize i = 0; i < path.len; i++) {
    guint64 *longer = earlier + (i + 1) % 2 * n;
    lengthen(automaton, earlier + i % 2 * n, longer);
    longer[0] = add_saturating(longer[0], 1);
    const EverestEdge *edge = everest_lts_edges(automaton, state).begin;
    for (; edge->label != path.data[i]; edge++)
      longer[edge->target] = add_saturating(longer[edge->target], 1);
    state = edge->target;
  }
  guint64 number = 1;
  for (gsize i = 0; i < n; i++)
    number = add_saturating(number, earlier[path.len % 2 * n + i]);
  return number > G_MAXINT64 ? 0 : number;
}
