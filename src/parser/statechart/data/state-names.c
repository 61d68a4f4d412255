#include "parser/statechart/data/state-names.h"

#include "model/builder.h"

typedef struct {
  EverestStateNamer parent;
  EverestChart *chart;
  EverestInterner snapshots; /* by state */
} Namer;

static void clear_namer(gpointer data)
{
  Namer *self = data;
  everest_chart_free(self->chart);
  everest_interner_clear(&self->snapshots);
}

/* States in mid-step may differ only in what the name omits, so they get their ids too. */
static char *format_name(const EverestStateNamer *namer, EverestStateId state)
{
  const Namer *self = (const Namer *)namer;
  EverestSnapshot snapshot = {};
  everest_snapshot_load(&snapshot, everest_interner_ids(&self->snapshots, state).data);
  GString *name = g_string_new(nullptr);
  everest_snapshot_append_name(&snapshot, self->chart, name);
  if (snapshot.agenda.len)
    g_string_append_printf(name, "'%u", state);
  everest_snapshot_clear(&snapshot);
  return g_string_free(name, FALSE);
}

/* Whether different stable states are certain to have different names. */
static bool has_distinct_names(const EverestChart *chart)
{
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (gsize i = EVEREST_CHART_ROOT + 1; i < chart->vertices.len; i++) {
    const EverestVertex *vertex = &chart->vertices.data[i];
    if (everest_vertex_is_history(vertex))
      return false;
    if (!everest_vertex_is_pseudostate(vertex) &&
        (strpbrk(vertex->name, ".,{[") ||
         !g_hash_table_add(names, g_strdup_printf("%u %s", vertex->region, vertex->name))))
      return false;
  }
  return true;
}

static void store_names(const EverestChart *chart, EverestStepper *stepper, EverestLts *lts)
{
  EverestBuilder builder = {};
  g_autoptr(GString) name = g_string_new(nullptr);
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    g_string_truncate(name, 0);
    everest_snapshot_append_name(everest_stepper_get_snapshot(stepper, state), chart, name);
    everest_builder_fresh_state(&builder, name->str);
  }
  lts->names = builder.names;
}

void everest_chart_name_states(EverestChart *chart, EverestStepper *stepper, EverestLts *lts)
{
  if (lts->state_count <= EVEREST_MAX_STORED_STATE_NAMES || !has_distinct_names(chart)) {
    store_names(chart, stepper, lts);
    everest_stepper_free(stepper);
    everest_chart_free(chart);
    return;
  }
  Namer *namer = g_atomic_rc_box_new(Namer);
  *namer = (Namer){{format_name, clear_namer}, chart, everest_stepper_free_to_snapshots(stepper)};
  lts->namer = &namer->parent;
}
