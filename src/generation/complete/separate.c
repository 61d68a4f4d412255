#include "generation/complete/separate.h"

constexpr int TENTHS = 10;
/* Limits on the look at what tests do already. What it misses costs inputs, never completeness.
 */
constexpr int MAX_DEPTH = 24;
constexpr int MAX_VISITS = 48;
constexpr int MAX_ESTIMATES = 1 << 16;

typedef struct {
  guint32 origin; /* a state */
  guint32 at;     /* the node, or the state, that the word so far leads to from there */
} Rival;

typedef struct {
  guint32 words, inputs;
} Estimate;

struct EverestSeparator {
  EverestEvidence *evidence;
  const EverestMealy *machine;
  const EverestProbes *probes;
  EverestPrices prices;
  guint64 work;
  EverestKeyTable estimated; /* fingerprints; a collision only spoils an estimate */
  EVEREST_VEC(Estimate) estimates;
  /* The node at hand. */
  guint32 node, state, home;
  guint32 reach_cost;
  guint64 *rivals;          /* the states that it is not yet told from */
  guint64 *left, *scratch;  /* what a word under consideration would leave of them */
  EVEREST_VEC(Rival) alive; /* a stack of lists */
  guint visits;
  EverestIds word, best;
  int best_price;
};

EverestSeparator *everest_separator_new(EverestEvidence *evidence, const EverestProbes *probes,
                                        EverestPrices prices)
{
  EverestSeparator *self = g_new0(EverestSeparator, 1);
  self->evidence = evidence;
  self->machine = evidence->machine;
  self->probes = probes;
  self->prices = prices;
  self->rivals = g_new(guint64, probes->set_words);
  self->left = g_new(guint64, probes->set_words);
  self->scratch = g_new(guint64, probes->set_words);
  return self;
}

void everest_separator_free(EverestSeparator *self)
{
  everest_key_table_clear(&self->estimated);
  everest_vec_clear(&self->estimates);
  everest_vec_clear(&self->alive);
  everest_vec_clear(&self->word);
  everest_vec_clear(&self->best);
  g_free(self->rivals);
  g_free(self->left);
  g_free(self->scratch);
  g_free(self);
}

guint64 everest_separator_work(const EverestSeparator *self)
{
  return self->work;
}

static void list_rivals(EverestSeparator *self)
{
  self->alive.len = 0;
  for (gsize i = 0; i < self->probes->set_words; i++)
    for (guint64 bits = self->rivals[i]; bits; bits &= bits - 1) {
      guint32 state = (guint32)(64 * i + __builtin_ctzll(bits));
      everest_vec_push(&self->alive, (Rival){state, state});
    }
}

/* Drops the rivals that `node` is apart from already. Those from `first` on are at nodes. */
static void drop_apart(EverestSeparator *self, guint32 node, gsize first, guint depth)
{
  const EverestEvidence *evidence = self->evidence;
  guint32 state = everest_evidence_state(evidence, node);
  gsize end = self->alive.len;
  for (guint32 input = 0; input < self->machine->inputs.len; input++) {
    guint32 child = everest_evidence_next(evidence, node, input);
    if (child == EVEREST_NONE)
      continue;
    self->work += end - first;
    for (gsize i = first; i < end; i++) {
      Rival rival = self->alive.data[i];
      guint32 next = everest_evidence_next(evidence, rival.at, input);
      if (next == EVEREST_NONE || !everest_bits_has(self->rivals, rival.origin))
        continue;
      if (everest_mealy_differ(self->machine, state, everest_evidence_state(evidence, rival.at),
                               input))
        everest_bits_flip(self->rivals, rival.origin);
      else if (everest_evidence_state(evidence, next) != everest_evidence_state(evidence, child))
        everest_vec_push(&self->alive, (Rival){rival.origin, next});
    }
    if (self->alive.len > end && depth < MAX_DEPTH)
      drop_apart(self, child, end, depth + 1);
    self->alive.len = end;
  }
}

/* What it would take to tell the node from the rivals that are `left`; but `enough` if that is
 * plainly too little. */
