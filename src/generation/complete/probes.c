#include "generation/complete/probes.h"

#include "automata/search-tree.h"
#include "base/i18n.h"

constexpr int BEAM_WORK =
    1 << 23; /* shared among states and inputs, it gives the width of the beam */
constexpr int MIN_WIDTH = 4;
constexpr int MAX_WIDTH = 128;
constexpr int KEPT_OF_A_LENGTH = 10;
constexpr int MAX_LENGTH = 16; /* longer words come from the table of pairs alone */
constexpr int PATIENCE = 3;    /* lengths in a row that tell no more rivals, before a search ends */

/* A word in the beam search. */
typedef struct {
  guint32 state;
  guint32 told;         /* rivals that have answered differently */
  guint32 first, alive; /* in `images`: where the others are, unless they have joined `state` */
} Word;

typedef struct {
  EverestProbes *probes;
  guint32 state;
  gsize width;
  EverestSearchTree tree;
  EVEREST_VEC(Word) words; /* by node */
  EverestIds images, inputs;
  EverestKeys beam, gains; /* ranks, with the index of a word in the low half */
  EverestKeyTable seen;    /* fingerprints; a collision only loses a word */
  guint32 *shortest;       /* by rival: the fewest inputs after which a probe tells it */
} Search;

static void search_clear(Search *self)
{
  everest_search_tree_clear(&self->tree);
  everest_vec_clear(&self->words);
  everest_vec_clear(&self->images);
  everest_vec_clear(&self->inputs);
  everest_vec_clear(&self->beam);
  everest_vec_clear(&self->gains);
  everest_key_table_clear(&self->seen);
  g_free(self->shortest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void probe_clear(EverestProbe *probe)
{
  g_free(probe->inputs);
  g_free(probe->tells);
}

static gboolean is_as_good(const EverestProbe *a, const EverestProbe *b, gsize set_words)
{
  if (a->end != b->end || a->length > b->length)
    return FALSE;
  for (gsize i = 0; i < set_words; i++)
    if (b->tells[i] & ~a->tells[i])
      return FALSE;
  return TRUE;
}

static EverestProbe probe_of_inputs(Search *self)
{
  const EverestMealy *machine = self->probes->machine;
  EverestProbe probe = {g_memdup2(self->inputs.data, self->inputs.len * sizeof(guint32)),
                        (guint32)self->inputs.len, self->state,
                        g_new0(guint64, self->probes->set_words)};
  for (guint32 i = 0; i < probe.length; i++)
    probe.end = everest_mealy_next(machine, probe.end, probe.inputs[i]);
  for (guint32 rival = 0; rival < machine->states; rival++) {
    guint32 a = self->state;
    guint32 b = rival;
    for (guint32 i = 0; i < probe.length && a != b; i++) {
      if (everest_mealy_differ(machine, a, b, probe.inputs[i])) {
        everest_bits_flip(probe.tells, rival);
        self->shortest[rival] = MIN(self->shortest[rival], i + 1);
        break;
      }
      b = everest_mealy_advance_rival(machine, a, b, probe.inputs[i]);
      a = everest_mealy_next(machine, a, probe.inputs[i]);
    }
  }
  return probe;
}

/* Adds `inputs` to the stock, unless that has as good a probe. */
static void stock(Search *self)
{
  EverestProbeVec *probes = &self->probes->of_state[self->state];
  EverestProbe probe = probe_of_inputs(self);
  for (gsize i = 0; i < probes->len; i++)
    if (is_as_good(&probes->data[i], &probe, self->probes->set_words)) {
      probe_clear(&probe);
      return;
    }
  everest_vec_push(probes, probe);
  for (gsize i = probes->len - 1; i > 0 && probes->data[i - 1].length > probe.length; i--) {
    probes->data[i] = probes->data[i - 1];
    probes->data[i - 1] = probe;
  }
}

static void stock_shortest_word(Search *self, guint32 rival)
{
  self->inputs.len = 0;
  everest_pairs_append_word(&self->probes->pairs, self->state, rival, &self->inputs);
  stock(self);
}

static void extend(Search *self, guint32 parent, guint32 input)
{
  const EverestMealy *machine = self->probes->machine;
  Word from = self->words.data[parent];
  if (!everest_mealy_has_input(machine, from.state, input))
    return;
  Word word = {everest_mealy_next(machine, from.state, input), from.told, (guint32)self->images.len,
               0};
  guint64 fingerprint = word.state;
  for (guint32 i = 0; i < from.alive; i++) {
    guint32 rival = self->images.data[from.first + i];
    guint32 next = everest_mealy_advance_rival(machine, from.state, rival, input);
    if (everest_mealy_differ(machine, from.state, rival, input)) {
      word.told++;
    } else if (next != word.state) {
      everest_vec_push(&self->images, next);
      word.alive++;
      fingerprint = fingerprint * 0x9e3779b97f4a7c15U + next + 1;
    }
  }
  guint32 index = everest_search_tree_add_node(&self->tree, parent, input);
  guint32 rivals = self->words.data[0].alive;
  everest_vec_push(&self->words, word);
  if (word.told > from.told)
    everest_vec_push(&self->gains, everest_key(rivals - word.told, index));
  gsize known = self->seen.keys.len;
  /* A rival that has joined the state is lost for good, which is worse than one not yet told. */
  guint32 lost = rivals - word.told - word.alive;
  if (word.alive && everest_key_table_add(&self->seen, fingerprint * 8191 + word.told) == known)
    everest_vec_push(&self->beam, everest_key(3 * lost + word.alive, index));
}

/* A beam search for words that tell many of `rivals`. */
static void search_words(Search *self, const guint64 *rivals)
{
  const EverestMealy *machine = self->probes->machine;
  everest_key_table_clear(&self->seen);
  self->words.len = self->images.len = self->beam.len = 0;
  for (guint32 rival = 0; rival < machine->states; rival++)
    if (everest_bits_has(rivals, rival))
      everest_vec_push(&self->images, rival);
  everest_vec_push(&self->words, (Word){.state = self->state, .alive = (guint32)self->images.len});
  everest_search_tree_reset(&self->tree);
  everest_vec_push(&self->beam, everest_search_tree_add_node(&self->tree, EVEREST_NONE, 0));

  guint32 fewest_left = G_MAXUINT32;
  for (guint32 length = 1, idle = 0; self->beam.len && idle++ < PATIENCE && length <= MAX_LENGTH;
       length++) {
    g_auto(EverestKeys) parents = self->beam;
    self->beam = (EverestKeys){0};
    self->gains.len = 0;
    everest_sort_keys(parents.data, parents.len);
    for (gsize i = 0; i < MIN(parents.len, self->width); i++)
      for (guint32 input = 0; input < machine->inputs.len; input++)
        extend(self, everest_key_low(parents.data[i]), input);
    everest_sort_keys(self->gains.data, self->gains.len);
    for (gsize i = 0; i < MIN(self->gains.len, KEPT_OF_A_LENGTH); i++) {
      everest_search_tree_get_trace(&self->tree, everest_key_low(self->gains.data[i]),
                                    &self->inputs);
      stock(self);
    }
    if (self->gains.len && everest_key_high(self->gains.data[0]) < fewest_left) {
      fewest_left = everest_key_high(self->gains.data[0]);
      idle = fewest_left ? 0 : PATIENCE - 1;
    }
  }
}

static gboolean stock_state(Search *self, EverestBudget *budget, GError **error)
{
  EverestProbes *probes = self->probes;
  guint32 states = probes->machine->states;
  g_autofree guint64 *rivals = g_new0(guint64, probes->set_words);
  g_auto(EverestKeys) hardest_first = {0};
  for (guint32 rival = 0; rival < states; rival++) {
    self->shortest[rival] = G_MAXUINT32;
    if (!everest_pairs_length(&probes->pairs, self->state, rival))
      continue;
    everest_bits_flip(rivals, rival);
    everest_vec_push(&hardest_first,
                     everest_key(~everest_pairs_length(&probes->pairs, self->state, rival), rival));
  }
  everest_sort_keys(hardest_first.data, hardest_first.len);
  for (gsize i = 0; i < hardest_first.len; i++) {
    guint32 rival = everest_key_low(hardest_first.data[i]);
    if (self->shortest[rival] > everest_pairs_length(&probes->pairs, self->state, rival))
      stock_shortest_word(self, rival);
  }
  for (gboolean left = hardest_first.len > 0; left;) {
    if (!everest_budget_check(budget, error))
      return FALSE;
    search_words(self, rivals);
    left = everest_bits_subtract(
        rivals, rivals, everest_probes_best(probes, self->state, rivals)->tells, probes->set_words);
  }
  return TRUE;
}

EverestProbes *everest_probes_new(const EverestMealy *machine, EverestBudget *budget,
                                  GError **error)
{
  g_autoptr(EverestProbes) self = g_new0(EverestProbes, 1);
  self->machine = machine;
  self->set_words = (machine->states + 63) / 64;
  self->of_state = g_new0(EverestProbeVec, machine->states);
  everest_budget_begin(budget, N_("telling states apart"), machine->states);
  return everest_pairs_init(&self->pairs, machine, budget, error) ? g_steal_pointer(&self) : NULL;
}

bool everest_probes_fill_stock(EverestProbes *self, EverestBudget *budget, GError **error)
{
  const EverestMealy *machine = self->machine;
  g_auto(Search) search = {
      .probes = self,
      .width = CLAMP(BEAM_WORK / machine->next.len / machine->states, MIN_WIDTH, MAX_WIDTH),
      .shortest = g_new(guint32, machine->states),
  };
  for (; search.state < machine->states; search.state++) {
    everest_budget_advance(budget, search.state);
    if (!stock_state(&search, budget, error))
      return false;
  }
  return true;
}

void everest_probes_free(EverestProbes *self)
{
  for (guint32 state = 0; state < self->machine->states; state++) {
    for (gsize i = 0; i < self->of_state[state].len; i++)
      probe_clear(&self->of_state[state].data[i]);
    everest_vec_clear(&self->of_state[state]);
  }
  everest_pairs_clear(&self->pairs);
  g_free(self->of_state);
  g_free(self);
}

const EverestProbe *everest_probes_best(const EverestProbes *self, guint32 state,
                                        const guint64 *rivals)
{
  const EverestProbeVec *probes = &self->of_state[state];
  const EverestProbe *best = probes->data;
  int most = 0;
  for (const EverestProbe *probe = probes->data; probe < probes->data + probes->len; probe++) {
    int told = 0;
    for (gsize i = 0; i < self->set_words; i++)
      if (probe->tells[i] & rivals[i])
        told += __builtin_popcountll(probe->tells[i] & rivals[i]);
    if (told > most) {
      most = told;
      best = probe;
    }
  }
  return best;
}
