#include "automata/compose/network.h"

#include "automata/compose/steps.h"
#include "base/i18n.h"

typedef enum {
  SENDS = 1 << 0,
  RECEIVES = 1 << 1,
  EITHER = 1 << 2, /* a plain label without a marker */
} Direction;

/* A visible label of a component. */
typedef struct {
  guint32 component;
  EverestLabelId label;
  Direction direction;
  guint32 event, connection;
} Use;

typedef struct {
  EverestNetwork *network;
  EverestLocateFunc locate;
  const GPtrArray *gates;
  EverestInterner events, connections;
  EVEREST_VEC(Use) uses; /* by connection, event and component, once sorted */
  EverestKeyTable links;
} Wiring;

static void wiring_clear(Wiring *self)
{
  everest_interner_clear(&self->events);
  everest_interner_clear(&self->connections);
  everest_vec_clear(&self->uses);
  everest_key_table_clear(&self->links);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wiring, wiring_clear)

static void clear_network(gpointer data)
{
  EverestNetwork *self = data;
  for (guint32 i = 0; i < self->component_count; i++) {
    g_free(self->components[i].name);
    everest_lts_unref(self->components[i].model);
    g_free(self->components[i].port_of);
    g_free(self->components[i].visible_as);
    g_free(self->components[i].edge_index);
  }
  g_free(self->components);
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  everest_vec_clear(&self->ports);
  everest_vec_clear(&self->unmatched);
  g_string_chunk_free(self->strings);
}

EverestNetwork *everest_network_ref(const EverestNetwork *self)
{
  return g_atomic_rc_box_acquire((EverestNetwork *)self);
}

void everest_network_free(EverestNetwork *self)
{
  g_atomic_rc_box_release_full(self, clear_network);
}

static char *name_component(const EverestLts *model, guint32 index, GHashTable *taken)
{
  char *name = g_path_get_basename(model->path ? model->path : "component");
  char *extension = strrchr(name, '.');
  if (extension && extension != name)
    *extension = '\0';
  while (g_hash_table_contains(taken, name)) {
    g_autofree char *shared = name;
    name = g_strdup_printf("%s#%u", shared, index + 1);
  }
  g_hash_table_add(taken, name);
  return name;
}

/* In an LTS the markers are part of the text. */
static Direction strip_marker(const char **name, gsize *length)
{
  if (*length < 2)
    return EITHER;
  char marker = (*name)[0];
  if (marker == '?' || marker == '!')
    (*name)++;
  else
    marker = (*name)[*length - 1];
  if (marker != '?' && marker != '!')
    return EITHER;
  (*length)--;
  return marker == '!' ? SENDS : RECEIVES;
}

static bool is_on_gate(const Wiring *wiring, const char *event)
{
  if (!wiring->gates || !strchr(event, '('))
    return false;
  g_autofree char *gate = g_strndup(event, strcspn(event, "("));
  return everest_strings_contain(wiring->gates, gate);
}

static gsize connection_length(const Wiring *wiring, const char *event, gsize length)
{
  gsize prefix = strcspn(event, ".( \t");
  if (prefix > 0 && prefix + 1 < length && event[prefix] == '.')
    return prefix + 1;
  return is_on_gate(wiring, event) ? strcspn(event, "(") + 1 : length;
}

static void add_use(Wiring *wiring, guint32 component, EverestLabelId id, const EverestLabel *label)
{
  const char *name = label->kind == EVEREST_LABEL_PLAIN ? label->text : label->name;
  gsize length = strlen(name);
  Use use = {.component = component, .label = id};
  if (label->kind == EVEREST_LABEL_PLAIN)
    use.direction = strip_marker(&name, &length);
  else
    use.direction = label->kind == EVEREST_LABEL_OUTPUT ? SENDS : RECEIVES;
  use.event = everest_interner_add_string(&wiring->events, name, length);
  use.connection = everest_interner_add_string(&wiring->connections, name,
                                               connection_length(wiring, name, length));
  everest_vec_push(&wiring->uses, use);
}

/* δ is worked out anew for the whole, so a component's own δ must say nothing more. */
static gboolean check_quiescence(const EverestComponent *component, GError **error)
{
  const EverestLts *model = component->model;
  for (EverestStateId state = 0; state < model->state_count; state++) {
    gboolean active = FALSE;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state)) {
      if (edge->label != model->alphabet->delta) {
        active |= !everest_alphabet_is_input(model->alphabet, edge->label);
      } else if (active || edge->target != state) {
        g_autofree char *name = everest_lts_state_name(model, state);
        return everest_error_at(error, (EverestPlace){.file = model->path},
                                _("the δ transition of state %s cannot be composed, because only "
                                  "the whole subsystem is quiescent; remove it"),
                                name);
      }
    }
  }
  return TRUE;
}

