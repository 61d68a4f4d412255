#include "base/i18n.h"
#include "parser/statechart/prose.h"
#include "parser/statechart/scopes.h"

typedef struct {
  EverestChart *chart;
  EverestPlace place;
  EverestKeys activities;    /* a state and a label */
  GPtrArray *activity_lines; /* for the notes */
  GPtrArray *doubtful_lines;
  GPtrArray *ambiguous_lines; /* those that have no warning of their own */
  guint ambiguous_count;
  EverestLabelContext context;
  guint32 open_ended; /* the state whose last description was "entry /" with nothing after it */
  GError **error;
} Resolver;

static void resolver_clear(Resolver *self)
{
  everest_vec_clear(&self->activities);
  g_ptr_array_unref(self->activity_lines);
  g_ptr_array_unref(self->doubtful_lines);
  g_ptr_array_unref(self->ambiguous_lines);
  everest_label_context_clear(&self->context);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Resolver, resolver_clear)

static guint32 add_label(const Resolver *self, const char *spelling)
{
  return everest_chart_add_label(self->chart, spelling, self->place.line);
}

static void add_labels(const Resolver *self, const GPtrArray *spellings, EverestIds *labels)
{
  for (guint i = 0; i < spellings->len; i++)
    everest_vec_push(labels, add_label(self, spellings->pdata[i]));
}

static void note_line(const Resolver *self, GPtrArray *lines)
{
  everest_strings_add(lines, "%" G_GUINT64_FORMAT, self->place.line);
}

static void warn_if_ambiguous(Resolver *self, const EverestBehaviour *behaviour, const char *text)
{
  if (!behaviour->is_ambiguous)
    return;
  if (self->ambiguous_count++ < EVEREST_CHART_MOST_NOTED)
    g_ptr_array_add(self->chart->notes,
                    everest_behaviour_format_warning(behaviour, text, self->place));
  else
    note_line(self, self->ambiguous_lines);
}

/* UML allows no event on an initial arrow. In a composite state, bare text there is a comment
 * unless the chart uses it as an event elsewhere. */
static void resolve_inner_initial_label(const Resolver *self, const char *text,
                                        EverestBehaviour *behaviour)
{
  if (!behaviour->triggers->len || everest_chart_find_marker(text))
    return;
  behaviour->is_ambiguous = true;
  if (!behaviour->steps->len &&
      !g_hash_table_contains(self->context.triggers, behaviour->triggers->pdata[0]))
    g_ptr_array_set_size(behaviour->triggers, 0);
}

/* `target` is EVEREST_NONE for an internal transition. */
static gboolean add_transition(Resolver *self, guint32 source, guint32 target, const char *text,
                               bool is_ambiguous)
{
  const EverestVertex *from = &self->chart->vertices.data[source];
  gboolean branch = from->kind == EVEREST_VERTEX_CHOICE || from->kind == EVEREST_VERTEX_JUNCTION ||
                    everest_vertex_is_history(from);
  g_auto(EverestBehaviour) behaviour = {0};
  if (!everest_behaviour_parse(text, branch, self->place, &behaviour, self->error))
    return FALSE;
  behaviour.is_ambiguous |= is_ambiguous;
  if (from->kind == EVEREST_VERTEX_STATE)
    everest_label_context_resolve_negation(&self->context, text, &behaviour);
  else if (from->kind == EVEREST_VERTEX_INITIAL && from->depth > 1)
    resolve_inner_initial_label(self, text, &behaviour);
  warn_if_ambiguous(self, &behaviour, text);
  if (target == EVEREST_NONE && everest_strings_contain(behaviour.steps, "!defer"))
    return everest_error_at(self->error, self->place,
                            _("deferred events are not supported; remember the event in a state"));
  if (target == EVEREST_NONE && !behaviour.triggers->len)
    return everest_error_at(self->error, self->place,
                            _("an action in a state needs an event, “entry” or “exit” before it"));
  for (guint i = 0; i < MAX(behaviour.triggers->len, 1); i++) {
    EverestChartTransition transition = {
        .trigger =
            behaviour.triggers->len ? add_label(self, behaviour.triggers->pdata[i]) : EVEREST_NONE,
        .scope = EVEREST_NONE,
        .line = self->place.line,
        .text = g_string_chunk_insert_const(self->chart->strings, text ? text : "")};
    everest_chart_set_guard(self->chart, &transition, behaviour.guard);
    everest_vec_push(&transition.sources, source);
    if (target != EVEREST_NONE)
      everest_vec_push(&transition.targets, target);
    add_labels(self, behaviour.steps, &transition.steps);
    everest_vec_push(&self->chart->transitions, transition);
  }
  return TRUE;
}

static gboolean add_actions(Resolver *self, guint32 state, EverestDescriptionKind kind,
                            const char *text)
{
  g_auto(EverestBehaviour) behaviour = {0};
  if (!everest_behaviour_parse(text, FALSE, self->place, &behaviour, self->error))
    return FALSE;
  if (behaviour.guard || behaviour.triggers->len)
    return everest_error_at(self->error, self->place,
                            _("entry, exit and do take no guard or event; use a choice instead"));
  EverestVertex *vertex = &self->chart->vertices.data[state];
  self->open_ended = behaviour.steps->len ? EVEREST_NONE : state;
  if (kind != EVEREST_DESCRIPTION_ACTIVITY) {
    add_labels(self, behaviour.steps,
               kind == EVEREST_DESCRIPTION_ENTRY ? &vertex->entry : &vertex->exit);
    return TRUE;
  }
  note_line(self, self->activity_lines);
  for (guint i = 0; i < behaviour.steps->len; i++)
    everest_vec_push(&self->activities,
                     everest_key(state, add_label(self, behaviour.steps->pdata[i])));
  return TRUE;
}

