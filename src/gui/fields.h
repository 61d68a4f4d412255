/* What the user has entered in every tab, as text under names such as "ioco.tests". Fields come
 * back at the next start, and examples/index.ini fills them by name.
 *
 * Emits "changed" (const char *name), with the name as its detail. */
#pragma once

#include "options/tables.h"

#define EVEREST_TYPE_FIELDS (everest_fields_get_type())
G_DECLARE_FINAL_TYPE(EverestFields, everest_fields, EVEREST, FIELDS, GObject)

/* `saved` is an a{ss} from everest_fields_save(). */
EverestFields *everest_fields_new(GVariant *saved);
GVariant *everest_fields_save(EverestFields *self);

/* "" when it is not set. */
const char *everest_fields_get(EverestFields *self, const char *name);
/* Whether a field that is bound to a boolean, or to the position of a choice of two, is on. */
gboolean everest_fields_is_on(EverestFields *self, const char *name);
/* For everest_options_load(). */
GHashTable *everest_fields_get_values(EverestFields *self);
/* NULL goes back to the default. */
void everest_fields_set(EverestFields *self, const char *name, const char *value);
/* Sets each field that `values` has. */
void everest_fields_set_all(EverestFields *self, GHashTable *values);
void everest_fields_reset(EverestFields *self);

/* Keeps a string, boolean or numeric property and the field equal, for as long as `object` lives.
 * The property's present value is the field's default. */
void everest_fields_bind(EverestFields *self, const char *name, gpointer object,
                         const char *property);
/* The `name` of each call of everest_fields_bind(). */
const GPtrArray *everest_fields_get_bound_names(EverestFields *self);
