/* The steps to detect each off-by-one mutant, with Everest's inputs and with uniform ones. */
#include "bench/harness.h"
#include "execution/boundary-mutants.h"

constexpr guint32 SEED_COUNT = 3;
constexpr guint64 MAX_STEPS = 5000;

static int compare_counts(gconstpointer first, gconstpointer second)
{
  return (*(const guint64 *)first > *(const guint64 *)second) -
         (*(const guint64 *)first < *(const guint64 *)second);
}

/* Prints the median, the maximum and the undetected runs. */
static void measure_strategy(const char *text, const GPtrArray *mutants,
                             typeof(count_uniform_steps) *count_steps)
{
  g_autoptr(GArray) counts = g_array_new(false, false, sizeof(guint64));
  guint missed_count = 0;
  for (guint i = 0; i < mutants->len * SEED_COUNT; i++) {
    guint64 count = count_steps(text, mutants->pdata[i / SEED_COUNT], i, MAX_STEPS);
    g_array_append_val(counts, count);
    missed_count += count > MAX_STEPS;
  }
  g_array_sort(counts, compare_counts);
  g_print(" %" G_GUINT64_FORMAT " | %" G_GUINT64_FORMAT " | %u of %u |",
          g_array_index(counts, guint64, counts->len / 2),
          g_array_index(counts, guint64, counts->len - 1), missed_count, counts->len);
}

void bench_main(void)
{
  g_print("Steps to detect a mutant; %" G_GUINT64_FORMAT " means undetected.\n\n", MAX_STEPS + 1);
  g_print(
      "| Model | Mutants | Median | Maximum | Undetected | Uniform: median | Maximum | Undetected |\n| --- | --- | --- | --- | --- | --- | --- | --- |\n");
  for (const char *const *path = BOUNDARY_MODELS; *path; path++) {
    g_autofree char *text = nullptr;
    g_file_get_contents(bench_source_path(*path), &text, nullptr, nullptr);
    g_autoptr(GPtrArray) mutants = list_boundary_mutants(text);
    g_print("| %s | %u |", *path, mutants->len);
    measure_strategy(text, mutants, count_directed_steps);
    measure_strategy(text, mutants, count_uniform_steps);
    g_print("\n");
  }
}
