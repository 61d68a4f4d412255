/* Selects the transport and the mapper that the options describe. */
#include "base/error.h"
#include "base/i18n.h"
#include "generation/symbolic/chart.h"
#include "sut/mapping/file-mapper.h"
#include "sut/mapping/rules.h"
#include "sut/sut.h"
#include "sut/transport/http-transport.h"
#include "sut/transport/multiplexer.h"

/* Without [inputs], each label is its own message. */
static bool check_label_messages(const EverestLiveOptions *options, const EverestMapping *mapping,
                                 const EverestAlphabet *alphabet, GError **error)
{
  g_autoptr(EverestMatcher) matcher = everest_matcher_new(mapping);
  for (const EverestLabel *label = alphabet->labels; label < alphabet->labels + alphabet->count;
       label++)
    if (label->kind == EVEREST_LABEL_INPUT && !g_str_has_prefix(label->name, "after(") &&
        !everest_matcher_build_message(matcher, nullptr, label->name, options->http, nullptr))
      return everest_error_in_field(
          error, "map", _("the input “%s” is no request; give it one in the [inputs] of a --map"),
          label->name);
  return true;
}

static bool check_mapping(const EverestLiveOptions *options, const EverestMapping *mapping,
                          const EverestAlphabet *alphabet, GError **error)
{
  bool needs_connect =
      everest_mapping_count_connections(mapping, options) > 1 || mapping->reconnects;
  if (needs_connect && !options->connect && !options->http)
    return everest_error_in_field(error, "map",
                                  _("%s: “connections” and “reconnect” need --connect or --http"),
                                  mapping->path);
  if (options->protocol == EVEREST_PROTOCOL_TORX &&
      mapping->rules[EVEREST_MAPPING_CONNECTION]->len +
          mapping->rules[EVEREST_MAPPING_CONTINUED]->len)
    return everest_error_in_field(
        error, "map", _("%s: [connection] and [continued] need --protocol lines"), mapping->path);
  if (!everest_mapping_check_messages(mapping, options->http, error))
    return false;
  return !alphabet || (mapping->rules[EVEREST_MAPPING_INPUTS]->len
                           ? everest_mapping_check_alphabet(mapping, alphabet, error)
                           : check_label_messages(options, mapping, alphabet, error));
}

static EverestSut *create_sut(const EverestLiveOptions *options, const EverestMapping *mapping,
                              guint copy_index, GError **error)
{
  if (!mapping)
    return everest_sut_new(options, everest_transport_new(options, copy_index),
                           everest_label_mapper_new(options));
  guint count = everest_mapping_count_connections(mapping, options);
  EverestTransport *transport = nullptr;
  if (options->http)
    transport = everest_http_transport_new(options, copy_index, MAX(count, 1), error);
  else if (options->protocol == EVEREST_PROTOCOL_TORX)
    transport = everest_transport_new(options, copy_index);
  else
    transport = everest_multiplexer_new(
        options, copy_index,
        (EverestMultiplexerOptions){MAX(count, 1), mapping->line_end, mapping->reconnects});
  return transport
             ? everest_sut_new(options, transport, everest_file_mapper_new(options, mapping, count))
             : nullptr;
}

GPtrArray *everest_suts_new(const EverestLiveOptions *options, const EverestAlphabet *alphabet,
                            GError **error)
{
  if (!everest_live_options_check(options, alphabet, error))
    return nullptr;
  g_autoptr(EverestMapping) mapping = nullptr;
  if (options->map || options->http) {
    mapping = options->map ? everest_mapping_load(options->map, nullptr, error)
                           : everest_mapping_new(nullptr);
    if (!mapping || !check_mapping(options, mapping, alphabet, error))
      return nullptr;
  }
  g_autoptr(GPtrArray) suts = g_ptr_array_new_with_free_func((GDestroyNotify)everest_sut_free);
  for (guint i = 0; i < (guint)CLAMP(options->jobs, 1, EVEREST_MAX_JOBS); i++) {
    EverestSut *sut = create_sut(options, mapping, i, error);
    if (!sut)
      return nullptr;
    g_ptr_array_add(suts, sut);
  }
  return g_steal_pointer(&suts);
}

bool everest_sut_check_chart(const EverestSut *self, const EverestSymbolicChart *chart,
                             GError **error)
{
  const EverestMapping *mapping = self->mapper ? self->mapper->mapping : nullptr;
  const EverestChartData *data = chart->chart->data;
  for (gsize i = 0; mapping && i < data->actions.len; i++) {
    const EverestChartAction *action = &data->actions.data[i];
    if (action->kind == EVEREST_ACTION_LABEL && *action->name == '?' &&
        !g_str_has_prefix(action->name, "?after(") &&
        !everest_mapping_check_event(mapping, action->name, (guint)action->arguments.len, error))
      return false;
  }
  return true;
}