static int price_of_rest(EverestSeparator *self, int enough)
{
  gsize words = self->probes->set_words;
  guint64 fingerprint = self->state;
  guint64 any = 0;
  for (gsize i = 0; i < words; i++) {
    fingerprint = (fingerprint * 0x9e3779b97f4a7c15U ^ fingerprint >> 29) + self->left[i];
    any |= self->left[i];
  }
  if (!any)
    return 0;
  int word_price = (int)self->reach_cost * TENTHS + self->prices.further_word;
  if (word_price + TENTHS >= enough)
    return enough;
  if (self->estimates.len == MAX_ESTIMATES) {
    everest_key_table_clear(&self->estimated);
    self->estimates.len = 0;
  }
  guint32 index = everest_key_table_add(&self->estimated, fingerprint);
  if (index == self->estimates.len) {
    Estimate estimate = {0};
    memcpy(self->scratch, self->left, words * sizeof(guint64));
    for (gboolean more = TRUE; more; estimate.words++) {
      const EverestProbe *probe = everest_probes_best(self->probes, self->state, self->scratch);
      more = everest_bits_subtract(self->scratch, self->scratch, probe->tells, words);
      estimate.inputs += probe->length;
      self->work += self->probes->of_state[self->state].len * words;
    }
    everest_vec_push(&self->estimates, estimate);
  }
  Estimate estimate = self->estimates.data[index];
  return (int)estimate.words * word_price + (int)estimate.inputs * TENTHS;
}

/* How much of `word` it takes to tell `rival`, which is 0 if all of it does not. */
static gsize telling_length(const EverestSeparator *self, const EverestIds *word, guint32 rival)
{
  guint32 state = self->state;
  for (gsize i = 0; i < word->len && state != rival; i++) {
    if (everest_mealy_differ(self->machine, state, rival, word->data[i]))
      return i + 1;
    rival = everest_mealy_advance_rival(self->machine, state, rival, word->data[i]);
    state = everest_mealy_next(self->machine, state, word->data[i]);
  }
  return 0;
}

/* Whether tests lack the part of `word` that tells `rival` at that rival. */
static gboolean rival_lacks(const EverestSeparator *self, guint32 rival)
{
  guint32 state = self->state;
  guint32 node = rival;
  for (gsize i = 0;; i++) {
    guint32 input = self->word.data[i];
    guint32 next = everest_evidence_next(self->evidence, node, input);
    if (next == EVEREST_NONE ||
        everest_mealy_differ(self->machine, state, everest_evidence_state(self->evidence, node),
                             input))
      return next == EVEREST_NONE;
    state = everest_mealy_next(self->machine, state, input);
    node = next;
  }
}

/* Offers `word`, which leaves `left`, and whose own inputs come to `price`. */
static void offer(EverestSeparator *self, int price, int rival_price)
{
  gsize words = self->probes->set_words;
  self->work += 4 + words;
  if (price >= self->best_price || !memcmp(self->left, self->rivals, words * sizeof(guint64)))
    return;
  price += price_of_rest(self, self->best_price - price);
  for (gsize i = 0; i < words; i++)
    for (guint64 told = self->rivals[i] & ~self->left[i]; told && price < self->best_price;
         told &= told - 1, self->work += 2)
      price += rival_lacks(self, (guint32)(64 * i + __builtin_ctzll(told))) ? rival_price : 0;
  if (price >= self->best_price)
    return;
  self->best_price = price;
  self->best.len = 0;
  everest_ids_append(&self->best, self->word.data, self->word.len);
}

/* What is saved later if a test ends as `word` does, at the state `end`. */
static int worth_of_end(const EverestSeparator *self, guint32 end)
{
  const EverestEvidence *evidence = self->evidence;
  int saved = (int)everest_evidence_distance(evidence, 0, self->home) -
              (int)everest_evidence_distance(evidence, end, self->home);
  if (saved <= 0)
    return 0;
  guint32 node = self->state;
  for (gsize i = 0; i < self->word.len && everest_evidence_in_basis(evidence, node); i++)
    node = everest_evidence_next(evidence, node, self->word.data[i]);
  return saved * (everest_evidence_in_basis(evidence, node) ? self->prices.proven_end
                                                            : self->prices.unproven_end);
}

