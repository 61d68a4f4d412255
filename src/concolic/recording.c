#include "concolic/recording.h"

#include "base/i18n.h"
#include "base/json.h"
#include "base/string-list.h"

constexpr int MAX_JSON_NESTING = 32;

static void put_string(JsonBuilder *json, const char *name, const char *value)
{
  json_builder_add_string_value(json_builder_set_member_name(json, name), value);
}

static void put_int(JsonBuilder *json, const char *name, gint64 value)
{
  json_builder_add_int_value(json_builder_set_member_name(json, name), value);
}

static void put_inputs(const EverestScenario *self, JsonBuilder *json)
{
  json_builder_begin_array(json_builder_set_member_name(json, "inputs"));
  for (gsize i = 0; i < self->events.len; i++)
    if (self->events.data[i].kind == EVEREST_SCENARIO_INPUT)
      json_builder_add_int_value(json, self->events.data[i].value);
  json_builder_end_array(json);
}

static void put_schedule(const EverestScenario *self, JsonBuilder *json)
{
  json_builder_begin_array(json_builder_set_member_name(json, "schedule"));
  for (gsize i = 0; i < self->events.len; i++) {
    const EverestScenarioEvent *event = &self->events.data[i];
    if (event->kind != EVEREST_SCENARIO_START && event->kind != EVEREST_SCENARIO_RECEIVE)
      continue;
    json_builder_begin_object(json);
    put_string(json, "process", everest_mpil_process_name(self->program, event->process));
    if (event->kind == EVEREST_SCENARIO_RECEIVE) {
      put_string(json, "from", everest_mpil_process_name(self->program, event->peer));
      put_int(json, "message", event->message);
      put_int(json, "value", event->value);
    }
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
}

void everest_scenario_add_json(const EverestScenario *self, JsonBuilder *json)
{
  if (self->fault) {
    put_string(json, "kind", everest_mpil_fault_name(self->fault));
    put_string(json, "process", everest_mpil_process_name(self->program, self->process));
    put_int(json, "line", self->place.line);
    put_int(json, "column", self->place.column);
  }
  put_string(json, "delivery", everest_delivery_name(self->delivery));
  json_builder_begin_array(json_builder_set_member_name(json, "defines"));
  for (guint i = 0; i < self->program->defines->len; i++)
    json_builder_add_string_value(json, self->program->defines->pdata[i]);
  json_builder_end_array(json);
  put_inputs(self, json);
  put_schedule(self, json);
}

char *everest_scenario_to_json(const EverestScenario *self)
{
  g_autoptr(JsonBuilder) json = json_builder_new();
  everest_scenario_add_json(self, json_builder_begin_object(json));
  g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
  g_autofree char *text = everest_json_format(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

void everest_recording_free(EverestRecording *self)
{
  for (gsize i = 0; i < self->schedule.len; i++) {
    g_free(self->schedule.data[i].process);
    g_free(self->schedule.data[i].sender);
  }
  everest_vec_clear(&self->schedule);
  everest_vec_clear(&self->inputs);
  g_ptr_array_unref(self->defines);
  g_free(self->path);
  g_free(self);
}

/* These give NULL or FALSE for a node that is missing or of another type. */
static JsonNode *member(JsonNode *node, const char *name)
{
  return node && JSON_NODE_HOLDS_OBJECT(node)
             ? json_object_get_member(json_node_get_object(node), name)
             : NULL;
}

static JsonArray *as_array(JsonNode *node)
{
  return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

static const char *as_string(JsonNode *node)
{
  return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                 : NULL;
}

static gboolean as_int(JsonNode *node, gint64 *value)
{
  if (!node || json_node_get_value_type(node) != G_TYPE_INT64)
    return FALSE;
  *value = json_node_get_int(node);
  return TRUE;
}

static gboolean read_define(EverestRecording *self, JsonNode *node)
{
  if (as_string(node))
    everest_strings_add(self->defines, "%s", as_string(node));
  return as_string(node) != NULL;
}

static gboolean read_input(EverestRecording *self, JsonNode *node)
{
  gint64 value;
  if (!as_int(node, &value) || value < G_MININT32 || value > G_MAXINT32)
    return FALSE;
  everest_vec_push(&self->inputs, value);
  return TRUE;
}

static gboolean read_step(EverestRecording *self, JsonNode *node)
{
  EverestRecordedStep step = {.process = g_strdup(as_string(member(node, "process"))),
                              .sender = g_strdup(as_string(member(node, "from")))};
  gboolean numbered = as_int(member(node, "message"), &step.message);
  everest_vec_push(&self->schedule, step);
  return step.process && numbered == (step.sender != NULL);
}

static gboolean refuse_member(const EverestRecording *self, const char *name, GError **error)
{
  return everest_error_at(error, (EverestPlace){.file = self->path},
                          _("“%s” is missing or wrong; name a fault or a test that was saved by "
                            "exploring a program"),
                          name);
}

static gboolean read_list(EverestRecording *self, JsonNode *root, const char *name,
                          gboolean (*read_item)(EverestRecording *, JsonNode *), GError **error)
{
  JsonArray *items = as_array(member(root, name));
  gboolean ok = items != NULL;
  for (guint i = 0; ok && i < json_array_get_length(items); i++)
    ok = read_item(self, json_array_get_element(items, i));
  return ok || refuse_member(self, name, error);
}

static gboolean read_members(EverestRecording *self, JsonNode *root, GError **error)
{
  JsonArray *faults = as_array(member(root, "faults"));
  if (faults && json_array_get_length(faults) == 0)
    return everest_error_at(error, (EverestPlace){.file = self->path},
                            _("this report has no fault to replay"));
  if (faults)
    root = json_array_get_element(faults, 0);
  const char *delivery = as_string(member(root, "delivery"));
  return read_list(self, root, "schedule", read_step, error) &&
         read_list(self, root, "inputs", read_input, error) &&
         read_list(self, root, "defines", read_define, error) &&
         ((delivery && everest_delivery_from_name(delivery, &self->delivery)) ||
          refuse_member(self, "delivery", error));
}

EverestRecording *everest_recording_parse(const char *path, const char *text, GError **error)
{
  g_autoptr(EverestRecording) self = g_new0(EverestRecording, 1);
  self->path = g_strdup(path);
  self->defines = everest_strings_new();
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GError) failure = NULL;
  if (!everest_json_nests_within(text, MAX_JSON_NESTING) ||
      !json_parser_load_from_data(parser, text, -1, &failure)) {
    g_autofree char *cause = g_utf8_make_valid(
        failure ? failure->message : _("it is not one plain object, or it nests too deeply"), -1);
    everest_error_at(error, (EverestPlace){.file = path},
                     _("this is not the JSON of a saved fault or test (%s)"), cause);
    return NULL;
  }
  return read_members(self, json_parser_get_root(parser), error) ? g_steal_pointer(&self) : NULL;
}
