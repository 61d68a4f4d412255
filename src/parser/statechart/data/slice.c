#include "parser/statechart/data/slice.h"

#include "base/i18n.h"
#include "model/builder.h"
#include "parser/statechart/data/step.h"

typedef struct {
  EverestLabelKind kind;
  char *text;
} Label;

typedef struct {
  const EverestChart *chart;
  const EverestLabelOptions *options;
  EverestStepper *stepper;
  EverestChartSlice *slice;
  EverestBuilder builder;
  EverestInterner spellings; /* 0 is τ */
  EVEREST_VEC(Label) labels; /* parallel to `spellings` */
  EverestKeyTable states;    /* the stepper's, by state of the slice; EVEREST_NONE is "…" */
  EverestKeyTable edge_keys; /* the source and the label of each edge */
  EverestKeyTable current;   /* states of the slice */
  EverestKeyTable next;
  EVEREST_VEC(gint64) values; /* of the move in hand */
  EverestBudget *budget;
  GError **error;
} Slicer;

static void clear_slicer(Slicer *self)
{
  g_clear_pointer(&self->stepper, everest_stepper_free);
  everest_builder_clear(&self->builder);
  everest_interner_clear(&self->spellings);
  for (gsize i = 0; i < self->labels.len; i++)
    g_free(self->labels.data[i].text);
  everest_vec_clear(&self->labels);
  everest_key_table_clear(&self->states);
  everest_key_table_clear(&self->edge_keys);
  everest_key_table_clear(&self->current);
  everest_key_table_clear(&self->next);
  everest_vec_clear(&self->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Slicer, clear_slicer)

void everest_chart_slice_free(EverestChartSlice *self)
{
  g_clear_pointer(&self->model, everest_lts_unref);
  g_ptr_array_unref(self->trace);
  g_ptr_array_unref(self->prompts);
  g_free(self);
}

const EverestPrompt *everest_chart_slice_find_prompt(const EverestChartSlice *self,
                                                     const char *label)
{
  for (guint i = 0; i < self->prompts->len; i++) {
    const EverestPrompt *prompt = self->prompts->pdata[i];
    if (g_str_equal(prompt->label, label))
      return prompt;
  }
  return nullptr;
}

/* Returns an index into `labels`, or EVEREST_NONE on an error. */
static guint32 intern_label(Slicer *self, const char *spelling)
{
  guint32 label = everest_interner_add_string(&self->spellings, spelling, strlen(spelling));
  if (label < self->labels.len)
    return label;
  EverestLabelId id = EVEREST_TAU;
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply(
      self->options, self->chart->path, &spelling, 1, &id, self->budget, self->error);
  if (!alphabet)
    return EVEREST_NONE;
  everest_vec_push(&self->labels,
                   (Label){alphabet->labels[id].kind, g_strdup(alphabet->labels[id].text)});
  return label;
}

static guint32 get_chart_state(const Slicer *self, guint32 state)
{
  return (guint32)self->states.keys.data[state];
}

static guint32 intern_move_label(Slicer *self, guint32 state, const EverestMove *move)
{
  g_autoptr(GString) spelling = g_string_new(nullptr);
  return everest_stepper_append_label(self->stepper, get_chart_state(self, state), move,
                                      self->values.data, spelling, self->error)
             ? intern_label(self, spelling->str)
             : EVEREST_NONE;
}

/* Sets each parameter to the value nearest to 0, and returns whether there is one. */
static bool set_default_values(Slicer *self, const EverestMove *move)
{
  bool has_parameter = false;
  self->values.len = 0;
  for (gsize i = 0; move->action && i < move->action->arguments.len; i++) {
    const EverestDomain *domain = &move->action->arguments.data[i].domain;
    everest_vec_push(&self->values, domain->type == EVEREST_TYPE_INT
                                        ? CLAMP(0, domain->range.low, domain->range.high)
                                        : everest_domain_get_value(domain, 0));
    has_parameter |= !move->action->arguments.data[i].value;
  }
  return has_parameter;
}

static guint32 add_edge(Slicer *self, guint32 source, guint32 label, guint32 chart_target)
{
  guint32 target = everest_key_table_add(&self->states, chart_target);
  everest_key_table_add(&self->edge_keys, everest_key(source, label));
  everest_builder_add(&self->builder, source, label, target);
  return target;
}

static bool take_move(Slicer *self, guint32 state, const EverestMove *move, guint32 label,
                      EverestKeyTable *targets)
{
  const EverestStepOutcomes *outcomes = everest_stepper_apply(
      self->stepper, get_chart_state(self, state), move, self->values.data, self->error);
  for (gsize i = 0; outcomes && i < outcomes->len; i++)
    everest_key_table_add(targets, add_edge(self, state, label, outcomes->data[i].target));
  return outcomes != nullptr;
}

/* `label` has the default values of the parameters, if `has_parameter`. */
typedef struct {
  guint32 state;
  const EverestMove *move;
  guint32 label;
  bool has_parameter;
} Candidate;

typedef bool VisitFunc(Slicer *self, const Candidate *candidate);

/* `visit` may add states to `current`, which are then visited too. */
static bool visit_moves(Slicer *self, VisitFunc *visit)
{
  for (gsize i = 0; i < self->current.keys.len; i++) {
    guint32 state = (guint32)self->current.keys.data[i];
    const EverestMoves *moves =
        everest_stepper_list_moves(self->stepper, get_chart_state(self, state));
    for (gsize k = 0; k < moves->len; k++) {
      Candidate candidate = {state, &moves->data[k],
                             .has_parameter = set_default_values(self, &moves->data[k])};
      candidate.label = intern_move_label(self, state, candidate.move);
      if (candidate.label == EVEREST_NONE || !visit(self, &candidate))
        return false;
    }
    if (!everest_budget_check(self->budget, self->error))
      return false;
  }
  return true;
}

static bool take_internal_move(Slicer *self, const Candidate *candidate)
{
  if (self->labels.data[candidate->label].kind != EVEREST_LABEL_INTERNAL)
    return true;
  if (candidate->has_parameter)
    return everest_error_set(self->error, EVEREST_ERROR_LIMIT,
                             _("%s: %s has parameters, so it cannot be internal in a chart that is "
                               "too large to unfold"),
                             self->chart->path, candidate->move->action->name);
  if (self->current.keys.len > EVEREST_MAX_SLICE_CLOSURE)
    return everest_error_set(self->error, EVEREST_ERROR_LIMIT,
                             _("%s: internal transitions reach more than %s states"),
                             self->chart->path, everest_count(EVEREST_MAX_SLICE_CLOSURE).text);
  return take_move(self, candidate->state, candidate->move, candidate->label, &self->current);
}

/* The first match fixes the spelling of the trace's next label. */
static bool take_matching_move(Slicer *self, const Candidate *candidate)
{
  char **typed = (char **)&self->slice->trace->pdata[self->slice->followed];
  const EverestChartAction *action = candidate->move->action;
  if (self->labels.data[candidate->label].kind == EVEREST_LABEL_INTERNAL)
    return true;
  const char *name = everest_label_skip_marker(*typed);
  g_autofree char *spelling = g_strdup_printf("%c%s", *action->name, name);
  bool matches = false;
  if (!everest_stepper_match_label(self->stepper, get_chart_state(self, candidate->state),
                                   candidate->move, spelling, self->values.data, &matches,
                                   self->error))
    return false;
  if (!matches)
    return true;
  guint32 label = intern_move_label(self, candidate->state, candidate->move);
  if (label == EVEREST_NONE)
    return false;
  const char *text = self->labels.data[label].text;
  if (name != *typed && **typed != *text)
    return true;
  g_free(*typed);
  *typed = g_strdup(text);
  return take_move(self, candidate->state, candidate->move, label, &self->next);
}

/* Collects in `next` the states that are not quiescent. */
static bool find_active_state(Slicer *self, const Candidate *candidate)
{
  if (self->labels.data[candidate->label].kind == EVEREST_LABEL_INPUT)
    return true;
  const EverestStepOutcomes *outcomes =
      candidate->has_parameter
          ? nullptr
          : everest_stepper_apply(self->stepper, get_chart_state(self, candidate->state),
                                  candidate->move, self->values.data, nullptr);
  if (!outcomes || outcomes->len)
    everest_key_table_add(&self->next, candidate->state);
  return true;
}

static bool take_quiescence(Slicer *self)
{
  if (!visit_moves(self, find_active_state))
    return false;
  g_auto(EverestKeyTable) active = self->next;
  self->next = (EverestKeyTable){};
  for (gsize i = 0; i < self->current.keys.len; i++)
    if (everest_key_table_find(&active, self->current.keys.data[i]) == EVEREST_NONE)
      everest_key_table_add(&self->next, self->current.keys.data[i]);
  return true;
}

static void add_guards(Slicer *self, const Candidate *candidate, GPtrArray *guards)
{
  g_auto(EverestIds) transitions = {};
  everest_stepper_list_candidates(self->stepper, get_chart_state(self, candidate->state),
                                  candidate->move, &transitions);
  for (gsize i = 0; i < transitions.len; i++) {
    const char *text = self->chart->transitions.data[transitions.data[i]].guard_text;
    g_autofree char *guard = text ? g_strdup_printf("[%s]", text) : nullptr;
    if (guard && !everest_strings_contain(guards, guard))
      everest_strings_add(guards, "%s", guard);
  }
}

/* Returns the prompt's label, or EVEREST_NONE on an error. */
static guint32 add_prompt(Slicer *self, const Candidate *candidate)
{
  const EverestChartAction *action = candidate->move->action;
  EverestPrompt *prompt = everest_prompt_new_for_action(self->chart->data, action,
                                                        self->labels.data[candidate->label].text);
  add_guards(self, candidate, prompt->guards);
  g_ptr_array_add(self->slice->prompts, prompt);
  g_autofree char *spelling =
      g_strdup_printf("%c%s", *action->name, everest_label_skip_marker(prompt->label));
  return intern_label(self, spelling);
}

static bool add_frontier_edge(Slicer *self, const Candidate *candidate)
{
  guint32 label = candidate->label;
  if (self->labels.data[label].kind == EVEREST_LABEL_INTERNAL)
    return true;
  const EverestStepOutcomes *outcomes = nullptr;
  /* A move that fails is offered, so that taking it reports the error. */
  if (!candidate->has_parameter)
    outcomes = everest_stepper_apply(self->stepper, get_chart_state(self, candidate->state),
                                     candidate->move, self->values.data, nullptr);
  else if ((label = add_prompt(self, candidate)) == EVEREST_NONE)
    return false;
  if ((!outcomes || outcomes->len) &&
      everest_key_table_find(&self->edge_keys, everest_key(candidate->state, label)) ==
          EVEREST_NONE)
    add_edge(self, candidate->state, label, EVEREST_NONE);
  return true;
}

/* Without its output, a state that δ has ruled out would appear quiescent. */
static bool add_output_edge(Slicer *self, const Candidate *candidate)
{
  return self->labels.data[candidate->label].kind != EVEREST_LABEL_OUTPUT ||
         add_frontier_edge(self, candidate);
}

static bool follow_trace(Slicer *self)
{
  EverestChartSlice *slice = self->slice;
  g_auto(EverestKeyTable) before_delta = {};
  everest_key_table_add(&self->current, everest_key_table_add(&self->states, 0));
  for (;; slice->followed++) {
    if (!visit_moves(self, take_internal_move))
      return false;
    if (slice->followed == slice->trace->len)
      break;
    bool is_delta = everest_label_is_delta(slice->trace->pdata[slice->followed]);
    if (!(is_delta ? take_quiescence(self) : visit_moves(self, take_matching_move)))
      return false;
    if (!self->next.keys.len)
      break;
    for (gsize i = 0; is_delta && i < self->current.keys.len; i++)
      everest_key_table_add(&before_delta, self->current.keys.data[i]);
    everest_key_table_clear(&self->current);
    self->current = self->next;
    self->next = (EverestKeyTable){};
  }
  if (!visit_moves(self, add_frontier_edge))
    return false;
  everest_key_table_clear(&self->current);
  self->current = before_delta;
  before_delta = (EverestKeyTable){};
  return visit_moves(self, add_output_edge);
}

static void name_states(Slicer *self)
{
  g_autofree bool *has_edges = g_new0(bool, self->states.keys.len);
  for (gsize i = 0; i < self->builder.sources.len; i++)
    has_edges[self->builder.sources.data[i]] = true;
  for (guint32 state = 0; state < self->states.keys.len; state++) {
    if (get_chart_state(self, state) == EVEREST_NONE) {
      everest_builder_fresh_state(&self->builder, "…");
      continue;
    }
    const EverestSnapshot *now =
        everest_stepper_get_snapshot(self->stepper, get_chart_state(self, state));
    g_autoptr(GString) name = g_string_new(nullptr);
    everest_snapshot_append_name(now, self->chart, name);
    everest_builder_fresh_state(&self->builder, name->str);
    if (now->agenda.len && has_edges[state])
      everest_builder_mark_transient(&self->builder, state);
  }
}

EverestChartSlice *everest_chart_slice_new(const EverestChart *chart, const GPtrArray *trace,
                                           const EverestLabelOptions *labels, EverestBudget *budget,
                                           GError **error)
{
  g_autoptr(EverestChartSlice) slice = g_new0(EverestChartSlice, 1);
  slice->trace = everest_strings_prefix(trace, trace->len);
  slice->prompts = g_ptr_array_new_with_free_func((GDestroyNotify)everest_prompt_free);
  g_auto(Slicer) self = {chart, labels,           everest_stepper_new(chart, false, budget, error),
                         slice, .budget = budget, .error = error};
  everest_interner_add_string(&self.spellings, EVEREST_TAU_TEXT, strlen(EVEREST_TAU_TEXT));
  everest_vec_push(&self.labels, (Label){EVEREST_LABEL_INTERNAL, g_strdup(EVEREST_TAU_TEXT)});
  if (!self.stepper || !follow_trace(&self))
    return nullptr;
  name_states(&self);
  g_autofree EverestLabelId *ids = nullptr;
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply_interned(
      labels, chart->path, &self.spellings, &ids, budget, error);
  if (!alphabet)
    return nullptr;
  ids[0] = EVEREST_TAU;
  slice->model = everest_builder_finish(&self.builder, alphabet, ids, 0);
  return g_steal_pointer(&slice);
}

GPtrArray *everest_trace_split(const char *text)
{
  GPtrArray *trace = everest_strings_new();
  g_autoptr(GString) word = g_string_new(nullptr);
  int depth = 0;
  bool is_quoted = false;
  for (const char *at = text;; at++) {
    depth += (*at == '(' || *at == '[') - (depth && (*at == ')' || *at == ']'));
    if (*at == '"') {
      is_quoted = !is_quoted;
    } else if (*at && (depth || is_quoted || (*at != ',' && !g_ascii_isspace(*at)))) {
      g_string_append_c(word, *at);
    } else {
      if (word->len && !g_str_equal(word->str, "->") && !g_str_equal(word->str, "→"))
        everest_strings_add(trace, "%s",
                            everest_label_is_delta(word->str) ? EVEREST_DELTA_TEXT : word->str);
      g_string_truncate(word, 0);
    }
    if (!*at)
      return trace;
  }
}