/* The inputs that it takes to apply `probe` at `node`, which takes `cost` to reach. */
static guint32 cost_of_probe(const EverestSeparator *self, guint32 node, guint32 cost,
                             const EverestProbe *probe)
{
  for (guint32 i = 0; i < probe->length; i++) {
    node = everest_evidence_next(self->evidence, node, probe->inputs[i]);
    if (node == EVEREST_NONE)
      return cost + probe->length - i;
    cost = self->evidence->nodes.data[node].ending == EVEREST_NONE ? cost + 1 : 0;
  }
  return 0;
}

/* Offers `word`, which leads to `node`, followed by each probe. The word itself leaves `untold`,
 * of which those from `first` on in `alive` can still be told. */
static void offer_probes(EverestSeparator *self, guint32 node, const guint64 *untold, gsize first)
{
  gsize words = self->probes->set_words;
  gsize length = self->word.len;
  const EverestProbeVec *probes =
      &self->probes->of_state[everest_evidence_state(self->evidence, node)];
  for (const EverestProbe *probe = probes->data; probe < probes->data + probes->len; probe++) {
    everest_ids_append(&self->word, probe->inputs, probe->length);
    guint32 cost = cost_of_probe(self, node, length ? 0 : self->reach_cost, probe);
    int price = cost ? (int)cost * TENTHS - worth_of_end(self, probe->end) : 0;
    self->work += 4;
    if (price < self->best_price && length) {
      memcpy(self->left, untold, words * sizeof(guint64));
      self->work += self->alive.len - first;
      for (gsize i = first; i < self->alive.len; i++)
        if (everest_bits_has(probe->tells, self->alive.data[i].at))
          everest_bits_flip(self->left, self->alive.data[i].origin);
      offer(self, price, self->prices.own_rival);
    } else if (price < self->best_price) {
      everest_bits_subtract(self->left, untold, probe->tells, words);
      offer(self, price, self->prices.shared_rival);
    }
    self->word.len = length;
  }
}

/* Offers the words that tests apply already below `node`, as they are or lengthened. The rivals
 * from `first` on are at states. */
static void offer_continuations(EverestSeparator *self, guint32 node, const guint64 *untold,
                                gsize first)
{
  gsize bytes = self->probes->set_words * sizeof(guint64);
  guint32 state = everest_evidence_state(self->evidence, node);
  guint64 *still_untold = g_alloca(bytes);
  gsize end = self->alive.len;
  for (guint32 input = 0; input < self->machine->inputs.len && self->visits < MAX_VISITS; input++) {
    guint32 child = everest_evidence_next(self->evidence, node, input);
    if (child == EVEREST_NONE)
      continue;
    memcpy(still_untold, untold, bytes);
    self->work += end - first;
    for (gsize i = first; i < end; i++) {
      Rival rival = self->alive.data[i];
      guint32 next = everest_mealy_advance_rival(self->machine, state, rival.at, input);
      if (everest_mealy_differ(self->machine, state, rival.at, input))
        everest_bits_flip(still_untold, rival.origin);
      else if (next != everest_evidence_state(self->evidence, child))
        everest_vec_push(&self->alive, (Rival){rival.origin, next});
    }
    everest_vec_push(&self->word, input);
    if (memcmp(still_untold, untold, bytes) != 0) {
      memcpy(self->left, still_untold, bytes);
      offer(self, 0, self->prices.own_rival);
    }
    if (self->alive.len > end) {
      self->visits++;
      if (self->evidence->nodes.data[child].ending != EVEREST_NONE)
        offer_probes(self, child, still_untold, end);
      offer_continuations(self, child, still_untold, end);
    }
    self->word.len--;
    self->alive.len = end;
  }
}

/* Applies the best word at the node, and at each rival that it tells, as far as is needed. */
static void apply_best(EverestSeparator *self)
{
  gsize needed = 0;
  for (gsize i = 0; i < self->alive.len; i++)
    needed = MAX(needed, telling_length(self, &self->best, self->alive.data[i].origin));
  everest_evidence_add(self->evidence, self->node, self->best.data, needed);
  self->work += self->alive.len * needed;
  for (gsize i = 0; i < self->alive.len; i++) {
    guint32 rival = self->alive.data[i].origin;
    gsize length = telling_length(self, &self->best, rival);
    if (length) {
      everest_evidence_add(self->evidence, rival, self->best.data, length);
      everest_bits_flip(self->rivals, rival);
    }
  }
}

