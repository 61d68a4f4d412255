#include "automata/compose/buffers.h"

#include "automata/compose/relabel.h"
#include "base/i18n.h"
#include "model/builder.h"

typedef struct {
  const EverestNetwork *network;
  EverestLabelVec *labels; /* by component, as renamed */
  guint8 *is_buffered;     /* by sending port */
  GPtrArray *queues;
  GStringChunk *strings;
  EverestBudget *budget;
  GError **error;
} Inserter;

static bool is_on_connection(const char *event, const char *connection)
{
  return g_str_has_prefix(event, connection) && strchr(".(", event[strlen(connection)]);
}

/* Renames the label of `port`, and returns the queue's label that synchronises with it. */
static EverestLabel rename_port(Inserter *self, const EverestPort *port, const char *connection,
                                guint queue_number)
{
  EverestLabel *label = &self->labels[port->component].data[port->label];
  bool is_plain = label->kind == EVEREST_LABEL_PLAIN;
  const char *marker = port->sends ? "!" : "?";
  g_autofree char *name =
      g_strdup_printf("%s%s:%s%u%s", is_plain ? marker : "", connection, port->sends ? "in" : "out",
                      queue_number, port->event + strlen(connection));
  label->name = label->text = g_string_chunk_insert(self->strings, name);
  if (is_plain)
    label->spelling = label->name;
  return everest_label_make_complement(*label, self->strings);
}

static EverestStateId add_contents(EverestBuilder *builder, EverestInterner *states,
                                   EverestIdSpan contents, const GPtrArray *messages)
{
  guint32 state = everest_interner_add_ids(states, contents.data, contents.len);
  if (state < everest_interner_count(&builder->names))
    return state;
  g_autoptr(GString) name = g_string_new("[");
  for (gsize i = 0; i < contents.len; i++)
    g_string_append_printf(name, "%s%s", i ? ", " : "",
                           (const char *)messages->pdata[contents.data[i]]);
  return everest_builder_fresh_state(builder, g_string_append_c(name, ']')->str);
}

/* Labels 2i and 2i + 1 enqueue and dequeue message i. */
static EverestLts *build_queue(const Inserter *self, const char *connection, guint capacity,
                               const GPtrArray *messages, const EverestLabelVec *labels)
{
  g_auto(EverestBuilder) builder = {};
  g_auto(EverestInterner) states = {};
  g_auto(EverestIds) contents = {};
  everest_vec_reserve(&contents, capacity + 1);
  add_contents(&builder, &states, (EverestIdSpan){contents.data, 0}, messages);
  for (EverestStateId state = 0; state < builder.state_count; state++) {
    if (!everest_budget_tick(self->budget, state, self->error))
      return nullptr;
    if (builder.state_count > EVEREST_MAX_BUFFER_STATES) {
      everest_error_set(self->error, EVEREST_ERROR_LIMIT,
                        _("the buffer of “%s” has more than %s states; give it a smaller capacity"),
                        connection, everest_count(EVEREST_MAX_BUFFER_STATES).text);
      return nullptr;
    }
    EverestIdSpan stored = everest_interner_ids(&states, state);
    gsize length = stored.len;
    memcpy(contents.data, stored.data, length * sizeof *stored.data);
    if (length)
      everest_builder_add(&builder, state, 2 * contents.data[0] + 1,
                          add_contents(&builder, &states,
                                       (EverestIdSpan){contents.data + 1, length - 1}, messages));
    for (guint32 message = 0; message < messages->len && length < capacity; message++) {
      contents.data[length] = message;
      everest_builder_add(
          &builder, state, 2 * message,
          add_contents(&builder, &states, (EverestIdSpan){contents.data, length + 1}, messages));
    }
  }
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, labels->len);
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(self->network->alphabet->type, labels->data, labels->len, ids);
  return everest_builder_finish(&builder, alphabet, ids, 0);
}

