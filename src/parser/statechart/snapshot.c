#include "parser/statechart/snapshot.h"

#include "parser/statechart/data/data.h"

constexpr int IDS_PER_TASK = sizeof(EverestChartTask) / sizeof(guint32);
constexpr gsize MAX_FIXED_IDS = 10; /* five lengths, and five fields of a step */

void everest_snapshot_clear(EverestSnapshot *self)
{
  everest_vec_clear(&self->active);
  everest_vec_clear(&self->settled);
  everest_vec_clear(&self->history);
  everest_vec_clear(&self->agenda);
  everest_vec_clear(&self->values);
}

void everest_values_pack(const EverestValue *values, gsize count, guint32 *ids)
{
  for (gsize i = 0; i < count; i++)
    memcpy(ids + 2 * i, &values[i].number, sizeof(gint64));
}

void everest_values_unpack(const guint32 *ids, gsize count, EverestValues *values)
{
  everest_vec_reserve(values, count);
  values->len = count;
  for (gsize i = 0; i < count; i++) {
    values->data[i].term = EVEREST_CONSTANT;
    memcpy(&values->data[i].number, ids + 2 * i, sizeof(gint64));
  }
}

/* The lists are too short for memcpy() to pay. */
static inline guint32 *save_list(guint32 *saved, const EverestIds *list)
{
  *saved++ = (guint32)list->len;
  for (gsize i = 0; i < list->len; i++)
    *saved++ = list->data[i];
  return saved;
}

static inline const guint32 *load_list(const guint32 *saved, EverestIds *list)
{
  list->len = *saved++;
  everest_vec_reserve(list, list->len);
  for (gsize i = 0; i < list->len; i++)
    list->data[i] = *saved++;
  return saved;
}

/* The fields of a step in progress are stored only with an agenda. */
void everest_snapshot_save(const EverestSnapshot *self, EverestIds *ids)
{
  everest_vec_reserve(ids, ids->len + MAX_FIXED_IDS + self->active.len + self->settled.len +
                               self->history.len + 2 * self->values.len +
                               self->agenda.len * IDS_PER_TASK);
  guint32 *saved = save_list(ids->data + ids->len, &self->active);
  saved = save_list(save_list(saved, &self->settled), &self->history);
  *saved++ = (guint32)self->values.len;
  everest_values_pack(self->values.data, self->values.len, saved);
  saved += 2 * self->values.len;
  *saved++ = (guint32)self->agenda.len;
  if (self->agenda.len) {
    *saved++ = self->via;
    *saved++ = self->assumptions;
    *saved++ = self->junction_values;
    *saved++ = self->fired;
    *saved++ = self->entered;
    memcpy(saved, self->agenda.data, self->agenda.len * sizeof(EverestChartTask));
  }
  ids->len = (gsize)(saved - ids->data) + self->agenda.len * IDS_PER_TASK;
}

void everest_snapshot_load(EverestSnapshot *self, const guint32 *saved)
{
  saved = load_list(load_list(load_list(saved, &self->active), &self->settled), &self->history);
  everest_values_unpack(saved + 1, *saved, &self->values);
  saved += 1 + 2 * self->values.len;
  self->agenda.len = *saved++;
  self->via = EVEREST_NONE;
  self->assumptions = self->junction_values = self->fired = self->entered = 0;
  if (!self->agenda.len)
    return;
  self->via = *saved++;
  self->assumptions = *saved++;
  self->junction_values = *saved++;
  self->fired = *saved++;
  self->entered = *saved++;
  everest_vec_reserve(&self->agenda, self->agenda.len);
  memcpy(self->agenda.data, saved, self->agenda.len * sizeof(EverestChartTask));
}

guint32 everest_vertices_in(const EverestChart *chart, const EverestIds *vertices, guint32 region)
{
  for (gsize i = 0; i < vertices->len; i++)
    if (chart->vertices.data[vertices->data[i]].region == region)
      return vertices->data[i];
  return EVEREST_NONE;
}

gboolean everest_vertices_contain(const EverestIds *vertices, guint32 vertex)
{
  for (gsize i = 0; i < vertices->len; i++)
    if (vertices->data[i] == vertex)
      return TRUE;
  return FALSE;
}

void everest_vertices_add(EverestIds *vertices, guint32 vertex)
{
  gsize place = vertices->len;
  everest_vec_push(vertices, vertex);
  for (; place > 0 && vertices->data[place - 1] > vertex; place--)
    vertices->data[place] = vertices->data[place - 1];
  vertices->data[place] = vertex;
}

void everest_vertices_remove(EverestIds *vertices, guint32 vertex)
{
  gsize kept = 0;
  for (gsize i = 0; i < vertices->len; i++)
    if (vertices->data[i] != vertex)
      vertices->data[kept++] = vertices->data[i];
  vertices->len = kept;
}

/* As deep as EVEREST_CHART_MAX_NESTING. */
static void append_active(GString *name, const EverestSnapshot *self, const EverestChart *chart,
                          guint32 state)
{
  const EverestVertex *vertex = &chart->vertices.data[state];
  g_string_append(name, vertex->name);
  if (everest_vertices_contain(&self->settled, state))
    g_string_append(name, "[else]");
  if (vertex->regions.len && state != EVEREST_CHART_ROOT)
    g_string_append_c(name, '.');
  for (gsize i = 0; i < vertex->regions.len; i++) {
    if (vertex->regions.len > 1)
      g_string_append(name, i ? ", " : "{");
    append_active(name, self, chart,
                  everest_vertices_in(chart, &self->active, vertex->regions.data[i]));
  }
  if (vertex->regions.len > 1)
    g_string_append_c(name, '}');
}

static void append_step(GString *name, const EverestSnapshot *self, const EverestChart *chart)
{
  if (self->via == EVEREST_NONE) {
    g_string_append(name, "(start)");
  } else {
    const EverestChartTransition *via = &chart->transitions.data[self->via];
    g_string_append(name, chart->vertices.data[via->sources.data[0]].name);
    if (via->targets.len)
      g_string_append(g_string_append(name, "→"), chart->vertices.data[via->targets.data[0]].name);
  }
  EverestChartTask next = everest_vec_last(&self->agenda);
  if (next.kind == EVEREST_TASK_EMIT)
    g_string_append(
        g_string_append(name, " at "),
        everest_interner_string(&chart->labels, chart->data->actions.data[next.subject].label));
}

void everest_snapshot_append_name(const EverestSnapshot *self, const EverestChart *chart,
                                  GString *name)
{
  if (self->agenda.len)
    append_step(name, self, chart);
  else
    append_active(name, self, chart, EVEREST_CHART_ROOT);
  for (gsize i = 0; i < self->history.len; i++)
    g_string_append_printf(name, "%s%s%s",
                           i ? ", " : " [H: ", chart->vertices.data[self->history.data[i]].name,
                           i + 1 < self->history.len ? "" : "]");
  gsize length = name->len;
  g_string_append_c(name, ' ');
  g_string_append_c(name, '{');
  everest_chart_data_append_variables(chart->data, self->values.data, name);
  if (name->len == length + 2)
    g_string_truncate(name, length);
  else
    g_string_append_c(name, '}');
}
