#include "execution/log-check/monitor.h"

#include "base/i18n.h"

constexpr gsize MAX_EXPIRY_NODES = 10000;

/* A node that expiries can lead to. */
typedef struct {
  guint32 parent; /* an index; EVEREST_NONE for a node of the state itself */
  guint32 fired;  /* by the expiry */
} Expiry;

typedef struct {
  EverestKeyTable nodes;
  EVEREST_VEC(Expiry) expiries; /* by `nodes` */
} Closure;

static void clear_closure(Closure *self)
{
  everest_key_table_clear(&self->nodes);
  everest_vec_clear(&self->expiries);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Closure, clear_closure)

static bool has_timers(const EverestMonitor *self)
{
  return self->oracle.symbolic && self->oracle.symbolic->chart->timers.len;
}

bool everest_monitor_init(EverestMonitor *self, EverestSource *source,
                          const EverestSymbolicChart *chart, EverestBudget *budget, GError **error)
{
  *self = (EverestMonitor){.source = source, .budget = budget};
  if (source) {
    EverestSuspension *suspension = everest_suspension_new_for_source(source, budget, error);
    return suspension && everest_oracle_init_for_suspension(&self->oracle, suspension,
                                                            source->alphabet, budget, error);
  }
  EverestSymbolicModel *model = everest_symbolic_model_new(chart, budget, error);
  if (!model)
    return false;
  self->oracle = everest_oracle_init_for_chart(model);
  self->infers_expiries = has_timers(self);
  self->initial_state = has_timers(self)
                            ? everest_interner_add_ids(&self->node_sets, &self->oracle.root, 1)
                            : self->oracle.root;
  return true;
}

void everest_monitor_clear(EverestMonitor *self)
{
  g_clear_pointer(&self->oracle.suspension, everest_suspension_free);
  g_clear_pointer(&self->oracle.symbolic, everest_symbolic_model_free);
  everest_key_table_clear(&self->edges);
  everest_vec_clear(&self->targets);
  everest_interner_clear(&self->node_sets);
  everest_key_table_clear(&self->fired_transitions);
}

gsize everest_monitor_get_cache_size(const EverestMonitor *self)
{
  return self->source ? 0 : self->oracle.symbolic->nodes.len + self->oracle.alphabet->count;
}

guint32 everest_monitor_import_state(EverestMonitor *self, EverestMonitor *source, guint32 state)
{
  if (!has_timers(self))
    return everest_symbolic_import_node(self->oracle.symbolic, source->oracle.symbolic, state);
  g_auto(EverestIds) nodes = {};
  EverestIdSpan source_nodes = everest_interner_ids(&source->node_sets, state);
  for (gsize i = 0; i < source_nodes.len; i++) {
    guint32 node = everest_symbolic_import_node(self->oracle.symbolic, source->oracle.symbolic,
                                                source_nodes.data[i]);
    if (node == EVEREST_NONE)
      return EVEREST_NONE;
    everest_vec_push(&nodes, node);
  }
  return everest_interner_add_ids(&self->node_sets, nodes.data,
                                  everest_sort_ids(nodes.data, nodes.len));
}

void everest_monitor_replace(EverestMonitor *self, EverestMonitor *fresh)
{
  fresh->infers_expiries = self->infers_expiries;
  fresh->fired_transitions = self->fired_transitions;
  self->fired_transitions = (EverestKeyTable){};
  everest_monitor_clear(self);
  *self = *fresh;
  *fresh = (EverestMonitor){};
}

void everest_monitor_require_expiries(EverestMonitor *self)
{
  if (!self->infers_expiries)
    return;
  self->infers_expiries = false;
  everest_key_table_clear(&self->edges);
  self->targets.len = 0;
}

static void cover_transitions(EverestMonitor *self, guint32 fired)
{
  EverestIdSpan transitions = everest_symbolic_get_set(self->oracle.symbolic, fired);
  for (gsize i = 0; i < transitions.len; i++)
    everest_key_table_add(&self->fired_transitions, transitions.data[i]);
}

static void add_closure_node(Closure *closure, guint32 node, Expiry expiry)
{
  if (everest_key_table_add(&closure->nodes, node) == closure->expiries.len)
    everest_vec_push(&closure->expiries, expiry);
}

/* The nodes of `state`, and those that unrecorded expiries lead to. */
static bool compute_closure(EverestMonitor *self, guint32 state, Closure *closure, GError **error)
{
  EverestSymbolicModel *model = self->oracle.symbolic;
  EverestIdSpan nodes = everest_interner_ids(&self->node_sets, state);
  for (gsize i = 0; i < nodes.len; i++)
    add_closure_node(closure, nodes.data[i], (Expiry){EVEREST_NONE, 0});
  for (guint32 i = 0; self->infers_expiries && i < closure->expiries.len; i++) {
    if (i == MAX_EXPIRY_NODES)
      return everest_error_set(
          error, EVEREST_ERROR_LIMIT,
          _("%s: unrecorded time events can lead to more than %s states; record them in the log"),
          model->chart->chart->path, everest_count(i).text);
    for (guint32 timer = 0; timer < model->chart->timers.len; timer++) {
      EverestSymbolicEdge edge;
      if (!everest_symbolic_try_follow(model, (guint32)closure->nodes.keys.data[i],
                                       model->first_timer_label + timer, &edge, error))
        return false;
      if (edge.target != EVEREST_NONE)
        add_closure_node(closure, edge.target, (Expiry){i, edge.fired});
    }
  }
  return true;
}