/* Returns the first port from `start` on that sends on `connection` and has no queue yet. */
static guint32 find_sending_port(const Inserter *self, const char *connection, guint32 start)
{
  for (guint32 i = start; i < self->network->ports.len; i++) {
    const EverestPort *port = &self->network->ports.data[i];
    if (port->sends && !self->is_buffered[i] && is_on_connection(port->event, connection))
      return i;
  }
  return EVEREST_NONE;
}

/* Adds the queue for the sender and the receiver of the port `first`. */
static bool add_queue(Inserter *self, const char *connection, guint capacity, guint32 first)
{
  const EverestPort *ports = self->network->ports.data;
  const EverestLts *sender = self->network->components[ports[first].component].model;
  g_autofree guint8 *is_sent = g_new0(guint8, sender->alphabet->count);
  for (guint32 i = 0; i < everest_lts_edge_count(sender); i++)
    is_sent[sender->edges[i].label] = true;
  guint number = self->queues->len + 1;
  g_autoptr(GPtrArray) messages = g_ptr_array_new();
  g_auto(EverestLabelVec) labels = {};
  for (guint32 i = first; i != EVEREST_NONE; i = find_sending_port(self, connection, i + 1)) {
    if (ports[i].component != ports[first].component || ports[i].link != ports[first].link)
      continue;
    self->is_buffered[i] = true;
    if (!is_sent[ports[i].label])
      continue;
    g_ptr_array_add(messages, (gpointer)ports[i].event);
    everest_vec_push(&labels, rename_port(self, &ports[i], connection, number));
    everest_vec_push(&labels, rename_port(self, &ports[ports[i].peer], connection, number));
  }
  if (!messages->len)
    return true;
  EverestLts *queue = build_queue(self, connection, capacity, messages, &labels);
  if (!queue)
    return false;
  queue->path = g_strdelimit(g_strdup_printf("%s:%u", connection, number), "./", '_');
  g_ptr_array_add(self->queues, queue);
  return true;
}

static bool add_buffer(Inserter *self, const char *buffer)
{
  const char *equals = strrchr(buffer, '=');
  guint64 capacity = 0;
  if (!equals || equals == buffer ||
      !g_ascii_string_to_unsigned(equals + 1, 10, 1, EVEREST_MAX_BUFFER_CAPACITY, &capacity,
                                  nullptr))
    return everest_error_in_field(self->error, "buffer",
                                  _("“%s” is not a buffer; write CONNECTION=N with N from 1 to %u"),
                                  buffer, EVEREST_MAX_BUFFER_CAPACITY);
  g_autofree char *connection = g_strndup(buffer, (gsize)(equals - buffer));
  guint32 port = find_sending_port(self, connection, 0);
  if (port == EVEREST_NONE)
    return everest_error_in_field(
        self->error, "buffer",
        _("no two components are joined by “%s”, or it already has a buffer"), connection);
  for (; port != EVEREST_NONE; port = find_sending_port(self, connection, port))
    if (!add_queue(self, connection, (guint)capacity, port))
      return false;
  return true;
}

GPtrArray *everest_network_insert_buffers(const EverestNetwork *network, const char *const *buffers,
                                          EverestBudget *budget, GError **error)
{
  g_autofree EverestLabelVec *labels = g_new0(EverestLabelVec, network->component_count);
  g_autofree guint8 *is_buffered = g_new0(guint8, network->ports.len);
  g_autoptr(GPtrArray) queues = g_ptr_array_new_with_free_func((GDestroyNotify)everest_lts_unref);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  Inserter self = {network, labels, is_buffered, queues, strings, budget, error};
  for (guint32 i = 0; i < network->component_count; i++)
    everest_lts_list_labels(network->components[i].model, &labels[i]);
  while (*buffers && add_buffer(&self, *buffers))
    buffers++;
  for (guint32 i = 0; i < network->component_count; i++) {
    if (!*buffers)
      g_ptr_array_insert(queues, (gint)i,
                         everest_lts_relabel(network->components[i].model, &labels[i]));
    everest_vec_clear(&labels[i]);
  }
  return *buffers ? nullptr : g_steal_pointer(&queues);
}
