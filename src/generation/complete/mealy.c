#include "generation/complete/mealy.h"

#include "automata/suspension.h"
#include "base/error.h"
#include "base/i18n.h"
#include "generation/complete/refinement.h"

/* Reads the machine off the suspension automaton, which leaves no τ to deal with. */
typedef struct {
  const EverestLts *lts;
  EverestSuspension *suspension;
  EverestKeyTable *waiting; /* the sets that wait for an input: the machine's states */
  EverestBudget *budget;
  char *problem; /* why the model has another shape */
  bool allows_partial;
} Reader;

void everest_mealy_clear(EverestMealy *self)
{
  everest_vec_clear(&self->inputs);
  everest_vec_clear(&self->next);
  everest_vec_clear(&self->output);
}

static char *name_of(const Reader *self, EverestSetId set)
{
  return everest_lts_state_name(self->lts,
                                everest_suspension_members(self->suspension, set).data[0]);
}

static const char *text_of(const Reader *self, EverestLabelId label)
{
  return everest_alphabet_text(self->lts->alphabet, label);
}

/* The first of `edges` with a label of this kind, other than `except`; or NULL. */
static const EverestEdge *find_kind(const Reader *self, EverestEdges edges, EverestLabelKind kind,
                                    const EverestEdge *except)
{
  EVEREST_FOR_EDGES(edge, edges)
    if (edge != except && self->lts->alphabet->labels[edge->label].kind == kind)
      return edge;
  return NULL;
}

/* `answers` is what can follow `input` at `set`. Gives the one answer, or NULL and a problem. */
static const EverestEdge *only_answer(Reader *self, EverestSetId set, EverestLabelId input,
                                      EverestEdges answers)
{
  const EverestEdge *output = find_kind(self, answers, EVEREST_LABEL_OUTPUT, NULL);
  const EverestEdge *silence = find_kind(self, answers, EVEREST_LABEL_QUIESCENCE, NULL);
  if (!output)
    return silence;
  const EverestEdge *other =
      silence ? silence : find_kind(self, answers, EVEREST_LABEL_OUTPUT, output);
  const EverestEdge *early = find_kind(self, answers, EVEREST_LABEL_INPUT, NULL);
  if (!other && !early)
    return output;
  g_autofree char *name = name_of(self, set);
  if (other)
    self->problem =
        g_strdup_printf(_("state %s may answer %s with %s or with %s"), name, text_of(self, input),
                        text_of(self, output->label), text_of(self, other->label));
  else
    self->problem = g_strdup_printf(_("after %s, state %s takes %s before it has answered with %s"),
                                    text_of(self, input), name, text_of(self, early->label),
                                    text_of(self, output->label));
  return NULL;
}

/* FALSE with an error, or with a problem. */
static gboolean read_state(Reader *self, EverestSetId set, EverestMealy *machine, GError **error)
{
  EverestEdges edges;
  if (!everest_suspension_edges(self->suspension, set, &edges, self->budget, error))
    return FALSE;
  g_autofree char *name = name_of(self, set);
  const EverestEdge *unasked = find_kind(self, edges, EVEREST_LABEL_OUTPUT, NULL);
  if (unasked) {
    self->problem = g_strdup_printf(_("state %s gives %s, which is not the one answer to an input"),
                                    name, text_of(self, unasked->label));
    return FALSE;
  }
  if (!set && !find_kind(self, edges, EVEREST_LABEL_INPUT, NULL)) {
    self->problem = g_strdup_printf(_("the initial state %s takes no input"), name);
    return FALSE;
  }
  for (gsize i = 0; i < machine->inputs.len; i++) {
    EverestLabelId input = machine->inputs.data[i];
    EverestSetId asked = everest_edges_follow(edges, input);
    if (asked == EVEREST_NONE && self->allows_partial) {
      everest_vec_push(&machine->output, EVEREST_NONE);
      everest_vec_push(&machine->next, EVEREST_NONE);
      continue;
    }
    if (asked == EVEREST_NONE) {
      self->problem = g_strdup_printf(_("state %s does not take %s"), name, text_of(self, input));
      return FALSE;
    }
    EverestEdges answers;
    if (!everest_suspension_edges(self->suspension, asked, &answers, self->budget, error))
      return FALSE;
    const EverestEdge *answer = only_answer(self, set, input, answers);
    if (!answer)
      return FALSE;
    everest_vec_push(&machine->output, answer->label);
    everest_vec_push(&machine->next, everest_key_table_add(self->waiting, answer->target));
  }
  return TRUE;
}