static gboolean add_component(Wiring *wiring, const EverestLts *model, GHashTable *names,
                              GError **error)
{
  EverestNetwork *self = wiring->network;
  const EverestAlphabet *alphabet = model->alphabet;
  guint32 index = self->component_count++;
  self->components[index] = (EverestComponent){
      .name = name_component(model, index, names),
      .model = everest_lts_ref(model),
      .port_of = everest_new_unset(alphabet->count),
      .visible_as = g_new0(EverestLabelId, alphabet->count),
  };
  if (alphabet->type != self->components[0].model->alphabet->type)
    return everest_error_at(error, (EverestPlace){.file = model->path},
                            _("the labels of only one of this component and %s have directions; "
                              "mark them all with ? and !, or read all as LTSs"),
                            self->components[0].name);
  for (EverestLabelId label = EVEREST_TAU + 1; label < alphabet->count; label++)
    if (label != alphabet->delta)
      add_use(wiring, index, label, &alphabet->labels[label]);
  return check_quiescence(&self->components[index], error);
}

static EverestPlace place_of(const Wiring *wiring, const Use *use)
{
  const EverestLts *model = wiring->network->components[use->component].model;
  return (EverestPlace){model->path, wiring->locate ? wiring->locate(model, use->label) : 0, 0};
}

static int compare_uses(const void *first, const void *second)
{
  const Use *a = first, *b = second;
  guint32 keys[][2] = {{a->connection, b->connection},
                       {a->event, b->event},
                       {a->component, b->component},
                       {a->label, b->label}};
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return 0;
}

static gboolean fit(Direction a, Direction b)
{
  return ((a & SENDS) && (b & RECEIVES)) || ((a & RECEIVES) && (b & SENDS)) || (a & b & EITHER);
}

/* The first use of the lowest component above `after`, or of all when that is NULL. */
static const Use *next_user(const Use *begin, const Use *end, const Use *after)
{
  const Use *next = NULL;
  for (const Use *use = begin; use < end; use++)
    if ((!after || use->component > after->component) &&
        (!next || use->component < next->component))
      next = use;
  return next;
}

/* Any number of components may share an event that is on no named connection, if none of them
 * could synchronise on it. */
static gboolean check_point_to_point(const Wiring *wiring, const Use *begin, const Use *end,
                                     GError **error)
{
  const Use *first = next_user(begin, end, NULL);
  const Use *second = next_user(begin, end, first);
  const Use *third = second ? next_user(begin, end, second) : NULL;
  if (!third)
    return TRUE;
  Direction directions = begin->direction;
  for (const Use *use = begin; use < end; use++)
    directions |= use->direction;
  g_autofree char *name =
      g_strdup(everest_interner_string(&wiring->connections, begin->connection));
  if (!g_str_has_suffix(name, ".") && !fit(directions, directions))
    return TRUE;
  if (g_str_has_suffix(name, ".") || g_str_has_suffix(name, "("))
    name[strlen(name) - 1] = '\0';
  const EverestComponent *components = wiring->network->components;
  return everest_error_at(error, place_of(wiring, third),
                          _("three components are on the connection “%s”: %s, %s and %s; a "
                            "connection joins two, so give each pair one of its own"),
                          name, components[first->component].name,
                          components[second->component].name, components[third->component].name);
}

static guint32 *port_of(const Wiring *wiring, const Use *use)
{
  return &wiring->network->components[use->component].port_of[use->label];
}

static const char *keep_event(const Wiring *wiring, const Use *use)
{
  return g_string_chunk_insert_const(wiring->network->strings,
                                     everest_interner_string(&wiring->events, use->event));
}

static void join_ports(Wiring *wiring, const Use *a, const Use *b)
{
  EverestNetwork *self = wiring->network;
  guint32 link = everest_key_table_add(&wiring->links, everest_key(a->component, b->component));
  guint32 first = (guint32)self->ports.len;
  const Use *sides[] = {a->direction == RECEIVES ? b : a, a->direction == RECEIVES ? a : b};
  for (guint32 side = 0; side < 2; side++) {
    const Use *use = sides[side];
    *port_of(wiring, use) = first + side;
    everest_vec_push(&self->ports, (EverestPort){.component = use->component,
                                                 .label = use->label,
                                                 .peer = first + 1 - side,
                                                 .link = link,
                                                 .sends = side == 0,
                                                 .listens = use->direction != SENDS,
                                                 .event = keep_event(wiring, use)});
  }
  self->link_count = (guint32)wiring->links.keys.len;
}

/* A connection is internal when one of its two components speaks on it and the other listens. */
static void list_unmatched(const Wiring *wiring, const Use *begin, const Use *end)
{
  const Use *first = next_user(begin, end, NULL);
  const Use *second = next_user(begin, end, first);
  guint directions[2] = {0};
  bool is_private = is_on_gate(wiring, everest_interner_string(&wiring->events, begin->event));
  for (const Use *use = begin; use < end; use++) {
    directions[use->component != first->component] |= use->direction;
    is_private |= *port_of(wiring, use) != EVEREST_NONE;
  }
  if (!second || !fit(directions[0], directions[1]))
    return;
  for (const Use *use = begin; use < end; use++)
    if (*port_of(wiring, use) == EVEREST_NONE)
      everest_vec_push(
          &wiring->network->unmatched,
          (EverestUnmatched){
              use->component, (use->component == first->component ? second : first)->component,
              use->direction != RECEIVES, keep_event(wiring, use), is_private, use->label});
}