void everest_separator_identify(EverestSeparator *self, guint32 node, guint32 home)
{
  if (self->evidence->nodes.data[node].identified)
    return;
  self->node = node;
  self->state = everest_evidence_state(self->evidence, node);
  self->home = home;
  memset(self->rivals, 0, self->probes->set_words * sizeof(guint64));
  for (guint32 state = 0; state < self->machine->states; state++)
    if (everest_pairs_length(&self->probes->pairs, self->state, state))
      everest_bits_flip(self->rivals, state);
  list_rivals(self);
  drop_apart(self, node, 0, 0);
  for (list_rivals(self); self->alive.len; list_rivals(self)) {
    self->reach_cost = everest_evidence_cost(self->evidence, node);
    self->best_price = G_MAXINT / 2;
    self->word.len = self->visits = 0;
    self->work += self->machine->states;
    offer_probes(self, node, self->rivals, 0);
    offer_continuations(self, node, self->rivals, 0);
    apply_best(self);
  }
  self->evidence->nodes.data[node].identified = TRUE;
}

/* One of two nodes, after the word so far. */
typedef struct {
  guint32 node; /* EVEREST_NONE once no test goes there */
  guint32 state;
  guint32 cost; /* of bringing a test there */
} Side;

static Side side_after(const EverestSeparator *self, Side side, guint32 input)
{
  Side next = {side.node, everest_mealy_next(self->machine, side.state, input), side.cost + 1};
  if (side.node != EVEREST_NONE)
    next.node = everest_evidence_next(self->evidence, side.node, input);
  if (next.node != EVEREST_NONE && self->evidence->nodes.data[next.node].ending != EVEREST_NONE)
    next.cost = 0;
  return next;
}

static int price_of_side(Side side, guint32 more)
{
  return side.node != EVEREST_NONE && !more ? 0 : (int)(side.cost + more);
}

/* Follows the words that tests apply to either side, and finishes each in the shortest way. */
static void look_for_parting(EverestSeparator *self, Side a, Side b)
{
  const EverestPairs *pairs = &self->probes->pairs;
  for (guint32 input = 0; input < self->machine->inputs.len && self->best_price; input++) {
    if (!everest_mealy_has_input(self->machine, a.state, input) ||
        !everest_mealy_has_input(self->machine, b.state, input))
      continue;
    Side next_a = side_after(self, a, input);
    Side next_b = side_after(self, b, input);
    gboolean differ = everest_mealy_differ(self->machine, a.state, b.state, input);
    self->work += 2;
    guint32 more = differ ? 0 : everest_pairs_length(pairs, next_a.state, next_b.state);
    if (!differ && !more)
      continue;
    int price = price_of_side(next_a, more) + price_of_side(next_b, more);
    everest_vec_push(&self->word, input);
    if (price < self->best_price) {
      self->best_price = price;
      self->best.len = 0;
      everest_ids_append(&self->best, self->word.data, self->word.len);
      if (!differ)
        everest_pairs_append_word(pairs, next_a.state, next_b.state, &self->best);
    }
    int least = (next_a.node == EVEREST_NONE ? price_of_side(next_a, more) : 0) +
                (next_b.node == EVEREST_NONE ? price_of_side(next_b, more) : 0);
    if (!differ && least < self->best_price && self->word.len < MAX_DEPTH &&
        (next_a.node != EVEREST_NONE || next_b.node != EVEREST_NONE))
      look_for_parting(self, next_a, next_b);
    self->word.len--;
  }
}

void everest_separator_part(EverestSeparator *self, guint32 a, guint32 b)
{
  EverestEvidence *evidence = self->evidence;
  self->best_price = G_MAXINT;
  self->word.len = 0;
  look_for_parting(
      self, (Side){a, everest_evidence_state(evidence, a), everest_evidence_cost(evidence, a)},
      (Side){b, everest_evidence_state(evidence, b), everest_evidence_cost(evidence, b)});
  everest_evidence_add(evidence, a, self->best.data, self->best.len);
  everest_evidence_add(evidence, b, self->best.data, self->best.len);
}
