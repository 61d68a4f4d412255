#include "parser/lotos/rules.h"

#include "base/error.h"
#include "base/i18n.h"

constexpr int WORK_BETWEEN_CHECKS = 4096;
constexpr int MANY_BLOCKED = 2;

/* In `kept_at`, for moves that are not kept. */
#define NEVER_NEEDED 0
#define NEEDED_ONCE G_MAXUINT64

typedef EverestLotosRules Rules;
typedef EverestLotosTerm Term;

gboolean everest_lotos_rules_init(Rules *self, EverestLotosSyntax *syntax, EverestBudget *budget,
                                  GError **error)
{
  *self = (Rules){0};
  if (!everest_lotos_terms_init(&self->terms, syntax, budget, error))
    return FALSE;
  everest_triples_add(&self->states, everest_lotos_initial(&self->terms));
  return TRUE;
}

void everest_lotos_rules_clear(Rules *self)
{
  everest_lotos_terms_clear(&self->terms);
  everest_triples_clear(&self->states);
  everest_vec_clear(&self->moves);
  everest_vec_clear(&self->kept);
  everest_vec_clear(&self->kept_at);
  everest_vec_clear(&self->pending);
  for (gsize i = 0; i < G_N_ELEMENTS(self->sides); i++) {
    everest_vec_clear(&self->sides[i].moves);
    everest_vec_clear(&self->sides[i].offered_in);
  }
}

static gboolean spend(Rules *self, gsize work, gsize bytes, EverestBudget *budget, GError **error)
{
  self->unchecked += work;
  if (self->unchecked < WORK_BETWEEN_CHECKS && !bytes)
    return TRUE;
  self->unchecked = 0;
  return everest_budget_admit(budget, bytes, error);
}

static gboolean is_new(const Rules *self, guint32 operand)
{
  return operand >= self->kept_at.len || self->kept_at.data[operand] == NEVER_NEEDED;
}

static gboolean is_kept(const Rules *self, guint32 operand)
{
  return !is_new(self, operand) && self->kept_at.data[operand] != NEEDED_ONCE;
}

/* Its edges lead to terms. */
static EverestEdges moves_of(const Rules *self, guint32 operand)
{
  const EverestEdge *begin = self->kept.data + self->kept_at.data[operand];
  return (EverestEdges){begin, begin + begin[-1].key};
}

static void add_move(Rules *self, guint32 action, Term target)
{
  everest_vec_push(&self->moves, (EverestLotosMove){action, target});
}

/* A move after which only `rest` is left of `term`, under the same renaming. */
static void become(Rules *self, Term term, guint32 action, Term rest)
{
  guint32 renaming = everest_lotos_head(&self->terms, term).renaming;
  add_move(self, action, everest_lotos_rename(&self->terms, renaming, rest));
}

static void hand_over(Rules *self, Term term, guint32 operand)
{
  EVEREST_FOR_EDGES(move, moves_of(self, operand))
    become(self, term, move->label, everest_lotos_term(&self->terms, move->target));
}

/* The left side of `[>` or `>>` goes on. TRUE when it may terminate instead. */
static gboolean run_left(Rules *self, Term term)
{
  gboolean terminates = FALSE;
  EVEREST_FOR_EDGES(move, moves_of(self, term.left))
    if (move->label == EVEREST_LOTOS_TERMINATION)
      terminates = TRUE;
    else
      add_move(self, move->label, (Term){term.head, move->target, term.right});
  return terminates;
}

/* `gates` has no data for `||`. */
static gboolean synchronises(EverestIdSpan gates, guint32 action)
{
  if (action < EVEREST_LOTOS_FIRST_GATE || !gates.data)
    return action != EVEREST_LOTOS_INTERNAL;
  while (gates.len > 1) {
    gsize half = gates.len / 2;
    gates.data += gates.data[half] <= action ? half : 0;
    gates.len -= half;
  }
  return gates.len && *gates.data == action;
}

static EverestIdSpan shared_gates(const Rules *self, Term term)
{
  guint32 list = everest_lotos_head(&self->terms, term).detail;
  return list == EVEREST_NONE ? (EverestIdSpan){0}
                              : everest_interner_ids(&self->terms.syntax->lists, list);
}

