/* Reports the bytes that an adapter exchanges to its wire listener. */
#include "sut/adapter/adapter.h"
#include "sut/mapping/rules.h"

static void report_event(const EverestAdapter *self, EverestWireEvent event, GString *bytes,
                         guint connection)
{
  const EverestMapping *mapping = self->sut.mapper->mapping;
  if (mapping)
    everest_mapping_mask_secrets(mapping, bytes);
  if (mapping && everest_mapping_count_connections(mapping, self->options) > 1)
    event.connection = mapping->connections->pdata[connection];
  event.bytes = bytes;
  self->wire_listener(&event, self->wire_listener_data);
}

void everest_adapter_report_message(const EverestAdapter *self, const EverestMessage *message)
{
  g_autoptr(GString) bytes = g_string_new_len(message->bytes->str, (gssize)message->bytes->len);
  const EverestMapping *mapping = self->sut.mapper->mapping;
  if (!self->options->http)
    g_string_append(bytes, mapping ? mapping->line_end : "\n");
  for (guint i = 0; message->headers && i < message->headers->len; i += 2)
    g_string_append_printf(bytes, "\n%s: %s", (char *)message->headers->pdata[i],
                           (char *)message->headers->pdata[i + 1]);
  report_event(self, (EverestWireEvent){.is_sent = true}, bytes, message->connection);
}

void everest_adapter_report_line(const EverestAdapter *self)
{
  EverestRawLine line = self->transport->get_raw_line(self->transport);
  g_autoptr(GString) bytes = g_string_new_len(line.bytes, (gssize)line.length);
  report_event(self, (EverestWireEvent){}, bytes, line.connection);
}
