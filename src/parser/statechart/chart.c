#include "parser/statechart/chart.h"

#include "base/string-list.h"
#include "parser/statechart/behaviour.h"
#include "parser/statechart/data/data.h"
#include "parser/statechart/normalise.h"

static void clear_chart(gpointer data);

EverestChart *everest_chart_read(EverestChartBuildFunc build, EverestInput *input,
                                 EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_input_read_text(input, error);
  g_autoptr(EverestChart) self = g_atomic_rc_box_new0(EverestChart);
  self->origin = (EverestModelOrigin){EVEREST_ORIGIN_CHART, clear_chart};
  self->path = g_strdup(everest_input_path(input));
  self->notes = everest_strings_new();
  self->strings = g_string_chunk_new(1024);
  everest_vec_push(&self->vertices, (EverestVertex){.name = "", .line = 1, .region = EVEREST_NONE});
  return text && build(self, text, budget, error) && everest_chart_normalise(self, budget, error) &&
                 everest_chart_compile(self, text, budget, error)
             ? g_steal_pointer(&self)
             : nullptr;
}

guint32 everest_chart_add_label(EverestChart *self, const char *spelling, guint64 line)
{
  /* Equal assignments on different lines are distinct, so that an error names the right line. */
  g_autofree char *key =
      *spelling == EVEREST_ASSIGNMENT_MARKER
          ? g_strdup_printf("%c%" G_GUINT64_FORMAT " %s", *spelling, line, spelling + 1)
          : g_strdup(spelling);
  guint32 label = everest_interner_add_string(&self->labels, key, strlen(key));
  if (label == self->label_lines.len)
    everest_vec_push(&self->label_lines, line);
  return label;
}

void everest_chart_set_guard(EverestChart *self, EverestChartTransition *transition,
                             const char *text)
{
  if (!text || !*text)
    return;
  transition->is_else = !g_ascii_strcasecmp(text, "else") || !g_ascii_strcasecmp(text, "otherwise");
  transition->guard = transition->is_else ? EVEREST_GUARD_ELSE : EVEREST_GUARD_FREE;
  transition->guard_text =
      transition->is_else ? nullptr : g_string_chunk_insert(self->strings, text);
}

bool everest_chart_add_declaration(EverestChart *self, const char *comment, guint64 line)
{
  comment = everest_chart_skip_spaces(comment);
  if (!everest_chart_after_word(comment, "@var") && !everest_chart_after_word(comment, "@const"))
    return false;
  if (self)
    everest_vec_push(
        &self->declarations,
        (EverestChartDeclaration){g_string_chunk_insert(self->strings, comment), (guint32)line});
  return true;
}

guint32 everest_chart_find_junction(const EverestChart *self, guint32 transition)
{
  const EverestIds *targets = &self->transitions.data[transition].targets;
  return targets->len == 1 && self->vertices.data[targets->data[0]].kind == EVEREST_VERTEX_JUNCTION
             ? targets->data[0]
             : EVEREST_NONE;
}

void everest_chart_transition_clear(EverestChartTransition *self)
{
  everest_vec_clear(&self->sources);
  everest_vec_clear(&self->targets);
  everest_vec_clear(&self->steps);
}

static void clear_chart(gpointer data)
{
  EverestChart *self = data;
  for (gsize i = 0; i < self->vertices.len; i++) {
    EverestVertex *vertex = &self->vertices.data[i];
    everest_vec_clear(&vertex->regions);
    everest_vec_clear(&vertex->entry);
    everest_vec_clear(&vertex->exit);
    everest_vec_clear(&vertex->outgoing);
  }
  for (gsize i = 0; i < self->transitions.len; i++)
    everest_chart_transition_clear(&self->transitions.data[i]);
  everest_vec_clear(&self->vertices);
  everest_vec_clear(&self->regions);
  everest_vec_clear(&self->transitions);
  everest_interner_clear(&self->labels);
  everest_vec_clear(&self->label_lines);
  g_ptr_array_unref(self->notes);
  g_string_chunk_free(self->strings);
  everest_vec_clear(&self->declarations);
  g_clear_pointer(&self->data, everest_chart_data_free);
  everest_vec_clear(&self->descriptions);
  everest_vec_clear(&self->requirements);
  everest_vec_clear(&self->elements);
  everest_vec_clear(&self->routes);
  g_free(self->path);
}

void everest_chart_free(EverestChart *self)
{
  everest_model_origin_unref(&self->origin);
}

guint32 everest_chart_child_towards(const EverestChart *self, guint32 region, guint32 vertex)
{
  for (; vertex != EVEREST_CHART_ROOT; vertex = everest_chart_parent(self, vertex))
    if (self->vertices.data[vertex].region == region)
      return vertex;
  return EVEREST_NONE;
}

guint32 everest_chart_common_ancestor(const EverestChart *self, guint32 a, guint32 b)
{
  while (a != b) {
    if (self->vertices.data[a].depth > self->vertices.data[b].depth)
      a = everest_chart_parent(self, a);
    else
      b = everest_chart_parent(self, b);
  }
  return a;
}
