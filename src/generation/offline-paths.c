#include "generation/offline-paths.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/json-line.h"
#include "base/string-list.h"
#include "parser/statechart/data/step.h"

/* A state of the chart after some labels of a test. */
typedef struct {
  guint32 parent;
  guint32 fired; /* a set of the stepper */
  guint32 score; /* the transitions on its path that no earlier path took */
} Node;

typedef struct {
  const EverestChart *chart;
  EverestStepper *stepper;
  EverestKeyTable *taken;
  bool adds_jumps;
  EverestKeyTable keys; /* by node: the count of labels, and the state */
  EVEREST_VEC(Node) nodes;
  GError **error;
} Search;

static void clear_search(Search *self)
{
  everest_key_table_clear(&self->keys);
  everest_vec_clear(&self->nodes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

static void append_step(GString *text, EverestChartElement element)
{
  const char *const members[][2] = {{"modelName", element.model},
                                    {"currentElementID", element.id},
                                    {"currentElementName", element.name ? element.name : ""}};
  char separator = '{';
  for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
    if (members[i][1]) {
      g_autofree char *value = everest_json_quote_string(members[i][1]);
      g_string_append_printf(text, "%c\"%s\":%s", separator, members[i][0], value);
      separator = ',';
    }
  g_string_append(text, "}\n");
}

/* Adds the successors of `node` by `label`, or by an internal move if that is nullptr. */
static bool expand_node(Search *self, guint32 node, const char *label)
{
  guint64 key = self->keys.keys.data[node];
  const EverestMoves *moves = everest_stepper_list_moves(self->stepper, everest_key_low(key));
  for (const EverestMove *move = moves->data; move < moves->data + moves->len; move++) {
    if (g_strcmp0(move->action ? move->action->name : nullptr, label) != 0)
      continue;
    const EverestStepOutcomes *outcomes =
        everest_stepper_apply(self->stepper, everest_key_low(key), move, nullptr, self->error);
    if (!outcomes)
      return false;
    for (gsize i = 0; i < outcomes->len; i++) {
      Node next = {node, outcomes->data[i].fired, self->nodes.data[node].score};
      EverestIdSpan fired = everest_stepper_get_set(self->stepper, next.fired);
      for (gsize k = 0; k < fired.len; k++)
        next.score += everest_key_table_find(self->taken, fired.data[k]) == EVEREST_NONE;
      guint32 index =
          everest_key_table_add(&self->keys, everest_key(everest_key_high(key) + (label != nullptr),
                                                         outcomes->data[i].target));
      if (index == self->nodes.len)
        everest_vec_push(&self->nodes, next);
      else if (index > node && next.score > self->nodes.data[index].score)
        self->nodes.data[index] = next;
    }
  }
  return true;
}

/* `current` is the last element in `text`. Any other source vertex is a jump between shared states.
 */
static void append_transition(Search *self, guint32 transition, guint32 *current, GString *text)
{
  EverestChartRoute route = self->chart->routes.data[transition];
  const guint32 elements[] = {route.source == *current ? EVEREST_NONE : route.source, route.edge,
                              route.target};
  for (gsize i = 0; i < G_N_ELEMENTS(elements); i++)
    if (elements[i] != EVEREST_NONE)
      append_step(text, self->chart->elements.data[ *current = elements[i]]);
  everest_key_table_add(self->taken, transition);
}

static void append_path(Search *self, guint32 last_node, GString *text)
{
  g_auto(EverestIds) sets = {};
  for (guint32 node = last_node; node; node = self->nodes.data[node].parent)
    everest_vec_push(&sets, self->nodes.data[node].fired);
  guint32 current = EVEREST_NONE;
  while (sets.len) {
    EverestIdSpan fired = everest_stepper_get_set(self->stepper, everest_vec_pop(&sets));
    for (gsize i = 0; i < fired.len; i++) {
      guint32 transition = fired.data[i];
      do {
        append_transition(self, transition, &current, text);
        transition = self->chart->routes.data[transition].next_jump;
      } while (self->adds_jumps && transition != EVEREST_NONE &&
               everest_key_table_find(self->taken, transition) == EVEREST_NONE);
    }
  }
}

static bool find_path(Search *self, const GPtrArray *labels, GString *text, EverestBudget *budget)
{
  everest_key_table_add(&self->keys, 0);
  everest_vec_push(&self->nodes, (Node){});
  guint32 first = 0;
  for (guint i = 0;; i++) {
    for (guint32 node = first; node < self->nodes.len; node++)
      if (!everest_budget_tick(budget, node, self->error) || !expand_node(self, node, nullptr))
        return false;
    if (i == labels->len)
      break;
    guint32 end = (guint32)self->nodes.len;
    for (; first < end; first++)
      if (!expand_node(self, first, labels->pdata[i]))
        return false;
    if (first == self->nodes.len)
      return everest_error_set(
          self->error, EVEREST_ERROR_INPUT,
          _("the GraphWalker model has no element for the step %s; leave out the label options"),
          (const char *)labels->pdata[i]);
  }
  guint32 best = first;
  for (guint32 node = first; node < self->nodes.len; node++)
    if (self->nodes.data[node].score > self->nodes.data[best].score)
      best = node;
  append_path(self, best, text);
  return true;
}

GPtrArray *everest_suite_format_offline_paths(const EverestSuite *suite, const EverestChart *chart,
                                              bool adds_jumps, EverestKeyTable *taken,
                                              EverestBudget *budget, GError **error)
{
  g_autoptr(EverestStepper) stepper =
      chart ? everest_stepper_new(chart, true, budget, error) : nullptr;
  if (chart && !stepper)
    return nullptr;
  g_autoptr(GPtrArray) paths = everest_strings_new();
  for (guint i = 0; i < suite->tests->len; i++) {
    const EverestTest *test = suite->tests->pdata[i];
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (gsize k = 0; k < test->labels.len; k++) {
      EverestLabelId label = test->labels.data[k];
      if (label == test->alphabet->delta)
        continue;
      g_ptr_array_add(labels, (gpointer)everest_alphabet_text(test->alphabet, label));
      if (!chart)
        append_step(text, (EverestChartElement){.name = test->alphabet->labels[label].name});
    }
    g_auto(Search) search = {chart, stepper, taken, adds_jumps, .error = error};
    if (!everest_budget_check(budget, error) ||
        (chart && !find_path(&search, labels, text, budget)))
      return nullptr;
    g_ptr_array_add(paths, g_strdup(text->str));
  }
  return g_steal_pointer(&paths);
}