static gboolean run_parallel(Rules *self, Term term, EverestBudget *budget, GError **error)
{
  EverestIdSpan gates = shared_gates(self, term);
  EverestEdges right = moves_of(self, term.right);
  const EverestEdge *partners = right.begin;
  EVEREST_FOR_EDGES(move, moves_of(self, term.left)) {
    if (!synchronises(gates, move->label)) {
      add_move(self, move->label, (Term){term.head, move->target, term.right});
      continue;
    }
    while (partners < right.end && partners->label < move->label)
      partners++;
    const EverestEdge *partner = partners;
    for (; partner < right.end && partner->label == move->label; partner++)
      add_move(self, move->label,
               move->label == EVEREST_LOTOS_TERMINATION
                   ? self->terms.stop
                   : (Term){term.head, move->target, partner->target});
    if (!spend(self, (gsize)(partner - partners), 0, budget, error))
      return FALSE;
  }
  EVEREST_FOR_EDGES(move, right)
    if (!synchronises(gates, move->label))
      add_move(self, move->label, (Term){term.head, term.left, move->target});
  return TRUE;
}

/* Fills `moves`. Those of the term's active operands are kept already. */
static gboolean apply_rule(Rules *self, Term term, EverestBudget *budget, GError **error)
{
  EverestLotosTerms *terms = &self->terms;
  EverestLotosHead head = everest_lotos_head(terms, term);
  self->moves.len = 0;
  switch (head.kind) {
  case EVEREST_LOTOS_EXIT:
    add_move(self, EVEREST_LOTOS_TERMINATION, terms->stop);
    break;
  case EVEREST_LOTOS_PREFIX:
    become(self, term, head.detail, everest_lotos_term_of(terms, term.left));
    break;
  case EVEREST_LOTOS_CHOICE:
    hand_over(self, term, term.left);
    hand_over(self, term, term.right);
    break;
  case EVEREST_LOTOS_PARALLEL:
    if (!run_parallel(self, term, budget, error))
      return FALSE;
    break;
  case EVEREST_LOTOS_DISABLE:
    if (run_left(self, term))
      add_move(self, EVEREST_LOTOS_TERMINATION, terms->stop);
    hand_over(self, term, term.right);
    break;
  case EVEREST_LOTOS_ENABLE:
    if (run_left(self, term))
      become(self, term, EVEREST_LOTOS_INTERNAL, everest_lotos_term_of(terms, term.right));
    break;
  default:
    break;
  }
  if (head.renaming != EVEREST_NONE) {
    const guint32 *outside = everest_interner_ids(&terms->syntax->lists, head.renaming).data;
    for (gsize i = 0; i < self->moves.len; i++)
      self->moves.data[i].action = outside[self->moves.data[i].action];
  }
  return TRUE;
}

/* Appends `moves` to `edges`, with their targets as ids of `table`. */
static gboolean intern_moves(Rules *self, EverestTriples *table, EverestEdgeVec *edges,
                             EverestBudget *budget, GError **error)
{
  const EverestLotosMove *moves = self->moves.data;
  gsize count = self->moves.len;
  for (gsize i = 0; i < count; i++)
    everest_triples_prefetch(table, moves[i].target);
  if (table->triples.len + count > EVEREST_MAX_STATES)
    return everest_error_set(error, EVEREST_ERROR_LIMIT, _("the model has more than %s states"),
                             everest_count(EVEREST_MAX_STATES).text);
  if (!spend(self, count + 1, everest_triples_growth(table, count), budget, error))
    return FALSE;
  everest_vec_reserve(edges, edges->len + count);
  for (gsize i = 0; i < count; i++)
    edges->data[edges->len++] =
        everest_edge(moves[i].action, everest_triples_add(table, moves[i].target));
  return TRUE;
}

/* Keeps `moves` as those of `operand`. */
static gboolean keep_moves(Rules *self, guint32 operand, EverestBudget *budget, GError **error)
{
  EverestEdgeVec *kept = &self->kept;
  everest_vec_push(kept, (EverestEdge){.key = 0});
  gsize begin = kept->len;
  if (!intern_moves(self, &self->terms.terms, kept, budget, error))
    return FALSE;
  kept->data[begin - 1].key = everest_edges_sort(kept->data + begin, kept->len - begin);
  kept->len = begin + kept->data[begin - 1].key;
  while (self->kept_at.len <= operand)
    everest_vec_push(&self->kept_at, NEVER_NEEDED);
  self->kept_at.data[operand] = begin;
  return TRUE;
}

/* An active operand whose moves are not kept yet, or EVEREST_NONE. */
static guint32 missing_operand(const Rules *self, Term term)
{
  guint active = everest_lotos_active_operands(everest_lotos_head(&self->terms, term).kind);
  if (active > 0 && !is_kept(self, term.left))
    return term.left;
  return active > 1 && !is_kept(self, term.right) ? term.right : EVEREST_NONE;
}

