#include "gui/fields.h"

struct _EverestFields {
  GObject parent;
  GHashTable *values;
  GPtrArray *bound_names;
};

G_DEFINE_FINAL_TYPE(EverestFields, everest_fields, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  EverestFields *fields;
  const char *name;
  GObject *object;
  GParamSpec *property;
  char *fallback;
  gboolean updating;
} Binding;

const char *everest_fields_get(EverestFields *self, const char *name)
{
  const char *value = g_hash_table_lookup(self->values, name);
  return value ? value : "";
}

GHashTable *everest_fields_get_values(EverestFields *self)
{
  return self->values;
}

gboolean everest_fields_is_on(EverestFields *self, const char *name)
{
  return everest_parse_stored_number(everest_fields_get(self, name)) > 0;
}

void everest_fields_set(EverestFields *self, const char *name, const char *value)
{
  if (g_strcmp0(g_hash_table_lookup(self->values, name), value) == 0)
    return;
  name = g_intern_string(name);
  if (value)
    g_hash_table_insert(self->values, (gpointer)name, g_strdup(value));
  else
    g_hash_table_remove(self->values, name);
  g_signal_emit(self, changed_signal, g_quark_from_string(name), name);
}

static void set_entry(void *name, void *value, void *self)
{
  everest_fields_set(self, name, value);
}

void everest_fields_set_all(EverestFields *self, GHashTable *values)
{
  g_hash_table_foreach(values, set_entry, self);
  /* Setting "explore.program" changes the target. */
  if (g_hash_table_contains(values, "explore.program"))
    everest_fields_set(self, "suite.target", g_hash_table_lookup(values, "suite.target"));
}

void everest_fields_reset(EverestFields *self)
{
  g_autofree gpointer *names = g_hash_table_get_keys_as_array(self->values, NULL);
  for (gpointer *name = names; *name; name++)
    everest_fields_set(self, *name, NULL);
}

static char *read_property(const Binding *binding)
{
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_init(&value, binding->property->value_type);
  g_object_get_property(binding->object, binding->property->name, &value);
  if (G_VALUE_HOLDS_STRING(&value))
    return g_strdup(g_value_get_string(&value) ? g_value_get_string(&value) : "");
  if (G_VALUE_HOLDS_BOOLEAN(&value))
    return g_strdup(g_value_get_boolean(&value) ? "true" : "false");
  g_auto(GValue) number = G_VALUE_INIT;
  g_value_transform(&value, g_value_init(&number, G_TYPE_DOUBLE));
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup(g_ascii_dtostr(text, sizeof text, g_value_get_double(&number)));
}

static void write_property(Binding *binding)
{
  const char *text = g_hash_table_lookup(binding->fields->values, binding->name);
  if (!text)
    text = binding->fallback;
  if (binding->updating)
    return;
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_init(&value, binding->property->value_type);
  if (G_VALUE_HOLDS_STRING(&value)) {
    g_value_set_string(&value, text);
  } else if (G_VALUE_HOLDS_BOOLEAN(&value)) {
    g_value_set_boolean(&value, everest_parse_stored_number(text) > 0);
  } else {
    g_auto(GValue) number = G_VALUE_INIT;
    g_value_set_double(g_value_init(&number, G_TYPE_DOUBLE), everest_parse_stored_number(text));
    g_value_transform(&number, &value);
  }
  g_param_value_validate(binding->property, &value);
  binding->updating = TRUE;
  g_object_set_property(binding->object, binding->property->name, &value);
  binding->updating = FALSE;
}

static void on_property_changed(Binding *binding)
{
  if (binding->updating)
    return;
  g_autofree char *text = read_property(binding);
  binding->updating = TRUE;
  everest_fields_set(binding->fields, binding->name,
                     g_str_equal(text, binding->fallback) ? NULL : text);
  binding->updating = FALSE;
}

static void unbind(gpointer data, GObject *object)
{
  g_autofree Binding *binding = data;
  g_signal_handlers_disconnect_by_data(object, binding);
  g_signal_handlers_disconnect_by_data(binding->fields, binding);
  g_object_unref(binding->fields);
  g_free(binding->fallback);
}

void everest_fields_bind(EverestFields *self, const char *name, gpointer object,
                         const char *property)
{
  Binding *binding = g_new0(Binding, 1);
  binding->fields = g_object_ref(self);
  binding->name = g_intern_string(name);
  g_ptr_array_add(self->bound_names, (char *)binding->name);
  binding->object = object;
  binding->property = g_object_class_find_property(G_OBJECT_GET_CLASS(object), property);
  binding->fallback = read_property(binding);
  write_property(binding);

  g_autofree char *changed = g_strconcat("changed::", name, NULL);
  g_autofree char *notify = g_strconcat("notify::", property, NULL);
  g_signal_connect_swapped(self, changed, G_CALLBACK(write_property), binding);
  g_signal_connect_swapped(object, notify, G_CALLBACK(on_property_changed), binding);
  g_object_weak_ref(object, unbind, binding);
}

const GPtrArray *everest_fields_get_bound_names(EverestFields *self)
{
  return self->bound_names;
}

GVariant *everest_fields_save(EverestFields *self)
{
  GVariantBuilder saved;
  g_variant_builder_init(&saved, G_VARIANT_TYPE("a{ss}"));
  GHashTableIter values;
  gpointer name, value;
  g_hash_table_iter_init(&values, self->values);
  while (g_hash_table_iter_next(&values, &name, &value))
    if (g_utf8_validate(value, -1, NULL))
      g_variant_builder_add(&saved, "{ss}", name, value);
  return g_variant_builder_end(&saved);
}

EverestFields *everest_fields_new(GVariant *saved)
{
  EverestFields *self = g_object_new(EVEREST_TYPE_FIELDS, NULL);
  GVariantIter entries;
  const char *name, *value;
  g_variant_iter_init(&entries, saved);
  while (g_variant_iter_next(&entries, "{&s&s}", &name, &value))
    everest_fields_set(self, name, value);
  return self;
}

static void finalize(GObject *object)
{
  g_hash_table_unref(EVEREST_FIELDS(object)->values);
  g_ptr_array_unref(EVEREST_FIELDS(object)->bound_names);
  G_OBJECT_CLASS(everest_fields_parent_class)->finalize(object);
}

static void everest_fields_class_init(EverestFieldsClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  changed_signal =
      g_signal_new("changed", EVEREST_TYPE_FIELDS, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL,
                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void everest_fields_init(EverestFields *self)
{
  self->values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  self->bound_names = g_ptr_array_new();
}