/* What rules a model out before its states are looked at, or NULL. */
static char *general_problem(const EverestLts *lts, const EverestMealy *machine)
{
  if (!machine->inputs.len)
    return g_strdup(_("it has no input"));
  for (EverestStateId state = 0; state < lts->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
      if (edge->label == lts->alphabet->delta && edge->target != state &&
          !everest_lts_is_transient(lts, state)) {
        g_autofree char *name = everest_lts_state_name(lts, state);
        return g_strdup_printf(_("silence alone leads out of state %s"), name);
      }
  return NULL;
}

static bool read_machine(EverestMealy *self, const EverestLts *lts, bool allows_partial,
                         EverestBudget *budget, GError **error)
{
  for (EverestLabelId label = 0; label < lts->alphabet->count; label++)
    if (everest_alphabet_is_input(lts->alphabet, label))
      everest_vec_push(&self->inputs, label);
  g_autoptr(EverestSuspension) suspension = everest_suspension_new(lts, budget, error);
  if (!suspension)
    return FALSE;
  g_auto(EverestKeyTable) waiting = {0};
  everest_key_table_add(&waiting, 0);
  Reader reader = {lts, suspension, &waiting, budget, general_problem(lts, self), allows_partial};
  gboolean read = !reader.problem;
  for (; read && self->states < waiting.keys.len; self->states++)
    read = everest_budget_tick(budget, self->states, error) &&
           read_state(&reader, (EverestSetId)waiting.keys.data[self->states], self, error);

  g_autofree char *problem = reader.problem;
  if (problem)
    everest_error_at(error, (EverestPlace){.file = lts->path},
                     _("the method “complete” needs a Mealy machine, in which a state gives one "
                       "fixed answer to each input that it takes, but %s; the methods "
                       "“multigraph” (also complete), “cover” and “purpose” take any model"),
                     problem);
  return read;
}

gboolean everest_mealy_from_lts(EverestMealy *self, const EverestLts *lts, EverestBudget *budget,
                                GError **error)
{
  return read_machine(self, lts, false, budget, error);
}

bool everest_mealy_from_partial_lts(EverestMealy *self, const EverestLts *lts,
                                    EverestBudget *budget, GError **error)
{
  return read_machine(self, lts, true, budget, error);
}

bool everest_mealy_is_partial(const EverestMealy *self)
{
  for (gsize i = 0; i < self->next.len; i++)
    if (self->next.data[i] == EVEREST_NONE)
      return true;
  return false;
}

static guint32 get_target_block(const EverestMealy *self, const guint32 *block_of, guint32 state,
                                guint32 input)
{
  guint32 target = everest_mealy_next(self, state, input);
  return target == EVEREST_NONE ? EVEREST_NONE : block_of[target];
}

void everest_mealy_predecessors_init(EverestMealyPredecessors *self, const EverestMealy *machine)
{
  *self = (EverestMealyPredecessors){g_new0(guint32, machine->states + 1),
                                     everest_new(guint32, machine->next.len),
                                     g_new0(bool, machine->states)};
  for (gsize transition = 0; transition < machine->next.len; transition++) {
    guint32 target = machine->next.data[transition];
    if (target == transition / machine->inputs.len)
      self->has_loop[target] = true;
    else if (target != EVEREST_NONE)
      self->starts[target]++;
  }
  for (guint32 state = 0; state < machine->states; state++)
    self->starts[state + 1] += self->starts[state];
  for (gsize transition = machine->next.len; transition-- > 0;) {
    guint32 target = machine->next.data[transition];
    if (target != transition / machine->inputs.len && target != EVEREST_NONE)
      self->transitions[--self->starts[target]] = (guint32)transition;
  }
}

void everest_mealy_predecessors_clear(EverestMealyPredecessors *self)
{
  g_free(self->starts);
  g_free(self->transitions);
  g_free(self->has_loop);
}

gboolean everest_mealy_minimise(EverestMealy *self, EverestBudget *budget, GError **error)
{
  g_auto(EverestRefinement) refinement = {};
  if (!everest_refinement_init(&refinement, self, budget, error))
    return FALSE;
  /* Blocks are renumbered by their first states. */
  guint32 *block_of = refinement.block_of;
  g_autofree guint32 *numbers = everest_new_unset(refinement.block_count);
  guint32 blocks = 0;
  for (guint32 state = 0; state < self->states; state++) {
    if (numbers[block_of[state]] == EVEREST_NONE)
      numbers[block_of[state]] = blocks++;
    block_of[state] = numbers[block_of[state]];
  }
  gsize inputs = self->inputs.len;
  for (guint32 state = 0, block = 0; block < blocks; state++) {
    if (block_of[state] != block)
      continue;
    for (guint32 input = 0; input < inputs; input++) {
      self->output.data[block * inputs + input] = everest_mealy_output(self, state, input);
      self->next.data[block * inputs + input] = get_target_block(self, block_of, state, input);
    }
    block++;
  }
  self->states = blocks;
  self->next.len = self->output.len = blocks * inputs;
  return TRUE;
}
