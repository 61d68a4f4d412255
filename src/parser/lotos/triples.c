#include "parser/lotos/triples.h"

constexpr int FIRST_SLOTS = 64;

void everest_triples_clear(EverestTriples *self)
{
  everest_vec_clear(&self->triples);
  g_clear_pointer(&self->slots, g_free);
}

static gsize home_of(const EverestTriples *self, EverestTriple triple)
{
  guint64 hash = everest_key(triple.left, triple.right) * 0x9e3779b97f4a7c15U;
  hash = (hash ^ hash >> 32 ^ triple.head) * 0xd6e8feb86659fd93U;
  return (hash ^ hash >> 32) & self->mask;
}

static EverestTripleSlot *slot_of(const EverestTriples *self, EverestTriple triple)
{
  for (gsize at = home_of(self, triple);; at = (at + 1) & self->mask) {
    EverestTripleSlot *slot = &self->slots[at];
    if (!slot->number || (slot->triple.left == triple.left && slot->triple.right == triple.right &&
                          slot->triple.head == triple.head))
      return slot;
  }
}

gsize everest_triples_growth(const EverestTriples *self, gsize count)
{
  gsize wanted = self->triples.len + count;
  return wanted * 2 > self->mask ? wanted * 4 * sizeof(EverestTripleSlot) : 0;
}

static void grow(EverestTriples *self)
{
  g_autofree EverestTripleSlot *old = self->slots;
  gsize old_count = old ? self->mask + 1 : 0;
  self->mask = MAX(old_count * 2, FIRST_SLOTS) - 1;
  self->slots = everest_new0(EverestTripleSlot, self->mask + 1);
  for (gsize i = 0; i < old_count; i++)
    if (old[i].number)
      *slot_of(self, old[i].triple) = old[i];
}

guint32 everest_triples_add(EverestTriples *self, EverestTriple triple)
{
  if (self->triples.len * 2 >= self->mask)
    grow(self);
  EverestTripleSlot *slot = slot_of(self, triple);
  if (!slot->number) {
    everest_vec_push(&self->triples, triple);
    *slot = (EverestTripleSlot){triple, (guint32)self->triples.len};
  }
  return slot->number - 1;
}

void everest_triples_prefetch(const EverestTriples *self, EverestTriple triple)
{
  if (self->slots)
    everest_prefetch(&self->slots[home_of(self, triple)]);
}
