/* Thompson's construction, then the subset construction and minimisation that models use. Until the
 * end, the labels that the expression never names count as one letter, and a state accepts when it
 * has a loop with a letter kept for that. */
#include "automata/regex/regex.h"

#include "automata/reduce.h"
#include "automata/regex/syntax.h"
#include "automata/suspension.h"
#include "base/i18n.h"
#include "model/builder.h"

constexpr int LETTER_ACCEPT = 1;
constexpr int LETTER_FIRST = 2;

typedef struct {
  EverestLabelId *letter_of; /* by label */
  guint32 letter_end;
  EverestAlphabet *letters;
  EverestBudget *budget;
  GError **error;
  guint64 work;
} Compiler;

static void assign_named_letters(Compiler *self, const EverestRegex *expression)
{
  for (gsize i = 0; i < expression->labels.len; i++)
    if (!self->letter_of[expression->labels.data[i]])
      self->letter_of[expression->labels.data[i]] = self->letter_end++;
  for (guint i = 0; i < expression->parts->len; i++)
    assign_named_letters(self, expression->parts->pdata[i]);
}

static EverestAlphabet *assign_letters(Compiler *self, const EverestRegex *expression,
                                       const EverestAlphabet *alphabet)
{
  assign_named_letters(self, expression);
  EverestLabelId rest = self->letter_end;
  for (EverestLabelId label = 1; label < alphabet->count; label++) {
    if (self->letter_of[label])
      continue;
    self->letter_of[label] = rest;
    self->letter_end = rest + 1;
  }
  g_autoptr(GPtrArray) names = everest_strings_new();
  g_autofree EverestLabel *letters = g_new(EverestLabel, self->letter_end);
  for (guint32 i = 0; i + 1 < self->letter_end; i++) {
    everest_strings_add(names, "%010u", i);
    letters[i] = (EverestLabel){.kind = EVEREST_LABEL_PLAIN, .name = names->pdata[i]};
  }
  return everest_alphabet_new(EVEREST_MODEL_LTS, letters, names->len, NULL);
}

static gboolean accepts(const EverestLts *automaton, EverestStateId state)
{
  return everest_edges_follow(everest_lts_edges(automaton, state), LETTER_ACCEPT) != EVEREST_NONE;
}

static EverestLts *minimal_automaton(Compiler *self, const EverestRegex *expression);
static gboolean connect_any(Compiler *self, EverestBuilder *nfa, const EverestRegex *expression,
                            EverestStateId from, EverestStateId to);

static void connect_labels(const Compiler *self, EverestBuilder *nfa, const EverestRegex *set,
                           EverestStateId from, EverestStateId to)
{
  g_autofree guint8 *named = g_new0(guint8, self->letter_end);
  for (gsize i = 0; i < set->labels.len; i++)
    named[self->letter_of[set->labels.data[i]]] = TRUE;
  for (EverestLabelId letter = LETTER_FIRST; letter < self->letter_end; letter++)
    if (named[letter] != set->negated)
      everest_builder_add(nfa, from, letter, to);
}

static gboolean connect_complement(Compiler *self, EverestBuilder *nfa, const EverestRegex *part,
                                   EverestStateId from, EverestStateId to)
{
  g_autoptr(EverestLts) automaton = minimal_automaton(self, part);
  if (!automaton)
    return FALSE;
  EverestStateId base = nfa->state_count;
  nfa->state_count += automaton->state_count;
  everest_builder_add(nfa, from, EVEREST_TAU, base + automaton->initial);
  for (EverestStateId state = 0; state < automaton->state_count; state++) {
    EVEREST_FOR_EDGES(edge, everest_lts_edges(automaton, state))
      if (edge->label != LETTER_ACCEPT)
        everest_builder_add(nfa, base + state, edge->label, base + edge->target);
    if (!accepts(automaton, state))
      everest_builder_add(nfa, base + state, EVEREST_TAU, to);
  }
  return TRUE;
}

/* Moves `*at` on to a new state, past `part`. */
static gboolean append(Compiler *self, EverestBuilder *nfa, const EverestRegex *part,
                       EverestStateId *at)
{
  EverestStateId from = *at;
  *at = nfa->state_count++;
  return connect_any(self, nfa, part, from, *at);
}

static gboolean connect_repeat(Compiler *self, EverestBuilder *nfa, const EverestRegex *repeat,
                               EverestStateId at, EverestStateId to)
{
  const EverestRegex *part = repeat->parts->pdata[0];
  gboolean endless = repeat->most == EVEREST_NONE;
  guint32 copies = endless ? MAX(repeat->least, 1) : repeat->most;
  for (guint32 done = 0; done < copies; done++) {
    if (done >= repeat->least)
      everest_builder_add(nfa, at, EVEREST_TAU, to);
    EverestStateId start = nfa->state_count++;
    everest_builder_add(nfa, at, EVEREST_TAU, start);
    at = start;
    if (!append(self, nfa, part, &at))
      return FALSE;
    if (endless && done + 1 == copies)
      everest_builder_add(nfa, at, EVEREST_TAU, start);
  }
  everest_builder_add(nfa, at, EVEREST_TAU, to);
  return TRUE;
}