static gboolean add_behaviour(Resolver *self, guint32 state, EverestDescriptionKind kind,
                              const char *body)
{
  if (self->chart->vertices.data[state].kind != EVEREST_VERTEX_STATE)
    return everest_error_at(self->error, self->place,
                            _("only an ordinary state can have actions; put them on a transition"));
  if (kind < EVEREST_DESCRIPTION_INTERNAL)
    return add_actions(self, state, kind, body);
  return add_transition(self, state, EVEREST_NONE, body,
                        kind == EVEREST_DESCRIPTION_AMBIGUOUS_INTERNAL);
}

static gboolean is_prose(const Resolver *self, const char *line)
{
  g_autofree char *body = NULL;
  everest_description_classify(&self->context, line, &body);
  return !body;
}

/* Within one description, the actions on the lines after a behaviour continue it. */
static gboolean add_description(Resolver *self, guint32 state, const char *text)
{
  everest_vec_push(&self->chart->descriptions,
                   (EverestChartDescription){state, self->place.line,
                                             g_string_chunk_insert(self->chart->strings, text)});
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  bool follows_behaviour = false, is_doubtful = false;
  for (GStrv line = lines; *line; line++) {
    g_autofree char *start = NULL;
    EverestDescriptionKind kind = everest_description_classify(&self->context, *line, &start);
    if (!start) {
      is_doubtful |=
          kind == EVEREST_DESCRIPTION_DOUBTFUL || self->open_ended == state || follows_behaviour;
      continue;
    }
    g_autoptr(GString) body = g_string_new(start);
    while (line[1] && is_prose(self, line[1]) && everest_description_append_actions(body, line[1]))
      line++;
    if (!add_behaviour(self, state, kind, body->str))
      return FALSE;
    follows_behaviour = true;
  }
  if (is_doubtful)
    note_line(self, self->doubtful_lines);
  return TRUE;
}

static gboolean add_statement(Resolver *self, EverestScopes *scopes,
                              const EverestStatement *statement, guint32 region)
{
  if (statement->kind != EVEREST_STATEMENT_DESCRIPTION &&
      statement->kind != EVEREST_STATEMENT_TRANSITION)
    return TRUE;
  self->place.line = statement->line;
  guint32 from = everest_scopes_find(scopes, statement->from, region, statement->line, self->error);
  if (from == EVEREST_NONE)
    return FALSE;
  if (statement->kind == EVEREST_STATEMENT_DESCRIPTION)
    return add_description(self, from, statement->text);
  guint32 to = everest_scopes_find(scopes, statement->to, region, statement->line, self->error);
  return to != EVEREST_NONE && add_transition(self, from, to, statement->text, false);
}

static void add_notes(const Resolver *self)
{
  EverestChart *chart = self->chart;
  g_autofree char *ambiguous = everest_strings_join(self->ambiguous_lines, ", ");
  if (self->ambiguous_lines->len)
    everest_strings_add(chart->notes,
                        everest_ngettext("%s: the label on line %s is ambiguous too",
                                         "%s: the labels on lines %s are ambiguous too",
                                         self->ambiguous_lines->len),
                        chart->path, ambiguous);
  g_autofree char *activities =
      everest_strings_summarise(self->activity_lines, EVEREST_CHART_MOST_NOTED);
  if (self->activity_lines->len)
    everest_strings_add(
        chart->notes,
        everest_ngettext("%s: the activity on line %s is read as an action that follows entry",
                         "%s: the activities on lines %s are read as actions that follow entry",
                         self->activity_lines->len),
        chart->path, activities);
  g_autofree char *doubtful =
      everest_strings_summarise(self->doubtful_lines, EVEREST_CHART_MOST_NOTED);
  if (self->doubtful_lines->len)
    everest_strings_add(
        chart->notes,
        everest_ngettext(
            "%s: line %s is read as a comment; for behaviour, write “on event / action”",
            "%s: lines %s are read as comments; for behaviour, write “on event / action”",
            self->doubtful_lines->len),
        chart->path, doubtful);
}

gboolean everest_chart_resolve(EverestChart *chart, const EverestStatements *statements,
                               EverestBudget *budget, GError **error)
{
  g_auto(EverestScopes) scopes = {0};
  if (!everest_scopes_declare(&scopes, chart, statements, budget, error))
    return FALSE;
  g_auto(Resolver) self = {.chart = chart,
                           .place.file = chart->path,
                           .activity_lines = everest_strings_new(),
                           .doubtful_lines = everest_strings_new(),
                           .ambiguous_lines = everest_strings_new(),
                           .open_ended = EVEREST_NONE,
                           .error = error};
  everest_label_context_init(&self.context, statements);
  for (gsize i = 0; i < statements->len; i++)
    if (!everest_budget_tick(budget, i, error) ||
        !add_statement(&self, &scopes, &statements->data[i], scopes.region_of.data[i]))
      return FALSE;
  for (gsize i = 0; i < self.activities.len; i++)
    everest_vec_push(&chart->vertices.data[everest_key_high(self.activities.data[i])].entry,
                     everest_key_low(self.activities.data[i]));
  add_notes(&self);
  return TRUE;
}