static void wire_connection(Wiring *wiring, const Use *begin, const Use *end)
{
  for (const Use *a = begin; a < end; a++)
    for (const Use *b = a + 1; b < end && b->event == a->event; b++)
      if (a->component != b->component && fit(a->direction, b->direction) &&
          *port_of(wiring, a) == EVEREST_NONE && *port_of(wiring, b) == EVEREST_NONE)
        join_ports(wiring, a, b);
  list_unmatched(wiring, begin, end);
}

static gboolean wire(Wiring *wiring, GError **error)
{
  everest_vec_reserve(&wiring->uses, 1);
  qsort(wiring->uses.data, wiring->uses.len, sizeof(Use), compare_uses);
  const Use *last = wiring->uses.data + wiring->uses.len;
  for (const Use *begin = wiring->uses.data, *end = begin; begin < last; begin = end) {
    while (end < last && end->connection == begin->connection)
      end++;
    if (!check_point_to_point(wiring, begin, end, error))
      return FALSE;
    wire_connection(wiring, begin, end);
  }
  return TRUE;
}

static gboolean hides(const EverestComponent *component, const char *spelling)
{
  return everest_strings_contain(component->model->alphabet->internal_spellings, spelling);
}

/* An event that was read as τ on both sides would silently stop synchronising them. */
static gboolean check_not_hidden(const EverestNetwork *self, guint32 sender, GError **error)
{
  const EverestLts *model = self->components[sender].model;
  const GPtrArray *hidden = model->alphabet->internal_spellings;
  for (guint i = 0; i < hidden->len; i++) {
    const char *name = hidden->pdata[i];
    gsize length = strlen(name);
    if (strip_marker(&name, &length) != SENDS)
      continue;
    g_autofree char *event = g_strndup(name, length);
    g_autofree char *before = g_strconcat("?", event, NULL);
    g_autofree char *after = g_strconcat(event, "?", NULL);
    for (guint32 other = 0; other < self->component_count; other++)
      if (other != sender &&
          (hides(&self->components[other], before) || hides(&self->components[other], after)))
        return everest_error_at(error, (EverestPlace){.file = model->path},
                                _("“%s” is sent to %s, so composing hides it anyway; take it off "
                                  "the list of internal labels"),
                                event, self->components[other].name);
  }
  return TRUE;
}

static void gather_alphabet(const Wiring *wiring)
{
  EverestNetwork *self = wiring->network;
  g_autofree EverestLabel *labels = g_new0(EverestLabel, wiring->uses.len + 1);
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, wiring->uses.len + 1);
  for (gsize i = 0; i < wiring->uses.len; i++) {
    const Use *use = &wiring->uses.data[i];
    if (*port_of(wiring, use) == EVEREST_NONE)
      labels[i] = self->components[use->component].model->alphabet->labels[use->label];
    else
      labels[i] = (EverestLabel){.kind = EVEREST_LABEL_INTERNAL, .name = EVEREST_TAU_TEXT};
  }
  self->alphabet = everest_alphabet_new(self->components[0].model->alphabet->type, labels,
                                        wiring->uses.len, ids);
  g_ptr_array_set_size(self->alphabet->internal_spellings, 0);
  for (gsize i = 0; i < wiring->uses.len; i++)
    self->components[wiring->uses.data[i].component].visible_as[wiring->uses.data[i].label] =
        ids[i];
}

EverestNetwork *everest_network_new(const GPtrArray *models, EverestLocateFunc locate,
                                    GError **error)
{
  return everest_network_new_with_gates(models, nullptr, locate, error);
}

EverestNetwork *everest_network_new_with_gates(const GPtrArray *models, const GPtrArray *gates,
                                               EverestLocateFunc locate, GError **error)
{
  if (models->len > EVEREST_MAX_COMPONENTS) {
    everest_error_set(error, EVEREST_ERROR_INPUT,
                      _("at most %d components can be composed at once; compose them in parts"),
                      EVEREST_MAX_COMPONENTS);
    return NULL;
  }
  g_autoptr(EverestNetwork) self = g_atomic_rc_box_new0(EverestNetwork);
  self->components = g_new0(EverestComponent, models->len);
  self->strings = g_string_chunk_new(256);
  g_auto(Wiring) wiring = {.network = self, .locate = locate, .gates = gates};
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < models->len; i++)
    if (!add_component(&wiring, models->pdata[i], names, error))
      return NULL;
  for (guint i = 0; i < models->len; i++)
    if (!check_not_hidden(self, i, error))
      return NULL;
  if (!wire(&wiring, error))
    return NULL;
  gather_alphabet(&wiring);
  for (guint32 i = 0; i < self->component_count; i++)
    self->components[i].edge_index = everest_network_index_edges(self, i);
  return g_steal_pointer(&self);
}
