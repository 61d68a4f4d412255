#include "automata/compose/marks.h"

/* A mark's arguments are the union of its members' waits and then, ascending, the ports that it
 * offers and its members, which are numbered after the ports. */
constexpr int HEADER = 2; /* the kind and the waits */

static EverestWait wait_in(const EverestNetwork *network, const EverestComponent *component,
                           EverestStateId state, gboolean home)
{
  EverestWait wait = EVEREST_WAIT_FINISHED;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(component->model, state)) {
    guint32 port = component->port_of[edge->label];
    if (edge->label == component->model->alphabet->delta)
      continue;
    if (port == EVEREST_NONE)
      return EVEREST_WAIT_FREE;
    home &= network->ports.data[port].listens;
    wait = home ? EVEREST_WAIT_IDLE : EVEREST_WAIT_BUSY;
  }
  return wait;
}

guint8 *everest_component_waits(const EverestNetwork *network, guint32 component)
{
  const EverestComponent *own = &network->components[component];
  guint8 *waits = everest_new0(guint8, own->model->state_count);
  /* A chart is at home where its initial transition ends, unless that already asks for something.
   */
  g_auto(EverestIds) open = {0};
  everest_vec_push(&open, own->model->initial);
  waits[own->model->initial] = TRUE;
  while (open.len) {
    EverestStateId state = everest_vec_pop(&open);
    gboolean passing = everest_lts_is_transient(own->model, state);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(own->model, state))
      if ((edge->label == EVEREST_TAU || (passing && own->port_of[edge->label] == EVEREST_NONE)) &&
          !waits[edge->target]) {
        waits[edge->target] = TRUE;
        everest_vec_push(&open, edge->target);
      }
  }
  for (EverestStateId state = 0; state < own->model->state_count; state++)
    waits[state] = (guint8)wait_in(network, own, state, waits[state]);
  return waits;
}

static EverestLabelId intern_sorted(EverestCodes *codes, const EverestIds *entry)
{
  gsize items = everest_sort_ids(entry->data + HEADER, entry->len - HEADER);
  return everest_codes_add(codes, entry->data, HEADER + items);
}

EverestLabelId everest_mark_new(EverestCodes *codes, guint32 component, EverestStateId state,
                                EverestWait wait)
{
  const EverestComponent *own = &codes->network->components[component];
  g_auto(EverestIds) entry = {0};
  guint32 start[] = {EVEREST_CODE_MARK, wait, (guint32)codes->network->ports.len + component};
  everest_ids_append(&entry, start, G_N_ELEMENTS(start));
  EVEREST_FOR_EDGES(edge, everest_lts_edges(own->model, state))
    if (own->port_of[edge->label] != EVEREST_NONE)
      everest_vec_push(&entry, own->port_of[edge->label]);
  return intern_sorted(codes, &entry);
}

static bool has_item(EverestIdSpan mark, guint32 item)
{
  gsize low = 1;
  for (gsize high = mark.len; low < high;) {
    gsize middle = low + (high - low) / 2;
    if (mark.data[middle] < item)
      low = middle + 1;
    else
      high = middle;
  }
  return low < mark.len && mark.data[low] == item;
}

typedef struct {
  EverestIds kept;    /* the entry of the new mark */
  EverestIds refused; /* the entry of the deadlock: the offers that the other set turns down */
  gboolean offers;
} Union;

/* FALSE when `mark` waits for a component that is not stuck in `other`, or that would answer. */
static gboolean add_to_union(const EverestNetwork *network, EverestIdSpan mark, EverestIdSpan other,
                             const guint8 *inside, const bool *has_open_port, Union *both)
{
  guint32 ports = (guint32)network->ports.len;
  for (gsize i = 1; i < mark.len; i++) {
    guint32 item = mark.data[i];
    if (item >= ports) {
      if (has_open_port[item - ports])
        everest_vec_push(&both->kept, item);
    } else if (!inside[everest_network_partner(network, item)]) {
      everest_vec_push(&both->kept, item);
      both->offers = TRUE;
    } else if (has_item(other, ports + everest_network_partner(network, item)) &&
               !has_item(other, network->ports.data[item].peer)) {
      everest_vec_push(&both->refused, item);
    } else {
      return FALSE;
    }
  }
  return TRUE;
}

EverestLabelId everest_marks_combine(EverestCodes *codes, EverestLabelId a, EverestLabelId b,
                                     const guint8 *inside, const bool *has_open_port)
{
  static const guint32 NO_WAIT = EVEREST_WAIT_FREE;
  const EverestIdSpan empty = {&NO_WAIT, 1};
  EverestIdSpan first = a == EVEREST_NONE ? empty : everest_codes_arguments(codes, a);
  EverestIdSpan second = b == EVEREST_NONE ? empty : everest_codes_arguments(codes, b);
  guint32 waits = first.data[0] | second.data[0];

  Union both = {0};
  everest_ids_append(&both.kept, (guint32[]){EVEREST_CODE_MARK, waits}, HEADER);
  everest_ids_append(&both.refused, (guint32[]){EVEREST_CODE_DEADLOCK, 0}, HEADER);
  EverestLabelId code = EVEREST_NONE;
  /* Either mark reveals a common event, so the shorter one is scanned first. */
  EverestIdSpan shorter = first.len <= second.len ? first : second;
  EverestIdSpan longer = first.len <= second.len ? second : first;
  if (add_to_union(codes->network, shorter, longer, inside, has_open_port, &both) &&
      add_to_union(codes->network, longer, shorter, inside, has_open_port, &both)) {
    if (!both.offers && everest_waits_are_deadlock(waits))
      code = intern_sorted(codes, &both.refused);
    else if (both.kept.len > HEADER)
      code = intern_sorted(codes, &both.kept);
  }
  everest_vec_clear(&both.kept);
  everest_vec_clear(&both.refused);
  return code;
}