/* Appends the target of `label` from the node at `index`, and covers the path to it. */
static bool follow_from_closure(EverestMonitor *self, Closure *closure, guint32 index,
                                EverestLabelId label, EverestIds *targets, GError **error)
{
  EverestSymbolicEdge edge;
  if (!everest_symbolic_try_follow(self->oracle.symbolic, (guint32)closure->nodes.keys.data[index],
                                   label, &edge, error))
    return false;
  if (edge.target == EVEREST_NONE)
    return true;
  everest_vec_push(targets, edge.target);
  cover_transitions(self, edge.fired);
  while (index != EVEREST_NONE) {
    Expiry *expiry = &closure->expiries.data[index];
    cover_transitions(self, expiry->fired);
    index = expiry->parent;
    expiry->parent = EVEREST_NONE;
  }
  return true;
}

static bool compute_timed_successor(EverestMonitor *self, guint32 state, EverestLabelId label,
                                    guint32 *successor, GError **error)
{
  const EverestSymbolicModel *model = self->oracle.symbolic;
  g_auto(Closure) closure = {};
  g_auto(EverestIds) targets = {};
  if (!compute_closure(self, state, &closure, error))
    return false;
  for (guint32 i = 0; i < closure.expiries.len; i++) {
    if (!follow_from_closure(self, &closure, i, label, &targets, error))
      return false;
    /* A recorded time event may also be the expiry of just one of the timers with its text. */
    for (guint32 timer = 0; timer < model->chart->timers.len; timer++) {
      EverestLabelId expiry = model->first_timer_label + timer;
      if (model->events.data[expiry] == label &&
          !follow_from_closure(self, &closure, i, expiry, &targets, error))
        return false;
    }
  }
  *successor = targets.len ? everest_interner_add_ids(&self->node_sets, targets.data,
                                                      everest_sort_ids(targets.data, targets.len))
                           : EVEREST_NONE;
  return true;
}

static bool follow_cached_label(EverestMonitor *self, guint32 state, EverestLabelId label,
                                guint32 *successor, GError **error)
{
  if (self->infers_expiries && everest_symbolic_get_duration(self->oracle.symbolic, label) >= 0)
    everest_monitor_require_expiries(self);
  guint32 index = everest_key_table_find(&self->edges, everest_key(state, label));
  if (index != EVEREST_NONE) {
    *successor = self->targets.data[index];
    return true;
  }
  if (!(self->source ? everest_oracle_follow_edge(&self->oracle, state, label, successor,
                                                  self->budget, error)
                     : compute_timed_successor(self, state, label, successor, error)))
    return false;
  if (*successor != EVEREST_NONE) {
    everest_key_table_add(&self->edges, everest_key(state, label));
    everest_vec_push(&self->targets, *successor);
  }
  return true;
}

bool everest_monitor_follow_label(EverestMonitor *self, guint32 state, EverestLabelId label,
                                  guint32 *successor, GError **error)
{
  if (self->source || has_timers(self))
    return follow_cached_label(self, state, label, successor, error);
  EverestSymbolicEdge edge;
  if (!everest_symbolic_try_follow(self->oracle.symbolic, state, label, &edge, error))
    return false;
  *successor = edge.target;
  if (edge.target != EVEREST_NONE)
    cover_transitions(self, edge.fired);
  return true;
}

bool everest_monitor_enables_output(const EverestMonitor *self, guint32 state)
{
  EverestIdSpan nodes =
      has_timers(self) ? everest_interner_ids(&self->node_sets, state) : (EverestIdSpan){&state, 1};
  for (gsize i = 0; i < nodes.len; i++)
    if (everest_oracle_get_enabled_kinds(&self->oracle, nodes.data[i]) & EVEREST_ENABLES_OUTPUT)
      return true;
  return false;
}

GPtrArray *everest_monitor_list_allowed(EverestMonitor *self, guint32 state)
{
  if (!has_timers(self))
    return everest_oracle_list_allowed(&self->oracle, state);
  /* An error leaves a partial closure, and following the label has reported it. */
  g_auto(Closure) closure = {};
  compute_closure(self, state, &closure, nullptr);
  GPtrArray *allowed = everest_strings_new();
  for (gsize i = 0; i < closure.nodes.keys.len; i++) {
    g_autoptr(GPtrArray) texts =
        everest_oracle_list_allowed(&self->oracle, (guint32)closure.nodes.keys.data[i]);
    for (guint k = 0; k < texts->len; k++)
      if (!everest_strings_contain(allowed, texts->pdata[k]))
        g_ptr_array_add(allowed, g_strdup(texts->pdata[k]));
  }
  return allowed;
}

void everest_monitor_count_coverage(EverestMonitor *self, EverestCoverage *coverage)
{
  if (!self->source) {
    if (self->fired_transitions.keys.len)
      cover_transitions(self, self->oracle.symbolic->initial_edge.fired);
    coverage->taken = self->fired_transitions;
    self->fired_transitions = (EverestKeyTable){};
    everest_coverage_count_chart(coverage, self->oracle.symbolic->chart);
    return;
  }
  for (gsize i = 0; i < self->edges.keys.len; i++) {
    guint64 edge = self->edges.keys.data[i];
    EverestIdSpan states = everest_suspension_get_sources(
        self->oracle.suspension, everest_key_high(edge), everest_key_low(edge));
    for (gsize k = 0; k < states.len; k++)
      everest_key_table_add(&coverage->taken, everest_key(states.data[k], everest_key_low(edge)));
  }
  everest_coverage_count(coverage, self->source);
}