/* Never adds an edge into `from` or out of `to`, so that alternatives can share them. */
static gboolean connect_any(Compiler *self, EverestBuilder *nfa, const EverestRegex *expression,
                            EverestStateId from, EverestStateId to)
{
  if (!everest_budget_tick(self->budget, self->work++, self->error))
    return FALSE;
  const GPtrArray *parts = expression->parts;
  switch (expression->kind) {
  case EVEREST_REGEX_LABELS:
    connect_labels(self, nfa, expression, from, to);
    break;
  case EVEREST_REGEX_SEQUENCE:
    for (guint i = 0; i < parts->len; i++)
      if (!append(self, nfa, parts->pdata[i], &from))
        return FALSE;
    everest_builder_add(nfa, from, EVEREST_TAU, to);
    break;
  case EVEREST_REGEX_CHOICE:
    for (guint i = 0; i < parts->len; i++)
      if (!connect_any(self, nfa, parts->pdata[i], from, to))
        return FALSE;
    break;
  case EVEREST_REGEX_COMPLEMENT:
    return connect_complement(self, nfa, parts->pdata[0], from, to);
  case EVEREST_REGEX_REPEAT:
    return connect_repeat(self, nfa, expression, from, to);
  }
  return TRUE;
}

/* Complete: every state has every letter. */
static EverestLts *determinise(Compiler *self, const EverestLts *nfa)
{
  g_autoptr(EverestSuspension) sets = everest_suspension_new(nfa, self->budget, self->error);
  if (!sets)
    return NULL;
  g_auto(EverestBuilder) dfa = {0};
  for (EverestSetId set = 0; set < everest_suspension_count(sets); set++) {
    EverestEdges edges;
    if (!everest_budget_check(self->budget, self->error) ||
        !everest_suspension_edges(sets, set, &edges, self->budget, self->error))
      return NULL;
    EVEREST_FOR_EDGES(edge, edges)
      everest_builder_add(&dfa, set, edge->label,
                          edge->label == LETTER_ACCEPT ? set : edge->target);
  }
  return everest_builder_finish(&dfa, self->letters, NULL, 0);
}

static EverestLts *minimal_automaton(Compiler *self, const EverestRegex *expression)
{
  enum {
    START,
    END,
    SINK,
    FIXED_STATES,
  };
  g_auto(EverestBuilder) builder = {.state_count = FIXED_STATES};
  everest_builder_add(&builder, END, LETTER_ACCEPT, SINK);
  /* The sink is in every set, which makes the result complete. */
  everest_builder_add(&builder, START, EVEREST_TAU, SINK);
  for (EverestLabelId letter = LETTER_FIRST; letter < self->letter_end; letter++)
    everest_builder_add(&builder, SINK, letter, SINK);
  if (!connect_any(self, &builder, expression, START, END))
    return NULL;
  g_autoptr(EverestLts) nfa = everest_builder_finish(&builder, self->letters, NULL, START);
  g_autoptr(EverestLts) dfa = determinise(self, nfa);
  return dfa ? everest_lts_reduce(dfa, EVEREST_REDUCE_STRONG, NULL, self->budget, self->error)
             : NULL;
}

static EverestStateId dead_state(const EverestLts *automaton)
{
  for (EverestStateId state = 0; state < automaton->state_count; state++) {
    gboolean dead = !accepts(automaton, state);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(automaton, state))
      dead &= edge->target == state;
    if (dead)
      return state;
  }
  return EVEREST_NONE;
}

static EverestLanguage *over_labels(const Compiler *self, const EverestLts *automaton,
                                    const EverestAlphabet *alphabet)
{
  EverestStateId dead = dead_state(automaton);
  g_autofree guint8 *accepting = g_new0(guint8, automaton->state_count);
  g_auto(EverestBuilder) builder = {0};
  for (EverestStateId state = 0; state < automaton->state_count; state++) {
    if (!everest_budget_check(self->budget, self->error))
      return NULL;
    if (state == dead)
      continue;
    accepting[state - (state > dead)] = (guint8)accepts(automaton, state);
    for (EverestLabelId label = 1; label < alphabet->count; label++) {
      EverestStateId next =
          everest_edges_follow(everest_lts_edges(automaton, state), self->letter_of[label]);
      if (next != dead)
        everest_builder_add(&builder, state - (state > dead), label, next - (next > dead));
    }
  }
  EverestLanguage *language = g_new(EverestLanguage, 1);
  language->lts = everest_builder_finish(&builder, alphabet, NULL, 0);
  language->accepting = g_steal_pointer(&accepting);
  return language;
}

EverestLanguage *everest_language_compile(const char *expression, const EverestAlphabet *alphabet,
                                          EverestBudget *budget, GError **error)
{
  g_autoptr(EverestRegex) tree = everest_regex_parse(expression, alphabet, error);
  if (!tree)
    return NULL;
  everest_budget_begin(budget, N_("building the automaton of an expression"), 0);
  g_autofree EverestLabelId *letter_of = g_new0(EverestLabelId, alphabet->count);
  Compiler self = {
      .letter_of = letter_of, .letter_end = LETTER_FIRST, .budget = budget, .error = error};
  g_autoptr(EverestAlphabet) letters = assign_letters(&self, tree, alphabet);
  self.letters = letters;
  g_autoptr(EverestLts) automaton = minimal_automaton(&self, tree);
  return automaton ? over_labels(&self, automaton, alphabet) : NULL;
}

void everest_language_free(EverestLanguage *self)
{
  everest_lts_unref(self->lts);
  g_free(self->accepting);
  g_free(self);
}

gboolean everest_language_validate(const char *expression, const EverestAlphabet *alphabet,
                                   GError **error)
{
  g_autoptr(EverestRegex) tree = everest_regex_parse(expression, alphabet, error);
  return tree != NULL;
}