/* Fills `moves`. It has a stack of its own, because recursion makes terms of any depth. */
static gboolean find_moves(Rules *self, Term term, EverestBudget *budget, GError **error)
{
  EverestIds *pending = &self->pending;
  pending->len = 0;
  while (TRUE) {
    Term next = pending->len ? everest_lotos_term(&self->terms, everest_vec_last(pending)) : term;
    guint32 missing = missing_operand(self, next);
    if (missing != EVEREST_NONE) {
      everest_vec_push(pending, missing);
      continue;
    }
    if (!apply_rule(self, next, budget, error))
      return FALSE;
    if (!pending->len)
      return TRUE;
    if (!keep_moves(self, everest_vec_pop(pending), budget, error))
      return FALSE;
  }
}

static void swap_moves(Rules *self, EverestLotosSide *side)
{
  EverestLotosMoves moves = self->moves;
  self->moves = side->moves;
  side->moves = moves;
}

static void offer(EverestLotosSide *side, guint32 action, EverestStateId state)
{
  if (action >= side->offered_in.len)
    everest_ids_extend(&side->offered_in, action + 1, EVEREST_NONE);
  side->offered_in.data[action] = state;
}

static gboolean list_offers(Rules *self, EverestLotosSide *side, guint32 operand,
                            EverestStateId state, EverestBudget *budget, GError **error)
{
  if (is_kept(self, operand)) {
    EVEREST_FOR_EDGES(move, moves_of(self, operand))
      offer(side, move->label, state);
    return TRUE;
  }
  if (!find_moves(self, everest_lotos_term(&self->terms, operand), budget, error))
    return FALSE;
  for (gsize i = 0; i < self->moves.len; i++)
    offer(side, self->moves.data[i].action, state);
  swap_moves(self, side);
  return TRUE;
}

/* Takes those that `other` blocks out of `moves`, if they are many. TRUE when it did. */
static gboolean drop_blocked(Rules *self, EverestIdSpan gates, const EverestLotosSide *other,
                             EverestStateId state)
{
  EverestLotosMove *moves = self->moves.data;
  gsize possible = 0;
  for (gsize i = 0; i < self->moves.len; i++) {
    EverestLotosMove move = moves[i];
    if ((move.action < other->offered_in.len && other->offered_in.data[move.action] == state) ||
        !synchronises(gates, move.action)) {
      moves[i] = moves[possible];
      moves[possible++] = move;
    }
  }
  if (self->moves.len - possible < MANY_BLOCKED)
    return FALSE;
  self->moves.len = possible;
  return TRUE;
}

/* Where two large halves constrain each other, as philosophers and forks do, a half seldom comes
 * twice and most of its moves are blocked. So the first time, those get no terms. */
static gboolean find_constrained_moves(Rules *self, EverestStateId state, EverestBudget *budget,
                                       GError **error)
{
  Term term = self->states.triples.data[state];
  const guint32 operands[] = {term.left, term.right};
  gboolean partial[] = {FALSE, FALSE};
  for (gsize i = 0; i < 2; i++)
    if (!list_offers(self, &self->sides[i], operands[i], state, budget, error))
      return FALSE;
  gboolean done = TRUE;
  for (gsize i = 0; i < 2 && done; i++) {
    if (is_kept(self, operands[i]))
      continue;
    swap_moves(self, &self->sides[i]);
    partial[i] = is_new(self, operands[i]) &&
                 drop_blocked(self, shared_gates(self, term), &self->sides[1 - i], state);
    done = keep_moves(self, operands[i], budget, error);
    partial[i] &= done;
  }
  done = done && apply_rule(self, term, budget, error);
  for (gsize i = 0; i < 2; i++)
    if (partial[i])
      self->kept_at.data[operands[i]] = NEEDED_ONCE;
  return done;
}

gboolean everest_lotos_rules_edges(Rules *self, EverestStateId state, EverestEdgeVec *edges,
                                   EverestBudget *budget, GError **error)
{
  Term term = self->states.triples.data[state];
  gboolean constrained = everest_lotos_head(&self->terms, term).kind == EVEREST_LOTOS_PARALLEL &&
                         (is_new(self, term.left) || is_new(self, term.right));
  return (constrained ? find_constrained_moves(self, state, budget, error)
                      : find_moves(self, term, budget, error)) &&
         intern_moves(self, &self->states, edges, budget, error);
}
